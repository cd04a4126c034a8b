package causes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/causes"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

func said(rule, message string, after ...string) results.Finding {
	finding := rt.Finding(rule)
	finding.Message, finding.After = message, after
	return finding
}

func rank(record *results.Record) (lines []string) {
	gates.Decide(record)
	ranked, _ := causes.Rank(record)
	for _, cause := range ranked {
		lines = append(lines, fmt.Sprintf("%d/%d %s %s%v%v", cause.Runs, cause.Of, cause.Level, words.Cause(cause), cause.Tags, cause.Generators))
	}
	return lines
}

func TestWhatFindingsHaveInCommon(t *testing.T) {
	crash := []results.Finding{said("console/exception", "Uncaught TypeError: x is not a function (line 12)"), rt.Finding("page/blank")}
	for i := range 36 {
		crash = append(crash, rt.Missing(fmt.Sprintf("offers[%d].field%d", i/6, i%6)))
	}
	for name, c := range map[string]struct {
		runs [][]results.Finding
		want string
	}{
		"a crash explains what is missing": {[][]results.Finding{crash, {said("console/exception", "Uncaught TypeError: x is not a function (line 7)")}},
			"2/2 error console/exception: Uncaught TypeError: x is not a function[][]"},
		"but not what is misplaced": {[][]results.Finding{{crash[0], rt.Finding("fidelity/misplaced")}},
			"1/1 error console/exception: Uncaught TypeError: x is not a function[][]; 1/1 error fidelity/misplaced[][]"},
		"nor, after a click, what was missing before": {[][]results.Finding{{said("console/exception", "boom", "click"), rt.Missing("a")}},
			"1/1 error fidelity/missing: a[][]; 1/1 error console/exception: boom[][]"},
		"a cut-off output explains the crash": {[][]results.Finding{append(crash, rt.Finding("page/truncated"))}, "1/1 error page/truncated[][]"},
		"one field of several records":        {[][]results.Finding{{rt.Missing("o[0].price"), rt.Missing("o[3].price")}, {rt.Missing("o[1].price")}}, "2/2 error fidelity/missing: o[].price[][]"},
		"whole records":                       {[][]results.Finding{crash[2:]}, "1/1 error fidelity/missing: many fields of offers[][][]"},
		"fields that go together":             {[][]results.Finding{{rt.Missing("from"), rt.Missing("to")}}, "1/1 error fidelity/missing: from and to[][]"},
		"errors before more frequent warnings": {[][]results.Finding{{said("controls/dead", `button "Add 2" does nothing`)}, {said("controls/dead", `link "Add 3" changes only itself`), rt.Missing("a")}},
			`1/2 error fidelity/missing: a[][]; 2/2 warn controls/dead: "Add …"[][]`},
	} {
		var runs []results.Run
		for _, findings := range c.runs {
			runs = append(runs, rt.Run(findings...))
		}
		if got := strings.Join(rank(rt.Record(nil, rt.Scenario("s", runs...))), "; "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestACauseGathersOnlyWhereChanceDoesNotExplainIt(t *testing.T) {
	record := rt.Record(nil)
	record.Reference = []string{"old"}
	for i := range 20 {
		for _, generator := range []string{"old", "v1", "v2"} {
			var findings []results.Finding
			if i < 8 && generator == "v2" {
				findings = append(findings, rt.Missing("price"))
			}
			if i%5 == 0 {
				findings = append(findings, rt.Finding("layout/overflow"))
			}
			if generator == "old" {
				findings = append(findings, rt.Finding("page/blank"))
			}
			scenario := rt.Scenario(fmt.Sprintf("s%d/%s", i, generator), rt.Run(findings...))
			scenario.Tags = []string{map[bool]string{true: "flights", false: "hotels"}[i < 10]}
			record.Scenarios = append(record.Scenarios, scenario)
		}
	}
	record.Scenarios = append(record.Scenarios, rt.Scenario("down/v1", rt.Blocked("api.example answered 503 after 4 tries")))
	const want = "8/41 error fidelity/missing: price[{flights {8 20}}][{v2 {8 20}}]; 1/41  blocked: api.example answered … after … tries[][]; 8/41 warn layout/overflow[][]"
	if got := strings.Join(rank(record), "; "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
