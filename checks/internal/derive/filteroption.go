package derive

import (
	"math"
	"slices"
)

type filterOption struct {
	choice
	filter *filter
	// unsaid is what it costs more for a sum than for a count. Pages count all kinds of records, in words of their own.
	unsaid float64
}

func (s *search) filtersOf(t *table) []filterOption {
	list, mass := []filterOption{{}}, 0.0
	for _, f := range t.filters {
		mass += math.Exp2(-f.cost)
	}
	for _, f := range t.filters {
		cost := f.cost + max(math.Log2(mass/filterShare), 0)
		if s.usedFilters[f] {
			cost = min(cost, learntFilterCost)
		}
		c := s.named(cost, nil, f.words)
		if f.workings != nil && c.mask != 0 {
			c = c.with(s.label, s.working(f.workings...))
		}
		if except := s.working("except"); f.negated && c.mask != 0 {
			c = s.choose(c.cost+bitsIf(except == 0, exceptCost/2), c.mask|except)
			if plain := s.choose(cost, 0); plain.low < c.low {
				c = plain
			}
		}
		list = append(list, filterOption{c, f, s.unsaid(c, bitsIf(!s.usedFilters[f] && !f.usual, unsaidCost)).cost - c.cost})
	}
	sortChoices(list, (*filterOption).own)
	single := slices.DeleteFunc(slices.Clone(list), func(f filterOption) bool { return f.filter == nil })
	for i, f := range first(single, maxCheapFilters) {
		for _, other := range first(single[i+1:], maxFilters/maxCheapFilters) {
			if f.mask != 0 || s.usedFilters[f.filter] {
				list = append(list, filterOption{s.choose(f.cost+other.cost, f.mask|other.mask), s.bothFilters(f.filter, other.filter), f.unsaid + other.unsaid})
			}
		}
	}
	return slices.DeleteFunc(list, func(f filterOption) bool { return f.filter != nil && f.filter.set == nil })
}

// bothFilters has no set if one of the two adds nothing.
func (s *Solver) bothFilters(a, b *filter) *filter {
	key := [2]*filter{a, b}
	if s.doubled[key] == nil {
		s.doubled[key] = &filter{name: a.name + " and " + b.name, parts: key}
		if set := s.both(a.set, b.set); set.size > 0 && set != a.set && set != b.set {
			s.doubled[key].set = set
		}
	}
	return s.doubled[key]
}
