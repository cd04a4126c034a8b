package browser

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/webfile"
)

// maxExchanges is the most requests that a window keeps.
const maxExchanges = 50_000

// Exchange is a request with what became of it. Each hop of a redirect is one.
type Exchange struct {
	capture.Request
	// Failure is the network's error, for a request that got no answer.
	Failure string `json:"failure,omitempty"`
	// Open is set while the answer has yet to begin.
	Open bool `json:"open,omitempty"`
	// Main is set for the window's own document.
	Main bool `json:"-"`
	// awaited is set for a script of the page until all of it has come.
	awaited bool
}

// Log is what has happened in a window so far. Later logs begin with the entries of earlier ones.
type Log struct {
	Exchanges []Exchange        `json:"requests"`
	Console   []capture.Message `json:"console"`
	// Popups holds the address of each window that the page tried to open.
	Popups []string `json:"popups,omitempty"`
	// Downloads holds each file that the page began to download.
	Downloads []DownloadedFile `json:"downloads,omitempty"`
	// Dialogs holds each alert, confirm and prompt with the answer that it got.
	Dialogs []string `json:"dialogs,omitempty"`
	// Cut is set once a limit has kept errors or requests out of the log.
	Cut bool `json:"cut,omitempty"`
}

// LastDocument returns the latest request for the window's own document.
func LastDocument(exchanges []Exchange) (Exchange, bool) {
	for _, exchange := range slices.Backward(exchanges) {
		if exchange.Main {
			return exchange, true
		}
	}
	return Exchange{}, false
}

// traffic is the part of a window that its events fill in, under its lock.
type traffic struct {
	log Log
	// latest has the place in the log of each request's last hop.
	latest map[proto.NetworkRequestID]int
	// refusals says why we refused an address.
	refusals     map[string]string
	lastActivity time.Time
	// documents counts those that the window has shown, and scaledAt is the one whose text was scaled.
	documents, scaledAt int
	// moves counts the changes of address, of the page and its frames.
	moves int
}

// Log returns what has happened so far.
func (w *Window) Log() Log {
	w.mu.Lock()
	defer w.mu.Unlock()
	log := w.log
	log.Exchanges, log.Popups, log.Dialogs = slices.Clone(log.Exchanges), slices.Clone(log.Popups), slices.Clone(log.Dialogs)
	log.Downloads = slices.Clone(log.Downloads)
	for i := range log.Exchanges {
		exchange := &log.Exchanges[i]
		if why := w.refusals[exchange.URL]; why != "" {
			exchange.Refused, exchange.Status, exchange.Failure, exchange.Open = why, 0, "", false
		}
		if path, own := strings.CutPrefix(exchange.URL, w.visit.origin+"/"); own {
			exchange.URL = "/" + path
		}
	}
	w.visit.mu.Lock()
	defer w.visit.mu.Unlock()
	for i := range log.Exchanges {
		log.Exchanges[i].Request = w.visit.asServed(log.Exchanges[i].Request)
	}
	log.Console = slices.Clone(w.visit.console.messages)
	log.Cut = log.Cut || max(w.visit.console.counts["error"], w.visit.console.counts["exception"]) > maxMessages
	return log
}

func (w *Window) touch() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastActivity = time.Now()
}

func (w *Window) sinceActivity() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Since(w.lastActivity)
}

func (w *Window) documentCount() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.documents
}

func (w *Window) moveCount() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.moves
}

// PendingScripts returns the addresses of the scripts that the page has asked for, and does not have yet.
func (w *Window) PendingScripts() (addresses []string) {
	for _, exchange := range w.Log().Exchanges {
		if exchange.awaited && exchange.Refused == "" {
			addresses = append(addresses, exchange.URL)
		}
	}
	return addresses
}

// awaitedDocument names the page that the window has asked for and not yet been given, if any.
func (w *Window) awaitedDocument() string {
	if last, asked := LastDocument(w.Log().Exchanges); asked && last.Open {
		return last.Method + " " + last.URL
	}
	return ""
}

// handle runs on the connection's reader, so it must not wait for the browser.
func (w *Window) handle(event *cdp.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch event.Method {
	case "Fetch.requestPaused":
		if paused := decodeEvent[proto.FetchRequestPaused](event); paused.Request != nil {
			go func() { w.tab.send(w.admit(paused)) }()
		}
	case "Page.javascriptDialogOpening":
		dialog := decodeEvent[proto.PageJavascriptDialogOpening](event)
		accept := !w.site.DismissDialogs || dialog.Type == proto.PageDialogTypeBeforeunload
		w.log.Dialogs = appendFew(w.log.Dialogs, fmt.Sprintf("%s %.200q: %s", dialog.Type, dialog.Message, map[bool]string{true: "OK", false: "Cancel"}[accept]))
		go w.tab.send(proto.PageHandleJavaScriptDialog{Accept: accept, PromptText: dialog.DefaultPrompt})
	case "Page.windowOpen":
		w.log.Popups = appendFew(w.log.Popups, strings.TrimPrefix(decodeEvent[proto.PageWindowOpen](event).URL, w.visit.origin))
		if w.tab.contextID == "" {
			time.AfterFunc(100*time.Millisecond, func() { w.closeTargets(false) })
		}
	case "Page.downloadWillBegin", "Page.downloadProgress":
		w.observeDownload(event)
	case "Page.fileChooserOpened":
		w.chooser = decodeEvent[proto.PageFileChooserOpened](event)
	case "Page.navigatedWithinDocument":
		w.moves++
	case "Page.frameNavigated":
		w.moves++
		if frame := decodeEvent[proto.PageFrameNavigated](event).Frame; frame != nil && frame.ID == w.tab.frameID {
			w.documents++
			w.lastActivity = time.Now()
		}
	case "Debugger.paused":
		select {
		case w.paused <- struct{}{}:
		default:
		}
	case "Target.attachedToTarget":
		w.tab.adoptWorker(w.visit, decodeEvent[proto.TargetAttachedToTarget](event), "")
	case "Inspector.targetCrashed":
		w.tab.crashed.Store(true)
		w.visit.end(errCrashed)
	default:
		if strings.HasPrefix(event.Method, "Network.") {
			w.observeNetwork(event)
			return
		}
		w.visit.mu.Lock()
		defer w.visit.mu.Unlock()
		w.visit.console.observe(event, w.visit.origin)
	}
}

func appendFew(list []string, item string) []string {
	if len(list) >= maxMessages {
		return list
	}
	return append(list, item)
}

func (w *Window) observeNetwork(event *cdp.Event) {
	got := decodeEvent[struct {
		RequestID                  proto.NetworkRequestID
		FrameID                    proto.PageFrameID
		URL, Type, ErrorText       string
		LoaderID                   string
		Canceled                   bool
		Request                    struct{ Method, URL string }
		Response, RedirectResponse struct{ Status int }
	}](event)
	exchange := &Exchange{}
	if at, known := w.latest[got.RequestID]; known {
		exchange = &w.log.Exchanges[at]
	}
	switch event.Method {
	case "Network.requestWillBeSent":
		exchange.Status, exchange.Open, exchange.awaited = cmp.Or(got.RedirectResponse.Status, exchange.Status), false, false
		if strings.HasPrefix(got.Request.URL, "http") && (got.Type != "Other" || !strings.HasSuffix(got.Request.URL, "/favicon.ico")) {
			w.begin(got.RequestID, Exchange{Request: capture.Request{Method: got.Request.Method, URL: got.Request.URL, Type: got.Type},
				Open: true, Main: got.Type == "Document" && got.FrameID == w.tab.frameID,
				// A worker's script has no loader, and only the worker hears of its end.
				awaited: got.Type == "Script" && got.LoaderID != ""})
		}
	case "Network.webSocketCreated":
		w.begin(got.RequestID, Exchange{Request: capture.Request{Method: http.MethodGet, URL: got.URL, Type: "WebSocket"}})
		// No interception sees a WebSocket: the context's confinement stops it, and we only tell of it.
		if why := w.site.whyRefused(got.URL); why != "" && w.tab.contextID != "" {
			w.refuse(got.URL, why)
		}
	case "Network.responseReceived", "Network.webSocketHandshakeResponseReceived":
		exchange.Status, exchange.Open, w.lastActivity = got.Response.Status, false, time.Now()
	case "Network.loadingFinished":
		exchange.Open, exchange.awaited, w.lastActivity = false, false, time.Now()
	case "Network.loadingFailed":
		if exchange.Open && (!got.Canceled || exchange.Main) {
			exchange.Failure = got.ErrorText
		}
		exchange.Open, exchange.awaited = false, false
	}
}

func (w *Window) begin(id proto.NetworkRequestID, exchange Exchange) {
	w.lastActivity = time.Now()
	if len(w.log.Exchanges) >= maxExchanges {
		w.log.Cut = true
		return
	}
	if w.latest == nil {
		w.latest = map[proto.NetworkRequestID]int{}
	}
	// A request that a page leaves behind is never heard of again.
	if exchange.Main {
		for i := range w.log.Exchanges {
			w.log.Exchanges[i].Open, w.log.Exchanges[i].awaited = false, false
		}
	}
	w.latest[id], w.log.Exchanges = len(w.log.Exchanges), append(w.log.Exchanges, exchange)
}

func (w *Window) refuse(address, why string) {
	if w.refusals == nil {
		w.refusals = map[string]string{}
	}
	w.refusals[address] = why
}

// admit lets a request through, answers it or refuses it.
func (w *Window) admit(paused *proto.FetchRequestPaused) proto.Request {
	address, main := paused.Request.URL, paused.ResourceType == proto.NetworkResourceTypeDocument && paused.FrameID == w.tab.frameID
	path, own := strings.CutPrefix(address, w.visit.origin+"/")
	why := w.site.whyRefused(address)
	switch generated := w.site.Page != nil; {
	case !generated && why == "":
		return proto.FetchContinueRequest{RequestID: paused.RequestID}
	case generated && main && (own && (path == "" || path[0] == '?') || address == w.visit.address()):
		return answer(paused, w.site.Page.file())
	case generated && (own || !main):
		w.visit.answering.Add(1)
		defer w.visit.answering.Add(-1)
		reply := w.visit.resource(paused)
		if _, refused := reply.(proto.FetchFailRequest); !refused {
			return reply
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.refuse(address, why)
	if main { // "no content" leaves the page in place, where a refusal would show an error
		return answer(paused, webfile.File{Status: http.StatusNoContent})
	}
	return refusal(paused)
}
