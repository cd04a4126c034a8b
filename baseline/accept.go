package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// Accept makes a baseline of a decided record. Runs that failed can be accepted. A record that is
// partial, or has runs that could not be checked, cannot: its counts would not be true. Further runs
// are not counted, since they were taken for what the first ones showed.
func Accept(record *results.Record) (*Baseline, error) {
	switch {
	case record.Shard != nil:
		return nil, fmt.Errorf(`it is partial: shard %d of %d; join the shards with "uiproof merge" first`, record.Shard.Index, record.Shard.Count)
	case record.App != nil && len(record.App.Blockers) > 0:
		return nil, fmt.Errorf("it is blocked: %s", record.App.Blockers[0])
	case len(record.LeftOut.Scenarios) > 0:
		return nil, fmt.Errorf("it is partial: Options.OnlyScenarios or Options.OnlyTags left out %s; run all scenarios", words.List(record.LeftOut.Scenarios))
	}
	b := &Baseline{file{head: head{kind, schema}, Versions: record.Versions, RulesHash: record.RulesHash,
		Checks: listChecks(observed.Catalogue(record)), Viewports: record.Viewports}}
	name := words.NamerFor(record)
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		if slices.Contains(record.Reference, scenario.Generator) {
			continue
		}
		if len(record.Reference) > 0 && strings.Contains(scenario.Generator, "@") {
			return nil, fmt.Errorf("it is a comparison, which renamed its generator to %s; save one of the results that were compared", scenario.Generator)
		}
		for _, run := range scenario.Runs {
			place := fmt.Sprintf("%s, run %d", name(scenario.ID, scenario.Generator), run.Index)
			if run.Skipped != "" {
				return nil, fmt.Errorf("it is partial: %s was not tested: %s", place, run.Skipped)
			}
			if slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Rule == "flow/short-read" && f.Level == results.Error }) {
				return nil, fmt.Errorf("it has a short read: %s read only part of a list", place)
			}
			if run.Verdict != results.Passed && len(run.Blockers) > 0 {
				return nil, fmt.Errorf("it is blocked: %s: %s", place, run.Blockers[0].Cause)
			}
		}
		for _, gate := range scenario.Gates {
			if gate.Level == results.Error && gate.Verdict == results.Blocked {
				return nil, fmt.Errorf("it is blocked: %s: %s", name(scenario.ID, scenario.Generator), gate.Detail)
			}
		}
		b.file.Scenarios = append(b.file.Scenarios, count(scenario, observed.FirstRuns(scenario)))
	}
	if len(b.file.Scenarios) == 0 {
		return nil, errors.New("nothing was tested in it")
	}
	slices.SortFunc(b.file.Scenarios, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Generator, b.Generator))
	})
	return b, b.file.validate()
}

// Generators returns the names of the baseline's generators, sorted.
func (b *Baseline) Generators() []string { return b.file.generators() }

func (f *file) generators() []string {
	var names []string
	for _, e := range f.Scenarios {
		names = append(names, e.Generator)
	}
	return distinct(names)
}

// String lists what the baseline accepts, for a person to read.
func (b *Baseline) String() string {
	var text strings.Builder
	for _, e := range b.file.Scenarios {
		fmt.Fprintf(&text, "%s (%s): %s", e.ID, e.Generator, words.Count(e.Runs, "run"))
		if len(e.Rules) == 0 {
			text.WriteString(", no findings")
		}
		if e.Judge != nil {
			fmt.Fprintf(&text, ", mean score %s", words.Down(stats.Mean(e.Judge.Scores)))
		}
		text.WriteString("\n")
		if e.Fields != nil && len(e.Fields.Shown) > 0 {
			fmt.Fprintf(&text, "  shows %s\n", words.List(slices.Sorted(maps.Keys(e.Fields.Shown))))
		}
		for _, rule := range slices.Sorted(maps.Keys(e.Rules)) {
			c := e.Rules[rule]
			fmt.Fprintf(&text, "  %s in %s", rule, words.Of(c.Runs, e.checked(rule)))
			if len(c.Viewports) > 0 {
				fmt.Fprintf(&text, ", at %s", words.List(slices.Sorted(maps.Keys(c.Viewports))))
			}
			if len(c.Paths) > 0 {
				fmt.Fprintf(&text, ": %s", words.List(slices.Sorted(maps.Keys(c.Paths))))
			}
			text.WriteString("\n")
		}
	}
	return text.String()
}
