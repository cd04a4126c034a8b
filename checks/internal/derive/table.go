package derive

import (
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Table is a list of records, with all that each can be measured and sorted by.
type Table struct {
	pattern string
	words   []string
	size    int
	all     *Set
	// fields are its own. Its measures, dimensions and timelines also come from the records that it is linked to.
	list       *account.List
	fields     []*account.Field
	measures   []*Measure
	dimensions []*Dimension
	timelines  []*timeline
	filters    []*filter
	// itself has a group for each record, and groupers are the dimensions that are worth summing up by.
	itself   *Dimension
	groupers []*Dimension
	// links lead to other tables, also by way of a third.
	links []link
	// rank is each record's place in time, or in the data.
	rank []int32
	// keys is set if its records are the values of another's, by their keys.
	keys *Dimension
	cost float64
}

// link gives each record's record in another table, or -1.
type link struct {
	to   *Table
	rows []int
	// by has a group for each record of that table.
	by *Dimension
}

// What it costs to look beyond a table's own fields.
const (
	inheritedCost = 2.0
	summedUpCost  = 2.5
	meltedCost    = 2.0
	looseKeysCost = 5.0 // to take all the numbers of a record for values of one kind
	plainListCost = 3.0
)

func newTable(list *account.List) *Table {
	t := &Table{pattern: list.Pattern, words: lex.KeyWords([]string{lastKey(list.Pattern)}), size: len(list.Paths), list: list, fields: list.Fields}
	t.all = setWhere(t.size, func(int) bool { return true })
	for _, f := range list.Fields {
		t.addField(f, 0)
	}
	if len(t.measures) == 0 && len(list.Fields) == 1 {
		t.cost = plainListCost
	}
	return t
}

// isTerms reports whether a table only lists some words, as one of the metrics that were asked for does.
func (t *Table) isTerms() bool { return t.cost == plainListCost && len(t.links) == 0 }

func lastKey(pattern string) string {
	pattern = strings.TrimRight(pattern, "[].*")
	return pattern[strings.LastIndex(pattern, ".")+1:]
}

func (t *Table) addField(f *account.Field, cost float64) {
	lines := timelinesOf(t, f)
	if len(t.timelines) < maxTimelines || t.size == 1 {
		t.timelines = append(t.timelines, lines...)
	}
	m := measureOf(f)
	if m != nil && (lines == nil || hint.Any(hint.Amount, f.Words)) {
		m.cost += cost
		t.measures = append(t.measures, m)
	}
	if dim := dimensionOf(t, f); dim != nil && t.size > 1 && (m == nil || dim.sortsNumbers()) {
		dim.numeric, dim.isMoment = m != nil, lines != nil
		t.dimensions = append(t.dimensions, dim)
	}
}

// link takes over the fields of the records around a table's, and of those that they refer to.
func (t *Table) link(d *Data) {
	for _, l := range t.list.Links {
		to := d.byPattern[l.To.Pattern]
		t.addLink(to, l.Records)
		for _, further := range to.links {
			t.addLink(further.to, mapRows(l.Records, further.rows))
		}
		if l.Around {
			t.linkByPlace(d, l.Records)
		}
	}
	for _, l := range t.links {
		for _, f := range first(l.to.fields, maxInherited) {
			inherited := *f
			inherited.Values = make([]account.Value, t.size)
			for row, other := range l.rows {
				if other >= 0 {
					inherited.Values[row] = f.Values[other]
				}
			}
			t.addField(&inherited, inheritedCost)
		}
	}
}

func (t *Table) addLink(to *Table, rows []int) {
	if to != t && !slices.ContainsFunc(t.links, func(l link) bool { return l.to == to }) {
		t.links = append(t.links, link{to: to, rows: rows})
	}
}

func mapRows(rows, further []int) []int {
	mapped := slices.Clone(rows)
	for i, row := range rows {
		if row >= 0 {
			mapped[i] = further[row]
		}
	}
	return mapped
}

// linkByPlace links inner lists of plain values to a list that is as long as each, as series are to their labels.
func (t *Table) linkByPlace(d *Data, parents []int) {
	places, longest := make([]int, t.size), 0
	for row := 1; row < t.size; row++ {
		if parents[row] == parents[row-1] {
			places[row] = places[row-1] + 1
			longest = max(longest, places[row])
		}
	}
	if len(t.fields) > 1 || longest == 0 || t.size%(longest+1) != 0 {
		return
	}
	for _, other := range d.tables {
		if other.size == longest+1 && len(other.list.Links) == 0 && other.pattern != "" && !strings.HasPrefix(t.pattern, other.pattern) {
			t.addLink(other, places)
		}
	}
}

// sumUpFor gives the tables that one is linked to the number and the totals of its records.
func (t *Table) sumUpFor() {
	for _, l := range t.links {
		sum := func(m *Measure) *Measure {
			total := &Measure{name: "the sum of " + m.name, words: m.words, outer: t.words, values: make([]float64, l.to.size), of: m, cost: m.cost + summedUpCost}
			for row, other := range l.rows {
				if value := m.at(int32(row)); other >= 0 && !math.IsNaN(value) {
					total.values[other] += value
				}
			}
			return total
		}
		count := sum(ones)
		count.name, count.words = "the number of "+t.pattern, t.words
		l.to.measures = append(l.to.measures, count)
		for _, m := range first(t.measures, maxCombined) {
			if m.cost == 0 {
				l.to.measures = append(l.to.measures, sum(m))
			}
		}
	}
}

// melted returns a table for each object whose keys name values of one kind, such as costs by service.
// It has a record for each value, and the keys as a dimension.
func (t *Table) melted() (tables []*Table) {
	byObject, objects := map[string][]*Measure{}, []string{}
	for _, m := range t.measures {
		if m.field != nil && m.cost == 0 {
			object := m.name[:max(strings.LastIndex(m.name, "."), 0)]
			if byObject[object] == nil {
				objects = append(objects, object)
			}
			byObject[object] = append(byObject[object], m)
		}
	}
	for _, object := range objects {
		if siblings := byObject[object]; len(siblings) > 1 && len(siblings)*t.size <= maxMelted {
			tables = append(tables, t.melt(object, siblings))
		}
	}
	return tables
}

func (t *Table) melt(object string, siblings []*Measure) *Table {
	keys := &account.Field{Pattern: "the key of " + object}
	values := &account.Field{Pattern: strings.TrimPrefix(object+".*", "."), Words: lex.KeyWords([]string{lastKey(object)}), Units: siblings[0].field.Units}
	list := &account.List{Pattern: values.Pattern, Fields: []*account.Field{keys, values}}
	var rows []int
	var places []float64
	for row := range t.size {
		for n, m := range siblings {
			list.Paths, rows, places = append(list.Paths, m.field.Values[row].Path), append(rows, row), append(places, float64(n+1))
			keys.Values = append(keys.Values, account.Value{Path: m.name, Text: lastKey(m.name)})
			values.Values = append(values.Values, m.field.Values[row])
		}
	}
	melted := newTable(list)
	melted.keys, melted.cost = melted.dimensions[0], meltedCost+bitsIf(object == t.pattern, looseKeysCost)
	melted.measures[0].of, melted.fields = siblings[0], nil
	melted.measures = append(melted.measures, &Measure{name: "the place of the key", words: []string{"score"}, values: places, isScore: true})
	melted.addLink(t, rows)
	for _, l := range t.links {
		melted.addLink(l.to, mapRows(rows, l.rows))
	}
	melted.link(nil)
	// The other numbers of a record are in its own table.
	melted.measures = slices.DeleteFunc(melted.measures, func(m *Measure) bool { return m.cost >= inheritedCost && !m.isScore })
	melted.dimensions = slices.DeleteFunc(melted.dimensions, func(dim *Dimension) bool { return dim.numeric })
	return melted
}

// finish adds what follows from a table's fields, once it has them all.
func (t *Table) finish(d *Data) {
	t.itself = newDimension(t, "record", nil, t.size, func(row int) int { return row })
	t.rank = slices.Clone(t.all.rows)
	if len(t.timelines) > 0 {
		t.rank = t.timelines[0].ranks()
	}
	t.addDurations(d.tables[0])
	for i, l := range t.links {
		t.links[i].by = newDimension(t, l.to.pattern, l.to.words, l.to.size, func(row int) int { return l.rows[row] })
		t.addGrouper(t.links[i].by)
	}
	if len(t.timelines) > 0 {
		for _, length := range []period{monthly, daily, weekly, quarterly, yearly, hourly} {
			t.addGrouper(t.timelines[0].by(length))
		}
	}
	for _, dim := range t.dimensions {
		if !dim.numeric && !dim.isMoment && dim.names[0] != "true" && dim.names[0] != "false" {
			t.addGrouper(dim)
		}
	}
	t.addFilters(d.tables[0])
}

// addGrouper keeps a dimension that puts records together, and does so as no other does.
func (t *Table) addGrouper(dim *Dimension) {
	if dim == nil || len(dim.groups) <= 1 || len(dim.groups) >= t.size {
		return
	}
	if i := slices.IndexFunc(t.groupers, func(other *Dimension) bool { return slices.Equal(other.of, dim.of) }); i >= 0 {
		t.groupers[i].words = slices.Concat(t.groupers[i].words, dim.words)
		return
	}
	t.groupers = append(t.groupers, dim)
}
