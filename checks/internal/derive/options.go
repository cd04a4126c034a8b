package derive

import "slices"

// options are the choices that a table offers for one question, step by step.
type options struct {
	filters  *menu[filterOption]
	measures *menu[measureOption]
	// terms sum a measure up, counts sum up the records themselves, and values take that of a single record.
	terms, counts, values *menu[termOption]
	// versus set a measure against another over the same records, and related is the bound of any relation.
	versus  *menu[relation]
	related func(cueMask) float64

	allFilters []filterOption
	// plain are its fields and what the page has shown to use, the likeliest first. Combined are those made of them,
	// by up to tier operations.
	plain, combined []measureOption
	tier            int
}

// unsaidCost is that of something that a label would name, if it does not: a mean, a growth, a filter.
const unsaidCost = 3.0

// How likely each kind of choice is, all its ways together, beside a plain sum of one field over all records.
const (
	operandShare  = 0.3
	measureShare  = 0.3
	comparedShare = 0.6
	filterShare   = 0.4
	termShare     = 2.0
)

// What the choice of a measure or a filter costs.
const (
	unusedCost       = 2.0 // of a measure that the page has not shown to use
	learntFilterCost = 2.0 // the most for a filter that it has
	countCost        = 1.0
	unitlessCost     = 2.5 // of a duration, for a figure that has no unit of time
)

func (s *search) optionsOf(t *table) *options {
	if s.options[t] != nil {
		return s.options[t]
	}
	o := &options{plain: []measureOption{{s.named(countCost, nil, t.words).with(s.label, s.working("count")), ones, combination{}, s.traitOf(ones), false}}}
	s.options[t] = o
	for _, m := range slices.Concat(first(t.measures, maxWeighed), s.learntMeasures[t]) {
		cost := m.cost + unusedCost
		if s.usedMeasures[m] || m.left != nil {
			cost = 0
		}
		if m.isDuration() && s.Measures != timeQuantity {
			cost += unitlessCost
		}
		o.plain = append(o.plain, measureOption{s.measureChoice(m, cost), m, combination{}, s.traitOf(m), m.op == growth})
	}
	apportion(o.plain[1:], 1, (*measureOption).own)
	sortChoices(o.plain, (*measureOption).own)
	o.plain = first(o.plain, maxMeasures)
	var versus []relation
	for _, m := range first(o.plain, maxRelated) {
		versus = append(versus, s.between(side{term: term{measure: m.measure}}, m.trait, m.choice)...)
	}
	apportion(versus, measureShare, (*relation).own)
	o.versus = newMenu(s.label, versus, (*relation).own, s.credit)
	comparing := s.comparing()
	o.related = func(mask cueMask) float64 {
		return min(o.versus.bound(mask), s.versusOperand.bound(mask), s.unfiltered.bound(mask), growthCost-1+s.credit(mask|comparing))
	}
	finish := func(mask cueMask) float64 { return min(s.credit(mask), o.related(mask)) }
	o.terms = newMenu(s.label, s.termsOf(t, o), (*termOption).own, finish)
	o.counts = newMenu(s.label, s.countsOf(t), (*termOption).own, finish)
	o.values = newMenu(s.label, []termOption{{s.choose(0, s.working("sum")), term{aggregate: total}}}, (*termOption).own, finish)
	o.allFilters = s.filtersOf(t)
	s.offer(o)
	return o
}

// offer makes the menus of a table's measures, and of its filters.
func (s *search) offer(o *options) {
	o.measures = newMenu(s.label, slices.Concat(o.plain, o.combined), (*measureOption).own, func(mask cueMask) float64 {
		return min(o.terms.bound(mask), o.counts.bound(mask), o.values.bound(mask))
	})
	o.filters = newMenu(s.label, o.allFilters, (*filterOption).own, o.measures.bound)
}
