package aggregate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// entrant is one generator with its decided runs on each of the shared scenarios.
type entrant struct {
	name string
	runs [][]*results.Run
	// mayGoFurther is set if some scenario could get further runs from it.
	mayGoFurther bool
	results.Standing
}

// doubtfulClaims orders generators with equal pass rates and scores, as when claims have no weight. Pages that were not checked do not count as clean.
func (e *entrant) doubtfulClaims() float64 {
	if e.Claims == nil {
		return math.Inf(1)
	}
	return e.Claims.Value
}

func (e *entrant) score() float64 { return cmp.Or(e.Score, &results.Figure{}).Value }

// ranked returns the runs that its standing counts. Further ones count only where all entrants have some, since
// the scenarios that get them are the harder ones.
func (e *entrant) ranked(all []*entrant) (runs []*results.Run) {
	for i, own := range e.runs {
		if slices.ContainsFunc(all, func(other *entrant) bool { return !slices.ContainsFunc(other.runs[i], isFurther) }) {
			own, _ = byLook(own)
		}
		runs = append(runs, own...)
	}
	return runs
}

func isFurther(run *results.Run) bool { return run.Further }

// byLook splits runs into the first and the further ones.
func byLook(runs []*results.Run) (first, further []*results.Run) {
	if i := slices.IndexFunc(runs, isFurther); i >= 0 {
		return runs[:i], runs[i:]
	}
	return runs, nil
}

// Leaderboard compares the generators of a decided record. It returns nil if there is only one.
func Leaderboard(record *results.Record) *results.Leaderboard {
	names := record.Generators()
	if len(names) < 2 {
		return nil
	}
	board := &results.Leaderboard{}
	entrants := make([]*entrant, len(names))
	for i, name := range names {
		entrants[i] = &entrant{name: name}
	}
	var ids []string
	byID := map[string]map[string]*results.Scenario{}
	for i, scenario := range record.Scenarios {
		if byID[scenario.ID] == nil {
			ids, byID[scenario.ID] = append(ids, scenario.ID), map[string]*results.Scenario{}
		}
		byID[scenario.ID][scenario.Generator] = &record.Scenarios[i]
	}
	for _, id := range ids {
		if why := unpaired(byID[id], names); why != "" {
			board.NotComparable = append(board.NotComparable, results.NotComparable{Scenario: id, Sentence: id + ": " + why})
			continue
		}
		board.Matchups = append(board.Matchups, results.Matchup{Scenario: id})
		for _, e := range entrants {
			own := byID[id][e.name]
			e.runs, e.mayGoFurther = append(e.runs, decided(own.Runs)), e.mayGoFurther || own.MaxRuns > 0
		}
	}
	if len(board.Matchups) == 0 {
		board.Sentence = "Not comparable: there is no scenario on which all the generators could be checked."
		return board
	}
	for _, e := range entrants {
		e.Standing = standing(record, e.name, e.ranked(entrants))
	}
	slices.SortStableFunc(entrants, func(a, b *entrant) int {
		return cmp.Or(cmp.Compare(b.PassRate.Estimate, a.PassRate.Estimate), cmp.Compare(b.score(), a.score()), cmp.Compare(a.doubtfulClaims(), b.doubtfulClaims()))
	})
	for _, e := range entrants {
		board.Standings = append(board.Standings, e.Standing)
		for i, runs := range e.runs {
			side := results.Side{Generator: e.name, PassRate: passRate(runs), Run: runs[0].Index}
			if w := worst(runs); w != nil {
				side.Run = w.Run
			}
			board.Matchups[i].Sides = append(board.Matchups[i].Sides, side)
		}
	}
	board.Conclusions = conclusions(entrants, record)
	board.Sentence = headline(board)
	return board
}

// unpaired says why a scenario cannot be compared across generators, if it cannot.
func unpaired(scenario map[string]*results.Scenario, names []string) string {
	for _, name := range names {
		switch own := scenario[name]; {
		case own == nil:
			return name + " did not run it"
		case own.Hash != scenario[names[0]].Hash:
			return fmt.Sprintf("its prompt, data, fields, show, expect or always_added differ between %s and %s", names[0], name)
		case len(decided(observed.FirstRuns(own))) == 0:
			return "no run of " + name + " could be checked"
		}
	}
	return ""
}

// counted returns the number of a run's findings under a check that are not switched off.
func counted(run *results.Run, check string) int {
	findings := observed.Findings(run, check)
	return len(findings) - countFindings(findings, results.Off)
}

// Standing sums up all the decided first runs of one generator in a record, if it has any.
func Standing(record *results.Record, generator string) (_ results.Standing, measured bool) {
	var runs []*results.Run
	for i := range record.Scenarios {
		if scenario := &record.Scenarios[i]; scenario.Generator == generator {
			runs = append(runs, decided(observed.FirstRuns(scenario))...)
		}
	}
	if len(runs) == 0 {
		return results.Standing{}, false
	}
	return standing(record, generator, runs), true
}

func standing(record *results.Record, name string, runs []*results.Run) results.Standing {
	figure := func(sum func([]float64) float64, text func(float64) string, value func(*results.Run) (float64, bool)) *results.Figure {
		var values []float64
		for _, run := range runs {
			if v, measured := value(run); measured {
				values = append(values, v)
			}
		}
		if len(values) == 0 {
			return nil
		}
		return &results.Figure{Value: sum(values), Text: text(sum(values))}
	}
	findings := func(check string) *results.Figure {
		return figure(stats.Mean, func(v float64) string { return words.About(v) + " a run" }, func(run *results.Run) (float64, bool) {
			return float64(counted(run, check)), observed.Checked(run, check)
		})
	}
	generated := func(value func(results.Generation) (float64, bool)) func(*results.Run) (float64, bool) {
		return func(run *results.Run) (float64, bool) {
			if run.Generation == nil {
				return 0, false
			}
			return value(*run.Generation)
		}
	}
	var firstTry *results.Rate
	if slices.ContainsFunc(record.Scenarios, func(s results.Scenario) bool { return s.Generator == name && s.Repair > 0 }) {
		firstTry = new(firstTryRate(runs))
	}
	return results.Standing{
		FirstTry:  firstTry,
		Generator: name, PassRate: passRate(runs), Claims: findings("claims"), Axe: findings("axe"), Layout: findings("layout"),
		Score:    figure(stats.Mean, words.Down, func(run *results.Run) (float64, bool) { return *cmp.Or(run.Score, new(0.0)), run.Score != nil }),
		Fidelity: figure(stats.Mean, words.Percent, observed.Share),
		Judge:    figure(stats.Mean, words.Down, observed.Score),
		Latency: figure(stats.Median, Duration, generated(func(g results.Generation) (float64, bool) {
			return float64(g.LatencyMS), true
		})),
		Tokens: figure(stats.Mean, func(v float64) string { return fmt.Sprintf("%.0f a run", v) }, generated(func(g results.Generation) (float64, bool) {
			return float64(g.InputTokens + g.OutputTokens), g.InputTokens+g.OutputTokens > 0
		})),
		Cost: figure(stats.Mean, price, generated(func(g results.Generation) (float64, bool) {
			return *cmp.Or(g.Cost, new(0.0)), g.Cost != nil
		})),
	}
}

// Duration writes a time in milliseconds.
func Duration(ms float64) string {
	if ms < 1000 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}

func price(cost float64) string { return amount(cost) + " a run" }

// amount writes three significant digits of a small amount, with no exponent.
func amount(cost float64) string {
	decimals := 2
	if cost > 0 {
		decimals = max(decimals, 2-int(math.Floor(math.Log10(cost))))
	}
	return strconv.FormatFloat(cost, 'f', decimals, 64)
}
