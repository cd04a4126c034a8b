package jsonui

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/making/host"
)

// Message is one message of an output, out of any list or object that wraps it.
type Message struct {
	Value json.RawMessage `json:"value"`
	// Lines has the line of the message under "", and by JSON Pointer that of each part on another line than its parent.
	Lines map[string]int `json:"lines"`
}

// Stream is an output as it was read.
type Stream struct {
	Messages []Message
	// Faults are the places that are not JSON.
	Faults []host.Fault
}

// Read returns the messages of an output that Find gave. From a broken place it saves those that are whole.
func (f Format) Read(output string) Stream {
	r := reader{Format: f, text: output}
	for at := range len(output) {
		if output[at] == '\n' {
			r.breaks = append(r.breaks, at)
		}
	}
	var stream Stream
	for _, p := range f.pieces(output) {
		var syntax *json.SyntaxError
		whole := span{start: p.start, text: strings.TrimRight(output[p.start:p.end], blank)}
		if errors.As(json.Unmarshal([]byte(whole.text), new(json.RawMessage)), &syntax) {
			stream.Faults = append(stream.Faults, r.fault(whole, syntax))
			stream.Messages = append(stream.Messages, r.salvage(whole)...)
		} else {
			stream.Messages = append(stream.Messages, r.unwrap(whole)...)
		}
	}
	return stream
}

type reader struct {
	Format
	text string
	// breaks are the offsets of the text's line breaks.
	breaks []int
}

// span is a value with its offset in the output, and its key or index in its parent.
type span struct {
	key   string
	start int
	text  string
}

func (r reader) lineAt(offset int) int {
	before, _ := slices.BinarySearch(r.breaks, offset)
	return before + 1
}

func (r reader) fault(broken span, syntax *json.SyntaxError) host.Fault {
	const shown = 40
	end := min(int(syntax.Offset), len(broken.text))
	near := strings.Join(strings.Fields(strings.ToValidUTF8(broken.text[max(0, end-shown):end], "")), " ")
	cause := strings.Replace(syntax.Error(), "unexpected end of JSON input", "a bracket or a quote is never closed", 1)
	return host.Fault{Message: fmt.Sprintf("not valid JSON: %s, at `%s`", cause, near), Line: r.lineAt(broken.start + max(0, end-1))}
}

func (r reader) salvage(broken span) (messages []Message) {
	// Each try may read to the end, so their number is bounded.
	for at, failures := 0, 0; at < len(broken.text) && failures < 100; at++ {
		if broken.text[at] != '{' {
			continue
		}
		length := valueLength(broken.text[at:])
		if length == 0 {
			failures++
			continue
		}
		if value := (span{start: broken.start + at, text: broken.text[at : at+length]}); r.isMessage(value) {
			messages = append(messages, r.message(value))
		}
		at += length - 1
	}
	return messages
}

func (r reader) isMessage(value span) bool {
	return slices.ContainsFunc(value.parts(), func(part span) bool { return slices.Contains(r.Keys, part.key) })
}

// unwrap returns the messages in a list or in an object's member. Any other value is taken as one, to be reported.
func (r reader) unwrap(value span) (messages []Message) {
	if value.text[0] == '[' {
		for _, part := range value.parts() {
			messages = append(messages, r.message(part))
		}
		return messages
	}
	if !r.isMessage(value) {
		for _, part := range value.parts() {
			if r.isMessage(part) || part.text[0] == '[' && slices.ContainsFunc(part.parts(), r.isMessage) {
				return r.unwrap(part)
			}
		}
	}
	return []Message{r.message(value)}
}

func (r reader) message(value span) Message {
	message := Message{json.RawMessage(value.text), map[string]int{"": r.lineAt(value.start)}}
	r.addLines(message.Lines, "", value)
	return message
}

var escapeKey = strings.NewReplacer("~", "~0", "/", "~1")

func (r reader) addLines(lines map[string]int, pointer string, value span) {
	const deepest = 12
	if !strings.Contains(value.text, "\n") || strings.Count(pointer, "/") == deepest {
		return
	}
	for _, part := range value.parts() {
		inner := pointer + "/" + escapeKey.Replace(part.key)
		if line := r.lineAt(part.start); line != r.lineAt(value.start) {
			lines[inner] = line
		}
		r.addLines(lines, inner, part)
	}
}

// parts returns the members of a valid object or list.
func (s span) parts() (parts []span) {
	decoder := json.NewDecoder(strings.NewReader(s.text))
	open, _ := decoder.Token()
	if _, hasParts := open.(json.Delim); !hasParts {
		return nil
	}
	for decoder.More() {
		key := strconv.Itoa(len(parts))
		if open == json.Delim('{') {
			token, _ := decoder.Token()
			key, _ = token.(string)
		}
		var value json.RawMessage
		_ = decoder.Decode(&value) // the whole is valid
		end := int(decoder.InputOffset())
		parts = append(parts, span{key, s.start + end - len(value), s.text[end-len(value) : end]})
	}
	return parts
}
