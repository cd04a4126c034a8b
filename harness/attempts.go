package harness

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/results"
)

// gather makes a sample's run stand for all its pages, if it has later ones: see [results.Run.Attempts].
func (s *sample) gather() {
	if len(s.later) == 0 {
		return
	}
	pages := withLater([]*sample{s})
	attempts := make([]results.Try, len(pages))
	for i, page := range pages {
		attempts[i] = results.Try{Turn: max(page.asked.Turn, 1), Number: max(page.asked.Attempt, 1), Feedback: page.asked.Feedback, Run: page.run}
		if attempts[i].Turn > 1 && attempts[i].Number == 1 {
			attempts[i].Prompt = page.asked.Prompt
		}
		if attempts[i].Run.Data == nil && !bytes.Equal(page.scenario.Data, s.scenario.Data) {
			attempts[i].Run.Data = page.scenario.Data
		}
	}
	last := attempts[len(attempts)-1].Run
	whole := last
	whole.Attempts, whole.Generation = attempts, spentOn(attempts)
	whole.Findings, whole.Notes, whole.Blockers, whole.Checked, whole.Fidelity = []results.Finding{}, []results.Note{}, nil, []string{}, nil
	for i, attempt := range attempts {
		if isLast := i+1 == len(attempts); isLast || attempts[i+1].Number == 1 {
			addTurn(&whole, attempt, isLast, len(s.turns) > 0)
		}
	}
	s.run, s.unaffordable = whole, pages[len(pages)-1].unaffordable
	noteChecked(&s.run)
}

// spentOn returns the last call that was answered, with the time, tokens and cost of all.
func spentOn(attempts []results.Try) (sum *results.Generation) {
	for _, attempt := range attempts {
		if made := attempt.Run.Generation; made != nil {
			sum = new(aggregate.Sum(*made, sum))
		}
	}
	return sum
}

// addTurn adds what was found on the last attempt of a turn to the run that stands for them all.
func addTurn(whole *results.Run, attempt results.Try, isLast, numbered bool) {
	own := attempt.Run
	for _, finding := range own.Findings {
		if numbered {
			finding.Turn = attempt.Turn
		}
		if !isLast {
			finding = onItsOwnPicture(finding, attempt)
		}
		whole.Findings = append(whole.Findings, finding)
	}
	if attempt.Number > 1 && own.Source == "" && len(own.Blockers) > 0 {
		own.Blockers = []results.Blocker{{Cause: "the page did not pass, and its repair could not be made: " + own.Blockers[0].Cause}}
	}
	whole.Notes, whole.Blockers, whole.Checked = append(whole.Notes, own.Notes...), addNew(whole.Blockers, own.Blockers), addNew(whole.Checked, own.Checked)
	if attempt.Turn == 1 {
		whole.Flows, whole.Checks = own.Flows, own.Checks
	}
	// The worst turn stands for all, so that a good one cannot make up for it under a tolerant gate.
	share, measured := observed.Share(&own)
	if worst, known := observed.Share(whole); whole.Fidelity == nil || measured && (!known || share <= worst) {
		whole.Fidelity = own.Fidelity
	}
}

// onItsOwnPicture keeps a finding of an earlier page from pointing into the screenshots and the source of the last.
func onItsOwnPicture(finding results.Finding, attempt results.Try) results.Finding {
	boxes, shots := finding.Boxes, attempt.Run.Screenshots
	finding.Boxes, finding.Line = nil, 0
	if finding.Picture != "" || len(boxes) == 0 {
		return finding
	}
	if i := slices.IndexFunc(shots, func(shot results.Screenshot) bool { return shot.Viewport == boxes[0].Viewport }); i >= 0 {
		finding.Picture, finding.Caption = shots[i].File, fmt.Sprintf("The page of turn %d, at %s", attempt.Turn, shots[i].Viewport)
		finding.Marks = slices.DeleteFunc(slices.Clone(boxes), func(box results.Box) bool { return box.Viewport != boxes[0].Viewport })
	}
	return finding
}
