package harness

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// plan validates the options and lists the work, with every run not yet tested. It starts nothing.
func plan(options Options) (r *runner, err error) {
	if options, err = options.rechecked(); err != nil {
		return nil, err
	}
	if options, err = options.resumed(); err != nil {
		return nil, err
	}
	options = options.applied()
	r = &runner{options: options}
	if r.engine, err = newEngine(options); err != nil {
		return nil, err
	}
	r.options.notes = slices.Concat(options.Config.Notes, options.notes)
	chosen, err := choose(options)
	if err != nil {
		return nil, err
	}
	for _, name := range chosen.generators {
		from, err := openSource(options, name, chosen, r.engine.hosts)
		if err != nil {
			return nil, fmt.Errorf("generators.%s: %w", name, err)
		}
		r.sources = append(r.sources, from)
	}
	if options.Repair != nil && *options.Repair > 0 && !slices.ContainsFunc(r.sources, func(s *source) bool { return s.repairs > 0 }) {
		r.options.notes = append(r.options.notes, "no page was repaired: a repair goes back to a generator, and logged outputs, MCP Apps and running apps have none")
	}
	if err := r.listSeries(chosen); err != nil {
		return nil, err
	}
	r.gating.scope = chosen.scope(options, r.series)
	err = r.gating.apply(options, chosen.compared())
	r.engine.baseline = r.gating.baseline
	return r, err
}

func (r *runner) listSeries(chosen choice) error {
	for _, pattern := range r.options.Explain {
		if !slices.ContainsFunc(chosen.scenarios, func(s scenarios.Scenario) bool { return hasPath(s.Data, pattern) }) {
			return fmt.Errorf("Options.Explain: %q matches nothing in the data", pattern)
		}
	}
	config := r.options.Config
	unexplored := func(s scenarios.Scenario) bool { return s.Route != "" && *cmp.Or(s.Explore, &config.Explore) }
	if !config.App.ExploreMayChangeData && slices.ContainsFunc(config.Scenarios, unexplored) {
		r.options.notes = append(r.options.notes, "the app's controls were not tried, since clicks there change data; to allow it, set explore_may_change_data = true under [app]")
	}
	position := 0
	for _, scenario := range chosen.scenarios {
		turns, err := r.checkers(scenario)
		if err != nil {
			return fmt.Errorf("scenario %q: %w", scenario.ID, err)
		}
		// Which runs a scenario needs further depends on all its first ones, so one shard takes them all.
		whole := scenario.MaxRuns > scenario.RunCount() && scenario.Route == ""
		for _, from := range r.sources {
			if !chosen.serves(from.name, scenario) {
				continue
			}
			s := r.newSeries(turns[0], from)
			for _, turn := range turns[1:] {
				s.turns = append(s.turns, r.newSeries(turn, from))
			}
			if whole && from.canMake(scenario.ID, scenario.MaxRuns) {
				s.result.MaxRuns = scenario.MaxRuns
			}
			for index := 1; index <= s.planned(); index++ {
				if r.options.Shard.takes(position) {
					s.samples = append(s.samples, &sample{series: s, run: newRun(index, scenario, r.options.Config)})
				}
				if !whole {
					position++
				}
			}
			r.series, from.series = append(r.series, s), append(from.series, s)
		}
		if whole {
			position++
		}
	}
	return nil
}

// prepared is a scenario, or one of its turns, with its checks.
type prepared struct {
	scenario scenarios.Scenario
	checker  *checks.Checker
}

// checkers prepares a scenario's first page, and then that of each turn.
func (r *runner) checkers(scenario scenarios.Scenario) ([]prepared, error) {
	all := []prepared{{scenario: scenario}}
	for i := range scenario.Turns {
		all = append(all, prepared{scenario: scenario.AtTurn(i)})
	}
	for i := range all {
		checker, err := r.engine.checks.For(all[i].scenario)
		if err != nil {
			return nil, err
		}
		if all[i].checker = checker; len(r.options.Explain) > 0 {
			all[i].checker = checker.Explaining(r.options.Explain...)
		}
	}
	return all, nil
}

func (r *runner) newSeries(p prepared, from *source) *series {
	s := &series{scenario: p.scenario, source: from, checker: p.checker, result: r.describeScenario(p.scenario, from, p.checker)}
	if from.kind == fromGenerator {
		s.result.Repair = from.repairs
	}
	return s
}

func hasPath(data []byte, text string) (found bool) {
	root, err := datatree.ParseJSON(data)
	if err != nil {
		return false
	}
	pattern := datatree.NewPattern(text)
	root.Walk(func(path datatree.Path, _ *datatree.Node) { found = found || pattern.Match(path.String()) })
	return found
}

func (r *runner) describeScenario(scenario scenarios.Scenario, from *source, checker *checks.Checker) results.Scenario {
	described := results.Scenario{ID: scenario.ID, Generator: from.name, Hash: scenario.Hash(), Prompt: scenario.Prompt, Route: app.Mask(scenario.Route),
		Data: scenario.Data, Unchecked: checker.Unchecked(), Tags: scenario.Tags, Replayed: from.kind == fromRecordings || from.kind == fromApp || from.kind == fromLog}
	if scenario.Show == scenarios.ShowAuto {
		described.Show = string(scenario.Show)
	}
	for _, check := range r.engine.catalogue {
		if applies(check.ID, scenario) && (check.ID == "flow" || !r.options.checksOnly) {
			described.CheckIDs = append(described.CheckIDs, check.ID)
		}
	}
	return described
}

// applies reports whether a check has anything to judge in a scenario. A page without data makes no claims.
func applies(check string, scenario scenarios.Scenario) bool {
	switch check {
	case "flow":
		return len(scenario.Steps)+len(scenario.Checks) > 0
	case "controls":
		return explores(scenario)
	case "claims":
		return scenario.Data != nil
	}
	return true
}
