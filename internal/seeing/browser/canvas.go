package browser

import (
	"encoding/json"
	"fmt"

	"github.com/uiproof/uiproof/capture"
)

// drawingAttribute is where shapes.js leaves what it saw painted on a canvas.
const drawingAttribute = "data-uiproof-drawing"

// takeDrawing moves a canvas's drawing from its attribute to its field.
func takeDrawing(canvas *capture.Node) {
	drawing := new(capture.Drawing)
	if json.Unmarshal([]byte(canvas.Attrs[drawingAttribute]), drawing) == nil {
		canvas.Drawing = drawing
	}
	delete(canvas.Attrs, drawingAttribute)
}

// addCanvasText gives a canvas a child for each text that canvas.js saw drawn on it.
func (b *treeBuilder) addCanvasText(index int) {
	canvas := b.dom.Nodes[index]
	var texts [][6]any
	if canvas.Style == nil || json.Unmarshal([]byte(canvas.Attrs["data-uiproof-text"]), &texts) != nil {
		return
	}
	// Only its place is known. Nothing about the canvas's own box applies to the text.
	upright := *canvas.Style
	upright.Display, upright.Position, upright.ZIndex, upright.Opacity, upright.Transform = "block", "static", "auto", "1", "none"
	upright.OverflowX, upright.OverflowY, upright.BackgroundColor, upright.BackgroundImage = "visible", "visible", "rgba(0, 0, 0, 0)", "none"
	upright.Rotate = "none"
	for n, drawn := range texts {
		share := func(i int) float64 {
			value, _ := drawn[i].(float64)
			return value
		}
		style := &upright
		if degrees := share(5); degrees != 0 {
			turned := upright
			turned.Rotate = fmt.Sprintf("%gdeg", degrees)
			style = &turned
		}
		text, id := fmt.Sprint(drawn[0]), -(canvas.ID<<12 + 2*n)
		box := capture.Rect{X: canvas.Box.X + share(1)*canvas.Box.W, Y: canvas.Box.Y + share(2)*canvas.Box.H, W: share(3) * canvas.Box.W, H: share(4) * canvas.Box.H}
		b.dom.Nodes = append(b.dom.Nodes,
			capture.Node{ID: id, Parent: index, Tag: capture.CanvasText, Style: style, Box: box, Layer: canvas.Layer},
			capture.Node{ID: id - 1, Parent: len(b.dom.Nodes), Text: text, Style: style, Box: box, Layer: canvas.Layer,
				Lines: []capture.Line{{End: len(text), Box: box}}})
	}
}
