package gates

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// rowGatesOf names the gates on rows that a scenario counts in.
func rowGatesOf(policy results.Policy, scenario *results.Scenario) (names []string) {
	for name := range policy.Rows {
		if tag, _ := setting.RowsGate(name); tag == "" || slices.Contains(scenario.Tags, tag) {
			names = append(names, name)
		}
	}
	return names
}

// counts reports whether a scenario has a part in its record's verdict.
func counts(record *results.Record, scenario *results.Scenario) bool {
	return !slices.Contains(record.Reference, scenario.Generator) && !observed.SetAside(scenario.Runs)
}

// decideRows applies the gates on rows to a record whose scenarios are decided.
func decideRows(record *results.Record) {
	type gateKey struct{ name, generator string }
	tallies := map[gateKey]map[results.Verdict]int{}
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		for _, name := range rowGatesOf(record.Policy, scenario) {
			at := gateKey{name, scenario.Generator}
			if !counts(record, scenario) {
				continue
			} else if tallies[at] == nil {
				tallies[at] = map[results.Verdict]int{}
			}
			tallies[at][observed.RowVerdict(scenario)]++
		}
	}
	record.RowGates = nil
	failed, generators := map[gateKey]bool{}, record.Generators()
	for _, name := range slices.Sorted(maps.Keys(record.Policy.Rows)) {
		before := len(record.RowGates)
		for _, generator := range generators {
			if at := (gateKey{name, generator}); tallies[at] != nil {
				gate := rowGate(record, name, tallies[at])
				record.RowGates, failed[at] = append(record.RowGates, results.RowGate{Generator: generator, Gate: gate}), gate.Verdict == results.Failed
			}
		}
		if len(record.RowGates) == before {
			record.RowGates = append(record.RowGates, results.RowGate{Gate: rowGate(record, name, nil)})
		}
	}
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		names := rowGatesOf(record.Policy, scenario)
		scenario.Tolerated = len(names) > 0 && counts(record, scenario) && failsOnlyItsRuns(scenario) &&
			!slices.ContainsFunc(names, func(name string) bool { return failed[gateKey{name, scenario.Generator}] })
	}
}

func failsOnlyItsRuns(scenario *results.Scenario) bool {
	return observed.RowVerdict(scenario) == results.Failed && !slices.ContainsFunc(scenario.Gates, func(gate results.Gate) bool {
		return gate.Name != "pass_rate" && decides(gate) && gate.Verdict == results.Failed
	})
}

// rowGate fails only when the rows that failed are too many whatever the others would show.
func rowGate(record *results.Record, name string, rows map[results.Verdict]int) results.Gate {
	share, failed, unknown := record.Policy.Rows[name], rows[results.Failed], rows[results.Blocked]+rows[results.NotTested]
	total := rows[results.Passed] + failed + unknown
	gate := results.Gate{Name: name, Level: results.Error, Verdict: results.Passed, Limit: words.Percent(share), Value: "no rows"}
	if total > 0 {
		gate.Value = fmt.Sprintf("%d of %s (%s)", rows[results.Passed], words.Count(total, "row"), words.Percent(float64(rows[results.Passed])/float64(total)))
	}
	switch tooMany := !atLeast(total-failed, total, share); {
	case total == 0 && (record.Shard != nil || len(record.LeftOut.Scenarios) > 0):
		gate.Verdict = results.NotTested
	case total == 0:
		gate.Verdict, gate.Detail = results.Blocked, "there are no rows"
	case tooMany && record.Shard != nil && share < 1:
		return undecided(gate)
	case tooMany:
		gate.Verdict, gate.Detail = results.Failed, words.Count(failed, "row")+" failed"
	case record.Shard != nil && failed > 0: // its rows may have runs in other shards too
		return undecided(gate)
	case unknown > 0:
		gate.Verdict, gate.Detail = results.Blocked, words.Count(unknown, "row")+" could not be checked"
	}
	return gate
}

// rowReasons says why the gates on rows fail a record, or block it for a cause that no run has.
func rowReasons(record *results.Record, name words.Namer) (failed, blocked []string) {
	for _, gate := range record.RowGates {
		subject := "gate " + gate.Name
		if gate.Generator != "" {
			subject = name(subject, gate.Generator)
		}
		if gate.Verdict == results.Failed {
			failed = append(failed, fmt.Sprintf("%s: %s passed, and the limit is %s", subject, gate.Value, gate.Limit))
		} else if gate.Verdict == results.Blocked && (gate.Generator == "" || gate.Detail == awaitsMerge) {
			blocked = append(blocked, subject+": "+gate.Detail)
		}
	}
	return failed, blocked
}
