package datafile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// notation is one way to write numbers.
type notation struct {
	number *regexp.Regexp
	// proof matches a number that could not be read in the other notation.
	proof  *regexp.Regexp
	toJSON *strings.Replacer
}

var (
	// An exponent needs its sign, as spreadsheets write it, so that a code such as 12E3 stays text.
	plainNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]\d+)?$`)
	code        = regexp.MustCompile(`^[\w.+-]*\d[\w.+-]*$`)

	// pointOrThousands is a number whose point may set off thousands.
	pointOrThousands = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)

	asInJSON     = notation{number: plainNumber, toJSON: strings.NewReplacer()}
	decimalPoint = notation{
		regexp.MustCompile(`^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$`),
		regexp.MustCompile(`\.(?:\d{1,2}|\d{4,})$|^-?0\.|,.*[.,]`),
		strings.NewReplacer(",", ""),
	}
	decimalComma = notation{
		regexp.MustCompile(`^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. \x{a0}\x{202f}]\d{3})+)(?:,\d+)?$`),
		regexp.MustCompile(`,(?:\d{1,2}|\d{4,})$|^-?0,|[^\d-].*,`),
		strings.NewReplacer(",", ".", ".", "", " ", "", "\u00a0", "", "\u202f", ""),
	}
)

// evidence is what the cells of a column say about a notation.
type evidence struct{ proved, refuted, hasCode bool }

func (e *evidence) add(n notation, cell string) {
	if n.number.MatchString(cell) {
		e.proved = e.proved || n.proof != nil && n.proof.MatchString(cell)
		return
	}
	e.refuted = e.refuted || strings.ContainsAny(cell, "0123456789")
	e.hasCode = e.hasCode || code.MatchString(cell)
}

// column turns cells into values, once it has seen them all. A number keeps every digit. A single code
// such as 007, 1.2.3 or A12 leaves the whole column as text. 1,234 stays text unless another cell
// tells what its comma means, and so does 1.234 in a file that may have decimal commas.
type column struct {
	commaSeparated      bool
	plain, point, comma evidence
	// hasDecimal is set by a point that cannot set off thousands, and hasWords by a cell that is no boolean.
	hasDecimal, hasWords bool
}

func (c *column) see(cell string) {
	c.plain.add(asInJSON, cell)
	c.point.add(decimalPoint, cell)
	c.comma.add(decimalComma, cell)
	c.hasDecimal = c.hasDecimal || strings.Contains(cell, ".") && plainNumber.MatchString(cell) && !pointOrThousands.MatchString(cell)
	c.hasWords = c.hasWords || !slices.Contains([]string{"", "true", "false"}, strings.ToLower(cell))
}

func (c *column) value(cell string) *datatree.Node {
	written, seen, unsure := asInJSON, c.plain, !c.commaSeparated && !c.hasDecimal
	if c.point.proved && !c.point.refuted {
		written, seen, unsure = decimalPoint, c.point, false
	} else if !c.commaSeparated && c.comma.proved && !c.comma.refuted {
		written, seen, unsure = decimalComma, c.comma, false
	}
	switch {
	case cell == "":
		return &datatree.Node{}
	case !c.hasWords:
		return &datatree.Node{Kind: datatree.Bool, Text: strings.ToLower(cell)}
	case !seen.hasCode && written.number.MatchString(cell) && (!unsure || !pointOrThousands.MatchString(cell)):
		return &datatree.Node{Kind: datatree.Number, Text: written.toJSON.Replace(cell)}
	}
	return &datatree.Node{Kind: datatree.String, Text: cell}
}

// columns are those of one table.
type columns struct {
	header row
	all    []column
}

func newColumns(header row, separator rune) columns {
	return columns{header, slices.Repeat([]column{{commaSeparated: separator == ','}}, header.width())}
}

func (c columns) see(r row) {
	for i := range c.all {
		c.all[i].see(r.cells[i])
	}
}

func (c columns) object(r row) *datatree.Node {
	object := &datatree.Node{Kind: datatree.Object}
	for i := range c.all {
		if name := c.header.cells[i]; name != "" {
			object.Add(name, c.all[i].value(r.cells[i]))
		}
	}
	return object
}
