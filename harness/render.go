package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/webfile"
	"github.com/uiproof/uiproof/internal/making/assets"
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/libraries"
	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/internal/making/reply"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// generated is an output that we show ourselves.
type generated struct {
	reply.Output
	host *namedHost
	// foreign says that the output is plainly for another host than plain HTML, and which.
	foreign string
	// varied is set while it is shown with other data than its own.
	varied bool
	// file is where it was read from, if anywhere.
	file   string
	assets assetsPlace
	// built, if not nil, hears of the page that is made of it, and served of each file that this is given.
	built  func(hosted)
	served func(address string, file webfile.File)
	// rendered, if not nil, hears of its states as the browser saw them. stored, if not nil, gives them in place of the browser.
	rendered func([]state)
	stored   func(hosted, browser.Page) []state
}

// dir is the folder that serves the page's own files, or "".
func (g generated) dir() string {
	if g.file == "" {
		return ""
	}
	return filepath.Dir(g.file)
}

// assetsPlace is where the files of other hosts are recorded.
type assetsPlace struct {
	dir string
	// lasting is set if dir was chosen or lies beside kept pages, so that a list of versions there is no litter.
	lasting bool
}

func assetsOf(config *scenarios.Config, pagesDir string) assetsPlace {
	if config.Network.Dir == "" && pagesDir != "" {
		return assetsPlace{filepath.Join(pagesDir, "_assets"), true}
	}
	return assetsPlace{config.Resolve(cmp.Or(config.Network.Dir, "uiproof-assets")), config.Network.Dir != ""}
}

// checkPage takes a generated page to its findings. An error is that of ctx, or a failure to write.
func (e *Engine) checkPage(ctx context.Context, t task, page generated) (results.Run, error) {
	if !e.rendering.enter(ctx) {
		return results.Run{}, ctx.Err()
	}
	defer e.rendering.leave()
	run, err := e.showAndCheck(ctx, t, page)
	run.Host = page.host.recordedName()
	return run, cmp.Or(err, ctx.Err())
}

func (e *Engine) showAndCheck(ctx context.Context, t task, page generated) (run results.Run, err error) {
	seen := observation{markup: &page.Text, extension: page.host.Extension(page.Text), cut: page.Cut}
	built, err := e.build(ctx, t.scenario, page)
	if err == nil && built.Data != nil && t.scenario.Data == nil {
		t, err = e.withData(t, built.Data)
		defer func() { run.Data = built.Data }()
	}
	if err != nil {
		seen.states = blockedBy(err)
		return t.checkAndSave(ctx, seen)
	}
	if page.built != nil {
		page.built(built)
	}
	if !built.shown {
		seen.invalid = built.Review(nil).Invalid
		return t.checkAndSave(ctx, seen)
	}
	shown, files := e.serve(ctx, page, built)
	shown.Lacking = t.checker.Lacking
	setup := flow.Setup{Pool: e.pool, Page: &shown}
	if page.stored != nil {
		seen.states = page.stored(built, shown)
		seen.review(built)
	} else {
		e.look(ctx, t, page, built, setup, &seen)
	}
	run, err = t.checkAndSave(ctx, seen)
	// A model's checks on a page that hung, or lacks its scripts, would only fail for that reason again.
	if err == nil && len(t.scenario.Checks) > 0 && len(run.Structure) > 0 && !whollyBlocked(&run) {
		err = e.plain.carryOut(ctx, setup, t, &run)
	}
	seen.addLines(run.Findings)
	if built.plain {
		addPlainLines(page.Text, run.Findings)
	}
	if lost := seen.dropStrayBoxes(&run); err == nil && page.stored == nil {
		err = e.pictureSpots(ctx, t, shown, lost)
	}
	run.Libraries = slices.Compact(slices.Sorted(slices.Values(slices.Concat(built.Libraries, files.Libraries()))))
	return run, err
}

// look gathers all the states of a page in the browser.
func (e *Engine) look(ctx context.Context, t task, page generated, built hosted, setup flow.Setup, seen *observation) {
	seen.states = e.observe(ctx, t, setup)
	if page.rendered != nil {
		page.rendered(seen.states)
	}
	if told := built.Review(seen.captures()); len(told.Invalid)+len(told.Blockers) == 0 {
		e.explore(ctx, t, setup, seen)
	}
	seen.review(built)
	e.vary(ctx, t, page, built, seen)
}

// withData returns a task for data that came with the output.
func (e *Engine) withData(t task, data []byte) (_ task, err error) {
	t.scenario.Data = data
	t.scenario.AlwaysAdded = slices.Concat(e.config.AlwaysAdded, t.scenario.AlwaysAdded)
	if err := (&scenarios.Config{Scenarios: []scenarios.Scenario{t.scenario}}).Validate(); err != nil {
		return t, fmt.Errorf("the scenario does not fit the tool's result: %w", err)
	}
	t.checker, err = e.checks.For(t.scenario)
	return t, err
}

// blockedBy returns the one state of a page that could not be looked at.
func blockedBy(cause error) []state {
	avoidable, _ := errors.AsType[host.Avoidable](cause)
	return []state{{View: checks.View{Way: &checks.Way{Blockers: []results.Blocker{{Cause: cause.Error(), Feedback: avoidable.Feedback}}}}}}
}

// render returns a page's state at each viewport.
func (e *Engine) render(ctx context.Context, page browser.Page) (states []state) {
	captures, err := e.pool.Render(ctx, page)
	if err != nil {
		return blockedBy(err)
	}
	for i, shot := range captures {
		states = append(states, state{View: checks.View{Viewport: page.Viewports[i], Capture: shot}})
	}
	return states
}

// observe renders a page, and runs its steps at each viewport unless it hung or crashed.
func (e *Engine) observe(ctx context.Context, t task, setup flow.Setup) []state {
	states := e.render(ctx, *setup.Page)
	if len(t.scenario.Steps) == 0 || slices.ContainsFunc(states, func(s state) bool { return s.Capture == nil || s.Capture.Fault != nil }) {
		return states
	}
	for _, viewport := range setup.Page.Viewports {
		if !viewport.LayoutOnly {
			states = append(states, e.runFlow(ctx, setup, t, viewport).afterSteps(t.scenario))
		}
	}
	return states
}

// serve returns a page as the browser is given it, and the files of other origins that it may load.
func (e *Engine) serve(ctx context.Context, page generated, built hosted) (browser.Page, *assets.Page) {
	files := e.supplyAt(page.assets).store.Open(ctx, cmp.Or(built.View, built.HTML))
	files.Own = built.Files
	shown := browser.Page{HTML: files.HTML, Dir: cmp.Or(built.Dir, page.dir()), Assets: files, Excused: built.Excused,
		Served: page.served, Viewports: e.config.AllViewports()}
	if built.View != "" {
		shown.HTML, shown.View = built.HTML, &browser.View{HTML: files.HTML, Policy: built.ViewPolicy}
	}
	return shown, files
}

// supply is where the pages of one folder get packages and the files of other origins.
type supply struct {
	store   *assets.Store
	bundles *bundle.Cache
}

func (e *Engine) supplyAt(place assetsPlace) *supply {
	found, known := e.supplies.Load(place.dir)
	if !known {
		found, _ = e.supplies.LoadOrStore(place.dir, e.newSupply(place))
	}
	return found.(*supply)
}

func (e *Engine) newSupply(place assetsPlace) *supply {
	network := e.config.Network
	store := &assets.Store{Allow: network.Allow, Map: map[string]string{}, Dir: place.dir}
	for address, path := range network.Map {
		store.Map[address] = e.config.Resolve(path)
	}
	packages := npm.New(npm.Options{Dir: e.config.Dir, Lock: filepath.Join(place.dir, "libraries.json"), Record: place.lasting})
	if network.Libraries == nil || *network.Libraries {
		store.Libraries = libraries.New(packages, network.Packages)
	}
	return &supply{store, &bundle.Cache{Packages: packages}}
}
