package checks_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func auto(data string) scenarios.Scenario {
	return scenarios.Scenario{Data: []byte(data), Show: scenarios.ShowAuto}
}

// tableOf takes rows such as "Alder|4.5".
func tableOf(rows ...string) string {
	return "<table><tr><td>" + strings.ReplaceAll(strings.Join(rows, "<tr><td>"), "|", "<td>") + "</table>"
}

func runAuto(t *testing.T, change func(*scenarios.Scenario), cases []fidelityCase) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			scenario := auto(c.data)
			if change != nil {
				change(&scenario)
			}
			expect(t, findingsOf(check(t, pool, scenario, document(c.body), desktop), "fidelity/"), c.want...)
		})
	}
}

// TestEachFormIsFoundAndHeldTo shows a field of four records in one form. It must pass under auto, and under
// all with its rule and not without. With one value changed, it must fail under both.
func TestEachFormIsFoundAndHeldTo(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	names := []string{"Alder Lodge", "Birch House", "Cedar Court", "Elder Mill"}
	instants := `"2026-03-09T18:47:00Z" "2026-04-14T07:05:00Z" "2025-05-21T13:30:00Z" "2024-06-27T22:15:00Z"`
	stories := `"The ferry left on time and the crew were kind to all." "Seals lay near the second buoy in the morning sun." ` +
		`"Bring a coat since the upper deck is windy in July." "Soup was served on deck before the rain came down."`
	for _, c := range []struct{ name, rule, values, shown, wrong string }{
		{"minor units", `"cents"`, `18034 9950 22015 31275`, "$180.34|$99.50|$220.15|$312.75", "$22,015.00"},
		{"epoch seconds", `"epoch"`, `1773082020 1776150300 1779370200 1782598500`, "Mar 9, 2026|Apr 14, 2026|May 21, 2026|Jun 27, 2026", "May 12, 2026"},
		{"epoch milliseconds", `"epoch"`, `1773082020000 1776150300000 1779370200000 1782598500000`, "18:47|07:05|13:30|22:15", "13:50"},
		{"date alone", `"date"`, instants, "9 March|14 April|21 May|27 June", "22 May"},
		{"time alone", `"time"`, instants, "6:47 PM|7:05 AM|1:30 PM|10:15 PM", "1:30 AM"},
		{"month", `"month"`, instants, "March 2026|April 2026|May 2025|June 2024", "May 2026"},
		{"year", `"year"`, `"2011-03-09" "1998-04-14" "2025-05-21" "2004-06-27"`, "2011|1998|2025|2004", "2015"},
		{"weekday", `"weekday"`, instants, "Monday|Tuesday|Wednesday|Thursday", "Friday"},
		{"time zone", `{"as": ["time"], "time_zone": "Asia/Tokyo"}`, instants, "03:47|16:05|22:30|07:15", "13:30"},
		{"rounding", `"rounded"`, `41.267 7.851 19.449 63.032`, "41.3|7.9|19.4|63.0", "19.6"},
		{"abbreviation", `"abbreviated"`, `1249000 88420 3571000 15260`, "1.2M|88.4K|3.6M|15.3K", "3.6K"},
		{"percent", `{"percent": true, "as": ["rounded"]}`, `0.04718 0.31254 0.12901 0.87433`, "4.7%|31.3%|12.9%|87.4%", "1.29%"},
		{"metres", `"converted"`, `811 5436 2120 16093`, "0.5 mi|3.4 mi|1.3 mi|10.0 mi", "2.1 mi"},
		{"bytes", `"converted"`, `1572864 734003 5368709120 20480`, "1.5 MB|717 KB|5.0 GB|20 KB", "5.0 MB"},
		{"kelvin", `"converted"`, `288.94 271.35 301.2 295.65`, "15.8 °C|−1.8 °C|28.1 °C|22.5 °C", "31.2 °C"},
		{"ISO duration", `"converted"`, `"PT9H30M" "PT2H15M" "PT11H5M" "PT45M"`, "9h 30m|2h 15m|11h 5m|45m", "11h 50m"},
		{"shortened name", `"shortened"`, `"Marisol Keane" "Denholm Achterby" "Yara Holloweg" "Otto Lindqvarn"`, "Marisol K.|Denholm A.|Yara H.|Otto L.", "Petra V."},
		{"teaser", `"teaser"`, stories, "The ferry left on time…|Seals lay near the second…|Bring a coat since the…|Soup was served on deck…", "Nobody liked the trip at…"},
		{"Markdown", `"markdown"`, `"Ask <@U7> about the **gate** key" "See <@U2> for the spare lamp" "Tell <@U9> that the boat is in" "Thank <@U4> for the warm soup"`,
			"Ask @eli about the <b>gate</b> key|See @bo for the spare lamp|Tell @cy that the boat is in|Thank @di for the warm soup", "Nothing happened here today"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var records []string
			for values := json.NewDecoder(strings.NewReader(c.values)); values.More(); {
				var value json.RawMessage
				if err := values.Decode(&value); err != nil {
					t.Fatal(err)
				}
				records = append(records, fmt.Sprintf(`{"name": %q, "v": %s}`, names[len(records)], value))
			}
			var rows []string
			for i, shown := range strings.Split(c.shown, "|") {
				rows = append(rows, names[i]+"|"+shown)
			}
			right := document(tableOf(rows...))
			rows[2] = names[2] + "|" + c.wrong
			wrong := document(tableOf(rows...))

			free := auto("[" + strings.Join(records, ",") + "]")
			ruled := scenarios.Scenario{Data: free.Data}
			if len(findingsOf(check(t, pool, ruled, right, desktop), "fidelity/")) == 0 {
				t.Error("under all, the page passes with no rule")
			}
			if err := json.Unmarshal([]byte(`{"[].v": `+c.rule+`}`), &ruled.Fields); err != nil {
				t.Fatal(err)
			}
			for _, scenario := range []scenarios.Scenario{free, ruled} {
				outcome := check(t, pool, scenario, right, desktop)
				expect(t, findingsOf(outcome, "fidelity/"))
				if f := outcome.Fidelity; f.Total != 8 || f.Found != 8 {
					t.Errorf("under %q, fidelity = %+v, want 8 of 8", scenario.Show, f)
				}
				expect(t, findingsOf(check(t, pool, scenario, wrong, desktop), "fidelity/"), "missing [2].v")
			}
		})
	}
}

const offers = `{"search": "s_91ac", "currency": "USD", "offers": [
	{"id": "of_1", "airline": "United", "stops": 0, "fare": 412.15, "gate": "B14", "state": "on_time", "seats": 7},
	{"id": "of_2", "airline": "Swiss", "stops": 1, "fare": 180.34, "gate": "A22", "state": "late", "seats": 3},
	{"id": "of_3", "airline": "Iberia", "stops": 0, "fare": 265.9, "gate": "C31", "state": "on_time", "seats": 12},
	{"id": "of_4", "airline": "Finnair", "stops": 0, "fare": 338.45, "gate": "D45", "state": "late", "seats": 9},
	{"id": "of_5", "airline": "Condor", "stops": 0, "fare": 412.15, "gate": "E57", "state": "on_time", "seats": 21},
	{"id": "of_6", "airline": "Vueling", "stops": 2, "fare": 521.6, "gate": "F63", "state": "on_time", "seats": 5}]}`

const (
	united, swiss, iberia    = "United|$412.15|B14", "Swiss|$180.34|A22", "Iberia|$265.90|C31"
	finnair, condor, vueling = "Finnair|$338.45|D45", "Condor|$412.15|E57", "Vueling|$521.60|F63"
)

func TestAPageMayChooseButNotMislead(t *testing.T) {
	worded := func(states string) string {
		var rows []string
		for i, state := range strings.Fields(states) {
			rows = append(rows, []string{united, swiss, iberia, finnair, condor, vueling}[i]+"|"+state)
		}
		return tableOf(rows...)
	}
	const board = `[{"task": "Sand the hull", "stage": "queued"}, {"task": "Mend the sail", "stage": "queued"}, {"task": "Oil the oars", "stage": "done"},
		{"task": "Paint the mast", "stage": "done"}, {"task": "Coil the ropes", "stage": "done"}]`
	const parcel = `{"code": "VX482907315", "carrier": "Veloxa Parcel", "weight_kg": 2.38, "issued": "2026-02-03", "due": "2026-02-14"}`
	const charges = `[{"payer": "Ines Varrow", "amount_cents": 14900}, {"payer": "Karl Mott", "amount_cents": 4006}]`
	runAuto(t, nil, []fidelityCase{
		{"some records and fields", offers, tableOf(swiss, iberia, finnair), nil},
		{"one record", offers, "<h1>Swiss</h1><p>$180.34, from gate A22", nil},
		{"a total and the rest", offers, tableOf(swiss, iberia, finnair, "3 others|$1,345.90|", "Total|$2,130.59|"), nil},
		{"a featured card with more", offers, "<aside><h2>Swiss</h2><p>$180.34<p>3 seats left</aside>" + tableOf(iberia, finnair, united), nil},
		{"a value that is usual is left out", offers, worded("&nbsp; late &nbsp; late &nbsp; &nbsp;"), nil},
		{"words in place of a value", offers, tableOf(swiss, iberia, "Finnair|Sold out|D45", united), nil},
		{"translated states", offers, worded("pünktlich verspätet pünktlich verspätet pünktlich pünktlich"), nil},
		{"parallel lists", `{"day": ["2026-03-09", "2026-03-10", "2026-03-11"], "rain": [14.7, 3.2, 21.9]}`, tableOf("Mar 9|14.7", "Mar 10|3.2", "Mar 11|21.9"), nil},
		{"currencies with other minor units", `[{"who": "Ines", "amount": 14955, "currency": "USD"}, {"who": "Karl", "amount": 4006, "currency": "EUR"},
			{"who": "Mona", "amount": 7250, "currency": "JPY"}, {"who": "Piet", "amount": 3125, "currency": "USD"}]`,
			tableOf("Ines|$149.55", "Karl|€40.06", "Mona|¥7,250", "Piet|$31.25"), nil},

		{"a hundred times too large", offers, tableOf("Swiss|$18,034.00|A22", iberia, finnair), is(`missing offers[1].fare: expected 180.34 for "Swiss", found $18,034.00`)},
		{"cents as dollars", charges, tableOf("Ines Varrow|$14,900", "Karl Mott|$4,006"), is("missing [0].amount_cents: counts in cents", "missing [1].amount_cents")},
		{"a gap", offers, tableOf(swiss, "Iberia|$265.90|", finnair), is(`missing offers[2].gate: is not shown for "Iberia"`)},
		{"a gap that is only hidden", offers, tableOf(swiss, "Iberia|$265.90|<span style='opacity:0'>C31</span>", finnair), is("unseen offers[2].gate: transparent")},
		{"another name", offers, tableOf(swiss, "Ryanair|$265.90|C31", finnair), is(`missing offers[2].airline: found "Ryanair"`)},
		{"exchanged", offers, tableOf("Swiss|$265.90|A22", "Iberia|$180.34|C31", finnair), is("misplaced offers[1].fare", "misplaced offers[2].fare")},
		{"shifted", offers, tableOf("Swiss|$265.90|A22", "Iberia|$338.45|C31", "Finnair|$180.34|D45"), is("misplaced offers[1].fare", "misplaced offers[2].fare", "misplaced offers[3].fare")},
		{"another currency", offers, tableOf(swiss, "Iberia|€265.90|C31", finnair), is("missing offers[2].fare: in USD")},
		{"made up", offers, tableOf(swiss, iberia, "Ryanair|$99.99|G70", finnair), is(`invented offers: "Ryanair"`)},
		{"the wording of another state", offers, worded("on&nbsp;time late late late on&nbsp;time on&nbsp;time"), is(`missing offers[2].state: found "late"`)},
		{"under the wrong heading", board, "<section><h2>Queued</h2><ul><li>Sand the hull<li>Mend the sail<li>Oil the oars</ul></section>" +
			"<section><h2>Done</h2><ul><li>Paint the mast<li>Coil the ropes</ul></section>", is(`misplaced [2].stage: under "Queued"`)},
		{"columns under each other's header", `[{"town": "Alder", "high": 14.5, "low": 3.2}, {"town": "Birch", "high": 17.1, "low": 8.4}]`,
			"<table><tr><th>Town<th>Max<th>Min<tr><td>Alder<td>3.2<td>14.5<tr><td>Birch<td>8.4<td>17.1</table>",
			is("misplaced [0].high", "misplaced [0].low", "misplaced [1].high", "misplaced [1].low")},
		{"a joined record's name", `{"people": [{"id": "p1", "name": "Ines Varrow"}, {"id": "p2", "name": "Karl Mott"}],
			"jobs": [{"job": "Fix the gate", "owner_id": "p1"}, {"job": "Clear the drain", "owner_id": "p2"}, {"job": "Paint the shed", "owner_id": "p1"}, {"job": "Oil the hinge", "owner_id": "p2"}]}`,
			tableOf("Fix the gate|Ines Varrow", "Clear the drain|Karl Mott", "Paint the shed|Karl Mott", "Oil the hinge|Karl Mott"), is(`missing people[0].name: for "Paint the shed"`)},

		{"lone values", parcel, "<h1>VX482907315</h1><p>Weight: 2.4 kg<p>Due Saturday 14 February, 11 days after it was issued", nil},
		{"a lone figure", parcel, "<h1>VX482907315</h1><p>Weight: 3.28 kg", is("missing weight_kg: found 3.28")},
		{"a lone date", parcel, "<h1>VX482907315</h1><p>Due 16 February", is(`missing due: found "16 February"`)},
		{"a lone code", parcel, "<h1>Veloxa Parcel</h1><p>VX482907351", is("missing code")},
		{"a lone name", parcel, "<h1>VX482907315</h1><dl><dt>Carrier<dd>Northgate Freight</dl>", is(`missing carrier: found "Northgate Freight"`)},
		{"lone dates exchanged", parcel, "<h1>VX482907315</h1><dl><dt>Issued<dd>14 February<dt>Due<dd>3 February</dl>", is("misplaced issued", "misplaced due")},
	})
}

func TestNoAnswer(t *testing.T) {
	cases := []fidelityCase{
		{"an apology", offers, "<h1>Flights</h1><p>Sorry, I could not load the offers.", is("no-answer: Sorry")},
		{"a spinner", offers, "<p>Loading…", is("no-answer")},
		{"the payload with no quotes", offers, "<h1>Flights</h1><p>" + strings.ReplaceAll(offers, `"`, "") + "</p>", is("no-answer: raw JSON")},
		{"the payload as YAML", `{"airline":"Bramblejet","departs":"08:50","price":158.57}`, "<pre>airline: Bramblejet\ndeparts: 08:50\nprice: 158.57</pre>", is("no-answer: raw JSON")},
		{"keys as labels", `{"airline":"Bramblejet","departs":"08:50","price":158.57}`, "<p>airline: Bramblejet</p><p>departs: 08:50</p><p>price: 158.57</p>", nil},
		{"the payload", offers, "<h1>Flights</h1><pre>" + offers + "</pre>", is("no-answer: raw JSON")},
		{"an empty state", `{"offers": [], "total": 0}`, "<p>No flights were found. Total: 0<ul><li>Try another day<li>Allow 1 stop</ul>", nil},
		{"an error state", `{"error": {"code": "rate_limited"}}`, "<p>Sorry, we are rate limited.", nil},
		{"records for an empty list", `{"offers": []}`, "<ul><li>JetBlue: $199.50<li>Delta: $250.25</ul>", is("invented offers: is empty")},
	}
	for _, show := range []scenarios.Show{scenarios.ShowAuto, scenarios.ShowAll} {
		t.Run(string(show), func(t *testing.T) { runAuto(t, func(s *scenarios.Scenario) { s.Show = show }, cases) })
	}
	runAuto(t, nil, []fidelityCase{{"the payload beside an answer", offers, tableOf(swiss, iberia, finnair) + "<pre>" + offers + "</pre>", nil}})
	runAuto(t, func(s *scenarios.Scenario) { s.Prompt = "Show the raw JSON." }, []fidelityCase{{"the payload, as asked", offers, "<pre>" + offers + "</pre>", nil}})
}

func TestExpect(t *testing.T) {
	cases := []fidelityCase{
		{"right", offers, tableOf(iberia, finnair, united), nil},
		{"a tie falls the other way", offers, tableOf(iberia, finnair, condor), nil},
		{"the first as a card", offers, "<aside><h2>Iberia</h2><p>$265.90<p>Gate C31</aside>" + tableOf(finnair, united), nil},
		{"one that was left out is mentioned", offers, tableOf(iberia, finnair, united) + "<p>Swiss is cheaper at $180.34, but stops once.", nil},
		{"one that fails the test", offers, tableOf(swiss, iberia, finnair, united), is("selection offers[1]: only records with `.stops == 0` were asked for")},
		{"both of a tie", offers, tableOf(iberia, finnair, united, condor), is("selection offers[4]: not among the first 3")},
		{"too few", offers, tableOf(iberia, finnair), is("selection offers: 3 records were asked for, and the page shows 2")},
		{"one is skipped", offers, tableOf(iberia, united), is(`selection offers[3]: "Finnair" (338.45) was asked for`)},
		{"out of order", offers, tableOf(finnair, iberia, united), is(`order offers: "Finnair" (338.45) comes before "Iberia" (265.9)`)},
	}
	for _, show := range []scenarios.Show{scenarios.ShowAuto, scenarios.ShowAll} {
		t.Run(string(show), func(t *testing.T) {
			runAuto(t, func(s *scenarios.Scenario) {
				s.Show, s.Expect = show, []scenarios.Expectation{{Records: "offers", Where: ".stops == 0", Sort: "fare", Limit: 3}}
				s.Fields = map[string]scenarios.Field{"**": {Optional: true}, "offers[].fare": {}, "offers[].airline": {}}
			}, cases)
		})
	}
}

func TestExpectOfOneRecord(t *testing.T) {
	const fares = `[{"city": "Oslo", "price": 98}, {"city": "Rome", "price": 120}]`
	runAuto(t, func(s *scenarios.Scenario) { s.Expect = []scenarios.Expectation{{Sort: "price", Limit: 1}} }, []fidelityCase{
		{"right", fares, "<h1>Oslo</h1><p>$98", nil},
		{"the only one", `[{"city": "Oslo", "price": 98}]`, "<p>From $98", nil},
		{"another", fares, "<h1>Rome</h1><p>$120", is(`selection [0]: "Oslo" (98) was asked for`)},
	})
}

func TestRulesUnderAuto(t *testing.T) {
	with := func(rule scenarios.Field) func(*scenarios.Scenario) {
		return func(s *scenarios.Scenario) { s.Fields = map[string]scenarios.Field{"offers[].gate": rule} }
	}
	gap, wrong := tableOf(swiss, "Iberia|$265.90|", finnair), tableOf(swiss, "Iberia|$265.90|K90", finnair)
	runAuto(t, with(scenarios.Field{Required: true}), []fidelityCase{
		{"required, and shown for the records that are", offers, tableOf(swiss, iberia), nil},
		{"required, and left out", offers, tableOf("Swiss|$180.34", "Iberia|$265.90"), is("missing offers[1].gate: is required", "missing offers[2].gate")},
	})
	runAuto(t, with(scenarios.Field{Optional: true}), []fidelityCase{
		{"optional, and absent", offers, gap, nil},
		{"optional, and wrong", offers, wrong, is("missing offers[2].gate: found K90")},
	})
	runAuto(t, with(scenarios.Field{Ignore: true}), []fidelityCase{{"ignored", offers, wrong, nil}})
}

func TestCoverage(t *testing.T) {
	page := `<style>@media (max-width: 500px) { td + td + td { display: none } }</style>` + tableOf(swiss, iberia, finnair)
	outcome := check(t, browsertest.Start(t, browsertest.Quick), auto(offers), document(page), mobile, desktop)
	expect(t, findingsOf(outcome, "fidelity/"))
	want := results.Coverage{Path: "offers[]", Records: 6, ShownRecords: 3, Fields: 7, ShownFields: []string{"offers[].airline", "offers[].fare", "offers[].gate"}}
	if f := outcome.Fidelity; f.Total != 9 || f.Found != 9 || fmt.Sprint(f.Coverage[1]) != fmt.Sprint(want) {
		t.Errorf("fidelity = %+v, want 9 of 9 and %+v", f, want)
	}
}

func TestOnlyWhatAPageHoldsBackIsSearchedFor(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	more := `<button onclick="document.body.append('Seats: 3, 12, 9')">More</button>`
	checker, page := render(t, pool, auto(offers), document(tableOf(swiss, iberia, finnair)+more), desktop)
	if shot := page.Views[0].Capture; checker.Lacking(shot) != 0 || len(shot.Opened) != 0 {
		t.Errorf("%d values are lacking and %d states were opened, want none for what is left out", checker.Lacking(shot), len(shot.Opened))
	}
	second := `<button onclick="b.hidden = false">Later</button><div id=b hidden>` + tableOf(united, "Condor|$142.15|E57", vueling) + "</div>"
	expect(t, findingsOf(check(t, pool, auto(offers), document(tableOf(swiss, iberia, finnair)+second), desktop), "fidelity/"), "missing offers[4].fare")
	// Opening a panel that repeats part of a row must not make up for that row's fault.
	cards := ""
	for _, row := range []string{swiss, "Iberia|$256.90|C31", finnair, united} {
		cards += `<button onclick="d.textContent = this.firstChild.textContent + ' was chosen'"><b>` + strings.Replace(strings.ReplaceAll(row, "|", "<br>"), "<br>", "</b><br>", 1) + "</button>"
	}
	expect(t, findingsOf(check(t, pool, auto(offers), document(cards+"<p id=d>"), desktop), "fidelity/"), "missing offers[2].fare")
	late := `<p id=a>Loading…</p><script>setTimeout(() => { a.outerHTML = "` + tableOf(swiss, iberia) + `" }, 20000)</script>`
	expect(t, findingsOf(check(t, pool, auto(offers), document(late), desktop), "fidelity/"))
}

func TestPlaceholdersNeedNoData(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	found := func(prompt, body string) []results.Finding {
		return findingsOf(check(t, pool, scenarios.Scenario{Prompt: prompt}, document(body), desktop), "fidelity/")
	}
	for _, page := range []string{"<p>合計NaN円", "<p>NaN円", "<p>Weight: NaNkg"} {
		expect(t, found("", page), "placeholder: NaN")
	}
	expect(t, found("", "<p>Total: $NaN<p>undefined<p>Lorem ipsum dolor"), "placeholder: NaN", "placeholder: undefined", "placeholder: Lorem ipsum")
	expect(t, found("", "<p>The slope of an upright line is undefined everywhere."))
	expect(t, found("A mock-up with lorem ipsum", "<p>Lorem ipsum dolor"))
}

func TestExplaining(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	checker, page := render(t, pool, auto(offers), document(tableOf(swiss, "Iberia|$256.90|C31", finnair)), desktop)
	said := func(c *checks.Checker) (text string) {
		for _, note := range c.Check(page).Notes {
			if note.Explains {
				text += note.Path + ": " + note.Message + "\n"
			}
		}
		return text
	}
	if text := said(checker); text != "" {
		t.Errorf("unasked, it says %s", text)
	}
	text := said(checker.Explaining("offers[].fare", "offers[1].seats"))
	for _, want := range []string{"offers[1].fare: it is shown as $180.34 (number", "2 of 3 rows show the field there", "where an error needs 8",
		"offers[].fare: 3 of them are left out with their records", "offers[1].seats: it is left out"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notes lack %q:\n%s", want, text)
		}
	}
	if strings.Contains(text, ".gate") {
		t.Errorf("the notes speak of other paths:\n%s", text)
	}
}

func TestAnyChoicePassesAndAnyChangeFails(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for name, layout := range layouts {
		for seed := range uint64(8) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(seed, uint64(len(name))))
				all, data := randomRecords(random, 12+random.IntN(30))
				// The name and the price, and any of the rest.
				kept := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5, 6, 7}, func(n int) bool { return n != 0 && n != 4 && random.IntN(2) == 0 && name != "flat grid" })
				var rows [][]string
				for _, n := range random.Perm(len(all))[:4+random.IntN(5)] {
					rows = append(rows, nil)
					for _, column := range kept {
						rows[len(rows)-1] = append(rows[len(rows)-1], all[n][column])
					}
				}
				expect(t, findingsOf(check(t, pool, auto(data), document(layout(rows, unwrapped)), desktop), "fidelity/"))

				rows[random.IntN(len(rows))][slices.Index(kept, 4)] = "$4,321.09"
				found := findingsOf(check(t, pool, auto(data), document(layout(rows, unwrapped)), desktop), "fidelity/")
				if len(found) != 1 || !strings.HasSuffix(found[0].Path, ".price") {
					t.Errorf("findings = %v, want the one wrong price in:\n%s", found, layout(rows, unwrapped))
				}
			})
		}
	}
}
