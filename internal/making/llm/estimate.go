package llm

// EstimateTokens is a rough count of a conversation, for when the service gives none.
func EstimateTokens(messages ...Message) int {
	const bytesPerToken, tokensPerImage = 4, 1500
	tokens := 0
	for _, message := range messages {
		tokens += 1 + (len(message.Text)+message.reasoning.length())/bytesPerToken + len(message.Images)*tokensPerImage
		for _, call := range message.ToolCalls {
			tokens += len(call.Arguments) / bytesPerToken
		}
	}
	return tokens
}

// estimateLost guesses what a failed try was billed. A model may write on after the connection is
// gone, so it counts as a page at least.
func (c *Client) estimateLost(request Request, received Message) Usage {
	page := 4000
	if c.service.MaxTokens > 0 {
		page = min(page, c.service.MaxTokens)
	}
	return c.priced(EstimateTokens(request.Messages...), max(page, EstimateTokens(received)))
}
