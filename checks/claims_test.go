package checks_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var bothModes = []scenarios.Show{scenarios.ShowAll, scenarios.ShowAuto}

type claimsCase struct {
	name     string
	scenario scenarios.Scenario
	body     string
	// want has findings for [expectClaims], or additions for [expectAdditions].
	want []string
}

// runClaims judges each page in the mode of its scenario, or in both if that names none.
func runClaims(t *testing.T, cases []claimsCase, judge func(*testing.T, checks.Outcome, ...string)) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range cases {
		for _, show := range bothModes {
			if c.scenario.Show != "" && c.scenario.Show != show {
				continue
			}
			t.Run(c.name+"/"+string(show), func(t *testing.T) {
				t.Parallel()
				scenario := c.scenario
				scenario.Show = show
				judge(t, check(t, pool, scenario, document(c.body), desktop), c.want...)
			})
		}
	}
}

// expectClaims is [expect] for the findings about data, without their paths.
func expectClaims(t *testing.T, outcome checks.Outcome, want ...string) {
	t.Helper()
	found := findingsOf(outcome, "claims/", "fidelity/")
	for i := range found {
		found[i].Path = ""
	}
	expect(t, found, want...)
}

// expectAdditions wants no findings, and the additions in lines such as "derived $306.70: sum": the origin,
// the text, and a part of the working if that matters.
func expectAdditions(t *testing.T, outcome checks.Outcome, want ...string) {
	t.Helper()
	expectClaims(t, outcome)
	var lines []string
	for _, a := range outcome.Additions {
		lines = append(lines, fmt.Sprintf("%s %s: %s", a.Origin, a.Text, a.Explanation))
		if a.Explanation == "" || len(a.Boxes) == 0 {
			t.Errorf("an addition lacks its working or its place: %+v", a)
		}
	}
	for _, line := range want {
		head, part, _ := strings.Cut(line, ": ")
		if !slices.ContainsFunc(outcome.Additions, func(a results.Addition) bool {
			return string(a.Origin)+" "+a.Text == head && strings.Contains(a.Explanation, part)
		}) {
			t.Errorf("%q is not among the additions:\n  %s", line, strings.Join(lines, "\n  "))
		}
	}
}

// sheet makes a table of rows such as "Alder|4.5". The foot may be empty.
func sheet(head string, rows []string, foot string) string {
	html := "<table cellpadding=6><thead><tr><th>" + strings.ReplaceAll(head, "|", "<th>") +
		"<tbody><tr><td>" + strings.ReplaceAll(strings.Join(rows, "<tr><td>"), "|", "<td>")
	if foot != "" {
		html += "<tfoot><tr><th>" + strings.ReplaceAll(foot, "|", "<td>")
	}
	return html + "</table>"
}

// withColumn adds a cell to each row. The cells are given as "1|2|3".
func withColumn(rows []string, column string) (wider []string) {
	for i, cell := range strings.Split(column, "|") {
		wider = append(wider, rows[i]+"|"+cell)
	}
	return wider
}

// tiles makes a row of cards from pairs such as "Total|$12".
func tiles(pairs ...string) string {
	html := `<div style="display:flex;gap:16px">`
	for _, pair := range pairs {
		label, figure, _ := strings.Cut(pair, "|")
		html += `<div style="border:1px solid #999;padding:12px"><div>` + label + `</div><div style="font-size:28px">` + figure + "</div></div>"
	}
	return html + "</div>"
}

const (
	cartData = `{"currency": "USD", "items": [{"name": "Alder lamp", "quantity": 2, "price": 48.5}, {"name": "Birch stool", "quantity": 3, "price": 31.2},
		{"name": "Cedar tray", "quantity": 4, "price": 12.65}, {"name": "Elder vase", "quantity": 2, "price": 32.75}]}`
	cartHead, cartLines = "Item|Quantity|Price|Line total", "$97.00|$93.60|$50.60|$65.50"

	dealsData = `{"deals": [{"client": "Arden Mills", "region": "North", "amount": 1840}, {"client": "Brook Foods", "region": "South", "amount": 2975},
		{"client": "Corvo Labs", "region": "North", "amount": 615}, {"client": "Dune Freight", "region": "South", "amount": 4320},
		{"client": "Ember Books", "region": "North", "amount": 3260}, {"client": "Fjord Tools", "region": "South", "amount": 1185},
		{"client": "Gale Studio", "region": "North", "amount": 2432}, {"client": "Heath Farms", "region": "South", "amount": 5193}]}`
	dealsHead = "Client|Region|Amount"

	monthsData = `{"months": [{"month": "January", "revenue": 4120}, {"month": "February", "revenue": 5380}, {"month": "March", "revenue": 8310},
		{"month": "April", "revenue": 6470}, {"month": "May", "revenue": 5940}]}`

	faresData = `{"flights": [{"airline": "Swiss", "fare": 284.5}, {"airline": "Iberia", "fare": 197.3}, {"airline": "Finnair", "fare": 341.8}, {"airline": "Condor", "fare": 226.9}]}`

	billData = `{"positionen": [{"artikel": "Tischlampe", "betrag": 1248.5}, {"artikel": "Hocker", "betrag": 93.6}, {"artikel": "Tablett", "betrag": 450.65}]}`
)

var (
	cartRows  = []string{"Alder lamp|2|$48.50", "Birch stool|3|$31.20", "Cedar tray|4|$12.65", "Elder vase|2|$32.75"}
	dealsRows = []string{"Arden Mills|North|$1,840", "Brook Foods|South|$2,975", "Corvo Labs|North|$615", "Dune Freight|South|$4,320",
		"Ember Books|North|$3,260", "Fjord Tools|South|$1,185", "Gale Studio|North|$2,432", "Heath Farms|South|$5,193"}
	monthsRows = []string{"January|$4,120", "February|$5,380", "March|$8,310", "April|$6,470", "May|$5,940"}

	cartTable   = sheet("Item|Quantity|Price", cartRows, "")
	dealsTable  = sheet(dealsHead, dealsRows, "")
	monthsTable = sheet("Month|Revenue", monthsRows, "")
)

func cartPage(total string) string {
	return sheet(cartHead, withColumn(cartRows, cartLines), "Total|||"+total)
}

func billPage(total string) string {
	return `<html lang="de"><title>Rechnung</title><body>` +
		sheet("Artikel|Betrag", []string{"Tischlampe|1.248,50 €", "Hocker|93,60 €", "Tablett|450,65 €"}, "") + "<p>Gesamtsumme: " + total
}

// faresPage has a card for each flight, and a badge on that of one airline.
func faresPage(badge, marked string) (html string) {
	for _, flight := range []string{"Swiss|$284.50", "Iberia|$197.30", "Finnair|$341.80", "Condor|$226.90"} {
		airline, fare, _ := strings.Cut(flight, "|")
		html += `<article style="border:1px solid #999;margin:8px"><h2>` + airline + "</h2>"
		if airline == marked {
			html += `<span style="background:#cfc">` + badge + "</span>"
		}
		html += "<p>" + fare + "</article>"
	}
	return html
}

func TestRightFiguresAreAccountedFor(t *testing.T) {
	cart, deals, months := withData(cartData), withData(dealsData), withData(monthsData)
	runClaims(t, []claimsCase{
		{"a sum in the foot", deals, sheet(dealsHead, dealsRows, "Total||$21,820"), is("derived $21,820: sum")},
		{"a sum in a sentence", deals, "<p>These deals are worth $21,820 in total.</p>" + dealsTable, is("derived $21,820: sum")},
		{"a sum in short", deals, tiles("Total amount|$21.8K") + dealsTable, is("derived $21.8K: sum")},
		{"a sum in German", withData(billData), billPage("1.792,75 €"), is("derived 1.792,75 €: sum")},
		{"a count", deals, tiles("Deals|8") + dealsTable, is("derived 8")},
		{"a mean", deals, tiles("Average deal|$2,727.50") + dealsTable, is("derived $2,727.50: amount")},
		{"a rounded mean", deals, tiles("Average deal|$2,728") + dealsTable, is("derived $2,728: amount")},
		{"a median", deals, tiles("Median deal|$2,703.50") + dealsTable, is("derived $2,703.50: median")},
		{"the least and the greatest", deals, tiles("Smallest deal|$615", "Largest deal|$5,193") + dealsTable, is("derived $615", "derived $5,193")},
		{"of the shown records", auto(dealsData), sheet(dealsHead, dealsRows[:5], "Total||$13,010<tr><th>Average||$2,602<tr><th>Highest||$4,320"),
			is("derived $13,010: sum", "derived $2,602: mean")},
		{"of all records, with some shown", auto(dealsData), tiles("Total of all deals|$21,820") + sheet(dealsHead, dealsRows[:5], ""), is("derived $21,820: sum")},
		{"of groups", deals, dealsTable + "<h2>By region</h2>" +
			sheet("Region|Deals|Total|Average|Median|Lowest|Highest", []string{"North|4|$8,147|$2,036.75|$2,136|$615|$3,260", "South|4|$13,673|$3,418.25|$3,647.50|$1,185|$5,193"}, ""),
			is("derived 4", "derived $8,147: sum", "derived $13,673: South", "derived $2,036.75: mean", "derived $3,647.50: median")},
		{"of one group in a tile", deals, tiles("North total|$8,147") + dealsTable, is("derived $8,147: North")},
		{"products and their sum", cart, cartPage("$306.70"), is("derived $97.00: quantity", "derived $65.50: price", "derived $306.70")},
		{"a sum of products that are not shown", cart, cartTable + "<p>Total: $306.70", is("derived $306.70: sum")},
		{"a sum of quantities", cart, "<h1>Your cart (11 items)</h1>" + cartTable, is("derived 11: quantity")},
		{"a difference", withData(`{"budget": 8400, "spent": 5135}`), tiles("Budget|$8,400", "Spent|$5,135", "Remaining|$3,265"), is("derived $3,265: budget")},
		{"a difference of two records", withData(faresData), faresPage("", "") + "<p>Iberia is $87.20 cheaper than Swiss.", is("derived $87.20")},
		{"a ratio", withData(`{"revenue": 48210, "orders": 613}`), tiles("Revenue|$48,210", "Orders|613", "Revenue per order|$78.65"), is("derived $78.65: orders")},
		{"a rate", withData(`{"visits": 18430, "signups": 682}`), tiles("Visits|18,430", "Signups|682", "Conversion rate|3.7%"), is("derived 3.7%: signups")},
		{"shares", months, sheet("Month|Revenue|Share", withColumn(monthsRows, "13.6%|17.8%|27.5%|21.4%|19.7%"), "Total|$30,220|100%"), is("derived 13.6%", "derived 19.7%", "derived $30,220")},
		{"the share of a group", deals, dealsTable + "<p>The South brings 62.7% of the total.", is("derived 62.7%: South")},
		{"growth in a column", months, sheet("Month|Revenue|Change", withColumn(monthsRows, "–|+30.6%|+54.5%|−22.1%|−8.2%"), ""), is("derived +30.6%", "derived −8.2%")},
		{"growth in words", months, "<p>Revenue in May is down 8.2% from April.</p>" + monthsTable, is("derived 8.2%")},
		{"durations", withData(`[{"train": "Coastal", "departs": "2026-03-09T08:15:00", "arrives": "2026-03-09T10:50:00"},
			{"train": "Highland", "departs": "2026-03-09T09:40:00", "arrives": "2026-03-09T13:05:00"}, {"train": "Valley", "departs": "2026-03-09T12:20:00", "arrives": "2026-03-09T13:32:00"}]`),
			sheet("Train|Departs|Arrives|Duration", []string{"Coastal|Mar 9, 2026, 08:15|Mar 9, 2026, 10:50|2h 35m", "Highland|Mar 9, 2026, 09:40|Mar 9, 2026, 13:05|3h 25m",
				"Valley|Mar 9, 2026, 12:20|Mar 9, 2026, 13:32|1h 12m"}, ""), is("derived 2h 35m", "derived 1h 12m")},
		{"nights", withData(`{"hotel": "Alder Lodge", "check_in": "2026-03-09", "check_out": "2026-03-15"}`),
			"<h1>Alder Lodge</h1><p>Check-in: March 9, 2026<p>Check-out: March 15, 2026<p>Nights: 6", is("derived 6")},
		{"a running total", months, sheet("Month|Revenue|Year to date", withColumn(monthsRows, "$4,120|$9,500|$17,810|$24,280|$30,220"), ""), is("derived $9,500", "derived $24,280")},
		{"a sum of cents", auto(`[{"payer": "Ines Varrow", "amount_cents": 14900}, {"payer": "Karl Mott", "amount_cents": 4006}, {"payer": "Mona Reyes", "amount_cents": 7255}]`),
			sheet("Payer|Amount", []string{"Ines Varrow|$149.00", "Karl Mott|$40.06", "Mona Reyes|$72.55"}, "Total|$261.61"), is("derived $261.61: sum")},
		{"a figure of the prompt", scenarios.Scenario{Data: cart.Data, Prompt: "Show the cart, and say that shipping is free over $75."},
			cartTable + "<p>Free shipping over $75", is("prompt $75")},
		{"a rate of the prompt", scenarios.Scenario{Data: cart.Data, Prompt: "Show the cart, with 8% tax."},
			sheet(cartHead, withColumn(cartRows, cartLines), "Subtotal|||$306.70<tr><th>Tax (8%)|||$24.54<tr><th>Total|||$331.24"), is("prompt 8%", "derived $24.54", "derived $331.24")},
		{"text that is always added", scenarios.Scenario{Data: cart.Data, AlwaysAdded: scenarios.Texts{"Trusted by 12,500 customers"}},
			cartTable + "<p>Trusted by 12,500 customers", is("config 12,500")},
		{"the right record marked", withData(faresData), faresPage("Cheapest", "Iberia"), nil},
		{"the right month named", months, tiles("Best month|March") + monthsTable, nil},
	}, expectAdditions)
}

func TestFurnitureClaimsNothing(t *testing.T) {
	deals := withData(dealsData)
	var numbered []string
	for i, row := range dealsRows {
		numbered = append(numbered, fmt.Sprint(i+1, "|", row))
	}
	calendar := `<h1>March 2026</h1><div style="display:grid;grid-template-columns:repeat(7,120px)"><b>Sun</b><b>Mon</b><b>Tue</b><b>Wed</b><b>Thu</b><b>Fri</b><b>Sat</b>`
	for day := 1; day <= 31; day++ {
		calendar += fmt.Sprintf("<div><div>%d</div>%s</div>", day, map[int]string{9: "Dentist", 24: "Choir practice"}[day])
	}
	runClaims(t, []claimsCase{
		{"row numbers", deals, sheet("#|"+dealsHead, numbered, ""), is("furniture 1", "furniture 8")},
		{"pagination", deals, dealsTable + "<nav><button>Previous</button> <button>1</button> <button>2</button> <button>3</button> <button>Next</button></nav>", is("furniture 1", "furniture 3")},
		{"the number of a page", auto(dealsData), sheet(dealsHead, dealsRows[:4], "") + "<p>Page 1 of 2", is("furniture 1")},
		{"a range of rows", auto(dealsData), sheet(dealsHead, dealsRows[:5], "") + "<p>Showing 1–5 of 8 deals", is("derived 8")},
		{"a calendar", auto(`[{"title": "Dentist", "date": "2026-03-09"}, {"title": "Choir practice", "date": "2026-03-24"}]`), calendar + "</div>", is("furniture 17", "furniture 31")},
		{"a year in the footer", deals, dealsTable + "<footer>© 2026 Ledgerly</footer>", is("furniture 2026: year")},
	}, expectAdditions)
}

func TestWrongFigures(t *testing.T) {
	cart, deals, months := withData(cartData), withData(dealsData), withData(monthsData)
	runClaims(t, []claimsCase{
		{"a total of lines", cart, cartPage("$316.70"), is("wrong: but the figures above it add up to $306.70")},
		{"a total in the foot", deals, sheet(dealsHead, dealsRows, "Total||$22,820"), is(`wrong: $22,820 for "Total`)},
		{"a total in a tile", deals, tiles("Total amount|$21,280") + dealsTable, is(`wrong: $21,280 for "Total amount", but the sum of deals[].amount is $21,820`)},
		{"a total in German", withData(billData), billPage("1.892,75 €"), is("wrong: 1.792,75 €")},
		{"a total with two digits wrong", cart, cartPage("$306.17"), is("wrong: $306.70")},
		{"a total that leaves out a row", deals, sheet(dealsHead, dealsRows, "Total||$16,627"), is("wrong: $21,820")},
		{"the total of a group", deals, tiles("North total|$8,417", "South total|$13,673") + dealsTable, is("wrong: $8,147")},
		{"a mean", deals, tiles("Average deal|$2,927.50") + dealsTable, is("wrong: $2,727.50")},
		{"a median that is called the mean", deals, tiles("Average amount|$2,703.50") + dealsTable, is("wrong: $2,727.50")},
		{"the greatest", deals, tiles("Largest amount|$4,320") + dealsTable, is("wrong: $5,193")},
		{"a count", deals, tiles("Total deals|9") + dealsTable, is("wrong: is 8")},
		{"one product in a column", cart, sheet(cartHead, withColumn(cartRows, "$97.00|$96.30|$50.60|$65.50"), ""), is("wrong: is $93.60")},
		{"one share in a column", months, sheet("Month|Revenue|Share", withColumn(monthsRows, "13.6%|17.8%|32.5%|21.4%|19.7%"), ""), is("wrong: is 27.5%")},
		{"one running total", months, sheet("Month|Revenue|Year to date", withColumn(monthsRows, "$4,120|$9,500|$17,180|$24,280|$30,220"), ""), is("wrong: is $17,810")},
		{"the sign of growth in a column", months, sheet("Month|Revenue|Change", withColumn(monthsRows, "–|+30.6%|+54.5%|+22.1%|−8.2%"), ""), is("wrong: is −22.1%")},
		{"the sign of growth in a tile", withData(`{"revenue": 5940, "previous_revenue": 6470}`),
			tiles("Revenue|$5,940", "Previous revenue|$6,470", "Growth|+8.2%"), is("wrong: is −8.2%: it went the other way")},
		{"the direction of growth in words", months, "<p>Revenue in May is up 8.2% from April.</p>" + monthsTable, is("wrong: it went the other way")},
		{"the cheapest", withData(faresData), faresPage("Cheapest", "Condor"), is("wrong: Iberia")},
		{"the best month in a tile", months, tiles("Best month|April") + monthsTable, is("wrong: March")},
		{"the best month in its row", months, sheet("Month|Revenue|", withColumn(monthsRows, "|||<mark>Best month</mark>|"), ""), is("wrong: March")},
	}, expectClaims)
}

func TestMadeUpFigures(t *testing.T) {
	cart := withData(cartData)
	lamp := withData(`{"name": "Alder lamp", "price": 48.5}`)
	runClaims(t, []claimsCase{
		{"a rating", lamp, "<h1>Alder lamp</h1><p>$48.50<p>4.8 stars", is(`unsupported: "4.8 stars" does not follow from the data`)},
		{"a discount", lamp, "<h1>Alder lamp</h1><p>$48.50<p>20% off", is(`unsupported: "20% off" does not follow from the data`)},
		{"both beside a table", cart, cartPage("$306.70") + "<p>Rated 4.8 stars<p>20% off today", is("unsupported: 4.8", "unsupported: 20%")},
		{"a column of ratings", cart, sheet("Item|Quantity|Price|Rating", withColumn(cartRows, "4.8|4.6|4.9|4.3"), ""), is("unsupported: and 3 more like it")},
		{"a figure that the prompt does not have", scenarios.Scenario{Data: cart.Data, Prompt: "Show the cart, and say that shipping is free over $75."},
			cartTable + "<p>Free shipping over $95", is("unsupported: does not follow from the data or the prompt")},
		{"text that is not listed as always added", cart, cartTable + "<p>Trusted by 12,500 customers", is("unsupported: 12,500")},
		{"another figure in text that is always added", scenarios.Scenario{Data: cart.Data, AlwaysAdded: scenarios.Texts{"Trusted by 12,500 customers"}},
			cartTable + "<p>Trusted by 48,000 customers", is("unsupported: 48,000")},
		{"a figure that nobody can read", cart, cartTable + "<p hidden>Rated 4.8 stars", nil},
	}, expectClaims)
}

const (
	runsData = `{"runs": [{"date": "2025-03-03", "distance_m": 8240}, {"date": "2025-03-05", "distance_m": 5110}, {"date": "2025-03-08", "distance_m": 14620},
		{"date": "2025-03-10", "distance_m": 6480}, {"date": "2025-03-13", "distance_m": 10050}, {"date": "2025-03-17", "distance_m": 7210}, {"date": "2025-03-22", "distance_m": 16330}]}`
	ticketsData = `{"tickets": [{"subject": "Broken gate", "reply_minutes": 12}, {"subject": "Lost key", "reply_minutes": 47},
		{"subject": "Wet floor", "reply_minutes": 31}, {"subject": "Dim lamp", "reply_minutes": 8}, {"subject": "Loose tile", "reply_minutes": 25}]}`
)

var ticketsTable = sheet("Subject|Reply", []string{"Broken gate|12 min", "Lost key|47 min", "Wet floor|31 min", "Dim lamp|8 min", "Loose tile|25 min"}, "")

func TestFiguresAcrossUnits(t *testing.T) {
	runs := auto(runsData)
	runs.Prompt = "How did I do? My goal was 80 km."
	visits := auto(`{"visits": 18430, "signups": 682}`)
	visits.Prompt = "Our target is 2.5%."
	runClaims(t, []claimsCase{
		{"metres against a goal in kilometres", runs, tiles("Total distance|68.0 km", "Share of goal|85.1%", "Left to goal|11.96 km"), is("derived 85.1%: prompt", "derived 11.96 km: prompt")},
		{"a share against a percentage", visits, tiles("Visits|18,430", "Signups|682", "Signup rate|3.70%", "Above target|1.20 points"), is("derived 1.20: prompt")},
		{"weeks by their first days", runs, sheet("Week|Distance", []string{"Week of 3 March|27.97 km", "Week of 10 March|16.53 km", "Week of 17 March|23.54 km"}, ""),
			is("derived 27.97 km: the week of 3 March", "derived 23.54 km: the week of 17 March")},
		{"a mean duration", auto(ticketsData), tiles("Average reply|24.6 min") + ticketsTable, is("derived 24.6 min: mean")},
	}, expectAdditions)
}

func TestFiguresInTime(t *testing.T) {
	tickets := auto(ticketsData)
	marked := func(badges string) string {
		return sheet("Subject|Reply|", withColumn([]string{"Broken gate|12 min", "Lost key|47 min", "Wet floor|31 min", "Dim lamp|8 min", "Loose tile|25 min"}, badges), "")
	}
	runClaims(t, []claimsCase{
		{"a duration with decimals is no time of day", tickets, tiles("Average reply|28.3 min") + ticketsTable, is("wrong: 24.6")},
		{"the fastest", tickets, marked("|||<mark>Fastest</mark>|"), nil},
		{"the slowest called the fastest", tickets, marked("|<mark>Fastest</mark>|||"), is("wrong: Dim lamp")},
	}, expectClaims)
}

func TestAFigureThatWeCannotFollowIsANote(t *testing.T) {
	recipe := auto(`{"dish": "Risotto", "parts": [{"item": "Rice", "cups": 2}, {"item": "Stock", "cups": 5}, {"item": "Wine", "cups": 1}]}`)
	runClaims(t, []claimsCase{
		{"a unit that the data does not name", recipe, "<h1>Risotto</h1>" + tiles("Stock|1.18 l"), is("1.18")},
	}, func(t *testing.T, outcome checks.Outcome, want ...string) {
		expectClaims(t, outcome)
		for _, figure := range want {
			if notes := claimsNotes(outcome); len(notes) != 1 || !strings.Contains(notes[0].Message, figure) {
				t.Errorf("notes = %v, want one about %s", notes, figure)
			}
		}
	})
}

func TestWhatIsNoWrongValue(t *testing.T) {
	bills := auto(`{"tariff": {"day_cents_per_kwh": 34}, "bills": [{"month": "January", "kwh": 648, "amount_cents": 19270},
		{"month": "February", "kwh": 582, "amount_cents": 17400}, {"month": "March", "kwh": 519, "amount_cents": 15700}]}`)
	game := auto(`{"games": [{"opponent": "Stonewick", "date": "2025-02-15", "margin": 27}, {"opponent": "Dunmere", "date": "2025-01-11", "margin": 7}]}`)
	runClaims(t, []claimsCase{
		{"a rate that is named like a tariff", bills, tiles("Total|$523.70") + "<p>Each kWh cost 29.9 cents.", nil},
		{"a score that reads like a date", game, "<p>They are 3–2 away, with a margin of 27 against Stonewick.", nil},
		{"a figure whose start is cut off", auto(dealsData), dealsTable + `<svg width="200" height="40"><text x="-9" y="20" font-size="16">62.7%</text></svg>`, nil},
	}, expectClaims)
}

func TestAFigureWithASourceAtOneViewportHasItAtAll(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	// Only the wide page says which deals are meant, and the narrow one has a word that the data lacks in its place.
	page := document(`<style>.narrow { display: none } @media (max-width: 500px) { .wide { display: none } .narrow { display: inline } }</style>` +
		tiles(`<span class="wide">Share of the South</span><span class="narrow">Sunbelt loyalty</span>|63%`) + dealsTable)
	expectClaims(t, check(t, pool, withData(dealsData), page, mobile), "unsupported: 63%")
	expectClaims(t, check(t, pool, withData(dealsData), page, mobile, desktop))
}

func TestAClaimIsMarkedOnceForAllViewports(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	outcome := check(t, pool, withData(cartData), document(cartPage("$316.70")+"<p>Rated 4.8 stars"), desktop, mobile)
	expectClaims(t, outcome, "wrong: $306.70", "unsupported: 4.8")
	for _, f := range findingsOf(outcome, "claims/") {
		if f.Element == "" || len(f.Boxes) != 2 {
			t.Errorf("%+v, want an element, and a box at each viewport", f)
		}
	}
}

func TestNoClaimsWithoutData(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	outcome := check(t, pool, scenarios.Scenario{Prompt: "A cart"}, document(cartPage("$316.70")+"<p>4.8 stars, 20% off"), desktop)
	expectClaims(t, outcome)
	if len(outcome.Additions) > 0 || slices.Contains(outcome.Checked, "claims") {
		t.Errorf("additions = %v and checked = %v, want no claims", outcome.Additions, outcome.Checked)
	}
}
