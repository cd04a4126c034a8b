package harness

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/suggest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// entry is one scenario with one generator.
type entry struct {
	scenario scenarios.Scenario
	source   source
	checker  *checks.Checker
	// result has a run for each sample to take, and is filled in as they finish.
	result *results.Scenario
}

// plan validates the options and lists the work, with every run not yet tested.
func plan(options Options) ([]entry, error) {
	if options.Config == nil {
		return nil, errors.New("there is no config")
	}
	if err := options.Config.Validate(); err != nil {
		return nil, err
	}
	if options.Runs < 0 || options.Runs > scenarios.MaxRuns {
		return nil, fmt.Errorf("--runs must be between 1 and %d", scenarios.MaxRuns)
	}
	if options.Jobs < 0 || options.Jobs > maxJobs {
		return nil, fmt.Errorf("--jobs must be between 1 and %d", maxJobs)
	}
	selected, err := selectScenarios(options)
	if err != nil {
		return nil, err
	}
	names, err := selectGenerators(options)
	if err != nil {
		return nil, err
	}
	sources := make([]source, len(names))
	for i, name := range names {
		if sources[i], err = openSource(options, name, selected); err != nil {
			return nil, fmt.Errorf("generators.%s: %w", name, err)
		}
	}
	var entries []entry
	for _, scenario := range selected {
		checker, err := checks.New(scenario)
		if err != nil {
			return nil, fmt.Errorf("scenario %q: %w", scenario.ID, err)
		}
		for i, name := range names {
			result := &results.Scenario{ID: scenario.ID, Generator: name, Hash: scenario.Hash(), Prompt: scenario.Prompt,
				Data: scenario.Data, Unchecked: checker.Unchecked(), Replayed: sources[i].replayed}
			for index := 1; index <= scenario.RunCount(); index++ {
				result.Runs = append(result.Runs, results.Run{Index: index, Skipped: "the run was interrupted",
					Findings: []results.Finding{}, Notes: []results.Note{}})
			}
			entries = append(entries, entry{scenario, sources[i], checker, result})
		}
	}
	return entries, nil
}

const maxJobs = 256

func selectScenarios(options Options) ([]scenarios.Scenario, error) {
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
				return nil, fmt.Errorf("--scenario %q: %w", pattern, err)
			}
			chosen[id], matched = chosen[id] || ok, matched || ok
		}
		if !matched {
			return nil, fmt.Errorf("--scenario %q matches no scenario%s", pattern, suggest.Hint(pattern, ids))
		}
	}
	var selected []scenarios.Scenario
	for _, scenario := range options.Config.Scenarios {
		if options.Runs > 0 {
			scenario.Runs = options.Runs
		}
		if len(options.OnlyScenarios) == 0 || chosen[scenario.ID] {
			selected = append(selected, scenario)
		}
	}
	return selected, nil
}

func selectGenerators(options Options) ([]string, error) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(options.Config.Generators)), maps.Keys(options.Generators))
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) == 0 {
		return nil, errors.New(`generators: there are none; add a table such as [generators.recorded] with kind = "replay" and dir = "pages"`)
	}
	for _, name := range options.OnlyGenerators {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("--generator %q is not in the config%s", name, suggest.Hint(name, names))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return len(options.OnlyGenerators) > 0 && !slices.Contains(options.OnlyGenerators, name)
	}), nil
}
