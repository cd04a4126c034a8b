// Package setting holds what the config, the options and the checks must agree on, and no other program needs.
package setting

import (
	"strings"
	"time"
)

const (
	// MostRuns bounds max_runs.
	MostRuns = 1000
	// MostRepairs bounds repair.
	MostRepairs = 10
	// CheckTimeout is how long a user's check may take on one state of a page, unless it says otherwise.
	CheckTimeout = 30 * time.Second
)

// Variations are the values of vary.
func Variations() []string { return []string{"values", "empty", "long"} }

// RowsGate reports whether a gate is on the share of rows that pass, and returns the tag that it is limited to, if any.
func RowsGate(name string) (tag string, onRows bool) {
	check, tag, limited := strings.Cut(name, "/")
	return tag, check == "rows" && limited == (tag != "")
}
