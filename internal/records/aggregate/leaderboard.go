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
	results.Standing
}

// doubtfulClaims orders generators with equal pass rates, so that a made-up figure costs a place even
// where it only warns. Pages that were not checked do not count as clean.
func (e *entrant) doubtfulClaims() float64 {
	if e.Claims == nil {
		return math.Inf(1)
	}
	return e.Claims.Value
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
			e.runs = append(e.runs, decided(byID[id][e.name].Runs))
		}
	}
	if len(board.Matchups) == 0 {
		board.Sentence = "Not comparable: there is no scenario on which all the generators could be checked."
		return board
	}
	for _, e := range entrants {
		e.Standing = standing(e.name, slices.Concat(e.runs...))
	}
	slices.SortStableFunc(entrants, func(a, b *entrant) int {
		return cmp.Or(cmp.Compare(b.PassRate.Estimate, a.PassRate.Estimate), cmp.Compare(a.doubtfulClaims(), b.doubtfulClaims()))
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
		case len(decided(own.Runs)) == 0:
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

func standing(name string, runs []*results.Run) results.Standing {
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
		return figure(stats.Mean, func(v float64) string { return words.Up(v) + " a run" }, func(run *results.Run) (float64, bool) {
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
	return results.Standing{
		Generator: name, PassRate: passRate(runs), Claims: findings("claims"), Axe: findings("axe"), Layout: findings("layout"),
		Fidelity: figure(stats.Mean, words.Percent, observed.Share),
		Judge:    figure(stats.Mean, words.Down, observed.Score),
		Latency: figure(stats.Median, duration, generated(func(g results.Generation) (float64, bool) {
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

func duration(ms float64) string {
	if ms < 1000 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}

// price writes three significant digits of a small amount, with no exponent.
func price(amount float64) string {
	decimals := 2
	if amount > 0 {
		decimals = max(decimals, 2-int(math.Floor(math.Log10(amount))))
	}
	return strconv.FormatFloat(amount, 'f', decimals, 64) + " a run"
}
