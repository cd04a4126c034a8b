package layout

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var clippedRule = Rule{
	Rule: results.Rule{ID: "layout/clipped", Level: results.Warn,
		Doc: "Text is cut off by a box that cannot be scrolled. A line clamp, a carousel and a collapsed panel are fine, and an ellipsis has its own rule.",
		Fix: "Let the box grow or scroll.",
		Ask: "Let boxes grow with their text, and give them no fixed height."},
	Find: findClipped,
}

// findClipped reports text that is cut off by a box that cannot be scrolled, once for each such box.
func findClipped(s *scene.Scene) (faults []Fault) {
	all := lines(s)
	type damage struct {
		first line
		// sliced is set when the edge runs through text, and does not just fall between two parts.
		sliced bool
	}
	damaged := map[int]*damage{}
	var order []int
	for _, l := range all {
		lost := l.Cause == scene.Clipped || l.Cause == scene.OffScreen
		by, sliced := l.By, false
		switch kept := l.Box.Intersect(s.Reach(l.node)); {
		case lost:
			sliced = kept.H > 0.2*l.Box.H && kept.W > 2 || len(s.Text(l.node).Spans) > 1 && readableAnywhere(s.Text(l.node))
		case l.Cause == scene.Readable && shaved(s, l):
			by, sliced = s.Clipper(l.node, l.Box), true
		default:
			continue
		}
		if s.Rotated(l.node) || faint(s, l) || spokenOnly(s, l) {
			continue
		}
		if setAside(s, l.node) || deliberate(s, l.node, by) {
			continue
		}
		if damaged[by] == nil {
			damaged[by], order = &damage{first: l}, append(order, by)
		}
		if sliced && !damaged[by].sliced {
			*damaged[by] = damage{l, true}
		}
	}
	for _, by := range order {
		d := damaged[by]
		switch text := scene.Quote(s.Words(d.first.node)); {
		case by >= 0 && (d.sliced || showsText(s, by)):
			faults = append(faults, Fault{by, fmt.Sprintf("%s is cut off by %s, which cannot be scrolled", text, s.Selector(by)),
				[]capture.Rect{d.first.Box, s.Nodes[by].Box}})
		case by < 0 && (d.sliced || !positioned(s, d.first.node, -1)) && modal(s) < 0:
			faults = append(faults, Fault{d.first.node, text + " is cut off at the edge of the page, where no scrolling goes", []capture.Rect{d.first.Box}})
		}
	}
	return faults
}

// spokenOnly reports whether text is sent far off the page, which is an old way to keep it for screen
// readers: by its position, or by an indent that leaves its element in place.
func spokenOnly(s *scene.Scene, l line) bool {
	indented := s.Nodes[s.Nodes[l.node].Parent].Box.X >= 0
	outOfFlow := s.Closest(l.node, func(i int) bool {
		return s.Nodes[i].Style != nil && s.Nodes[i].Style.Position == "absolute" && s.Nodes[i].Box.Right() < 0
	}) >= 0
	return l.Box.X < -900 && l.Box.Right() < 0 && (indented || outOfFlow)
}

// shaved reports whether an edge runs along a line that can still be read: through its capitals, or so
// close under them that g, p and y lose their tails.
func shaved(s *scene.Scene, l line) bool {
	letters, reach := ink(s, l), s.Reach(l.node)
	if letters.Intersect(reach).H < 0.78*letters.H {
		return true
	}
	// Common fonts have their baseline four fifths down the line's box, and tails of 0.2 em.
	tails := l.Box.Y + 0.8*l.Box.H + 0.06*min(s.FontSize(l.node), l.Box.H)
	return reach.Bottom() < tails && l.Box.W > l.Box.H && strings.ContainsAny(l.text, "gjpqy")
}

// faint reports whether text is decoration. That is judged where it shows, or would.
func faint(s *scene.Scene, l line) bool {
	reach := s.Reach(l.node)
	x, y := l.Box.Center()
	x, y = min(max(x, reach.X+2), reach.Right()-2), min(max(y, reach.Y+2), reach.Bottom()-2)
	return s.Strength(l.node, capture.Rect{X: x, Y: y}) < 0.22
}

func readableAnywhere(text *scene.Text) bool {
	for _, span := range text.Spans {
		if span.Cause == scene.Readable {
			return true
		}
	}
	return false
}

func showsText(s *scene.Scene, box int) bool {
	for i := box; i < s.End(box); i++ {
		if s.Nodes[i].Tag == "" && readableAnywhere(s.Text(i)) {
			return true
		}
	}
	return false
}

// positioned reports whether a node, or an ancestor below a limit, is out of the flow or moved by a transform.
func positioned(s *scene.Scene, i, limit int) bool {
	found := s.Closest(s.Nodes[i].Parent, func(j int) bool {
		style := s.Nodes[j].Style
		return j == limit || style != nil && (style.Position == "absolute" || style.Position == "fixed" || moved(style))
	})
	return found != limit
}

func moved(style *capture.Style) bool {
	return style.Transform != "none" && style.Transform != "matrix(1, 0, 0, 1, 0, 0)"
}

// deliberate reports whether a box is meant to hide a node for now: as a collapsed panel, a slide of a
// carousel, a ticker, a caption that waits for the mouse, or text with a button to show the rest.
func deliberate(s *scene.Scene, node, by int) bool {
	if by < 0 {
		return offCanvas(s, node)
	}
	box := s.Nodes[by].Box
	if box.H < 3 || box.W < 3 || s.Nodes[by].Style.ClipPath != "none" && !showsText(s, by) || expandable(s, by) {
		return true
	}
	outside := s.Nodes[node].Box.Intersect(box).Area() < 0.05*s.Nodes[node].Box.Area()
	for i := s.Nodes[node].Parent; i > by; i = s.Nodes[i].Parent {
		style := s.Nodes[i].Style
		if style == nil {
			continue
		}
		// A transition or an animation of position means that it is going to move.
		if style.AnimationCount == "infinite" || slides(style) && (style.Transform != "none" || outside || s.Nodes[i].Scroll.W > box.W+1) {
			return true
		}
		if outside && (moved(style) || style.Position == "absolute" && slides(style)) || isTrack(s, i, by) {
			return true
		}
	}
	return isTrack(s, by, by) || offCanvas(s, node)
}

var showMore = regexp.MustCompile(`(?i)\b(?:more|expand|show|mehr|plus|suite|más|mais|più|meer)\b|ещё|далее|もっと|続き|更多|展开|더 ?보기`)

func slides(style *capture.Style) bool {
	return style.TransitionDuration != "0s" && (strings.Contains(style.TransitionProperty, "transform") || strings.Contains(style.TransitionProperty, "translate") ||
		strings.Contains(style.TransitionProperty, "left") || style.TransitionProperty == "all" && moved(style))
}

// isTrack reports whether an element lines up slides that are each as wide as the box that shows them.
func isTrack(s *scene.Scene, track, by int) bool {
	slides, width := 0, s.Nodes[by].Client.W
	var first capture.Rect
	for child := track + 1; child < s.End(track); child = s.End(child) {
		if box := s.Nodes[child].Box; s.Nodes[child].Tag != "" && box.W > 0.75*width && box.W < 1.05*width {
			if slides == 0 {
				first, slides = box, 1
			} else if box.X >= first.Right()-1 || box.Right() <= first.X+1 {
				slides++
			}
		}
	}
	return slides >= 2 && hasButtonNear(s, by)
}

func hasButtonNear(s *scene.Scene, box int) bool {
	scope := box
	for range 2 {
		scope = max(s.Nodes[scope].Parent, 0)
	}
	for i := scope; i < s.End(scope); i++ {
		if s.Nodes[i].Tag != "" && (s.IsControl(i) || s.Nodes[i].Clickable) {
			return true
		}
	}
	return false
}

// expandable reports whether a control beside a box says that it shows the rest.
func expandable(s *scene.Scene, box int) bool {
	parent := max(s.Nodes[box].Parent, 0)
	for i := parent; i < s.End(parent) && i < parent+400; i++ {
		node := &s.Nodes[i]
		if node.Attrs["aria-expanded"] == "false" && (s.ByID(node.Attrs["aria-controls"]) == box || !s.Has(i, "aria-controls") && node.Parent == parent) {
			return true
		}
		if node.Parent == parent && i >= s.End(box) && (s.IsControl(i) || node.Tag == "label") && showMore.MatchString(s.Name(i)) {
			return true
		}
	}
	return false
}
