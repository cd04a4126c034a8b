package checks

import "github.com/uiproof/uiproof/results"

// flowCheck has no function. Its findings are made as steps are carried out, and come with a [View].
var flowCheck = Check{ID: "flow", Revision: 1, Rules: []results.Rule{
	{ID: "flow/action", Level: results.Error,
		Doc: "An action could not be done before its timeout: its target is missing, disabled, covered, or where no scrolling brings it into view.",
		Fix: "Look at the flow's screenshot, and fix the page or the target.",
		Ask: "Give the page every control that the request names, with a plain label, enabled and within reach."},
	{ID: "flow/assertion", Level: results.Error,
		Doc: "An assertion did not become true before its timeout.",
		Fix: "Look at the flow's screenshot and log to see what the page did instead.",
		Ask: "Make each control have the effect that the request describes."},
	{ID: "flow/ambiguous", Level: results.Error,
		Doc: "A step's target matches several elements. The finding lists them; none is picked by guess.",
		Fix: "Narrow the target with `name`, `containing` or `within`.",
		Ask: "Give each control a label of its own."},
	{ID: "flow/server-error", Level: results.Error,
		Doc: "After an action, a request of the page got a 5xx answer, or a write got none, whatever the page then showed. A status that a `response` step expects is fine.",
		Fix: "Fix the server. Have the page report success only after the server has confirmed it."},
	{ID: "flow/short-read", Level: results.Error,
		Doc: "A list is empty, has another number of rows than the page prints, or has lost more than a quarter of the rows that the baseline read.",
		Fix: "Look for a page of rows that never loads. If the rows are rightly gone, run with --no-baseline and save a new baseline."},
	{ID: "flow/already-true", Level: results.Warn,
		Doc: "Every assertion after an action was true before it too, so the flow would pass even if the action did nothing.",
		Fix: "Assert something that the action changes. If an earlier run has left the change behind, reset the app's data, or save another value first."},
	{ID: "flow/check", Level: results.Error,
		Doc: "A plain-language check failed, and an assertion that really ran shows it.",
		Fix: "Read the check's actions and the failed assertion in the report.",
		Ask: "Make the page do all that the request describes."},
	{ID: "flow/test", Level: results.Error,
		Doc: "One of the project's own Playwright tests failed.",
		Fix: "Read its error in the report, and open its trace with `npx playwright show-trace`."},
	{ID: "flow/flaky", Level: results.Warn,
		Doc: "One of the project's own Playwright tests failed, and passed when it was tried again.",
		Fix: "Compare its attempts in the report."},
}}
