package chart

import (
	"math"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
)

// plot is a chart of bars and lines while it is being read.
type plot struct {
	*card
	*barSet
	lines []*line
	// spare are the figures of its drawing that are no marks.
	spare []*figure
	// extent lies around the marks and their tracks.
	extent     capture.Rect
	axes       []*axis
	slots      []*slot
	categories []*label
	series     []*series
	// mirrorTicks are those of an axis that also grows the other way from its zero.
	mirrorTicks []*label
	// titleOfCategories names the axis of the categories.
	titleOfCategories *label
}

// series is a Series with what its labels are found by.
type series struct {
	Series
	lead  *figure
	marks []*mark
	// origin is the place along the direction from which its marks are measured.
	origin float64
}

// mark is a Mark whose labels are not yet final.
type mark struct {
	Mark
	category *label
	captions []*label
	// figure is nil for a mark that is not drawn.
	figure *figure
}

func (m *mark) public() Mark {
	out := m.Mark
	out.Category = m.category.public()
	out.Captions = publicLabels(m.captions)
	return out
}

func (p *plot) marks() []*figure {
	marks := p.segments()
	for _, l := range p.lines {
		marks = append(marks, l.parts...)
	}
	return marks
}

// read finds the plot's labels and scales.
func (p *plot) read() {
	p.measure()
	p.findAxes()
	p.dropStrays()
	p.findLegend(p.spare, p.marks(), filter(p.free(), func(l *label) bool { return !p.inRow(l) }))
	p.findSlots()
	p.findCategories()
	p.findSeries()
	p.findAxisTitles()
	p.nameSeries()
	p.findCaptions()
	p.findScales()
}

func (p *plot) measure() {
	p.extent = boxOf(p.figures())
	for _, l := range p.lines {
		p.extent = hull(p.extent, l.box())
	}
}

// dropStrays leaves out what lies wholly under the axes, such as the small copy of a chart that one zooms with.
func (p *plot) dropStrays() {
	if len(p.axes) == 0 || p.site.drawing == nil || !p.axes[0].ruled {
		return
	}
	floor := p.axes[0].at[0] - lineHeight
	lines := filter(p.lines, func(l *line) bool { return p.along(l.box()).high > floor })
	lanes := filter(p.lanes, func(l *lane) bool { return p.along(l.box()).high > floor })
	if len(lines)+len(lanes) > 0 {
		p.lines, p.lanes = lines, lanes
		p.measure()
	}
}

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
		return l.numeric() && own.gap(across) <= reach && !p.inRow(l) && (!within || p.inMargin(l, places))
	})
	axes := filter(p.axesAmong(beside, p.direction, sync.OnceValue(p.rules)), func(a *axis) bool { return p.spans(a, along) })
	// Of two axes on one side, both count only if they are ruled.
	axes = sortedBy(axes, func(a *axis) float64 { return p.across(a.box).gap(across) - float64(len(a.ticks)) })
	for _, low := range []bool{true, false} {
		for i, a := range filter(axes, func(a *axis) bool { return p.across(a.box).mid() < across.mid() == low }) {
			if i == 0 || a.ticks[0].drawn && len(a.ticks) > 2 {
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
	line := longest(slices.Concat(
		clusters(texts, aligned, func(l *label) float64 { return p.across(l.Box).high }),
		clusters(texts, aligned, func(l *label) float64 { return p.across(l.Box).low })))
	ticks := longest(risingRuns(sortedBy(line, func(l *label) float64 { return -p.along(l.Box).mid() })))
	if len(ticks) < 2 {
		return
	}
	slices.Reverse(ticks)
	back := newAxis(ticks, p.direction, p.rules)
	if len(p.axes) == 1 && p.across(p.axes[0].box).gap(p.across(back.box)) == 0 && even(slices.Concat(back.at, p.axes[0].at)) {
		p.mirrorTicks = ticks
	} else if len(p.axes) == 0 && len(ticks) > 2 && back.ruled && even(back.at) {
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
	if len(a.ticks) > 2 && (a.ruled || a.ticks[0].drawn) {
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

// inRow reports whether a text belongs to the row of one bar.
func (p *plot) inRow(l *label) bool { return p.rowOf(l) != nil }

// places returns where the marks stand on the axis of the categories, in order.
func (p *plot) places() []float64 {
	places := collect(p.lanes, (*lane).place)
	for _, l := range p.lines {
		places = append(places, collect(l.points, xOf)...)
	}
	return collect(clusters(places, snap, itself), func(same []float64) float64 { return same[0] })
}

// rules returns the thin lines that may be gridlines or tick marks.
func (p *plot) rules() (rules []capture.Rect) {
	for _, f := range p.spare {
		if f.form == ruleForm || f.form == boxForm && min(f.box.W, f.box.H) <= 2*snap {
			rules = append(rules, f.box)
		}
	}
	return append(rules, p.borders(p.element)...)
}

// borders returns the edges of the elements that have a border on one side or two, and the elements that are thin lines.
func (p *page) borders(element int) (rules []capture.Rect) {
	for i := element; i < p.End(element); i++ {
		node := &p.Nodes[i]
		if node.Tag == "" || p.InSVG(i) || p.Hidden(i) != "" {
			continue
		}
		box, inner := node.Box, node.Client
		if min(box.W, box.H) <= 2*snap {
			if min(box.W, box.H) > 0 {
				rules = append(rules, box)
			}
			continue
		}
		if inner.Empty() || inner.X > 0 && inner.Y > 0 {
			continue
		}
		if inner.Y > 0 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Y, W: box.W, H: inner.Y})
		}
		if inner.X > 0 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Y, W: inner.X, H: box.H})
		}
		if below := math.Round(box.H - inner.Bottom()); below >= 1 {
			rules = append(rules, capture.Rect{X: box.X, Y: box.Bottom() - below, W: box.W, H: below})
		}
	}
	return rules
}

// frame lies around the marks and as far along the values as the axes go.
func (p *plot) frame() capture.Rect {
	along := p.along(p.extent)
	for _, a := range p.axes {
		along = along.join(a.extent())
	}
	for _, l := range p.lines {
		along = along.join(p.along(boxOf(l.parts)))
	}
	return p.rect(along, p.across(p.extent))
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

func (p *plot) chart() Chart {
	c := Chart{Node: p.site.node, Box: p.frame(), Categories: publicLabels(p.categories), Legend: p.legendLabels()}
	c.Ticks = publicLabels(p.mirrorTicks)
	var titles []*label
	for _, a := range p.axes {
		c.Ticks, titles = append(c.Ticks, publicLabels(a.ticks)...), append(titles, a.title)
	}
	titles = slices.DeleteFunc(append(titles, p.titleOfCategories), func(l *label) bool { return l == nil })
	c.Titles = publicLabels(append(titles, p.titles(c.Box)...))
	if slices.ContainsFunc(p.axes, func(a *axis) bool { return len(a.fits) == 0 }) {
		c.Unread = "its axis does not rise evenly"
		return c
	}
	c.Flat = len(p.lanes) > 0 && len(p.lines) == 0 && every(p.segments(), func(f *figure) bool { return p.along(f.box).size() < snap })
	for _, s := range p.series {
		s.Marks = collect(s.marks, (*mark).public)
		c.Series = append(c.Series, s.Series)
	}
	return c
}
