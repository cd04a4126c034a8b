package baseline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

// fault is a rule of a simulated generator, with the share of runs in which it fires.
type fault struct {
	finding results.Finding
	rate    float64
}

var faults = []fault{
	{rt.Missing("offers[0].price"), 0.10},
	{rt.Finding("axe/color-contrast"), 0.10},
	{rt.Finding("layout/overflow", "mobile"), 0.07},
	{rt.Finding("console/exception"), 0.05},
}

// shift changes the rate of the first fault in the first scenarios.
type shift struct {
	scenarios int
	rate      float64
}

// generate samples ten scenarios. No run fails the build by itself, so only a regression can.
func generate(random *rand.Rand, runs int, change shift, scatter bool) *results.Record {
	record := rt.Record(rt.Gates{"pass_rate": {Min: new(0.0)}})
	for s := range 10 {
		samples := make([]results.Run, runs)
		for i := range samples {
			var findings []results.Finding
			for f, fault := range faults {
				if f == 0 && s < change.scenarios {
					fault.rate = change.rate
				}
				if random.Float64() >= fault.rate {
					continue
				}
				if scatter {
					fault.finding.Viewports = [][]string{{"desktop"}, {"mobile"}, {"desktop", "mobile"}}[random.IntN(3)]
				}
				findings = append(findings, fault.finding)
			}
			samples[i] = rt.Run(findings...)
		}
		record.Scenarios = append(record.Scenarios, rt.Scenario(fmt.Sprint("s", s), samples...))
	}
	return record
}

func chooseFields(random *rand.Rand, record *results.Record) {
	for _, scenario := range record.Scenarios {
		for _, run := range scenario.Runs {
			var shown []string
			for field := range 10 {
				if random.IntN(2) == 0 {
					shown = append(shown, fmt.Sprint(scenario.ID, "[].", field))
				}
			}
			run.Fidelity.Coverage = rt.Showing(shown...).Fidelity.Coverage
		}
	}
}

// simulation is a history of builds, each with a new baseline and a new result.
type simulation struct {
	name   string
	runs   int
	change shift
	// scatter puts each finding at random viewports, which adds tests to the family.
	scatter bool
	// choosy gives each page ten fields that it shows or not by the toss of a coin.
	choosy bool
	policy results.RegressionPolicy
	// least and most bound the share of builds that are to fail.
	least, most float64
}

var promised = []simulation{
	{name: "unchanged", runs: 3, most: 0.05},
	{name: "unchanged", runs: 10, most: 0.05},
	{name: "unchanged with varying fields", runs: 3, choosy: true, most: 0.05},
	{name: "one scenario to 100%", runs: 10, change: shift{1, 1}, least: 0.95, most: 1},
	{name: "all scenarios to 50%", runs: 3, change: shift{10, 0.5}, least: 0.90, most: 1},
}

func (s simulation) String() string { return fmt.Sprintf("%s, N=%d", s.name, s.runs) }

// failures returns the share of builds that fail, through the baseline's file and the gates.
func (s simulation) failures(t testing.TB, builds int) float64 {
	random, failed := rand.New(rand.NewPCG(2026, uint64(s.runs))), 0
	for range builds {
		before, after := generate(random, s.runs, shift{}, s.scatter), generate(random, s.runs, s.change, s.scatter)
		if s.choosy {
			chooseFields(random, before)
			chooseFields(random, after)
		}
		after.Policy.Regression = s.policy
		changes := compare(t, before, after).Changes
		// A shift counts as caught only if its own rule is blamed, in a scenario where it moved.
		blamed := s.change.scenarios == 0 || slices.ContainsFunc(changes, func(change results.Change) bool {
			return change.Kind == results.Regression && change.Rule == faults[0].finding.Rule &&
				(s.change.scenarios == 10 || slices.Contains(change.Scenarios, "s0"))
		})
		if after.Verdict == results.Failed && blamed {
			failed++
		}
	}
	return float64(failed) / float64(builds)
}

func TestSlowSimulation(t *testing.T) {
	slow.OnlyWhole(t)
	for _, s := range promised {
		t.Run(s.String(), func(t *testing.T) {
			t.Parallel()
			if share := s.failures(t, 1000); share < s.least || share > s.most {
				t.Errorf("%v of builds fail, want between %v and %v", share, s.least, s.most)
			}
		})
	}
}

// BenchmarkSimulation gives the figures of docs/gates.md.
func BenchmarkSimulation(b *testing.B) {
	for _, s := range slices.Concat(promised, []simulation{
		{name: "unchanged at random viewports", runs: 10, scatter: true},
		{name: "unchanged with varying fields", runs: 10, choosy: true},
		{name: "one scenario to 100% with varying fields", runs: 3, choosy: true, change: shift{1, 1}},
		{name: "one scenario to 100% with varying fields", runs: 10, choosy: true, change: shift{1, 1}},
		{name: "all scenarios to 50% with varying fields", runs: 3, choosy: true, change: shift{10, 0.5}},
		{name: "all scenarios to 50% with varying fields", runs: 10, choosy: true, change: shift{10, 0.5}},
		{name: "unchanged by any", runs: 3, policy: results.AnyChange},
		{name: "all scenarios to 50%", runs: 10, change: shift{10, 0.5}},
		{name: "one scenario to 100%", runs: 3, change: shift{1, 1}},
		{name: "one scenario to 50%", runs: 3, change: shift{1, 0.5}},
		{name: "one scenario to 50%", runs: 10, change: shift{1, 0.5}},
	}) {
		b.Run(s.String(), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*s.failures(b, 5000), "%failed")
			}
		})
	}
}

func BenchmarkThousandScenarios(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var sides [2]*results.Record
	for i := range sides {
		sides[i] = rt.Record(nil)
		for s := range 1000 {
			scenario := generate(random, 10, shift{}, true).Scenarios[0]
			scenario.ID = fmt.Sprint("s", s)
			sides[i].Scenarios = append(sides[i].Scenarios, scenario)
		}
	}
	for b.Loop() {
		compare(b, sides[0], sides[1])
	}
}
