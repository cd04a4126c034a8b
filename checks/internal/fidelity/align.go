package fidelity

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/uiproof/uiproof/capture"
)

// alignment holds a block's instances sorted along each axis, with the largest extent on it.
type alignment struct {
	sorted  [axes][]*instance
	longest [axes]float64
}

// The axes, by what lies across them.
const (
	acrossRows = iota
	acrossColumns
	axes
)

// span is where something starts and ends on an axis.
type span struct{ start, end float64 }

func spanOf(box capture.Rect, axis int) span {
	start, end := extent(box, axis)
	return span{start, end}
}

func (s span) length() float64 { return s.end - s.start }

func (s span) middle() int { return int(math.Round((s.start + s.end) / 2)) }

func (s span) overlap(other span) float64 { return min(s.end, other.end) - max(s.start, other.start) }

// linesUp reports whether most of the shorter of two spans lies beside the other.
func (s span) linesUp(other span) bool {
	return wholeShare*s.overlap(other) > mostShare*min(s.length(), other.length())
}

// extent returns where a box starts and ends on an axis.
func extent(box capture.Rect, axis int) (start, end float64) {
	if axis == acrossRows {
		return box.Y, box.Bottom()
	}
	return box.X, box.Right()
}

func (g group) alignment() *alignment {
	a := g.aligned[g.block]
	if a == nil {
		a = new(alignment)
		for axis := range a.sorted {
			a.sorted[axis] = slices.SortedStableFunc(slices.Values(g.members), func(p, q *instance) int {
				return cmp.Compare(spanOf(g.boxOf(p), axis).start, spanOf(g.boxOf(q), axis).start)
			})
			for _, in := range g.members {
				a.longest[axis] = max(a.longest[axis], spanOf(g.boxOf(in), axis).length())
			}
		}
		g.aligned[g.block] = a
	}
	return a
}

// under returns the member that an occurrence stands below or beside: in the nearest row of marks
// that is not lower, the last one that does not start further right.
func (g group) under(o *occurrence) []*instance {
	const maxAbreast, maxLines = 16, 12 // the cards in a row, and the lines of text on a card
	box, sorted := g.box(o.stretch), g.alignment().sorted[acrossRows]
	x, y := box.Center()
	end := sort.Search(len(sorted), func(i int) bool { return g.boxOf(sorted[i]).Y > y })
	var best *instance
	for i := end - 1; i >= max(end-maxAbreast, 0) && g.boxOf(sorted[i]).Bottom() > g.boxOf(sorted[end-1]).Y; i-- {
		if left := g.boxOf(sorted[i]).X; left <= x && (best == nil || left > g.boxOf(best).X) {
			best = sorted[i]
		}
	}
	// Only a mark that stands loose can have things around it that its region does not hold.
	if best == nil || best.region < 0 || !g.bare(best) || y-g.boxOf(best).Bottom() > maxLines*box.H {
		return nil
	}
	return []*instance{best}
}

// inLine returns the members in the same row or column as an occurrence.
func (g group) inLine(o *occurrence, how way) (found []*instance) {
	a, axis := g.alignment(), int(how-inRow)
	own, sorted := spanOf(g.frame(o.stretch), axis), a.sorted[axis]
	first := sort.Search(len(sorted), func(i int) bool { return spanOf(g.boxOf(sorted[i]), axis).start > own.start-a.longest[axis] })
	for _, in := range sorted[first:] {
		other := spanOf(g.boxOf(in), axis)
		if other.start >= own.end {
			break
		}
		if own.linesUp(other) && g.sameView(in.mark, o) {
			found = append(found, in)
		}
	}
	return found
}
