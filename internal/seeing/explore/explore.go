// Package explore tries the controls of a page with no steps written, and finds those that do not work.
//
// It walks on from one action to the next, since loading a page costs more than many actions. What looks
// wrong on the way is only a suspicion, until the shortest actions that show it have been found on a fresh page.
package explore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// The bounds. docs/controls.md states them for users.
const (
	// maxDepth is how many actions deep a control may lie. Filling in fields does not count.
	maxDepth = 3
	// maxWalk bounds the actions that try controls, maxRetries those that try them from other states, and
	// maxShowing those that find the way to a fault.
	maxWalk, maxRetries, maxShowing = 150, 100, 150
	// maxInspected bounds the snapshots of one page by their elements together, though every page gets minInspections.
	maxInspected, minInspections = 30_000, 3
)

// Setup says what is known of the page.
type Setup struct {
	// Viewports are tried in turn, and the later ones only for what the earlier did not show.
	Viewports []results.Viewport
	// Alike has the ids of those that show no element that the first does not.
	Alike []string
	// Data may be nil. Today is the page's own date.
	Data  json.RawMessage
	Today time.Time
	// Live is set for a running app, whose requests are answered.
	Live bool
	// Inspect returns what is wrong in a state, and was not as the page loaded.
	Inspect func(viewport results.Viewport, shot *capture.Capture) []results.Finding
}

// Result is what came of trying a page's controls.
type Result struct {
	Faults   []Fault
	Controls results.Controls
	// Notes say what was unclear or out of reach.
	Notes []string
	// Told is what the page's host had to say of the actions.
	Told []capture.Message
}

// Fault is a finding with the state that shows it. Its boxes are places on the picture.
type Fault struct {
	results.Finding
	Viewport results.Viewport
	Picture  []byte
	// Error is the exception that it reports, if it does.
	Error *capture.Message
}

type explorer struct {
	Setup
	trial   *browser.Trial
	records []record
	layouts []*layout
	// err is the first failure of the trial, after which nothing more is done.
	err error

	viewport results.Viewport
	// first is the page as it loads at the viewport, and now as the actions in history have left it.
	first, now *view
	history    []step
	// stale is set when that state is no fair start for another action.
	stale bool
	// actions counts all so far, and limit is where the current stage ends.
	actions, limit       int
	inspected, snapshots int

	subjects   []*subject
	overlays   []*overlay
	suspicions []suspicion
	// faults are those of the last inspection, and ambientErrors the exceptions that need no action.
	faults, ambientErrors []string
	// ambient has the effects that the page has with no action.
	ambient []string
	// panels and checked have the dialogs and the texts that have been inspected.
	panels  []string
	checked map[string]bool
	result  Result
}

// Run tries a page's controls. The error says why it could not be finished; a page that hangs is a fault.
func Run(ctx context.Context, trial *browser.Trial, setup Setup) (Result, error) {
	e := &explorer{Setup: setup, trial: trial, records: recordsOf(setup.Data), checked: map[string]bool{}}
	left := [...]int{maxWalk, maxRetries}
	for _, viewport := range setup.Viewports {
		if slices.Contains(setup.Alike, viewport.ID) && len(e.overlays) == 0 {
			continue
		}
		e.viewport, e.first = viewport, nil
		e.reset(ctx)
		e.discover(nil, nil)
		for stage, work := range []func(context.Context){e.walk, e.lookAgain} {
			e.limit = e.actions + left[stage]
			work(ctx)
			left[stage] = e.limit - e.actions
		}
	}
	e.judge()
	e.limit = e.actions + maxShowing
	e.showAll(ctx)
	e.sumUp()
	if hang, hung := errors.AsType[browser.Fault](e.err); hung {
		finding := results.Finding{Rule: "page/" + string(hang.Kind), Message: hang.Detail, After: say(e.history)}
		e.result.Faults, e.err = append(e.result.Faults, Fault{Finding: finding, Viewport: e.viewport}), nil
	}
	return e.result, e.err
}

// lookAgain settles what the walk left open.
func (e *explorer) lookAgain(ctx context.Context) {
	e.tryCombined(ctx)
	e.retrySilent(ctx)
	e.tryOverlays(ctx)
	e.tryKeys(ctx)
	e.tryReordered(ctx)
	e.tryUnfilled(ctx)
}

func (e *explorer) canAct() bool { return e.err == nil && e.actions < e.limit }

// reset loads the page afresh, unless nothing has been done to it.
func (e *explorer) reset(ctx context.Context) {
	if e.err != nil || e.first != nil && len(e.history) == 0 {
		return
	}
	sight, err := e.trial.Load(ctx, e.viewport)
	e.now, e.history, e.faults, e.stale, e.err = newView(sight), nil, nil, false, err
	if e.first == nil {
		e.first, e.ambient = e.now, append(e.ambient, e.trial.Ambient()...)
	}
	for _, message := range sight.Errors {
		e.ambientErrors = append(e.ambientErrors, message.Text)
	}
}

// do carries out a step. It returns nil if the step's control is not there to be used.
func (e *explorer) do(ctx context.Context, s step) *outcome {
	move := browser.Move{Control: -1, How: s.how, Value: s.value}
	if s.key != "" {
		c := e.now.usable(s.key)
		if c == nil {
			return nil
		}
		move.Control = c.index
	}
	if !e.canAct() {
		return nil
	}
	e.actions++
	before := e.history
	e.history = append(slices.Clip(before), s)
	sight, err := e.trial.Use(ctx, move)
	if e.err = err; err != nil {
		return nil
	}
	done := &outcome{step: s, history: e.history, before: e.now, after: newView(sight)}
	if e.now = done.after; sight.Obstacle != "" {
		e.history, e.now.usableOrNot(s.key).Covered = before, true
		return nil
	}
	e.now.Errors = slices.DeleteFunc(e.now.Errors, func(m capture.Message) bool { return slices.Contains(e.ambientErrors, m.Text) })
	done.unanswered = done.has("popup") || done.has("action") || done.has("request") && !e.Live
	done.leaves = done.unanswered || done.has("navigation")
	// A host that cannot answer an action blocks nothing, since the page has been seen without that.
	for _, message := range sight.Told {
		if !strings.Contains(message.Text, `"kind":"blocked"`) && !slices.Contains(e.result.Told, message) {
			e.result.Told = append(e.result.Told, message)
		}
	}
	e.stale = e.stale || done.leaves || done.threw()
	return done
}

// replay does some steps on a fresh page, and reports whether they could all be done.
func (e *explorer) replay(ctx context.Context, steps []step) bool {
	e.reset(ctx)
	return e.err == nil && !slices.ContainsFunc(steps, func(s step) bool { return e.do(ctx, s) == nil })
}

func (e *explorer) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(e.result.Notes, text) {
		e.result.Notes = append(e.result.Notes, text)
	}
}
