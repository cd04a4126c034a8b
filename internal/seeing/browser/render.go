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
	clock    clock
}

func (t *tab) render(ctx context.Context, page Page, viewport results.Viewport, scripted bool) (*capture.Capture, error) {
	v := newVisit(ctx, page)
	v.inert = !scripted
	defer v.end(nil)
	t.visit.Store(v)
	defer t.visit.Store(nil)
	t.pages++
	t.hasView = page.View != nil
	r := &rendering{tab: t, visit: v, result: &capture.Capture{}}
	var usedBefore time.Duration
	err := r.ownStep(func(ctx context.Context) (err error) {
		if err = t.emulate(ctx, viewport); err == nil && scripted {
			usedBefore, err = t.processorTime(ctx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	defer func() { t.spoiled = t.spoiled || r.leftMuch(usedBefore) }()

	err = r.pageStep("while it loaded", r.load)
	if err == nil && r.elements > maxElements {
		err = unmeasurable(fmt.Sprintf("the page has %d elements, more than the limit of %d", r.elements, maxElements))
	}
	if cause, ok := errors.AsType[unmeasurable](err); ok {
		r.result.DOMError, t.spoiled = string(cause), true
		return r.result, nil
	}
	if err == nil && len(page.Spots) > 0 {
		err = r.pageStep("while it was scrolled", r.visitSpots)
	} else if err == nil {
		err = r.measure()
	}
	v.copyLogs(r.result)
	if !scripted && (v.asked.Load() > 0 || len(r.result.Console) > 0) {
		return nil, errNotInert
	}
	if err == nil && !t.spoiled && r.result.Fault == nil && !viewport.LayoutOnly {
		err = r.search()
	}
	if err == nil && !t.spoiled && scripted {
		err = r.pageStep("when it was closed", r.wipe)
	}
	if errors.Is(err, errFault) {
		t.spoiled, err = true, nil
	}
	return r.result, err
}

// leftMuch reports whether the renderer should be replaced, which is the sure way to be rid of the memory
// of a large page and of a worker that outlives it. Being slow on a busy machine is no sign of either.
func (r *rendering) leftMuch(usedBefore time.Duration) bool {
	switch {
	case r.elements > largePage || r.visit.realms.hadWorkers():
		return true
	case !r.scripted():
		return false
	}
	var used time.Duration
	err := r.ownStep(func(ctx context.Context) (err error) {
		used, err = r.processorTime(ctx)
		return err
	})
	return err != nil || used-usedBefore > timeAhead
}

func (r *rendering) scripted() bool { return !r.visit.inert }

// errFault ends a rendering whose capture has been given a fault.
var errFault = errors.New("the page has a fault")

// unmeasurable says why a page could not be brought to a state that is fair to judge.
type unmeasurable string

func (u unmeasurable) Error() string { return string(u) }

// ownStep runs a step whose length is up to us.
func (r *rendering) ownStep(step func(context.Context) error) error {
	return r.visit.watch(r.tab, limits{wall: stepTimeout}, step)
}

// pageLimits are those of a step in which the page's scripts run. Beside other pages a hang is only
// suspected, and that needs less evidence.
func (r *rendering) pageLimits() limits {
	allowed := limits{wall: r.options.patience()}
	if r.scripted() && r.alone {
		allowed.script = r.options.Timeout
	} else if r.scripted() {
		allowed.script = r.options.Timeout / 4
	}
	return allowed
}

// pageStep runs a step in which the page can hang.
func (r *rendering) pageStep(when string, step func(context.Context) error) error {
	err := r.visit.watch(r.tab, r.pageLimits(), step)
	switch {
	case errors.Is(err, errHung):
		r.result.Fault = &capture.Fault{Kind: capture.Hung,
			Detail: fmt.Sprintf("the page stopped responding %s: its script ran for %s of processor time without a pause", when, r.options.Timeout)}
	case errors.Is(err, errDialogs):
		r.result.Fault = &capture.Fault{Kind: capture.Hung, Detail: fmt.Sprintf("the page stopped responding %s: it opened more than %d dialogs", when, maxDialogs)}
	default:
		return r.blame(err)
	}
	return errFault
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
	if r.scripted() || !r.shared {
		if err := r.visit.navigate(ctx, r.tab, r.visit.address()); err != nil {
			return err
		}
		if err := r.enterWorld(ctx); err != nil {
			return err
		}
		r.shared = r.visit.inert
	}
	if !r.scripted() {
		if err := (proto.PageSetDocumentContent{FrameID: r.frameID, HTML: r.visit.page.HTML}).Call(r.session(ctx)); err != nil {
			return err
		}
	}
	if err := r.settle(ctx); err != nil {
		return err
	}
	var leftFor string
	err := r.evaluate(ctx, "destination", timeAhead.Milliseconds(), &leftFor)
	r.noteLeaving(leftFor)
	return err
}

// measure takes the snapshot, runs axe and takes the screenshot. The screenshot is last because
// it fires a resize.
func (r *rendering) measure() error {
	err := r.ownStep(func(ctx context.Context) (err error) {
		r.result.DOM, err = r.snapshot(ctx)
		return err
	})
	if err != nil {
		return r.blame(fmt.Errorf("reading the page's layout: %w", err))
	}
	if err := r.audit(); err != nil || r.spoiled || r.options.NoScreenshots {
		return err
	}
	err = r.blame(r.ownStep(r.screenshot))
	if err == nil || errors.Is(err, errFault) || errors.Is(err, errGone) || r.visit.ctx.Err() != nil {
		return err
	}
	r.result.Notes = append(r.result.Notes, "there is no screenshot: "+err.Error())
	r.spoiled = true
	return nil
}

func (r *rendering) audit() error { return r.auditWithin("") }

// auditWithin runs axe on the elements that a selector matches, or without one on the page.
func (r *rendering) auditWithin(selector string) error {
	if r.viewport.LayoutOnly {
		return nil
	}
	found, options := new(capture.Axe), map[string]any{"tags": r.options.AxeTags, "disable": r.options.AxeDisable, "keep": maxAxeKept, "within": selector}
	leftOut := 0
	err := r.ownStep(func(ctx context.Context) error {
		if r.elements > maxAxeElements {
			options["alike"] = maxAxeAlike
			if err := r.evaluate(ctx, "countRepeats", maxAxeAlike, &leftOut); err != nil || r.elements-leftOut > maxAxeElements {
				return err
			}
		}
		return r.evaluate(ctx, "audit", options, found)
	})
	if err == nil && r.elements-leftOut > maxAxeElements {
		r.result.AxeError = fmt.Sprintf("the page has %d elements, more than the limit of %d for axe", r.elements, maxAxeElements)
		return nil
	}
	if err == nil && leftOut > 0 {
		r.result.Notes = append(r.result.Notes, fmt.Sprintf("axe left out %d of the page's %d elements: of the items of a list that are built alike, it checked the first %d", leftOut, r.elements, maxAxeAlike))
	}
	switch {
	case err == nil:
		r.result.Axe = found
		found.Violations, found.Incomplete = r.visit.page.unexcused(found.Violations), r.visit.page.unexcused(found.Incomplete)
		for _, rule := range slices.Concat(found.Violations, found.Incomplete) {
			for i := range rule.Elements {
				rule.Elements[i].Box.X += r.result.DOM.Viewport.X
			}
		}
	case errors.Is(err, errTimeout):
		r.result.AxeError, r.spoiled = "axe "+err.Error(), true
	case errors.As(err, new(scriptError)):
		r.result.AxeError = "axe failed on this page: " + err.Error()
		r.shared = false
	default:
		return r.blame(err)
	}
	return nil
}

func (p Page) unexcused(rules []capture.AxeRule) []capture.AxeRule {
	if p.Excused == nil {
		return rules
	}
	for i := range rules {
		rule, listed := &rules[i], len(rules[i].Elements)
		rule.Elements = slices.DeleteFunc(rule.Elements, func(element capture.AxeElement) bool { return p.Excused(rule.ID, element) })
		rule.Count -= listed - len(rule.Elements)
	}
	return slices.DeleteFunc(rules, func(rule capture.AxeRule) bool { return len(rule.Elements) == 0 })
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
