package gates

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// awaitsMerge is the detail of a gate that a shard cannot decide.
const awaitsMerge = `only "uiproof merge" can decide this, with the other shards`

// sample is the decided runs of one scenario. In a shard they are fewer than were planned.
type sample struct {
	policy  results.Policy
	runs    []results.Run
	planned int
}

// with returns the sample of other runs, which are all that there are.
func (s sample) with(runs []results.Run) sample { return sample{s.policy, runs, len(runs)} }

// tolerate returns what the pass rate makes of a number of failed runs.
func (s sample) tolerate(failed int) results.Verdict {
	switch {
	case !atLeast(s.planned-failed, s.planned, s.policy.PassRate):
		return results.Failed
	case !atLeast(len(s.runs)-failed, len(s.runs), s.policy.PassRate):
		return results.Blocked // too many for this shard, but not yet for the whole
	}
	return results.Passed
}

// checkGate sums up one check over the runs.
func (s sample) checkGate(check string) results.Gate {
	gate := results.Gate{Name: check, Level: checkLevel(s.policy, check), Verdict: results.Passed, Limit: "0"}
	var tripped, checked, errors int
	var firstFinding, firstBlocker string
	for i := range s.runs {
		run := &s.runs[i]
		if cause, blocked := observed.Blocker(run, check); blocked {
			firstBlocker = cmp.Or(firstBlocker, fmt.Sprintf("run %d: %s", run.Index, cause))
		} else if observed.Checked(run, check) {
			checked++
		}
		findings := observed.Findings(run, check)
		for _, finding := range findings {
			switch finding.Level {
			case results.Warn:
				gate.Warnings++
			case results.Error:
				errors++
			}
		}
		if at := slices.IndexFunc(findings, func(f results.Finding) bool { return f.Level == gate.Level }); at >= 0 {
			tripped, firstFinding = tripped+1, cmp.Or(firstFinding, fmt.Sprintf("run %d: %s", run.Index, words.Finding(findings[at])))
		}
	}
	gate.Value = words.Count(errors, "error")
	if gate.Level == results.Warn {
		gate.Value = words.Count(gate.Warnings, "finding")
	}
	switch check {
	case "axe":
		if gate.Level == results.Error && s.policy.Level("axe") == results.Error {
			gate.Limit = "0 at " + s.policy.AxeImpact + " impact or above"
		}
	case "flow":
		gate.Limit = "every step"
		if checked > 0 {
			gate.Value = words.Of(max(checked-tripped, 0), len(s.runs)) + " passing"
		}
	case "fidelity":
		gate.Limit = words.Percent(s.policy.FidelityMin)
		if worst, measured := s.worstFidelity(); measured {
			gate.Value = worst
		} else if checked > 0 && errors+gate.Warnings == 0 {
			checked, gate.Detail = 0, "the scenario has no data to look for"
			if words.Coverage(s.runs...) != "" {
				gate.Detail = "no page shows any of the data"
			}
		}
	}
	if gate.Level == results.Error && s.policy.PassRate < 1 {
		gate.Limit += " in " + words.Percent(s.policy.PassRate) + " of runs"
	} else if check == "fidelity" || check == "flow" {
		gate.Limit += " in every run"
	}
	switch {
	case gate.Level == results.Off:
		return off(gate)
	case tripped > 0 && (gate.Level == results.Warn || s.tolerate(tripped) == results.Failed):
		gate.Verdict, gate.Detail = results.Failed, firstFinding
	case firstBlocker != "":
		gate.Verdict, gate.Detail = results.Blocked, firstBlocker
		if checked+tripped == 0 {
			gate.Value = "unknown"
		}
	case tripped > 0:
		gate.Verdict, gate.Detail = s.tolerate(tripped), "left to pass_rate: "+firstFinding
	case checked == 0:
		gate.Verdict, gate.Value = results.NotTested, "not tested"
	}
	return gate
}

func off(gate results.Gate) results.Gate {
	gate.Verdict, gate.Value, gate.Detail = results.NotTested, "off", ""
	return gate
}

// undecided marks a gate that needs the runs of other shards. It blocks only if it could fail the whole.
func undecided(gate results.Gate) results.Gate {
	gate.Verdict, gate.Detail = results.NotTested, awaitsMerge
	if gate.Level == results.Error {
		gate.Verdict = results.Blocked
	}
	return gate
}

func (s sample) worstFidelity() (text string, measured bool) {
	lowest := 0.0
	for i := range s.runs {
		run := &s.runs[i]
		if share, ok := observed.Share(run); ok && (!measured || share < lowest) {
			lowest, measured = share, true
			text = fmt.Sprintf("%s in the worst run (%d of %d)", words.Percent(share), run.Fidelity.Found, run.Fidelity.Total)
		}
	}
	return text, measured
}

// passRateGate fails only when the runs that failed are too many whatever the others would show.
func (s sample) passRateGate() results.Gate {
	verdicts := map[results.Verdict]int{}
	for _, run := range s.runs {
		verdicts[run.Verdict]++
	}
	failed, unknown := verdicts[results.Failed], verdicts[results.Blocked]+verdicts[results.NotTested]
	gate := results.Gate{Name: "pass_rate", Level: results.Error, Verdict: s.tolerate(failed),
		Value: words.Of(verdicts[results.Passed], len(s.runs)), Limit: words.Percent(s.policy.PassRate)}
	switch {
	case gate.Verdict == results.Failed:
		gate.Detail = words.Count(failed, "run") + " failed"
	case verdicts[results.NotTested] == len(s.runs):
		gate.Verdict = results.NotTested
	case unknown > 0:
		gate.Verdict, gate.Detail = results.Blocked, words.Count(unknown, "run")+" could not be checked"
	case gate.Verdict == results.Blocked:
		gate.Detail = awaitsMerge
	case failed > 0:
		gate.Detail = words.Count(failed, "run") + " failed, which the limit allows"
	}
	return gate
}
