package results

// Comparisons is the part of a [Record] that sets it beside other results.
type Comparisons struct{}

// Aggregates is the part of a [Scenario] that sums up its runs.
type Aggregates struct{}
