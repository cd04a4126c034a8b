package claims

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

// What it takes for a label to say what its figure is.
const (
	maxStatedRarity = 2.5 // bits by which its formula is less likely than all together
	minStatedBits   = 5.5 // of the cues that the formula accounts for
	maxStatedFactor = 2.0 // between the figure and the result
)

// isStated reports whether a figure's label leaves little doubt about its formula, and that comes to something near.
func (j *judge) isStated(c *claim, m *derive.Match) bool {
	if m == nil || m.Rarity > maxStatedRarity || m.Agrees[0] {
		return false
	}
	covered := j.contextOf(c).covered(m)
	worded := covered >= minStatedBits || covered >= contraryBits && m.Rarity <= covered-contraryBits+1
	return (worded && m.FromData() || j.isTotalOfColumn(c, m)) && factorBetween(c, m) < maxStatedFactor
}

// isTotalOfColumn reports whether a figure stands under others as their total does, and a match is their sum.
func (j *judge) isTotalOfColumn(c *claim, m *derive.Match) bool {
	words := j.contextOf(c).ownWords()
	says := func(meanings ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return means(word, hint.Working, meanings...) })
	}
	return m.AddsUp && (says("sum") || j.endsColumn(c)) && !says("mean", "median", "greatest", "least", "rest", "per", "change", "except")
}

// isNamed reports whether a figure's label or its place says all that a formula is, and nothing else.
func (j *judge) isNamed(c *claim, m *derive.Match) bool {
	return j.isStated(c, m) && (j.saysNoMore(j.contextOf(c), m) || j.isTotalOfColumn(c, m) && !slices.ContainsFunc(j.contextOf(c).ownWords(), j.isAlien))
}

// minTotalled is the least number of figures under which one is taken for their total by its look alone.
const minTotalled = 3

// endsColumn reports whether a figure is set off from the sums above it as their total is: it is the last, and looks otherwise.
func (j *judge) endsColumn(c *claim) bool {
	above := j.above(c)
	inFoot := j.closest(j.CellOf[c.From], "tfoot") >= 0
	return len(above) >= minTotalled && (inFoot || c.Money && j.Box(c.Span).H > j.Box(above[0].Span).H)
}

// shownAs returns a figure's amount in the unit that a form leads to.
func shownAs(c *claim, form derive.Form) float64 {
	for _, n := range c.Numbers {
		if (n.Measures != "") == form.Measured && (n.Measures == c.measures || !form.Measured) {
			return n.Amount
		}
	}
	return c.Numbers[0].Amount
}

// What it takes for a figure that follows from the data to be other than its label says: the bits by which its formula is
// less likely than the stated one, and those by which the label's words speak for a rival.
const (
	mislabelledBits = 7.0
	contraryBits    = 3.5
	// maxExcuseBits is what the words may say for its own formula all the same.
	maxExcuseBits = contraryBits / 2
)

// isMislabelled reports whether a figure follows from the data, but only in a way that its label gives no reason for,
// while the label plainly says another. A line that is left out of a total is such a way.
func (j *judge) isMislabelled(c *claim, a derive.Answer) bool {
	ctx, stated := j.contextOf(c), a.Expected
	if a.Best.IsUnscaled() {
		return true
	}
	r := a.Rival
	nearRival := r != nil && r.Rarity <= maxStatedRarity && factorBetween(c, r) < maxStatedFactor
	if nearRival && j.saysNoMore(ctx, r) && !j.mayBeCount(c) {
		return ctx.favours(r, a.Best, func(k clue) bool { return k.weight >= inLabel }) >= contraryBits && !r.Agrees[0]
	}
	differs := stated != nil && !stated.Agrees[0] && !stated.IsValue(0)
	if !differs || factorBetween(c, stated) > maxStatedFactor || j.mayBeCount(c) {
		return false
	}
	worded := stated.Rarity <= maxWrongRarity && ctx.covered(stated) >= contraryBits && stated.FromData() && j.saysNoMore(ctx, stated)
	named := worded || j.isNamed(c, stated) && stated.AddsUp
	return named && a.Best.Rarity >= stated.Rarity+mislabelledBits && ctx.favours(a.Best, stated, func(clue) bool { return true }) < maxExcuseBits
}

func (j *judge) mayBeCount(c *claim) bool {
	return c.dress == derive.Whole && c.amount() <= float64(j.tables.Records())
}
