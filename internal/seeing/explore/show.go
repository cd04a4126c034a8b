package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

const (
	// maxShown bounds the suspicions that are followed up, and maxOfState the findings that one state gives of a kind.
	maxShown, maxOfState = 20, 3
	// maxEarlier is how many of the earlier steps are each tried as the one that a fault needs.
	maxEarlier = 5
)

// showAll turns the suspicions that hold on a fresh page into faults.
func (e *explorer) showAll(ctx context.Context) {
	for i, s := range e.suspicions {
		if i == maxShown || !e.canAct() {
			e.note("%d more possible faults were not followed up", len(e.suspicions)-i)
			return
		}
		if s.viewport != e.viewport {
			e.viewport, e.first = s.viewport, nil
		}
		if slices.ContainsFunc(s.candidates(), func(steps []step) bool { return e.show(ctx, s, steps) }) || s.allows != nil {
			continue
		}
		e.note("something looked wrong, and was not seen again on a fresh page; after: %s", strings.Join(say(s.short), ", then "))
		if doubted := e.subjectOf(s.marked); doubted != nil && doubted.verdict == broken {
			doubted.verdict = undecided
		}
	}
}

// candidates lists the ways that may show a suspicion, the shortest first.
func (s suspicion) candidates() (ways [][]step) {
	allowed := func(steps []step) []step {
		return slices.DeleteFunc(slices.Clone(steps), func(at step) bool { return s.allows != nil && !s.allows(at) })
	}
	add := func(steps []step) {
		same := func(way []step) bool {
			return slices.EqualFunc(way, steps, func(a, b step) bool { return a.key == b.key && a.how == b.how && a.value == b.value })
		}
		if !slices.ContainsFunc(ways, same) {
			ways = append(ways, steps)
		}
	}
	if len(s.short) == 0 {
		return [][]step{nil}
	}
	last := len(s.short) - 1
	unfilled := append(slices.DeleteFunc(slices.Clone(s.short[:last]), func(at step) bool { return at.on != nil && at.on.isField() }), s.short[last])
	add(unfilled)
	add(s.short)
	earlier := allowed(s.history[:max(len(s.history)-1, 0)])
	for _, needed := range slices.Backward(earlier[max(len(earlier)-maxEarlier, 0):]) {
		add(slices.Concat([]step{needed}, s.short))
	}
	add(append(earlier, s.short[last]))
	return ways
}

// show does some steps on a fresh page, and keeps the fault if they show it.
func (e *explorer) show(ctx context.Context, s suspicion, steps []step) bool {
	e.reset(ctx)
	var last *outcome
	var written []string
	var done []step
	for _, at := range steps {
		c := e.now.usable(at.key)
		if e.err != nil || at.key != "" && c == nil {
			return false
		}
		at.on = c
		written, done = append(written, e.write(ctx, at)), append(done, at)
		if last = e.do(ctx, at); last == nil {
			return false
		}
	}
	findings := s.find(ctx, last)
	if len(findings) == 0 || e.err != nil {
		return false
	}
	picture, window := e.picture(ctx, s, findings)
	if e.blamesOurWords(ctx, s, steps, findings[0]) {
		return true
	}
	for _, finding := range findings[:min(len(findings), maxOfState)] {
		finding.After, finding.Steps = say(done), stepsText(written, finding.Rule)
		for i := range finding.Boxes {
			finding.Boxes[i].X, finding.Boxes[i].Y = finding.Boxes[i].X-int(window.X), finding.Boxes[i].Y-int(window.Y)
		}
		fault := Fault{Finding: finding, Viewport: e.viewport, Picture: picture}
		if finding.Rule == "console/exception" {
			fault.Error = &last.after.Errors[slices.IndexFunc(last.after.Errors, func(m capture.Message) bool { return m.Text == finding.Message })]
		}
		e.result.Faults = append(e.result.Faults, fault)
	}
	return true
}

// blamesOurWords reports whether a NaN only follows from words that we typed where a number was wanted.
func (e *explorer) blamesOurWords(ctx context.Context, s suspicion, steps []step, finding results.Finding) bool {
	if finding.Rule != "fidelity/placeholder" || !slices.ContainsFunc(steps, func(at step) bool { return at.guessed }) {
		return false
	}
	steps = slices.Clone(steps)
	for i := range steps {
		if steps[i].guessed {
			steps[i].value = "12"
		}
	}
	return e.replay(ctx, steps) && len(s.find(ctx, nil)) == 0
}

// picture takes one of the state with its first finding in sight. A finding with no place gets that of the suspicion's control.
func (e *explorer) picture(ctx context.Context, s suspicion, findings []results.Finding) (png []byte, window capture.Rect) {
	if c := e.now.usable(s.marked); c != nil && len(findings[0].Boxes) == 0 {
		findings[0].Boxes = e.boxesOf(ctx, c.Place)
	}
	var first *capture.Rect
	if boxes := findings[0].Boxes; len(boxes) > 0 {
		first = &capture.Rect{X: float64(boxes[0].X), Y: float64(boxes[0].Y), W: float64(boxes[0].Width), H: float64(boxes[0].Height)}
	}
	png, window, err := e.trial.Picture(ctx, first)
	e.err = cmp.Or(e.err, err)
	return png, window
}

// boxesOf returns where on the page an element is.
func (e *explorer) boxesOf(ctx context.Context, element browser.Place) []results.Box {
	place, err := e.trial.BoxOf(ctx, element)
	if e.err = cmp.Or(e.err, err); place.Empty() {
		return nil
	}
	return []results.Box{{X: int(place.X), Y: int(place.Y), Width: int(math.Ceil(place.W)), Height: int(math.Ceil(place.H))}}
}

// write returns a step as a scenario has it, or "" if it cannot be written.
func (e *explorer) write(ctx context.Context, s step) string {
	written := struct {
		Action string          `json:"action"`
		Target json.RawMessage `json:"target,omitempty"`
		Value  *string         `json:"value,omitempty"`
		Key    string          `json:"key,omitempty"`
	}{Action: s.how}
	if s.on != nil {
		target, err := e.trial.Target(ctx, s.on.index)
		if e.err = cmp.Or(e.err, err); target == nil {
			return ""
		}
		written.Target = target
	}
	switch {
	case s.how == "press":
		written.Key = s.value
	case s.on == nil:
		return ""
	case s.on.Kind == "select":
		written.Action, written.Value = "select", new(s.shownValue())
	case s.on.isField():
		written.Action, written.Value = "fill", &s.value
	}
	encoded, _ := json.Marshal(written) // plain values cannot fail
	tree, _ := datatree.ParseJSON(encoded)
	text, _ := tree.InlineTOML() // it holds no null
	return text
}

// stepsText returns steps to paste into a scenario, with an assertion that fails for as long as the fault is there, if there is one.
func stepsText(written []string, rule string) string {
	if len(written) == 0 || slices.Contains(written, "") {
		return ""
	}
	if assertion := map[string]string{"console": "console", "fidelity": "fidelity", "axe": "axe"}[results.CheckOf(rule)]; assertion != "" {
		written = append(slices.Clip(written), fmt.Sprintf("{ assert = %q }", assertion))
	}
	text := "steps = [\n"
	for _, line := range written {
		text += "  " + line + ",\n"
	}
	return text + "]"
}
