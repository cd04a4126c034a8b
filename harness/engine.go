package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/judging/command"
	"github.com/uiproof/uiproof/internal/making/host/mcpapp"
	"github.com/uiproof/uiproof/internal/records/feedback"
	"github.com/uiproof/uiproof/internal/seeing/axe"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/stage"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Engine takes one page at a time to its findings. It keeps a browser warm, needs no folder, and is
// safe for concurrent use. [Run] stands on one.
type Engine struct {
	config    *scenarios.Config
	checks    checks.Set
	catalogue results.Catalogue
	policy    results.Policy
	// show is that of the options.
	show scenarios.Show
	// baseline, if not nil, knows how many rows a list had. plain is nil outside a run.
	baseline *baseline.Baseline
	plain    *plainChecks

	pool *browser.Pool
	// browserVersion is that of the pool, or of the browser whose stored states are checked.
	browserVersion string
	// release lets go of the pool, and unavailable says why there is none.
	release     func()
	unavailable error
	// rendering bounds the pages that are being rendered or checked.
	rendering limit
	hosts     *hosts
	supplies  sync.Map // folder of recordings → *supply

	// open is held for reading by each call of Check.
	open   sync.RWMutex
	closed bool
}

// Input is a page, with the prompt, data, rules and steps that it is checked by.
type Input struct {
	// Scenario's ID may be empty. Its Runs are ignored, and it can have no Route.
	Scenario scenarios.Scenario
	Page     Page
}

// Outcome is what an [Engine] found on a page.
type Outcome struct {
	// Run has the verdict under the config's gates.
	Run results.Run
	// Output is what was checked: the page without any words and fences around it.
	Output string
	// Feedback tells the model that made the page what to fix. It is empty if there is nothing.
	Feedback string
	// Evidence holds the screenshots and logs, by the names that Run gives them.
	Evidence map[string][]byte
}

// NewEngine starts a browser. The caller must close the engine.
//
// Of the options it reads Config (only its settings, and it may be nil), Checks, Show, Explore, Sweep, Flow,
// Browser, Jobs and Warm. An error in those wraps [ErrUsage].
func NewEngine(ctx context.Context, options Options) (*Engine, error) {
	options.Config = options.settings()
	options.Config.Scenarios = []scenarios.Scenario{{ID: "page"}}
	e, err := newEngine(options.applied())
	if err != nil {
		return nil, usage(err)
	}
	e.start(ctx, options)
	if e.unavailable != nil {
		return nil, e.unavailable
	}
	return e, nil
}

// newEngine validates the settings and gathers the checks. It starts nothing.
func newEngine(options Options) (*Engine, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	config := options.Config
	own := checks.Set(slices.Clone(options.Checks))
	err := config.ValidateWith(own.Catalogue())
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(config.Checks)) {
		check, err := command.Check(config, id)
		if err != nil {
			return nil, err
		}
		own = append(own, check)
	}
	e := &Engine{config: config, show: options.Show}
	if e.checks, err = checks.Builtin().With(own...); err != nil {
		return nil, err
	}
	if e.hosts, err = openHosts(config); err != nil {
		return nil, err
	}
	e.catalogue = e.checks.Catalogue()
	rendered, audited := e.settings()
	for i, check := range e.checks {
		e.catalogue[i].Settings = hashOf(rendered)[:16]
		if check.Needs&checks.NeedsAxe != 0 {
			e.catalogue[i].Settings = hashOf(rendered, audited)[:16]
		}
	}
	e.policy = gates.PolicyFor(e.catalogue, config.Gates)
	return e, nil
}

// settings returns those that decide what a page shows, and those that decide what axe looks for.
func (e *Engine) settings() (scenarios.Browser, scenarios.Axe) {
	rendered := e.config.Browser.WithDefaults()
	rendered.Timeout = 0
	return rendered, scenarios.Axe{Tags: slices.Sorted(slices.Values(e.config.Axe.Tags)), Disable: slices.Sorted(slices.Values(e.config.Axe.Disable))}
}

func (e *Engine) start(ctx context.Context, options Options) {
	e.pool, e.release, e.unavailable = stage.Pages(ctx, options.browserRequest())
	if e.unavailable == nil {
		e.rendering = make(limit, 2*e.pool.Jobs()) // some are checked while others are rendered
		e.browserVersion = e.pool.Version()
	}
}

// withoutBrowser takes the place of start, for an engine that checks only the states that some browser saw.
func (e *Engine) withoutBrowser(version string) {
	e.rendering, e.browserVersion = make(limit, 2*runtime.GOMAXPROCS(0)), version
}

// Capacity is the number of pages that it works on at once. Further calls of Check wait their turn.
func (e *Engine) Capacity() int { return cap(e.rendering) }

// Ready says why the engine can check no page now, if it cannot. It restarts a browser that has died.
func (e *Engine) Ready(ctx context.Context) error {
	e.open.RLock()
	defer e.open.RUnlock()
	if e.closed {
		return errors.New("the engine is closed")
	}
	return e.pool.Revive(ctx)
}

// Close ends the browser, once the checks that are under way have ended.
func (e *Engine) Close() {
	e.open.Lock()
	defer e.open.Unlock()
	if e.release != nil && !e.closed {
		e.release()
	}
	e.closed = true
}

// Check renders a page at each viewport, runs its steps and checks it. A page that fails, or that could
// not be checked, is no error: it is in the run's verdict. An error wraps [ErrUsage], or is that of ctx.
func (e *Engine) Check(ctx context.Context, input Input) (*Outcome, error) {
	e.open.RLock()
	defer e.open.RUnlock()
	t, err := e.taskFor(input.Scenario)
	if err != nil {
		return nil, usage(err)
	}
	outcome := &Outcome{Evidence: map[string][]byte{}}
	t.write = func(name string, content []byte) error {
		outcome.Evidence[name] = content
		return nil
	}
	shownBy, err := e.hosts.choose(input.Page.File, input.Page.Host)
	if err != nil {
		return nil, usage(err)
	}
	page := extract(shownBy, mcpapp.WithoutCall(input.Page.HTML), input.Page.Generation)
	page.file, page.assets = input.Page.File, assetsOf(e.config, "")
	checked, err := e.checkPage(ctx, t, page)
	if err != nil {
		return nil, err
	}
	if len(checked.Blockers) > 0 { // a store remembers what it could not fetch, and that may pass
		e.supplies.Delete(page.assets.dir)
	}
	outcome.Run = newRun(1, t.scenario, e.config)
	outcome.Run.Generation, outcome.Run.File = input.Page.Generation, filepath.ToSlash(page.file)
	adopt(&outcome.Run, checked)
	gates.DecideRun(e.policy, &outcome.Run)
	outcome.Output, outcome.Feedback = page.Text, e.feedback(&outcome.Run, page.Text)
	return outcome, nil
}

func (e *Engine) feedback(run *results.Run, output string) string {
	return feedback.Writer{Catalogue: e.catalogue, Viewports: e.config.AllViewports()}.For(run, output)
}

func (e *Engine) taskFor(scenario scenarios.Scenario) (t task, err error) {
	scenario.ID, scenario.Runs = cmp.Or(scenario.ID, "page"), 1
	switch {
	case e.closed:
		return t, errors.New("the engine is closed")
	case scenario.Route != "" || len(scenario.Checks)+len(scenario.Turns) > 0:
		return t, errors.New("an engine takes no route, no turns and no plain-language checks; use Run for those")
	}
	if err := (&scenarios.Config{Scenarios: []scenarios.Scenario{scenario}}).Validate(); err != nil {
		return t, err
	}
	scenario = withSettings(scenario, e.show, e.config)
	t = task{scenario: scenario, dir: "evidence"}
	t.checker, err = e.checks.For(scenario)
	return t, err
}

// describe records the checks, and the settings that decide what they find.
func (e *Engine) describe(record *results.Record) {
	record.Catalogue, record.Policy = e.catalogue, e.policy
	record.Viewports, record.Versions.Axe = e.config.AllViewports(), axe.Version
	record.Versions.Browser = cmp.Or(e.browserVersion, record.Versions.Browser)
	rendered, audited := e.settings()
	record.RulesHash = hashOf(1, rendered, audited.Tags, audited.Disable) // as in baselines of format 1
	if len(audited.Tags) > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("axe ran only the rules tagged %v", audited.Tags))
	}
	for _, id := range audited.Disable {
		record.Notes = append(record.Notes, fmt.Sprintf("axe/%s is disabled in the config, and was not checked", id))
	}
}
