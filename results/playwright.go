package results

// Test is the result of one of a project's own Playwright tests.
type Test struct {
	// ID stays the same while the project, the file and the title do.
	ID      string `json:"id"`
	Project string `json:"project,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	// Code is the kind of reason why it failed or is blocked.
	Code Code `json:"code,omitempty"`
	// Flaky is set if it passed only when it was tried again.
	Flaky bool `json:"flaky,omitempty"`
	// SetAside is set if the project skips it, or a filter left it out. That blocks nothing.
	SetAside bool      `json:"set_aside,omitempty"`
	Attempts []Attempt `json:"attempts"`
}

func (t *Test) evidence() (names []*string) {
	if t == nil {
		return nil
	}
	for _, attempt := range t.Attempts {
		for i := range attempt.Attachments {
			names = append(names, &attempt.Attachments[i].File)
		}
	}
	return names
}

// Attempt is one try of a test.
type Attempt struct {
	// Status is Playwright's: passed, failed, timedOut, skipped or interrupted.
	Status      string       `json:"status"`
	DurationMS  int64        `json:"duration_ms"`
	Error       string       `json:"error,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// Attachment is an evidence file that a test left, such as a screenshot, a video or a trace.
type Attachment struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}
