package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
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
		if r.scripted() {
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
	r.result.Screenshot, err = r.session(ctx).picture(request)
	return err
}

// picture takes a screenshot. It spares the reply a JSON parser, since base64 needs no escapes.
func (s session) picture(request proto.PageCaptureScreenshot) ([]byte, error) {
	reply, err := s.Call(s.ctx, string(s.id), request.ProtoReq(), request)
	if err != nil {
		return nil, err
	}
	encoded := bytes.TrimSuffix(bytes.TrimPrefix(reply, []byte(`{"data":"`)), []byte(`"}`))
	if png, err := base64.StdEncoding.AppendDecode(nil, encoded); err == nil {
		return png, nil
	}
	var shot proto.PageCaptureScreenshotResult
	err = json.Unmarshal(reply, &shot)
	return shot.Data, err
}
