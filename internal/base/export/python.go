package export

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

var (
	pythonToken = regexp.MustCompile(`(?s)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(?:True|False|None|nan|NaN)\b|,\s*\)|[()]`)
	pythonWords = map[string]string{"True": "true", "False": "false", "None": "null", "nan": "null", "NaN": "null", "(": "[", ")": "]"}
)

// parsePython reads a dict or a list of plain values as Python prints it, or returns nil.
func parsePython(text string) *datatree.Node {
	node, err := datatree.ParseJSON([]byte(pythonToken.ReplaceAllStringFunc(text, func(token string) string {
		switch token[0] {
		case '\'', '"':
			return pythonString(token)
		case ',':
			return "]"
		}
		return pythonWords[token]
	})))
	if err != nil {
		return nil
	}
	return node
}

// pythonString returns a string literal as JSON, or as it is if it has an escape that is not known.
func pythonString(literal string) string {
	var text strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		char, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			return literal
		}
		text.WriteRune(char)
		rest = tail
	}
	return string((&datatree.Node{Kind: datatree.String, Text: text.String()}).JSON())
}
