package harness

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/journal"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// maxStoredNodes bounds the states of one page that are stored.
const maxStoredNodes = 100_000

// stored is a page as the browser saw it, kept in the journal for [Options.Recheck].
type stored struct {
	// Settings has the hash of each thing that shaped the rendering, by its name for people.
	Settings map[string]string `json:"settings"`
	// Scenario is the hash of the one whose values the browser searched the page for.
	Scenario string `json:"scenario"`
	finished
	// Captures are packed, one for each viewport. Their screenshots are among the evidence.
	Captures []byte `json:"captures"`
}

func statesKey(s *sample, dir string) journal.Key {
	return journal.NewKey(s.scenario.ID, 0, "states", dir)
}

// renderSettings names what shapes the states of any page.
func (e *Engine) renderSettings() map[string]string {
	rendered, audited := e.settings()
	return map[string]string{"uiproof's version": hashOf(version.String()), "the viewports": hashOf(e.config.AllViewports()),
		"[browser]": hashOf(rendered), "[axe]": hashOf(audited)}
}

// needsBrowser names the part of a scenario's checking that acts on the page, if there is one.
func (e *Engine) needsBrowser(s *sample) string {
	switch {
	case len(s.scenario.Steps)+len(s.scenario.Checks) > 0:
		return "the scenario has steps or plain-language checks"
	case explores(s.scenario):
		return "explore tries its controls"
	case len(e.config.Vary) > 0:
		return "vary shows it with other data"
	}
	return ""
}

var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return packer
}}

// pack returns the captures of some states, or nil if one is lacking or they are too large.
func pack(states []state) []byte {
	captures, nodes := make([]capture.Capture, len(states)), 0
	for i, state := range states {
		if state.Capture == nil {
			return nil
		}
		captures[i] = *state.Capture
		if captures[i].Screenshot = nil; captures[i].DOM != nil {
			nodes += len(captures[i].DOM.Nodes) * (1 + len(captures[i].DOM.Scrolled) + len(captures[i].Opened))
		}
	}
	var packed bytes.Buffer
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	if nodes > maxStoredNodes || gob.NewEncoder(packer).Encode(captures) != nil || packer.Close() != nil {
		return nil
	}
	return packed.Bytes()
}

// unrendered says why stored states will not do.
func unrendered(cause string) error {
	return fmt.Errorf("it needs a new rendering, since %s; give --resume in place of --recheck", cause)
}

// recheck fills in a finished check from a page's stored states. The error is a failure to write.
func (r *runner) recheck(ctx context.Context, s *sample, dir string, page generated, f *finished) (err error) {
	old, unsearched := &stored{}, false
	page.stored = func(built hosted, shown browser.Page) []state {
		states, err := r.unpack(ctx, s, dir, old, built, shown)
		if err != nil {
			return blockedBy(err)
		}
		// The browser waits, scrolls and clicks only for the values that it lacks at the time.
		unsearched = old.Scenario != s.result.Hash && shown.MayHaveControls() &&
			slices.ContainsFunc(states, func(s state) bool { return !s.Viewport.LayoutOnly && shown.Lacking(s.Capture) > 0 })
		return states
	}
	f.Run, err = r.engine.checkPage(ctx, r.task(s, dir), page)
	if !unsearched {
		return err
	}
	// What was lacking before still is. Anything else may be somewhere on the page, right or wrong.
	f.Run.Findings = slices.DeleteFunc(f.Run.Findings, func(now results.Finding) bool {
		return slices.Contains(lackingRules, now.Rule) && !slices.ContainsFunc(old.Run.Findings, func(was results.Finding) bool { return was.Rule == now.Rule && was.Path == now.Path })
	})
	f.Run.Fidelity, f.Run.Checked = nil, slices.DeleteFunc(f.Run.Checked, func(check string) bool { return check == "fidelity" })
	f.Run.Blockers = append(f.Run.Blockers, results.Blocker{Check: "fidelity", Cause: unrendered("it may hold values that the browser did not search the page for").Error()})
	return err
}

// lackingRules are those whose findings a search of the page might have prevented.
var lackingRules = []string{"fidelity/missing", "fidelity/unseen", "fidelity/misplaced", "fidelity/selection", "fidelity/no-answer"}

// unpack loads what is stored of a page into old, and returns its states if they still hold.
func (r *runner) unpack(ctx context.Context, s *sample, dir string, old *stored, built hosted, shown browser.Page) ([]state, error) {
	if cause := r.engine.needsBrowser(s); cause != "" {
		return nil, unrendered(cause)
	}
	if !r.resumed.Load(statesKey(s, dir), old) {
		return nil, unrendered("the earlier run stored no states of this page")
	}
	changed := r.engine.renderSettings()
	maps.DeleteFunc(changed, func(name, hash string) bool { return old.Settings[name] == hash })
	if len(changed) > 0 {
		return nil, unrendered(words.List(slices.Sorted(maps.Keys(changed))) + " changed")
	}
	if !old.fits(ctx, built, shown) {
		return nil, unrendered("its host's page or a file that it loads has changed")
	}
	var captures []*capture.Capture
	if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(old.Captures))).Decode(&captures); err != nil || len(captures) > len(shown.Viewports) {
		return nil, unrendered("its stored states are damaged")
	}
	states := make([]state, len(captures))
	for i, shot := range captures {
		states[i].View = checks.View{Viewport: shown.Viewports[i], Capture: shot}
		name := dir + "/" + shown.Viewports[i].ID + ".png"
		if hash, kept := old.Evidence[name]; kept {
			if shot.Screenshot, _ = (&saved{dir: string(r.resumed.Folder)}).readFile(name); digest(shot.Screenshot) != hash {
				return nil, unrendered("its screenshot is gone or damaged")
			}
		}
	}
	return states, nil
}

// rechecked returns the options of a recheck as those of a run that is resumed into a new folder.
func (o Options) rechecked() (Options, error) {
	switch {
	case o.Recheck == "":
	case o.Resume != "":
		return o, errors.New("give Options.Recheck or Options.Resume, not both")
	case o.Out != "" && samePlace(o.Out, o.Recheck):
		return o, errors.New("Options.Recheck writes a new result, so Options.Out must be another folder")
	default:
		if _, err := os.Stat(o.Recheck); err != nil {
			return o, fmt.Errorf("Options.Recheck: there is no folder %s", o.Recheck)
		}
		o.Resume = o.Recheck
	}
	return o, nil
}

// openRecheck readies an engine that has no browser.
func (r *runner) openRecheck(samples []*sample) error {
	if slices.ContainsFunc(samples, from(fromApp)) {
		return errors.New("Options.Recheck cannot check a running app; leave its routes out with Options.OnlyScenarios")
	}
	record, err := r.resumed.Folder.Load()
	if err != nil {
		return fmt.Errorf("Options.Recheck: %w", err)
	}
	r.engine.withoutBrowser(record.Versions.Browser)
	return nil
}
