package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var overlapRule = Rule{
	Rule: results.Rule{ID: "layout/overlap", Level: results.Warn,
		Doc: "Text is drawn over other text, or hidden under another part of the page. Boxes that merely overlap, dialogs and faint decoration are fine.",
		Fix: "Remove the fixed size or the offset that puts one text on the other.",
		Ask: "Lay text out with flex or grid, and not with fixed sizes or offsets."},
	Find: findOverlap,
}

// findOverlap reports text that is drawn over other text, or hidden under another part of the page.
func findOverlap(s *scene.Scene) (faults []Fault) {
	var inks []line
	for _, l := range lines(s) {
		if l.Cause == scene.Readable && !s.Rotated(l.node) {
			l.Box = ink(s, l).Intersect(s.Reach(l.node))
			inks = append(inks, l)
		}
	}
	inks = append(inks, fieldValues(s)...)
	slices.SortStableFunc(inks, func(a, b line) int { return cmp.Compare(a.Box.Y, b.Box.Y) })
	reported := map[int]bool{}
	for i, a := range inks {
		for _, b := range inks[i+1 : min(i+400, len(inks))] {
			if b.Box.Y >= a.Box.Bottom() {
				break
			}
			shared := a.Box.Intersect(b.Box)
			if reported[a.node] && reported[b.node] || !collide(s, a, b, shared) {
				continue
			}
			reported[a.node], reported[b.node] = true, true
			faults = append(faults, Fault{b.node, fmt.Sprintf("%s and %s are drawn on top of each other", scene.Quote(a.text), scene.Quote(b.text)),
				[]capture.Rect{a.Box, b.Box}})
		}
	}
	return append(faults, buried(s)...)
}

// buried reports text that another part of the page is laid over, once for each such part.
func buried(s *scene.Scene) (faults []Fault) {
	reported := map[int]bool{}
	for _, l := range lines(s) {
		if l.Cause != scene.Covered || reported[l.By] || len([]rune(l.text)) < 2 || s.Rotated(l.node) || setAside(s, l.node) {
			continue
		}
		// A covered control has its own rule, and one may lay a second label over its first.
		if control := s.Closest(l.node, s.IsControl); control >= 0 && (!s.Within(l.By, control) || !readableAnywhere(s.Text(l.node))) {
			continue
		}
		// The slides of a show and the cards of a deck lie on each other by design, but do not cut
		// a line in two.
		cover := s.Nodes[l.By].Box
		stacked := !splitsLine(s, l) && s.Closest(s.Nodes[l.node].Parent, func(i int) bool {
			box := s.Nodes[i].Box
			return !s.Within(l.By, i) && s.Framed(i) && box.Intersect(cover).Area() > 0.7*max(box.Area(), cover.Area())
		}) >= 0
		reported[l.By] = true
		if !stacked && !isPrompt(s, l.By) && !faint(s, l) && !dismissible(s, l.By, l.node) && modal(s) < 0 {
			faults = append(faults, Fault{l.By, fmt.Sprintf("%s is hidden under %s", scene.Quote(s.Words(l.node)), s.Selector(l.By)), []capture.Rect{l.Box, cover}})
		}
	}
	return faults
}

// splitsLine reports whether letters beside a covered stretch of text can be read.
func splitsLine(s *scene.Scene, l line) bool {
	return slices.ContainsFunc(s.Text(l.node).Spans, func(span scene.Span) bool {
		return span.Cause == scene.Readable && span.Box.Y == l.Box.Y
	})
}

// isPrompt reports whether a layer takes the place of its parent's content and offers a way on, as
// a pause screen does.
func isPrompt(s *scene.Scene, layer int) bool {
	node := &s.Nodes[layer]
	if node.Style.Position != "absolute" || node.Box.Area() < 0.8*s.Nodes[node.Parent].Box.Area() {
		return false
	}
	for i := layer; i < s.End(layer); i++ {
		if s.Nodes[i].Tag != "" && s.IsControl(i) {
			return true
		}
	}
	return false
}

// ink returns the part of a line's box that its letters fill: from the height of capitals to the baseline.
func ink(s *scene.Scene, l line) capture.Rect {
	box := l.Box
	size := min(s.FontSize(l.node), box.H)
	if s.InSVG(l.node) {
		size = box.H / 1.15
	}
	if box.H > 2*size && box.H > box.W { // vertical writing
		return box
	}
	// Spaces that are kept, as in <pre>, take room and draw nothing.
	content, trimmed := s.Nodes[l.node].Text[l.Start:l.End], capture.Rect{}
	for at, letter := range scene.Letters(content, box) {
		if content[at] != ' ' && content[at] != '\n' {
			trimmed = trimmed.Union(letter)
		}
	}
	return capture.Rect{X: trimmed.X, Y: box.Y + (box.H-size)/2 + 0.14*size, W: trimmed.W, H: 0.72 * size}
}

// fieldValues estimates where the text typed into single-line fields lies.
func fieldValues(s *scene.Scene) (values []line) {
	for i := range s.Nodes {
		node := &s.Nodes[i]
		if node.Tag != "input" || strings.TrimSpace(node.Value) == "" || node.Style == nil || node.Style.Direction != "ltr" ||
			!slices.Contains([]string{"", "text", "email", "tel", "url", "search"}, s.InputType(i)) || s.ValueSight(i).Cause != scene.Readable {
			continue
		}
		size, content := s.FontSize(i), s.ContentBox(i)
		_, y := content.Center()
		box := capture.Rect{X: content.X, Y: y - 0.36*size, W: min(content.W, 0.45*size*float64(len([]rune(node.Value)))), H: 0.72 * size}
		values = append(values, line{i, node.Value, scene.Span{Box: box}})
	}
	return values
}

func collide(s *scene.Scene, a, b line, shared capture.Rect) bool {
	size := min(a.Box.H, b.Box.H)
	if !shared.Empty() && !s.MoveTogether(a.node, b.node) {
		shared = s.InView(a.node, s.InView(b.node, shared))
	}
	// The lines of one heading may be set very tight. Those of two texts should not meet at all.
	least := max(0.08*size, 1)
	if a.node == b.node || s.Within(a.node, s.Nodes[b.node].Parent) || s.Within(b.node, s.Nodes[a.node].Parent) {
		least = max(0.25*size, 2)
	}
	if shared.H < least || shared.W < 0.6*size {
		return false
	}
	// The same text twice is a shadow or an outline.
	if a.text == b.text && a.node != b.node && shared.Area() > 0.5*a.Box.Area() {
		return false
	}
	// Faint text under other text is a watermark, and one behind a dialog's backdrop is out of play.
	x, y := shared.Center()
	return s.Strength(a.node, shared) >= 0.22 && s.Strength(b.node, shared) >= 0.22 && !s.Veiled(a.node, b.node, x, y) && !s.Veiled(b.node, a.node, x, y)
}
