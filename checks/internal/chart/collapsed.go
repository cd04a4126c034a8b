package chart

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

const (
	// collapsedSize is the height or width below which nothing of a chart can be seen.
	collapsedSize = 4
	// chartLetters and chartNodes are the least text and nodes of a drawing that has axes.
	chartLetters, chartNodes = 16, 12
)

// mayHaveCollapsed finds a drawing of which no height or no width shows, and an element that waits for
// a height before it gets its drawing.
func (p *page) mayHaveCollapsed(i int) bool {
	node := &p.Nodes[i]
	if node.Tag == "canvas" || node.Tag == "svg" && max(node.Box.W, node.Box.H) >= smallestPlot {
		seen := node.Box.Intersect(p.Reach(i))
		return min(seen.W, seen.H) < collapsedSize
	}
	hollow := node.Box.H == 0 && node.Box.W >= smallestPlot && p.isBare(i)
	return hollow && strings.Contains(node.Attrs["style"], "height: 100%") && chartWord.MatchString(node.Attrs["class"])
}

// collapsedCharts returns the charts that have no height or no width, though the card around them is open.
func (p *page) collapsedCharts(elements []int) (charts []Chart) {
	reported := map[int]bool{}
	for _, i := range elements {
		for _, d := range directions {
			flat := p.flatAround(i, d)
			if flat < 0 || reported[flat] || !p.wasChart(i) || p.isClosedPanel(flat, i, d) {
				continue
			}
			reported[flat] = true
			box := p.Nodes[flat].Box
			titles := p.cardOf(&site{node: flat, box: box}).titles(box)
			charts = append(charts, Chart{Node: flat, Box: box, Titles: publicLabels(titles), Empty: "has no " + lengthNames[d].property})
		}
	}
	return charts
}

// flatAround returns the outermost element at or around a node that has no length in a direction, if
// that is in the flow of the page, in sight, and large the other way. Else it returns -1.
func (p *page) flatAround(i int, d direction) int {
	flat := -1
	for at := i; at > 0; at = p.Nodes[at].Parent {
		node := &p.Nodes[at]
		if node.Style != nil && node.Tag != "body" && d.along(node.Box).size() < collapsedSize {
			flat = at
		}
	}
	if flat < 0 {
		return -1
	}
	box, reach := p.Nodes[flat].Box, p.Reach(flat)
	inSight := !reach.Empty() && apart(box, reach) == 0
	if !inSight || p.isLifted(flat) || d.across(box).size() < smallestPlot {
		return -1
	}
	return flat
}

// isLifted reports whether an element is taken out of the flow of the page.
func (p *page) isLifted(i int) bool {
	position := p.Nodes[i].Style.Position
	return position == "absolute" || position == "fixed"
}

// wasChart reports whether there is evidence that a collapsed element is a chart: labels drawn in it,
// its name, or a script that sized it to nothing and then drew.
func (p *page) wasChart(i int) bool {
	node := &p.Nodes[i]
	if node.Tag == "svg" && !slices.ContainsFunc(p.Nodes[i:p.End(i)], isShown) {
		return false
	}
	labelled := p.lettersIn(i) >= chartLetters && p.size(i) >= chartNodes
	sizedAway := node.Drawing != nil && node.Drawing.Used && node.Drawing.Width*node.Drawing.Height == 0
	return labelled || sizedAway || p.namedChart(i)
}

func isShown(node capture.Node) bool {
	return slices.Contains([]string{"text", "rect", "path"}, node.Tag) && node.Style != nil && node.Box.W > 0
}

// isClosedPanel reports whether a flat element is folded away on purpose: it has more than the chart
// in it, it can slide open, it says so, or a control stands before it.
func (p *page) isClosedPanel(flat, chart int, d direction) bool {
	node := &p.Nodes[flat]
	if node.Style.OverflowY == "visible" {
		return d.along(p.Nodes[chart].Box).size() >= collapsedSize
	}
	slides := leadingNumber(node.Style.TransitionDuration) > 0
	saysSo := node.Attrs["aria-hidden"] == "true" || p.Has(flat, "inert") || node.Attrs["data-state"] == "closed"
	if slides || saysSo || p.lettersIn(flat) > p.lettersIn(chart) {
		return true
	}
	for i := max(node.Parent, flat-barNodes); i < flat; i++ {
		clickable := p.Nodes[i].Style != nil && p.Nodes[i].Style.Cursor == "pointer"
		if clickable || p.IsControl(i) || p.Has(i, "aria-expanded") {
			return true
		}
	}
	return false
}
