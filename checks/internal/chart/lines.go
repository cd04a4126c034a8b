package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// onVertex is how far a dot, or the edge of an area, may lie from the vertex of its line.
	onVertex = 2.5
	// shortestLine is the least width of a line of values. The sample in a legend is shorter.
	shortestLine = swatchWidth
	// stepShare is the most of a drawing's width that one level stretch of a line takes. A gridline takes more.
	stepShare = 1.0 / 3
	// outlineShare is the share of its vertices that an area has in common with the line along its top.
	outlineShare = 0.75
	// maxLines bounds the work on a drawing of very many strokes.
	maxLines = 60
)

// line is one series of points, from left to right, with all the figures that draw it.
type line struct {
	points []point
	// floor is the lower edge of an area that does not stand on the axis.
	floor []point
	parts []*figure
	// dotted is set if its points have dots.
	dotted bool
}

func (l *line) box() capture.Rect { return bounds(l.points) }
func (l *line) lead() *figure     { return l.parts[0] }

func xOf(p point) float64 { return p.x }

// has reports whether the line has a vertex at a point.
func (l *line) has(p point) bool {
	return l.points[nearest(l.points, p.x, xOf)].distance(p) <= onVertex
}

// drawnLines joins the strokes, areas and dots of a drawing into series.
func drawnLines(d *drawing) []*line {
	lines := chain(filter(d.figures, func(f *figure) bool { return f.form == lineForm || isLevelStep(f, d) }))
	lines = filter(lines, func(l *line) bool {
		return slices.ContainsFunc(l.parts, func(f *figure) bool { return f.form == lineForm })
	})
	areas := d.all(areaForm)
	if len(lines) > maxLines || len(areas) > maxLines {
		return nil
	}
	for _, area := range areas {
		lines = addArea(lines, area)
	}
	dots := d.all(dotForm)
	for _, l := range lines {
		l.points, l.floor = unstepped(l.points), unstepped(l.floor)
		l.addDots(dots)
	}
	lines = filter(bridgeGaps(lines), func(l *line) bool { return l.box().W >= shortestLine })
	for _, l := range lines {
		l.addLoneDots(dots)
	}
	return lines
}

// isLevelStep finds a rule that may be one stretch of a line which is drawn piece by piece.
func isLevelStep(f *figure, d *drawing) bool {
	return f.form == ruleForm && f.box.H <= askew && f.box.W < d.box.W*stepShare && !f.colour.grey()
}

// chain joins each stroke to the one that ends where it starts.
func chain(strokes []*figure) (lines []*line) {
	for _, f := range strokes {
		points := leftToRight(f.points)
		open := lines[max(len(lines)-maxLines, 0):]
		meets := filter(open, func(l *line) bool { return last(l.points).distance(points[0]) <= askew })
		if l := least(meets, func(l *line) float64 { return last(l.parts).colour.differs(f.colour) }); l != nil {
			l.points, l.parts = append(l.points, points[1:]...), append(l.parts, f)
		} else if at := slices.IndexFunc(open, func(l *line) bool { return slices.Equal(l.points, points) && l.lead().colour.differs(f.colour) == 0 }); at >= 0 {
			open[at].parts = append(open[at].parts, f) // a glow or a shadow
		} else {
			lines = append(lines, &line{points: slices.Clone(points), parts: []*figure{f}})
		}
	}
	return lines
}

// addArea gives an area to the line along its top, or makes a series of it.
func addArea(lines []*line, area *figure) []*line {
	var floor []point
	if bounds(area.floor).H > askew {
		floor = area.floor
	}
	outlines := filter(lines, func(l *line) bool {
		on := count(area.points, l.has)
		return on >= 2 && on >= int(outlineShare*float64(min(len(area.points), len(l.points))))
	})
	if l := least(outlines, func(l *line) float64 { return l.lead().colour.differs(area.colour) }); l != nil {
		l.floor, l.parts = append(l.floor, floor...), append(l.parts, area)
		return lines
	}
	if area.box.W < shortestLine {
		return lines
	}
	return append(lines, &line{points: area.points, floor: floor, parts: []*figure{area}})
}

// unstepped returns the points that a line of steps stands for. Any other line keeps its own.
func unstepped(points []point) []point {
	if len(points) < frameVertices-1 || !squared(polyline(points, false)) || bounds(points).H <= askew {
		return points
	}
	if slices.Max(steps(collect(points, xOf))) <= askew { // its points are so dense that each piece is upright
		return points
	}
	risers := clusters(points, askew, xOf)
	widths := steps(collect(risers, func(riser []point) float64 { return riser[0].x }))
	if len(widths) < 2 {
		return points
	}
	if marked := everyOther(risers); marked != nil {
		return marked
	}
	halfway := len(widths) > 2 && near(2*widths[0], slices.Min(widths[1:len(widths)-1]), 2*snap) && near(widths[0], last(widths), snap)
	risesFirst := len(risers[0]) > 1
	values := collect(risers, func(riser []point) point {
		if risesFirst {
			return riser[0]
		}
		return last(riser)
	})
	if halfway {
		for i := 1; i < len(values)-2; i++ {
			values[i].x += widths[i] / 2
		}
		values = slices.Delete(values, len(values)-2, len(values)-1)
	}
	return values
}

// everyOther finds steps that rise halfway between two points and have a vertex at each point.
func everyOther(risers [][]point) (points []point) {
	if len(risers)%2 == 0 || len(risers) < frameVertices {
		return nil
	}
	for i := 0; i < len(risers); i += 2 {
		if len(risers[i]) > 1 {
			return nil
		}
		points = append(points, risers[i][0])
	}
	return points
}

// addLoneDots adds the points that have a gap on both sides, and so only a dot like the line's others.
func (l *line) addLoneDots(dots []*figure) {
	model, pitch := last(l.parts), slices.Min(steps(collect(l.points, xOf)))
	if !l.dotted || model.form != dotForm || pitch < snap {
		return
	}
	for _, f := range dots {
		at := middle(f.box)
		alike := f.colour == model.colour && f.edge == model.edge && near(f.box.W, model.box.W, askew)
		inStep := near(math.Remainder(at.x-l.points[0].x, pitch), 0, snap)
		if next := nearest(l.points, at.x, xOf); alike && inStep && !near(l.points[next].x, at.x, pitch/2) {
			l.points, l.parts = slices.Insert(l.points, next+int(oneIf(at.x > l.points[next].x)), at), append(l.parts, f)
		}
	}
}

// addDots takes the dots on the line's vertices. Where a curve has more vertices than dots, or misses
// them, dots of its colour all along it are its points.
func (l *line) addDots(dots []*figure) {
	on := filter(dots, func(f *figure) bool { return l.has(middle(f.box)) })
	if len(on) < len(l.points) {
		room := grown(l.box(), onVertex)
		room.Y, room.H = room.Y-room.H/2, room.H*2
		own := filter(dots, func(f *figure) bool { return l.lead().unlike(f) <= sameShade && room.Contains(f.box.Center()) })
		centres := collect(clusters(collect(own, (*figure).middle), onVertex, xOf), func(same []point) point {
			return least(same, l.points[nearest(l.points, same[0].x, xOf)].distance)
		})
		spans := len(centres) > 2 && bounds(centres).W >= l.box().W-2*onVertex
		if spans && even(collect(centres, xOf)) && (!every(centres, l.has) || !even(collect(l.points, xOf))) {
			l.points, on = centres, own
		}
	}
	l.parts, l.dotted = append(l.parts, on...), len(on) >= len(l.points)
}

// bridgeGaps joins the stretches of a line that leaves out some values.
func bridgeGaps(lines []*line) (whole []*line) {
	for _, l := range lines {
		at := slices.IndexFunc(whole, func(before *line) bool {
			level := ys(before.box()).gap(ys(l.box())) <= max(before.box().H, l.box().H)+swatchHeight && l.box().H > askew
			return before.lead().colour == l.lead().colour && last(before.points).x < l.points[0].x && level
		})
		if at < 0 || whole[at].box().H <= askew {
			whole = append(whole, l)
			continue
		}
		before := whole[at]
		before.points, before.floor, before.parts = append(before.points, l.points...), append(before.floor, l.floor...), append(before.parts, l.parts...)
	}
	return whole
}

// missesPoints finds a curve that is only drawn towards its points. Its vertices are evenly spaced but at its two ends.
func (l *line) missesPoints() bool {
	gaps := steps(collect(l.points, xOf))
	curved := len(l.lead().trace) > 2*len(l.points)
	if l.dotted || !curved || len(gaps) < frameVertices {
		return false
	}
	usual := gaps[len(gaps)/2]
	isOdd := func(gap float64) bool { return !near(gap, usual, evenShare*usual+snap) }
	return isOdd(gaps[0]) && isOdd(last(gaps)) && !slices.ContainsFunc(gaps[2:len(gaps)-2], isOdd) && near(gaps[1], gaps[len(gaps)-2], snap)
}

// isReference finds a level line or a straight trend, which stands for no values of its own beside other marks.
func (l *line) isReference() bool {
	return !l.dotted && (l.box().H <= askew || len(l.points) == 2)
}

// dotRows makes a series of the dots of each colour. It makes none if any are scattered, and not evenly spaced.
func dotRows(dots []*figure) (lines []*line) {
	for _, same := range groups(dots, func(f *figure) [2]colour { return [2]colour{f.colour, f.edge} }) {
		same = sortedBy(same, func(f *figure) float64 { return middle(f.box).x })
		points := collect(same, func(f *figure) point { return middle(f.box) })
		if len(points) < surestTicks {
			continue
		}
		if places := collect(points, xOf); !even(places) || slices.Min(steps(places)) <= snap {
			return nil
		}
		lines = append(lines, &line{points: points, parts: same, dotted: true})
	}
	return filter(lines, func(l *line) bool { return l.box().H > askew })
}
