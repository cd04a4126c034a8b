package chart

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// maxSVGNodes bounds the work on a map or an illustration.
const maxSVGNodes = 30000

// svgDrawing reads the shapes of an svg element.
func (p *page) svgDrawing(root int) *drawing {
	d := &drawing{node: root, box: p.Nodes[root].Box}
	if p.size(root) > maxSVGNodes || p.isArtwork(root, p.size(root)/2) {
		d.partial = true
		return d
	}
	frame := identity
	for i := root; i >= 0; i = p.Nodes[i].Parent {
		frame = p.ownTransform(i).times(frame)
	}
	size := point{p.Nodes[root].Client.W, p.Nodes[root].Client.H}
	if size.x > 0 && size.y > 0 { // the box also tells of a zoom or a scale that the styles do not
		frame = scaled(frame, d.box.W/(math.Abs(frame[0])*size.x+math.Abs(frame[2])*size.y))
	}
	p.svgViewport(d, root, frame, size)
	return d
}

func scaled(m matrix, by float64) matrix { return m.times(scaling(by, by)) }

// viewSize is that of an svg's viewBox, and zero if it has none.
func viewSize(svg *capture.Node) point {
	s := scanner{rest: svg.Attrs["viewBox"]}
	s.point()
	return s.point()
}

func (p *page) svgViewport(d *drawing, i int, frame matrix, size point) {
	attrs := p.Nodes[i].Attrs
	if view := viewSize(&p.Nodes[i]); view.x > 0 && view.y > 0 {
		x, y := size.x/view.x, size.y/view.y
		switch fit := attrs["preserveAspectRatio"]; {
		case strings.Contains(fit, "slice"):
			x, y = max(x, y), max(x, y)
		case !strings.Contains(fit, "none"):
			x, y = min(x, y), min(x, y)
		}
		frame, size = frame.times(scaling(x, y)), view
	}
	p.svgChildren(d, i, frame, size)
}

func (p *page) svgChildren(d *drawing, parent int, frame matrix, size point) {
	for i := parent + 1; i < p.End(parent); i = p.End(i) {
		node := &p.Nodes[i]
		switch node.Tag {
		case "g", "a", "switch":
			p.svgChildren(d, i, frame.times(p.ownTransform(i)), size)
		case "svg":
			side := func(name string, whole float64) float64 {
				if p.Has(i, name) {
					return length(node.Attrs[name], whole)
				}
				return whole
			}
			p.svgViewport(d, i, frame, point{side("width", size.x), side("height", size.y)})
		case "foreignobject":
			d.partial = d.partial || p.picturesIn(i) > 0 && p.lettersIn(i) == 0
		case "use", "image":
			d.partial = d.partial || p.Hidden(i) == "" && min(node.Box.W, node.Box.H) > largestIcon
		case "rect", "circle", "ellipse", "line", "polyline", "polygon", "path":
			d.failed += int(oneIf(hasFailed(node)))
			if p.Hidden(i) == "" {
				p.svgShape(d, i, frame.times(p.ownTransform(i)), size)
			}
		}
	}
}

// svgShape adds a shape. Only the turn and the stretch of its frame count: its box says where it lies,
// whatever the origins of the transforms were.
func (p *page) svgShape(d *drawing, i int, frame matrix, size point) {
	node := &p.Nodes[i]
	brush := p.svgPen(i, frame.scale(), size)
	outlines := svgOutlines(node, size)
	if node.Tag == "rect" && min(node.Box.W, node.Box.H) < hair && !every([]string{node.Attrs["width"], node.Attrs["height"]}, isSize) {
		return
	}
	if node.Tag == "rect" && math.Abs(math.Sin(2*frame.angle())) < hair && !brush.stroke.visible() {
		outlines, frame = []outline{rectangle(node.Box)}, identity // CSS may have given it another size
	}
	var trace []point
	for _, o := range outlines {
		if len(o.pieces) > 1 {
			trace = append(trace, o.trace()...)
		}
	}
	shift := middle(node.Box).minus(frame.apply(middle(bounds(trace))))
	frame = shifting(shift).times(frame)
	if stated := leadingNumber(node.Attrs["pathLength"]); stated > 0 {
		unit := pathLength(trace) / stated
		brush.offset, brush.dashes = brush.offset*unit, collect(brush.dashes, func(dash float64) float64 { return dash * unit })
	}
	d.add(i, outlines, frame, brush, p.Reach(i))
}

// geometry has the attributes without which each shape is not drawn.
var geometry = map[string][]string{"rect": {"width", "height"}, "circle": {"r"}, "polyline": {"points"}, "polygon": {"points"}, "path": {"d"}}

// hasFailed finds a shape for which a script has written no size or no course.
func hasFailed(node *capture.Node) bool {
	return slices.ContainsFunc(geometry[node.Tag], func(name string) bool {
		value, given := node.Attrs[name]
		noNumber := !strings.ContainsAny(value, "0123456789") || strings.Contains(value, "NaN") || strings.Contains(value, "undefined")
		return given && (noNumber || strings.HasPrefix(value, "-") && node.Tag == "rect")
	})
}

// isSize tells a size of zero from one that is missing, negative or no number.
func isSize(text string) bool {
	values := numbers(text)
	return len(values) > 0 && values[0] >= 0
}

func pathLength(trace []point) (total float64) {
	for i := 1; i < len(trace); i++ {
		total += trace[i].distance(trace[i-1])
	}
	return total
}

func (p *page) svgPen(i int, scale float64, size point) pen {
	style, opacity := p.Nodes[i].Style, p.Opacity(i)
	if p.Nodes[i].Attrs["vector-effect"] == "non-scaling-stroke" {
		scale = 1
	}
	onPage := func(text string) float64 {
		return scale * length(strings.TrimSpace(text), math.Hypot(size.x, size.y)/math.Sqrt2)
	}
	brush := pen{fill: p.svgPaint(style.Fill).faded(opacity * leadingNumber(style.FillOpacity)),
		stroke: p.svgPaint(style.Stroke).faded(opacity * leadingNumber(style.StrokeOpacity)),
		width:  onPage(style.StrokeWidth), offset: onPage(style.StrokeDashOffset)}
	if style.StrokeDashArray != "none" {
		brush.dashes = collect(strings.Split(style.StrokeDashArray, ","), onPage)
	}
	if brush.width <= 0 || style.Stroke == "none" {
		brush.stroke, brush.width = colour{}, 0
	}
	return brush
}

func svgOutlines(node *capture.Node, size point) []outline {
	at := func(x, y string) point { return point{length(node.Attrs[x], size.x), length(node.Attrs[y], size.y)} }
	switch node.Tag {
	case "rect":
		corner, sides := at("x", "y"), at("width", "height")
		return []outline{rectangle(capture.Rect{X: corner.x, Y: corner.y, W: max(sides.x, 0), H: max(sides.y, 0)})}
	case "circle", "ellipse":
		radii := at("rx", "ry")
		if node.Tag == "circle" {
			radii.x = length(node.Attrs["r"], math.Hypot(size.x, size.y)/math.Sqrt2)
			radii.y = radii.x
		}
		if radii.x <= 0 {
			return nil
		}
		return []outline{{[]piece{{to: point{radii.x, 0}}, arcPiece(point{}, radii, 0, fullTurn)}, true}}
	case "line":
		return []outline{polyline([]point{at("x1", "y1"), at("x2", "y2")}, false)}
	case "path":
		return parsePath(node.Attrs["d"])
	}
	var points []point
	for pair := range slices.Chunk(numbers(node.Attrs["points"]), 2) {
		points = append(points, point{pair[0], last(pair)})
	}
	return []outline{polyline(points, node.Tag == "polygon")}
}

func rectangle(r capture.Rect) outline {
	return polyline([]point{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}, true)
}

var transformCall = regexp.MustCompile(`(matrix|rotate|scale)\s*\(([^)]*)\)`)

// ownTransform returns how an element turns and stretches its content. It leaves out how it moves it.
func (p *page) ownTransform(i int) matrix {
	node, m := &p.Nodes[i], identity
	if node.Style == nil || node.Tag == "" {
		return m
	}
	if strings.HasSuffix(node.Style.Rotate, "deg") {
		m = rotation(radians(leadingNumber(node.Style.Rotate)))
	}
	calls := node.Style.Transform
	if calls == "none" { // older browsers leave the attribute out of the computed style
		calls = node.Attrs["transform"]
	}
	if calls == "" {
		return m
	}
	for _, call := range transformCall.FindAllStringSubmatch(calls, -1) {
		switch values := numbers(call[2]); {
		case call[1] == "matrix" && len(values) == len(m):
			m = m.times(matrix{values[0], values[1], values[2], values[3]})
		case call[1] == "rotate" && len(values) > 0:
			m = m.times(rotation(radians(values[0])))
		case call[1] == "scale" && len(values) > 0:
			m = m.times(scaling(values[0], last(values)))
		}
	}
	return m
}
