package results

// Generation says how a live generator produced a page.
type Generation struct {
	// Model is the name that the service answered with.
	Model string `json:"model,omitempty"`
	// LatencyMS is the time of the call that succeeded, without waits and earlier tries.
	LatencyMS int64 `json:"latency_ms"`
	// FirstTokenMS is the part of that time before the first token, of reasoning or of the reply. It is
	// 0 if the reply was not streamed.
	FirstTokenMS int64 `json:"first_token_ms,omitempty"`
	InputTokens  int   `json:"input_tokens,omitempty"`
	// OutputTokens includes those spent on reasoning.
	OutputTokens int    `json:"output_tokens,omitempty"`
	FinishReason string `json:"finish_reason,omitempty"`
	// Cost is in the currency of the configured prices, and nil without them.
	Cost *float64 `json:"cost,omitempty"`
	// Retries counts the tries that failed before it.
	Retries int `json:"retries,omitempty"`
	// Dropped names the settings that the service refused, and that the page was made without.
	Dropped []string `json:"dropped,omitempty"`
	// Resumed is set when the page was kept from an earlier run, and not paid for again.
	Resumed bool `json:"resumed,omitempty"`
}

// Judgement is a model's opinion of a page. It never changes a finding.
type Judgement struct {
	Model string `json:"model"`
	// Score is the mean of the items' scores, from 1 to 10.
	Score float64      `json:"score,omitempty"`
	Items []JudgedItem `json:"items,omitempty"`
	// Error says why there is no score.
	Error        string `json:"error,omitempty"`
	InputTokens  int    `json:"input_tokens,omitempty"`
	OutputTokens int    `json:"output_tokens,omitempty"`
	// Cost is in the currency of the configured prices, and nil without them.
	Cost *float64 `json:"cost,omitempty"`
}

// JudgedItem is the judge's answer on one item of the rubric.
type JudgedItem struct {
	Name   string  `json:"name"`
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}
