package derive

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
)

// Form takes a number from the data to the page.
type Form struct {
	Factor, Offset float64
	// Measured is set if it leads to the first unit of a kind of quantity, and not to the figure as it is written.
	Measured bool
	unit     account.Unit
	cost     float64
}

// Show returns a number of the data as the page would have it.
func (f Form) Show(n float64) float64 { return n*f.Factor + f.Offset }

// What it costs to suppose a form that neither a key nor the page suggests.
const (
	unscaledCost  = 3.0
	centsCost     = 3.0
	scaledCost    = 8.0
	otherUnitCost = 2.0
	anyUnitCost   = 4.0
	wrongUnitCost = 9.0
)

// factors are those that a heading may explain: of thousands, of units and of rates.
var factors = map[Dress][]float64{
	Percent: {hundred, centFactor},
	Money:   {1e-3, 1e3, 1e-4, microFactor, 1e6, 10, 12, 1.0 / 12, 0.12, 1.0 / 60, 1.0 / 3600, centFactor / 60, centFactor / 3600},
	Whole:   {hundred, 1e-3, 1e3, microFactor, 1e-5, 1e-9, 60, 1.0 / 60, 3600, 1.0 / 3600, 1.0 / secondsPerDay, 3.6, 1.0 / (1 << 20), 1.0 / (1 << 30)},
}

// clockFactors turn one unit of time into another, which a label would name. untimedFactorCost is that of one where none does.
var clockFactors = []float64{60, 1.0 / 60, 3600, 1.0 / 3600, 1.0 / secondsPerDay, 3.6}

const untimedFactorCost = 3.0

// formsFor lists the ways to show a number. Timed is set if the label speaks of time.
func formsFor(dress Dress, measures string, timed bool) []Form {
	forms := []Form{{Factor: 1, cost: unscaledCost}, {Factor: centFactor, cost: centsCost + bitsIf(dress != Money, 2*centsCost)}}
	list, known := factors[dress]
	if !known {
		list = factors[Whole]
	}
	for _, factor := range list {
		forms = append(forms, Form{Factor: factor, cost: scaledCost + bitsIf(!timed && dress != Money && slices.Contains(clockFactors, factor), untimedFactorCost)})
	}
	for _, u := range account.UnitsOf(measures) {
		forms = append(forms, Form{Factor: u.Size, Offset: u.Zero, Measured: true, unit: u})
	}
	return forms
}

// measuredFirst orders the forms that lead to a unit before the others.
func measuredFirst(a, b Form) int {
	switch {
	case a.Measured == b.Measured:
		return 0
	case a.Measured:
		return -1
	}
	return 1
}

// tolerance is the share by which binary arithmetic may set two equal numbers apart.
const tolerance = 1e-9

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(b) }

// costFor is what it costs to show a kind of number in a form.
func (f Form) costFor(t trait, dress Dress) float64 {
	share := t.kind == percentKind || t.kind == ratioKind || t.kind == rateKind
	switch {
	case f.Measured && slices.Contains(t.units, f.unit):
		return 0
	case f.Measured:
		return anyUnitCost + bitsIf(len(t.units) > 0 || t.kind > wholeKind && t.kind != rateKind, wrongUnitCost-anyUnitCost)
	case dress == Percent && share:
		return bitsIf(!near(f.Factor, t.factor*hundred), f.cost+bitsIf(t.kind != percentKind, unscaledCost))
	case near(f.Factor, t.factor):
		return 0
	case share && near(f.Factor, t.factor*hundred):
		return bitsIf(dress != Unknown && t.kind != percentKind, otherUnitCost)
	case len(t.units) > 0 && slices.ContainsFunc(account.UnitsOf(t.measures()), func(u account.Unit) bool { return near(f.Factor, t.units[0].Size/u.Size) }):
		return otherUnitCost
	}
	return f.cost
}
