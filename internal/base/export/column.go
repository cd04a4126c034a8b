// Package export takes a request, its data and its answer out of a row that another tool exported: a line
// of a chat log, a trace, or a row of a spreadsheet.
package export

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/jq"
)

// Column is a place in a row: the name of a column, a dotted path, or a jq expression.
type Column struct {
	text string
	// path has the keys and indexes of a text that is no expression.
	path    []string
	program *jq.Program
	// invalid says why the text is no expression. That matters only if no column has it as its name.
	invalid error
}

var (
	plainPath = regexp.MustCompile(`^[\pL\pN_](?:[\pL\pM\pN_ .#/-]|\[-?\d+\])*$`)
	indexes   = strings.NewReplacer("[", ".", "]", "")
)

// NewColumn accepts any text. One that means nothing is an error of [Column.Read].
func NewColumn(text string) *Column {
	c := &Column{text: text}
	if plainPath.MatchString(text) {
		c.path = strings.Split(indexes.Replace(text), ".")
		return c
	}
	if c.program, c.invalid = jq.Compile(text); c.invalid != nil {
		if _, err := jq.Compile("." + text); err == nil {
			c.invalid = fmt.Errorf("%q is no column or plain path; a jq expression starts with a dot, as in %q", text, "."+text)
		}
	}
	return c
}

// Iterates reports whether the column goes through a list, as .rows[] does, so that it may give any number of values.
func (c *Column) Iterates() bool { return c.program != nil && iterates(c.program.Query) }

func iterates(query *gojq.Query) bool {
	switch {
	case query == nil:
		return false
	case query.Term == nil:
		return iterates(query.Left) || iterates(query.Right)
	}
	return iterates(query.Term.Query) || slices.ContainsFunc(query.Term.SuffixList, func(suffix *gojq.Suffix) bool { return suffix.Iter })
}

// Run runs an expression on a row. If that fails, it tries again with all JSON texts in the row decoded, so that a path can lead into them.
func Run(program *jq.Program, row *datatree.Node) ([]*datatree.Node, error) {
	budget := jq.NewBudget(row)
	values, err := program.Run(budget, row)
	if err != nil && budget.Err() == nil {
		return program.Run(budget, deeplyDecoded(row))
	}
	return values, err
}

func (c *Column) String() string { return c.text }

// Read returns the values at the column's place that are not null.
func (c *Column) Read(row *datatree.Node) (values []*datatree.Node, err error) {
	switch cell := Cell(row, c.text); {
	case cell != nil:
		values = []*datatree.Node{cell}
	case c.invalid != nil:
		return nil, c.invalid
	case c.program != nil:
		if values, err = Run(c.program, row); err != nil {
			return nil, fmt.Errorf("%q fails: %w", c.text, err)
		}
	default:
		values = []*datatree.Node{at(row, c.path)}
	}
	return slices.DeleteFunc(values, isNull), nil
}

var firstKey = regexp.MustCompile(`\.(?:\[?"([^"]+)"|([\pL_][\pL\pN_]*))`)

// Uses reports whether the column seems to read a key of the row.
func (c *Column) Uses(key string) bool {
	if c.program == nil {
		return strings.EqualFold(key, c.text) || len(c.path) > 0 && strings.EqualFold(key, c.path[0])
	}
	return key == c.text || slices.ContainsFunc(firstKey.FindAllStringSubmatch(c.text, -1), func(match []string) bool { return match[1]+match[2] == key })
}

// Cell returns the value of a row's key, whatever its case, or nil.
func Cell(row *datatree.Node, key string) *datatree.Node {
	if exact := row.Get(key); exact != nil {
		return exact
	}
	if i := slices.IndexFunc(row.Keys, func(other string) bool { return strings.EqualFold(other, key) }); i >= 0 {
		return row.Items[i]
	}
	return nil
}

// at follows keys and indexes from a node, also into texts that hold JSON. It returns null where they lead nowhere.
func at(node *datatree.Node, path []string) *datatree.Node {
	for _, step := range path {
		node = Decoded(node)
		index, err := strconv.Atoi(step)
		if index < 0 {
			index += len(node.Items)
		}
		if node.Kind == datatree.List && err == nil && index >= 0 && index < len(node.Items) {
			node = node.Items[index]
		} else if node = Cell(node, step); node == nil {
			return &datatree.Node{}
		}
	}
	return node
}

func isNull(node *datatree.Node) bool { return node.Kind == datatree.Null }
