package harness

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/internal/datafile"
	"github.com/uiproof/uiproof/scenarios"
)

// source is a generator that is ready for its scenarios.
type source struct {
	Generator
	// replayed is set for a generator that reads files.
	replayed bool
	// assetsDir holds the recorded files of other hosts.
	assetsDir string
}

// openSource prepares a generator, and finds every fault that can be known before it is called.
func openSource(options Options, name string, selected []scenarios.Scenario) (source, error) {
	config := options.Config
	s := source{Generator: options.Generators[name], assetsDir: config.Resolve(cmp.Or(config.Network.Dir, "uiproof-assets"))}
	if s.Generator == nil {
		dir := config.Resolve(config.Generators[name].Dir)
		s.Generator = &replay{pages: os.DirFS(dir), dir: dir}
		if config.Network.Dir == "" {
			s.assetsDir = filepath.Join(dir, "_assets")
		}
	}
	recorded, ok := s.Generator.(*replay)
	if !ok {
		return s, nil
	}
	listed := &replay{pages: recorded.pages, dir: recorded.dir, names: map[string][]string{}}
	for _, scenario := range selected {
		var err error
		if listed.names[scenario.ID], err = fixtures.List(listed.pages, scenario.ID, scenario.RunCount()); err != nil {
			return s, err
		}
	}
	s.Generator, s.replayed = listed, true
	return s, nil
}

// Replay returns a generator that reads recorded pages, laid out as package fixtures describes.
func Replay(pages fs.FS) Generator { return &replay{pages: pages} }

type replay struct {
	pages fs.FS
	// dir is where pages lies on disk, if it does.
	dir   string
	names map[string][]string
}

func (r *replay) Generate(_ context.Context, request Request) (Page, error) {
	names, err := r.names[request.ID], error(nil)
	if len(names) < request.Run {
		if names, err = fixtures.List(r.pages, request.ID, request.Run); err != nil {
			return Page{}, err
		}
	}
	name := names[request.Run-1]
	file, err := r.pages.Open(name)
	if err != nil {
		return Page{}, err
	}
	defer file.Close()
	content, err := datafile.ReadFrom(name, file)
	if err != nil {
		return Page{}, err
	}
	var page Page
	if r.dir != "" {
		page.File = filepath.Join(r.dir, filepath.FromSlash(name))
	}
	page.HTML, err = datafile.HTML(content)
	return page, err
}
