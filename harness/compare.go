package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// Compare is [CompareAll] for two results.
func Compare(ctx context.Context, reference, candidate string, options Options) (*Result, error) {
	return CompareAll(ctx, []string{reference, candidate}, options)
}

// CompareAll sets the saved results in two or more folders side by side, under the policy of the last. The
// first is the reference, so the verdict is that of the others alone, and no baseline applies.
// A generator that several have gets its result's label, or else its folder's name, after an "@".
//
// Of the options it reads Out, Config (its gates and judge) and Pairwise. An error wraps [ErrUsage]
// or [results.ErrWrite].
func CompareAll(ctx context.Context, dirs []string, options Options) (*Result, error) {
	sides, err := loadSides(dirs)
	if err != nil {
		return nil, usage(err)
	}
	tellApart(sides)
	newestFirst := slices.Clone(sides)
	slices.Reverse(newestFirst)
	record := combine(newestFirst)
	record.Reference = sides[0].record.Generators()
	for i, side := range sides {
		record.Scenarios = append(record.Scenarios, side.record.Scenarios...)
		if i > 0 {
			record.Reference = append(record.Reference, side.record.Reference...)
		}
	}
	first := map[string]int{}
	for i, scenario := range slices.Backward(record.Scenarios) {
		first[scenario.ID] = i
	}
	slices.SortStableFunc(record.Scenarios, func(x, y results.Scenario) int { return first[x.ID] - first[y.ID] })
	options.Baseline, options.NoBaseline = "", true
	return regate(ctx, record, options, sides...)
}

// loadSides reads results, each of which must be comparable with the first.
func loadSides(dirs []string) (sides []*saved, err error) {
	if len(dirs) < 2 {
		return nil, errors.New("name two or more folders of results, the reference first")
	}
	for i, dir := range dirs {
		side, err := loadSaved(dir, letter(i))
		if err != nil {
			return nil, err
		}
		if shard := side.record.Shard; shard != nil {
			return nil, fmt.Errorf(`%s is only shard %d of %d; join the shards with "uiproof merge" first`, dir, shard.Index, shard.Count)
		}
		sides = append(sides, side)
		if why := cmp.Or(scoringMismatch(sides[0].record, side.record), noSharedScenario(sides[0].record, side.record)); why != "" && i > 0 {
			return nil, fmt.Errorf("%s and %s are not comparable: %s", dirs[0], dir, why)
		}
	}
	return sides, nil
}

// letter names the side with an index: a to z, then a2 and so on.
func letter(i int) string {
	name := string(rune('a' + i%26))
	if i >= 26 {
		name += fmt.Sprint(i/26 + 1)
	}
	return name
}

// noSharedScenario says that two records have no scenario in common, if so, and how the first that both name has changed.
func noSharedScenario(a, b *results.Record) string {
	others := map[string]*results.Scenario{}
	for i := range b.Scenarios {
		others[b.Scenarios[i].ID] = &b.Scenarios[i]
	}
	change := ""
	for _, own := range a.Scenarios {
		switch other := others[own.ID]; {
		case other == nil:
		case own.Hash == other.Hash:
			return ""
		case change == "" && own.Prompt != other.Prompt:
			change = fmt.Sprintf("; %s has another prompt. That is the task, which both must be set: to compare two wordings, put them in the generator, such as in a model's template", own.ID)
		case change == "":
			change = fmt.Sprintf("; %s has other data, fields, show, expect, always_added or steps", own.ID)
		}
	}
	return "they have no scenario with the same id, prompt, data and fields" + change
}

// sideNames returns a different name for each side.
func sideNames(sides []*saved) (names []string) {
	for _, nameOf := range []func(int) string{
		func(i int) string { return sides[i].record.Label },
		func(i int) string {
			absolute, _ := filepath.Abs(sides[i].dir)
			return filepath.Base(cmp.Or(absolute, sides[i].dir))
		},
		func(i int) string { return strings.ToUpper(letter(i)) },
	} {
		names = nil
		for i := range sides {
			if name := nameOf(i); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) == len(sides) {
			break
		}
	}
	return names
}

// tellApart renames the generators that several sides have.
func tellApart(sides []*saved) {
	sidesWith := map[string]int{}
	for _, side := range sides {
		for _, name := range side.record.Generators() {
			sidesWith[name]++
		}
	}
	for i, label := range sideNames(sides) {
		rename := func(name *string) {
			if sidesWith[*name] > 1 {
				*name += "@" + label
			}
		}
		record := sides[i].record
		for j := range record.Scenarios {
			rename(&record.Scenarios[j].Generator)
		}
		for j := range record.Reference {
			rename(&record.Reference[j])
		}
	}
}
