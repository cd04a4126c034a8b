package chart

import (
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// maxTitles is the most texts before a chart that are taken to say what it shows, and longestTitle their most bytes.
	maxTitles, longestTitle = 3, 120
	// headingReach is how many nodes before its card the heading of a chart may stand.
	headingReach = 300
)

// titles returns the texts that say what the chart in a box shows, the nearest first.
func (c *card) titles(box capture.Rect) []*label {
	isHead := func(l *label) bool { return c.Closest(l.node(), c.isHeading) >= c.parts[0] }
	above := filter(c.free(), func(l *label) bool {
		inControl := c.Closest(l.node(), c.IsControl) > c.element
		before := middle(l.Box).y < box.Y || !l.drawn && l.node() < c.site.node || isHead(l)
		return l.wordy() && len(l.Text) <= longestTitle && !inControl && before
	})
	above = sortedBy(above, func(l *label) float64 { return ys(l.Box).gap(ys(box)) })
	titles := slices.Clone(above[:min(len(above), maxTitles)])
	if at := slices.IndexFunc(above, isHead); at >= maxTitles {
		titles = append(titles, above[at])
	} else if at < 0 {
		titles = append(titles, c.headingBefore()...)
	}
	// A subtitle stands nearer to the chart than its title, and says less.
	isSubtitle := func(l *label) float64 {
		return oneIf(!isHead(l) && slices.ContainsFunc(titles, func(o *label) bool {
			return o.Box.Y < l.Box.Y && apart(o.Box, l.Box) < lineHeight && (isHead(o) || o.Box.H > l.Box.H+snap)
		}))
	}
	return append(c.columnHeader(), sortedBy(titles, isSubtitle)...)
}

// headingBefore returns the heading under which the card stands. That of another card does not count.
func (c *card) headingBefore() []*label {
	for i := c.element - 1; i > max(c.element-headingReach, 0); i-- {
		if !c.isHeading(i) || c.Hidden(i) != "" {
			continue
		}
		branch := c.childToward(c.commonAncestor(i, c.element), i)
		if c.Nodes[branch].Box.H <= c.Nodes[i].Box.H+headRoom {
			return c.labels(i)
		}
	}
	return nil
}

// headRoom is the height that a subtitle and a toolbar add to a heading.
const headRoom = 4 * lineHeight

// childToward returns the child of an element that holds a node, or the element if it is that node.
func (p *page) childToward(element, node int) int {
	if child := p.Closest(node, func(i int) bool { return p.Nodes[i].Parent == element }); child >= 0 {
		return child
	}
	return element
}

// columnHeader returns the header of the table's column that the marks lie in.
func (c *card) columnHeader() []*label {
	mark := c.site.node
	if c.site.bars != nil {
		mark = c.site.bars.lanes[0].node()
	}
	tagged := func(tag string) func(int) bool { return func(i int) bool { return c.Nodes[i].Tag == tag } }
	cell, table := c.Closest(mark, tagged("td")), c.Closest(mark, tagged("table"))
	if cell < 0 || table < 0 {
		return nil
	}
	for i := table; i < min(cell, table+headingReach); i++ {
		box := c.Nodes[i].Box
		if c.Nodes[i].Tag == "th" && xs(box).has(middle(c.Nodes[cell].Box).x) && box.Y < c.Nodes[cell].Box.Y {
			return c.labels(i)
		}
	}
	return nil
}
