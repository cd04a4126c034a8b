package reply

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Output is the part of a reply that a host shows.
type Output struct {
	Text string
	// Cut says how the text shows that it was cut off, and is empty if it is whole.
	Cut string
	// MovedOn is set when the output is whole and the reply has plainly gone on to other things.
	MovedOn bool
}

// Finished takes in why a model stopped. At the token limit, an output is cut off unless it had moved on.
func (o Output) Finished(reason string) Output {
	if limited := strings.EqualFold(reason, "length") || strings.EqualFold(reason, "max_tokens"); limited && !o.MovedOn {
		o.Cut = "the model reached its token limit; raise max_tokens"
	}
	return o
}

// Block is one fenced block of a reply.
type Block struct {
	// Label is the line before the fence and the fence's own, where a file's name would stand.
	Label string
	// Language is in lower case, and may be empty.
	Language string
	Content  string
	Closed   bool
}

// Parts is a reply for a host of something other than HTML to choose from.
type Parts struct {
	// Text is the reply without the model's reasoning, and Blocks are its fenced blocks.
	Text   string
	Blocks []Block
}

const stillReasoning = "the reply stops while the model is still reasoning"

// endOfReasoning matches the closing tag on a line of its own, as when a server leaves out the opening one.
var endOfReasoning = regexp.MustCompile(`(?im)^</` + reasoningTags + `>[ \t\r]*$`)

// Find has choose take the output from the parts of a reply. It is not called if the model is still reasoning.
func Find(text string, choose func(Parts) Output) Output {
	text = strings.TrimPrefix(text, "\uFEFF")
	if wrapped := ""; json.Unmarshal([]byte(text), &wrapped) == nil {
		text = wrapped
	}
	end := endOfReasoning.FindStringIndex(text)
	if reasoningStart.MatchString(text) {
		if end = reasoningEnd.FindStringIndex(text); end == nil {
			return Output{Cut: stillReasoning}
		}
	}
	if end != nil {
		return Find(strings.TrimLeft(text[end[1]:], " \t\r\n"), choose)
	}
	parts := Parts{Text: text}
	for _, b := range splitBlocks(text) {
		parts.Blocks = append(parts.Blocks, Block{b.label, b.language, b.content, b.closed})
	}
	return choose(parts)
}
