package results

// Try is one page of a run with repairs or turns.
type Try struct {
	// Turn counts from 1, and Number from 1 within the turn.
	Turn   int `json:"turn"`
	Number int `json:"number"`
	// Prompt is the request of a later turn, and Feedback what a repair was told of the page before it.
	Prompt   string `json:"prompt,omitempty"`
	Feedback string `json:"feedback,omitempty"`
	// Run is what was found on this page alone.
	Run Run `json:"run"`
}

// Repairs sums up what repairs did for one generator, over its runs that passed or failed.
type Repairs struct {
	Generator string `json:"generator"`
	FirstTry  Rate   `json:"first_try"`
	Final     Rate   `json:"final"`
	// Calls, Tokens and Cost are those of the repairs alone. Cost is nil without prices.
	Calls    int      `json:"calls"`
	Tokens   int      `json:"tokens,omitempty"`
	Cost     *float64 `json:"cost,omitempty"`
	Sentence string   `json:"sentence"`
}
