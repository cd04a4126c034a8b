package account

import (
	"slices"
	"strings"
)

// series is rows that are set alike, and that show records of one collection.
type series struct {
	collection *collection
	// rows are all of them, and shown those that have a record.
	rows, shown []*row
	columns     []*column
	byRecord    map[*record]*row
	// template holds the words that most rows have beside their values.
	template map[string]bool
	totals   map[*field][]float64
}

// findSeries returns the repeated structures of the page that show records.
func (a *audit) findSeries() (found []*series) {
	bySignature := map[string][]*group{}
	var signatures []string
	for _, g := range a.structure {
		if bySignature[g.signature] == nil {
			signatures = append(signatures, g.signature)
		}
		bySignature[g.signature] = append(bySignature[g.signature], g)
	}
	heads := map[int][]Span{}
	for _, signature := range signatures {
		if !slices.ContainsFunc(bySignature[signature], func(g *group) bool { return len(g.rows) >= minRepeats }) {
			continue
		}
		a.addHeads(bySignature[signature], heads)
		for _, groups := range a.alike(bySignature[signature]) {
			a.dropCommonHeads(groups)
			found = append(found, a.seriesIn(groups)...)
		}
	}
	return found
}

// addHeads gives rows their headings, and drops the rows that are headings of others.
func (a *audit) addHeads(groups []*group, known map[int][]Span) {
	isHead := map[Span]bool{}
	for _, g := range groups {
		inRows := map[Span]bool{}
		for _, r := range filter(g.rows, func(r *row) bool { return len(r.roots) > 1 }) {
			for _, cell := range r.spans {
				inRows[cell] = true
			}
		}
		for _, r := range g.rows {
			b := r.roots[0]
			if a.Blocks[b].Parent != g.block {
				b = g.block
			}
			r.heads = filter(a.headsOver(b, maxHeadLevels, known), func(head Span) bool { return head.To <= r.spans[0].From && !inRows[head] })
			for _, head := range r.heads {
				isHead[head] = true
			}
		}
	}
	for _, g := range groups {
		g.rows = filter(g.rows, func(r *row) bool { return !isHead[r.spans[0]] })
	}
}

// dropCommonHeads takes away the headings that all rows have, which say nothing of any one.
// What stands before each single row is no heading either, but another part of a run.
func (a *audit) dropCommonHeads(groups []*group) {
	uses, total, shared := map[Span]int{}, 0, false
	for _, g := range groups {
		total += len(g.rows)
		for _, r := range g.rows {
			for _, head := range r.heads {
				uses[head]++
				shared = shared || uses[head] > 1 && head.From >= a.Blocks[g.block].From
			}
		}
	}
	for _, g := range groups {
		for _, r := range g.rows {
			r.heads = filter(r.heads, func(head Span) bool { return uses[head] < total && (shared || head.From < a.Blocks[g.block].From) })
		}
	}
}

// seriesIn matches each group with the collection that explains it best. Those that show several
// records make a series, which the groups with a single one then join.
func (a *audit) seriesIn(groups []*group) (found []*series) {
	byCollection := map[*collection]*series{}
	chosen := map[*group]*collection{}
	for _, single := range []bool{false, true} {
		for n, g := range groups {
			// The cells of every row of a table make a group. If the first of them list no records, the rest will not.
			if len(found) == 0 && n > maxBarrenGroups && !single && len(groups) > manyGroups {
				break
			}
			tooEarly := !single && len(g.rows) < minRepeats || single && len(found) == 0
			if chosen[g] != nil || tooEarly {
				continue
			}
			c := a.identify(g, func(c *collection, distinct int) bool {
				return distinct >= minRepeats || byCollection[c] != nil && single
			})
			if c != nil && byCollection[c] == nil {
				byCollection[c] = &series{collection: c}
				found = append(found, byCollection[c])
			}
			chosen[g] = c
		}
	}
	for _, g := range groups {
		if s := byCollection[chosen[g]]; s != nil {
			s.rows = append(s.rows, g.rows...)
			s.shown = append(s.shown, filter(g.rows, func(r *row) bool { return r.record != nil && !r.repeat })...)
		}
	}
	return found
}

// established reports whether a series has a column that tells its records apart, and that is more than chance.
func (s *series) established() bool {
	support := 0.0
	for _, c := range s.columns {
		if (!c.field.many || s.collection.plain) && most(len(c.agreeing), len(s.shown)) && len(c.agreeing) >= minRepeats {
			support += c.support - choiceBits(len(s.collection.fields))
		}
	}
	// The columns of any grid can be read as rows, a calendar's too. Those of a comparison are headed by their records.
	if strings.HasPrefix(s.rows[0].group.signature, "turned") && !slices.ContainsFunc(s.columns, func(c *column) bool { return c.regular && c.kind == textKind && c.habit[exactPath] != "" }) {
		return false
	}
	// Where many rows repeat the record of another, they are its parts.
	return support >= strong && nearlyAll(len(s.shown), len(s.shown)+countOf(s.rows, func(r *row) bool { return r.repeat })-1)
}

// rowOf returns the row of a value's record, or nil.
func (s *series) rowOf(v *value) *row { return s.byRecordOf(v.record.within(s.collection)) }

func (s *series) byRecordOf(shown *record) *row {
	if s.byRecord == nil {
		s.byRecord = map[*record]*row{}
		for _, r := range s.shown {
			s.byRecord[r.record] = r
		}
	}
	return s.byRecord[shown]
}

func (s *series) markRegular() {
	for _, c := range s.columns {
		agreeing := countOf(s.shown, func(r *row) bool { return c.agreeing[r].value != nil })
		c.regular = len(c.agreeing) >= minRepeats && nearlyAll(agreeing+1, len(s.shown)+1)
	}
}
