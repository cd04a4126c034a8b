package results

// Generation says how a live generator produced a page.
type Generation struct {
	Model        string `json:"model,omitempty"`
	LatencyMS    int64  `json:"latency_ms"`
	InputTokens  int    `json:"input_tokens,omitempty"`
	OutputTokens int    `json:"output_tokens,omitempty"`
	FinishReason string `json:"finish_reason,omitempty"`
	// Cost is in the currency of the configured prices, and nil without them.
	Cost *float64 `json:"cost,omitempty"`
}

// Judgement is a model's opinion of a page. It never changes a finding.
type Judgement struct {
	Model string `json:"model"`
	// Score is the mean of the items' scores, from 1 to 10.
	Score float64      `json:"score,omitempty"`
	Items []JudgedItem `json:"items,omitempty"`
	// Error says why there is no score.
	Error string `json:"error,omitempty"`
}

// JudgedItem is the judge's answer on one item of the rubric.
type JudgedItem struct {
	Name   string  `json:"name"`
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}
