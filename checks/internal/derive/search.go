package derive

import (
	"cmp"
	"math"
	"slices"
)

// Question asks how a figure follows from the data, or how a column of them does by one formula.
type Question struct {
	Targets []Target
	Dress   Dress
	// Measures is the kind of quantity that its unit is of, if it has one.
	Measures string
	Cues     []Cue
	// Keys are the ways to give each target its own records. A part may be empty, or have no Set if it is not known.
	Keys [][]Part
	// Shown are records that the page lists nearby, and Operands the figures that are known.
	Shown    []Part
	Operands []*Operand
	// Leaders is the n of "top n", or 0.
	Leaders int
	// Scale says what is known of how the targets are scaled. Unordered is set if they are sorted by size, and
	// it is not known which has which key.
	Scale     Scale
	Unordered bool
	// Extreme, if set, asks instead by which formula the first target leads the others.
	Extreme *Extreme
	// Slack is the bits by which a formula may be less likely than chance, and still be worth finding.
	// Depth, if set, is the most by which it may be less likely than all others.
	Slack, Depth float64
}

// Extreme is a claim that something is the greatest if Way is 1, the least if it is -1, or else either.
type Extreme struct{ Way int }

// Answer has the formulas that bear on a question. Any may be nil.
type Answer struct {
	// Best explains the targets, or most of them. Flipped does so with the opposite sign.
	Best, Flipped *Match
	// Expected is the one that the cues suggest, whatever it comes to.
	Expected *Match
	// Cut is set if a limit ended the search before it was as deep as the targets can pay for.
	Cut bool
}

// search is the work on one question.
type search struct {
	*label
	Question
	// sample are the targets that formulas are tried on, and bits what they all come to.
	sample, sized []int
	bits          float64
	// allWorkings has the cues that may say how two things are related.
	allWorkings Mask
	forms       []Form

	scopes        []*scope
	options       map[*Table]*options
	operands      []*Operand
	versusOperand []relation

	// A round tries the formulas that cost more than floor, and at most limit.
	floor, limit float64
	// mass is the sum of their likelihoods, and cheapest the least of their costs.
	mass, cheapest float64
	best, flipped  *Match
	rivals         []*Match
	// budget is the work at which it stops.
	budget        int
	left, results []float64
}

// The steps by which a search goes deeper.
const (
	firstDepth = 7.0
	depthStep  = 3.5
)

// Solve tries formulas from the likeliest on, until one explains the targets or the rest are too unlikely to count.
func (s *Solver) Solve(q Question) Answer {
	x := s.newSearch(q)
	start, depth := x.lowest(), firstDepth
	for x.floor = math.Inf(-1); x.work() < x.budget; x.floor, depth = x.limit, depth+depthStep {
		if x.limit = start + depth; x.cheapest < never {
			x.limit = min(x.floor+depthStep, x.base()+max(min(x.bits+q.Slack, cmp.Or(q.Depth, maxDepth)), firstDepth)+1)
		}
		x.round(x.limit - min(x.cheapest, x.limit))
		reached := x.limit - x.base()
		if x.settled() || reached >= max(min(x.bits+q.Slack, cmp.Or(q.Depth, maxDepth)), firstDepth-1) || depth > 2*maxDepth {
			return x.answer(false)
		}
	}
	return x.answer(x.floor-x.base() < min(x.bits+q.Slack, sureDepth))
}

// sureDepth is how deep a search must have gone before it says that it has found nothing.
const sureDepth = 12.0

func (s *Solver) newSearch(q Question) *search {
	x := &search{label: s.newLabel(q.Cues), Question: q, forms: formsFor(q.Dress, q.Measures), options: map[*Table]*options{}, cheapest: never}
	size := min(len(q.Targets), maxSample)
	if q.Unordered || q.Extreme != nil {
		size = len(q.Targets)
	}
	for n := range size {
		i := n * (len(q.Targets) - 1) / max(size-1, 1)
		x.sample, x.bits = append(x.sample, i), x.bits+q.Targets[i].Bits
	}
	x.left, x.results = make([]float64, size), make([]float64, size)
	x.allWorkings = x.working("share", "sum", "change", "rise", "fall", "rest", "per", "mean", "greatest", "least")
	records := 0
	for _, t := range s.tables {
		records += t.size
	}
	x.budget = min(s.work()+maxTries+triesPerRecord*records, maxPageTries+pageTriesPerRecord*records)
	x.operands = slices.Concat(q.Operands, s.loneOperands())
	sortChoices(x.operands, func(o **Operand) *choice { return new(x.operandChoice(*o, (*o).Cost)) })
	x.versusOperand = x.againstOperands()
	x.versusOperand = first(x.versusOperand, maxFilters*maxNamesAtOnce)
	x.findScopes()
	return x
}

// Large data gets more work, in proportion.
const (
	triesPerRecord     = 100
	pageTriesPerRecord = 1000
)

func (s *Solver) work() int { return s.tries + s.visited/recordsPerTry }

// base is what a formula's cost is measured from: it has the likelihood 2^(base − cost) among all.
func (s *search) base() float64 { return -math.Log2(s.mass) }

// lowest is a bound below the cost of any formula.
func (s *search) lowest() float64 {
	lowest := 0.0
	if len(s.scopes) > 0 {
		o := s.optionsOf(s.scopes[0].table)
		lowest = s.scopes[0].low + o.filters[0].low + o.measures[0].low
	}
	return min(lowest, 0)
}

func (s *search) settled() bool {
	return s.best != nil && s.best.agreeing >= s.best.comparable && s.best.cost <= s.limit && s.limit-s.base() >= firstDepth-1
}

func (s *search) round(depth float64) {
	s.tryOperands()
	for _, sc := range s.scopes {
		o := s.optionsOf(sc.table)
		s.deepen(o, depth)
		// No relation can take off more than the cues that it alone accounts for.
		further := min(0, lowOf(o.versus), lowOf(s.versusOperand), -s.gain(s.working("share", "change", "rise", "fall"))+shareCost)
		further += min(o.terms[0].low, o.counts[0].low, 0)
		for _, f := range o.filters {
			if sc.low+f.low+o.measures[0].low+further > s.limit || s.work() >= s.budget {
				break
			}
			if left, ok := s.filtered(sc, f.filter); ok {
				s.tryMeasures(o, left, sc.and(f.choice), further)
			}
		}
	}
}

func lowOf(relations []relation) float64 {
	if len(relations) == 0 {
		return never
	}
	return relations[0].low
}

// filtered returns false if a filter leaves none of a scope's records, or all.
func (s *search) filtered(sc *scope, f *filter) (side, bool) {
	left := side{scope: sc, key: sc.key, common: sc.common, names: namesOf(sc.picks), filter: f}
	if f == nil {
		return left, true
	}
	if sc.single && s.Extreme == nil {
		return left, false
	}
	left.common = s.both(sc.common, f.set)
	return left, left.common.size > 0 && left.common != sc.common
}

// What it costs to add up numbers that are seldom added, and to sum up what is worked out within each record.
const (
	intensiveCost = 5.0
	extensiveCost = 1.5
	withinCost    = 1.5
)

func (s *search) tryMeasures(o *options, left side, before choice, further float64) {
	for _, m := range o.measures {
		c := before.and(m.choice)
		if c.low+further > s.limit || s.work() >= s.budget {
			return
		}
		if left.scope.single {
			if left.term = (term{measure: m.measure, aggregate: total}); m.measure != ones || left.key != nil {
				s.tryTerm(o, left, c.and(s.choose(bitsIf(m.measure == ones, countCost), s.working("sum"))), m.trait)
			}
			continue
		}
		terms := o.terms
		if m.measure == ones {
			terms = o.counts
		}
		for _, x := range terms {
			if c.low+x.low+further-terms[0].low*bitsIf(terms[0].low < 0, 1) > s.limit {
				break
			}
			left.term = x.term
			if left.measure = m.measure; x.weight != m.measure && (!m.measure.isScore || x.weight != nil) {
				t, cost := termTrait(left.term, m.trait)
				s.tryTerm(o, left, c.and(x.choice).and(choice{cost: cost, low: cost}), t)
			}
		}
	}
}

// termTrait returns what kind of number a term is, and what it costs to sum such a measure up in that way.
func termTrait(x term, t trait) (trait, float64) {
	adds := x.aggregate == total || x.aggregate == perDay || x.by != nil && !x.averaged
	cost := bitsIf(t.intensive && adds, intensiveCost) + bitsIf(!t.intensive && (x.averaged || x.weight != nil), extensiveCost)
	cost += bitsIf(x.measure.left != nil && x.measure.op != times && x.measure.field == nil, withinCost)
	switch {
	case x.aggregate.ratio:
		t = trait{kind: ratioKind, factor: 1}
	case t.kind <= countKind && x.aggregate.working == "mean":
		t.kind = anyKind
	}
	return t, cost
}

// tryTerm tries a term by itself, and set against other things.
func (s *search) tryTerm(o *options, left side, c choice, t trait) {
	if left.aggregate == anyOne {
		s.tryAny(left, c, t)
		return
	}
	known := false
	for n, i := range s.sample {
		s.left[n] = s.at(&left, i)
		known = known || !math.IsNaN(s.left[n])
	}
	if s.tries += len(s.sample); !known {
		return
	}
	f := formula{left: left, directed: left.aggregate.directed || left.measure.op == growth && (left.scope.single || left.aggregate != total)}
	s.try(&f, c, t)
	if left.aggregate.directed || left.scope.table.size == 1 {
		return
	}
	sums := left.aggregate == total || left.aggregate == leading
	if s.Extreme == nil {
		s.relate(&f, c, t, s.versusOperand, func(r *relation) (side, trait, bool) { return r.right, r.trait, true })
		s.relateToOthers(&f, c, t)
	}
	if sums && (left.filter != nil || left.aggregate == leading) {
		s.relate(&f, c, t, s.unfiltered(), func(*relation) (side, trait, bool) { return s.whole(left), t, true })
	}
	if left.by == nil && left.weight == nil && !left.scope.single {
		s.relate(&f, c.and(s.choose(bitsIf(!sums, reversedCost), 0)), t, o.versus, func(r *relation) (side, trait, bool) {
			right := left
			right.measure = r.right.measure
			return right, r.trait, right.measure != left.measure && (sums || right.measure != ones)
		})
	}
}

// relateToOthers sets a term against the same one over other records.
func (s *search) relateToOthers(f *formula, c choice, t trait) {
	left := &f.left
	if len(left.scope.picks) == 0 && left.key == nil || c.low-s.gain(s.allWorkings) > s.limit {
		return
	}
	s.relate(f, c, t, s.compared(left.scope), func(r *relation) (side, trait, bool) {
		right := r.right
		if right.measure = left.measure; right.aggregate == nil {
			right.term = left.term
		}
		if right.filter = left.filter; left.filter != nil {
			right.common = s.both(right.common, left.filter.set)
		}
		return right, t, left.aggregate == total && !r.meansOnly || left.aggregate != total && !r.sumsOnly
	})
}

// whole returns the sum over a side's records without its filter, or without the last of two.
func (s *search) whole(x side) side {
	x.term, x.common = term{measure: x.measure, aggregate: total}, x.scope.common
	if x.filter != nil {
		if x.filter = x.filter.parts[0]; x.filter != nil {
			x.common = s.both(x.common, x.filter.set)
		}
	}
	return x
}

func (s *search) unfiltered() []relation {
	return []relation{{choice: s.choose(shareCost, s.working("share")), op: over}}
}

// relate sets the term whose values are in s.left against each of some others.
func (s *search) relate(f *formula, c choice, t trait, relations []relation, rightOf func(*relation) (side, trait, bool)) {
	for i := range relations {
		r := &relations[i]
		if c.low+r.low > s.limit {
			return
		}
		right, rightTrait, ok := rightOf(r)
		a, b := t, rightTrait
		if r.reversed {
			a, b = b, a
		}
		if s.tries++; ok {
			f.right, f.op, f.reversed, f.directed = right, r.op, r.reversed, r.directed
			s.try(f, c.and(r.choice).and(choice{cost: r.op.mismatch(a, b)}), r.op.trait(a, b))
		}
	}
}

// tryOperands tries the numbers that are known, alone and in pairs.
func (s *search) tryOperands() {
	for n, o := range s.operands {
		f := formula{left: side{operand: o}}
		for k, i := range s.sample {
			s.left[k] = s.at(&f.left, i)
		}
		if len(o.Values) == len(s.Targets) {
			s.try(&f, s.operandChoice(o, o.Again), o.trait)
		}
		if n < maxMeasures {
			s.relate(&f, s.operandChoice(o, o.Cost), o.trait, s.versusOperand, func(r *relation) (side, trait, bool) {
				other := r.right.operand
				wrongWay := o.Earlier && !other.Earlier && (r.op == growth || r.op == minus)
				return r.right, r.trait, other != o && !r.reversed && !wrongWay && max(len(o.Values), len(other.Values)) == len(s.Targets)
			})
		}
	}
}

// tryAny tries each record or group that nothing names.
func (s *search) tryAny(left side, c choice, t trait) {
	if len(s.Targets) > 1 {
		return
	}
	values := s.summarise(left.scope.table, summaryKey{left.measure, left.common, left.by, left.averaged}).values
	c.cost += choiceBits(len(values))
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
	cost := c.cost - s.gain(c.mask) + dressCosts[s.Dress][t.kind]
	cost += bitsIf(s.Measures != "" && t.kind == physicalKind && !t.intensive && !slices.ContainsFunc(s.forms, func(f Form) bool { return slices.Contains(t.units, f.unit) }), wrongUnitCost/2)
	return cost, s.floor < cost && cost <= s.limit
}

// try works a formula out, whose left side is in s.left.
func (s *search) try(f *formula, c choice, t trait) {
	cost, due := s.due(c, t)
	if !due {
		return
	}
	for n, i := range s.sample {
		if s.results[n] = s.left[n]; f.op != alone {
			s.results[n] = f.of(s.left[n], s.at(&f.right, i))
		}
	}
	s.tries += len(s.sample)
	s.weigh(f, cost, c.mask, t)
}
