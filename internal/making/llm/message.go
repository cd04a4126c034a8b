package llm

import "encoding/json"

// Role says who speaks.
type Role string

// The roles.
const (
	System     Role = "system"
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Message is one turn of a conversation.
type Message struct {
	Role Role
	Text string
	// Images follow the text of a [User] message.
	Images []Image
	// ToolCalls are those that an [Assistant] message asks for.
	ToolCalls []ToolCall
	// ToolCallID names the call that a [ToolResult] message answers.
	ToolCallID string

	reasoning reasoning
}

// Image is a PNG or a JPEG, and the words that introduce it.
type Image struct {
	Caption string
	Content []byte
}

// Tool is a function that the model may call.
type Tool struct {
	Name, Description string
	// Parameters is the JSON schema of its arguments, or nil for none. Gemini refuses an object in it
	// that has no properties.
	Parameters json.RawMessage
}

// ToolCall is the model's wish to call a tool.
type ToolCall struct {
	ID, Name string
	// Arguments is what the model wrote, which may not be valid JSON.
	Arguments string
	// extra holds Gemini's signature of its reasoning, which it wants back with the call.
	extra json.RawMessage
}
