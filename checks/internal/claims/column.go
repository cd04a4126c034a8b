package claims

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/results"
)

// column is figures that stand at the same place in blocks that lie side by side.
type column struct {
	claims []*claim
	// rows has the block of each, and parent the block around those.
	rows   []int
	parent int
	// keys are the ways to give each its records, and common what is said of all.
	keys   [][]derive.Part
	common *context
	match  *derive.Match
	// others are the columns of the same rows.
	others []*column
}

// slot is a place in the blocks of one parent.
type slot struct {
	parent int
	path   string
	nth    int
	dress  derive.Dress
}

// maxWeighedInColumn bounds the figures of a column that are weighed one by one, if it has no formula.
const maxWeighedInColumn = 30

// maxLevels is how far above a figure its row is looked for.
const maxLevels = 7

// findColumns lists the figures that are set alike, the longest first, and settles those that only number their rows.
func (j *judge) findColumns() (columns []*column) {
	bySlot, byParent := map[slot]*column{}, map[int][]*column{}
	if !slices.ContainsFunc(j.claims, (*claim).open) {
		return nil
	}
	for _, c := range filter(j.claims, func(c *claim) bool { return (c.mark == nil || !j.isDrawn(c.From)) && (c.open() || c.Sure) }) {
		at := slot{dress: c.dress}
		if at.dress == derive.Decimal {
			at.dress = derive.Whole
		}
		at.nth = countOf(first(j.claimsIn(account.Span{From: j.cellOf(c.From).From, To: c.From}), maxClues), func(other *claim) bool {
			return !other.Told && other.Money == c.Money && other.Percent == c.Percent && other.source != results.Furniture
		})
		for b, level := j.CellOf[c.From], 0; j.Blocks[b].Parent >= 0 && level < maxLevels; b, level = j.Blocks[b].Parent, level+1 {
			key := at
			key.parent, key.path = j.Blocks[b].Parent, j.Blocks[b].Tag+at.path
			if at.path = j.Blocks[b].Step + at.path; j.Blocks[key.parent].Span == j.Blocks[b].Span || len(j.Blocks[key.parent].Children) < 2 {
				continue
			}
			if j.Blocks[key.parent].Grid && j.cellCount(b) == 1 {
				key.path += j.Blocks[b].Class
			}
			if bySlot[key] == nil {
				bySlot[key] = &column{parent: key.parent}
				columns = append(columns, bySlot[key])
			}
			bySlot[key].claims, bySlot[key].rows = append(bySlot[key].claims, c), append(bySlot[key].rows, b)
		}
	}
	columns = filter(columns, func(col *column) bool { return len(col.claims) > 1 })
	for _, col := range columns {
		byParent[col.parent] = append(byParent[col.parent], col)
	}
	columns = filter(columns, (*column).open)
	for _, col := range columns {
		col.others = first(byParent[col.parent], maxCardCells)
		for _, c := range col.claims[min(len(col.claims), maxWeighedInColumn):] {
			c.deferred = true
		}
		if what := j.numbering(col.claims); what != "" {
			for _, c := range filter(col.claims, (*claim).open) {
				c.settle(results.Furniture, what)
			}
		}
	}
	columns = append(columns, j.captionColumns()...)
	slices.SortStableFunc(columns, func(a, b *column) int { return len(b.claims) - len(a.claims) })
	return columns
}

func (col *column) open() bool { return slices.ContainsFunc(col.claims, (*claim).open) }

// columnDepth is how much deeper the search goes for several figures than for one.
const columnDepth = 4.0

// maxColumns bounds those of a page that a formula is sought for.
const maxColumns = 120

// solveColumns finds the formulas that columns share, and reports whether it found any.
func (j *judge) solveColumns(columns []*column, depth float64) (progress bool) {
	asked := 0
	for _, col := range columns {
		taken := countOf(col.claims, func(c *claim) bool { return c.column != nil || c.Sure || c.source == results.Furniture })
		if col.match != nil || asked >= maxColumns || taken*2 > len(col.claims) || !col.open() && len(col.claims) < minRun {
			continue
		}
		if col.common == nil {
			j.findKeys(col)
		}
		operands := j.columnOperands(col)
		if len(col.keys) == 0 && len(operands) == 0 {
			continue
		}
		asked++
		q := derive.Question{Dress: col.claims[0].dress, Measures: col.claims[0].measures, Cues: col.common.cues(), Keys: col.keys, Operands: operands, Slack: -plainly, Depth: depth + columnDepth}
		list := operandList{wanted: q.Dress}
		j.addCommon(&list)
		q.Operands = append(q.Operands, list.operands...)
		for _, c := range col.claims {
			if c.target.Ranges == nil {
				c.target = j.targetOf(c)
			}
			q.Targets, q.Dress = append(q.Targets, c.target), max(q.Dress, c.dress)
		}
		discount(q.Targets)
		answer := j.solver.Solve(q)
		if hasWrongSign(answer) {
			answer.Best = answer.Flipped
		}
		debugColumn(j, col, answer)
		progress = j.establish(col, answer.Best) || progress
	}
	return progress
}

// maxMemberBits keeps one figure from paying for a formula that is made to fit it, as a wrong one would need.
const maxMemberBits = 6.5

// discount takes from targets the bits that the others give away: their size, and any value that is there twice.
func discount(targets []derive.Target) {
	low, high, seen := math.Inf(1), 0.0, map[float64]bool{}
	for _, t := range targets {
		low, high = min(low, t.Ranges[0].Low), max(high, t.Ranges[0].High)
	}
	for i := range targets {
		r := targets[i].Ranges[0]
		if i > 0 {
			targets[i].Bits = min(targets[i].Bits-sizeBits/2, 1+math.Log2((high-low)/(r.High-r.Low)))
		}
		if len(targets) > 1 {
			targets[i].Bits = min(targets[i].Bits, maxMemberBits)
		}
		if seen[r.Low] {
			targets[i].Bits = min(targets[i].Bits, 1)
		}
		seen[r.Low] = true
	}
}

// establish accepts a formula for a column, if most of it agrees.
func (j *judge) establish(col *column, m *derive.Match) bool {
	if m == nil {
		return false
	}
	agreeing := countOf(m.Agrees, func(agrees bool) bool { return agrees })
	comparable := countOf(m.Values, func(value float64) bool { return !math.IsNaN(value) })
	if agreeing < 2 || !most(agreeing, comparable) || m.Support < plainly+bitsIf(agreeing < comparable, plainly) {
		return false
	}
	if col.match = m; m.IsUnscaled() && col.open() {
		j.add(Wrong, j.contradiction(col.claims[0], m.InCents(), 0)+", since it counts in cents", m.Field(), col.claims...)
		return true
	}
	j.solver.Learn(m, col.common.ownWords())
	flipped := j.wrongSigns(col)
	for i, c := range col.claims {
		if c.deferred = false; m.Agrees[i] && !c.Sure && c.column == nil && !slices.Contains(flipped, c) {
			c.column = col
			j.accept(c, m, i)
		} else if !math.IsNaN(m.Values[i]) && c.column == nil && !c.Sure && j.dissents(col, i, agreeing) {
			c.closed, c.operand, c.match, c.source = true, nil, nil, ""
			j.solved = slices.DeleteFunc(j.solved, func(other *claim) bool { return other == c })
			j.dissenters = append(j.dissenters, dissenter{col, i})
		}
	}
	return true
}

// wrongSigns returns the figures that point the other way than their results, where the rest point with theirs.
func (j *judge) wrongSigns(col *column) []*claim {
	var with, against []*claim
	for i, c := range col.claims {
		switch way := float64(c.target.Sign) * col.match.Values[i]; {
		case !col.match.Agrees[i] || c.Numbers[0].Amount == 0:
		case way > 0:
			with = append(with, c)
		case way < 0:
			against = append(against, c)
		}
	}
	if !col.match.Directed() && len(against) > len(with) {
		with, against = against, with
	}
	if !col.match.Directed() && (len(with) < 2 || len(with) == len(against)) {
		return nil
	}
	return against
}

// dissenter is a figure that departs from its column's formula.
type dissenter struct {
	*column
	index int
}

// surely is the support at which two figures are a pattern that a third can depart from.
const surely = 12.0

// dissents reports whether a figure is held to its column's formula. It is not if its row is of another kind.
func (j *judge) dissents(col *column, i, agreeing int) bool {
	// A plain value is for fidelity to judge.
	if col.match.Support < surely-bitsIf(agreeing > minRun, plainly) || col.match.IsValue(i) {
		return false
	}
	said := map[string]bool{}
	for n, c := range first(col.claims, maxScan) {
		for _, word := range j.contextOf(c).ownWords() {
			said[word] = said[word] || col.match.Agrees[n] && n != i
		}
	}
	return col.match.Agrees[i] || !slices.ContainsFunc(j.contextOf(col.claims[i]).ownWords(), func(word string) bool {
		return !said[word] && (hint.Is(hint.Working, word) && !means(word, hint.Working, "rise", "fall") || j.knows(word) && j.CellOf[col.claims[i].From] >= 0 && !slices.ContainsFunc(col.common.ownWords(), func(other string) bool { return hint.SameStem(word, other) }))
	})
}

// judgeColumns reports the figures that depart from their columns, and marks those of columns with no formula.
func (j *judge) judgeColumns(columns []*column) {
	for _, d := range j.dissenters {
		if c := d.claims[d.index]; c.column == nil {
			j.reportDissent(c, d.match, d.index)
		}
	}
	for _, col := range columns {
		open := filter(col.claims, (*claim).open)
		if col.match != nil || len(col.keys) == 0 || len(open) < minRun || !most(len(open), len(col.claims)) || !j.labelledAlike(open) {
			continue
		}
		for _, c := range open {
			c.strayed, c.peers = true, open
		}
	}
}

// labelledAlike reports whether the first figures of some have the same words around them.
func (j *judge) labelledAlike(claims []*claim) bool {
	label := func(c *claim) string { return strings.Join(j.contextOf(c).ownWords(), " ") }
	sample := first(claims, maxCardCells)
	return most(countOf(sample, func(c *claim) bool { return label(c) == label(claims[0]) }), len(sample))
}

// findKeys sorts the clues of a column's figures into those that all share, and those that tell their rows apart.
func (j *judge) findKeys(col *column) {
	id := func(k clue) string {
		if k.From < 0 {
			return string(rune(-k.From))
		}
		return j.quote(k.Span)
	}
	counts := map[string]int{}
	sample := first(col.claims, maxCardCells)
	for _, c := range sample {
		for _, k := range j.contextOf(c).clues {
			counts[id(k)]++
		}
	}
	isCommon := func(k clue) bool {
		return counts[id(k)] >= len(sample) || len(k.parts) == 0 && most(counts[id(k)], len(sample)) && len(sample) > 2
	}
	col.common = newContext(filter(j.contextOf(sample[len(sample)/2]).clues, isCommon))
	names := make([][]clue, len(col.claims))
	for i, c := range col.claims {
		names[i] = filter(j.contextOf(c).clues, func(k clue) bool { return !isCommon(k) && k.weight >= inSentence })
	}
	col.keys = j.keysOf(names)
}

// maxKeys bounds the ways to give rows their records.
const maxKeys = 40

// keysOf returns the ways to give rows their records by their names: by one dimension that most of them name, or by two.
func (j *judge) keysOf(names [][]clue) (keys [][]derive.Part) {
	byDimension, order := map[*derive.Dimension][]derive.Part{}, []*derive.Dimension{}
	for i, clues := range names {
		for _, k := range clues {
			seen := map[*derive.Dimension]bool{}
			for _, p := range k.parts {
				if byDimension[p.Dimension] == nil {
					byDimension[p.Dimension], order = make([]derive.Part, len(names)), append(order, p.Dimension)
				}
				part := &byDimension[p.Dimension][i]
				if p.Cost += bitsIf(k.weight < inCaption*fading, 1); part.Set == nil {
					*part = p
				} else if both, _ := j.solver.Both(*part, p); both.Size() > 0 && !seen[p.Dimension] && k.sure && k.weight >= own {
					*part = both
				}
				seen[p.Dimension] = true
			}
		}
	}
	var repeating [][]derive.Part
	for _, d := range order {
		parts, distinct := byDimension[d], map[string]bool{}
		named := filter(parts, func(p derive.Part) bool { return p.Set != nil })
		for _, p := range filter(named, func(p derive.Part) bool { return p.Size() > 0 }) {
			distinct[p.Name] = true
		}
		if len(distinct) < 2 || len(named)*2 < len(parts) {
			continue
		}
		if len(distinct) < len(named) {
			repeating = append(repeating, parts)
		}
		keys = append(keys, j.withRest(parts, named, names))
	}
	slices.SortStableFunc(keys, func(a, b []derive.Part) int { return cmp.Compare(keyCost(a), keyCost(b)) })
	return append(first(keys, maxKeys), j.crossed(first(repeating, maxTileCells))...)
}

func keyCost(parts []derive.Part) (cost float64) {
	for _, p := range parts {
		cost += p.Cost + bitsIf(p.Set == nil, plainly)
	}
	return cost
}

// withRest gives a row such as "Other" the records that no other row has.
func (j *judge) withRest(parts, named []derive.Part, names [][]clue) []derive.Part {
	for i, p := range parts {
		if p.Set == nil && len(named) == len(parts)-1 && slices.ContainsFunc(names[i], func(k clue) bool { return hint.Any(hint.Rest, k.words) && !hint.Any(hint.Sum, k.words) }) {
			if rest := j.solver.Others(derive.Join(named, ""), "the rest"); rest.Size() > 0 {
				parts[i] = rest
			}
		}
	}
	return parts
}

// crossed returns the keys that two others make together.
func (j *judge) crossed(keys [][]derive.Part) (pairs [][]derive.Part) {
	for n, a := range keys {
		for _, b := range keys[:n] {
			parts, any := make([]derive.Part, len(a)), false
			for i := range a {
				if a[i].Set != nil && b[i].Set != nil {
					if both, ok := j.solver.Both(a[i], b[i]); ok {
						parts[i], any = both, true
					}
				}
			}
			if any {
				pairs = append(pairs, parts)
			}
		}
	}
	return pairs
}

// columnOperands returns the other columns of the same rows that are accounted for, and their sums.
func (j *judge) columnOperands(col *column) (operands []*derive.Operand) {
	for _, other := range col.others {
		byRow := map[int]*claim{}
		for i, c := range other.claims {
			if c.operand != nil {
				byRow[other.rows[i]] = c
			}
		}
		if other == col || len(byRow)*2 < len(col.rows) {
			continue
		}
		var each derive.Operand
		values, sum := make([]float64, len(col.rows)), 0.0
		for i, row := range col.rows {
			if values[i] = math.NaN(); byRow[row] != nil {
				each, values[i], sum = *byRow[row].operand, byRow[row].operand.Values[0], sum+byRow[row].operand.Values[0]
			}
		}
		if each.Values == nil {
			continue
		}
		each.Values, each.Cost, each.Again = values, besideCost, nearbyCost
		whole := each
		whole.Values, whole.Cost = []float64{sum}, besideCost+1
		operands = append(operands, &each, &whole)
	}
	return operands
}
