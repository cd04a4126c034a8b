package layout

import (
	"fmt"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var overflowRule = Rule{
	Rule: results.Rule{ID: "layout/overflow", Level: results.Warn,
		Doc: "The page scrolls sideways, or text runs out of the card or button around it. Content that scrolls inside its own box is fine.",
		Fix: "Let the element shrink or wrap, or give its container overflow-x: auto.",
		Ask: "Make the page fit a narrow phone: use no fixed widths, and put wide tables in a box that scrolls."},
	Find: findOverflow,
}

// findOverflow reports a page that scrolls sideways, and names the element that makes it. On a page that
// does not, it reports text that runs out of its box.
func findOverflow(s *scene.Scene) []Fault {
	extra := s.ScrollsSideways()
	if extra < 2 {
		return spills(s)
	}
	// The cause is the outermost element that reaches about as far as the page does.
	excess := func(i int) float64 {
		box := s.Nodes[i].Box.Intersect(s.Reach(i))
		if s.Nodes[i].Style == nil || box.W == 0 || !s.ScrollsWithPage(i) {
			return 0
		}
		return max(box.Right()-s.Viewport.Right(), s.Viewport.X-box.X)
	}
	furthest := 0.0
	for i := range s.Nodes {
		furthest = max(furthest, excess(i))
	}
	cause := 0
	for i := range s.Nodes {
		if furthest > 0 && excess(i) >= furthest-1 {
			cause = i
			break
		}
	}
	box := s.Nodes[cause].Box
	return []Fault{{cause, fmt.Sprintf("the page scrolls sideways by %.0f px: %s is %.0f px wide and ends outside the %.0f px viewport",
		extra, s.Selector(cause), box.W, s.Viewport.W), []capture.Rect{box}}}
}
