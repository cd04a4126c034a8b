package baseline

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// judgeStep is the smallest move of a mean score that is worth telling without a test behind it. A
// judge's scores vary even on the same pages.
const judgeStep = 1

// measure is what a reading counts: the runs with a rule, or with some narrower part of it.
type measure struct {
	rule, viewport, path string
	// heavy counts only the runs that lose more values than most.
	heavy bool
}

// reading is a measure of one scenario, with the baseline as side A and the result as side B.
type reading struct {
	measure
	pair
	table stats.Table
	// cut is the number of values above which a loss is heavy, or the score under which a run is low.
	cut float64
	// repeats is set if the table must be the same as that of the whole rule.
	repeats bool
}

// ruleNames returns the rules that fired on either side and can be compared, and last coverage and "judge".
func (c *comparison) ruleNames(pairs ...pair) []string {
	var names []string
	for _, p := range pairs {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(p.before.Rules)), maps.Keys(p.after.Rules))
	}
	return slices.DeleteFunc(append(distinct(names), coverageRule, "judge"), func(rule string) bool {
		return c.record.Policy.Level(rule) == results.Off || !c.compares(rule)
	})
}

// read returns the readings of a rule in a scenario, the broadest first.
func (c *comparison) read(p pair, rule string) []reading {
	switch rule {
	case "judge":
		return readScores(p)
	case coverageRule:
		return c.readFields(p)
	}
	before, after := p.before.Rules[rule], p.after.Rules[rule]
	ofBefore, ofAfter := p.before.checked(rule), p.after.checked(rule)
	if ofBefore == 0 || ofAfter == 0 {
		return nil
	}
	of := func(m measure, a, b int) reading {
		return reading{measure: m, pair: p, table: stats.Table{A: a, OfA: ofBefore, B: b, OfB: ofAfter}}
	}
	// Counts over all viewports compare only if both sides looked for the rule at the same ones.
	alike := len(before.Viewports)+len(after.Viewports) == 0 ||
		!slices.ContainsFunc(slices.Concat(c.accepted.Viewports, c.record.Viewports), func(v results.Viewport) bool {
			return !c.shares(v) && (!v.LayoutOnly || before.Viewports[v.ID]+after.Viewports[v.ID] > 0 || results.CheckOf(rule) == "page" || results.CheckOf(rule) == "layout")
		})
	var readings []reading
	if alike {
		readings = append(readings, of(measure{rule: rule}, before.Runs, after.Runs))
	}
	for _, viewport := range c.record.Viewports {
		if id := viewport.ID; c.shares(viewport) {
			r := of(measure{rule: rule, viewport: id}, before.Viewports[id], after.Viewports[id])
			r.repeats = alike && r.table.A+r.table.B == before.Runs+after.Runs
			readings = append(readings, r)
		}
	}
	if !alike || !observed.LosesValue(rule) {
		return readings
	}
	for _, path := range distinct(slices.AppendSeq(slices.Collect(maps.Keys(before.Paths)), maps.Keys(after.Paths))) {
		readings = append(readings, of(measure{rule: rule, path: path}, before.Paths[path], after.Paths[path]))
	}
	// A generator that always lost one value and now loses twenty has the rule in as many runs as before.
	lost := func(c counts, of int) []float64 { return append(make([]float64, of-len(c.Lost)), c.Lost...) }
	heavy := reading{measure: measure{rule: rule, heavy: true}, pair: p}
	heavy.table, heavy.cut = stats.Split(lost(before, ofBefore), lost(after, ofAfter))
	if heavy.cut > 0 {
		readings = append(readings, heavy)
	}
	return readings
}

func readScores(p pair) []reading {
	if !p.sameJudge() {
		return nil
	}
	high, cut := stats.Split(p.before.Judge.Scores, p.after.Judge.Scores)
	low := stats.Table{A: high.OfA - high.A, OfA: high.OfA, B: high.OfB - high.B, OfB: high.OfB}
	return []reading{{measure: measure{rule: "judge"}, pair: p, table: low, cut: cut}}
}

// meanScores returns the judge's mean scores over readings of "judge".
func meanScores(readings []reading) (before, after float64) {
	var befores, afters []float64
	for _, r := range readings {
		befores, afters = append(befores, stats.Mean(r.before.Judge.Scores)), append(afters, stats.Mean(r.after.Judge.Scores))
	}
	return stats.Mean(befores), stats.Mean(afters)
}

// scoreMoved reports whether the mean score fell, or rose, by a step that is worth telling.
func scoreMoved(readings []reading, worse bool) bool {
	before, after := meanScores(readings)
	return math.Abs(before-after) >= judgeStep-1e-9 && (after < before) == worse
}

// strata returns the tables of readings, turned so that a move in the given direction is a rise.
func strata(readings []reading, worse bool) stats.Strata {
	tables := make(stats.Strata, len(readings))
	for i, r := range readings {
		tables[i] = r.table
	}
	if worse {
		return tables
	}
	return tables.Swapped()
}

// change describes a move of one reading, or of the same measure pooled over several scenarios.
// The caller ends the sentence.
func (c *comparison) change(kind results.ChangeKind, readings []reading) results.Change {
	first, worse, sum := readings[0], kind != results.Improvement, strata(readings, true).Sum()
	change := results.Change{Kind: kind, Pooled: len(readings) > 1, Generator: first.after.Generator,
		Rule: first.rule, Viewport: first.viewport, Path: first.path,
		Before: results.Count{Runs: sum.A, Of: sum.OfA}, After: results.Count{Runs: sum.B, Of: sum.OfB}}
	for i, r := range readings {
		if !change.Pooled || strata(readings[i:i+1], worse).Rises() {
			change.Scenarios = append(change.Scenarios, r.after.ID)
			if worse {
				change.Affected = append(change.Affected, r.affected()...)
			}
		}
	}
	subject, what := first.after.ID, first.rule
	if change.Pooled {
		subject = fmt.Sprintf("%d scenarios together", len(readings))
	}
	switch {
	case first.viewport != "":
		what += " at " + first.viewport
	case first.path != "":
		what += " of " + first.path
	case first.heavy && change.Pooled:
		what += " of more values than is usual"
	case first.heavy:
		what += " of more than " + words.Count(int(first.cut), "value")
	}
	verb := map[bool]string{true: "rose", false: "fell"}
	move := fmt.Sprintf("%s %s from %s to %d of %d", what, verb[worse], words.Of(sum.A, sum.OfA), sum.B, sum.OfB)
	switch first.rule {
	case "judge":
		before, after := meanScores(readings)
		move = fmt.Sprintf("the judge's mean score %s from %s to %s", verb[after > before], words.Down(before), words.Down(after))
	case coverageRule:
		move = fieldMove(first.path, sum)
	}
	change.Sentence = c.name(subject, change.Generator) + ": " + move
	return change
}

// counts reports whether a finding is one that the reading is about.
func (r reading) counts(finding results.Finding) bool {
	return finding.Rule == r.rule && (r.viewport == "" || slices.Contains(finding.Viewports, r.viewport)) && (r.path == "" || finding.Path == r.path)
}

// affected returns the runs that have the reading's fault.
func (r reading) affected() (runs []results.RunRef) {
	for i := range r.runs {
		run := &r.runs[i]
		has := slices.ContainsFunc(run.Findings, r.counts)
		if r.rule == coverageRule {
			fields := countFields(r.runs[i : i+1])
			has = fields != nil && fields.Shown[r.path] == 0
		} else if score, judged := observed.Score(run); r.rule == "judge" {
			has = judged && score <= r.cut
		}
		if has {
			runs = append(runs, results.RunRef{Scenario: r.after.ID, Generator: r.after.Generator, Run: run.Index})
		}
	}
	return runs
}

// example returns the end of a sentence on a worsening: a finding that shows it, and for lost
// values the one whose count rose most.
func (r reading) example() string {
	before, after := r.before.Rules[r.rule], r.after.Rules[r.rule]
	text, most := "", math.MinInt
	for _, run := range r.runs {
		for _, finding := range run.Findings {
			if !r.counts(finding) {
				continue
			}
			if rise := after.Paths[finding.Path] - before.Paths[finding.Path]; rise > most {
				text, most = fmt.Sprintf("; in run %d, %s", run.Index, words.Finding(finding)), rise
			}
		}
	}
	return text
}
