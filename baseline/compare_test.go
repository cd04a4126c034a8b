package baseline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

var (
	overflow = rt.Finding("layout/overflow", "mobile")
	contrast = rt.Finding("axe/color-contrast")
	// lenient lets no run fail a build, so that a verdict shows the regression gate alone.
	lenient = rt.Gates{"pass_rate": {Min: new(0.0)}}
)

// compare accepts one record, and compares and decides another, as the commands do.
func compare(t testing.TB, before, after *results.Record) *results.BaselineComparison {
	t.Helper()
	gates.Decide(before)
	accepted, err := baseline.Accept(before)
	if err == nil {
		accepted, err = baseline.Parse(accepted.Encode())
	}
	if err != nil {
		t.Fatal(err)
	}
	after.Baseline = accepted.Compare(after)
	gates.Decide(after)
	return after.Baseline
}

func live(runs ...results.Run) *results.Record {
	return rt.Record(lenient, rt.Scenario("flights", runs...))
}

func replayed(runs ...results.Run) *results.Record {
	record := live(runs...)
	record.Scenarios[0].Replayed = true
	return record
}

func wantChanges(t *testing.T, comparison *results.BaselineComparison, want ...string) {
	t.Helper()
	var got []string
	for _, change := range comparison.Changes {
		got = append(got, fmt.Sprintf("%s %s", change.Kind, change.Sentence))
	}
	if !slices.Equal(got, want) {
		t.Errorf("changes:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAny(t *testing.T) {
	crashed := results.Run{Findings: []results.Finding{rt.Finding("page/crashed")}}
	for name, c := range map[string]struct {
		before, after []results.Run
		want          []string
	}{
		"unchanged faults": {rt.Runs(2, 3, overflow, rt.Missing("a")), rt.Runs(2, 3, overflow, rt.Missing("a")), nil},
		"a new rule, though it only warns": {rt.Runs(0, 3), rt.Runs(1, 3, contrast),
			[]string{"regression flights: axe/color-contrast rose from 0 of 3 runs to 1 of 3; in run 1, something is wrong"}},
		"a rule in more runs": {rt.Runs(1, 3, overflow), rt.Runs(2, 3, overflow),
			[]string{"regression flights: layout/overflow rose from 1 of 3 runs to 2 of 3; in run 1, something is wrong"}},
		"a rule at another viewport": {rt.Runs(3, 3, overflow), rt.Runs(3, 3, rt.Finding("layout/overflow")),
			[]string{"regression flights: layout/overflow at desktop rose from 0 of 3 runs to 3 of 3; in run 1, something is wrong"}},
		"one more value lost": {rt.Runs(1, 3, rt.Missing("a")), rt.Runs(1, 3, rt.Missing("a"), rt.Missing("b")),
			[]string{`regression flights: fidelity/missing of b rose from 0 of 3 runs to 1 of 3; in run 1, b: "$98" is not on the page`}},
		"the example is the value that is newly lost": {rt.Runs(1, 2, rt.Missing("a")), []results.Run{rt.Run(rt.Missing("a")), rt.Run(rt.Missing("b"))},
			[]string{`regression flights: fidelity/missing rose from 1 of 2 runs to 2 of 2; in run 2, b: "$98" is not on the page`}},
		"a gain does not pay for a loss": {rt.Runs(1, 1, rt.Missing("a")), rt.Runs(1, 1, rt.Missing("b")), []string{
			`regression flights: fidelity/missing of b rose from 0 of 1 run to 1 of 1; in run 1, b: "$98" is not on the page`,
			"improvement flights: fidelity/missing of a fell from 1 of 1 run to 0 of 1"}},
		"fewer runs":                      {rt.Runs(1, 3, overflow), rt.Runs(1, 2, overflow), nil},
		"more runs with the same share":   {rt.Runs(1, 2, overflow), rt.Runs(2, 4, overflow), nil},
		"a blocked run is no improvement": {rt.Runs(1, 2, overflow), []results.Run{rt.Blocked("outage"), rt.Run()}, nil},
		"nor is a page that crashed": {rt.Runs(1, 2, overflow), []results.Run{crashed, rt.Run()},
			[]string{"regression flights: page/crashed rose from 0 of 2 runs to 1 of 2; in run 1, something is wrong"}},
		"a small move of the judge": {rt.Judged(8, 8), rt.Judged(7, 8), nil},
		"a large one":               {rt.Judged(8, 8), rt.Judged(6, 7), []string{"regression flights: the judge's mean score fell from 8 to 6.5"}},
	} {
		t.Run(name, func(t *testing.T) { wantChanges(t, compare(t, replayed(c.before...), replayed(c.after...)), c.want...) })
	}
}

func TestSignificant(t *testing.T) {
	many := []results.Finding{rt.Missing("a"), rt.Missing("b"), rt.Missing("c")}
	for name, c := range map[string]struct {
		before, after []results.Run
		want          []string
	}{
		"a sure rise": {rt.Runs(1, 10, overflow), rt.Runs(9, 10, overflow),
			[]string{"regression flights: layout/overflow rose from 1 of 10 runs to 9 of 10 (p = 0.00055); in run 1, something is wrong"}},
		"a sure fall": {rt.Runs(9, 10, overflow), rt.Runs(1, 10, overflow),
			[]string{"improvement flights: layout/overflow fell from 9 of 10 runs to 1 of 10 (p = 0.00055)"}},
		"a rise that could be chance": {rt.Runs(0, 3), rt.Runs(1, 3, overflow),
			[]string{"unsettled flights: layout/overflow rose from 0 of 3 runs to 1 of 3, which could be chance; about 11 runs a scenario, here and in the baseline, would settle it"}},
		"a fall that could be chance": {rt.Runs(1, 3, overflow), rt.Runs(0, 3), nil},
		"a rule at another viewport": {rt.Runs(5, 5, overflow), rt.Runs(5, 5, rt.Finding("layout/overflow")),
			[]string{"regression flights: layout/overflow at desktop rose from 0 of 5 runs to 5 of 5 (p = 0.004); in run 1, something is wrong"}},
		"more values lost in as many runs": {rt.Runs(5, 5, many[0]), rt.Runs(5, 5, many...),
			[]string{`regression flights: fidelity/missing of more than 1 value rose from 0 of 5 runs to 5 of 5 (p = 0.004); in run 1, b: "$98" is not on the page`}},
		"lower scores": {rt.Judged(8, 9, 8, 9), rt.Judged(5, 6, 6, 5), []string{"regression flights: the judge's mean score fell from 8.5 to 5.5 (p = 0.014)"}},
	} {
		t.Run(name, func(t *testing.T) { wantChanges(t, compare(t, live(c.before...), live(c.after...)), c.want...) })
	}
}

// suite returns a record with a scenario for each count of runs that overflow.
func suite(runs int, counts ...int) *results.Record {
	record := rt.Record(lenient)
	for i, k := range counts {
		record.Scenarios = append(record.Scenarios, rt.Scenario(fmt.Sprint("s", i+1), rt.Runs(k, runs, overflow)...))
	}
	return record
}

func verdicts(record *results.Record) (all []results.Verdict) {
	for _, scenario := range record.Scenarios {
		all = append(all, scenario.Verdict)
	}
	return all
}

func TestPoolingShowsWhatNoScenarioDoes(t *testing.T) {
	after := suite(3, 2, 2, 0, 2)
	wantChanges(t, compare(t, suite(3, 0, 0, 0, 0), after),
		"regression 4 scenarios together: layout/overflow rose from 0 of 12 runs to 6 of 12 (p = 0.008), in s1, s2 and s4")
	if got := verdicts(after); !slices.Equal(got, []results.Verdict{"failed", "failed", "passed", "failed"}) || len(after.Reasons) != 1 {
		t.Errorf("verdicts %v, reasons %q", got, after.Reasons)
	}
}

func TestOneBrokenScenarioDoesNotBlameTheOthers(t *testing.T) {
	after := suite(10, 10, 2, 1)
	compare(t, suite(10, 0, 1, 1), after)
	if got := verdicts(after); !slices.Equal(got, []results.Verdict{"failed", "passed", "passed"}) {
		t.Errorf("verdicts %v", got)
	}
}

func TestWhichPolicyApplies(t *testing.T) {
	for _, c := range []struct {
		before, after func(...results.Run) *results.Record
		set, want     results.RegressionPolicy
		verdict       results.Verdict
	}{
		{replayed, replayed, "", "any", "failed"},
		{live, live, "", "significant", "passed"},
		{live, replayed, "", "significant", "passed"},
		{replayed, live, "", "significant", "passed"},
		{live, live, "any", "any", "failed"},
		{replayed, replayed, "significant", "significant", "passed"},
	} {
		after := c.after(rt.Runs(1, 3, overflow)...)
		after.Policy.Regression = c.set
		if got := compare(t, c.before(rt.Runs(0, 3)...), after).Compared[0].Policy; got != c.want || after.Verdict != c.verdict {
			t.Errorf("policy %q gives %s, want %q and %s", got, after.Verdict, c.want, c.verdict)
		}
	}
}

func TestOnlyRulesThatAreOnRegress(t *testing.T) {
	for _, name := range []string{"layout", "layout/overflow", "regression"} {
		after := replayed(rt.Runs(3, 3, overflow)...)
		after.Policy = gates.Policy(rt.Gates{name: {Level: results.Off}})
		if wantChanges(t, compare(t, replayed(rt.Runs(0, 3)...), after)); after.Verdict != results.Passed {
			t.Errorf("with %s off: %s", name, after.Verdict)
		}
	}
	// The baseline counted the rule while it was off, so turning it on is no change.
	before := replayed(rt.Runs(3, 3, overflow)...)
	before.Policy = gates.Policy(rt.Gates{"layout": {Level: results.Off}})
	wantChanges(t, compare(t, before, replayed(rt.Runs(3, 3, overflow)...)))
}

func TestNotComparable(t *testing.T) {
	sweep := results.Viewport{ID: "w320", Width: 320, Height: 800, LayoutOnly: true}
	for name, c := range map[string]struct {
		edit func(*results.Record)
		gap  string
		// regressions are the rules still caught, of the three that are new in flights.
		regressions []string
	}{
		"nothing":           {func(*results.Record) {}, "", []string{"axe/color-contrast", "fidelity/missing", "layout/overflow"}},
		"an edit":           {func(r *results.Record) { r.Scenarios[0].Hash = "other" }, "flights (v1): its prompt, data, fields, show, expect or always_added were edited", nil},
		"a removal":         {func(r *results.Record) { r.Scenarios = r.Scenarios[1:] }, "flights (v1): it was removed", nil},
		"a selection":       {func(r *results.Record) { r.Scenarios, r.LeftOut.Scenarios = r.Scenarios[1:], []string{"flights"} }, "", nil},
		"another generator": {func(r *results.Record) { r.Scenarios[0].Generator = "v2" }, "flights (v2): it is new", nil},
		"other rules":       {func(r *results.Record) { r.RulesHash = "other" }, "scored by other rules", nil},
		"a revised check":   {func(r *results.Record) { r.Catalogue[1].Revision++ }, "fidelity (revised since", []string{"axe/color-contrast", "layout/overflow"}},
		"a new rule": {func(r *results.Record) {
			r.Catalogue[5].Rules = append(r.Catalogue[5].Rules, results.Rule{ID: "layout/novel"})
			r.Scenarios[0].Runs[0].Findings[2].Rule = "layout/novel"
		}, "layout/novel (new since", []string{"axe/color-contrast", "fidelity/missing"}},
		"a new check": {func(r *results.Record) {
			r.Catalogue = append(r.Catalogue, results.Listing{ID: "brand", Revision: 1})
			r.Scenarios[0].CheckIDs = []string{"fidelity", "axe", "brand"}
			r.Scenarios[0].Runs[0].Checked, r.Scenarios[0].Runs[0].Findings[2].Rule = r.Scenarios[0].CheckIDs, "brand"
		}, "brand (new since", []string{"axe/color-contrast", "fidelity/missing"}},
		"a check that is gone": {func(r *results.Record) { r.Catalogue = r.Catalogue[:5] }, "layout, controls and flow (only in", []string{"axe/color-contrast", "fidelity/missing"}},
		"another axe":          {func(r *results.Record) { r.Versions.Axe = "5.0.0" }, "axe 4.11.0, and this result axe 5.0.0", []string{"fidelity/missing", "layout/overflow"}},
		"a resized viewport": {func(r *results.Record) { r.Viewports[1].Width = 320 }, "are not compared: mobile",
			[]string{"axe/color-contrast", "fidelity/missing"}},
		"a sweep": {func(r *results.Record) {
			r.Viewports, r.Scenarios[0].Runs[0].Findings[2].Viewports = append(r.Viewports, sweep), []string{"w320"}
		}, "are not compared: w320", []string{"axe/color-contrast", "fidelity/missing"}},
		"no viewport in common": {func(r *results.Record) { r.Viewports = []results.Viewport{sweep} }, "no viewport in common", nil},
		"an outage":             {func(r *results.Record) { r.Scenarios[0].Runs[0] = rt.Blocked("outage") }, "none of its runs could be checked", nil},
		"a new judge":           {func(r *results.Record) { r.Scenarios[0].Runs = rt.Judged(2) }, "scores are not compared", nil},
	} {
		t.Run(name, func(t *testing.T) {
			before := rt.Record(lenient, rt.Scenario("flights", rt.Run()), rt.Scenario("hotels", rt.Run()))
			after := rt.Record(lenient, rt.Scenario("flights", rt.Run(contrast, rt.Missing("a"), overflow)), rt.Scenario("hotels", rt.Run()))
			after.Policy.Regression = results.AnyChange
			c.edit(after)
			comparison := compare(t, before, after)
			var got []string
			for _, change := range comparison.Changes {
				got = append(got, change.Rule)
			}
			if !slices.Equal(got, c.regressions) {
				t.Errorf("regressions %v, want %v", got, c.regressions)
			}
			gaps, loud := fmt.Sprint(comparison.NotComparable), strings.Contains(strings.ToLower(comparison.Sentence), "not comparable")
			if !strings.Contains(gaps, c.gap) || loud != (c.gap != "") {
				t.Errorf("%s\n%s\nwant %q", comparison.Sentence, gaps, c.gap)
			}
		})
	}
}

func TestClaimsRegressOnlyAgainstABaselineThatHasThem(t *testing.T) {
	record := func(findings ...results.Finding) *results.Record {
		r := replayed(rt.Run(findings...))
		r.Scenarios[0].CheckIDs = r.Scenarios[0].Runs[0].Checked
		return r
	}
	madeUp := rt.Finding("claims/unsupported")
	if got := compare(t, record(), record(madeUp)); len(got.Changes) != 1 || got.Changes[0].Kind != results.Regression {
		t.Errorf("%+v", got)
	}
	older := replayed(rt.Run())
	older.Catalogue = slices.DeleteFunc(older.Catalogue, func(check results.Listing) bool { return check.ID == "claims" })
	got := compare(t, older, record(madeUp, overflow))
	if len(got.Changes) != 1 || got.Changes[0].Rule != overflow.Rule || !strings.Contains(fmt.Sprint(got.NotComparable), "claims (new since the baseline)") {
		t.Errorf("%+v", got)
	}
	if got := compare(t, older, replayed(rt.Run())); len(got.NotComparable) > 0 {
		t.Errorf("where claims do not apply: %+v", got.NotComparable)
	}
}

func TestAnotherBrowserIsNoted(t *testing.T) {
	after := replayed(rt.Run())
	after.Versions.Browser = "Chrome/141"
	if c := compare(t, replayed(rt.Run()), after); len(c.Compared) != 1 || !strings.Contains(fmt.Sprint(c.Notes), "Chrome/140, and this result by Chrome/141") {
		t.Errorf("%+v", c)
	}
}

func TestAdviceOnWhatWasProbablyMeant(t *testing.T) {
	advice := func(hashes ...string) string {
		runs := rt.Runs(3, 3, overflow, contrast)
		for i, hash := range hashes {
			runs[i].SourceHash = hash
		}
		return strings.Join(compare(t, live(rt.Runs(0, 3)...), live(runs...)).Notes, "\n")
	}
	if same, varied := advice("a", "a", "a"), advice("a", "a", "b"); !strings.Contains(same, `policy = "any"`) || varied != "" {
		t.Errorf("for the same page: %q; for varied ones: %q", same, varied)
	}
	renamed := compare(t, live(rt.Run()), rt.Record(lenient, rt.Scenario("flights/recorded", rt.Run())))
	if got := renamed.NotComparable[0].Sentence; !strings.Contains(got, "the baseline's v1, give its generator that name") {
		t.Errorf("for a renamed generator: %q", got)
	}
}

func TestOtherSettingsLeaveOutOnlyTheChecksThatHaveThem(t *testing.T) {
	before, after := replayed(rt.Run()), replayed(rt.Run(contrast, overflow))
	for i := range before.Catalogue {
		before.Catalogue[i].Settings, after.Catalogue[i].Settings = "usual", "usual"
	}
	after.RulesHash, after.Catalogue[3].Settings = "other", "fewer tags"
	got := compare(t, before, after)
	if len(got.Changes) != 1 || got.Changes[0].Rule != "layout/overflow" || !strings.Contains(fmt.Sprint(got.NotComparable), "axe (run with other settings") {
		t.Errorf("%+v", got)
	}
}
