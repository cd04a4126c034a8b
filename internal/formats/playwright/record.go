package playwright

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// generator stands where a generator's name would.
const generator = "playwright"

// Fill adds a scenario to the record for each test, and copies the attachments to its folder. All
// text goes through mask. The origin may be empty. The error is a failure to write.
func (r *Report) Fill(record *results.Record, folder results.Folder, origin string, mask func(string) string) error {
	keeper := keeper{report: r, folder: folder, mask: mask}
	places := map[string]int{}
	var setAside, flaky []string
	for _, t := range r.tests {
		hash := t.hash()
		if _, repeat := places[hash]; !repeat {
			places[hash] = len(record.Scenarios)
			record.Scenarios = append(record.Scenarios, results.Scenario{ID: mask(t.name()), Generator: generator, Hash: hash})
		}
		scenario := &record.Scenarios[places[hash]]
		run, err := keeper.run(t, len(scenario.Runs)+1, origin)
		if err != nil {
			return err
		}
		scenario.Runs = append(scenario.Runs, run)
		if run.Test.SetAside && run.Index == 1 {
			setAside = append(setAside, scenario.ID)
		} else if run.Test.Flaky && !slices.Contains(flaky, scenario.ID) {
			flaky = append(flaky, scenario.ID)
		}
	}
	if r.version != "" {
		record.Notes = append(record.Notes, fmt.Sprintf("These are the results of Playwright %s. None of uiproof's own checks ran.", r.version))
	}
	record.Notes = append(record.Notes, r.notes...)
	if len(setAside) > 0 {
		record.Notes = append(record.Notes, "Skipped or left out, and so not tested: "+words.List(setAside)+".")
	}
	if len(flaky) > 0 {
		record.Notes = append(record.Notes, "Passed only when tried again: "+words.List(flaky)+".")
	}
	causes := slices.Concat(r.errors, r.unexplained(origin))
	if len(causes) == 0 {
		return nil
	}
	run := results.Run{Index: 1, Findings: []results.Finding{}, Notes: []results.Note{}, Test: &results.Test{Code: cmp.Or(r.code, results.CodeError), Attempts: []results.Attempt{}}}
	for _, cause := range causes {
		run.Blockers = append(run.Blockers, results.Blocker{Cause: mask(cause)})
	}
	if r.log != "" {
		run.Logs = []string{"evidence/playwright.log"}
		if err := folder.WriteFile(run.Logs[0], []byte(mask(uncoloured(r.log)))); err != nil {
			return err
		}
	}
	record.Scenarios = append(record.Scenarios, results.Scenario{ID: "the Playwright run", Generator: generator, Hash: digest(nil), Runs: []results.Run{run}})
	return nil
}

// Unavailable returns a report of tests that could not be run at all.
func Unavailable(code results.Code, cause string) *Report {
	return &Report{errors: []string{cause}, code: code}
}

func (k keeper) run(t test, index int, origin string) (results.Run, error) {
	found := k.report.outcome(t, origin)
	result := &results.Test{ID: t.hash()[:12], Project: string(t.ProjectName), File: t.file, Line: t.line, Code: found.code,
		Flaky: t.Status == "flaky", SetAside: found.setAside, Attempts: []results.Attempt{}}
	if index > 1 {
		result.ID += fmt.Sprintf("-%d", index)
	}
	run := results.Run{Index: index, Findings: []results.Finding{}, Notes: []results.Note{}, Test: result}
	for i, try := range t.Results {
		kept := results.Attempt{Status: try.Status, DurationMS: int64(max(try.Duration, 0)), Error: k.mask(try.message())}
		var err error
		if kept.Attachments, err = k.keep(&run, i+1, try); err != nil {
			return run, err
		}
		result.Attempts = append(result.Attempts, kept)
	}
	finding := results.Finding{Viewports: []string{}, Element: fmt.Sprintf("%s:%d", t.file, t.line)}
	switch reason := k.mask(found.reason); {
	case found.verdict == results.NotTested:
		run.Skipped = reason
	case found.verdict == results.Blocked:
		run.Blockers = []results.Blocker{{Cause: brief(reason)}}
	case found.verdict == results.Failed:
		rule, _ := checks.Builtin().Catalogue().Rule("flow/test")
		finding.Rule, finding.Message, finding.Fix = rule.ID, brief(reason), rule.Fix
		run.Findings = append(run.Findings, finding)
	case result.Flaky: // one with no attempts is not tested
		first := max(0, slices.IndexFunc(result.Attempts, func(a results.Attempt) bool { return a.Error != "" }))
		finding.Rule, finding.Message = "flow/flaky", fmt.Sprintf("passed only on attempt %d; before that: %s",
			len(result.Attempts), brief(cmp.Or(result.Attempts[first].Error, result.Attempts[first].Status)))
		run.Findings = append(run.Findings, finding)
	}
	return run, nil
}

// brief puts the start of an error on one line. The attempt keeps the whole of it.
func brief(message string) string {
	var lines []string
	for line := range strings.Lines(message) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" && line != "Call log:" && len(lines) < 5 {
			lines = append(lines, line)
		}
	}
	return fmt.Sprintf("%.600s", strings.Join(lines, "; "))
}
