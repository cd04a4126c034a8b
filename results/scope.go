package results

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

// Planned is the number of runs of one generator on one scenario, over all shards and without further ones.
type Planned struct {
	Scenario  string `json:"scenario"`
	Generator string `json:"generator"`
	Runs      int    `json:"runs"`
}

// LeftOut lists the ids and names that --scenario, --tag and --generator did not select.
type LeftOut struct {
	Scenarios  []string `json:"scenarios,omitempty"`
	Generators []string `json:"generators,omitempty"`
}
