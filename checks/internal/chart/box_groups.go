package chart

import (
	"math"
	"slices"
)

// rowDepth is how many elements deep a bar may lie in the element that holds all of its chart's bars.
const rowDepth = 8

// rowNodes is the most nodes in the element of one category.
const rowNodes = 200

// kin is what the bars of one chart have in common.
type kin struct {
	depth     int
	tag       string
	thickness float64
	tracked   bool
}

// barSites gathers coloured elements into the groups that may be charts.
func (p *page) barSites(elements []int) (sites []*site) {
	var sets []*site
	for _, d := range directions {
		boxes := p.boxesOf(elements, d)
		spreadStated(p, boxes)
		for _, alike := range groups(boxes, func(b *box) kin { return p.kinOf(b, d) }) {
			g := gatherer{page: p, direction: d}
			g.emit(g.gather(sortedBy(alike, func(b *box) float64 { return float64(b.holder()) })))
			sets = append(sets, g.sites...)
		}
	}
	// An element that can be read in both directions belongs to the larger chart.
	used := map[int]bool{}
	for _, at := range sortedBy(sets, func(at *site) float64 {
		return -at.bars.score() * (1 + oneIf(at.bars.stated) + oneIf(at.bars.tracked()))
	}) {
		figures := at.bars.figures()
		if slices.ContainsFunc(figures, func(f *figure) bool { return used[f.node] }) {
			continue
		}
		for _, f := range figures {
			used[f.node] = true
		}
		sites = append(sites, at)
	}
	return sites
}

// spreadStated counts the segment that takes what is left of a bar as stated, like those beside it.
func spreadStated(p *page, boxes []*box) {
	parents := map[int]bool{}
	for _, b := range boxes {
		if b.stated {
			parents[p.Nodes[b.node].Parent] = true
		}
	}
	for _, b := range boxes {
		if node := &p.Nodes[b.node]; parents[node.Parent] && node.Style.Position == "static" && p.Nodes[node.Parent].Style != nil {
			b.stated = b.stated || p.Nodes[node.Parent].Style.Display == "flex" && !swatchSized(b.box)
		}
	}
}

func (p *page) kinOf(b *box, d direction) kin {
	holder := b.holder()
	k := kin{tag: p.Nodes[holder].Tag, tracked: b.track != nil}
	for i := holder; i > 0; i = p.Nodes[i].Parent {
		k.depth++
	}
	// Columns that share out a width may differ in it.
	if d == rightward || !b.stated && b.track == nil {
		k.thickness = math.Round(d.across(p.Nodes[holder].Box).size()) + 1
	}
	return k
}

// gatherer walks up from boxes of one kin, until it has those of one chart.
type gatherer struct {
	*page
	direction
	sites []*site
}

// gather returns the boxes that may yet be part of a larger chart. They are in the order of the document.
func (g *gatherer) gather(boxes []*box) (open []*box) {
	holder := g.commonAncestor(boxes[0].holder(), last(boxes).holder())
	if boxes[0].holder() == last(boxes).holder() {
		return boxes
	}
	var parts [][]*box
	for _, part := range groups(boxes, func(b *box) int { return g.childToward(holder, b.holder()) }) {
		if part = g.gather(part); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	rows := longest(groups(parts, func(part []*box) string { return g.Nodes[g.childToward(holder, part[0].holder())].Tag }))
	for _, part := range parts {
		row := g.childToward(holder, part[0].holder())
		alike := g.Nodes[row].Tag == g.Nodes[g.childToward(holder, rows[0][0].holder())].Tag
		if alike && g.isRow(row, part) {
			open = append(open, part...)
		} else {
			g.emit(part)
		}
	}
	if len(open) > 0 && !g.isCluster(open) {
		g.emit(open)
		return nil
	}
	return open
}

// isRow reports whether an element is small and plain enough to be one category of a chart.
func (g *gatherer) isRow(row int, boxes []*box) bool {
	depth := 0
	for i := boxes[0].holder(); i > row; i = g.Nodes[i].Parent {
		depth++
	}
	several := len(lanesOf(collect(boxes, func(b *box) *figure { return b.figure }), g.direction)) > 1
	if !several && len(boxes) > 1 && g.hasOwnLegend(row, boxes) {
		return false
	}
	ownChart := several && g.direction == upward && g.holdsHeading(row)
	return depth < rowDepth && g.size(row) <= rowNodes && !ownChart
}

// hasOwnLegend reports whether a divided bar is a chart by itself, with samples of its colours beside it.
func (g *gatherer) hasOwnLegend(row int, boxes []*box) bool {
	isMark := map[int]bool{}
	for _, b := range boxes {
		isMark[b.node] = true
	}
	return count(g.swatches(row, isMark), func(sample *figure) bool {
		return slices.ContainsFunc(boxes, func(b *box) bool { return b.unlike(sample) <= sameShade })
	}) > 1
}

// isCluster reports whether some boxes may be the bars of one category: stacked, side by side in
// different colours and without names of their own, or in the cells of one row.
func (g *gatherer) isCluster(boxes []*box) bool {
	if len(boxes) > largestGroup*largestGroup {
		return false
	}
	holder := g.commonAncestor(boxes[0].holder(), last(boxes).holder())
	lanes := g.lanes(boxes, holder)
	if len(lanes) == 1 || g.Nodes[holder].Tag == "tr" {
		return true
	}
	if len(lanes) > largestGroup {
		return false
	}
	named := every(lanes, func(l *lane) bool {
		own := l.row
		if own < 0 && l.tracked() {
			own = l.track.node
		}
		return own >= 0 && g.lettersIn(own) > 0 && slices.ContainsFunc(g.labels(own), (*label).wordy)
	})
	return !named && len(groups(lanes, (*lane).colour)) == len(lanes)
}

// lanes sorts boxes by their rows, their tracks and their places.
func (g *gatherer) lanes(boxes []*box, holder int) (lanes []*lane) {
	flat := every(boxes, func(b *box) bool { return g.Nodes[b.holder()].Parent == holder || b.holder() == holder })
	rowOf := func(b *box) int {
		if flat {
			return -1
		}
		return g.childToward(holder, b.holder())
	}
	for _, row := range groups(boxes, rowOf) {
		for _, same := range groups(row, func(b *box) *figure { return b.track }) {
			figures := collect(same, func(b *box) *figure { return b.figure })
			found := lanesOf(figures, g.direction)
			if track := same[0].track; track != nil {
				found = []*lane{{across: g.across(track.box), segments: g.withoutMarkers(figures), track: track}}
			}
			for _, l := range found {
				l.row = rowOf(same[0])
				lanes = append(lanes, g.parted(l)...)
			}
		}
	}
	if flat {
		return sortedBy(lanes, (*lane).place)
	}
	if one := lanesOf(collect(boxes, func(b *box) *figure { return b.figure }), g.direction); len(one) == 1 && boxes[0].track == nil && g.joined(one[0].segments) {
		return one
	}
	return lanes
}

// withoutMarkers leaves out the thin lines and the knobs that mark a point in a track.
func (g *gatherer) withoutMarkers(figures []*figure) []*figure {
	fills := filter(figures, func(f *figure) bool {
		return g.Nodes[f.node].Style.Position != "absolute" || g.along(f.box).size() > max(thickStroke, g.across(f.box).size()+snap)
	})
	if len(fills) == 0 {
		return figures[:1]
	}
	return fills
}

// parted makes a lane of each box where those in one line do not touch.
func (g *gatherer) parted(l *lane) []*lane {
	if l.tracked() || g.joined(l.segments) {
		return []*lane{l}
	}
	return collect(l.segments, func(f *figure) *lane { return &lane{across: l.across, segments: []*figure{f}, row: l.row} })
}

// emit makes sites of boxes, one for each column of a table.
func (g *gatherer) emit(boxes []*box) {
	if len(boxes) == 0 {
		return
	}
	holder := g.commonAncestor(boxes[0].holder(), last(boxes).holder())
	columns := [][]*box{boxes}
	if g.direction == rightward && sideBySideInRow(g.lanes(boxes, holder)) {
		columns = clusters(boxes, 2*snap, func(b *box) float64 { return g.Nodes[g.Nodes[b.node].Parent].Box.X })
	}
	for _, column := range columns {
		column = sortedBy(column, func(b *box) float64 { return float64(b.holder()) })
		holder = g.commonAncestor(column[0].holder(), last(column).holder())
		set := &barSet{direction: g.direction, lanes: g.lanes(column, holder), stated: most(column, func(b *box) bool { return b.stated })}
		if len(set.lanes) == 1 {
			set.lanes[0].row = -1
		}
		g.barsForTracks(set)
		set.findBase()
		g.baseInRows(set)
		set.empty = g.whyEmpty(column, set)
		if set.mayBeChart() {
			g.sites = append(g.sites, &site{node: holder, box: boxOf(set.figures()), bars: set, doubtful: !set.stated && !set.tracked()})
		}
	}
}

func sideBySideInRow(lanes []*lane) bool {
	for i := 1; i < len(lanes); i++ {
		if lanes[i].row == lanes[i-1].row && near(lanes[i].place(), lanes[i-1].place(), snap) {
			return true
		}
	}
	return false
}

// barsForTracks takes tracks for bars if each is given another length, as a budget is behind what was spent.
func (g *gatherer) barsForTracks(set *barSet) {
	if !set.tracked() || spread(collect(set.lanes, func(l *lane) float64 { return g.along(l.track.box).size() })) <= 2*snap {
		return
	}
	styles := groups(set.lanes, func(l *lane) string { return g.Nodes[l.track.node].Attrs["style"] })
	if len(styles) > 1 && every(set.lanes, func(l *lane) bool { return g.statesLength(l.track.node, g.direction) }) {
		for _, l := range set.lanes {
			l.segments, l.track = l.figures(), nil
		}
	}
}

// baseInRows finds the base of bars that each start at the edge of their own element, as those do that
// wrap, or that are centred, as those of a funnel are.
func (g *gatherer) baseInRows(set *barSet) {
	if set.based || set.tracked() || !set.stated {
		return
	}
	offsets := collect(set.lanes, func(l *lane) float64 { return set.reach(l).low - g.along(g.Nodes[g.Nodes[l.node()].Parent].Box).low })
	middles := collect(set.lanes, func(l *lane) float64 { return set.reach(l).mid() })
	if set.hasRows() && spread(offsets) <= snap || g.direction == rightward && spread(middles) <= snap {
		for _, l := range set.lanes {
			l.origin = set.reach(l).low
		}
		set.based = true
	}
}

// mayBeChart is the test by shape alone.
func (b *barSet) mayBeChart() bool {
	whole := boxOf(b.figures())
	switch {
	case b.empty != "":
		return true
	case max(whole.W, whole.H) <= largestIcon:
		return false
	case !slices.ContainsFunc(b.segments(), func(f *figure) bool { return f.colour.visible() }):
		return false
	case b.tracked():
		return b.stated || b.based
	case len(b.lanes) == 1:
		return b.lanes[0].divided() && (b.stated || b.varied())
	case len(clusters(b.lanes, snap, (*lane).place)) < 2:
		return false
	case every(b.segments(), func(f *figure) bool { return near(f.box.W, f.box.H, snap) }):
		return false
	case b.stated:
		return b.varied()
	}
	// Lines that only fill the room between two texts differ a little in length too.
	lengths := collect(b.lanes, func(l *lane) float64 { return b.reach(l).size() })
	return b.based && !b.mirrored && len(b.lanes) >= surestTicks && spread(lengths) > evenShare*slices.Max(lengths)
}
