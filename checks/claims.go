package checks

import (
	"cmp"
	"context"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/claims"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var claimsCheck = Check{ID: "claims", Revision: 1, Run: checkClaims, Rules: []results.Rule{
	{ID: claims.Wrong, Level: results.Error,
		Doc: "A figure that the page works out is not what its label or its column says: a total, a count, a mean, a share or a growth. A wrong direction counts, and so does a mark such as \"Cheapest\" on the wrong record.",
		Fix: "Work the figure out from the data, in a script if you can."},
	{ID: claims.Chart, Level: results.Error,
		Doc: "A mark of a chart disagrees with the data or with its own label, or a chart has no marks or no height.",
		Fix: "Draw each mark to scale, from the value that its labels name."},
	{ID: claims.Unsupported, Level: results.Warn,
		Doc: "A figure follows from neither the data nor the prompt: a made-up rating, discount or target, or a sum that is off.",
		Fix: "Show only figures that are in the data or follow from it. If your product always adds this text, list it under `always_added`."},
}}

func checkClaims(_ context.Context, state *State) (report Report, _ error) {
	if state.checker.grounds == nil || state.blank() != nil {
		return report, nil
	}
	result := state.checker.grounds().Judge(state.compared().Reading(), state.drawings())
	for _, f := range result.Findings {
		if i := slices.IndexFunc(state.scene().Nodes, func(n capture.Node) bool { return n.ID == f.Node }); i >= 0 {
			f.Element = state.scene().Selector(i)
		}
		report.Add(f.Finding, f.Places...)
	}
	for _, note := range result.Notes {
		report.Note("%s", note)
	}
	for _, f := range result.Additions {
		f.Boxes = boxesAt(f.Place)
		report.claims = append(report.claims, f.Addition)
	}
	return report, nil
}

// drawings returns the charts of a state, and those that a control brings to light.
func (s *State) drawings() (all []claims.Drawing) {
	scenes := []*scene.Scene{s.scene()}
	for _, view := range opened(s.Capture) {
		scenes = append(scenes, view.Scene)
	}
	seen := map[int]bool{}
	for _, page := range scenes {
		before := len(all)
		for _, c := range chart.Read(page, cmp.Or(s.checker.scenario.Locale, page.Nodes[0].Attrs["lang"])) {
			if !seen[page.Nodes[c.Node].ID] {
				all = append(all, claims.Drawing{Chart: c, Scene: page})
			}
		}
		for _, d := range all[before:] {
			seen[page.Nodes[d.Node].ID] = true
		}
	}
	return all
}
