package results

// Leaderboard compares generators on the scenarios that all of them ran.
type Leaderboard struct {
	// Sentence is the conclusion in one line.
	Sentence string `json:"sentence"`
	// Standings has a row for each generator, the highest pass rate first, and among equals the one with
	// the fewest findings of claims. It is empty when the generators have no scenario in common.
	Standings []Standing `json:"standings,omitempty"`
	// Conclusions has one entry on the pass rate for each pair of generators, and after those one
	// for each other measure on which a pair is told apart.
	Conclusions []Conclusion `json:"conclusions,omitempty"`
	// Matchups sets the generators side by side on each scenario.
	Matchups []Matchup `json:"matchups,omitempty"`
	// NotComparable lists the scenarios that are in no figure. Every view shows it.
	NotComparable []NotComparable `json:"not_comparable,omitempty"`
	// Preferences are the pairwise judge's answers, and Opinions has a sentence that sums them up for
	// each pair of generators. They change no conclusion and no verdict.
	Preferences []Preference `json:"preferences,omitempty"`
	Opinions    []string     `json:"opinions,omitempty"`
}

// Standing is one generator's row of the leaderboard. A figure is nil if it was not measured.
type Standing struct {
	Generator string `json:"generator"`
	PassRate  Rate   `json:"pass_rate"`
	// Fidelity is the mean share of values shown rightly, out of those that count in [Fidelity].
	Fidelity *Figure `json:"fidelity,omitempty"`
	// Claims, Axe and Layout are the mean numbers of findings in a run. Claims counts only runs with data.
	Claims *Figure `json:"claims,omitempty"`
	Axe    *Figure `json:"axe,omitempty"`
	Layout *Figure `json:"layout,omitempty"`
	// Judge is the mean score, from 1 to 10.
	Judge *Figure `json:"judge,omitempty"`
	// Latency is the median, in milliseconds. Tokens (in and out) and Cost are means for a run.
	Latency *Figure `json:"latency,omitempty"`
	Tokens  *Figure `json:"tokens,omitempty"`
	Cost    *Figure `json:"cost,omitempty"`
}

// Figure is a number, with the way to show it.
type Figure struct {
	Value float64 `json:"value"`
	// Text is such as "98.66%", "1.3 a run" or "2.4 s".
	Text string `json:"text"`
}

// Outcome is how one generator compares with another.
type Outcome string

// The outcomes.
const (
	Better            Outcome = "better"
	Worse             Outcome = "worse"
	Indistinguishable Outcome = "not-distinguishable"
)

// Conclusion says whether Generator is better or worse than Against.
type Conclusion struct {
	Generator string `json:"generator"`
	Against   string `json:"against"`
	// Measure is "pass_rate", or the name of a check.
	Measure string  `json:"measure"`
	Outcome Outcome `json:"outcome"`
	// P is the two-sided p-value before correction.
	P float64 `json:"p"`
	// RunsNeeded is the number of runs of each scenario that would tell the two apart, and zero if
	// they are told apart already or that is out of reach.
	RunsNeeded int    `json:"runs_needed,omitempty"`
	Sentence   string `json:"sentence"`
}

// Matchup is one scenario of a leaderboard.
type Matchup struct {
	Scenario string `json:"scenario"`
	// Sides are in the order of the standings.
	Sides []Side `json:"sides"`
}

// Side is one generator on one scenario.
type Side struct {
	Generator string `json:"generator"`
	PassRate  Rate   `json:"pass_rate"`
	// Run is the Index of the run whose screenshots stand for the side: its worst, or else its first.
	Run int `json:"run"`
}

// Preference is the pairwise judge's answer on the runs with one index of two generators, asked in
// both orders.
type Preference struct {
	Scenario   string    `json:"scenario"`
	Run        int       `json:"run"`
	Generators [2]string `json:"generators"`
	// Winner is the generator that was preferred in both orders, and else empty.
	Winner string `json:"winner,omitempty"`
	// Error says why there is no answer.
	Error string `json:"error,omitempty"`
	// Sentence gives the answer with the judge's reason.
	Sentence string `json:"sentence"`
}
