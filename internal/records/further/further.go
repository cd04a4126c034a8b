// Package further says which scenarios are worth more samples than their first ones, under max_runs.
package further

import (
	"slices"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/results"
)

// Series is one generator on one scenario.
type Series struct{ Scenario, Generator string }

// Wanted returns the series whose first runs leave a worsening against a baseline, which may be nil, or a
// comparison open. A shard cannot know whether a comparison is open, and takes it to be.
func Wanted(record *results.Record, accepted *baseline.Baseline) map[Series]bool {
	wanted := map[Series]bool{}
	if !slices.ContainsFunc(record.Scenarios, func(s results.Scenario) bool { return s.MaxRuns > 0 }) {
		return wanted
	}
	first := firstLook(record)
	if accepted != nil {
		for _, open := range accepted.Unsettled(first) {
			wanted[Series{open.Scenario, open.Generator}] = true
		}
	}
	rivals := map[string][]*results.Scenario{}
	for i := range first.Scenarios {
		if scenario := &first.Scenarios[i]; scenario.MaxRuns > 0 {
			rivals[scenario.ID] = append(rivals[scenario.ID], scenario)
		}
	}
	open := undecided(first)
	for id, sides := range rivals {
		if !mixed(sides) {
			continue
		}
		for _, side := range sides {
			if slices.ContainsFunc(sides, func(other *results.Scenario) bool { return open[[2]string{side.Generator, other.Generator}] }) {
				wanted[Series{id, side.Generator}] = true
			}
		}
	}
	return wanted
}

// firstLook returns a record of the generated scenarios with only their first runs, decided.
func firstLook(record *results.Record) *results.Record {
	first := *record
	first.Scenarios = nil
	for _, scenario := range record.Scenarios {
		scenario.Runs = slices.Clone(observed.FirstRuns(&scenario))
		for i := range scenario.Runs {
			gates.DecideRun(record.Policy, &scenario.Runs[i])
		}
		if scenario.Route == "" {
			first.Scenarios = append(first.Scenarios, scenario)
		}
	}
	return &first
}

// undecided returns the pairs of generators whose pass rates are not told apart, in both orders.
func undecided(record *results.Record) map[[2]string]bool {
	open := map[[2]string]bool{}
	if record.Shard != nil {
		for _, a := range record.Generators() {
			for _, b := range record.Generators() {
				open[[2]string{a, b}] = a != b
			}
		}
	} else if board := aggregate.Leaderboard(record); board != nil {
		for _, c := range board.Conclusions {
			if c.Measure == "pass_rate" && c.Outcome == results.Indistinguishable {
				open[[2]string{c.Generator, c.Against}], open[[2]string{c.Against, c.Generator}] = true, true
			}
		}
	}
	return open
}

// mixed reports whether a scenario has runs that passed and runs that failed. It does not ask whose they
// are, since a choice by who leads would bias the test.
func mixed(sides []*results.Scenario) bool {
	has := map[results.Verdict]bool{}
	for _, side := range sides {
		for _, run := range side.Runs {
			has[run.Verdict] = true
		}
	}
	return has[results.Passed] && has[results.Failed]
}

// Trim drops the further runs that shards took and one run would not have. It returns their number.
func Trim(record *results.Record, accepted *baseline.Baseline) (dropped int) {
	wanted := Wanted(record, accepted)
	for i := range record.Scenarios {
		if scenario := &record.Scenarios[i]; !wanted[Series{scenario.ID, scenario.Generator}] {
			first := observed.FirstRuns(scenario)
			dropped, scenario.Runs = dropped+len(scenario.Runs)-len(first), first
		}
	}
	return dropped
}
