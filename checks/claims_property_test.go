package checks_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/scenarios"
)

// dataChecker runs only the checks that compare a page with its data.
func dataChecker(tb testing.TB, scenario scenarios.Scenario) *checks.Checker {
	tb.Helper()
	checker, err := slices.DeleteFunc(checks.Builtin(), func(c checks.Check) bool { return c.ID != "claims" && c.ID != "fidelity" }).For(scenario)
	if err != nil {
		tb.Fatal(err)
	}
	return checker
}

// grouped writes a number that is not negative as in "1,248.50".
func grouped(amount float64, decimals int) string {
	scale := math.Pow10(decimals)
	text := strconv.FormatFloat(math.Round(amount*scale)/scale, 'f', decimals, 64)
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// distinctNames returns names that have no digits and do not repeat.
func distinctNames(random *rand.Rand, count int) (names []string) {
	syllables := strings.Fields("ka lo mi ren tus vo zel dra po shi")
	for _, n := range random.Perm(100_000)[:count] {
		name := ""
		for range 5 {
			name, n = name+syllables[n%10], n/10
		}
		names = append(names, capitalised(name))
	}
	return names
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// measure is a numeric field of a random table.
type measure struct {
	key, symbol string
	decimals    int
	values      []float64
	sum         float64
}

func randomMeasure(random *rand.Rand, key string, count int) measure {
	m := measure{key: key}
	if slices.Contains([]string{"revenue", "amount", "cost", "spend", "balance"}, key) {
		m.symbol, m.decimals = oneOf(random, "$", "€", "£"), oneOf(random, 0, 2)
	} else if slices.Contains([]string{"weight", "hours", "output"}, key) {
		m.decimals = random.IntN(3)
	}
	top, scale := math.Pow(10, 1.3+4.7*random.Float64()), math.Pow10(m.decimals)
	for range count {
		value := math.Ceil(top*(0.05+0.95*random.Float64())*scale) / scale
		m.values, m.sum = append(m.values, value), m.sum+value
	}
	return m
}

// figureTrial is a random table with one figure that is worked out from it.
type figureTrial struct {
	kind, layout string
	scenario     scenarios.Scenario
	// html has figureSlot in place of the figure.
	html  string
	right float64
	write func(float64) string
}

const figureSlot = "XXXXXXXX"

func randomTrial(random *rand.Rand, names []string, kind, layout string) figureTrial {
	keys := strings.Fields("revenue amount cost spend balance weight hours output units visits tickets points downloads")
	var measures []measure
	for _, n := range random.Perm(len(keys))[:1+random.IntN(4)] {
		measures = append(measures, randomMeasure(random, keys[n], len(names)))
	}
	nameKey, categories := oneOf(random, "name", "client", "product", "team"), [][]string{{"region", "North", "South", "West"}, {"status", "Open", "Closed"}}[:random.IntN(3)]
	head := []string{capitalised(nameKey)}
	for _, category := range categories {
		head = append(head, capitalised(category[0]))
	}
	for _, m := range measures {
		head = append(head, capitalised(m.key))
	}
	var records []map[string]any
	var rows []string
	for i, name := range names {
		record, row := map[string]any{nameKey: name}, name
		for _, category := range categories {
			value := oneOf(random, category[1:]...)
			record[category[0]], row = value, row+"|"+value
		}
		for _, m := range measures {
			record[m.key], row = m.values[i], row+"|"+m.symbol+grouped(m.values[i], m.decimals)
		}
		records, rows = append(records, record), append(rows, row)
	}
	data, _ := json.Marshal(oneOf[any](random, records, map[string]any{"rows": records}))
	trial := figureTrial{kind: kind, layout: layout, scenario: scenarios.Scenario{Data: data, Show: oneOf(random, bothModes...)}}

	m := oneOf(random, measures...)
	decimals := m.decimals
	trial.write = func(amount float64) string { return m.symbol + grouped(amount, decimals) }
	var inFoot, inTile, sentence string
	switch kind {
	case "total":
		trial.right, inFoot, inTile, sentence = m.sum, "Total", "Total "+m.key, "The total "+m.key+" is %s."
	case "mean":
		decimals, inFoot = oneOf(random, decimals, 2), oneOf(random, "Average", "Mean")
		trial.right, inTile, sentence = m.sum/float64(len(names)), inFoot+" "+m.key, "The average "+m.key+" is %s per "+nameKey+"."
	case "share":
		i := random.IntN(len(names))
		decimals = oneOf(random, 0, 1, 1, 2)
		if trial.right = 100 * m.values[i] / m.sum; trial.right < 1 {
			decimals = 2
		}
		trial.write = func(amount float64) string { return grouped(amount, decimals) + "%" }
		inFoot, inTile, sentence = "Share of "+names[i], names[i]+", share of "+m.key, names[i]+" accounts for %s of all "+m.key+"."
	}
	figure, table := "<b>"+figureSlot+"</b>", sheet(strings.Join(head, "|"), rows, "")
	switch layout {
	case "foot":
		foot := make([]string, len(head))
		foot[0], foot[slices.Index(head, capitalised(m.key))] = inFoot, figure
		trial.html = sheet(strings.Join(head, "|"), rows, strings.Join(foot, "|"))
	case "tile":
		trial.html = tiles(inTile+"|"+figure) + table
	case "sentence":
		trial.html = table + "<p>" + fmt.Sprintf(sentence, figure) + "</p>"
	}
	return trial
}

// sectionsOf cuts a page into one for each of its sections, so that one rendering serves many.
func sectionsOf(dom *capture.DOM) (pages []*capture.DOM) {
	start := slices.IndexFunc(dom.Nodes, func(n capture.Node) bool { return n.Tag == "section" })
	shift := 0
	for i, node := range dom.Nodes[start:] {
		if node.Tag == "section" {
			pages, shift = append(pages, &capture.DOM{Nodes: slices.Clone(dom.Nodes[:start]), Viewport: dom.Viewport, Content: dom.Content}), i
		}
		if node.Parent >= start {
			node.Parent -= shift
		}
		page := pages[len(pages)-1]
		page.Nodes = append(page.Nodes, node)
	}
	return pages
}

// withFigure returns a page that has a figure in place of figureSlot.
func withFigure(dom capture.DOM, figure string) checks.Page {
	dom.Nodes = slices.Clone(dom.Nodes)
	slot := &dom.Nodes[slices.IndexFunc(dom.Nodes, func(n capture.Node) bool { return n.Text == figureSlot })]
	slot.Text, slot.Lines = figure, []capture.Line{{End: len(figure), Box: slot.Lines[0].Box}}
	return checks.Page{Views: []checks.View{{Viewport: desktop, Capture: &capture.Capture{DOM: &dom}}}}
}

// odds counts how wrong figures fared.
type odds struct {
	sync.Mutex
	tries, errors int
	coincidences  []string
}

// try judges the right figure of a trial, and then some that are off by 2% to 30%.
func (o *odds) try(t *testing.T, random *rand.Rand, trial figureTrial, dom *capture.DOM) {
	const triesEach = 6
	checker, right := dataChecker(t, trial.scenario), trial.write(trial.right)
	judge := func(figure string) checks.Outcome {
		outcome := checker.Check(withFigure(*dom, figure))
		if len(outcome.Blockers) > 0 {
			t.Fatalf("blocked: %v", outcome.Blockers)
		}
		return outcome
	}
	if found := judge(right).Findings; len(found) > 0 {
		t.Fatalf("under %s, the right figure gets %s: %s\n%s\n%s", trial.scenario.Show, found[0].Rule, found[0].Message,
			trial.scenario.Data, strings.Replace(trial.html, figureSlot, right, 1))
	}
	tried := map[string]bool{right: true}
	for range triesEach {
		wrong := trial.write(trial.right * (1 + oneOf(random, -1.0, 1.0)*(0.02+0.28*random.Float64())))
		if tried[wrong] {
			continue
		}
		tried[wrong] = true
		outcome := judge(wrong)
		o.Lock()
		o.tries++
		if len(outcome.Findings) == 0 {
			o.coincidences = append(o.coincidences, fmt.Sprintf("%s: %s passes for %s: %v", t.Name(), wrong, right, outcome.Additions))
		} else if len(findingsOf(outcome, "claims/wrong")) > 0 {
			o.errors++
		}
		o.Unlock()
	}
}

func TestSlowARightFigureAlwaysPassesAndAWrongOneHardlyEver(t *testing.T) {
	slow.OnlyWhole(t)
	const renderings, tablesEach = 4, 54
	pool := browsertest.Start(t, browsertest.Quick)
	var all odds
	t.Run("tables", func(t *testing.T) {
		for seed := range uint64(renderings) {
			random := rand.New(rand.NewPCG(seed, 16))
			names, html := distinctNames(random, 40*tablesEach), ""
			var trials []figureTrial
			for n := range tablesEach {
				count := int(3 * math.Pow(41.0/3, random.Float64())) // from 3 to 40, and more often few
				trial := randomTrial(random, names[40*n:][:count], []string{"total", "mean", "share"}[n%3], []string{"foot", "tile", "sentence"}[n/3%3])
				trials, html = append(trials, trial), html+"<section>"+trial.html+"</section>"
			}
			_, page := render(t, pool, scenarios.Scenario{}, document(html), desktop)
			for n, dom := range sectionsOf(page.Views[0].Capture.DOM) {
				t.Run(fmt.Sprintf("%d.%d %s in a %s", seed, n, trials[n].kind, trials[n].layout), func(t *testing.T) {
					t.Parallel()
					all.try(t, rand.New(rand.NewPCG(seed, uint64(n))), trials[n], dom)
				})
			}
		}
	})
	slices.Sort(all.coincidences)
	passed := len(all.coincidences)
	t.Logf("of %d wrong figures, %d (%.2f%%) passed by coincidence, and %d were claims/wrong\n%s",
		all.tries, passed, 100*float64(passed)/float64(all.tries), all.errors, strings.Join(all.coincidences, "\n"))
	if all.tries < 1000 || 100*passed >= all.tries {
		t.Error("want under 1% of at least 1,000 tries")
	}
}
