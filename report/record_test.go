package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

// markupText holds what would be markup or a command in one view or another.
const markupText = "</script><img src=x onerror=\"document.title='ran'\"> ]]> [link](https://example.com) www.example.com @team `a` | **b**\n" +
	"::error::line\r##[error]x \x1b[31m\x00 \u202e 100%0A"

func cleanRun(index int) results.Run {
	return results.Run{Index: index, Source: "evidence/source.html.txt", Structure: map[string]int{"html>body": 1},
		Fidelity: &results.Fidelity{Total: 4, Found: 4}, Logs: []string{"evidence/log.json"},
		Screenshots: []results.Screenshot{
			{Viewport: "desktop", File: "evidence/desktop.png", Width: 1280, Height: 3000},
			{Viewport: "mobile", File: "evidence/mobile.png", Width: 390, Height: 3000},
		}}
}

// addingRun passes with three figures that are no plain values, of which one is on no screenshot.
func addingRun(index int) results.Run {
	run := cleanRun(index)
	run.Additions = []results.Addition{
		{Text: "2026", Origin: results.Furniture, Explanation: "a year"},
		{Text: "$817", Origin: results.Derived, Explanation: "the sum of price", Boxes: []results.Box{{Viewport: "desktop", X: 640, Y: 300, Width: 60, Height: 20}}},
		{Text: "30", Origin: results.FromConfig, Explanation: "the product always adds it", Boxes: []results.Box{{Viewport: "mobile", X: 39, Y: 2700, Width: 20, Height: 20}}},
	}
	return run
}

func failedRun(index int) results.Run {
	run := cleanRun(index)
	run.Fidelity.Found = 2
	run.Findings = []results.Finding{
		{Rule: "layout/overflow", Viewports: []string{"mobile"}, Message: "the page is 40 px wider than the viewport", Element: "table", Line: 2},
		{Rule: "fidelity/missing", Path: "offers[1].price", Value: "$719", Viewports: []string{"desktop"}, Message: `"$719" is not on the page`,
			Fix: "Show the value in full.", Boxes: []results.Box{{Viewport: "desktop", X: 640, Y: 100, Width: 128, Height: 30}}},
		{Rule: "fidelity/unseen", Path: "offers[0].name", Value: "Ash Air", Viewports: []string{"mobile"}, Message: "it is transparent",
			Boxes: []results.Box{{Viewport: "mobile", X: 39, Y: 2700, Width: 78, Height: 30}}},
	}
	return run
}

func scenario(id string, runs ...results.Run) results.Scenario {
	return results.Scenario{ID: id, Generator: "ours", Hash: "offers", Prompt: "List the offers.", Runs: runs, Unchecked: []string{"id"},
		Data: json.RawMessage(`{"id":12345678901234567890,"offers":[{"name":"Ash Air","price":"$98"},{"name":"Elm Air","price":"$719"}]}`)}
}

func decided(scenarios ...results.Scenario) *results.Record {
	record := &results.Record{Schema: results.Schema, ID: "test", Policy: gates.Policy(nil), Scenarios: scenarios,
		Notes: []string{"axe/region is disabled in the config"}}
	gates.Decide(record)
	return record
}

// mixedRecord has a run of every verdict.
func mixedRecord() *results.Record {
	return decided(scenario("hotels", cleanRun(1)), scenario("flights", cleanRun(1), failedRun(2),
		results.Run{Index: 3, Blockers: []results.Blocker{{Cause: "the provider is down"}}}, results.Run{Index: 4, Skipped: "the budget was spent"}))
}

// markupRecord has markupText in each place that a page, its data or a model can fill.
func markupRecord() *results.Record {
	run := failedRun(1)
	run.Findings = append(run.Findings, results.Finding{Rule: "fidelity/missing", Path: markupText, Value: markupText, Message: markupText,
		Fix: markupText, Element: markupText, Snippet: markupText, HelpURL: "javascript:document.title='ran'"})
	run.Notes = []results.Note{{Check: "fidelity", Message: markupText}}
	run.Additions = []results.Addition{{Text: markupText, Origin: markupText, Explanation: markupText, Boxes: run.Findings[1].Boxes}}
	run.Judgement = &results.Judgement{Model: markupText, Score: 7, Items: []results.JudgedItem{{Name: markupText, Score: 7, Reason: markupText}}}
	run.Logs = append(run.Logs, "evidence/page.html", "../outside.txt")
	run.Findings[3].Picture, run.Findings[3].Caption = "evidence/mobile.png", markupText
	run.Attempts = []results.Try{{Turn: 1, Number: 1, Run: cleanRun(1)}, {Turn: 2, Number: 1, Prompt: markupText, Feedback: markupText, Run: run}}
	marked := scenario("flights", run, results.Run{Index: 2, Blockers: []results.Blocker{{Cause: markupText}}})
	marked.Prompt, marked.Tags = markupText, []string{markupText}
	marked.Data, _ = json.Marshal(map[string]string{markupText: markupText})
	record := decided(marked)
	record.Notes, record.Reasons = []string{markupText}, []string{markupText}
	return record
}

// comparedRecord has a baseline and a leaderboard.
func comparedRecord() *results.Record {
	rival := scenario("flights", cleanRun(1), cleanRun(2))
	rival.Generator = "rival"
	record := decided(scenario("flights", cleanRun(1), failedRun(2)), rival)
	half := results.Rate{Interval: results.Interval{Estimate: 0.5, Low: 0.1, High: 0.9}, Text: "1 of 2 (10–90%)", Sentence: "1 of 2 runs passed"}
	both := results.Rate{Interval: results.Interval{Estimate: 1, Low: 0.34, High: 1}, Text: "2 of 2 (34–100%)", Sentence: "2 of 2 runs passed"}
	record.Baseline = &results.BaselineComparison{File: "baseline.json", Sentence: "1 regression against the baseline",
		NotComparable: []results.NotComparable{{Sentence: "hotels is not in the baseline"}},
		Changes: []results.Change{{Kind: results.Regression, Level: results.Error, Sentence: "flights lost its price more often",
			Before: results.Count{Of: 2}, After: results.Count{Runs: 1, Of: 2}}}}
	record.Leaderboard = &results.Leaderboard{Sentence: "rival and ours cannot be told apart",
		Standings: []results.Standing{{Generator: "rival", PassRate: both, Latency: &results.Figure{Value: 2400, Text: "2.4 s"}}, {Generator: "ours", PassRate: half, Latency: &results.Figure{Value: 900, Text: "0.9 s"}}},
		Matchups: []results.Matchup{{Scenario: "flights", Sides: []results.Side{
			{Generator: "rival", PassRate: both, Run: 1}, {Generator: "ours", PassRate: half, Run: 2}}}}}
	return record
}

// repairedRecord has a run whose repair did not help, with a finding that has its own picture.
func repairedRecord() *results.Record {
	run := failedRun(1)
	run.Findings[2].Boxes, run.Findings[2].Marks, run.Findings[2].Picture = nil, run.Findings[2].Boxes, "evidence/mobile.png"
	run.Attempts = []results.Try{{Turn: 1, Number: 1, Run: failedRun(1)}, {Turn: 1, Number: 2, Feedback: "1. Show the price.", Run: run}}
	return decided(scenario("flights", run))
}

// largeRecord has 2,000 runs, of which 200 fail.
func largeRecord() *results.Record {
	var all []results.Scenario
	for i := range 200 {
		next := scenario(fmt.Sprintf("scenario-%d", i))
		for index := 1; index <= 10; index++ {
			if i%4 == 0 && index <= 4 {
				next.Runs = append(next.Runs, failedRun(index))
			} else {
				next.Runs = append(next.Runs, cleanRun(index))
			}
		}
		all = append(all, next)
	}
	return decided(all...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written returns a folder with the evidence and the views of a record.
func written(t testing.TB, record *results.Record) results.Folder {
	t.Helper()
	parent := results.Folder(t.TempDir())
	must(t, parent.WriteFile("outside.txt", []byte("from outside the folder")))
	folder := results.Folder(parent.Path("my results #1"))
	for name, width := range map[string]int{"desktop": 1280, "mobile": 390} {
		var picture bytes.Buffer
		must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, 3000))))
		must(t, folder.WriteFile("evidence/"+name+".png", picture.Bytes()))
	}
	for name, content := range map[string]string{
		"source.html.txt": "<script>document.title = 'ran'</script>\n<table>\n",
		"page.html":       "<script>document.title = 'ran'</script>",
		"log.json":        `{"desktop":{"console":[{"level":"warning","text":"<b>slow</b>","line":2}]}}`,
	} {
		must(t, folder.WriteFile("evidence/"+name, []byte(content)))
	}
	must(t, report.Write(folder, record))
	return folder
}

func content(t testing.TB, folder results.Folder, name string) string {
	t.Helper()
	text, err := os.ReadFile(folder.Path(name))
	must(t, err)
	return string(text)
}
