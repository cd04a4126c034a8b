package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/explore"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func explores(scenario scenarios.Scenario) bool { return scenario.Explore != nil && *scenario.Explore }

// explore tries the controls of a page that has loaded soundly, and adds a state for each fault.
func (e *Engine) explore(ctx context.Context, t task, on flow.Setup, seen *observation) {
	setup := explore.Setup{Data: t.scenario.Data, Today: e.config.Browser.WithDefaults().Clock, Live: on.Page == nil}
	var loaded []checks.View
	for _, state := range seen.states {
		if shot := state.Capture; shot != nil && shot.DOM != nil && !state.Viewport.LayoutOnly {
			loaded, setup.Viewports = append(loaded, state.View), append(setup.Viewports, state.Viewport)
		}
	}
	if !explores(t.scenario) || len(loaded) == 0 || len(seen.invalid) > 0 || slices.ContainsFunc(loaded, isUnsound) {
		return
	}
	if on.Page != nil && !on.Page.MayHaveControls() {
		seen.controls = &results.Controls{}
		return
	}
	for _, view := range loaded[1:] {
		if showsNoMore(view.Capture.DOM, loaded[0].Capture.DOM) {
			setup.Alike = append(setup.Alike, view.Viewport.ID)
		}
	}
	setup.Inspect = t.checker.Inspector(ctx, loaded)
	var got explore.Result
	work := func(trial *browser.Trial) (err error) {
		got, err = explore.Run(ctx, trial, setup)
		return err
	}
	err := try(ctx, on, t.scenario.Route, setup.Viewports[0], work)
	if err != nil && ctx.Err() == nil && on.Page != nil { // another page may have brought the browser down
		err = try(ctx, on, "", setup.Viewports[0], work)
	}
	summary := &checks.Way{}
	if err != nil {
		summary.Blockers = []results.Blocker{{Check: "controls", Cause: "trying the controls: " + err.Error()}}
	} else {
		seen.controls = &got.Controls
	}
	for _, note := range got.Notes {
		summary.Notes = append(summary.Notes, results.Note{Check: "controls", Message: note})
	}
	seen.states = append(seen.states, state{View: checks.View{Way: summary}})
	if len(got.Told) > 0 {
		seen.states = append(seen.states, state{View: checks.View{Viewport: setup.Viewports[0], Capture: &capture.Capture{Console: got.Told}, Way: &checks.Way{LogOnly: true}}})
	}
	for i, fault := range got.Faults {
		seen.states = append(seen.states, stateOf(fault, fmt.Sprintf("%s/explored/%d.png", t.dir, i+1)))
	}
}

// isUnsound reports whether a page has hung or left, or lacks a script that we kept from it.
func isUnsound(view checks.View) bool { return view.Capture.Fault != nil || view.Capture.LacksScript() }

// showsNoMore reports whether each kind of element that one rendering of a page shows is in another too.
func showsNoMore(dom, other *capture.DOM) bool {
	kindOf := func(n capture.Node) [3]string { return [3]string{n.Tag, n.Attrs["id"], n.Attrs["class"]} }
	isShown := func(n capture.Node) bool { return n.Style != nil && !n.Box.Empty() && n.Style.Visibility == "visible" }
	known := map[[3]string]bool{}
	for _, node := range other.Nodes {
		known[kindOf(node)] = known[kindOf(node)] || isShown(node)
	}
	return !slices.ContainsFunc(dom.Nodes, func(n capture.Node) bool { return isShown(n) && !known[kindOf(n)] })
}

func try(ctx context.Context, on flow.Setup, route string, viewport results.Viewport, work func(*browser.Trial) error) error {
	if on.Page != nil {
		return on.Pool.Try(ctx, *on.Page, work)
	}
	window, err := on.Pool.Open(ctx, browser.Site{Origins: on.App.Origins, Login: on.Login}, viewport)
	if err != nil {
		return err
	}
	defer window.Close()
	return window.Try(ctx, window.Origin()+cmp.Or(route, "/"), work)
}

// stateOf returns the state that shows a fault. An exception is left to the console's check, and to the host that knows its line.
func stateOf(fault explore.Fault, picture string) state {
	s := state{View: checks.View{Viewport: fault.Viewport, Way: &checks.Way{After: fault.After, Steps: fault.Steps}}, picture: fault.Picture}
	if len(fault.Picture) > 0 {
		s.Way.Picture = picture
	}
	if fault.Error == nil {
		s.Way.Findings = []results.Finding{fault.Finding}
	} else {
		s.Capture, s.Way.LogOnly, s.Way.Marks = &capture.Capture{Console: []capture.Message{*fault.Error}}, true, fault.Boxes
	}
	return s
}
