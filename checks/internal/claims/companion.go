package claims

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/results"
)

// companion is a cell that says something about another.
type companion struct {
	cell   int
	weight float64
	// namesOnly is set if its words are about something else.
	namesOnly bool
}

// The most cells of a label, of a tile, and of a card, which is the largest block that may be about one thing.
const maxLabelCells, maxTileCells, maxCardCells = 3, 6, 16

// How much is searched for companions.
const (
	maxSiblings     = 16  // of a block
	maxDrawingCells = 400 // of a drawing
	maxRowLabels    = 2   // at the start of a table's row
)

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
	for _, other := range j.cellsIn(j.Blocks[parent].Span, maxDrawingCells) {
		if other != cell && !j.Box(j.Blocks[other].Span).Intersect(around).Empty() {
			found = append(found, companion{cell: other, weight: 1})
		}
	}
	return found
}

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
	return slices.ContainsFunc(first(j.claimsIn(j.Blocks[b].Span), maxCellFigures), func(c *claim) bool { return !c.Told && c.source != results.Furniture })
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
		c.namesOnly = true
		if j.rowAt[j.Blocks[c.cell].From] == j.rowAt[j.Blocks[child].From] {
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
		sameShape := j.cellCount(a) == j.cellCount(b) && p.Class == q.Class
		return sameShape && j.hasFigure(a) && j.hasFigure(b) && j.Runs[p.From].Look == j.Runs[q.From].Look
	}
	return j.Runs[p.From].Look == j.Runs[q.From].Look || class(p) == class(q) && class(p) != ""
}

func (j *judge) hasPeers(parent, child int) bool {
	return slices.ContainsFunc(first(j.Blocks[parent].Children, maxSiblings), func(other int) bool { return other != child && j.alike(child, other) })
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
	const maxHeadingCells, maxHeadingTokens, maxHeadingDistance = 3, 30, 60
	for _, b := range append(j.siblingsBefore(parent, child, maxHeadingDistance), j.Blocks[parent].Children[0]) {
		block := &j.Blocks[b]
		short := j.cellCount(b) > 0 && j.cellCount(b) <= maxHeadingCells && block.To-block.From <= maxHeadingTokens
		headsRows := block.Tag == "tr" && len(block.Children) < len(j.Blocks[child].Children)
		headsBlocks := block.Tag != "tr" && block.Tag != "thead" && !j.alike(child, b)
		if b != child && short && (headsRows || headsBlocks) {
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
	for n, b := range j.siblingsBefore(parent, child, maxSiblings) {
		if j.cellCount(b) == 0 {
			continue
		}
		frame := j.Box(j.Blocks[j.CellOf[j.Blocks[b].From]].Span).Union(j.Blocks[b].Frame)
		onLine := frame.Y <= middle && middle <= frame.Bottom()
		justAbove := found == nil && n == 0 && !j.hasFigure(b)
		if !onLine && !justAbove || j.cellCount(b) > maxLabelCells {
			break
		}
		found = append(found, j.cellsBeside(j.Blocks[b].Span, child)...)
	}
	if found == nil || !j.Blocks[parent].Grid {
		return found
	}
	for _, b := range first(j.Blocks[parent].Children, maxSiblings) {
		head, x := j.Blocks[b].Frame, box.X+box.W/2
		inTopRow := head.Y == j.Blocks[j.Blocks[parent].Children[0]].Frame.Y
		isAbove := head.Bottom() <= box.Y && head.X <= x && x < head.Right()
		if inTopRow && isAbove && !j.hasFigure(b) {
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
		c.namesOnly, c.weight = !isLabel || labels > maxRowLabels, 1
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
		token = j.Blocks[head].To
		if token >= j.Blocks[table].To {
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
