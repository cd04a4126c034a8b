package chart

import (
	"math"
	"slices"
)

// maxSpokes is the most corners of a polygon that is no circle.
const maxSpokes = 24

// web is the grid of a radar: regular polygons around one centre.
type web struct {
	centre point
	radii  []float64
	spokes int
}

// corners returns the vertices of a figure that is a loop of straight lines.
func (f *figure) corners() []point {
	if len(f.trace) > 1 && f.trace[0].distance(last(f.trace)) <= snap {
		return f.trace[1:]
	}
	return f.trace
}

// webOf is nil for a drawing without one.
func webOf(d *drawing) *web {
	var rings []web
	for _, f := range d.figures {
		corners := f.corners()
		if !f.colour.muted() || len(corners) < surestTicks || len(corners) > maxSpokes {
			continue
		}
		var centre point
		for _, p := range corners {
			centre = centre.plus(p.times(1 / float64(len(corners))))
		}
		if radii := collect(corners, centre.distance); spread(radii) <= snap && radii[0] > largestSymbol/2 {
			rings = append(rings, web{centre, radii[:1], len(corners)})
		}
	}
	outer := least(rings, func(w web) float64 { return -w.radii[0] })
	rings = filter(rings, func(w web) bool { return w.spokes == outer.spokes && w.centre.distance(outer.centre) <= snap })
	outer.radii = slices.Sorted(slices.Values(collect(rings, func(w web) float64 { return w.radii[0] })))
	if len(clusters(outer.radii, onVertex, itself)) < surestTicks {
		return nil
	}
	return &outer
}

// spokeAt returns the number of the spoke that a point is nearest to, counting clockwise from the top.
func (w *web) spokeAt(p point) int {
	return int(math.Round(p.bearing(w.centre)/fullTurn*float64(w.spokes))) % w.spokes
}

// readRadar reads each coloured polygon as a line. Without ticks it cannot, since each spoke may then have a scale of its own.
func (c *card) readRadar(w *web) (Chart, bool) {
	d, rim := c.site.drawing, last(w.radii)
	shapes := filter(d.figures, func(f *figure) bool {
		grid := f.colour.grey() && spread(collect(f.corners(), w.centre.distance)) <= snap
		return len(f.corners()) == w.spokes && !grid && !swatchSized(f.box) && encloses(around(w.centre, rim), f.box)
	})
	// A polygon's fill and its outline may be painted apart.
	shapes = collect(groups(shapes, func(f *figure) [2]float64 { return [2]float64{math.Round(f.box.W), math.Round(f.box.H)} }), last)
	scale, ticks := c.radialScale(w)
	take(ticks...)
	c.findLegend(filter(d.figures, func(f *figure) bool { return f.middle().distance(w.centre) > rim }), shapes, c.free())
	names := w.names(filter(c.free(), func(l *label) bool { return l.drawn }))
	take(names...)
	chart := Chart{Node: d.node, Box: around(w.centre, rim), Ticks: publicLabels(ticks), Legend: c.legendLabels(),
		Categories: publicLabels(filter(names, func(l *label) bool { return l != nil }))}
	chart.Titles = publicLabels(c.titles(chart.Box))
	if len(ticks) == 0 || len(shapes) == 0 {
		chart.Unread = "its spokes have no scale, or no marks that are read"
		return chart, len(chart.Categories) >= surestTicks
	}
	for i, e := range c.entriesFor(shapes) {
		s := Series{Kind: Line, Scales: []Scale{scale}, Marks: w.marks(shapes[i], names)}
		if e != nil {
			s.Name = e.name.Label
		}
		chart.Series = append(chart.Series, s)
	}
	return chart, true
}

// marks has one for each spoke. A corner at the centre lies on any, and so is left out of the count.
func (w *web) marks(shape *figure, names []*label) []Mark {
	marks := make([]Mark, w.spokes)
	for i := range marks {
		marks[i] = Mark{Box: around(w.centre, onVertex), Place: float64(i) * last(w.radii), Category: names[i].public()}
	}
	for _, p := range shape.corners() {
		if m := &marks[w.spokeAt(p)]; p.distance(w.centre) > m.End {
			m.Box, m.End = around(p, onVertex), p.distance(w.centre)
		}
	}
	return marks
}

// names returns the label at the end of each spoke, or nil.
func (w *web) names(texts []*label) []*label {
	names := make([]*label, w.spokes)
	for i := range names {
		end := around(w.centre.toward(fullTurn*float64(i)/float64(w.spokes), last(w.radii)), 0)
		beside := filter(texts, func(l *label) bool { return l.wordy() && apart(l.Box, end) <= captionReach })
		names[i] = least(beside, func(l *label) float64 { return apart(l.Box, end) })
	}
	return names
}

// radialScale reads the numbers that stand on the rings of a web. It returns no ticks if they fit no scale.
func (c *card) radialScale(w *web) (Scale, []*label) {
	distance := func(l *label) float64 { return middle(l.Box).distance(w.centre) }
	ticks := filter(c.free(), func(l *label) bool { return l.numeric() && l.drawn && distance(l) <= last(w.radii)+lineHeight })
	ticks = longest(risingRuns(sortedBy(ticks, distance)))
	if len(ticks) < surestTicks {
		return Scale{}, nil
	}
	rings := append([]float64{0}, w.radii...)
	f := linearFit(collect(ticks, func(l *label) float64 { return rings[nearest(rings, distance(l), itself)] }), c.tickValues(ticks)[0])
	if !finite(f.zero+f.perPixel) || f.perPixel <= 0 || f.slack > ruledSlack {
		return Scale{}, nil
	}
	return Scale{Zero: f.zero, PerPixel: f.perPixel, Ticks: publicLabels(ticks), Slack: f.slack + ruledSlack}, ticks
}
