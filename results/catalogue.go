package results

import (
	"slices"
	"strings"
)

// Catalogue describes a set of checks, ours and a user's alike, in the order in which they are shown.
type Catalogue []Listing

// Listing describes one check.
type Listing struct {
	ID string `json:"id"`
	// Revision rises whenever the check would judge the same page differently.
	Revision int `json:"revision"`
	// Settings identifies the settings that shape its findings, such as the [browser] table.
	Settings string `json:"settings,omitempty"`
	Rules    []Rule `json:"rules"`
}

// Rule describes one kind of finding.
type Rule struct {
	// ID is "check/name". A rule with the check's own id stands for all its findings, as "axe" does.
	ID string `json:"id"`
	// Level is the rule's weight unless a gate says otherwise.
	Level Level `json:"level"`
	// Doc says what the rule finds and what it leaves alone. Fix says what to do.
	Doc string `json:"doc,omitempty"`
	Fix string `json:"fix,omitempty"`
	// Ask is a line for the model that makes the pages, in its prompt or after a fault. It says nothing of the config.
	Ask string `json:"ask,omitempty"`
}

// CheckOf returns the id of the check that a rule belongs to.
func CheckOf(rule string) string {
	check, _, _ := strings.Cut(rule, "/")
	return check
}

// Check returns the listing with an id.
func (c Catalogue) Check(id string) (Listing, bool) {
	i := slices.IndexFunc(c, func(l Listing) bool { return l.ID == id })
	if i < 0 {
		return Listing{}, false
	}
	return c[i], true
}

// Rule returns the description of the rule that a finding names.
func (c Catalogue) Rule(id string) (Rule, bool) {
	check, _ := c.Check(CheckOf(id))
	for _, wanted := range []string{id, check.ID} {
		if i := slices.IndexFunc(check.Rules, func(r Rule) bool { return r.ID == wanted }); i >= 0 {
			return check.Rules[i], true
		}
	}
	return Rule{}, false
}

// Rules returns the rules of all the checks.
func (c Catalogue) Rules() (all []Rule) {
	for _, check := range c {
		all = append(all, check.Rules...)
	}
	return all
}

// Names returns every check and rule, sorted.
func (c Catalogue) Names() (names []string) {
	for _, rule := range c.Rules() {
		names = append(names, CheckOf(rule.ID), rule.ID)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
