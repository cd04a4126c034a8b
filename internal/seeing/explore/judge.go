package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// verdict is what is made of one control.
type verdict int

const (
	// noControl only looked like one.
	noControl verdict = iota
	untried
	works
	undecided
	broken
)

// judge gives each subject its verdict, and suspects those that are dead or take only the mouse.
func (e *explorer) judge() {
	for _, s := range e.subjects {
		var fault string
		s.verdict, fault = e.verdictOn(s)
		switch {
		case fault != "" && (s.within == nil || !s.within.trap):
			e.suspectDead(s, fault)
		case s.verdict == works && e.takesOnlyMouse(s):
			s.verdict = broken
			e.suspectMouseOnly(s)
		}
	}
}

// verdictOn also says what is wrong with a control that is dead.
func (e *explorer) verdictOn(s *subject) (verdict, string) {
	switch {
	case s.Kind == "guess" && (len(s.tries) == 0 || e.isSilent(s)):
		return noControl, ""
	case len(s.tries) == 0:
		return untried, ""
	case s.any((*outcome).threw):
		return broken, ""
	case e.isSilent(s) && !s.isField():
		return e.verdictOnSilent(s)
	case e.isInput(s) && e.changesNothingElse(s):
		return e.verdictOnInput(s)
	}
	return works, ""
}

func (e *explorer) verdictOnSilent(s *subject) (verdict, string) {
	heard := s.any(func(o *outcome) bool { return o.after.Heard })
	alwaysSelected := !s.any(func(o *outcome) bool { return !o.before.usableOrNot(s.key).Selected })
	retried := slices.ContainsFunc(e.kin(s.family), func(other *subject) bool { return other.retried })
	switch {
	case alwaysSelected:
		return works, ""
	case s.Kind == "slider" || heard && s.Kind == "button" && !retried:
		return undecided, ""
	// What its handler does to a picture that moves anyway cannot be told.
	case heard && slices.Contains(e.ambient, "drawing"):
		return undecided, ""
	// A field that acts as it is typed into leaves its Search or Apply nothing to do.
	case (heard || s.Type == "submit" && s.Form != "") && commits(s.control) && e.readsOnlyLiveFields(s):
		return works, ""
	}
	return broken, "does nothing"
}

func (e *explorer) readsOnlyLiveFields(button *subject) bool {
	seen := button.tries[0].before
	fields := e.subjectsWhere(func(s *subject) bool {
		return s.isField() && seen.usable(s.key) != nil && slices.Contains(seen.readersOf(seen.usable(s.key)), seen.usableOrNot(button.key))
	})
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(s *subject) bool { return !s.any((*outcome).reaches) })
}

func (e *explorer) subjectsWhere(holds func(*subject) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(e.subjects), func(s *subject) bool { return !holds(s) })
}

// optionsBeside returns the subjects that are one choice with this one.
func (e *explorer) optionsBeside(s *subject) []*subject {
	depth := nearness(s.Place, s.Place)
	return e.subjectsWhere(func(other *subject) bool {
		if s.isField() || s.Group != "" || s.Kind == "toggle" {
			return other == s || s.Group != "" && other.Group == s.Group
		}
		return other.Path == s.Path && nearness(other.Place, s.Place) >= depth-2 && other.any(func(o *outcome) bool { return o.after.Change >= browser.AmongItsLike })
	})
}

// isInput reports whether a control holds a value or a choice, so that it may be there for another to read.
func (e *explorer) isInput(s *subject) bool {
	return s.isField() || s.Kind == "toggle" || s.any(func(o *outcome) bool { return o.after.Change == browser.AmongItsLike })
}

func (e *explorer) changesNothingElse(s *subject) bool {
	acts := func(other *subject) bool {
		return other.any(func(o *outcome) bool { return o.reaches() || o.has("storage") || len(o.after.Errors) > 0 })
	}
	return !slices.ContainsFunc(slices.Concat(e.optionsBeside(s), e.kin(s.family)), acts)
}

// verdictOnInput decides about a field or a choice that changes only itself. That is right if something reads it later.
func (e *explorer) verdictOnInput(s *subject) (verdict, string) {
	seen := s.tries[0].before
	readers := slices.DeleteFunc(seen.readersOf(seen.usableOrNot(s.key)), func(c *control) bool { return !e.mayRead(c) })
	const fault = "changes nothing else on the page"
	switch {
	case s.row != "" || s.Type == "textarea" || s.Type == "color":
		return works, ""
	case slices.Contains(e.ambient, "drawing"):
		return undecided, ""
	case e.choosesView(s) && !slices.ContainsFunc(readers, func(c *control) bool { return appliesTo(c, s.control) }):
		return broken, fault
	// A text or a tick is worth having for itself, and a brush's size is read by the canvas.
	case len(readers) > 0 || seen.Canvas || s.Kind == "text" && s.Type != "number" || s.Kind == "toggle" && s.Group == "" || !hasWord.MatchString(s.Name) && !s.isField():
		return works, ""
	case e.leadsOn(s):
		return works, ""
	}
	return broken, fault
}

// mayRead reports whether a button could be one that acts on fields. One that resets, prints or only copies is not.
func (e *explorer) mayRead(button *control) bool {
	s := e.subjectOf(button.key)
	if s == nil || s.working() == nil || commits(button) {
		return button.Type != "reset"
	}
	worked := s.working()
	restores := slices.EqualFunc(worked.after.Lines, e.first.Lines, func(a, b browser.Line) bool { return a.Text == b.Text }) && worked.after.Change == browser.Elsewhere
	return button.Type != "reset" && !restores && !worked.has("copy") && !worked.has("print") && !worked.has("download") && !worked.rearranges()
}

// appliesTo reports whether a button is the Apply or Search of a field.
func appliesTo(button, field *control) bool {
	const levels = 3
	follows := button.index > field.index && nearness(button.Place, field.Place) >= nearness(field.Place, field.Place)-levels
	return commits(button) && (follows || field.Form != "" && button.Form == field.Form)
}

// leadsOn reports whether the page has a button anywhere that acts on what has been chosen.
func (e *explorer) leadsOn(s *subject) bool {
	return slices.ContainsFunc(e.subjects, func(other *subject) bool {
		return other.Kind == "button" && other.Path != s.Path && commits(other.control)
	})
}

// choosesView reports whether a control says that it searches, sorts or filters, or is a tab.
func (e *explorer) choosesView(s *subject) bool {
	names := slices.Clone(s.Options)
	for _, option := range e.optionsBeside(s) {
		names = append(names, option.Name)
	}
	isChoice := s.Kind != "text" && s.Kind != "picker"
	offersAll := isChoice && len(names) > 1 && slices.ContainsFunc(names, allWords.MatchString)
	return s.Role == "tab" || isSearch(s.control) || offersAll || isChoice && viewWords.MatchString(s.words())
}

func (e *explorer) suspectDead(s *subject, fault string) {
	about, name := s.family, s.String()
	if options := e.optionsBeside(s); len(options) > 1 && fault != "does nothing" {
		about = options[0].family
	}
	// The try that had most to act on shows it best.
	shown := s.tries[0]
	for _, o := range s.tries {
		if !o.before.usableOrNot(s.key).Selected && shown.before.usableOrNot(s.key).Selected {
			shown = o
		}
	}
	short := append(slices.Clip(s.route), shown.step)
	e.suspect(suspicion{viewport: s.viewport, about: "dead " + about, short: short, history: shown.history, marked: s.key,
		find: func(_ context.Context, last *outcome) []results.Finding {
			if last.reaches() || last.threw() {
				return nil
			}
			return []results.Finding{{Rule: "controls/dead", Message: name + " " + fault}}
		}})
}

// takesOnlyMouse reports whether the keyboard can neither use a control, nor do what it does in another way.
func (e *explorer) takesOnlyMouse(s *subject) bool {
	worked := s.working()
	if worked == nil || s.Reachable && !s.keyless || s.Holds {
		return false
	}
	// The suggestions under a field, and the keys of a calculator or a game, have keys of their own.
	ofField := s.parent != nil && s.parent.Kind == "text"
	ofKeypad := worked.after.HearsKeys && (!hasWord.MatchString(s.Name) || worked.after.Canvas)
	closes := s.within != nil && s.within.byKeys && worked.after.Overlay == "" && !hasWord.MatchString(s.Name)
	return !ofField && !ofKeypad && !closes && !slices.ContainsFunc(e.subjects, func(other *subject) bool {
		return other.Reachable && !other.keyless && other.any(func(o *outcome) bool { return sameChange(o, worked) })
	})
}

// sameChange reports whether two steps led to the same text, or changed it in the same way or the opposite one.
func sameChange(a, b *outcome) bool {
	addedA, removedA := a.lines()
	addedB, removedB := b.lines()
	if len(addedB)+len(removedB) == 0 {
		return false
	}
	return slices.Equal(addedA, addedB) && (slices.Equal(removedA, removedB) || len(addedB) > 1) || slices.Equal(addedA, removedB) && slices.Equal(removedA, addedB) && a.step.on.row == b.step.on.row && a.step.on.row != ""
}

func (e *explorer) suspectMouseOnly(s *subject) {
	why := "Tab does not reach it"
	if s.keyless {
		why = "neither Enter nor Space uses it"
	}
	worked := s.working()
	e.suspect(suspicion{viewport: s.viewport, about: "mouse " + s.Path, short: append(slices.Clip(s.route), worked.step), history: worked.history, marked: s.key,
		find: func(_ context.Context, last *outcome) []results.Finding {
			if last.silent() {
				return nil
			}
			return []results.Finding{{Rule: "controls/mouse-only", Message: fmt.Sprintf("%s works with the mouse, but %s", s, why)}}
		}})
}

// maxNamed is how many controls a note names.
const maxNamed = 5

// sumUp counts the controls, and says which were not reached or could not be judged.
func (e *explorer) sumUp() {
	names := map[verdict][]string{}
	for _, s := range e.subjects {
		names[s.verdict] = append(names[s.verdict], s.String())
	}
	e.result.Controls = results.Controls{Tried: len(names[works]) + len(names[undecided]) + len(names[broken]), Working: len(names[works]),
		Undecided: len(names[undecided]), Unreached: len(names[untried])}
	some := func(all []string) string {
		if len(all) > maxNamed {
			return fmt.Sprintf("%s and %d more", strings.Join(all[:maxNamed], ", "), len(all)-maxNamed)
		}
		return words.List(all)
	}
	if all := names[untried]; len(all) > 0 {
		e.note("not tried, as too deep, out of reach or past the limit of %d actions: %s", maxWalk, some(all))
	}
	if all := names[undecided]; len(all) > 0 {
		e.note("it could not be told whether these work: %s", some(all))
	}
	if e.first != nil && e.first.Frames > 0 {
		e.note("controls inside frames were not tried")
	}
}
