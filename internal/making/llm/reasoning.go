package llm

import (
	"encoding/json"
	"strings"
)

// reasoning is what a model thought before a message, in the fields that its service uses. Several
// services refuse the next turn unless they get it back as it was.
type reasoning struct {
	// Content is DeepSeek's and llama.cpp's, and must go back even if it is empty.
	Content *string `json:"reasoning_content,omitempty"`
	// Text is Ollama's and vLLM's.
	Text string `json:"reasoning,omitempty"`
	// Details are OpenRouter's: blocks of text with signatures, and encrypted ones.
	Details []map[string]any `json:"reasoning_details,omitempty"`
	// Extra holds Gemini's signature.
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

func (r reasoning) present() bool {
	return r.Content != nil || r.Text != "" || len(r.Details) > 0 || r.Extra != nil
}

func (r reasoning) length() int {
	if r.Content == nil {
		return len(r.Text)
	}
	return max(len(*r.Content), len(r.Text))
}

// thoughts gathers the reasoning of a stream.
type thoughts struct {
	content, text strings.Builder
	hasContent    bool
	details       []map[string]any
	extra         json.RawMessage
}

// add takes in the next part. In a stream, a block of details may continue the one before it.
func (t *thoughts) add(part reasoning, streamed bool) {
	if part.Content != nil {
		t.hasContent = true
		t.content.WriteString(*part.Content)
	}
	t.text.WriteString(part.Text)
	if isSet(part.Extra) {
		t.extra = part.Extra
	}
	for _, block := range part.Details {
		if last := len(t.details) - 1; streamed && last >= 0 && continues(t.details[last], block) {
			extend(t.details[last], block)
		} else if block != nil {
			t.details = append(t.details, block)
		}
	}
}

// continues reports whether a block is more of the text of the one before. A signature covers the whole text, and ends it.
func continues(before, block map[string]any) bool {
	kind, _ := block["type"].(string)
	index, _ := block["index"].(float64)
	indexBefore, _ := before["index"].(float64)
	signature, _ := before["signature"].(string)
	return (kind == "reasoning.text" || kind == "reasoning.summary") && before["type"] == kind && index == indexBefore && signature == ""
}

func extend(block, more map[string]any) {
	for name, value := range more {
		if text, isText := value.(string); isText && (name == "text" || name == "summary") {
			before, _ := block[name].(string)
			block[name] = before + text
		} else if value != nil && value != "" {
			block[name] = value
		}
	}
}

func (t *thoughts) whole() reasoning {
	whole := reasoning{Text: t.text.String(), Details: t.details, Extra: t.extra}
	if t.hasContent {
		whole.Content = new(t.content.String())
	}
	return whole
}

func isSet(value json.RawMessage) bool { return value != nil && string(value) != "null" }
