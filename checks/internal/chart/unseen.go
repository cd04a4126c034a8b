package chart

import (
	"slices"
	"strings"
)

const (
	// narrowScreen is the width below which a table may squeeze out its column of bars to keep its figures.
	narrowScreen = 600
	// unseenBars is the least number of bars without tracks whose absence makes a chart empty.
	unseenBars = 3
)

func (f *figure) shows() bool { return !f.box.Empty() && f.colour.visible() }

// whyUnseen says why a box shows nothing although the markup gives it a length. It is empty if it shows, or is meant not to.
func (p *page) whyUnseen(b *box, d direction) string {
	node := &p.Nodes[b.node]
	switch {
	case !b.stated || b.shows():
		return ""
	case !p.meansLength(b.node, d) || node.Style.Transform != "none":
		return ""
	case p.innerBox(node.Parent).W < snap && p.Viewport.W < narrowScreen:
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
	if at < 0 || slices.ContainsFunc(boxes, (*box).shows) || p.hasPaintBeside(boxes[at]) {
		return ""
	}
	// Unpainted boxes of one size only make room.
	style := func(b *box) string { return p.Nodes[b.node].Attrs["style"] }
	meant := boxes[at].colour.visible() || strings.Contains(style(boxes[at]), "NaN") || len(groups(boxes, style)) >= unseenBars
	if set.tracked() || meant && len(set.lanes) >= unseenBars || every(boxes, p.isFlatShare) {
		return boxes[at].unseen
	}
	return ""
}

// isFlatShare finds a coloured box of no height that takes a share of the width: of a divided bar, or of a track.
func (p *page) isFlatShare(b *box) bool {
	parent := p.Nodes[b.node].Parent
	inBar := p.fillOf(parent).visible() || p.Nodes[parent].Style.Display == "flex"
	return b.colour.visible() && b.box.W > 0 && b.box.H <= 0 && inBar && p.Nodes[parent].Box.H < thinnestBox && p.meansLength(b.node, rightward)
}

// hasPaintBeside reports whether something else is drawn next to a box that shows nothing, which may then be a spacer.
func (p *page) hasPaintBeside(b *box) bool {
	parent := p.Nodes[b.node].Parent
	for i := parent + 1; i < min(p.End(parent), parent+cardNodes); i++ {
		node := &p.Nodes[i]
		drawn := node.Tag != "" && p.Hidden(i) == "" && min(node.Box.W, node.Box.H) >= thinnestBox
		if drawn && p.lettersIn(i) == 0 && (p.Framed(i) || p.picturesIn(i) > 0) {
			return true
		}
	}
	return false
}

// isFlat reports whether the plot has only bars, and none of them has a length.
func (p *plot) isFlat() bool {
	return len(p.lanes) > 0 && len(p.lines) == 0 && every(p.segments(), func(f *figure) bool { return p.along(f.box).size() < snap })
}

// whyFlatIsEmpty is empty unless bars without length cannot stand for zeros.
func (p *plot) whyFlatIsEmpty() string {
	switch {
	case !p.isFlat():
		return ""
	case p.hasUnfilledShares():
		return "has only empty tracks"
	case !p.based && len(p.axes) > 0:
		return "has bars of no " + lengthNames[p.direction].property
	}
	return ""
}

// hasUnfilledShares finds tracks that are all empty, though the one number in each row is a share that is not zero.
func (p *plot) hasUnfilledShares() bool {
	if len(p.slots) < 2 || !p.tracked() || slices.ContainsFunc(p.segments(), (*figure).shows) {
		return false
	}
	return every(p.slots, func(s *slot) bool {
		figures := filter(s.texts, (*label).hasDigit)
		return len(figures) == 1 && figures[0].unit() == "%" && figures[0].amount.pointed >= 1
	})
}
