package checks

import (
	"context"
	"errors"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/fidelity"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var fidelityCheck = Check{ID: "fidelity", Revision: 2, Run: checkFidelity, identify: byValue, unlimited: true, Rules: []results.Rule{
	{ID: "fidelity/missing", Level: results.Error,
		Doc: "A value was changed, is absent from one record though the others show theirs, or must be shown and is not. Under `show = \"all\"`, every value must be.",
		Fix: "Show the value whole and unchanged. If it is not meant to be shown as it is, give it a rule under `fields`.",
		Ask: "Copy each value that you show exactly from the data, for every record, and leave out none that was asked for."},
	{ID: "fidelity/misplaced", Level: results.Error,
		Doc: "A value is shown with the wrong record, under the wrong heading, or under the label of another field.",
		Fix: "Show each value with its own record and under its own label.",
		Ask: "Show each value with its own record and under its own label."},
	{ID: "fidelity/unseen", Level: results.Error,
		Doc: "A value is in the page, but a person cannot read it: transparent, the colour of its background, off-screen, zero-sized, covered, clipped, cut by an ellipsis, hidden, or for screen readers only. What can be scrolled to or opened counts as shown.",
		Fix: "Make the value readable at every viewport.",
		Ask: "Keep every value readable on a phone and on a desktop: do not hide it, cut it off or give it the colour of its background."},
	{ID: "fidelity/invented", Level: results.Error,
		Doc: "The page shows a record, or an item of a list, that is shaped like the real ones and is not in the data. Headers, totals and summaries are not records.",
		Fix: "Show only the records of the data.",
		Ask: "Show only records that are in the data, and add no examples of your own."},
	{ID: "fidelity/no-answer", Level: results.Error,
		Doc: "The page presents next to none of the data: it is an apology, or prints the payload as it is. An empty state for an empty list, and an error state for an error, are answers.",
		Fix: "Present the data that answers the request.",
		Ask: "Present the data that answers the request. Do not apologise, and do not print the raw data."},
	{ID: "fidelity/selection", Level: results.Error,
		Doc: "The page lists other records than the scenario's `expect` gives.",
		Fix: "Show the records that were asked for, and no others among them.",
		Ask: "Apply every condition and limit of the request, and show exactly the records that meet them."},
	{ID: "fidelity/order", Level: results.Error,
		Doc: "The page lists records in another order than the scenario's `expect` gives. Ties may fall either way.",
		Fix: "Sort the records as was asked.",
		Ask: "List the records in the order that the request asks for, and compare numbers as numbers."},
	{ID: "fidelity/hard-coded", Level: results.Error,
		Doc: "A value, or a figure that follows from the values, stays on the page when its host feeds it other data. It is looked for with `vary = [\"values\"]`.",
		Fix: "Take the value from the data that the page is given, and do not write it into the output.",
		Ask: "Read every value from the data that the page is given, and write none into the output."},
	{ID: "fidelity/placeholder", Level: results.Error,
		Doc: "The page shows undefined, NaN, [object Object], Invalid Date, lorem ipsum or an unfilled template that neither the data nor the prompt holds. It needs no data.",
		Fix: "Look for a wrong key or a template that was never filled.",
		Ask: "Use only keys that the data has, and handle values that are null or absent. Leave no placeholder text."},
}}

// Lacking counts the values of the data that a capture does not show. A browser can use it to
// decide whether waiting, scrolling and opening the page's controls is worth the time.
func (c *Checker) Lacking(shot *capture.Capture) (lacking int) {
	defer func() { _ = recover() }() // Check meets the same bug, and reports it
	if c.matcher == nil || shot.DOM == nil || len(shot.DOM.Nodes) == 0 {
		return 0
	}
	page, _ := c.prepare(scene.New(shot.DOM), shot)
	return c.matcher.Lacking(page)
}

// Explaining returns a checker that also leaves notes on how the values at some path patterns were matched, or why not.
func (c *Checker) Explaining(patterns ...string) *Checker {
	var compiled []datatree.Pattern
	for _, pattern := range patterns {
		compiled = append(compiled, datatree.NewPattern(pattern))
	}
	explaining := *c.prepared
	explaining.explained = func(path string) bool {
		return slices.ContainsFunc(compiled, func(p datatree.Pattern) bool { return p.Match(path) })
	}
	return &Checker{&explaining}
}

// Unchecked lists the data paths that fidelity does not look for: nulls, empty texts, booleans
// without a map, and what the scenario says to ignore.
func (c *Checker) Unchecked() []string {
	if c.matcher == nil {
		return nil
	}
	return c.matcher.Unchecked
}

func opened(shot *capture.Capture) (views []fidelity.View) {
	for _, state := range shot.Opened {
		if len(state.DOM.Nodes) > 0 {
			views = append(views, fidelity.View{Scene: scene.New(state.DOM), Control: state.Control})
		}
	}
	return views
}

// byValue makes one finding of a value that is wrong in different ways at different viewports, and one of what
// speaks for the whole page.
func byValue(f results.Finding) string {
	if f.Path != "" && f.Value != "" || f.Path == "" && (f.Rule == "fidelity/missing" || f.Rule == "fidelity/no-answer") {
		return ""
	}
	return f.Message
}

func checkFidelity(_ context.Context, state *State) (report Report, _ error) {
	shot := state.Capture
	if shot.SearchError != "" {
		return report, errors.New("some values were not found, but the search for them was cut short: " + shot.SearchError)
	}
	result := state.compared().fidelity
	report.Notes, report.values, report.coverage = result.Notes, result.Values, result.Coverage
	for _, finding := range result.Findings {
		if !finding.Unlisted {
			report.Add(finding.Finding, finding.Places...)
		}
		if finding.Lost {
			report.lost = append(report.lost, finding.Finding)
		}
	}
	return report, nil
}
