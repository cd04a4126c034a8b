package aggregate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// Repairs sets each repairing generator's first tries beside its last, with what the repairs cost.
func Repairs(record *results.Record) (all []results.Repairs) {
	runs, repairing := map[string][]*results.Run{}, map[string]bool{}
	for _, scenario := range record.Scenarios {
		runs[scenario.Generator] = append(runs[scenario.Generator], decided(scenario.Runs)...)
		repairing[scenario.Generator] = repairing[scenario.Generator] || scenario.Repair > 0
	}
	for _, generator := range record.Generators() {
		if repairing[generator] && len(runs[generator]) > 0 {
			all = append(all, repairsOf(generator, runs[generator]))
		}
	}
	return all
}

func firstTryRate(runs []*results.Run) results.Rate {
	return rateOf(countRuns(runs, observed.FirstTry), len(runs), "run")
}

func repairsOf(generator string, runs []*results.Run) results.Repairs {
	r := results.Repairs{Generator: generator, FirstTry: firstTryRate(runs), Final: passRate(runs)}
	var whole, repairs results.Generation
	for _, run := range runs {
		whole = Sum(whole, run.Generation)
		for _, attempt := range run.Attempts {
			if attempt.Number > 1 {
				r.Calls, repairs = r.Calls+1, Sum(repairs, attempt.Run.Generation)
			}
		}
	}
	r.Tokens, r.Cost = repairs.InputTokens+repairs.OutputTokens, repairs.Cost
	r.Sentence = fmt.Sprintf("%s: %s passed at the first try, and %d after %s", generator, words.Of(r.FirstTry.Runs, len(runs)), r.Final.Runs, words.Count(r.Calls, "repair"))
	switch {
	case r.Cost != nil:
		r.Sentence += fmt.Sprintf(", which cost %s of %s in all", amount(*r.Cost), amount(*cmp.Or(whole.Cost, r.Cost)))
	case r.Tokens > 0:
		r.Sentence += fmt.Sprintf(", which took %d of %d tokens in all", r.Tokens, whole.InputTokens+whole.OutputTokens)
	case repairs.LatencyMS > 0:
		r.Sentence += fmt.Sprintf(", which took %s of %s in all", Duration(float64(repairs.LatencyMS)), Duration(float64(whole.LatencyMS)))
	}
	r.Sentence += "."
	return r
}

// broke says at which turn each conversation first failed.
func broke(runs []*results.Run) string {
	byTurn := map[int][]int{}
	for _, run := range runs {
		if len(run.Attempts) == 0 || run.Attempts[len(run.Attempts)-1].Turn == 1 || !failed(run) {
			continue
		}
		for i, attempt := range run.Attempts {
			if last := i+1 == len(run.Attempts) || run.Attempts[i+1].Number == 1; last && failed(&attempt.Run) {
				byTurn[attempt.Turn] = append(byTurn[attempt.Turn], run.Index)
				break
			}
		}
	}
	var parts []string
	for _, turn := range slices.Sorted(maps.Keys(byTurn)) {
		parts = append(parts, fmt.Sprintf("at turn %d in %s", turn, words.Runs(byTurn[turn])))
	}
	if len(parts) == 0 {
		return ""
	}
	return "the conversation broke " + strings.Join(parts, "; ")
}

// Sum returns g with the time, tokens, cost and retries of another call added. That may be nil.
func Sum(g results.Generation, other *results.Generation) results.Generation {
	if other == nil {
		return g
	}
	g.LatencyMS, g.Retries = g.LatencyMS+other.LatencyMS, g.Retries+other.Retries
	g.InputTokens, g.OutputTokens = g.InputTokens+other.InputTokens, g.OutputTokens+other.OutputTokens
	if g.Cost == nil {
		g.Cost = other.Cost
	} else if other.Cost != nil {
		g.Cost = new(*g.Cost + *other.Cost)
	}
	return g
}
