package claims

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

// What it costs to work a figure out from another, by where that stands.
const (
	besideCost    = 1.0 // in its sentence or tile
	nearbyCost    = 3.5
	elsewhereCost = 5.5
	otherRowCost  = 4.0 // further, if it is one of a column
	promptCost    = 2.0
	// againCost is that of saying it again, and otherDressCost that of doing so with other signs.
	againCost      = 1.0
	otherDressCost = 5.0
)

// How many figures of the page are tried.
const (
	maxNear      = 6 // on each side
	maxElsewhere = 20
	maxScan      = 400 // looked at on each side
)

// operandsFor returns the known numbers that a figure may be worked out from.
func (j *judge) operandsFor(c *claim) []*derive.Operand {
	list := operandList{wanted: c.dress}
	cost := func(other *claim) float64 {
		if j.isBeside(c, other) {
			return besideCost
		}
		return nearbyCost + bitsIf(other.column != nil || other.Sure && j.rowAt[other.From] != j.rowAt[c.From], otherRowCost-bitsIf(c.target.Sign != 0, otherRowCost))
	}
	for _, step := range []int{-1, 1} {
		rank := 0
		for i := c.order + step; i >= 0 && i < len(j.claims) && rank < maxNear && (i-c.order)*step < maxScan; i += step {
			if other := j.claims[i]; other.operand != nil {
				rank++
				list.add(other, cost(other)+math.Log2(float64(rank))/2)
			}
		}
	}
	j.addNamed(&list, c)
	j.addCommon(&list)
	return append(list.operands, j.sumsAbove(c)...)
}

// maxNamed bounds the figures that are tried for the names in another's label, and namedCost is that of each.
const maxNamed, namedCost = 12, 5.5

// addNamed adds the figures of the records that a comparison names, as "1.2 points above control" does.
func (j *judge) addNamed(list *operandList, c *claim) {
	names := j.contextOf(c).names(pastFigure)
	if len(names) == 0 || c.target.Sign == 0 && j.pointsEnd(c) == 0 {
		return
	}
	added := 0
	for _, other := range j.claims[max(c.order-maxScan, 0):min(c.order+maxScan, len(j.claims))] {
		if other.match == nil || other.operand == nil || added == maxNamed {
			continue
		}
		if own := j.contextOf(other).names(inLabel); slices.ContainsFunc(own, func(word string) bool { return slices.Contains(names, word) }) {
			o := *other.operand
			o.Cost, o.Again, o.Names = namedCost, math.Inf(1), own
			list.operands, added = append(list.operands, &o), added+1
		}
	}
}

// isBeside reports whether another figure is in the paragraph or the tile of one.
func (j *judge) isBeside(c, other *claim) bool {
	cell := j.CellOf[other.From]
	return cell == j.CellOf[c.From] || slices.ContainsFunc(j.companionsOf(j.CellOf[c.From]), func(near companion) bool { return near.cell == cell && near.weight > inSentence })
}

// sameRecordsCost is that of taking a figure to be about the records of the one beside it.
const sameRecordsCost = 0.5

func (j *judge) recordsBeside(c *claim) (parts []derive.Part) {
	const reach = 2 // figures on each side
	for _, other := range j.claims[max(c.order-reach, 0):min(c.order+reach+1, len(j.claims))] {
		if other.match == nil || other == c || !j.isBeside(c, other) {
			continue
		}
		if p, ok := other.match.Records(other.index); ok {
			p.Cost = sameRecordsCost
			parts = append(parts, p)
		}
	}
	return parts
}

// addCommon adds the numbers of the prompt, and the page's figures that stand by themselves.
func (j *judge) addCommon(list *operandList) {
	for _, f := range filter(j.prompt, func(f account.Figure) bool { return len(f.Numbers) > 0 && !isYear(f, j.promptTokens) }) {
		dress, _ := dressOf(&f)
		for _, o := range j.readingsOf(&f) {
			o.Name, o.Cost, o.Again = promptNumber, promptCost, bitsIf(dress != list.wanted && dress != derive.Whole, otherDressCost)
			o.Words = j.promptAround(f)
			list.operands = append(list.operands, &o)
		}
	}
	added := 0
	for _, other := range j.solved {
		if added < maxElsewhere && other.column == nil {
			list.add(other, elsewhereCost-bitsIf(other.match.IsTotal() && list.wanted == derive.Percent, elsewhereCost-promptCost))
			added++
		}
	}
}

// readingsOf returns a figure as it is written, and as a quantity that the data may hold in another unit.
func (j *judge) readingsOf(f *account.Figure) []derive.Operand {
	dress, measures := dressOf(f)
	readings := j.solver.Written([]float64{f.Numbers[0].Amount}, dress)
	if i := slices.IndexFunc(f.Numbers, func(n account.Number) bool { return n.Measures == measures }); i >= 0 && measures != "" {
		if o, ok := j.solver.Measured(f.Numbers[i].Amount, measures); ok {
			return append(readings, o)
		}
	}
	return readings
}

// promptAround returns the words that may name a number of the prompt: those beside it, and those of any target.
func (j *judge) promptAround(f account.Figure) []string {
	const reach = 3
	words := wordsOf(j.promptTokens[max(f.From-reach, 0):min(f.To+reach, len(j.promptTokens))])
	return append(filter(words, func(word string) bool { return !isFunctional(word) }), "target")
}

// operandList holds each number once, at its least cost.
type operandList struct {
	wanted   derive.Dress
	operands []*derive.Operand
}

func (l *operandList) add(c *claim, cost float64) {
	o := *c.operand
	o.Cost, o.Again = cost, cost+againCost+bitsIf(c.dress != l.wanted, otherDressCost)
	if c.match == nil && !c.Sure { // furniture may be worked with, but gives no other figure a source
		o.Again = math.Inf(1)
	}
	i := slices.IndexFunc(l.operands, func(other *derive.Operand) bool { return slices.Equal(other.Values, o.Values) })
	if i < 0 {
		l.operands = append(l.operands, &o)
	} else if cost < l.operands[i].Cost {
		l.operands[i] = &o
	}
}

// What it costs to take a figure for the sum of those above it: all of them, only the last few, and for each of
// those that is left out or taken with another sign.
const (
	allAboveCost   = 0.5
	someAboveCost  = 2.5
	irregularCost  = 2.5
	maxIrregular   = 6
	alignmentSlack = 3.0 // pixels
)

// How far the search for the figures above one goes.
const (
	maxUnaligned = 16  // figures in a row that are not in its line
	maxSummed    = 400 // figures in a sum that starts after another
	maxSums      = 32
)

// above returns the figures of a claim's kind that stand in a line above it, the nearest first.
func (j *judge) above(c *claim) (found []*claim) {
	box, missed := j.Box(c.Span), 0
	for i := c.order - 1; i >= 0 && missed < maxUnaligned; i-- {
		other := j.claims[i]
		missed++
		if other.Told || other.Money != c.Money || other.Percent != c.Percent || other.measures != c.measures {
			continue
		}
		at := j.Box(other.Span)
		aligned := math.Abs(at.Right()-box.Right()) <= alignmentSlack || math.Abs(at.X-box.X) <= alignmentSlack || j.sameTableColumn(c, other)
		if aligned && at.Bottom() <= box.Y+alignmentSlack {
			found, missed = append(found, other), 0
		}
	}
	return found
}

func (j *judge) sameTableColumn(a, b *claim) bool {
	p, q := j.closest(j.CellOf[a.From], "td", "th"), j.closest(j.CellOf[b.From], "td", "th")
	return p >= 0 && q >= 0 && j.closest(p, "table") == j.closest(q, "table") && j.Blocks[p].Frame.Right() == j.Blocks[q].Frame.Right()
}

// sumsAbove returns what the figures above one add up to, as on a receipt.
func (j *judge) sumsAbove(c *claim) (sums []*derive.Operand) {
	if c.Percent || c.strayed {
		return nil
	}
	above := j.above(c)
	if len(above) <= 1 {
		return nil
	}
	add := func(sum, cost float64) {
		o := j.solver.Written([]float64{sum}, c.dress)[0]
		o.IsSum = cost < someAboveCost
		o.Name, o.Words, o.Cost, o.Again = sumAbove, []string{"total"}, math.Inf(1), cost
		sums = append(sums, &o)
	}
	sum := 0.0
	for n, line := range above {
		sum += j.signedAmount(line)
		// A sum starts at the top, with a subtotal, or after the sum of another group.
		fresh := n == len(above)-1 || n < maxIrregular && j.isSum(line)
		if n == 0 || !fresh && (n >= maxSummed || !j.isSum(above[n+1])) {
			continue
		}
		if len(sums) > maxSums {
			break
		}
		add(sum, allAboveCost+bitsIf(!fresh, someAboveCost)+float64(min(len(sums), 1)))
		for _, odd := range first(above[:n], maxIrregular) {
			words := j.contextOf(odd).ownWords()
			if j.isSum(odd) || slices.ContainsFunc(words, func(word string) bool { return means(word, hint.Topic, "tax") }) {
				add(sum-j.signedAmount(odd), irregularCost) // it is included already
			}
			if j.rowAt[odd.From] == nil && odd.amount() > 0 {
				add(sum-2*j.signedAmount(odd), someAboveCost+irregularCost)
			}
		}
	}
	return sums
}

const sumAbove = "the sum of the figures above it"

func (j *judge) isSum(c *claim) bool {
	return c.column == nil && (!c.Sure || j.rowAt[c.From] == nil) && hint.Any(hint.Sum, j.contextOf(c).ownWords())
}

func (j *judge) signedAmount(c *claim) float64 {
	if j.rowAt[c.From] == nil && c.column == nil && hint.Any(hint.Deduction, j.contextOf(c).ownWords()) {
		return -math.Abs(c.amount())
	}
	return c.amount()
}
