package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/results"
)

// evidenceTime bounds the last screenshot, which is taken even after the budget is spent.
const evidenceTime = 5 * time.Second

// Screenshot returns a PNG of the window, or of how it was left. It is nil if none can be taken.
func (t *Trial) Screenshot(ctx context.Context) []byte {
	if t.Over() {
		return t.files[t.record.Screenshot]
	}
	image, _ := t.session.Screenshot(ctx) // a page that hangs has none, and its step says so
	return image
}

func (t *Trial) photograph(ctx context.Context, name string) string {
	image, err := t.session.Screenshot(ctx)
	if err != nil {
		return ""
	}
	t.files[name+".png"] = image
	return name + ".png"
}

func (t *Trial) keepEvidence(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceTime)
	defer cancel()
	t.record.Screenshot, t.record.Log = t.photograph(ctx, "last"), "requests.json"
	t.files[t.record.Log], _ = json.MarshalIndent(t.session.Log(), "", "  ") // plain values cannot fail
	if text, err := suite([]*Trial{t}); err == nil {
		t.record.Flow = "flow.toml.txt"
		t.files[t.record.Flow] = []byte(t.setup.Mask(text))
	}
}

// Save moves the evidence of a trial that is over into dir, and adds the check to a run, with the
// finding or the blocker that package gates decides by.
func (t *Trial) Save(write func(name string, content []byte) error, dir string, run *results.Run) error {
	own := results.Run{Checks: []results.Check{t.record}}
	own.Checks[0].Moves = slices.Clone(t.record.Moves)
	for _, name := range own.Evidence() {
		content := t.files[*name]
		*name = dir + "/" + *name
		if err := write(*name, content); err != nil {
			return err
		}
	}
	check, viewport := own.Checks[0], t.setup.Viewport.ID
	run.Checks, t.files = append(run.Checks, check), nil
	for _, message := range t.notes {
		if !slices.ContainsFunc(run.Notes, func(note results.Note) bool { return note.Message == message }) {
			run.Notes = append(run.Notes, results.Note{Check: "flow", Message: message})
		}
	}
	switch check.Verdict {
	case results.Passed:
	case results.Failed:
		rule, _ := checks.Builtin().Catalogue().Rule("flow/check")
		run.Findings = append(run.Findings, results.Finding{Rule: "flow/check", Viewports: []string{viewport}, Fix: rule.Fix,
			Message: fmt.Sprintf("%s: %s", check.Name, check.Reason), Picture: check.Screenshot, Caption: "The window as the check left it"})
	default:
		run.Blockers = append(run.Blockers, results.Blocker{Check: "flow", Cause: fmt.Sprintf("%s (%s): %s", check.Name, check.Code, check.Reason)})
	}
	return nil
}
