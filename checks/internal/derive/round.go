package derive

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
)

// round tries the formulas that cost more than the floor, and at most the limit.
func (s *search) round() {
	s.tryOperands()
	everything := s.credit(^cueMask(0) >> (maskBits - len(s.words)))
	for _, sc := range s.scopes {
		if sc.cost+everything > s.limit {
			continue
		}
		o := s.optionsOf(sc.table)
		s.deepen(o, s.limit-sc.cost-o.filters.bound(sc.mask))
		for f, c := range o.filters.within(sc.choice, s.limit) {
			if s.work() >= s.budget {
				return
			}
			if left, ok := s.filtered(sc, f.filter); ok {
				s.tryMeasures(o, left, c, f.unsaid)
			}
		}
	}
}

// filtered returns false if a filter leaves none of a scope's records, or all.
func (s *search) filtered(sc *scope, f *filter) (side, bool) {
	left := side{scope: sc, key: sc.key, common: sc.common, names: sc.names, filter: f}
	if f == nil {
		return left, true
	}
	s.tries++
	if sc.single && s.Extreme == nil {
		return left, false
	}
	left.common = s.both(sc.common, f.set)
	return left, left.common.size > 0 && left.common != sc.common
}

// tryMeasures tries each way to sum some records up. Unsaid is what their filter costs more if they are not just counted.
func (s *search) tryMeasures(o *options, left side, before choice, unsaid float64) {
	for m, c := range o.measures.within(before, s.limit) {
		terms := o.counts
		if m.measure != ones {
			terms, c.cost = o.terms, c.cost+unsaid
		}
		if left.scope.single {
			terms = o.values
		}
		c.cost += bitsIf(s.Extreme != nil && m.left != nil, unsaidCost)
		s.tries++
		if s.work() >= s.budget {
			return
		}
		for x, c := range terms.within(c, s.limit) {
			s.resolve(m)
			left.term, left.measure = x.term, m.measure
			if s.makesSense(&left) {
				t, cost := termTrait(left, m.trait)
				c.cost += cost
				s.tryTerm(o, &formula{left: left, directed: m.directed || left.isChange()}, c, t)
			}
		}
	}
}

// runningAggregates are those that a page keeps up from row to row.
var runningAggregates = []*aggregate{total, mean, greatest, least, weighted}

func (s *search) makesSense(x *side) bool {
	isWeightedScore := x.weight != nil && x.scope.table.keys != nil
	countsOne := x.measure == ones && x.scope.single && x.key == nil
	if x.key != nil && x.key.isRunning && (x.by != nil || !slices.Contains(runningAggregates, x.aggregate)) {
		return false
	}
	return x.weight != x.measure && x.measure.isScore == isWeightedScore && !countsOne
}

// isChange reports whether a term says how things went over time.
func (x *side) isChange() bool {
	if x.by != nil {
		return x.aggregate.directed && x.by.InTime()
	}
	return x.aggregate.directed && len(x.scope.table.timelines) > 0
}

// What it costs to add up numbers that are seldom added, to weigh those that are, to sum up what is worked out within
// each record, to work on with anything but a sum or a mean, and to relate two measures by anything but their sums.
const (
	intensiveCost = 5.0
	extensiveCost = 1.5
	withinCost    = 1.5
	furtherCost   = 1.5
	unsummedCost  = 2.0
)

// termTrait returns what kind of number a term is, and what it costs to sum such a measure up in that way.
func termTrait(x side, t trait) (trait, float64) {
	if x.scope.single {
		return t, 0
	}
	adds := x.aggregate == total || x.aggregate == perDay || x.by != nil && !x.averaged
	cost := bitsIf(t.intensive && adds, intensiveCost) + bitsIf(!t.intensive && (x.averaged || x.weight != nil), extensiveCost)
	cost += bitsIf(x.measure.left != nil && x.measure.op != times, withinCost)
	switch {
	case x.aggregate.ratio:
		t = trait{kind: ratioKind, factor: 1}
	case t.kind <= countKind && x.aggregate.working == "mean":
		t.kind = anyKind
	}
	return t, cost
}

// tryTerm tries a term by itself, and set against other things.
func (s *search) tryTerm(o *options, f *formula, c choice, t trait) {
	left := f.left
	s.tries++
	if left.aggregate == anyOne {
		s.tryAny(left, c, t)
		return
	}
	net := c.cost + s.credit(c.mask)
	s.worked = false
	if s.pairs && s.floor < net && net <= s.limit && s.workOut(&left) {
		s.keep(left, c, t, s.left[0])
	}
	s.try(f, c, t)
	c.cost += bitsIf(left.aggregate != total && left.aggregate != mean, furtherCost)
	c.cost += bitsIf(left.measure.left != nil && !s.usedMeasures[left.measure], withinCost+bitsIf(left.measure.op != times, withinCost))
	if left.aggregate.directed || left.scope.table.size == 1 || c.cost+o.related(c.mask) > s.limit {
		return
	}
	sums := left.aggregate == total || left.aggregate == leading
	// A known number or a whole changes nothing about the order of results, or about their proportions.
	if s.Extreme == nil && s.Scale == AsShown {
		s.relate(f, c, t, s.versusOperand, func(r *relation) (side, trait, bool) { return r.right, r.trait, true })
	}
	if s.Extreme == nil && (len(left.scope.picks) > 0 || left.key != nil) {
		s.relate(f, c, t, s.compared(left.scope), func(r *relation) (side, trait, bool) { return s.sameOver(&left, r.right), t, r.suits(left.aggregate) })
	}
	if sums && (left.filter != nil || left.aggregate == leading) {
		s.relate(f, c, t, s.unfiltered, func(*relation) (side, trait, bool) { return s.whole(left), t, true })
	}
	c.cost += bitsIf(!sums, unsummedCost)
	if left.by == nil && left.weight == nil && !left.scope.single {
		s.relate(f, c, t, o.versus, func(r *relation) (side, trait, bool) {
			right := left
			right.measure = r.right.measure
			suitable := right.measure != ones || sums && r.op != over
			return right, r.trait, right.measure != left.measure && !right.measure.isScore && suitable
		})
	}
}

// sameOver returns a side's term over other records.
func (s *search) sameOver(x *side, other side) side {
	other.measure = x.measure
	if other.aggregate == nil {
		other.term = x.term
	}
	other.filter = x.filter
	if x.filter != nil {
		other.common = s.both(other.common, x.filter.set)
	}
	return other
}

// whole returns the sum over a side's records without its filter, or without the last of two.
func (s *search) whole(x side) side {
	x.term, x.common = term{measure: x.measure, aggregate: total}, x.scope.common
	if x.filter != nil {
		x.filter = x.filter.parts[0]
		if x.filter != nil {
			x.common = s.both(x.common, x.filter.set)
		}
	}
	return x
}

// relate sets the left side of a formula against each of some others.
func (s *search) relate(f *formula, before choice, t trait, relations *menu[relation], rightOf func(*relation) (side, trait, bool)) {
	for r, c := range relations.within(before, s.limit) {
		right, rightTrait, ok := rightOf(r)
		a, b := t, rightTrait
		if r.reversed {
			a, b = b, a
		}
		isChange := r.op == minus || r.op == growth
		backInTime := isChange && a.earlier && !b.earlier
		s.tries++
		if ok && !backInTime {
			f.right, f.op, f.reversed, f.directed = right, r.op, r.reversed, r.directed || isChange && b.earlier && !a.earlier
			f.scale = r.op.scale(a, b)
			c.cost += r.op.mismatch(a, b)
			s.try(f, c, r.op.trait(a, b))
		}
	}
}

// tryOperands tries the numbers that are known, alone and in pairs.
func (s *search) tryOperands() {
	for n, o := range s.operands {
		f, c := formula{left: side{operand: o.Operand}}, o.worked
		s.worked = false
		if math.IsInf(s.floor, -1) && o.Cost < never {
			s.keep(f.left, c, o.trait, o.Values[0])
		}
		if len(o.Values) == len(s.Targets) {
			s.try(&f, o.said, o.trait)
		}
		if n >= maxOperands {
			continue
		}
		s.relate(&f, c, o.trait, s.versusOperand, func(r *relation) (side, trait, bool) {
			other := r.right.operand
			return r.right, r.trait, other != o.Operand && !r.reversed && max(len(o.Values), len(other.Values)) == len(s.Targets)
		})
	}
}

// tryAny tries each record or group that nothing names.
func (s *search) tryAny(left side, c choice, t trait) {
	if len(s.Targets) > 1 || left.filter != nil {
		return
	}
	values := s.ordered(left.scope.table, summaryKey{left.measure, left.common, left.by, left.averaged})
	c.cost += choiceBits(len(values)) + bitsIf(left.measure.left != nil, withinCost)
	if cost, due := s.due(c, t); due {
		s.visited += recordsPerTry * len(values)
		for _, value := range values {
			s.results[0] = value
			s.weigh(&formula{left: left}, cost, c.mask, t)
		}
	}
}

// due returns what a formula costs, and whether it belongs to this round.
func (s *search) due(c choice, t trait) (float64, bool) {
	cost := c.cost + s.credit(c.mask) + dressCosts[s.Dress][t.kind]
	if s.Measures != "" && t.kind == physicalKind && !t.intensive && !slices.ContainsFunc(t.units, func(u account.Unit) bool { return u.Measures == s.Measures }) {
		cost += wrongUnitCost / 2
	}
	if s.Measures != "" && t.kind == countKind && !s.countsPeriods() {
		cost += wrongUnitCost / 2
	}
	return cost, s.floor < cost && cost <= s.limit
}

// countsPeriods reports whether a figure with a unit may be a number of records, as "12 days" may and "12.5 h" may not.
func (s *search) countsPeriods() bool {
	r := s.Targets[0].Ranges[0]
	return s.Measures == timeQuantity && r.High-r.Low >= 1
}

// workOut puts the values of a formula's left side into s.left, unless they are there. It reports whether any is a number.
func (s *search) workOut(left *side) bool {
	if !s.worked {
		s.worked, s.sound = true, false
		for n, i := range s.sample {
			s.left[n] = s.at(left, i)
			s.sound = s.sound || isSound(s.left[n])
		}
		s.tries += len(s.sample)
	}
	return s.sound
}

// try works a formula out, if it is due.
func (s *search) try(f *formula, c choice, t trait) {
	cost, due := s.due(c, t)
	if !due || !s.workOut(&f.left) {
		return
	}
	for n, i := range s.sample {
		s.results[n] = s.left[n]
		if f.op != alone {
			s.results[n] = f.of(s.left[n], s.at(&f.right, i))
		}
	}
	s.tries += len(s.sample)
	s.weigh(f, cost, c.mask, t)
}
