package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// CheckFree returns an error if [SaveFlows] would refuse a path.
func CheckFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; name a new file for the flow", path)
	} else if !strings.EqualFold(filepath.Ext(path), ".toml") {
		return fmt.Errorf("%s: a flow is saved as TOML, so its name must end in .toml", path)
	}
	return nil
}

// SaveFlow is [SaveFlows] for this check alone.
func (t *Trial) SaveFlow(path string) string { return SaveFlows(path, []*Trial{t}) }

// SaveFlows writes the checks that passed to a new file, and says in a sentence how that went.
func SaveFlows(path string, trials []*Trial) string {
	text, err := suite(trials)
	if err = cmp.Or(err, CheckFree(path)); err == nil {
		err = results.Folder(filepath.Dir(path)).WriteFile(filepath.Base(path), []byte(text))
	}
	if err != nil {
		return fmt.Sprintf("No flow was saved: %v.", err)
	}
	return fmt.Sprintf(`Saved what passed as a flow; replay it with no model by "uiproof verify %s --url ORIGIN".`, filepath.ToSlash(path))
}

// suite writes the checks that passed as TOML. The steps that did not pass were a search for the
// right ones, and are left out.
func suite(trials []*Trial) (string, error) {
	saved := map[string]bool{}
	var text strings.Builder
	var err error
	write := func(format string, value any) {
		encoded, _ := json.Marshal(value) // plain values cannot fail
		node, _ := datatree.ParseJSON(encoded)
		inline, failure := node.InlineTOML()
		fmt.Fprintf(&text, format, inline)
		err = errors.Join(err, failure)
	}
	for _, t := range trials {
		if t.record.Verdict != results.Passed || saved[t.record.ID] {
			continue
		}
		saved[t.record.ID] = true
		if text.Len() == 0 {
			write("viewports = [%s]\n", t.setup.Viewport)
			if app := t.setup.App; app != nil && (app.Settings.Login != nil || len(app.Origins) > 1) {
				write("app = %s\n", scenarios.App{Login: app.Settings.Login, AllowOrigins: app.Origins[1:]})
			}
		}
		fmt.Fprintf(&text, "\n# %s\n# Passes if: %s\n[[scenarios]]\n", plain.Line(t.record.Name), plain.Line(t.record.PassCondition))
		write("id = %s\n", t.record.ID)
		if t.setup.App != nil {
			write("route = %s\n", t.setup.Scenario.Route)
		}
		text.WriteString("steps = [\n")
		for i, step := range t.steps {
			if move := t.record.Moves[i]; move.Verdict == results.Passed {
				timeout := ""
				if step.Timeout != 0 {
					timeout, step.Timeout = step.Timeout.String(), 0
				}
				step.ID = ""
				write("  %s,\n", savedStep{step, timeout})
			}
		}
		text.WriteString("]\n")
	}
	if text.Len() == 0 {
		return "", errors.New("no check passed")
	}
	return text.String(), err
}

// savedStep writes a step's timeout as a config does.
type savedStep struct {
	scenarios.Step
	Timeout string `json:"timeout,omitempty"`
}
