package checks_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

// shipments returns records whose fields are of several kinds, and repeat as real ones do.
func shipments(count int) string {
	type shipment struct {
		Code    string  `json:"code"`
		City    string  `json:"city"`
		Status  string  `json:"status"`
		Parcels int     `json:"parcels"`
		Weight  float64 `json:"weight"`
		Carrier string  `json:"carrier"`
		Fee     int     `json:"fee"`
	}
	all := make([]shipment, count)
	for i := range all {
		all[i] = shipment{fmt.Sprintf("SH%c%d", 'A'+i%26, 500+i), []string{"Lyon", "Graz", "Turku", "Porto", "Ghent"}[i%5], []string{"Packed", "Sent", "Held"}[i%3],
			1 + i*7%9, float64(1001+i*38) / 4, []string{"Norpost", "Velo"}[i/2%2], 7000 + i*13}
	}
	encoded, _ := json.Marshal(all)
	return string(encoded)
}

// scrollers are pages that show `rows` only bit by bit.
var scrollers = map[string]string{
	"AG Grid": `<script src="node_modules/ag-grid-community/dist/ag-grid-community.min.js"></script><div id=box style="height:420px"></div>
		<script>agGrid.createGrid(box, {rowData: rows, columnDefs: keys.map((field) => ({field}))})</script>`,
	"AG Grid with a pinned column": `<script src="node_modules/ag-grid-community/dist/ag-grid-community.min.js"></script><div id=box style="height:420px"></div>
		<script>agGrid.createGrid(box, {rowData: rows, columnDefs: keys.map((field, i) => ({field, width: i ? 150 : 110, pinned: i ? null : "left"}))})</script>`,
	"Tabulator": `<link rel=stylesheet href="node_modules/tabulator-tables/dist/css/tabulator.min.css"><script src="node_modules/tabulator-tables/dist/js/tabulator.min.js"></script>
		<div id=box></div><script>new Tabulator(box, {height: 300, data: rows, renderHorizontal: "virtual", columns: keys.map((field) => ({field, title: field, width: 220}))})</script>`,
	"rows that are reused": `<div id=box style="height:300px;overflow:auto"><div id=sheet style="position:relative;width:900px"></div></div><script>
		sheet.style.height = rows.length * 30 + "px";
		sheet.innerHTML = ("<div style='position:absolute;display:flex'>" + "<div style='width:120px;height:30px'>-</div>".repeat(keys.length) + "</div>").repeat(12);
		(box.onscroll = () => [...sheet.children].forEach((row, n) => {
			const i = Math.min(Math.floor(box.scrollTop / 30), rows.length - 12) + n;
			row.style.top = i * 30 + "px";
			keys.forEach((key, k) => row.children[k].firstChild.data = rows[i][key]);
		}))()</script>`,
	"a table that the window scrolls": `<table style="border-spacing:0"><thead style="position:sticky;top:0;background:#fff"><tr><script>document.write(keys.map((k) => "<th>" + k).join(""))</script><tbody id=body></table><script>
		(function frame() {
			const from = Math.min(Math.floor(scrollY / 50), rows.length - 20), gap = (n) => "<tr style='height:" + n * 50 + "px'>";
			if (body.from !== from) body.innerHTML = gap(from) + rows.slice(from, from + 20).map((r) => "<tr style='height:50px'>" + keys.map((k) => "<td style='padding:0'>" + r[k]).join("")).join("") + gap(rows.length - from - 20);
			body.from = from;
			requestAnimationFrame(frame);
		})()</script>`,
	"cards that scroll sideways": `<div id=box style="overflow:auto"><div id=strip style="position:relative;height:300px"></div></div><script>
		strip.style.width = rows.length * 100 + "px";
		(box.onscroll = () => { const from = Math.floor(box.scrollLeft / 100);
			strip.innerHTML = rows.slice(from, from + 14).map((r, n) => "<div style='position:absolute;left:" + (from + n) * 100 + "px'>" + card(r) + "</div>").join("") })()</script>`,
	"a list that loads slowly": `<div id=list></div><p id=end>More…<script>let shown = 0, loading = false;
		const load = () => { loading = false; list.insertAdjacentHTML("beforeend", rows.slice(shown, shown += 10).map((r) => "<div>" + card(r) + "</div>").join("")) };
		load(); new IntersectionObserver(([e]) => { if (e.isIntersecting && !loading) loading = setTimeout(load, 1800) }).observe(end)</script>`,
	"reveals that fade again": `<style>section { opacity: 0; translate: 0 40px; transition: .6s } .in { opacity: 1; translate: 0 }</style><div id=list></div><script>
		list.innerHTML = rows.map((r) => "<section>" + card(r) + "</section>").join("");
		const eye = new IntersectionObserver((all) => all.forEach((e) => e.target.classList.toggle("in", e.isIntersecting)));
		for (const section of list.children) eye.observe(section)</script>`,
	"a virtual list behind a tab": `<button onclick="box.hidden = false; box.onscroll()">Shipments</button><div id=box hidden style="height:300px;overflow:auto"><div id=sheet></div></div><script>
		box.onscroll = () => { const from = Math.floor(box.scrollTop / 40);
			sheet.style = "box-sizing:border-box;height:" + rows.length * 40 + "px;padding-top:" + from * 40 + "px";
			sheet.innerHTML = rows.slice(from, from + 9).map((r) => "<div style='height:40px'>" + keys.map((k) => "<span>" + r[k] + "</span>").join(" · ") + "</div>").join("") }</script>`,
}

func TestSlowWhatScrollingShowsIsRead(t *testing.T) {
	dir, data := npmtest.Install(t, "testdata/grids"), shipments(60)
	pool := browsertest.Start(t, browsertest.Quick)
	checker, err := checks.New(withData(data))
	if err != nil {
		t.Fatal(err)
	}
	for name, body := range scrollers {
		if slow.Shortened(t) && name != "rows that are reused" {
			continue
		}
		for fault, c := range map[string]struct {
			change string
			want   []string
		}{
			"right": {},
			"wrong": {`rows[47].weight = 1.5; [rows[31].fee, rows[52].fee] = [rows[52].fee, rows[31].fee]`,
				is("misplaced [31].fee: belongs to", "missing [47].weight: 696.75", "misplaced [52].fee: belongs to")},
		} {
			t.Run(name+"/"+fault, func(t *testing.T) {
				t.Parallel()
				page := browser.Page{Dir: dir, Viewports: []results.Viewport{mobile}, Lacking: checker.Lacking, HTML: document(`<script>const rows = ` + data + `, keys = Object.keys(rows[0]);
					const card = (r) => keys.map((k) => "<div>" + r[k] + "</div>").join(""); ` + c.change + `</script><h1>Shipments</h1>` + body)}
				captures, err := pool.Render(t.Context(), page)
				if err != nil {
					t.Fatal(err)
				}
				outcome := checker.Check(checks.Page{Views: []checks.View{{Viewport: mobile, Capture: captures[0]}}})
				if len(outcome.Blockers) > 0 {
					t.Fatal(outcome.Blockers)
				}
				expect(t, findingsOf(outcome, "fidelity/", "page/", "console/exception"), c.want...)
			})
		}
	}
}
