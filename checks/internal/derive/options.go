package derive

import (
	"math"
	"slices"
)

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

type filterOption struct {
	choice
	filter *filter
	// unsaid is what it costs more for a sum than for a count. Pages count all kinds of records, in words of their own.
	unsaid float64
}

type measureOption struct {
	choice
	// measure is nil until a combination is first used.
	measure *measure
	combination
	trait trait
	// directed is set if it is a change over time.
	directed bool
}

type termOption struct {
	choice
	term
}

// relation is a way to set a term against something else.
type relation struct {
	choice
	op       operation
	reversed bool
	directed bool
	// right has what differs from the left side: an operand, a measure, or other records.
	right side
	trait trait
	// sumsOnly is set if it makes sense only for a sum or a count, and meansOnly if for anything else.
	sumsOnly, meansOnly bool
}

// What the operations cost between two terms.
const (
	shareCost      = 1.5
	ratioCost      = 2.5
	differenceCost = 3.0
	growthCost     = 3.0
	restCost       = 4.5
	sumCost        = 4.5
	productCost    = 4.5
	partCost       = 5.5
	reversedCost   = 2.0
)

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

// tierShares are those of combining two measures, and three.
var tierShares = []float64{0.5, 0.06}

func (s *search) operation(cost, unsaid float64, workings ...string) choice {
	return s.unsaid(s.choose(cost, s.working(workings...)), unsaid)
}

// changes lists the ways to say how something differs from another.
func (s *search) changes(right side, cost float64, directed bool) []relation {
	return []relation{
		{choice: s.operation(cost+growthCost-1, unsaidCost, "change", "rise", "fall"), op: growth, right: right, directed: true},
		{choice: s.operation(cost+differenceCost-1, unsaidCost/2, "change", "rise", "fall", "rest"), op: minus, right: right, directed: directed},
		{choice: s.operation(cost+ratioCost+1, 0, "share", "per"), op: over, right: right},
	}
}

// between lists the ways to work with a second number.
func (s *search) between(right side, t trait, c choice) []relation {
	relations := []relation{
		{choice: s.operation(ratioCost, 0, "share", "per", "mean"), op: over},
		{choice: s.operation(differenceCost, 1, "change", "rise", "fall", "rest", "except"), op: minus},
		{choice: s.operation(growthCost+bitsIf(!t.earlier, 1), unsaidCost, "change", "rise", "fall"), op: growth, directed: true},
		{choice: s.operation(restCost, 1, "rest", "except", "fall"), op: rest},
		{choice: s.operation(sumCost, 1, "sum"), op: plus},
		{choice: s.operation(partCost+1, 0), op: partOf},
	}
	if right.operand != nil {
		relations = append(relations, relation{choice: s.operation(productCost, 0, "sum"), op: times})
	}
	if right.operand != nil && t.kind == percentKind {
		for _, op := range []operation{lessBy, moreBy, netOf, lessRate, moreRate} {
			if op.mismatch(trait{}, t) == 0 {
				relations = append(relations, relation{choice: s.operation(productCost-1, 0, "sum", "rest"), op: op})
			}
		}
	}
	for i := range relations {
		relations[i].choice, relations[i].right, relations[i].trait = relations[i].and(c), right, t
	}
	return relations
}

// againstOperands lists the ways to set a term against a number that is known.
func (s *search) againstOperands() (all []relation) {
	for _, o := range first(s.operands, maxOperands) {
		if o.Cost == never {
			continue
		}
		for _, r := range s.between(side{operand: o.Operand}, o.trait, o.worked) {
			all = append(all, r)
			if r.op == over || r.op == growth || r.op == rest {
				r.reversed, r.choice = true, r.and(s.choose(reversedCost, 0))
				all = append(all, r)
			}
		}
	}
	apportion(all, operandShare, (*relation).own)
	return all
}

func (s *search) operandChoice(o *Operand, cost float64) choice {
	if o.isLone {
		return s.unsaid(s.named(cost, o.Words, nil), bitsIf(!s.usedMeasures[s.byMeasure[o.Name]], unsaidCost/2))
	}
	return s.unsaid(s.named(cost, nil, o.Words), bitsIf(o.Words != nil && !o.IsSum && o.Cost < never, unsaidCost/2))
}

// What the choice of a measure or a filter costs, once the page has shown that it uses it.
const (
	unusedCost       = 2.0
	learntFilterCost = 2.0
	countCost        = 1.0
)

func (s *search) optionsOf(t *table) *options {
	if s.options[t] != nil {
		return s.options[t]
	}
	o := &options{plain: []measureOption{{s.named(countCost, nil, t.words).with(s.label, s.working("count")), ones, combination{}, s.traitOf(ones), false}}}
	s.options[t] = o
	for _, m := range slices.Concat(first(t.measures, maxLoneValues), s.learntMeasures[t]) {
		cost := m.cost + unusedCost
		if s.usedMeasures[m] || m.left != nil {
			cost = 0
		}
		if m.field == nil && len(m.units) > 0 && s.Measures != timeQuantity {
			cost += untimedCost
		}
		o.plain = append(o.plain, measureOption{s.measureChoice(m, cost), m, combination{}, s.traitOf(m), m.op == growth})
	}
	apportion(o.plain[1:], 1, (*measureOption).own)
	sortChoices(o.plain, (*measureOption).own)
	o.plain = first(o.plain, maxMeasures)
	var versus []relation
	for _, m := range first(o.plain, maxMeasures/2) {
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

// comparing returns the cues that setting records against others may account for.
func (s *search) comparing() cueMask {
	mask := s.working("change", "rise", "fall")
	if mask == 0 {
		return 0
	}
	for i, cue := range s.cues {
		mask |= cueMask(min(len(cue.Parts), 1)) * s.masks[i]
	}
	return mask | s.meanings["topic previous"] | s.working("rest", "mean", "greatest", "least", "best")
}

// offer makes the menus of a table's measures, and of its filters.
func (s *search) offer(o *options) {
	o.measures = newMenu(s.label, slices.Concat(o.plain, o.combined), (*measureOption).own, func(mask cueMask) float64 {
		return min(o.terms.bound(mask), o.counts.bound(mask), o.values.bound(mask))
	})
	o.filters = newMenu(s.label, o.allFilters, (*filterOption).own, o.measures.bound)
}

func (s *search) measureChoice(m *measure, cost float64) choice {
	if m.left == nil {
		return s.named(cost, m.words, m.outer)
	}
	return s.choose(cost, s.measureChoice(m.left, 0).mask|s.measureChoice(m.right, 0).mask|s.namedAs(m))
}

// namedAs returns the cues that are like the words by which the page has called a measure.
func (s *search) namedAs(m *measure) cueMask { return s.named(0, nil, s.calledBy[m]).mask }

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

// What the ways to sum up cost, besides their aggregate.
const (
	averagedCost = 2.5
	untimedCost  = 2.5 // to take the order of the data for that of time
	bestCost     = 1.0 // to take "best" for the greatest or the least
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
	for _, w := range first(o.plain, maxCombined) {
		if w.measure != ones {
			c := s.aggregateChoice(weighted, weighted.cost+w.cost+bitsIf(w.trait.intensive, unlikeCost))
			if t.keys != nil {
				c = s.choose(w.cost, s.working("mean"))
			}
			list = append(list, termOption{c, term{aggregate: weighted, weight: w.measure}})
		}
	}
	return s.withDays(t, list)
}

func (s *search) countsOf(t *table) []termOption {
	list := append(s.groupedTerms(t), termOption{s.aggregateChoice(total, 0), term{aggregate: total}})
	for _, d := range first(t.dimensions, maxMeasures) {
		if len(d.groups) < t.size && len(d.groups) > 2 && !d.isMoment && !slices.Contains(t.groupers, d) {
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

// combinations are the operations within a record, with what each costs. Ordered is set if it matters which comes first.
var combinations = []struct {
	op       operation
	cost     float64
	ordered  bool
	workings []string
}{
	{times, 1.5, false, []string{"sum"}}, {over, 2, true, []string{"share", "per"}}, {minus, 2, true, []string{"rest", "change", "rise", "fall"}},
	{plus, 2, false, []string{"sum"}}, {growth, 2, true, []string{"change", "rise", "fall"}}, {rest, 4, true, []string{"rest", "share"}},
	{partOf, 4.5, true, []string{"share"}}, {lessBy, 3, true, nil}, {moreBy, 3, true, nil}, {lessRate, 3, true, nil}, {moreRate, 3, true, nil}, {netOf, 5, true, nil},
}

// combinedGain is taken off those costs, which are then apportioned.
const combinedGain = 1.0

// tierDepths are the bits that a search must have left before it combines two measures, and three.
var tierDepths = []float64{1, 12}

// deepen adds the combinations of measures that some bits can pay for.
func (s *search) deepen(o *options, depth float64) {
	for ; o.tier < len(tierDepths) && depth >= tierDepths[o.tier]; o.tier++ {
		plain := slices.DeleteFunc(slices.Clone(o.plain), func(m measureOption) bool {
			isDuration := m.measure.field == nil && len(m.measure.units) > 0
			return m.measure == ones || m.measure.isScore || m.mask == 0 && (m.measure.cost >= identifierCost || isDuration && m.measure.cost > durationCost)
		})
		plain = first(plain, maxCombined-o.tier*maxCombined/3)
		lefts := plain
		if o.tier > 0 {
			sortChoices(o.combined, (*measureOption).own)
			lefts = first(o.combined, maxMeasures)
		}
		workings := make([]cueMask, len(combinations))
		for i, c := range combinations {
			workings[i] = s.working(c.workings...)
		}
		added := make([]measureOption, 0, len(lefts)*len(plain)*len(combinations)/2*(o.tier+1))
		for i := range lefts {
			s.resolve(&lefts[i])
			for n := range plain {
				added = s.appendCombined(added, &lefts[i], &plain[n], o.tier > 0 || n > i, workings)
				if o.tier > 0 {
					added = s.appendCombined(added, &plain[n], &lefts[i], false, workings)
				}
			}
		}
		apportion(added, tierShares[o.tier], (*measureOption).own)
		o.combined = slices.Concat(o.combined, added)
		s.offer(o)
	}
}

// undoes reports whether a combination has a measure already.
func undoes(m *measure, part *measure) bool { return m.left == part || m.right == part }

func (s *search) resolve(m *measureOption) {
	if m.measure == nil {
		m.measure = s.combine(m.left, m.op, m.right)
	}
}

func (s *search) appendCombined(list []measureOption, left, right *measureOption, unorderedToo bool, workings []cueMask) []measureOption {
	if left.measure == right.measure || undoes(left.measure, right.measure) || undoes(right.measure, left.measure) {
		return list
	}
	for i, c := range combinations {
		mismatch := c.op.mismatch(left.trait, right.trait)
		if !c.ordered && !unorderedToo || c.op >= lessBy && mismatch > 0 {
			continue
		}
		cost := left.cost + right.cost + c.cost - combinedGain + mismatch
		cost += bitsIf(c.op == growth && workings[i] == 0, unsaidCost) + bitsIf((c.op == growth || c.op == minus) && left.trait.earlier && !right.trait.earlier, 2*wrongWayCost)
		list = append(list, measureOption{choice: s.choose(cost, left.mask|right.mask|workings[i]),
			combination: combination{left.measure, right.measure, c.op}, trait: c.op.trait(left.trait, right.trait), directed: c.op == growth || c.op == minus && right.trait.earlier && !left.trait.earlier})
	}
	return list
}

// rankedOperand is an operand with the choices of working with it, and of just saying it.
type rankedOperand struct {
	*Operand
	worked, said choice
}

// rank puts first the operands that are likeliest to be worked with.
func (s *search) rank(operands []*Operand) (ranked []rankedOperand) {
	for _, o := range operands {
		ranked = append(ranked, rankedOperand{o, s.operandChoice(o, o.Cost), s.operandChoice(o, o.Again)})
	}
	sortChoices(ranked, func(o *rankedOperand) *choice { return &o.worked })
	return ranked
}
