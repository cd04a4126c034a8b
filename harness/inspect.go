package harness

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/assets"
	"github.com/uiproof/uiproof/internal/axe"
	"github.com/uiproof/uiproof/internal/browser"
	"github.com/uiproof/uiproof/internal/reply"
	"github.com/uiproof/uiproof/internal/rules"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// inspector renders pages, checks them and writes their evidence.
type inspector struct {
	config *scenarios.Config
	folder results.Folder
	pool   *browser.Pool
	// unavailable says why there is no pool.
	unavailable error

	stores sync.Map // folder of recordings → *assets.Store
	pages  sync.Map // folder of evidence → *inspection
}

func startInspector(ctx context.Context, options Options, folder results.Folder) *inspector {
	in := &inspector{config: options.Config, folder: folder}
	in.pool, in.unavailable = startPool(ctx, options)
	return in
}

func startPool(ctx context.Context, options Options) (*browser.Pool, error) {
	path, err := browser.Find(options.Browser)
	if err != nil {
		return nil, err
	}
	script, err := axe.Load(ctx)
	if err != nil {
		return nil, err
	}
	settings := options.Config.Browser.WithDefaults()
	return browser.Start(ctx, browser.Options{
		Path: path, Jobs: options.Jobs, AxeSource: script.Source, AxeTags: options.Config.Axe.Tags, AxeDisable: options.Config.Axe.Disable,
		Clock: settings.Clock, TimeZone: settings.TimeZone, Locale: settings.Locale, Seed: settings.Seed, Timeout: settings.Timeout,
	})
}

func (in *inspector) jobs() int {
	if in.pool == nil {
		return 1
	}
	return in.pool.Jobs()
}

func (in *inspector) close() {
	if in.pool != nil {
		in.pool.Close()
	}
}

// describe records the engines and the settings that decide what is found.
func (in *inspector) describe(record *results.Record) {
	record.Viewports, record.Versions.Axe = in.config.AllViewports(), axe.Version
	if in.pool != nil {
		record.Versions.Browser = in.pool.Version()
	}
	settings := in.config.Browser.WithDefaults()
	settings.Timeout = 0
	tags, disabled := slices.Sorted(slices.Values(in.config.Axe.Tags)), slices.Sorted(slices.Values(in.config.Axe.Disable))
	encoded, _ := json.Marshal([]any{rules.Revision, settings, tags, disabled}) // plain values cannot fail
	record.RulesHash = digest(string(encoded))
	if len(tags) > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("axe ran only the rules tagged %v", tags))
	}
	for _, id := range disabled {
		record.Notes = append(record.Notes, fmt.Sprintf("axe/%s is disabled in the config, and was not checked", id))
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// inspect fills in a run from its page. A page that the scenario has had before is not rendered
// again. If ctx ends first, the run stays as it was. The error is a failure to write.
func (in *inspector) inspect(ctx context.Context, entry entry, page reply.Page, file string, run *results.Run) error {
	dir := ""
	if file != "" {
		dir = filepath.Dir(file)
	}
	evidence := fmt.Sprintf("evidence/%s/%.16s", entry.scenario.ID, digest(entry.result.Generator+"\x00"+dir+"\x00"+page.Cut+"\x00"+page.HTML))
	once, _ := in.pages.LoadOrStore(evidence, &inspection{})
	first := once.(*inspection)
	first.Do(func() { first.run, first.err = in.inspectNew(ctx, entry, page, dir, evidence) })
	if errors.Is(first.err, results.ErrWrite) {
		return first.err
	}
	if first.err != nil && ctx.Err() != nil {
		return nil
	}
	seen := first.run
	run.Skipped, run.Origin = "", filepath.ToSlash(file)
	run.Source, run.SourceHash, run.Screenshots, run.Logs = seen.Source, seen.SourceHash, seen.Screenshots, append(run.Logs, seen.Logs...)
	run.Fidelity, run.Structure = seen.Fidelity, seen.Structure
	run.Findings, run.Notes = append(run.Findings, seen.Findings...), append(run.Notes, seen.Notes...)
	run.Blockers = append(run.Blockers, seen.Blockers...)
	if first.err != nil {
		run.Blockers = append(run.Blockers, results.Blocker{Cause: first.err.Error()})
	}
	return nil
}

// inspection is the outcome for one distinct page.
type inspection struct {
	sync.Once
	run results.Run
	err error
}

func (in *inspector) inspectNew(ctx context.Context, entry entry, page reply.Page, dir, evidence string) (results.Run, error) {
	// As .txt, a click on the file shows the page's source and cannot run it.
	run := results.Run{Source: evidence + "/source.html.txt", SourceHash: digest(page.HTML)}
	if err := in.folder.WriteFile(run.Source, []byte(page.HTML)); err != nil {
		return run, err
	}
	viewports := in.config.AllViewports()
	captures, err := in.pool.Render(ctx, browser.Page{
		HTML: page.HTML, Dir: dir, Assets: in.store(entry.source.assetsDir), Viewports: viewports, Lacking: entry.checker.Lacking})
	if err != nil {
		return run, err
	}
	views := make([]checks.View, len(captures))
	for i, shot := range captures {
		views[i] = checks.View{Viewport: viewports[i], Capture: shot}
	}
	outcome := entry.checker.Check(checks.Page{Truncated: page.Cut, Views: views})
	run.Findings, run.Notes, run.Blockers = outcome.Findings, outcome.Notes, outcome.Blockers
	run.Fidelity, run.Structure = outcome.Fidelity, outcome.Structure
	return run, saveEvidence(in.folder, evidence, views, &run)
}

func (in *inspector) store(dir string) *assets.Store {
	mapped := map[string]string{}
	for address, path := range in.config.Network.Map {
		mapped[address] = in.config.Resolve(path)
	}
	store, _ := in.stores.LoadOrStore(dir, &assets.Store{Allow: in.config.Network.Allow, Map: mapped, Dir: dir})
	return store.(*assets.Store)
}
