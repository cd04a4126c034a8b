package claims

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// maxLeaders is the greatest n of "top n".
const maxLeaders = 100

// mayCountLeaders reports whether a number can be the n of "top n".
func (c *claim) mayCountLeaders() bool {
	return c.amount() <= maxLeaders && c.Numbers[0].Step == 1 && !c.Money && !c.Percent
}

// boundsAt reads "10–20", "over 3.5", "90+" and "top 5".
func (j *judge) boundsAt(token, end int) []item {
	word, next := j.Tokens[token].Text, j.claimAt(token+1, end)
	if next == nil && hint.Is(hint.Than, j.Tokens.At(token+1).Text) {
		next = j.claimAt(token+2, end)
	}
	bounds := derive.Bounds{Low: math.Inf(-1), High: math.Inf(1)}
	opening, last := j.claimAt(token, end), next
	switch {
	case opening != nil:
		last = j.rangeFrom(opening, end, &bounds)
	case next == nil:
	case means(word, hint.Working, "top") && next.mayCountLeaders():
		at, n := account.Span{From: token, To: next.To}, int(next.amount())
		return []item{{Span: at, words: []string{word}, parts: j.solver.Extremes(n, j.Quote(at)), leaders: n, choice: "how many the page has chosen to take"}}
	case means(word, hint.Working, "above"):
		bounds.Low = next.amount()
	case means(word, hint.Working, "below"):
		bounds.High = next.amount()
	default:
		last = nil
	}
	if last == nil || last.Sure {
		return nil
	}
	// A range that is all of its cell is a bucket, and needs no round numbers.
	const maxUnitTokens = 2
	fillsCell := j.cellOf(token).From == token && end-last.To <= maxUnitTokens
	isRange := opening != nil && opening != last
	isBucket := isRange && fillsCell && isShort(opening) && isShort(last)
	if !isBucket && (!isRound(last) || opening != nil && !isRound(opening)) {
		return nil
	}
	for _, n := range filter(last.Numbers, func(n account.Number) bool { return n.Measures != "" && last.amount() != 0 }) {
		bounds.Factors = append(bounds.Factors, n.Amount/last.amount())
	}
	if last.Percent {
		bounds.Low, bounds.High = bounds.Low/percent, bounds.High/percent
	}
	it := item{Span: account.Span{From: token, To: last.To}, sure: true}
	it.parts = j.solver.Between(bounds, j.Quote(it.Span))
	if isBucket || j.boundsSomething(it.Span) {
		it.choice = "a bound that the page has chosen"
	}
	return []item{it}
}

// boundsSomething reports whether a bound may say which records are meant: it heads some, or has a figure near it. One
// that stands by itself, as in "Free shipping over $50", is a claim.
func (j *judge) boundsSomething(at account.Span) bool {
	const (
		minSentence       = 2 // words besides those of the bound
		maxSmallTileCells = 3
	)
	cell := j.CellOf[at.From]
	if j.closest(cell, "h1", "h2", "h3", "h4", "h5", "h6", "th", "caption", "legend", "label", "svg", "canvas") >= 0 || j.Runs[at.From].Control {
		return true
	}
	tile := cell
	for j.Blocks[tile].Parent >= 0 && j.cellCount(j.Blocks[tile].Parent) <= maxSmallTileCells {
		tile = j.Blocks[tile].Parent
	}
	words := len(wordsOf(j.Tokens[j.Blocks[cell].From:j.Blocks[cell].To])) - len(wordsOf(j.Tokens[at.From:at.To]))
	return words < minSentence || len(j.claimsIn(j.Blocks[tile].Span)) > len(j.claimsIn(at)) || slices.ContainsFunc(j.plots, func(p *plot) bool {
		return slices.ContainsFunc(slices.Concat(p.Legend, p.Titles), func(l chart.Label) bool { return l.Box.Contains(j.Box(at).Center()) })
	})
}

// rangeFrom returns the last number of a range that starts with a claim, or nil.
func (j *judge) rangeFrom(opening *claim, end int, bounds *derive.Bounds) *claim {
	mark := opening.To + oneIf(opening.Percent)
	if mark >= end {
		return nil
	}
	bounds.Low = opening.amount()
	if j.Tokens[mark].Text == "+" && j.Tokens[mark].Gap == lex.Glued {
		return opening
	}
	high := j.claimAt(mark+1, end)
	if high == nil {
		high = j.claimAt(mark, end) // with the dash read as its sign
	}
	if high == nil || !hint.Is(hint.Through, j.Tokens[mark].Text) || j.Tokens[mark].Text == "→" || high.Numbers[0].Amount <= opening.amount() {
		return nil
	}
	bounds.High = high.Numbers[0].Amount
	return high
}
