package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/internal/seeing/login"
	"github.com/uiproof/uiproof/results"
)

// Site is what a window shows: a generated page, or else a running app.
type Site struct {
	Page *Page
	// Origins are all that a running app may reach.
	Origins origin.Set
	// Login is what the window starts with. It must be nil in an attached browser.
	Login *login.State
	// KeepDownloads saves what the page downloads until the window is closed, in place of refusing it.
	KeepDownloads bool
	Conventions
}

// Conventions change how a window matches targets and gives input. With none set, it does as a person would.
type Conventions struct {
	// MatchCase tells upper from lower case.
	MatchCase bool `json:"matchCase"`
	// MatchMarkup matches texts and labels only as they are written, not also as they are shown or announced.
	MatchMarkup bool `json:"matchMarkup"`
	// MatchHidden matches what is behind a modal dialog and, except by role, what is not rendered.
	MatchHidden bool `json:"matchHidden"`
	// SkipFrames keeps targets out of frames.
	SkipFrames bool `json:"skipFrames"`
	// ClickTransparent lets the pointer use an element that is transparent.
	ClickTransparent bool `json:"-"`
	// FillDirectly gives a field its whole value at once, without the pointer.
	FillDirectly bool `json:"-"`
	// DismissDialogs answers confirm and prompt with Cancel in place of OK.
	DismissDialogs bool `json:"-"`
}

// Window is a page that runs in real time and takes input. Unless the browser is attached, it has a
// context of its own, and shares no state with any other. Its methods are not for concurrent use.
type Window struct {
	tab   *tab
	visit *visit
	site  Site
	// release lets go of the browser.
	release func()
	// page is the document that the window shows, and apart has the frames that run in other processes.
	page  *windowFrame
	apart map[proto.PageFrameID]frameSession
	// downloadDir is empty unless the window saves downloads.
	downloadDir string

	mu sync.Mutex
	traffic
	// paused is told when the debugger has paused the page.
	paused chan struct{}
	// chooser is the file chooser that the page has opened since [Window.Upload] began.
	chooser *proto.PageFileChooserOpened
}

// Fault is an error that the page itself caused, by hanging or crashing.
type Fault capture.Fault

func (f Fault) Error() string { return f.Detail }

// Open makes a blank window. The caller must close it.
func (p *Pool) Open(ctx context.Context, site Site, viewport results.Viewport) (*Window, error) {
	c, release, err := p.borrow(ctx)
	if err != nil {
		return nil, err
	}
	w := &Window{site: site, release: release, tab: &tab{connection: c, options: &p.options}}
	w.page, w.apart = &windowFrame{tab: w.tab}, map[proto.PageFrameID]frameSession{}
	w.visit = newVisit(context.WithoutCancel(ctx), Page{})
	if site.Page != nil {
		w.visit.page, w.tab.hasView = *site.Page, site.Page.View != nil
	} else {
		w.visit.origin = site.Origins[0]
	}
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := w.setUp(ctx, viewport); err != nil {
		w.Close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return w, nil
}

func (w *Window) setUp(ctx context.Context, viewport results.Viewport) error {
	t := w.tab
	browser := t.connection.session(ctx, "")
	if t.options.Attach == "" {
		own, err := w.site.confinement(t.options.Live).Call(browser)
		if err != nil {
			return err
		}
		t.contextID = own.BrowserContextID
		if err := errors.Join(w.site.restoreCookies(browser, t.contextID), w.directDownloads(browser)); err != nil {
			return err
		}
	}
	if err := t.attach(ctx, w.handle); err != nil {
		return err
	}
	commands := append(t.watching(), proto.PerformanceEnable{}, withoutBodies(), attachingWorkers{serviceWorkers: w.site.Page != nil},
		proto.NetworkSetBypassServiceWorker{Bypass: true},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: t.options.windowScript(w.site.Login), WorldName: worldName})
	// A server may tie a person's session to the headers of their browser.
	if t.options.Attach == "" {
		commands = append(commands, proto.EmulationSetUserAgentOverride{AcceptLanguage: t.options.Locale})
	}
	return errors.Join(t.session(ctx).all(commands...), t.emulate(ctx, viewport))
}

// Origin is where the window's site is served.
func (w *Window) Origin() string { return w.visit.origin }

// Blank reports whether the window has yet to show any document.
func (w *Window) Blank() bool { return w.documentCount() == 0 }

// Close throws the window away. In an attached browser it closes only our tab and what that opened.
func (w *Window) Close() {
	defer w.release()
	defer w.removeDownloads()
	w.visit.end(nil)
	if w.tab.contextID != "" {
		w.tab.close()
		return
	}
	w.tab.connection.listeners.Delete(w.tab.sessionID)
	if w.tab.frameID != "" {
		w.closeTargets(true)
	}
}

// closeTargets closes the popups of our tab, and if asked the tab itself.
func (w *Window) closeTargets(own bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	browser, id := w.tab.connection.session(ctx, ""), proto.TargetTargetID(w.tab.frameID)
	if all, err := (proto.TargetGetTargets{}).Call(browser); err == nil {
		for _, target := range all.TargetInfos {
			if target.OpenerID == id {
				_, _ = proto.TargetCloseTarget{TargetID: target.TargetID}.Call(browser)
			}
		}
	}
	if own {
		_, _ = proto.TargetCloseTarget{TargetID: id}.Call(browser)
	}
}

// call runs a step that needs the page to answer, and says whose fault it is if it does not.
func (w *Window) call(ctx context.Context, step func(context.Context) error) error {
	limit := w.tab.options.Timeout
	err := w.visit.watch(w.tab, limits{script: limit, wall: w.tab.options.patience()}, func(inner context.Context) error {
		inner, cancel := context.WithCancelCause(inner)
		defer cancel(nil)
		defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
		go w.watchServer(inner, limit, cancel)
		return step(inner)
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, errHung):
		return Fault{capture.Hung, fmt.Sprintf("the page stopped responding: its script ran for %s of processor time without a pause", limit)}
	case errors.Is(err, errTimeout):
		return tooBusy(err)
	case w.tab.crashed.Load():
		r := w.rendering()
		err = r.blame(err)
		if errors.Is(err, errFault) {
			return Fault(*r.result.Fault)
		}
	}
	return err
}

// watchServer ends a step that has waited too long for the app to send a page.
func (w *Window) watchServer(ctx context.Context, limit time.Duration, end context.CancelCauseFunc) {
	for Pause(ctx, limit) == nil {
		if awaited := w.awaitedDocument(); awaited != "" && w.site.Page == nil {
			end(fmt.Errorf("the app did not answer %s within %s; if it is only slow to start, raise browser.timeout", awaited, limit))
		}
	}
}

func (w *Window) rendering() *rendering {
	return &rendering{tab: w.tab, visit: w.visit, result: &capture.Capture{}}
}

// ErrMoved means that the page was replaced while it was being read. Another try may succeed.
var ErrMoved = errors.New("the page was replaced while it was being read")

// evaluate calls a function of our scripts in whatever document the window has now.
func (w *Window) evaluate(ctx context.Context, function string, argument, result any) error {
	return w.evaluateIn(ctx, w.page, function, argument, result)
}

// evaluateIn is evaluate for the page or one of its frames. A frame stands for only the document that it was entered with.
func (w *Window) evaluateIn(ctx context.Context, f *windowFrame, function string, argument, result any) error {
	return w.callIn(ctx, f, func(ctx context.Context) (err error) {
		documents := w.documentCount()
		if f == w.page {
			err = f.tab.enterWorld(ctx)
		}
		if err == nil {
			err = f.tab.evaluate(ctx, function, argument, result)
		}
		if err != nil && ctx.Err() == nil && w.documentCount() != documents {
			return fmt.Errorf("%w (%w)", ErrMoved, err)
		}
		return err
	})
}

// read is evaluate for what holds of any document, so that it can be asked again of the next.
func (w *Window) read(ctx context.Context, function string, argument, result any) error {
	return againIfMoved(ctx, func() error { return w.evaluate(ctx, function, argument, result) })
}

func againIfMoved(ctx context.Context, read func() error) error {
	for try := 1; ; try++ {
		if err := read(); !errors.Is(err, ErrMoved) || try == 20 {
			return err
		}
		if err := Pause(ctx, pollInterval); err != nil {
			return err
		}
	}
}

// Pause waits for a time, or until ctx ends.
func Pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(wait):
		return nil
	}
}

// Facts are what is true of a page as a whole.
type Facts struct {
	URL, Title string
	// Parsing is set until the HTML and its deferred scripts have run, and Empty while the page shows nothing.
	Parsing, Empty bool
	// Overflow is how many pixels wider than the window the page is.
	Overflow int
}

// Facts reads the page's facts.
func (w *Window) Facts(ctx context.Context) (facts Facts, err error) {
	err = w.read(ctx, "pageFacts", nil, &facts)
	// The browser's error page, as for a 404 with no body, has an address of its own.
	if last, asked := LastDocument(w.Log().Exchanges); asked && strings.HasPrefix(facts.URL, "chrome-error:") {
		facts = Facts{URL: last.URL}
		if strings.HasPrefix(last.URL, "/") {
			facts.URL = w.Origin() + last.URL
		}
	}
	return facts, err
}

// AwaitDocument waits for a navigation that is under way, and then for DOMContentLoaded.
func (w *Window) AwaitDocument(ctx context.Context) error {
	for deadline := time.Now().Add(w.tab.options.Timeout); ; {
		facts, err := w.Facts(ctx)
		if err != nil {
			return err
		}
		if !facts.Parsing && w.awaitedDocument() == "" {
			break
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the page was still loading after %s; if the app is only slow, raise browser.timeout", w.tab.options.Timeout)
		}
		if err := Pause(ctx, pollInterval); err != nil {
			return err
		}
	}
	if scale := w.tab.viewport.TextScale; scale != 0 && w.scaledAt != w.documentCount() {
		return w.ScaleText(ctx, scale)
	}
	return nil
}

// Settle waits until the page shows something and nothing has been asked for, answered or typed for
// a short while. It never waits for open requests to end, since an app that polls has no such moment.
// It reports whether the page came to rest within the limit. The time that the page takes to answer
// does not count towards that, so a busy machine does not cut the wait short.
func (w *Window) Settle(ctx context.Context) (rested bool, err error) {
	if err := w.AwaitDocument(ctx); err != nil {
		return false, err
	}
	for waited := time.Duration(0); ; {
		wait := min(max(quietTime-w.sinceActivity(), 0), 4*pollInterval)
		if waited > 0 && wait == 0 {
			wait = pollInterval
		}
		if err := Pause(ctx, wait); err != nil {
			return false, err
		}
		waited += max(wait, time.Millisecond)
		facts, err := w.Facts(ctx)
		rested = !facts.Empty && !facts.Parsing && w.sinceActivity() >= quietTime
		if rested || err != nil {
			return rested, err
		}
		// An empty page is not called so while it waits for what it would show.
		loading := facts.Empty && slices.ContainsFunc(w.Log().Exchanges, func(e Exchange) bool { return e.Open })
		if waited >= maxSettle && (!loading || waited >= w.tab.options.Timeout) {
			return false, w.AwaitDocument(ctx)
		}
	}
}

const (
	quietTime    = 250 * time.Millisecond
	maxSettle    = 3 * time.Second
	pollInterval = 25 * time.Millisecond
)
