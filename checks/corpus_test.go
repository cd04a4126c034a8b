package checks_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

type corpusCase struct {
	ID, Scenario, Page, Check, Expect, Kind, Note string
	Edits                                         [][2]string
	Paths                                         []string

	dir string
}

func (c corpusCase) name() string { return filepath.Base(c.dir) + "/" + c.ID }

// locates reports whether a finding names one of the case's values, or a value of one of its records.
func (c corpusCase) locates(f results.Finding) bool {
	return slices.ContainsFunc(c.Paths, func(path string) bool { return strings.HasPrefix(f.Path+".", path+".") })
}

// mostFindings is what one fault of a kind may be reported as, where the case names no paths. The default is 1.
var mostFindings = map[string]int{"swapped": 2, "wrong-selection": 2}

// surplus returns the findings that are not about the case's fault.
func (c corpusCase) surplus(found []results.Finding) []results.Finding {
	// A placeholder is reported as itself, and as the value that it stands for.
	found = slices.DeleteFunc(slices.Clone(found), func(f results.Finding) bool { return f.Rule == "fidelity/placeholder" && c.Kind == "placeholder" })
	switch {
	case c.Check == "layout": // one fault of layout has several effects
		return nil
	case len(c.Paths) > 0:
		return slices.DeleteFunc(found, c.locates)
	}
	return found[min(max(mostFindings[c.Kind], 1), len(found)):]
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// claimKinds are the faults in totals and charts, which fidelity does not look for.
var claimKinds = []string{"wrong-total", "invented-figure", "wrong-chart", "empty-chart"}

// casesIn reads the cases for fidelity and layout in the folders that match a pattern.
func casesIn(t *testing.T, pattern string) (cases []corpusCase) {
	for n, c := range allCasesIn(t, pattern) {
		if slow.Runs(t, n, 17) && !slices.Contains(claimKinds, c.Kind) {
			cases = append(cases, c)
		}
	}
	return cases
}

func allCasesIn(t *testing.T, pattern string) (cases []corpusCase) {
	lists, _ := filepath.Glob(pattern + "/cases.jsonl")
	if len(lists) == 0 {
		t.Fatal("there is no corpus")
	}
	for _, list := range lists {
		for line := range strings.Lines(strings.TrimSpace(readFile(t, list))) {
			c := corpusCase{dir: filepath.Dir(list)}
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func (c corpusCase) html(t *testing.T) string {
	html := readFile(t, c.dir, c.Scenario, c.Page)
	for _, edit := range c.Edits {
		if strings.Count(html, edit[0]) != 1 {
			t.Fatalf("the edit %q does not match exactly once", edit[0])
		}
		html = strings.Replace(html, edit[0], edit[1], 1)
	}
	return html
}

func (c corpusCase) scenario(t *testing.T) (scenario scenarios.Scenario) {
	if c.Check != "layout" {
		scenario = withData(readFile(t, c.dir, c.Scenario, "data.json"))
	}
	if c.Check == "truth" {
		var config struct {
			Scenarios struct{ Expect []scenarios.Expectation }
		}
		if _, err := toml.DecodeFile(filepath.Join(c.dir, c.Scenario, "expect.toml"), &config); err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		scenario.Show, scenario.Prompt, scenario.Expect = scenarios.ShowAuto, readFile(t, c.dir, c.Scenario, "prompt.txt"), config.Scenarios.Expect
	}
	return scenario
}

// run returns a case's findings. Viewports are judged apart, so a second cannot undo what the first has caught.
func (c corpusCase) run(t *testing.T, pool *browser.Pool) []results.Finding {
	html, scenario, rules := c.html(t), c.scenario(t), []string{"fidelity/"}
	switch {
	case c.Check == "layout":
		rules = []string{"page/blank", "layout/over", "layout/c", "layout/unreachable"}
	case c.Expect == "clean":
		rules = append(rules, "claims/wrong", "claims/chart")
	}
	found := findingsOf(check(t, pool, scenario, html, mobile), rules...)
	if len(found) == 0 || len(c.Paths) > 0 && !slices.ContainsFunc(found, c.locates) {
		found = append(found, findingsOf(check(t, pool, scenario, html, desktop), rules...)...)
	}
	return found
}

// knownSurplus gives, for the cases that have them, the rules and paths of their surplus findings.
func knownSurplus(t *testing.T) map[string][]string {
	known := map[string][]string{}
	for line := range strings.Lines(readFile(t, "testdata/known-surplus.txt")) {
		name, finding, _ := strings.Cut(strings.TrimSpace(line), " ")
		known[name] = append(known[name], finding)
	}
	return known
}

// TestSlowCorpus runs every labelled case that the checks were developed on.
func TestSlowCorpus(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	knownMisses, surplus := strings.Fields(readFile(t, "testdata/known-misses.txt")), knownSurplus(t)
	for _, c := range slices.Concat(casesIn(t, "testdata/show-all/*"), casesIn(t, "testdata/show-auto/*"), casesIn(t, "testdata/layout/*")) {
		t.Run(c.name(), func(t *testing.T) {
			t.Parallel()
			switch found := c.run(t, pool); {
			case c.Expect == "clean" || slices.Contains(knownMisses, c.name()):
				expect(t, found)
			case len(found) == 0:
				t.Errorf("missed: %s", c.Note)
			case len(c.Paths) > 0 && !slices.ContainsFunc(found, c.locates):
				t.Errorf("no finding names one of %v: %v", c.Paths, found)
			default:
				expect(t, c.surplus(found), surplus[c.name()]...)
			}
		})
	}
}

// TestSlowHeldOut scores a corpus that the checks are never tuned on. It names no case, so that none is looked at.
func TestSlowHeldOut(t *testing.T) {
	slow.OnlyWhole(t)
	pool := browsertest.Start(t, browsertest.Quick)
	var mu sync.Mutex
	flagged, total := map[string]int{}, map[string]int{}
	t.Run("cases", func(t *testing.T) {
		for _, c := range casesIn(t, "testdata/show-auto-held-out") {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				found := c.run(t, pool)
				mu.Lock()
				defer mu.Unlock()
				flagged[c.Expect], total[c.Expect] = flagged[c.Expect]+min(len(found), 1), total[c.Expect]+1
			})
		}
	})
	t.Logf("caught %d of %d faults, with false alarms on %d of %d pages", flagged["fault"], total["fault"], flagged["clean"], total["clean"])
	if 10*flagged["fault"] < 9*total["fault"] || 10*flagged["clean"] > total["clean"] {
		t.Error("want 90% caught, and at most 1 false alarm in 10")
	}
}
