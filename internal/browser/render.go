package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// rendering takes one visit through its steps and fills in the capture.
type rendering struct {
	*tab
	visit    *visit
	result   *capture.Capture
	elements int
}

func (t *tab) render(ctx context.Context, page Page, viewport results.Viewport) (*capture.Capture, error) {
	v := newVisit(ctx, page)
	defer v.end(nil)
	t.visit.Store(v)
	defer t.visit.Store(nil)
	t.pages++
	started := time.Now()
	r := &rendering{tab: t, visit: v, result: &capture.Capture{}}
	if err := v.within(t, stepTimeout, func(ctx context.Context) error { return t.emulate(ctx, viewport) }); err != nil {
		return nil, err
	}
	// Whatever was slow may have been large, and a new renderer is the sure way to get memory back.
	defer func() { t.spoiled = t.spoiled || time.Since(started) > timeAhead }()

	err := r.pageStep("while it loaded", r.load)
	if err == nil && r.elements > maxElements {
		r.result.DOMError = fmt.Sprintf("the page has %d elements, more than the limit of %d", r.elements, maxElements)
		t.spoiled = true
		return r.result, nil
	}
	if err == nil {
		err = r.measure()
	}
	v.copyLogs(r.result)
	if !t.scripted && (v.asked.Load() > 0 || len(r.result.Console) > 0) {
		return nil, errNotInert
	}
	if err == nil && !t.spoiled && r.result.Fault == nil && !viewport.LayoutOnly {
		err = r.disclose()
	}
	if err == nil && !t.spoiled && t.scripted {
		err = r.pageStep("when it was closed", r.wipe)
	}
	if errors.Is(err, errFault) {
		t.spoiled, err = true, nil
	}
	return r.result, err
}

// errFault ends a rendering whose capture has been given a fault.
var errFault = errors.New("the page has a fault")

// pageStep runs a step whose length is up to the page, so that a timeout is the page's fault.
func (r *rendering) pageStep(when string, step func(context.Context) error) error {
	err := r.visit.within(r.tab, r.options.Timeout, step)
	if errors.Is(err, errTimeout) && r.scripted {
		r.result.Fault = &capture.Fault{Kind: capture.Hung, Detail: fmt.Sprintf("the page stopped responding %s (no answer in %s)", when, r.options.Timeout)}
		return errFault
	}
	if errors.Is(err, errTimeout) {
		return fmt.Errorf("the page has no script, yet loading it %w; raise browser.timeout", err)
	}
	return r.blame(err)
}

// blame turns an error that the page caused into a fault.
func (r *rendering) blame(err error) error {
	if err == nil {
		return nil
	}
	if !errors.Is(err, errGone) && !errors.Is(err, errTimeout) {
		// A call can fail just before the event that explains it.
		select {
		case <-r.visit.ctx.Done():
		case <-time.After(200 * time.Millisecond):
		}
	}
	switch cause := context.Cause(r.visit.ctx); {
	case errors.Is(cause, errCrashed):
		r.result.Fault = &capture.Fault{Kind: capture.Crashed,
			Detail: "the page crashed its renderer, most likely by running out of memory"}
	case errors.Is(cause, errLeft):
		r.noteLeaving("")
	default:
		return err
	}
	return errFault
}

// noteLeaving gives the capture a fault if the page tried to go elsewhere.
func (r *rendering) noteLeaving(seenByScript string) {
	r.visit.mu.Lock()
	defer r.visit.mu.Unlock()
	address := strings.TrimPrefix(cmp.Or(seenByScript, r.visit.leftFor), r.visit.origin)
	switch address {
	case "":
	case "/":
		r.result.Fault = &capture.Fault{Kind: capture.Navigated, Detail: "the page reloads itself"}
	default:
		r.result.Fault = &capture.Fault{Kind: capture.Navigated, Detail: fmt.Sprintf("the page leaves by itself for %.200s", address)}
	}
}

func (r *rendering) load(ctx context.Context) error {
	if r.scripted || r.world == 0 || r.stale {
		if err := r.visit.navigate(ctx, r.tab, r.visit.origin+"/"); err != nil {
			return err
		}
		world, err := proto.PageCreateIsolatedWorld{FrameID: r.frameID, WorldName: worldName}.Call(r.session(ctx))
		if err != nil {
			return err
		}
		r.world, r.stale = world.ExecutionContextID, false
	}
	if !r.scripted {
		if err := (proto.PageSetDocumentContent{FrameID: r.frameID, HTML: r.visit.page.HTML}).Call(r.session(ctx)); err != nil {
			return err
		}
	}
	settled, err := r.settle(ctx, timeAhead)
	if err != nil {
		return err
	}
	if !settled {
		r.result.Notes = append(r.result.Notes, "the page was still busy when it was measured")
	}
	if err := r.evaluate(ctx, "prepare", map[string]int{"textScale": r.viewport.TextScale}, &r.elements); err != nil {
		return err
	}
	var leftFor string
	err = r.evaluate(ctx, "destination", timeAhead.Milliseconds(), &leftFor)
	r.noteLeaving(leftFor)
	return err
}

// settle lets some of the page's time pass, and goes on while files that it asked for arrive.
func (r *rendering) settle(ctx context.Context, ahead time.Duration) (settled bool, err error) {
	for range 4 {
		asked := r.visit.asked.Load()
		err = r.evaluate(ctx, "settle", map[string]any{
			"scripted": r.scripted, "ahead": ahead.Milliseconds(), "budget": (r.options.Timeout / 5).Milliseconds()}, &settled)
		if err != nil || !r.scripted || r.visit.asked.Load() == asked && r.visit.answering.Load() == 0 {
			break
		}
		if err = r.visit.awaitAnswers(ctx); err != nil {
			break
		}
		ahead = 0
	}
	return settled, err
}

// measure takes the snapshot, runs axe and takes the screenshot. The screenshot is last because
// it fires a resize.
func (r *rendering) measure() error {
	err := r.visit.within(r.tab, stepTimeout, func(ctx context.Context) (err error) {
		r.result.DOM, err = r.snapshot(ctx)
		return err
	})
	if err != nil {
		return r.blame(fmt.Errorf("reading the page's layout: %w", err))
	}
	if err := r.audit(); err != nil || r.spoiled || r.options.NoScreenshots {
		return err
	}
	err = r.visit.within(r.tab, stepTimeout, r.screenshot)
	if err = r.blame(err); err == nil || errors.Is(err, errFault) || errors.Is(err, errGone) || r.visit.ctx.Err() != nil {
		return err
	}
	r.result.Notes = append(r.result.Notes, "there is no screenshot: "+err.Error())
	r.spoiled = true
	return nil
}

func (r *rendering) audit() error {
	if r.viewport.LayoutOnly {
		return nil
	}
	if r.elements > maxAxeElements {
		r.result.AxeError = fmt.Sprintf("the page has %d elements, more than the limit of %d for axe", r.elements, maxAxeElements)
		return nil
	}
	found := new(capture.Axe)
	err := r.visit.within(r.tab, stepTimeout, func(ctx context.Context) error {
		return r.evaluate(ctx, "audit", map[string]any{"tags": r.options.AxeTags, "disable": r.options.AxeDisable, "keep": maxAxeKept}, found)
	})
	switch {
	case err == nil:
		r.result.Axe = found
		for _, rule := range slices.Concat(found.Violations, found.Incomplete) {
			for i := range rule.Elements {
				rule.Elements[i].Box.X += r.result.DOM.Viewport.X
			}
		}
	case errors.Is(err, errTimeout):
		r.result.AxeError, r.spoiled = "axe "+err.Error(), true
	case errors.As(err, new(scriptError)):
		r.result.AxeError = "axe failed on this page: " + err.Error()
		r.stale = true
	default:
		return r.blame(err)
	}
	return nil
}

// wipe removes what a new origin alone would let through: the window's name, the history and
// cookies for the whole site. It leaves the page first, since its last handlers can still write.
func (r *rendering) wipe(ctx context.Context) error {
	r.visit.mu.Lock()
	r.visit.leaving = true
	r.visit.mu.Unlock()
	if err := r.visit.navigate(ctx, r.tab, "about:blank"); err != nil {
		return err
	}
	return r.session(ctx).all(proto.RuntimeEvaluate{Expression: `window.name = ""`},
		proto.PageResetNavigationHistory{}, proto.NetworkClearBrowserCookies{})
}
