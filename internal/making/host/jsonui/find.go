package jsonui

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/reply"
)

// Find takes the messages out of a reply, as they were written. Broken ones stay.
func (f Format) Find(text string) reply.Output {
	found := reply.Find(text, f.choose)
	// A broken piece can reach further once the prose after it is gone. The text only ever loses lines.
	for range 4 {
		again := reply.Find(found.Text, f.choose).Text
		if again == found.Text {
			break
		}
		found.Text = again
	}
	return found
}

func (f Format) choose(parts reply.Parts) reply.Output {
	text := parts.Text
	kept := f.ofMessages(text)
	if len(kept) == 0 {
		return reply.Output{}
	}
	var out strings.Builder
	for i, p := range kept {
		switch {
		case !p.apart:
			out.WriteString(text[kept[i-1].end:p.start])
		case i > 0:
			out.WriteByte('\n')
		}
		out.WriteString(text[p.start:p.end])
	}
	last := kept[len(kept)-1]
	found, after := strings.TrimRight(out.String(), blank), text[last.end:]
	if stopsMidway(text[last.start:last.end], after) {
		return reply.Output{Text: found, Cut: "the JSON stops in the middle of a value"}
	}
	inFence := len(parts.Blocks) > 0 && !parts.Blocks[len(parts.Blocks)-1].Closed
	return reply.Output{Text: found + "\n", MovedOn: !inFence && strings.TrimSpace(after) != ""}
}

// ofMessages returns each unbroken series of pieces that holds a message. Other JSON is part of the chatter.
func (f Format) ofMessages(text string) (kept []piece) {
	for rest := f.pieces(text); len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest[1:], func(p piece) bool { return p.apart })
		if length == 0 {
			length = len(rest)
		}
		if f.Sign.MatchString(text[rest[0].start:rest[length-1].end]) {
			kept = append(kept, rest[:length]...)
		}
		rest = rest[length:]
	}
	return kept
}

// stopsMidway tells a value that was cut off from a finished one that lacks a closing bracket.
func stopsMidway(value, after string) bool {
	value = strings.TrimRight(value, blank)
	if err := json.NewDecoder(strings.NewReader(value)).Decode(new(json.RawMessage)); !errors.Is(err, io.ErrUnexpectedEOF) {
		return false
	}
	closes := strings.HasSuffix(value, "}") || strings.HasSuffix(value, "]")
	nested := indentAt(value, len(value)) > 0
	return !closes || after == "" || nested && strings.TrimSpace(after) == ""
}

// Extension is that of a file with an output.
func (Format) Extension(output string) string {
	if json.Valid([]byte(output)) {
		return ".json"
	}
	return ".jsonl"
}
