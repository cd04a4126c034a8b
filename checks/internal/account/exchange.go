package account

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// loan is a value that stands in another record's row, and not in its own.
type loan struct {
	anchor
	value    *value
	to, from *row
}

func (l loan) kind() kind { return mention{figure: l.figure}.kind() }

// checkExchanges reports two rows that have each other's value for a field, and a field that is shifted
// against all the rows. It needs no column, so it also sees what no row has right.
func (a *audit) checkExchanges(s *series) {
	byField, fields := map[*field][]loan{}, []*field{}
	for _, l := range a.loans(s) {
		if byField[l.value.field] == nil {
			fields = append(fields, l.value.field)
		}
		byField[l.value.field] = append(byField[l.value.field], l)
	}
	for _, f := range fields {
		loans := byField[f]
		for _, l := range a.shifted(s, loans) {
			a.reportLoan(l)
		}
		for _, l := range first(loans, maxSuspects) {
			if i := slices.IndexFunc(loans, func(back loan) bool { return a.returns(s, l, back) }); i >= 0 {
				a.reportLoan(l, loans[i].Span)
			}
		}
	}
}

func (a *audit) loans(s *series) (found []loan) {
	for _, r := range s.shown {
		for _, cell := range r.spans {
			for _, at := range a.anchorsIn(cell) {
				inColumn := r.claims[at.From] != nil && r.claims[at.From].regular
				if at.inner || inColumn || len(at.term.values) > maxHits || a.valueIn(a.scopeOf(r.record), at.term) != nil {
					continue
				}
				seen := map[*field]bool{}
				for _, v := range at.term.values {
					if from := s.rowOf(v); from != nil && from != r && !seen[v.field] && !from.shows(v) {
						found, seen[v.field] = append(found, loan{at, v, r, from}), true
					}
				}
			}
		}
	}
	return found
}

// shows reports whether a row has a value of its record anywhere, in a likely form. A small number is in many rows by chance.
func (r *row) shows(v *value) bool {
	return slices.ContainsFunc(r.mentions, func(m mention) bool {
		if m.value != v || m.form.cost > maxCheapCost || m.From < r.spans[0].From {
			return false
		}
		claimant := r.claims[m.From]
		return claimant == nil || claimant.field == v.field || m.bits >= telling
	})
}

// returns reports whether two loans are an exchange at one place.
func (a *audit) returns(s *series, l, back loan) bool {
	if back.to != l.from || back.from != l.to || min(l.bits(), back.bits()) < modest || l.bits()+back.bits() < strong+choiceBits(len(s.shown)) {
		return false
	}
	return a.placeOf(l.to, l.Span, l.kind()).fit(a.placeOf(back.to, back.Span, back.kind())) >= minFit || l.value.field.many && a.Runs[l.From].Look == a.Runs[back.From].Look
}

// shifted returns the loans of a field if nearly every row has one at the same place, as when a list was sorted and its values were not.
func (a *audit) shifted(s *series, loans []loan) []loan {
	if len(loans) < minShifted || loans[0].value.field.many {
		return nil
	}
	byRow := map[*row][]place{}
	for _, l := range loans {
		byRow[l.to] = append(byRow[l.to], a.placeOf(l.to, l.Span, l.kind()))
	}
	var places [][]place
	for _, r := range filter(s.shown, func(r *row) bool { return byRow[r] != nil }) {
		places = append(places, byRow[r])
	}
	habit, said, rows, bits := habitOf(places), map[string]bool{}, map[*row]bool{}, 0.0
	placed := filter(loans, func(l loan) bool {
		return habit.fit(a.placeOf(l.to, l.Span, l.kind())) == 1 && a.identified(l.to, nil) && !a.namesToo(l)
	})
	for _, l := range placed {
		if spelling := a.in(l.Span).Spelling(); !said[spelling] {
			// Any small number is some record's.
			said[spelling], bits = true, bits+l.bits()-choiceBits(len(l.value.field.holders))
		}
		rows[l.to] = true
	}
	// A row may have been given the value that it has anyway.
	right := countOf(s.shown, func(r *row) bool {
		return !rows[r] && slices.ContainsFunc(a.scopeOf(r.record).byField[loans[0].value.field], r.shows)
	})
	if len(rows) < minShifted || !most(len(rows), len(s.shown)) || !nearlyAll(len(rows)+right+1, len(s.shown)+1) || bits < strong+choiceBits(len(s.collection.fields)) {
		return nil
	}
	return placed
}

// namesToo reports whether the row with a loan also names the record that it is from, as a stop between two legs of a trip does.
func (a *audit) namesToo(l loan) bool {
	return slices.ContainsFunc(a.anchorsIn(l.to.span()), func(at anchor) bool {
		v := a.valueIn(a.scopeOf(l.from.record), at.term)
		names := v != nil && v.field.holders[v.text] == 1 && v.record == l.from.record
		return names && at.figure == nil && at.Span != l.Span
	})
}

func (a *audit) reportLoan(l loan, others ...Span) {
	// In a row of a name and one more value, a reader takes it that the value has moved.
	agreeing := filter(l.to.series.columns, func(c *column) bool { return c.agreeing[l.to].value != nil })
	if len(agreeing) == 1 && hint.Any(hint.Name, l.value.field.words) {
		m := agreeing[0].agreeing[l.to]
		a.report(m.value, Misplaced, a.shownWith(m.value, l.from.record, l.to.record), m.Span)
		return
	}
	a.report(l.value, Misplaced, a.shownWith(l.value, l.to.record, l.from.record), append([]Span{l.Span}, others...)...)
}

// labelled is a field with the label that the page gives it.
type labelled struct {
	mention
	label []string
}

// checkColumnLabels reports two columns that stand under each other's label.
func (a *audit) checkColumnLabels(s *series) {
	var all []labelled
	columns := first(filter(s.columns, func(c *column) bool { return c.regular && !c.heads() }), maxColumns)
	for _, c := range columns {
		r := s.shown[slices.IndexFunc(s.shown, func(r *row) bool { return c.agreeing[r].value != nil })]
		all = append(all, labelled{c.agreeing[r], a.labelIn(r, c.agreeing[r].Span)})
	}
	for i, c := range columns {
		if other, ok := a.exchangedWith(all[i], all); ok {
			for _, r := range filter(s.shown, func(r *row) bool { return c.agreeing[r].value != nil }) {
				m := c.agreeing[r]
				a.report(m.value, Misplaced, fmt.Sprintf("%s is shown as %s, but is %s of %s", show(m.value.text), fieldName(other.value), fieldName(m.value), a.nameOf(r.record)), m.Span)
			}
		}
	}
}

// checkLoneLabels reports two lone values that stand under each other's label.
func (a *audit) checkLoneLabels() {
	var all []labelled
	for _, m := range a.credited {
		if len(m.value.field.values) == 1 && m.size() > 0 && m.form != link && len(all) < maxValuesTried {
			all = append(all, labelled{m, a.labelOf(m.Span)})
		}
	}
	for _, l := range all {
		if other, ok := a.exchangedWith(l, all); ok {
			a.report(l.value, Misplaced, fmt.Sprintf("%s is shown as %s, but is %s", show(l.value.text), fieldName(other.value), fieldName(l.value)), l.Span)
		}
	}
}

// exchangedWith returns the field whose label one has, and which has its label in turn. A label can be misread,
// but hardly two in just this way.
func (a *audit) exchangedWith(l labelled, all []labelled) (labelled, bool) {
	prefers := func(l, other labelled) bool {
		return a.labelBits(l.label, other.value.field) > a.labelBits(l.label, l.value.field)
	}
	i := slices.IndexFunc(all, func(other labelled) bool {
		alike := other.kind() == l.kind() && other.value.text != l.value.text
		return alike && prefers(l, other) && prefers(other, l) &&
			!slices.ContainsFunc(all, func(again labelled) bool {
				return again.value.field == l.value.field && prefers(labelled{other.mention, again.label}, l)
			})
	})
	if i < 0 {
		return labelled{}, false
	}
	return all[i], true
}
