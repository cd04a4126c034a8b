package account

import (
	"math"
	"slices"
)

// operation is a way to work out a figure from two others.
type operation func(a, b float64) float64

var operations = []operation{
	func(a, b float64) float64 { return a + b },   // sum
	func(a, b float64) float64 { return a - b },   // difference
	func(a, b float64) float64 { return a * b },   // product
	func(a, b float64) float64 { return a / b },   // ratio
	func(a, b float64) float64 { return a/b - 1 }, // growth
}

// totals returns the sum and the mean of a field over some records, and over their inner lists.
func (a *audit) totals(records []*record, f *field) []float64 {
	sum, absolute, n := 0.0, 0.0, 0
	for _, r := range records {
		for _, v := range a.scopeOf(r).byField[f] {
			sum, absolute, n = sum+v.number, absolute+math.Abs(v.number), n+1
		}
	}
	if n < minSummands {
		return nil
	}
	return slices.Compact([]float64{absolute, sum, sum / float64(n)})
}

// totalsOf returns what a row of a series could sum up for a field: all records, those shown, those not
// shown, and those of each group or kind.
func (a *audit) totalsOf(s *series, f *field) []float64 {
	if totals, known := s.totals[f]; known {
		return totals
	}
	var shown []*record
	byGroup := map[*group][]*record{}
	for _, r := range s.shown {
		shown, byGroup[r.group] = append(shown, r.record), append(byGroup[r.group], r.record)
	}
	rest := filter(s.collection.records, func(r *record) bool { return s.byRecordOf(r) == nil })
	totals := slices.Concat(a.totals(shown, f), a.totals(rest, f), a.totals(s.collection.records, f))
	for _, records := range slices.Concat(valuesOf(byGroup), a.kindsOf(s.collection)) {
		totals = append(totals, a.totals(records, f)...)
	}
	if s.totals == nil {
		s.totals = map[*field][]float64{}
	}
	s.totals[f] = totals
	return totals
}

// totalsAround returns the totals of a field over the records that share a value which a row shows.
func (a *audit) totalsAround(r *row, f *field) (totals []float64) {
	for _, c := range first(r.series.columns, maxColumnsTried) {
		m, ok := c.agreeing[r]
		if !ok || c.kind == numberKind {
			continue
		}
		var records []*record
		for _, v := range first(c.field.values, maxTotalled) {
			if v.text == m.value.text || m.figure != nil && v.moment != nil && slices.ContainsFunc(m.form.zone.times(v), m.figure.shows) {
				records = append(records, v.record)
			}
		}
		totals = append(totals, a.totals(records, f)...)
	}
	return totals
}

// kindsOf returns the records of a collection, grouped in turn by each field that repeats its values, by day, by sign and by parent.
func (a *audit) kindsOf(c *collection) [][]*record {
	if kinds, known := a.kinds[c]; known {
		return kinds
	}
	var kinds [][]*record
	group := func(kindOf func(*record) any) {
		byKind := map[any][]*record{}
		for _, r := range c.records {
			byKind[kindOf(r)] = append(byKind[kindOf(r)], r)
		}
		if len(byKind) > 1 && len(byKind) < len(c.records) && len(byKind) <= maxKinds {
			kinds = append(kinds, valuesOf(byKind)...)
		}
	}
	group(func(r *record) any { return r.parent })
	for _, f := range first(filter(c.fields, func(f *field) bool { return slices.ContainsFunc(f.values, func(v *value) bool { return v.number < 0 }) }), maxSortingFields) {
		group(func(r *record) any { return r.own(f) != nil && r.own(f).number < 0 })
	}
	for _, f := range first(filter(c.fields, func(f *field) bool { return !f.values[0].numeric || f.values[0].moment != nil }), maxTotalledFields) {
		group(func(r *record) any {
			switch v := r.own(f); {
			case v == nil:
				return nil
			case v.moment != nil && v.moment.hasDay:
				return v.moment.YearDay()
			default:
				return v.text
			}
		})
	}
	a.kinds[c] = kinds
	return kinds
}

// derivation is figures that can be worked out from the data in one way. The more they are, the less a match says.
type derivation struct {
	name    string
	amounts []float64
	// exact is set for those that are never converted or rounded, and sums for those
	// that a label would call a total or an average.
	exact, sums bool
	// usual is the bits by which pages show such figures more often than others.
	usual float64
}

// The bits by which pages show each kind of derived figure more often than others.
const (
	sizeBonus        = 8.0
	countBonus       = 4.5
	columnTotalBonus = 3.3
	totalBonus       = 1.0
	durationBonus    = 1.0
	pairingBonus     = -3.3
)

// derivations lists what a page may work out about whole lists, the plainest first.
func (a *audit) derivations() []derivation {
	if a.derived != nil {
		return a.derived
	}
	sizes, counts := derivation{name: "the number of records", exact: true, usual: sizeBonus}, derivation{name: "a count of records", exact: true, usual: countBonus}
	whole, partial := derivation{name: "a total", sums: true, usual: totalBonus}, derivation{name: "a total of some records", sums: true}
	for _, c := range a.collections[1:] {
		sets := [][]*record{c.records}
		for _, s := range filter(a.series, func(s *series) bool { return s.collection == c }) {
			sets = append(sets, recordsOf(s.shown), filter(c.records, func(r *record) bool { return s.byRecordOf(r) == nil }))
		}
		numbers := first(filter(c.fields, func(f *field) bool { return f.values[0].numeric }), maxTotalledFields)
		for n, records := range slices.Concat(sets, a.kindsOf(c)) {
			count, total := &sizes, &whole
			if n >= len(sets) {
				count, total = &counts, &partial
			}
			count.amounts = append(count.amounts, float64(len(records)))
			for _, f := range numbers {
				total.amounts = append(total.amounts, a.totals(records, f)...)
			}
		}
		for _, f := range c.fields {
			counts.amounts = append(counts.amounts, float64(len(f.holders)), float64(len(f.values)))
		}
	}
	a.derived = slices.Concat([]derivation{sizes, counts, whole, partial}, a.spreads())
	return a.derived
}

// spreads lists, for each field with few values, the sums and differences of any two.
func (a *audit) spreads() (all []derivation) {
	for _, c := range a.collections[1:] {
		for _, f := range first(filter(c.fields, func(f *field) bool { return f.values[0].numeric && len(f.values) <= maxPairedValues }), maxPairedFields) {
			d := derivation{name: "two values of " + f.pattern, usual: -half(choiceBits(len(c.fields)))}
			for i, v := range f.values {
				for _, w := range f.values[:i] {
					d.amounts = append(d.amounts, v.number+w.number, v.number-w.number)
				}
			}
			all = append(all, d)
		}
	}
	return first(all, maxTotalledFields)
}

func recordsOf(rows []*row) (records []*record) {
	for _, r := range rows {
		records = append(records, r.record)
	}
	return records
}

// pairings lists what follows from any two of some numbers.
func pairings(name string, numbers []float64) derivation {
	d := derivation{name: name, usual: pairingBonus}
	for i, x := range numbers {
		for n, y := range numbers {
			for _, op := range operations {
				if result := op(x, y); i != n && !math.IsInf(result, 0) && !math.IsNaN(result) {
					d.amounts = append(d.amounts, result)
				}
			}
		}
	}
	return d
}

// explains returns the bits by which it beats chance that one of the amounts is a figure, or 0 if none is.
// A form that the page uses elsewhere costs nothing.
func (d derivation) explains(guesses []guess, used map[form]bool) (bits float64) {
	for _, g := range guesses {
		if used[g.form] {
			g.cost = 0
		}
		inexact := g.factor != 1 || g.step > 1
		if d.exact && inexact || g.cost > maxLikelyCost || !slices.ContainsFunc(d.amounts, g.holds) {
			continue
		}
		near := map[float64]bool{}
		for _, amount := range d.amounts {
			if size := math.Abs(amount); size > g.amount/nearby && size < g.amount*nearby {
				near[math.Round(size/g.step)] = true
			}
		}
		// Of all the figures that could be written in that range, some would be explained as well.
		bits = max(bits, d.usual+math.Log2(1+g.amount*(nearby-1/nearby)/g.step)-choiceBits(len(near))-half(g.cost))
	}
	return bits
}

// nearby is the factor within which amounts count as near a figure.
const nearby = 1.5
