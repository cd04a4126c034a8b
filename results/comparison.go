package results

import "slices"

// Comparisons is the part of a [Record] that sets it beside other results. Every field named
// Sentence is ready to show as it is, and every field named Text fits a table's cell.
type Comparisons struct {
	// Shard is set when the record holds one part of a run. Its verdict speaks for that part alone.
	Shard *Shard `json:"shard,omitempty"`
	// LeftOut names what the config has and the run did not ask for.
	LeftOut LeftOut `json:"left_out,omitzero"`
	// Reference names the generators that are there only to be compared with. Their scenarios have
	// verdicts, but count neither in the record's verdict nor in its reasons.
	Reference []string `json:"reference,omitempty"`
	// Baseline is set when a baseline was named.
	Baseline *BaselineComparison `json:"baseline,omitempty"`
	// Leaderboard is set when there are several generators, except in a shard.
	Leaderboard *Leaderboard `json:"leaderboard,omitempty"`
}

// Generators returns the names of the record's generators, in the order in which they appear.
func (r *Record) Generators() []string {
	var names []string
	for i := range r.Scenarios {
		if name := r.Scenarios[i].Generator; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Shard describes one part of a run, and the whole that it belongs to.
type Shard struct {
	// Index counts from 1 to Count.
	Index int `json:"index"`
	Count int `json:"count"`
	// ConfigHash is the same in all the shards of a run.
	ConfigHash string `json:"config_hash"`
	// Plan lists the whole run. The record holds only the scenarios that have a run in this shard.
	Plan []Planned `json:"plan"`
	// Sentence says that the result is partial. Show it beside the verdict.
	Sentence string `json:"sentence"`
}

// Planned is the number of runs of one generator on one scenario, over all shards.
type Planned struct {
	Scenario  string `json:"scenario"`
	Generator string `json:"generator"`
	Runs      int    `json:"runs"`
}

// LeftOut lists the ids and names that --scenario and --generator did not select.
type LeftOut struct {
	Scenarios  []string `json:"scenarios,omitempty"`
	Generators []string `json:"generators,omitempty"`
}

// Aggregates is the part of a [Scenario] that sums up its runs. Runs that were blocked or not
// tested are in no figure, so every field is empty when no run passed or failed.
type Aggregates struct {
	// PassRate counts the runs that passed.
	PassRate *Rate `json:"pass_rate,omitempty"`
	// Streak needs two runs.
	Streak *Streak `json:"streak,omitempty"`
	// Worst is nil when no run has a finding that counts.
	Worst *Worst `json:"worst,omitempty"`
	// Lost lists the data paths that some run did not show rightly, the most often lost first.
	Lost []Loss `json:"lost,omitempty"`
	// Similarity needs two rendered runs.
	Similarity *Similarity `json:"similarity,omitempty"`
}

// Count is a number of runs out of those that were checked.
type Count struct {
	Runs int `json:"runs"`
	Of   int `json:"of"`
}

// Interval is an estimate with its 95% confidence interval. All three are shares from 0 to 1.
type Interval struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Rate is a count of runs that passed, with the share that it suggests.
type Rate struct {
	Count
	Interval
	// Text is such as "2 of 3 (20–94%)".
	Text     string `json:"text"`
	Sentence string `json:"sentence"`
}

// Streak is the chance that Length generations in a row all pass.
type Streak struct {
	Length int `json:"length"`
	Interval
	Sentence string `json:"sentence"`
}

// Worst names the run to look at first.
type Worst struct {
	// Run is the run's Index.
	Run      int    `json:"run"`
	Sentence string `json:"sentence"`
}

// Loss says how often one data path was missing, misplaced or unseen.
type Loss struct {
	Path  string `json:"path"`
	Value string `json:"value"`
	Count
	Sentence string `json:"sentence"`
}

// Similarity says how alike the structures of the samples are.
type Similarity struct {
	// Mean is over all pairs of runs, from 0 (nothing in common) to 1 (the same tags, nested alike).
	Mean     float64 `json:"mean"`
	Sentence string  `json:"sentence"`
}

// BaselineComparison is how a record differs from an accepted one. The outcome for each scenario
// is also in its gate named "regression".
type BaselineComparison struct {
	// File is the baseline's path as the user gave it, and Copy the evidence file with its content.
	File string `json:"file"`
	Copy string `json:"copy"`
	// Sentence sums up the comparison in one line.
	Sentence string `json:"sentence"`
	// Compared lists the scenarios that were compared, in whole or in part.
	Compared []Compared `json:"compared,omitempty"`
	// NotComparable is what could not be compared. Every view shows all of it, even on a pass.
	NotComparable []NotComparable `json:"not_comparable,omitempty"`
	// Changes holds the regressions, then the unsettled changes, then the improvements, each with
	// the surest first. A random generator gives many unsettled changes, so a view may cut those.
	Changes []Change `json:"changes,omitempty"`
	// Notes are differences that did not stop the comparison, such as another browser version.
	Notes []string `json:"notes,omitempty"`
}

// Compared names a scenario that was compared with the baseline, and the policy that applied.
type Compared struct {
	Scenario  string           `json:"scenario"`
	Generator string           `json:"generator"`
	Policy    RegressionPolicy `json:"policy"`
}

// NotComparable is something that could not be compared, and why.
type NotComparable struct {
	// Scenario and Generator are empty when it concerns all of them.
	Scenario  string `json:"scenario,omitempty"`
	Generator string `json:"generator,omitempty"`
	Sentence  string `json:"sentence"`
}

// ChangeKind says what a change amounts to.
type ChangeKind string

// The kinds of change.
const (
	Regression ChangeKind = "regression"
	// Unsettled is a worsening that could be chance. It only warns.
	Unsettled   ChangeKind = "unsettled"
	Improvement ChangeKind = "improvement"
)

// Change is one difference from the baseline.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Level is Error if the change fails the build, Warn if it warns, and empty for an improvement.
	Level Level `json:"level,omitempty"`
	// Scenarios holds one id or, if the change is Pooled over scenarios, those that moved its way.
	Scenarios []string `json:"scenarios"`
	Pooled    bool     `json:"pooled,omitempty"`
	Generator string   `json:"generator"`
	// Rule is a rule's id, or "judge" for the score.
	Rule string `json:"rule"`
	// Viewport and Path are set when the change concerns one viewport or one data path alone.
	Viewport string `json:"viewport,omitempty"`
	Path     string `json:"path,omitempty"`
	// Before and After count the runs that have the fault which the sentence names.
	Before Count `json:"before"`
	After  Count `json:"after"`
	// P is the one-sided p-value before correction. It is zero under the policy "any".
	P float64 `json:"p,omitempty"`
	// RunsNeeded is the number of runs on each side that would settle an unsettled change, and zero
	// if that is out of reach.
	RunsNeeded int `json:"runs_needed,omitempty"`
	// Sentence names the scenario, the rule and both counts.
	Sentence string `json:"sentence"`
}

// Leaderboard compares generators on the scenarios that all of them ran.
type Leaderboard struct {
	// Sentence is the conclusion in one line.
	Sentence string `json:"sentence"`
	// Standings has a row for each generator, the highest pass rate first. It is empty when the
	// generators have no scenario in common.
	Standings []Standing `json:"standings,omitempty"`
	// Conclusions has one entry on the pass rate for each pair of generators, and after those one
	// for each other measure on which a pair is told apart.
	Conclusions []Conclusion `json:"conclusions,omitempty"`
	// Matchups sets the generators side by side on each scenario.
	Matchups []Matchup `json:"matchups,omitempty"`
	// NotComparable lists the scenarios that are in no figure. Every view shows all of it.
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
	// Fidelity is the mean share of values shown.
	Fidelity *Figure `json:"fidelity,omitempty"`
	// Accessibility and Layout are the mean numbers of findings in a run.
	Accessibility *Figure `json:"accessibility,omitempty"`
	Layout        *Figure `json:"layout,omitempty"`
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
