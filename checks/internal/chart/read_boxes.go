package chart

import (
	"regexp"
	"slices"
)

// readBoxes returns the chart that a group of coloured elements is, if it is one.
func (p *page) readBoxes(at *site) []Chart {
	if p.isControl(at) {
		return nil
	}
	bars := &plot{card: p.cardOf(at), barSet: at.bars}
	for _, l := range bars.lanes {
		l.segments = filter(l.segments, func(f *figure) bool { return f.colour.visible() || at.bars.empty != "" })
	}
	bars.lanes = filter(bars.lanes, func(l *lane) bool { return len(l.figures()) > 0 })
	bars.read()
	if !bars.isBoxChart() {
		return nil
	}
	return []Chart{bars.chart()}
}

// isControl finds sliders, switches, steppers and what shows that the page is busy.
func (p *page) isControl(at *site) bool {
	l := at.bars.lanes[0]
	first := l.figures()[0]
	for _, f := range l.figures() {
		if p.Nodes[f.node].Style.AnimationCount == "infinite" && !at.bars.stated {
			return true
		}
	}
	if !l.tracked() {
		return false
	}
	holder := p.Nodes[first.node].Parent
	knobs := 0
	for i := holder; i < min(p.End(holder), holder+rowNodes); i++ {
		node := &p.Nodes[i]
		if node.Tag == "" || node.Style == nil || node.Box.Intersect(first.box).Empty() {
			continue
		}
		if role := node.Attrs["role"]; role == "slider" || role == "switch" || role == "scrollbar" || node.Tag == "input" {
			return true
		}
		thicker := at.bars.across(node.Box).size() > l.across.size()+trackPadding && near(node.Box.W, node.Box.H, snap)
		knobs += int(oneIf(thicker && p.Framed(i)))
	}
	return knobs > 1 && at.bars.based
}

// isBoxChart tells a chart from layout by its labels.
func (p *plot) isBoxChart() bool {
	named := len(p.categories) > 1 && 2*len(p.categories) > len(p.slots) || len(p.categories) > 2
	switch {
	case p.holdsWords():
		return false
	case len(p.lanes) == 1 && p.empty != "" && !p.tracked():
		return len(p.legend) > 1 || p.hasFigureNear(p.Nodes[p.Nodes[p.lanes[0].node()].Parent].Box, loneReach)
	case len(p.lanes) == 1:
		return p.isLoneBar()
	case len(p.axes) > 0:
		return true
	case p.mirrored && p.direction == upward && !p.hasNegatives():
		return false // pictures of different heights, in a row
	case !p.based:
		return p.isCaptioned() && p.stated && !p.holdsTimes()
	case p.empty != "":
		return named && (p.tracked() || p.direction == upward || p.isCaptioned())
	case p.tracked():
		return named || p.isCaptioned()
	case p.stated:
		return p.isCaptioned() || p.inOneLine() && (named || p.isSpark())
	}
	columns := p.direction == upward && len(p.slots) > sparkPoints && even(p.places())
	return named && (p.isCaptioned() || columns)
}

func (p *plot) hasNegatives() bool {
	return slices.ContainsFunc(p.texts, func(l *label) bool { return l.numeric() && l.amount.grouped < 0 })
}

// holdsWords finds boxes that are the ground of their text: cards in columns, and the events of a calendar or a schedule.
func (p *plot) holdsWords() bool {
	if p.direction == rightward && p.based {
		return false
	}
	boxes := p.segments()
	return most(boxes[:min(len(boxes), namedLanes)], func(f *figure) bool {
		words := filter(p.labels(f.node), func(l *label) bool { return l.wordy() && f.box.Contains(l.Box.Center()) })
		return slices.ContainsFunc(words, func(l *label) bool { return !l.hasDigit() || !p.based && !isRange(l) })
	})
}

// isRange finds two amounts with a dash between them.
func isRange(l *label) bool { return amountRange.MatchString(l.Text) }

var amountRange = regexp.MustCompile(`^\D?[\d.,]+\D{0,2}\s*[-–]\s*\D?[\d.,]+\D{0,2}$`)

// holdsTimes finds the rows of a schedule: floating bars with no pair of numbers for their ends, that do not go on from each other.
func (p *plot) holdsTimes() bool {
	marks := p.series[0].marks
	ends := most(marks, func(m *mark) bool {
		return count(m.captions, (*label).numeric) > 1 || slices.ContainsFunc(m.captions, isRange)
	})
	falls := p.direction == upward || len(p.series) > 1
	return !ends && !falls
}
