package explore

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
)

// maxHelpers is how many other controls are used to give a silent one something to do.
const maxHelpers = 10

// here returns the subjects of the current viewport that hold something.
func (e *explorer) here(holds func(*subject) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(e.subjects), func(s *subject) bool { return s.viewport != e.viewport || !holds(s) })
}

// isSilent reports whether a control has been tried, and neither it nor one of its family has done anything.
func (e *explorer) isSilent(s *subject) bool {
	acts := func(other *subject) bool { return other.any(func(o *outcome) bool { return !o.silent() }) }
	return len(s.tries) > 0 && !slices.ContainsFunc(e.kin(s.family), acts)
}

// retrySilent tries the controls that did nothing again, each time after another has done something.
// That is what a selected tab, a minus at one and Clear on an empty field need.
func (e *explorer) retrySilent(ctx context.Context) {
	isIdle := func(s *subject) bool {
		if s.Kind == "button" && e.isSilent(s) {
			// With no handler, only the browser could act on it, and it has not.
			return s.Form != "" || s.any(func(o *outcome) bool { return o.after.Heard })
		}
		return e.isInert(s) && e.shouldAct(s) && !slices.ContainsFunc(e.optionsBeside(s), func(option *subject) bool { return option.retried })
	}
	for _, s := range oneOfEachFamily(e.here(isIdle)) {
		for _, helper := range e.helpersOf(s) {
			if isIdle(s) && e.canAct() {
				e.tryAfter(ctx, s, helper)
			}
		}
		// What came before its first try may have left it nothing to do.
		if isIdle(s) && len(s.tries[0].history) > len(s.route)+1 && e.replay(ctx, s.route) {
			e.useAgain(ctx, s, e.fillFor(ctx, s.control))
		}
		s.read = isIdle(s) && s.isInput() && !e.choosesView(s) && e.isRead(ctx, s)
		s.retried = e.canAct()
	}
	e.walk(ctx)
}

// useAgain uses a control as it stands now, or another option of its choice if it is the chosen one.
func (e *explorer) useAgain(ctx context.Context, s *subject, prepared []step) {
	c := e.now.usable(s.key)
	switch {
	case c == nil:
	case c.isField():
		for _, use := range e.valuesFor(c) {
			if c.Kind == "text" && use.value == c.Value { // an earlier try has left it there
				use.value = ""
			}
			e.attempt(ctx, s, prepared, use)
		}
	case s.isInput() && c.Selected && len(e.optionsBeside(s)) > 1:
		options := e.optionsBeside(s)
		other := options[(slices.Index(options, s)+1)%len(options)]
		e.attempt(ctx, other, prepared, click(other.control))
	default:
		e.attempt(ctx, s, prepared, click(c))
	}
}

// helpersOf returns the nearest controls that work, one of each family.
func (e *explorer) helpersOf(s *subject) []*subject {
	helpers := e.here(func(h *subject) bool {
		worked := h.working()
		if worked == nil || h.family == s.family || h.any((*outcome).threw) || worked.leaves || worked.after.Change == browser.Unchanged {
			return false
		}
		// A disclosure and the close button of a dialog leave all as it was, and a dialog is in the way.
		closes := worked.before.Overlay != worked.after.Overlay && !commits(h.control)
		return h.Type != "summary" && !closes && (!s.isInput() || !e.isInert(h))
	})
	distance := func(h *subject) int { return max(h.index-s.index, s.index-h.index) }
	slices.SortStableFunc(helpers, func(a, b *subject) int {
		return cmp.Or(cmp.Compare(nearness(b.Place, s.Place), nearness(a.Place, s.Place)), cmp.Compare(distance(a), distance(b)))
	})
	helpers = oneOfEachFamily(helpers)
	// What is saved, or what a row's button or a field does, may be what is needed, however far off it is.
	near := slices.Clone(helpers[:min(len(helpers), maxHelpers)])
	var saving, others []*subject
	for _, h := range helpers[len(near):] {
		if h.Kind == "button" && commits(h.control) {
			saving = append(saving, h)
		} else if h.row != "" || h.isField() {
			others = append(others, h)
		}
	}
	return slices.Concat(near, saving[:min(len(saving), maxHelpers/2)], others[:min(len(others), maxHelpers/2)])
}

func oneOfEachFamily(subjects []*subject) (firsts []*subject) {
	for _, s := range subjects {
		if !slices.ContainsFunc(firsts, func(first *subject) bool { return first.family == s.family }) {
			firsts = append(firsts, s)
		}
	}
	return firsts
}

func (e *explorer) tryAfter(ctx context.Context, s, helper *subject) {
	if !e.reach(ctx, helper) {
		return
	}
	steps := append(e.fillFor(ctx, helper.control), helper.working().step)
	helped := e.do(ctx, helper.working().step)
	if e.noteClosing(helped); helped == nil || e.stale {
		return
	}
	if last := len(s.route) - 1; last >= 0 && e.now.usable(s.key) == nil {
		e.do(ctx, s.route[last])
	}
	e.useAgain(ctx, s, slices.Concat(helper.route, steps))
	// What this helper has filtered away would hide the work of the next.
	added, removed := helped.lines()
	e.stale = e.stale || len(removed) > len(added)+1 && e.isSilent(s)
}

// tryKeys presses Enter and Space on the controls that take the focus, and whose keys are up to the page.
func (e *explorer) tryKeys(ctx context.Context) {
	var paths []string
	for _, s := range e.here(func(s *subject) bool {
		return !s.Native && s.Reachable && !s.Holds && s.working() != nil && s.Kind != "slider"
	}) {
		// Arrow keys move among the parts of these.
		inComposite := strings.Contains(" tab radio option treeitem menuitem menuitemradio menuitemcheckbox combobox ", " "+s.Role+" ") && s.Role != ""
		worked := s.working()
		if inComposite || slices.Contains(paths, s.Path) {
			continue
		}
		paths = append(paths, s.Path)
		answers := func(key string) bool {
			pressed := e.do(ctx, stepOn(s.control, "press", key))
			return pressed == nil || !pressed.silent()
		}
		s.keyless = e.replay(ctx, worked.history[:len(worked.history)-1]) && !answers("Enter") && !answers("Space")
	}
}

// tryReordered uses the controls of rows again once the rows have moved, since one may still go by its old position.
func (e *explorer) tryReordered(ctx context.Context) {
	const most = 2
	var openers []*subject
	for _, s := range e.here(func(s *subject) bool { return s.working() != nil && s.depth == 1 }) {
		own, name := e.recordOf(s.working())
		added, _ := s.working().lines()
		known := slices.ContainsFunc(openers, func(other *subject) bool { return other.family == s.family })
		if own != nil && !known && strings.Contains(strings.Join(added, "\n"), name.text) {
			openers = append(openers, s)
		}
	}
	tried := 0
	for _, s := range e.here(func(s *subject) bool { return len(openers) > 0 && s.row == "" }) {
		at := slices.IndexFunc(s.tries, func(o *outcome) bool { return o.rearranges() && !o.threw() && movesFirst(o, openers[0].key) })
		if at < 0 || tried == most {
			continue
		}
		tried++
		for _, opener := range openers[:min(len(openers), most)] {
			if steps := append(slices.Clip(s.route), s.tries[at].step); e.replay(ctx, steps) {
				if c := e.now.usable(opener.key); c != nil {
					e.attempt(ctx, opener, steps, click(c))
				}
			}
		}
	}
}

// movesFirst reports whether a step has put a control in the row of another record.
func movesFirst(done *outcome, key string) bool {
	was, is := done.before.usableOrNot(key), done.after.usable(key)
	return is != nil && was.rowName+was.Name != is.rowName+is.Name
}

// tryCombined opens the dialogs again once other controls have changed what they show, as a cart's do.
func (e *explorer) tryCombined(ctx context.Context) {
	const most = 3
	opens := func(s *subject) bool { return s.working().after.Panel != s.working().before.Panel }
	candidates := oneOfEachFamily(e.here(func(s *subject) bool { return s.depth == 1 && s.working() != nil && !s.working().leaves }))
	changers := slices.DeleteFunc(slices.Clone(candidates), func(s *subject) bool {
		return s.row == "" || opens(s) || s.working().after.Change != browser.Elsewhere || s.working().rearranges()
	})
	openers := slices.DeleteFunc(candidates, func(s *subject) bool { return s.row != "" || !opens(s) })
	if len(changers) == 0 {
		return
	}
	for _, opener := range openers[:min(len(openers), most)] {
		e.reset(ctx)
		for _, changer := range changers[:min(len(changers), most)] {
			e.do(ctx, changer.working().step)
		}
		if !e.stale {
			e.attempt(ctx, opener, e.history, click(opener.control))
			e.walk(ctx)
		}
	}
}

// tryUnfilled sends forms as they are at first, since a field that may stay empty must not spoil a result.
func (e *explorer) tryUnfilled(ctx context.Context) {
	const most = 2
	buttons := e.here(func(s *subject) bool {
		return s.Kind == "button" && commits(s.control) && s.working() != nil && len(e.subjectsWhere(func(field *subject) bool {
			isOptional := field.isField() && field.Value == "" && !field.Required && !isSearch(field.control)
			return isOptional && len(field.tries) > 0 && slices.ContainsFunc(field.readers(), func(c *control) bool { return c.key == s.key })
		})) > 0
	})
	for _, s := range spread(oneOfEachFamily(buttons), most) {
		if !e.replay(ctx, s.route) {
			continue
		}
		if done := e.do(ctx, click(s.control)); done != nil {
			e.examine(ctx, done, done.history)
		}
	}
}
