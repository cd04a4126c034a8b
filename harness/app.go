package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/internal/seeing/stage"
	"github.com/uiproof/uiproof/results"
)

// appGenerator stands in the place of a generator's name for the pages of a running app.
const appGenerator = "app"

// appLog is the evidence file with the output of the start command. No scenario's id starts with "_".
const appLog = "evidence/_app.log"

// runningApp is the source of the scenarios that have a route. Its zero value stands for a run without any.
type runningApp struct {
	// stage is nil if the caller has said that the app is unavailable, for the reason in skipped.
	stage   *stage.App
	skipped string
	// serial is set when pages must not be open side by side: steps change what the server holds.
	serial bool
}

// openApp reaches the app, if any sample has a route. An error is the user's to fix.
func openApp(ctx context.Context, options Options, samples []*sample) (a runningApp, err error) {
	samples = filter(samples, from(fromApp))
	reason := strings.TrimSpace(options.App.Unavailable)
	switch {
	case options.App.URL != "" && !hasRoutes(options.Config):
		return a, errors.New("Options.App.URL names a running app, but no scenario has a route")
	case len(samples) == 0:
		return a, nil
	case reason != "":
		return runningApp{skipped: "the app is unavailable: " + app.Mask(reason)}, nil
	}
	a.serial = options.App.Attach != "" || slices.ContainsFunc(samples, func(s *sample) bool { return len(s.scenario.Steps)+len(s.scenario.Checks) > 0 || explores(s.scenario) })
	a.stage, err = stage.OpenApp(ctx, options.browserRequest(), app.Options{Config: options.Config, URL: options.App.URL,
		Route: samples[0].scenario.Route, AllowOrigins: options.App.AllowOrigins, PreviewCommit: options.App.PreviewCommit}, options.App.Attach)
	if err == nil && options.suite != nil {
		a.stage.Setup.Dialect = flow.Logic2b
	}
	return a, err
}

// concurrency is how many routes are open at once.
func (a runningApp) concurrency(viewports int) int {
	if a.stage == nil || a.stage.Unavailable != nil || a.serial {
		return 1
	}
	return max(1, a.stage.Setup.Pool.Jobs()/viewports)
}

// checkRoute takes a sample of the app to its findings. When the app's budget is spent, the run is
// blocked; when ctx has ended, it stays as it was. The error is a failure to write.
func (r *runner) checkRoute(ctx context.Context, s *sample) error {
	switch stage := r.app.stage; {
	case stage == nil:
		s.run.Skipped = r.app.skipped
		return nil
	case stage.Unavailable != nil || r.appBudget.Err() != nil:
		s.block(cmp.Or(stage.Unavailable, context.Cause(r.appBudget)))
		return nil
	}
	t := r.task(s, fmt.Sprintf("evidence/%s/%s-%d", s.scenario.ID, appGenerator, s.run.Index))
	var run results.Run
	var err error
	if !r.options.checksOnly {
		seen, visit := r.observeRoute(t, s.run.Index > 1)
		r.engine.explore(r.appBudget, t, r.app.stage.Setup, &seen)
		run, err = t.checkAndSave(ctx, seen)
		run.Visit = visit
		seen.dropStrayBoxes(&run) // they get no pictures, since the app may not be the same a second time
	}
	if err != nil || ctx.Err() != nil {
		return err
	}
	err = r.engine.plain.carryOut(r.appBudget, r.app.stage.Setup, t, &run)
	adopt(&s.run, run)
	return err
}

// observeRoute opens a route at each viewport. With again, its steps have been run before.
func (r *runner) observeRoute(t task, again bool) (seen observation, visit *results.Visit) {
	setup, viewports := r.app.stage.Setup, r.options.Config.AllViewports()
	setup.Scenario = t.scenario
	seen = observation{states: make([]state, len(viewports)), mask: setup.Mask}
	var open sync.WaitGroup
	for i, viewport := range viewports {
		setup := setup
		setup.Repeat = again || i > 0
		open.Go(func() { seen.states[i] = r.engine.runFlow(r.appBudget, setup, t, viewport) })
		if r.app.serial || (i+1)%setup.Pool.Jobs() == 0 {
			open.Wait()
		}
	}
	open.Wait()
	for _, state := range seen.states {
		visit = cmp.Or(visit, state.flow.Visit)
		if seen.markup == nil && state.flow.HTML != "" {
			seen.markup = &state.flow.HTML
		}
	}
	return seen, visit
}

// close lets go of the app, and records what it served. With no folder, it only lets go.
func (a runningApp) close(record *results.Record, folder results.Folder) error {
	if a.stage == nil {
		return nil
	}
	if pool := a.stage.Setup.Pool; pool != nil {
		record.Versions.Browser = cmp.Or(record.Versions.Browser, pool.Version())
	}
	var log string
	record.App, log = a.stage.Close()
	return saveAppLog(record, folder, log)
}

func saveAppLog(record *results.Record, folder results.Folder, log string) error {
	if log == "" || folder == "" {
		return nil
	}
	record.App.Log = appLog
	return folder.WriteFile(appLog, []byte(log))
}
