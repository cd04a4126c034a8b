package serve

import (
	"slices"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
)

type answer struct {
	Verdict results.Verdict `json:"verdict"`
	// Score is null if the page is blocked.
	Score    *float64          `json:"score"`
	Findings []results.Finding `json:"findings"`
	Feedback string            `json:"feedback"`
	Output   string            `json:"output"`
	Checked  []string          `json:"checked"`
	Blockers []results.Blocker `json:"blockers,omitempty"`
	Notes    []results.Note    `json:"notes,omitempty"`
	Fidelity *results.Fidelity `json:"fidelity,omitempty"`
	Controls *results.Controls `json:"controls,omitempty"`
	// Screenshots has a PNG under each viewport's id, and under the picture of each finding that has one.
	Screenshots map[string][]byte `json:"screenshots,omitempty"`
}

func newAnswer(outcome *harness.Outcome, notes []string, withScreenshots bool) answer {
	run := outcome.Run
	a := answer{Verdict: run.Verdict, Score: run.Score, Feedback: outcome.Feedback, Output: outcome.Output, Checked: run.Checked, Blockers: run.Blockers,
		Notes: run.Notes, Fidelity: run.Fidelity, Controls: run.Controls, Screenshots: map[string][]byte{},
		Findings: slices.DeleteFunc(run.Findings, func(f results.Finding) bool { return f.Level == results.Off })}
	for _, note := range notes {
		a.Notes = append(a.Notes, results.Note{Check: "fidelity", Message: note})
	}
	for i, finding := range a.Findings {
		if !withScreenshots {
			a.Findings[i].Picture, a.Findings[i].Caption, a.Findings[i].Marks = "", "", nil
		} else if finding.Picture != "" {
			a.Screenshots[finding.Picture] = outcome.Evidence[finding.Picture]
		}
	}
	if withScreenshots {
		for _, shot := range run.Screenshots {
			a.Screenshots[shot.Viewport] = outcome.Evidence[shot.File]
		}
	}
	return a
}
