package derive

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// table is a list of records, with all that each can be measured and sorted by.
type table struct {
	pattern string
	words   []string
	size    int
	all     *Set
	// fields are its own. Its measures, dimensions and timelines also come from the records that it is linked to.
	list       *account.List
	fields     []*account.Field
	measures   []*measure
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
	// isLabels is set if its records name the places in other lists.
	isLabels bool
	cost     float64
}

// What it costs to look beyond a table's own fields.
const (
	inheritedCost = 2.0
	summedUpCost  = 1.0
	meltedCost    = 1.0
	scoreCost     = 2.0 // to take the place of a key for a number
	looseKeysCost = 6.0 // to take all the numbers of a record for values of one kind
	plainListCost = 3.0
)

func newTable(list *account.List) *table {
	t := &table{pattern: list.Pattern, words: lex.KeyWords([]string{lastKey(list.Pattern)}), size: len(list.Paths), list: list, fields: list.Fields}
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
func (t *table) isTerms() bool { return t.cost == plainListCost && len(t.links) == 0 && !t.isLabels }

func lastKey(pattern string) string {
	pattern = strings.TrimRight(pattern, "[].*")
	return pattern[strings.LastIndex(pattern, ".")+1:]
}

func (t *table) addField(f *account.Field, cost float64) {
	var lines []*timeline
	if len(f.Words) == 0 || !hint.Is(hint.Identifier, f.Words[len(f.Words)-1]) {
		lines = timelinesOf(t, f)
	}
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

// finish adds what follows from a table's fields, once it has them all.
func (t *table) finish(d *Data) {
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
func (t *table) addGrouper(dim *Dimension) {
	if dim == nil || len(dim.groups) <= 1 || len(dim.groups) >= t.size {
		return
	}
	if i := slices.IndexFunc(t.groupers, func(other *Dimension) bool { return slices.Equal(other.of, dim.of) }); i >= 0 {
		t.groupers[i].words = slices.Concat(t.groupers[i].words, dim.words)
		return
	}
	t.groupers = append(t.groupers, dim)
}
