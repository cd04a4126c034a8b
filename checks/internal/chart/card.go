package chart

import (
	"cmp"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// cardNodes is how many nodes may stand around a chart in its card, and cardDepth how many elements deep it may lie there.
	cardNodes, cardDepth = 400, 7
	// cardReach is how far, in pixels, a label may be from its chart.
	cardReach = 700
)

// card is the part of the page that belongs to one chart: the largest element around it that holds no
// other, or a smaller one that is set off from the rest.
type card struct {
	*page
	site    *site
	element int
	texts   []*label
	legend  []*entry
}

func (p *page) cardOf(at *site) *card {
	c := &card{page: p, site: at, element: at.node}
	for range cardDepth {
		outer := p.Nodes[c.element].Parent
		if outer <= 0 || c.setOff() || p.size(outer)-p.size(at.node) > cardNodes || p.holdsOther(outer, at) {
			break
		}
		c.element = outer
	}
	c.texts = filter(p.labels(c.element), func(l *label) bool { return p.Within(l.node(), at.node) || apart(l.Box, at.box) <= cardReach })
	return c
}

func (p *page) size(i int) int { return p.End(i) - i }

// setOff reports whether the card is a unit of the page with words of its own.
func (c *card) setOff() bool {
	i := c.element
	if c.lettersIn(i) == c.lettersIn(c.site.node) && (c.site.bars == nil || !c.holdsHeading(i)) {
		return false
	}
	switch c.Nodes[i].Tag {
	case "section", "article", "figure", "li", "tr":
		return true
	}
	box, plot := c.Nodes[i].Box, c.site.box
	return c.Framed(i) && box.H > plot.H+2*lineHeight || c.holdsHeading(i) && box.H > plot.H
}

// lineHeight is about that of a label.
const lineHeight = 16

func (p *page) isHeading(i int) bool {
	switch p.Nodes[i].Tag {
	case "h1", "h2", "h3", "h4", "h5", "h6", "figcaption", "caption", "legend":
		return true
	}
	return p.Nodes[i].Attrs["role"] == "heading"
}

// holdsHeading looks only at the start of an element, where its own heading is.
func (p *page) holdsHeading(element int) bool {
	const headNodes = 16
	for i := element; i < min(p.End(element), element+headNodes); i++ {
		if p.isHeading(i) {
			return true
		}
	}
	return false
}

// holdsOther reports whether an element has a chart beside one. Two that lie over each other share their labels.
func (p *page) holdsOther(element int, at *site) bool {
	first, _ := slices.BinarySearchFunc(p.sites, element, func(s *site, node int) int { return cmp.Compare(s.node, node) })
	for _, other := range p.sites[first:] {
		if !p.Within(other.node, element) {
			break
		}
		if other != at && other.box.Intersect(at.box).Empty() {
			return true
		}
	}
	return false
}

// fresh returns a copy of the card in which to try one reading.
func (c *card) fresh() *card {
	copied := *c
	copied.texts = collect(c.texts, func(l *label) *label {
		own := *l
		own.Nodes = slices.Clip(l.Nodes)
		return &own
	})
	return &copied
}

// free returns the texts that have no part in the chart yet.
func (c *card) free() []*label { return filter(c.texts, (*label).free) }

// hasFigureNear reports whether a text with a digit stands near a box.
func (c *card) hasFigureNear(box capture.Rect, reach float64) bool {
	return slices.ContainsFunc(c.texts, func(l *label) bool { return l.hasDigit() && apart(l.Box, box) <= reach })
}

// commonAncestor returns the smallest element that holds two nodes.
func (p *page) commonAncestor(a, b int) int {
	return max(p.Closest(a, func(i int) bool { return p.Within(b, i) }), 0)
}
