// Package recordtest builds records for the tests of the packages that decide and compare them.
package recordtest

import (
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Values is the number of values in the data of every scenario.
const Values = 25

// Gates is the [gates] table of a config.
type Gates = map[string]scenarios.Gate

// Record returns a record that is not yet decided, with the viewports desktop and mobile.
func Record(changes Gates, all ...results.Scenario) *results.Record {
	return &results.Record{
		Schema: results.Schema, RulesHash: "rules", Catalogue: checks.Builtin().Catalogue(), Policy: gates.Policy(changes), Scenarios: all,
		Versions:  results.Versions{Uiproof: "1.0.0", Browser: "Chrome/140", Axe: "4.11.0"},
		Viewports: []results.Viewport{{ID: "desktop", Width: 1280, Height: 800}, {ID: "mobile", Width: 390, Height: 844}},
	}
}

// Scenario numbers some runs. Its name is "id" or "id/generator"; the default generator is "v1".
func Scenario(name string, runs ...results.Run) results.Scenario {
	id, generator, named := strings.Cut(name, "/")
	if !named {
		generator = "v1"
	}
	scenario := results.Scenario{ID: id, Generator: generator, Hash: "hash of " + id}
	for i, run := range runs {
		run.Index, run.Findings = i+1, append([]results.Finding{}, run.Findings...)
		scenario.Runs = append(scenario.Runs, run)
	}
	return scenario
}

// Run returns a run that was checked in full.
func Run(findings ...results.Finding) results.Run {
	run := results.Run{Findings: findings, Checked: []string{"page", "fidelity", "claims", "axe", "console", "layout", "controls", "flow"},
		Structure: map[string]int{"body>main": 1}, Fidelity: &results.Fidelity{Total: Values, Found: Values}}
	for _, finding := range findings {
		if observed.LosesValue(finding.Rule) {
			run.Fidelity.Found--
		}
	}
	return run
}

// Runs returns n runs, of which the first k have the findings.
func Runs(k, n int, findings ...results.Finding) []results.Run {
	runs := make([]results.Run, n)
	for i := range runs {
		runs[i] = Run()
		if i < k {
			runs[i] = Run(findings...)
		}
	}
	return runs
}

// Blocked returns a run on which no check could answer.
func Blocked(cause string) results.Run {
	return results.Run{Blockers: []results.Blocker{{Cause: cause}}}
}

// Judged returns a clean run for each score.
func Judged(scores ...float64) []results.Run {
	runs := Runs(0, len(scores))
	for i, score := range scores {
		runs[i].Judgement = &results.Judgement{Model: "judge", Score: score}
	}
	return runs
}

// Finding returns a finding at some viewports, or else at both.
func Finding(rule string, viewports ...string) results.Finding {
	if len(viewports) == 0 {
		viewports = []string{"desktop", "mobile"}
	}
	return results.Finding{Rule: rule, Viewports: viewports, Message: "something is wrong"}
}

// Missing returns the finding that the value "$98" at a path is not shown.
func Missing(path string) results.Finding {
	finding := Finding("fidelity/missing")
	finding.Path, finding.Value, finding.Message = path, "$98", `"$98" is not on the page`
	return finding
}

// Showing returns a clean run under show = "auto", whose page shows these of 14 fields for 3 of 50 offers.
func Showing(fields ...string) results.Run {
	run := Run()
	run.Fidelity.Coverage = []results.Coverage{{Path: "offers[]", Records: 50, ShownRecords: 3, Fields: 14, ShownFields: fields}}
	return run
}
