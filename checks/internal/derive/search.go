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
	// Taken are the numbers that stand beside the figure, and that it is not likely to say again.
	Taken []float64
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
// InTime takes the place of Way for lengths of time, of which the fastest is the least.
type Extreme struct{ Way, InTime int }

// Answer has the formulas that bear on a question. Any may be nil.
type Answer struct {
	// Best explains the targets, or most of them. Flipped does so with the opposite sign.
	Best, Flipped *Match
	// Expected is the one that the cues suggest, whatever it comes to.
	Expected *Match
	// Rival is one that is built like the best, and that accounts for all its cues and more.
	Rival *Match
	// Cut is set if a limit ended the search before it was as deep as the targets can pay for.
	Cut bool
	// Leads is the share of all formulas, by their likelihood, by which the first target is the extreme that was asked about.
	Leads float64
}

// search is the work on one question.
type search struct {
	*label
	Question
	// sample are the targets that formulas are tried on, and bits what they all come to.
	sample, sized []int
	bits          float64
	// depth is how much less likely than all others a formula may be.
	depth float64
	forms []Form

	scopes   []*scope
	options  map[*table]*options
	operands []rankedOperand
	// versusOperand sets a term against those, and unfiltered against all records.
	versusOperand, unfiltered *menu[relation]

	// A round tries the formulas that cost more than floor, and at most limit.
	floor, limit float64
	// mass is the sum of their likelihoods.
	mass float64
	// leading is the mass of those by which the first target leads.
	leading       float64
	best, flipped *Match
	rivals        []*Match
	// known holds the terms so far, if pairs of them may be tried.
	known []known
	pairs bool
	// budget is the work at which it stops.
	budget int
	// left has the values of the term that is tried, once it is worked out. Sound is set if any is a number.
	left, results []float64
	worked, sound bool
}

// The steps by which a search goes deeper.
const (
	firstDepth = 7.0
	depthStep  = 3.5
	// minDepth is how deep every search goes, and maxSpan how far any goes beyond the least possible cost.
	minDepth = firstDepth - 1
	maxSpan  = 2 * maxDepth
)

// Solve tries formulas from the likeliest on, until one explains the targets or the rest are too unlikely to count.
func (s *Solver) Solve(q Question) Answer {
	if s.work() >= s.pageBudget() {
		return Answer{Cut: true}
	}
	x := s.newSearch(q)
	start := x.lowest()
	x.floor, x.limit = math.Inf(-1), start+firstDepth
	for ; x.work() < x.budget && x.floor < x.limit; x.floor, x.limit = x.limit, min(x.limit+depthStep, x.base()+x.depth+1) {
		x.round()
		if x.settled() || x.limit-x.base() >= x.depth || x.limit-start > maxSpan {
			break
		}
	}
	cut := x.work() >= x.budget && (x.mass == 0 || x.floor-x.base() < min(x.depth, sureDepth))
	if x.pairs && x.mass > 0 && (x.best == nil || x.best.cost-x.base() > x.depth) {
		x.tryPairs()
	}
	return x.answer(cut)
}

// sureDepth is how deep a search must have gone before it says that it has found nothing.
const sureDepth = 12.0

func (s *Solver) newSearch(q Question) *search {
	x := &search{label: s.newLabel(q.Cues), Question: q, options: map[*table]*options{}}
	x.forms = formsFor(q.Dress, q.Measures, q.Measures != "" || q.Dress == Unknown || x.meanings["topic duration"]|x.working("per") != 0)
	size := min(len(q.Targets), maxSample)
	if q.Unordered || q.Extreme != nil {
		size = len(q.Targets)
	}
	for n := range size {
		i := n * (len(q.Targets) - 1) / max(size-1, 1)
		x.sample, x.bits = append(x.sample, i), x.bits+q.Targets[i].Bits
	}
	x.left, x.results = make([]float64, size), make([]float64, size)
	x.depth = max(min(x.bits+q.Slack, cmp.Or(q.Depth, maxDepth)), minDepth)
	x.pairs = len(q.Targets) == 1 && q.Depth == 0 && x.bits >= minPairedBits
	x.budget = min(s.work()+maxTries*min(size, maxBudgetedTargets)+triesPerRecord*s.Records(), s.pageBudget())
	x.operands = x.rank(slices.Concat(q.Operands, s.loneOperands(x.meanings["period night"] == 0)))
	x.versusOperand = newMenu(x.label, x.againstOperands(), (*relation).own, x.credit)
	x.unfiltered = newMenu(x.label, []relation{{choice: x.choose(shareCost, x.working("share")), op: over}}, (*relation).own, x.credit)
	x.findScopes()
	return x
}

// Large data gets more work, in proportion.
const (
	triesPerRecord     = 100
	pageTriesPerRecord = 1000
)

func (s *Solver) pageBudget() int { return maxPageTries + pageTriesPerRecord*s.Records() }

// triesPerOption is how many formulas can be tried in the time that it takes to weigh an option against the cues.
const triesPerOption = 6

func (s *Solver) work() int { return s.tries + s.visited/recordsPerTry }

// base is what a formula's cost is measured from: it has the likelihood 2^(base − cost) among all.
func (s *search) base() float64 { return -math.Log2(s.mass) }

// likeliestScopes is how many scopes decide where a search starts.
const likeliestScopes = 3

// lowest is a bound below the cost of any formula over the likeliest scopes.
func (s *search) lowest() float64 {
	lowest := 0.0
	for _, sc := range first(s.scopes, likeliestScopes) {
		lowest = min(lowest, sc.cost+s.optionsOf(sc.table).filters.bound(sc.mask))
	}
	return lowest
}

func (s *search) settled() bool {
	return s.best != nil && s.best.agreeing >= s.best.comparable && s.best.cost <= s.limit && s.limit-s.base() >= minDepth
}
