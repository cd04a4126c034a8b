package harness_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/uiproof/uiproof/harness"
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
