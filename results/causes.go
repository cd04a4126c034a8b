package results

// Cause is a fault that runs have in common. Findings that only follow from it, as missing values follow from a
// crash, are in no other cause.
type Cause struct {
	// Rule is a rule's id, or "blocked" for what kept runs from being checked.
	Rule string `json:"rule"`
	// Subject is the field, the error or the control that its findings share, if they share more than the rule.
	Subject string `json:"subject,omitempty"`
	// Level is Error if it failed a run or is a regression, and else Warn. It is empty for "blocked".
	Level Level `json:"level,omitempty"`
	// Count is out of all the runs that count in the verdict.
	Count
	// Tags and Generators are those that have it more often than chance explains.
	Tags       []GroupCount `json:"tags,omitempty"`
	Generators []GroupCount `json:"generators,omitempty"`
	// Affected lists its runs, and Example is what the first of them has.
	Affected []RunRef `json:"affected"`
	Example  string   `json:"example"`
	// Ask is a line to try in the prompt. Fix is advice for a cause that no prompt can help.
	Ask string `json:"ask,omitempty"`
	Fix string `json:"fix,omitempty"`
}

// GroupCount counts the runs of one tag or generator that have a cause.
type GroupCount struct {
	Name string `json:"name"`
	Count
}

// RunRef names a run of a record.
type RunRef struct {
	Scenario  string `json:"scenario"`
	Generator string `json:"generator"`
	Run       int    `json:"run"`
}

// Slice is one generator on the scenarios with one tag. The empty tag stands for all.
type Slice struct {
	Tag       string `json:"tag,omitempty"`
	Generator string `json:"generator"`
	// PassRate counts scenarios, not runs: one passes if it meets the gate pass_rate.
	PassRate Rate `json:"pass_rate"`
}
