package report

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// signs gives each mark its sign and ANSI colour for the terminal, and its emoji for Markdown.
var signs = map[string]struct{ sign, colour, emoji string }{
	string(results.Passed):    {"✓", "2", "✅"},
	string(results.Failed):    {"✗", "1", "❌"},
	string(results.Blocked):   {"?", "5", "🚧"},
	string(results.NotTested): {"-", "8", "➖"},
	warned:                    {"!", "3", "⚠️"},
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
		return gate.Value + ", " + words.Count(gate.Warnings, "warning")
	}
	return gate.Value
}

var changeMarks = map[results.ChangeKind]string{
	results.Regression: string(results.Failed), results.Unsettled: warned, results.Improvement: string(results.Passed),
}

func changeMark(change results.Change) string {
	if change.Level == results.Warn {
		return warned
	}
	return changeMarks[change.Kind]
}

// foldGates gives one line for each gate of many scenarios, with the worst outcome among them.
func foldGates(scenarios []entry) []results.Gate {
	var names []string
	alike := map[string][]results.Gate{}
	for _, scenario := range scenarios {
		next := 0 // a gate that only some scenarios have keeps its place among the others
		for _, gate := range scenario.Gates {
			if alike[gate.Name] == nil {
				names = slices.Insert(names, next, gate.Name)
			}
			next = slices.Index(names, gate.Name) + 1
			alike[gate.Name] = append(alike[gate.Name], gate)
		}
	}
	rank := func(gate results.Gate) int {
		return slices.Index([]results.Verdict{results.Failed, results.Blocked, results.Passed, results.NotTested}, gate.Verdict)
	}
	folded := make([]results.Gate, len(names))
	for i, name := range names {
		gates := alike[name]
		folded[i] = slices.MinFunc(gates, func(a, b results.Gate) int { return rank(a) - rank(b) })
		same, warnings := 0, 0
		for _, gate := range gates {
			warnings += gate.Warnings
			if gate.Verdict == folded[i].Verdict {
				same++
			}
		}
		folded[i].Warnings = warnings
		if slices.ContainsFunc(gates, func(g results.Gate) bool { return g.Value != folded[i].Value }) {
			folded[i].Value = fmt.Sprintf("%s in %d of %s", spoken(results.Verdict(mark(folded[i]))), same, words.Count(len(gates), "scenario"))
		}
	}
	return folded
}
