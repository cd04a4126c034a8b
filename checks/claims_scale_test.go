package checks_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/scenarios"
)

// ledger returns records, and a table of them with a product, a share, a running total and a total row.
func ledger(count int, madeUpColumn bool) (data, html string) {
	random := rand.New(rand.NewPCG(1, 1))
	var records []map[string]any
	var rows []string
	var lines []float64
	var total, running float64
	for _, name := range distinctNames(random, count) {
		price, quantity := float64(500+random.IntN(90_000))/100, 1+random.IntN(12)
		records = append(records, map[string]any{"name": name, "price": price, "quantity": quantity})
		rows = append(rows, fmt.Sprintf("%s|$%.2f|%d", name, price, quantity))
		lines, total = append(lines, price*float64(quantity)), total+price*float64(quantity)
	}
	head, foot := "Name|Price|Quantity|Line total|Share|Running total", "Total|||$"+grouped(total, 2)+"||"
	for i, line := range lines {
		running += line
		rows[i] += fmt.Sprintf("|$%s|%.4f%%|$%s", grouped(line, 2), 100*line/total, grouped(running, 2))
		if madeUpColumn {
			rows[i] += fmt.Sprintf("|%.1f", 20+70*random.Float64())
		}
	}
	if madeUpColumn {
		head, foot = head+"|Score", foot+"|"
	}
	return jsonOf(records), sheet(head, rows, foot)
}

// dailyLine returns a number for each of some days, and a line chart of them in SVG.
func dailyLine(count int) (data, html string) {
	random := rand.New(rand.NewPCG(1, 1))
	var records []map[string]any
	var points []string
	html = `<h1>Visits</h1><svg width="1200" height="300" font-size="12">`
	for tick := 0; tick <= 1000; tick += 200 {
		html += fmt.Sprintf(`<line x1="60" x2="1140" y1="%d" y2="%[1]d" stroke="#ccc"/><text x="52" y="%d" text-anchor="end">%d</text>`, 270-tick/4, 274-tick/4, tick)
	}
	for i := range count {
		day, visits, x := time.Date(1998, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), 100+random.IntN(800), 60+1080*float64(i)/float64(count-1)
		records = append(records, map[string]any{"day": day, "visits": visits})
		points = append(points, fmt.Sprintf("%.3f,%g", x, 270-float64(visits)/4))
		if i%(count/5) == 0 {
			html += fmt.Sprintf(`<text x="%.3f" y="290" text-anchor="middle">%s</text>`, x, day)
		}
	}
	return jsonOf(records), html + `<polyline fill="none" stroke="#2563eb" points="` + strings.Join(points, " ") + `"/></svg>`
}

// BenchmarkClaims times claims, with the matching that it rests on, on a page that is already captured.
func BenchmarkClaims(b *testing.B) {
	pool := browsertest.Start(b, browsertest.Quick)
	for _, c := range []struct {
		name     string
		make     func(count int) (data, html string)
		findings int
	}{
		{"table", func(count int) (string, string) { return ledger(count, false) }, 0},
		{"made-up column", func(count int) (string, string) { return ledger(count, true) }, 1},
		{"line chart", dailyLine, 0},
	} {
		for _, count := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				data, html := c.make(count)
				_, page := render(b, pool, scenarios.Scenario{}, document(html), desktop)
				for _, show := range bothModes {
					b.Run(string(show), func(b *testing.B) {
						b.ReportAllocs()
						var outcome checks.Outcome
						for b.Loop() {
							outcome = dataChecker(b, scenarios.Scenario{Data: []byte(data), Show: show}).Check(page)
						}
						if found := outcome.Findings; len(found) != c.findings || len(outcome.Blockers) > 0 || len(outcome.Additions) == 0 {
							b.Errorf("%d findings, want %d: %v; blockers: %v; notes: %v; %d additions",
								len(found), c.findings, found[:min(len(found), 2)], outcome.Blockers, outcome.Notes, len(outcome.Additions))
						}
					})
				}
			})
		}
	}
}

// joined returns the texts that a function gives for 0, 1, 2 and so on.
func joined(count int, separator string, text func(i int) string) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = text(i)
	}
	return strings.Join(texts, separator)
}

// judgeReadably fails if claims is blocked in either mode, or says something that nobody can read.
func judgeReadably(t *testing.T, data string, page checks.Page) {
	t.Helper()
	for _, show := range bothModes {
		outcome := dataChecker(t, scenarios.Scenario{Data: []byte(data), Show: show}).Check(page)
		if len(outcome.Blockers) > 0 {
			t.Errorf("under %s, blocked: %v", show, outcome.Blockers)
		}
		var said []string
		for _, f := range findingsOf(outcome, "claims/") {
			said = append(said, f.Message)
		}
		for _, a := range outcome.Additions {
			said = append(said, a.Explanation)
		}
		for _, text := range said {
			if len(text) > 600 || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "%!") {
				t.Errorf("under %s, nobody can read %.700q", show, text)
			}
		}
	}
}

func TestSlowClaimsOnOddData(t *testing.T) {
	slow.OnlyWhole(t)
	pool := browsertest.Start(t, browsertest.Quick)
	random := rand.New(rand.NewPCG(1, 1))
	number := func(int) string { return fmt.Sprint(random.IntN(100_000)) }
	monthly := func(values string) string {
		return "[" + joined(len(chartMonths), ",", func(i int) string {
			return fmt.Sprintf(`{"month": %q, "revenue": %s}`, chartMonths[i], strings.Fields(values)[i])
		}) + "]"
	}
	fields := func() string {
		return joined(1000, ",", func(i int) string { return fmt.Sprintf(`"field_%d": %s`, i, number(i)) })
	}
	// Each page claims something of every kind, and shows the data's own values so that it counts as an answer.
	claims := tiles("Total revenue|$12,345.67", "Average|0", "Median|3.5", "Growth|+12.5%", "Share|0%", "Best month|April", "Duration|2h 35m", "合計|1,234") +
		sheet("Month|Revenue|Share|Change", withColumn(chartMonths, "0|0|0|0|0"), "Total|0|100%|−3%") + "<p>Cheapest: March, down 8% from February</p>" + svgBars(revenueSeries)
	for name, data := range map[string]string{
		"a bare number":       "42",
		"a bare text":         `"42 of 7"`,
		"an empty list":       "[]",
		"an empty object":     "{}",
		"empty records":       `[{}, {}, {"rows": []}]`,
		"bare numbers":        "[412, 538, 830, 647, 294]",
		"lists of lists":      `[[412, 538], [], [830, [647, [294]]], ["March", 3, null]]`,
		"nulls":               monthly("null null null null null"),
		"null records":        `[null, {"month": "March", "revenue": 830}, null]`,
		"mixed types":         monthly(`412 "538" true [647] {"net":294}`),
		"huge numbers":        monthly("1e308 1.7e308 -1e308 123456789012345678901234567890 9007199254740993"),
		"tiny numbers":        monthly("1e-308 5e-324 -1e-300 0.000000000001 1e-20"),
		"beyond a float":      monthly("1e400 -1e400 1e-400 1 2"),
		"all zeros":           monthly("0 0 0 -0 0.0"),
		"a sum of zero":       monthly("5 -5 7 -7 0"),
		"all equal":           monthly("7 7 7 7 7"),
		"far dates":           `[{"from": "0001-01-01", "to": "9999-12-31", "revenue": 1}, {"from": "9999-12-31T23:59:59Z", "to": "1970-01-01", "revenue": 2}]`,
		"1,000 fields":        "{" + fields() + "}",
		"1,000 fields a line": "[" + joined(5, ",", func(i int) string { return fmt.Sprintf(`{"month": %q, %s}`, chartMonths[i], fields()) }) + "]",
		"200 small lists": "{" + joined(200, ",", func(i int) string {
			return fmt.Sprintf(`"list_%d": %s`, i, monthly(joined(5, " ", number)))
		}) + "}",
		"deep objects":   strings.Repeat(`{"n": 3, "in": `, 40) + revenueData + strings.Repeat("}", 40),
		"deep lists":     strings.Repeat(`[{"n": 3}, {"n": 4, "in": `, 25) + revenueData + strings.Repeat("}]", 25),
		"non-Latin keys": `{"売上": [{"月": "一月", "金額": 412, "المبلغ": 3, "Цена": 1.5, "": 1, "💰": 2}, {"月": "二月", "金額": 822, "المبلغ": 4, "Цена": 2.5, "": 2, "💰": 9}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			values := strings.FieldsFunc(data, func(r rune) bool { return strings.ContainsRune(`[]{},"`, r) })
			_, page := render(t, pool, scenarios.Scenario{}, document(claims+"<p>"+strings.Join(values[:min(len(values), 400)], "<p>")), desktop)
			judgeReadably(t, data, page)
		})
	}
}

func TestSlowClaimsOnThousandsOfUnexplainedFigures(t *testing.T) {
	slow.OnlyWhole(t)
	pool := browsertest.Start(t, browsertest.Quick)
	random := rand.New(rand.NewPCG(1, 1))
	names := distinctNames(random, 3000)
	figure := func(int) string {
		return fmt.Sprintf(oneOf(random, "$%.2f", "%.0f", "%.1f", "+%.1f%%"), 1000*random.Float64())
	}
	data, table := ledger(40, false)
	for name, body := range map[string]string{
		"in one paragraph": "<p>" + joined(3000, " and ", figure),
		"in sentences":     joined(3000, "", func(i int) string { return "<p>The total price of " + names[i] + " is " + figure(i) + "." }),
		"in unlike tiles": joined(3000, "", func(i int) string {
			return fmt.Sprintf(`<div class="%s"><h3>%s %[1]s</h3><%[3]s>%s</%[3]s></div>`, names[i], oneOf(random, "Total", "Average", "Share of", "Best"), oneOf(random, "b", "i", "p"), figure(i))
		}),
		"in a long table": "<table>" + joined(500, "", func(i int) string { return "<tr><th>" + names[i] + "<td>" + joined(6, "<td>", figure) }) + "</table>",
		"in a wide table": "<table>" + joined(6, "", func(i int) string { return "<tr><th>" + names[i] + "<td>" + joined(500, "<td>", figure) }) + "</table>",
		"of many digits": joined(50, "", func(i int) string {
			return "<p>Total price: $" + strings.Repeat("9", 1+8*i) + "<p>Share: 0." + strings.Repeat("0", 8*i) + "1%"
		}),
	} {
		t.Run(name, func(t *testing.T) {
			_, page := render(t, pool, scenarios.Scenario{}, document(table+body), desktop)
			judgeReadably(t, data, page)
		})
	}
}
