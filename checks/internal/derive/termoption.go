package derive

import "slices"

type termOption struct {
	choice
	term
}

// What the ways to sum up cost, besides their aggregate.
const (
	averagedCost  = 2.5
	oddWeightCost = 5.0 // to weight a mean by numbers that do not add up
	untimedCost   = 2.5 // to take the order of the data for that of time
	bestCost      = 1.0 // to take "best" for the greatest or the least
)

func (s *search) aggregateChoice(a *aggregate, cost float64) choice {
	if s.Extreme != nil && (a == greatest || a == least) { // the words are about the whole claim
		return s.choose(cost+unsaidCost, 0)
	}
	mask := s.working(a.working)
	if a.directed {
		mask |= s.working("rise", "fall") | s.meanings["topic previous"]
	}
	if a == mean || a == perDay {
		mask |= s.working("per")
	}
	if best := s.working("best"); best != 0 && (a == greatest || a == least) {
		cost, mask = cost+bestCost, mask|best
	}
	switch a {
	case total, anyOne, distinct:
		return s.choose(cost, mask)
	case lead:
		return s.unsaid(s.choose(cost, s.working("rise", "range")), unsaidCost)
	case latest:
		return s.unsaid(s.choose(cost, mask), 1)
	}
	return s.unsaid(s.choose(cost, mask), unsaidCost)
}

func (s *search) groupChoice(by *Dimension, among int) choice {
	if by.line != nil {
		return s.unsaid(s.choose(choiceBits(among), s.meanings["period "+string(by.period)]), unsaidCost/2)
	}
	return s.unsaid(s.named(choiceBits(among), nil, by.words), unsaidCost)
}

func (s *search) termsOf(t *table, o *options) (list []termOption) {
	for _, a := range aggregates {
		list = append(list, termOption{s.aggregateChoice(a, a.cost+bitsIf(a.inTime && len(t.timelines) == 0, untimedCost)), term{aggregate: a}})
	}
	for _, x := range s.groupedTerms(t) {
		if x.aggregate != distinct {
			list = append(list, x)
			x.averaged, x.choice = true, x.and(s.choose(averagedCost, s.working("mean")))
			list = append(list, x)
		}
	}
	for _, w := range first(o.plain, maxWeights) {
		if w.measure != ones {
			c := s.aggregateChoice(weighted, weighted.cost+w.cost+bitsIf(w.trait.intensive, oddWeightCost))
			if t.keys != nil {
				c = s.choose(w.cost, s.working("mean"))
			}
			list = append(list, termOption{c, term{aggregate: weighted, weight: w.measure}})
		}
	}
	return s.withDays(t, list)
}

// minDistinct is the least number of different values that a page would count.
const minDistinct = 3

func (s *search) countsOf(t *table) []termOption {
	list := append(s.groupedTerms(t), termOption{s.aggregateChoice(total, 0), term{aggregate: total}})
	for _, d := range first(t.dimensions, maxCounted) {
		if len(d.groups) < t.size && len(d.groups) >= minDistinct && !d.isMoment && !slices.Contains(t.groupers, d) {
			list = append(list, termOption{s.unsaid(s.named(distinct.groupCost+choiceBits(len(t.dimensions)), nil, d.words), unsaidCost), term{aggregate: distinct, by: d}})
		}
	}
	return s.withDays(t, list)
}

func (s *search) withDays(t *table, list []termOption) []termOption {
	if len(t.timelines) > 0 && t.timelines[0].hasDay {
		list = append(list, termOption{s.aggregateChoice(perDay, perDay.cost).with(s.label, s.meanings["period day"]), term{aggregate: perDay}})
	}
	list = slices.DeleteFunc(list, func(x termOption) bool { return x.cost == never })
	apportion(list, termShare, (*termOption).own)
	return list
}

// groupedTerms first sum up each group of a dimension.
func (s *search) groupedTerms(t *table) (list []termOption) {
	groupers := slices.Clone(t.groupers)
	sortChoices(groupers, func(by **Dimension) *choice { return new(s.groupChoice(*by, 1)) })
	groupers = first(groupers, maxGroupedBy)
	for _, by := range groupers {
		for _, a := range aggregates {
			cost := a.groupCost + bitsIf(a.inTime && by.line == nil, 2*untimedCost)
			c := s.groupChoice(by, len(groupers))
			if a == distinct {
				c = s.unsaid(s.groupChoice(by, 1), unsaidCost/2+choiceBits(len(groupers)))
			}
			list = append(list, termOption{s.aggregateChoice(a, cost).and(c), term{aggregate: a, by: by}})
		}
		if s.Leaders > 1 && s.Leaders < len(by.groups) {
			list = append(list, termOption{s.choose(leading.groupCost, s.working("top")).and(s.groupChoice(by, len(groupers))), term{aggregate: leading, by: by}})
		}
	}
	return list
}
