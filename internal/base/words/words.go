// Package words writes the numbers and names in a record's sentences, the same way everywhere.
package words

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uiproof/uiproof/results"
)

// Down writes a number with at most two decimals. It rounds down, so that a figure under a limit
// never reads as the limit.
func Down(value float64) string {
	return strconv.FormatFloat(math.Floor(value*100+1e-7)/100, 'f', -1, 64)
}

// Up is [Down] for a figure that must stay under a limit.
func Up(value float64) string { return Down(max(math.Ceil(value*100-1e-7), 0) / 100) }

// About writes a number that has no limit to meet, with two decimals or else one significant digit.
func About(value float64) string {
	if value > 0 && value < 0.005 {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 0, 64), 64) // what was just written can be read
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
}

// Percent writes a share, rounded down.
func Percent(share float64) string { return Down(share*100) + "%" }

// P writes a p-value.
func P(p float64) string {
	if p < 0.0001 {
		return "p < 0.0001"
	}
	return fmt.Sprintf("p = %.2g", p)
}

// Count writes a number with a noun whose plural ends in "s".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Of writes a count of runs, such as "2 of 3 runs".
func Of(part, whole int) string { return fmt.Sprintf("%d of %s", part, Count(whole, "run")) }

// List joins items with commas and "and". Of more than six, it gives five and counts the rest.
func List[T any](items []T) string {
	var names []string
	for _, item := range items[:min(len(items), 6)] {
		names = append(names, fmt.Sprint(item))
	}
	if len(items) > len(names) {
		names[5] = fmt.Sprintf("%d more", len(items)-5)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Runs names runs by their indexes, such as "runs 1 and 3".
func Runs(indexes []int) string {
	if len(indexes) == 1 {
		return "run " + List(indexes)
	}
	return "runs " + List(indexes)
}

// Finding writes a finding's message, with its data path and value unless the message has them.
func Finding(finding results.Finding) string {
	text := finding.Message
	quoted := fmt.Sprintf("%.80q", finding.Value)
	if !strings.Contains(text, fmt.Sprintf("%.20s", finding.Value)) && !strings.Contains(text, quoted) {
		text += " (the data has " + quoted + ")"
	}
	if !names(text, finding.Path) {
		text = finding.Path + ": " + text
	}
	if finding.Path == "" && finding.Element != "html" && !strings.Contains(text, finding.Element) {
		text += fmt.Sprintf(" at %.80s", finding.Element)
	}
	return text + After(finding)
}

// names reports whether a text has a path as a whole, and not only as letters of a word.
func names(text, path string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	parts := strings.Split(text, path)
	for i := 1; i < len(parts); i++ {
		if !inWord(utf8.DecodeLastRuneInString(parts[i-1])) && !inWord(utf8.DecodeRuneInString(parts[i])) {
			return true
		}
	}
	return path == ""
}

// Cause names a cause by its rule and its subject.
func Cause(cause results.Cause) string {
	return strings.TrimSuffix(cause.Rule+": "+cause.Subject, ": ")
}

// After ends a finding's message with its turn, and the last actions that led to it, if any did.
func After(finding results.Finding) (text string) {
	const most = 3
	if finding.Turn > 0 {
		text = fmt.Sprintf("; in turn %d", finding.Turn)
	}
	switch actions := finding.After; {
	case len(actions) == 0:
		return text
	case len(actions) > most:
		return text + "; after: …, " + strings.Join(actions[len(actions)-most:], ", then ")
	default:
		return text + "; after: " + strings.Join(actions, ", then ")
	}
}

// Namer writes a subject, such as a scenario's id, followed by its generator where there are several.
type Namer func(subject, generator string) string

// NamerFor returns the namer for a record.
func NamerFor(record *results.Record) Namer {
	generators := record.Generators()
	if record.Shard != nil {
		for _, planned := range record.Shard.Plan {
			generators = append(generators, planned.Generator)
		}
	}
	if len(slices.Compact(generators)) < 2 {
		return func(subject, _ string) string { return subject }
	}
	return func(subject, generator string) string { return subject + " (" + generator + ")" }
}

var index = regexp.MustCompile(`\[\d+\]`)

// Unchecked says which values of a record's data fidelity did not look for, or nothing if there are none.
func Unchecked(record *results.Record) string {
	var patterns []string
	seen, which := map[string]bool{}, "such values as are ignored, null or empty"
	for _, scenario := range record.Scenarios {
		if scenario.Show == "" && len(scenario.Unchecked) > 0 {
			which = "what is ignored, null or empty, and booleans without a map under fields"
		}
		for _, path := range scenario.Unchecked {
			if pattern := index.ReplaceAllString(path, "[]"); !seen[pattern] && pattern != "" {
				patterns, seen[pattern] = append(patterns, pattern), true
			}
		}
	}
	if len(patterns) == 0 {
		return ""
	}
	return fmt.Sprintf("Fidelity did not look for %s. It leaves out %s.", List(patterns), which)
}
