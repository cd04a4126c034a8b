package datafile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

func parseJSON(text string) (*datatree.Node, error) {
	node, err := datatree.ParseJSON([]byte(text))
	if syntax := (datatree.SyntaxError{}); errors.As(err, &syntax) {
		return nil, atLine(text, syntax.Line, syntax.Cause)
	}
	return node, err
}

// parseJSONLines reads a list with one item on each line.
func parseJSONLines(text string) (*datatree.Node, error) {
	list := &datatree.Node{Kind: datatree.List}
	err := eachLine(text, func(item *datatree.Node, broken error) error {
		list.Items = append(list.Items, item)
		return broken
	})
	if err != nil {
		return nil, err
	}
	return list, nil
}

func eachLine(text string, visit Visit) error {
	first := true
	for i, line := range strings.Split(text, "\n") {
		// Files that were joined keep a byte-order mark each.
		line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
		if line == "" {
			continue
		}
		item, broken := datatree.ParseJSON([]byte(line))
		if syntax := (datatree.SyntaxError{}); errors.As(broken, &syntax) {
			broken = explained(line, i+1, syntax.Cause)
		} else {
			broken = checkDepth(&datatree.Node{Kind: datatree.List, Items: []*datatree.Node{item}})
		}
		if broken != nil && first {
			if _, whole := parseJSON(text); whole == nil && item == nil {
				return fmt.Errorf("%w; the file is one JSON value over several lines, so its name should end in .json", broken)
			}
		}
		if err := visit(item, broken); err != nil {
			return err
		}
		first = false
	}
	return nil
}
