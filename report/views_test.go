package report_test

import (
	"bytes"
	"encoding/xml"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

// textViews returns every view of a record but the page, by name.
func textViews(t *testing.T, record *results.Record) map[string]string {
	t.Helper()
	folder := written(t, record)
	t.Setenv("CLICOLOR_FORCE", "")
	t.Setenv("GITHUB_ACTIONS", "true")
	t.Setenv("GITHUB_STEP_SUMMARY", "")
	var terminal, annotations bytes.Buffer
	report.Terminal(&terminal, folder, record)
	must(t, report.GitHubActions(&annotations, record))
	return map[string]string{"terminal": terminal.String(), "annotations": annotations.String(),
		"markdown": content(t, folder, "summary.md"), "junit": content(t, folder, "junit.xml")}
}

func wantAll(t *testing.T, view, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", view, part, text)
		}
	}
}

func TestEveryViewNamesRunValuePathAndNotes(t *testing.T) {
	for view, text := range textViews(t, mixedRecord()) {
		wantAll(t, view, text, "flights", "run 2", "$719", "offers[1].price", "Ash Air", "the provider is down", "the budget was spent", "axe/region is disabled")
	}
}

func TestEveryViewSaysWhatWasNotComparable(t *testing.T) {
	for view, text := range textViews(t, comparedRecord()) {
		if wantAll(t, view, text, "hotels is not in the baseline"); view == "terminal" || view == "markdown" {
			wantAll(t, view, text, "flights lost its price more often", "cannot be told apart", "2 of 2 (34–100%)", "2.4 s")
		}
	}
}

func TestTerminalShowsEveryGate(t *testing.T) {
	record := mixedRecord()
	text := strings.Join(strings.Fields(textViews(t, record)["terminal"]), " ")
	for _, scenario := range record.Scenarios {
		for _, gate := range scenario.Gates {
			wantAll(t, "terminal", text, gate.Name+" "+gate.Value+" needs "+gate.Limit)
		}
	}
}

func TestFindingsThatAreOffAreNotShown(t *testing.T) {
	record := mixedRecord()
	record.Policy.Levels["layout/overflow"] = results.Off
	gates.Decide(record)
	views := textViews(t, record)
	views["page"] = content(t, written(t, record), report.HTMLFile)
	for view, text := range views {
		if strings.Contains(text, "40 px wider") {
			t.Errorf("%s shows it", view)
		}
	}
}

func TestViewsStayShortWithManyRuns(t *testing.T) {
	views := textViews(t, largeRecord())
	wantAll(t, "terminal", views["terminal"], "2000 runs: 200 failed, 1800 passed", "150 scenarios passed", "runs 1, 2, 3 and 4")
	if lines := strings.Count(views["terminal"], "\n"); lines > 150 {
		t.Errorf("the terminal has %d lines", lines)
	}
	if errors := strings.Count(views["annotations"], "::error "); errors != 10 {
		t.Errorf("there are %d annotations", errors)
	}
	record := comparedRecord()
	for range 5000 {
		record.Baseline.NotComparable = append(record.Baseline.NotComparable, record.Baseline.NotComparable[0])
	}
	for _, text := range []string{views["markdown"], textViews(t, record)["markdown"]} {
		if len(text) > 65_536 {
			t.Errorf("the summary has %d bytes", len(text))
		}
	}
}

type junitTotals struct {
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

func TestOneVerdictDrivesJUnitAndAnnotations(t *testing.T) {
	tolerant := decided(scenario("flights", cleanRun(1), failedRun(2)))
	tolerant.Policy.PassRate = 0.5
	gates.Decide(tolerant)
	reference := comparedRecord()
	reference.Reference, reference.Verdict = []string{"ours"}, results.Passed
	regressed := decided(scenario("flights", cleanRun(1)))
	regressed.Verdict, regressed.Scenarios[0].Verdict = results.Failed, results.Failed
	regressed.Scenarios[0].Gates = []results.Gate{{Name: "regression", Level: results.Error, Verdict: results.Failed}}
	for name, c := range map[string]struct {
		record *results.Record
		want   junitTotals
	}{
		"mixed":         {mixedRecord(), junitTotals{1, 1, 1}},
		"tolerated":     {tolerant, junitTotals{Skipped: 1}},
		"for reference": {reference, junitTotals{Skipped: 1}},
		"regressed":     {regressed, junitTotals{Failures: 1}},
		"interrupted":   {decided(scenario("flights", cleanRun(1), results.Run{Index: 2, Skipped: "interrupted"})), junitTotals{Errors: 1, Skipped: 1}},
	} {
		views := textViews(t, c.record)
		var got junitTotals
		if must(t, xml.Unmarshal([]byte(views["junit"]), &got)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
		if strings.Contains(views["annotations"], "::error") == (c.record.Verdict == results.Passed) {
			t.Errorf("%s is %s, with these annotations:\n%s", name, c.record.Verdict, views["annotations"])
		}
	}
}

func TestTextStaysText(t *testing.T) {
	views := textViews(t, markupRecord())
	for view, text := range views {
		if strings.ContainsAny(text, "\x1b\x00\r\u202e") || strings.Contains(text, "##[") {
			t.Errorf("%s has a control character or a runner's command:\n%q", view, text)
		}
	}
	if regexp.MustCompile(`(?m)^\s*::`).MatchString(views["terminal"]) {
		t.Errorf("a line of the terminal is a workflow command:\n%s", views["terminal"])
	}
	for line := range strings.Lines(views["annotations"]) {
		if !regexp.MustCompile(`^::(error|warning) title=[^:,]*::`).MatchString(line) || strings.Contains(line, "100%0A") {
			t.Errorf("a stray annotation: %s", line)
		}
	}
	must(t, xml.Unmarshal([]byte(views["junit"]), new(junitTotals)))

	var rendered bytes.Buffer
	must(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(views["markdown"]), &rendered))
	document, err := goquery.NewDocumentFromReader(&rendered)
	must(t, err)
	wantAll(t, "markdown", document.Text(), "</script><img src=x", "`a` | **b**")
	if document.Find("code").Remove(); document.Find("a, img, script").Length() > 0 || strings.Contains(document.Text(), "@team") {
		t.Errorf("the summary has a link, an image or a mention:\n%s", views["markdown"])
	}
}

func TestAnnotationsPointAtThePage(t *testing.T) {
	workspace := t.TempDir()
	t.Setenv("GITHUB_WORKSPACE", workspace)
	run := failedRun(1)
	run.File, run.Findings[1].Line = filepath.Join(workspace, "pages, new", "1.html"), 12
	wantAll(t, "annotations", textViews(t, decided(scenario("flights", run)))["annotations"], "::error file=pages%2C new/1.html,line=12,title=flights%2C run 1%3A fidelity/missing::")
}

func TestColourFollowsTheEnvironment(t *testing.T) {
	t.Setenv("CLICOLOR_FORCE", "1")
	for noColour, want := range map[string]bool{"": true, "1": false} {
		t.Setenv("NO_COLOR", noColour)
		var out bytes.Buffer
		if report.Terminal(&out, "out", mixedRecord()); strings.Contains(out.String(), "\x1b[") != want {
			t.Errorf("with NO_COLOR=%s: %q", noColour, &out)
		}
	}
}
