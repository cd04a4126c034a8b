package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/words"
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
		case s.verdict == works && e.judgeFilter(s):
			s.verdict = broken
		case s.verdict == works && e.takesOnlyMouse(s):
			s.verdict = broken
			e.suspectMouseOnly(s)
		}
	}
}

// verdictOn also says what is wrong with a control that is dead.
func (e *explorer) verdictOn(s *subject) (verdict, string) {
	switch {
	case s.again:
		return noControl, ""
	case s.Kind == "guess" && (len(s.tries) == 0 || e.isSilent(s)):
		return noControl, ""
	case len(s.tries) == 0:
		return untried, ""
	case s.any((*outcome).threw):
		return broken, ""
	case e.isSilent(s) && !s.isField():
		return e.verdictOnSilent(s)
	case !e.isInert(s) || !e.shouldAct(s) || slices.ContainsFunc(e.optionsBeside(s), func(option *subject) bool { return option.read }):
		return works, ""
	case slices.Contains(e.ambient, "drawing") || !slices.ContainsFunc(e.optionsBeside(s), func(option *subject) bool { return option.retried }):
		return undecided, ""
	}
	return broken, "changes nothing else on the page"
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
	// Its handler may draw or send what the page does all the time anyway.
	case heard && len(e.ambient) > 0:
		return undecided, ""
	// A field that acts as it is typed into leaves its Search or Apply nothing to do.
	case (heard || s.Type == "submit" && s.Form != "") && (applies(s.control) || s.Type == "submit" && s.Form != "") && e.readsOnlyLiveFields(s):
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
	for _, s := range e.subjectsWhere(func(s *subject) bool { return !s.again }) {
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
		e.note("it is unclear whether these work: %s", some(all))
	}
	if e.first != nil && e.first.Frames > 0 {
		e.note("controls inside frames were not tried")
	}
}
