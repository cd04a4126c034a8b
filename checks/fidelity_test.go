package checks_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

type fidelityCase struct {
	name, data, body string
	want             []string
}

func runFidelity(t *testing.T, cases []fidelityCase) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			expect(t, findingsOf(check(t, pool, withData(c.data), document(c.body), mobile), "fidelity/"), c.want...)
		})
	}
}

func is(findings ...string) []string { return findings }

func TestWhatIsSeen(t *testing.T) {
	const price = `{"price": "$986"}`
	unseen := func(why string) []string { return is("unseen price: " + why) }
	styled := func(css string) string { return `<h1>Fare</h1><p style="` + css + `">The fare is $986</p>` }
	runFidelity(t, []fidelityCase{
		{"split over inline elements", price, `<b>$</b><i>9</i><u>86</u>`, nil},
		{"closed shadow root", price, `<div id=a></div><script>a.attachShadow({mode:"closed"}).innerHTML="$986"</script>`, nil},
		{"frame", price, `<iframe srcdoc="<p>$986</p>"></iframe>`, nil},
		{"sandboxed frame", price, `<iframe sandbox="allow-scripts" srcdoc="<p>$986</p>"></iframe>`, nil},
		{"svg", price, `<svg viewBox="0 0 50 10"><text y="8" font-size="8">$986</text></svg>`, nil},
		{"canvas", price, `<canvas id=a></canvas><script>a.getContext("2d").fillText("$986", 20, 20)</script>`, nil},
		{"canvas that was cleared", price, `Fare <canvas id=a></canvas><script>const pen = a.getContext("2d"); pen.fillText("$986", 20, 20); pen.clearRect(0, 0, 300, 150)</script>`,
			is("missing price")},
		{"pseudo-element", price, `<style>p::after{content:attr(title)}</style><p title="$986">Fare `, nil},
		{"live value", price, `<input id=a value="$1"><script>a.value="$986"</script>`, nil},
		{"scroll container", price, `<div style="overflow:auto;width:90px"><p style="margin-left:900px">$986`, nil},
		{"content-visibility", price, `<div style="height:9000px"></div><p style="content-visibility:auto">$986`, nil},
		{"gradient text", price, styled("background:linear-gradient(red,blue);background-clip:text;color:transparent"), nil},
		{"under a bar that it scrolls out from", price, `<p style="margin:800px 0 900px">$986</p><nav style="position:fixed;inset:auto 0 0;height:90px;background:#fff">Menu`, nil},
		{"white on a dark layer behind it", price, `<div style="position:absolute;inset:0;z-index:-1;background:#123"></div><p style="color:#fff">$986`, nil},
		{"revealed by scrolling", price, `<p id=a style="margin-top:3000px;opacity:0;transition:1s">$986</p>
			<script>new IntersectionObserver(([e]) => { if (e.isIntersecting) a.style.opacity = 1 }).observe(a)</script>`, nil},
		{"details", price, `<details><summary>Fare</summary>$986</details>`, nil},
		{"tab without ARIA", price, `<button onclick="a.textContent='$986'">Fare</button><p id=a>Times`, nil},
		{"tab that does not work", price, `<button role=tab aria-controls=a>Fare</button><p id=a role=tabpanel hidden>$986`, unseen("not rendered")},

		{"transparent", price, styled("opacity:0"), unseen("transparent")},
		{"colour of its background", price, styled("color:oklch(0.3 0.1 250);background:oklch(0.3 0.1 250)"), unseen("the colour of its background")},
		{"off-screen", price, styled("position:absolute;left:-999px"), unseen("off-screen")},
		{"zero-sized", price, styled("font-size:0"), unseen("zero-sized")},
		{"tiny", price, styled("font-size:3px"), unseen("too small to read")},
		{"covered", price, styled("") + `<div id=lid style="position:absolute;inset:60px 0 0;background:#eee"></div>`, unseen("covered by #lid")},
		{"clipped", price, styled("height:4px;overflow:hidden"), unseen("clipped by")},
		{"ellipsis", price, styled("width:90px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"), unseen("cut by an ellipsis")},
		{"line clamp", price, styled("width:50px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:1;overflow:hidden"), unseen("cut by an ellipsis")},
		{"screen readers only", price, styled("position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)"), unseen("for screen readers only")},
		{"only in a label", price, `<button aria-label="Buy for $986">Buy</button>`, unseen("for screen readers only")},

		{"field too narrow", `{"email": "marisol@quillfen.example"}`, `<input style="width:40px" value="marisol@quillfen.example">`, is("unseen email: only a few of its letters")},
		{"choices", `{"sizes": ["Small", "Large"], "size": "Large"}`, `<select><option>Small<option selected>Large</select>`, nil},
		{"option not selected", `{"size": "Large"}`, `<select><option>Small<option>Large</select>`, is("missing size: not the one selected")},
		{"radio not checked", `{"size": "Large"}`, `<form><label><input type=radio name=s checked>Small</label><br><label><input type=radio name=s>Large</label>`, is("missing size: not the one selected")},
	})
}

func TestEqualValues(t *testing.T) {
	value := func(name, data, shown string, want ...string) fidelityCase {
		return fidelityCase{name, `{"v": ` + data + `}`, shown, want}
	}
	in := func(lang, text string) string { return `<html lang="` + lang + `"><p>` + text }
	runFidelity(t, []fidelityCase{
		value("longer number", `"$986"`, "$9,860", "missing v: expected $986, found $9,860"),
		value("start of a number", `"$98"`, "$986", "missing v: expected $98, found $986"),
		value("nothing like it", `"$98"`, "Fare", "missing v: $98 is not on the page"),
		value("other currency", `"$98"`, "€98", "missing v: found €98"),
		value("currency as a code", `"$9.99"`, "9,99 USD"),
		value("formatted", `1248.5`, "$1,248.50"),
		value("German", `-1248.5`, in("de", "−1.248,50 €")),
		value("French", `1248.5`, in("fr", "1 248,50")),
		value("last group of a French number", `980`, in("fr", "1 980"), "missing v"),
		value("Swiss", `1248.5`, "CHF 1’248.50"),
		value("Indian", `1234567`, "₹12,34,567"),
		value("Arabic digits", `1248.5`, in("ar", "١٬٢٤٨٫٥٠")),
		value("raised cents", `49.99`, "$49<sup>99</sup>"),
		value("big integer", `12345678901234567891`, "12,345,678,901,234,567,890", "missing v"),
		value("never rounded", `98.67`, "99%", "missing v: found 99"),
		value("sign lost", `-6`, "6°", "missing v: found 6"),
		value("sign lost before a long unit", `"-5 percentage points"`, "5 percentage points", "missing v"),
		value("sign added", `6`, "−6°", "missing v"),
		value("range is no sign", `6`, "4-6 people"),
		value("arrow as a sign", `-2.7`, "▼ 2.7%"),
		value("exact short form", `1200000`, "1.2M"),
		value("minutes", `135`, "2h 15m"),
		value("leading zeros", `"007"`, "7", "missing v"),
		value("trailing zeros", `"1.10"`, "1.1", "missing v"),
		value("snake case", `"in_transit"`, "In transit"),
		value("quotes, dashes and case", `"Straße - \"Café\""`, `<p style="text-transform:uppercase">straße – “cafe`+"\u0301”"),
		value("inside a word", `"Ann"`, "Joanna Banner", "missing v"),
		value("grade", `"A"`, "Grade: A+", "missing v"),
		value("longer address", `"ann@example.com"`, "jo.ann@example.com", "missing v"),
		value("a rise with an arrow", `"+12.4%"`, "▲ 12.4%"),
		value("a rise shown as a fall", `"+12.4%"`, "▼ 12.4%", "missing v"),
		value("start of a code", `"ZV"`, "ZV412", "missing v"),
		value("version", `"4.11.3"`, "v4.11.3"),
		value("other version", `"4.11.3"`, "v14.11.3", "missing v"),
		value("end of a code", `"B"`, "Seat 12B", "missing v"),
		value("no address", `"main"`, "main@a41f9c2"),
		value("start of an address", `"ann"`, "ann@example.com", "missing v"),
		value("telephone", `"+1 555 010 0199"`, "+1 (555) 010-0199"),
		value("no spaces", `"徳島県"`, in("ja", "産地は徳島県です")),
		value("link", `"https://example.com/a?b=1"`, `<a href="https://example.com/a?b=1">Book</a>`),
		value("other link", `"https://example.com/a"`, `<a href="https://example.com/b">Book</a>`, "missing v"),
		value("image", `"photos/a.jpg"`, `Photo <img alt="" src="photos/a.jpg">`),
		value("date spelled out", `"2026-03-09"`, "Monday, March 9th, 2026"),
		value("date in Russian", `"2026-03-09"`, in("ru", "9 марта 2026 г.")),
		value("date in Japanese", `"2026-03-09"`, in("ja", "2026年3月9日")),
		value("date in Spanish", `"2026-03-09"`, in("es", "9 de marzo de 2026")),
		value("wrong year", `"2026-03-09"`, "March 9, 2025", "missing v: March 9, 2025"),
		value("British date", `"2026-03-09"`, in("en-GB", "09/03/2026")),
		value("British date exchanged", `"2026-03-09"`, in("en-GB", "03/09/2026"), "missing v: found 03/09/2026"),
		value("American date exchanged", `"2026-03-09"`, in("en", "09/03/2026"), "missing v"),
		value("date as a spreadsheet saves it", `"14/03/2026"`, "14 March 2026"),
		value("twelve hours", `"18:47"`, "6:47 PM"),
		value("wrong half of the day", `"06:47"`, "6:47 PM", "missing v"),
		value("instant", `"2026-03-09T18:47:00+01:00"`, "9 Mar 2026 at 18:47"),
		value("instant without its time", `"2026-03-09T18:47:00Z"`, "9 Mar 2026", "missing v: the time of"),
	})
}

func TestAssociation(t *testing.T) {
	const flights = `{"flights": [{"airline": "United", "class": "Basic", "price": "$986"},
		{"airline": "SWISS", "class": "Basic", "price": "$1,248"}, {"airline": "Iberia", "class": "Flex", "price": "$720"}]}`
	table := func(rows ...string) string {
		return "<table><tr><th>Airline<th>Class<th>Price<tr><td>" + strings.ReplaceAll(strings.Join(rows, "<tr><td>"), "|", "<td>") + "</table>"
	}
	const talks = `[{"talk": "Maps", "from": "2026-03-09T09:30:00", "to": "2026-03-09T10:15:00"}, {"talk": "Rivers", "from": "2026-03-10T11:00:00", "to": "2026-03-10T12:45:00"}]`
	const matrix = `[[0, 6, 14], [7, 0, 9], [14, 9, 0]]`
	const night = `{"departs": "2026-03-09T22:40:00", "arrives": "2026-03-10T06:10:00"}`
	united, swiss, iberia := "United|Basic|$986", "SWISS|Basic|$1,248", "Iberia|Flex|$720"
	runFidelity(t, []fidelityCase{
		{"re-sorted, with a summary and a total", flights, "<p>Cheapest: Iberia at $720" + table(iberia, united, swiss, "Total|All|$2,954"), nil},
		{"exchanged", flights, table("United|Basic|$1,248", "SWISS|Basic|$986", iberia), is(
			`misplaced flights[0].price: $986 is shown with "SWISS", but belongs to "United"`, "misplaced flights[1].price")},
		{"names exchanged", flights, table("Iberia|Basic|$986", swiss, "United|Flex|$720"), is("misplaced flights[0].airline", "misplaced flights[2].airline")},
		{"repeated value lost", flights, table(united, "SWISS||$1,248", iberia), is(`missing flights[1].class: not shown for "SWISS"`)},
		{"a filter does not make up for it", flights, "<p><button>Basic</button>" + table(united, "SWISS||$1,248", iberia), is("missing flights[1].class")},
		{"a summary does not make up for it", flights, "<p>Cheapest: Iberia at $720" + table(united, swiss, "Iberia|Flex|$702"), is(
			`missing flights[2].price: expected $720 for "Iberia", found $702`)},
		{"shared heading", flights, "<h2>Basic</h2><p>United $986<p>SWISS $1,248<h2>Flex</h2><p>Iberia $720", nil},
		{"sentences", flights, "United flies Basic for $986. For $1,248, SWISS has Basic too. Iberia asks $720 for Flex.", nil},
		{"chart on a canvas", `[{"town": "Alder", "sales": 4120}, {"town": "Birch", "sales": 977}, {"town": "Cedar", "sales": 2583}]`,
			`<canvas id=a></canvas><script>const pen = a.getContext("2d"); pen.textAlign = "center"; [["Alder", 977], ["Birch", 4120], ["Cedar", 2583]].forEach(
				([town, sales], i) => { pen.fillText(town, 50 + 90 * i, 140); pen.fillText(sales, 50 + 90 * i, 120 - sales / 50) })</script>`,
			is("misplaced [0].sales", "misplaced [1].sales")},
		{"invented", flights, table(united, swiss, iberia, "Finnair|Flex|$655"), is(`invented flights: "Finnair"`)},
		{"every row under the wrong header", `[{"day": "Monday", "high": 14, "low": 3}, {"day": "Friday", "high": 17, "low": 8}]`,
			"<table><tr><th>Day<th>High<th>Low<tr><td>Monday<td>3<td>14<tr><td>Friday<td>8<td>17</table>",
			is("misplaced [0].high: shown as low", "misplaced [0].low", "misplaced [1].high", "misplaced [1].low")},
		{"keyed by name", `{"Ada": {"team": "Compilers", "desk": 114}, "Lin": {"team": "Storage", "desk": 208}}`,
			"<p><b>Ada</b> Compilers, desk 208<p><b>Lin</b> Storage, desk 114", is("misplaced Ada.desk", "misplaced Lin.desk")},
		{"keys exchanged", `{"auth": {"owner": "Ada", "port": 8114}, "mail": {"owner": "Lin", "port": 8208}, "search": {"owner": "Kim", "port": 8371}}`,
			"<p><b>mail</b> Ada, 8114<p><b>auth</b> Lin, 8208<p><b>search</b> Kim, 8371", is(`misplaced auth: shown with the values of "mail"`, "misplaced mail")},
		{"keys left out", `{"auth": {"owner": "Ada", "port": 8114}, "mail": {"owner": "Lin", "port": 8208}}`, "<p>Ada, 8114, for mail too<p>Lin, 8208", nil},
		{"exchanged under labels, with one unit", `{"prep_min": 25, "bake_min": 40}`, "<dl><dt>Prep<dd>40 min<dt>Bake<dd>25 min</dl>", is("misplaced prep_min", "misplaced bake_min")},
		{"exchanged between a currency and a unit", `{"price": 580, "kcal": 145}`, "<p>¥145<p>580 kcal", is("misplaced price", "misplaced kcal")},
		{"another currency than the data states", `{"currency": "USD", "fares": [98, 120]}`, "<p>Fares in USD<p>£98<p>£120", is("missing currency: found £98")},
		{"a converted amount beside it", `{"currency": "USD", "fare": 98, "fare_eur": 91}`, "<p>$98<p>€91", nil},
		{"one date for a start and an end", talks, "<p>Maps, 9 March 2026, 9:30 to 10:15<p>Rivers, 10 March 2026, 11:00 to 12:45", nil},
		{"a wrong end date where both are printed", talks, "<p>Maps, 9 March 2026, 9:30 to 9 March 2026, 10:15<p>Rivers, 10 March 2026, 11:00 to 12 March 2026, 12:45", is("missing [1].to")},
		{"an arrival on the next day", night, "<p>9 March 2026<p>22:40 → 06:10 <sup>+1</sup>", nil},
		{"the next day is not marked", night, "<p>9 March 2026<p>22:40 → 06:10", is("missing arrives")},
		{"a unit on its number", `{"amount": 250, "unit": "g"}`, "<p>250g", nil},
		{"a code on its number", `{"carrier": "ZV", "number": 412, "area": 71, "unit": "m²"}`, "<p>ZV412<p>71m²", nil},
		{"a range of one day", `{"start": "2026-08-14", "end": "2026-08-14"}`, "<p>14 Aug 2026", nil},
		{"a range of one day, made longer", `{"start": "2026-08-14", "end": "2026-08-14"}`, "<p>14 Aug 2026 to 16 Aug 2026", is("missing end")},
		{"matrix", matrix, "<table><tr><td>0<td>6<td>14<tr><td>7<td>0<td>9<tr><td>14<td>9<td>0</table>", nil},
		{"invented item", `{"needs": ["Flour", "Butter"]}`, "<ul><li>Flour<li>Butter<li>Cinnamon</ul>", is(`invented needs: "Cinnamon"`)},
		{"items that are no data", `{"needs": ["Flour", "Butter"]}`, "<ul><li>All<li>Flour<li>Butter<li><button>Add one</button><li>+ 2<li>See the notes below</ul>", nil},
		{"an item for a boolean", `{"perks": ["Parking", "Pool"], "wlan": true}`, "<ul><li>Parking<li>Pool<li>Free Wi-Fi</ul>", nil},
		{"an item of the template", `[{"plan": "Solo", "has": ["Notes", "Search"]}, {"plan": "Team", "has": ["Sharing", "Audit"]}]`,
			"<div><h2>Solo</h2><ul><li>Notes<li>Search<li>Cancel any time</ul></div><div><h2>Team</h2><ul><li>Sharing<li>Audit<li>Cancel any time</ul></div>", nil},
		{"null as a value", `{"name": "Ada"}`, "<p>Ada<p>Team: null<p>Bank: [Insert account number]", is("placeholder: null", "placeholder: [Insert account number]")},
		{"null as a word", `{"name": "Ada"}`, "<p>Ada: this offer is null and void", nil},
		{"placeholders", `{"name": "Ada"}`, "Ada, NaN points, {{rank}}, [object Object]", is("placeholder: NaN", "placeholder: [object Object]", "placeholder: {{rank}}")},
		{"placeholder that the data holds", `{"error": "x is undefined", "template": "Hi {{name}}"}`, "<p>x is undefined<p>Hi {{name}}", nil},
	})
}

func TestDeductionsZerosAndMentions(t *testing.T) {
	const order = `{"subtotal": 85.05, "voucher": 12.25, "shipping": 0, "total": 72.8}`
	const stool = `{"maker": "Tarn Works", "story": "Tarn Works has turned stools since the flood."}`
	const fees = `[{"plan": "Solo", "setup": 0}, {"plan": "Team", "setup": 45}, {"plan": "Firm", "setup": 120}]`
	list := func(pairs string) string {
		return "<dl><dt>" + strings.NewReplacer("|", "<dt>", "=", "<dd>").Replace(pairs) + "</dl>"
	}
	runFidelity(t, []fidelityCase{
		{"taken off by the sum", order, list("Subtotal=$85.05|Voucher=−$12.25|Shipping=Included|Total=$72.80"), nil},
		{"in a language without hints", `{"hinta": "85.05", "etu": "12.25", "posti": "4.90", "maksu": "77.70"}`, "<p>85,05 €<p>−12,25 €<p>4,90 €<p>77,70 €", nil},
		{"after its total", `{"subtotal": 85.05, "total": 72.8, "voucher": 12.25}`, "<p>$85.05<p>−$12.25<p>$72.80", nil},
		{"added by the sum", `{"subtotal": 85.05, "tax": 12.25, "total": 97.3}`, "<p>$85.05<p>−$12.25<p>$97.30", is("missing tax")},
		{"added, with the total first", `{"total": 97.3, "subtotal": 85.05, "tax": 12.25}`, "<p>−$85.05<p>−$12.25<p>$97.30", is("missing subtotal", "missing tax")},
		{"the total is not taken off", order, list("Subtotal=$85.05|Voucher=$12.25|Shipping=$0|Total=−$72.80"), is("missing total")},
		{"small numbers add up by chance", `{"rooms": 5, "floor": 2, "beds": 3}`, "<p>5 rooms<p>Floor −2<p>3 beds", is("missing floor")},

		{"a zero after its label", `{"shipping": 0}`, "<h1>Order</h1><p>Shipping: on the house<p>Thank you", nil},
		{"a zero in its column", fees, "<table><tr><td>Solo<td>Waived<tr><td>Team<td>$45<tr><td>Firm<td>$120</table>", nil},
		{"a zero lost before the next label", order, list("Subtotal=$85.05|Voucher=$12.25|Shipping=|To pay=$72.80"), is("missing shipping")},
		{"a zero lost beside its label", fees, "<table><tr><td>Solo<td>Fee<tr><td>Team<td>Fee $45<tr><td>Firm<td>Fee $120</table>", is("missing [0].setup")},
		{"a zero shown as another number", `{"shipping": 0}`, list("Shipping=from $4"), is("missing shipping")},
		{"words under another label", `{"shipping": 0}`, list("Returns=Included"), is("missing shipping")},
		{"words for another number", `{"shipping": 4}`, list("Shipping=Included"), is("missing shipping")},

		{"a name only in a sentence", stool, "<h2>Made by</h2><p>Tarn Works has turned stools since the flood.", is("missing maker: only mentioned in")},
		{"a name beside the sentence", stool, "<h2>Made by Tarn Works</h2><p>Tarn Works has turned stools since the flood.", nil},
		{"a city in an address", `{"city": "Port Ellen", "address": "12 Harbour Street, Port Ellen, Isle of Islay"}`, "<p>12 Harbour Street, Port Ellen, Isle of Islay", nil},

		{"a word that only looks alike", `{"format": "Hardcover"}`, "<p>How to recover your password<p>Recover", is(`missing format: "Hardcover" is not on the page`)},
		{"a slip of the pen", `{"format": "Hardcover"}`, "<p>Format: Hardcovr", is(`missing format: found "Hardcovr"`)},
		{"a number that is merely near", `{"pages": 12}`, "<p>Chapter 15", is("missing pages: 12 is not on the page")},
	})
}

func TestAnOptionalValueNeverTakesOrAccuses(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range []struct{ name, data, optional, body string }{
		{"a lone value", `{"home": 31, "periods": [9, 16, 6], "away": 6}`, "periods", "<p>31 - 6"},
		{"a value of a record", `{"open": 6, "jobs": [{"job": "Fix gate", "hours": 6}, {"job": "Clear drain", "hours": 2}]}`, "jobs[].hours",
			"<p>Fix gate, first of 6 open<p>Clear drain"},
		{"a stray word", `[{"job": "Fix gate", "cost": 120, "state": "signed"}, {"job": "Paint shed", "cost": 240, "state": "draft"}]`, "[].state",
			"<div><b>Fix gate</b><p>$120</div><div><b>Paint shed</b><p>$240<p>The sheet was signed by the warden</div>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			scenario := withData(c.data)
			scenario.Fields = map[string]scenarios.Field{c.optional: {Optional: true}}
			expect(t, findingsOf(check(t, pool, scenario, document(c.body), desktop), "fidelity/"))
		})
	}
}

func TestAnOpenLayoutLeavesANote(t *testing.T) {
	outcome := check(t, browsertest.Start(t), withData(`[{"name": "Alder", "sales": 4120}, {"name": "Birch", "sales": 977}, {"name": "Cedar", "sales": 2583}]`),
		document("<ul><li>Alder<li>Birch<li>Cedar</ul><p>Sales were 2,583, 4,120 and 977."), desktop)
	expect(t, findingsOf(outcome, "fidelity/"))
	if !slices.ContainsFunc(outcome.Notes, func(n results.Note) bool { return n.Check == "fidelity" && n.Path == "[].sales" }) {
		t.Errorf("notes = %v, want one on [].sales", outcome.Notes)
	}
}

func TestFieldRules(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	scenario := withData(`{"id": "cus_9s8XKzkNRiz8i3", "amount": 1999, "share": 0.255, "rating": 4.4667, "code": "aB-7",
		"at": "2026-03-09T23:30:00Z", "paid": true, "state": 2, "note": "Call first"}`)
	page := document("<p>$19.99<p>Share in percent: 25.5<p>Rated 4.5<p>Code aB-7<p>10 March 2026, 00:30<p>Paid<p>Shipped")

	advice := map[string]string{}
	for _, finding := range findingsOf(check(t, pool, scenario, page, desktop), "fidelity/") {
		advice[finding.Path] = finding.Fix
	}
	for path, line := range map[string]string{
		"id": `fields = { "id" = "ignore" }`, "amount": `fields = { "amount" = "cents" }`, "share": `"percent"`, "rating": "{ round = 1 }",
	} {
		if !strings.Contains(advice[path], line) {
			t.Errorf("the advice on %s is %q, want it to hold %s", path, advice[path], line)
		}
	}

	scenario.Fields = map[string]scenarios.Field{
		"id": {Ignore: true}, "amount": {MinorUnits: 2}, "share": {Percent: true}, "rating": {Round: new(1)}, "code": {Exact: true},
		"at": {TimeZone: "Europe/Berlin"}, "note": {Optional: true},
		"paid": {Map: map[string]scenarios.Texts{"true": {"Paid"}}}, "state": {Map: map[string]scenarios.Texts{"2": {"Sent", "Shipped"}}},
	}
	outcome := check(t, pool, scenario, page, desktop)
	expect(t, findingsOf(outcome, "fidelity/"))
	if f := outcome.Fidelity; f.Total != 7 || f.Found != 7 {
		t.Errorf("fidelity = %+v, want 7 of 7", f)
	}
	broken := strings.NewReplacer("aB-7", "AB-7", "Paid", "Open", "4.5", "4", "10 March 2026, 00:30", "9 March 2026, 23:30").Replace(page)
	expect(t, findingsOf(check(t, pool, scenario, broken, desktop), "fidelity/"), "missing rating", "missing code", "missing at", "missing paid")
}

func TestTheScenariosLocaleOutranksThePages(t *testing.T) {
	scenario := withData(`{"due": "2026-03-09"}`)
	scenario.Locale = "en-GB"
	expect(t, findingsOf(check(t, browsertest.Start(t), scenario, document(`<html lang="en-US">09/03/2026`), desktop), "fidelity/"))
}

func TestEveryViewportIsJudged(t *testing.T) {
	pool := browsertest.Start(t)
	page := document(`<style>@media (max-width: 500px) { b { color: white } }</style><p>United <b>$986</b>`)
	outcome := check(t, pool, withData(`{"airline": "United", "price": "$986", "sold": false}`), page, desktop, mobile)
	found := findingsOf(outcome, "fidelity/")
	expect(t, found, "unseen price")
	if f := outcome.Fidelity; f.Total != 2 || f.Found != 1 || !slices.Equal(f.Missing, []string{"$986"}) {
		t.Errorf("fidelity = %+v, want 1 of 2 and $986 missing", f)
	}
	if f := found[0]; !slices.Equal(f.Viewports, []string{"mobile"}) || len(f.Boxes) != 1 || f.Boxes[0].X < 40 || f.Boxes[0].Width > 50 {
		t.Errorf("finding = %+v, want one box around the price on mobile", f)
	}
	if outcome := check(t, pool, scenarios.Scenario{}, page, desktop); outcome.Fidelity != nil {
		t.Errorf("without data, fidelity = %+v, want none", outcome.Fidelity)
	}
}
