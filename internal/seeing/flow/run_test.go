package flow_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/internal/seeing/login"
)

const (
	saveForm  = `<input type="hidden" value="csrf-value"><button onclick="fetch('/save', {method: 'POST'}); out.textContent = 'Saved'">Save</button><p id="out"></p>`
	clickSave = "action = 'click', target.text = 'Save'\n"
	seeSaved  = "assert = 'visible', target.text = 'Saved'\n"
)

func TestAFailureEndsTheFlowAndKeepsEvidence(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/": page(saveForm), "/save": status(http.StatusOK)})
	result, summary := run(t, setup, clickSave+"id = 'title', assert = 'title', equals = 'Other', timeout = '1ms'\n"+seeSaved)
	same(t, summary, "passed failed not-tested", `flow/assertion: step 2 (title: the title is "Other"): it is "Test page"`)
	if !bytes.HasPrefix(result.Screenshot, []byte("\x89PNG")) || !strings.Contains(result.HTML, `<p id="out">Saved`) || strings.Contains(result.HTML, "csrf-value") ||
		len(result.Log.Steps) != 2 || len(result.Log.Exchanges) != 2 {
		t.Errorf("the evidence is wrong: %s\n%+v", result.HTML, result.Log)
	}
	_, summary = run(t, setup, "assert = 'title', equals = 'Test page'\naction = 'click', target.role = 'link', timeout = '1ms'")
	same(t, summary, "passed failed", "flow/action: step 2 (click link): there is no link")
}

func TestASuccessBannerOverALate500Fails(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/": page(saveForm), "/save": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(600 * time.Millisecond)
		w.WriteHeader(http.StatusInternalServerError)
	})})
	const finding = `flow/server-error: step 1 (click text "Save"): POST /save answered 500 Internal Server Error`
	_, summary := run(t, setup, clickSave+seeSaved)
	same(t, summary, "failed passed", finding)
	_, summary = run(t, setup, clickSave+"action = 'reload'")
	same(t, summary, "failed not-tested", finding)
	_, summary = run(t, setup, clickSave+"assert = 'response', url = '/save', status = 500")
	same(t, summary, "passed passed")
	setup.TolerateServerErrors = true
	_, summary = run(t, setup, clickSave+"action = 'reload'")
	same(t, summary, "passed passed", finding)
}

func TestAnAbsenceCountsOnlyOnceThePageHasLoaded(t *testing.T) {
	t.Parallel()
	slowly := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(400 * time.Millisecond)
			fmt.Fprint(w, body)
		}
	}
	setup := live(t, routes{"/rows": slowly("<li>Milk"), "/late.js": slowly(`document.body.innerHTML = "<li>Milk"`),
		"/next": page(`<script type="text/javascript" defer src="/late.js"></script>`),
		"/":     page(`<a href="/next">Next</a><ul id="list"><li>Milk</ul><button onclick="list.innerHTML = ''; fetch('/rows').then((r) => r.text()).then((t) => { list.innerHTML = t })">Delete</button>`)})
	const gone = "assert = 'hidden', target.text = 'Milk' => failed flow/assertion it is still visible"
	play(t, open(t, setup), "action = 'click', target.text = 'Delete'\n"+gone)
	setup.Dialect, setup.Scenario.Route = flow.Logic2b, "/next"
	play(t, open(t, setup), gone)
}

func TestAlreadyTrueIsPointedOut(t *testing.T) {
	t.Parallel()
	const seeSave = "assert = 'visible', target.text = 'Save'\n"
	_, summary := run(t, live(t, routes{"/": page(saveForm), "/save": status(http.StatusOK)}),
		clickSave+seeSaved+seeSave+clickSave+seeSaved+"action = 'reload'\n"+seeSave)
	same(t, summary, "passed passed passed* passed passed* passed passed",
		`flow/already-true: step 4 (click text "Save"): its assertions were already true before this action`)
}

func TestAReloadProvesNothingIfTheValueWasThereBefore(t *testing.T) {
	t.Parallel()
	const rename = "action = 'fill', target.label = 'Name', value = 'Grace'\naction = 'reload'\nassert = 'value', target.label = 'Name', equals = 'Grace'\n"
	setup := live(t, routes{"/": page(`<label>Name <input value="Grace"></label>`)})
	_, summary := run(t, setup, rename)
	same(t, summary, "passed passed passed*",
		"flow/already-true: step 2 (reload): its assertions were already true when the page was opened, so nothing shows that a change was kept")
	setup.Repeat = true
	_, summary = run(t, setup, rename)
	same(t, summary, "passed passed passed")
}

func TestOtherOriginsGetNothingUnlessAllowed(t *testing.T) {
	t.Parallel()
	var reached atomic.Int32
	other := serve(t, routes{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		page("Elsewhere")(w, r)
	})}).URL
	own := serve(t, routes{"/away": http.RedirectHandler(other+"/?key=abc", http.StatusFound), "/moved": http.RedirectHandler("/", http.StatusFound),
		"/": page(`<a href="/away">Leave</a> <a href="/" target="_blank">Pop</a><img alt="" src="/away"><p id="out"></p><script>
const worker = new Worker(URL.createObjectURL(new Blob(['fetch("` + other + `", {mode: "no-cors"}).catch(() => {}).then(() => postMessage(0))'])));
worker.onmessage = () => { new WebSocket("` + strings.Replace(other, "http", "ws", 1) + `").onclose = () => { out.textContent = "Tried" } };
</script>`)}).URL
	setup := setupFor(t, patient(), own)
	setup.Scenario.Route = "/moved"
	const script = "assert = 'visible', target.text = 'Tried'\naction = 'click', target.text = 'Pop'\naction = 'click', target.text = 'Leave'\nassert = 'visible', target.text = 'Elsewhere'"
	result, summary := run(t, setup, script)
	for _, want := range []string{"the way to " + other + "/?key=[hidden] was refused: its origin is not allowed; to allow it, add --allow-origin " + other, "note: a popup for / was blocked"} {
		if !strings.Contains(summary, want) || len(result.Findings) > 0 || result.Flow.Verdict != "blocked" {
			t.Errorf("want %q in:\n%s", want, summary)
		}
	}
	for _, kind := range []string{"Image", "WebSocket"} {
		if !slices.ContainsFunc(result.Capture.Requests, func(r capture.Request) bool { return r.Type == kind && r.Refused != "" }) {
			t.Errorf("no refused %s is reported: %+v", kind, result.Capture.Requests)
		}
	}
	if reached.Load() > 0 || result.Visit.URL != own+"/" {
		t.Errorf("the other origin got %d requests, and the route led to %s", reached.Load(), result.Visit.URL)
	}
	_, summary = run(t, setupFor(t, patient(), own, other), script)
	same(t, summary, "passed passed passed passed", "note: a popup for / was blocked")
}

func TestTheLoginPageIsNeverAPass(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/login": page("Sign in"), "/out": http.RedirectHandler("/login", http.StatusFound),
		"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("session"); err != nil {
				http.Redirect(w, r, "/login", http.StatusFound)
				return
			}
			page(`<a href="/out">Delete</a> <a href="/login">Switch</a><script>document.title = localStorage.name</script>`)(w, r)
		})})
	const bounce = "the app sent the browser to its login page"
	if result, summary := run(t, setup, "assert = 'hidden', target.text = 'Error'"); !strings.HasPrefix(summary, "not-tested\nblocked: "+bounce) || result.Capture != nil {
		t.Error(summary)
	}
	if _, summary := run(t, setup, "assert = 'url', contains = '/'"); !strings.HasPrefix(summary, "not-tested\nblocked: "+bounce) {
		t.Error(summary)
	}
	setup.Login = &login.State{Cookies: []login.Cookie{{Name: "session", Value: "1", Domain: "127.0.0.1", Path: "/", Expires: -1, SameSite: "Lax"}},
		Origins: []login.Storage{{Origin: setup.App.Origin, LocalStorage: []login.Item{{Name: "name", Value: "Ada"}}}}}
	const leave = "assert = 'title', equals = 'Ada'\naction = 'click', target.text = 'Delete'\nassert = 'hidden', target.text = 'Delete'\n"
	if _, summary := run(t, setup, leave); !strings.HasPrefix(summary, "passed passed blocked\n") || !strings.Contains(summary, bounce) {
		t.Error(summary)
	}
	_, summary := run(t, setup, leave+"assert = 'url', equals = '/login'")
	same(t, summary, "passed passed passed passed")
	_, summary = run(t, setup, "action = 'click', target.text = 'Switch'\nassert = 'visible', target.text = 'Sign in'")
	same(t, summary, "passed passed")
}

func TestAnErrorStatusFailsAndAnOutageBlocks(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/{$}": page("Home"), "/bare": status(http.StatusNotFound), "/down": status(http.StatusBadGateway), "/none": status(http.StatusNoContent)})
	for route, want := range map[string]string{
		"/missing": "page/status: GET /missing answered 404 Not Found",
		"/bare":    "page/status: GET /bare answered 404 Not Found",
		"/down":    "blocked: GET /down answered 502 Bad Gateway; check that the app is still running, then run again",
		"/none":    "blocked: /none is no page: it is a download, or has no content",
	} {
		setup.Scenario.Route = route
		_, summary := run(t, setup, "")
		same(t, summary, want)
	}
	setup.Scenario.Route = "/missing"
	_, summary := run(t, setup, "assert = 'response', url = '/missing', status = 404")
	same(t, summary, "passed")
}

func TestAPollingPageSettlesAndItsControlsAreLeftAlone(t *testing.T) {
	t.Parallel()
	var clicked atomic.Bool
	setup := live(t, routes{"/poll": status(http.StatusOK), "/clicked": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { clicked.Store(true) }),
		"/": page(`<button role="tab" aria-expanded="false" onclick="fetch('/clicked')">More</button><script>setInterval(() => fetch("/poll"), 40)</script>`)})
	setup.Scenario.Data = []byte(`{"name": "Nowhere"}`)
	if result, summary := run(t, setup, ""); summary != "" || result.Capture.DOM == nil || result.Capture.Axe == nil || clicked.Load() {
		t.Errorf("clicked: %v\n%s", clicked.Load(), summary)
	}
}

func TestAHungPageFailsAndAnEndedContextBlocks(t *testing.T) {
	config := patient()
	address := serve(t, routes{"/": page(`<button onclick="for (;;);">Spin</button>`)}).URL
	session := open(t, setupFor(t, config, address))
	ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, errors.New("the cap"))
	defer cancel()
	if outcome := step(ctx, session, steps(t, "assert = 'visible', target.text = 'Never'")[0]); outcome.Verdict != "blocked" || outcome.Detail != "the cap" {
		t.Errorf("%+v", outcome)
	}
	config.Browser.Timeout = 4 * time.Second
	setup := setupFor(t, config, address)
	setup.Scenario.Steps = steps(t, "action = 'click', target.text = 'Spin'")
	if result := flow.Run(t.Context(), setup); len(result.Findings) != 1 || result.Findings[0].Rule != "page/hung" {
		t.Errorf("%+v %+v", result.Findings, result.Blockers)
	}
}
