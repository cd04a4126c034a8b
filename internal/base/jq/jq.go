// Package jq runs a user's jq expression on a data tree, with no environment, inputs or modules, and
// within a budget.
package jq

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/itchyny/gojq"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Program is a compiled expression.
type Program struct {
	Query *gojq.Query
	code  *gojq.Code
}

// Compile parses a program. Its errors quote the text.
func Compile(text string) (*Program, error) {
	query, err := gojq.Parse(text)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	code, err := gojq.Compile(query)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", text, err)
	}
	return &Program{query, code}, nil
}

// Run returns the expression's results. A table that it passes through keeps the order of its keys.
func (p *Program) Run(budget *Budget, input *datatree.Node) (nodes []*datatree.Node, err error) {
	known := tables{}
	results := p.code.RunWithContext(budget, known.value(input))
	for result, more := results.Next(); more && err == nil; result, more = results.Next() {
		if failure, failed := result.(error); failed {
			err = errors.New(strings.Join(strings.Fields(failure.Error()), " "))
		} else {
			nodes = append(nodes, known.node(result))
		}
	}
	if budget.Err() != nil {
		err = budget.Err() // also where the expression caught it
	}
	return nodes, err
}

// Holds reports whether a result is neither false nor null, as jq's select does.
func Holds(result *datatree.Node) bool {
	return result.Kind != datatree.Null && (result.Kind != datatree.Bool || result.Text == "true")
}

func syntaxError(text string, err error) error {
	var syntax *gojq.ParseError
	if !errors.As(err, &syntax) {
		return fmt.Errorf("%q: %w", text, err)
	}
	start := min(max(syntax.Offset-len(syntax.Token), 0), len(text))
	advice := ""
	switch rest := text[start:]; {
	case strings.HasPrefix(rest, "'"):
		advice = "; jq needs double quotes"
	case strings.Contains(text, "&&") || strings.Contains(text, "||") || strings.HasPrefix(rest, "!"):
		advice = `; jq writes "and", "or" and "| not"`
	}
	return fmt.Errorf("%q: %w at character %d%s", text, err, utf8.RuneCountInString(text[:start])+1, advice)
}
