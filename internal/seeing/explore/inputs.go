package explore

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
)

// A field or a choice that changes only itself is right if something reads it later. This file decides whether anything may.

// isInput reports whether a control holds a value or a choice.
func (s *subject) isInput() bool {
	return s.isField() || s.Kind == "toggle" || s.any(func(o *outcome) bool { return o.after.Change == browser.AmongItsLike })
}

// optionsBeside returns the subjects that are one choice with this one.
func (e *explorer) optionsBeside(s *subject) []*subject {
	return e.subjectsWhere(func(other *subject) bool {
		if s.isField() || s.Kind == "toggle" && s.Role != "radio" {
			return other == s || s.Group != "" && other.Group == s.Group
		}
		return other.Path == s.Path && s.isNear(other.control, 2) && other.any(func(o *outcome) bool { return o.after.Change >= browser.AmongItsLike })
	})
}

// isNear reports whether another control lies within an ancestor that is at most some levels up.
func (c *control) isNear(other *control, levels int) bool {
	return nearness(c.Place, other.Place) >= nearness(c.Place, c.Place)-levels
}

// isInert reports whether an input has been tried, and neither it nor another option of its choice has changed anything else.
func (e *explorer) isInert(s *subject) bool {
	acts := func(other *subject) bool {
		return other.any(func(o *outcome) bool { return o.reaches() || o.has("storage") || len(o.after.Errors) > 0 })
	}
	return len(s.tries) > 0 && s.isInput() && !slices.ContainsFunc(slices.Concat(e.optionsBeside(s), e.kin(s.family)), acts)
}

func (s *subject) readers() []*control {
	seen := s.tries[0].before
	return slices.DeleteFunc(seen.readersOf(seen.usableOrNot(s.key)), undoes)
}

// besideLevels is how far apart two controls of one toolbar or one form may be.
const besideLevels = 3

// shouldAct reports whether an inert input is one from which more is to be expected.
func (e *explorer) shouldAct(s *subject) bool {
	readers := s.readers()
	switch {
	case s.row != "" || s.Type == "textarea" || s.Type == "color":
		return false
	case e.choosesView(s):
		return !slices.ContainsFunc(readers, func(button *control) bool { return appliesTo(button, s.control) })
	// A text is worth having for itself, the stars of a rating have no words, and a brush's size is read by the canvas.
	case s.Kind == "text" && s.Type != "number" || !s.isField() && !hasWord.MatchString(s.Name) || s.tries[0].before.Canvas:
		return false
	case slices.ContainsFunc(readers, commits) || e.isInForm(s, readers):
		return false
	}
	beside := e.subjectsWhere(func(other *subject) bool {
		return other.isInput() && s.isNear(other.control, besideLevels) && other.any((*outcome).changesText)
	})
	if len(beside) > 0 {
		return true
	}
	// Without others that act at once, a tick is worth having for itself, and any Save or Start may read the rest.
	isTick := s.Kind == "toggle" && len(e.optionsBeside(s)) == 1
	return !isTick && len(e.subjectsWhere(func(other *subject) bool {
		return other.Kind == "button" && other.Path != s.Path && commits(other.control)
	})) == 0
}

// isInForm reports whether an input waits for a button with others of its kind, or is the option of the copy or download beside it.
func (e *explorer) isInForm(s *subject, readers []*control) bool {
	return slices.ContainsFunc(readers, func(button *control) bool {
		pressed := e.subjectOf(button.key)
		if pressed == nil || pressed.working() == nil {
			return false
		}
		if worked := pressed.working(); worked.has("copy") || worked.has("download") || worked.has("print") || worked.leaves {
			return s.isNear(button, 2) && button.index-s.index <= 2
		}
		return len(e.subjectsWhere(func(other *subject) bool {
			return !slices.Contains(e.optionsBeside(s), other) && e.isInert(other) && slices.ContainsFunc(other.readers(), func(c *control) bool { return c.key == button.key })
		})) > 0
	})
}

// appliesTo reports whether a button is the Apply or Search of a field.
func appliesTo(button, field *control) bool {
	follows := button.index > field.index && field.isNear(button, besideLevels)
	return commits(button) && (follows && applies(button) || field.Form != "" && button.Form == field.Form && button.Type == "submit")
}

// choosesView reports whether a control says that it searches, sorts or filters, or is a tab.
func (e *explorer) choosesView(s *subject) bool {
	names := slices.Clone(s.Options)
	for _, option := range e.optionsBeside(s) {
		names = append(names, option.Name)
	}
	isChoice := s.Kind != "text" && s.Kind != "picker"
	offersAll := isChoice && len(names) > 1 && slices.ContainsFunc(names, allWords.MatchString)
	says := isSearch(s.control) || isChoice && viewWords.MatchString(s.words())
	return s.Role == "tab" || offersAll || says && slices.ContainsFunc(s.tries, func(o *outcome) bool { return o.before.hasListFor(o.before.usableOrNot(s.key)) })
}

var heading = regexp.MustCompile(`/h\d*(/|$)`)

// hasListFor reports whether a control's section has repeated items for it to search, sort or filter.
func (v *view) hasListFor(c *control) bool {
	counts, earlier := map[string]int{}, map[string]bool{}
	for _, line := range v.Lines {
		path := pathOf(line.Place)
		inControl := slices.ContainsFunc(v.controls, func(other *control) bool {
			return other.row == "" && len(other.Name) <= maxLabel && other.Kind != "link" && line.Place.Within(other.Place)
		})
		switch {
		case line.After <= c.index:
			earlier[path] = true
		case heading.MatchString(path) && earlier[path] && len(counts) > 0 && nearness(line.Place, c.Place) < nearness(c.Place, c.Place)-2:
			return false // the next section begins
		case !inControl && !strings.Contains(path, "/label"):
			if counts[path]++; counts[path] > 1 {
				return true
			}
		}
	}
	return false
}

// isRead reports whether some button does otherwise once an input has been used. The page's clock and chance are fixed,
// so any difference is the input's.
func (e *explorer) isRead(ctx context.Context, s *subject) bool {
	const most = 3
	use := s.tries[len(s.tries)-1].step
	if at := slices.IndexFunc(s.tries, func(o *outcome) bool { return !o.silent() }); at >= 0 {
		use = s.tries[at].step
	}
	return slices.ContainsFunc(spread(s.readers(), most), func(button *control) bool {
		if !e.replay(ctx, append(slices.Clip(s.route), click(button))) {
			return false
		}
		without := e.now
		return e.replay(ctx, append(slices.Clip(s.route), use, click(button))) && !sameText(without, e.now)
	})
}

func sameText(a, b *view) bool {
	return slices.EqualFunc(a.Lines, b.Lines, func(x, y browser.Line) bool { return x.Text == y.Text })
}
