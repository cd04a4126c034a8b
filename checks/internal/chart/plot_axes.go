package chart

import (
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
)

// findAxes keeps the axes that stand beside the marks and span them, the nearest on each side.
func (p *plot) findAxes() {
	across, along := p.across(p.extent), p.along(p.extent)
	places := p.places()
	reach := axisReach + median(steps(places))
	if p.site.drawing != nil {
		reach = max(reach, p.across(p.site.box).size()/2)
	}
	beside := filter(p.free(), func(l *label) bool {
		own := p.across(l.Box)
		within := own.mid() > across.low-aligned && own.mid() < across.high+aligned
		placed := own.gap(across) <= reach && (!within || p.inMargin(l, places))
		return l.numeric() && placed && !p.inRow(l)
	})
	axes := filter(p.axesAmong(beside, p.direction, sync.OnceValue(p.rules)), func(a *axis) bool { return p.spans(a, along) })
	// A second axis on one side needs more evidence than the first.
	axes = sortedBy(axes, func(a *axis) float64 { return p.across(a.box).gap(across) - float64(len(a.ticks)) })
	for _, low := range []bool{true, false} {
		for i, a := range filter(axes, func(a *axis) bool { return p.across(a.box).mid() < across.mid() == low }) {
			if i == 0 || a.ticks[0].drawn && len(a.ticks) >= surestTicks {
				p.axes = append(p.axes, a)
				take(a.ticks...)
			}
		}
	}
	p.findBackwardAxis(filter(beside, (*label).free))
	if len(p.axes) > 0 {
		p.mirrored = false
	}
}

// findBackwardAxis looks for ruled ticks that fall along the direction. In line with an axis they are its
// other half, as in a pyramid. Alone they are an axis that is not read.
func (p *plot) findBackwardAxis(texts []*label) {
	texts = filter(texts, func(l *label) bool { return l.drawn })
	line := longest(linesOfText(texts, p.direction))
	ticks := longest(risingRuns(sortedBy(line, func(l *label) float64 { return -p.along(l.Box).mid() })))
	if len(ticks) < 2 {
		return
	}
	slices.Reverse(ticks)
	back := newAxis(ticks, p.direction, p.rules)
	if len(p.axes) == 1 && p.across(p.axes[0].box).gap(p.across(back.box)) == 0 && even(slices.Concat(back.at, p.axes[0].at)) {
		p.mirrorTicks = ticks
	} else if len(p.axes) == 0 && len(ticks) >= surestTicks && back.ruled && even(back.at) {
		p.axes = []*axis{back}
	} else {
		return
	}
	take(ticks...)
}

// inMargin reports whether a text that lies over the marks is at their very start, where ticks are sometimes put.
func (p *plot) inMargin(l *label, places []float64) bool {
	own := p.across(l.Box)
	return p.direction == upward && own.low < p.extent.X+lineHeight/2 && !near(own.mid(), places[0], aligned)
}

// spans reports whether an axis lies along the marks, and is more than two numbers that happen to be near.
func (p *plot) spans(a *axis, marks span) bool {
	step := a.extent().size() / float64(len(a.at)-1)
	if !(span{a.at[0] - step - lineHeight, last(a.at) + step + lineHeight}).holds(marks) && a.extent().shared(marks) < marks.size()/2 {
		return false
	}
	if len(a.ticks) >= surestTicks && (a.ruled || a.ticks[0].drawn) {
		return true
	}
	if len(a.ticks) == 2 && !a.ruled && a.ticks[0].amount.grouped != 0 {
		return a.ticks[0].drawn && p.direction == upward && a.box.Right() <= p.extent.X
	}
	if len(p.lanes) > 0 && p.based && !p.mirrored && marks.low >= p.lanes[0].origin-snap {
		return near(a.at[0], marks.low, p.along(a.ticks[0].Box).size()+lineHeight/2)
	}
	return true
}

// dropStrays leaves out what lies wholly under the axes, such as the small copy of a chart that one
// zooms with, and the icons of a toolbar over them.
func (p *plot) dropStrays() {
	if len(p.axes) == 0 || p.site.drawing == nil || !p.axes[0].ruled {
		return
	}
	floor := p.axes[0].at[0] - lineHeight
	ceiling := last(p.axes[0].at) + lineHeight
	lines := filter(p.lines, func(l *line) bool {
		icons := p.along(l.box()).low > ceiling && l.box().W < p.extent.W/2
		return p.along(l.box()).high > floor && !icons
	})
	lanes := filter(p.lanes, func(l *lane) bool { return p.along(l.box()).high > floor })
	if len(lines)+len(lanes) > 0 {
		p.lines, p.lanes = lines, lanes
		p.measure()
	}
}

// findAxisTitles takes the words that stand beyond the ticks, or at the end of their line.
func (p *plot) findAxisTitles() {
	words := func() []*label { return filter(p.free(), (*label).wordy) }
	for _, a := range p.axes {
		a.title = least(filter(words(), func(l *label) bool { return p.namesAxis(l, a) }), func(l *label) float64 { return apart(l.Box, a.box) })
		take(a.title)
	}
	if len(p.categories) == 0 || !p.categories[0].drawn {
		return
	}
	var row capture.Rect
	for _, l := range p.categories {
		row = hull(row, l.Box)
	}
	p.titleOfCategories = least(filter(words(), func(l *label) bool {
		beyond := p.along(l.Box).mid() < p.along(row).low && apart(l.Box, row) <= 2*lineHeight
		return l.drawn && beyond && l.turned() == (p.direction == rightward)
	}), func(l *label) float64 { return apart(l.Box, row) })
	take(p.titleOfCategories)
}

func (p *plot) namesAxis(l *label, a *axis) bool {
	if apart(l.Box, a.box) > 2*lineHeight || !l.drawn && !l.turned() {
		return false
	}
	own, ticks := p.across(l.Box), p.across(a.box)
	outward := own.mid() < ticks.low
	if ticks.mid() > p.across(p.extent).mid() {
		outward = own.mid() > ticks.high
	}
	atEnd := p.along(l.Box).low >= p.along(a.box).high-aligned && own.size() < p.across(p.extent).size()/2
	return atEnd || outward && l.turned() == (p.direction == upward)
}
