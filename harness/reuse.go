package harness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/internal/base/webfile"
	"github.com/uiproof/uiproof/internal/records/journal"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// finished is the check of one distinct page, with what it read and wrote. It is journaled, so that a
// resumed run can keep it.
type finished struct {
	Run results.Run `json:"run"`
	// Page is the hash of what a host made of the output, if that is not the output itself.
	Page string `json:"page,omitempty"`
	// Files has the hash of each file that the page was given, and Evidence of each that was written.
	Files    map[string]string `json:"files,omitempty"`
	Evidence map[string]string `json:"evidence"`

	once sync.Once
	kept bool
	err  error
}

// checkOnce fills in a sample's run from its page. A page that the series has had before, in this run or
// in the one that is resumed, is not rendered again. The error is a failure to write.
func (r *runner) checkOnce(ctx context.Context, s *sample, page generated) error {
	turn := strings.Repeat("\x00", s.asked.Turn) // the same output is another page in another turn
	dir := fmt.Sprintf("evidence/%s/%.16s", s.scenario.ID, digest([]byte(s.source.name+"\x00"+page.dir()+"\x00"+page.Cut+"\x00"+page.host.recordedName()+page.Text+turn)))
	entry, _ := r.pages.LoadOrStore(dir, &finished{})
	f := entry.(*finished)
	f.once.Do(func() {
		key := journal.NewKey(s.scenario.ID, 0, "findings", dir, s.result.Hash, r.setUp())
		f.kept, f.err = r.keep(ctx, key, s.scenario, page, f)
		switch {
		case f.kept || f.err != nil:
		case r.options.Recheck != "":
			f.err = r.recheck(ctx, s, dir, page, f)
		default:
			f.err = r.checkAnew(ctx, key, s, dir, page, f)
		}
	})
	if errors.Is(f.err, results.ErrWrite) {
		return f.err
	}
	if f.err == nil {
		adopt(&s.run, f.Run)
		s.run.File, s.keptFindings = filepath.ToSlash(page.file), f.kept
	}
	return nil
}

func (r *runner) checkAnew(ctx context.Context, key journal.Key, s *sample, dir string, page generated, f *finished) (err error) {
	var mu sync.Mutex
	files, evidence := map[string]string{}, map[string]string{}
	page.served = func(address string, file webfile.File) {
		mu.Lock()
		defer mu.Unlock()
		files[address] = fileHash(file)
	}
	page.built = func(built hosted) { f.Page = built.hash() }
	var captures []byte
	if s.source.kind != fromInputs && r.engine.needsBrowser(s) == "" {
		page.rendered = func(states []state) { captures = pack(states) }
	}
	t := r.task(s, dir)
	t.write = func(name string, content []byte) error {
		evidence[name] = digest(content)
		return r.journal.Folder.WriteFile(name, content)
	}
	f.Run, err = r.engine.checkPage(ctx, t, page)
	if err != nil || len(f.Run.Blockers) > 0 || s.source.kind == fromInputs {
		return err
	}
	mu.Lock()
	defer mu.Unlock()
	if captures != nil {
		found := results.Run{Findings: slices.DeleteFunc(slices.Clone(f.Run.Findings), func(f results.Finding) bool { return !slices.Contains(lackingRules, f.Rule) })}
		err = r.journal.Save(statesKey(s, dir), &stored{r.engine.renderSettings(), s.result.Hash, finished{Run: found, Page: f.Page, Files: files, Evidence: evidence}, captures})
	}
	return errors.Join(err, r.journal.Save(key, &finished{Run: f.Run, Page: f.Page, Files: files, Evidence: evidence}))
}

// fits reports whether a page is built and served as it was.
func (f *finished) fits(ctx context.Context, built hosted, shown browser.Page) bool {
	return f.Page == built.hash() && !slices.ContainsFunc(slices.Sorted(maps.Keys(f.Files)), func(address string) bool {
		file, _ := shown.Fetch(ctx, address)
		return fileHash(file) != f.Files[address]
	})
}

func fileHash(file webfile.File) string { return hashOf(file, digest(file.Body)) }

// keep fills in a finished check from the run that is resumed, if all that it read and wrote is as it was.
func (r *runner) keep(ctx context.Context, key journal.Key, scenario scenarios.Scenario, page generated, f *finished) (kept bool, err error) {
	var old finished
	if r.resumed.Folder == "" || r.options.SaveFlow != "" || len(r.options.Explain) > 0 || !r.resumed.Load(key, &old) {
		return false, nil
	}
	built, err := r.engine.build(ctx, scenario, page)
	if err != nil {
		return false, nil
	}
	if shown, _ := r.engine.serve(ctx, page, built); !old.fits(ctx, built, shown) {
		return false, nil
	}
	source := saved{dir: string(r.resumed.Folder)}
	for _, name := range old.Run.Evidence() {
		content, err := source.readFile(*name)
		if err != nil || digest(content) != old.Evidence[*name] {
			return false, nil
		}
		if r.journal.Folder == r.resumed.Folder {
			continue
		}
		if err := r.journal.Folder.WriteFile(*name, content); err != nil {
			return false, err
		}
	}
	f.Run = old.Run
	return true, nil
}

// setUpHash identifies all that shapes a page's findings, but for the page, its files and its scenario.
func (r *runner) setUpHash() string {
	config, record := r.options.Config, &results.Record{}
	r.engine.describe(record)
	parts := []any{version.String(), record.Versions, record.Catalogue, record.Viewports, config.Browser, config.Network, config.Flow,
		config.Agent, config.Checks, config.Hosts, config.Vary, record.Policy.Level("flow/server-error")}
	if r.gating.baseline != nil {
		parts = append(parts, digest(r.gating.baseline.Encode()))
	}
	// A user's script may have been edited with no new revision.
	for _, id := range slices.Sorted(maps.Keys(config.Checks)) {
		for _, word := range config.Checks[id].Command {
			if content, err := datafile.Read(config.Resolve(word)); err == nil {
				parts = append(parts, digest(content))
			}
		}
	}
	return hashOf(parts...)
}
