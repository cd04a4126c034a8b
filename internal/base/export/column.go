// Package export takes a request, its data and its answer out of a row that another tool exported: a line
// of a chat log, a trace, or a row of a spreadsheet.
package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/jq"
)

// Column is a place in a row: the name of a column, a dotted path, or a jq expression.
type Column struct {
	text    string
	program *jq.Program
	// invalid says why the text is no expression. That matters only if no column has it as its name.
	invalid error
}

var plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_ .#/-]*$`)

// NewColumn accepts any text. One that means nothing is an error of [Column.Read].
func NewColumn(text string) *Column {
	c := &Column{text: text}
	if !plainName.MatchString(text) {
		c.program, c.invalid = jq.Compile(text)
	}
	return c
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
		if values, err = c.program.Run(jq.NewBudget(row), row); err != nil {
			return nil, fmt.Errorf("%q fails: %w", c.text, err)
		}
	default:
		values = []*datatree.Node{at(row, strings.Split(c.text, ".")...)}
	}
	return slices.DeleteFunc(values, isNull), nil
}

var firstKey = regexp.MustCompile(`\.(?:\[?"([^"]+)"|([\pL_][\pL\pN_]*))`)

// Uses reports whether the column seems to read a key of the row.
func (c *Column) Uses(key string) bool {
	if c.program == nil {
		first, _, _ := strings.Cut(c.text, ".")
		return strings.EqualFold(key, c.text) || strings.EqualFold(key, first)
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

// at follows keys from a node. It returns null where they lead nowhere.
func at(node *datatree.Node, keys ...string) *datatree.Node {
	for _, key := range keys {
		if node = Cell(node, key); node == nil {
			return &datatree.Node{}
		}
	}
	return node
}

func isNull(node *datatree.Node) bool { return node.Kind == datatree.Null }
