package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

// context is the words and names that say what a figure is, the nearest first.
type context struct {
	clues []clue
	// leaders is the n of a "top n" among them.
	leaders int
}

// clue is an item with how surely it is about a figure, from 0 to 1.
type clue struct {
	item
	weight float64
}

// How surely something is about a figure, by where it stands.
const (
	inClause    = 1.0
	inCaption   = 0.9
	pastFigure  = 0.5 // in its clause or its tile, but nearer to another figure
	inSentence  = 0.4
	inParagraph = 0.25
	// inLabel is the least weight of a figure's own label.
	inLabel = 0.75
	// almostLabel is for a word that is only implied, and so no part of the label.
	almostLabel = inLabel - noise
	// fading is what is left of a weight with each further block around the figure.
	fading = 0.6
	// faintest is the least weight that counts.
	faintest = 0.2
)

// What it is worth that a formula accounts for a word of a figure's label, for a name, and for a bare number.
const (
	wordBits   = 4.5
	nameBits   = 7.5
	numberBits = 2.25
)

// The most that is read around a figure.
const (
	maxContextTokens  = 60
	maxClauseTokens   = 12
	maxClues          = 32
	maxShortClues     = 6 // in a cell that is still a short label
	maxAndReach       = 6 // tokens from an "and" to the figure after it
	maxFiguresBetween = 6 // between a figure and a clue
)

func (j *judge) contextOf(c *claim) *context {
	if c.context == nil {
		switch {
		case c.mark == nil:
			c.context = j.contextAt(c.Span)
		case j.isDrawn(c.From):
			c.context = newContext(slices.Concat(j.cluesInCell(c.Span), c.mark.clues()))
		default:
			c.context = newContext(slices.Concat(j.contextAt(c.Span).clues, c.mark.names, j.namesOf(c.mark.series.plot, c.mark.series.Name)))
		}
	}
	return c.context
}

func (j *judge) isDrawn(token int) bool { return j.closest(j.CellOf[token], "svg", "canvas") >= 0 }

func (j *judge) contextAt(at account.Span) *context {
	clues := j.cluesInCell(at)
	// The longer its own sentence, the less the cells around a figure say of it.
	share := 1 - bitsIf(len(clues) > maxShortClues, 1-fading)
	for _, near := range j.companionsOf(j.CellOf[at.From]) {
		for _, it := range first(j.itemsOf(near.cell), maxContextTokens) {
			if !near.namesOnly || it.sure {
				clues = append(clues, clue{it, near.weight * share})
			}
		}
	}
	if row := j.rowAt[at.From]; row != nil {
		clues = j.withRecord(clues, row)
	}
	return newContext(clues)
}

// withRecord adds the record of a figure's row. If the row has names, the first of them may mean that record, or
// all that have the name.
func (j *judge) withRecord(clues []clue, row *listedRow) []clue {
	record, head := j.tables.Record(row.Pattern, row.record), -1
	for i, k := range clues {
		if !k.sure || j.rowAt[k.From] != row {
			continue
		}
		if head < 0 || k.weight >= clues[head].weight && k.From < clues[head].From || k.weight > clues[head].weight {
			head = i
		}
	}
	for i, k := range clues {
		if k.sure && j.rowAt[k.From] == row && k.weight < inClause {
			clues[i].weight = min(k.weight, pastFigure)
		}
	}
	// With no name, a tile may have been taken for a record's row only by the figure in question.
	if head < 0 && len(row.Rows) <= maxTiles {
		return clues
	}
	if head < 0 {
		return append(clues, clue{item{Span: account.Span{From: -1 - row.record}, parts: record, sure: true}, inCaption})
	}
	clues[head].parts, clues[head].weight = slices.Concat(clues[head].parts, record), inClause
	return clues
}

func newContext(clues []clue) *context {
	slices.SortStableFunc(clues, func(a, b clue) int { return cmp.Compare(b.weight, a.weight) })
	ctx, seen := &context{}, map[string]bool{}
	for _, c := range clues {
		key := strings.Join(c.words, " ")
		if key == "" && c.From >= 0 {
			key = fmt.Sprint(c.Span, c.sure)
		}
		isPlain := len(c.parts) == 0 && (len(c.words) == 0 || hint.Is(hint.Plain, key))
		repeated := key != "" && seen[key]
		if c.weight < faintest || isPlain && !c.sure || repeated {
			continue
		}
		seen[key], ctx.clues, ctx.leaders = true, append(ctx.clues, c), cmp.Or(ctx.leaders, c.leaders)
	}
	ctx.clues = first(ctx.clues, maxClues)
	return ctx
}

func (c clue) cue() derive.Cue {
	bits := wordBits
	if c.sure {
		bits = nameBits
	} else if len(c.words) == 0 {
		bits = numberBits
	}
	return derive.Cue{Words: c.words, Parts: c.parts, Bits: bits * c.weight * c.weight}
}

func (ctx *context) cues() (cues []derive.Cue) {
	for _, c := range ctx.clues {
		cues = append(cues, c.cue())
	}
	return cues
}

// covered is what the cues are worth that a formula accounts for.
func (ctx *context) covered(m *derive.Match) (bits float64) {
	for i, k := range ctx.clues {
		bits += m.Covers[i] * k.cue().Bits
	}
	return bits
}

// favours is what the label says for one formula and not for another, by its clues that pass a test.
func (ctx *context) favours(one, other *derive.Match, test func(clue) bool) (bits float64) {
	for i, k := range ctx.clues {
		bits += bitsIf(test(k), (one.Covers[i]-other.Covers[i])*k.cue().Bits)
	}
	return bits
}

// saysNoMore reports whether a formula accounts for all that a label is about, besides some clues.
func (j *judge) saysNoMore(ctx *context, m *derive.Match, besides ...clue) bool {
	for i, k := range ctx.clues {
		names := k.sure && slices.ContainsFunc(k.parts, func(p derive.Part) bool { return !p.IsAll() })
		speaks := !k.sure && slices.ContainsFunc(k.words, func(word string) bool {
			excused := hint.Is(hint.Period, word) && besides != nil
			return len(word) > maxAbbreviation && !hint.Is(hint.Plain, word) && !j.solver.IsList(word) && !excused
		})
		unaccounted := k.weight >= inLabel && (names || speaks) && m.Covers[i] == 0
		if unaccounted && !slices.ContainsFunc(besides, func(b clue) bool { return b.Span == k.Span }) {
			return false
		}
	}
	return true
}

// ownWords returns the words of a figure's own label.
func (ctx *context) ownWords() (words []string) {
	for _, c := range ctx.clues {
		if c.weight >= inLabel && !c.sure {
			words = append(words, c.words...)
		}
	}
	return words
}

// names returns the words of the names that have at least some weight.
func (ctx *context) names(weight float64) (words []string) {
	for _, c := range ctx.clues {
		if c.weight >= weight && c.sure {
			words = append(words, c.words...)
		}
	}
	return words
}

// cluesInCell weighs the items of a figure's cell by what stands between them and it.
func (j *judge) cluesInCell(at account.Span) (clues []clue) {
	// The words after the whole are mostly about the part.
	c := j.claimAt(at.From, at.To)
	whole := c != nil && j.isWhole(c)
	if c != nil {
		clues = j.cluesInSigns(c)
	}
	for _, it := range j.itemsNear(at) {
		startsBeforeEnd := it.From < at.To || c != nil && it.From < j.written(c).To
		if startsBeforeEnd && at.From < it.To || c != nil && it.From > at.From && it.To <= j.pointsEnd(c) { // it is part of the figure
			continue
		}
		between := account.Span{From: min(it.To, at.To), To: max(it.From, at.From)}
		weight := j.weightOver(between)
		// What stands right after another figure is that one's.
		if weight > pastFigure && it.From < at.From && j.followsFigure(it.From) && between.To-between.From > 1 {
			weight = pastFigure
		}
		if whole && it.From > at.To+1 {
			weight = min(weight, pastFigure)
		}
		if weight > inParagraph || it.sure {
			clues = append(clues, clue{it, weight})
		}
	}
	return clues
}

// cluesInSigns puts in words what a figure's sign says, or its place at the end of a range.
func (j *judge) cluesInSigns(c *claim) []clue {
	word := ""
	switch {
	case j.pointsEnd(c) > 0, j.signOf(c) != 0 && (j.beside(c, c.From-1) == "+" || !c.Numbers[0].Positive && !c.Money):
		word = "δ"
	case c.order+1 < len(j.claims) && j.isRange(c, j.claims[c.order+1]):
		word = "min"
	case c.order > 0 && j.isRange(j.claims[c.order-1], c):
		word = "max"
	default:
		return nil
	}
	return []clue{{item{Span: c.Span, words: []string{word}}, almostLabel}}
}

// pointsEnd returns the end of the "points" after what may be a difference of two percentages, or 0.
func (j *judge) pointsEnd(c *claim) int {
	inPercent := means(j.beside(c, c.To), hint.Working, "share")
	at := c.To + oneIf(inPercent)
	word := j.beside(c, at)
	if c.Percent || c.Money || !hint.Is(hint.Points, word) || j.solver.IsKey(word) {
		return 0
	}
	return (at + 1) * oneIf(inPercent || c.dress == derive.Decimal || j.signOf(c) != 0)
}

func (j *judge) isRange(low, high *claim) bool {
	mark := j.written(low).To
	return mark+1 >= high.From && low.dress == high.dress && low.amount() < high.amount() && hint.Is(hint.Through, j.beside(low, mark))
}

func (j *judge) followsFigure(token int) bool {
	before := j.claimsIn(account.Span{From: max(token-maxClauseTokens, j.cellOf(token).From), To: token})
	return len(before) > 0 && before[len(before)-1].To == token && !j.isWhole(before[len(before)-1])
}

// isWhole finds the 24 of "9 of 24 hotels", after which the label of the 9 goes on.
func (j *judge) isWhole(c *claim) bool {
	const reach = 3
	if c.order == 0 || j.claims[c.order-1].To+reach < c.From || j.CellOf[j.claims[c.order-1].From] != j.CellOf[c.From] {
		return false
	}
	return slices.ContainsFunc(j.Tokens[j.claims[c.order-1].To:c.From], func(t lex.Token) bool { return t.Text == "/" || means(t.Text, hint.Working, "total-of") })
}

// weightOver is how surely something is about a figure if some tokens stand between them.
func (j *judge) weightOver(between account.Span) float64 {
	weight := inClause
	if between.To-between.From > maxClauseTokens {
		weight = inSentence
	}
	for _, c := range first(j.claimsIn(between), maxFiguresBetween) {
		if !c.Told && c.source != results.Furniture && !j.isWhole(c) {
			weight = min(weight, pastFigure)
		}
	}
	for token := between.From; token < min(between.To, between.From+maxContextTokens); token++ {
		text, spaced := j.Tokens[token].Text, j.Tokens.At(token+1).Gap > lex.Seam
		switch {
		case hint.Is(hint.And, text) && j.partsFigures(token):
			weight = min(weight, pastFigure)
		case j.Tokens[token].Kind != lex.Symbol:
		case strings.Contains(".!?", text) && spaced && (len(j.Tokens[token-1].Text) > maxAbbreviation || j.Tokens[token-1].Kind != lex.Word), text == "。":
			return inParagraph
		case strings.Contains("·•|;、，", text), text == "," && spaced:
			weight = min(weight, inSentence+bitsIf(weight == inClause && text != ";", pastFigure-inSentence))
		}
	}
	return weight
}

// partsFigures reports whether a word has figures on both sides of it, in its cell.
func (j *judge) partsFigures(token int) bool {
	cell := j.cellOf(token)
	before := j.claimsIn(account.Span{From: max(cell.From, token-maxClauseTokens), To: token})
	return len(before) > 0 && len(j.claimsIn(account.Span{From: token, To: min(cell.To, token+maxAndReach)})) > 0
}

// maxAbbreviation is the length of a word after which a point need not end a sentence.
const maxAbbreviation = 2

// isFunctional reports whether a word says how a figure is worked out, or nothing, and not what it is about.
func isFunctional(word string) bool {
	const maxParticle = 3
	isParticle := len(word) <= maxParticle && !hint.Is(hint.Topic, word)
	isWorking := hint.Is(hint.Working, word) || hint.Is(hint.Working, strings.TrimSuffix(word, "s"))
	return isParticle || isWorking || hint.Is(hint.Period, word) || hint.Is(hint.Plain, word)
}
