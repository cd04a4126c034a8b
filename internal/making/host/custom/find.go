package custom

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/internal/making/reply"
)

// Find takes the last fenced block that is more than an aside, else the JSON among some words, else the whole reply.
func (anyOutput) Find(text string) reply.Output {
	return reply.Find(text, func(parts reply.Parts) reply.Output {
		if len(parts.Blocks) == 0 || json.Valid([]byte(parts.Text)) {
			return unfenced(parts.Text)
		}
		var chosen reply.Block
		longest := 0
		for _, block := range parts.Blocks {
			longest = max(longest, len(block.Content))
			if 2*len(block.Content) >= longest {
				chosen = block
			}
		}
		if !chosen.Closed && !json.Valid([]byte(chosen.Content)) {
			return reply.Output{Text: chosen.Content, Cut: "the code block is never closed"}
		}
		return reply.Output{Text: chosen.Content, MovedOn: true}
	})
}

var objectStart = regexp.MustCompile(`(?m)^\[?\s*\{\s*"`)

func unfenced(text string) reply.Output {
	if strings.TrimSpace(text) == "" {
		return reply.Output{}
	}
	start := objectStart.FindStringIndex(text)
	if start == nil {
		return reply.Output{Text: text}
	}
	rest := text[start[0]:]
	for decoder, end := json.NewDecoder(strings.NewReader(rest)), int64(0); ; end = decoder.InputOffset() {
		err := decoder.Decode(new(json.RawMessage))
		switch {
		case err == nil:
		case errors.Is(err, io.ErrUnexpectedEOF):
			return reply.Output{Text: rest, Cut: "the JSON stops before it is closed"}
		case 2*int(end) < len(text) || objectStart.MatchString(rest[end:]): // another language, or JSON with a fault that the host is to report
			return reply.Output{Text: text}
		default:
			return reply.Output{Text: rest[:end] + "\n", MovedOn: !errors.Is(err, io.EOF)}
		}
	}
}
