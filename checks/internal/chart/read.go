package chart

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// largestIcon is the size up to which a drawing is no chart.
const largestIcon = 32

// iconUnits is the side of the square on which icons are drawn, however large they are then shown.
const iconUnits = 24

// page is a scene with what has been worked out about it.
type page struct {
	*scene.Scene
	locale      string
	style       lex.Style
	backgrounds map[*capture.Style]*background
	amounts     map[string]*amount
	// letters counts the bytes of rendered text before each node, and pictures the images and fields.
	letters, pictures []int
	// sites are the places where there may be a chart, in the order of their nodes.
	sites []*site
}

// site is a drawing, or a group of coloured boxes, that may be a chart.
type site struct {
	node int
	box  capture.Rect
	// One of drawing and bars is set.
	drawing *drawing
	bars    *barSet
	// doubtful is set for one that is more likely to be layout. It keeps no labels from the others.
	doubtful bool
}

// Read returns the charts of a page, in the order of the document. Locale says how its numbers are written.
func Read(s *scene.Scene, locale string) (charts []Chart) {
	if len(s.Nodes) == 0 {
		return nil
	}
	p := &page{Scene: s, locale: locale, backgrounds: map[*capture.Style]*background{}, amounts: map[string]*amount{}}
	p.style, _ = lex.StyleOf(locale)
	found := p.survey()
	all := slices.Concat(found.drawings, p.barSites(found.boxes))
	all = sortedBy(all, func(at *site) float64 { return float64(at.node) })
	p.sites = filter(all, func(at *site) bool { return !at.doubtful })
	for _, at := range all {
		if at.drawing != nil {
			charts = append(charts, p.readDrawing(at)...)
		} else {
			charts = append(charts, p.readBoxes(at)...)
		}
	}
	charts = append(charts, p.collapsedCharts(found.collapsed)...)
	charts = append(charts, p.unfilledCharts(found.unfilled)...)
	charts = append(charts, p.bareCards(found.headings, charts)...)
	return sortedBy(charts, func(c Chart) float64 { return float64(c.Node) })
}

// survey is what one pass over the page finds.
type survey struct {
	drawings []*site
	// boxes are the elements that may be bars, collapsed those that may be charts of no height, and unfilled those
	// that may be waiting for a chart.
	boxes, collapsed, unfilled []int
	// headings are all that their cards hold.
	headings []int
}

func (p *page) survey() (found survey) {
	p.countContent()
	for i := 0; i < len(p.Nodes); i++ {
		node := &p.Nodes[i]
		if node.Tag == "" || node.Style == nil {
			continue
		}
		drawn := node.Tag == "svg" || node.Tag == "canvas"
		switch {
		case p.Hidden(i) != "":
		case p.mayHaveCollapsed(i):
			found.collapsed = append(found.collapsed, i)
		case drawn || p.background(node.Style).conic:
			if d := p.drawingOf(i); d != nil {
				found.drawings = p.addLayer(found.drawings, d)
			}
		case p.isHeading(i) && p.headsNothing(i):
			found.headings = append(found.headings, i)
		case p.isUnfilled(i):
			found.unfilled = append(found.unfilled, i)
		case p.mayBeBar(i):
			found.boxes = append(found.boxes, i)
		}
		if drawn {
			i = p.End(i) - 1
		}
	}
	return found
}

// addLayer adds a drawing. One that lies exactly over the last, beside it in the tree, is a layer of that.
func (p *page) addLayer(sites []*site, d *drawing) []*site {
	if len(sites) > 0 {
		under, parent := last(sites).drawing, p.Nodes[d.node].Parent
		if under.box == d.box && (under.node == parent && under.layered || p.Nodes[under.node].Parent == parent) {
			d = &drawing{node: parent, box: d.box, figures: append(under.figures, d.figures...), partial: under.partial || d.partial, layered: true}
			sites = sites[:len(sites)-1]
		}
	}
	return append(sites, &site{node: d.node, box: d.box, drawing: d, doubtful: !d.mayPlot()})
}

func (p *page) countContent() {
	p.letters, p.pictures = make([]int, len(p.Nodes)+1), make([]int, len(p.Nodes)+1)
	for i := range p.Nodes {
		p.letters[i+1], p.pictures[i+1] = p.letters[i], p.pictures[i]
		if node := &p.Nodes[i]; node.Style != nil {
			switch node.Tag {
			case "":
				if p.Hidden(i) == "" {
					p.letters[i+1] += len(strings.TrimSpace(node.Text))
				}
			case "img", "svg", "canvas", "video", "iframe", "input", "select", "textarea":
				p.pictures[i+1]++
			}
		}
	}
}

func (p *page) lettersIn(i int) int  { return p.letters[p.End(i)] - p.letters[i] }
func (p *page) picturesIn(i int) int { return p.pictures[p.End(i)] - p.pictures[i] }

// isBare reports whether an element holds no text, no picture and no field.
func (p *page) isBare(i int) bool { return p.lettersIn(i)+p.picturesIn(i) == 0 }

// drawingOf is nil for an icon, and for what is out of sight.
func (p *page) drawingOf(i int) *drawing {
	node := &p.Nodes[i]
	if seen := node.Box.Intersect(p.Reach(i)); seen.Empty() || max(seen.W, seen.H) <= largestIcon {
		return nil
	}
	switch node.Tag {
	case "svg":
		if view := viewSize(node); view.x == view.y && view.x <= iconUnits && view.x >= iconUnits/2 {
			return nil
		}
		return p.svgDrawing(i)
	case "canvas":
		return p.canvasDrawing(i)
	}
	if b := p.background(node.Style); len(b.bands) > 0 {
		return p.conicDrawing(i, b)
	}
	return nil
}

// decimalMark is the mark that starts decimals in the locale, or else in the language that the page states.
func (p *page) decimalMark() string {
	tag, _ := language.Parse(cmp.Or(p.locale, p.Nodes[0].Attrs["lang"]))
	if strings.Contains(message.NewPrinter(tag).Sprintf("%.1f", 0.5), ",") {
		return ","
	}
	return "."
}
