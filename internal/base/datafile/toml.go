package datafile

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// The TOML library turns numbers into int64 and float64 and dates into time.Time, which loses
// digits and spelling. So each such literal is first wrapped in a string behind a mark.
const (
	numberMark = "\uFDD0"
	dateMark   = "\uFDD1"
)

var (
	// tomlToken matches strings, comments, dates, bare words and single characters.
	tomlToken = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|` +
		`\d{4}-\d\d-\d\d[ ]\d\d:[\w:.+-]+|[\w:.+-]+|.`)
	tomlDecimal = regexp.MustCompile(`^[+-]?(?:0|[1-9](?:_?\d)*)(?:\.\d(?:_?\d)*)?(?:[eE][+-]?\d(?:_?\d)*)?$`)
	tomlDate    = regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d(?:[Tt ]\d\d:\d\d[\d:.]*(?:[Zz]|[+-]\d\d:\d\d)?)?|\d\d:\d\d[\d:.]*)$`)
)

// ParseTOML reads a TOML document, keeping the order of keys and the spelling of numbers and dates.
func ParseTOML(text string) (*datatree.Node, error) {
	text = unfence(text)
	marked, err := markLiterals(text)
	if err != nil {
		return nil, err
	}
	var raw map[string]any
	meta, err := toml.Decode(marked, &raw)
	if parse := (toml.ParseError{}); errors.As(err, &parse) {
		return nil, atLine(text, parse.Position.Line, parse.Message+syntaxHint(parse.Message))
	} else if err != nil {
		return nil, err
	}
	order := map[string]int{}
	for i, key := range meta.Keys() {
		for n := range key {
			if path := "\x00" + strings.Join(key[:n+1], "\x00"); order[path] == 0 {
				order[path] = i + 1
			}
		}
	}
	node, err := fromTOML(raw, "", order)
	if err != nil {
		return nil, err
	}
	return node, checkDepth(node)
}

func syntaxHint(message string) string {
	if strings.HasPrefix(message, `expected value but found "`) {
		return "; a text needs quotes around it"
	}
	if strings.Contains(message, "escape") || strings.Contains(message, "hexadecimal digits after") {
		return `; write a path with / in place of \`
	}
	return ""
}

func markLiterals(text string) (string, error) {
	var open []byte // the arrays and inline tables that are open
	inValue, deepest, dots := false, 0, 0
	marked := tomlToken.ReplaceAllStringFunc(text, func(token string) string {
		// The library takes quadratic time over a long dotted key.
		if inValue || token == "\n" {
			dots = 0
		} else if !strings.ContainsAny(token[:1], `"'#`) {
			dots += strings.Count(token, ".")
			deepest = max(deepest, dots)
		}
		switch {
		case token == "=":
			inValue = true
		case token == "\n" && len(open) == 0:
			inValue = false
		case token == "{" || token == "[" && inValue:
			open, inValue = append(open, token[0]), token == "["
			deepest = max(deepest, len(open))
		case (token == "}" || token == "]") && len(open) > 0:
			open, inValue = open[:len(open)-1], true
		case token == "," && len(open) > 0:
			inValue = open[len(open)-1] == '['
		case inValue && tomlDecimal.MatchString(token):
			return `"` + numberMark + strings.ReplaceAll(strings.TrimPrefix(token, "+"), "_", "") + `"`
		case inValue && tomlDate.MatchString(token):
			return `"` + dateMark + token + `"`
		}
		return token
	})
	if deepest > datatree.MaxDepth {
		return "", errTooDeep
	}
	return marked, nil
}

func fromTOML(value any, path string, order map[string]int) (*datatree.Node, error) {
	switch value := value.(type) {
	case string:
		if digits, ok := strings.CutPrefix(value, numberMark); ok && tomlDecimal.MatchString(digits) {
			return &datatree.Node{Kind: datatree.Number, Text: digits}, nil
		}
		return &datatree.Node{Kind: datatree.String, Text: strings.TrimPrefix(value, dateMark)}, nil
	case bool:
		return &datatree.Node{Kind: datatree.Bool, Text: strconv.FormatBool(value)}, nil
	case int64: // hexadecimal, octal or binary
		return &datatree.Node{Kind: datatree.Number, Text: big.NewInt(value).String()}, nil
	case []map[string]any:
		return listFromTOML(value, path, order)
	case []any:
		return listFromTOML(value, path, order)
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		slices.SortStableFunc(keys, func(a, b string) int { return order[path+"\x00"+a] - order[path+"\x00"+b] })
		node := &datatree.Node{Kind: datatree.Object}
		for _, key := range keys {
			item, err := fromTOML(value[key], path+"\x00"+key, order)
			if err != nil {
				return nil, err
			}
			node.Add(key, item)
		}
		return node, nil
	}
	return nil, fmt.Errorf("%s: %v is not a value that data can hold; put it in quotes",
		strings.ReplaceAll(strings.TrimPrefix(path, "\x00"), "\x00", "."), value)
}

func listFromTOML[T any](values []T, path string, order map[string]int) (*datatree.Node, error) {
	node := &datatree.Node{Kind: datatree.List}
	for _, value := range values {
		item, err := fromTOML(value, path, order)
		if err != nil {
			return nil, err
		}
		node.Items = append(node.Items, item)
	}
	return node, nil
}
