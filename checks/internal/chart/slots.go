package chart

import (
	"cmp"
	"slices"
)

const (
	// largestGroup is the most bars that stand side by side for one category.
	largestGroup = 8
	// widerGap is how much further apart two groups stand than the bars in them, at least.
	widerGap = 1.08
)

// slot is the place of one category, with its bars.
type slot struct {
	place    float64
	lanes    []*lane
	category *label
	// row is the element that holds its bars and their labels, or -1.
	row int
	// texts are those of its row.
	texts []*label
}

func (s *slot) at() float64 { return s.place }

func slotOf(lanes []*lane) *slot {
	return &slot{place: (lanes[0].place() + last(lanes).place()) / 2, lanes: lanes, row: lanes[0].row}
}

// hasRows reports whether each category has an element of its own.
func (b *barSet) hasRows() bool { return len(b.lanes) > 0 && b.lanes[0].row >= 0 }

// rowOf returns a lane in whose row a text stands, or nil. Lanes in rows are in the order of the document.
func (p *plot) rowOf(l *label) *lane {
	if !p.hasRows() {
		return nil
	}
	at, _ := slices.BinarySearchFunc(p.lanes, l.node(), func(in *lane, node int) int { return cmp.Compare(in.row, node) })
	if at > 0 && p.Within(l.node(), p.lanes[at-1].row) {
		return p.lanes[at-1]
	}
	return nil
}

// findSlots gathers the bars that stand side by side for one category.
func (p *plot) findSlots() {
	if p.hasRows() {
		p.slots = collect(groups(p.lanes, func(l *lane) int { return l.row }), slotOf)
		return
	}
	p.slots = collect(p.sideBySide(), slotOf)
}

// inOneLine reports whether each slot has a place of its own, as those in a grid of cards do not.
func (p *plot) inOneLine() bool { return len(clusters(p.slots, snap, (*slot).at)) == len(p.slots) }

func (p *plot) sideBySide() [][]*lane {
	singly := collect(clusters(p.lanes, snap, (*lane).place), func(same []*lane) []*lane {
		return sortedBy(same, func(l *lane) float64 { return l.across.size() })
	})
	shades := groups(p.lanes, (*lane).colour)
	if len(singly) < len(p.lanes) || len(shades) < 2 {
		return singly
	}
	gaps := steps(collect(p.lanes, (*lane).place))
	tight := slices.Min(gaps)
	if runs := p.cutAt(func(run []*lane, next *lane) bool { return next.place()-last(run).place() > widerGap*tight+snap }); sameSized(runs) {
		return runs
	}
	// Some bars are missing, or the groups stand no further apart than the bars in them.
	repeats := filter(shades, func(same []*lane) bool { return len(same) > 1 })
	crowded := slices.ContainsFunc(repeats, func(same []*lane) bool {
		return slices.Min(steps(collect(same, (*lane).place))) < float64(len(shades))*tight-2*snap
	})
	if crowded || 2*len(repeats) < len(shades) || len(shades) > largestGroup {
		return singly
	}
	if spread(gaps) <= 2*snap && len(p.legend) < len(shades) {
		return singly
	}
	width := (float64(len(shades)) - 0.5) * tight
	return p.cutAt(func(run []*lane, next *lane) bool {
		return next.place()-run[0].place() > width || slices.ContainsFunc(run, func(l *lane) bool { return l.colour() == next.colour() })
	})
}

func (p *plot) cutAt(ends func(run []*lane, next *lane) bool) (runs [][]*lane) {
	for _, l := range p.lanes {
		if len(runs) == 0 || ends(last(runs), l) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(last(runs), l)
	}
	return runs
}

func sameSized(runs [][]*lane) bool {
	size := len(runs[0])
	return len(runs) > 1 && size > 1 && size <= 2*largestGroup && every(runs, func(run []*lane) bool {
		return len(run) == size && run[0].colour() != run[1].colour()
	})
}
