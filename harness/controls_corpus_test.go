package harness_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// controlCase is a labelled page: a sound one, or the same with edits that break a control.
type controlCase struct {
	ID, Scenario, Page, Kind, Note string
	Edits                          [][2]string
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r", "")
}

func exploringConfig() *scenarios.Config {
	return &scenarios.Config{Explore: true, Show: scenarios.ShowAuto, Browser: scenarios.Browser{Timeout: time.Minute},
		Viewports: []results.Viewport{{ID: "desktop", Width: 1280, Height: 800}}}
}

// explored returns the findings that using a page gives, but for those of axe and layout.
func explored(run results.Run) []results.Finding {
	return slices.DeleteFunc(slices.Clone(run.Findings), func(f results.Finding) bool {
		check := results.CheckOf(f.Rule)
		return check != "controls" && f.Rule != "fidelity/placeholder" && (len(f.After) == 0 || check == "axe" || check == "layout")
	})
}

// exploreCorpus tells of each case of a corpus. It calls tell once at a time.
func exploreCorpus(t *testing.T, name string, tell func(controlCase, []results.Finding)) {
	dir, engine := filepath.Join("testdata", "controls", name), engineFor(t, exploringConfig())
	var all sync.WaitGroup
	var telling sync.Mutex
	defer all.Wait()
	for i, line := range strings.Split(strings.TrimSpace(readText(t, dir, "cases.jsonl")), "\n") {
		var c controlCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if !slow.Runs(t, i, 23) {
			continue
		}
		input := harness.Input{Page: harness.Page{HTML: readText(t, dir, c.Scenario, c.Page)},
			Scenario: scenarios.Scenario{Prompt: readText(t, dir, c.Scenario, "prompt.txt"), Data: []byte(readText(t, dir, c.Scenario, "data.json"))}}
		for _, edit := range c.Edits {
			input.Page.HTML = strings.Replace(input.Page.HTML, edit[0], edit[1], 1)
		}
		all.Go(func() {
			outcome, err := engine.Check(t.Context(), input)
			if err != nil || len(outcome.Run.Blockers) > 0 {
				t.Errorf("a case was not checked: %v %+v", err, outcome)
				return
			}
			telling.Lock()
			defer telling.Unlock()
			tell(c, explored(outcome.Run))
		})
	}
}

// rulesOfKind are those under which a kind of fault may be reported. One that spoils a page may also break a control.
var rulesOfKind = map[string]string{
	"dead": "controls/dead", "throws": "console/exception", "trap": "controls/trap", "mouse-only": "controls/mouse-only",
	"corrupts": "fidelity/placeholder fidelity/misplaced page/blank",
}

// TestSlowControlsCorpus runs the labelled pages that exploring was developed on. The faults that it misses are listed, so that any change shows.
func TestSlowControlsCorpus(t *testing.T) {
	missed := strings.Fields(readText(t, "testdata", "controls", "known-misses.txt"))
	for _, name := range []string{"common", "varied"} {
		exploreCorpus(t, name, func(c controlCase, found []results.Finding) {
			right := len(found) == 0
			if c.Kind != "clean" {
				right = slices.ContainsFunc(found, func(f results.Finding) bool { return strings.Contains(rulesOfKind[c.Kind], f.Rule) })
			}
			if right == slices.Contains(missed, c.ID) {
				t.Errorf("%s (listed as missed: %t): %s\n%+v", c.ID, right, c.Note, found)
			}
		})
	}
}

// TestSlowControlsHeldOut scores pages that exploring is never tuned on. It names no case, so that none is looked at.
func TestSlowControlsHeldOut(t *testing.T) {
	slow.OnlyWhole(t)
	flagged, total := map[string]int{}, map[string]int{}
	exploreCorpus(t, "held-out", func(c controlCase, found []results.Finding) {
		flagged[c.Kind], total[c.Kind] = flagged[c.Kind]+min(len(found), 1), total[c.Kind]+1
	})
	caught := 0
	for kind := range rulesOfKind {
		caught += flagged[kind]
		t.Logf("%s: caught %d of %d", kind, flagged[kind], total[kind])
	}
	t.Logf("caught %d, with false alarms on %d of %d pages", caught, flagged["clean"], total["clean"])
	if caught < heldOutCaught || flagged["clean"] > heldOutAlarms {
		t.Errorf("want at least %d caught and at most %d false alarms, as docs/controls.md states", heldOutCaught, heldOutAlarms)
	}
}

const heldOutCaught, heldOutAlarms = 78, 0
