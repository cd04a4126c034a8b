package checks_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/scenarios"
)

var columns = []string{"name", "city", "date", "units", "price", "state", "code", "share"}

// randomRecords returns rows of text, and the data that they show.
func randomRecords(random *rand.Rand, count int) (rows [][]string, data string) {
	word := func() string {
		var out strings.Builder
		for range 4 {
			out.WriteString([]string{"ka", "lo", "mi", "ren", "tus", "vo", "zel", "dra", "po", "shi"}[random.IntN(10)])
		}
		return out.String()
	}
	var records []map[string]any
	for i := range count {
		row := []string{word() + " " + word(), []string{"Oslo", "Lima", "Pune"}[random.IntN(3)], fmt.Sprintf("2026-%02d-%02d", 1+random.IntN(12), 1+random.IntN(28)),
			fmt.Sprint(1 + random.IntN(9)), fmt.Sprintf("$%d.%02d", 10+random.IntN(900), random.IntN(100)), []string{"Open", "Closed"}[random.IntN(2)],
			fmt.Sprintf("K%05d", 7*i), fmt.Sprintf("%d.%d", 10+random.IntN(80), 1+random.IntN(9))}
		record := map[string]any{}
		for n, column := range columns {
			record[column] = row[n]
		}
		record["units"], record["share"] = json.Number(row[3]), json.Number(row[7])
		rows, records = append(rows, row), append(records, record)
	}
	encoded, _ := json.Marshal(records)
	return rows, string(encoded)
}

// layouts show rows in different ways. Wrap puts neutral elements around a value.
var layouts = map[string]func(rows [][]string, wrap func(string) string) string{
	"table": func(rows [][]string, wrap func(string) string) string {
		return "<table>" + each(rows, func(row []string) string { return "<tr>" + cells(row, "td", wrap) }) + "</table>"
	},
	"transposed": func(rows [][]string, wrap func(string) string) string {
		return "<table>" + each(transpose(rows), func(row []string) string { return "<tr>" + cells(row, "td", wrap) }) + "</table>"
	},
	"cards": func(rows [][]string, wrap func(string) string) string {
		return each(rows, func(row []string) string { return wrap("<article>" + cells(row, "p", wrap) + "</article>") })
	},
	"flat grid": func(rows [][]string, wrap func(string) string) string {
		return `<div style="display:grid;grid-template-columns:repeat(8,auto)">` + each(rows, func(row []string) string { return cells(row, "div", wrap) }) + "</div>"
	},
	"columns": func(rows [][]string, wrap func(string) string) string {
		return `<div style="display:flex;gap:20px">` + each(transpose(rows), func(row []string) string { return "<div>" + cells(row, "div", wrap) + "</div>" }) + "</div>"
	},
}

func each(rows [][]string, show func([]string) string) string {
	var out strings.Builder
	for _, row := range rows {
		out.WriteString(show(row))
	}
	return out.String()
}

func cells(row []string, tag string, wrap func(string) string) (html string) {
	for _, value := range row {
		html += "<" + tag + ">" + wrap(value) + "</" + tag + ">"
	}
	return html
}

func transpose(rows [][]string) [][]string {
	turned := make([][]string, len(rows[0]))
	for _, row := range rows {
		for n, value := range row {
			turned[n] = append(turned[n], value)
		}
	}
	return turned
}

func unwrapped(html string) string { return html }

func TestOrderAndWrappersNeverMatterAndAnExchangeAlwaysDoes(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for name, layout := range layouts {
		for seed := range uint64(12) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(seed, uint64(len(name))))
				rows, data := randomRecords(random, 2+random.IntN(5))
				random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
				wrap := func(html string) string {
					for range random.IntN(3) * int(seed%2) {
						tag := []string{"div", "span", "section"}[random.IntN(3)]
						html = "<" + tag + ">" + html + "</" + tag + ">"
					}
					return html
				}
				show := func() string {
					return document(strings.NewReplacer("<p>", "<div>", "</p>", "</div>").Replace(layout(rows, wrap)))
				}
				expect(t, findingsOf(check(t, pool, withData(data), show(), desktop), "fidelity/"))

				differing := slices.DeleteFunc(random.Perm(len(columns)), func(n int) bool { return rows[0][n] == rows[1][n] })
				n := differing[0]
				rows[0][n], rows[1][n] = rows[1][n], rows[0][n]
				if page := show(); len(findingsOf(check(t, pool, withData(data), page, desktop), "fidelity/")) == 0 {
					t.Errorf("exchanging the %s of the first two records went unnoticed:\n%s", columns[n], page)
				}
			})
		}
	}
}

// wideRecords returns 10 named rows of numbers below a limit, and data that has them under keys,
// in a list for each name, or as a matrix with no names.
func wideRecords(shape string, width, limit int) (rows [][]string, data string) {
	random := rand.New(rand.NewPCG(1, uint64(width)))
	var records []string
	for _, name := range strings.Fields("Alder Birch Cedar Elder Fir Hazel Larch Maple Oak Pine") {
		numbers, keyed := make([]string, width), make([]string, width)
		for n := range numbers {
			numbers[n] = fmt.Sprint(random.IntN(limit))
			keyed[n] = fmt.Sprintf(`"c%d": %s`, n, numbers[n])
		}
		row, record := append([]string{name}, numbers...), fmt.Sprintf(`{"name": %q, %s}`, name, strings.Join(keyed, ", "))
		switch list := "[" + strings.Join(numbers, ", ") + "]"; shape {
		case "lists":
			record = fmt.Sprintf(`{"name": %q, "values": %s}`, name, list)
		case "matrix":
			row, record = numbers, list
		}
		rows, records = append(rows, row), append(records, record)
	}
	return rows, "[" + strings.Join(records, ", ") + "]"
}

// widePaths gives, for each shape of wideRecords, the path of the last but one number of the fourth row.
func widePaths(width int) map[string]string {
	return map[string]string{"keys": fmt.Sprintf("[3].c%d", width-2), "lists": fmt.Sprintf("[3].values[%d]", width-2), "matrix": fmt.Sprintf("[3][%d]", width-2)}
}

func TestSlowOneFaultInWideDataIsFoundAtItsPath(t *testing.T) {
	const width = 80
	pool := browsertest.Start(t, browsertest.Quick)
	for shape, path := range widePaths(width) {
		for _, limit := range []int{2, 10, 100000} {
			for _, layout := range []string{"table", "transposed"} {
				if slow.Shortened(t) && (limit != 10 || layout != "table") {
					continue
				}
				t.Run(fmt.Sprint(shape, "/", limit, "/", layout), func(t *testing.T) {
					t.Parallel()
					rows, data := wideRecords(shape, width, limit)
					judge := func(want ...string) {
						t.Helper()
						shown := slices.Concat(rows[5:], rows[:5])
						expect(t, findingsOf(check(t, pool, withData(data), document(layouts[layout](shown, unwrapped)), desktop), "fidelity/"), want...)
					}
					judge()
					rows[3][len(rows[3])-2] = "777777"
					judge("missing " + path)
				})
			}
		}
	}
}

func TestWideDataMayBeRearranged(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	for name, rearrange := range map[string]func(row []string) []string{
		"with a rank and a sum": func(row []string) []string { return slices.Concat([]string{"1"}, row, []string{"4"}) },
		"one column moved":      func(row []string) []string { return slices.Concat(row[:9], row[10:], row[9:10]) },
		"backwards":             func(row []string) []string { slices.Reverse(row[1:]); return row },
		"in one cell":           func(row []string) []string { return []string{row[0], strings.Join(row[1:], ", ")} },
	} {
		for _, shape := range []string{"keys", "lists"} {
			t.Run(name+"/"+shape, func(t *testing.T) {
				t.Parallel()
				rows, data := wideRecords(shape, 80, 10)
				for n, row := range rows {
					rows[n] = rearrange(row)
				}
				expect(t, findingsOf(check(t, pool, withData(data), document(layouts["table"](rows, unwrapped)), desktop), "fidelity/"))
			})
		}
	}
}

func TestAnExchangeInWideDataIsFound(t *testing.T) {
	pool := browsertest.Start(t, browsertest.Quick)
	rows, data := wideRecords("keys", 80, 100000)
	rows[0][41], rows[1][41] = rows[1][41], rows[0][41]
	rows[4][11], rows[4][61] = rows[4][61], rows[4][11]
	expect(t, findingsOf(check(t, pool, withData(data), document(layouts["table"](rows, unwrapped)), desktop), "fidelity/"),
		"misplaced [0].c40", "misplaced [1].c40", "misplaced [4].c10", "misplaced [4].c60")
}

// BenchmarkFidelity times all checks on a page that is already captured: for many records of 8 fields
// with two prices exchanged, and for 10 rows of many numbers, large or small, of which one is wrong.
func BenchmarkFidelity(b *testing.B) {
	pool := browsertest.Start(b, browsertest.Quick)
	// Under auto, a wrong digit among hundreds of like ones may be too faint to report.
	measure := func(name string, rows [][]string, data, layout string, faults int, faint bool) {
		for _, show := range []scenarios.Show{scenarios.ShowAll, scenarios.ShowAuto} {
			b.Run(fmt.Sprint(show, "/", name), func(b *testing.B) {
				checker, page := render(b, pool, scenarios.Scenario{Data: []byte(data), Show: show}, document(layouts[layout](rows, unwrapped)), desktop)
				b.ReportAllocs()
				for b.Loop() {
					found := len(findingsOf(checker.Check(page), "fidelity/"))
					if found != faults && (found != 0 || !faint || show != scenarios.ShowAuto) {
						b.Fatalf("%d findings, want %d", found, faults)
					}
				}
			})
		}
	}
	for _, layout := range []string{"table", "flat grid"} {
		for _, count := range []int{250, 500, 1000, 2000} {
			rows, data := randomRecords(rand.New(rand.NewPCG(1, 1)), count)
			rows[0][4], rows[1][4] = rows[1][4], rows[0][4]
			measure(fmt.Sprint(layout, "/", count), rows, data, layout, 2, false)
		}
	}
	for _, shape := range []string{"keys", "lists", "matrix"} {
		for _, limit := range []int{100000, 10} {
			for _, width := range []int{100, 300, 1000} {
				rows, data := wideRecords(shape, width, limit)
				rows[3][width/2] = "777777"
				measure(fmt.Sprintf("wide/%s/below %d/%d", shape, limit, width), rows, data, "table", 1, limit == 10)
			}
		}
	}
}
