package report_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

func TestFollowAFigureThatWasAccountedFor(t *testing.T) {
	run := addingRun(1)
	run.Findings = []results.Finding{{Rule: "claims/unsupported", Viewports: []string{"desktop"}, Message: "4.8 follows from nothing",
		Boxes: []results.Box{{Viewport: "desktop", X: 100, Y: 100, Width: 30, Height: 20}}}}
	r, folder := newReader(t), written(t, decided(scenario("flights", run, cleanRun(2))))
	r.open(folder, "run/flights/ours/1")
	r.sees("#additions summary, .addition", "3 figures · 1 worked out, 1 always added, 1 no claim")
	r.press("#additions summary")
	r.sees(".addition", "$817 worked out the sum of price|30 always added the product always adds it|2026 no claim a year")
	r.sees("div.addition b", "2026")
	for _, width := range []int{1280, 390} {
		r.MustSetViewport(width, 800, 1, false)
		// The second figure is far down the other viewport's screenshot.
		r.press(".additions li:nth-child(2) button")
		r.sees(`.viewer [aria-pressed="true"], .box.selected, .addition.selected b`, "mobile|=|30")
		r.holds(`document.activeElement.closest(".box.accounted") && ` + focusInView)
		r.holds(`((box, shot) => Math.abs((box.x - shot.x) / shot.width - 0.1) + Math.abs((box.y - shot.y) / shot.height - 0.9) < 0.005)(
			...[".box.selected", ".shot img"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
		r.press(".box.accounted .pin")
		r.holds(`document.activeElement.matches(".addition.selected") && ` + focusInView)
		r.press(".additions button")
		r.sees(".box, .addition.selected b", "1|=|$817")
		r.press(".finding button")
		r.sees(".box, .addition.selected, .finding.selected .message", "4.8 follows from nothing|1")
	}
	r.open(folder, "run/flights/ours/2")
	r.sees("h1, #additions", "flights run 2")
}

func TestAdditionsKeepTheReportSmall(t *testing.T) {
	const runs, figures = 400, 150
	listing := func(text string) []results.Addition {
		one := addingRun(1).Additions[1]
		one.Text = text
		return slices.Repeat([]results.Addition{one}, figures)
	}
	var all []results.Run
	for index := 1; index < runs; index++ {
		run := cleanRun(index)
		run.Additions = listing(fmt.Sprint("$", index))
		all = append(all, run)
	}
	all[runs-2].Additions = listing("$1")
	failed := failedRun(runs)
	failed.Additions = listing("$0")
	record := decided(scenario("flights", append(all, failed)...))
	folder := written(t, record)
	if size := len(content(t, folder, report.HTMLFile)); size > 3<<19 {
		t.Errorf("the report has %d bytes", size)
	}
	if len(record.Scenarios[0].Runs[0].Additions) != figures {
		t.Error("the record lost its additions")
	}
	r := newReader(t)
	for index, want := range map[int]string{
		runs:     "150 figures · 150 worked out",
		runs - 1: "150 figures · 150 worked out", // the same as the first run's
		runs - 2: "The report has no room for the 150 figures of this run. They are in results.json, under additions.",
	} {
		r.open(folder, fmt.Sprint("run/flights/ours/", index))
		r.sees("h1, #additions summary, #additions p", fmt.Sprintf("flights run %d|%s", index, want))
	}
}
