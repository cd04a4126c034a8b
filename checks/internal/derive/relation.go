package derive

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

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
	openingCost    = 1.0 // to add to the number that the records start from
)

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
			if r.op == plus && s.isOpening(o) {
				r.choice = s.named(o.Cost+openingCost, nil, o.Words).with(s.label, s.working("last", "sum"))
			}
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

// isOpening reports whether a number is one that the records start from, as an opening balance is.
func (s *search) isOpening(o rankedOperand) bool {
	return o.isLone && o.isValue && slices.ContainsFunc(o.Words, func(word string) bool {
		return hint.Sense(word) == "start" && slices.Contains(s.meaningsOf(word), "working first")
	})
}

func (s *search) hasOpening() bool { return slices.ContainsFunc(s.operands, s.isOpening) }

func (r *relation) suits(a *aggregate) bool {
	return a == total && !r.meansOnly || a != total && !r.sumsOnly
}

// comparing returns the cues that setting records against others may account for.
func (s *search) comparing() cueMask {
	mask := s.working("change", "rise", "fall")
	if mask == 0 {
		return 0
	}
	for i, cue := range s.cues {
		if len(cue.Parts) > 0 {
			mask |= s.masks[i]
		}
	}
	return mask | s.meanings["topic previous"] | s.working("rest", "mean", "greatest", "least", "best")
}
