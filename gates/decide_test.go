package gates_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

var (
	exception = rt.Finding("console/exception")
	overflow  = rt.Finding("layout/overflow")
	price     = rt.Missing("offers[0].price")
)

func decide(changes rt.Gates, runs ...results.Run) *results.Record {
	record := rt.Record(changes, rt.Scenario("flights", runs...))
	gates.Decide(record)
	return record
}

func rate(share float64) rt.Gates { return rt.Gates{"pass_rate": {Min: &share}} }

// gate writes out a gate of the first scenario, or "" if there is none of that name.
func gate(record *results.Record, name string) string {
	for _, g := range record.Scenarios[0].Gates {
		if g.Name == name {
			return strings.TrimSuffix(fmt.Sprintf("%s %s | %s | %s | %s", g.Level, g.Verdict, g.Value, g.Limit, g.Detail), " | ")
		}
	}
	return ""
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func violation(rule, impact string) results.Finding {
	finding := rt.Finding("axe/" + rule)
	finding.Impact = impact
	return finding
}

func blockedAt(check string, findings ...results.Finding) results.Run {
	run := rt.Run(findings...)
	run.Blockers = []results.Blocker{{Check: check, Cause: check + " crashed"}}
	return run
}

func TestEveryRuleOfTheCatalogueHasItsDefaultAndItsGate(t *testing.T) {
	for _, rule := range append(checks.Builtin().Catalogue().Rules(), gates.ScenarioRules()...) {
		if !strings.Contains(rule.ID, "/") {
			continue
		}
		record := rt.Record(nil, rt.Scenario("flights", rt.Run(rt.Finding(rule.ID))))
		record.Scenarios[0].CheckIDs = rt.Run().Checked
		gates.Decide(record)
		want(t, record.Scenarios[0].Runs[0].Findings[0].Level, rule.Level)
		want(t, record.Verdict == results.Failed, rule.Level == results.Error)
		if gate(record, results.CheckOf(rule.ID)) == "" {
			t.Errorf("%s has no gate", rule.ID)
		}
	}
}

func TestLevels(t *testing.T) {
	for name, c := range map[string]struct {
		gates   rt.Gates
		finding results.Finding
		want    results.Level
	}{
		"a check raises its rules":       {rt.Gates{"layout": {Level: "error"}}, overflow, "error"},
		"a rule outranks its check":      {rt.Gates{"layout": {Level: "error"}, "layout/overflow": {Level: "off"}}, overflow, "off"},
		"even a check that is off":       {rt.Gates{"layout": {Level: "off"}, "layout/overflow": {Level: "error"}}, overflow, "error"},
		"a critical violation":           {nil, violation("label", "critical"), "error"},
		"a serious one":                  {nil, violation("list", "serious"), "warn"},
		"with the impact lowered":        {rt.Gates{"axe": {Impact: "serious"}}, violation("list", "serious"), "error"},
		"axe at error means all":         {rt.Gates{"axe": {Level: "error"}}, violation("region", "minor"), "error"},
		"unless it has an impact":        {rt.Gates{"axe": {Level: "error", Impact: "serious"}}, violation("region", "moderate"), "warn"},
		"a named axe rule at any impact": {rt.Gates{"axe/list": {Level: "error"}}, violation("list", "minor"), "error"},
		"axe at warn":                    {rt.Gates{"axe": {Level: "warn"}}, violation("label", "critical"), "warn"},
		"axe off":                        {rt.Gates{"axe": {Level: "off"}}, violation("list", "serious"), "off"},
		"an unknown impact":              {nil, violation("list", "dire"), "error"},
		"an unknown rule":                {nil, rt.Finding("novel/rule"), "error"},
	} {
		t.Run(name, func(t *testing.T) {
			record := decide(c.gates, rt.Run(c.finding))
			want(t, record.Scenarios[0].Runs[0].Findings[0].Level, c.want)
			want(t, record.Verdict == results.Failed, c.want == results.Error)
		})
	}
}

func TestVerdicts(t *testing.T) {
	skipped := results.Run{Skipped: "interrupted"}
	fidelity := func(share float64) rt.Gates { return rt.Gates{"fidelity": {Min: &share}} }
	for name, c := range map[string]struct {
		gates rt.Gates
		runs  []results.Run
		want  results.Verdict
	}{
		"clean":                                 {nil, rt.Runs(0, 3), "passed"},
		"one lost value in a thousand runs":     {nil, rt.Runs(1, 1000, price), "failed"},
		"no runs":                               {nil, nil, "blocked"},
		"a blocked run":                         {nil, []results.Run{rt.Run(), rt.Blocked("outage")}, "blocked"},
		"a run not tested":                      {nil, []results.Run{rt.Run(), skipped}, "blocked"},
		"none tested":                           {rate(0), []results.Run{skipped}, "blocked"},
		"failed outranks blocked":               {nil, []results.Run{rt.Blocked("outage"), rt.Run(price)}, "failed"},
		"within one run too":                    {nil, []results.Run{blockedAt("axe", price)}, "failed"},
		"a crashed check that warns":            {nil, []results.Run{blockedAt("layout")}, "blocked"},
		"a crashed check that is off":           {rt.Gates{"axe": {Level: "off"}}, []results.Run{blockedAt("axe")}, "passed"},
		"off but for one rule":                  {rt.Gates{"axe": {Level: "off"}, "axe/list": {Level: "warn"}}, []results.Run{blockedAt("axe")}, "blocked"},
		"a crashed check that is unknown":       {nil, []results.Run{blockedAt("novel")}, "blocked"},
		"exactly the pass rate":                 {rate(0.7), rt.Runs(3, 10, price), "passed"},
		"one under it":                          {rate(0.7), rt.Runs(4, 10, price), "failed"},
		"two of three is not 0.67":              {rate(0.67), rt.Runs(1, 3, price), "failed"},
		"failures of different checks add up":   {rate(0.6), []results.Run{rt.Run(price), rt.Run(exception), rt.Run()}, "failed"},
		"the pass rate tolerates no outage":     {rate(0.5), []results.Run{rt.Run(), rt.Run(), rt.Blocked("outage")}, "blocked"},
		"exactly the least fidelity":            {fidelity(0.96), rt.Runs(1, 1, price), "passed"},
		"the least fidelity holds for each run": {fidelity(0.96), rt.Runs(1, 10, price, rt.Missing("b")), "failed"},
		"it tolerates no invention":             {fidelity(0.5), rt.Runs(1, 1, rt.Finding("fidelity/invented")), "failed"},
	} {
		t.Run(name, func(t *testing.T) {
			record := decide(c.gates, c.runs...)
			want(t, record.Verdict, c.want)
			want(t, len(record.Reasons) == 0, c.want == results.Passed)
		})
	}
	empty := rt.Record(nil)
	gates.Decide(empty)
	want(t, empty.Verdict, results.Blocked)
}

func TestGatesShowValueAndLimit(t *testing.T) {
	almost, noData := rt.Run(price), rt.Run()
	almost.Fidelity, noData.Fidelity = &results.Fidelity{Total: 30000, Found: 29999}, nil
	noneShown := rt.Showing()
	noneShown.Fidelity.Total, noneShown.Fidelity.Found = 0, 0
	hung := results.Run{Findings: []results.Finding{rt.Finding("page/hung")}}
	const lost = `run 1: offers[0].price: "$98" is not on the page`
	for _, c := range []struct {
		record     *results.Record
		name, want string
	}{
		{decide(nil, rt.Run()), "fidelity", "error passed | 100% in the worst run (25 of 25) | 100% in every run"},
		{decide(nil, almost), "fidelity", "error failed | 99.99% in the worst run (29999 of 30000) | 100% in every run | " + lost},
		{decide(nil, noneShown), "fidelity", "error not-tested | not tested | 100% in every run | no page shows any of the data"},
		{decide(nil, noData), "fidelity", "error not-tested | not tested | 100% in every run | the scenario has no data to look for"},
		{decide(rate(0.5), rt.Runs(1, 2, price)...), "fidelity", "error passed | 96% in the worst run (24 of 25) | 100% in 50% of runs | left to pass_rate: " + lost},
		{decide(rate(0.5), rt.Runs(1, 2, price)...), "pass_rate", "error passed | 1 of 2 runs | 50% | 1 run failed, which the limit allows"},
		{decide(rate(0.5), rt.Runs(1, 2, overflow)...), "layout", "warn failed | 1 finding | 0 | run 1: something is wrong"},
		{decide(rt.Gates{"layout": {Level: "off"}}, rt.Run(overflow)), "layout", "off not-tested | off | 0"},
		{decide(nil, rt.Run(violation("list", "serious"))), "axe", "error passed | 0 errors | 0 at critical impact or above"},
		{decide(rt.Gates{"axe": {Level: "warn"}}, rt.Run()), "axe", "warn passed | 0 findings | 0"},
		{decide(nil, blockedAt("axe")), "axe", "error blocked | unknown | 0 at critical impact or above | run 1: axe crashed"},
		{decide(nil, blockedAt("axe")), "console", "error passed | 0 errors | 0"},
		{decide(nil, hung), "layout", "warn not-tested | not tested | 0"},
		{decide(nil, rt.Run()), "regression", ""},
		{decide(rt.Gates{"regression": {Level: "error"}}, rt.Run()), "regression", `error not-tested | no baseline | 0 | make one with "uiproof baseline save", and name it with --baseline`},
		{decide(nil, rt.Run()), "consistency", ""},
	} {
		want(t, gate(c.record, c.name), c.want)
	}
}

func TestReasons(t *testing.T) {
	const lost = `offers[0].price: "$98" is not on the page (fidelity/missing)`
	want(t, decide(nil, rt.Run(price, overflow), rt.Blocked("HTTP 500"), rt.Run(price, exception)).Reasons, []string{
		"flights, runs 1 and 3: " + lost,
		"flights, run 3: something is wrong (console/exception)",
		"flights, run 2: blocked: HTTP 500",
	})
	want(t, decide(rate(0.8), rt.Runs(8, 10, price)...).Reasons, []string{
		"flights: 2 of 10 runs passed, and pass_rate asks for 80%",
		"flights, runs 1, 2, 3, 4, 5 and 3 more: " + lost,
	})

	var many []results.Finding
	for i := range 20 {
		many = append(many, rt.Missing(fmt.Sprintf("rows[%d]", i)))
	}
	want(t, decide(nil, rt.Run(many...), rt.Run(price)).Reasons[4:], []string{"flights, run 2: " + lost, "flights: 16 more errors in the report"})

	misplaced := results.Finding{Rule: "fidelity/misplaced", Path: "a.fee", Value: "$5", Message: "it is in another row"}
	outage := rt.Blocked("no browser")
	record := rt.Record(nil, rt.Scenario("a/v1", outage, outage), rt.Scenario("a/v2", rt.Run(misplaced)), rt.Scenario("b/v1", outage), rt.Scenario("b/v2", outage))
	gates.Decide(record)
	want(t, record.Reasons, []string{
		`a (v2), run 1: a.fee: it is in another row (the data has "$5") (fidelity/misplaced)`,
		"a (v1), runs 1 and 2; and runs of 2 more scenarios: blocked: no browser",
	})
}

func TestAReferenceCannotFailTheRecord(t *testing.T) {
	record := rt.Record(nil, rt.Scenario("flights/old", rt.Run(price), rt.Blocked("outage")), rt.Scenario("flights/new", rt.Run()))
	record.Reference = []string{"old"}
	gates.Decide(record)
	want(t, []results.Verdict{record.Verdict, record.Scenarios[0].Verdict}, []results.Verdict{"passed", "failed"})
}

func TestDecidingAgainLeavesNoTrace(t *testing.T) {
	runs := []results.Run{rt.Run(price, overflow), blockedAt("axe"), rt.Judged(3)[0]}
	other := rt.Gates{"fidelity": {Level: "warn"}, "axe": {Level: "off"}}
	record := decide(nil, runs...)
	record.Policy = gates.Policy(other)
	gates.Decide(record)
	want(t, record, decide(other, runs...))
	want(t, record.Verdict, results.Passed)
}

func decideShard(changes rt.Gates, planned int, runs ...results.Run) *results.Record {
	record := rt.Record(changes, rt.Scenario("flights", runs...))
	record.Shard = &results.Shard{Plan: []results.Planned{{Scenario: "flights", Generator: "v1", Runs: planned}}}
	gates.Decide(record)
	return record
}

func TestShardVerdicts(t *testing.T) {
	want(t, decideShard(nil, 9, rt.Runs(0, 3)...).Verdict, results.Passed)
	want(t, decideShard(nil, 9, rt.Runs(1, 3, price)...).Verdict, results.Failed)
	want(t, decideShard(rate(0.8), 10, rt.Runs(3, 3, price)...).Verdict, results.Failed)
	want(t, decideShard(rate(0.8), 10, rt.Runs(2, 3, price)...).Reasons,
		[]string{`flights: gate pass_rate: only "uiproof merge" can decide this, with the other shards`})
	want(t, decideShard(nil, 9, rt.Judged(1)...).Verdict, results.Passed)
	want(t, decideShard(rt.Gates{"judge": {Level: "error"}}, 9, rt.Judged(1)...).Verdict, results.Blocked)

	record := decideShard(nil, 1, rt.Run())
	record.Baseline = &results.BaselineComparison{}
	gates.Decide(record)
	want(t, record.Verdict, results.Blocked)
}

func TestNoShardContradictsTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		level := []results.Level{"warn", "error"}[random.IntN(2)]
		changes := rt.Gates{"pass_rate": {Min: new(float64(random.IntN(11)) / 10)}, "judge": {Level: level}}
		runs := make([]results.Run, 2+random.IntN(9))
		for i := range runs {
			runs[i] = []results.Run{rt.Run(), rt.Run(), rt.Run(), rt.Run(price)}[random.IntN(4)]
			runs[i].Judgement = &results.Judgement{Score: float64(4 + random.IntN(6))}
		}
		cut := 1 + random.IntN(len(runs)-1)
		parts := []results.Verdict{decideShard(changes, len(runs), runs[:cut]...).Verdict, decideShard(changes, len(runs), runs[cut:]...).Verdict}
		whole := decide(changes, runs...).Verdict
		if slices.Contains(parts, results.Failed) && whole != results.Failed || parts[0] == results.Passed && parts[1] == results.Passed && whole != results.Passed {
			t.Fatalf("shards %v, but the whole %s", parts, whole)
		}
	}
}

func TestAFindingOnTheWholePageNamesNoElement(t *testing.T) {
	finding := exception
	finding.Element = "html"
	want(t, decide(nil, rt.Run(finding)).Reasons, []string{"flights, run 1: something is wrong (console/exception)"})
}
