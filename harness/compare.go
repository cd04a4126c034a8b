package harness

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/uiproof/uiproof/results"
)

// Compare sets the saved results in two folders side by side, under the policy of the second. The
// first is the reference, so the verdict is that of the second alone, and no baseline applies.
// Generators with the same name on both sides get their folder's name after an "@".
//
// Of the options it reads Out, Config (its gates and judge) and Pairwise. An error wraps [ErrUsage]
// or [results.ErrWrite].
func Compare(ctx context.Context, reference, candidate string, options Options) (*Result, error) {
	var sides [2]*saved
	for i, dir := range []string{reference, candidate} {
		var err error
		if sides[i], err = loadSaved(dir, []string{"a", "b"}[i]); err != nil {
			return nil, usage(err)
		}
		if shard := sides[i].record.Shard; shard != nil {
			return nil, usage(fmt.Errorf(`%s is only shard %d of %d; join the shards with "uiproof merge" first`, dir, shard.Index, shard.Count))
		}
	}
	a, b := sides[0].record, sides[1].record
	if why := scoringMismatch(a, b); why != "" {
		return nil, usage(fmt.Errorf("%s and %s are not comparable: %s", reference, candidate, why))
	}
	if !shareScenario(a, b) {
		return nil, usage(fmt.Errorf("%s and %s are not comparable: they have no scenario with the same id, prompt, data and fields%s", reference, candidate, whatDiffers(a, b)))
	}
	tellApart(sides)
	record := combine([]*saved{sides[1], sides[0]})
	record.Reference = slices.Concat(a.Generators(), b.Reference)
	record.Scenarios = slices.Concat(a.Scenarios, b.Scenarios)
	first := map[string]int{}
	for i, scenario := range slices.Backward(record.Scenarios) {
		first[scenario.ID] = i
	}
	slices.SortStableFunc(record.Scenarios, func(x, y results.Scenario) int { return first[x.ID] - first[y.ID] })
	options.Baseline, options.NoBaseline = "", true
	return regate(ctx, record, options, sides[:]...)
}

func shareScenario(a, b *results.Record) bool {
	return slices.ContainsFunc(a.Scenarios, func(x results.Scenario) bool {
		return slices.ContainsFunc(b.Scenarios, func(y results.Scenario) bool { return x.ID == y.ID && x.Hash == y.Hash })
	})
}

// whatDiffers says how the first scenario that two records both name has changed.
func whatDiffers(a, b *results.Record) string {
	for _, x := range a.Scenarios {
		switch i := slices.IndexFunc(b.Scenarios, func(y results.Scenario) bool { return x.ID == y.ID }); {
		case i < 0:
		case x.Prompt != b.Scenarios[i].Prompt:
			return fmt.Sprintf("; %s has another prompt. That is the task, which both must be set: to compare two wordings, put them in the generator, such as in a model's template", x.ID)
		default:
			return fmt.Sprintf("; %s has other data, fields, show, expect, always_added or steps", x.ID)
		}
	}
	return ""
}

// tellApart renames the generators that both sides have.
func tellApart(sides [2]*saved) {
	var labels [2]string
	for i, side := range sides {
		absolute, _ := filepath.Abs(side.dir)
		labels[i] = filepath.Base(cmp.Or(absolute, side.dir))
	}
	if labels[0] == labels[1] {
		labels = [2]string{"A", "B"}
	}
	names := [2][]string{sides[0].record.Generators(), sides[1].record.Generators()}
	for i, side := range sides {
		rename := func(name *string) {
			if slices.Contains(names[1-i], *name) {
				*name += "@" + labels[i]
			}
		}
		for j := range side.record.Scenarios {
			rename(&side.record.Scenarios[j].Generator)
		}
		for j := range side.record.Reference {
			rename(&side.record.Reference[j])
		}
	}
}
