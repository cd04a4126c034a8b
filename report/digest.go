package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/results"
)

// verdictOrder puts what needs attention first.
var verdictOrder = []results.Verdict{results.Failed, results.Blocked, results.NotTested, results.Passed}

// words returns a verdict as it stands in a sentence.
func words(verdict results.Verdict) string {
	return strings.ReplaceAll(string(cmp.Or(verdict, results.NotTested)), "-", " ")
}

// title returns a verdict as it starts a sentence.
func title(verdict results.Verdict) string {
	text := []rune(words(verdict))
	return strings.ToUpper(string(text[0])) + string(text[1:])
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// tally counts runs by verdict, as in "9 runs: 2 failed, 7 passed".
func tally(scenarios ...results.Scenario) string {
	counts, total := map[results.Verdict]int{}, 0
	for _, scenario := range scenarios {
		for _, run := range scenario.Runs {
			counts[run.Verdict]++
			total++
		}
	}
	var parts []string
	for _, verdict := range verdictOrder {
		if counts[verdict] == total && total > 0 {
			return count(total, "run") + " " + words(verdict)
		} else if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], words(verdict)))
		}
	}
	if total == 0 {
		return "no runs"
	}
	return count(total, "run") + ": " + strings.Join(parts, ", ")
}

func duration(record *results.Record) time.Duration {
	return (time.Duration(record.DurationMS) * time.Millisecond).Round(100 * time.Millisecond)
}

// entry is a scenario as the views name it.
type entry struct {
	results.Scenario
	// name is the id, with the generator if there are several.
	name string
	// reference is set if the scenario does not count in the verdict.
	reference bool
}

// entries returns the scenarios with those that need attention first.
func entries(record *results.Record) []entry {
	several := slices.ContainsFunc(record.Scenarios, func(s results.Scenario) bool { return s.Generator != record.Scenarios[0].Generator })
	all := make([]entry, len(record.Scenarios))
	for i, scenario := range record.Scenarios {
		all[i] = entry{scenario, scenario.ID, slices.Contains(record.Reference, scenario.Generator)}
		if all[i].reference {
			all[i].name += " (" + scenario.Generator + ", for reference)"
		} else if several {
			all[i].name += " (" + scenario.Generator + ")"
		}
	}
	rank := func(e entry) int {
		if e.reference {
			return len(verdictOrder)
		}
		return slices.Index(verdictOrder, e.Verdict)
	}
	slices.SortStableFunc(all, func(a, b entry) int { return rank(a) - rank(b) })
	return all
}

// problem is a finding, a blocker or a reason for not testing, with all the runs of a scenario that have it.
type problem struct {
	// Finding.Rule is "blocked" or "not tested" for what is no finding.
	results.Finding
	runs []int
	// origin is the file of the first run's page, if it has one.
	origin string
}

// problems lists a scenario's findings of one level. Errors are followed by what kept runs from being checked.
func problems(scenario results.Scenario, level results.Level) []problem {
	var all []problem
	known := map[[3]string]int{}
	add := func(run results.Run, finding results.Finding) {
		key := [3]string{finding.Rule, finding.Path, finding.Message}
		i, ok := known[key]
		if !ok {
			i, known[key] = len(all), len(all)
			all = append(all, problem{Finding: finding, origin: run.Origin})
		}
		if p := &all[i]; len(p.runs) == 0 || p.runs[len(p.runs)-1] != run.Index {
			p.runs = append(p.runs, run.Index)
		}
		for _, viewport := range finding.Viewports {
			if !slices.Contains(all[i].Viewports, viewport) {
				all[i].Viewports = append(slices.Clip(all[i].Viewports), viewport)
			}
		}
	}
	for _, run := range scenario.Runs {
		for _, finding := range run.Findings {
			if finding.Level == level {
				add(run, finding)
			}
		}
	}
	for _, run := range scenario.Runs {
		if level != results.Error || run.Verdict == results.Passed {
			continue
		}
		for _, blocker := range run.Blockers {
			add(run, results.Finding{Rule: words(results.Blocked), Path: blocker.Check, Message: blocker.Cause})
		}
		if run.Skipped != "" {
			add(run, results.Finding{Rule: words(results.NotTested), Message: run.Skipped})
		}
	}
	return all
}

func (p problem) isFinding() bool { return p.Level != "" }

// who names the runs, as in "runs 2, 5 and 7 more".
func (p problem) who() string {
	numbers := make([]string, len(p.runs))
	for i, index := range p.runs {
		numbers[i] = strconv.Itoa(index)
	}
	if len(numbers) == 1 {
		return "run " + numbers[0]
	}
	return "runs " + some(numbers, 5)
}

// place is the data path or else the element that a finding concerns.
func place(finding results.Finding) string { return cmp.Or(finding.Path, finding.Element) }

// what is a finding's message, with its value if the message leaves that out, and its viewports.
func what(finding results.Finding) string {
	text := finding.Message
	if quoted := strconv.Quote(finding.Value); !strings.Contains(text, finding.Value) && !strings.Contains(text, quoted) {
		text = quoted + ": " + text
	}
	if len(finding.Viewports) > 0 {
		text += " (" + some(finding.Viewports, 4) + ")"
	}
	return text
}

// some joins the first items of a list, and counts the rest.
func some(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// first splits a list into its first items and the number of the rest.
func first[T any](items []T, limit int) ([]T, int) {
	shown := min(len(items), limit)
	return items[:shown], len(items) - shown
}

// mark is the sign of a gate. One that only warns is told apart from one that fails the build.
func mark(gate results.Gate) string {
	if gate.Verdict == results.Failed && gate.Level != results.Error {
		return warned
	}
	return string(gate.Verdict)
}

const warned = "warned"

// measured is a gate's value with the warnings that it leaves out.
func measured(gate results.Gate) string {
	if gate.Warnings > 0 && gate.Level == results.Error {
		return gate.Value + ", " + count(gate.Warnings, "warning")
	}
	return gate.Value
}

// standings returns the leaderboard as a table, without the columns that nobody has a figure in.
func standings(board *results.Leaderboard) (header []string, rows [][]string) {
	header = []string{"Generator", "Runs passed"}
	for _, s := range board.Standings {
		rows = append(rows, []string{s.Generator, s.PassRate.Text})
	}
	for column, name := range []string{"Fidelity", "Accessibility", "Layout", "Judge", "Latency", "Tokens", "Cost"} {
		figure := func(s results.Standing) *results.Figure {
			return []*results.Figure{s.Fidelity, s.Accessibility, s.Layout, s.Judge, s.Latency, s.Tokens, s.Cost}[column]
		}
		if !slices.ContainsFunc(board.Standings, func(s results.Standing) bool { return figure(s) != nil }) {
			continue
		}
		header = append(header, name)
		for i, s := range board.Standings {
			rows[i] = append(rows[i], cmp.Or(figure(s), &results.Figure{Text: "–"}).Text)
		}
	}
	return header, rows
}

// conclusions are the leaderboard's sentences beyond its first.
func conclusions(board *results.Leaderboard) (sentences []string) {
	for _, conclusion := range board.Conclusions {
		if conclusion.Sentence != board.Sentence {
			sentences = append(sentences, conclusion.Sentence)
		}
	}
	return sentences
}
