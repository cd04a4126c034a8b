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
	// parts are the element, and those beside it that go with it where it shares its parent with other charts.
	parts  []int
	texts  []*label
	legend []*entry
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
	c.parts = []int{c.element}
	if p.lettersIn(c.element) == p.lettersIn(at.node) && !c.holdsHeading(c.element) {
		c.parts = slices.Concat(c.neighbour(p.previous), c.parts, c.neighbour(p.next))
	}
	for _, part := range c.parts {
		c.texts = append(c.texts, p.labels(part)...)
	}
	c.texts = filter(c.texts, func(l *label) bool { return p.Within(l.node(), at.node) || apart(l.Box, at.box) <= cardReach })
	return c
}

// neighbour returns the element on one side of the card if it is a line of text or a legend that stands
// nearer to the card than to what comes beyond it.
func (c *card) neighbour(step func(int) int) []int {
	i := step(c.element)
	if i < 0 || c.size(i) > barNodes || c.holdsOther(i, c.site) {
		return nil
	}
	box := c.Nodes[i].Box
	gap := apart(box, c.Nodes[c.element].Box)
	if gap > lineHeight || i > c.element && c.holdsHeading(i) {
		return nil
	}
	if beyond := step(i); beyond >= 0 && c.holdsOther(beyond, c.site) && apart(box, c.Nodes[beyond].Box) < gap {
		return nil
	}
	return []int{i}
}

// previous returns the element before one that has a box, or -1.
func (p *page) previous(i int) int {
	parent := p.Nodes[i].Parent
	for i > parent+1 {
		if i = p.childToward(parent, i-1); p.hasBox(i) {
			return i
		}
	}
	return -1
}

// next returns the element after one that has a box, or -1.
func (p *page) next(i int) int {
	parent := p.Nodes[i].Parent
	for i = p.End(i); parent >= 0 && i < p.End(parent); i = p.End(i) {
		if p.hasBox(i) {
			return i
		}
	}
	return -1
}

func (p *page) hasBox(i int) bool { return p.Nodes[i].Tag != "" && !p.Nodes[i].Box.Empty() }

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

// showing returns a copy of the card with another drawing in it.
func (c *card) showing(d *drawing) *card {
	copied, at := *c, *c.site
	at.drawing, copied.site = d, &at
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
