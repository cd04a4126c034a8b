package gates_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func scored(changes rt.Gates, run results.Run) results.Run {
	run.Findings = slices.Clone(run.Findings)
	gates.DecideRun(gates.Policy(changes), &run)
	return run
}

func TestTheFormula(t *testing.T) {
	thin := rt.Showing("offers[].name")
	thin.Fidelity.Found, thin.Fidelity.Total = 2, 2
	for name, c := range map[string]struct {
		changes rt.Gates
		run     results.Run
		want    float64
	}{
		"no finding":                {nil, rt.Run(), 1},
		"a layout warning":          {nil, rt.Run(overflow), 0.9545},
		"with more weight":          {rt.Gates{"layout": {Weight: new(1.0)}, "layout/overflow": {Weight: new(5.0)}}, rt.Run(overflow), 0.75},
		"switched off":              {rt.Gates{"layout": {Level: results.Off}}, rt.Run(overflow), 1},
		"one of 25 values missing":  {nil, rt.Run(price), 0.2352},
		"an error that weighs none": {rt.Gates{"console": {Weight: new(0.0)}}, rt.Run(exception), 0.49},
		"two values of 700":         {nil, thin, 0.6667},
		"an empty page":             {nil, rt.Run(rt.Finding("page/blank")), 0},
		"an apology or the payload": {nil, rt.Run(rt.Finding("fidelity/no-answer")), 0},
	} {
		if got := scored(c.changes, c.run).Score; got == nil || *got != c.want {
			t.Errorf("%s: got %v, want %v", name, *got, c.want)
		}
	}
	if got := scored(nil, rt.Blocked("down")).Score; got != nil {
		t.Errorf("a blocked run scores %v", *got)
	}
}

func TestAFindingNeverRaisesTheScoreAndEveryFailureScoresUnderEveryPass(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(20, 20)), checks.Builtin().Catalogue().Rules()
	for range 200 {
		changes := rt.Gates{"fidelity": {Min: new([]float64{1, 0.9, 0}[random.IntN(3)])}, "score": {Min: new([]float64{0, 0.8}[random.IntN(2)])}}
		for range 6 {
			changes[rules[random.IntN(len(rules))].ID] = scenarios.Gate{Weight: new(float64(random.IntN(4) * random.IntN(10))),
				Level: []results.Level{"", results.Error, results.Warn, results.Off}[random.IntN(4)]}
		}
		bestFailed, worstPassed := -1.0, 2.0
		for range 5 {
			var findings []results.Finding
			for before := 1.0; len(findings) < 8; findings = append(findings, rt.Finding(rules[random.IntN(len(rules))].ID)) {
				run := scored(changes, rt.Run(findings...))
				if *run.Score > before || *run.Score < 0 {
					t.Fatalf("%v raises the score from %v to %v", findings, before, *run.Score)
				}
				if before = *run.Score; run.Verdict == results.Failed {
					bestFailed = max(bestFailed, before)
				} else {
					worstPassed = min(worstPassed, before)
				}
			}
		}
		if bestFailed >= worstPassed {
			t.Fatalf("a failure scores %v, and a pass %v", bestFailed, worstPassed)
		}
	}
}

func TestTheScoreDecidesOnlyUnderItsGate(t *testing.T) {
	if record := decide(nil, rt.Run(overflow)); record.Verdict != results.Passed || gate(record, "score") != "" {
		t.Errorf("with no gate: %s", record.Verdict)
	}
	record := decide(rt.Gates{"score": {Min: new(0.96)}}, rt.Run(), rt.Run(overflow))
	if got := gate(record, "score"); got != "error failed | 0.95 in the worst run | 0.96 or more | too low in 1 run" ||
		!slices.Equal(record.Reasons, []string{"flights, run 2: the score is 0.95, and the gate asks for 0.96"}) {
		t.Errorf("%s, %q", got, record.Reasons)
	}
}
