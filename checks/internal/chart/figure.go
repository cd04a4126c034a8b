package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// largestDot is the diameter up to which a circle is a dot, and largestSymbol the size up to which any shape is.
	largestDot, largestSymbol = 22, 14
	// thickStroke is the width from which a straight stroke is a bar, and no rule.
	thickStroke = 5
	// boxCorners is the most curves that round a box.
	boxCorners = 8
	// frameVertices is the most vertices of a path that draws an axis with its ends, or a frame.
	frameVertices = 5
	// askew is how far, in pixels, the ends of a level line may differ.
	askew = 0.3
)

// form is what a figure looks like.
type form int

const (
	// A boxForm has level and upright sides. Its corners may be round, and it may have no height or no width.
	boxForm form = iota
	dotForm
	// A ruleForm is a thin line, level or upright.
	ruleForm
	// A lineForm runs from left to right, and an areaForm is filled between two such lines.
	lineForm
	areaForm
	sectorForm
	otherForm
)

// figure is one thing that is painted, whether by CSS, in SVG or on a canvas. Its coordinates are the page's.
type figure struct {
	form form
	node int
	box  capture.Rect
	// colour is that of its fill if it has one, and edge that of a stroke around the fill.
	colour, edge    colour
	edgeWidth       float64
	stroked, dashed bool
	// points are the vertices of a line or of an area's top, floor those of its bottom, and trace lies all along a path.
	points, floor, trace []point
	sector
}

func (f *figure) middle() point { return middle(f.box) }

// unlike is how far a sample of colour is from the figure's, from 0 to 1.
func (f *figure) unlike(sample *figure) float64 {
	// Opacity and edges only break ties: a sample is often solid where an area is not, and many edges are white.
	const tieBreak = sameShade / 4
	fills := f.colour.differs(sample.colour) + tieBreak*math.Abs(f.colour.alpha-sample.colour.alpha)
	crossed := min(f.colour.differs(sample.edge), f.edge.differs(sample.colour)) + tieBreak
	if f.stroked && sample.edge.visible() && sample.edge.differs(f.colour) < sameShade {
		return sample.edge.differs(f.colour)
	}
	return min(fills, crossed)
}

// pen is how a path is painted. Its lengths are in the page's pixels.
type pen struct {
	fill, stroke  colour
	width, offset float64
	dashes        []float64
}

// figures returns what a path looks like when it is painted.
func (p pen) figures(o outline) []*figure {
	if len(o.pieces) < 2 {
		return nil
	}
	plain := figure{form: otherForm, points: o.vertices(), trace: o.trace()}
	plain.box = bounds(plain.trace)
	var all []*figure
	if p.fill.visible() && (len(o.pieces) > 2 || o.closed || !o.pieces[1].straight()) {
		filled := plain
		filled.colour, filled.edgeWidth = p.fill, p.width
		filled.classifyFill(o)
		all = append(all, &filled)
	}
	if !p.stroke.visible() || p.width <= 0 {
		return all
	}
	plain.colour, plain.stroked = p.stroke, true
	strokes := p.strokes(plain, o)
	if len(all) == 0 || len(strokes) > 0 && strokes[0].form == lineForm {
		return append(all, strokes...)
	}
	if len(strokes) > 0 && strokes[0].form == sectorForm && (len(p.dashes) > 0 || p.width >= thickStroke) {
		return append(all, strokes...)
	}
	if all[0].box.Empty() && !o.closed || all[0].form != boxForm && isFrame(o) {
		return strokes
	}
	all[0].edge = p.stroke
	return all
}

func (f *figure) classifyFill(o outline) {
	size := max(f.box.W, f.box.H)
	round := !slices.ContainsFunc(o.pieces[1:], piece.straight) && near(f.box.W, f.box.H, snap)
	if wedge, ok := sectorOf(o, f.trace); ok && size > largestDot {
		f.form, f.sector = sectorForm, wedge
	} else if round {
		f.form = dotForm
	} else if isBox(o, f.box) {
		f.form = boxForm
	} else if size <= largestSymbol {
		f.form = dotForm
	} else if top, floor, ok := edgesOf(f.points); ok {
		f.form, f.points, f.floor = areaForm, top, floor
	}
}

func (p pen) strokes(f figure, o outline) []*figure {
	if ring, ok := ringOf(o); ok && 2*ring.outer > largestDot {
		return p.ringFigures(f, ring)
	}
	f.dashed = len(p.dashes) > 1 && p.dashes[1] > hair && p.dashes[0] < max(f.box.W, f.box.H)/2
	flat := min(f.box.W, f.box.H) <= askew
	loop := o.closed || f.points[0].distance(last(f.points)) <= snap
	switch {
	case flat && len(f.points) == 2 && p.width >= thickStroke:
		f.form, f.box = boxForm, thickened(f.box, p.width)
	case flat && (len(f.points) == 2 || f.box.W <= askew):
		f.form = ruleForm
	case loop && max(f.box.W, f.box.H) <= largestDot:
		f.form = dotForm
	case loop && isBox(o, f.box):
		f.form = boxForm
	case !flat && isFrame(o):
		return sides(f)
	case !loop && oneWay(f.points):
		f.form = lineForm
		f.points = leftToRight(f.points)
	}
	return []*figure{&f}
}

func thickened(line capture.Rect, width float64) capture.Rect {
	if line.W > line.H {
		return capture.Rect{X: line.X, Y: line.Y - width/2, W: line.W, H: width}
	}
	return capture.Rect{X: line.X - width/2, Y: line.Y, W: width, H: line.H}
}

func sides(frame figure) (rules []*figure) {
	for i := 1; i < len(frame.points); i++ {
		rule := frame
		rule.form, rule.points = ruleForm, frame.points[i-1:i+1]
		rule.box = bounds(rule.points)
		rules = append(rules, &rule)
	}
	return rules
}

func level(a, b point) bool   { return near(a.y, b.y, askew) }
func upright(a, b point) bool { return near(a.x, b.x, askew) }

// squared reports whether each straight piece is level or upright.
func squared(o outline) bool {
	for i := 1; i < len(o.pieces); i++ {
		from, next := o.pieces[i-1].to, o.pieces[i]
		if next.straight() && !level(from, next.to) && !upright(from, next.to) {
			return false
		}
	}
	return true
}

func isFrame(o outline) bool {
	return len(o.pieces) < frameVertices && !o.closed && every(o.pieces, piece.straight) && squared(o)
}

func isBox(o outline, box capture.Rect) bool {
	onSide := func(p piece) bool { return !grown(box, -snap/2).Contains(p.to.x, p.to.y) }
	curves := len(o.pieces) - count(o.pieces, piece.straight)
	return curves <= boxCorners && squared(o) && every(o.pieces, onSide)
}

func oneWay(points []point) bool {
	moves := steps(collect(points, func(p point) float64 { return p.x }))
	return slices.Min(moves) >= -askew || slices.Max(moves) <= askew
}

func leftToRight(points []point) []point {
	if points[0].x > last(points).x {
		points = slices.Clone(points)
		slices.Reverse(points)
	}
	return points
}

// edgesOf splits a loop that runs once to the right and once back. The floor is the level edge, or else the lower.
func edgesOf(loop []point) (top, floor []point, ok bool) {
	type run struct {
		from, to  int
		rightward bool
	}
	var runs []run
	twice := slices.Concat(loop, loop, loop[:1])
	for i := range loop {
		move := twice[i+1].x - twice[i].x
		if math.Abs(move) <= hair {
			continue
		}
		if len(runs) == 0 || last(runs).rightward != (move > 0) {
			runs = append(runs, run{from: i, rightward: move > 0})
		}
		runs[len(runs)-1].to = i + 1
	}
	if len(runs) == 3 { // the loop starts within an edge
		runs = []run{runs[1], {from: runs[2].from, to: runs[0].to + len(loop)}}
	}
	if len(runs) != 2 {
		return nil, nil, false
	}
	top, floor = leftToRight(twice[runs[0].from:runs[0].to+1]), leftToRight(twice[runs[1].from:runs[1].to+1])
	flat := func(edge []point) bool { return bounds(edge).H <= askew }
	if flat(top) && !flat(floor) || flat(top) == flat(floor) && middle(bounds(top)).y > middle(bounds(floor)).y {
		top, floor = floor, top
	}
	return top, floor, true
}
