package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
)

var (
	errCrashed = errors.New("the renderer crashed")
	errLeft    = errors.New("the page left")
	errDialogs = errors.New("the page opens dialogs without end")
)

// origins numbers the subdomains, so that no two pages share an origin. They are all one site,
// which keeps them in one renderer process.
var origins atomic.Int64

// visit is the stay of one page in a tab, at one viewport. It gathers the tab's events.
type visit struct {
	page   Page
	origin string
	// inert is set for a page that is shown in the shared document.
	inert bool
	// ctx ends, through end, when the page crashes or leaves.
	ctx context.Context
	end context.CancelCauseFunc
	// loaded receives a value when the main frame has stopped loading.
	loaded chan struct{}
	// asked counts the page's requests, and answering those that are still open.
	asked, answering atomic.Int32
	dialogs          atomic.Int32
	realms           realms
	arrivals         arrivals

	mu        sync.Mutex
	served    bool   // the document has been sent
	committed bool   // the main frame shows it
	parsed    bool   // and has run its scripts
	leaving   bool   // we are navigating away
	leftFor   string // where the page tried to go
	console   console
	requests  []capture.Request
}

func newVisit(ctx context.Context, page Page) *visit {
	v := &visit{page: page, origin: fmt.Sprintf("https://page-%d.uiproof.test", origins.Add(1)), loaded: make(chan struct{}, 1)}
	v.ctx, v.end = context.WithCancelCause(ctx)
	return v
}

func (v *visit) observe(t *tab, event *cdp.Event) {
	v.realms.observe(v.ctx, t, event)
	v.arrivals.observe(t, event)
	v.mu.Lock()
	defer v.mu.Unlock()
	switch event.Method {
	case "Page.frameNavigated":
		frame := decodeEvent[proto.PageFrameNavigated](event).Frame
		if frame == nil || frame.ID != t.frameID {
			return
		}
		if v.committed && !v.leaving {
			v.leftFor = frame.URL
			v.end(errLeft)
		}
		v.committed = true
	case "Page.domContentEventFired":
		v.parsed = v.committed
	case "Page.frameStoppedLoading":
		if v.committed && decodeEvent[proto.PageFrameStoppedLoading](event).FrameID == t.frameID {
			select {
			case v.loaded <- struct{}{}:
			default:
			}
		}
	default:
		v.console.observe(event, v.origin)
	}
}

// navigate goes to an address and waits for it to load.
func (v *visit) navigate(ctx context.Context, t *tab, address string) error {
	v.mu.Lock()
	v.committed, v.parsed = false, false
	select {
	case <-v.loaded:
	default:
	}
	v.mu.Unlock()
	reply, err := proto.PageNavigate{URL: address}.Call(t.session(ctx))
	if err != nil {
		return err
	}
	if reply.ErrorText != "" {
		return fmt.Errorf("loading the page: %s", reply.ErrorText)
	}
	for endless := false; !endless && err == nil; {
		select {
		case <-v.loaded:
			return nil
		case <-t.connection.life.Done():
			return errGone
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(watchInterval / 2):
			endless, err = v.loadsWithoutEnd(ctx, t)
		}
	}
	return err
}

// loadsWithoutEnd reports whether the page is ready though its load event will never come: a picture is
// asked for again each time that it fails, or a script has written into a frame and left it open.
func (v *visit) loadsWithoutEnd(ctx context.Context, t *tab) (endless bool, err error) {
	v.mu.Lock()
	parsed := v.parsed && !v.leaving
	v.mu.Unlock()
	if !parsed || v.arrivals.repeated() {
		return parsed, nil
	}
	for _, world := range v.realms.where(func(r *realm) bool { return r.main && r.isolated }) {
		err = t.connection.session(ctx, world.session).evaluate(world.context, "hasOpenFrame", nil, &endless)
	}
	if isRefusal(err) { // the page is leaving, which its events will tell
		return false, nil
	}
	return endless, err
}

// countDialog ends the visit of a page that gives a person no rest from dialogs.
func (v *visit) countDialog() {
	if v != nil && v.dialogs.Add(1) > maxDialogs {
		v.end(errDialogs)
	}
}

// copyLogs puts what the page has logged and requested so far into a capture.
func (v *visit) copyLogs(into *capture.Capture) {
	v.mu.Lock()
	defer v.mu.Unlock()
	into.Console, into.Requests = slices.Clone(v.console.messages), slices.Clone(v.requests)
	slices.SortStableFunc(into.Requests, func(a, b capture.Request) int { return strings.Compare(a.URL, b.URL) })
	if v.console.cut {
		into.Notes = append(into.Notes, fmt.Sprintf("the console was cut at %d messages of a kind", maxMessages))
	}
	if len(v.requests) >= maxRequests {
		into.Notes = append(into.Notes, fmt.Sprintf("the list of requests was cut at %d", maxRequests))
	}
}
