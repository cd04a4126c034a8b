package account

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// excuse is a way to explain a row that departs from its column, without a fault.
type excuse struct {
	reason string
	// empty and filled say whether it applies to a place with nothing in it, and to one with something else.
	empty, filled bool
	holds         func(hearing) bool
}

// hearing is a dissent with all that bears on it.
type hearing struct {
	*audit
	*dissent
	series *series
	others []*dissent
}

// The reasons for an empty place that leave the pattern whole.
const (
	blankValue     = "it is a value that pages leave out, such as 0 or 1"
	inItsWords     = "the row has words of its own in its place"
	elsewhereInRow = "the row shows it elsewhere"
)

var excuses = []excuse{
	{"its rule is to ignore it", true, true, func(h hearing) bool { return h.value.rule.Ignore }},
	{"its rule lets the page leave it out", true, false, func(h hearing) bool { return h.value.rule.Optional || h.strict }},
	{blankValue, true, false, func(h hearing) bool { return every(h.valuesFor(h.row, h.column), (*value).blank) }},
	{elsewhereInRow, true, false, hearing.shownElsewhere},
	{elsewhereInRow, false, true, func(h hearing) bool { return (h.column.kind == textKind || h.inHeading()) && h.shownElsewhere() }},
	{"the page leaves it out wherever it has this value", true, false, hearing.usualValue},
	{"it repeats the row above, as no other row does", true, false, hearing.ditto},
	{inItsWords, true, false, hearing.reworded},
	{"the row is set unlike the others", true, false, hearing.unlike},
	{"too little of the row says which record it is", true, true, func(h hearing) bool { return !h.identified(h.row, h.column) }},
	{"the row shows its values in another order", false, true, func(h hearing) bool { return h.displaced && h.row.shows(h.value) }},
	{"the row holds a second record", false, true, hearing.secondRecord},
	{"the row fits another record as well", true, true, hearing.ambiguous},
	{"a group or kind of records is shown otherwise", true, true, hearing.ofAKind},
	{"the place holds words that stand for it", false, true, hearing.standsIn},
	{"the place holds another value of the record", false, true, hearing.substituted},
	{"the place holds it in another form that the page uses", false, true, hearing.otherForm},
	{"the place holds a figure that follows from the data", false, true, hearing.followsFromData},
}

// excuse returns the first reason why a dissent is no fault, or nothing. Two values that have changed places get none.
func (a *audit) excuse(s *series, d *dissent, others []*dissent) string {
	h := hearing{a, d, s, first(others, maxSuspects)}
	paired := a.partnerOf(d, others) != nil && !d.value.rule.Ignore && (!h.inHeading() || !h.shownElsewhere())
	for _, e := range excuses {
		if !paired && e.appliesTo(d) && e.holds(h) {
			return e.reason
		}
	}
	return ""
}

func (e excuse) appliesTo(d *dissent) bool {
	if d.filled {
		return e.filled
	}
	return e.empty
}

func (d *dissent) inHeading() bool { return d.filled && d.found.To <= d.row.spans[0].From }

func (h hearing) shownElsewhere() bool {
	return slices.ContainsFunc(h.row.mentions, func(m mention) bool {
		claimant := h.row.claims[m.From]
		if m.value.field != h.column.field || !h.filled && !slices.Contains(h.valuesFor(h.row, h.column), m.value) {
			return false
		}
		if m.form.cost > maxLikelyCost && m.form != h.column.form {
			return false
		}
		if claimant != nil && claimant.field != h.column.field {
			return h.twins(claimant)
		}
		likeColumn := m.kind() == h.column.kind && (m.form.family() == h.column.form && !m.rounded || m.worth() >= telling)
		unclaimed := claimant == nil || len(claimant.agreeing) < minRepeats
		return likeColumn || m.bits >= telling && unclaimed
	})
}

// twins reports whether no agreeing row shows a column's value when it equals that of another, as an end
// that is on the day of the start.
func (h hearing) twins(other *column) bool {
	for r, m := range h.column.agreeing {
		if twin, ok := other.agreeing[r]; ok && h.in(twin.Span).Spelling() == h.in(m.Span).Spelling() {
			return false
		}
	}
	return true
}

func (h hearing) usualValue() bool {
	for _, m := range h.column.agreeing {
		if m.value.text == h.value.text {
			return false
		}
	}
	f := h.column.field
	same := countOf(h.others, func(d *dissent) bool { return d.value.text == h.value.text })
	return same >= minRepeats || f.categorical() && most(f.holders[h.value.text]-1, len(f.values)-1) && f.holders[h.value.text] > 1
}

func (h hearing) ditto() bool {
	repeats := func(i int) bool {
		above := h.valuesFor(h.series.shown[i-1], h.column)
		return slices.ContainsFunc(h.valuesFor(h.series.shown[i], h.column), func(v *value) bool {
			return len(above) > 0 && h.column.showsAlike(above[0], v)
		})
	}
	found := false
	for i, r := range h.series.shown[1:] {
		if _, agrees := h.column.agreeing[r]; agrees && repeats(i+1) {
			return false
		}
		found = found || r == h.row && repeats(i+1)
	}
	// One such gap alone is a loss, unless it is in what leads the rows, as a day or an author does.
	leads := slices.ContainsFunc(h.agreeingRows(), func(r *row) bool { return r.spans[0].overlaps(h.column.agreeing[r].Span) })
	shared := h.value.record != h.row.record || h.column.kind == dateKind
	return found && (leads || shared || len(h.others) > 1)
}

// showsAlike reports whether two values come to the same in a column: one text, or in a column of dates one day.
func (c *column) showsAlike(above, v *value) bool {
	return above.text == v.text || v.moment != nil && c.kind == dateKind && above.moment.YearDay() == v.moment.YearDay()
}

// reworded looks in the cells where the value belongs for what the other rows do not say, such as "Today" or "Sold out".
func (h hearing) reworded() bool {
	usual := h.templateOf(h.series)
	for _, cell := range h.cellsLike(h.row, h.column.habit) {
		p := h.cellsIn(h.row).places[h.CellOf[cell.From]]
		if p[exactPath] != h.column.habit[exactPath] && (p[label] == "" || p[label] != h.column.habit[label]) {
			continue
		}
		for token := cell.From; token < cell.To; token++ {
			if h.speaks(token) && h.row.claims[token] == nil && !usual[h.Tokens[token].Text] && !h.slidThere(token) {
				return true
			}
		}
	}
	return false
}

// slidThere reports whether a token is of a kind that the agreeing rows also have beside the column, unexplained.
func (h hearing) slidThere(token int) bool {
	own, like := h.placeOf(h.row, h.segmentFrom(token), textKind), 0
	rows := first(filter(h.series.shown, func(r *row) bool { return r != h.row }), smallRowSample)
	for _, r := range rows {
		like += oneIf(slices.ContainsFunc(h.leftovers(r), func(s Span) bool {
			return h.Runs[s.From].Look == own[look] && h.placeOf(r, s, textKind)[tagPath] == own[tagPath]
		}))
	}
	return nearlyAll(like, len(rows))
}

// unlike reports whether a row has few of its other values where the rest have theirs, as a featured card does.
func (h hearing) unlike() bool {
	placed, due := 0, 0
	for _, c := range first(h.series.columns, maxFields) {
		if _, agrees := c.agreeing[h.row]; c.field != h.column.field && most(len(c.agreeing), len(h.series.shown)) && len(h.valuesFor(h.row, c)) > 0 {
			placed, due = placed+oneIf(agrees), due+1
		}
	}
	return !most(placed, due)
}

func (h hearing) secondRecord() bool {
	longer := most(countOf(first(h.series.shown, largeRowSample), func(r *row) bool { return len(r.spans) < len(h.row.spans) }), min(len(h.series.shown), largeRowSample))
	return h.owner != nil && (longer || h.series.rowOf(h.owner) == nil) && h.shownElsewhere()
}

func (h hearing) ambiguous() bool {
	return slices.ContainsFunc(h.row.rivals, func(rival candidate) bool {
		if rival.record == h.row.record || rival.score < h.row.score-faint {
			return false
		}
		values := h.scopeOf(rival.record).byField[h.column.field]
		if !h.filled {
			return every(values, (*value).blank)
		}
		_, shows := h.showsOne(h.column, values, h.found.Span)
		other := h.series.byRecordOf(rival.record)
		return shows && (other == nil || other.group != h.row.group)
	})
}

// ofAKind reports whether the dissenting rows are exactly those of some groups, or those with some state,
// as when cancelled trains show no platform. One row alone is a kind only if it says something of its own.
func (h hearing) ofAKind() bool {
	separates := func(kindOf func(*row) any) bool {
		for r := range h.column.agreeing {
			if kindOf(r) == kindOf(h.row) {
				return false
			}
		}
		return countOf(h.others, func(d *dissent) bool { return kindOf(d.row) == kindOf(h.row) }) >= minRepeats
	}
	if !h.inHeading() {
		if separates(func(r *row) any { return r.group }) {
			return true
		}
	}
	return slices.ContainsFunc(first(h.series.collection.fields, maxFields), func(f *field) bool {
		return f != h.column.field && separates(func(r *row) any { return f.kindOf(r.record) })
	})
}

// standsIn reports whether a text may be the page's own wording of a value. That of another value is not.
func (h hearing) standsIn() bool {
	if h.column.kind != textKind || h.owner != nil {
		return false
	}
	if h.column.field.categorical() || h.value.code && h.column.field.holders[h.value.text] > 1 {
		for _, m := range h.column.agreeing {
			if m.value.text == h.value.text && !h.value.code {
				return false
			}
		}
		return len(h.leftovers(h.row)) > h.usualLeftovers(h.agreeingRows()) || len(h.others) > 1 || len(h.column.field.holders) < len(h.column.field.values)
	}
	said := words(h.in(h.found.Span))
	return len(said) > 0 && every(said, func(word string) bool { return hint.Is(hint.StandIn, word) || hint.Is(hint.Sum, word) })
}

// substituted reports whether the place holds a value that the page has no other place for, as an actual
// time takes that of the planned one.
func (h hearing) substituted() bool {
	return slices.ContainsFunc(h.row.mentions, func(m mention) bool {
		if m.value.field == h.column.field || !m.overlaps(h.found.Span) || !most(m.size(), h.found.size()) || m.kind() != h.column.kind {
			return false
		}
		if h.equalsMostly(m.value.field) {
			return true
		}
		placed := slices.ContainsFunc(h.series.columns, func(c *column) bool {
			return c.field == m.value.field && c.kind == m.kind() && nearlyAll(len(c.agreeing), len(h.series.shown))
		})
		return !placed && (m.form.family() == h.column.form && m.bits >= telling || m.worth() >= veryStrong)
	})
}

// equalsMostly reports whether a field explains the column's spans in most agreeing rows too.
func (h hearing) equalsMostly(f *field) bool {
	same := 0
	for r, own := range h.column.agreeing {
		same += oneIf(slices.ContainsFunc(r.mentions, func(m mention) bool { return m.value.field == f && m.Span == own.Span }))
	}
	return nearlyAll(same, len(h.column.agreeing)) && !slices.ContainsFunc(h.series.columns, func(c *column) bool { return c.field == f && c.kind == h.column.kind })
}

// otherForm accepts a unit that changes with the amount, a currency with other minor units, and the zone of the row's time.
func (h hearing) otherForm() bool {
	return slices.ContainsFunc(h.mentionsOf(h.value, h.found.Span), func(m mention) bool {
		switch {
		case m.kind() != h.column.kind:
			return false
		case m.form.zone != nil:
			return slices.ContainsFunc(h.series.columns, func(c *column) bool { return c.form.zone == m.form.zone }) || m.form.zone == ownZone
		case m.form == plain && h.column.form.unit != nil:
			return true
		case m.form.unit != nil:
			usual := h.usualUnit(m.form.unit.measures)
			return m.form.unit.size == usual || usual == 0 && m.worth() >= telling
		}
		return m.form.factor == minorUnitOf(h.value.record) && (h.column.form == cents || h.column.form == plain)
	})
}

// usualUnit returns the size of the unit that the column's other rows take the data to count in.
func (h hearing) usualUnit(measures string) float64 {
	if h.column.form.unit != nil {
		return h.column.form.unit.size
	}
	for _, r := range h.series.shown {
		if m, ok := h.column.agreeing[r]; ok {
			units, _ := unitAt(h.Tokens, m.To)
			if i := slices.IndexFunc(units, func(u *unit) bool { return u.measures == measures }); i >= 0 {
				return units[i].size / h.column.form.factor
			}
		}
	}
	return 0
}

// followsFromData reports whether the place holds a sum over the records that the row could be, or
// something worked out from the record that equals the field in the other rows.
func (h hearing) followsFromData() bool {
	f := h.found.figure
	if f == nil || f.kind != numberKind {
		return false
	}
	shows := func(f *figure, amount float64) bool {
		return slices.ContainsFunc(h.guessesOf(f), func(g guess) bool { return g.form == h.column.form && g.holds(amount) })
	}
	if f.amount == float64(slices.Index(h.row.group.rows, h.row)+1) && h.countsRows() {
		return true
	}
	if !h.named(h.row, h.column) && slices.ContainsFunc(h.totalsAround(h.row, h.column.field), func(total float64) bool { return shows(f, total) }) {
		return true
	}
	for _, other := range first(h.scopeOf(h.row.record).numbers, maxOperands) {
		for _, op := range operations {
			if other.field != h.column.field && shows(f, op(h.value.number, other.number)) && h.holdsElsewhere(op, other.field, shows) {
				return true
			}
		}
	}
	return false
}

// countsRows reports whether the column's agreeing figures are also the numbers of their rows.
func (h hearing) countsRows() bool {
	for r, m := range h.column.agreeing {
		if m.figure.amount != float64(slices.Index(r.group.rows, r)+1) {
			return false
		}
	}
	return true
}

// holdsElsewhere reports whether an operation with another field also gives what the agreeing rows show.
func (h hearing) holdsElsewhere(op operation, other *field, shows func(*figure, float64) bool) bool {
	for _, r := range h.agreeingRows() {
		m, values := h.column.agreeing[r], h.scopeOf(r.record).byField[other]
		if len(values) == 0 && h.found.figure.bits < telling || len(values) > 0 && !shows(m.figure, op(m.value.number, values[0].number)) {
			return false
		}
	}
	return true
}

func (h hearing) agreeingRows() []*row {
	return filter(first(h.series.shown, largeRowSample), func(r *row) bool { return h.column.agreeing[r].value != nil })
}
