package harness_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	claimingData = `{"orders": [{"name": "Desk lamp", "price": 45.5}, {"name": "Oak shelf", "price": 129.95}, {"name": "Wool rug", "price": 17.15}]}`
	claimingPage = plainPage + `<ul><li>Desk lamp $45.50<li>Oak shelf $129.95<li>Wool rug $17.15</ul><p>Total: $192.60</p>
<p>Free returns within 30 days</p><p>Join 12,400 customers</p><p>Rated 4.8 stars</p><button>Print</button></main>`
)

// wantClaims requires a run of claimingPage to have its total worked out, two texts allowed and the rating reported.
func wantClaims(t *testing.T, run results.Run) {
	t.Helper()
	var got []string
	for _, addition := range run.Additions {
		got = append(got, fmt.Sprintf("%s %s %d", addition.Text, addition.Origin, len(addition.Boxes)))
	}
	if want := []string{"$192.60 derived 1", "30 days config 1", "12,400 config 1"}; !slices.Equal(got, want) {
		t.Errorf("the additions are %q, want %q", got, want)
	}
	if f := run.Findings; len(f) != 1 || f[0].Rule != "claims/unsupported" || !strings.Contains(f[0].Message, "4.8") || len(f[0].Boxes) != 1 {
		t.Errorf("the findings are %+v", f)
	}
	if run.Verdict != results.Passed || !slices.Contains(run.Checked, "claims") {
		t.Errorf("the run is %s, and checked %v", run.Verdict, run.Checked)
	}
}

func claimingScenario() (*scenarios.Config, scenarios.Scenario) {
	config := oneViewport()
	config.AlwaysAdded = []string{"Free returns within 30 days"}
	return config, scenarios.Scenario{ID: "orders", Data: []byte(claimingData), AlwaysAdded: []string{"Join 12,400 customers"},
		Steps: []scenarios.Step{{Action: "click", Target: &scenarios.Target{Role: "button", Name: "Print"}}, {Assert: "fidelity"}}}
}

func TestAnEngineAccountsForAPageWithAFlow(t *testing.T) {
	config, scenario := claimingScenario()
	engine, err := harness.NewEngine(t.Context(), harness.Options{Config: config})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	outcome, err := engine.Check(t.Context(), harness.Input{Scenario: scenario, Page: harness.Page{HTML: claimingPage}})
	if err != nil {
		t.Fatal(err)
	}
	wantClaims(t, outcome.Run)
}

func TestARouteMakesClaimsOnlyWithData(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, claimingPage) }))
	defer server.Close()
	config, scenario := claimingScenario()
	scenario.Route = "/"
	bare := scenarios.Scenario{ID: "bare", Route: "/"}
	config.Scenarios = []scenarios.Scenario{scenario, bare}
	result, err := harness.Run(t.Context(), harness.Options{Config: config, App: harness.App{URL: server.URL}, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	wantClaims(t, result.Record.Scenarios[0].Runs[0])
	got := result.Record.Scenarios[1]
	if named := fmt.Sprint(got.CheckIDs, got.Gates, got.Runs[0].Checked, got.Runs[0].Findings); strings.Contains(named, "claims") {
		t.Errorf("a route without data has %s", named)
	}
	if got.Hash != bare.Hash() {
		t.Error("the config's AlwaysAdded changed the hash of a scenario without data")
	}
}

func TestASecretIsHiddenInAdditions(t *testing.T) {
	const secret = "48151623429"
	t.Setenv("SHOP_TOKEN", secret)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, claimingPage+"<p>Call "+secret) }))
	defer server.Close()
	config := oneViewport()
	config.Scenarios = []scenarios.Scenario{{ID: "orders", Route: "/", Data: []byte(claimingData), AlwaysAdded: []string{"Call " + secret}}}
	result, err := harness.Run(t.Context(), harness.Options{Config: config, App: harness.App{URL: server.URL}, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(result.Folder.Path("results.json"))
	if err != nil || strings.Contains(string(content), secret) || !strings.Contains(string(content), `"text": "[hidden]"`) {
		t.Errorf("%v: %+v", err, result.Record.Scenarios[0].Runs[0].Additions)
	}
}
