package checks_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
)

const stock = `[{"name": "Alder lamp", "price": 1248}, {"name": "Birch stool", "price": 377}, {"name": "Cedar desk", "price": 912}]`

// stockPage has a script that can call draw, and make a worker of a function.
func stockPage(script string) string {
	return document(`<main><h1>Stock</h1><ul id=list></ul></main><script>const stock = ` + stock + `;
		const line = (r) => "<li>" + r.name + " <b>" + r.price + "</b>";
		const draw = (records = stock) => { list.innerHTML = records.map(line).join("") };
		const code = (f) => URL.createObjectURL(new Blob(["(" + f + ")()"], {type: "text/javascript"}));
		const burn = (ms) => { for (const start = new Event("").timeStamp; new Event("").timeStamp < start + ms; ); };
		` + script + `</script>`)
}

func TestAPageIsWaitedFor(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for name, script := range map[string]string{
		"a worker's timer":                   `new Worker(code(() => setTimeout(() => postMessage(0), 1500))).onmessage = () => draw()`,
		"a slow worker":                      `const w = new Worker(code(() => { onmessage = (e) => { for (let i = 0; i < 4e8; i++); postMessage(e.data) } })); w.onmessage = (e) => draw(e.data); w.postMessage(stock)`,
		"a module worker":                    `new Worker(code(async () => { await crypto.subtle.digest("SHA-1", new Uint8Array(9)); postMessage(0) }), {type: "module"}).onmessage = () => draw()`,
		"a worker's worker":                  `new Worker(code(() => { new Worker(URL.createObjectURL(new Blob(["postMessage(0)"]))).onmessage = () => postMessage(0) })).onmessage = () => draw()`,
		"a worker that closes":               `new Worker(code(() => { postMessage(0); close() })).onmessage = () => draw()`,
		"a worker that is ended":             `new Worker(code(() => { for (;;); })).terminate(); draw()`,
		"a worker that is gone":              `new Worker("gone.js").onerror = () => draw()`,
		"an empty worker":                    `new Worker(URL.createObjectURL(new Blob([""]))); setTimeout(draw, 100)`,
		"a worker with a debugger statement": `new Worker(code(() => { debugger; postMessage(0) })).onmessage = () => draw()`,
		"a shared worker":                    `new SharedWorker(code(() => { onconnect = (e) => e.ports[0].postMessage(0) })).port.onmessage = () => draw()`,
		"a long talk":                        `let n = 0; const w = new Worker(code(() => { onmessage = () => postMessage(0) })); (w.onmessage = () => ++n < 1000 ? w.postMessage(0) : draw())()`,
		"a talk without end":                 `const w = new Worker(code(() => { onmessage = () => postMessage(0) })); (w.onmessage = () => w.postMessage(0))(); setTimeout(draw, 900)`,
		"a worker before a timeout": `const late = setTimeout(() => { throw new Error("no answer") }, 1000);
			new Worker(code(() => setTimeout(() => postMessage(0), 700))).onmessage = () => { clearTimeout(late); draw() }`,
		"a frame before a timeout": `const late = setTimeout(() => { throw new Error("no answer") }, 1000); onmessage = () => { clearTimeout(late); draw() };
			document.body.append(Object.assign(document.createElement("iframe"), {sandbox: "allow-scripts", srcdoc: "<script>setTimeout(() => parent.postMessage(0, '*'), 700)<\/script>"}))`,
		"a late frame": `setTimeout(() => document.body.append(Object.assign(document.createElement("iframe"),
			{src: "data:text/html,<body><script>setTimeout(() => document.body.innerHTML = '" + stock.map(line).join("") + "', 500)<\/script>"})), 800)`,
		"a frame without scripts": `document.body.append(Object.assign(document.createElement("iframe"), {sandbox: "", srcdoc: stock.map(line).join("")}))`,
		"a frame left open":       `document.body.appendChild(document.createElement("iframe")).contentDocument.write(stock.map(line).join(""))`,
		"a frame that is removed": `const f = document.body.appendChild(Object.assign(document.createElement("iframe"), {srcdoc: "<script>setInterval(() => frameElement.remove(), 200)<\/script>"})); setTimeout(draw, 900)`,
		"a task with a delay":     `scheduler.postTask(async () => { await new Promise((done) => setTimeout(done, 300)); draw() }, {delay: 2000, priority: "background"})`,
		"a task that is aborted":  `scheduler.postTask(() => { throw 1 }, {delay: 2000, signal: AbortSignal.timeout(500)}).catch(() => draw())`,
		"work in slices":          `let n = 0; const {port1, port2} = new MessageChannel(); (port1.onmessage = () => { burn(1); ++n < 300 ? port2.postMessage(0) : draw() })()`,
		"a file that is read":     `const reader = new FileReader(); reader.onload = async () => draw(JSON.parse(await new Blob([reader.result]).text())); reader.readAsText(new Blob([JSON.stringify(stock)]))`,
		"a cache":                 `caches.open("c").then(async (c) => { await c.put("/s", Response.json(stock)); draw(await (await c.match("/s")).json()) })`,
		"requests without end":    `(function poll() { fetch("/state").then(poll) })(); setTimeout(draw, 900)`,
		"sleeps without end":      `(async () => { for (;;) await new Promise((done) => setTimeout(done)) })(); setTimeout(draw, 900)`,
		"a script before a timeout": `const late = setTimeout(() => { throw new Error("no answer") }, 2000);
			setTimeout(() => document.body.append(Object.assign(document.createElement("script"), {src: "gone.js", onerror() { clearTimeout(late); draw() }})), 500)`,
		"a picture that retries without end": `draw(); document.body.insertAdjacentHTML("beforeend", "<img alt='' src=a.png onerror=\"this.src = 'b.png'\">")`,
		"costly frames":                      `(function frame() { burn(60); requestAnimationFrame(frame) })(); setTimeout(draw, 2800)`,
		"a costly interval":                  `setInterval(() => burn(100), 5); setTimeout(draw, 2800)`,
		"a long count-up": `(function frame(now) { draw(stock.map((r) => ({...r, price: Math.round(r.price * Math.min(now / 9000, 1))})));
			if (now < 9000) requestAnimationFrame(frame) })(0)`,
		"a carousel":                `let n = 0; const turn = () => draw([stock[n++ % 3]]); turn(); setInterval(turn, 6000)`,
		"a long chain of work":      `(async () => { for (let i = 0; i < 4000; i++) await new Blob(["x"]).text(); draw() })()`,
		"a picture that is decoded": `document.createElement("canvas").toBlob(async (blob) => { const picture = new Image(); picture.src = URL.createObjectURL(blob); await picture.decode(); draw() })`,
		"a body that is streamed":   `fetch("data:text/plain," + "x".repeat(300000)).then(async (answer) => { for (const reader = answer.body.getReader(); !(await reader.read()).done; ); draw() })`,
		"a splash that animates": `draw(); setInterval(() => {}, 100); document.body.insertAdjacentHTML("beforeend", "<style>@keyframes in { from { color: red } }</style><div id=splash style='position:fixed;inset:0;background:#fff;animation:in 60s'></div>");
			splash.onanimationend = () => setTimeout(() => splash.remove(), 500)`,
		"one late timer":    `setTimeout(draw, 20000)`,
		"typing in a field": `const field = list.appendChild(document.createElement("textarea")), text = stock.map((r) => r.name + " " + r.price).join("\n"); setInterval(() => field.value = text.slice(0, field.value.length + 1), 150)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, findingsOf(check(t, pool, withData(stock), stockPage(script), mobile), "fidelity/", "page/", "console/exception"))
		})
	}
}

func TestWaitingExcusesNoFault(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for name, c := range map[string]struct {
		script, note string
		want         []string
	}{
		"a worker throws later":   {`draw(); new Worker(code(() => setTimeout(() => { throw new Error("late") }, 900)))`, "", is("exception: late")},
		"a worker does not parse": {`draw(); new Worker(URL.createObjectURL(new Blob(["}"])))`, "", is("exception: SyntaxError")},
		"a worker rejects":        {`draw(); new Worker(code(() => { Promise.reject(new Error("refused")) }))`, "", is("exception: refused")},
		"a worker's error heard":  {`draw(); new Worker(code(() => { throw new Error("handled") })).onerror = (event) => event.preventDefault()`, "", nil},
		"a throw amid costly frames": {`draw(); (function frame() { burn(60); requestAnimationFrame(frame) })(); setTimeout(() => { throw new Error("late") }, 2900)`,
			"", is("exception: late")},
		"a count-up that overshoots": {`let n = 300; const timer = setInterval(() => { draw(stock.map((r, i) => i == 1 ? {...r, price: ++n} : r)); if (n == 400) clearInterval(timer) }, 500 / 7)`,
			"", is("missing [1].price: 377")},
		"a carousel with a wrong slide": {`stock[2].price = 921; let n = 0; const turn = () => draw([stock[n++ % 3]]); turn(); setInterval(turn, 4000)`,
			"still had timers running", is("missing [2].price: 912")},
		"a countdown through the value": {`let n = 385; setInterval(() => draw(stock.map((r, i) => i == 1 ? {...r, price: --n} : r)), 1000)`, "", is("missing [1].price: 377")},
		"a page that cannot be scrolled": {`draw(); list.style.marginTop = "2000px"; document.body.style.overflow = "hidden"; setInterval(() => document.body.dataset.now = Date.now(), 300)`,
			"", is("unseen [0].name", "unseen [0].price", "unseen [1].name", "unseen [1].price", "unseen [2].name", "unseen [2].price")},
		"a value past the bound": {`draw(stock.map((r, i) => i ? r : {...r, price: "soon"})); setTimeout(draw, 40000)`, "after 30 s of its time", is("missing [0].price: 1248")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := check(t, pool, withData(stock), stockPage(c.script), mobile)
			expect(t, findingsOf(outcome, "fidelity/", "page/", "console/"), c.want...)
			if c.note != "" && !slices.ContainsFunc(outcome.Notes, func(n results.Note) bool { return strings.Contains(n.Message, c.note) }) {
				t.Errorf("no note says %q: %v", c.note, outcome.Notes)
			}
		})
	}
}

func TestAPageThatNeverComesToRestIsNeitherPassedNorAccused(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick, func(o *browser.Options) { o.Timeout = 3 * time.Second })
	checker, page := render(t, pool, withData(stock), stockPage(`new Worker(code(() => { for (;;); }))`), mobile)
	outcome := checker.Check(checks.Page{Views: page.Views})
	if len(outcome.Findings) > 0 || len(outcome.Blockers) != 1 || !strings.Contains(outcome.Blockers[0].Cause, "worker") {
		t.Errorf("findings %v, blockers %v", outcome.Findings, outcome.Blockers)
	}
}
