package results

// Aggregates is the part of a [Scenario] that sums up its runs. Runs that were blocked or not
// tested are in no figure, so every field is empty when no run passed or failed.
type Aggregates struct {
	// PassRate counts the runs that passed.
	PassRate *Rate `json:"pass_rate,omitempty"`
	// TurnSummary says at which turns its conversations first failed, if any did.
	TurnSummary string `json:"turn_summary,omitempty"`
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
