package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// Outline returns a line for each role and text of the page and its frames, with the names that targets match.
func (w *Window) Outline(ctx context.Context) (string, error) {
	var lines []string
	err := againIfMoved(ctx, func() (err error) {
		lines, err = w.outlineOf(ctx, w.page, "")
		return err
	})
	return strings.Join(lines, "\n"), err
}

func (w *Window) outlineOf(ctx context.Context, f *windowFrame, margin string) (lines []string, err error) {
	var entries []struct {
		Indent, Element, Text string
		Frame                 *int
	}
	if err := w.evaluateIn(ctx, f, "pageOutline", nil, &entries); err != nil {
		return nil, err
	}
	v, err := viewOf(ctx, w, f, "pageOutline", nil, &entries)
	if err != nil {
		return nil, err
	}
	for n, entry := range entries {
		indent, seen := margin+entry.Indent, v.sight(n).Cause == scene.Readable
		switch {
		case entry.Element != "" && seen:
			lines = append(lines, indent+entry.Element)
		case entry.Element != "":
			lines = append(lines, indent+entry.Element+" unseen")
		case seen && v.read(n).Whole:
			lines = append(lines, fmt.Sprintf("%stext %q", indent, entry.Text))
		case seen:
			lines = append(lines, fmt.Sprintf("%stext %q", indent, v.read(n).Text))
		}
		if !seen || entry.Frame == nil {
			continue
		}
		// A frame that keeps reloading, as an advert may, must not cost the page its outline.
		err := w.inFrame(ctx, f, *entry.Frame, func(inner *windowFrame) error {
			more, err := w.outlineOf(ctx, inner, indent+"  ")
			lines = append(lines, more...)
			return err
		})
		if err != nil && !errors.Is(err, ErrMoved) {
			return nil, err
		}
	}
	return lines, nil
}

// HTML returns the page as it is now, without the values of its hidden and password fields.
func (w *Window) HTML(ctx context.Context) (markup string, err error) {
	err = w.read(ctx, "pageMarkup", nil, &markup)
	return markup, err
}

// Screenshot returns a PNG of what is in the window, with its animations at their end.
func (w *Window) Screenshot(ctx context.Context) (png []byte, err error) {
	if err := w.read(ctx, "endAnimations", nil, nil); err != nil {
		return nil, err
	}
	err = w.call(ctx, func(ctx context.Context) error {
		shot, err := proto.PageCaptureScreenshot{OptimizeForSpeed: true}.Call(w.tab.session(ctx))
		if err == nil {
			png = shot.Data
		}
		return err
	})
	return png, err
}

// Capture measures the page as it stands, just as a generated page is measured, but opens none of
// its controls. It has no console and no requests: [Window.CopyLog] adds those.
func (w *Window) Capture(ctx context.Context) (*capture.Capture, error) {
	return w.inspect(ctx, (*rendering).measure)
}

// Layout is [Window.Capture] without axe and the screenshot.
func (w *Window) Layout(ctx context.Context) (*capture.Capture, error) {
	return w.inspect(ctx, func(r *rendering) error {
		return r.ownStep(func(ctx context.Context) (err error) {
			r.result.DOM, err = r.snapshot(ctx)
			return err
		})
	})
}

// Audit runs axe, with further rules switched off. Tags, if there are any, replace the pool's.
func (w *Window) Audit(ctx context.Context, tags, disable []string) (*capture.Axe, error) {
	shot, err := w.inspect(ctx, func(r *rendering) error {
		usual, options := r.options, *r.options
		defer func() { r.options = usual }()
		options.AxeDisable = slices.Concat(options.AxeDisable, disable)
		if len(tags) > 0 {
			options.AxeTags = tags
		}
		r.options, r.result.DOM = &options, &capture.DOM{}
		return r.audit()
	})
	if err != nil {
		return nil, err
	} else if shot.Axe == nil {
		return nil, errors.New(shot.AxeError + shot.DOMError)
	}
	return shot.Axe, nil
}

// inspect readies the page for measuring, and scrolls it back afterwards. A page that is replaced
// meanwhile is measured again.
func (w *Window) inspect(ctx context.Context, measure func(*rendering) error) (*capture.Capture, error) {
	defer context.AfterFunc(ctx, func() { w.visit.end(context.Cause(ctx)) })()
	for try := 1; ; try++ {
		r := w.rendering()
		var ready struct{ Elements, X, Y float64 }
		if err := w.read(ctx, "readyToMeasure", nil, &ready); err != nil {
			return nil, err
		}
		r.elements = int(ready.Elements)
		if r.elements > maxElements {
			r.result.DOMError = fmt.Sprintf("the page has %d elements, more than the limit of %d", r.elements, maxElements)
			return r.result, nil
		}
		documents := w.documentCount()
		err := measure(r)
		switch {
		case errors.Is(err, errFault):
			return nil, Fault(*r.result.Fault)
		case w.documentCount() != documents && try == 3:
			return nil, Fault{capture.Navigated, "the page keeps reloading or leaving by itself"}
		case w.documentCount() != documents:
			_, err = w.Settle(ctx)
		case err == nil:
			return r.result, w.read(ctx, "scrollTo", map[string]any{"left": ready.X, "top": ready.Y, "behavior": "instant"}, nil)
		}
		if err != nil {
			return nil, err
		}
	}
}

// CopyLog puts what the page has logged and requested so far into a capture.
func (w *Window) CopyLog(into *capture.Capture) {
	requests, seen := []capture.Request{}, map[capture.Request]bool{}
	for _, exchange := range w.Log().Exchanges {
		if exchange.Main && exchange.Refused != "" { // the page did not lack it, but was kept from leaving
			continue
		}
		if !seen[exchange.Request] && (len(requests) < maxRequests || exchange.Refused != "" || exchange.Status >= 400) {
			requests, seen[exchange.Request] = append(requests, exchange.Request), true
		}
	}
	w.visit.mu.Lock()
	w.visit.requests = requests
	w.visit.mu.Unlock()
	w.visit.copyLogs(into)
}
