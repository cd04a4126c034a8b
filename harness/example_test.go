package harness_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// A Go program tests its own generator in-process. This one drops the price on its second run.
func Example() {
	generator := harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
		price := "$1,248.50"
		if request.Run == 2 {
			price = "on request"
		}
		return harness.Page{HTML: `<!doctype html><html lang="en"><title>Fare</title><main><h1>Lisbon</h1><p>` + price + `</p></main></html>`}, nil
	})
	out, err := os.MkdirTemp("", "results")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	result, err := harness.Run(context.Background(), harness.Options{
		Config: &scenarios.Config{Scenarios: []scenarios.Scenario{
			{ID: "fare", Prompt: "Show this fare.", Data: []byte(`{"to": "Lisbon", "price": 1248.5}`), Runs: 2},
		}},
		Generators: map[string]harness.Generator{"ours": generator},
		Out:        out,
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, run := range result.Record.Scenarios[0].Runs {
		fmt.Println("run", run.Index, run.Verdict)
		for _, finding := range run.Findings {
			fmt.Printf("  %s %s: %s\n", finding.Rule, finding.Path, finding.Message)
		}
	}
	// Output:
	// run 1 passed
	// run 2 failed
	//   fidelity/missing price: 1248.5 is not on the page
}

// A check is a value. This one is added to an engine, which checks pages one at a time with no folder.
func ExampleEngine() {
	noShouting := checks.Check{
		ID:    "tone",
		Rules: []results.Rule{{ID: "tone/shouting", Doc: "Text ends in an exclamation mark.", Fix: "Say it calmly."}},
		Run: func(_ context.Context, state *checks.State) (report checks.Report, _ error) {
			for _, element := range state.Elements() {
				if strings.HasSuffix(element.Text, "!") {
					report.Add(results.Finding{Message: element.Text + " is too loud", Element: element.Selector}, element.Box)
				}
			}
			return report, nil
		},
	}
	engine, err := harness.NewEngine(context.Background(), harness.Options{Checks: []checks.Check{noShouting}})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	outcome, err := engine.Check(context.Background(), harness.Input{
		Scenario: scenarios.Scenario{Data: []byte(`{"to": "Lisbon"}`)},
		Page:     harness.Page{HTML: `<!doctype html><html lang="en"><title>Fare</title><main><h1>Lisbon</h1><p>Book now!</p></main></html>`},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(outcome.Run.Verdict, outcome.Run.Checked)
	for _, finding := range outcome.Run.Findings {
		fmt.Println(finding.Rule, finding.Element, finding.Message, finding.Viewports)
	}
	// Output:
	// failed [page fidelity claims axe console layout tone]
	// tone/shouting main > p Book now! is too loud [desktop mobile]
}
