package checks

import (
	"context"

	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var pageCheck = Check{ID: "page", Revision: 2, Needs: NeedsLog, EveryViewport: true, Run: checkPage, identify: byElement, Rules: []results.Rule{
	{ID: "page/blank", Level: results.Error,
		Doc: "A person sees nothing: there is no output or no markup in it, nothing is rendered, or a cover hides the page and never lifts.",
		Fix: "Look for an error message in place of the page, a script error before the first render, or a loading layer that is never removed.",
		Ask: "Answer with the whole page and no words around it, and make sure that it shows its content as soon as it loads."},
	{ID: "page/truncated", Level: results.Error,
		Doc: "The output stops before the page ends: the model hit its token limit, or it breaks off part-way.",
		Fix: "Raise max_tokens, or ask for a shorter page.",
		Ask: "Keep the page short enough to finish: little CSS, no comments, and repeated rows built by a loop."},
	{ID: "page/invalid", Level: results.Error,
		Doc: "The output does not build, does not validate, or does not complete its host's handshake.",
		Fix: "Correct what the message names.",
		Ask: "Use only the components, imports and syntax that the instructions allow, and make sure that the output builds."},
	{ID: "page/hung", Level: results.Error,
		Doc: "The page's own script kept a processor busy past the timeout while the page loaded, settled or closed, and did so again alone in a fresh browser.",
		Fix: "Look for an endless loop. If the page is only heavy, raise browser.timeout.",
		Ask: "Give every loop an end, and do little work while the page loads."},
	{ID: "page/crashed", Level: results.Error,
		Doc: "The page's renderer died, or was ended for using too much memory.",
		Fix: "Look for memory that grows without end.",
		Ask: "Do not build elements or arrays without end."},
	{ID: "page/navigated", Level: results.Error,
		Doc: "The page tried to reload or leave by itself before a person could read it. Changes of the hash or history within the page are fine.",
		Fix: "Remove the redirect, or let it follow an action of the user.",
		Ask: "Never reload or leave the page unless the user asks for it."},
	{ID: "page/status", Level: results.Error,
		Doc: "A running app answered the page's address with an error status, such as 404 or 500, and no `response` step expects it. A 502, 503 or 504 is an outage, and blocks the run.",
		Fix: "Check the route with `uiproof routes`, or read the app's log."},
}}

// checkPage reports what kept a person from seeing the page, or us from measuring all of it.
func checkPage(_ context.Context, state *State) (report Report, _ error) {
	for _, note := range state.Capture.Notes {
		report.Note("%s", note)
	}
	if fault := state.Capture.Fault; fault != nil {
		report.Add(results.Finding{Rule: "page/" + string(fault.Kind), Message: fault.Detail})
	}
	if state.Capture.DOM == nil {
		return report, nil
	}
	if fault := state.blank(); fault != nil {
		report.addFault("page/blank", state, *fault)
	}
	report.noteUnreadColours(state.scene())
	for _, view := range opened(state.Capture) {
		report.noteUnreadColours(view.Scene)
	}
	return report, nil
}

func (r *Report) noteUnreadColours(page *scene.Scene) {
	unread := page.UnreadColours()
	for _, colour := range unread[:min(len(unread), maxListed)] {
		r.Note("the colour %s of %s could not be read, so it is not known whether text in or on it can be seen", colour.Value, page.Selector(colour.Node))
	}
}
