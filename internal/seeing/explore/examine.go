package explore

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// suspicion is a fault that has yet to be shown on a fresh page.
type suspicion struct {
	viewport results.Viewport
	// short has the steps that should show it, and history all that had been done when it was seen.
	short, history []step
	// about tells it from others.
	about string
	// find looks for it after the last step, which is nil if there are none.
	find func(ctx context.Context, last *outcome) []results.Finding
	// allows, if not nil, selects the steps that may lead to it.
	allows func(step) bool
	// marked is the key of the control to mark, if any.
	marked string
}

func (e *explorer) suspect(s suspicion) {
	if s.viewport == (results.Viewport{}) {
		s.viewport = e.viewport
	}
	if !slices.ContainsFunc(e.suspicions, func(other suspicion) bool { return other.about == s.about }) {
		e.suspicions = append(e.suspicions, s)
	}
}

var leftover = regexp.MustCompile(`undefined|NaN|\bnull\b|\[object |Invalid Date|\{\{|\$\{`)

// examine checks the state that a step has led to. short has the steps that should lead there from the start.
func (e *explorer) examine(ctx context.Context, done *outcome, short []step) {
	if e.err != nil || done.leaves && !done.threw() {
		return
	}
	base := suspicion{short: short, history: done.history, marked: done.step.key}
	for _, message := range done.after.Errors {
		s := base
		s.about, s.find = "error "+message.Text, func(_ context.Context, last *outcome) []results.Finding { return thrown(last, message.Text) }
		e.suspect(s)
	}
	if done.leaves {
		return
	}
	if len(e.wrongRecord(done)) > 0 {
		s := base
		s.about, s.find = "record "+done.step.on.family, func(_ context.Context, last *outcome) []results.Finding { return e.wrongRecord(last) }
		e.suspect(s)
	}
	base.marked = ""
	panel := e.opensPanel(done)
	if !e.isWorthInspecting(done, e.examineRows(base, done), panel) {
		return
	}
	before := e.faults
	e.faults = nil
	for _, finding := range e.inspect(ctx, panel) {
		kind := kindOf(finding)
		e.faults = append(e.faults, kind+finding.Message)
		if slices.Contains(before, kind+finding.Message) || finding.Rule == "fidelity/misplaced" && !onlyLooks(done.step) {
			continue
		}
		e.suspectFinding(base, finding, done, panel)
	}
}

// examineRows looks for values that have left their records, and reports whether the page's rows are known well enough for that.
func (e *explorer) examineRows(s suspicion, done *outcome) (judged bool) {
	if !onlyLooks(done.step) || done.after.Change != browser.Elsewhere {
		return true
	}
	e.learnLayouts(done.before)
	before, _, _ := e.strayValues(done.before)
	strays, _, judged := e.strayValues(done.after)
	if len(strays) == 0 || len(before) > 0 {
		return judged
	}
	s.about, s.allows, e.stale = "fidelity/misplaced "+done.step.on.family, onlyLooks, true
	s.find = func(ctx context.Context, _ *outcome) []results.Finding {
		findings, places, _ := e.strayValues(e.now)
		for i := range findings[:min(len(findings), maxOfState)] {
			findings[i].Boxes = e.boxesOf(ctx, places[i])
		}
		return findings
	}
	e.suspect(s)
	return true
}

func (e *explorer) suspectFinding(s suspicion, finding results.Finding, done *outcome, panel bool) {
	kind := kindOf(finding)
	s.about = kind + " " + done.step.on.family
	s.find = func(ctx context.Context, _ *outcome) []results.Finding {
		return slices.DeleteFunc(e.inspect(ctx, panel), func(f results.Finding) bool { return kindOf(f) != kind })
	}
	switch kind {
	case "panel":
		s.about = kind + string(done.after.Panel) + e.viewport.ID
	case "fidelity/misplaced":
		s.allows, e.stale = onlyLooks, true
	default:
		e.stale = true
	}
	e.suspect(s)
}

// kindOf groups the findings that one state shows together.
func kindOf(finding results.Finding) string {
	if check := results.CheckOf(finding.Rule); check == "axe" || check == "layout" {
		return "panel"
	}
	return finding.Rule
}

// onlyLooks reports whether a step is unlikely to have changed a record, as one in a row or one that types may.
func onlyLooks(s step) bool {
	return s.on == nil || s.on.row == "" && (s.how != "fill" || isSearch(s.on))
}

func thrown(last *outcome, text string) (findings []results.Finding) {
	for _, message := range last.after.Errors {
		if message.Text == text && last.threw() {
			return []results.Finding{{Rule: "console/exception", Message: text}}
		}
	}
	return nil
}

// opensPanel reports whether a step has opened a dialog that has not been checked at this viewport.
func (e *explorer) opensPanel(done *outcome) bool {
	if done.after.Panel == "" || done.after.Panel == done.before.Panel {
		return false
	}
	name := e.viewport.ID + string(done.after.Panel)
	known := slices.Contains(e.panels, name)
	e.panels = append(e.panels, name)
	return !known
}

// isWorthInspecting spares a snapshot where the text alone shows that nothing can be wrong.
func (e *explorer) isWorthInspecting(done *outcome, rowsJudged, opensPanel bool) bool {
	added, removed := done.lines()
	if slices.ContainsFunc(added, leftover.MatchString) || len(done.after.Lines) == 0 && len(removed) > 0 || opensPanel {
		return true
	}
	if len(e.records) == 0 || rowsJudged || !e.movesValues(done) {
		return false
	}
	if e.snapshots >= minInspections && e.inspected > maxInspected {
		e.note("the page is large, so values were checked after only %d of the actions that moved them", e.snapshots)
		return false
	}
	return true
}

func (e *explorer) inspect(ctx context.Context, panel bool) []results.Finding {
	if e.err != nil {
		return nil
	}
	shot, err := e.trial.Capture(ctx, panel && e.now.Panel != "")
	if e.err = err; err != nil {
		return nil
	}
	e.snapshots, e.inspected = e.snapshots+1, e.inspected+len(shot.DOM.Nodes)
	return e.Inspect(e.viewport, shot)
}

// movesValues reports whether a step has changed the text so that it is in no state that was checked before.
func (e *explorer) movesValues(done *outcome) bool {
	text := strings.Join(done.after.textIn(""), "\n")
	known := text == strings.Join(done.before.textIn(""), "\n") || text == strings.Join(e.first.textIn(""), "\n") || e.checked[text]
	e.checked[text] = true
	added, removed := done.lines()
	return !known && (done.rearranges() || len(added) > 1 || len(removed) > 0 && len(added) != 1)
}
