package gates

import (
	"cmp"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// levelChanges says what the policy makes of each change from the baseline.
func levelChanges(record *results.Record) {
	if record.Baseline == nil {
		return
	}
	for i := range record.Baseline.Changes {
		switch change := &record.Baseline.Changes[i]; {
		case change.Kind == results.Improvement:
			change.Level = ""
		case change.Kind == results.Unsettled, change.Rule == "judge" && record.Policy.Level("judge") != results.Error:
			change.Level = results.Warn
		default:
			change.Level = record.Policy.Level("regression")
		}
	}
}

// changeIndex is a comparison with a baseline, by scenario.
type changeIndex struct {
	policies map[key]results.RegressionPolicy
	// gaps has the last reason why a scenario is not comparable, and under the zero key the last for all of them.
	gaps    map[key]string
	changes map[key][]*results.Change
}

func indexChanges(comparison *results.BaselineComparison) changeIndex {
	index := changeIndex{map[key]results.RegressionPolicy{}, map[key]string{}, map[key][]*results.Change{}}
	if comparison == nil {
		return index
	}
	for _, compared := range comparison.Compared {
		index.policies[key{compared.Scenario, compared.Generator}] = compared.Policy
	}
	for _, gap := range comparison.NotComparable {
		index.gaps[key{gap.Scenario, gap.Generator}] = gap.Sentence
	}
	for i, change := range comparison.Changes {
		for _, id := range change.Scenarios {
			at := key{id, change.Generator}
			index.changes[at] = append(index.changes[at], &comparison.Changes[i])
		}
	}
	return index
}

// regressionGate sums up the changes that concern one scenario.
func regressionGate(record *results.Record, index changeIndex, scenario key) results.Gate {
	gate := results.Gate{Name: "regression", Level: record.Policy.Level("regression"), Verdict: results.NotTested, Value: "not compared", Limit: "0"}
	if gate.Level == results.Off {
		return off(gate)
	}
	if record.Baseline == nil {
		gate.Value, gate.Detail = "no baseline", `make one with "uiproof baseline save", and name it with --baseline`
		return gate
	}
	if record.Shard != nil {
		return undecided(gate)
	}
	policy, compared := index.policies[scenario]
	if !compared {
		if why := cmp.Or(index.gaps[scenario], index.gaps[key{}]); why != "" {
			gate.Value, gate.Detail = "not comparable", why
		}
		return gate
	}
	gate.Verdict, gate.Limit = results.Passed, `0 by the policy "`+string(policy)+`"`
	regressions := 0
	for _, change := range index.changes[scenario] {
		if change.Level == results.Warn {
			gate.Warnings++
		}
		if change.Kind == results.Regression && change.Level == gate.Level {
			regressions, gate.Verdict, gate.Detail = regressions+1, results.Failed, cmp.Or(gate.Detail, change.Sentence)
		}
	}
	gate.Value = words.Count(regressions, "regression")
	return gate
}
