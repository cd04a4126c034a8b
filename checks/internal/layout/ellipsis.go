package layout

import (
	"fmt"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var ellipsisRule = Rule{
	Rule: results.Rule{ID: "layout/ellipsis", Level: results.Warn,
		Doc: "Text is cut by an ellipsis, with no way to read the rest. A line clamp is fine, and so is text that has a tooltip, is shown whole elsewhere, or is part of a link or a row that opens.",
		Fix: "Let the text wrap, or put all of it in a title attribute.",
		Ask: "Let long text wrap, and do not cut it with an ellipsis."},
	Find: findEllipses,
}

// findEllipses reports text that is cut by an ellipsis, with no way to read the rest. A line clamp is
// left alone, as it makes a teaser of text that is known to be long.
func findEllipses(s *scene.Scene) []Fault {
	var found alike
	var elsewhere string
	judged := map[int]bool{}
	for _, l := range lines(s) {
		if l.Cause != scene.Ellipsis || judged[l.By] || s.Nodes[l.By].Style.LineClamp != "none" {
			continue
		}
		judged[l.By] = true
		if !showsText(s, l.By) || setAside(s, l.node) || isPlaceholder(s, l.By) {
			continue
		}
		if leadsOn(s, l.node, l.By) || inLinkedCard(s, l.node) || expandable(s, l.By) {
			continue
		}
		if elsewhere == "" {
			elsewhere = uncutText(s)
		}
		whole := cutText(s, l.By)
		if !hasTooltip(s, l.node, whole) && !strings.Contains(elsewhere, whole) {
			found.add(s, Fault{l.By, fmt.Sprintf("%s is cut by an ellipsis, with no way to read the rest", scene.Quote(s.Words(l.By))),
				[]capture.Rect{s.Nodes[l.By].Box}})
		}
	}
	return found.faults()
}

// isPlaceholder reports whether a box lies on a field beside it, as a hint that typing replaces.
func isPlaceholder(s *scene.Scene, box int) bool {
	if s.Nodes[box].Style.Position != "absolute" {
		return false
	}
	parent := s.Nodes[box].Parent
	for i := parent; i < s.End(parent); i++ {
		if isField(s, i) && s.Nodes[i].Box.Contains(s.Nodes[box].Box.Center()) {
			return true
		}
	}
	return false
}

// cutText returns the longest text of a box that cannot be read whole.
func cutText(s *scene.Scene, box int) (longest string) {
	for i := box; i < s.End(box); i++ {
		if len(s.Nodes[i].Lines) == 0 || s.Hidden(i) != "" || s.Text(i).Whole() {
			continue
		}
		if text := plain(s.Nodes[i].Text); len(text) > len(longest) {
			longest = text
		}
	}
	return longest
}

// inLinkedCard reports whether a node is the teaser of a card whose heading links to the whole.
func inLinkedCard(s *scene.Scene, node int) bool {
	card := s.Closest(node, func(i int) bool { return s.Nodes[i].Tag == "article" || s.Nodes[i].Tag == "li" || s.Framed(i) })
	if card < 0 || s.Nodes[card].Box.H > s.Viewport.H/2 {
		return false
	}
	isHeading := func(i int) bool { return len(s.Nodes[i].Tag) == 2 && s.Nodes[i].Tag >= "h1" && s.Nodes[i].Tag <= "h6" }
	for i := card; i < s.End(card); i++ {
		if s.Nodes[i].Tag == "" && s.Closest(i, isHeading) >= card && s.Closest(i, func(j int) bool { return s.Nodes[j].Tag == "a" }) >= card {
			return true
		}
	}
	return false
}

// uncutText joins the text that can be read whole, or that waits to be shown, as a tooltip's does.
func uncutText(s *scene.Scene) string {
	var all strings.Builder
	for i := 0; i < len(s.Nodes); i++ {
		switch node := &s.Nodes[i]; {
		case node.Tag == "head":
			i = s.End(i) - 1
		case node.Tag == "" && (s.Hidden(i) != "" || s.Text(i).Whole()):
			all.WriteString(plain(node.Text) + "\n")
		}
	}
	return all.String()
}

// hasTooltip reports whether an element around a node has its whole text in a title, or in an
// attribute such as data-tooltip.
func hasTooltip(s *scene.Scene, node int, whole string) bool {
	return s.Closest(node, func(i int) bool {
		for name, value := range s.Nodes[i].Attrs {
			if (strings.HasSuffix(name, "title") || strings.Contains(name, "tip")) && strings.Contains(plain(value), whole) {
				return true
			}
		}
		return false
	}) >= 0
}

// leadsOn reports whether text is part of a link, a row or a card that opens something. A button that
// holds only a short label does not show the rest of it when it is pressed.
func leadsOn(s *scene.Scene, node, box int) bool {
	target := s.Closest(s.Nodes[node].Parent, func(i int) bool { return takesClicks(s, i) })
	if target < 0 {
		return false
	}
	if s.Nodes[target].Tag == "button" && !s.Has(target, "aria-expanded") {
		label := s.Words(target)
		return label != s.Words(box) || len(strings.Fields(label)) > 3
	}
	// A listener on a whole list or page says nothing about one row.
	return s.IsControl(target) || s.Nodes[target].Box.H < s.Viewport.H/2 && s.Nodes[target].Tag != "body"
}
