package report_test

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

func TestACheckIsShownWithItsConditionActionsAndCitations(t *testing.T) {
	check := results.Check{ID: "rename", Name: "Rename", PassCondition: "The name <b>stays</b>", Verdict: results.Passed,
		Claim: &results.Claim{Verdict: results.Passed, Summary: "Fine.", Cited: []string{"a2"}},
		Moves: []results.Move{{Text: "click Save", Verdict: results.Passed},
			{ID: "a1", Text: "uncited heading", Verdict: results.Passed, AlreadyTrue: true}, {ID: "a2", Text: "the toast shows", Verdict: results.Passed}}}
	record := decided(scenario("rename", results.Run{Index: 1, Checks: []results.Check{check}}))
	folder := written(t, record)
	var terminal strings.Builder
	report.Terminal(&terminal, folder, record)
	wantAll(t, "the terminal", terminal.String(), "condition  The name <b>stays</b>", "done       click Save", "cited      a2 the toast shows\n")
	wantAll(t, "the summary", content(t, folder, "summary.md"), "| The name &lt;b&gt;stays&lt;/b&gt; | click Save | a2 the toast shows |")

	r := newReader(t)
	r.open(folder, "run/rename/"+record.Scenarios[0].Generator+"/1")
	r.sees(".sides > :nth-child(1)", "Condition The name <b>stays</b>")
	r.sees(".sides > :nth-child(2)", "What was done click Save a1 uncited heading True at the start a2 the toast shows")
	r.sees(".sides > :nth-child(3)", "What was cited Claimed passed: “Fine.” a2 the toast shows")
}

func TestEveryAttemptOfATestIsShownAndItsTraceLinked(t *testing.T) {
	const trace = "evidence/flaky/trace.zip"
	record := decided(scenario("flaky", results.Run{Index: 1, Logs: []string{trace}, Test: &results.Test{Flaky: true,
		Attempts: []results.Attempt{{Status: "failed", Error: "Expected: 1"}, {Status: "passed"}}}}))
	folder := results.Folder(t.TempDir())
	must(t, folder.WriteFile(trace, []byte("PK")))
	must(t, report.Write(folder, record))
	r := newReader(t)
	r.open(folder, "run/flaky/"+record.Scenarios[0].Generator+"/1")
	r.sees("#detail .moves", "Attempt 1 failed 0.0 s Expected: 1 Attempt 2 passed 0.0 s")
	r.sees(`a[href="./`+trace+`"]`, "Open trace.zip")
}
