package harness_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// The real packages, which `make test` installs from npm.
const (
	tailwind = "../node_modules/@tailwindcss/browser/dist/index.global.js"
	chartDir = "../node_modules/chart.js/dist"
)

// libraryPage shows its total only if Tailwind undoes the hidden style and Chart.js has drawn.
func libraryPage(origin string) string {
	return `<!doctype html><html lang="en"><title>Sales</title>
		<script src="` + origin + `/tailwind"></script><script src="` + origin + `/chart/chart.umd.js"></script>
		<link rel="stylesheet" href="https://fonts.googleapis.com/css2?family=Inter">
		<main><h1>Sales</h1><p style="display:none" class="block! text-slate-900" id="total"></p>
		<canvas id="chart" role="img" aria-label="Chart"></canvas><img alt="" src="https://pictures.example.invalid/a.jpg"></main>
		<script>new Chart(chart, {type: "bar", data: {labels: ["A", "B"], datasets: [{label: "Sales", data: [40, 2.5]}]},
			options: {animation: {onComplete: ({chart}) => total.textContent = "$" + chart.data.datasets[0].data.reduce((a, b) => a + b)}}})</script></html>`
}

func replayOne(t *testing.T, dir, html string, network scenarios.Network) results.Run {
	t.Helper()
	if err := results.Folder(dir).WriteFile("pages/sales/1.html", []byte(html)); err != nil {
		t.Fatal(err)
	}
	config := &scenarios.Config{Dir: dir, Network: network, Scenarios: []scenarios.Scenario{{ID: "sales", Runs: 1, Data: []byte(`{"total": 42.5}`)}}}
	config.Generators = map[string]scenarios.Generator{"recorded": {Kind: "replay", Dir: "pages"}}
	result, err := harness.Run(t.Context(), harness.Options{Config: config, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return result.Record.Scenarios[0].Runs[0]
}

func TestAnAllowedHostIsFetchedOnceAndThenReplayedOffline(t *testing.T) {
	var fetches atomic.Int32
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch fetches.Add(1); r.URL.Path {
		case "/tailwind":
			http.Redirect(w, r, "/tailwind@4.js", http.StatusFound)
		case "/tailwind@4.js":
			http.ServeFile(w, r, tailwind)
		default:
			http.ServeFile(w, r, filepath.Join(chartDir, filepath.Base(r.URL.Path)))
		}
	}))
	defer cdn.Close()
	dir, host, page := t.TempDir(), cdn.Listener.Addr().String(), libraryPage(cdn.URL)

	run := replayOne(t, dir, page, scenarios.Network{})
	if run.Verdict != results.Blocked || len(run.Findings) > 0 || !strings.Contains(run.Blockers[0].Cause, `allow = ["`+host+`"]`) || fetches.Load() > 0 {
		t.Fatalf("without [network]: %+v", run)
	}

	run = replayOne(t, dir, page, scenarios.Network{Allow: []string{host}})
	if run.Verdict != results.Passed || fetches.Load() != 3 {
		t.Fatalf("%d fetches, run %+v", fetches.Load(), run)
	}
	for _, refused := range []string{"fonts.googleapis.com", "a.jpg"} {
		if !slices.ContainsFunc(run.Notes, func(n results.Note) bool { return strings.Contains(n.Message, refused) }) {
			t.Errorf("no note on %s in %v", refused, run.Notes)
		}
	}
	if recorded, _ := os.ReadDir(filepath.Join(dir, "pages", "_assets")); len(recorded) != 6 {
		t.Errorf("recorded beside the pages: %v", recorded)
	}

	cdn.Close()
	if run = replayOne(t, dir, page, scenarios.Network{Allow: []string{host}}); run.Verdict != results.Passed {
		t.Errorf("offline: %+v", run)
	}
	if run = replayOne(t, t.TempDir(), page, scenarios.Network{Allow: []string{host}}); run.Verdict != results.Blocked {
		t.Errorf("with the host down and nothing recorded: %+v", run)
	}
}

func TestAURLCanBeMappedToALocalFile(t *testing.T) {
	absolute := func(path string) string {
		path, err := filepath.Abs(path)
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, origin := range []string{"https://cdn.example.invalid", "http://cdn.example.invalid"} {
		run := replayOne(t, t.TempDir(), libraryPage(origin), scenarios.Network{Map: map[string]string{
			origin + "/tailwind": absolute(tailwind), origin + "/chart/": absolute(chartDir)}})
		if run.Verdict != results.Passed {
			t.Errorf("%s: %+v", origin, run)
		}
	}
}
