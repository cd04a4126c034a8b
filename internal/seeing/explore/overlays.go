package explore

import (
	"context"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// overlay is a dialog or another layer that keeps a person from the page.
type overlay struct {
	place    browser.Place
	viewport results.Viewport
	// opener is nil for one that is open as the page loads.
	opener         *subject
	route, history []step
	// closed is set once anything has closed it, and byKeys once the keyboard has.
	closed, byKeys bool
	trap           bool
}

func (e *explorer) overlayAt(place browser.Place) *overlay {
	if at := slices.IndexFunc(e.overlays, func(o *overlay) bool { return o.place == place }); at >= 0 {
		return e.overlays[at]
	}
	return nil
}

// noteOverlay returns the overlay that is open now, if any.
func (e *explorer) noteOverlay(opener *subject, route []step) *overlay {
	if e.now.Overlay != "" && e.overlayAt(e.now.Overlay) == nil {
		e.overlays = append(e.overlays, &overlay{place: e.now.Overlay, viewport: e.viewport, opener: opener, route: route, history: e.history})
	}
	return e.overlayAt(e.now.Overlay)
}

// noteClosing takes in a step that may have closed an overlay, or would have by leaving the page.
func (e *explorer) noteClosing(done *outcome) {
	if done == nil {
		return
	}
	if o := e.overlayAt(done.before.Overlay); o != nil && (done.after.Overlay == "" || done.leaves || done.has("link") || done.has("action")) {
		o.closed, o.byKeys = true, o.byKeys || done.step.how == "press" || done.step.on != nil && done.step.on.Native && done.step.on.Reachable
	} else if o != nil && done.after.Overlay != o.place {
		o.closed = true // it may lie under another, whose fault that would be
	}
}

// tryOverlays looks for any way out of those that no control has closed, and at a later viewport checks each again.
func (e *explorer) tryOverlays(ctx context.Context) {
	for _, o := range e.overlays {
		if o.viewport != e.viewport {
			e.reopen(ctx, o)
			continue
		}
		inside := e.here(func(s *subject) bool { return s.within == o })
		needsKeys := slices.ContainsFunc(inside, func(s *subject) bool { return !s.Reachable })
		if o.closed && (o.byKeys || !needsKeys) || !e.open(ctx, o) {
			continue
		}
		for _, way := range []step{{how: "press", value: "Escape"}, {how: "outside"}, {how: "wait"}} {
			if e.noteClosing(e.do(ctx, way)); o.closed {
				break
			}
		}
		if !o.closed && e.now.HearsKeys && len(inside) == 0 { // as in "Press Space to start"
			e.noteClosing(e.do(ctx, step{how: "press", value: "Space"}))
			e.noteClosing(e.do(ctx, step{how: "press", value: "Enter"}))
		}
		if o.opener != nil && !o.closed { // a menu's button lies above its overlay
			e.noteClosing(e.do(ctx, click(o.opener.control)))
		}
		if !o.closed && e.canAct() {
			e.judgeOverlay(o, inside)
		}
	}
}

func (e *explorer) open(ctx context.Context, o *overlay) bool {
	isOpen := func(steps []step) bool { return e.replay(ctx, steps) && e.now.Overlay == o.place }
	return isOpen(o.route) || len(o.history) > len(o.route) && isOpen(o.history)
}

func (e *explorer) reopen(ctx context.Context, o *overlay) {
	if last := len(o.route) - 1; last >= 0 && e.replay(ctx, o.route[:last]) {
		if done := e.do(ctx, o.route[last]); done != nil {
			e.examine(ctx, done, o.route)
		}
	}
}

// judgeOverlay decides about one that nothing has closed. A control that was not tried, or a form that was not got through, may yet.
func (e *explorer) judgeOverlay(o *overlay, inside []*subject) {
	untried := slices.ContainsFunc(inside, func(s *subject) bool { return len(s.tries) == 0 && s.isButton() })
	hasForm := slices.ContainsFunc(inside, func(s *subject) bool { return s.isField() })
	offersWayOut := slices.ContainsFunc(inside, func(s *subject) bool { return s.isButton() && (!commits(s.control) || s.any((*outcome).threw)) })
	name := "an overlay"
	if o.opener != nil {
		name = fmt.Sprint("the overlay that ", o.opener, " opens")
	}
	if untried || hasForm && !offersWayOut {
		e.note("nothing that was tried closes %s, but not all of its controls could be used", name)
		return
	}
	o.trap = true
	e.suspect(suspicion{about: "trap " + string(o.place), short: o.route, history: o.history, find: func(context.Context, *outcome) []results.Finding {
		if e.now.Overlay != o.place {
			return nil
		}
		return []results.Finding{{Rule: "controls/trap", Message: "neither a control, Escape nor a click outside closes " + name}}
	}})
}
