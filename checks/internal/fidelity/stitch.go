package fidelity

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// stitched returns the outline of a view with what scrolling adds to it. A virtual grid comes out as
// the whole table that it stands for, with each row and cell where it would lie.
func stitched(o *outliner) *part {
	root := o.build(0, false)
	if len(o.Scrolled) == 0 {
		return root
	}
	s := stitcher{seed: maphash.MakeSeed(), patches: map[*part]*patch{}}
	s.survey(root, make([]offset, len(o.Nodes)))
	for _, dom := range o.Scrolled {
		if len(dom.Nodes) == 0 {
			continue
		}
		own := *dom
		own.Nodes = slices.Clone(dom.Nodes)
		later := newOutliner(&screen{scene.New(&own), o.unscrolled}, o.data, o.ticks).build(0, false)
		offsets := scrollOffsets(o.DOM, dom)
		s.survey(later, offsets)
		for i, by := range offsets {
			own.Nodes[i].Box = by.move(own.Nodes[i].Box)
		}
		s.join(root, later)
	}
	return root
}

// offset is how far scrolling has moved a node from where it would lie in the first view.
type offset struct{ x, y float64 }

func (o offset) move(box capture.Rect) capture.Rect {
	box.X, box.Y = box.X+o.x, box.Y+o.y
	return box
}

func scrollOffsets(first, later *capture.DOM) []offset {
	before := map[int]capture.Rect{}
	for i := range first.Nodes {
		if scroll := first.Nodes[i].Scroll; scroll.X != 0 || scroll.Y != 0 {
			before[first.Nodes[i].ID] = scroll
		}
	}
	offsets := make([]offset, len(later.Nodes))
	for i := 1; i < len(later.Nodes); i++ {
		at := later.Nodes[i].Parent
		parent := &later.Nodes[at]
		offsets[i] = offsets[at]
		// A document's own scrolling moves nothing within it.
		if parent.Tag != "html" && (parent.Tag != "body" || parent.Scroll.Y != later.Viewport.Y) {
			offsets[i].x += parent.Scroll.X - before[parent.ID].X
			offsets[i].y += parent.Scroll.Y - before[parent.ID].Y
		}
	}
	return offsets
}

// clarity is how well a text was seen.
type clarity int

const (
	unreadable clarity = iota
	// outOfView is readable by the scene, but may be a stand-in for what scrolling there would show.
	outOfView
	inView
)

// patch is what stitching knows of a part.
type patch struct {
	// extent is where the part lies in the first view.
	extent capture.Rect
	// sum stands for all its text, and texts counts the pieces of that.
	sum   uint64
	texts int
	// clarity is the best of any text in it.
	clarity clarity
}

// hashBase makes the sum of a part depend on the order of its texts.
const hashBase = 31

type stitcher struct {
	seed    maphash.Seed
	patches map[*part]*patch
}

// survey makes the patches of a tree, and moves its text to where it would lie in the first view.
func (s *stitcher) survey(p *part, offsets []offset) *patch {
	by := offsets[p.index]
	own := &patch{extent: by.move(p.node().Box)}
	s.patches[p] = own
	if p.text != nil && len(p.text.Spans) > 0 {
		own.sum, own.texts, own.clarity = maphash.String(s.seed, strings.TrimSpace(p.text.Content)+p.target), 1, clarityOf(p)
		p.text = &scene.Text{Content: p.text.Content, Spans: slices.Clone(p.text.Spans)}
		for i := range p.text.Spans {
			p.text.Spans[i].Box = by.move(p.text.Spans[i].Box)
		}
	}
	boxless := own.extent.Empty()
	for _, child := range p.children {
		inner := s.survey(child, offsets)
		if boxless {
			own.extent = own.extent.Union(inner.extent)
		}
		if inner.texts > 0 {
			own.sum, own.texts, own.clarity = own.sum*hashBase+inner.sum, own.texts+inner.texts, max(own.clarity, inner.clarity)
		}
	}
	return own
}

func clarityOf(p *part) clarity {
	switch {
	case !p.text.Whole():
		return unreadable
	case p.InView(p.index, p.text.Spans[0].Box).Intersect(p.Viewport).Empty():
		return outOfView
	}
	return inView
}

// rowTexts is the most texts that a row or a card is taken to have.
const rowTexts = 30

// join adds to a part what it shows in a later view. It reports a clash: one place has shown two
// texts, so the row or card around it is really two.
func (s *stitcher) join(old, later *part) (clash bool) {
	kept, added := s.patches[old], s.patches[later]
	if old.text != nil {
		return s.joinText(old, later)
	}
	twins := old.node().ID == later.node().ID && kept.sum == added.sum
	if !twins {
		kept.extent, kept.sum = kept.extent.Union(added.extent), added.sum
	}
	if kept.clarity == unreadable && added.clarity > unreadable {
		old.source, old.block = later.source, later.block
	}
	kept.clarity = max(kept.clarity, added.clarity)
	siblings, nth := s.index(old), 0
	for _, child := range later.children {
		var match *part
		if child.text == nil {
			match = siblings.find(child, twins)
		} else if nth < len(siblings.texts) {
			match, nth = siblings.texts[nth], nth+1
		}
		if match != nil && !s.join(match, child) {
			continue
		}
		oneCell := child.text != nil || s.patches[child].texts == 1 && added.texts <= rowTexts
		if match != nil && old.parent != nil && oneCell {
			clash = true
		} else if s.patches[child].texts > 0 {
			s.insert(old, child)
		}
	}
	return clash
}

func (s *stitcher) joinText(old, later *part) (clash bool) {
	kept, added := s.patches[old], s.patches[later]
	if added.clarity > kept.clarity {
		later.parent = old.parent
		*old, *kept = *later, *added
	}
	return kept.sum != added.sum && added.clarity == inView
}

// insert puts a part among its siblings in the order of reading. A grid that reuses its rows keeps them in any.
func (s *stitcher) insert(parent, child *part) {
	box, at := s.patches[child].extent, len(parent.children)
	for i, sibling := range slices.Backward(parent.children) {
		other := s.patches[sibling].extent
		if other.Empty() || sibling.text != nil {
			continue
		}
		if sameRow := math.Abs(other.Y-box.Y) < min(other.H, box.H)/2; sameRow && other.X <= box.X || !sameRow && other.Y < box.Y {
			break
		}
		at = i
	}
	child.parent, parent.children, parent.block = parent, slices.Insert(parent.children, at, child), parent.block || child.block
}

type corner struct {
	tag  string
	x, y int
}

// siblings finds the children of a part again in a later view, which may have reused them or made them anew.
type siblings struct {
	*stitcher
	texts    []*part
	byID     map[int][]*part
	byCorner map[corner]*part
}

func (s *stitcher) index(parent *part) siblings {
	all := siblings{stitcher: s, byID: map[int][]*part{}, byCorner: map[corner]*part{}}
	for _, child := range parent.children {
		if child.text != nil {
			all.texts = append(all.texts, child)
			continue
		}
		all.byID[child.node().ID] = append(all.byID[child.node().ID], child)
		if !s.patches[child].extent.Empty() {
			all.byCorner[s.cornerOf(child)] = child
		}
	}
	return all
}

func (s *stitcher) cornerOf(p *part) corner {
	box := s.patches[p].extent
	return corner{p.node().Tag, int(math.Round(box.X)), int(math.Round(box.Y))}
}

// find returns the sibling that a part was. If their parents are twins, with the same text, it has not been reused.
func (s siblings) find(later *part, twins bool) *part {
	for _, old := range slices.Backward(s.byID[later.node().ID]) {
		if twins || s.isSame(old, later) {
			return old
		}
	}
	at := s.cornerOf(later)
	for _, near := range []struct{ x, y int }{{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}} {
		if old := s.byCorner[corner{at.tag, at.x + near.x, at.y + near.y}]; old != nil {
			return old
		}
	}
	return nil
}

// isSame tells an element that has stayed what it was from one that now stands for another row or cell.
func (s siblings) isSame(old, later *part) bool {
	kept, added := s.patches[old], s.patches[later]
	const grazing = 2 // pixels that neighbours share at their borders
	if shared := kept.extent.Intersect(added.extent); min(shared.W, shared.H) > grazing || kept.extent.Empty() || added.extent.Empty() {
		return true
	}
	style := later.node().Style
	pinned := style != nil && (style.Position == "sticky" || style.Position == "fixed")
	return kept.sum == added.sum && (pinned || added.texts > 1 || min(kept.clarity, added.clarity) == unreadable)
}
