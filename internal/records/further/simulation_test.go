package further_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/internal/records/further"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

var (
	faults = []results.Finding{rt.Missing("offers[0].price"), rt.Finding("axe/color-contrast"), rt.Finding("layout/overflow", "mobile"), rt.Finding("console/exception")}
	usual  = []float64{0.10, 0.10, 0.07, 0.05}
)

const firstRuns, maxRuns = 3, 12

// world is a generator whose faults fire at some rates, but for the first fault in the first scenarios.
type world struct {
	rates   []float64
	shifted int
	to      float64
	// together makes the faults of a run go with each other.
	together bool
}

func (w world) sample(random *rand.Rand, scenario *results.Scenario, at, runs int) {
	for len(scenario.Runs) < runs {
		var findings []results.Finding
		luck := random.Float64()
		for f, rate := range w.rates {
			if f == 0 && at < w.shifted {
				rate = w.to
			}
			if !w.together {
				luck = random.Float64()
			}
			if luck < rate {
				findings = append(findings, faults[f])
			}
		}
		run := rt.Run(findings...)
		run.Index, run.Further = len(scenario.Runs)+1, len(scenario.Runs) >= firstRuns
		scenario.Runs = append(scenario.Runs, run)
	}
}

// build samples some scenarios of each world as a run does, and returns the share of its first samples that it took.
func build(random *rand.Rand, scenarios, most int, accepted *baseline.Baseline, worlds ...world) (*results.Record, float64) {
	record := rt.Record(rt.Gates{"pass_rate": {Min: new(0.0)}}) // only a regression can fail it
	for i := range scenarios * len(worlds) {
		scenario := rt.Scenario(fmt.Sprintf("s%d/v%d", i/len(worlds), i%len(worlds)))
		scenario.MaxRuns = most
		worlds[i%len(worlds)].sample(random, &scenario, i/len(worlds), firstRuns)
		record.Scenarios = append(record.Scenarios, scenario)
	}
	wanted := further.Wanted(record, accepted)
	for i := range record.Scenarios {
		if scenario := &record.Scenarios[i]; wanted[further.Series{Scenario: scenario.ID, Generator: scenario.Generator}] {
			worlds[i%len(worlds)].sample(random, scenario, i/len(worlds), most)
		}
	}
	if accepted != nil {
		record.Baseline = accepted.Compare(record)
	}
	gates.Decide(record)
	return record, 1 + float64(len(wanted)*(most-firstRuns))/float64(len(record.Scenarios)*firstRuns)
}

// simulation is a history of builds. Each has a new baseline, or else compares two generators.
type simulation struct {
	name      string
	scenarios int
	world     world
	compares  bool
	// least and most bound the share of builds that fail or conclude, and samples the share of the first samples that is taken.
	least, most, samples float64
}

var promised = []simulation{
	{name: "unchanged", scenarios: 10, world: world{rates: usual}, most: 0.05, samples: 1.4},
	{name: "one scenario to 100%", scenarios: 10, world: world{rates: usual, shifted: 1, to: 1}, least: 0.90, most: 1, samples: 2},
	{name: "one scenario to 100%, beside a rule that always fires", scenarios: 10, world: world{rates: []float64{0.1, 1}, shifted: 1, to: 1}, least: 0.90, most: 1, samples: 2},
	{name: "unchanged at 85%", scenarios: 10, world: world{rates: []float64{0.85, 0.85, 0.85, 0.85}}, most: 0.05, samples: 4},
	{name: "two alike", scenarios: 5, world: world{rates: []float64{0.3}}, compares: true, most: 0.05, samples: 4},
}

func (s simulation) run(t testing.TB, builds, most int) (share, samples float64) {
	random, before := rand.New(rand.NewPCG(2026, 12)), s.world
	before.shifted = 0
	for range builds {
		var told bool
		var took float64
		if s.compares {
			var record *results.Record
			record, took = build(random, s.scenarios, most, nil, before, s.world)
			told = aggregate.Leaderboard(record).Conclusions[0].Outcome != results.Indistinguishable
		} else {
			told, took = s.regresses(t, random, before, most)
		}
		if samples += took; told {
			share++
		}
	}
	return share / float64(builds), samples / float64(builds)
}

// regresses counts a shift as caught only if its own rule is blamed, in a scenario where it moved.
func (s simulation) regresses(t testing.TB, random *rand.Rand, before world, most int) (bool, float64) {
	first, _ := build(random, s.scenarios, most, nil, before)
	accepted, err := baseline.Accept(first)
	if err == nil {
		accepted, err = baseline.Parse(accepted.Encode())
	}
	if err != nil {
		t.Fatal(err)
	}
	record, took := build(random, s.scenarios, most, accepted, s.world)
	blamed := s.world.shifted == 0 || slices.ContainsFunc(record.Baseline.Changes, func(change results.Change) bool {
		return change.Kind == results.Regression && change.Rule == faults[0].Rule && (s.world.shifted > 1 || slices.Contains(change.Scenarios, "s0"))
	})
	return record.Verdict == results.Failed && blamed, took
}

func TestSlowSimulation(t *testing.T) {
	slow.OnlyWhole(t)
	for _, s := range promised {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			if share, samples := s.run(t, 400, maxRuns); share < s.least || share > s.most || samples > s.samples {
				t.Errorf("%v of builds tell, with %v times the samples", share, samples)
			}
		})
	}
}

// BenchmarkSimulation gives the figures of docs/gates.md and docs/comparing.md.
func BenchmarkSimulation(b *testing.B) {
	all := slices.Concat(promised, []simulation{
		{name: "all scenarios to 50%", scenarios: 10, world: world{rates: usual, shifted: 10, to: 0.5}},
		{name: "one scenario to 50%", scenarios: 10, world: world{rates: usual, shifted: 1, to: 0.5}},
		{name: "30% against 60%", scenarios: 5, world: world{rates: []float64{0.3}, shifted: 5, to: 0.6}, compares: true},
	})
	for _, rate := range []float64{0.3, 0.5, 0.7, 0.95} {
		all = append(all, simulation{name: fmt.Sprint("unchanged at ", rate), scenarios: 10, world: world{rates: []float64{rate, rate, rate, rate}}})
	}
	all = append(all, simulation{name: "unchanged with faults that go together", scenarios: 10, world: world{rates: []float64{0.6, 0.7, 0.8, 0.9}, together: true}})
	for _, s := range all {
		for _, most := range map[bool][]int{true: {0, maxRuns}, false: {maxRuns}}[s.compares] {
			b.Run(fmt.Sprint(s.name, ", max_runs=", most), func(b *testing.B) {
				for b.Loop() {
					share, samples := s.run(b, 5000, most)
					b.ReportMetric(100*share, "%told")
					b.ReportMetric(samples, "×samples")
				}
			})
		}
	}
}
