package aggregate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/results"
)

// Slices gives each generator's pass rate on all rows, and then on each tag, the worst first. It counts
// scenarios, since the runs of one are alike, and would make an interval too narrow. Without tags there are none.
func Slices(record *results.Record) (all []results.Slice) {
	type key struct{ tag, generator string }
	rows, counted := map[key]results.Count{}, map[string]results.Count{}
	add := func(count results.Count, verdict results.Verdict) results.Count {
		if count.Of++; verdict == results.Passed {
			count.Runs++
		}
		return count
	}
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		verdict := observed.RowVerdict(scenario)
		if verdict != results.Passed && verdict != results.Failed {
			continue
		}
		for _, tag := range append([]string{""}, scenario.Tags...) {
			rows[key{tag, scenario.Generator}] = add(rows[key{tag, scenario.Generator}], verdict)
			if !slices.Contains(record.Reference, scenario.Generator) {
				counted[tag] = add(counted[tag], verdict)
			}
		}
	}
	delete(counted, "")
	if len(counted) == 0 {
		return nil
	}
	// A tag of one failed row is less surely bad than one of forty in which half fail.
	atBest := map[string]float64{}
	for tag, count := range counted {
		atBest[tag] = rateOf(count.Runs, count.Of, "row").High
	}
	tags := slices.SortedFunc(maps.Keys(counted), func(a, b string) int { return cmp.Or(cmp.Compare(atBest[a], atBest[b]), cmp.Compare(a, b)) })
	generators := record.Generators()
	for _, tag := range append([]string{""}, tags...) {
		for _, generator := range generators {
			if count := rows[key{tag, generator}]; count.Of > 0 {
				all = append(all, results.Slice{Tag: tag, Generator: generator, PassRate: rateOf(count.Runs, count.Of, "row")})
			}
		}
	}
	return all
}
