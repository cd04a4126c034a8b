package harness

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/internal/records/journal"
	"github.com/uiproof/uiproof/internal/records/slug"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/results"
)

// runner is one call of [Run].
type runner struct {
	options Options
	engine  *Engine
	gating  gating
	// sources are in the order of their names, and series in that of the record.
	sources []*source
	series  []*series

	resumed    resumedRun
	journal    journal.Journal
	generators *generators
	app        runningApp
	// appBudget ends when the app's pages have had their time.
	appBudget context.Context
	judge     *pageJudge

	pages sync.Map // folder of evidence → *finished
	setUp func() string

	reporting sync.Mutex
	progress  Progress
}

// Run samples every generator on every scenario, opens every route on the running app, and writes
// the results.
//
// A page that fails, or a browser that will not start, is no error: it is in the record's verdict.
// When ctx ends early, what is finished is written and the rest is marked not-tested. An error
// wraps [ErrUsage] or [results.ErrWrite].
func Run(ctx context.Context, options Options) (*Result, error) {
	started := time.Now()
	record := newRecord(started)
	r, err := plan(options)
	if err != nil {
		return nil, usage(err)
	}
	var lock results.Lock
	defer lock.Release()
	if err := r.open(ctx, &lock, record.ID); err != nil {
		return nil, usage(errors.Join(err, r.app.close(record, "")))
	}
	r.engine.describe(record)
	commit := make(chan string, 1)
	go func() { commit <- app.HeadCommit(ctx, r.options.Config.Dir) }()
	if err = r.schedule(ctx); err == nil {
		err = r.sampleFurther(ctx, *record)
	}
	r.engine.Close()
	samples, folder := r.samples(), r.journal.Folder
	if err := errors.Join(err, r.app.close(record, folder), setAsideOldRecordings(samples)); err != nil {
		return nil, err
	}
	record.Scenarios, record.Label, record.Commit = r.summaries(), r.options.Label, <-commit
	samples = withLater(samples)
	record.Notes = slices.Concat(record.Notes, r.resumed.notes(samples, r.options.Recheck != ""), remarkNotes(samples), recordingNotes(samples),
		r.generators.notes(samples, folder), r.options.notes, r.engine.plain.saveFlows())
	record.Suite, record.Interrupted, record.DurationMS = r.options.suite, ctx.Err() != nil, time.Since(started).Milliseconds()
	return r.gating.conclude(ctx, record, folder)
}

// CheckPages is [Run] for pages that are at hand, each checked once. The record gives source as their
// generator. The options' Config, if there is one, gives only the settings.
func CheckPages(ctx context.Context, source string, inputs []Input, options Options) (*Result, error) {
	options.Config, options.Generators = options.settings(), nil
	options.given = &givenPages{name: source, byID: map[string]Page{}}
	for _, input := range inputs {
		if _, err := options.Config.HostNamed(cmp.Or(input.Page.Host, "html")); err != nil {
			return nil, usage(err)
		}
		if len(input.Scenario.Turns) > 0 {
			return nil, usage(errors.New("a page at hand cannot answer turns; use Run for those"))
		}
		scenario := input.Scenario
		scenario.ID, scenario.Runs = slug.ID(scenario.ID, "page", options.Config.Scenarios), 1
		options.given.byID[scenario.ID], options.Config.Scenarios = input.Page, append(options.Config.Scenarios, scenario)
	}
	return Run(ctx, options)
}

// open readies all that the samples need, in the order of its cost, so that a missing key is known
// before an app or a browser starts.
func (r *runner) open(ctx context.Context, lock *results.Lock, id string) (err error) {
	options, samples, budget := r.options, r.samples(), r.gating.budget
	rechecks := options.Recheck != ""
	if rechecks {
		options.Out = outDir(options.Out, id)
	}
	if err := holdResumed(lock, options); err != nil {
		return err
	}
	if r.resumed, err = openResumed(options.Resume, samples); err != nil {
		return err
	}
	if rechecks {
		r.generators, err = &generators{}, r.openRecheck(samples)
	} else {
		err = r.openServices(ctx, samples)
	}
	if err != nil {
		return err
	}
	if r.journal.Folder, err = r.resumed.folder(lock, options.Out, id); err != nil {
		return err
	}
	if err := options.keep(r.journal.Folder); err != nil {
		return err
	}
	r.judge, r.setUp, r.progress.Total = openJudge(ctx, options.Config, budget), sync.OnceValue(r.setUpHash), len(samples)
	if !rechecks && (len(samples) == 0 || len(filter(samples, from(fromApp))) < len(samples)) {
		r.engine.start(ctx, options)
	}
	return nil
}

// openServices readies the generators, the agent's model and the app.
func (r *runner) openServices(ctx context.Context, samples []*sample) (err error) {
	if r.generators, err = openGenerators(ctx, r.options, samples, r.gating.budget); err != nil {
		return err
	}
	if r.engine.plain, err = openPlainChecks(ctx, r.options, samples, r.gating.budget); err != nil {
		return err
	}
	r.app, err = openApp(ctx, r.options, samples)
	return err
}

func (r *runner) summaries() []results.Scenario {
	all := make([]results.Scenario, len(r.series))
	for i, series := range r.series {
		all[i] = series.summary()
	}
	return all
}

func (r *runner) samples() (all []*sample) {
	for _, series := range r.series {
		all = append(all, series.samples...)
	}
	return all
}

// task returns what a sample is checked by, with its evidence below dir in the folder of results.
func (r *runner) task(s *sample, dir string) task {
	return task{scenario: s.scenario, generator: s.source.name, checker: s.checker, dir: dir, write: r.journal.Folder.WriteFile}
}

func newRecord(started time.Time) *results.Record {
	return &results.Record{
		Schema: results.Schema, ID: results.NewID(started), Started: started.UTC().Truncate(time.Second),
		Versions: results.Versions{Uiproof: version.String()}, Viewports: []results.Viewport{}, Scenarios: []results.Scenario{},
	}
}

// outDir returns where the results with an id go.
func outDir(out, id string) string { return cmp.Or(out, filepath.Join("uiproof-results", id)) }
