package harness

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/making/host/kinds"
	"github.com/uiproof/uiproof/scenarios"
)

// sourceKind says where a source's pages come from.
type sourceKind int

const (
	fromGenerator sourceKind = iota
	fromRecordings
	fromInputs
	fromLog
	fromApp
)

// source is one column of a record: a generator, its recordings, pages at hand, logged outputs or the running app.
type source struct {
	name string
	kind sourceKind
	// A generator is own, a Go value, or else config.
	own      Generator
	config   scenarios.Generator
	recorded *replay
	// host is the one that it writes for, unless an output names another.
	host   *namedHost
	assets assetsPlace
	// repairs is the most that one of its pages may get.
	repairs int
	// recordDir is where its pages are recorded, if they are.
	recordDir string
	series    []*series
}

// givenPages are pages at hand, by the id of their scenario.
type givenPages struct {
	name string
	byID map[string]Page
}

func findSource(options Options, name string) *source {
	s := &source{name: name, own: options.Generators[name], config: options.Config.Generators[name]}
	s.recorded, _ = s.own.(*replay)
	if s.own == nil && s.config.Kind == "mcp" {
		s.config.Host = cmp.Or(s.config.Host, "mcp-app")
	}
	switch {
	case name == appGenerator && hasRoutes(options.Config):
		s.kind = fromApp
	case options.given != nil:
		s.kind = fromInputs
	case name == logGenerator && hasOutputs(options.Config):
		s.kind = fromLog
	case s.recorded != nil:
		s.kind = fromRecordings
	case s.own == nil && s.config.Kind == "replay":
		dir := options.Config.Resolve(s.config.Dir)
		s.kind, s.recorded = fromRecordings, &replay{pages: os.DirFS(dir), dir: dir}
	}
	if s.kind == fromRecordings {
		s.repairs = *cmp.Or(options.Repair, new(setting.MostRepairs))
	} else if s.kind == fromGenerator && s.config.Kind != "mcp" {
		s.repairs = *cmp.Or(options.Repair, &s.config.Repair)
	}
	return s
}

// openSource finds the faults of a source that can be known without its key.
func openSource(options Options, name string, chosen choice, hosts *hosts) (s *source, err error) {
	s = findSource(options, name)
	if s.kind == fromApp {
		return s, nil
	}
	if s.host, err = hosts.choose("", s.config.Host); err != nil {
		return nil, err
	}
	chosen.scenarios = slices.DeleteFunc(slices.Clone(chosen.scenarios), func(s scenarios.Scenario) bool { return s.Route != "" })
	if s.recordDir, err = recordDir(options, s, chosen); err != nil {
		return nil, err
	}
	s.assets = assetsOf(options.Config, s.recordDir)
	if s.kind == fromRecordings {
		s.assets = assetsOf(options.Config, s.recorded.dir)
		s.recorded, err = s.recorded.listed(chosen.scenarios, s.host.isHTML())
	}
	return s, err
}

// canMake reports whether the source has, or can make, a number of different samples of a scenario.
func (s *source) canMake(scenario string, runs int) bool {
	return s.kind == fromGenerator || s.kind == fromRecordings && len(s.recorded.names[scenario]) >= runs
}

// instructions tell a model how to write for the source's host. They are empty for other sources.
func (s *source) instructions(scenario scenarios.Scenario) string {
	if s.own != nil || s.config.Kind != "model" {
		return ""
	}
	return cmp.Or(s.host.settings.Instructions, s.host.Instructions(scenario.Data != nil))
}

// Replay returns a generator that reads recorded pages, laid out as package fixtures describes.
func Replay(pages fs.FS) Generator { return &replay{pages: pages} }

type replay struct {
	pages fs.FS
	// dir is where pages lies on disk, if it does.
	dir   string
	names map[string][]string
}

// listed returns a copy that has found the pages of every run.
func (r *replay) listed(selected []scenarios.Scenario, ofHTML bool) (*replay, error) {
	if info, err := os.Stat(r.dir); r.dir != "" && (err != nil || !info.IsDir()) {
		return nil, fmt.Errorf("there is no folder %s; fill it with Options.Record, or choose another generator with Options.OnlyGenerators", r.dir)
	}
	listed := &replay{pages: r.pages, dir: r.dir, names: map[string][]string{}}
	list := fixtures.ListOutputs
	if ofHTML {
		list = fixtures.List
	}
	for _, scenario := range selected {
		var err error
		if listed.names[scenario.ID], err = list(r.pages, scenario.ID, scenario.RunCount()); err != nil {
			return nil, err
		}
		if scenario.MaxRuns <= scenario.RunCount() {
			continue
		}
		if all, err := list(r.pages, scenario.ID, scenario.MaxRuns); err == nil {
			listed.names[scenario.ID] = all
		}
	}
	return listed, nil
}

func (r *replay) Generate(_ context.Context, request Request) (Page, error) {
	page, file, err := r.read(request)
	return Page{HTML: page.Text, File: file, Host: page.Host}, err
}

// name returns the file that answers a request.
func (r *replay) name(request Request) (name string, err error) {
	names := r.names[request.ID]
	if len(names) < request.Run {
		if names, err = fixtures.List(r.pages, request.ID, request.Run); err != nil {
			return "", err
		}
	}
	first, step := names[request.Run-1], fixtures.LaterPage{Turn: request.Turn, Attempt: request.Attempt}
	if step == (fixtures.LaterPage{}) {
		return first, nil
	}
	name, found := fixtures.FindLater(r.pages, first, step)
	if !found {
		return "", fmt.Errorf("the folder %s/ holds no recording named %s", fixtures.LaterDir(first), step)
	}
	return name, nil
}

func (r *replay) read(request Request) (page fixtures.Replayed, file string, err error) {
	name, err := r.name(request)
	if err != nil {
		return page, "", err
	}
	page, err = fixtures.Read(r.pages, name, request.Prompt, request.Data)
	if r.dir != "" {
		file = filepath.Join(r.dir, filepath.FromSlash(name))
	} else {
		page.Host = cmp.Or(page.Host, kinds.ForFile(name))
	}
	return page, file, err
}
