package claims

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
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

// columnSample is how many figures of a column show what its labels have in common.
const columnSample = 16

// maxRowColumns bounds the columns of the same rows that one may be worked out from.
const maxRowColumns = 16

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
		at.nth = countOf(first(j.claimsIn(account.Span{From: j.cellOf(c.From).From, To: c.From}), maxCellFigures), func(other *claim) bool {
			return !other.Told && other.Money == c.Money && other.Percent == c.Percent && other.source != results.Furniture
		})
		for b, level := j.CellOf[c.From], 0; j.Blocks[b].Parent >= 0 && level < maxLevels; b, level = j.Blocks[b].Parent, level+1 {
			key := at
			key.parent, key.path = j.Blocks[b].Parent, j.Blocks[b].Tag+at.path
			at.path = j.Blocks[b].Step + at.path
			if j.Blocks[key.parent].Span == j.Blocks[b].Span || len(j.Blocks[key.parent].Children) <= 1 {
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
		col.others = first(byParent[col.parent], maxRowColumns)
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
