package chart

import (
	"cmp"
	"slices"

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

func (m *mark) caption(l *label) {
	m.captions = append(m.captions, l)
	take(l)
}

func (m *mark) public() Mark {
	out := m.Mark
	out.Category = m.category.public()
	out.Captions = publicLabels(m.captions)
	return out
}

func categoriesOf(marks []*mark) []*label {
	return filter(collect(marks, func(m *mark) *label { return m.category }), func(l *label) bool { return l != nil })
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

func (p *plot) chart() Chart {
	p.empty = cmp.Or(p.empty, p.whyFlatIsEmpty())
	if p.empty == "" && p.isDividedBar() {
		p.joinParts()
	}
	c := Chart{Node: p.site.node, Box: p.frame(), Categories: publicLabels(p.categories), Legend: p.legendLabels()}
	c.Ticks = publicLabels(p.mirrorTicks)
	var titles []*label
	for _, a := range p.axes {
		c.Ticks, titles = append(c.Ticks, publicLabels(a.ticks)...), append(titles, a.title)
	}
	titles = slices.DeleteFunc(append(titles, p.titleOfCategories), func(l *label) bool { return l == nil })
	c.Titles = publicLabels(append(titles, p.titles(c.Box)...))
	if p.empty != "" {
		c.Empty, c.Box = p.empty, hull(c.Box, p.Nodes[p.site.node].Box)
		return c
	}
	if slices.ContainsFunc(p.axes, func(a *axis) bool { return len(a.fits) == 0 }) {
		c.Unread = "its axis does not rise evenly"
		return c
	}
	if slices.ContainsFunc(p.lines, (*line).missesPoints) {
		c.Unread = "its curve does not pass through its points"
		return c
	}
	c.Flat = p.isFlat()
	for _, s := range p.series {
		s.Marks = collect(s.marks, (*mark).public)
		c.Series = append(c.Series, s.Series)
	}
	return c
}
