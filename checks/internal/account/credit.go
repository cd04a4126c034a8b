package account

import (
	"cmp"
	"slices"
)

// settle credits the values that a series shows, and marks what it has judged.
func (a *audit) settle(s *series) {
	for _, r := range s.rows {
		for _, cell := range r.spans {
			for token := cell.From; token < cell.To; token++ {
				a.settled[token] = a.settled[token] || r.claims[token] != nil && !r.stranger || r.judged
				if !r.stranger {
					a.inSeries[token] = r
				}
			}
		}
		for _, d := range filter(r.dissents, func(d *dissent) bool { return d.excuse != "" || a.faulty[d.value] || r.stranger }) {
			for token := d.found.From; token < d.found.To; token++ {
				a.settled[token] = true
			}
		}
	}
	for _, c := range s.columns {
		a.usedZones[c.form.zone] = a.usedZones[c.form.zone] || c.kind == clockKind
		for _, r := range s.shown {
			if m, ok := c.agreeing[r]; ok {
				a.credit(m)
			}
		}
	}
	for _, r := range s.shown {
		for _, m := range r.told() {
			if r.claims[m.From] == nil && m.worth() >= strong {
				a.credit(m)
			}
		}
	}
}

// creditLone credits the values that are shown outside all series.
func (a *audit) creditLone(vignettes []*vignette) {
	for _, v := range vignettes {
		for _, m := range v.told() {
			a.credit(m)
		}
	}
	for _, v := range first(a.lone().values, maxLoneValues) {
		places := filter(a.placesOf(v), func(m mention) bool { return !a.settled[m.From] })
		if len(places) > 0 {
			m := slices.MaxFunc(places, func(p, q mention) int { return cmp.Compare(p.worth(), q.worth()) })
			for _, other := range filter(places, func(other mention) bool { return other.Span == m.Span || other.worth() >= telling }) {
				a.credit(other)
			}
			a.usedZones[m.form.zone] = a.usedZones[m.form.zone] || m.kind() == clockKind
			if every(places, func(other mention) bool { return other.form == m.form }) {
				a.checkMoney(m)
			}
		}
	}
}

// credit counts a mention as showing its value.
func (a *audit) credit(m mention) {
	a.credited = append(a.credited, m)
	for token := m.From; token < m.To; token++ {
		if a.shows[token] == nil {
			a.shows[token] = &m
		}
	}
}

// shownRecords returns the records that have a value on the page, with those around them.
func (a *audit) shownRecords() map[*record]bool {
	shown := map[*record]bool{a.top: true}
	mark := func(r *record) {
		for ; r != nil && !shown[r]; r = r.parent {
			shown[r] = true
		}
	}
	for _, m := range a.credited {
		mark(m.value.record)
	}
	for _, s := range a.series {
		for _, r := range s.shown {
			mark(r.record)
		}
	}
	return shown
}
