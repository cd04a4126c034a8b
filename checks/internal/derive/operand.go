package derive

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
)

// Operand is a number that is known already: a lone value of the data, or a figure of the prompt or the page.
type Operand struct {
	Name string
	// Values has one number, or one for each figure that is asked about.
	Values []float64
	// Cost is that of working with it, and Again that of a figure that just says it.
	Cost, Again float64
	// Words would name it, and Names are those of the records that it is about.
	Words, Names []string
	trait        trait
	// IsSum is set if it is what the figures above the one that is asked about add up to.
	IsSum bool
	// isLone is set for one that the data gives, and isValue if it does so as it is.
	isLone, isValue bool
}

// rankedOperand is an operand with the choices of working with it, and of just saying it.
type rankedOperand struct {
	*Operand
	worked, said choice
}

// rank puts first the operands that are likeliest to be worked with.
func (s *search) rank(operands []*Operand) (ranked []rankedOperand) {
	for _, o := range operands {
		ranked = append(ranked, rankedOperand{o, s.operandChoice(o, o.Cost).with(s.label, s.named(0, nil, o.Names).mask), s.operandChoice(o, o.Again)})
	}
	sortChoices(ranked, func(o *rankedOperand) *choice { return &o.worked })
	return ranked
}

func (s *search) operandChoice(o *Operand, cost float64) choice {
	if o.isLone {
		return s.unsaid(s.named(cost, o.Words, nil), bitsIf(!s.usedMeasures[s.byMeasure[o.Name]], unsaidCost/2))
	}
	return s.unsaid(s.named(cost, nil, o.Words), bitsIf(o.Words != nil && !o.IsSum && o.Cost < never, unsaidCost/2))
}

// What it costs to work with a lone value, besides the choice among them, and to say one.
const (
	loneCost      = 1.0
	loneAgainCost = 0.5
)

// loneOperands returns the numbers that belong to no record among several. With bothDays, a length of time is also
// counted from its first day through its last.
func (s *Solver) loneOperands(bothDays bool) (all []*Operand) {
	for _, t := range s.tables {
		if t.size != 1 {
			continue
		}
		for _, m := range first(t.measures, maxLoneValues) {
			if m.of != nil || math.IsNaN(m.values[0]) {
				continue
			}
			words := slices.Concat(m.words, m.outer)
			o := &Operand{Name: m.name, Values: m.values, Cost: m.cost, Words: words, trait: s.traitOf(m), isLone: true, isValue: m.field != nil}
			all = append(all, o)
			if m.field == nil && m.units[0].Size == secondsPerDay {
				inclusive := *o
				inclusive.Name, inclusive.Values, inclusive.Words = m.name+", with both days", []float64{m.values[0] + 1}, []string{"day"}
				o.Words = []string{"night"}
				if bothDays {
					all = append(all, &inclusive)
				}
			}
		}
	}
	for _, o := range all {
		o.Cost, o.Again = o.Cost+loneCost+choiceBits(len(all))/2, o.Cost+loneAgainCost+choiceBits(len(all))/2
	}
	return all
}

// Written returns the operands that a figure can be, of which only its dress is known.
func (s *Solver) Written(amounts []float64, dress Dress) []Operand {
	o := Operand{Values: amounts, trait: trait{factor: 1}}
	switch dress {
	case Percent:
		o.trait = trait{kind: percentKind, factor: centFactor, intensive: true}
	case Money:
		o.trait.kind = moneyKind
	case Whole:
		o.trait.kind = wholeKind
	}
	if dress != Money || !s.inCents {
		return []Operand{o}
	}
	cents := o
	cents.Values, cents.trait.factor = nil, centFactor
	for _, amount := range amounts {
		cents.Values = append(cents.Values, amount/centFactor)
	}
	return []Operand{o, cents}
}

// Measured returns an amount in the first unit of its kind of quantity, if a key of the data names a unit of that kind.
func (s *Solver) Measured(amount float64, measures string) (Operand, bool) {
	t := trait{kind: physicalKind, factor: 1, units: []account.Unit{{Measures: measures, Size: 1}}}
	return Operand{Values: []float64{amount}, trait: t}, s.quantities[measures]
}

// Value returns a value of the data as an operand.
func (s *Solver) Value(ref account.Ref) (Operand, bool) {
	m := s.byMeasure[ref.Field]
	if m == nil {
		return Operand{}, false
	}
	return Operand{Values: []float64{m.values[ref.Record]}, trait: s.traitOf(m)}, true
}
