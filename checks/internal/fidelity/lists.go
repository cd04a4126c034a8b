package fidelity

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// reordered reports two numbers of a series that have changed places. A series has no names, so its
// order is all that says what each number is. Any other order, such as by size, is the page's choice.
func (e *examination) reordered(r *record, report func(*value, Finding)) {
	const leastSeries = 5 // fewer numbers are as likely a set
	series := map[*field][]*value{}
	var fields []*field
	for _, v := range r.values {
		if v.field.many && v.term.kind == numberKind && !v.optional {
			series[v.field] = append(series[v.field], v)
			if len(series[v.field]) == leastSeries {
				fields = append(fields, v.field)
			}
		}
	}
	for _, f := range fields {
		values, byShape := series[f], map[int][]*occurrence{}
		for _, o := range e.occurrencesOf(&field{values: values}) {
			if shape := e.shapeAt(o); !o.loose {
				byShape[shape] = append(byShape[shape], o)
			}
		}
		for _, shape := range slices.Sorted(maps.Keys(byShape)) {
			shown := byShape[shape]
			if a, b, ok := transposition(values, shown); ok {
				for own, taken := range map[int]int{a: b, b: a} {
					report(values[own], e.finding("fidelity/misplaced",
						fmt.Sprintf("%s is shown in the place of %s in the series", show(values[own].text), show(values[taken].text)), shown[taken].stretch))
				}
			}
		}
	}
}

// transposition returns the two positions by which a series as shown differs from the data.
func transposition(values []*value, shown []*occurrence) (a, b int, ok bool) {
	if len(shown) != len(values) {
		return 0, 0, false
	}
	var differing []int
	sizes := make([]float64, len(shown))
	for i, o := range shown {
		sizes[i] = o.term.number().Float()
		if o.term != values[i].term {
			differing = append(differing, i)
		}
	}
	ascending := slices.IsSorted(sizes)
	slices.Reverse(sizes)
	if len(differing) != fewFaults || ascending || slices.IsSorted(sizes) {
		return 0, 0, false
	}
	a, b = differing[0], differing[1]
	return a, b, shown[a].term == values[b].term && shown[b].term == values[a].term
}

// crossedOut reports an item of a record's list that a comparison table names once for all
// records, and marks as absent in this record's column.
func (e *examination) crossedOut(l *layout, v *value, report func(*value, Finding)) {
	o := e.chosen[v]
	if !v.field.many || !o.shared || !e.whole(o.at.stretch) {
		return
	}
	row, order := e.frame(o.at.stretch), e.blocks[e.cellOf[o.at.from]].order
	for _, cell := range e.cells[order+1 : min(order+1+len(l.collection.records), len(e.cells))] {
		at := e.tokensOf(cell)
		if at.to-at.from != 1 || !hint.Is(hint.Absent, e.tokens[at.from].Text) {
			continue
		}
		x, y := e.frame(at).Center()
		for _, in := range l.shown[v.record] {
			column := l.boxOf(in)
			sameRow, sameColumn := y > row.Y && y < row.Bottom(), x > column.X && x < column.Right()
			if sameRow && sameColumn && column.X >= row.Right()-1 {
				report(v, e.finding("fidelity/missing", fmt.Sprintf("%s is marked as absent for %s, which has it", show(v.text), e.nameOf(v.record)), at))
			}
		}
	}
}
