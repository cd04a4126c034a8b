package chart

import (
	"math"
	"slices"
)

const (
	// explodedShare is how far a slice may be pulled out of its pie, as a share of the radius.
	explodedShare = 0.2
	// labelRing is how far outside a pie its labels may stand.
	labelRing = 70
	// closedShare is how much of its arc the slices of a pie must cover.
	closedShare = 0.75
)

// pie is the sectors of one ring or disc.
type pie struct {
	sector
	slices []*figure
	track  *figure
	// rose is set if the slices differ in radius.
	rose bool
}

func (w *pie) figures() []*figure {
	if w.track == nil {
		return w.slices
	}
	return append([]*figure{w.track}, w.slices...)
}

// radius is that of the circle along which its marks are measured.
func (w *pie) radius() float64 { return w.outer }

// piesOf gathers the sectors of a drawing by their centres and radii.
func piesOf(d *drawing) (pies []*pie) {
	for _, f := range d.all(sectorForm) {
		at := slices.IndexFunc(pies, func(w *pie) bool { return w.admits(f) })
		if at < 0 {
			if len(pies) == maxLines {
				return nil
			}
			at, pies = len(pies), append(pies, &pie{sector: f.sector})
		}
		pies[at].slices = append(pies[at].slices, f)
	}
	for _, w := range pies {
		w.adopt(d)
		w.findTrack()
		w.uncover()
	}
	return filter(pies, func(w *pie) bool {
		return w.track != nil || len(w.slices) > 1 || !w.slices[0].whole() && w.slices[0].stroked
	})
}

func (w *pie) admits(f *figure) bool {
	if f.centre.distance(w.centre) > 2*explodedShare*max(w.outer, f.outer) {
		return false
	}
	ring, own := span{w.inner, w.outer}, span{f.inner, f.outer}
	if f.whole() || w.whole() { // a disc in the middle is a hole, and one behind is a ground
		return near(ring.mid(), own.mid(), max(min(ring.size(), own.size())/4, snap)) && near(ring.size(), own.size(), max(ring.size(), own.size())*0.6)
	}
	return ring.shared(own) > min(ring.size(), own.size())/2
}

// adopt adds the slices that are too thin to have an arc of their own, and measures all from one centre.
func (w *pie) adopt(d *drawing) {
	centres := collect(w.slices, func(f *figure) point { return f.centre })
	w.centre = point{median(collect(centres, xOf)), median(collect(centres, func(p point) float64 { return p.y }))}
	w.outer = median(collect(w.slices, func(f *figure) float64 { return f.outer }))
	w.rose = len(groups(w.slices, func(f *figure) float64 { return math.Round(f.outer / (explodedShare * w.outer / 2)) })) > 2
	if w.slices[0].stroked || len(w.slices[0].trace) == 0 {
		return
	}
	member := map[*figure]bool{}
	for _, f := range w.slices {
		member[f] = true
	}
	w.slices = filter(d.figures, func(f *figure) bool { return member[f] || w.reaches(f) })
	for _, f := range w.slices {
		if !member[f] || f.sweep < fullTurn-2*arcStep && len(f.trace) > 0 && f.centre.distance(w.centre) < 2*onVertex {
			f.start, f.sweep = extent(f.trace, w.centre, w.outer)
		}
	}
}

// reaches reports whether a filled figure runs from the inner edge of the ring to its rim.
func (w *pie) reaches(f *figure) bool {
	if f.stroked || f.form == sectorForm || len(f.trace) == 0 {
		return false
	}
	distances := collect(f.trace, w.centre.distance)
	_, sweep := extent(f.trace, w.centre, w.outer)
	return near(slices.Max(distances), w.outer, onVertex) && spread(distances) > (w.outer-w.inner)/2 && sweep < fullTurn/8
}

// findTrack takes the first sector for a track if the others lie on it.
func (w *pie) findTrack() {
	first := w.slices[0]
	onIt := func(f *figure) bool { return first.covers(f.start+f.sweep/2) && f.sweep <= first.sweep+2*arcStep }
	if len(w.slices) > 1 && every(w.slices[1:], onIt) && (first.colour.muted() || len(w.slices) == 2) {
		w.track, w.slices = first, w.slices[1:]
	}
}

// uncover cuts from each slice what a later one hides of it, since some rings are drawn as arcs from one start.
func (w *pie) uncover() {
	for i, f := range w.slices[:min(len(w.slices), maxLines)] {
		for _, over := range w.slices[i+1 : min(len(w.slices), maxLines)] {
			if near(math.Remainder(over.start-f.start, fullTurn), 0, hair/w.outer*10) && over.sweep < f.sweep {
				f.start, f.sweep = turn(f.start+over.sweep), f.sweep-over.sweep
			}
		}
	}
}

// readPie returns the chart of a pie, a ring or a gauge, if it is one.
func (c *card) readPie(w *pie, pies []*pie, spare []*figure) (Chart, bool) {
	box := boxOf(w.figures())
	c.findLegend(filter(spare, func(f *figure) bool { return !slices.ContainsFunc(pies, func(o *pie) bool { return o.leadsFrom(f) }) }), w.slices, c.free())
	marks := w.marks()
	c.nameByLegend(marks)
	s := Series{Kind: Slices}
	whole := last(marks).End
	if w.isGauge(marks) {
		s.Kind, marks = Bars, marks[:1]
	}
	if s.Kind == Slices {
		c.labelSlices(w, marks, spare)
		if len(pies) == 1 {
			marks = c.inLegendOrder(w, marks)
		}
		s.Scales = []Scale{{PerPixel: 1 / whole, Slack: w.slack()}}
	}
	if arc := w.arc(); s.Kind == Bars || w.track != nil && whole < arc-2*w.slack() {
		s.Scales = slices.Insert(s.Scales, 0, Scale{PerPixel: 1 / arc, Slack: w.slack()})
	}
	chart := Chart{Node: c.site.node, Box: box, Legend: c.legendLabels()}
	if s.Kind == Bars {
		c.labelGauge(w, marks[0], &chart, &s)
	}
	labelled := slices.ContainsFunc(marks, func(m *mark) bool { return m.category != nil || len(m.captions) > 0 })
	if s.Kind == Bars && !c.isRing(w) || s.Kind == Slices && (whole <= 0 || !w.isClosed() || !labelled && !c.isPlainPie(w)) {
		return chart, false
	}
	for _, m := range marks {
		if m.category != nil {
			chart.Categories = append(chart.Categories, m.category.Label)
		}
	}
	chart.Titles = publicLabels(c.titles(box))
	if w.rose {
		chart.Unread = "its slices differ in radius"
		return chart, true
	}
	s.Marks = collect(marks, (*mark).public)
	chart.Series = []Series{s}
	return chart, true
}

// isRing accepts one arc if it has a figure in it, or lies on a track and has one near it.
func (c *card) isRing(w *pie) bool {
	bareTrack := w.track == nil && len(w.slices) == 1 && w.slices[0].colour.muted()
	if bareTrack || c.spins(w.slices[0].node) {
		return false
	}
	inside := c.hasFigureNear(around(w.centre, 0), w.inner)
	plain := count(c.site.drawing.figures, func(f *figure) bool { return f.form != sectorForm && f.form != ruleForm }) <= largestGroup
	return inside || plain && (w.track != nil || len(w.slices) > 1) && c.hasFigureNear(boxOf(w.figures()), max(loneReach, 3*w.outer))
}

// spins reports whether a shape, or its drawing, is animated without end.
func (c *card) spins(shape int) bool {
	return c.Nodes[shape].Style.AnimationCount == "infinite" || c.Nodes[c.site.node].Style.AnimationCount == "infinite"
}

// isPlainPie accepts a pie without labels if it is large, has slices of different sizes, and has a figure near it.
func (c *card) isPlainPie(w *pie) bool {
	sweeps := collect(w.slices, func(f *figure) float64 { return f.sweep })
	return w.outer > largestIcon && spread(sweeps) > arcStep && c.hasFigureNear(boxOf(w.slices), loneReach)
}

// marks lays the slices end to end, without the gaps between them.
func (w *pie) marks() (marks []*mark) {
	for _, f := range w.slices {
		marks = append(marks, &mark{Mark: Mark{Box: f.box, End: f.sweep * w.radius(), Place: w.radius()}, figure: f})
	}
	return endToEnd(marks)
}

func endToEnd(marks []*mark) []*mark {
	at := 0.0
	for _, m := range marks {
		m.Start, m.End = at, at+m.End-m.Start
		at = m.End
	}
	return marks
}

// inLegendOrder sorts slices that are all in the legend by it, and adds one of no size for each entry that has none.
func (c *card) inLegendOrder(w *pie, marks []*mark) []*mark {
	ordered := collect(c.legend, func(e *entry) *mark {
		return &mark{Mark: Mark{Box: around(w.centre, 0), Place: w.radius()}, category: e.name, captions: e.captions}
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

// isGauge finds one value on a track, or beside a grey rest that has no name.
func (w *pie) isGauge(marks []*mark) bool {
	if len(marks) != 2 || w.track != nil {
		return len(marks) == 1
	}
	rest := marks[1]
	return rest.category == nil && rest.figure.colour.muted() && rest.figure.colour != marks[0].figure.colour
}

// arc is the length that stands for the whole.
func (w *pie) arc() float64 {
	switch {
	case w.track != nil:
		return w.track.sweep * w.radius()
	case len(w.slices) == 1:
		return fullTurn * w.radius()
	}
	return last(w.marks()).End
}

// gap is the usual angle between two slices.
func (w *pie) gap() float64 {
	ordered := sortedBy(w.slices, func(f *figure) float64 { return f.start })
	var gaps []float64
	for i, f := range ordered {
		gaps = append(gaps, math.Abs(math.Remainder(ordered[(i+1)%len(ordered)].start-f.start-f.sweep, fullTurn)))
	}
	return median(sortedBy(gaps, itself)[:len(gaps)-1])
}

// slack allows for round ends, and for gaps, which some pies take from each slice and others from the whole.
func (w *pie) slack() float64 {
	corner := w.slices[0].corner * b2f(len(w.slices) == 1)
	return ruledSlack + w.gap()*w.radius()*max(float64(len(w.slices))/2, 1) + 2*corner
}

// isClosed reports whether the slices make up a circle, or a stretch of one without large gaps.
func (w *pie) isClosed() bool {
	total := last(w.marks()).End / w.radius()
	return total <= fullTurn*(2-closedShare) && (w.track != nil || total >= closedShare*fullTurn/2) && w.gap() < fullTurn/18
}
