package scene

import (
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// Holder returns the element that a marked box most likely belongs to, or -1. What is scrolled out of a box
// shares its place with what follows that box, so an element with the finding's selector comes first.
func (s *Scene) Holder(box capture.Rect, selector string) int {
	best, bestFit := -1, 0.0
	for i := range s.Nodes {
		node := &s.Nodes[i]
		shared := node.Box.Intersect(box).Area()
		if node.Style == nil || shared < box.Area()/2 {
			continue
		}
		element, fit := i, shared/node.Box.Union(box).Area()
		if node.Tag == "" || strings.HasPrefix(node.Tag, "::") {
			element = node.Parent
		}
		if selector != "" && s.Selector(element) == selector {
			fit++
		}
		if fit >= bestFit {
			best, bestFit = element, fit
		}
	}
	return best
}

// HasScrollers reports whether some box of the page has more in it than it shows, and can be scrolled.
func (s *Scene) HasScrollers() bool {
	for i := range s.Nodes {
		if across, down := s.overflows(i); across || down {
			return true
		}
	}
	return false
}

// ScrolledAway reports whether the middle of a box within an element is scrolled out of a box around that.
func (s *Scene) ScrolledAway(element int, box capture.Rect) bool {
	x, y := box.Center()
	for i := element; i >= 0; i = s.Nodes[i].Parent {
		around := s.Nodes[i].Box
		across, down := s.overflows(i)
		if across && (x < around.X || x > around.Right()) || down && (y < around.Y || y > around.Bottom()) {
			return true
		}
		if style := s.Nodes[i].Style; style != nil && style.Position == "fixed" {
			break
		}
	}
	return false
}

// overflows leaves out the root and the body, whose overflow is the window's.
func (s *Scene) overflows(i int) (across, down bool) {
	node := &s.Nodes[i]
	if node.Tag == "" || node.Style == nil || node.Parent < 0 || node.Parent == 0 && s.Content.H > s.Viewport.H {
		return false, false
	}
	scrolls := func(overflow string) bool { return overflow == "auto" || overflow == "scroll" || node.Tag == "html" }
	return scrolls(node.Style.OverflowX) && node.Scroll.W > node.Client.W+1, scrolls(node.Style.OverflowY) && node.Scroll.H > node.Client.H+1
}
