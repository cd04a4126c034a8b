package aggregate_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

var (
	price    = rt.Missing("price")
	overflow = rt.Finding("layout/overflow")
)

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func decided(all ...results.Scenario) *results.Record {
	record := rt.Record(nil, all...)
	gates.Decide(record)
	return record
}

func sumUp(runs ...results.Run) results.Aggregates {
	return aggregate.Scenario(decided(rt.Scenario("flights", runs...)).Scenarios[0].Runs)
}

func TestTheWorstRunOfPagesThatMayChoose(t *testing.T) {
	run := rt.Run(price)
	run.Fidelity.Coverage = rt.Showing("price").Fidelity.Coverage
	want(t, sumUp(run).Worst.Sentence, "the worst is run 1, with 1 error; 24 of its 25 checked values are right")
}

func TestScenario(t *testing.T) {
	unseen := price
	unseen.Rule = "fidelity/unseen"
	runs := append(rt.Runs(0, 8), rt.Blocked("outage"), rt.Run(rt.Missing("fee"), price, overflow), rt.Run(price, unseen))
	got := sumUp(runs...)
	want(t, got.PassRate.Sentence, "8 of 10 runs passed; with 95% confidence the pass rate is 49–95%")
	want(t, got.Streak.Sentence, "the chance that 5 generations in a row all pass is 2–75%, estimated at 22%")
	want(t, got.Worst.Sentence, "the worst is run 10, with 2 errors and 1 warning; it shows 23 of 25 values")
	want(t, []string{got.Lost[0].Sentence, got.Lost[1].Sentence}, []string{`price ("$98") was lost in 2 of 10 runs`, `fee ("$98") was lost in 1 of 10 runs`})
}

func TestSmallAndLargeSamples(t *testing.T) {
	want(t, sumUp(rt.Blocked("outage")), results.Aggregates{})
	one := sumUp(rt.Run())
	want(t, one, results.Aggregates{PassRate: one.PassRate})
	want(t, sumUp(rt.Runs(0, 3)...).Streak.Sentence, "the chance that 3 generations in a row all pass is 8–100%")
	want(t, sumUp(rt.Runs(1, 1000, price)...).PassRate.Text, "999 of 1000 (99–99.98%)")
	crashed := results.Run{Findings: []results.Finding{rt.Finding("page/crashed")}}
	want(t, sumUp(rt.Run(price, rt.Missing("fee")), crashed).Worst.Run, 2)
}

func TestSimilarity(t *testing.T) {
	for mean, structure := range map[float64]map[string]int{1: {"ul>li": 3, "body>ul": 1}, 0.5: {"ul>li": 7, "body>ul": 1}, 0: {"tr>td": 9}} {
		runs := rt.Runs(0, 2)
		runs[0].Structure, runs[1].Structure = map[string]int{"ul>li": 3, "body>ul": 1}, structure
		want(t, sumUp(runs...).Similarity.Mean, mean)
	}
}

// board compares generators, each given as the number of runs of four that have the finding in each scenario.
func board(finding results.Finding, reference []string, generators ...[]int) *results.Leaderboard {
	var all []results.Scenario
	for g, counts := range generators {
		for s, k := range counts {
			all = append(all, rt.Scenario(fmt.Sprintf("s%d/v%d", s+1, g+1), rt.Runs(k, 4, finding)...))
		}
	}
	record := decided(all...)
	record.Reference = reference
	return aggregate.Leaderboard(record)
}

func TestConclusions(t *testing.T) {
	want(t, board(price, nil, []int{1}), nil)
	want(t, board(price, nil, []int{3, 3}, []int{0, 0}).Sentence, "v2 is better than v1: 8 of 8 runs passed, against 2 of 8 (p = 0.01).")
	want(t, board(price, []string{"v1"}, []int{0, 0}, []int{3, 3}).Sentence, "v2 is worse than v1: 2 of 8 runs passed, against 8 of 8 (p = 0.01).")
	want(t, board(price, nil, []int{1, 1}, []int{0, 0}).Sentence, "v2 and v1 are not distinguishable by pass rate at this number of runs: "+
		"8 of 8 runs passed, against 6 of 8. If that gap is real, about 10 runs a scenario would show it.")
	want(t, board(price, nil, []int{4, 0}, []int{0, 4}).Conclusions[0].Outcome, results.Indistinguishable)
	want(t, board(overflow, nil, []int{4, 4}, []int{0, 0}).Sentence, "v2 and v1 are not distinguishable by pass rate at this number of runs: "+
		"8 of 8 runs passed, against 8 of 8. v2 is better than v1 on layout: findings in 0 of 8 runs, against 8 of 8 (p = 0.00041).")
	want(t, board(price, []string{"v2"}, []int{4, 4}, []int{0, 0}, []int{1, 0}).Sentence,
		"v2, with 8 of 8 runs passed, is better than v1, and not distinguishable from v3 at this number of runs.")
}

func TestClaimsRankGeneratorsWithEqualPassRates(t *testing.T) {
	madeUp := rt.Finding("claims/unsupported")
	ranking := func(record *results.Record) (rows []string) {
		for _, s := range aggregate.Leaderboard(record).Standings {
			rows = append(rows, s.Generator+": "+s.Claims.Text)
		}
		return rows
	}
	record := decided(rt.Scenario("a/failing", rt.Run(price)), rt.Scenario("a/twice", rt.Run(madeUp, madeUp)),
		rt.Scenario("a/once", rt.Run(madeUp)), rt.Scenario("a/never", rt.Run(overflow)))
	want(t, ranking(record), []string{"never: 0 a run", "once: 1 a run", "twice: 2 a run", "failing: 0 a run"})
	record.Policy = gates.Policy(rt.Gates{madeUp.Rule: {Level: results.Off}})
	gates.Decide(record)
	want(t, ranking(record), []string{"twice: 0 a run", "once: 0 a run", "never: 0 a run", "failing: 0 a run"})
}

func TestEqualGeneratorsAreRarelyToldApart(t *testing.T) {
	random, told := rand.New(rand.NewPCG(4, 4)), 0
	const boards = 500
	for range boards {
		generators := make([][]int, 3)
		for g := range generators {
			// The scenarios differ in how hard they are, and the generators do not.
			generators[g] = make([]int, 5)
			for i := range 5 * 4 {
				if s := i % 5; random.Float64() < 0.15*float64(s+1) {
					generators[g][s]++
				}
			}
		}
		if sentence := fmt.Sprint(board(price, nil, generators...).Conclusions); strings.Contains(sentence, " than ") {
			told++
		}
	}
	if told > boards/20 {
		t.Errorf("%d of %d", told, boards)
	}
}

func TestStandingsCountOnlySharedScenarios(t *testing.T) {
	runs := []results.Run{rt.Run(), rt.Run(price, overflow, rt.Finding("axe/list")), rt.Run(), rt.Blocked("outage")}
	for i, latency := range []int64{1000, 2400, 60000} {
		runs[i].Generation = &results.Generation{LatencyMS: latency, InputTokens: 100, OutputTokens: 900, Cost: new(0.00123)}
	}
	edited := rt.Scenario("edited/v2", rt.Run())
	edited.Hash = "other"
	got := aggregate.Leaderboard(decided(
		rt.Scenario("flights/v1", runs...), rt.Scenario("flights/v2", rt.Judged(7, 8)...),
		rt.Scenario("edited/v1", rt.Run(price)), edited, rt.Scenario("own/v1", rt.Run(price)),
		rt.Scenario("down/v1", rt.Run()), rt.Scenario("down/v2", rt.Blocked("outage"))))
	var rows []string
	for _, s := range got.Standings {
		row := s.Generator + ": " + s.PassRate.Text
		for _, figure := range []*results.Figure{s.Fidelity, s.Axe, s.Layout, s.Judge, s.Latency, s.Tokens, s.Cost} {
			if row += " |"; figure != nil {
				row += " " + figure.Text
			}
		}
		rows = append(rows, row)
	}
	want(t, rows, []string{
		"v2: 2 of 2 (34–100%) | 100% | 0 a run | 0 a run | 7.5 | | |",
		"v1: 2 of 3 (20–94%) | 98.66% | 0.33 a run | 0.33 a run | | 2.4 s | 1000 a run | 0.00123 a run",
	})
	want(t, []int{len(got.Matchups), got.Matchups[0].Sides[0].Run, got.Matchups[0].Sides[1].Run}, []int{1, 1, 2})
	want(t, got.NotComparable, []results.NotComparable{
		{Scenario: "edited", Sentence: "edited: its prompt, data, fields, show, expect or always_added differ between v1 and v2"},
		{Scenario: "own", Sentence: "own: v2 did not run it"},
		{Scenario: "down", Sentence: "down: no run of v2 could be checked"},
	})
	want(t, aggregate.Leaderboard(decided(rt.Scenario("a/v1", rt.Run()), rt.Scenario("b/v2", rt.Run()))).Standings, nil)
}

func TestOpinions(t *testing.T) {
	pair := [2]string{"v1", "v2"}
	want(t, aggregate.Opinions([]results.Preference{{Generators: pair, Winner: "v2"}, {Generators: pair}, {Generators: pair, Error: "HTTP 500"}}),
		[]string{"Of 3 pairs of pages, the judge preferred v1 in 0, v2 in 1 and neither in 1; it gave no answer on 1."})
}
