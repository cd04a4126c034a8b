package flow_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

func TestUploadChoosesFilesAsAPersonWould(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/": page(`<script>const show = async ({target}) => { out.textContent = (await Promise.all([...target.files].map((file) => file.text()))).join(" ") }</script>
<label>Plain <input type="file" onchange="show(event)"></label><label>Styled <input type="file" hidden multiple onchange="show(event)"></label>
<button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange: show}).click()">Browse</button><button>Dead</button><p role="status" id="out"></p>`)})
	play(t, open(t, setup), `
action = "upload", target.label = "Plain", value = "a.txt"
assert = "text", target.role = "status", equals = "one"
action = "upload", target.label = "Styled", files = ["a.txt", "b.txt"]
assert = "text", target.role = "status", equals = "one two"
action = "upload", target.text = "Browse", value = "b.txt"
assert = "text", target.role = "status", equals = "two"
action = "upload", target.label = "Plain", files = ["a.txt", "b.txt"], timeout = "1m" => failed flow/action it takes only one file
action = "upload", target.text = "Dead", value = "a.txt" => failed flow/action it was clicked, and no file chooser opened`)
}

func TestABobbingTargetIsClickedAndAFleeingOneIsNot(t *testing.T) {
	t.Parallel()
	play(t, open(t, live(t, routes{"/": page(`<style>button { display: block; padding: 14px; margin: 20px } @keyframes bob { to { translate: var(--to, 0 -8px) } }</style>
<div onclick="event.target.textContent += ' hit'"><button style="animation: bob .3s infinite linear">Style</button><button id="scripted">Script</button><button id="fleeing">Flees</button>
<button style="animation: bob 99s linear; --to: 999px">Slides</button></div>
<script>let n = 0; (function draw() { n++; scripted.style.translate = n % 9 + "px"; fleeing.style.translate = n % 3 * 100 + "px"; requestAnimationFrame(draw) })()</script>`)})), `
action = "click", target.text = "Style"
action = "click", target.text = "Script"
action = "click", target.text = "Flees" => failed flow/action it keeps moving
action = "click", target.text = "Slides" => failed flow/action it keeps moving
assert = "order", target = { role = "button", containing = "hit" }, texts = ["Style hit", "Script hit"]`)
}

func TestAnActionWaitsForScriptsOrTheFailureSaysSo(t *testing.T) {
	t.Parallel()
	arrive := make(chan struct{})
	// The script's head is sent at once, and its body when the test says so.
	script := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-arrive:
			fmt.Fprint(w, `import("/more.js")`)
		case <-r.Context().Done():
		}
	})
	setup := live(t, routes{"/hydrate.js": script,
		"/more.js": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, `if (self.order) order.onclick = () => { out.textContent = "Ordered" }`)
		}),
		"/": page(`<button id="order">Order</button><p role="status" id="out">Waiting</p><script>new Worker("/more.js"); onload = () => import("/hydrate.js")</script>`)})
	const ordered = `assert = "text", target.role = "status", equals = "Ordered"`
	play(t, open(t, setup), ordered+` => failed flow/assertion it is "Waiting"; the script /hydrate.js is still loading
action = "click", target.text = "Order", timeout = "1ms"`+"\n"+
		ordered+` => failed flow/assertion it is "Waiting"; an action may have been lost, since the script /hydrate.js was still loading`)

	session := open(t, setup)
	time.AfterFunc(700*time.Millisecond, func() { close(arrive) })
	play(t, session, `action = "click", target.text = "Order"`+"\n"+ordered)
	// A worker's script is not one that the page waits for.
	play(t, session, `action = "click", target.text = "Order", timeout = "1ms"`)
	if outcome := step(t.Context(), session, steps(t, `assert = "title", equals = "", timeout = "1ms"`)[0]); outcome.Detail != `it is "Test page"` {
		t.Error(outcome.Detail)
	}
}

func TestNthCountsFromOne(t *testing.T) {
	t.Parallel()
	play(t, open(t, live(t, routes{"/": page(`<button hidden>Add</button><button style="opacity:0">Add</button>
<ul onclick="event.target.textContent = 'Added'"><li>Tea <button>Add</button><li>Milk <button>Add</button><li>Eggs <button>Add</button></ul>
<iframe srcdoc="<h2>One</h2>"></iframe><iframe srcdoc="<h2>Two</h2>"></iframe>`)})), `
action = "click", target.text = "Add" => failed flow/ambiguous text "Add" matches 3 elements: <button> "Add" (nth = 2), <button> "Add" (nth = 3)
action = "click", target = { text = "Add", nth = 4 }
action = "click", target = { role = "button", within = { role = "listitem", nth = 1 } }
assert = "order", target.role = "listitem", texts = ["Tea Added", "Milk Add", "Eggs Added"]
assert = "text", target = { role = "heading", nth = 2 }, equals = "Two"
assert = "visible", target = { role = "listitem", nth = 4 } => failed flow/assertion there is no listitem number 4; the page has only 3`)
}

func TestBackGoesThroughTheHistory(t *testing.T) {
	t.Parallel()
	play(t, open(t, live(t, routes{"/": page(`<a href="/list">List</a>`),
		"/list": page(`<button onclick="history.pushState(0, '', '/list/2')">More</button><script>onpopstate = () => { document.title = "Popped" }</script>`)})), `
action = "click", target.text = "List"
action = "click", target.text = "More"
action = "back"
assert = "url", equals = "/list", timeout = "1ns"
assert = "title", equals = "Popped"
action = "back"
assert = "visible", target.text = "List", timeout = "1ns"
action = "back" => failed flow/action there is no page to go back to`)
}

func TestPopupsAndDownloadsAreAsserted(t *testing.T) {
	t.Parallel()
	setup := live(t, routes{"/gone.csv": status(http.StatusNotFound), "/export": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="teas-2026.csv"`)
		fmt.Fprint(w, "\uFEFFtea,price\r\nSencha,4\r\n")
	}), "/big.bin": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		w.Header().Set("Content-Length", "99000000")
		_, _ = w.Write(make([]byte, 1<<16))
		<-r.Context().Done()
	}), "/": page(`<button onclick="window.open('/help?topic=1')">Help</button> <a href="/export">Export</a> <a href="/gone.csv" download>Gone</a>
<a href="/big.bin">Big</a>`)})
	_, summary := run(t, setup, `
action = "click", target.text = "Help"
assert = "popup", equals = "/help?topic=1"
action = "click", target.text = "Export"
assert = "download", name = "teas-*.csv", equals = "tea,price\nSencha,4"`)
	same(t, summary, "passed passed passed passed")
	setup.KeepDownloads = true
	play(t, open(t, setup), `
action = "click", target.text = "Help"
assert = "popup"
assert = "popup", contains = "/terms" => failed flow/assertion the page opened only /help?topic=[hidden]
assert = "download" => failed flow/assertion the page downloaded nothing
action = "click", target.text = "Export"
assert = "popup" => failed flow/assertion the page opened none
assert = "download"
assert = "download", name = "*.pdf" => failed flow/assertion the page downloaded only "teas-2026.csv"
assert = "download", contains = "Assam" => failed flow/assertion it is "tea,price\nSencha,4"
action = "click", target.text = "Gone"
assert = "download", timeout = "300ms" => failed flow/assertion
action = "click", target.text = "Big"
assert = "download", timeout = "1m" => blocked "big.bin" was stopped`)
}
