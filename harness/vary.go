package harness

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/making/vary"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// vary renders a sound page again with each kind of other data that the config asks for.
func (e *Engine) vary(ctx context.Context, t task, page generated, built hosted, seen *observation) {
	scenario := t.scenario
	if len(e.config.Vary) == 0 || scenario.Data == nil {
		return
	}
	if !built.Fed {
		note := results.Note{Check: "page", Message: "its data was not varied, since the host does not feed it in"}
		seen.states = append(seen.states, state{View: checks.View{Way: &checks.Way{Notes: []results.Note{note}}}})
		return
	}
	if first := seen.states[0].Capture; len(seen.invalid) > 0 || first == nil || first.DOM == nil {
		return
	}
	known, _ := json.Marshal([]any{scenario.Arguments, scenario.Answers}) // the config is valid
	page.served = nil
	for _, kind := range setting.Variations() {
		other := scenario
		other.Data = vary.Data(kind, scenario.Data, scenario.Prompt+string(known))
		if slices.Contains(e.config.Vary, kind) && other.Data != nil {
			for _, view := range e.showVaried(ctx, kind, other, page) {
				if view.Capture != nil && len(view.Capture.Screenshot) > 0 {
					view.Way = &checks.Way{Picture: t.dir + "/varied/" + kind + "-" + view.Viewport.ID + ".png"}
				}
				seen.varied = append(seen.varied, checks.Variation{Kind: kind, Data: other.Data, View: view})
			}
		}
	}
}

// showVaried renders a page with a scenario's changed data. Only long texts are a matter of the viewport.
func (e *Engine) showVaried(ctx context.Context, kind string, scenario scenarios.Scenario, page generated) (views []checks.View) {
	page.varied = true
	built, err := e.build(ctx, scenario, page)
	if err != nil {
		return []checks.View{blockedBy(err)[0].View}
	}
	var seen observation
	if built.shown {
		shown, _ := e.serve(ctx, page, built)
		shown.Viewports = slices.DeleteFunc(slices.Clone(shown.Viewports), func(v results.Viewport) bool { return v.LayoutOnly })
		if kind != "long" {
			shown.Viewports = shown.Viewports[:1]
		}
		for i := range shown.Viewports {
			shown.Viewports[i].LayoutOnly = true // so that axe is not run
		}
		seen.states = e.render(ctx, shown)
	}
	seen.review(built)
	for _, state := range seen.states {
		state.Viewport.LayoutOnly = false
		views = append(views, state.View)
	}
	// The last state has what the host told.
	for _, finding := range seen.invalid {
		finding.Rule = "page/invalid"
		way := views[len(views)-1].Way
		way.Findings = append(way.Findings, finding)
	}
	return views
}
