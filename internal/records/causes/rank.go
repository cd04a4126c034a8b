package causes

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/stats"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

const (
	// maxCauses is the most that a record keeps, and maxGroups the most tags or generators that one names.
	maxCauses = 100
	maxGroups = 3
)

// gathered is a cause with the scenario of each of its runs, and the first of its findings.
type gathered struct {
	results.Cause
	scenarios []*results.Scenario
	finding   results.Finding
}

// Rank returns the causes of a decided record: those that fail runs, then those that block, then those that warn,
// each by the runs affected. It also returns the number that were cut.
func Rank(record *results.Record) (ranked []results.Cause, more int) {
	counted := counting(record)
	return describe(record, counted, joinAlike(gather(record, counted)))
}

// Each is [Rank] with no causes joined, so that each has the same name in every record.
func Each(record *results.Record) []results.Cause {
	counted := counting(record)
	ranked, _ := describe(record, counted, gather(record, counted))
	return ranked
}

func counting(record *results.Record) (counted []*results.Scenario) {
	for i := range record.Scenarios {
		if scenario := &record.Scenarios[i]; !slices.Contains(record.Reference, scenario.Generator) {
			counted = append(counted, scenario)
		}
	}
	return counted
}

func describe(record *results.Record, counted []*results.Scenario, all []*gathered) (ranked []results.Cause, more int) {
	slices.SortStableFunc(all, func(a, b *gathered) int {
		return cmp.Or(gravity(a.Level)-gravity(b.Level), len(b.Affected)-len(a.Affected))
	})
	tags := newCensus(counted, func(s *results.Scenario) []string { return s.Tags })
	generators := newCensus(counted, func(s *results.Scenario) []string { return []string{s.Generator} })
	for _, g := range all[:min(len(all), maxCauses)] {
		g.Count = results.Count{Runs: len(g.Affected), Of: tags.all.runs}
		// A row's runs are alike, so a tag needs many rows. Generators are each sampled anew.
		g.Tags = tags.groups(g.scenarios, func(s size) int { return s.scenarios })
		g.Generators = generators.groups(g.scenarios, func(s size) int { return s.runs })
		if generated := g.scenarios[0].Route == "" && g.scenarios[0].Runs[0].Test == nil; generated {
			g.Ask = Ask(observed.Catalogue(record), g.finding)
		}
		if g.Ask == "" {
			g.Fix = cmp.Or(g.finding.HelpURL, g.finding.Fix)
		}
		ranked = append(ranked, g.Cause)
	}
	return ranked, len(all) - len(ranked)
}

// Ask returns the line that tells a model how to avoid a finding, or "" if its rule has none.
func Ask(catalogue results.Catalogue, finding results.Finding) string {
	if results.CheckOf(finding.Rule) == "axe" { // whose message is a rule in words
		line, _, _ := strings.Cut(finding.Message, "\n")
		return strings.TrimSuffix(line, ".") + "."
	}
	rule, _ := catalogue.Rule(finding.Rule)
	builtin, _ := checks.Builtin().Catalogue().Rule(finding.Rule) // for a record from before rules had the line
	return cmp.Or(rule.Ask, builtin.Ask)
}

// regressions returns the rules by which each run fails the build against its baseline.
func regressions(record *results.Record) map[results.RunRef][]string {
	rules := map[results.RunRef][]string{}
	for _, change := range cmp.Or(record.Baseline, &results.BaselineComparison{}).Changes {
		for _, run := range change.Affected {
			if change.Level == results.Error {
				rules[run] = append(rules[run], change.Rule)
			}
		}
	}
	return rules
}

func gather(record *results.Record, scenarios []*results.Scenario) (all []*gathered) {
	known, regressed := map[[2]string]*gathered{}, regressions(record)
	for _, scenario := range scenarios {
		for i := range scenario.Runs {
			run := &scenario.Runs[i]
			ref := results.RunRef{Scenario: scenario.ID, Generator: scenario.Generator, Run: run.Index}
			for _, root := range append(Roots(run), blockers(run)...) {
				key := [2]string{root.Rule, root.Subject}
				g := known[key]
				if g == nil {
					g = &gathered{Cause: results.Cause{Rule: root.Rule, Subject: root.Subject, Level: root.Level, Example: example(root)}, finding: root.Findings[0]}
					known[key], all = g, append(all, g)
				}
				if root.Level == results.Error || slices.Contains(regressed[ref], root.Rule) {
					g.Level = results.Error
				}
				g.Affected, g.scenarios = append(g.Affected, ref), append(g.scenarios, scenario)
			}
		}
	}
	return all
}

// blockers returns the first thing that kept a run from being checked.
func blockers(run *results.Run) []Root {
	if run.Verdict != results.Blocked || len(run.Blockers) == 0 {
		return nil
	}
	cause := run.Blockers[0].Cause
	return []Root{{Rule: string(results.Blocked), Subject: gist(cause), Findings: []results.Finding{{Message: cause}}}}
}

func example(root Root) string {
	text := words.Finding(root.Findings[0])
	if len(root.Follow) > 0 {
		text += fmt.Sprintf("; this explains %s", words.Count(len(root.Follow), "other finding"))
	}
	return text
}

// joinAlike makes one cause of those of a rule that the very same runs have, such as two fields that are always exchanged.
func joinAlike(all []*gathered) (joined []*gathered) {
	subjects, known := map[*gathered][]string{}, map[[sha256.Size]byte]*gathered{}
	for _, g := range all {
		key := sha256.Sum256(fmt.Append(nil, g.Rule, g.Level, g.Affected))
		if known[key] == nil {
			known[key], joined = g, append(joined, g)
		}
		if g.Subject != "" {
			subjects[known[key]] = append(subjects[known[key]], g.Subject)
		}
	}
	for _, g := range joined {
		g.Subject = words.List(subjects[g])
	}
	return joined
}

// size counts some scenarios and their runs.
type size struct{ scenarios, runs int }

// census has the size of all the scenarios, and of those under each name.
type census struct {
	namesOf func(*results.Scenario) []string
	all     size
	named   map[string]size
}

func newCensus(scenarios []*results.Scenario, namesOf func(*results.Scenario) []string) census {
	c := census{namesOf: namesOf, named: map[string]size{}}
	for _, scenario := range scenarios {
		c.add(scenario, size{1, len(scenario.Runs)})
	}
	return c
}

func (c *census) add(scenario *results.Scenario, more size) {
	c.all = size{c.all.scenarios + more.scenarios, c.all.runs + more.runs}
	for _, name := range c.namesOf(scenario) {
		c.named[name] = size{c.named[name].scenarios + more.scenarios, c.named[name].runs + more.runs}
	}
}

// gatherings returns the names that have a cause more often than the rest, by Fisher's test on some unit. It is given
// the scenario of each run with the cause. The names share one chance of a false alarm.
func (c census) groups(affected []*results.Scenario, unit func(size) int) (found []results.GroupCount) {
	hit := census{namesOf: c.namesOf, named: map[string]size{}}
	for i, scenario := range affected {
		if i > 0 && affected[i-1] == scenario {
			hit.add(scenario, size{0, 1})
		} else {
			hit.add(scenario, size{1, 1})
		}
	}
	p := map[string]float64{}
	for name, own := range hit.named {
		table := stats.Table{A: unit(hit.all) - unit(own), OfA: unit(c.all) - unit(c.named[name]), B: unit(own), OfB: unit(c.named[name])}
		if chance := (stats.Strata{table}).P(); stats.Reaches(chance, stats.Alpha/float64(len(c.named))) {
			p[name] = chance
		}
	}
	names := slices.SortedFunc(maps.Keys(p), func(a, b string) int { return cmp.Or(cmp.Compare(p[a], p[b]), cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), maxGroups)] {
		found = append(found, results.GroupCount{Name: name, Count: results.Count{Runs: hit.named[name].runs, Of: c.named[name].runs}})
	}
	return found
}
