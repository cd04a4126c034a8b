package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// callPart is a tool call, or the next piece of one.
type callPart struct {
	Index    *int
	ID       string
	Function struct {
		Name string
		// Arguments is JSON in a string, or from some servers the JSON itself.
		Arguments json.RawMessage
	}
	Extra json.RawMessage `json:"extra_content"`
}

// toolCalls gathers the calls of a reply.
type toolCalls []*indexedCall

type indexedCall struct {
	ToolCall
	index *int
}

func (t *toolCalls) add(next callPart, streamed bool) {
	piece := ToolCall{ID: next.ID, Name: next.Function.Name}
	if json.Unmarshal(next.Function.Arguments, &piece.Arguments) != nil {
		piece.Arguments = string(next.Function.Arguments)
	}
	call := t.last(next.Index)
	if !streamed || call == nil || call.endsBefore(piece) {
		call = &indexedCall{index: next.Index}
		*t = append(*t, call)
	}
	call.ID, call.Name = cmp.Or(call.ID, piece.ID), cmp.Or(call.Name, piece.Name)
	call.Arguments += piece.Arguments
	if isSet(next.Extra) {
		call.extra = next.Extra
	}
}

// last returns the latest call with an index, or the latest of all for none.
func (t toolCalls) last(index *int) *indexedCall {
	for _, call := range slices.Backward(t) {
		if index == nil || call.index != nil && *call.index == *index {
			return call
		}
	}
	return nil
}

// endsBefore reports whether a piece starts another call. The index cannot tell: Gemini leaves it out,
// or gives every call 0.
func (c *indexedCall) endsBefore(piece ToolCall) bool {
	if c.Name == "" || piece.Name == "" {
		return false
	}
	return piece.Name != c.Name || piece.ID != "" && piece.ID != c.ID ||
		strings.HasPrefix(piece.Arguments, "{") && json.Valid([]byte(c.Arguments))
}

// whole returns the calls, each with an id that is unique in a conversation of so many turns.
func (t toolCalls) whole(turns int) []ToolCall {
	var calls []ToolCall
	for i, gathered := range t {
		call := gathered.ToolCall
		call.ID, call.Arguments = cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", turns, i)), cmp.Or(call.Arguments, "{}")
		calls = append(calls, call)
	}
	return calls
}
