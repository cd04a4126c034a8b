package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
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
	// own is the least weight of a figure's own label.
	own = 0.75
	// fading is what is left of a weight with each further block around the figure.
	fading = 0.6
	// faintest is the least weight that counts.
	faintest = 0.2
)

// What it is worth that a formula accounts for a word of a figure's label, and for a name.
const (
	wordBits = 4.5
	nameBits = 7.5
)

// The most that is read around a figure.
const (
	maxContextTokens = 60
	maxClauseTokens  = 12
	maxClues         = 32
	maxTileCells     = 6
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
	share := 1 - bitsIf(len(clues) > maxClauseTokens/2, 1-fading)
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
	} else if head < 0 {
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
		if c.weight < faintest || isPlain && !c.sure || key != "" && seen[key] {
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
		bits = wordBits / 2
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
			return len(word) > maxAbbreviation && !hint.Is(hint.Plain, word) && !j.solver.IsList(word) && !(hint.Is(hint.Period, word) && besides != nil)
		})
		if k.weight >= own && (names || speaks) && m.Covers[i] == 0 && !slices.ContainsFunc(besides, func(b clue) bool { return b.Span == k.Span }) {
			return false
		}
	}
	return true
}

// ownWords returns the words of a figure's own label.
func (ctx *context) ownWords() (words []string) {
	for _, c := range ctx.clues {
		if c.weight >= own && !c.sure {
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
		if c != nil && it.From < j.written(c).To && at.From < it.To || it.From < at.To && at.From < it.To {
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
	case j.signOf(c) != 0 && (j.beside(c, c.From-1) == "+" || !c.Numbers[0].Positive && !c.Money):
		word = "δ"
	case c.order+1 < len(j.claims) && j.isRange(c, j.claims[c.order+1]):
		word = "min"
	case c.order > 0 && j.isRange(j.claims[c.order-1], c):
		word = "max"
	default:
		return nil
	}
	return []clue{{item{Span: c.Span, words: []string{word}}, own - noise}}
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
	for _, c := range first(j.claimsIn(between), maxNear) {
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
	return len(before) > 0 && len(j.claimsIn(account.Span{From: token, To: min(cell.To, token+maxClauseTokens/2)})) > 0
}

// maxAbbreviation is the length of a word after which a point need not end a sentence.
const maxAbbreviation = 2

// companion is a cell that says something about another.
type companion struct {
	cell   int
	weight float64
	// namesOnly is set if its words are about something else.
	namesOnly bool
}

// companionsOf goes outwards from a cell, and takes the labels and headings that it meets, but not what is in the rows
// or tiles beside its own.
func (j *judge) companionsOf(cell int) []companion {
	if found, known := j.companions[cell]; known {
		return found
	}
	var found []companion
	weight := inCaption
	for b := cell; j.Blocks[b].Parent >= 0 && weight >= faintest; b = j.Blocks[b].Parent {
		level := j.companionsIn(j.Blocks[b].Parent, b, cell)
		labelled := false
		for _, c := range level {
			labelled = labelled || len(j.claimsIn(j.Blocks[c.cell].Span)) == 0 && len(j.itemsOf(c.cell)) > 0
			c.weight *= weight
			found = append(found, c)
		}
		if labelled || j.Blocks[j.Blocks[b].Parent].Span != j.Blocks[b].Span && j.cellCount(j.Blocks[b].Parent) > maxTileCells {
			weight *= fading
		}
	}
	j.companions[cell] = found
	return found
}

func (j *judge) companionsIn(parent, child, cell int) []companion {
	switch p := &j.Blocks[parent]; {
	case p.Span == j.Blocks[child].Span:
		return nil
	case p.Tag == "tr":
		return j.companionsInTable(parent, child)
	case j.cellCount(parent) <= maxTileCells && !j.hasPeers(parent, child):
		return j.cellsBeside(p.Span, child)
	case j.isDrawn(p.From) && j.isDrawn(p.To-1):
		return j.companionsInDrawing(parent, cell)
	case j.cellCount(child) == 1:
		if line := j.companionsInLine(parent, child, cell); line != nil {
			return line
		}
	case j.cellCount(parent) <= maxCardCells && !j.hasPeers(parent, child):
		return j.companionsInCard(parent, child)
	}
	return j.headingBefore(parent, child)
}

// companionsInDrawing takes the texts just above, below or beside one.
func (j *judge) companionsInDrawing(parent, cell int) (found []companion) {
	box := j.Box(j.Blocks[cell].Span)
	around := capture.Rect{X: box.X - box.H, Y: box.Y - box.H, W: box.W + 2*box.H, H: box.H + 2*box.H}
	for _, other := range j.cellsIn(j.Blocks[parent].Span, maxScan) {
		if other != cell && !j.Box(j.Blocks[other].Span).Intersect(around).Empty() {
			found = append(found, companion{cell: other, weight: 1})
		}
	}
	return found
}

// maxCardCells is the size of a block that may be about one thing.
const maxCardCells = 16

// cellsIn returns the first cells of a span.
func (j *judge) cellsIn(s account.Span, limit int) (cells []int) {
	for token := s.From; token < s.To && len(cells) < limit; token = j.Blocks[j.CellOf[token]].To {
		cells = append(cells, j.CellOf[token])
	}
	return cells
}

func (j *judge) cellCount(b int) int {
	if j.cellCounts == nil {
		j.cellCounts = make([]int, len(j.Blocks))
		for i, block := range slices.Backward(j.Blocks) {
			j.cellCounts[i] += oneIf(block.Tag == "" && block.To > block.From)
			if block.Parent >= 0 {
				j.cellCounts[block.Parent] += j.cellCounts[i]
			}
		}
	}
	return j.cellCounts[b]
}

func (j *judge) hasFigure(b int) bool {
	return slices.ContainsFunc(first(j.claimsIn(j.Blocks[b].Span), maxClues), func(c *claim) bool { return !c.Told && c.source != results.Furniture })
}

func (j *judge) cellsBeside(s account.Span, child int) (found []companion) {
	for _, cell := range j.cellsIn(s, maxCardCells) {
		if at := j.Blocks[cell].From; at < j.Blocks[child].From || at >= j.Blocks[child].To {
			found = append(found, companion{cell: cell, weight: 1 - bitsIf(j.hasFigure(cell), 1-pastFigure)})
		}
	}
	return found
}

// companionsInCard takes the names of a card, and the words of its heading.
func (j *judge) companionsInCard(parent, child int) []companion {
	found := j.headingBefore(parent, child)
	for _, c := range j.cellsBeside(j.Blocks[parent].Span, child) {
		if c.namesOnly = true; j.rowAt[j.Blocks[c.cell].From] == j.rowAt[j.Blocks[child].From] {
			found = append(found, c)
		}
	}
	return found
}

// alike reports whether two siblings are rows or tiles of one kind.
func (j *judge) alike(a, b int) bool {
	p, q := &j.Blocks[a], &j.Blocks[b]
	class := func(block *account.Block) string {
		name, _, _ := strings.Cut(block.Class, " ")
		return name
	}
	if p.Tag != q.Tag || class(p) != class(q) && len(p.Children) != len(q.Children) || q.To == q.From {
		return false
	}
	if j.cellCount(a) == 1 || j.cellCount(b) == 1 {
		return j.cellCount(a) == j.cellCount(b) && p.Class == q.Class && j.hasFigure(a) && j.hasFigure(b) && j.Runs[p.From].Look == j.Runs[q.From].Look
	}
	return j.Runs[p.From].Look == j.Runs[q.From].Look || class(p) == class(q) && class(p) != ""
}

func (j *judge) hasPeers(parent, child int) bool {
	return slices.ContainsFunc(first(j.Blocks[parent].Children, maxCardCells), func(other int) bool { return other != child && j.alike(child, other) })
}

// siblingsBefore returns the nearest children before one, the nearest first.
func (j *judge) siblingsBefore(parent, child, limit int) []int {
	children := j.Blocks[parent].Children
	at, _ := slices.BinarySearch(children, child)
	before := slices.Clone(children[max(at-limit, 0):at])
	slices.Reverse(before)
	return before
}

// headingBefore finds the nearest short block before a child that is not of its kind.
func (j *judge) headingBefore(parent, child int) []companion {
	const maxHeadingCells = 3
	for _, b := range append(j.siblingsBefore(parent, child, maxContextTokens), j.Blocks[parent].Children[0]) {
		block := &j.Blocks[b]
		short := j.cellCount(b) > 0 && j.cellCount(b) <= maxHeadingCells && block.To-block.From <= maxContextTokens/2
		heads := block.Tag == "tr" && len(block.Children) < len(j.Blocks[child].Children) || block.Tag != "tr" && block.Tag != "thead" && !j.alike(child, b)
		if b != child && short && heads {
			found := j.cellsBeside(block.Span, child)
			for i := range found {
				found[i].weight *= fading
			}
			return found
		}
	}
	return nil
}

// companionsInLine finds the label of a cell among many: what stands on its line, or else just before it, and the
// head of its column.
func (j *judge) companionsInLine(parent, child, cell int) (found []companion) {
	box := j.Box(j.Blocks[cell].Span)
	_, middle := box.Center()
	for n, b := range j.siblingsBefore(parent, child, maxCardCells) {
		if j.cellCount(b) == 0 {
			continue
		}
		frame := j.Box(j.Blocks[j.CellOf[j.Blocks[b].From]].Span).Union(j.Blocks[b].Frame)
		onLine := frame.Y <= middle && middle <= frame.Bottom()
		if !onLine && (found != nil || n > 0 || j.hasFigure(b)) || j.cellCount(b) > maxTileCells/2 {
			break
		}
		found = append(found, j.cellsBeside(j.Blocks[b].Span, child)...)
	}
	if found == nil || !j.Blocks[parent].Grid {
		return found
	}
	for _, b := range first(j.Blocks[parent].Children, maxCardCells) {
		head, x := j.Blocks[b].Frame, box.X+box.W/2
		if head.Y == j.Blocks[j.Blocks[parent].Children[0]].Frame.Y && head.Bottom() <= box.Y && head.X <= x && x < head.Right() && !j.hasFigure(b) {
			found = append(found, j.cellsBeside(j.Blocks[b].Span, child)...)
		}
	}
	return found
}

// companionsInTable takes the first labels of a cell's row, its other names, and the heads of its column.
func (j *judge) companionsInTable(row, td int) (found []companion) {
	labels := 0
	for _, c := range j.cellsBeside(j.Blocks[row].Span, td) {
		isLabel := j.Blocks[c.cell].From < j.Blocks[td].From && (labels == 0 || !j.hasFigure(c.cell))
		labels += oneIf(isLabel && !j.hasFigure(c.cell))
		c.namesOnly, c.weight = !isLabel || labels > 2, 1
		found = append(found, c)
	}
	table := j.closest(row, "table")
	if table < 0 {
		return found
	}
	x, _ := j.Blocks[td].Frame.Center()
	for head, token := j.closest(j.CellOf[j.Blocks[table].From], "tr", "caption"), 0; head >= 0 && head != row; head = j.closest(j.CellOf[token], "tr") {
		if j.Blocks[head].Tag == "tr" && !j.isHeader(head) {
			break
		}
		for _, th := range j.Blocks[head].Children {
			if frame := j.Blocks[th].Frame; frame.X <= x && x < frame.Right() {
				found = append(found, j.cellsBeside(j.Blocks[th].Span, td)...)
			}
		}
		if token = j.Blocks[head].To; token >= j.Blocks[table].To {
			break
		}
	}
	return found
}

func (j *judge) isHeader(row int) bool {
	block := &j.Blocks[row]
	return j.Blocks[block.Parent].Tag == "thead" || !slices.ContainsFunc(block.Children, func(b int) bool { return j.Blocks[b].Tag != "th" && j.cellCount(b) > 0 })
}

// closest returns the block, or its nearest ancestor, that has one of some tags, or -1.
func (j *judge) closest(b int, tags ...string) int {
	for b >= 0 && !slices.Contains(tags, j.Blocks[b].Tag) {
		b = j.Blocks[b].Parent
	}
	return b
}

// isFunctional reports whether a word says how a figure is worked out, or nothing, and not what it is about.
func isFunctional(word string) bool {
	const maxParticle = 3
	return len(word) <= maxParticle && !hint.Is(hint.Topic, word) || hint.Is(hint.Working, word) || hint.Is(hint.Working, strings.TrimSuffix(word, "s")) || hint.Is(hint.Period, word) || hint.Is(hint.Plain, word)
}
