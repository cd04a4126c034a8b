package gates

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const topScore = 10

// judgedGenerators returns the generators whose pages were put to a judge.
func judgedGenerators(record *results.Record) map[string]bool {
	judged := map[string]bool{}
	for _, scenario := range record.Scenarios {
		if slices.ContainsFunc(scenario.Runs, func(run results.Run) bool { return run.Judgement != nil }) {
			judged[scenario.Generator] = true
		}
	}
	return judged
}

// unscored counts the runs that should have a score and have none, and says why the first has none.
// A run that did not pass may have had no page to show to the judge.
func (s sample) unscored() (n int, cause string) {
	for _, run := range slices.Backward(s.runs) {
		switch {
		case run.Judgement != nil && run.Judgement.Error != "":
			n, cause = n+1, fmt.Sprintf("run %d has no score: %s", run.Index, run.Judgement.Error)
		case run.Judgement == nil && run.Verdict == results.Passed:
			n, cause = n+1, fmt.Sprintf("run %d was not judged", run.Index)
		}
	}
	return n, cause
}

// judgeGate fails only when the mean is too low whatever the missing scores would have been.
func (s sample) judgeGate() results.Gate {
	gate := results.Gate{Name: "judge", Level: s.policy.Level("judge"), Verdict: results.Passed,
		Value: "no score", Limit: fmt.Sprintf("mean of %v or more", s.policy.JudgeMin)}
	scores := observed.Scores(s.runs)
	if len(scores) > 0 {
		gate.Value = fmt.Sprintf("mean %s over %s", words.Down(stats.Mean(scores)), words.Count(len(scores), "run"))
	}
	missing, cause := s.unscored()
	atBest := slices.Concat(scores, slices.Repeat([]float64{topScore}, missing))
	switch {
	case gate.Level == results.Off:
		return off(gate)
	case s.planned > len(s.runs):
		return undecided(gate)
	case len(scores) > 0 && stats.Mean(atBest) < s.policy.JudgeMin-1e-9:
		gate.Verdict = results.Failed
		gate.Detail = fmt.Sprintf("the judge's mean score is %s, under the limit of %v", words.Down(stats.Mean(scores)), s.policy.JudgeMin)
	case missing > 0:
		gate.Verdict, gate.Detail = results.Blocked, cause
	case len(scores) == 0:
		gate.Verdict = results.NotTested
	}
	return gate
}

func (s sample) consistencyGate() results.Gate {
	gate := results.Gate{Name: "consistency", Level: s.policy.Level("consistency"), Verdict: results.Passed,
		Value: "not tested", Limit: fmt.Sprintf("deviation of %v or less", s.policy.ConsistencyMax)}
	scores := observed.Scores(s.runs)
	if len(scores) > 1 {
		gate.Value = fmt.Sprintf("deviation %s over %d runs", words.Up(stats.Deviation(scores)), len(scores))
	}
	missing, cause := s.unscored()
	switch {
	case gate.Level == results.Off:
		return off(gate)
	case s.planned > len(s.runs):
		return undecided(gate)
	case missing > 0:
		gate.Verdict, gate.Detail = results.Blocked, cause
	case len(scores) == 1 && gate.Level == results.Error:
		gate.Verdict, gate.Detail = results.Blocked, "it needs at least two scores; raise runs"
	case len(scores) < 2:
		gate.Verdict, gate.Detail = results.NotTested, "it needs at least two scores"
	case stats.Deviation(scores) > s.policy.ConsistencyMax+1e-9:
		gate.Verdict = results.Failed
		gate.Detail = fmt.Sprintf("the judge's scores range from %s to %s; their standard deviation is %s, over the limit of %v",
			words.Down(slices.Min(scores)), words.Down(slices.Max(scores)), words.Up(stats.Deviation(scores)), s.policy.ConsistencyMax)
	}
	return gate
}
