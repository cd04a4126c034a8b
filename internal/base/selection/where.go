package selection

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/itchyny/gojq"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// reject marks the records that fail a jq test.
func (l *List) reject(list *datatree.Node, where string) error {
	if strings.TrimSpace(where) == "" {
		return nil
	}
	query, err := gojq.Parse(where)
	if err != nil {
		return syntaxError(where, err)
	}
	// With no options, the code has no environment, inputs or modules.
	code, err := gojq.Compile(query)
	if err != nil {
		return fmt.Errorf("%q: %w%s", where, err, forgottenDot(err, list))
	}
	if err := findSlip(query, list); err != nil {
		return fmt.Errorf("%q: %w", where, err)
	}
	budget := newBudget(list)
	for i, record := range list.Items {
		passed, err := passes(code.RunWithContext(budget, plain(record)))
		if budget.Err() != nil {
			err = budget.Err() // also where the expression caught it
		}
		if err != nil {
			return fmt.Errorf("%q fails at %s: %s", where, l.Records[i].Path, strings.Join(strings.Fields(err.Error()), " "))
		}
		if !passed {
			l.Records[i].Standing = Rejected
		}
	}
	return nil
}

// passes reports whether one of a test's results is neither false nor null, as jq's select does.
func passes(results gojq.Iter) (bool, error) {
	passed := false
	for result, more := results.Next(); more; result, more = results.Next() {
		if err, failed := result.(error); failed {
			return false, err
		}
		passed = passed || result != nil && result != false
	}
	return passed, nil
}

func syntaxError(where string, err error) error {
	var syntax *gojq.ParseError
	if !errors.As(err, &syntax) {
		return fmt.Errorf("%q: %w", where, err)
	}
	start := min(max(syntax.Offset-len(syntax.Token), 0), len(where))
	advice := ""
	switch rest := where[start:]; {
	case strings.HasPrefix(rest, "'"):
		advice = "; jq needs double quotes"
	case strings.Contains(where, "&&") || strings.Contains(where, "||") || strings.HasPrefix(rest, "!"):
		advice = `; jq writes "and", "or" and "| not"`
	}
	return fmt.Errorf("%q: %w at character %d%s", where, err, utf8.RuneCountInString(where[:start])+1, advice)
}

// plain returns a node as the values that gojq works on.
func plain(node *datatree.Node) any {
	switch node.Kind {
	case datatree.Bool:
		return node.Text == "true"
	case datatree.Number:
		return json.Number(node.Text)
	case datatree.String:
		return node.Text
	case datatree.List:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = plain(item)
		}
		return items
	case datatree.Object:
		table := make(map[string]any, len(node.Keys))
		for i, key := range node.Keys {
			table[key] = plain(node.Items[i])
		}
		return table
	}
	return nil
}
