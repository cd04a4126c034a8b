package jsonui

import (
	"encoding/json"
	"regexp"
	"strings"
)

// piece is a stretch of a text that is a JSON value, or was meant as one.
type piece struct {
	start, end int
	// apart is set if other text lies between it and the piece before.
	apart bool
}

var (
	// opening matches the start of a value, or of what is left of one. Prose in brackets does not match.
	opening = regexp.MustCompile(`^(?:\{\s*(?:["'{}/“]|\w+\s*:|$)|\[\s*(?:[{/]|$)|[}\],]+[ \t\r]*(?:\n|$)|"[^"\n]*"\s*:)`)
	// leadIn matches a tag, a delimiter, a fence or a colon, and the bracket after it.
	leadIn = regexp.MustCompile("(?:>|---|```\\w*|:)[ \t]*[{\\[]")
	// leadOut matches a closing tag or fence on a value's own line.
	leadOut = regexp.MustCompile("</a2ui[\\w-]*>|```[ \t\r]*$")
)

const blank = " \t\r\n"

// pieces finds the JSON in a text. Fences and tags count as prose, so a text gives the same pieces without them.
func (f Format) pieces(text string) (found []piece) {
	apart := true
	for at := skip(text, 0, blank); at < len(text); at = skip(text, at, blank) {
		if opening.MatchString(text[at:]) {
			end := endOfPiece(text, at)
			found = append(found, piece{at, end, apart})
			at, apart = end, false
			continue
		}
		at, apart = f.pastProse(text, at), true
	}
	return found
}

// pastProse returns the end of a line of prose, or where it leads into a message.
func (f Format) pastProse(text string, at int) int {
	const tries = 8
	end := endOfLine(text, at)
	for _, place := range leadIn.FindAllStringIndex(text[at:end], tries) {
		start := at + place[1] - 1
		if opening.MatchString(text[start:]) && f.Sign.MatchString(text[start:endOfPiece(text, start)]) {
			return start
		}
	}
	return end
}

func endOfPiece(text string, start int) int {
	length := valueLength(text[start:])
	if length == 0 || text[start] == '"' {
		return endOfBroken(text, start)
	}
	end := start + length
	if next := skip(text, end, " \t"); next < len(text) && strings.IndexByte(`}],"`, text[next]) >= 0 {
		return endOfBroken(text, end)
	}
	return end
}

// valueLength returns the length of the JSON value that a text starts with, or 0.
func valueLength(text string) int {
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.Decode(new(json.RawMessage)) != nil {
		return 0
	}
	return int(decoder.InputOffset())
}

// endOfBroken goes by the layout of the lines, since the brackets cannot be trusted.
func endOfBroken(text string, start int) (end int) {
	margin, isList := indentAt(text, start), text[start] == '['
	for at := start; ; {
		end = endOfLine(text, at)
		if place := leadOut.FindStringIndex(text[at:end]); place != nil {
			return at + place[0]
		}
		next := skip(text, end, blank)
		if next == len(text) || text[next] == '`' || text[next] == '<' {
			return end
		}
		continues := strings.IndexByte(`}],"`, text[next]) >= 0 || isList && text[next] == '{'
		if !continues && indentAt(text, next) <= margin {
			return end
		}
		at = next
	}
}

func indentAt(text string, at int) int {
	start := strings.LastIndexByte(text[:at], '\n') + 1
	return skip(text, start, " \t") - start
}

func endOfLine(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

func skip(text string, at int, characters string) int {
	return len(text) - len(strings.TrimLeft(text[at:], characters))
}
