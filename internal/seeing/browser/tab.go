package browser

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/results"
)

// tab is a page in an incognito context of its own.
//
// It navigates to a new origin for each scripted page, and is wiped afterwards. Inert pages in a row
// are written into one document that may run no script, which spares starting axe each time. A page
// that cannot run a script has no state to leave behind.
type tab struct {
	connection *connection
	options    *Options
	// tiny is set for a tab whose window is a thin strip. Its pages are laid out at the viewport's size, but
	// drawn only for a screenshot: without a graphics card, drawing is most of the cost of a frame.
	tiny bool
	// alone is set for a tab whose browser renders no other page.
	alone     bool
	contextID proto.BrowserBrowserContextID
	sessionID proto.TargetSessionID
	frameID   proto.PageFrameID

	viewport results.Viewport
	// hasView is set while the page is only the frame of a [View].
	hasView bool
	// world is the isolated world of the current document, and 0 before there is one.
	world proto.RuntimeExecutionContextID
	// pages counts those that it has shown, and swept is that count when old ones were last freed.
	pages, swept int
	// shared is set while the document can take another inert page. spoiled asks for the tab to be thrown away.
	shared, spoiled bool
	crashed         atomic.Bool
	visit           atomic.Pointer[visit]
	// answers counts the calls of our scripts that have returned, which is how a slow page shows progress.
	answers atomic.Int64
}

func openTab(ctx context.Context, c *connection, options *Options, use tabUse) (*tab, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	incognito, err := proto.TargetCreateBrowserContext{}.Call(c.session(ctx, ""))
	if err != nil {
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	t := &tab{connection: c, options: options, tiny: true, contextID: incognito.BrowserContextID}
	if err := t.setUp(ctx, use); err != nil {
		t.close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return t, nil
}

func (t *tab) setUp(ctx context.Context, use tabUse) error {
	if err := t.attach(ctx, t.handle); err != nil {
		return err
	}
	err := t.session(ctx).all(append(t.watching(),
		proto.PageAddScriptToEvaluateOnNewDocument{Source: t.options.worldScript(use), WorldName: worldName},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: t.options.pageScript()},
		proto.EmulationSetUserAgentOverride{AcceptLanguage: t.options.Locale},
		proto.PerformanceEnable{}, withoutBodies(), attachingWorkers{serviceWorkers: true})...)
	if err == nil && use == forTrials { // it wraps what the page script has put in place
		err = t.session(ctx).all(effectsScript())
	}
	return errors.Join(err, refuseDownloads(t.connection.session(ctx, ""), t.contextID))
}

// attach makes a blank page in the tab's context, and sends its events to a listener.
func (t *tab) attach(ctx context.Context, listener func(*cdp.Event)) error {
	browser := t.connection.session(ctx, "")
	create := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: t.contextID}
	if t.tiny {
		// A whole Chrome needs room below its toolbar, or it draws one frame a second.
		create.NewWindow, create.Width, create.Height = true, new(8), new(400)
	}
	target, err := create.Call(browser)
	if err != nil {
		return err
	}
	t.frameID = proto.PageFrameID(target.TargetID)
	attached, err := proto.TargetAttachToTarget{TargetID: target.TargetID, Flatten: true}.Call(browser)
	if err != nil {
		return err
	}
	t.sessionID = attached.SessionID
	t.connection.listeners.Store(t.sessionID, listener)
	return nil
}

// watching returns the commands with which every tab starts.
func (t *tab) watching() []proto.Request {
	return []proto.Request{
		proto.PageEnable{}, proto.RuntimeEnable{}, proto.InspectorEnable{}, proto.LogEnable{}, proto.FetchEnable{},
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
		proto.EmulationSetTimezoneOverride{TimezoneID: t.options.TimeZone},
		proto.EmulationSetLocaleOverride{Locale: t.options.Locale},
	}
}

// withoutBodies has the browser tell of requests, and keep none of their answers.
func withoutBodies() proto.Request {
	return proto.NetworkEnable{MaxTotalBufferSize: new(0), MaxResourceBufferSize: new(0)}
}

func refuseDownloads(browser session, id proto.BrowserBrowserContextID) error {
	return proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: id}.Call(browser)
}

func (t *tab) session(ctx context.Context) session { return t.connection.session(ctx, t.sessionID) }

// close throws the tab away, whatever its page is doing.
func (t *tab) close() {
	t.connection.listeners.Delete(t.sessionID)
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_ = proto.TargetDisposeBrowserContext{BrowserContextID: t.contextID}.Call(t.connection.session(ctx, ""))
}

// handle runs on the connection's reader, so it must not wait for the browser.
func (t *tab) handle(event *cdp.Event) {
	switch event.Method {
	case "Page.javascriptDialogOpening":
		leave := decodeEvent[proto.PageJavascriptDialogOpening](event).Type == proto.PageDialogTypeBeforeunload
		go t.send(proto.PageHandleJavaScriptDialog{Accept: leave})
		t.visit.Load().countDialog()
	case "Target.attachedToTarget":
		t.adoptWorker(t.visit.Load(), decodeEvent[proto.TargetAttachedToTarget](event), t.options.pageScript())
	case "Fetch.requestPaused":
		t.visit.Load().intercept(t, decodeEvent[proto.FetchRequestPaused](event))
	case "Inspector.targetCrashed":
		t.crashed.Store(true)
		if v := t.visit.Load(); v != nil {
			v.end(errCrashed)
		}
	default:
		if v := t.visit.Load(); v != nil {
			v.observe(t, event)
		}
	}
}

// send gives a command whose failure only means that the page has moved on.
func (t *tab) send(command proto.Request) { t.sendTo(t.sessionID, command) }

func (t *tab) sendTo(id proto.TargetSessionID, command proto.Request) {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	_ = t.connection.session(ctx, id).call(command.ProtoReq(), command, nil)
}

func (t *tab) emulate(ctx context.Context, viewport results.Viewport) error {
	var commands []proto.Request
	if viewport.Width != t.viewport.Width || viewport.Height != t.viewport.Height {
		commands = append(commands, proto.EmulationSetDeviceMetricsOverride{
			Width: viewport.Width, Height: viewport.Height, DeviceScaleFactor: 1,
			ScreenWidth: &viewport.Width, ScreenHeight: &viewport.Height, DontSetVisibleSize: t.tiny})
	}
	if viewport.Dark != t.viewport.Dark || t.viewport.Width == 0 {
		scheme := map[bool]string{false: "light", true: "dark"}[viewport.Dark]
		commands = append(commands, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "no-preference"}}})
	}
	t.viewport = viewport
	return t.session(ctx).all(commands...)
}
