package explore

import (
	"context"
	"slices"

	"github.com/uiproof/uiproof/results"
)

// subject is a control that is to be tried.
type subject struct {
	*control
	viewport results.Viewport
	// depth counts the action on it and those that reveal it. route has the steps that should do so, and
	// history all that had been done when it was first seen.
	depth          int
	route, history []step
	// parent revealed it. within is the overlay that it is a part of.
	parent *subject
	within *overlay

	// done is set once it has had its turn, and tries has what came of that and of later ones.
	done  bool
	tries []*outcome
	// retried is set if it has been tried from other states too, and read if a button was seen to read it.
	retried, read bool
	// again is set for the further turn of a button that leads on, such as Next.
	again bool
	// keyless is set if it takes the focus, and does not answer the keys.
	keyless bool
	verdict verdict
}

func (s *subject) any(holds func(*outcome) bool) bool { return slices.ContainsFunc(s.tries, holds) }

// working returns a try that had an effect, or nil.
func (s *subject) working() *outcome {
	for _, holds := range []func(*outcome) bool{(*outcome).reaches, func(o *outcome) bool { return !o.silent() }} {
		if at := slices.IndexFunc(s.tries, func(o *outcome) bool { return holds(o) && !o.threw() }); at >= 0 {
			return s.tries[at]
		}
	}
	return nil
}

func (e *explorer) subjectOf(key string) *subject {
	if at := slices.IndexFunc(e.subjects, func(s *subject) bool { return s.key == key }); at >= 0 {
		return e.subjects[at]
	}
	return nil
}

// kin returns the subjects of a family.
func (e *explorer) kin(family string) []*subject {
	return slices.DeleteFunc(slices.Clone(e.subjects), func(s *subject) bool { return s.family != family })
}

// discover takes in the controls that can now be used for the first time. A parent's steps have revealed them.
func (e *explorer) discover(parent *subject, steps []step) {
	if e.err != nil || e.stale {
		return
	}
	found := subject{viewport: e.viewport, depth: 1, history: e.history, parent: parent}
	if parent != nil {
		found.depth, found.route = parent.depth+1, slices.Concat(parent.route, steps)
		if parent.isField() || parent.Kind == "toggle" {
			found.depth = parent.depth
		}
	}
	found.within = e.noteOverlay(parent, found.route)
	for _, c := range e.now.controls {
		if c.sampled && !c.Disabled && !c.Covered && e.subjectOf(c.key) == nil && len(e.kin(c.family)) < ofFamily {
			s := found
			// A control whose name changes with its use is the same one.
			s.control, s.again = c, parent != nil && parent.Place == c.Place && s.depth > maxDepth
			e.subjects = append(e.subjects, &s)
		}
	}
	if parent != nil && parent.leadsOn() && e.now.usable(parent.key) != nil && found.depth <= maxDepth {
		found.control, found.again = parent.control, true
		e.subjects = append(e.subjects, &found)
	}
}

// leadsOn reports whether a button's first use has put other content in the place of some, as a wizard's Next does.
func (s *subject) leadsOn() bool {
	if len(s.tries) != 1 || !commits(s.control) || applies(s.control) || s.row != "" {
		return false
	}
	added, removed := s.tries[0].lines()
	return len(added) > 0 && len(removed) > 1
}

// walk gives each control its turn.
func (e *explorer) walk(ctx context.Context) {
	for e.canAct() {
		s := e.next()
		if s == nil {
			return
		}
		if s.done = true; e.reach(ctx, s) {
			e.try(ctx, s)
		}
	}
}

// next prefers what can be used as the page stands. Of that, what was revealed last comes first, since it
// may not last, and fields come before the buttons that read them.
func (e *explorer) next() *subject {
	rank := func(s *subject) int {
		switch {
		case e.stale || e.now.usable(s.key) == nil:
			return -1
		case s.isField() || s.Kind == "toggle":
			return 3*len(s.route) + 2
		case s.again:
			return 3*len(s.route) + 1
		}
		return 3 * len(s.route)
	}
	var best *subject
	for _, s := range e.subjects {
		if !s.done && s.depth <= maxDepth && s.viewport == e.viewport && (best == nil || rank(s) > rank(best)) {
			best = s
		}
	}
	return best
}

// reach brings the page to a state in which a control can be used, by the cheapest way that works.
func (e *explorer) reach(ctx context.Context, s *subject) bool {
	there := func() bool { return e.err == nil && !e.stale && e.now.usable(s.key) != nil }
	if there() {
		return true
	}
	if !e.stale && e.now.Overlay != "" {
		e.noteClosing(e.do(ctx, step{how: "press", value: "Escape"}))
	}
	if last := len(s.route) - 1; last >= 0 && !e.stale && !there() {
		e.noteClosing(e.do(ctx, s.route[last]))
	}
	return there() || e.replay(ctx, s.route) && there() || len(s.history) > len(s.route) && e.replay(ctx, s.history) && there()
}

// try uses a control in the ways that suit it.
func (e *explorer) try(ctx context.Context, s *subject) {
	c := e.now.usable(s.key)
	if c.isField() {
		e.tryField(ctx, s, c)
		return
	}
	filled := e.fillFor(ctx, c)
	use := click(c)
	if c.Kind == "slider" {
		use = stepOn(c, "press", "ArrowRight")
	}
	if e.now.usable(s.key) == nil && !e.reach(ctx, s) {
		return
	}
	done := e.attempt(ctx, s, filled, use)
	if done == nil && e.replay(ctx, s.route) { // what came before may have put something in its way
		done = e.attempt(ctx, s, e.fillFor(ctx, c), use)
	}
	if done != nil && c.Kind == "toggle" && c.Group == "" && done.rearranges() && !e.stale {
		e.attempt(ctx, s, nil, use)
	}
	e.stale = e.stale || done != nil && e.hasLostMuch()
}

// attempt does one step on a subject, after those that prepared it, and takes in all that follows.
func (e *explorer) attempt(ctx context.Context, s *subject, prepared []step, use step) *outcome {
	done := e.do(ctx, use)
	if done == nil {
		return nil
	}
	s.tries = append(s.tries, done)
	steps := append(slices.Clip(prepared), use)
	e.noteClosing(done)
	e.examine(ctx, done, slices.Concat(s.route, steps))
	e.discover(s, steps)
	return done
}

// hasLostMuch reports whether so much is filtered away or deleted that other controls would have little to act on.
func (e *explorer) hasLostMuch() bool {
	const leastShare = 0.6
	pending := slices.ContainsFunc(e.subjects, func(s *subject) bool {
		return !s.done && s.depth > 1 && s.depth <= maxDepth && e.now.usable(s.key) != nil
	})
	return !pending && float64(len(e.now.Lines)) < leastShare*float64(len(e.first.Lines))
}
