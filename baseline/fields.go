package baseline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// coverageRule names the changes in which fields are shown. No finding has it: under show = "auto" a
// page may leave a field out, and only a baseline can tell that pages used to show it.
const coverageRule = "fidelity/coverage"

// shownFields counts the runs that have coverage, and those of them that show each field.
type shownFields struct {
	Runs  int            `json:"runs"`
	Shown map[string]int `json:"shown"`
}

// countFields returns nil if no run has coverage.
func countFields(runs []results.Run) *shownFields {
	fields := &shownFields{Shown: map[string]int{}}
	for i := range runs {
		run := &runs[i]
		if !observed.Checked(run, "fidelity") || run.Fidelity == nil || len(run.Fidelity.Coverage) == 0 {
			continue
		}
		fields.Runs++
		var shown []string
		for _, list := range run.Fidelity.Coverage {
			shown = append(shown, list.ShownFields...)
		}
		for _, field := range distinct(shown) {
			fields.Shown[field]++
		}
	}
	if fields.Runs == 0 {
		return nil
	}
	return fields
}

// fits reports whether the counts are possible in a number of runs.
func (f *shownFields) fits(runs int) bool {
	return f == nil || f.Runs >= 1 && f.Runs <= runs && within(f.Shown, f.Runs)
}

// readFields counts, for each field, the runs that leave it out. The fields are those of both sides,
// since a test that is chosen by one side alone is not exact.
func (c *comparison) readFields(p pair) (readings []reading) {
	before, after := p.before.Fields, p.after.Fields
	// A field counts as shown at any viewport, so it may go with one.
	otherViewports := slices.ContainsFunc(slices.Concat(c.accepted.Viewports, c.record.Viewports), func(v results.Viewport) bool { return !v.LayoutOnly && !c.shares(v) })
	if before == nil || after == nil || otherViewports || c.record.Policy.Level("fidelity/missing") == results.Off {
		return nil
	}
	for _, field := range distinct(slices.AppendSeq(slices.Collect(maps.Keys(before.Shown)), maps.Keys(after.Shown))) {
		table := stats.Table{A: before.Runs - before.Shown[field], OfA: before.Runs, B: after.Runs - after.Shown[field], OfB: after.Runs}
		readings = append(readings, reading{measure: measure{rule: coverageRule, path: field}, pair: p, table: table})
	}
	return readings
}

// listGoneFields applies the policy "any" to fields. One that is newly shown is no improvement: more is not better.
func (c *comparison) listGoneFields(readings []reading) {
	for _, r := range readings {
		if r.worsened() {
			c.list(c.change(results.Regression, []reading{r}))
		}
	}
}

// vanished reports whether most runs showed a field and none does now. Generators vary their choice
// of fields so often that no smaller move is worth a warning.
func vanished(omitted stats.Table) bool {
	return omitted.B == omitted.OfB && 2*omitted.A < omitted.OfA
}

func fieldMove(field string, omitted stats.Table) string {
	return fmt.Sprintf("the field %s was shown in %s, and now in %d of %d", field, words.Of(omitted.OfA-omitted.A, omitted.OfA), omitted.OfB-omitted.B, omitted.OfB)
}
