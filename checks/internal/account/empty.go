package account

import (
	"fmt"
	"slices"
)

// minLoneRowCells is the number of cells from which a single row of a table is taken for a record.
const minLoneRowCells = 3

// inventedForEmpty reports records on a page whose data has none: rows that are set alike, each with a
// name and a figure that come from nowhere.
func (a *audit) inventedForEmpty() {
	if len(a.emptyLists) == 0 || a.hasRecords() {
		return
	}
	for _, g := range a.structure {
		rows := filter(g.rows, func(r *row) bool {
			return len(words(a.in(r.span()))) > 0 && r.span().size() <= maxContext && slices.ContainsFunc(within(a.figures.plain, r.span()), func(f *figure) bool {
				return f.bits >= strong && f.kind != weekdayKind && !a.quoted[f.From] && a.sourceOf(f, nil).bits < telling
			})
		})
		// One row is a list if it stands under a table's headers.
		listed := len(rows) >= minRepeats || len(rows) == 1 && len(rows[0].spans) >= minLoneRowCells && a.headerOver(rows[0].spans[0].From) != nil
		if listed && nearlyAll(len(rows), len(g.rows)) && len(a.anchorsIn(rows[0].span())) <= half(len(rows[0].spans)) {
			var places []Span
			for _, r := range rows {
				places = append(places, r.span())
			}
			name := a.emptyLists[0]
			a.add(Finding{Rule: Invented, Path: name, Places: places,
				Message: fmt.Sprintf("the page lists records, such as %s, but %s is empty", a.quote(places[0]), nameOfList(name))})
			return
		}
	}
}

// HasEmptyList reports whether some list has no items.
func (d *Data) HasEmptyList() bool { return d.hasEmptyList }
