package checks

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/layout"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

// State is what a check is given: a page at one viewport, and what was asked for.
type State struct {
	// Scenario is the scenario's id. Data is nil if it has none.
	Scenario, Prompt string
	Data             json.RawMessage
	Viewport         results.Viewport
	// After lists the actions that led here. It is empty for the page as it loads.
	After   []string
	Capture *capture.Capture

	checker *Checker
	view    View
	// widest is the page at its widest viewport.
	widest *State
	scene  func() *scene.Scene
	// blank says why a person sees nothing, or is nil.
	blank func() *layout.Fault
	// compared returns what the page makes of the data, which fidelity and claims both work from.
	compared func() comparison
}

func (c *Checker) state(view View) *State {
	s := &State{Scenario: c.scenario.ID, Prompt: c.scenario.Prompt, Data: c.scenario.Data,
		Viewport: view.Viewport, After: view.way().After, Capture: view.Capture, checker: c, view: view}
	s.scene = sync.OnceValue(func() *scene.Scene {
		if dom := view.Capture.DOM; dom != nil && len(dom.Nodes) > 0 {
			return scene.New(dom)
		}
		// There is no page, or a script has removed its root element.
		screen := capture.Rect{W: float64(view.Viewport.Width), H: float64(view.Viewport.Height)}
		return scene.New(&capture.DOM{Nodes: []capture.Node{{Tag: "html", Parent: -1}}, Viewport: screen, Content: screen})
	})
	s.blank = sync.OnceValue(func() *layout.Fault {
		if fault, blank := layout.Blank(s.scene()); blank {
			return &fault
		}
		return nil
	})
	s.compared = sync.OnceValue(func() comparison { return c.compare(s.scene(), view.Capture) })
	return s
}

// Element is a rendered element of a page.
type Element struct {
	Selector string `json:"selector"`
	Tag      string `json:"tag"`
	// Parent is the index of the element around it, and -1 for the first.
	Parent     int               `json:"parent"`
	Attributes map[string]string `json:"attributes"`
	// Text is what a person can read of its own text or value, without that of the elements in it.
	Text string `json:"text"`
	// Visible says whether a person can see it, given enough scrolling.
	Visible bool `json:"visible"`
	// Box is its place on the screenshot.
	Box capture.Rect `json:"box"`
	// Style has computed values by their CSS names: "color", and those of [capture.Style].
	Style map[string]string `json:"style"`
}

// Elements returns the rendered elements in the order of the document, through shadow roots and frames.
func (s *State) Elements() []Element {
	page, elements := s.scene(), []Element{}
	styles, places := map[*capture.Style]map[string]string{}, make([]int, len(page.Nodes))
	for i := range page.Nodes {
		node, parent := &page.Nodes[i], -1
		if node.Parent >= 0 {
			parent = places[node.Parent]
		}
		places[i] = parent
		if node.Tag != "" && node.Style != nil {
			if styles[node.Style] == nil {
				styles[node.Style] = styleMap(node.Style)
			}
			element := Element{Selector: page.Selector(i), Tag: node.Tag, Parent: parent, Attributes: map[string]string{},
				Visible: page.Sight(i).Cause == scene.Readable, Box: node.Box, Style: styles[node.Style]}
			maps.Copy(element.Attributes, node.Attrs)
			places[i], elements = len(elements), append(elements, element)
		}
		if places[i] >= 0 {
			elements[places[i]].Text += s.readable(i)
		}
	}
	for i := range elements {
		elements[i].Text = strings.Join(strings.Fields(elements[i].Text), " ")
	}
	return elements
}

// Text returns all that a person can read, with a line for each block.
func (s *State) Text() string {
	page := s.scene()
	isBlock := func(i int) bool {
		style := page.Nodes[i].Style
		return page.Nodes[i].Tag != "" && style != nil && style.Display != "inline"
	}
	var text strings.Builder
	last := -1
	for i := range page.Nodes {
		if block := page.Closest(i, isBlock); block != last || page.Nodes[i].Tag == "br" {
			last = block
			text.WriteString("\n")
		}
		text.WriteString(strings.ReplaceAll(s.readable(i), "\n", " "))
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// readable returns what can be read of a text node, or of the value of a field.
func (s *State) readable(i int) string {
	page := s.scene()
	node := &page.Nodes[i]
	if node.Tag != "" {
		typed := node.Tag == "textarea" || node.Tag == "input" && !strings.Contains(" checkbox radio password file image ", " "+page.InputType(i)+" ")
		if typed && page.ValueSight(i).Cause == scene.Readable {
			return node.Value
		}
		return ""
	}
	text := page.Text(i)
	if text.Whole() {
		return text.Content
	}
	var parts []string
	for _, span := range text.Spans {
		if span.Cause == scene.Readable {
			parts = append(parts, text.Content[span.Start:span.End])
		}
	}
	return strings.Join(parts, " ")
}

func styleMap(style *capture.Style) map[string]string {
	values := map[string]string{"color": style.Color}
	for field, value := range reflect.ValueOf(style).Elem().Fields() {
		values[field.Tag.Get("css")] = value.String()
	}
	return values
}
