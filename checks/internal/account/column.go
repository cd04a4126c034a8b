package account

import (
	"cmp"
	"slices"
	"strings"
)

// column is a field that the rows of a series show at one place, in one form.
type column struct {
	field *field
	form  form
	kind  kind
	habit place
	// agreeing gives the mention of each row that shows its record's value there.
	agreeing map[*row]mention
	// support is the evidence that the place shows this field.
	support float64
	// Where a record has several values for the field, pick gives the same for those that the column shows.
	pick   func(*row, *value) string
	picked string
	// regular is set if nearly all rows of its series show it.
	regular bool
	// beside holds what else the agreeing rows say, once it is needed.
	beside map[string]bool
}

// findColumns tries each field in each form at the place where most rows have it. The best supported
// claim their spans first, so that a field which the page leaves out gets none.
func (a *audit) findColumns(s *series) {
	type key struct {
		field *field
		form  form
	}
	type pool map[*row][]mention
	pools, keys := map[key]pool{}, []key{}
	for _, r := range s.rows {
		r.series, r.claims = s, map[int]*column{}
	}
	for _, r := range s.shown {
		for _, m := range r.mentions {
			// A heading speaks of the whole record, and not of one of the lists in it.
			if m.To <= r.spans[0].From && r.record.within(m.value.field.collection) == nil && !slices.Contains(r.record.joined, m.value.record) {
				continue
			}
			k := key{m.value.field, m.form.family()}
			if pools[k] == nil {
				pools[k], keys = pool{}, append(keys, k)
			}
			if len(pools[k][r]) < maxHits {
				pools[k][r] = append(pools[k][r], m)
			}
		}
	}
	var tried []*column
	for _, k := range keys {
		for n := 0; n < maxPlaces && len(pools[k]) > 0; n++ {
			c := a.tryColumn(s, k.field, k.form, pools[k])
			if c == nil {
				break
			}
			tried = append(tried, c)
		}
	}
	slices.SortStableFunc(tried, func(p, q *column) int {
		return cmp.Or(cmp.Compare(q.explained(), p.explained()), a.holding(s, p)-a.holding(s, q), cmp.Compare(q.support, p.support))
	})
	s.columns = nil
	for _, c := range tried {
		if !a.rivals(c, s.columns) && c.claim() {
			s.columns = append(s.columns, c)
			c.learnPick(s)
		}
	}
	s.markRegular()
}

// rivals reports whether a column is another form of a field at the place where a better one has it. Its
// rows are exceptions to that one.
func (a *audit) rivals(c *column, better []*column) bool {
	return slices.ContainsFunc(better, func(other *column) bool {
		return other.field == c.field && other.kind == c.kind && other.form != c.form && other.habit.fit(c.habit) == 1
	})
}

// tryColumn takes out of a pool the mentions that stand where most of them do, and returns them as a
// column if they are more than chance.
func (a *audit) tryColumn(s *series, f *field, form form, pool map[*row][]mention) *column {
	rows := filter(s.shown, func(r *row) bool { return len(pool[r]) > 0 })
	c := &column{field: f, form: form, kind: pool[rows[0]][0].kind(), agreeing: map[*row]mention{}}
	if len(rows) == 1 && len(s.shown) > minRepeats {
		return nil
	}
	places := make([][]place, len(rows))
	for i, r := range rows {
		for _, m := range pool[r] {
			places[i] = append(places[i], a.placeOf(r, m.Span, c.kind))
		}
	}
	c.habit = habitOf(places)
	seen := map[string]bool{}
	for i, r := range rows {
		best, fit := -1, minFit-tiny
		for n, p := range places[i] {
			if own := c.habit.fit(p); own > fit {
				best, fit = n, own
			}
		}
		if best < 0 {
			continue
		}
		m := pool[r][best]
		c.agreeing[r] = m
		pool[r] = slices.DeleteFunc(pool[r], func(other mention) bool { return other.overlaps(m.Span) })
		if len(pool[r]) == 0 {
			delete(pool, r)
		}
		// A value that rows repeat tells only as much as it takes to guess it.
		bits, said := m.bits-(m.form.cost-form.cost), a.in(m.Span).Spelling()
		if seen[said] {
			bits = min(bits, max(f.rarity(m.value), faint))
		}
		c.support, seen[said] = c.support+bits, true
	}
	c.support -= form.cost
	if i := slices.IndexFunc(rows, func(r *row) bool { return c.agreeing[r].value != nil }); len(c.agreeing) >= minRepeats && c.support > 0 {
		c.support += min(a.labelBits(a.labelIn(rows[i], c.agreeing[rows[i]].Span), f), keyWordBits)
	}
	// One figure in every row, which each value only rounds to, is the template's: the 5 of "4.8 out of 5".
	if len(seen) == 1 && len(c.agreeing) > 1 && slices.ContainsFunc(valuesOf(c.agreeing), func(m mention) bool { return m.rounded }) {
		return nil
	}
	if c.support < telling || !most(len(c.agreeing), a.holding(s, c)) && c.support < strong+choiceBits(len(s.collection.fields)*len(s.shown)) {
		return nil
	}
	return c
}

// stepsPerBit is the precision with which bits are added up as whole numbers.
const stepsPerBit = 1000

// explained is how much of the page a column accounts for.
func (c *column) explained() float64 {
	bits := 0
	for _, m := range c.agreeing { // whole numbers, so that the order of adding does not matter
		bits += int((m.bits - m.form.cost + c.form.cost) * stepsPerBit)
	}
	return float64(bits)/stepsPerBit - c.form.cost
}

// holding counts the rows whose record has a value for a column's field.
func (a *audit) holding(s *series, c *column) int {
	return countOf(s.shown, func(r *row) bool {
		return slices.ContainsFunc(a.valuesFor(r, c), func(v *value) bool { return !v.blank() })
	})
}

// valuesFor returns what a row's record has for a column.
func (a *audit) valuesFor(r *row, c *column) []*value {
	return filter(a.scopeOf(r.record).byField[c.field], func(v *value) bool {
		switch {
		case c.pick != nil && c.pick(r, v) != c.picked:
			return false
		case c.form.zone != nil:
			return v.moment != nil
		case c.kind == numberKind:
			return v.numeric
		case c.form == link:
			return v.target != ""
		}
		return v.phrase != nil || len(v.rule.Map[v.text]) > 0
	})
}

// learnPick finds which of a record's several values for its field a column shows: that of the item of
// one kind, as the limit of the cover called liability, or else that at one position.
func (c *column) learnPick(s *series) {
	if s.collection.records[0].within(c.field.collection) != nil || len(c.agreeing) < minRepeats {
		return
	}
	var picks []func(*row, *value) string
	for _, f := range first(filter(c.field.collection.fields, func(f *field) bool { return f != c.field && len(f.holders) > 1 && !f.values[0].numeric }), maxSortingFields) {
		picks = append(picks, func(_ *row, v *value) string {
			if own := v.record.own(f); own != nil {
				return own.text
			}
			return v.path
		})
	}
	picks = append(picks, func(r *row, v *value) string { return strings.TrimPrefix(v.path, r.record.path) })
	for _, pick := range picks {
		seen := map[string]bool{}
		for r, m := range c.agreeing {
			seen[pick(r, m.value)], c.picked = true, pick(r, m.value)
		}
		if len(seen) == 1 {
			c.pick = pick
			return
		}
	}
}

// claim gives a column its spans, unless better ones have most of them.
func (c *column) claim() bool {
	free := func(r *row) bool { return r.claims[c.agreeing[r].From] == nil && r.claims[c.agreeing[r].To-1] == nil }
	taken := 0
	for r := range c.agreeing {
		taken += oneIf(!free(r))
	}
	if most(taken, len(c.agreeing)) {
		return false
	}
	for r, m := range c.agreeing {
		for token := m.From; token < m.To; token++ {
			if r.claims[token] == nil {
				r.claims[token] = c
			}
		}
	}
	return true
}

// isLoose reports whether a column shows its numbers in a way that is no plain number, as stars or "3:45" are.
func (c *column) isLoose() bool {
	return most(countOf(valuesOf(c.agreeing), func(m mention) bool { return m.figure != nil && m.figure.loose }), len(c.agreeing))
}

// heads reports whether a column stands in the headings over its rows.
func (c *column) heads() bool { return strings.HasPrefix(c.habit[tagPath], "^") }

// rematch gives a row the record that agrees with most columns, and reports whether any has changed.
// One long text that is wrong can outweigh several short figures that are right, until their places are known.
func (a *audit) rematch(s *series) (changed bool) {
	columns := first(filter(s.columns, func(c *column) bool { return most(len(c.agreeing), len(s.shown)) }), maxColumns)
	agreement := func(r *row, m match) (bits float64) {
		counted := map[int]bool{}
		for _, m := range m.mentions {
			if !counted[m.From] && slices.ContainsFunc(columns, func(c *column) bool {
				return m.value.field == c.field && m.form.family() == c.form && c.habit.fit(a.placeOf(r, m.Span, c.kind)) >= minFit
			}) {
				counted[m.From], bits = true, bits+min(m.bits, strong)
			}
		}
		return bits
	}
	for _, r := range s.rows {
		if r.record == nil || !r.repeat && countOf(columns, func(c *column) bool { return c.agreeing[r].value == nil }) < minDisagreements {
			continue
		}
		best := agreement(r, r.match)
		for _, rival := range r.rivals {
			if n := agreement(r, rival.match); n > best+faint {
				best, r.record, r.match, changed = n, rival.record, rival.match, true
			}
		}
	}
	if !changed {
		return false
	}
	type seat struct {
		*group
		*record
	}
	holders := map[seat]*row{}
	for _, r := range filter(s.rows, func(r *row) bool { return r.record != nil }) {
		if holder := holders[seat{r.group, r.record}]; holder == nil || r.score > holder.score {
			holders[seat{r.group, r.record}] = r
		}
	}
	s.shown = filter(s.rows, func(r *row) bool {
		r.repeat = r.record != nil && holders[seat{r.group, r.record}] != r
		return r.record != nil && !r.repeat
	})
	return true
}
