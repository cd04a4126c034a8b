package cards_test

import (
	"os"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func TestTheExampleHostChecksCards(t *testing.T) {
	config, err := scenarios.Load("uiproof.toml")
	if err != nil {
		t.Fatal(err)
	}
	card, err := os.ReadFile("cards/order/1.json")
	if err != nil {
		t.Fatal(err)
	}
	config.Viewports = []results.Viewport{{ID: "desktop", Width: 1280, Height: 800}}
	engine, err := harness.NewEngine(t.Context(), harness.Options{Config: config})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	for _, c := range []struct{ old, edited, rule string }{
		{"", "", ""},
		{`"actions"`, `"selectAction": {"type": "Action.Fly"}, "actions"`, "page/invalid"},
		{"Order of ${customer}", "Order of Marlow & Finch", "fidelity/hard-coded"},
	} {
		page := harness.Page{HTML: strings.Replace(string(card), c.old, c.edited, 1)}
		outcome, err := engine.Check(t.Context(), harness.Input{Scenario: config.Scenarios[0], Page: page})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, finding := range outcome.Run.Findings {
			got += finding.Rule
		}
		if got != c.rule || len(outcome.Run.Blockers) > 0 {
			t.Errorf("with %q: want %q, got %+v %+v", c.edited, c.rule, outcome.Run.Findings, outcome.Run.Blockers)
		}
	}
}
