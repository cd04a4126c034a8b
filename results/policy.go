package results

import (
	"cmp"
)

// Level is the weight that a policy gives to a rule.
type Level string

// The levels. Only Error fails a run.
const (
	Error Level = "error"
	Warn  Level = "warn"
	Off   Level = "off"
)

// Policy is the gate policy, as it was applied.
type Policy struct {
	// Levels maps a check or a rule to its level. A rule's entry outranks its check's.
	Levels map[string]Level `json:"levels"`
	// FidelityMin is the share of the data's values that every run must show.
	FidelityMin float64 `json:"fidelity_min"`
	// AxeImpact is the lowest impact that takes the level of "axe"; lower ones only warn.
	AxeImpact string `json:"axe_impact"`
	// PassRate is the share of a scenario's runs that must pass.
	PassRate float64 `json:"pass_rate"`
	// Rows has the share of scenarios that must meet PassRate, under "rows" for all and "rows/TAG" for those with
	// a tag. A scenario that none of them covers must meet it.
	Rows map[string]float64 `json:"rows,omitempty"`
	// JudgeMin is the lowest mean score that the judge gate accepts.
	JudgeMin float64 `json:"judge_min"`
	// ConsistencyMax is the widest standard deviation of scores that the consistency gate accepts.
	ConsistencyMax float64 `json:"consistency_max"`
	// Regression is empty when it is left to each scenario: AnyChange if its pages and those of the
	// baseline were replayed, and else SignificantChange.
	Regression RegressionPolicy `json:"regression,omitempty"`
}

// Level returns the level of a rule, before axe's impact or any tolerance applies. A rule that the
// policy does not know is an error.
func (p Policy) Level(rule string) Level {
	return cmp.Or(p.Levels[rule], p.Levels[CheckOf(rule)], Error)
}

// RegressionPolicy says which worsening against a baseline is a regression.
type RegressionPolicy string

// The regression policies.
const (
	// AnyChange counts every worsening, for pages that do not vary by chance.
	AnyChange RegressionPolicy = "any"
	// SignificantChange counts a worsening that an exact test tells from chance.
	SignificantChange RegressionPolicy = "significant"
)

// Gate is the outcome of one line of the policy for one scenario. A gate at level Warn can be
// Failed without failing its scenario.
type Gate struct {
	Name    string  `json:"name"`
	Level   Level   `json:"level"`
	Verdict Verdict `json:"verdict"`
	// Value is what was measured and Limit what the policy allows, both as they are to be shown.
	Value  string `json:"value"`
	Limit  string `json:"limit"`
	Detail string `json:"detail,omitempty"`
	// Warnings counts the findings under this gate that only warn.
	Warnings int `json:"warnings,omitempty"`
}

// RowGate is the outcome of one entry of [Policy.Rows] for one generator.
type RowGate struct {
	// Generator is empty if none has a scenario with the gate's tag.
	Generator string `json:"generator,omitempty"`
	Gate
}
