package harness_test

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// TestSlowAwkwardPages runs pages that loop, flood, leave or break off, all in one suite. The pages and
// their verdicts are model-written.
func TestSlowAwkwardPages(t *testing.T) {
	var expected map[string]struct {
		Verdict []results.Verdict
		Why     string
	}
	content, err := os.ReadFile("testdata/stress/expect.json")
	if err == nil {
		err = json.Unmarshal(content, &expected)
	}
	if err != nil {
		t.Fatal(err)
	}
	rules := map[string]string{
		"covered-by-overlay": "page/blank", "empty": "page/blank", "truncated": "page/truncated", "location-change": "page/navigated",
		"meta-refresh": "page/navigated", "loop-after-load": "page/hung", "loop-during-load": "page/hung", "loop-in-observer": "page/hung",
		"script-syntax-error": "console/exception", "unhandled-rejection": "console/exception", "global-axe-unlabelled": "axe/label",
		"fenced-second-block": "axe/label",
	}
	config := &scenarios.Config{}
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		if !slow.Shortened(t) || rules[name] != "page/hung" && name != "many-rows" {
			config.Scenarios = append(config.Scenarios, scenarios.Scenario{ID: name, Runs: 1, Data: []byte(`{"order": "Order 7731", "total": "$42.50"}`)})
		}
	}
	result, err := harness.Run(t.Context(), harness.Options{Config: config, Out: t.TempDir(), Generators: map[string]harness.Generator{
		"files": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
			html, err := os.ReadFile("testdata/stress/" + request.ID + ".html")
			return harness.Page{HTML: string(html)}, err
		})}})
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range result.Record.Scenarios {
		run, want := scenario.Runs[0], expected[scenario.ID]
		if !slices.Contains(want.Verdict, run.Verdict) {
			t.Errorf("%s: %s, want %v. %s\n%v %v", scenario.ID, run.Verdict, want.Verdict, want.Why, run.Findings, run.Blockers)
		}
		if rule := rules[scenario.ID]; rule != "" && !slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Rule == rule }) {
			t.Errorf("%s: no %s among %v", scenario.ID, rule, run.Findings)
		}
	}
}
