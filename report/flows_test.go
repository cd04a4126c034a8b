package report_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/uiproof/uiproof/results"
)

func TestARunShowsItsStepsAsText(t *testing.T) {
	record := mixedRecord()
	scenario := &record.Scenarios[0]
	scenario.Runs[0].Flows = []results.Flow{
		{Viewport: "desktop", Verdict: results.Passed, Steps: []results.Step{{Text: "reload", Verdict: results.Passed}}},
		{Viewport: "mobile", Verdict: results.Failed, Steps: []results.Step{
			{Text: "status is visible", Verdict: results.Passed, AlreadyTrue: true},
			{ID: "save", Text: "click button", Verdict: results.Failed, Detail: "a click there lands on <img src=x>"},
			{Text: "reload", Verdict: results.NotTested}}},
	}
	r := newReader(t)
	r.open(written(t, record), fmt.Sprintf("run/%s/%s/1", url.PathEscape(scenario.ID), url.PathEscape(scenario.Generator)))
	r.sees("#flow summary", "desktop 1 of 1 step passed|mobile 1 of 3 steps passed")
	r.sees("#flow li", "1. status is visible Already true|2. save click button a click there lands on <img src=x>|3. reload")
}
