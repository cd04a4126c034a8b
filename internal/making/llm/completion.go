package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/remote"
)

// chunk is a whole answer, or one event of a stream.
type chunk struct {
	Model   string
	Error   json.RawMessage
	Usage   *wireUsage
	Choices []struct {
		Message, Delta part
		Error          json.RawMessage
		FinishReason   string `json:"finish_reason"`
	}
}

type wireUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

// part is the model's message, or the next piece of it.
type part struct {
	Content   content
	Refusal   string
	ToolCalls []callPart `json:"tool_calls"`
	reasoning
}

// parseChunk passes over a field of another type than ours, since services add their own under the same names.
func parseChunk(data []byte) (parsed chunk, err error) {
	err = json.Unmarshal(data, &parsed)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		err = nil
	}
	return parsed, err
}

// content is text, which some services send as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(c)) == nil {
		return nil
	}
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return errors.New("the content is not text")
	}
	for _, part := range parts {
		if part.Type == "text" {
			*c += content(part.Text)
		}
	}
	return nil
}

// completion gathers the answer to one try.
type completion struct {
	streamed      bool
	model, finish string
	usage         wireUsage
	text, refusal strings.Builder
	calls         toolCalls
	thoughts      thoughts
}

// brokenOff lists the finish reasons that mean a failure of the service, and not an end of the reply.
var brokenOff = []string{"error", "abort", "network_error", "insufficient_system_resource"}

// add takes in a chunk, and calls progress if the model wrote anything in it. The error is a [*remote.Fault].
func (c *completion) add(next chunk, progress func()) error {
	c.model = cmp.Or(next.Model, c.model)
	if next.Usage != nil && *next.Usage != (wireUsage{}) {
		c.usage = *next.Usage
	}
	failure := next.Error
	if len(next.Choices) > 0 {
		choice := next.Choices[0]
		written := choice.Message
		if c.streamed {
			written = choice.Delta
		}
		if c.write(written) {
			progress()
		}
		c.finish = cmp.Or(choice.FinishReason, c.finish)
		if isSet(choice.Error) {
			failure = choice.Error
		}
	}
	if message, _ := remote.Explain(failure); message != "" {
		return fault(failure)
	}
	if slices.Contains(brokenOff, c.finish) {
		return fault(fmt.Appendf(nil, "the model broke off (finish reason %q)", c.finish))
	}
	return nil
}

// fault describes an error inside a 200. One that names no status counts as an outage.
func fault(failure []byte) *remote.Fault {
	_, status := remote.Explain(failure)
	if json.Valid(failure) {
		failure = fmt.Appendf(nil, `{"error":%s}`, failure)
	}
	return &remote.Fault{Status: cmp.Or(status, http.StatusBadGateway), Body: failure}
}

// write reports whether a part held anything.
func (c *completion) write(next part) bool {
	c.text.WriteString(string(next.Content))
	c.refusal.WriteString(next.Refusal)
	c.thoughts.add(next.reasoning, c.streamed)
	for _, call := range next.ToolCalls {
		c.calls.add(call, c.streamed)
	}
	return len(next.Content)+len(next.Refusal)+len(next.ToolCalls)+len(next.Details)+next.length() > 0
}

// message returns what the model wrote in answer to a conversation of so many turns.
func (c *completion) message(turns int) Message {
	return Message{Role: Assistant, Text: c.text.String(), ToolCalls: c.calls.whole(turns), reasoning: c.thoughts.whole()}
}

// finishReason has one name for a limit on tokens.
func (c *completion) finishReason() string {
	if slices.Contains([]string{"max_tokens", "model_length"}, strings.ToLower(c.finish)) {
		return "length"
	}
	return c.finish
}
