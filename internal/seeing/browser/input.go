package browser

import (
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/keyboard"
)

// clickAt presses and releases the left button.
func clickAt(at proto.Point) []proto.Request {
	down := proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y,
		Button: proto.InputMouseButtonLeft, Buttons: new(1), ClickCount: 1}
	up := down
	up.Type, up.Buttons = proto.InputDispatchMouseEventTypeMouseReleased, new(0)
	return []proto.Request{down, up}
}

// keystrokes holds down each key in turn, and lets go of them in reverse.
func keystrokes(keys []keyboard.Key) []proto.Request {
	events, held := make([]proto.Request, 2*len(keys)), 0
	for i, key := range keys {
		up := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyUp, Modifiers: held,
			Key: key.Name, Code: key.Code, WindowsVirtualKeyCode: key.Number}
		held |= key.Modifier
		down := up
		down.Type, down.Modifiers, down.Text = proto.InputDispatchKeyEventTypeRawKeyDown, held, key.Text
		if key.Text != "" {
			down.Type = proto.InputDispatchKeyEventTypeKeyDown
		}
		events[i], events[len(events)-1-i] = down, up
	}
	return events
}
