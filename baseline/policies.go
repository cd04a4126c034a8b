package baseline

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// listEvery applies the policy "any". Each rule is told once in each direction, by its broadest reading.
func (c *comparison) listEvery(p pair) {
	for _, rule := range c.ruleNames(p) {
		readings := c.read(p, rule)
		if rule == coverageRule {
			c.listGoneFields(readings)
			continue
		}
		if i := slices.IndexFunc(readings, reading.worsened); i >= 0 {
			change := c.change(results.Regression, readings[i:i+1])
			change.Sentence += readings[i].example()
			c.list(change)
		}
		if i := slices.IndexFunc(readings, reading.improved); i >= 0 {
			c.list(c.change(results.Improvement, readings[i:i+1]))
		}
	}
}

// worsened asks for both more runs and a greater share, so that another number of runs is no regression.
func (r reading) worsened() bool {
	if r.rule == "judge" {
		return scoreMoved([]reading{r}, true)
	}
	return r.table.B > r.table.A && stats.Strata{r.table}.Rises()
}

// improved gives no credit for faults that could lie in runs which were not checked this time.
func (r reading) improved() bool {
	if r.rule == "judge" {
		return scoreMoved([]reading{r}, false)
	}
	return r.table.B+max(r.table.OfA-r.table.OfB, 0) < r.table.A
}

// test is one measure in one scenario, or in all the scenarios of a generator.
type test []reading

// listSignificant applies the policy "significant". Worsenings are one family of tests, and
// improvements another.
func (c *comparison) listSignificant(pairs []pair) {
	tests, alpha := c.tests(pairs), stats.Alpha
	if slices.ContainsFunc(pairs, func(p pair) bool { return p.most > 0 }) {
		alpha = stats.LookAlpha
	}
	c.listSettled(results.Regression, tests, alpha)
	c.listSettled(results.Improvement, slices.DeleteFunc(slices.Clone(tests), func(t test) bool { return t[0].rule == coverageRule }), stats.Alpha)
	if slices.ContainsFunc(pairs, pair.wentFurther) {
		c.lookAgain(pairs)
		tests = c.tests(withFurther(pairs))
	}
	c.listUnsettled(tests)
}

// tests returns those of single scenarios and then the pooled ones. They are chosen by the totals
// of both sides together, never by the split between the sides, so the p-values stay exact.
func (c *comparison) tests(pairs []pair) []test {
	type poolKey struct {
		generator string
		measure
	}
	var tests, pools []test
	poolAt := map[poolKey]int{}
	for _, rule := range c.ruleNames(pairs...) {
		for _, p := range pairs {
			for _, r := range c.read(p, rule) {
				// A test for each data path would add hundreds to the family, and blunt all the others.
				if r.path != "" && rule != coverageRule {
					continue
				}
				if r.table.Informative() && !r.repeats {
					tests = append(tests, test{r})
				}
				at, known := poolAt[poolKey{p.after.Generator, r.measure}]
				if !known {
					at, pools = len(pools), append(pools, nil)
					poolAt[poolKey{p.after.Generator, r.measure}] = at
				}
				pools[at] = append(pools[at], r)
			}
		}
	}
	for _, pool := range pools {
		informative := slices.DeleteFunc(slices.Clone(pool), func(r reading) bool { return !r.table.Informative() })
		if len(informative) > 1 && slices.ContainsFunc(pool, func(r reading) bool { return !r.repeats && r.table.A+r.table.B > 0 }) {
			tests = append(tests, pool)
		}
	}
	return tests
}

// listSettled lists the tests that reach their family's threshold in one direction.
func (c *comparison) listSettled(kind results.ChangeKind, tests []test, alpha float64) {
	worse := kind == results.Regression
	family := make([]stats.Strata, len(tests))
	for i, t := range tests {
		family[i] = strata(t, worse)
	}
	threshold := stats.Threshold(family, alpha)
	for _, t := range tests {
		if !stats.Reaches(strata(t, worse).P(), threshold) {
			continue
		}
		// A pool must stand without the scenarios that are told already, or it would blame the others for them.
		t = slices.DeleteFunc(slices.Clone(t), func(r reading) bool { return c.told(r, kind) })
		p := strata(t, worse).P()
		if !stats.Reaches(p, threshold) {
			continue
		}
		change := c.change(kind, t)
		change.P = p
		change.Sentence += " (" + words.P(p) + ")"
		if change.Pooled {
			change.Sentence += ", in " + words.List(change.Scenarios)
		} else if worse {
			change.Sentence += t[0].example()
		}
		c.list(change)
	}
}

// listUnsettled lists the worsenings that no regression covers.
func (c *comparison) listUnsettled(tests []test) {
	// subject is a rule or a field of a generator, in one scenario or else pooled.
	type subject struct{ generator, scenario, rule, path string }
	hasPool, warned := map[subject]bool{}, map[subject]bool{}
	for _, t := range tests {
		if len(t) > 1 {
			hasPool[subject{t[0].after.Generator, "", t[0].rule, t[0].path}] = true
		}
	}
	for _, t := range tests {
		tables, own := strata(t, true), subject{t[0].after.Generator, "", t[0].rule, t[0].path}
		if len(t) == 1 && hasPool[own] && tables[0].OfA+tables[0].OfB == 2 {
			continue // one run against one says nothing by itself, and the rows are told together
		}
		covered := slices.ContainsFunc(t, func(r reading) bool { return c.told(r, results.Regression) })
		if covered || !tables.Rises() || t[0].rule == "judge" && !scoreMoved(t, true) {
			continue
		}
		if t[0].rule == coverageRule && !vanished(tables.Sum()) {
			continue
		}
		change := c.change(results.Unsettled, t)
		alone := own
		if len(change.Scenarios) == 1 {
			alone.scenario = change.Scenarios[0]
		}
		if !change.Pooled {
			own = alone
		}
		if warned[own] || warned[alone] {
			continue
		}
		warned[own] = true
		// With more runs every test of the family could reach the threshold, so all of them count.
		change.P, change.RunsNeeded = tables.P(), tables.RunsNeeded(stats.Alpha/float64(len(tests)))
		needed := fmt.Sprintf("about %d", change.RunsNeeded)
		if change.RunsNeeded == 0 {
			needed = fmt.Sprintf("more than %d", stats.MostRuns)
		}
		change.Sentence += fmt.Sprintf(", which could be chance; %s runs a scenario, here and in the baseline, would settle it", needed)
		c.list(change)
	}
}

// told reports whether a change of some kind is listed for a reading's rule, or its field, and its scenario.
func (c *comparison) told(r reading, kind results.ChangeKind) bool {
	return c.listed[listing{r.after.key(), kind, r.rule, r.path}]
}
