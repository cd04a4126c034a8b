package chart

import (
	"slices"
)

const (
	// sparkPoints is the least number of marks of a chart without labels, and sparkHeight its greatest height.
	sparkPoints, sparkHeight = 4, 260
	// sparkAspect is how much wider than high it is at least. Icons and logos are about square.
	sparkAspect = 1.6
)

// mayPlot reports whether a drawing is more likely a chart than a picture.
func (d *drawing) mayPlot() bool {
	others := len(d.all(otherForm))
	return max(d.box.W, d.box.H) > 2*largestIcon && 2*others <= len(d.figures) || len(d.all(sectorForm)) > 1
}

// readDrawing returns the charts in an svg, on a canvas or in a conic gradient.
func (p *page) readDrawing(at *site) (charts []Chart) {
	d := at.drawing
	if at.doubtful && p.lettersIn(at.node) == 0 && len(d.all(sectorForm))+len(d.all(lineForm))+len(d.all(boxForm)) == 0 {
		return nil
	}
	c := p.cardOf(at)
	pies := piesOf(d)
	spare := filter(d.figures, func(f *figure) bool { return f.form != sectorForm })
	for _, w := range pies {
		if chart, ok := c.fresh().readPie(w, pies, spare); ok {
			charts = append(charts, chart)
			d.remove(w.figures())
		}
	}
	for _, panel := range c.panels() {
		if chart, ok := panel.fresh().readPlot(len(charts) > 0); ok {
			charts = append(charts, chart)
		}
	}
	return charts
}

// readPlot reads the bars and lines of the card's drawing. Beside another chart, only one with an axis counts.
func (c *card) readPlot(besideOther bool) (Chart, bool) {
	d := c.site.drawing
	bars := drawnBars(d, c.free())
	if bars.isGrid() {
		return c.markless("it is a grid of coloured cells", besideOther)
	}
	if bars.hasWhiskers(d) {
		return c.markless("its boxes have whiskers", besideOther)
	}
	p := c.plotOf(bars)
	// The shape of a lone box does not say which way it grows.
	if boxes := bars.figures(); len(boxes) == 1 && len(p.axes) == 0 {
		if turned := c.plotOf(barsAmong(boxes, bars.other(), nil)); len(turned.axes) > 0 {
			p = turned
		}
	}
	if len(p.series) == 0 || !p.isDrawnChart() || besideOther && len(p.axes) == 0 {
		return c.markless("", besideOther)
	}
	return p.finish(), true
}

func (c *card) plotOf(bars *barSet) *plot {
	p := &plot{card: c.fresh(), barSet: bars, lines: drawnLines(c.site.drawing)}
	if p.settleMarks(); len(p.lanes)+len(p.lines) > 0 {
		p.read()
	}
	return p
}

// settleMarks decides between bars and lines that cannot be of one plot, and sets the other figures aside.
func (p *plot) settleMarks() {
	d := p.site.drawing
	if slices.ContainsFunc(p.lines, func(l *line) bool { return len(l.points) > 2 && !l.isReference() }) || len(p.lanes) > 1 {
		p.lines = filter(p.lines, func(l *line) bool { return !l.isReference() })
	}
	if len(p.lines) > 0 && (len(p.lanes) < 2 || !p.varied() && !p.based || p.direction == rightward) {
		if p.direction == rightward && len(p.lanes) > 2 && p.varied() {
			p.lines = nil
		} else {
			p.barSet = &barSet{}
		}
	}
	if len(p.lines) > 0 && len(p.segments()) == 0 {
		p.barSet = &barSet{}
	}
	rest := *d
	rest.remove(append(p.marks(), p.figures()...))
	if p.direction == upward {
		entries := entriesOf(rest.all(dotForm), filter(p.free(), (*label).wordy))
		dots := filter(rest.all(dotForm), func(f *figure) bool {
			return !slices.ContainsFunc(entries, func(e *entry) bool { return slices.Contains(e.samples, f) })
		})
		rows, _ := dotRows(dots)
		if len(p.lines) == 0 {
			p.lines = filter(rows, func(l *line) bool { return l.box().H > askew })
			rest.remove(p.marks())
		}
	}
	p.spare = rest.figures
}

// isDrawnChart tells a chart from a picture or a diagram that has boxes and lines in it.
func (p *plot) isDrawnChart() bool {
	d := p.site.drawing
	clutter := count(p.spare, func(f *figure) bool { return f.form == otherForm || f.form == sectorForm })
	switch {
	case len(p.axes) > 0:
		return true
	case len(p.lanes) > 0 && len(p.segments()) == 0:
		return p.hasUnfilledShares()
	case len(p.lanes) > 0 && !p.based:
		return p.isCaptioned()
	case len(p.lanes) == 1 && len(p.lines) == 0:
		return clutter == 0 && p.isLoneBar()
	case clutter > len(p.marks()) || len(p.lanes) > 0 && !p.varied() && !p.tracked():
		return false
	case len(p.lines) > 0 && !most(p.lines, func(l *line) bool { return len(l.points) > 2 && even(collect(l.points, xOf)) }):
		return p.isCaptioned() || len(p.categories) > 1 && clutter == 0
	case len(p.categories) > 1 || p.isCaptioned():
		return true
	}
	wide := d.box.W >= sparkAspect*d.box.H && d.box.H <= sparkHeight
	stroked := every(p.lines, func(l *line) bool { return l.lead().stroked || len(l.points) > 2*sparkPoints })
	return wide && stroked && clutter == 0 && p.isSpark()
}

// isSpark accepts marks without labels that stand by a figure.
func (p *plot) isSpark() bool {
	return len(p.places()) >= sparkPoints && p.direction == upward && p.hasFigureNear(p.site.box, cardReach)
}

// isCaptioned reports whether most marks have a number at them.
func (p *plot) isCaptioned() bool {
	numbered := func(m *mark) bool { return slices.ContainsFunc(m.captions, (*label).numeric) }
	return slices.ContainsFunc(p.series, func(s *series) bool { return len(s.marks) > 1 && most(s.marks, numbered) })
}

// isLoneBar finds a progress bar, or one bar that is divided into parts.
func (p *plot) isLoneBar() bool {
	l := p.lanes[0]
	if l.across.size() > thickestTrack || p.along(l.box()).size() < trackAspect*l.across.size() {
		return false
	}
	if l.tracked() && count(p.texts, func(t *label) bool { return t.wordy() && !t.hasDigit() && encloses(l.track.box, t.Box) }) > 1 {
		return false // tabs, with a mark on the one that is open
	}
	if l.divided() {
		shades := groups(l.segments, func(f *figure) colour { return f.colour })
		return len(shades) > 1 && (len(p.legend) > 1 || p.varied() && p.hasFigureNear(l.box(), loneReach))
	}
	return l.tracked() && p.based && len(l.segments) == 1 && p.hasFigureNear(l.box(), loneReach)
}

// finish returns the chart, in which the parts of a lone bar are slices.
func (p *plot) finish() Chart {
	if p.hasUnfilledShares() && p.empty == "" {
		p.empty = "has only empty tracks"
	}
	if p.empty != "" {
		chart := p.chart()
		chart.Series, chart.Flat, chart.Empty, chart.Box = nil, false, p.empty, hull(chart.Box, p.Nodes[p.site.node].Box)
		return chart
	}
	if len(p.lanes) != 1 || !p.lanes[0].divided() || len(p.axes)+len(p.lines) > 0 || !every(p.series, func(s *series) bool { return s.Stacked }) {
		return p.chart()
	}
	parts, total := &series{Series: Series{Kind: Slices}}, 0.0
	for _, s := range p.series {
		m := s.marks[0]
		m.category = nil
		// What stands around the bar is not about the part that happens to be nearest.
		m.captions = filter(m.captions, func(l *label) bool { return encloses(grown(m.Box, aligned), l.Box) })
		if at := slices.IndexFunc(m.captions, (*label).wordy); at >= 0 {
			m.category, m.captions = m.captions[at], slices.Delete(m.captions, at, at+1)
		}
		parts.marks, total = append(parts.marks, m), total+m.End-m.Start
	}
	p.nameByLegend(parts.marks)
	if name := p.slots[0].category; name != nil {
		name.taken = false
	}
	p.categories = filter(collect(parts.marks, func(m *mark) *label { return m.category }), func(l *label) bool { return l != nil })
	if whole := p.whole(); whole > total+seamWidth*float64(len(parts.marks)) {
		parts.Scales = []Scale{{PerPixel: 1 / whole, Slack: ruledSlack}}
	}
	if total != 0 {
		parts.Scales = append(parts.Scales, Scale{PerPixel: 1 / total, Slack: ruledSlack})
	}
	p.series = []*series{parts}
	return p.chart()
}
