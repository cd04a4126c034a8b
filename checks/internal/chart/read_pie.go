package chart

import "slices"

// ringReach is how many radii from a ring its figure may stand.
const ringReach = 3

// readPie returns the chart that one of a drawing's pies is, if it is one. Spare are the drawing's other figures.
func (c *card) readPie(w *pie, pies []*pie, spare []*figure) (Chart, bool) {
	isLeader := func(f *figure) bool { return slices.ContainsFunc(pies, func(o *pie) bool { return o.leadsFrom(f) }) }
	c.findLegend(filter(spare, func(f *figure) bool { return !isLeader(f) }), w.slices, c.free())
	marks := w.marks()
	c.nameByLegend(marks)
	chart := Chart{Node: c.site.node, Box: boxOf(w.figures()), Legend: c.legendLabels()}
	s := Series{Kind: Slices, Scales: w.scales(marks)}
	if w.isGauge(marks) {
		if !c.isRing(w) {
			return chart, false
		}
		s.Kind, marks = Bars, marks[:1]
		c.labelGauge(w, marks[0], &chart, &s)
	} else {
		c.labelSlices(w, marks, spare)
		if !c.isPie(w, marks) {
			return chart, false
		}
		if len(pies) == 1 {
			marks = c.inLegendOrder(w, marks)
		}
	}
	chart.Categories, chart.Titles = publicLabels(categoriesOf(marks)), publicLabels(c.titles(chart.Box))
	if w.rose {
		chart.Unread = "its slices differ in radius"
		return chart, true
	}
	s.Marks = collect(marks, (*mark).public)
	chart.Series = []Series{s}
	return chart, true
}

// scales measures by the whole arc, and where slices leave some of their track free, also by their sum.
func (w *pie) scales(marks []*mark) []Scale {
	arc, sum := w.arc(), last(marks).End
	if arc <= 0 {
		return nil
	}
	scales := []Scale{{PerPixel: 1 / arc, Slack: w.slack()}}
	if len(marks) > 1 && sum > 0 && sum != arc {
		scales = append(scales, Scale{PerPixel: 1 / sum, Slack: w.slack()})
		if sum >= arc-2*w.slack() {
			return scales[1:]
		}
	}
	return scales
}

// isRing accepts one arc if it has a figure in it, or lies on a track, alone in its drawing, and has one near it.
func (c *card) isRing(w *pie) bool {
	hasRest := len(w.figures()) > 1
	if w.arc() <= 0 || c.spins(w.slices[0].node) || !hasRest && w.slices[0].colour.muted() {
		return false
	}
	if c.hasFigureNear(around(w.centre, 0), w.inner) {
		return true
	}
	plain := count(c.site.drawing.figures, func(f *figure) bool { return f.form != sectorForm && f.form != ruleForm }) <= largestGroup
	return hasRest && plain && c.hasFigureNear(boxOf(w.figures()), max(loneReach, ringReach*w.outer))
}

// isPie accepts slices that close and have labels. Without labels they must be large, of different sizes, and near a figure.
func (c *card) isPie(w *pie, marks []*mark) bool {
	if len(marks) == 0 || last(marks).End <= 0 || !w.isClosed() {
		return false
	}
	if slices.ContainsFunc(marks, func(m *mark) bool { return m.category != nil || len(m.captions) > 0 }) {
		return true
	}
	sweeps := collect(w.slices, func(f *figure) float64 { return f.sweep })
	return w.outer > largestIcon && spread(sweeps) > arcStep && c.hasFigureNear(boxOf(w.slices), loneReach)
}

// spins reports whether a shape, or its drawing, is animated without end.
func (c *card) spins(shape int) bool {
	outer := c.Nodes[c.site.node].Style
	return c.Nodes[shape].Style.AnimationCount == "infinite" || outer != nil && outer.AnimationCount == "infinite"
}

// inLegendOrder sorts slices that are all in the legend by it, and adds one of no size for each entry that has none.
func (c *card) inLegendOrder(w *pie, marks []*mark) []*mark {
	ordered := collect(c.legend, func(e *entry) *mark {
		return &mark{Mark: Mark{Box: around(w.centre, 0), Place: w.outer}, category: e.name, captions: e.captions}
	})
	for _, m := range marks {
		at := slices.IndexFunc(c.legend, func(e *entry) bool { return e.name == m.category })
		if at < 0 || ordered[at].figure != nil {
			return marks
		}
		ordered[at] = m
	}
	if len(ordered) > 2*len(marks) {
		return marks
	}
	return endToEnd(ordered)
}
