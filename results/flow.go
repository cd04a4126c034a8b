package results

// Flow is a scenario's steps as they went at one viewport. Its verdicts say what was seen; what
// fails a run are the findings under the flow rules.
type Flow struct {
	Viewport string  `json:"viewport"`
	Verdict  Verdict `json:"verdict"`
	Steps    []Step  `json:"steps"`
	// Screenshot is the evidence file with the window as the flow left it, and Log the one with its
	// steps, requests and console. HTML holds the page, for a flow that did not pass.
	Screenshot string `json:"screenshot,omitempty"`
	Log        string `json:"log,omitempty"`
	HTML       string `json:"html,omitempty"`
}

// Step is the outcome of one action or assertion.
type Step struct {
	ID string `json:"id,omitempty"`
	// Text is the step in words.
	Text    string  `json:"text"`
	Verdict Verdict `json:"verdict"`
	// Detail says why the step did not pass, or what else a reader should know of it.
	Detail string `json:"detail,omitempty"`
	// AlreadyTrue is set for an assertion that held before the action that it follows, too.
	AlreadyTrue bool `json:"already_true,omitempty"`
	// Rows is the number of rows that a list step read.
	Rows int `json:"rows,omitempty"`
	// Screenshot is the evidence file of a screenshot step.
	Screenshot string `json:"screenshot,omitempty"`
}

// Visit is where a route of a running app led.
type Visit struct {
	// URL is the address after all redirects, with the values of its query masked.
	URL    string `json:"url"`
	Title  string `json:"title"`
	Status int    `json:"status,omitempty"`
}

// Suite identifies a logic2b suite by that tool's own hash.
type Suite struct {
	SHA256 string `json:"sha256"`
	PlanID string `json:"plan_id,omitempty"`
}
