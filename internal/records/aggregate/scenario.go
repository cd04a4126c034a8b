// Package aggregate sums up decided runs: each scenario by itself, and generators side by side.
//
// Runs that were blocked or not tested say nothing about a generator, so they are in no figure.
// Nothing here changes a verdict.
package aggregate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const (
	// longestStreak is the length of a streak, if there are as many runs.
	longestStreak = 5
	// likenedRuns is the most runs whose structures are compared, since each is set beside every other.
	likenedRuns = 100
)

// Scenario sums up the runs of one generator on one scenario.
func Scenario(all []results.Run) results.Aggregates {
	runs := decided(all)
	if len(runs) == 0 {
		return results.Aggregates{}
	}
	rate := passRate(runs)
	return results.Aggregates{PassRate: &rate, TurnSummary: broke(runs), Streak: streak(rate), Worst: worst(runs), Lost: losses(runs), Similarity: similarity(runs)}
}

func decided(all []results.Run) []*results.Run {
	var runs []*results.Run
	for i := range all {
		if all[i].Verdict == results.Passed || all[i].Verdict == results.Failed {
			runs = append(runs, &all[i])
		}
	}
	return runs
}

func countRuns(runs []*results.Run, has func(*results.Run) bool) (n int) {
	for _, run := range runs {
		if has(run) {
			n++
		}
	}
	return n
}

func failed(run *results.Run) bool { return run.Verdict == results.Failed }

// passRate needs at least one run.
func passRate(runs []*results.Run) results.Rate {
	return rateOf(len(runs)-countRuns(runs, failed), len(runs), "run")
}

func rateOf(k, n int, noun string) results.Rate {
	rate := results.Rate{Count: results.Count{Runs: k, Of: n}, Interval: results.Interval{Estimate: float64(k) / float64(n)}}
	rate.Low, rate.High = stats.Wilson(k, n)
	rate.Text = fmt.Sprintf("%d of %d (%s)", k, n, span(rate.Interval))
	rate.Sentence = fmt.Sprintf("%d of %s passed; with 95%% confidence the pass rate is %s", k, words.Count(n, noun), span(rate.Interval))
	return rate
}

// span writes an interval in whole percent, rounded outwards, but never up to 100 for a share below it.
func span(interval results.Interval) string {
	high := fmt.Sprintf("%.0f%%", math.Ceil(interval.High*100-1e-9))
	if interval.High > 0.99 {
		high = words.Percent(interval.High)
	}
	return fmt.Sprintf("%.0f–%s", math.Floor(interval.Low*100+1e-9), high)
}

func streak(rate results.Rate) *results.Streak {
	if rate.Of < 2 {
		return nil
	}
	s := &results.Streak{Length: min(rate.Of, longestStreak)}
	s.Estimate = stats.AllPass(rate.Runs, rate.Of, s.Length)
	s.Low, s.High = min(math.Pow(rate.Low, float64(s.Length)), s.Estimate), math.Pow(rate.High, float64(s.Length))
	s.Sentence = fmt.Sprintf("the chance that %d generations in a row all pass is %s", s.Length, span(s.Interval))
	// From no more runs than its length, the estimate can only be 0 or 1.
	if rate.Of > s.Length {
		s.Sentence += fmt.Sprintf(", estimated at %.0f%%", math.Floor(s.Estimate*100+1e-9))
	}
	return s
}

func countFindings(findings []results.Finding, level results.Level) (n int) {
	for _, finding := range findings {
		if finding.Level == level {
			n++
		}
	}
	return n
}

// worst takes the run with the most errors, and of those the one with the most warnings. A page
// that never came up is worse than any that did.
func worst(runs []*results.Run) *results.Worst {
	badness := func(run *results.Run) []int {
		return []int{min(countFindings(observed.Findings(run, "page"), results.Error), 1),
			countFindings(run.Findings, results.Error), countFindings(run.Findings, results.Warn)}
	}
	run := slices.MaxFunc(runs, func(a, b *results.Run) int { return slices.Compare(badness(a), badness(b)) })
	var parts []string
	if n := countFindings(run.Findings, results.Error); n > 0 {
		parts = append(parts, words.Count(n, "error"))
	}
	if n := countFindings(run.Findings, results.Warn); n > 0 {
		parts = append(parts, words.Count(n, "warning"))
	}
	if len(parts) == 0 {
		return nil
	}
	sentence := fmt.Sprintf("the worst is run %d, with %s", run.Index, words.List(parts))
	if share, measured := observed.Share(run); measured && share < 1 {
		format := "; it shows %d of %d values"
		if len(run.Fidelity.Coverage) > 0 {
			format = "; %d of its %d checked values are right"
		}
		sentence += fmt.Sprintf(format, run.Fidelity.Found, run.Fidelity.Total)
	}
	return &results.Worst{Run: run.Index, Sentence: sentence}
}

func losses(runs []*results.Run) []results.Loss {
	var lost []results.Loss
	at, checked := map[string]int{}, 0
	for _, run := range runs {
		if !observed.Checked(run, "fidelity") {
			continue
		}
		checked++
		counted := map[string]bool{}
		for _, finding := range run.Findings {
			if !observed.LosesValue(finding.Rule) || counted[finding.Path] {
				continue
			}
			if _, known := at[finding.Path]; !known {
				at[finding.Path], lost = len(lost), append(lost, results.Loss{Path: finding.Path, Value: finding.Value})
			}
			counted[finding.Path] = true
			lost[at[finding.Path]].Runs++
		}
	}
	for i := range lost {
		lost[i].Of = checked
		lost[i].Sentence = fmt.Sprintf("%s (%.80q) was lost in %s", lost[i].Path, lost[i].Value, words.Of(lost[i].Runs, checked))
	}
	slices.SortStableFunc(lost, func(a, b results.Loss) int { return cmp.Compare(b.Runs, a.Runs) })
	return lost
}

func similarity(all []*results.Run) *results.Similarity {
	runs := slices.DeleteFunc(slices.Clone(all), func(run *results.Run) bool { return len(run.Structure) == 0 })
	runs = runs[:min(len(runs), likenedRuns)]
	var pairs []float64
	for i, a := range runs {
		for _, b := range runs[:i] {
			pairs = append(pairs, likeness(a.Structure, b.Structure))
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	mean := stats.Mean(pairs)
	return &results.Similarity{Mean: mean, Sentence: fmt.Sprintf("the structures of %d samples are %.0f%% alike", len(runs), math.Floor(mean*100+1e-9))}
}

// likeness is the weighted Jaccard index of two counts of tag pairs.
func likeness(a, b map[string]int) float64 {
	shared, either := 0, 0
	for pair, n := range a {
		shared, either = shared+min(n, b[pair]), either+n
	}
	for _, n := range b {
		either += n
	}
	return float64(shared) / float64(max(either-shared, 1))
}
