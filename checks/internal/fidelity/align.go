package fidelity

import (
	"cmp"
	"slices"
	"sort"

	"github.com/uiproof/uiproof/capture"
)

// alignment holds a block's instances sorted along each axis, with the largest extent on it.
type alignment struct {
	sorted  [2][]*instance
	longest [2]float64
}

// extent returns where a box starts and ends across rows (axis 0) or across columns.
func extent(box capture.Rect, axis int) (start, end float64) {
	if axis == 0 {
		return box.Y, box.Bottom()
	}
	return box.X, box.Right()
}

// inLine returns the members in the same row or column as an occurrence.
func (g group) inLine(o *occurrence, how way) (found []*instance) {
	a := g.aligned[g.block]
	if a == nil {
		a = new(alignment)
		for axis := range a.sorted {
			a.sorted[axis] = slices.SortedStableFunc(slices.Values(g.members), func(p, q *instance) int {
				first, _ := extent(g.boxOf(p), axis)
				second, _ := extent(g.boxOf(q), axis)
				return cmp.Compare(first, second)
			})
			for _, in := range g.members {
				start, end := extent(g.boxOf(in), axis)
				a.longest[axis] = max(a.longest[axis], end-start)
			}
		}
		g.aligned[g.block] = a
	}
	axis := int(how - inRow)
	start, end := extent(g.frame(o.stretch), axis)
	sorted := a.sorted[axis]
	first := sort.Search(len(sorted), func(i int) bool {
		from, _ := extent(g.boxOf(sorted[i]), axis)
		return from > start-a.longest[axis]
	})
	for _, in := range sorted[first:] {
		from, to := extent(g.boxOf(in), axis)
		if from >= end {
			break
		}
		if min(to, end)-max(from, start) > min(to-from, end-start)/2 && g.blocks[g.cellOf[in.mark.from]].Scene == g.blocks[g.cellOf[o.from]].Scene {
			found = append(found, in)
		}
	}
	return found
}
