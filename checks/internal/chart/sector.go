package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// smallestPie is the least radius of a filled sector. Smaller arcs round the corners of boxes.
	smallestPie = 18
	// radiusShare is how far two radii of one circle may differ, as a share of it.
	radiusShare = 0.04
	// apexShare is the share of its radius within which the points of a sector say little about its angles.
	apexShare = 0.3
	// slightestAngle is the least by which two bearings differ.
	slightestAngle = fullTurn / 1200
	// maxDashes is the most dashes of a ring that shows values. One with more is a dashed circle.
	maxDashes = 4
)

// sector is a part of a disc or of a ring. It runs clockwise from a bearing.
type sector struct {
	centre       point
	inner, outer float64
	start, sweep float64
	// backward is set for one that was drawn against the clock.
	backward bool
	// corner is the radius of its rounded corners or ends.
	corner float64
}

func (s sector) whole() bool { return s.sweep >= fullTurn-slightestAngle }

func (s sector) covers(bearing float64) bool { return turn(bearing-s.start) <= s.sweep }

func (s sector) bounds() capture.Rect {
	var points []point
	for angle := 0.0; angle < s.sweep+arcStep; angle += arcStep {
		bearing := s.start + min(angle, s.sweep)
		points = append(points, s.centre.toward(bearing, s.inner), s.centre.toward(bearing, s.outer))
	}
	return bounds(points)
}

// rim returns the arcs of an outline that lie on its largest circle, and the angle that they add up to.
func rim(o outline) (arcs []piece, sweep float64) {
	widest := least(o.pieces, func(p piece) float64 { return -p.radius })
	arcs = filter(o.pieces, func(p piece) bool {
		return p.radius > 0 && near(p.radius, widest.radius, radiusShare*p.radius) && p.centre.distance(widest.centre) <= apexShare*p.radius
	})
	for _, arc := range arcs {
		sweep += arc.sweep
	}
	return arcs, sweep
}

// sectorOf reads a filled outline that lies within the circle of its widest arc.
func sectorOf(o outline, trace []point) (sector, bool) {
	arcs, sweep := rim(o)
	if len(arcs) == 0 || arcs[0].radius < smallestPie {
		return sector{}, false
	}
	s := sector{centre: arcs[0].centre, outer: arcs[0].radius, backward: sweep < 0}
	distances := collect(trace, s.centre.distance)
	if slices.Max(distances) > s.outer*(1+radiusShare)+snap {
		return sector{}, false
	}
	s.inner = slices.Min(distances)
	for _, p := range o.pieces {
		if p.centre.distance(s.centre) > apexShare*s.outer {
			s.corner = max(s.corner, p.radius)
		}
	}
	s.start, s.sweep = extent(trace, s.centre, s.outer)
	if math.Abs(sweep) >= fullTurn-2*arcStep {
		s.start, s.sweep = trace[0].bearing(s.centre), min(math.Abs(sweep), fullTurn)
	}
	if s.inner > s.outer*(1-radiusShare) { // a disc has no point within
		s.inner = 0
	}
	return s, true
}

// extent returns the angles under which an outline is seen from a centre: all but its widest gap.
func extent(trace []point, centre point, radius float64) (start, sweep float64) {
	outer := filter(trace, func(p point) bool { return p.distance(centre) > apexShare*radius })
	bearings := collect(outer, func(p point) float64 { return p.bearing(centre) })
	if len(bearings) == 0 {
		return 0, 0
	}
	slices.Sort(bearings)
	start, gap := bearings[0], bearings[0]+fullTurn-last(bearings)
	for i, step := range steps(bearings) {
		if step > gap {
			start, gap = bearings[i+1], step
		}
	}
	return start, fullTurn - gap
}

// ringOf reads an outline that is only an arc. Its start is where the path starts, whichever way it runs.
func ringOf(o outline) (sector, bool) {
	arcs, sweep := rim(o)
	if len(arcs) == 0 || len(arcs) < len(o.pieces)-1 {
		return sector{}, false
	}
	centre := arcs[0].centre
	return sector{centre: centre, outer: arcs[0].radius, start: o.pieces[0].to.bearing(centre),
		sweep: min(math.Abs(sweep), fullTurn), backward: sweep < 0}, true
}

// ringFigures returns a sector for each dash of a stroked arc.
func (p pen) ringFigures(plain figure, ring sector) (figures []*figure) {
	radius := ring.outer
	dashes, ok := p.dashesAlong(ring.sweep * radius)
	if !ok {
		return []*figure{&plain}
	}
	if n := len(dashes) - 1; n > 0 && ring.whole() && dashes[0].low <= hair && near(dashes[n].high, fullTurn*radius, hair) {
		dashes[0].low, dashes = dashes[n].low-dashes[n].high, dashes[:n] // one dash runs through the start
	}
	if len(dashes) > 1 { // a length that was rounded leaves a sliver of the next dash
		dashes = filter(dashes, func(dash span) bool { return dash.size() > radius*arcStep })
	}
	if len(dashes) == 0 {
		dashes = []span{{}}
	}
	for _, dash := range dashes {
		f := plain
		f.form, f.sector, f.trace = sectorForm, ring, nil
		f.inner, f.outer = max(radius-p.width/2, 0), radius+p.width/2
		f.start, f.sweep = turn(ring.start+dash.low/radius), dash.size()/radius
		if ring.backward {
			f.start = turn(ring.start - dash.high/radius)
		}
		f.box = f.bounds()
		figures = append(figures, &f)
	}
	return figures
}

// dashesAlong returns the stretches of a path that are drawn. It fails where they are many.
func (p pen) dashesAlong(length float64) (drawn []span, ok bool) {
	pattern, period := p.dashes, 0.0
	if len(pattern)%2 == 1 {
		pattern = slices.Concat(pattern, pattern)
	}
	for _, dash := range pattern {
		period += dash
	}
	if period <= 0 {
		return []span{{0, length}}, true
	}
	if !finite(period+p.offset) || slices.Min(pattern) < 0 || length/period > maxDashes {
		return nil, false
	}
	at := -math.Mod(math.Mod(p.offset, period)+period, period)
	for i := 0; at < length; i++ {
		next := at + pattern[i%len(pattern)]
		dash := span{max(at, 0), min(next, length)}
		if i%2 == 0 && dash.size() > 0 {
			drawn = append(drawn, dash)
		}
		at = next
	}
	return drawn, true
}
