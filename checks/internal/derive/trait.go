package derive

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

// Dress is what a figure's signs say that it is.
type Dress uint8

// The dresses. Whole and Decimal numbers have no sign of their kind, and of an Unknown one not even that is known.
const (
	Unknown Dress = iota
	Whole
	Decimal
	Percent
	Money
	Quantity
)

// kind is what a number is, as far as its key and the page tell.
type kind uint8

const (
	anyKind kind = iota
	wholeKind
	countKind
	moneyKind
	percentKind
	physicalKind
	ratioKind // of two like things
	rateKind  // of two unlike ones
)

// dressCosts has what it costs to show each kind of number in each dress.
var dressCosts = [...][rateKind + 1]float64{
	Whole:    {anyKind: 1, moneyKind: 3, percentKind: 2, physicalKind: 1, ratioKind: 4, rateKind: 2.5},
	Decimal:  {countKind: never, moneyKind: 2, percentKind: 1, physicalKind: 0.5, ratioKind: 1},
	Percent:  {anyKind: 3, wholeKind: 5, countKind: never, moneyKind: 9, physicalKind: 8, rateKind: 4},
	Money:    {anyKind: 1.5, wholeKind: 2, countKind: never, percentKind: 8, physicalKind: 8, ratioKind: 5, rateKind: 2},
	Quantity: {anyKind: 1.5, wholeKind: 2, countKind: 3, moneyKind: 8, percentKind: 7, ratioKind: 5, rateKind: 2.5},
}

// oddDressCost is the least of those at which a dress does not suit a kind.
const oddDressCost = 5.0

// trait is how a number is to be shown.
type trait struct {
	kind kind
	// factor takes it to the page, as 0.01 does cents. For a percentage, that is before it is multiplied by 100.
	factor float64
	units  []account.Unit
	// intensive is set if adding such numbers makes no sense, as with rates and temperatures.
	intensive bool
	// earlier is set if it belongs to a time before, so that things grow from it and not to it.
	earlier bool
}

const (
	centFactor  = 1e-2
	microFactor = 1e-6
)

func (s *Solver) traitOf(m *measure) trait {
	t, known := s.traits[m]
	switch {
	case known:
		return t
	case m == ones:
		t = trait{kind: countKind, factor: 1}
	case m.of != nil:
		t = s.traitOf(m.of)
	case m.left != nil:
		t = m.op.trait(s.traitOf(m.left), s.traitOf(m.right))
	default:
		t = s.ownTrait(m)
		t.earlier = s.isAbout(m.words, "previous") || s.isAbout(m.outer, "previous")
	}
	s.traits[m] = t
	return t
}

func (s *Solver) ownTrait(m *measure) trait {
	t, words := trait{factor: 1, units: m.units, intensive: m.isScore}, slices.Concat(m.words, m.outer)
	sample := slices.DeleteFunc(slices.Clone(first(m.values, maxInspected)), math.IsNaN)
	whole := !slices.ContainsFunc(sample, func(n float64) bool { return n != math.Trunc(n) })
	fraction := !slices.ContainsFunc(sample, func(n float64) bool { return math.Abs(n) > 1 })
	shown := s.shown[m.name]
	switch isShare := hint.Any(hint.Share, m.words); {
	case shown.dress == Money:
		t.kind, t.factor, t.units = moneyKind, shown.factor, nil
	case shown.dress == Percent || isShare && shown.dress == Unknown && !s.isAbout(m.words, "money"):
		t.kind, t.intensive = percentKind, true
		if shown.dress == Percent {
			t.factor = shown.factor / hundred
		} else if !fraction {
			t.factor = centFactor
		}
	case hint.Any(hint.MinorUnits, words):
		t.kind, t.factor = moneyKind, centFactor
	case slices.Contains(words, "micros"):
		t.kind, t.factor = moneyKind, microFactor
	case len(m.units) > 0:
		t.kind, t.intensive = physicalKind, m.units[0].Zero != 0
	case s.isAbout(words, "money") || m.field != nil && m.field.Values[0].Money:
		t.kind = moneyKind
		if whole && s.inCents {
			t.factor = centFactor
		}
	case whole:
		t.kind = wholeKind
	}
	return t
}

// trait returns that of an operation's result.
func (op operation) trait(a, b trait) trait {
	switch op {
	case times:
		secondHasUnit := b.kind == moneyKind || b.kind == physicalKind && a.kind != moneyKind
		if secondHasUnit || a.kind == countKind || a.kind == percentKind {
			a, b = b, a
		}
		if b.kind != wholeKind && b.kind != countKind && a.kind == wholeKind {
			a.kind = anyKind
		}
		a.factor, a.intensive, a.earlier = a.factor*b.factor, a.intensive && b.intensive, a.earlier || b.earlier
	case over:
		return quotient(a, b)
	case growth, rest, partOf:
		return trait{kind: ratioKind, factor: 1, intensive: true}
	case minus:
		a.earlier = a.earlier && b.earlier
	}
	return a
}

func quotient(a, b trait) trait {
	plain := func(t trait) bool { return t.kind <= countKind }
	switch factor := a.factor / b.factor; {
	case a.kind == b.kind && (a.kind != physicalKind || a.isMeasuredLike(b)), plain(a) && plain(b):
		return trait{kind: ratioKind, factor: factor, intensive: true, earlier: a.earlier && b.earlier}
	case a.kind == moneyKind || plain(b) && a.kind != percentKind:
		a.factor, a.intensive = factor, true
		return a
	default:
		return trait{kind: rateKind, factor: factor, intensive: true}
	}
}

func (t trait) isShare() bool { return t.kind == percentKind || t.kind == ratioKind }

func (t trait) measures() string {
	if len(t.units) == 0 {
		return ""
	}
	return t.units[0].Measures
}

// unitRatio returns the size of another's unit in those of a trait, if the two can be of one kind of quantity.
func (t trait) unitRatio(other trait) (float64, bool) {
	for _, own := range t.units {
		for _, u := range other.units {
			if u.Measures == own.Measures {
				return u.Size / own.Size, true
			}
		}
	}
	return 1, false
}

func (t trait) isMeasuredLike(other trait) bool {
	_, alike := t.unitRatio(other)
	return alike || len(t.units)+len(other.units) == 0
}

// scale takes the second number of an operation to the unit of the first: 8% to 0.08, or kilometres to metres.
func (op operation) scale(a, b trait) float64 {
	switch {
	case op == times || op > partOf:
	case a.kind == physicalKind && b.kind == physicalKind && a.factor == b.factor:
		ratio, _ := a.unitRatio(b)
		return ratio
	case op != over && (a.isShare() && b.isShare() || a.kind == moneyKind && b.kind == moneyKind): // a quotient keeps both factors
		return b.factor / a.factor
	}
	return 1
}

// unlikeCost is that of adding or comparing two numbers of different kinds.
const unlikeCost = 5.0

// mismatch is what it costs to use an operation on two kinds of number.
func (op operation) mismatch(a, b trait) float64 {
	switch op {
	case times:
		return bitsIf(a.kind == b.kind && a.kind > countKind, unlikeCost/2)
	case over:
		// A number of records is seldom a part of anything but another.
		return bitsIf(a.isShare() != b.isShare(), unlikeCost) + bitsIf(a.kind == countKind && b.kind != countKind, unlikeCost/2)
	case lessBy, moreBy, netOf:
		return bitsIf(b.kind != percentKind || b.factor == 1, unlikeCost)
	case lessRate, moreRate:
		return bitsIf(!b.isShare() || b.factor != 1, unlikeCost)
	}
	sameKind := a.kind == b.kind && a.isMeasuredLike(b) || a.isShare() && b.isShare()
	known := a.kind > countKind || b.kind > countKind
	if sameKind || !known {
		return 0
	}
	return bitsIf(a.kind > countKind && b.kind > countKind || a.kind == countKind || b.kind == countKind, unlikeCost/2) + unlikeCost/2
}
