package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// comparison is the work of one call to [Baseline.Compare].
type comparison struct {
	results.BaselineComparison
	accepted *file
	record   *results.Record
	name     words.Namer
	// leftOut holds the checks and rules that cannot be compared.
	leftOut []string
	// listed holds what the changes so far concern.
	listed map[listing]bool
}

// listing is a kind of change of one rule, or of one field, in one scenario.
type listing struct {
	key
	kind       results.ChangeKind
	rule, path string
}

func (c *comparison) list(change results.Change) {
	c.Changes = append(c.Changes, change)
	for _, id := range change.Scenarios {
		c.listed[listing{key{id, change.Generator}, change.Kind, change.Rule, change.Path}] = true
	}
}

// pair is one scenario as it was and as it is.
type pair struct {
	// after counts the first runs, and all the further ones too.
	before, after, all *entry
	runs               []results.Run
	// most is the number of runs that it may have with further ones, or zero.
	most int
}

func (b *Baseline) compareWith(record *results.Record) *comparison {
	return &comparison{accepted: &b.file, record: record, name: words.NamerFor(record), listed: map[listing]bool{}}
}

// Compare lists how a record differs from the baseline, under the record's policy. Only rules whose
// gate is on are compared. It leaves the levels of the changes to package gates.
func (b *Baseline) Compare(record *results.Record) *results.BaselineComparison {
	c := b.compareWith(record)
	switch {
	case record.Policy.Level("regression") == results.Off:
		c.Sentence = "The regression gate is off, so nothing was compared with the baseline."
	case record.Shard != nil:
		c.Sentence = `A shard is not compared with the baseline; "uiproof merge" compares the whole run.`
	case c.otherSettings():
		c.gap(key{}, fmt.Sprintf("the baseline was scored by other rules (it is from uiproof %s): the [browser] or [axe] settings have changed since", b.file.Versions.Uiproof))
		c.sumUp()
	default:
		c.compareChecks()
		c.compareEngines()
		pairs := c.match()
		for _, p := range pairs[results.AnyChange] {
			c.listEvery(p)
		}
		c.listSignificant(pairs[results.SignificantChange])
		c.adviseOnRepeats(pairs[results.SignificantChange])
		c.sumUp()
	}
	return &c.BaselineComparison
}

// adviseOnRepeats names the other policy where a worsening was put down to chance in pages that do not vary.
func (c *comparison) adviseOnRepeats(pairs []pair) {
	unsettled := map[key]bool{}
	for at := range c.listed {
		unsettled[at.key] = unsettled[at.key] || at.kind == results.Unsettled
	}
	for _, p := range pairs {
		same := len(p.runs) > 1 && !slices.ContainsFunc(p.runs, func(run results.Run) bool { return run.SourceHash == "" || run.SourceHash != p.runs[0].SourceHash })
		if same && unsettled[p.after.key()] {
			c.Notes = append(c.Notes, fmt.Sprintf(`every run of %s gave the same page; if the generator does not vary, put regression = { policy = "any" } under [gates], and such a change fails the build`,
				c.name(p.after.ID, p.after.Generator)))
			return
		}
	}
}

// gap records something that cannot be compared. The zero key stands for all scenarios.
func (c *comparison) gap(at key, why string) {
	if at.scenario != "" {
		why = at.scenario + " (" + at.generator + "): " + why
	}
	c.NotComparable = append(c.NotComparable, results.NotComparable{Scenario: at.scenario, Generator: at.generator, Sentence: why})
}

func (c *comparison) compareEngines() {
	before, after := c.accepted.Versions, c.record.Versions
	if before.Axe != after.Axe {
		c.leftOut = append(c.leftOut, "axe")
		c.gap(key{}, fmt.Sprintf("accessibility is not compared: the baseline has axe %s, and this result axe %s", before.Axe, after.Axe))
	}
	if before.Browser != after.Browser && after.Browser != "" {
		c.Notes = append(c.Notes, fmt.Sprintf("the baseline was rendered by %s, and this result by %s, which can move a layout", before.Browser, after.Browser))
	}
	var changed []string
	for _, viewport := range slices.Concat(c.accepted.Viewports, c.record.Viewports) {
		if !c.shares(viewport) {
			changed = append(changed, viewport.ID)
		}
	}
	if len(changed) > 0 {
		c.gap(key{}, "viewports that are new, gone or changed are not compared: "+words.List(distinct(changed)))
	}
}

// shares reports whether both sides have a viewport.
func (c *comparison) shares(viewport results.Viewport) bool {
	return slices.Contains(c.accepted.Viewports, viewport) && slices.Contains(c.record.Viewports, viewport)
}

// match pairs the scenarios of both sides, by the policy that applies to them, and says which have no pair.
func (c *comparison) match() map[results.RegressionPolicy][]pair {
	unmatched := map[key]*entry{}
	for i := range c.accepted.Scenarios {
		unmatched[c.accepted.Scenarios[i].key()] = &c.accepted.Scenarios[i]
	}
	pairs := map[results.RegressionPolicy][]pair{}
	gone := without(c.accepted.generators(), c.record.Generators())
	for i := range c.record.Scenarios {
		scenario := &c.record.Scenarios[i]
		if slices.Contains(c.record.Reference, scenario.Generator) {
			continue
		}
		after := count(scenario, observed.FirstRuns(scenario))
		before := unmatched[after.key()]
		delete(unmatched, after.key())
		switch {
		case before == nil:
			c.gap(after.key(), "it is new, and the baseline does not have it"+otherGenerator(&after, gone, unmatched))
		case before.Hash != after.Hash:
			c.gap(after.key(), "its prompt, data, fields, show, expect or always_added were edited since the baseline")
		case after.checked("page") == 0:
			c.gap(after.key(), "none of its runs could be checked")
		case len(c.accepted.Viewports) > 0 && !slices.ContainsFunc(c.accepted.Viewports, c.shares):
			c.gap(after.key(), "it has no viewport in common with the baseline")
		default:
			p, policy := pair{before, &after, &after, scenario.Runs, scenario.MaxRuns}, results.SignificantChange
			if after.Runs < len(scenario.Runs) {
				p.all = new(count(scenario, scenario.Runs))
			}
			if before.Replayed && after.Replayed {
				policy = results.AnyChange
			}
			policy = cmp.Or(c.record.Policy.Regression, policy)
			pairs[policy] = append(pairs[policy], p)
			c.Compared = append(c.Compared, results.Compared{Scenario: after.ID, Generator: after.Generator, Policy: policy})
			c.partialGaps(p)
		}
	}
	absent, unselected := slices.Concat(c.record.LeftOut.Generators, c.record.Reference), slices.Sorted(slices.Values(c.record.LeftOut.Scenarios))
	for _, e := range c.accepted.Scenarios {
		if _, leftOut := slices.BinarySearch(unselected, e.ID); unmatched[e.key()] != nil && !leftOut && !slices.Contains(absent, e.Generator) {
			c.gap(e.key(), "it was removed, and only the baseline has it")
		}
	}
	return pairs
}

// otherGenerator returns a hint if the baseline has a scenario under a generator that the result lacks.
func otherGenerator(e *entry, gone []string, accepted map[key]*entry) string {
	for _, generator := range gone {
		if other := accepted[key{e.ID, generator}]; other != nil && other.Hash == e.Hash {
			return fmt.Sprintf("; to compare it with the baseline's %s, give its generator that name", generator)
		}
	}
	return ""
}

// partialGaps says which parts of a pair cannot be compared.
func (c *comparison) partialGaps(p pair) {
	var unchecked []string
	for _, check := range c.accepted.Checks {
		if c.compares(check.ID) && (p.before.checked(check.ID) == 0) != (p.after.checked(check.ID) == 0) {
			unchecked = append(unchecked, check.ID)
		}
	}
	if len(unchecked) > 0 {
		c.gap(p.after.key(), "one side has no run that was checked for "+words.List(unchecked))
	}
	if cmp.Or(p.before.Judge, p.after.Judge) != nil && !p.sameJudge() && c.record.Policy.Level("judge") != results.Off {
		c.gap(p.after.key(), "scores are not compared, since the two sides do not have the same judge and rubric")
	}
}

func (p pair) sameJudge() bool {
	before, after := p.before.Judge, p.after.Judge
	return before != nil && after != nil && before.Model == after.Model && slices.Equal(before.Items, after.Items)
}

// sumUp orders the changes and writes the comparison's sentence.
func (c *comparison) sumUp() {
	order := []results.ChangeKind{results.Regression, results.Unsettled, results.Improvement}
	slices.SortStableFunc(c.Changes, func(a, b results.Change) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), cmp.Compare(a.P, b.P))
	})
	if len(c.Compared) == 0 {
		c.Sentence = "Not comparable: nothing in this result could be compared with the baseline."
		return
	}
	kinds := map[results.ChangeKind]int{}
	for _, change := range c.Changes {
		kinds[change.Kind]++
	}
	parts := []string{"No regression"}
	if n := kinds[results.Regression]; n > 0 {
		parts[0] = words.Count(n, "regression")
	}
	if n := kinds[results.Unsettled]; n > 0 {
		parts = append(parts, words.Count(n, "unsettled change"))
	}
	if n := kinds[results.Improvement]; n > 0 {
		parts = append(parts, words.Count(n, "improvement"))
	}
	var policies []string
	for _, compared := range c.Compared {
		policies = append(policies, `"`+string(compared.Policy)+`"`)
	}
	c.Sentence = fmt.Sprintf("%s against the baseline; %s compared by the policy %s", words.List(parts),
		words.Count(len(c.Compared), "scenario"), strings.Join(distinct(policies), " or "))
	if n := len(c.NotComparable); n > 0 {
		c.Sentence += fmt.Sprintf("; %s not comparable", words.Count(n, "part"))
	}
	c.Sentence += "."
}
