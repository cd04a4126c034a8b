// Package checks turns captures into findings. It is pure: no browser, no files, no clock.
//
// A check reports what it saw and leaves the verdict to package gates. Where it cannot tell, it
// leaves a note. Where its input is missing, it names a blocker and does not report a clean page.
package checks

import (
	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Page is one sample, with all that is known about it.
type Page struct {
	// Truncated says how the generator's output was cut off, and is empty if it is whole.
	Truncated string
	Views     []View
}

// View is a page at one viewport.
type View struct {
	Viewport results.Viewport
	Capture  *capture.Capture
}

// Outcome is what the checks saw on a page, over all its viewports.
type Outcome struct {
	Findings []results.Finding
	Notes    []results.Note
	Blockers []results.Blocker
	// Fidelity is nil if there was no data to look for, or no page to look at.
	Fidelity *results.Fidelity
	// Structure counts the page's parent>child pairs of tags at its first viewport.
	Structure map[string]int
}

// Checker checks the pages of one scenario. It is safe for concurrent use.
type Checker struct {
	fidelity *fidelityCheck
}

// New prepares the checks for a scenario.
func New(scenario scenarios.Scenario) (*Checker, error) {
	fidelity, err := newFidelityCheck(scenario)
	return &Checker{fidelity}, err
}

// Check runs every check.
func (c *Checker) Check(page Page) Outcome {
	var all tally
	if page.Truncated != "" {
		all.in("").find(results.Finding{Rule: "page/truncated", Message: "the output was cut off: " + page.Truncated})
	}
	measured := false
	for _, view := range page.Views {
		sheet, shot := all.in(view.Viewport.ID), view.Capture
		// What a page does without a file that we kept from it says nothing about the page.
		if refusals(shot, sheet) {
			continue
		}
		checkFault(shot, sheet)
		if !view.Viewport.LayoutOnly {
			checkConsole(shot, sheet)
		}
		if shot.DOM == nil {
			continue
		}
		if all.Structure == nil {
			all.Structure = structure(shot.DOM)
		}
		scene := newScene(shot)
		blank := checkBlank(scene, sheet)
		if !blank {
			checkLayout(scene, sheet)
		}
		if !view.Viewport.LayoutOnly {
			checkAxe(shot, sheet)
			c.fidelity.check(scene, sheet)
			measured = true
		}
	}
	if measured {
		all.Fidelity = c.fidelity.score(all.Findings)
	}
	return all.Outcome
}
