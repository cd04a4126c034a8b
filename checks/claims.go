package checks

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/claims"
	"github.com/uiproof/uiproof/checks/internal/fidelity"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var claimsCheck = Check{ID: "claims", Revision: 1, Run: checkClaims, identify: byClaim, needsData: true, Rules: []results.Rule{
	{ID: claims.Wrong, Level: results.Error,
		Doc: "A figure that the page works out is not what its label or its column says: a total, a count, a mean, a share or a growth. A wrong direction counts, and so does a mark such as \"Cheapest\" on the wrong record.",
		Fix: "Work the figure out from the data, in a script if you can.",
		Ask: "Work out every total, count, mean and share from the data, in a script if you can."},
	{ID: claims.Chart, Level: results.Error,
		Doc: "A mark of a chart disagrees with the data or with its own label, or a chart has no marks or no height.",
		Fix: "Draw each mark to scale, from the value that its labels name.",
		Ask: "Draw each mark of a chart to scale from the value that its label names, and give the chart a height."},
	{ID: claims.Unsupported, Level: results.Warn,
		Doc: "A figure follows from neither the data nor the prompt: a made-up rating, discount or target, or a sum that is off.",
		Fix: "Show only figures that are in the data or follow from it. If your product always adds this text, list it under `always_added`.",
		Ask: "Show no figure that is not in the data or worked out from it: no ratings, discounts or targets of your own."},
}}

// byClaim makes one finding of a chart whose marks are read a little differently at each viewport.
func byClaim(f results.Finding) string {
	if f.Rule == claims.Chart {
		return f.Element
	}
	return f.Element + f.Message
}

// comparison is what a page makes of the data, and what it adds to it. Each helps to judge the other.
type comparison struct {
	fidelity fidelity.Result
	// claims returns the second part. If working that out crashed, it does so again.
	claims func() claims.Result
}

func (c *Checker) compare(page *scene.Scene, shot *capture.Capture) comparison {
	p, judged := c.prepare(page, shot)
	result := c.matcher.Check(p, c.explained)
	return comparison{result, *judged}
}

// prepare returns a page for fidelity to judge, and where its claims will be once it has.
func (c *Checker) prepare(page *scene.Scene, shot *capture.Capture) (fidelity.Page, *func() claims.Result) {
	judged := new(func() claims.Result { return claims.Result{} })
	p := fidelity.Page{Scene: page, Opened: opened(shot)}
	if c.grounds == nil {
		return p, judged
	}
	drawings := sync.OnceValue(func() []claims.Drawing { return c.drawingsOf(p) })
	ignoringCrash(func() { p.Ticks = claims.Ticks(drawings()) })
	p.Vouch = func(reading *account.Reading) (vouched account.Vouched) {
		*judged = sync.OnceValue(func() claims.Result { return c.grounds().Judge(reading, drawings()) })
		ignoringCrash(func() { vouched = (*judged)().Vouched })
		return vouched
	}
	return p, judged
}

// ignoringCrash keeps a bug in claims from blocking fidelity. The claims check meets the same bug, and reports it.
func ignoringCrash(work func()) {
	defer func() { _ = recover() }()
	work()
}

// drawingsOf returns the charts of a page, and those that a control brings to light.
func (c *Checker) drawingsOf(p fidelity.Page) (all []claims.Drawing) {
	seen := map[int]bool{}
	for _, view := range append([]fidelity.View{{Scene: p.Scene}}, p.Opened...) {
		before := len(all)
		for _, read := range chart.Read(view.Scene, cmp.Or(c.scenario.Locale, view.Scene.Nodes[0].Attrs["lang"])) {
			if !seen[view.Scene.Nodes[read.Node].ID] {
				all = append(all, claims.Drawing{Chart: read, Scene: view.Scene, Later: view.Scene != p.Scene})
			}
		}
		for _, d := range all[before:] {
			seen[view.Scene.Nodes[d.Node].ID] = true
		}
	}
	return all
}

func checkClaims(_ context.Context, state *State) (report Report, _ error) {
	if state.blank() != nil { // the page check says so
		return report, nil
	}
	compared, page := state.compared(), state.scene()
	result := compared.claims()
	for _, f := range result.Findings {
		if f.Rule != claims.Chart && len(f.Places) > 0 && marks(compared.fidelity.Findings, f.Places[0]) {
			continue
		}
		if f.Rule == claims.Unsupported && isAccountedForWhenWide(state, f.Figure) {
			continue
		}
		if i := slices.IndexFunc(page.Nodes, func(n capture.Node) bool { return n.ID == f.Node }); i >= 0 {
			f.Element = page.Selector(i)
		}
		report.Add(f.Finding, f.Places...)
	}
	for _, note := range result.Notes {
		report.Note("%s", note)
	}
	for _, a := range result.Additions {
		a.Boxes = boxesAt(a.Place)
		report.additions = append(report.additions, a.Addition)
	}
	return report, nil
}

// isAccountedForWhenWide reports whether a figure has a source at the widest viewport. A narrow one may hide or move its label.
func isAccountedForWhenWide(state *State, figure string) bool {
	wide := state.widest
	if wide == nil || wide == state || !slices.Equal(wide.After, state.After) || wide.blank() != nil {
		return false
	}
	return wide.compared().claims().AccountsFor(figure)
}

// marks reports whether fidelity has said already what is wrong at a place.
func marks(findings []fidelity.Finding, place capture.Rect) bool {
	x, y := place.Center()
	return slices.ContainsFunc(findings, func(f fidelity.Finding) bool { return len(f.Places) > 0 && f.Places[0].Contains(x, y) })
}
