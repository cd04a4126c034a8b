package derive

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// known is a term or an operand that has been worked out for one figure.
type known struct {
	side
	choice
	trait trait
	value float64
}

const (
	maxKnown      = 3000 // terms that are kept to be paired
	maxPartners   = 24   // terms that one is paired with by one operation
	minPairedBits = 11.0 // of a figure for which pairs are tried
	// pairCost is that of relating two terms that have nothing to do with each other.
	pairCost = 3.0
)

// keep notes a term by itself, to be paired with any other if nothing simpler explains a figure.
func (s *search) keep(x side, c choice, t trait, value float64) {
	if s.pairs && len(s.known) < maxKnown && value != 0 && isSound(value) {
		s.known = append(s.known, known{x, c, t, value})
	}
}

// pairings are the operations on any two terms, each with the second term that gives a result.
var pairings = []struct {
	op     operation
	cost   float64
	second func(first, result float64) float64
}{
	{minus, 1.5, func(a, r float64) float64 { return a - r }},
	{plus, 2, func(a, r float64) float64 { return r - a }},
	{over, 1.5, func(a, r float64) float64 { return a / r }},
	{times, 3, func(a, r float64) float64 { return r / a }},
	{growth, 4, func(a, r float64) float64 { return a / (r + 1) }},
}

// tryPairs relates any two of the terms that were kept. For each, it looks up the one that would give the figure, so
// the work grows with their number and not with its square.
func (s *search) tryPairs() {
	slices.SortFunc(s.known, func(a, b known) int { return cmp.Compare(a.value, b.value) })
	// Two terms are as likely together as the product of their shares among all.
	prior := 0.0
	for _, k := range s.known {
		prior += math.Exp2(-k.cost)
	}
	s.floor, s.limit = math.Inf(-1), s.base()+s.bits+s.Slack
	for _, form := range s.forms {
		for _, r := range s.Targets[0].Ranges {
			if r.Measured == form.Measured && s.isUsual(form) {
				low, high := (r.Low-form.Offset)/form.Factor, (r.High-form.Offset)/form.Factor
				s.pairFor(low, high, math.Log2(prior))
				s.pairFor(-high, -low, math.Log2(prior))
			}
		}
	}
}

// isUsual reports whether a form needs no heading to explain it.
func (s *search) isUsual(form Form) bool {
	fromCents := form.Factor == centFactor && s.inCents
	toPercent := form.Factor == hundred && s.Dress == Percent
	return form.Factor == 1 || form.Measured || fromCents || toPercent
}

// pairFor tries the pairs whose result lies between low and high.
func (s *search) pairFor(low, high, normaliser float64) {
	for _, a := range s.known {
		for _, p := range pairings {
			from, to := p.second(a.value, low), p.second(a.value, high)
			from, to = min(from, to), max(from, to)
			at := sort.Search(len(s.known), func(i int) bool { return s.known[i].value >= from })
			for _, b := range first(s.known[at:], maxPartners) {
				if b.value > to {
					break
				}
				f := formula{left: a.side, right: b.side, op: p.op, directed: p.op == growth}
				c := a.and(b.choice).and(choice{cost: p.cost + pairCost + max(normaliser, 0) + p.op.mismatch(a.trait, b.trait)})
				if cost, due := s.due(c, p.op.trait(a.trait, b.trait)); due {
					s.results[0] = p.op.apply(a.value, b.value)
					s.match(&f, Match{mask: c.mask, trait: p.op.trait(a.trait, b.trait), cost: cost})
				}
			}
		}
	}
}
