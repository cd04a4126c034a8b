package gates

import (
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/results"
)

// Decide applies the record's policy. It sets the level of every finding and of every change from
// the baseline, the gates, the verdict of every run, of every scenario and of the whole, and the
// reasons. It can be applied again with another policy.
//
// A shard fails only if the whole run must fail, and passes only if the whole run would pass with
// all shards like it. Where the outcome lies with the other shards, it is blocked.
func Decide(record *results.Record) {
	levelChanges(record)
	judged, planned, changes := judgedGenerators(record), plannedRuns(record), indexChanges(record.Baseline)
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		for j := range scenario.Runs {
			DecideRun(record.Policy, &scenario.Runs[j])
		}
		sample := sample{record.Policy, scenario.Runs, max(planned[keyOf(scenario)], len(scenario.Runs))}
		scenario.Gates = nil
		for _, check := range observed.ChecksOf(scenario) {
			scenario.Gates = append(scenario.Gates, sample.checkGate(check))
		}
		// The checks count through the pass rate. These gates count by themselves.
		deciding := []results.Gate{sample.passRateGate()}
		// Whether further runs of a comparison were needed, and so count, shows only in the whole.
		if first := observed.FirstRuns(scenario); record.Shard != nil && sample.with(first).passRateGate().Verdict != deciding[0].Verdict && len(first) < len(scenario.Runs) {
			deciding[0] = undecided(deciding[0])
		}
		if level, asked := record.Policy.Levels["regression"]; record.Baseline != nil || asked && level != results.Off {
			deciding = append(deciding, regressionGate(record, changes, keyOf(scenario)))
		}
		for _, gate := range []results.Gate{sample.judgeGate(), sample.consistencyGate()} {
			if judged[scenario.Generator] || gate.Level == results.Error {
				deciding = append(deciding, gate)
			}
		}
		scenario.Gates, scenario.Verdict = append(scenario.Gates, deciding...), verdictOf(deciding)
	}
	decideRows(record)
	failed, blocked := reasons(record)
	record.Verdict, record.Reasons = results.Passed, slices.Concat(failed, blocked)
	if len(failed) > 0 {
		record.Verdict = results.Failed
	} else if len(blocked) > 0 {
		record.Verdict = results.Blocked
	}
}

// verdictOf returns the verdict of the first gate, unless one at level error has a graver one.
func verdictOf(gates []results.Gate) results.Verdict {
	for _, verdict := range []results.Verdict{results.Failed, results.Blocked} {
		if slices.ContainsFunc(gates, func(g results.Gate) bool { return g.Level == results.Error && g.Verdict == verdict }) {
			return verdict
		}
	}
	return gates[0].Verdict
}

// key names a scenario of a record.
type key struct{ scenario, generator string }

func keyOf(scenario *results.Scenario) key { return key{scenario.ID, scenario.Generator} }

// plannedRuns returns the number of each scenario's runs over all shards, if the record is one.
func plannedRuns(record *results.Record) map[key]int {
	runs := map[key]int{}
	if record.Shard != nil {
		for _, planned := range record.Shard.Plan {
			runs[key{planned.Scenario, planned.Generator}] = planned.Runs
		}
	}
	return runs
}

// DecideRun sets the verdict of one run and the levels of its findings.
func DecideRun(policy results.Policy, run *results.Run) {
	run.Verdict = results.Passed
	if run.Skipped != "" {
		run.Verdict = results.NotTested
	}
	if _, blocked := blockingCause(policy, run); blocked {
		run.Verdict = results.Blocked
	}
	tolerated := policy.FidelityMin < 1 && run.Fidelity != nil && atLeast(run.Fidelity.Found, run.Fidelity.Total, policy.FidelityMin)
	for i := range run.Findings {
		finding := &run.Findings[i]
		finding.Level = levelOf(policy, *finding)
		if finding.Level == results.Error && tolerated && observed.LosesValue(finding.Rule) {
			finding.Level = results.Warn
		}
		if finding.Level == results.Error {
			run.Verdict = results.Failed
		}
	}
}

// blockingCause returns why a check that is not off gave no answer on a run, if one did not.
func blockingCause(policy results.Policy, run *results.Run) (cause string, blocked bool) {
	for _, blocker := range run.Blockers {
		if checkLevel(policy, blocker.Check) != results.Off {
			return blocker.Cause, true
		}
	}
	return "", false
}
