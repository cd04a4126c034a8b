// Package scene works out what a person can see of a captured page: what is hidden, what scrolling
// can reach, what lies on top of what, and which text can be read. Nodes are named by their index
// in the DOM.
package scene

import (
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// Scene is a DOM with the facts derived from it. It is not safe for concurrent use.
type Scene struct {
	*capture.DOM
	facts []fact
	// body is the body element, or -1.
	body    int
	byID    map[string]int
	labels  map[int][]int
	paints  *paintIndex
	shields []int
	texts   []*Text
	colours map[string]colour
}

type fact struct {
	// end is the index after the node's last descendant.
	end int
	// hidden says why the node and all below it are not drawn.
	hidden  string
	opacity float64
	// own places the node's box, and inner its content.
	own, inner place
	// layer is the order of painting among the layers that paint by themselves.
	layer int
	// sunk is the nearest ancestor or self with a negative z-index, or -1.
	sunk int
	svg  bool
}

// New derives the facts of a DOM.
func New(dom *capture.DOM) *Scene {
	s := &Scene{DOM: dom, facts: make([]fact, len(dom.Nodes)), body: -1, byID: map[string]int{},
		texts: make([]*Text, len(dom.Nodes)), colours: map[string]colour{}}
	for i := len(dom.Nodes) - 1; i >= 0; i-- {
		node := &dom.Nodes[i]
		s.facts[i].end = max(s.facts[i].end, i+1)
		if node.Parent >= 0 {
			s.facts[node.Parent].end = max(s.facts[node.Parent].end, s.facts[i].end)
		}
		if node.Tag == "body" && node.Parent == 0 {
			s.body = i
		}
		if id := node.Attrs["id"]; id != "" {
			s.byID[id] = i
		}
	}
	for i := range dom.Nodes {
		s.derive(i)
	}
	return s
}

func (s *Scene) derive(i int) {
	node, f := &s.Nodes[i], &s.facts[i]
	parent := fact{opacity: 1, sunk: -1, inner: s.page()}
	if node.Parent >= 0 {
		parent = s.facts[node.Parent]
		if parent.hidden == "" && s.folded(i) {
			parent.hidden = closedPanel
		}
	}
	f.hidden, f.opacity, f.layer, f.sunk = parent.hidden, parent.opacity, parent.layer, parent.sunk
	f.own, f.inner = parent.inner, parent.inner
	f.svg = node.Tag == "svg" || parent.svg && s.Nodes[node.Parent].Tag != "foreignobject"
	style := node.Style
	if node.Tag == "" || style == nil {
		return
	}
	f.opacity *= number(style.Opacity, 1)
	if f.hidden == "" {
		f.hidden = s.hides(i)
	}
	if node.Parent < 0 || style.Position != "static" || style.ZIndex != "auto" || style.Opacity != "1" || transformed(style) {
		f.layer = node.Layer
		if strings.HasPrefix(style.ZIndex, "-") {
			f.sunk = i
		}
	}
	f.own = s.position(i)
	f.inner = s.confine(i, f.own)
}

const closedPanel = "inside a closed panel"

// folded reports whether a node's parent keeps it from being drawn, though it may have a box.
func (s *Scene) folded(i int) bool {
	parent := &s.Nodes[s.Nodes[i].Parent]
	if _, open := parent.Attrs["open"]; parent.Tag == "details" && !open {
		return s.Nodes[i].Tag != "summary"
	}
	return parent.Tag == "defs" || parent.Tag == "symbol" || parent.Style != nil && parent.Style.ContentVisibility == "hidden"
}

func (s *Scene) hides(i int) string {
	style := s.Nodes[i].Style
	switch {
	case s.facts[i].opacity < 0.08:
		return "transparent"
	case argument(style.Filter, "blur(") >= 4:
		return "blurred"
	case style.BackfaceVisibility == "hidden" && s.turnedAway(i):
		return "on the back of a card"
	}
	return ""
}

// turnedAway reports whether the rotations of a node and its ancestors show its back.
func (s *Scene) turnedAway(i int) (away bool) {
	for ; i >= 0; i = s.Nodes[i].Parent {
		if style := s.Nodes[i].Style; style != nil && strings.HasPrefix(style.Transform, "matrix3d(") {
			if cells := strings.Split(style.Transform, ", "); len(cells) == 16 && number(cells[10], 1) < 0 {
				away = !away
			}
		}
	}
	return away
}

// Hidden says why a node is not drawn at all, and is empty if it is. It does not look at where the
// node lies or at what covers it.
func (s *Scene) Hidden(i int) string {
	switch style := s.Nodes[i].Style; {
	case s.facts[i].hidden != "":
		return s.facts[i].hidden
	case style == nil:
		return "not rendered (display: none)"
	case style.Visibility != "visible":
		return "hidden (visibility: " + style.Visibility + ")"
	}
	return ""
}

// End returns the index after a node's last descendant.
func (s *Scene) End(i int) int { return s.facts[i].end }

// Within reports whether a node is the ancestor or one of its descendants.
func (s *Scene) Within(i, ancestor int) bool {
	return ancestor >= 0 && ancestor <= i && i < s.End(ancestor)
}

// Closest returns the node or its nearest ancestor that passes a test, or -1.
func (s *Scene) Closest(i int, test func(int) bool) int {
	for i >= 0 && !test(i) {
		i = s.Nodes[i].Parent
	}
	return i
}

// ByID returns the element with an id, or -1.
func (s *Scene) ByID(id string) int {
	if i, ok := s.byID[id]; ok {
		return i
	}
	return -1
}

// Has reports whether a node has an attribute.
func (s *Scene) Has(i int, attribute string) bool {
	_, ok := s.Nodes[i].Attrs[attribute]
	return ok
}

// InSVG reports whether a node is part of a drawing.
func (s *Scene) InSVG(i int) bool { return s.facts[i].svg }

// FontSize is in pixels.
func (s *Scene) FontSize(i int) float64 {
	if s.Nodes[i].Style == nil {
		return 16
	}
	return number(s.Nodes[i].Style.FontSize, 16)
}

func transformed(style *capture.Style) bool {
	return style.Transform != "none" || style.Filter != "none" || style.BackdropFilter != "none"
}

// number reads a computed number or a length in pixels.
func number(text string, fallback float64) float64 {
	if value, err := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64); err == nil {
		return value
	}
	return fallback
}

// argument reads the number in a CSS function such as "blur(", or returns 0.
func argument(text, function string) float64 {
	_, rest, _ := strings.Cut(text, function)
	value, _, _ := strings.Cut(rest, ")")
	return number(value, 0)
}

// PanelAttribute marks the dialog that an action has opened, in a capture that is to be checked only there.
const PanelAttribute = "uiproof:panel"
