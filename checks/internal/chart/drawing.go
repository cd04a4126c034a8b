package chart

import (
	"github.com/uiproof/uiproof/capture"
)

// drawing is an svg, a canvas or a conic gradient, with the figures in it in the order of painting.
type drawing struct {
	node    int
	box     capture.Rect
	figures []*figure
	// partial is set if it may show more than its figures.
	partial bool
	// failed counts the shapes that are not drawn, since their place or size is missing or no number.
	failed int
	// layered is set for several that lie over each other. Its node is then their parent.
	layered bool
	// hole is the inner edge of the last border that was painted as a filled frame.
	hole capture.Rect
}

func (d *drawing) all(f form) []*figure {
	return filter(d.figures, func(fig *figure) bool { return fig.form == f })
}

// remove takes figures out, once it is known what they are.
func (d *drawing) remove(figures []*figure) {
	gone := make(map[*figure]bool, len(figures))
	for _, f := range figures {
		gone[f] = true
	}
	d.figures = filter(d.figures, func(f *figure) bool { return !gone[f] })
}

// add paints a path, of which only what lies in a clip shows.
func (d *drawing) add(node int, outlines []outline, m matrix, p pen, clip capture.Rect) {
	var added []*figure
	for _, o := range outlines {
		added = append(added, p.figures(o.moved(m))...)
	}
	added = filter(added, func(f *figure) bool { return apart(f.box, clip) == 0 })
	for _, f := range added {
		f.node = node
		if f.form == boxForm {
			f.box = f.box.Intersect(clip)
		}
	}
	switch {
	case len(added) == 2 && isHollow(added[0], added[1]):
		d.hole, added[0].inner = added[1].box, added[1].outer
		added = added[:1]
		if len(d.figures) > 0 && last(d.figures).form == boxForm && coincide(last(d.figures).box, added[0].box) {
			last(d.figures).edge, added = added[0].colour, nil // a border over its box
		}
	case len(added) == 1 && added[0].form == boxForm && d.endsInBorderOf(added[0].box):
		frame := last(d.figures)
		frame.form, frame.colour, frame.edge, added = boxForm, added[0].colour, frame.colour, nil
	}
	d.figures = append(d.figures, added...)
}

// endsInBorderOf reports whether the last figure is the border of a box. A round one is a single loop of no known form.
func (d *drawing) endsInBorderOf(box capture.Rect) bool {
	if len(d.figures) == 0 {
		return false
	}
	frame := last(d.figures)
	snug := encloses(frame.box, box) && encloses(grown(box, thickStroke), frame.box)
	return box == d.hole || snug && frame.form == otherForm && !frame.stroked
}

// isHollow reports whether the second outline of a path cuts a hole into the first.
func isHollow(outer, inner *figure) bool {
	kin := outer.form == inner.form && (outer.form == boxForm || outer.whole())
	return kin && !outer.stroked && encloses(outer.box, inner.box)
}

// artworkShapes is the most shapes that are read of a drawing without any text.
const artworkShapes = 300

// isArtwork spares the work on particles, maps and illustrations.
func (p *page) isArtwork(i, shapes int) bool {
	return shapes > artworkShapes && p.lettersIn(i) == 0 && !p.namedChart(i)
}

// canvasDrawing reads what was painted on a canvas.
func (p *page) canvasDrawing(i int) *drawing {
	node := &p.Nodes[i]
	d := &drawing{node: i, box: node.Box, partial: node.Drawing == nil || node.Drawing.Partial}
	if node.Drawing == nil || node.Drawing.Width <= 0 || node.Drawing.Height <= 0 {
		return d
	}
	if p.isArtwork(i, len(node.Drawing.Shapes)) {
		d.partial = true
		return d
	}
	// The same stretch as for the canvas's text, so that marks and ticks agree.
	onPage := matrix{d.box.W / node.Drawing.Width, 0, 0, d.box.H / node.Drawing.Height, d.box.X, d.box.Y}
	for shapes := node.Drawing.Shapes; len(shapes) > 0; {
		first, brush := shapes[0], pen{}
		if len(shapes) > 1 && paintTogether(first, shapes[1]) {
			p.dip(&brush, shapes[1], onPage.scale())
			shapes = shapes[1:]
		}
		p.dip(&brush, first, onPage.scale())
		shapes = shapes[1:]
		clip := d.box
		if c := first.Clip; c != nil {
			clip = clip.Intersect(bounds([]point{onPage.apply(point{c.X, c.Y}), onPage.apply(point{c.Right(), c.Bottom()})}))
		}
		d.add(i, parsePath(first.Path), onPage.times(first.Matrix), brush, clip)
	}
	return d
}

// paintTogether reports whether two shapes are the fill and the stroke of one path.
func paintTogether(a, b capture.Shape) bool {
	return a.Path == b.Path && a.Matrix == b.Matrix && (a.LineWidth == 0) != (b.LineWidth == 0)
}

// dip gives a pen the fill or the stroke of a shape.
func (p *page) dip(brush *pen, shape capture.Shape, scale float64) {
	shade := p.colour(shape.Color).faded(shape.Alpha)
	if shape.LineWidth == 0 {
		brush.fill = shade
		return
	}
	brush.stroke, brush.width, brush.offset = shade, shape.LineWidth*scale, shape.DashOffset*scale
	brush.dashes = collect(shape.Dash, func(dash float64) float64 { return dash * scale })
}
