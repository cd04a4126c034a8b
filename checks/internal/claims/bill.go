package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

// acceptBills settles the open totals that a subtotal and the lines below it come to. Those lines are judged by themselves.
func (j *judge) acceptBills() {
	for _, c := range first(filter(j.claims, func(c *claim) bool { return c.open() && !c.Faulty && mayBeAmount(c) }), maxLone) {
		if j.isSum(c) && slices.ContainsFunc(j.totalsOfFoot(c), func(total float64) bool { return c.isAbout(total, 0) }) {
			c.settle(results.Derived, "the subtotal and the lines below it")
			c.operand = &j.solver.Written([]float64{c.amount()}, c.dress)[0]
		}
	}
}

func mayBeAmount(c *claim) bool { return !c.Told && (c.Money || c.dress == derive.Decimal) }

// A bill's foot has at most maxFootLines. With more than maxFootTotals ways to read them, one would fit by chance.
const maxFootLines, maxFootTotals = 8, 108

// totalsOfFoot returns what the amounts from a subtotal down to a figure may come to.
func (j *judge) totalsOfFoot(c *claim) []float64 {
	lines := filter(j.claims[max(c.order-maxUnaligned, 0):c.order], mayBeAmount)
	totals := []float64{0}
	for _, line := range slices.Backward(lines[max(len(lines)-maxFootLines-1, 0):]) {
		amount := math.Abs(line.amount())
		switch {
		case len(totals) > maxFootTotals:
			return nil
		case j.isSubtotal(line):
			return withEach(totals, line.amount())
		case amount == 0:
		case j.signedAmount(line) < 0:
			totals = withEach(totals, -amount)
		case len(filter(j.claimsIn(j.cellOf(line.From)), mayBeAmount)) > 1: // one may be the old price
			totals = withEach(totals, amount, 0)
		case j.isCharged(line, c):
			totals = withEach(totals, amount)
		default:
			totals = withEach(totals, amount, -amount, 0)
		}
	}
	return nil
}

// isSubtotal also reads a label that has a figure of its own, such as "Subtotal (6 items)".
func (j *judge) isSubtotal(c *claim) bool {
	words := j.contextOf(c).ownWords()
	if from := j.cellOf(c.From).From; len(words) == 0 && from > 0 {
		before := j.cellOf(from - 1)
		words = wordsOf(first(j.Tokens[before.From:before.To], maxLabelWords))
	}
	return hint.Any(hint.Subtotal, words)
}

// judgeBills holds the sums at the foot of a bill to the lines above them. A total that leaves out a line still
// follows from the data, so the search for formulas alone would pass it.
func (j *judge) judgeBills() {
	for _, c := range first(filter(j.claims, func(c *claim) bool { return c.Money && !c.Sure && !c.Told && !c.Faulty && c.column == nil }), maxLone) {
		words := j.contextOf(c).ownWords()
		if !isPlainSum(words) || c.Shows.Path != "" && j.isSumOfData(c) || c.closed && c.match == nil {
			continue
		}
		if lines, skips := j.skipsQuantities(c); skips {
			j.add(Wrong, fmt.Sprintf("the page says %s, which leaves out the quantities: the lines add up to %s", j.called(c), j.inStyleOf(c, lines)), "", c)
		} else if total, wrong := j.missesItsLines(c); wrong && !hint.Any(hint.Subtotal, words) {
			j.add(Wrong, fmt.Sprintf("the page says %s, but the subtotal and the lines below it come to %s", j.called(c), j.inStyleOf(c, total)), "", c)
		}
	}
}

// isPlainSum reports whether a label calls its figure a total, and says no more than a column's heading would.
func isPlainSum(words []string) bool {
	isSum := func(word string) bool { return means(word, hint.Working, "sum") || hint.Is(hint.Subtotal, word) }
	return slices.ContainsFunc(words, isSum) && !slices.ContainsFunc(words, func(word string) bool {
		return !isSum(word) && !hint.Is(hint.Bill, word) && !hint.Is(hint.Amount, word)
	})
}

// isSumOfData reports whether a figure is a value that the data itself calls a total.
func (j *judge) isSumOfData(c *claim) bool {
	words := wordsOf(lex.Tokenize(c.Shows.Field))
	return slices.ContainsFunc(words, func(word string) bool { return means(word, hint.Working, "sum") }) && !hint.Any(hint.Subtotal, words)
}

// isAbout allows for one step of rounding in each of some figures.
func (c *claim) isAbout(amount float64, figures int) bool {
	return math.Abs(c.amount()-amount) <= c.Numbers[0].Step*float64(figures+1)/2
}

// skipsQuantities reports whether a sum is that of the unit prices in rows that multiply them, and returns that of the products.
func (j *judge) skipsQuantities(c *claim) (lines float64, skips bool) {
	before := j.claims[max(c.order-maxUnaligned, 0):c.order]
	for _, last := range slices.Backward(before) {
		if last.column == nil || last.column.match == nil || !last.Money || last.Sure {
			continue
		}
		prices := 0.0
		for _, line := range last.column.claims {
			price := j.unitPriceOf(line)
			if price == nil || j.sameTableColumn(c, price) { // a foot may sum up every column
				return 0, false
			}
			lines, prices = lines+line.amount(), prices+price.amount()
		}
		return lines, c.isAbout(prices, 0) && !c.isAbout(lines, len(last.column.claims))
	}
	return 0, false
}

// unitPriceOf returns the price in a row that, times a count in it, gives the row's amount, or nil.
func (j *judge) unitPriceOf(line *claim) *claim {
	row := filter(j.claims[max(line.order-maxCellFigures, 0):line.order], func(c *claim) bool { return j.rowAt[c.From] != nil && j.rowAt[c.From] == j.rowAt[line.From] })
	for _, unit := range filter(row, func(c *claim) bool { return c.Money }) {
		if slices.ContainsFunc(row, func(count *claim) bool {
			return !count.Money && !count.Percent && count.Numbers[0].Step == 1 && line.isAbout(unit.amount()*count.amount(), 0)
		}) {
			return unit
		}
	}
	return nil
}

// missesItsLines reports whether a total is not what a subtotal and the lines below that come to, which it returns.
// A charge must be added. Any other line may be added, taken off or only for information.
func (j *judge) missesItsLines(c *claim) (total float64, wrong bool) {
	above := first(j.above(c), maxIrregular)
	n := slices.IndexFunc(above, j.isSum)
	if n < 1 || !hint.Any(hint.Subtotal, j.contextOf(above[n]).ownWords()) {
		return 0, false
	}
	total = above[n].amount()
	allowed, possible := []float64{total}, []float64{total}
	for _, line := range above[:n] {
		total += j.signedAmount(line)
		possible = withEach(possible, 0, line.amount(), -line.amount())
		if j.isCharged(line, above[n], c) {
			allowed = withEach(allowed, line.amount())
		} else {
			allowed = withEach(allowed, 0, line.amount(), -line.amount())
		}
	}
	gives := func(sum float64) bool { return c.isAbout(sum, n+1) }
	// A total with another formula may take in something that the page does not list.
	return total, !slices.ContainsFunc(allowed, gives) && (c.open() || slices.ContainsFunc(possible, gives))
}

func withEach(sums []float64, amounts ...float64) (more []float64) {
	for _, sum := range sums {
		for _, amount := range amounts {
			more = append(more, sum+amount)
		}
	}
	return more
}

// isCharged reports whether a line is a tax or the like that is not part of some sums already.
func (j *judge) isCharged(line *claim, sums ...*claim) bool {
	words := j.contextOf(line).ownWords()
	isTax := func(word string) bool { return means(word, hint.Topic, "tax") }
	saysMore := slices.ContainsFunc(words, func(word string) bool {
		return !isTax(word) && !hint.Is(hint.Charge, word) && !hint.Is(hint.Bill, word) && !hint.Is(hint.Topic, word) && !isFunctional(word) || hint.Is(hint.Deduction, word)
	})
	if saysMore || line.amount() <= 0 || j.speaksOfIncluded() {
		return false
	}
	if !slices.ContainsFunc(words, isTax) {
		return hint.Any(hint.Charge, words)
	}
	// A tax that is in the prices is a whole percentage of what is left without it.
	return !slices.ContainsFunc(sums, func(gross *claim) bool {
		rate := math.Round(100*line.amount()/(gross.amount()-line.amount())) / 100
		return line.isAbout(gross.amount()*rate/(1+rate), 1)
	})
}

// speaksOfIncluded reports whether the page, the prompt or the data says that something is included or free.
func (j *judge) speaksOfIncluded() bool {
	says := func(token lex.Token) bool { return hint.Is(hint.Included, token.Text) }
	return slices.ContainsFunc(j.Tokens, says) || slices.ContainsFunc(j.promptTokens, says) || slices.ContainsFunc([]string{"included", "inclusive", "include"}, j.solver.Knows)
}
