package logs_test

import (
	"fmt"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

func TestTheLogGivesRankedCauses(t *testing.T) {
	config, err := scenarios.Load("uiproof.toml")
	if err != nil {
		t.Fatal(err)
	}
	result, err := harness.Run(t.Context(), harness.Options{Config: config, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(result.Record.Reasons)
	for _, cause := range result.Record.Causes {
		got += fmt.Sprintln(cause.Runs, cause.Rule, cause.Subject, cause.Tags)
	}
	const want = `[gate rows: 35 of 50 rows (70%) passed, and the limit is 95%]
7 fidelity/misplaced offers[].price [{flights {7 14}}]
5 console/exception Uncaught TypeError: Cannot read properties of undefined (reading 'map') [{weather {5 11}}]
3 claims/wrong items[] []
4 claims/unsupported  [{hotels {4 12}}]
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
