package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// problem is a finding, a blocker or a reason for not testing, with all the runs of a scenario that have it.
type problem struct {
	// Finding.Rule is "blocked" or "not tested" for what is no finding.
	results.Finding
	runs []int
	// file is that of the first run's page, if it has one.
	file string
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
			all = append(all, problem{Finding: finding, file: run.File})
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
		if run.Verdict == results.Failed && run.Score != nil && !slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Level == results.Error }) {
			add(run, results.Finding{Rule: "score", Level: results.Error, Message: "its warnings, or how little it shows, bring it down to " + words.Down(*run.Score)})
		}
		for _, blocker := range run.Blockers {
			add(run, results.Finding{Rule: spoken(results.Blocked), Path: blocker.Check, Message: blocker.Cause})
		}
		if run.Skipped != "" {
			add(run, results.Finding{Rule: spoken(results.NotTested), Message: run.Skipped})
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
	text := finding.Message + words.After(finding)
	if finding.Line > 0 && !strings.Contains(text, "line "+strconv.Itoa(finding.Line)) {
		text += ", on line " + strconv.Itoa(finding.Line)
	}
	if quoted := strconv.Quote(finding.Value); !strings.Contains(text, finding.Value) && !strings.Contains(text, quoted) {
		text = quoted + ": " + text
	}
	if len(finding.Viewports) > 0 {
		text += " (" + some(finding.Viewports, 4) + ")"
	}
	return text
}
