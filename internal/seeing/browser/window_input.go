package browser

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/keyboard"
)

// Obstacle says why a person could not use an element. Nothing was done to it, so waiting may help.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// ask calls a script in an element's document that answers with an obstacle, or with nothing.
func (w *Window) ask(ctx context.Context, element Element, function string, argument any) error {
	var obstacle Obstacle
	if err := w.evaluateIn(ctx, w.frameOf(element), function, argument, &obstacle); err != nil || obstacle == "" {
		return err
	}
	return obstacle
}

// input sends events one after the other.
func (w *Window) input(ctx context.Context, events ...proto.Request) error {
	defer w.touch()
	for _, event := range events {
		if err := w.call(ctx, func(ctx context.Context) error { return w.tab.session(ctx).call(event.ProtoReq(), event, nil) }); err != nil {
			return err
		}
	}
	return nil
}

// Reveal scrolls to an element as a person could.
func (w *Window) Reveal(ctx context.Context, element Element) error {
	_, _, err := w.aim(ctx, element)
	return err
}

// aim returns where to click an element: in the window, and in its own frame.
func (w *Window) aim(ctx context.Context, element Element) (at, inFrame proto.Point, err error) {
	var aim struct {
		proto.Point
		Obstacle Obstacle
	}
	f := w.frameOf(element)
	err = w.evaluateIn(ctx, f, "aimAt", element.reference(), &aim)
	for inFrame = aim.Point; err == nil && aim.Obstacle == "" && f.parent != nil; f = f.parent {
		err = w.evaluateIn(ctx, f.parent, "aimThrough", map[string]any{"owner": f.owner, "x": aim.X, "y": aim.Y}, &aim)
	}
	if err == nil && aim.Obstacle != "" {
		err = aim.Obstacle
	}
	return aim.Point, inFrame, err
}

// Hover moves the pointer onto an element.
func (w *Window) Hover(ctx context.Context, element Element) error {
	_, err := w.point(ctx, element)
	return err
}

func (w *Window) point(ctx context.Context, element Element) (proto.Point, error) {
	at, inFrame, err := w.aim(ctx, element)
	if err == nil {
		err = w.input(ctx, proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y})
	}
	if err == nil {
		err = w.ask(ctx, element, "obstacleAt", map[string]any{"index": element.Index, "x": inFrame.X, "y": inFrame.Y, "clickTransparent": w.site.ClickTransparent})
	}
	return at, err
}

// Click presses and releases the left button on an element.
func (w *Window) Click(ctx context.Context, element Element) error {
	at, err := w.point(ctx, element)
	if err != nil {
		return err
	}
	return w.input(ctx, clickAt(at)...)
}

// Focus gives an element the keyboard's focus.
func (w *Window) Focus(ctx context.Context, element Element) error {
	return w.ask(ctx, element, "focusMatch", element.reference())
}

// Press holds down each key in turn, and lets go of them in reverse.
func (w *Window) Press(ctx context.Context, keys []keyboard.Key) error {
	return w.input(ctx, keystrokes(keys)...)
}

// Scroll moves the pane that an element is or lies in, or with nil the page: to its "start", to its
// "end", or a screen "on". It reports whether the pane moved.
func (w *Window) Scroll(ctx context.Context, element *Element, to string) (moved bool, err error) {
	index, f := -1, w.page
	if element != nil {
		index, f = element.Index, w.frameOf(*element)
	}
	err = w.evaluateIn(ctx, f, "scrollPane", map[string]any{"index": index, "to": to}, &moved)
	if moved {
		w.touch()
	}
	return moved, err
}

// ScaleText sets the root font size, in percent of what the document had at first.
func (w *Window) ScaleText(ctx context.Context, percent int) error {
	w.scaledAt = w.documentCount()
	return w.read(ctx, "scaleText", map[string]int{"percent": percent}, nil)
}
