package llmtest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Done is the last event of a stream.
const Done = "data: [DONE]\n\n"

// Event returns a server-sent event with some JSON.
func Event(data string) string { return "data: " + data + "\n\n" }

// Delta returns the event for a piece of a message, which is given as JSON.
func Delta(piece string) string { return Event(`{"choices":[{"index":0,"delta":` + piece + `}]}`) }

// Token returns the event for a piece of text.
func Token(text string) string { return Delta(`{"content":` + encode(text) + `}`) }

// End returns the event with a finish reason.
func End(reason string) string {
	return Event(`{"choices":[{"index":0,"delta":{},"finish_reason":"` + reason + `"}]}`)
}

// Events returns an answer that streams texts as they are.
func Events(texts ...string) Answer {
	return Answer{Stream: func(send func(string)) {
		for _, text := range texts {
			send(text)
		}
	}}
}

// Hangup drops the connection of the call that is being answered.
func Hangup() { panic(http.ErrAbortHandler) }

// streamedFor streams a chat completion line by line, as OpenAI does: with usage only if it is asked for.
func (a Answer) streamedFor(call Call) Answer {
	var whole struct {
		Model   string
		Usage   json.RawMessage
		Choices []struct {
			Message      map[string]json.RawMessage
			FinishReason string `json:"finish_reason"`
			Error        json.RawMessage
		}
	}
	if a.Whole || a.Status > http.StatusOK || string(call.Fields["stream"]) != "true" || json.Unmarshal([]byte(a.Body), &whole) != nil ||
		len(whole.Choices) == 0 || whole.Choices[0].FinishReason == "" || whole.Choices[0].Error != nil {
		return a
	}
	choice, text := whole.Choices[0], ""
	if json.Unmarshal(choice.Message["content"], &text) == nil {
		delete(choice.Message, "content")
	}
	events := []string{Event(`{"model":` + encode(whole.Model) + `,"choices":[]}`), Delta(encode(choice.Message))}
	for line := range strings.Lines(text) {
		events = append(events, Token(line))
	}
	events = append(events, End(choice.FinishReason))
	if strings.Contains(string(call.Fields["stream_options"]), `"include_usage":true`) {
		events = append(events, Event(`{"choices":[],"usage":`+encode(whole.Usage)+`}`))
	}
	a.Stream = Events(append(events, Done)...).Stream
	return a
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // plain values cannot fail
	return string(encoded)
}
