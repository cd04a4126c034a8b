package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/results"
)

// CommandCheck is a check of the user's own: a program that reads a state of a page as JSON, and prints findings.
type CommandCheck struct {
	// Command is the program and its arguments. It runs in the config's folder, with no shell.
	Command []string `json:"command"`
	// Rules are what it may report, by name. With none, it has one that is named as it is and fails a run.
	Rules map[string]CommandRule `json:"rules,omitempty"`
	// Revision is raised whenever it would judge the same page differently, so that its findings are not
	// compared with those of an older baseline. The default is 1.
	Revision int `json:"revision,omitempty"`
	// Timeout bounds one call. The default is 30 s.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// CommandRule describes one kind of finding. In the config, "warn" is short for { level = "warn" }.
type CommandRule struct {
	// Level is its weight unless a gate says otherwise. The default is error.
	Level results.Level `json:"level,omitempty"`
	// Doc says what it finds, and Fix what to do.
	Doc string `json:"doc,omitempty"`
	Fix string `json:"fix,omitempty"`
}

// Listing describes the check under an id.
func (c CommandCheck) Listing(id string) results.Listing {
	listing := results.Listing{ID: id, Revision: cmp.Or(c.Revision, 1)}
	for _, name := range slices.Sorted(maps.Keys(c.Rules)) {
		rule := c.Rules[name]
		listing.Rules = append(listing.Rules, results.Rule{ID: id + "/" + name, Level: cmp.Or(rule.Level, results.Error), Doc: rule.Doc, Fix: rule.Fix})
	}
	if len(listing.Rules) == 0 {
		listing.Rules = []results.Rule{{ID: id, Level: results.Error}}
	}
	return listing
}

var checkName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,39}$`)

// ValidateListing says what is wrong with the description of a user's check.
func ValidateListing(check results.Listing) error {
	switch {
	case !checkName.MatchString(check.ID):
		return errors.New(`its name must start with a small letter, and have up to 40 small letters, digits and "-"`)
	case slices.Contains(builtinNames(), check.ID):
		return errors.New("that name is uiproof's own; choose another")
	case check.Revision < 1:
		return errors.New("its revision counts from 1")
	}
	for i, rule := range check.Rules {
		name, own := strings.CutPrefix(rule.ID, check.ID+"/")
		switch {
		case rule.ID != check.ID && (!own || !checkName.MatchString(name)):
			return fmt.Errorf(`the rule %q must be named "%s/" and small letters, digits and "-"`, rule.ID, check.ID)
		case !slices.Contains([]results.Level{results.Error, results.Warn, results.Off}, rule.Level):
			return fmt.Errorf(`the rule %q has the level %q, which is not "error", "warn" or "off"`, rule.ID, rule.Level)
		case slices.ContainsFunc(check.Rules[:i], func(other results.Rule) bool { return other.ID == rule.ID }):
			return fmt.Errorf("the rule %q is listed twice", rule.ID)
		}
	}
	return nil
}

// validateCommandChecks returns the descriptions of the config's own checks.
func (c *Config) validateCommandChecks(p *problems) (catalogue results.Catalogue) {
	for _, id := range slices.Sorted(maps.Keys(c.Checks)) {
		key, check := "checks."+id, c.Checks[id]
		catalogue = append(catalogue, check.Listing(id))
		if err := ValidateListing(check.Listing(id)); err != nil {
			p.add(key, "%v", err)
		}
		if len(check.Command) == 0 || check.Command[0] == "" {
			p.add(key+".command", `is required, such as ["python3", "check.py"]`)
		}
		if check.Timeout < 0 {
			p.add(key+".timeout", "cannot be negative")
		}
	}
	return catalogue
}
