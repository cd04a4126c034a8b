package harness

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const maxShards = 10_000

// choice is the part of a config that the options select, before it is split into shards.
type choice struct {
	scenarios  []scenarios.Scenario
	generators []string
	leftOut    results.LeftOut
	// hasApp is set if the config has routes, so that the generator "app" is the running app.
	hasApp bool
}

func hasRoutes(config *scenarios.Config) bool {
	return slices.ContainsFunc(config.Scenarios, func(s scenarios.Scenario) bool { return s.Route != "" })
}

// serves reports whether a generator has pages for a scenario. Routes are the running app's alone.
func (c choice) serves(generator string, scenario scenarios.Scenario) bool {
	return (scenario.Route != "") == (c.hasApp && generator == appGenerator)
}

// compared returns the number of generators that can be set against each other.
func (c choice) compared() int {
	if c.hasApp && slices.Contains(c.generators, appGenerator) {
		return len(c.generators) - 1
	}
	return len(c.generators)
}

func choose(options Options) (choice, error) {
	c := choice{hasApp: hasRoutes(options.Config)}
	if shard := options.Shard; shard != (Shard{}) && (shard.Index < 1 || shard.Index > shard.Count || shard.Count > maxShards) {
		return c, fmt.Errorf("Options.Shard %d/%d: in I/N, I counts from 1 to N, and N is at most %d", shard.Index, shard.Count, maxShards)
	}
	if err := c.chooseScenarios(options); err != nil {
		return c, err
	}
	return c, c.chooseGenerators(options)
}

func (c *choice) chooseScenarios(options Options) error {
	var ids []string
	for _, scenario := range options.Config.Scenarios {
		ids = append(ids, scenario.ID)
	}
	chosen := map[string]bool{}
	for _, pattern := range options.OnlyScenarios {
		matched := false
		for _, id := range ids {
			ok, err := path.Match(pattern, id)
			if err != nil {
				return fmt.Errorf("Options.OnlyScenarios %q: %w", pattern, err)
			}
			chosen[id], matched = chosen[id] || ok, matched || ok
		}
		if !matched {
			return fmt.Errorf("Options.OnlyScenarios %q matches no scenario%s", pattern, suggest.Hint(pattern, ids))
		}
	}
	for _, scenario := range options.Config.Scenarios {
		if options.Runs > 0 {
			scenario.Runs = options.Runs
		}
		if len(options.OnlyScenarios) == 0 || chosen[scenario.ID] {
			c.scenarios = append(c.scenarios, withSettings(scenario, options.Show, options.Config))
		} else {
			c.leftOut.Scenarios = append(c.leftOut.Scenarios, scenario.ID)
		}
	}
	return nil
}

// allGenerators returns the names of the config's generators and the caller's own, sorted. The
// running app is one, if any scenario has a route.
func allGenerators(options Options) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(options.Config.Generators)), maps.Keys(options.Generators))
	if hasRoutes(options.Config) {
		names = append(names, appGenerator)
	}
	if options.given != nil {
		names = append(names, options.given.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func selectGenerators(options Options) ([]string, error) {
	names := allGenerators(options)
	if _, named := options.Config.Generators[appGenerator]; hasRoutes(options.Config) && (named || options.Generators[appGenerator] != nil) {
		return nil, fmt.Errorf("generators.%s: that name is the running app's, since a scenario has a route; choose another", appGenerator)
	}
	generated := slices.ContainsFunc(options.Config.Scenarios, func(s scenarios.Scenario) bool { return s.Route == "" })
	if len(names) == 0 || len(names) == 1 && generated && hasRoutes(options.Config) {
		return nil, errors.New(`generators: there are none; add a table such as [generators.recorded] with kind = "replay" and dir = "pages"`)
	}
	for _, name := range options.OnlyGenerators {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("Options.OnlyGenerators %q is not in the config%s", name, suggest.Hint(name, names))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return len(options.OnlyGenerators) > 0 && !slices.Contains(options.OnlyGenerators, name)
	}), nil
}

func (c *choice) chooseGenerators(options Options) (err error) {
	if c.generators, err = selectGenerators(options); err != nil {
		return err
	}
	for _, name := range allGenerators(options) {
		if !slices.Contains(c.generators, name) {
			c.leftOut.Generators = append(c.leftOut.Generators, name)
		}
	}
	if !slices.ContainsFunc(c.scenarios, func(s scenarios.Scenario) bool {
		return slices.ContainsFunc(c.generators, func(name string) bool { return c.serves(name, s) })
	}) {
		return fmt.Errorf("none of the chosen scenarios is for %s: those with a route are for %q alone", words.List(c.generators), appGenerator)
	}
	switch reference := options.Reference; {
	case reference == "":
	case !slices.Contains(c.generators, reference):
		return fmt.Errorf("Options.Reference %q is not among the generators of this run%s", reference, suggest.Hint(reference, c.generators))
	case len(c.generators) == 1:
		return fmt.Errorf("Options.Reference %q leaves no generator to test", reference)
	}
	return nil
}

// takes reports whether the run at a position of the whole plan, from 0, falls to the shard. Runs
// are dealt out in turn, so shards differ by one run at most, and share slow scenarios alike.
func (s Shard) takes(position int) bool { return s.Count < 2 || position%s.Count == s.Index-1 }

// scope is the part of a config that a record covers, and what of it is only there for reference.
type scope struct {
	Shard     *results.Shard
	LeftOut   results.LeftOut
	Reference []string
}

// set gives a record the scope, and drops the comparisons that it had under another.
func (s scope) set(record *results.Record) {
	record.Shard, record.LeftOut, record.Reference = s.Shard, s.LeftOut, s.Reference
	record.Baseline, record.Leaderboard = nil, nil
}

func (c choice) scope(options Options) scope {
	scope := scope{LeftOut: c.leftOut}
	if options.Reference != "" {
		scope.Reference = []string{options.Reference}
	}
	if options.Shard == (Shard{}) {
		return scope
	}
	shard := &results.Shard{Index: options.Shard.Index, Count: options.Shard.Count}
	total := 0
	for _, scenario := range c.scenarios {
		for _, name := range c.generators {
			if c.serves(name, scenario) {
				shard.Plan = append(shard.Plan, results.Planned{Scenario: scenario.ID, Generator: name, Runs: scenario.RunCount()})
				total += scenario.RunCount()
			}
		}
	}
	// The baseline is left out: merge compares the shards' copies, or is given one of its own.
	config := *options.Config
	config.Baseline, config.Scenarios = "", c.scenarios
	shard.ConfigHash = hashOf(config, shard.Plan, scope)
	own := (total + shard.Count - shard.Index) / shard.Count
	shard.Sentence = fmt.Sprintf(`Partial result: shard %d of %d holds %s. Only "uiproof merge" gives the verdict of the whole.`,
		shard.Index, shard.Count, words.Of(own, total))
	scope.Shard = shard
	return scope
}
