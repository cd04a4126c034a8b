package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/judging/agent"
	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// VerifyChecks is [Run] for plain-language checks of a running app. Each is a scenario of its own,
// on which no other check runs. The options' Config, if there is one, gives only the settings.
func VerifyChecks(ctx context.Context, checks []scenarios.Check, options Options) (*Result, error) {
	if err := scenarios.ValidateChecks(checks); err != nil {
		return nil, usage(err)
	}
	config := options.settings()
	config.Viewports, config.Sweep = config.AllViewports()[:1], nil
	for _, check := range checks {
		config.Scenarios = append(config.Scenarios, scenarios.Scenario{ID: check.ID, Route: cmp.Or(check.StartPath, "/"), Checks: []scenarios.Check{check}})
	}
	options.Config, options.Generators, options.Sweep, options.checksOnly = config, nil, false, true
	return Run(ctx, options)
}

func holdsChecks(path string) bool {
	tree, err := datafile.Load(path)
	return err == nil && tree.Get("checks") != nil && tree.Get("scenarios") == nil
}

func verifyChecksFile(ctx context.Context, path string, options Options) (*Result, error) {
	checks, ignored, err := scenarios.LoadChecks(path)
	if err != nil {
		return nil, usage(err)
	}
	if len(ignored) > 0 {
		options.notes = []string{fmt.Sprintf("Keys of %s that mean nothing here were ignored: %s.", path, words.List(ignored))}
	}
	return VerifyChecks(ctx, checks, options)
}

// agent returns the config's [agent] table with what the options replace, or nil if no model is wanted.
func (o Options) agent() *scenarios.Agent {
	given := o.Agent
	wanted := slices.ContainsFunc(o.Config.Scenarios, func(s scenarios.Scenario) bool { return len(s.Checks) > 0 })
	if !wanted || o.Driver != nil || o.Config.Agent == nil && given == (scenarios.Agent{}) {
		return nil
	}
	settings := *cmp.Or(o.Config.Agent, &given)
	if given.Provider != "" && given.Provider != settings.Provider {
		settings.Service = scenarios.Service{Provider: given.Provider} // another's address and key are not for it
	}
	settings.Model = cmp.Or(given.Model, settings.Model)
	settings.Turns, settings.Tokens, settings.Time = cmp.Or(given.Turns, settings.Turns), cmp.Or(given.Tokens, settings.Tokens), cmp.Or(given.Time, settings.Time)
	return &settings
}

// plainChecks has plain-language checks carried out, by the model or by the caller's driver.
type plainChecks struct {
	options Options
	model   *agent.Model

	mu     sync.Mutex
	trials []*agent.Trial
}

// openPlainChecks finds the model's key, if any sample has checks. An error is the user's to fix.
func openPlainChecks(ctx context.Context, options Options, samples []*sample, budget *llm.Budget) (p *plainChecks, err error) {
	p = &plainChecks{options: options}
	wanted := slices.ContainsFunc(samples, func(s *sample) bool { return len(s.scenario.Checks) > 0 })
	if options.SaveFlow != "" && !wanted {
		return nil, errors.New("Options.SaveFlow saves plain-language checks, and there are none")
	} else if err := agent.CheckFree(options.SaveFlow); options.SaveFlow != "" && err != nil {
		return nil, err
	}
	switch {
	case !wanted || options.Driver != nil || options.checksOnly && options.App.Unavailable != "":
	case options.Config.Agent == nil:
		err = errors.New("plain-language checks need a model: give a provider and a model, or an [agent] table with both in uiproof.toml. With no key, an MCP client can carry them out itself with check_start")
	default:
		p.model, err = agent.Open(ctx, *options.Config.Agent, budget)
	}
	return p, err
}

// carryOut adds a task's checks, on the page that setup names, to a run.
func (p *plainChecks) carryOut(ctx context.Context, setup flow.Setup, t task, run *results.Run) error {
	setup.Scenario, setup.Settings, setup.Viewport = t.scenario, p.options.Config.Flow, p.options.Config.AllViewports()[0]
	for _, check := range t.scenario.Checks {
		trial := p.try(ctx, setup, check)
		if err := trial.Save(t.write, t.dir+"/checks/"+check.ID, run); err != nil {
			return err
		}
		if p.options.SaveFlow != "" {
			p.mu.Lock()
			p.trials = append(p.trials, trial)
			p.mu.Unlock()
		}
	}
	return nil
}

func (p *plainChecks) try(ctx context.Context, setup flow.Setup, check scenarios.Check) *agent.Trial {
	if p.options.Driver == nil {
		return p.model.Carry(ctx, setup, check)
	}
	trial := agent.Begin(ctx, setup, check)
	if !trial.Over() {
		p.options.Driver(ctx, Trial{trial})
		trial.Stop(ctx, results.CodeNoEvidence, "no verdict was given")
	}
	return trial
}

// saveFlows saves the checks that passed, if that is asked for, and returns a note on it.
func (p *plainChecks) saveFlows() []string {
	if p == nil || p.options.SaveFlow == "" {
		return nil
	}
	return []string{agent.SaveFlows(p.options.SaveFlow, p.trials)}
}
