package gates

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/results"
)

// Decide applies the record's policy: it sets the level of every finding, the gates, and the
// verdict of every run, of every scenario and of the whole. It can be applied again with another policy.
func Decide(record *results.Record) {
	record.Verdict, record.Reasons = results.Passed, nil
	var failed, blocked []string
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		decideScenario(record.Policy, scenario)
		for _, gate := range scenario.Gates {
			if gate.Level == results.Error && gate.Verdict == results.Failed && gate.Name != "pass_rate" {
				failed = append(failed, fmt.Sprintf("%s: %s: %s", scenario.ID, gate.Name, gate.Detail))
			}
		}
		if scenario.Verdict == results.Failed {
			record.Verdict = results.Failed
		}
		if cause := firstCause(scenario.Runs); cause != "" {
			blocked = append(blocked, scenario.ID+": "+cause)
		}
	}
	if len(record.Scenarios) == 0 {
		blocked = append(blocked, "nothing was tested")
	}
	if record.Verdict != results.Failed && len(blocked) > 0 {
		record.Verdict = results.Blocked
	}
	record.Reasons = slices.Concat(failed, blocked)
}

func firstCause(runs []results.Run) string {
	for _, run := range runs {
		switch run.Verdict {
		case results.Blocked:
			return fmt.Sprintf("run %d is blocked: %s", run.Index, run.Blockers[0].Cause)
		case results.NotTested:
			return fmt.Sprintf("run %d was not tested: %s", run.Index, run.Skipped)
		}
	}
	return ""
}

func decideScenario(policy results.Policy, scenario *results.Scenario) {
	for i := range scenario.Runs {
		DecideRun(policy, &scenario.Runs[i])
	}
	scenario.Gates = nil
	for _, check := range []string{"page", "fidelity", "axe", "console", "layout"} {
		scenario.Gates = append(scenario.Gates, checkGate(policy, check, scenario.Runs))
	}
	rate := passRateGate(policy, scenario.Runs)
	scenario.Gates = append(scenario.Gates, rate)
	scenario.Verdict = rate.Verdict
}

// DecideRun sets the verdict of one run and the levels of its findings.
func DecideRun(policy results.Policy, run *results.Run) {
	run.Verdict = results.Passed
	if run.Skipped != "" {
		run.Verdict = results.NotTested
	}
	if slices.ContainsFunc(run.Blockers, func(b results.Blocker) bool { return b.Check == "" || checkLevel(policy, b.Check) != results.Off }) {
		run.Verdict = results.Blocked
	}
	enough := run.Fidelity != nil && atLeast(run.Fidelity.Found, run.Fidelity.Total, policy.FidelityMin)
	for i := range run.Findings {
		finding := &run.Findings[i]
		finding.Level = levelOf(policy, *finding)
		if finding.Level == results.Error && enough && policy.FidelityMin < 1 && losesValue(finding.Rule) {
			finding.Level = results.Warn
		}
		if finding.Level == results.Error {
			run.Verdict = results.Failed
		}
	}
}

// losesValue reports whether a rule lowers a run's share of values found.
func losesValue(rule string) bool {
	return rule == "fidelity/missing" || rule == "fidelity/misplaced" || rule == "fidelity/unseen"
}

// atLeast reports whether part/whole reaches a share, allowing for the share's binary rounding.
func atLeast(part, whole int, share float64) bool { return float64(part) >= share*float64(whole)-1e-9 }
