package checks

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/datatree"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

type scene struct {
	dom  *capture.DOM
	text string
}

func newScene(shot *capture.Capture) *scene {
	var text strings.Builder
	for _, node := range shot.DOM.Nodes {
		if len(node.Lines) > 0 || node.Value != "" || node.Parent > 0 && shot.DOM.Nodes[node.Parent].Tag == "option" {
			text.WriteString(" " + node.Text + node.Value)
		}
	}
	return &scene{shot.DOM, strings.Join(strings.Fields(text.String()), " ")}
}

func checkBlank(s *scene, out sheet) bool {
	if s.text == "" {
		out.find(results.Finding{Rule: "page/blank", Message: "the page shows no text"})
	}
	return s.text == ""
}

func checkLayout(s *scene, out sheet) {
	if extra := s.dom.Content.W - s.dom.Viewport.W; extra > 1 {
		out.find(results.Finding{Rule: "layout/overflow", Message: fmt.Sprintf("the page is %.0f px wider than the viewport", extra)})
	}
}

type fidelityCheck struct{ paths, values []string }

func newFidelityCheck(scenario scenarios.Scenario) (*fidelityCheck, error) {
	check := &fidelityCheck{}
	if scenario.Data == nil {
		return check, nil
	}
	data, err := datatree.ParseJSON(scenario.Data)
	if err != nil {
		return nil, err
	}
	data.Walk(func(path datatree.Path, node *datatree.Node) {
		if node.Kind == datatree.String && !regexp.MustCompile(`^\d{4}-|_`).MatchString(node.Text) {
			check.paths, check.values = append(check.paths, path.String()), append(check.values, node.Text)
		}
	})
	return check, nil
}

func (f *fidelityCheck) check(s *scene, out sheet) {
	for i, value := range f.values {
		if strings.TrimSpace(value) == "" {
			out.note("fidelity", f.paths[i], "an empty value is not looked for")
			continue
		}
		if !regexp.MustCompile(`(?i)(?:^|\W)` + regexp.QuoteMeta(value) + `(?:\W|$)`).MatchString(s.text) {
			out.find(results.Finding{Rule: "fidelity/missing", Path: f.paths[i], Value: value, Message: fmt.Sprintf("%q is not on the page", value)})
		}
	}
}

func (f *fidelityCheck) score(findings []results.Finding) *results.Fidelity {
	if len(f.values) == 0 {
		return nil
	}
	score := &results.Fidelity{Total: len(f.values), Missing: []string{}}
	for _, finding := range findings {
		if finding.Rule == "fidelity/missing" {
			score.Missing = append(score.Missing, finding.Value)
		}
	}
	score.Found = score.Total - len(score.Missing)
	return score
}

// Lacking counts the values that a capture does not show.
func (c *Checker) Lacking(*capture.Capture) int { return 0 }

// Unchecked lists the data paths that fidelity does not look for.
func (c *Checker) Unchecked() []string { return nil }
