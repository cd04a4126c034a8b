package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// faultsNamed is the most faults that the reasons name for one scenario.
const faultsNamed = 5

// reasons says why a record whose scenarios are decided fails, and why it is blocked. The record
// passes if there is no reason, so nothing can fail or block it without being explained.
func reasons(record *results.Record) (failed, blocked []string) {
	name := words.NamerFor(record)
	var unchecked, undecided grouping[string]
	failed, blocked = rowReasons(record, name)
	counted := 0
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		if !counts(record, scenario) {
			continue
		}
		counted++
		subject := name(scenario.ID, scenario.Generator)
		for _, gate := range scenario.Gates {
			if !decides(gate) {
				continue
			}
			switch {
			case gate.Detail == awaitsMerge:
				undecided.add(fmt.Sprintf("gate %s: %s", gate.Name, awaitsMerge), subject)
			case gate.Verdict == results.Failed && gate.Name == "pass_rate" && len(rowGatesOf(record.Policy, scenario)) == 0:
				failed = append(failed, failedRuns(record.Policy, subject, scenario.Runs, gate)...)
			case gate.Name == "pass_rate" || gate.Name == "regression": // told once for all scenarios
			case gate.Verdict == results.Failed:
				failed = append(failed, subject+": "+gate.Detail)
			case gate.Verdict == results.Blocked:
				undecided.add(fmt.Sprintf("gate %s is enforced, and %s", gate.Name, gate.Detail), subject)
			}
		}
		causes := uncheckedRuns(record.Policy, scenario.Runs)
		for _, cause := range causes.keys {
			unchecked.add(cause, subject+", "+words.Runs(causes.items[cause]))
		}
		if len(scenario.Runs) == 0 {
			unchecked.add("not tested: there are no runs", subject)
		}
	}
	for _, cause := range unchecked.keys {
		places := unchecked.items[cause]
		if len(places) > 2 {
			places = []string{places[0], fmt.Sprintf("and runs of %d more scenarios", len(places)-1)}
		}
		blocked = append(blocked, strings.Join(places, "; ")+": "+cause)
	}
	for _, cause := range undecided.keys {
		blocked = append(blocked, words.List(undecided.items[cause])+": "+cause)
	}
	if record.App != nil {
		blocked = append(blocked, record.App.Blockers...)
	}
	if counted == 0 {
		blocked = append(blocked, "nothing was tested")
	}
	if comparison := record.Baseline; comparison != nil {
		for _, change := range comparison.Changes {
			if change.Level == results.Error {
				failed = append(failed, "regression in "+change.Sentence)
			}
		}
		// One new scenario is no reason to stop a build. A baseline that fits nothing is a gate that is gone.
		whole := record.Shard == nil && len(record.LeftOut.Scenarios) == 0
		if whole && len(blocked) == 0 && len(comparison.Compared) == 0 && record.Policy.Level("regression") == results.Error {
			blocked = append(blocked, fmt.Sprintf(`nothing is comparable with the baseline %s, so regressions were not looked for; if the differences are meant, accept this result with "uiproof baseline save"`, comparison.File))
		}
	}
	return failed, blocked
}

// decides reports whether a gate can fail its scenario. The checks do so only through the pass rate.
func decides(gate results.Gate) bool {
	return gate.Level == results.Error && slices.Contains([]string{"pass_rate", "regression", "judge", "consistency"}, gate.Name)
}

// failedRuns names the faults of a scenario whose pass rate is too low, each with the runs that have it.
func failedRuns(policy results.Policy, subject string, runs []results.Run, rate results.Gate) []string {
	var reasons []string
	if policy.PassRate < 1 {
		reasons = append(reasons, fmt.Sprintf("%s: %s passed, and pass_rate asks for %s", subject, rate.Value, rate.Limit))
	}
	// Faults are taken from each run in turn, so that a run with many does not crowd out the others.
	var faults grouping[int]
	rank := map[string]int{}
	for _, run := range runs {
		position := 0
		for _, finding := range run.Findings {
			if finding.Level != results.Error {
				continue
			}
			text := words.Finding(finding) + " (" + finding.Rule + ")"
			if best, seen := rank[text]; !seen || position < best {
				rank[text] = position
			}
			faults.add(text, run.Index)
			position++
		}
	}
	slices.SortStableFunc(faults.keys, func(a, b string) int { return rank[a] - rank[b] })
	named := faults.keys[:min(len(faults.keys), faultsNamed)]
	slices.SortStableFunc(named, func(a, b string) int { return faults.items[a][0] - faults.items[b][0] })
	for _, text := range named {
		reasons = append(reasons, fmt.Sprintf("%s, %s: %s", subject, words.Runs(faults.items[text]), text))
	}
	if more := len(faults.keys) - len(named); more > 0 {
		reasons = append(reasons, fmt.Sprintf("%s: %s in the report", subject, words.Count(more, "more error")))
	}
	return reasons
}

// uncheckedRuns groups the runs that are blocked or not tested by their cause.
func uncheckedRuns(policy results.Policy, runs []results.Run) (causes grouping[int]) {
	for i, run := range runs {
		switch run.Verdict {
		case results.Blocked:
			cause, _ := blockingCause(policy, &runs[i])
			causes.add("blocked: "+cause, run.Index)
		case results.NotTested:
			causes.add("not tested: "+run.Skipped, run.Index)
		}
	}
	return causes
}

// grouping collects items under keys, and keeps the keys in the order in which they came.
type grouping[T comparable] struct {
	keys  []string
	items map[string][]T
}

func (g *grouping[T]) add(key string, item T) {
	if g.items == nil {
		g.items = map[string][]T{}
	}
	items := g.items[key]
	if len(items) == 0 {
		g.keys = append(g.keys, key)
	}
	if len(items) == 0 || items[len(items)-1] != item {
		g.items[key] = append(items, item)
	}
}
