package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// verdictOrder puts what needs attention first.
var verdictOrder = []results.Verdict{results.Failed, results.Blocked, results.NotTested, results.Passed}

// spoken returns a verdict as it stands in a sentence.
func spoken(verdict results.Verdict) string {
	return strings.ReplaceAll(string(cmp.Or(verdict, results.NotTested)), "-", " ")
}

// title returns a verdict as it starts a sentence.
func title(verdict results.Verdict) string { return capital(spoken(verdict)) }

func capital(sentence string) string {
	text := []rune(sentence)
	return strings.ToUpper(string(text[0])) + string(text[1:])
}

// attemptLines say what repairs did, and where conversations broke.
func attemptLines(record *results.Record) (lines []string) {
	for _, repairs := range record.Repairs {
		lines = append(lines, repairs.Sentence)
	}
	for _, scenario := range entries(record) {
		if scenario.TurnSummary != "" {
			lines = append(lines, scenario.name+": "+scenario.TurnSummary+".")
		}
	}
	return lines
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
			return words.Count(total, "run") + " " + spoken(verdict)
		} else if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], spoken(verdict)))
		}
	}
	if total == 0 {
		return "no runs"
	}
	return words.Count(total, "run") + ": " + strings.Join(parts, ", ")
}

// headline is what stands beside the verdict.
func headline(record *results.Record) string {
	head, _ := explanation(record)
	return head
}

// explanation gives the headline and the sentences below it. The tally leads if some run shares the
// verdict. Otherwise it would contradict the verdict, as with a regression, and the first reason leads.
func explanation(record *results.Record) (head string, rest []string) {
	shared := slices.ContainsFunc(record.Scenarios, func(s results.Scenario) bool {
		return !slices.Contains(record.Reference, s.Generator) && slices.ContainsFunc(s.Runs, func(run results.Run) bool {
			return run.Verdict == record.Verdict || run.Verdict == results.NotTested && record.Verdict == results.Blocked
		})
	})
	if shared || len(record.Reasons) == 0 {
		return countedTally(record), record.Reasons
	}
	return record.Reasons[0], append(slices.Clone(record.Reasons[1:]), countedTally(record))
}

// countedTally is the tally of the runs that count in the verdict.
func countedTally(record *results.Record) string {
	var counted []results.Scenario
	others := 0
	for _, scenario := range record.Scenarios {
		if slices.Contains(record.Reference, scenario.Generator) {
			others += len(scenario.Runs)
		} else {
			counted = append(counted, scenario)
		}
	}
	if others > 0 {
		return fmt.Sprintf("%s, beside %d for reference", tally(counted...), others)
	}
	return tally(counted...)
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
	// failing is the share of its runs that failed.
	failing float64
}

// entries returns the scenarios with those that need attention first, and of those the worst.
func entries(record *results.Record) []entry {
	several := slices.ContainsFunc(record.Scenarios, func(s results.Scenario) bool { return s.Generator != record.Scenarios[0].Generator })
	all := make([]entry, len(record.Scenarios))
	for i, scenario := range record.Scenarios {
		all[i] = entry{Scenario: scenario, name: scenario.ID, reference: slices.Contains(record.Reference, scenario.Generator)}
		if scenario.PassRate != nil {
			all[i].failing = 1 - scenario.PassRate.Estimate
		}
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
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(b.failing, a.failing)) })
	return all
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

// standings returns the leaderboard as a table, without the columns that nobody has a figure in.
func standings(board *results.Leaderboard) (header []string, rows [][]string) {
	header = []string{"Generator", "Runs passed"}
	for _, s := range board.Standings {
		rows = append(rows, []string{s.Generator, s.PassRate.Text})
	}
	for column, name := range []string{"At first try", "Score", "Fidelity", "Claims", "Accessibility", "Layout", "Judge", "Latency", "Tokens", "Cost"} {
		figure := func(s results.Standing) *results.Figure {
			var firstTry *results.Figure
			if s.FirstTry != nil {
				firstTry = &results.Figure{Text: s.FirstTry.Text}
			}
			return []*results.Figure{firstTry, s.Score, s.Fidelity, s.Claims, s.Axe, s.Layout, s.Judge, s.Latency, s.Tokens, s.Cost}[column]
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
