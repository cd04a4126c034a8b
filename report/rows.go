package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// maxTags is the most tags that a summary lists.
const maxTags = 12

// sliceTable has a row for each of a record's first tags, and a column for each generator.
func sliceTable(record *results.Record) (header []string, rows [][]string, more int) {
	header = []string{"Tag"}
	for _, slice := range record.Slices {
		if !slices.Contains(header[1:], slice.Generator) {
			header = append(header, slice.Generator)
		}
	}
	for i, slice := range record.Slices {
		if i == 0 || slice.Tag != record.Slices[i-1].Tag {
			rows = append(rows, slices.Repeat([]string{"–"}, len(header)))
			rows[len(rows)-1][0] = cmp.Or(slice.Tag, "(all)")
		}
		rows[len(rows)-1][1+slices.Index(header[1:], slice.Generator)] = slice.PassRate.Text
	}
	rows, more = first(rows, 1+maxTags)
	return header, rows, more
}

// rowGates returns the gates on rows, named with their generators if there are several.
func rowGates(record *results.Record) (gates []results.Gate) {
	name := words.NamerFor(record)
	for _, gate := range record.RowGates {
		if gate.Generator != "" {
			gate.Name = name(gate.Name, gate.Generator)
		}
		gates = append(gates, gate.Gate)
	}
	return gates
}

func (t terminal) rows(record *results.Record) {
	if len(record.Slices)+len(record.RowGates) == 0 {
		return
	}
	t.line("\n%s", t.bold("Rows that pass"))
	if header, rows, more := sliceTable(record); len(rows) > 0 {
		t.table(header, rows)
		t.more(more, "  ")
	}
	t.gates(rowGates(record))
}

func (m *markdown) rows(record *results.Record) {
	if len(record.Slices)+len(record.RowGates) == 0 {
		return
	}
	m.line("\n### Rows that pass")
	if header, rows, more := sliceTable(record); len(rows) > 0 {
		for i, name := range header {
			header[i] = prose(name)
		}
		m.table(header, rows)
		m.more(more)
	}
	for _, gate := range rowGates(record) {
		m.line("- %s %s", signs[mark(gate)].emoji, prose(gateLine(gate)))
	}
}

func gateLine(gate results.Gate) string {
	return plain.Line(fmt.Sprintf("%s %s: %s, needs %s", gate.Name, spoken(results.Verdict(mark(gate))), measured(gate), gate.Limit))
}
