package layout

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var unreachableRule = Rule{
	Rule: results.Rule{ID: "layout/unreachable", Level: results.Warn,
		Doc: "A control lies where no scrolling can bring it into view. Skip links and closed drawers are fine.",
		Fix: "Keep the control inside the page, or let its container scroll.",
		Ask: "Keep every control where scrolling can reach it."},
	Find: findUnreachable,
}

// findUnreachable reports controls that no scrolling brings into view.
func findUnreachable(s *scene.Scene) (faults []Fault) {
	dialog := modal(s)
	for _, i := range controls(s) {
		box := s.Nodes[i].Box
		kept := box.Intersect(s.Reach(i))
		if kept.W >= min(box.W/2, 44) && kept.H >= min(box.H/2, 24) || box.W <= 2 || box.H <= 2 || dialog >= 0 && !s.Within(i, dialog) {
			continue
		}
		by := s.Clipper(i, box)
		if by == i || deliberate(s, i, by) || parked(s, i) || slidesIn(s, i) {
			continue
		}
		where := "lies outside the page, where no scrolling goes"
		if by >= 0 {
			where = "lies outside " + s.Selector(by) + ", which cannot be scrolled"
		}
		faults = append(faults, Fault{i, describe(s, i) + " " + where, []capture.Rect{box}})
	}
	return faults
}

// parked reports whether a control is kept out of sight on purpose: a skip link, an item of a submenu
// that hovering brings back, or an input whose label is drawn in its place.
func parked(s *scene.Scene, i int) bool {
	node := &s.Nodes[i]
	if s.Closest(node.Parent, func(j int) bool {
		menu := &s.Nodes[j]
		return menu.Parent >= 0 && s.Nodes[menu.Parent].Tag == "li" && menu.Style != nil && menu.Style.Position == "absolute" &&
			menu.Box.Right() < -500 && s.Nodes[menu.Parent].Box.Right() > 0
	}) >= 0 {
		return true
	}
	if node.Tag == "a" && strings.HasPrefix(node.Attrs["href"], "#") {
		for j := range i {
			if s.Nodes[j].Tag != "" && s.IsControl(j) && !s.Nodes[j].Box.Intersect(s.Reach(j)).Empty() || s.Nodes[j].Tag == "" && readableAnywhere(s.Text(j)) {
				return false
			}
		}
		return true
	}
	if kind := s.InputType(i); kind == "checkbox" || kind == "radio" || kind == "file" {
		for _, label := range s.Labels(i) {
			if !s.Nodes[label].Box.Intersect(s.Reach(label)).Empty() {
				return true
			}
		}
	}
	return node.Attrs["tabindex"] == "-1" && node.Box.Right() < -999
}

// slidesIn reports whether a floating control waits outside the screen with a transition of its offset,
// as a "Back to top" button does until the page is scrolled.
func slidesIn(s *scene.Scene, i int) bool {
	style := s.Nodes[i].Style
	movesOffset := slices.ContainsFunc(strings.Split(style.TransitionProperty, ", "), func(property string) bool {
		return slices.Contains([]string{"left", "right", "top", "bottom"}, property)
	})
	return style.Position == "fixed" && style.TransitionDuration != "0s" && movesOffset
}

// offCanvas reports whether a node is in a drawer or a toast that waits just outside the screen.
func offCanvas(s *scene.Scene, node int) bool {
	return s.Closest(node, func(i int) bool {
		n := &s.Nodes[i]
		if n.Tag == "" || n.Style == nil || n.Style.Position != "fixed" && n.Style.Position != "absolute" || n.Box.Intersect(s.Reach(i)).Area() > 0.1*n.Box.Area() {
			return false
		}
		if isOpenedBy(s, i, "false") {
			return true
		}
		// A panel holds things; a lone control that is out of reach is just that.
		panel := !s.IsControl(i) && (n.Box.H >= 0.5*s.Viewport.H || n.Box.W >= 0.9*s.Viewport.W)
		near := !n.Box.Intersect(capture.Rect{X: s.Viewport.X - 120, Y: -120, W: s.Viewport.W + 240, H: max(s.Content.H, s.Viewport.H) + 240}).Empty()
		return n.Style.TransitionDuration != "0s" && !s.IsControl(i) && (near || moved(n.Style)) || panel && near && hasOpener(s, i)
	}) >= 0
}

// hasOpener reports whether a button in sight could be the one that opens a panel.
func hasOpener(s *scene.Scene, panel int) bool {
	for i := range s.Nodes {
		node := &s.Nodes[i]
		if node.Tag != "" && !s.Within(i, panel) && (node.Tag == "button" || node.Tag == "label" || node.Clickable && node.Tag != "input") &&
			s.Hidden(i) == "" && !node.Box.Intersect(s.Viewport).Empty() {
			return true
		}
	}
	return false
}
