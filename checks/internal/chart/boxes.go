package chart

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

const (
	// trackAspect is how much longer than thick a track is at least. A switch is stubbier.
	trackAspect = 2.5
	// thinnestBox is the least thickness of a bar that is an element. A divider is thinner.
	thinnestBox = 2.5
	// thickestColumn is the most of an upright bar.
	thickestColumn = 320
	// barLetters is the most bytes of text on a bar, and barNodes the most nodes in it.
	barLetters, barNodes = 60, 40
	// trackPadding is the most that a track may be thicker than its bar.
	trackPadding = 8.5
)

// fillOf is the colour that an element is filled with.
func (p *page) fillOf(i int) colour { return p.background(p.Nodes[i].Style).colour.faded(p.Opacity(i)) }

func isNative(node *capture.Node) bool { return node.Tag == "progress" || node.Tag == "meter" }

// mayBeBar is the cheap test that every element gets.
func (p *page) mayBeBar(i int) bool {
	node := &p.Nodes[i]
	if isNative(node) {
		return true
	}
	if node.Parent <= 0 || p.size(i) > barNodes || p.lettersIn(i) > barLetters {
		return false
	}
	bare := p.End(i) == i+1 && p.picturesIn(i) == 0
	if !p.fillOf(i).visible() {
		return bare && node.Attrs["style"] != "" && node.Client.X+node.Client.Y == 0 && node.Style.BackgroundImage == "none"
	}
	if len(p.background(node.Style).bands) > 0 {
		return true
	}
	switch node.Tag {
	case "img", "input", "select", "textarea", "hr", "iframe", "video":
		return false
	}
	if strings.HasPrefix(node.Style.Display, "table-") {
		return false
	}
	if p.lettersIn(i) == 0 && p.picturesIn(i) == 0 {
		return true
	}
	return !p.IsControl(i) && (p.statesLength(i, upward) || p.statesLength(i, rightward))
}

// box is an element that may be a bar in one direction.
type box struct {
	*figure
	track *figure
	// stated is set if the markup states its length.
	stated bool
	// unseen says why it shows nothing, though it is meant to.
	unseen string
}

// holder is the element that stands for the box among its kind.
func (b *box) holder() int {
	if b.track != nil {
		return b.track.node
	}
	return b.node
}

// boxesOf returns the elements that may be bars in a direction, each with its track.
func (p *page) boxesOf(elements []int, d direction) (boxes []*box) {
	tracks := map[int]*figure{}
	for _, i := range elements {
		if b := p.boxOf(i, d, tracks); b != nil {
			boxes = append(boxes, b)
		}
	}
	return filter(boxes, func(b *box) bool { return tracks[b.node] == nil })
}

func (p *page) boxOf(i int, d direction, tracks map[int]*figure) *box {
	node := &p.Nodes[i]
	if p.Reach(i).Empty() && !node.Box.Empty() && p.Nodes[node.Parent].Box.Intersect(p.Reach(node.Parent)).Empty() {
		return nil
	}
	if share, ok := p.ownShare(i); ok {
		return p.selfContained(i, d, share)
	}
	b := &box{figure: &figure{node: i, box: node.Box, colour: p.fillOf(i)}, stated: p.statesLength(i, d)}
	if !b.stated && (p.lettersIn(i)+p.picturesIn(i) > 0 || !b.colour.visible()) {
		return nil
	}
	b.unseen = p.whyUnseen(b, d)
	if at := p.trackOf(b, d); at >= 0 {
		if tracks[at] == nil {
			tracks[at] = &figure{node: at, box: p.roomIn(at, b.box), colour: p.fillOf(at)}
		}
		b.track = tracks[at]
		if p.Nodes[at].Style.OverflowX != "visible" {
			b.box = clamped(b.box, b.track.box)
		}
		return b
	}
	thickness, limit := d.across(b.box).size(), [...]float64{upward: thickestColumn, rightward: thickestTrack}[d]
	inSight := apart(b.box, p.Reach(i)) == 0 && !p.Reach(i).Empty()
	if !inSight || thickness > limit || thickness < thinnestBox && b.unseen == "" {
		return nil
	}
	return b
}

// clamped is what shows of a box within another. One that is wholly outside keeps no size, at the nearest edge.
func clamped(box, within capture.Rect) capture.Rect {
	into := func(p point) point {
		return point{min(max(p.x, within.X), within.Right()), min(max(p.y, within.Y), within.Bottom())}
	}
	return bounds([]point{into(point{box.X, box.Y}), into(point{box.Right(), box.Bottom()})})
}

// roomIn is what a box can fill of its track. One that is laid over the track also covers its padding.
func (p *page) roomIn(track int, fill capture.Rect) capture.Rect {
	node, inner := &p.Nodes[track], p.innerBox(track)
	padded := capture.Rect{X: node.Box.X + node.Client.X, Y: node.Box.Y + node.Client.Y, W: node.Box.W - 2*node.Client.X, H: node.Box.H - 2*node.Client.Y}
	if encloses(padded, fill) && !encloses(inner, fill) {
		return padded
	}
	return inner
}

// innerBox is the room that an element has for its content.
func (p *page) innerBox(i int) capture.Rect {
	node := &p.Nodes[i]
	left, top := node.Client.X+leadingNumber(node.Style.PaddingLeft), node.Client.Y+leadingNumber(node.Style.PaddingTop)
	right, bottom := node.Client.X+leadingNumber(node.Style.PaddingRight), node.Client.Y+leadingNumber(node.Style.PaddingBottom)
	return capture.Rect{X: node.Box.X + left, Y: node.Box.Y + top, W: max(node.Box.W-left-right, 0), H: max(node.Box.H-top-bottom, 0)}
}

// ownShare returns how full an element is that draws both its track and its bar: a progress or meter
// element, or one whose background changes colour at a point.
func (p *page) ownShare(i int) (share float64, ok bool) {
	node := &p.Nodes[i]
	if isNative(node) {
		low, high := leadingNumber(node.Attrs["min"])*oneIf(node.Tag == "meter"), 1.0
		if stated := leadingNumber(node.Attrs["max"]); stated > low {
			high = stated
		}
		return min(max((leadingNumber(node.Attrs["value"])-low)/(high-low), 0), 1), true
	}
	bands := p.background(node.Style).bands
	if len(bands) != 2 || !bands[1].colour.muted() {
		return 0, false
	}
	return bands[0].high, true
}

func (p *page) selfContained(i int, d direction, share float64) *box {
	node := &p.Nodes[i]
	busy := node.Tag == "progress" && !p.Has(i, "value")
	if d != rightward || node.Box.Intersect(p.Reach(i)).Empty() || busy || !finite(share) {
		return nil
	}
	fill := node.Box
	fill.W *= share
	return &box{figure: &figure{node: i, box: fill, colour: colour{alpha: 1, name: "own"}}, track: &figure{node: i, box: node.Box}, stated: true}
}

// trackOf returns the element that a box fills a part of, or -1: one around it, or one that it is laid over.
func (p *page) trackOf(b *box, d direction) int {
	node := &p.Nodes[b.node]
	candidates := []int{node.Parent, p.Nodes[node.Parent].Parent}
	if node.Style.Position == "absolute" {
		for i := node.Parent + 1; i < min(b.node, node.Parent+barNodes); i = p.End(i) {
			if p.End(i) == i+1 && p.Nodes[i].Tag != "" && p.Nodes[i].Style != nil && p.fillOf(i).muted() {
				candidates = slices.Insert(candidates, 0, i)
			}
		}
	}
	for _, at := range candidates {
		if at > 0 && p.isTrack(at, b, d) {
			return at
		}
	}
	return -1
}

func (p *page) isTrack(at int, b *box, d direction) bool {
	if !p.isGround(at) {
		return false
	}
	outer := p.Nodes[at].Box
	thickness, length := d.across(outer).size(), d.along(outer).size()
	long := length >= trackAspect*thickness && thickness <= thickestTrack
	risesOnly := d == upward && b.stated && !p.statesLength(b.node, rightward)
	column := risesOnly && thickness <= thickestColumn && length > largestIcon
	if thickness < thinnestBox || length < shortestAxis || !long && !column {
		return false
	}
	// A coloured box with text, whose own length is stated, is a bar with a part marked in it.
	if p.lettersIn(at) > 0 && p.statesLength(at, d) && !p.fillOf(at).muted() {
		return false
	}
	if !b.stated && !p.isBare(at) {
		return false
	}
	own := d.across(b.box)
	fits := d.across(outer).holds(own) && own.size() >= max(thickness-trackPadding, thickness/2)
	return fits || b.unseen != "" && p.lettersIn(at) == p.lettersIn(b.node)
}

// isGround reports whether an element is drawn as a box, in sight and with little in it.
func (p *page) isGround(i int) bool {
	node := &p.Nodes[i]
	if node.Style == nil || p.size(i) > barNodes || p.lettersIn(i) > barLetters {
		return false
	}
	return (p.fillOf(i).visible() || p.Framed(i)) && !node.Box.Intersect(p.Reach(i)).Empty()
}
