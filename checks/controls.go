package checks

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/layout"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// controlsCheck has no function. Its findings are made as the controls are tried, and come with a [View].
var controlsCheck = Check{ID: "controls", Revision: 1, Rules: []results.Rule{
	{ID: "controls/dead", Level: results.Warn,
		Doc: "Nothing that a person could notice follows from a control, in any state that it was tried in. A filter, a sort or a tab that changes only itself counts too.",
		Fix: "Make the control do what it says, or take it off the page.",
		Ask: "Make every control do what it says, and leave out those that you do not wire up."},
	{ID: "controls/trap", Level: results.Warn,
		Doc: "Neither a control nor Escape closes a dialog or an overlay.",
		Fix: "Let its close button and Escape hide it.",
		Ask: "Let every dialog close with its button and with Escape."},
	{ID: "controls/mouse-only", Level: results.Warn,
		Doc: "A control works with the mouse, and the keyboard cannot reach or use it.",
		Fix: "Use a <button>, or give it a role, tabindex=\"0\" and a handler for Enter and Space.",
		Ask: "Use real buttons and links for all that can be clicked, so that the keyboard reaches it."},
}}

// Inspector returns a function that finds what is wrong with a page after some actions, and was not in its
// views as it loaded. What a person has changed, filtered away or added is no fault there, so it looks only for a
// blank page, placeholders, values that stand with the wrong record, and axe and layout within an opened dialog.
// It is not for concurrent use.
func (c *Checker) Inspector(ctx context.Context, loaded []View) func(results.Viewport, *capture.Capture) []results.Finding {
	choosing := sync.OnceValue(func() *Checker {
		scenario := *c.scenario
		scenario.Show, scenario.Expect = scenarios.ShowAuto, nil
		other, err := Set{pageCheck, fidelityCheck, axeCheck}.For(scenario)
		if err != nil { // the scenario has made a checker before
			return c
		}
		return other
	})
	before := map[string][]results.Finding{}
	return func(viewport results.Viewport, shot *capture.Capture) []results.Finding {
		found := choosing().inspect(ctx, View{Viewport: viewport, Capture: shot})
		at := slices.IndexFunc(loaded, func(v View) bool { return v.Viewport.ID == viewport.ID && v.Capture != nil && v.Capture.DOM != nil })
		if _, known := before[viewport.ID]; len(found) > 0 && at >= 0 && !known {
			before[viewport.ID] = choosing().inspect(ctx, loaded[at])
		}
		found = slices.DeleteFunc(found, func(f results.Finding) bool {
			return slices.ContainsFunc(before[viewport.ID], func(old results.Finding) bool { return isSameFault(old, f) })
		})
		if !slices.ContainsFunc(found, isSurelyMisplaced) {
			found = slices.DeleteFunc(found, func(f results.Finding) bool { return f.Rule == "fidelity/misplaced" })
		}
		return found
	}
}

func isSameFault(a, b results.Finding) bool {
	if a.Rule == "fidelity/misplaced" {
		return a.Rule == b.Rule && a.Path == b.Path
	}
	return a.Rule == b.Rule && a.Message == b.Message && (a.Element == b.Element || a.Rule == "fidelity/placeholder")
}

// isSurelyMisplaced leaves out a digit alone, which a count or a rank that has changed may match by chance.
func isSurelyMisplaced(f results.Finding) bool {
	return f.Rule == "fidelity/misplaced" && (len(f.Value) > 1 || strings.Map(dropDigit, f.Value) != "")
}

var laterRules = []string{"page/blank", "fidelity/placeholder", "fidelity/misplaced"}

func (c *Checker) inspect(ctx context.Context, view View) (findings []results.Finding) {
	state := c.state(view)
	for _, check := range []Check{pageCheck, fidelityCheck, axeCheck} {
		report, _ := check.run(ctx, state) // axe has run only on a dialog
		findings = append(findings, slices.DeleteFunc(report.Findings, func(f results.Finding) bool {
			return check.ID != "axe" && !slices.Contains(laterRules, f.Rule)
		})...)
	}
	ignoringCrash(func() { findings = append(findings, c.layoutOfPanel(state)...) })
	return findings
}

// layoutOfPanel finds the faults within an opened dialog. That it lies over the rest of the page is none.
func (c *Checker) layoutOfPanel(whole *State) []results.Finding {
	dom := *whole.Capture.DOM
	dom.Nodes = slices.Clone(dom.Nodes)
	inPanel := make([]bool, len(dom.Nodes))
	for i, node := range dom.Nodes {
		_, marked := node.Attrs[scene.PanelAttribute]
		if inPanel[i] = marked || node.Parent >= 0 && inPanel[node.Parent]; !inPanel[i] {
			dom.Nodes[i].Lines = nil
		}
	}
	if !slices.Contains(inPanel, true) {
		return nil
	}
	var report Report
	state := c.state(View{Viewport: whole.Viewport, Capture: &capture.Capture{DOM: &dom}})
	for _, rule := range slices.DeleteFunc(slices.Clone(layout.Rules), func(r layout.Rule) bool { return r.Find == nil }) {
		for _, fault := range rule.Find(state.scene()) {
			if inPanel[fault.Node] {
				report.addFault(rule.ID, state, fault)
			}
		}
	}
	return report.Findings
}
