package browser

import (
	"cmp"
	"context"
	"fmt"

	"github.com/go-rod/rod/lib/proto"
)

// screenshot captures beyond the viewport without resizing it, which would stretch 100vh layouts.
func (r *rendering) screenshot(ctx context.Context) (err error) {
	content, view := r.result.DOM.Content, r.result.DOM.Viewport
	if r.hasView { // a wider frame would have another layout
		content.W = view.W
	}
	if r.hasView && content.H > view.H {
		if err := r.sizeView(ctx, min(content.H, maxShotSide)); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, r.sizeView(ctx, 0)) }()
	}
	request := proto.PageCaptureScreenshot{OptimizeForSpeed: true}
	if content.W > view.W || content.H > view.H {
		request.CaptureBeyondViewport = true
		// The browser shrinks the viewport for a moment, and scripts that heard of it would redraw the page.
		if r.scripted {
			if err := (proto.EmulationSetScriptExecutionDisabled{Value: true}).Call(r.session(ctx)); err != nil {
				return err
			}
			defer func() { err = cmp.Or(err, proto.EmulationSetScriptExecutionDisabled{}.Call(r.session(ctx))) }()
		}
		request.Clip = &proto.PageViewport{Width: min(content.W, max(view.W, maxShotWidth)), Height: min(content.H, maxShotSide), Scale: 1}
		if request.Clip.Width < content.W || request.Clip.Height < content.H {
			r.result.Notes = append(r.result.Notes, fmt.Sprintf("the screenshot was cut to %.0f×%.0f of the page's %.0f×%.0f pixels; the checks saw all of it",
				request.Clip.Width, request.Clip.Height, content.W, content.H))
		}
	}
	shot, err := request.Call(r.session(ctx))
	if err == nil {
		r.result.Screenshot = shot.Data
	}
	return err
}
