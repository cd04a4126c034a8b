package results

// Check is a plain-language check, with all that was done to carry it out.
type Check struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	Intent        string `json:"intent"`
	PassCondition string `json:"pass_condition"`
	ObserveOnly   bool   `json:"observe_only,omitempty"`

	// Verdict is what the evidence supports, whatever was claimed.
	Verdict Verdict `json:"verdict"`
	// Code is the kind of reason why it is not a pass, and Reason the reason itself.
	Code   Code   `json:"code,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Claim is nil if the check was never finished.
	Claim *Claim `json:"claim,omitempty"`
	Moves []Move `json:"moves"`
	// Screenshot is the evidence file with the page as it was left, and Log the one with its requests
	// and console. Flow holds the steps of a check that passed, as TOML.
	Screenshot string `json:"screenshot,omitempty"`
	Log        string `json:"log,omitempty"`
	Flow       string `json:"flow,omitempty"`

	// Model is the model that carried the check out. It is empty if an MCP client did.
	Model        string `json:"model,omitempty"`
	Turns        int    `json:"turns,omitempty"`
	InputTokens  int    `json:"input_tokens,omitempty"`
	OutputTokens int    `json:"output_tokens,omitempty"`
	// Cost is in the currency of the configured prices, and nil without them.
	Cost *float64 `json:"cost,omitempty"`
}

func (c *Check) evidence() []*string {
	names := []*string{&c.Screenshot, &c.Log, &c.Flow}
	for i := range c.Moves {
		names = append(names, &c.Moves[i].Screenshot)
	}
	return names
}

// Code sorts the reasons why a [Check] or a [Test] did not pass.
type Code string

// The codes. The first three go with failed, and the rest with blocked.
const (
	CodeAssertion   Code = "assertion"
	CodeTimeout     Code = "timeout"
	CodeError       Code = "error" // also goes with blocked, for a check that broke down
	CodeNoEvidence  Code = "no-evidence"
	CodeNavigation  Code = "navigation"
	CodeBudget      Code = "budget"
	CodeModel       Code = "model"
	CodeBrowser     Code = "browser"
	CodeUnavailable Code = "preview-unavailable"
	CodeInterrupted Code = "interrupted"
)

// Claim is the verdict that whoever carried out a check gave. By itself it proves nothing.
type Claim struct {
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	// Cited holds the ids of the assertions that it rests on.
	Cited []string `json:"cited"`
}

// Move is one action or assertion of a check.
type Move struct {
	// ID is "a1", "a2" and so on for an assertion, and empty for an action.
	ID string `json:"id,omitempty"`
	// Kind is the name of the action or assertion, and Text the whole of it in words.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Verdict is blocked for one that could not run.
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail,omitempty"`
	// AlreadyTrue is set if the assertion also held on an untouched copy of the page.
	AlreadyTrue bool `json:"already_true,omitempty"`
	// ServerError is a request that the server failed after the action, and that no assertion expects.
	ServerError string `json:"server_error,omitempty"`
	// Screenshot is the evidence file that shows the page at that moment.
	Screenshot string `json:"screenshot,omitempty"`
}
