package results

// BaselineComparison is how a record differs from an accepted one. The outcome for each scenario
// is also in its gate named "regression".
type BaselineComparison struct {
	// File is the baseline's path as the user gave it, and Copy the evidence file with its content.
	File string `json:"file"`
	Copy string `json:"copy"`
	// Sentence sums up the comparison in one line.
	Sentence string `json:"sentence"`
	// Compared lists the scenarios that were compared, in whole or in part.
	Compared []Compared `json:"compared,omitempty"`
	// NotComparable is what could not be compared. Every view shows it, even on a pass.
	NotComparable []NotComparable `json:"not_comparable,omitempty"`
	// Changes holds the regressions, then the unsettled changes, then the improvements, each with
	// the surest first. A random generator gives many unsettled changes, so a view may cut those.
	Changes []Change `json:"changes,omitempty"`
	// Pictures show how the scenarios that got worse used to look, if the baseline has pictures.
	Pictures []OldPicture `json:"pictures,omitempty"`
	// Notes are differences that did not stop the comparison, such as another browser version.
	Notes []string `json:"notes,omitempty"`
}

// OldPicture is a JPEG of the top of one accepted page.
type OldPicture struct {
	Scenario  string `json:"scenario"`
	Generator string `json:"generator"`
	Viewport  string `json:"viewport"`
	File      string `json:"file"`
}

// Compared names a scenario that was compared with the baseline, and the policy that applied.
type Compared struct {
	Scenario  string           `json:"scenario"`
	Generator string           `json:"generator"`
	Policy    RegressionPolicy `json:"policy"`
}

// NotComparable is something that could not be compared, and why.
type NotComparable struct {
	// Scenario and Generator are empty when it concerns all of them.
	Scenario  string `json:"scenario,omitempty"`
	Generator string `json:"generator,omitempty"`
	Sentence  string `json:"sentence"`
}

// ChangeKind says what a change amounts to.
type ChangeKind string

// The kinds of change.
const (
	Regression ChangeKind = "regression"
	// Unsettled is a worsening that could be chance. It only warns.
	Unsettled   ChangeKind = "unsettled"
	Improvement ChangeKind = "improvement"
)

// Change is one difference from the baseline.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Level is Error if the change fails the build, Warn if it warns, and empty for an improvement.
	Level Level `json:"level,omitempty"`
	// Scenarios holds one id or, if the change is Pooled over scenarios, those that moved its way.
	Scenarios []string `json:"scenarios"`
	Pooled    bool     `json:"pooled,omitempty"`
	Generator string   `json:"generator"`
	// Rule is a rule's id, "judge" for the score, or "fidelity/coverage" for the field at Path being left out.
	Rule string `json:"rule"`
	// Viewport and Path are set when the change concerns one viewport or one data path alone.
	Viewport string `json:"viewport,omitempty"`
	Path     string `json:"path,omitempty"`
	// Before and After count the runs that have the fault which the sentence names.
	Before Count `json:"before"`
	After  Count `json:"after"`
	// Affected lists the runs that have the fault now, unless the change is an improvement.
	Affected []RunRef `json:"affected,omitempty"`
	// P is the one-sided p-value before correction. It is zero under the policy "any".
	P float64 `json:"p,omitempty"`
	// RunsNeeded is the number of runs on each side that would settle an unsettled change, and zero
	// if that is out of reach.
	RunsNeeded int `json:"runs_needed,omitempty"`
	// Sentence names the scenario, the rule and both counts.
	Sentence string `json:"sentence"`
}
