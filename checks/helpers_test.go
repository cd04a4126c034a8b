package checks_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/making/assets"
	"github.com/uiproof/uiproof/internal/making/libraries"
	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var (
	desktop = results.Viewport{ID: "desktop", Width: 1280, Height: 800}
	mobile  = results.Viewport{ID: "mobile", Width: 390, Height: 844}
)

// realLibraries come from the machine's npm registry, as those of a user's run do.
var realLibraries = sync.OnceValue(func() *libraries.Server { return libraries.New(npm.New(npm.Options{Dir: "."}), nil) })

func render(tb testing.TB, pool *browser.Pool, scenario scenarios.Scenario, html string, viewports ...results.Viewport) (*checks.Checker, checks.Page) {
	tb.Helper()
	checker, err := checks.New(scenario)
	if err != nil {
		tb.Fatal(err)
	}
	shown := browser.Page{HTML: html, Viewports: viewports, Lacking: checker.Lacking}
	if strings.Contains(html, `<script src="https://`) || strings.Contains(html, "https://esm.sh/") {
		files := (&assets.Store{Dir: tb.TempDir(), Libraries: realLibraries()}).Open(tb.Context(), html)
		shown.HTML, shown.Assets = files.HTML, files
	}
	captures, err := pool.Render(tb.Context(), shown)
	if err != nil {
		tb.Fatal(err)
	}
	var page checks.Page
	for i, shot := range captures {
		page.Views = append(page.Views, checks.View{Viewport: viewports[i], Capture: shot})
	}
	return checker, page
}

func check(tb testing.TB, pool *browser.Pool, scenario scenarios.Scenario, html string, viewports ...results.Viewport) checks.Outcome {
	tb.Helper()
	checker, page := render(tb, pool, scenario, html, viewports...)
	outcome := checker.Check(page)
	if len(outcome.Blockers) > 0 {
		tb.Fatalf("blocked: %v", outcome.Blockers)
	}
	return outcome
}

func withData(data string) scenarios.Scenario { return scenarios.Scenario{Data: []byte(data)} }

func document(body string) string {
	if strings.HasPrefix(body, "<html") {
		return "<!doctype html>" + body
	}
	return `<!doctype html><html lang="en"><title>Test</title><body>` + body
}

func findingsOf(outcome checks.Outcome, prefixes ...string) []results.Finding {
	return slices.DeleteFunc(slices.Clone(outcome.Findings), func(f results.Finding) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(f.Rule, prefix) })
	})
}

// expect compares findings with lines such as "missing price: is not on the page": the rule's name,
// the path if it has one, and a part of the message. A surplus finding fails as a missing one does.
func expect(t *testing.T, got []results.Finding, want ...string) {
	t.Helper()
	var lines []string
	matches := len(got) == len(want)
	for i, f := range got {
		_, name, _ := strings.Cut(f.Rule, "/")
		head := strings.TrimSpace(name + " " + f.Path)
		lines = append(lines, fmt.Sprintf("%s: %s", head, f.Message))
		if matches {
			wantHead, part, _ := strings.Cut(want[i], ": ")
			matches = head == wantHead && strings.Contains(f.Message, part)
		}
	}
	if !matches {
		t.Errorf("findings:\n  %s\nwant:\n  %s", strings.Join(lines, "\n  "), strings.Join(want, "\n  "))
	}
}
