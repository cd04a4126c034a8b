// Package harness is the Go entry point to uiproof: it samples generators, renders and checks their
// pages, decides under the gate policy, and writes the results. The command line calls the same code.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/seeing/stage"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Options say what to run. Only Config is required.
type Options struct {
	Config *scenarios.Config
	// Generators are used beside those of the config, and in place of any with the same name.
	Generators map[string]Generator
	// Checks are run beside the built-in ones and those of the config.
	Checks []checks.Check

	// OnlyScenarios holds glob patterns for ids, and OnlyGenerators names. Empty means all.
	OnlyScenarios, OnlyGenerators []string
	// OnlyTags leaves out the scenarios that have none of these tags.
	OnlyTags []string
	// Runs and MaxRuns, where they are not zero, replace those of every scenario.
	Runs, MaxRuns int
	// Repair, if not nil, replaces every generator's number of repairs. It also holds for the caller's own.
	Repair *int
	// Label names the result in comparisons and trends.
	Label string
	// Show, if not empty, replaces every Show of the config, its scenarios and their steps.
	Show scenarios.Show
	// Explore tries the controls of every scenario that does not turn it off.
	Explore bool
	// Explain holds path patterns, as Fields has them. Each run gets notes on how the values there were matched, or why not.
	Explain []string
	// Sweep also checks the layout at the default widths, unless the config names its own.
	Sweep bool
	// Shard, if not zero, limits the work to one part of it.
	Shard Shard
	// Baseline is a file to compare the result with, in place of the config's.
	Baseline string
	// NoBaseline leaves out the config's baseline.
	NoBaseline bool
	// Reference names a generator that is only there to be compared with. It cannot fail the run.
	Reference string
	// Pairwise has the config's judge choose between the pages of each two generators.
	Pairwise bool
	// Record is a folder in which to keep the generated pages for replay.
	Record string
	// Resume is the folder of an earlier run whose finished work is kept.
	Resume string
	// Recheck is the folder of an earlier run whose pages are checked again from their stored states, into a new
	// folder. It calls no generator and starts no browser. A page that would need either is blocked.
	Recheck string

	// App says how to reach the running app that scenarios with a route are tested on.
	App App
	// Flow's timeout and budget, where they are not zero, replace the config's.
	Flow scenarios.Flow
	// Agent's provider, model and budgets, where they are not zero, replace the config's.
	Agent scenarios.Agent
	// Driver, if not nil, carries out each plain-language check in place of the model. One that it leaves
	// unfinished is blocked.
	Driver func(context.Context, Trial)
	// SaveFlow is a new file to which the plain-language checks that pass are written, as a suite.
	SaveFlow string

	// Out is a new or empty folder for the results. The default is uiproof-results/<id>.
	Out string
	// Browser is the browser's program. The default is UIPROOF_BROWSER, or one found on the machine.
	Browser string
	// Jobs is the number of pages rendered at once. The default suits the machine.
	Jobs int
	// Progress, if not nil, is called as each run finishes, one call at a time.
	Progress func(Progress)
	// Warm, if not nil, keeps the browser running for the next run.
	Warm *Browsers

	// given holds the pages of [CheckPages].
	given *givenPages
	// suite identifies the logic2b suite that Config was read from, if it was.
	suite *results.Suite
	// checksOnly leaves the pages of an app to their plain-language checks, and notes go into the record.
	checksOnly bool
	notes      []string
}

// App adds to the config's [app] table.
type App struct {
	// URL is the origin of an app that already runs, in place of the config's URL and start command.
	URL string
	// AllowOrigins are further origins that its pages may reach.
	AllowOrigins []string
	// PreviewCommit is the commit that it serves, if it does not say so itself.
	PreviewCommit string
	// Unavailable, if not empty, is the reason why it cannot be tested. Its runs are then not-tested.
	Unavailable string
	// Attach is the DevTools address of a browser that a person has logged into. It is used in a tab
	// of our own, and left running.
	Attach string
}

// Browsers keeps browsers running between the runs of a long-lived process. The zero value is ready,
// and runs may share it concurrently.
type Browsers struct{ kept stage.Browsers }

// Close ends the browsers. One that a run is using ends when that run does.
func (b *Browsers) Close() { b.kept.Close() }

// settings returns a copy of the config that says only how to reach, render, check and gate pages.
func (o Options) settings() *scenarios.Config {
	config := *cmp.Or(o.Config, &scenarios.Config{})
	config.Scenarios, config.Generators, config.Judge, config.Budget, config.Baseline = nil, nil, nil, scenarios.Budget{}, ""
	config.Notes, config.Gates = nil, maps.Clone(config.Gates)
	maps.DeleteFunc(config.Gates, func(name string, _ scenarios.Gate) bool {
		_, onRows := setting.RowsGate(name)
		return onRows
	})
	return &config
}

const maxJobs = 256

func (o Options) validate() error {
	switch {
	case o.Config == nil:
		return errors.New("there is no config")
	case o.Runs < 0 || o.Runs > scenarios.MaxRuns:
		return fmt.Errorf("Options.Runs must be between 1 and %d", scenarios.MaxRuns)
	case o.MaxRuns < 0 || o.MaxRuns > setting.MostRuns || o.MaxRuns > 0 && o.MaxRuns < o.Runs:
		return fmt.Errorf("Options.MaxRuns must be between %d and %d", max(o.Runs, 1), setting.MostRuns)
	case o.Repair != nil && (*o.Repair < 0 || *o.Repair > setting.MostRepairs):
		return fmt.Errorf("Options.Repair must be between 0 and %d", setting.MostRepairs)
	case o.Show != "" && o.Show != scenarios.ShowAll && o.Show != scenarios.ShowAuto:
		return fmt.Errorf("Options.Show must be %q or %q, not %q", scenarios.ShowAll, scenarios.ShowAuto, o.Show)
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return fmt.Errorf("Options.Jobs must be between 1 and %d", maxJobs)
	case o.Flow.Timeout < 0 || o.Flow.Budget < 0:
		return errors.New("Options.Flow.Timeout and Options.Flow.Budget cannot be negative")
	}
	return nil
}

// applied returns the options with a config of their own, which holds the settings that they replace.
func (o Options) applied() Options {
	if o.Config == nil {
		return o
	}
	config := *o.Config
	config.Flow.Timeout, config.Flow.Budget = cmp.Or(o.Flow.Timeout, config.Flow.Timeout), cmp.Or(o.Flow.Budget, config.Flow.Budget)
	if o.Sweep && len(config.Sweep) == 0 {
		config.Sweep = scenarios.DefaultSweep()
	}
	config.Agent, config.Explore = o.agent(), config.Explore || o.Explore
	o.Config = &config
	return o
}

// withSettings settles a scenario's Show and Explore between the options', its own and the config's. If it has data,
// it also gets the config's AlwaysAdded.
func withSettings(scenario scenarios.Scenario, forced scenarios.Show, config *scenarios.Config) scenarios.Scenario {
	if scenario.Data != nil {
		scenario.AlwaysAdded = slices.Concat(config.AlwaysAdded, scenario.AlwaysAdded)
	}
	wanted := *cmp.Or(scenario.Explore, &config.Explore)
	scenario.Explore = new(wanted && (scenario.Route == "" || config.App.ExploreMayChangeData))
	scenario.Show, scenario.Steps = cmp.Or(forced, scenario.Show, config.Show), slices.Clone(scenario.Steps)
	scenario.Turns = slices.Clone(scenario.Turns)
	for i, turn := range scenario.Turns {
		if turn.Show != "" {
			scenario.Turns[i].Show = cmp.Or(forced, turn.Show)
		}
	}
	for i, step := range scenario.Steps {
		if step.Show != "" {
			scenario.Steps[i].Show = cmp.Or(forced, step.Show)
		}
	}
	return scenario
}

func (o Options) browserRequest() stage.Request {
	request := stage.Request{Config: o.Config, Browser: o.Browser, Jobs: o.Jobs}
	if o.Warm != nil {
		request.Warm = &o.Warm.kept
	}
	return request
}

// baselineFile returns the path of the baseline that the options name, if they name one.
func (o Options) baselineFile() string {
	if o.Baseline != "" || o.NoBaseline || o.Config == nil || o.Config.Baseline == "" {
		return o.Baseline
	}
	return o.Config.Resolve(o.Config.Baseline)
}

// Shard is the Index-th of Count equal parts of the work. Index counts from 1.
type Shard struct{ Index, Count int }

// Progress tells of one finished run. Total rises if further runs are taken.
type Progress struct {
	Done, Total         int
	Scenario, Generator string
	Run                 int
	Verdict             results.Verdict
}

// Result is a finished run.
type Result struct {
	Record *results.Record
	// Folder holds results.json, the report and the evidence.
	Folder results.Folder
}

// ErrUsage marks an error in the options or the config. Nothing was run.
var ErrUsage = errors.New("bad usage or config")

type usageError struct{ error }

func (e usageError) Is(target error) bool { return target == ErrUsage }
func (e usageError) Unwrap() error        { return e.error }

// usage marks an error as the user's to fix, unless it is a failure to write.
func usage(err error) error {
	if err == nil || errors.Is(err, results.ErrWrite) {
		return err
	}
	return usageError{err}
}
