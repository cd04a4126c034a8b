package harness

import (
	"context"
	"fmt"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/further"
	"github.com/uiproof/uiproof/results"
)

// sampleFurther takes the runs up to max_runs of the series whose first runs leave something open. The record
// describes the run, and has no scenarios yet.
func (r *runner) sampleFurther(ctx context.Context, record results.Record) error {
	r.gating.scope.set(&record)
	record.Scenarios = r.summaries()
	wanted := further.Wanted(&record, r.gating.baseline)
	if len(wanted) == 0 || ctx.Err() != nil {
		return nil
	}
	for _, s := range r.series {
		if !wanted[further.Series{Scenario: s.scenario.ID, Generator: s.source.name}] {
			continue
		}
		for index := s.planned() + 1; index <= s.result.MaxRuns; index++ {
			next := &sample{series: s, run: newRun(index, s.scenario, r.options.Config)}
			next.run.Further, next.keptPage = true, r.resumed.has(next)
			s.samples = append(s.samples, next)
			r.progress.Total++
		}
	}
	return r.schedule(ctx)
}

// furtherNotes says where a record has further runs.
func furtherNotes(record *results.Record) []string {
	var names []string
	runs, name := 0, words.NamerFor(record)
	for _, scenario := range record.Scenarios {
		before := runs
		for _, run := range scenario.Runs {
			if run.Further {
				runs++
			}
		}
		if runs > before {
			names = append(names, name(scenario.ID, scenario.Generator))
		}
	}
	if runs == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s%s, because the first runs could not settle a regression or a comparison: %s", furtherNote, words.Count(runs, "further run"), words.List(names))}
}

// furtherNote starts the note of furtherNotes, which is written anew whenever a record is concluded.
const furtherNote = "max_runs added "
