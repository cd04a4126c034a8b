package harness_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func pagesOf(pages ...string) map[string]harness.Generator {
	return map[string]harness.Generator{"ours": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
		return harness.Page{HTML: pages[request.Run-1]}, nil
	})}
}

func TestIdenticalPagesAreRenderedOnceAndPointedOut(t *testing.T) {
	config := &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "receipt"}}}
	result := sampleReceipts(t, harness.Options{Config: config, Generators: pagesOf(receiptPage("$1"), receiptPage("$2"), receiptPage("$1"))})
	runs := result.Record.Scenarios[0].Runs
	shots, _ := filepath.Glob(result.Folder.Path("evidence/*/*/*.png"))
	if runs[0].SameAs != 0 || runs[1].SameAs != 0 || runs[2].SameAs != 1 || !slices.Equal(runs[0].Screenshots, runs[2].Screenshots) || len(shots) != 4 {
		t.Errorf("%d screenshots, runs %+v", len(shots), runs)
	}
}

func TestASweepFindsWhatNeitherDefaultWidthShows(t *testing.T) {
	page := strings.Replace(receiptPage("$1"), "<main>", "<style>@media (min-width: 700px) { main { width: 1000px } }</style><main>", 1)
	config := &scenarios.Config{Sweep: scenarios.DefaultSweep(), Scenarios: []scenarios.Scenario{{ID: "receipt", Runs: 1}}}
	run := sampleReceipts(t, harness.Options{Config: config, Generators: pagesOf(page)}).Record.Scenarios[0].Runs[0]
	if len(run.Findings) != 1 || run.Findings[0].Rule != "layout/overflow" || !slices.Equal(run.Findings[0].Viewports, []string{"768px", "900px"}) || len(run.Screenshots) != 4 {
		t.Errorf("%+v", run)
	}
}

func TestDisabledAxeRulesStayVisible(t *testing.T) {
	page := strings.Replace(receiptPage("$1"), "</main>", "<input><img src=a.png></main><p>Outside", 1)
	config := &scenarios.Config{Axe: scenarios.Axe{Tags: []string{"wcag2a"}, Disable: []string{"label"}}, Scenarios: []scenarios.Scenario{{ID: "receipt", Runs: 1}}}
	result := sampleReceipts(t, harness.Options{Config: config, Generators: pagesOf(page)})
	var rules []string
	for _, finding := range result.Record.Scenarios[0].Runs[0].Findings {
		rules = append(rules, finding.Rule)
	}
	report, err := os.ReadFile(result.Folder.Path("report.html"))
	if err != nil || !slices.Equal(rules, []string{"console/request", "axe/image-alt"}) || !strings.Contains(string(report), "axe/label is disabled") {
		t.Errorf("rules %v, notes %v, err %v", rules, result.Record.Notes, err)
	}
}

func TestEvidenceThatCannotBeWrittenIsAnErrorOfItsOwn(t *testing.T) {
	out := t.TempDir()
	spoil := harness.GeneratorFunc(func(context.Context, harness.Request) (harness.Page, error) {
		return harness.Page{HTML: receiptPage("$1")}, os.WriteFile(filepath.Join(out, "evidence"), nil, 0o644)
	})
	_, err := harness.Run(t.Context(), harness.Options{Out: out, Generators: map[string]harness.Generator{"ours": spoil},
		Config: &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "receipt", Runs: 1}}}})
	if !errors.Is(err, results.ErrWrite) {
		t.Errorf("err = %v", err)
	}
}
