package flow

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/scenarios"
)

func TestWhatAFidelityStepInherits(t *testing.T) {
	cheapest, dearest := []scenarios.Expectation{{Sort: "price"}}, []scenarios.Expectation{{Sort: "-price"}}
	data, own := []byte("[]"), []byte("[1]")
	scenario := scenarios.Scenario{Data: data, Show: "auto", Expect: cheapest}
	for name, c := range map[string]struct {
		step scenarios.Step
		want scenarios.Scenario
	}{
		"everything":        {scenarios.Step{}, scenario},
		"another order":     {scenarios.Step{Expect: dearest}, scenarios.Scenario{Data: data, Show: "auto", Expect: dearest}},
		"another mode":      {scenarios.Step{Show: "all", Expect: cheapest[:0]}, scenarios.Scenario{Data: data, Show: "all", Expect: cheapest[:0]}},
		"its own data":      {scenarios.Step{Data: own}, scenarios.Scenario{Data: own, Show: "all"}},
		"its data and mode": {scenarios.Step{Data: own, Show: "auto"}, scenarios.Scenario{Data: own, Show: "auto"}},
	} {
		if diff := cmp.Diff(c.want, scenarioOf(c.step, scenario)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
