package harness

import (
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

func TestTheOptionsShowOutranksTheScenariosAndThatTheConfigs(t *testing.T) {
	for _, c := range []struct{ option, own, top, want, wantStep scenarios.Show }{
		{"", "", "", "", "all"}, {"", "", "auto", "auto", "all"}, {"", "all", "auto", "all", "all"}, {"auto", "all", "all", "auto", "auto"},
	} {
		scenario := scenarios.Scenario{ID: "a", Prompt: "List", Data: []byte("[1]"), Show: c.own, Steps: []scenarios.Step{{Assert: "fidelity", Show: "all"}, {Assert: "console"}}}
		config := &scenarios.Config{Show: c.top, Scenarios: []scenarios.Scenario{scenario}, Generators: map[string]scenarios.Generator{"g": {Kind: "command", Command: []string{"go"}}}}
		r, err := plan(Options{Config: config, Show: c.option})
		if err != nil {
			t.Fatal(err)
		}
		single, err := r.engine.taskFor(scenario)
		if err != nil {
			t.Fatal(err)
		}
		for way, got := range map[string]scenarios.Scenario{"a run": r.series[0].scenario, "an engine": single.scenario} {
			if got.Show != c.want || got.Steps[0].Show != c.wantStep || got.Steps[1].Show != "" {
				t.Errorf("%+v: %s has %+v", c, way, got)
			}
		}
		if scenario.Steps[0].Show != "all" {
			t.Errorf("%+v: the caller's steps were changed", c)
		}
	}
}
