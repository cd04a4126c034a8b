package gates_test

import (
	"testing"

	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

var (
	enforceJudge       = rt.Gates{"judge": {Level: results.Error}}
	enforceConsistency = rt.Gates{"consistency": {Level: results.Error}}
)

func withOutage(scores ...float64) []results.Run {
	runs := rt.Judged(append(scores, 0)...)
	runs[len(scores)].Judgement.Error = "HTTP 500"
	return runs
}

func TestJudgeGates(t *testing.T) {
	for name, c := range map[string]struct {
		gates      rt.Gates
		runs       []results.Run
		gate, want string
		verdict    results.Verdict
	}{
		"exactly the limit": {enforceJudge, rt.Judged(5, 7), "judge", "error passed | mean 6 over 2 runs | mean of 6 or more", "passed"},
		"a low mean warns": {nil, rt.Judged(5, 6.99), "judge",
			"warn failed | mean 5.99 over 2 runs | mean of 6 or more | the judge's mean score is 5.99, under the limit of 6", "passed"},
		"or fails if enforced": {rt.Gates{"judge": {Level: "error", Min: new(8.5)}}, rt.Judged(8), "judge",
			"error failed | mean 8 over 1 run | mean of 8.5 or more | the judge's mean score is 8, under the limit of 8.5", "failed"},
		"an outage is no zero":     {nil, withOutage(8), "judge", "warn blocked | mean 8 over 1 run | mean of 6 or more | run 2 has no score: HTTP 500", "passed"},
		"and blocks if enforced":   {enforceJudge, withOutage(), "judge", "error blocked | no score | mean of 6 or more | run 1 has no score: HTTP 500", "blocked"},
		"a score that could count": {enforceJudge, withOutage(4), "judge", "error blocked | mean 4 over 1 run | mean of 6 or more | run 2 has no score: HTTP 500", "blocked"},
		"one that could not": {enforceJudge, withOutage(2, 2), "judge",
			"error failed | mean 2 over 2 runs | mean of 6 or more | the judge's mean score is 2, under the limit of 6", "failed"},
		"a run that was passed over": {enforceJudge, append(rt.Judged(8), rt.Run()), "judge",
			"error blocked | mean 8 over 1 run | mean of 6 or more | run 2 was not judged", "blocked"},
		"off":             {rt.Gates{"judge": {Level: "off"}}, withOutage(1), "judge", "off not-tested | off | mean of 6 or more", "passed"},
		"a narrow spread": {enforceConsistency, rt.Judged(7, 8, 9), "consistency", "error passed | deviation 1 over 3 runs | deviation of 1.5 or less", "passed"},
		"no spread":       {enforceConsistency, rt.Judged(8, 8), "consistency", "error passed | deviation 0 over 2 runs | deviation of 1.5 or less", "passed"},
		"a wide one warns": {nil, rt.Judged(6, 8, 10), "consistency",
			"warn failed | deviation 2 over 3 runs | deviation of 1.5 or less | the judge's scores range from 6 to 10; their standard deviation is 2, over the limit of 1.5", "passed"},
		"one score has none":           {nil, rt.Judged(8), "consistency", "warn not-tested | not tested | deviation of 1.5 or less | it needs at least two scores", "passed"},
		"which blocks if enforced":     {enforceConsistency, rt.Judged(8), "consistency", "error blocked | not tested | deviation of 1.5 or less | it needs at least two scores; raise runs", "blocked"},
		"no judge at all":              {enforceJudge, rt.Runs(0, 2), "judge", "error blocked | no score | mean of 6 or more | run 1 was not judged", "blocked"},
		"no judge for a spread":        {enforceConsistency, rt.Runs(0, 2), "consistency", "error blocked | not tested | deviation of 1.5 or less | run 1 was not judged", "blocked"},
		"no judge, and none asked for": {nil, rt.Runs(0, 2), "judge", "", "passed"},
		"a spread with a score missing": {enforceConsistency, withOutage(8, 8), "consistency",
			"error blocked | deviation 0 over 2 runs | deviation of 1.5 or less | run 3 has no score: HTTP 500", "blocked"},
	} {
		t.Run(name, func(t *testing.T) {
			record := decide(c.gates, c.runs...)
			want(t, gate(record, c.gate), c.want)
			want(t, record.Verdict, c.verdict)
			want(t, record.Scenarios[0].Verdict, c.verdict)
			for _, run := range record.Scenarios[0].Runs {
				want(t, run.Verdict, results.Passed)
			}
		})
	}
}

func TestJudgeReasons(t *testing.T) {
	want(t, decide(enforceJudge, rt.Judged(3)...).Reasons, []string{"flights: the judge's mean score is 3, under the limit of 6"})
	want(t, decide(enforceJudge, withOutage(9)...).Reasons, []string{"flights: gate judge is enforced, and run 2 has no score: HTTP 500"})
	want(t, decide(enforceConsistency, rt.Judged(6, 10)...).Verdict, results.Failed)
}

func TestTheJudgeLiftsNoFinding(t *testing.T) {
	run := rt.Run(price)
	run.Judgement = &results.Judgement{Score: 10}
	want(t, decide(enforceJudge, run).Verdict, results.Failed)
}
