// Package gates holds the policy, and is the only place that decides a verdict.
//
// Hard requirements hold for each run, so no mean can hide the one run that lost a price. A check
// that could not run blocks; it never passes and never fails the page.
package gates

import (
	"cmp"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/axerules"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// ScenarioRules describes the gates that are about a whole scenario, and belong to no check.
func ScenarioRules() []results.Rule {
	return []results.Rule{
		{ID: "regression", Level: results.Error,
			Doc: "The result is worse than the baseline, even if every absolute gate passes.",
			Fix: "Fix the generator, or accept the change with `uiproof baseline save`."},
		{ID: "judge", Level: results.Warn,
			Doc: "The model judge's mean score for a scenario is under `gates.judge.min`. It is an opinion, so it only warns unless set to error.",
			Fix: "Read the judge's reasons in the report."},
		{ID: "consistency", Level: results.Warn,
			Doc: "The standard deviation of the judge's scores over a scenario's runs is above `gates.consistency.max`.",
			Fix: "Compare the best and the worst run in the report."},
	}
}

// Policy is [PolicyFor] the built-in checks.
func Policy(changes map[string]scenarios.Gate) results.Policy {
	return PolicyFor(checks.Builtin().Catalogue(), changes)
}

// PolicyFor returns a catalogue's default policy with a config's changes. Every rule is spelled out in
// it, but regression only if the config asks for it: then a missing baseline is worth showing.
func PolicyFor(catalogue results.Catalogue, changes map[string]scenarios.Gate) results.Policy {
	policy := results.Policy{
		Levels:         map[string]results.Level{},
		FidelityMin:    or(changes["fidelity"].Min, 1),
		AxeImpact:      cmp.Or(changes["axe"].Impact, "critical"),
		PassRate:       or(changes["pass_rate"].Min, 1),
		ScoreMin:       or(changes["score"].Min, 0),
		JudgeMin:       or(changes["judge"].Min, 6),
		ConsistencyMax: or(changes["consistency"].Max, 1.5),
		Regression:     changes["regression"].Policy,
	}
	// Like layout = "error", axe = "error" means all of the check's findings.
	if axe := changes["axe"]; axe.Level == results.Error && axe.Impact == "" {
		policy.AxeImpact = axerules.Impacts[0]
	}
	for _, rule := range append(catalogue.Rules(), ScenarioRules()...) {
		policy.Levels[rule.ID] = cmp.Or(changes[results.CheckOf(rule.ID)].Level, rule.Level)
	}
	if _, asked := changes["regression"]; !asked {
		delete(policy.Levels, "regression")
	}
	for name, change := range changes {
		if change.Weight != nil {
			policy.Weights = with(policy.Weights, name, *change.Weight)
		}
		if _, onRows := setting.RowsGate(name); onRows {
			policy.Rows = with(policy.Rows, name, or(change.Min, 1))
		} else if name != results.CheckOf(name) && change.Level != "" {
			policy.Levels[name] = change.Level
		}
	}
	return policy
}

// with sets a key of a map that is nil while it is empty, as it is after a round through JSON.
func with(values map[string]float64, key string, value float64) map[string]float64 {
	if values == nil {
		values = map[string]float64{}
	}
	values[key] = value
	return values
}

func or(given *float64, fallback float64) float64 {
	if given == nil {
		return fallback
	}
	return *given
}

// levelOf returns the level of a finding, before any tolerance. A rule that the policy names takes
// its level whatever its impact.
func levelOf(policy results.Policy, finding results.Finding) results.Level {
	level, impact := policy.Level(finding.Rule), slices.Index(axerules.Impacts, finding.Impact)
	if _, named := policy.Levels[finding.Rule]; !named && level == results.Error &&
		impact >= 0 && impact < slices.Index(axerules.Impacts, policy.AxeImpact) {
		return results.Warn
	}
	return level
}

// checkLevel returns the gravest level among a check's rules. A check that the policy does not know
// is at error.
func checkLevel(policy results.Policy, check string) results.Level {
	var gravest results.Level
	for name, level := range policy.Levels {
		if results.CheckOf(name) == check && (level == results.Error || gravest == results.Off || gravest == "") {
			gravest = level
		}
	}
	return cmp.Or(gravest, results.Error)
}

// atLeast reports whether part/whole reaches a share, allowing for the share's binary rounding.
func atLeast(part, whole int, share float64) bool { return float64(part) >= share*float64(whole)-1e-9 }
