package browser

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
)

// Spot is a place of a page that its screenshot does not show.
type Spot struct {
	Box capture.Rect
	// Holder returns the index of the element that the box lies in, or -1.
	Holder func(*capture.DOM) int
	// Picture is filled in with a PNG of the window once it is scrolled there, and Mark with the box's place on that.
	Picture []byte
	Mark    capture.Rect
}

// visitSpots takes the place of measuring a page. A spot that cannot be reached keeps no picture.
func (r *rendering) visitSpots(ctx context.Context) error {
	r.shared = false // the next page must not start where this one was scrolled to
	dom, err := r.snapshot(ctx)
	if err != nil {
		return err
	}
	for _, spot := range r.visit.page.Spots {
		at := spot.Holder(dom)
		if at < 0 {
			continue
		}
		holder := dom.Nodes[at]
		id, within := proto.DOMBackendNodeID(holder.ID), proto.DOMRect{X: spot.Box.X - holder.Box.X, Y: spot.Box.Y - holder.Box.Y, Width: spot.Box.W, Height: spot.Box.H}
		if (proto.DOMScrollIntoViewIfNeeded{BackendNodeID: id, Rect: &within}).Call(r.session(ctx)) != nil {
			continue
		}
		// Without a frame in between, the picture shows a box as it was before it scrolled.
		if err := cmp.Or(r.evaluate(ctx, "showFrame", nil, nil), r.paint(ctx)); err != nil {
			return err
		}
		shot, err := proto.PageCaptureScreenshot{OptimizeForSpeed: true}.Call(r.session(ctx))
		if err != nil {
			return err
		}
		if placed, err := (proto.DOMGetBoxModel{BackendNodeID: id}).Call(r.session(ctx)); err == nil {
			corner := (&proto.DOMGetContentQuadsResult{Quads: []proto.DOMQuad{placed.Model.Border}}).Box()
			spot.Picture, spot.Mark = shot.Data, capture.Rect{X: corner.X + within.X, Y: corner.Y + within.Y, W: within.Width, H: within.Height}
		}
	}
	return nil
}
