package gates

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const (
	// Pages with no error score from passFloor to 1, and others from 0 to failCeiling.
	passFloor, failCeiling = 0.5, 0.49
	// warningWeight is that of a warning beside an error of the same rule.
	warningWeight = 0.2
)

// lighter has the checks whose default weight is not 1.
var lighter = map[string]float64{"axe": 0.5, "layout": 0.5}

// score rates a run whose findings have their levels. docs/guard.md gives the formula.
func score(policy results.Policy, run *results.Run) float64 {
	if worst, scored := worstTurn(run); scored {
		return worst
	}
	counts, failed, substance := map[string]float64{}, false, substance(run)
	for _, finding := range run.Findings {
		switch finding.Level {
		case results.Error:
			counts[finding.Rule], failed = counts[finding.Rule]+1, true
		case results.Warn:
			counts[finding.Rule] += warningWeight * warningWeight
		default:
			continue
		}
		if results.CheckOf(finding.Rule) == "page" || finding.Rule == "fidelity/no-answer" {
			substance = 0
		}
	}
	penalty := 0.0
	for _, rule := range slices.Sorted(maps.Keys(counts)) { // in one order, for the same last digit
		penalty += weight(policy, rule) * math.Sqrt(counts[rule])
	}
	quality := substance / (1 + penalty)
	if failed {
		return rounded(failCeiling * quality)
	}
	return rounded(passFloor + (1-passFloor)*quality)
}

// worstTurn returns the lowest score among the last attempts of a run's turns.
func worstTurn(run *results.Run) (lowest float64, scored bool) {
	for i, attempt := range run.Attempts {
		isLast := i+1 == len(run.Attempts) || run.Attempts[i+1].Number == 1
		if own := attempt.Run.Score; isLast && own != nil && (!scored || *own < lowest) {
			lowest, scored = *own, true
		}
	}
	return lowest, scored
}

func rounded(score float64) float64 { return math.Round(score*1e4) / 1e4 }

func weight(policy results.Policy, rule string) float64 {
	check := results.CheckOf(rule)
	for _, choice := range []struct {
		weights map[string]float64
		name    string
	}{{policy.Weights, rule}, {policy.Weights, check}, {lighter, check}} {
		if weight, given := choice.weights[choice.name]; given {
			return weight
		}
	}
	return 1
}

// substance is the share of its values that a page has right, less if it chose to show very few.
func substance(run *results.Run) float64 {
	share, measured := observed.Share(run)
	if !measured {
		return 1
	}
	return share * observed.Enough(run)
}

func scoresTooLow(policy results.Policy, run *results.Run) bool {
	return run.Score != nil && *run.Score < policy.ScoreMin
}

// scoreGate sums up the scores of the runs. Like a check, it counts through the pass rate.
func (s sample) scoreGate() results.Gate {
	gate := results.Gate{Name: "score", Level: results.Error, Verdict: results.NotTested, Value: "no score", Limit: words.Down(s.policy.ScoreMin) + " or more"}
	lowest, tooLow := math.Inf(1), 0
	for i := range s.runs {
		if run := &s.runs[i]; run.Score != nil {
			lowest = min(lowest, *run.Score)
			if scoresTooLow(s.policy, run) {
				tooLow++
			}
		}
	}
	if !math.IsInf(lowest, 1) {
		gate.Verdict, gate.Value = s.tolerate(tooLow), words.Down(lowest)+" in the worst run"
	}
	if tooLow > 0 {
		gate.Detail = fmt.Sprintf("too low in %s", words.Count(tooLow, "run"))
	}
	return gate
}
