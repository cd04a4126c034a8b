package browser

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/uiproof/uiproof/capture"
)

// styleNames are the CSS properties of capture.Style, in the order of its fields.
var styleNames = func() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[capture.Style]()) {
		names = append(names, field.Tag.Get("css"))
	}
	return names
}()

// rawSnapshot is the reply to DOMSnapshot.captureSnapshot: parallel arrays of indexes into Strings.
type rawSnapshot struct {
	Documents []rawDocument
	Strings   []string
}

type rawDocument struct {
	Nodes struct {
		ParentIndex, NodeType, NodeName, NodeValue, BackendNodeID []int
		Attributes                                                [][]int
		TextValue, InputValue, ContentDocumentIndex               sparse
		InputChecked, OptionSelected, IsClickable                 sparse
	}
	Layout struct {
		NodeIndex, Text, PaintOrders     []int
		Styles                           [][]int
		Bounds, ScrollRects, ClientRects [][]float64
	}
	TextBoxes struct {
		LayoutIndex, Start, Length []int
		Bounds                     [][]float64
	}
	ScrollOffsetX, ScrollOffsetY, ContentWidth, ContentHeight float64
}

// sparse holds values for a few nodes. Index is in ascending order.
type sparse struct{ Index, Value []int }

func (s sparse) get(node int) (value int, ok bool) {
	i, ok := slices.BinarySearch(s.Index, node)
	if ok && i < len(s.Value) {
		return s.Value[i], true
	}
	return -1, ok
}

func (t *tab) snapshot(ctx context.Context) (*capture.DOM, error) {
	var raw rawSnapshot
	err := t.session(ctx).call("DOMSnapshot.captureSnapshot",
		map[string]any{"computedStyles": styleNames, "includePaintOrder": true, "includeDOMRects": true}, &raw)
	if err != nil {
		return nil, err
	}
	if len(raw.Documents) == 0 {
		return nil, errors.New("the snapshot holds no document")
	}
	top := t.measured(&raw)
	b := treeBuilder{raw: &raw, styles: map[string]*capture.Style{}, dom: &capture.DOM{
		Viewport: capture.Rect{X: top.ScrollOffsetX, Y: top.ScrollOffsetY, W: float64(t.viewport.Width), H: float64(t.viewport.Height)},
		Content:  capture.Rect{W: top.ContentWidth, H: top.ContentHeight},
	}}
	b.dom.Nodes = make([]capture.Node, 0, len(top.Nodes.NodeType))
	b.document(top, -1)
	shiftRightToLeft(b.dom)
	return b.dom, nil
}

// shiftRightToLeft moves the origin of a right-to-left page, which overflows into negative x, to
// the left edge of its screenshot.
func shiftRightToLeft(dom *capture.DOM) {
	shift := dom.Content.W - dom.Viewport.W
	body := slices.IndexFunc(dom.Nodes, func(n capture.Node) bool { return n.Tag == "body" })
	if shift <= 0 || body < 0 || dom.Nodes[body].Style == nil || dom.Nodes[body].Style.Direction != "rtl" {
		return
	}
	dom.Viewport.X = shift
	for i := range dom.Nodes {
		dom.Nodes[i].Box.X += shift
		for j := range dom.Nodes[i].Lines {
			dom.Nodes[i].Lines[j].Box.X += shift
		}
	}
}

// treeBuilder joins the documents of a snapshot into one tree.
type treeBuilder struct {
	raw    *rawSnapshot
	dom    *capture.DOM
	styles map[string]*capture.Style
}

// frame is one document while it is being added.
type frame struct {
	*rawDocument
	children, layouts, lines [][]int
	// x and y move the document's boxes to their place on the page. A layer above zero replaces the
	// document's own, since a frame is painted all at once.
	x, y  float64
	layer int
}

func (b *treeBuilder) text(index int) string {
	if index < 0 || index >= len(b.raw.Strings) {
		return ""
	}
	return b.raw.Strings[index]
}

func (b *treeBuilder) document(document *rawDocument, owner int) {
	nodes := len(document.Nodes.NodeType)
	f := &frame{rawDocument: document,
		children: group(document.Nodes.ParentIndex, nodes),
		layouts:  group(document.Layout.NodeIndex, nodes),
		lines:    group(document.TextBoxes.LayoutIndex, len(document.Layout.NodeIndex))}
	if owner >= 0 {
		host := b.dom.Nodes[owner]
		f.x, f.y = host.Box.X+host.Client.X-f.ScrollOffsetX, host.Box.Y+host.Client.Y-f.ScrollOffsetY
		f.layer = max(host.Layer, 1)
		b.dom.Nodes[owner].Scroll = capture.Rect{X: f.ScrollOffsetX, Y: f.ScrollOffsetY, W: f.ContentWidth, H: f.ContentHeight}
	}
	b.children(f, 0, owner)
}

// group inverts a list of owners: it returns, for each owner, the positions that name it.
func group(owners []int, count int) [][]int {
	groups := make([][]int, count)
	for i, owner := range owners {
		if owner >= 0 && owner < count {
			groups[owner] = append(groups[owner], i)
		}
	}
	return groups
}

func (b *treeBuilder) children(f *frame, of, parent int) {
	const element, text = 1, 3
	var after []int
	for _, i := range f.children[of] {
		switch name := b.text(f.Nodes.NodeName[i]); {
		case name == "::after": // the snapshot lists it before the children that it follows
			after = append(after, i)
		case f.Nodes.NodeType[i] == element:
			b.element(f, i, parent)
		case f.Nodes.NodeType[i] == text && parent >= 0:
			b.textNode(f, i, parent)
		}
	}
	for _, i := range after {
		b.element(f, i, parent)
	}
}

func (b *treeBuilder) element(f *frame, i, parent int) {
	node := capture.Node{ID: f.Nodes.BackendNodeID[i], Parent: parent, Tag: strings.ToLower(b.text(f.Nodes.NodeName[i]))}
	if pairs := f.Nodes.Attributes[i]; len(pairs) > 0 {
		node.Attrs = make(map[string]string, len(pairs)/2)
		for pair := range slices.Chunk(pairs, 2) {
			node.Attrs[b.text(pair[0])] = b.text(pair[1])
		}
	}
	input, _ := f.Nodes.InputValue.get(i)
	area, _ := f.Nodes.TextValue.get(i)
	node.Value = b.text(max(input, area))
	_, checked := f.Nodes.InputChecked.get(i)
	_, selected := f.Nodes.OptionSelected.get(i)
	node.Selected = checked || selected
	_, node.Clickable = f.Nodes.IsClickable.get(i)
	if layouts := f.layouts[i]; len(layouts) > 0 {
		b.place(f, layouts[0], &node)
	}
	index := len(b.dom.Nodes)
	b.dom.Nodes = append(b.dom.Nodes, node)

	if strings.HasPrefix(node.Tag, "::") { // generated text has boxes, but no nodes
		for _, layout := range f.layouts[i] {
			if f.Layout.Text[layout] >= 0 {
				text := capture.Node{ID: -node.ID, Parent: index}
				b.place(f, layout, &text)
				b.addText(f, layout, &text)
				b.dom.Nodes = append(b.dom.Nodes, text)
			}
		}
	}
	if node.Tag == "canvas" {
		takeDrawing(&b.dom.Nodes[index])
		b.addCanvasText(index)
	}
	if inner, ok := f.Nodes.ContentDocumentIndex.get(i); ok && inner > 0 && inner < len(b.raw.Documents) {
		b.document(&b.raw.Documents[inner], index)
	} else if node.Tag != "script" && node.Tag != "style" && node.Tag != "noscript" && node.Tag != "textarea" {
		b.children(f, i, index)
	}
}

func (b *treeBuilder) textNode(f *frame, i, parent int) {
	node := capture.Node{ID: f.Nodes.BackendNodeID[i], Parent: parent}
	source := b.text(f.Nodes.NodeValue[i])
	for n, layout := range f.layouts[i] {
		if n == 0 {
			b.place(f, layout, &node)
		}
		b.addText(f, layout, &node)
	}
	if node.Style == nil {
		node.Text = source
	} else if node.Text != source {
		node.Source = source
	}
	// The snapshot scales the lines of SVG text twice; the node's own box is right.
	if tag := b.dom.Nodes[parent].Tag; len(node.Lines) > 0 && (tag == "text" || tag == "tspan" || tag == "textpath") {
		node.Lines = []capture.Line{{End: len(node.Text), Box: node.Box}}
	}
	b.dom.Nodes = append(b.dom.Nodes, node)
}

func (b *treeBuilder) place(f *frame, layout int, node *capture.Node) {
	node.Box = f.box(f.Layout.Bounds[layout])
	node.Client, node.Scroll = rect(f.Layout.ClientRects[layout]), rect(f.Layout.ScrollRects[layout])
	node.Layer = f.layer
	if node.Layer == 0 {
		node.Layer = f.Layout.PaintOrders[layout]
	}
	node.Style = b.style(f.Layout.Styles[layout])
}

// style shares one value among all the nodes that have the same styles.
func (b *treeBuilder) style(values []int) *capture.Style {
	key := make([]byte, 0, 3*len(styleNames))
	for _, value := range values {
		key = append(key, byte(value), byte(value>>8), byte(value>>16))
	}
	style := b.styles[string(key)]
	if style == nil {
		style = new(capture.Style)
		for field, value := range values {
			reflect.ValueOf(style).Elem().Field(field).SetString(b.text(value))
		}
		b.styles[string(key)] = style
	}
	return style
}

// addText appends a layout object's text to a node, turning UTF-16 offsets into byte offsets.
func (b *treeBuilder) addText(f *frame, layout int, node *capture.Node) {
	text, base := b.text(f.Layout.Text[layout]), len(node.Text)
	node.Text += text
	offsets := make([]int, 0, len(text)+1)
	for at, r := range text {
		for range utf16.RuneLen(r) {
			offsets = append(offsets, base+at)
		}
	}
	offsets = append(offsets, len(node.Text))
	last := len(offsets) - 1
	for _, line := range f.lines[layout] {
		start := f.TextBoxes.Start[line]
		node.Lines = append(node.Lines, capture.Line{
			Start: offsets[min(start, last)], End: offsets[min(start+f.TextBoxes.Length[line], last)], Box: f.box(f.TextBoxes.Bounds[line])})
	}
}

func (f *frame) box(values []float64) capture.Rect {
	box := rect(values)
	box.X, box.Y = box.X+f.x, box.Y+f.y
	return box
}

func rect(values []float64) capture.Rect {
	if len(values) < 4 {
		return capture.Rect{}
	}
	return capture.Rect{X: values[0], Y: values[1], W: values[2], H: values[3]}
}
