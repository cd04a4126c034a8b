package harness

import (
	"cmp"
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

const (
	maxShards = 10_000
	// logGenerator stands for production, whose outputs the scenarios hold.
	logGenerator = "logged"
)

// choice is the part of a config that the options select, before it is split into shards.
type choice struct {
	scenarios  []scenarios.Scenario
	generators []string
	leftOut    results.LeftOut
	// hasApp is set if the config has routes, so that the generator "app" is the running app.
	// hasLog is likewise set if it has outputs, so that the generator "logged" stands for those.
	hasApp, hasLog bool
}

func hasOutputs(config *scenarios.Config) bool {
	return slices.ContainsFunc(config.Scenarios, func(s scenarios.Scenario) bool { return s.Output != nil })
}

func hasRoutes(config *scenarios.Config) bool {
	return slices.ContainsFunc(config.Scenarios, func(s scenarios.Scenario) bool { return s.Route != "" })
}

// serves reports whether a generator has pages for a scenario. Routes are the running app's alone.
func (c choice) serves(generator string, scenario scenarios.Scenario) bool {
	if c.hasLog && generator == logGenerator {
		return scenario.Output != nil
	}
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
	c := choice{hasApp: hasRoutes(options.Config), hasLog: options.given == nil && hasOutputs(options.Config)}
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
	if err := checkTags(options); err != nil {
		return err
	}
	for _, scenario := range options.Config.Scenarios {
		scenario.Runs, scenario.MaxRuns = cmp.Or(options.Runs, scenario.Runs), cmp.Or(options.MaxRuns, scenario.MaxRuns, options.Config.MaxRuns)
		tagged := len(options.OnlyTags) == 0 || slices.ContainsFunc(scenario.Tags, func(tag string) bool { return slices.Contains(options.OnlyTags, tag) })
		if tagged && (len(options.OnlyScenarios) == 0 || chosen[scenario.ID]) {
			c.scenarios = append(c.scenarios, withSettings(scenario, options.Show, options.Config))
		} else {
			c.leftOut.Scenarios = append(c.leftOut.Scenarios, scenario.ID)
		}
	}
	if len(c.scenarios) == 0 {
		return errors.New("no scenario fits both Options.OnlyScenarios and Options.OnlyTags")
	}
	return nil
}

func checkTags(options Options) error {
	known := map[string]bool{}
	for _, scenario := range options.Config.Scenarios {
		for _, tag := range scenario.Tags {
			known[tag] = true
		}
	}
	for _, tag := range options.OnlyTags {
		if !known[tag] {
			return fmt.Errorf("Options.OnlyTags %q: no scenario has that tag%s", tag, suggest.Hint(tag, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}

// allGenerators returns the names of the config's generators and the caller's own, sorted. The
// running app is one if any scenario has a route, and production if any has an output.
func allGenerators(options Options) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(options.Config.Generators)), maps.Keys(options.Generators))
	if hasRoutes(options.Config) {
		names = append(names, appGenerator)
	}
	if options.given != nil {
		names = append(names, options.given.name)
	} else if hasOutputs(options.Config) {
		names = append(names, logGenerator)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func selectGenerators(options Options) ([]string, error) {
	names := allGenerators(options)
	isNamed := func(name string) bool {
		_, configured := options.Config.Generators[name]
		return configured || options.Generators[name] != nil
	}
	unserved := slices.ContainsFunc(options.Config.Scenarios, func(s scenarios.Scenario) bool { return s.Route == "" && s.Output == nil })
	switch {
	case isNamed(appGenerator) && hasRoutes(options.Config):
		return nil, fmt.Errorf("generators.%s: that name is the running app's, since a scenario has a route; choose another", appGenerator)
	case isNamed(logGenerator) && hasOutputs(options.Config):
		return nil, fmt.Errorf("generators.%s: that name stands for the outputs that the scenarios hold; choose another", logGenerator)
	case unserved && options.given == nil && !slices.ContainsFunc(names, isNamed):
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
		return fmt.Errorf("none of the chosen scenarios is for %s: those with a route are for %q alone, and %q takes those with an output", words.List(c.generators), appGenerator, logGenerator)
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

// takes reports whether the piece of work at a position of the whole plan, from 0, falls to the shard. Pieces
// are dealt out in turn, so shards differ by one at most, and share slow scenarios alike.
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

// references returns the generators that cannot fail the run. Beside one that can, production's outputs are only history.
func (c choice) references(options Options) (names []string) {
	if options.Reference != "" {
		names = append(names, options.Reference)
	}
	tested := slices.ContainsFunc(c.generators, func(name string) bool {
		return name != logGenerator && name != options.Reference && (name != appGenerator || !c.hasApp)
	})
	if tested && c.hasLog && slices.Contains(c.generators, logGenerator) && options.Reference != logGenerator {
		names = append(names, logGenerator)
	}
	return names
}

func (c choice) scope(options Options, all []*series) scope {
	scope := scope{LeftOut: c.leftOut, Reference: c.references(options)}
	if options.Shard == (Shard{}) {
		return scope
	}
	shard := &results.Shard{Index: options.Shard.Index, Count: options.Shard.Count}
	own, total := 0, 0
	for _, s := range all {
		shard.Plan = append(shard.Plan, results.Planned{Scenario: s.scenario.ID, Generator: s.source.name, Runs: s.planned()})
		own, total = own+len(s.samples), total+s.planned()
	}
	// The baseline is left out: merge compares the shards' copies, or is given one of its own.
	config := *options.Config
	config.Baseline, config.Scenarios = "", c.scenarios
	shard.ConfigHash = hashOf(config, shard.Plan, scope)
	shard.Sentence = fmt.Sprintf(`Partial result: shard %d of %d holds %s. Only "uiproof merge" gives the verdict of the whole.`,
		shard.Index, shard.Count, words.Of(own, total))
	scope.Shard = shard
	return scope
}
