package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

func caveatsTitle(record *results.Record) string {
	if record.Verdict == results.Passed {
		return "Limits of this pass"
	}
	return "Limits of this result"
}

// regressed reports whether a rise in a rule's findings fails the build, whatever their level.
func regressed(record *results.Record, rule string) bool {
	return record.Baseline != nil && slices.ContainsFunc(record.Baseline.Changes, func(c results.Change) bool { return c.Rule == rule && c.Level == results.Error })
}

// caveats lists what the verdict is silent on: warnings, notes, and all that was not tested.
func caveats(record *results.Record) []string {
	all := slices.Concat(record.Notes, flowCaveats(record), judgeFailures(record))
	add := func(format string, names []string) {
		if len(names) > 0 {
			all = append(all, fmt.Sprintf(format, some(names, 5)))
		}
	}
	if record.Interrupted {
		all = append(all, "The run was interrupted before it was done.")
	}
	add("Scenarios left out: %s.", record.LeftOut.Scenarios)
	add("Generators left out: %s.", record.LeftOut.Generators)
	add("For reference only, and no part of the verdict: %s.", record.Reference)

	var tolerated, toleratedRows, repeated, off, choosing []string
	warnings, untested, advisory, notes := map[string]int{}, map[string][]string{}, map[string][]string{}, 0
	for _, scenario := range entries(record) {
		if scenario.Tolerated {
			toleratedRows = append(toleratedRows, scenario.name)
		}
		if scenario.Show != "" {
			choosing = append(choosing, scenario.name)
		}
		for _, gate := range scenario.Gates {
			if gate.Verdict == results.NotTested && gate.Level != results.Off && scenario.Verdict == results.Passed {
				untested[gate.Name] = append(untested[gate.Name], scenario.name)
			} else if mark(gate) == warned && gate.Warnings == 0 {
				advisory[gate.Name] = append(advisory[gate.Name], scenario.name)
			}
		}
		for _, run := range scenario.Runs {
			if run.Verdict == results.Failed && scenario.Verdict == results.Passed {
				tolerated = append(tolerated, fmt.Sprintf("%s run %d", scenario.name, run.Index))
			}
			if run.SameAs > 0 {
				repeated = append(repeated, fmt.Sprintf("%s run %d", scenario.name, run.Index))
			}
			for _, finding := range run.Findings {
				if finding.Level == results.Warn && !regressed(record, finding.Rule) {
					warnings[finding.Rule]++
				}
			}
			notes += len(slices.DeleteFunc(slices.Clone(run.Notes), func(note results.Note) bool { return note.Explains }))
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(record.Policy.Levels)) {
		if record.Policy.Levels[rule] == results.Off {
			off = append(off, rule)
		}
	}
	add("Failed, but within what pass_rate allows: %s.", tolerated)
	add("Failed, but within what the gates on rows allow: %s.", toleratedRows)
	add("Findings that only warn: %s.", mostFrequent(warnings))
	for _, name := range slices.Sorted(maps.Keys(advisory)) {
		all = append(all, fmt.Sprintf("The %s gate only warns, and is not met in %s.", name, some(advisory[name], 5)))
	}
	for _, name := range slices.Sorted(maps.Keys(untested)) {
		cause := ""
		if name == "regression" && record.Baseline == nil {
			cause = ": there is no baseline"
		}
		all = append(all, fmt.Sprintf("The %s gate was not tested in %s%s.", name, some(untested[name], 5), cause))
	}
	add(`Under show = "auto", pages may leave out whole fields and records: %s.`, choosing)
	if unchecked := words.Unchecked(record); unchecked != "" {
		all = append(all, unchecked)
	}
	add("Switched off: %s.", off)
	add("These gave the same page as an earlier run: %s.", repeated)
	if notes > 0 {
		all = append(all, fmt.Sprintf("The checks left %s where they could not tell. The report shows each with its run.", words.Count(notes, "note")))
	}
	return all
}

// judgeFailures gives the first few causes for which the judge gave no answer, each with its runs.
func judgeFailures(record *results.Record) (sentences []string) {
	var causes []string
	places := map[string][]string{}
	add := func(cause, place string) {
		if cause == "" {
			return
		}
		if places[cause] == nil {
			causes = append(causes, cause)
		}
		places[cause] = append(places[cause], place)
	}
	for _, scenario := range entries(record) {
		for _, run := range scenario.Runs {
			if run.Judgement != nil {
				add(run.Judgement.Error, fmt.Sprintf("%s run %d", scenario.name, run.Index))
			}
		}
	}
	if record.Leaderboard != nil {
		for _, preference := range record.Leaderboard.Preferences {
			add(preference.Error, fmt.Sprintf("the pair of %s run %d", preference.Scenario, preference.Run))
		}
	}
	shown, more := first(causes, 3)
	for _, cause := range shown {
		sentences = append(sentences, fmt.Sprintf("The judge gave no answer on %s: %s", some(places[cause], 3), cause))
	}
	if more > 0 {
		sentences = append(sentences, fmt.Sprintf("The judge failed for %s. The report shows each with its run.", words.Count(more, "more cause")))
	}
	return sentences
}

func mostFrequent(counts map[string]int) []string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%d)", name, counts[name])
	}
	return names
}
