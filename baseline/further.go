package baseline

import (
	"slices"

	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// testsInScenario is more tests than a scenario adds to the family. A p-value that passes even with that many needs no further runs.
const testsInScenario = 100

// Unsettled lists the scenarios of a record whose first runs show a worsening that could be chance, and that
// further runs up to their MaxRuns could settle. Each scenario's answer depends on its own runs alone.
func (b *Baseline) Unsettled(record *results.Record) (open []results.Compared) {
	c := b.compareWith(record)
	if record.Policy.Level("regression") == results.Off || c.otherSettings() {
		return nil
	}
	c.compareChecks()
	c.compareEngines()
	known, sure := secondLooks{}, stats.LookAlpha/float64(testsInScenario*len(b.file.Scenarios))
	for _, p := range c.match()[results.SignificantChange] {
		if slices.ContainsFunc(c.wholeRules(p), func(r reading) bool {
			atWorst := r.table
			atWorst.B, atWorst.OfB = r.table.B+p.most-r.table.OfB, p.most
			return r.table.Screened() && !stats.Reaches(stats.Strata{r.table}.P(), sure) && stats.Reaches(known.p(r, atWorst), stats.LookAlpha)
		}) {
			open = append(open, results.Compared{Scenario: p.after.ID, Generator: p.after.Generator, Policy: results.SignificantChange})
		}
	}
	return open
}

// secondLooks remembers p-values, since many scenarios have the same counts.
type secondLooks map[stats.SecondLook]float64

func (known secondLooks) p(first reading, all stats.Table) float64 {
	look := stats.SecondLook{All: all, First: first.table.OfB, Most: first.most}
	if _, ok := known[look]; !ok {
		known[look] = look.P()
	}
	return known[look]
}

// wholeRules returns the reading of each rule at all viewports together, if a scenario may get further runs.
func (c *comparison) wholeRules(p pair) (whole []reading) {
	if p.most == 0 {
		return nil
	}
	for _, rule := range without(c.ruleNames(p), []string{coverageRule, "judge"}) {
		if readings := c.read(p, rule); len(readings) > 0 && readings[0].measure == (measure{rule: rule}) {
			whole = append(whole, readings[0])
		}
	}
	return whole
}

func (p pair) wentFurther() bool { return p.all != p.after }

// withFurther returns the pairs with all their runs counted.
func withFurther(pairs []pair) []pair {
	pairs = slices.Clone(pairs)
	for i := range pairs {
		pairs[i].after = pairs[i].all
	}
	return pairs
}

// lookAgain lists the regressions that further runs have settled. See [stats.SecondLook.P] for the test.
func (c *comparison) lookAgain(pairs []pair) {
	var screened []reading
	contending := 0
	for _, p := range pairs {
		for _, r := range c.wholeRules(p) {
			if r.table.Contends(p.most) {
				contending++
			}
			if p.wentFurther() && r.table.Screened() && !c.told(r, results.Regression) {
				screened = append(screened, r)
			}
		}
	}
	known := secondLooks{}
	for _, first := range screened {
		readings := c.read(withFurther([]pair{first.pair})[0], first.rule)
		if len(readings) == 0 || readings[0].measure != first.measure {
			continue // a further run has it at a viewport that the baseline lacks
		}
		all, rivals := readings[0], contending
		if first.table.Contends(first.most) {
			rivals--
		}
		if p := known.p(first, all.table); stats.Reaches(p, stats.LookAlpha/float64(1+rivals)) {
			change := c.change(results.Regression, []reading{all})
			change.P = p
			change.Sentence += " (" + words.P(p) + ", with further runs)" + all.example()
			c.list(change)
		}
	}
}
