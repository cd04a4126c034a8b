package scenarios

import (
	"cmp"
	"encoding/json"
	"time"
)

// Flow holds the settings that all steps share.
type Flow struct {
	// Timeout is how long an action waits for its target, and an assertion retries. The default is 5 s.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Budget is the hard cap on all the work against a running app. Without it, each flow has
	// 2 minutes at each viewport.
	Budget time.Duration `json:"budget,omitempty"`
}

// StepTimeout returns Timeout, or its default.
func (f Flow) StepTimeout() time.Duration { return cmp.Or(f.Timeout, 5*time.Second) }

// Step is one action or one assertion. Each kind reads only some of the fields, and refuses the rest.
type Step struct {
	// ID names the step in reports. It is optional, and unique in its scenario.
	ID string `json:"id,omitempty"`
	// Action is navigate, reload, back, click, hover, fill, select, check, uncheck, upload, press, scroll or text-scale.
	Action string `json:"action,omitempty"`
	// Assert is visible, hidden, text, value, checked, unchecked, enabled, disabled, focused, attribute,
	// description, count, order, list, url, title, response, sent, popup, download, console, overflow, axe,
	// screenshot or fidelity.
	Assert string  `json:"assert,omitempty"`
	Target *Target `json:"target,omitempty"`
	// Timeout replaces the flow's for this step.
	Timeout time.Duration `json:"timeout,omitempty"`

	// URL is where navigate goes, and the path of the request that response looks for, in which *
	// stands for any characters.
	URL string `json:"url,omitempty"`
	// Value is what fill types, the value or label of the option that select chooses, and the file that
	// upload chooses, relative to the config.
	Value *string `json:"value,omitempty"`
	// Files are several files for upload, in place of Value.
	Files []string `json:"files,omitempty"`
	// ValueEnv names an environment variable with a secret for fill to type.
	ValueEnv string `json:"value_env,omitempty"`
	// Key is what press presses, such as "Enter" or "Shift+Tab".
	Key string `json:"key,omitempty"`
	// To is "start" or "end" for scroll. Without it, the target is brought into view.
	To string `json:"to,omitempty"`
	// Percent is the root font size that text-scale sets, in percent of the size at load.
	Percent int `json:"percent,omitempty"`

	// Equals is the whole text that is expected, and Contains a part of it.
	Equals   *string `json:"equals,omitempty"`
	Contains string  `json:"contains,omitempty"`
	// Attribute is the name of an attribute, and Absent expects the element not to have it.
	Attribute string `json:"attribute,omitempty"`
	Absent    bool   `json:"absent,omitempty"`
	// Count is the number of matches that count expects.
	Count *int `json:"count,omitempty"`
	// Texts are the texts of all matches, in order. An empty list expects no match.
	Texts []string `json:"texts,omitzero"`
	// Method limits response to one HTTP method, and Status is the status that it expects.
	Method string `json:"method,omitempty"`
	Status int    `json:"status,omitempty"`
	// Name is the action or tool that sent expects the view to send to its host, and With what it must carry at least.
	// For download, Name is that of the file, in which * stands for any characters.
	Name string          `json:"name,omitempty"`
	With json.RawMessage `json:"with,omitempty"`
	// Disable lists rules that axe leaves out in this step.
	Disable []string `json:"disable,omitempty"`
	// Data is what fidelity looks for, and Fields says how. The default is the scenario's.
	Data   json.RawMessage  `json:"data,omitempty"`
	Fields map[string]Field `json:"fields,omitempty"`
	// Show and Expect replace the scenario's for fidelity. A step with Data of its own inherits neither.
	Show   Show          `json:"show,omitempty"`
	Expect []Expectation `json:"expect,omitzero"`

	// Fingerprint must be visible before list reads its rows, to show that this is the right page.
	Fingerprint *Target `json:"fingerprint,omitempty"`
	// Total is where the page prints how many rows the list has.
	Total *Target `json:"total,omitempty"`
}

// Target finds elements by exactly one of Role, Label, Text and TestID.
type Target struct {
	// Role is an ARIA role, and Name the accessible name of an element with that role.
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	// Label is the label of a control.
	Label string `json:"label,omitempty"`
	// Text is the whole text of an element.
	Text string `json:"text,omitempty"`
	// TestID is the data-testid attribute.
	TestID string `json:"test_id,omitempty"`

	// Containing keeps the matches whose text has this in it.
	Containing string `json:"containing,omitempty"`
	// Within keeps the matches that lie inside a match of another target.
	Within *Target `json:"within,omitempty"`
	// Nth keeps one of the matches that are left, counting from 1 in the order of the page.
	Nth int `json:"nth,omitempty"`
}
