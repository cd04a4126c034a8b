package browser

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// Capture measures the page as it stands. With panel, it marks the open dialog with [scene.PanelAttribute],
// and runs axe on that.
func (t *Trial) Capture(ctx context.Context, panel bool) (*capture.Capture, error) {
	t.result = &capture.Capture{}
	err := t.ownStep(func(ctx context.Context) (err error) {
		if panel {
			if err := t.markPanel(ctx, true); err != nil {
				return err
			}
		}
		t.result.DOM, err = t.look(ctx)
		return err
	})
	if err != nil || !panel {
		return t.result, err
	}
	if err := t.ownStep(t.loadAxe); err != nil {
		return nil, err
	}
	if err := t.auditWithin("[" + strings.ReplaceAll(scene.PanelAttribute, ":", `\:`) + "]"); err != nil {
		return nil, err
	}
	return t.result, t.markPanel(ctx, false)
}

func (t *Trial) markPanel(ctx context.Context, on bool) error {
	return t.evaluate(ctx, "markPanels", map[string]any{"attribute": scene.PanelAttribute, "on": on}, nil)
}

// loadAxe is put off until it is needed, which most trials never do.
func (t *Trial) loadAxe(ctx context.Context) error {
	if t.hasAxe {
		return nil
	}
	t.hasAxe = true
	return t.session(ctx).all(proto.RuntimeEvaluate{ContextID: t.world, Expression: "startAxe(); if (!globalThis.axe) {" + t.options.axeScript() + "}"})
}

// Target returns how a flow's step names a control of the last sight, as JSON, or nil if it cannot.
func (t *Trial) Target(_ context.Context, control int) (target json.RawMessage, err error) {
	err = t.ownStep(func(ctx context.Context) error {
		if err := t.loadAxe(ctx); err != nil {
			return err
		}
		return t.evaluate(ctx, "targetAt", map[string]int{"index": control}, &target)
	})
	return target, err
}

// BoxOf returns where on the page an element of the last sight is.
func (t *Trial) BoxOf(ctx context.Context, element Place) (box capture.Rect, err error) {
	err = t.evaluate(ctx, "boxAt", element, &box)
	return box, err
}

// Picture returns a PNG of the window with a place of the page in it, and where on the page the window is.
func (t *Trial) Picture(_ context.Context, of *capture.Rect) (png []byte, window capture.Rect, err error) {
	err = t.ownStep(func(ctx context.Context) error {
		if err := t.evaluate(ctx, "showPlace", of, &window); err != nil || t.options.NoScreenshots {
			return err
		}
		if err := t.paint(ctx); err != nil {
			return err
		}
		shot, err := proto.PageCaptureScreenshot{OptimizeForSpeed: true}.Call(t.session(ctx))
		if err == nil {
			png = shot.Data
		}
		return err
	})
	return png, window, err
}
