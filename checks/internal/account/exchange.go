package account

import (
	"fmt"
	"slices"
)

// checkExchanges reports two rows that have each other's value for a field at one place. It needs no
// column, so it also sees a field that only those two have.
func (a *audit) checkExchanges(s *series) {
	type loan struct {
		to, from *row
		field    *field
	}
	loans, order := map[loan]anchor{}, []loan{}
	for _, r := range s.shown {
		for _, cell := range r.spans {
			for _, at := range a.anchorsIn(cell) {
				if at.inner || at.bits() < hourBits || r.claims[at.From] != nil || len(at.term.values) > maxPlaces {
					continue
				}
				for _, v := range at.term.values {
					l := loan{r, s.rowOf(v), v.field}
					if l.from != nil && l.from != r && !l.from.shows(v) && a.valueIn(a.scopeOf(r.record), at.term) == nil {
						at.term = &term{values: []*value{v}, bits: at.bits()}
						loans[l], order = at, append(order, l)
						break
					}
				}
			}
		}
	}
	for _, l := range order {
		at := loans[l]
		back, ok := loans[loan{l.from, l.to, l.field}]
		if !ok || at.bits()+back.bits() < strong+choiceBits(len(s.shown)) {
			continue
		}
		k := mention{figure: at.figure}.kind()
		if v := at.term.values[0]; a.placeOf(l.to, at.Span, k).fit(a.placeOf(l.from, back.Span, k)) >= minFit || v.field.many && a.Runs[at.From].Look == a.Runs[back.From].Look {
			a.report(v, Misplaced, fmt.Sprintf("%s is shown with %s, but belongs to %s", show(v.text), a.nameOf(l.to.record), a.nameOf(l.from.record)), at.Span, back.Span)
		}
	}
}

// shows reports whether a row has a value of its record anywhere, in a likely form.
func (r *row) shows(v *value) bool {
	return slices.ContainsFunc(r.mentions, func(m mention) bool { return m.value == v && m.form.cost <= cents.cost && m.From >= r.spans[0].From })
}
