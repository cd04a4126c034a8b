package llm

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
)

type object = map[string]any

// body returns a chat request. The user's own fields replace the optional ones.
func (c *Client) body(request Request, optional object, withReasoning bool) ([]byte, error) {
	fields := maps.Clone(optional)
	for name, value := range c.extraBody {
		fields[name] = value
	}
	var messages []wireMessage
	for _, message := range request.Messages {
		if !withReasoning {
			message.reasoning = reasoning{}
		}
		messages = append(messages, toWire(message))
	}
	fields["model"], fields["messages"] = c.service.Model, messages
	if len(request.Tools) > 0 {
		fields["tools"] = wireTools(request.Tools)
	}
	// Some servers stream unless they are told not to, and OpenAI refuses options for a stream that is none.
	if fields[stream] == nil {
		fields[stream] = false
		delete(fields, streamOptions)
	}
	return json.Marshal(fields)
}

type wireMessage struct {
	Content    any      `json:"content,omitempty"`
	Role       Role     `json:"role"`
	ToolCallID string   `json:"tool_call_id,omitempty"`
	ToolCalls  []object `json:"tool_calls,omitempty"`
	reasoning
}

func toWire(message Message) wireMessage {
	wire := wireMessage{Role: message.Role, ToolCallID: message.ToolCallID, reasoning: message.reasoning}
	if len(wire.Details) > 0 {
		wire.Text = "" // it only repeats them
	}
	switch {
	case len(message.Images) > 0:
		wire.Content = wireParts(message)
	case message.Text != "" || len(message.ToolCalls) == 0:
		// Some services refuse empty content.
		wire.Content = cmp.Or(message.Text, "(empty)")
	}
	for _, call := range message.ToolCalls {
		// Servers parse the arguments of earlier calls, and refuse the conversation if they cannot.
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}"
		}
		fields := object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}}
		if call.extra != nil {
			fields["extra_content"] = call.extra
		}
		wire.ToolCalls = append(wire.ToolCalls, fields)
	}
	return wire
}

func wireParts(message Message) []object {
	var parts []object
	say := func(text string) {
		if text != "" {
			parts = append(parts, object{"type": "text", "text": text})
		}
	}
	say(message.Text)
	for _, image := range message.Images {
		say(image.Caption)
		address := "data:" + http.DetectContentType(image.Content) + ";base64," + base64.StdEncoding.EncodeToString(image.Content)
		parts = append(parts, object{"type": "image_url", "image_url": object{"url": address}})
	}
	return parts
}

func wireTools(tools []Tool) []object {
	type function struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
	}
	var wire []object
	for _, tool := range tools {
		wire = append(wire, object{"type": "function", "function": function(tool)})
	}
	return wire
}
