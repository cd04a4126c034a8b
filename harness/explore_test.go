package harness_test

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func controlsPage(body string) harness.Page {
	return pageWith(`<style>button, a, input, select { margin: 8px; padding: 8px }</style><p id="out">Ready</p>` + body)
}

func exploredRules(run results.Run) string {
	run.Findings = explored(run)
	return rulesIn(run)
}

func TestWhatCountsAsAnEffect(t *testing.T) {
	engine := engineFor(t, exploringConfig())
	for name, c := range map[string]struct{ body, want string }{
		"outside the page": {`<button onclick="print()">Print</button><button onclick="navigator.clipboard.writeText('x')">Copy</button>
			<button onclick="alert('Hi')">Greet</button><button onclick="location.href = 'https://shop.example/'">Leave</button><a href="https://shop.example/a" target="_blank">Shop</a>
			<button onclick="Object.assign(document.createElement('a'), {href: 'data:,x', download: 'x.txt'}).click()">Export</button>`, ""},
		"a request that fails":      {`<button onclick="fetch('/api', {method: 'POST'}).then((r) => r.json())">Sync</button>`, ""},
		"a message that passes":     {`<button onclick="setTimeout(() => out.textContent = 'Saved', 300); setTimeout(() => out.textContent = 'Ready', 2000)">Store</button>`, ""},
		"only a hover style":        {`<style>button:hover, button:focus { background: gold; color: navy }</style><button onclick="void 0">Sort</button>`, "controls/dead"},
		"beside a clock":            {`<p id="time"></p><button onclick="void 0">Sort</button><script>setInterval(() => time.textContent = Date.now(), 1000)</script>`, "controls/dead"},
		"a countdown":               {`<p id="time">60</p><button onclick="time.textContent = left += 60">Add a minute</button><script>left = 60; setInterval(() => time.textContent = --left, 1000)</script>`, ""},
		"back, and a new document":  {`<button onclick="history.go(-1)">Back</button><button onclick="document.write('<button onclick=alert(1)>Greet</button>')">Open</button>`, ""},
		"a form that throws":        {`<form onsubmit="total.x = 1; event.preventDefault()"><button>Checkout</button></form>`, "console/exception"},
		"a throw after a request":   {`<button onclick="fetch('/api'); pay()">Checkout</button>`, "console/exception"},
		"no root":                   {`<button onclick="document.documentElement.remove()">Close</button>`, "page/blank"},
		"a link to nowhere":         {`<a href="#terms">Terms</a>`, "controls/dead"},
		"a card that only looks so": {`<div style="cursor: pointer">Card</div>`, ""},
		"in a shadow root":          {`<div id="box"></div><script>box.attachShadow({mode: "open"}).innerHTML = '<button onclick="gone()">Go on</button>'</script>`, "console/exception"},
		"no keys":                   {`<span role="button" tabindex="0" onclick="out.textContent = 'Liked'">Like</span>`, "controls/mouse-only"},
		"its own keys":              {`<span role="button" tabindex="0" onclick="out.textContent = 'Liked'" onkeydown="if (event.key === 'Enter') this.click()">Like</span>`, ""},
		"a page that empties":       {`<button onclick="document.body.innerHTML = ''">Next</button>`, "page/blank"},
		"a field that waits for its button": {`<input aria-label="Search a city" id="city" onkeydown="if (event.key === 'Enter') add()"><button onclick="add()">Add city</button>
			<script>function add() { out.append(city.value); city.value = "" }</script>`, ""},
		"a search with nothing to find yet": {`<input type="search" aria-label="Search lists" id="q" oninput="show()"><p id="lists"></p><button onclick="out.textContent = saved += 'Trip '; show()">Duplicate</button>
			<script>saved = ""; function show() { lists.textContent = saved.includes(q.value) ? saved : "" }</script>`, ""},
		"words for a number": {`<input aria-label="Length" id="n"><button onclick="out.textContent = 2 * n.value">Double</button>`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := checkOne(t, engine, harness.Input{Page: controlsPage(c.body)})
			if got := exploredRules(run); got != c.want || !slices.Contains(run.Checked, "controls") {
				t.Errorf("want %q, got %q: %s", c.want, got, told(run))
			}
		})
	}
}

func TestAnActionThatHangsIsThePagesFault(t *testing.T) {
	config := exploringConfig()
	config.Browser.Timeout = 2 * time.Second
	run := checkOne(t, engineFor(t, config), harness.Input{Page: controlsPage(`<button onclick="for (;;);">Spin</button>`)})
	if found := explored(run); len(found) != 1 || found[0].Rule != "page/hung" || found[0].After[0] != `click the button "Spin"` {
		t.Errorf("got %+v: %s", found, told(run))
	}
}

func TestADialogIsCheckedAtEachViewport(t *testing.T) {
	config := exploringConfig()
	config.Viewports = nil
	run := checkOne(t, engineFor(t, config), harness.Input{Page: controlsPage(`<style>@media (min-width: 500px) { #menu { display: none } }</style>
		<button id="menu">Menu</button><button onclick="d.showModal()">Details</button>
		<dialog id="d" aria-label="Details"><p style="width: 60vw; overflow: hidden; white-space: nowrap">Delivery takes three working days from the day on which you order</p>
		<button onclick="d.close()"></button></dialog>`)})
	var got []string
	for _, f := range run.Findings {
		got = append(got, fmt.Sprint(f.Rule, f.Viewports, len(f.After)))
	}
	slices.Sort(got)
	if want := "axe/button-name[desktop mobile] 1, controls/dead[mobile] 1, layout/clipped[mobile] 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAFindingHasItsShortestWayAPictureAndStepsThatFail(t *testing.T) {
	page := controlsPage(`<button onclick="out.textContent = 'Help'">Help</button><div style="height: 2000px"></div>
		<ul>` + strings.Repeat(`<li>Seed tray <button onclick="cart.push(1); out.textContent = cart.length">Add</button></li>`, 30) + `</ul>
		<button onclick="out.textContent = 'Paying'; if (cart.length) pay()">Checkout</button><script>cart = []</script>`)
	outcome, err := engineFor(t, exploringConfig()).Check(t.Context(), harness.Input{Page: page})
	if err != nil {
		t.Fatal(err)
	}
	found := explored(outcome.Run)
	if len(found) != 1 || len(found[0].After) != 2 || len(found[0].Marks) != 1 || *outcome.Run.Controls != (results.Controls{Tried: 4, Working: 3}) {
		t.Fatalf("got %+v of %+v", found, outcome.Run.Controls)
	}
	size, err := png.DecodeConfig(bytes.NewReader(outcome.Evidence[found[0].Picture]))
	if mark := found[0].Marks[0]; err != nil || mark.Y < 0 || mark.Y+mark.Height > size.Height {
		t.Errorf("the mark %+v is not on the picture: %+v, %v", mark, size, err)
	}
	dir := writeFiles(t, map[string]string{"pages/shop/1.html": page.HTML, "uiproof.toml": `viewports = [{ id = "desktop", width = 1280, height = 800 }]
generators.g = { kind = "replay", dir = "pages" }
[[scenarios]]
id = "shop"
runs = 1
` + found[0].Steps})
	config, err := scenarios.Load(filepath.Join(dir, "uiproof.toml"))
	if err != nil {
		t.Fatal(err)
	}
	expectRun(t, runConfig(t, harness.Options{Config: config}).Scenarios[0].Runs[0], results.Failed, "step 3", "pay is not defined")
}

const kettleList = `import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogContent, DialogDescription, DialogTitle, DialogTrigger } from "@/components/ui/dialog";
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/components/ui/tabs";

export default function Kettles({ kettles }) {
  const [order, setOrder] = useState("name");
  const [liked, setLiked] = useState(0);
  const shown = order === "price" ? [...kettles].sort((a, b) => a.price - b.price) : kettles;
  return (
    <Tabs defaultValue="list" className="p-4">
      <TabsList><TabsTrigger value="list">List</TabsTrigger><TabsTrigger value="care">Care</TabsTrigger></TabsList>
      <TabsContent value="list">
        <Select value={order} onValueChange={setOrder}>
          <SelectTrigger aria-label="Order"><SelectValue /></SelectTrigger>
          <SelectContent><SelectItem value="name">As listed</SelectItem><SelectItem value="price">Cheapest first</SelectItem></SelectContent>
        </Select>
        {shown.map((kettle, i) => <p key={kettle.name}><span>{kettle.name}</span> <b>${kettle.price}</b></p>)}
        <Button onClick={() => setLiked(liked + 1)}>Like {"♥".repeat(liked)}</Button>
      </TabsContent>
      <TabsContent value="care">
        <Dialog>
          <DialogTrigger asChild><Button>Descaling</Button></DialogTrigger>
          <DialogContent><DialogTitle>Descaling</DialogTitle><DialogDescription>Use vinegar.</DialogDescription></DialogContent>
        </Dialog>
      </TabsContent>
    </Tabs>
  );
}`

func TestReactsDelegatedHandlersAreExplored(t *testing.T) {
	config := exploringConfig()
	config.Host = "react"
	engine := engineFor(t, config)
	for _, c := range []struct{ old, edited, want, says string }{
		{"", "", "", ""},
		{"setLiked(liked + 1)", "setLiked(liked)", "controls/dead", `"Like"`},
		{"${kettle.price}", "${kettles[i].price}", "fidelity/misplaced", "Glass Plover"},
		{"setLiked(liked + 1)", "setLike(1)", "console/exception", "(line 20)"},
		{`<Button onClick={() => setLiked(liked + 1)}>Like {"♥".repeat(liked)}</Button>`, `<div onClick={() => setLiked(1)}>Like {"♥".repeat(liked)}</div>`, "controls/mouse-only", "Tab does not reach"},
		{"<Dialog>", "<Dialog open={order === ''} onOpenChange={() => setOrder('')}>", "controls/trap", "Descaling"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			run := checkOne(t, engine, ofKettles(strings.Replace(kettleList, c.old, c.edited, 1)))
			if got := exploredRules(run); got != c.want || !strings.Contains(told(run), c.says) || run.Controls == nil || run.Controls.Tried < 6 {
				t.Errorf("want %q, got %q of %+v: %s", c.want, got, run.Controls, told(run))
			}
		})
	}
}

func TestAnAppIsExploredOnlyIfTheConfigAllowsIt(t *testing.T) {
	var deleted atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			deleted.Add(1)
			return
		}
		fmt.Fprint(w, controlsPage(`<button onclick="fetch('/all', {method: 'DELETE'})">Delete</button><button>Sort</button>`).HTML)
	}))
	defer server.Close()
	explore := func(allowed bool) *results.Record {
		config := exploringConfig()
		config.App, config.Scenarios = scenarios.App{URL: server.URL, ExploreMayChangeData: allowed}, []scenarios.Scenario{{ID: "home", Route: "/"}}
		return runConfig(t, harness.Options{Config: config})
	}
	if record := explore(false); deleted.Load() > 0 || record.Scenarios[0].Runs[0].Controls != nil || !strings.Contains(strings.Join(record.Notes, ""), "explore_may_change_data") {
		t.Errorf("%d requests to delete, with the notes %q", deleted.Load(), record.Notes)
	}
	if run := explore(true).Scenarios[0].Runs[0]; deleted.Load() == 0 || exploredRules(run) != "controls/dead" {
		t.Errorf("%d requests to delete: %s", deleted.Load(), told(run))
	}
}

// shopPage has ten controls that work, or some rows with a button each.
func shopPage(rows, version int) harness.Input {
	var items []string
	for i := range max(rows, 6) {
		items = append(items, fmt.Sprintf(`{"name": "Seed tray %c%c%c", "price": %d.5}`, 'A'+i%26, 'a'+i/26%26, 'a'+i/676, 20+(i*37+version)%900))
	}
	data := `{"items": [` + strings.Join(items, ", ") + `]}`
	controls := `<label>Search <input type="search" oninput="word = this.value; draw()"></label>
		<button onclick="items.sort((a, b) => a.price - b.price); draw()">Cheapest</button><button onclick="items.reverse(); draw()">Reverse</button>
		<button onclick="document.body.classList.toggle('wide')">Spacing</button><button onclick="print()">Print</button>
		<button onclick="navigator.clipboard.writeText(list.innerText)">Copy</button><details><summary>Delivery</summary>By post</details>
		<label><input type="checkbox" onchange="out.textContent = this.checked ? 'Wrapped' : 'Ready'"> Gift</label><a href="#list">To the list</a>
		<button onclick="out.textContent = 'Ask us'">Help</button>`
	button := ""
	if rows > 0 {
		controls, button = "", `<td><button onclick="out.textContent = 'Chosen: ${item.name}'">Choose</button>`
	}
	return harness.Input{Scenario: scenarios.Scenario{Data: []byte(data)}, Page: controlsPage(`<style>.wide td { font-size: 20px }</style>` + controls + `<table id="list"></table><script>
		const {items} = ` + data + `; let word = "";
		const draw = () => list.innerHTML = items.filter((item) => item.name.toLowerCase().includes(word)).map((item) => ` + "`<tr><td>${item.name}<td>$${item.price}" + button + "`" + `).join("");
		draw()</script>`)}
}

// BenchmarkExplore checks distinct pages on a warm engine, at both default viewports, with and without exploring them.
func BenchmarkExplore(b *testing.B) {
	for _, page := range []struct {
		name        string
		rows, pages int
	}{{"10_controls", 0, 24}, {"10_rows", 10, 24}, {"1000_rows", 1000, 4}} {
		for _, explore := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/explore=%t", page.name, explore), func(b *testing.B) {
				engine, err := harness.NewEngine(b.Context(), harness.Options{Explore: explore, Show: scenarios.ShowAuto})
				if err != nil {
					b.Fatal(err)
				}
				defer engine.Close()
				var tried atomic.Int64
				checkAll := func() {
					var all sync.WaitGroup
					for version := range page.pages {
						all.Go(func() {
							outcome, err := engine.Check(b.Context(), shopPage(page.rows, version))
							if err != nil || outcome.Run.Verdict != results.Passed || len(explored(outcome.Run)) > 0 {
								b.Errorf("%v %+v", err, outcome)
							} else if explore {
								tried.Store(int64(outcome.Run.Controls.Tried))
							}
						})
					}
					all.Wait()
				}
				checkAll()
				for b.Loop() {
					checkAll()
				}
				b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*page.pages), "ms/page")
				b.ReportMetric(float64(tried.Load()), "controls")
			})
		}
	}
}
