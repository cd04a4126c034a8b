// Package observed says what a run's record shows to have been checked. Gates, baselines and
// leaderboards all count by it, so that none takes an unchecked page for a clean one.
package observed

import (
	"slices"

	"github.com/uiproof/uiproof/results"
)

// Catalogue returns the checks that a record was made with.
func Catalogue(record *results.Record) results.Catalogue {
	if record.Catalogue == nil {
		return FirstCatalogue()
	}
	return record.Catalogue
}

// ChecksOf returns the checks that apply to a scenario.
func ChecksOf(scenario *results.Scenario) []string {
	if scenario.CheckIDs == nil {
		return firstChecksOf(scenario.Runs)
	}
	return scenario.CheckIDs
}

// SetAside reports whether runs are those of a Playwright test that its project skips, or that a
// filter left out. It is listed as not tested, and blocks nothing.
func SetAside(runs []results.Run) bool {
	return all(runs, func(run results.Run) bool { return run.Test != nil && run.Test.SetAside })
}

func all(runs []results.Run, holds func(results.Run) bool) bool {
	return len(runs) > 0 && !slices.ContainsFunc(runs, func(run results.Run) bool { return !holds(run) })
}

// Blocker returns the cause that kept a check from answering on a run, if there is one.
func Blocker(run *results.Run, check string) (cause string, blocked bool) {
	for _, blocker := range run.Blockers {
		if blocker.Check == "" || blocker.Check == check {
			return blocker.Cause, true
		}
	}
	return "", false
}

// Checked reports whether a check looked at a run's page, so that no finding means no fault.
func Checked(run *results.Run, check string) bool {
	if _, blocked := Blocker(run, check); blocked || run.Skipped != "" {
		return false
	}
	if run.Checked == nil {
		return firstChecked(run, check)
	}
	return slices.Contains(run.Checked, check)
}

// FlowAnswered reports whether a run's steps, plain-language checks or test came to an answer.
func FlowAnswered(run *results.Run) bool {
	unfinished := slices.ContainsFunc(run.Flows, func(flow results.Flow) bool { return flow.Verdict != results.Passed })
	unfinished = unfinished || slices.ContainsFunc(run.Checks, func(c results.Check) bool { return c.Verdict != results.Passed })
	return len(Findings(run, "flow")) > 0 || run.Test != nil || len(run.Flows)+len(run.Checks) > 0 && !unfinished
}

// Findings returns a run's findings under one check.
func Findings(run *results.Run, check string) []results.Finding {
	var findings []results.Finding
	for _, finding := range run.Findings {
		if results.CheckOf(finding.Rule) == check {
			findings = append(findings, finding)
		}
	}
	return findings
}

// LosesValue reports whether a rule lowers a run's share of values found.
func LosesValue(rule string) bool {
	return rule == "fidelity/missing" || rule == "fidelity/misplaced" || rule == "fidelity/unseen"
}

// Share returns the share of the data's values that a run shows, if it has any to show.
func Share(run *results.Run) (share float64, measured bool) {
	if run.Fidelity == nil || run.Fidelity.Total == 0 {
		return 0, false
	}
	return float64(run.Fidelity.Found) / float64(run.Fidelity.Total), true
}

// Score returns the judge's score of a run, if it has one.
func Score(run *results.Run) (score float64, judged bool) {
	if run.Judgement == nil || run.Judgement.Error != "" {
		return 0, false
	}
	return run.Judgement.Score, true
}

// Scores returns the judge's score of each run that has one.
func Scores(runs []results.Run) []float64 {
	var scores []float64
	for i := range runs {
		if score, judged := Score(&runs[i]); judged {
			scores = append(scores, score)
		}
	}
	return scores
}

// FirstRuns returns a scenario's runs without the further ones.
func FirstRuns(scenario *results.Scenario) []results.Run {
	if i := slices.IndexFunc(scenario.Runs, func(run results.Run) bool { return run.Further }); i >= 0 {
		return scenario.Runs[:i:i]
	}
	return scenario.Runs
}

// RowVerdict returns the verdict of a decided scenario's runs, whatever a baseline or a judge says.
func RowVerdict(scenario *results.Scenario) results.Verdict {
	if i := slices.IndexFunc(scenario.Gates, func(gate results.Gate) bool { return gate.Name == "pass_rate" }); i >= 0 {
		return scenario.Gates[i].Verdict
	}
	return results.NotTested
}

// FirstTry reports whether a decided run passed before any repair, in every turn.
func FirstTry(run *results.Run) bool {
	if len(run.Attempts) == 0 {
		return run.Verdict == results.Passed
	}
	return !slices.ContainsFunc(run.Attempts, func(a results.Try) bool { return a.Number == 1 && a.Run.Verdict != results.Passed })
}

// A page that may choose has shown enough with enoughValues right, or with enoughShare of the data if that is less.
const enoughValues, enoughShare = 6, 0.25

// Enough says, from 0 to 1, how near a page that may choose its values comes to showing enough of them.
func Enough(run *results.Run) float64 {
	if run.Fidelity == nil {
		return 1
	}
	values := 0
	for _, list := range run.Fidelity.Coverage {
		values += list.Records * list.Fields
	}
	if enough := min(enoughValues, enoughShare*float64(values)); float64(run.Fidelity.Found) < enough {
		return float64(run.Fidelity.Found) / enough
	}
	return 1
}
