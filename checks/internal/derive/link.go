package derive

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
)

// link gives each record's record in another table, or -1.
type link struct {
	to   *table
	rows []int
	// by has a group for each record of that table.
	by *Dimension
}

// link finds the records around a table's, and those that they refer to.
func (t *table) link(d *Data) {
	for _, l := range t.list.Links {
		t.addLink(d.byPattern[l.To.Pattern], l.Records)
		if l.Around {
			t.linkByPlace(d, l.Records)
		}
	}
	for _, dim := range t.dimensions {
		for _, other := range d.tables {
			if other != t && other.keys == nil && !dim.numeric && !other.isTerms() {
				t.linkByName(dim, other)
			}
		}
	}
}

// addLink also links a table to those that the other is linked to.
func (t *table) addLink(to *table, rows []int) {
	linked := func(a, b *table) bool { return slices.ContainsFunc(a.links, func(l link) bool { return l.to == b }) }
	if to == t || linked(t, to) || linked(to, t) {
		return
	}
	t.links = append(t.links, link{to: to, rows: rows})
	for _, further := range to.links {
		mapped := slices.Clone(rows)
		for i, row := range rows {
			if row >= 0 {
				mapped[i] = further.rows[row]
			}
		}
		t.addLink(further.to, mapped)
	}
}

// Of the first maxLinkNames names of a field, another table must have most, and at least minSharedNames.
const (
	maxLinkNames   = 12
	minSharedNames = 2
)

// linkByName links records to those of a table that each have one of their names, as expenses are to the budgets of their kinds.
func (t *table) linkByName(dim *Dimension, other *table) {
	for _, names := range other.dimensions {
		if len(names.groups) != other.size || names.numeric {
			continue
		}
		shared := 0
		for _, name := range first(dim.names, maxLinkNames) {
			if _, found := names.byName[name]; found {
				shared++
			}
		}
		if shared < minSharedNames || shared <= min(len(dim.names), maxLinkNames)/2 {
			continue
		}
		rows := slices.Repeat([]int{-1}, t.size)
		for row, g := range dim.of {
			if own, found := names.byName[dim.names[max(g, 0)]]; found && g >= 0 {
				rows[row] = int(names.groups[own].rows[0])
			}
		}
		t.addLink(other, rows)
	}
}

// linkByPlace links inner lists of plain values to a list that is as long as each, as series are to their labels.
func (t *table) linkByPlace(d *Data, parents []int) {
	places, longest := make([]int, t.size), 0
	for row := 1; row < t.size; row++ {
		if parents[row] == parents[row-1] {
			places[row] = places[row-1] + 1
			longest = max(longest, places[row])
		}
	}
	isPlain := !slices.ContainsFunc(t.fields, func(f *account.Field) bool { return !strings.HasSuffix(f.Pattern, "[]") })
	if !isPlain || longest == 0 || t.size%(longest+1) != 0 {
		return
	}
	for _, other := range d.tables {
		if other.size == longest+1 && len(other.list.Links) == 0 && other.pattern != "" && !strings.HasPrefix(t.pattern, other.pattern) {
			t.addLink(other, places)
			other.isLabels = true
		}
	}
}

// inherit takes over the fields of the records that a table's are linked to.
func (t *table) inherit() {
	for _, l := range slices.DeleteFunc(slices.Clone(t.links), func(l link) bool { return l.to.size == 1 }) {
		for _, f := range first(l.to.fields, maxInherited) {
			inherited := *f
			inherited.Values = make([]account.Value, t.size)
			for row, other := range l.rows {
				if other >= 0 {
					inherited.Values[row] = f.Values[other]
				}
			}
			// The other numbers of a record are in its own table.
			if t.keys == nil || measureOf(f) == nil || timelinesOf(l.to, f) != nil {
				t.addField(&inherited, inheritedCost)
			}
		}
	}
}

// sumUpFor gives the tables that one is linked to the number and the totals of its records.
func (t *table) sumUpFor() {
	for _, l := range t.links {
		sum := func(m *measure) *measure {
			sums := &measure{name: "the sum of " + m.String(), words: m.ownWords(), outer: t.words, values: make([]float64, l.to.size), of: m, cost: m.cost + summedUpCost + t.cost}
			for row, other := range l.rows {
				if value := m.at(int32(row)); other >= 0 && isSound(value) {
					sums.values[other] += value
				}
			}
			return sums
		}
		if t.keys == nil {
			count := sum(ones)
			count.name, count.words = "the number of "+t.pattern, t.words
			l.to.measures = append(l.to.measures, count)
		}
		for _, m := range first(t.measures, maxSummedUp) {
			if m.cost == 0 && !m.isScore && t.cost < looseKeysCost {
				l.to.measures = append(l.to.measures, sum(m))
			}
		}
	}
}
