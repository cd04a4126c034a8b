package gates

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/internal/rules"
	"github.com/uiproof/uiproof/results"
)

// checkGate sums up one check over a scenario's runs.
func checkGate(policy results.Policy, check string, runs []results.Run) results.Gate {
	gate := results.Gate{Name: check, Level: checkLevel(policy, check), Verdict: results.Passed, Limit: "0"}
	tripped, tested, errors := 0, 0, 0
	for _, run := range runs {
		if i := slices.IndexFunc(run.Blockers, func(b results.Blocker) bool { return b.Check == "" || b.Check == check }); i >= 0 {
			if gate.Verdict = results.Blocked; tripped == 0 {
				gate.Detail = fmt.Sprintf("run %d: %s", run.Index, run.Blockers[i].Cause)
			}
		} else if run.Skipped == "" && (check == "page" || check == "console" || run.Structure != nil) {
			tested++
		}
		hit := false
		for _, finding := range run.Findings {
			if rules.Check(finding.Rule) != check || finding.Level == results.Off {
				continue
			}
			if finding.Level == results.Warn {
				gate.Warnings++
			} else {
				errors++
			}
			if finding.Level == gate.Level && !hit {
				if hit, tripped = true, tripped+1; tripped == 1 {
					gate.Detail = fmt.Sprintf("run %d: %s", run.Index, finding.Message)
				}
			}
		}
	}
	gate.Value = count(errors, "error")
	if gate.Level == results.Warn {
		gate.Value = count(gate.Warnings, "finding")
	}
	switch check {
	case "axe":
		gate.Limit = "0 at " + policy.AxeImpact + " impact or above"
	case "fidelity":
		gate.Limit = percent(policy.FidelityMin) + " in every run"
		if worst := worstFidelity(runs); worst != nil {
			gate.Value = fmt.Sprintf("%s in the worst run (%d of %d)", percent(float64(worst.Found)/float64(worst.Total)), worst.Found, worst.Total)
		} else if tested > 0 && tripped == 0 {
			tested, gate.Detail = 0, "the scenario has no data to look for"
		}
	}
	switch {
	case gate.Level == results.Off:
		gate.Verdict, gate.Value, gate.Detail = results.NotTested, "off", ""
	case tripped > 0 && !atLeast(len(runs)-tripped, len(runs), policy.PassRate):
		gate.Verdict = results.Failed
	case tested == 0 && gate.Verdict == results.Passed:
		gate.Verdict, gate.Value = results.NotTested, "not tested"
	case tested == 0:
		gate.Value = "unknown"
	}
	return gate
}

func worstFidelity(runs []results.Run) (worst *results.Fidelity) {
	for _, run := range runs {
		if f := run.Fidelity; f != nil && (worst == nil || f.Found*worst.Total < worst.Found*f.Total) {
			worst = f
		}
	}
	return worst
}

// passRateGate fails only when the runs that failed are too many whatever the others would show.
func passRateGate(policy results.Policy, runs []results.Run) results.Gate {
	verdicts := map[results.Verdict]int{}
	for _, run := range runs {
		verdicts[run.Verdict]++
	}
	gate := results.Gate{Name: "pass_rate", Level: results.Error, Verdict: results.Passed,
		Value: fmt.Sprintf("%d of %d runs", verdicts[results.Passed], len(runs)), Limit: percent(policy.PassRate)}
	switch {
	case !atLeast(len(runs)-verdicts[results.Failed], len(runs), policy.PassRate):
		gate.Verdict, gate.Detail = results.Failed, count(verdicts[results.Failed], "run")+" failed"
	case verdicts[results.NotTested] == len(runs):
		gate.Verdict = results.NotTested
	case verdicts[results.Blocked]+verdicts[results.NotTested] > 0:
		gate.Verdict, gate.Detail = results.Blocked, firstCause(runs)
	}
	return gate
}

// percent rounds down, so that a share under 1 never reads as 100%.
func percent(share float64) string {
	return strconv.FormatFloat(math.Floor(share*10000+1e-7)/100, 'f', -1, 64) + "%"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
