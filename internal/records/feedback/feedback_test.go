package feedback_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/records/feedback"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

func write(output string, findings ...results.Finding) string {
	record, run := rt.Record(nil), rt.Run(findings...)
	gates.DecideRun(record.Policy, &run)
	return feedback.Writer{Catalogue: record.Catalogue, Viewports: record.Viewports}.For(&run, output)
}

func TestRootCausesComeFirstWithTheirPlaces(t *testing.T) {
	overflow, crash := rt.Finding("layout/overflow", "mobile"), rt.Finding("console/exception")
	overflow.Message, overflow.Element, crash.Message, crash.Line = "the page is 40 px too wide", "main > table", "rows is not defined", 2
	const want = "1. rows is not defined. Line 2: `rows.map(show)`\n" +
		"   Likely for this reason, fare: \"$98\" is not on the page.\n" +
		"   Use only names that are defined and elements that exist when the script runs, and check for null before reading a field.\n" +
		"2. (minor) the page is 40 px too wide. Seen on a screen 390 px wide. At `main > table`\n" +
		"   Make the page fit a narrow phone: use no fixed widths, and put wide tables in a box that scrolls."
	if got := write("<script>\n  rows.map(show)\n</script>", overflow, rt.Missing("fare"), rt.Missing("tax"), crash); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := write("<p>"); got != "" {
		t.Errorf("a clean page gets %q", got)
	}
}

func TestItIsShortAndSaysNothingOfTheConfig(t *testing.T) {
	var all []results.Finding
	ofTheConfig := regexp.MustCompile("config|fields|always_added|max_tokens|uiproof|host =|--|timeout|report")
	for _, rule := range rt.Record(nil).Catalogue.Rules() {
		for _, message := range map[bool][]string{false: {"it is wrong"},
			true: {"the output was cut off: the model reached its token limit; raise max_tokens", `the output is a React component, not HTML; to show it as that, set host = "react" or give --host react`},
		}[results.CheckOf(rule.ID) == "page"] {
			finding := rt.Finding(rule.ID)
			finding.Message, finding.Fix = message, rule.Fix
			if got := write("", finding); !strings.Contains(got, message[:10]) || ofTheConfig.MatchString(got) {
				t.Errorf("%s: %s", rule.ID, got)
			}
			all = append(all, finding, finding, finding)
		}
	}
	if lines := strings.Count(write("", all...), "\n"); lines > 60 {
		t.Errorf("%d findings give %d lines", len(all), lines)
	}
}

func TestAPageThatFailsByItsScoreIsToldWhy(t *testing.T) {
	record, run := rt.Record(rt.Gates{"score": {Min: new(0.9)}}), rt.Showing("offers[].name")
	run.Fidelity.Found, run.Fidelity.Total, run.Findings = 2, 2, []results.Finding{rt.Finding("layout/overflow")}
	gates.DecideRun(record.Policy, &run)
	if got := (feedback.Writer{Catalogue: record.Catalogue}).For(&run, ""); !strings.HasPrefix(got, "1. The page shows too little") || !strings.Contains(got, "\n2. ") {
		t.Error(got)
	}
}
