package chart

import (
	"math"
	"slices"
	"strings"
)

const (
	// curveSamples is the number of straight stretches that stand for a curve, and arcStep the angle of one of an arc.
	curveSamples = 8
	arcStep      = fullTurn / 120
)

// outline is one unbroken stretch of a path. Its first piece is only the point where it starts.
type outline struct {
	pieces []piece
	closed bool
}

// piece leads to a vertex.
type piece struct {
	to point
	// via are points on the way. A straight piece has none.
	via []point
	// radius is set for an arc of a circle. Its sweep is positive if it runs clockwise.
	centre        point
	radius, sweep float64
}

func (p piece) straight() bool { return len(p.via) == 0 }

func (o outline) vertices() []point { return collect(o.pieces, func(p piece) point { return p.to }) }

// trace returns points all along the outline.
func (o outline) trace() (points []point) {
	for _, p := range o.pieces {
		points = append(append(points, p.via...), p.to)
	}
	return points
}

// moved returns the outline under a transform, without the pieces that then lead nowhere.
func (o outline) moved(m matrix) outline {
	moved := outline{closed: o.closed}
	for i, p := range o.pieces {
		p.to, p.via, p.centre = m.apply(p.to), collect(p.via, m.apply), m.apply(p.centre)
		p.radius, p.sweep = p.radius*m.scale(), p.sweep*math.Copysign(1, m.determinant())
		if size := math.Abs(p.to.x) + math.Abs(p.to.y) + p.radius; !finite(size+p.sweep) || size > farthest {
			break
		}
		if i == 0 || p.to.distance(last(moved.pieces).to) > hair || math.Abs(p.sweep) > math.Pi {
			moved.pieces = append(moved.pieces, p)
		}
	}
	return moved
}

func polyline(points []point, closed bool) outline {
	return outline{collect(points, func(p point) piece { return piece{to: p} }), closed}
}

// arcPiece runs around a centre from an angle, which counts clockwise from the right as SVG's do.
func arcPiece(centre, radii point, start, sweep float64) piece {
	at := func(angle float64) point {
		sin, cos := math.Sincos(angle)
		return centre.plus(point{radii.x * cos, radii.y * sin})
	}
	arc := piece{to: at(start + sweep)}
	if near(radii.x, radii.y, radii.x*radiusShare/2) {
		arc.centre, arc.radius, arc.sweep = centre, radii.x, sweep
	}
	parts := max(math.Ceil(math.Abs(sweep)/arcStep), 2)
	for i := 1.0; i < parts; i++ {
		arc.via = append(arc.via, at(start+sweep*i/parts))
	}
	return arc
}

// arcBetween finds an arc's centre from its ends, as SVG does. It takes no account of an ellipse's tilt.
func arcBetween(from, to, radii point, large, clockwise bool) piece {
	radii = point{math.Abs(radii.x), math.Abs(radii.y)}
	half := point{(from.x - to.x) / 2 / radii.x, (from.y - to.y) / 2 / radii.y}
	length := math.Hypot(half.x, half.y)
	if length == 0 || !finite(length) {
		return piece{to: to}
	}
	if length > 1 {
		radii, half, length = radii.times(length), half.times(1/length), 1
	}
	offset := point{half.y, -half.x}.times(math.Sqrt(1-length*length) / length)
	if large == clockwise {
		offset = offset.times(-1)
	}
	sweep := 2 * math.Asin(length)
	if large {
		sweep = fullTurn - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	if !finite(sweep + offset.x + offset.y) {
		return piece{to: to}
	}
	centre := from.plus(to).times(0.5).plus(point{offset.x * radii.x, offset.y * radii.y})
	arc := arcPiece(centre, radii, math.Atan2(half.y-offset.y, half.x-offset.x), sweep)
	arc.to = to
	return arc
}

// curve is the Bézier curve of some control points, of which the first and the last are its ends.
func curve(controls ...point) piece {
	bend := piece{to: last(controls)}
	for i := 1.0; i < curveSamples; i++ {
		level := slices.Clone(controls)
		for ; len(level) > 1; level = level[:len(level)-1] {
			for j := range len(level) - 1 {
				level[j] = level[j].plus(level[j+1].minus(level[j]).times(i / curveSamples))
			}
		}
		bend.via = append(bend.via, level[0])
	}
	return bend
}

// pathReader follows the commands of SVG path data.
type pathReader struct {
	scanner
	outlines []outline
	// pen is where the last command ended, and control the last control point of its curve.
	pen, control point
}

// parsePath reads SVG path data up to its first fault, which is as far as a browser draws it.
func parsePath(data string) []outline {
	r := pathReader{scanner: scanner{rest: data}}
	var command byte
	for r.skip(); len(r.rest) > 0 && !r.failed; r.skip() {
		switch next := r.rest[0]; {
		case strings.IndexByte("MmLlHhVvCcSsQqTtAaZz", next) >= 0:
			command, r.rest = next, r.rest[1:]
		case command == 'M' || command == 'm':
			command -= 'M' - 'L'
		case command == 'Z' || command == 'z':
			return r.outlines
		}
		r.follow(command)
	}
	return r.outlines
}

func (r *pathReader) follow(command byte) {
	var origin point
	if command >= 'a' {
		origin, command = r.pen, command-('a'-'A')
	}
	if command != 'M' && len(r.outlines) == 0 {
		r.failed = true
		return
	}
	if command == 'Z' {
		current := &r.outlines[len(r.outlines)-1]
		current.closed, r.pen, r.control = true, current.pieces[0].to, current.pieces[0].to
		return
	}
	next := r.piece(command, origin)
	switch {
	case r.failed:
		return
	case command == 'M':
		r.outlines = append(r.outlines, outline{})
	case last(r.outlines).closed:
		r.outlines = append(r.outlines, polyline([]point{r.pen}, false))
	}
	current := &r.outlines[len(r.outlines)-1]
	current.pieces, r.pen = append(current.pieces, next), next.to
	if next.straight() || command == 'A' {
		r.control = r.pen
	}
}

func (r *pathReader) piece(command byte, origin point) piece {
	next := func() point { return r.point().plus(origin) }
	first := r.pen.times(2).minus(r.control)
	switch command {
	case 'H':
		return piece{to: point{r.number() + origin.x, r.pen.y}}
	case 'V':
		return piece{to: point{r.pen.x, r.number() + origin.y}}
	case 'C', 'S':
		if command == 'C' {
			first = next()
		}
		r.control = next()
		return curve(r.pen, first, r.control, next())
	case 'Q', 'T':
		if command == 'Q' {
			first = next()
		}
		r.control = first
		return curve(r.pen, first, next())
	case 'A':
		radii, _, large, clockwise := r.point(), r.number(), r.flag(), r.flag()
		return arcBetween(r.pen, next(), radii, large, clockwise)
	}
	return piece{to: next()}
}
