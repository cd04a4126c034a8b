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
	hasPies := len(charts) > 0
	for _, panel := range c.panels() {
		// Beside a pie, only a plot with an axis counts.
		if chart, ok := panel.fresh().readPlot(); ok && (!hasPies || len(chart.Ticks) > 0 && len(chart.Series) > 0) {
			charts = append(charts, chart)
		}
	}
	return charts
}

// readPlot reads the bars and lines of the card's drawing.
func (c *card) readPlot() (Chart, bool) {
	d := c.site.drawing
	if w := webOf(d); w != nil {
		return c.readRadar(w)
	}
	if stemmed := d.withStemsAsBars(); stemmed != nil {
		if p := c.showing(stemmed).plotOf(drawnBars(stemmed, c.free())); len(p.axes) > 0 && p.varied() {
			return p.chart(), true
		}
	}
	bars := drawnBars(d, c.free())
	if bars.isGrid() {
		return c.readMarkless("it is a grid of coloured cells")
	}
	if bars.hasWhiskers(d) {
		return c.readMarkless("its boxes have whiskers")
	}
	p := c.plotOf(bars)
	// The shape of a lone box does not say which way it grows.
	if boxes := bars.figures(); len(boxes) == 1 && len(p.axes) == 0 {
		if turned := c.plotOf(barsAmong(boxes, bars.other(), nil)); len(turned.axes) > 0 {
			p = turned
		}
	}
	if len(p.series) == 0 || !p.isDrawnChart() {
		return c.readMarkless("")
	}
	return p.chart(), true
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
	if len(p.lanes) > 1 || !every(p.lines, (*line).isReference) {
		p.lines = filter(p.lines, func(l *line) bool { return !l.isReference() })
	}
	switch columns := p.direction == upward && len(p.lanes) > 1 && (p.varied() || p.based); {
	case len(p.lines) == 0:
	case p.direction == rightward && len(p.lanes) >= surestTicks && p.varied():
		p.lines = nil
	case !columns || len(p.segments()) == 0:
		p.barSet = &barSet{}
	}
	rest := *p.site.drawing
	rest.remove(append(p.marks(), p.figures()...))
	if p.direction == upward && len(p.lines) == 0 {
		p.lines = dotRows(withoutSamples(rest.all(dotForm), filter(p.free(), (*label).wordy)))
		rest.remove(p.marks())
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
	case p.isFlat() && len(p.categories) >= surestTicks:
		return true
	case len(p.lanes) > 0 && !p.based:
		return p.isCaptioned()
	case len(p.lanes) == 1 && len(p.lines) == 0:
		return clutter == 0 && p.isLoneBar()
	case clutter > len(p.marks()) || p.lettersIn(d.node) == 0 && (clutter > 0 || p.isLettering()):
		return false
	case len(p.lanes) > 0 && !p.varied() && !p.tracked():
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

// isLettering finds the outlines of a word, as in a logo: boxes and symbols beside the marks outnumber them.
func (p *plot) isLettering() bool {
	return count(p.spare, func(f *figure) bool { return f.form != ruleForm }) > len(p.marks())+len(p.places())
}

// isSpark accepts a plain row of marks without labels that stands by a figure.
func (p *plot) isSpark() bool {
	places := p.places()
	plain := p.direction == upward && !slices.ContainsFunc(p.lanes, (*lane).divided) && even(places)
	return plain && len(places) >= sparkPoints && p.hasFigureNear(p.site.box, cardReach)
}

// isCaptioned reports whether most marks have a number at them.
func (p *plot) isCaptioned() bool {
	numbered := func(m *mark) bool { return slices.ContainsFunc(m.captions, (*label).numeric) }
	return slices.ContainsFunc(p.series, func(s *series) bool { return len(s.marks) > 1 && most(s.marks, numbered) })
}
