package account

import (
	"cmp"
	"slices"
	"sort"
)

// dropRivals keeps, of the series that read one stretch of the page in different ways, the one whose rows
// show most of a record. One may lie within another only as a record's own list does.
func (a *audit) dropRivals() {
	a.series = filter(a.series, func(s *series) bool { return !slices.ContainsFunc(a.series, s.isSectionsOf) })
	ranked := slices.SortedStableFunc(slices.Values(a.series), func(p, q *series) int { return cmp.Compare(q.merit(), p.merit()) })
	holders, dropped := map[int][]*row{}, map[*series]bool{}
	for _, s := range ranked {
		clashes := func(r *row) bool {
			return slices.ContainsFunc(r.spans, func(cell Span) bool {
				return slices.ContainsFunc(holders[cell.From], func(other *row) bool { return !r.nestsIn(other) && !other.nestsIn(r) })
			})
		}
		dropped[s] = most(countOf(s.shown, clashes), len(s.shown))
		for _, r := range filter(s.shown, func(*row) bool { return !dropped[s] }) {
			for _, cell := range r.spans {
				for token := cell.From; token < cell.To; token++ {
					holders[token] = append(holders[token], r)
				}
			}
		}
	}
	a.series = filter(a.series, func(s *series) bool { return !dropped[s] })
}

// isSectionsOf reports whether the rows of a series are only the sections of another, which shows more records within them.
func (s *series) isSectionsOf(inner *series) bool {
	if inner == s || inner.collection != s.collection || countOf(inner.columns, func(c *column) bool { return c.regular && !c.heads() }) < minColumns {
		return false
	}
	records, within := map[*record]bool{}, 0
	for _, r := range inner.shown {
		i := sort.Search(len(s.rows), func(i int) bool { return s.rows[i].span().To > r.spans[0].From })
		if i < len(s.rows) && s.rows[i].span().holds(r.span()) && len(r.spans) < len(s.rows[i].spans) && r.score >= certain {
			records[r.record], within = true, within+1
		}
	}
	return len(records) > len(s.shown)+1 && nearlyAll(len(records), within)
}

// merit is how much of a record the rows of a series show. Many rows that agree say more than two do.
func (s *series) merit() (sum float64) {
	for _, r := range s.shown {
		sum += r.score
	}
	return sum / float64(len(s.shown)+1)
}

// nestsIn reports whether a row can be an item of a list within another.
func (r *row) nestsIn(outer *row) bool {
	own, other := r.record, outer.record
	if !outer.span().holds(r.span()) || outer.span() == r.span() {
		return false
	}
	if own.collection == other.collection { // the outer row is a section after all, if the inner one is more than a single value
		better := !slices.ContainsFunc(r.rivals, func(rival candidate) bool { return rival.record == other && rival.score >= r.score-faint })
		several := countOf(r.group.rows, func(inner *row) bool { return inner.record != nil && !inner.repeat }) >= minRepeats
		return several && (own == other || better) && countOf(r.series.columns, func(c *column) bool {
			return c.agreeing[r].value != nil && !c.heads() && most(len(c.agreeing), len(r.series.shown))
		}) >= minColumns
	}
	return other.within(own.collection) == nil
}
