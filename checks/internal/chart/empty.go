package chart

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

const (
	// smallestPlot is the least width, and half of it the least height, of a blank area that is meant for a chart.
	smallestPlot = 160
	// collapsedHeight is the height below which nothing of a chart can be seen.
	collapsedHeight = 4
	// narrowScreen is the width below which a table may squeeze out its column of bars to keep its figures.
	narrowScreen = 600
	// namingDepth is how many elements, from a drawing outward, may say that it is a chart.
	namingDepth = 3
)

var (
	chartWord = regexp.MustCompile(`(?i)chart|graph(?:[^i]|$)|plot|histogram|diagramm|doughnut|donut|sparkline`)
	// meantLength finds a length in a style that is not zero, or that a script failed to work out.
	meantLength = regexp.MustCompile(`(?:^|[;\s])(width|height|--[\w-]+)\s*:\s*(?:[\d.]*[1-9]|NaN|undefined|Infinity)`)
)

// namedChart reports whether the markup calls a drawing a chart, or an element close around it.
func (p *page) namedChart(i int) bool {
	for depth := 0; i > 0 && depth < namingDepth; i, depth = p.Nodes[i].Parent, depth+1 {
		attrs := p.Nodes[i].Attrs
		if chartWord.MatchString(strings.ReplaceAll(attrs["id"]+" "+attrs["class"]+" "+attrs["aria-label"], "paragraph", "")) {
			return true
		}
	}
	return false
}

// whyUnseen says why a box shows nothing although the markup gives it a length. It is empty if it shows, or is meant not to.
func (p *page) whyUnseen(b *box, d direction) string {
	node := &p.Nodes[b.node]
	if !b.stated || !b.box.Empty() && b.colour.visible() {
		return ""
	}
	other := [...]string{upward: "width", rightward: "height"}[d]
	meant := slices.ContainsFunc(meantLength.FindAllStringSubmatch(node.Attrs["style"], -1), func(m []string) bool { return m[1] != other })
	switch {
	case !meant || node.Style.Transform != "none":
		return ""
	case d == rightward && p.innerBox(node.Parent).W < snap && p.Viewport.W < narrowScreen:
		return ""
	case !b.colour.visible():
		return "has bars of no colour"
	case b.box.H <= 0 && (d == upward || b.box.W > 0):
		return "has bars of no height"
	}
	return "has bars of no width"
}

// whyEmpty says why none of a group of bars can be seen.
func (p *page) whyEmpty(boxes []*box, set *barSet) string {
	at := slices.IndexFunc(boxes, func(b *box) bool { return b.unseen != "" })
	if at < 0 || slices.ContainsFunc(boxes, func(b *box) bool { return !b.box.Empty() && b.colour.visible() }) {
		return ""
	}
	// Unpainted boxes of one size only make room.
	styles := groups(boxes, func(b *box) string { return p.Nodes[b.node].Attrs["style"] })
	failed := strings.Contains(p.Nodes[boxes[at].node].Attrs["style"], "NaN") || boxes[at].colour.visible()
	if !set.tracked() && (len(set.lanes) < 3 || len(styles) < 3 && !failed) || p.hasPaintBeside(boxes[at]) {
		return ""
	}
	return boxes[at].unseen
}

// hasUnfilledShares finds tracks that are all empty, though the one number in each row is a share that is not zero.
func (p *plot) hasUnfilledShares() bool {
	if len(p.slots) < 2 || !p.tracked() || slices.ContainsFunc(p.segments(), func(f *figure) bool { return !f.box.Empty() }) {
		return false
	}
	return every(p.slots, func(s *slot) bool {
		figures := filter(s.texts, (*label).hasDigit)
		return len(figures) == 1 && figures[0].numeric() && figures[0].amount.unit == "%" && figures[0].amount.pointed >= 1
	})
}

// hasPaintBeside reports whether something else is drawn next to a box that shows nothing, which may then be a spacer.
func (p *page) hasPaintBeside(b *box) bool {
	parent := p.Nodes[b.node].Parent
	for i := parent + 1; i < min(p.End(parent), parent+cardNodes); i++ {
		node := &p.Nodes[i]
		if node.Tag != "" && p.Hidden(i) == "" && min(node.Box.W, node.Box.H) >= thinnestBox && (p.Framed(i) || p.picturesIn(i) > 0) {
			return true
		}
	}
	return false
}

// markless returns the chart that a drawing is in which no marks were found: an empty one, or one that cannot be read.
func (c *card) markless(unread string, besideOther bool) (Chart, bool) {
	if besideOther {
		return Chart{}, false
	}
	d := c.site.drawing
	chart := Chart{Node: d.node, Box: d.box}
	own := filter(c.free(), func(l *label) bool { return l.drawn && c.Within(l.node(), d.node) })
	axes := 0
	for _, dir := range directions {
		for _, a := range c.axesAmong(filter(own, (*label).free), dir, d.rules) {
			if len(a.ticks) > 2 && (dir == upward || a.ruled) {
				chart.Ticks, axes = append(chart.Ticks, publicLabels(a.ticks)...), axes+1
				take(a.ticks...)
			}
		}
	}
	c.findLegend(d.figures, nil, c.free())
	categories := edgeLabels(filter(own, (*label).free), d.box)
	take(categories...)
	chart.Categories, chart.Legend = publicLabels(categories), c.legendLabels()
	ink, ruled := c.hasInk(), len(d.all(ruleForm)) > 0
	large := d.box.W >= smallestPlot && d.box.H >= smallestPlot/2
	named := c.namedChart(d.node)
	framed := axes > 0 && (ruled || len(categories) > 0) || ruled && (len(categories) > 0 && named || len(categories) > 2 && d.box.H >= smallestPlot*3/4)
	drawnLegend := len(c.legend) > 1 && c.legend[0].name.drawn
	switch {
	case !large && axes == 0:
		return chart, false
	case ink || d.partial:
		chart.Unread = unread
		if unread == "" {
			chart.Unread = "its marks are of a kind that is not read"
		}
		if d.partial {
			chart.Unread = "it is drawn in a way that leaves no trace"
		}
		chart.Titles = publicLabels(c.titles(d.box))
		return chart, axes > 0 || unread != "" && len(categories) > 2 && d.isShaded() || named && (d.partial || len(own) > 2)
	case c.explainsItself() || c.isOverlay(d.node):
		return chart, false
	case framed || drawnLegend:
		chart.Empty = "has no marks"
	case named && len(own) <= 2 && c.standsAlone():
		chart.Empty = "is blank"
	default:
		return chart, false
	}
	chart.Titles = publicLabels(c.titles(d.box))
	return chart, true
}

// isShaded reports whether a drawing has boxes of more colours than a plan of seats or a calendar has.
func (d *drawing) isShaded() bool {
	return len(groups(d.all(boxForm), func(f *figure) colour { return f.colour })) > largestGroup
}

// edgeLabels returns the longest even line of labels along the bottom of a drawing, or down its left side.
func edgeLabels(texts []*label, box capture.Rect) []*label {
	row := longest(clusters(filter(texts, func(l *label) bool { return l.Box.Y > middle(box).y }), aligned, func(l *label) float64 { return l.Box.Y }))
	row = sortedBy(row, anchor)
	left := filter(texts, func(l *label) bool { return l.Box.Right() < middle(box).x })
	column := longest(slices.Concat(clusters(left, aligned, func(l *label) float64 { return l.Box.Right() }), clusters(left, aligned, func(l *label) float64 { return l.Box.X })))
	if line := longest([][]*label{row, column}); len(line) > 1 {
		return line
	}
	return nil
}

// hasInk reports whether a drawing has anything in it but rules, grounds and the samples of its legend.
func (c *card) hasInk() bool {
	d := c.site.drawing
	samples := map[*figure]bool{}
	for _, e := range c.legend {
		for _, f := range e.samples {
			samples[f] = true
		}
	}
	return slices.ContainsFunc(d.figures, func(f *figure) bool {
		switch {
		case samples[f] || f.form == boxForm && (d.isBackdrop(f) || f.box.Empty()):
			return false
		case f.form == ruleForm:
			return !f.colour.muted() && !f.dashed
		case f.form == sectorForm:
			return f.sweep > 0 && (!f.whole() || !f.colour.grey())
		}
		return true
	})
}

// explainsItself reports whether words in the middle of a drawing say why it is empty.
func (c *card) explainsItself() bool {
	centre := middle(c.site.box)
	return slices.ContainsFunc(c.free(), func(l *label) bool {
		return l.wordy() && strings.Contains(l.Text, " ") && !l.hasDigit() && apart(l.Box, around(centre, 0)) < lineHeight*1.5
	})
}

// isOverlay finds a layer over or under other content, such as one for connectors, confetti or a pointer.
func (p *page) isOverlay(i int) bool {
	parent := p.Nodes[i].Parent
	if position := p.Nodes[i].Style.Position; position != "absolute" && position != "fixed" {
		return false
	}
	return p.Nodes[i].Style.Position == "fixed" || p.picturesIn(parent) > 1 || p.lettersIn(parent) > p.lettersIn(i)
}

// standsAlone reports whether nothing else is drawn in the place of a blank drawing.
func (c *card) standsAlone() bool {
	return !slices.ContainsFunc(c.sites, func(o *site) bool { return o.node != c.site.node && !o.box.Intersect(c.site.box).Empty() })
}

// mayHaveCollapsed finds a drawing of which no height shows, and an element that is to get one.
func (p *page) mayHaveCollapsed(i int) bool {
	node := &p.Nodes[i]
	if node.Tag == "svg" || node.Tag == "canvas" {
		seen := ys(node.Box).shared(ys(p.Reach(i)))
		return seen < collapsedHeight && (node.Tag == "canvas" || node.Box.W >= smallestPlot)
	}
	hollow := node.Box.H == 0 && node.Box.W >= smallestPlot && p.picturesIn(i) == 0 && p.lettersIn(i) == 0
	return hollow && strings.Contains(node.Attrs["style"], "height: 100%") && chartWord.MatchString(node.Attrs["class"])
}

// collapsedCharts returns the charts that have no height, though the card around them is open.
func (p *page) collapsedCharts(elements []int) (charts []Chart) {
	done := -1
	for _, i := range elements {
		flat := i
		for at := i; at > 0 && at >= i-cardNodes; at = p.Nodes[at].Parent {
			if node := &p.Nodes[at]; node.Style != nil && node.Box.H < collapsedHeight {
				flat = at
			}
		}
		box := p.Nodes[flat].Box
		open := box.H < collapsedHeight && box.W >= smallestPlot && !p.Reach(flat).Empty() && apart(box, p.Reach(flat)) == 0
		if flat == done || !open || !p.wasChart(i) || p.isClosedPanel(flat, i) {
			continue
		}
		done = flat
		c := p.cardOf(&site{node: flat, box: box})
		charts = append(charts, Chart{Node: flat, Box: box, Titles: publicLabels(c.titles(box)), Empty: "has no height"})
	}
	return charts
}

// wasChart reports whether there is evidence that a collapsed element is a chart: labels drawn in it, or its name.
func (p *page) wasChart(i int) bool {
	node := &p.Nodes[i]
	if node.Tag == "svg" && (p.End(i) == i+1 || !slices.ContainsFunc(p.Nodes[i:p.End(i)], isShown)) {
		return false
	}
	labelled := p.lettersIn(i) > barLetters/4 && p.size(i) > 2*frameVertices
	return labelled || p.namedChart(i) || node.Drawing != nil && node.Drawing.Used && node.Attrs["height"] == "0"
}

func isShown(node capture.Node) bool {
	return node.Style != nil && (node.Tag == "text" || node.Tag == "rect" || node.Tag == "path") && node.Box.W > 0
}

// isClosedPanel reports whether a flat element is folded away on purpose: it has more than the chart
// in it, it can slide open, or a control stands before it.
func (p *page) isClosedPanel(flat, chart int) bool {
	node := &p.Nodes[flat]
	if node.Style.OverflowY == "visible" && p.Nodes[chart].Box.H < collapsedHeight {
		return false
	}
	slides := leadingNumber(node.Style.TransitionDuration) > 0
	hidden := node.Attrs["aria-hidden"] == "true" || p.Has(flat, "inert") || node.Attrs["data-state"] == "closed"
	if slides || hidden || p.lettersIn(flat) > p.lettersIn(chart) {
		return true
	}
	for i := max(node.Parent, flat-barNodes); i < flat; i++ {
		if p.IsControl(i) || p.Has(i, "aria-expanded") || p.Nodes[i].Style != nil && p.Nodes[i].Style.Cursor == "pointer" {
			return true
		}
	}
	return false
}
