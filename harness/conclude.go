package harness

import (
	"context"
	"fmt"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/datafile"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

// gating is what a record is decided with, beside its policy.
type gating struct {
	baseline []byte
}

// prepareGating reads the baseline, so that a fault in it is found before a browser starts. The
// options must have passed [plan]. An error is the user's to mend.
func prepareGating(options Options) (gating, error) {
	if options.Baseline == "" {
		return gating{}, nil
	}
	content, err := datafile.Read(options.Baseline)
	if err != nil {
		return gating{}, usage(fmt.Errorf("baseline: %w", err))
	}
	return gating{baseline: content}, nil
}

// conclude decides a record and writes it with its views.
func (g gating) conclude(_ context.Context, record *results.Record, folder results.Folder) (*Result, error) {
	for i := range record.Scenarios {
		markRepeats(record.Scenarios[i].Runs)
	}
	gates.Decide(record)
	if err := folder.Save(record); err != nil {
		return nil, err
	}
	if err := report.Write(folder, record); err != nil {
		return nil, err
	}
	return &Result{Record: record, Dir: string(folder)}, nil
}

// markRepeats points out samples that repeat an earlier one, which can mean a cache in the generator.
func markRepeats(runs []results.Run) {
	first := map[string]int{}
	for i, run := range runs {
		if runs[i].SameAs = first[run.SourceHash]; runs[i].SameAs == 0 && run.SourceHash != "" {
			first[run.SourceHash] = run.Index
		}
	}
}
