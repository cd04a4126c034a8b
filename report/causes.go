package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const (
	// manyRuns is the number of runs beyond which a record is large, as it is beyond maxDetailed scenarios.
	manyRuns = 30
	// The most causes that a summary gives in full, and the most that only warn among them.
	maxCauses        = 8
	maxWarningCauses = 3
)

// large reports whether a record has too many runs to read one by one, so that its causes lead.
func large(record *results.Record) bool {
	runs := 0
	for _, scenario := range record.Scenarios {
		runs += len(scenario.Runs)
	}
	return len(record.Scenarios) > maxDetailed || runs > manyRuns
}

// leadingCauses returns the causes that a summary starts with, and the number of the others.
func leadingCauses(record *results.Record) (shown []results.Cause, more int) {
	if !large(record) {
		return nil, 0
	}
	limit := maxCauses
	if i := slices.IndexFunc(record.Causes, func(c results.Cause) bool { return c.Level == results.Warn }); i >= 0 {
		limit = min(limit, i+maxWarningCauses)
	}
	shown, more = first(record.Causes, limit)
	return shown, more + record.MoreCauses
}

func causeMark(cause results.Cause) string {
	return map[results.Level]string{results.Error: string(results.Failed), results.Warn: warned, "": string(results.Blocked)}[cause.Level]
}

// causeLines gives what there is to say of a cause, each line with its heading.
func causeLines(cause results.Cause, name words.Namer) (lines [][2]string) {
	var places []string
	for _, tag := range cause.Tags {
		places = append(places, fmt.Sprintf("tag %s (%s)", tag.Name, words.Of(tag.Runs, tag.Of)))
	}
	for _, generator := range cause.Generators {
		places = append(places, fmt.Sprintf("generator %s (%s)", generator.Name, words.Of(generator.Runs, generator.Of)))
	}
	lines = [][2]string{{"Most in", strings.Join(places, ", ")}}
	if len(cause.Affected) > 0 {
		run := cause.Affected[0]
		lines = append(lines, [2]string{"Example", fmt.Sprintf("%s, run %d: %s", name(run.Scenario, run.Generator), run.Run, cause.Example)})
	}
	lines = append(lines, [2]string{"Try in the prompt", cause.Ask}, [2]string{"To fix it", cause.Fix})
	return slices.DeleteFunc(lines, func(line [2]string) bool { return line[1] == "" })
}

func (t terminal) causes(record *results.Record) {
	shown, more := leadingCauses(record)
	if len(shown) == 0 {
		return
	}
	t.line("\n%s", t.bold("Causes"))
	name := words.NamerFor(record)
	for _, cause := range shown {
		t.line("  %s %s  %s", t.sign(causeMark(cause)), words.Of(cause.Runs, cause.Of), t.bold(plain.Clip(words.Cause(cause), 200)))
		for _, line := range causeLines(cause, name) {
			t.line("      %s %s", t.faint(line[0]+":"), plain.Clip(line[1], maxMessage))
		}
	}
	t.more(more, "  ")
}

func (m *markdown) causes(record *results.Record) {
	shown, more := leadingCauses(record)
	if len(shown) == 0 {
		return
	}
	m.line("\n### Causes\n")
	name := words.NamerFor(record)
	for _, cause := range shown {
		m.line("- %s **%s**: %s", cmp.Or(signs[causeMark(cause)].emoji, "?"), words.Of(cause.Runs, cause.Of), code(words.Cause(cause)))
		for _, line := range causeLines(cause, name) {
			m.line("  - %s: %s", line[0], prose(line[1]))
		}
	}
	m.more(more)
}
