package react

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
)

// program is an output with all that it imports.
type program struct {
	*reactHost
	ctx   context.Context
	input host.Input
	files []file

	// modules are in the order in which they were first imported.
	modules []*module
	byID    map[string]*module
	entry   *module
	styles  styles
	// icons has the module of each icon that is loaded alone.
	icons  map[string]string
	faults []host.Fault
	// blocker is the first thing that went wrong and is not the output's fault.
	blocker error
}

// module is one part of a program.
type module struct {
	place
	// id names it in the page. A package's is what other packages require.
	id string
	*script
	// links has the module that each of its imports means.
	links map[string]*module

	// These are of what package bundle builds.
	wanted, nodeModules string
	built               bundle.Result
	err                 error
}

// link gathers the modules, and checks that each has what is imported from it.
func (p *program) link() error {
	start := entryOf(p.files)
	if start < 0 {
		p.faults = []host.Fault{{Message: "the output has no component; export one by default"}}
		return nil
	}
	for _, name := range []string{"react", "react/jsx-runtime", "react-dom", "react-dom/client"} {
		p.add(place{fromPackage, name})
	}
	p.addEntry(start)
	p.addStyles()
	if len(p.faults) == 0 {
		p.buildPackages()
	}
	for _, importer := range p.modules {
		for _, taken := range importer.imports {
			if target := importer.links[taken.specifier]; target != nil && !taken.late {
				p.check(importer, taken, target)
			}
		}
	}
	slices.SortStableFunc(p.faults, func(a, b host.Fault) int { return cmp.Compare(a.Line, b.Line) })
	return p.blocker
}

func (p *program) addEntry(i int) {
	entry := &p.files[i]
	statement, lacking := defaultExport(*entry)
	if statement != "" && lastFault(entry.text) == nil {
		entry.text += statement
	}
	p.entry = p.add(place{fromOutput, entry.name})
	if lacking != nil && len(p.entry.faults) == 0 {
		p.faults = append(p.faults, host.Fault{Message: lacking.Error()})
	}
}

// add returns the module at a place. A new source is compiled, and what it imports is added too.
func (p *program) add(at place) *module {
	id := at.name
	if at.origin != fromPackage && at.origin != fromRuntime {
		id = string(at.origin) + ":" + at.name
	}
	if known := p.byID[id]; known != nil {
		return known
	}
	m := &module{place: at, id: id, script: &script{}, links: map[string]*module{}}
	p.byID[id], p.modules = m, append(p.modules, m)
	switch at.origin {
	case fromOutput:
		m.script = p.compileOutput(at.name)
	case fromKit:
		m.script = p.compileOnce(id, builtIn()[at.name])
	case fromProject:
		m.id = fmt.Sprintf("project:%d", len(p.modules)) // the page is not told of the machine's paths
		p.loadOwn(m)
	}
	for _, fault := range m.faults {
		p.blame(m, fault)
	}
	for _, taken := range m.imports {
		target, err := p.resolve(at, taken.specifier)
		if err == nil {
			m.links[taken.specifier] = p.add(target)
		} else if !taken.late {
			p.blame(m, host.Fault{Message: err.Error(), Line: m.lineOf(taken.specifier, "")})
		}
	}
	return m
}

func (p *program) compileOutput(name string) *script {
	i := slices.IndexFunc(p.files, func(f file) bool { return f.name == name })
	switch {
	case strings.HasSuffix(name, ".module.css"):
		return &script{code: fmt.Sprintf("module.exports = new Proxy({}, { get: (_, name) => name === '__esModule' ? false : '%s_' + String(name) });", localPrefix(i))}
	case path.Ext(name) == ".css":
		return &script{}
	}
	return compile(name, p.files[i].source(), true)
}

// compileOnce compiles a source that other outputs will import too, unless it has been edited.
func (h *reactHost) compileOnce(id, source string) *script {
	if known, ok := h.compiled.Load(id); ok && known.(*script).source == source {
		return known.(*script)
	}
	compiled := compile(id, source, false)
	h.compiled.Store(id, compiled)
	return compiled
}

// loadOwn reads a file of the project.
func (p *program) loadOwn(m *module) {
	var err error
	switch {
	case bundle.IsScript(m.name):
		var source []byte
		source, err = os.ReadFile(m.name)
		m.script = p.compileOnce(m.name, string(source))
	case path.Ext(m.name) == ".css" && !strings.HasSuffix(m.name, ".module.css"):
		p.addStylesheet(m.name)
	default:
		m.built, err = p.input.Bundles.Build(p.ctx, bundle.Job{Entry: "entry.js", CommonJS: true, Name: m.name,
			Files: map[string]string{"entry.js": `export { default } from "file";`}, Project: bundle.Project{Imports: map[string]string{"file": m.name}}})
		m.code = m.built.Code
	}
	p.block(err)
}

// blame takes in what is wrong in a module. Only the output's own faults are the generator's failure.
func (p *program) blame(m *module, fault host.Fault) {
	if m.origin != fromOutput {
		p.block(fmt.Errorf("%s, line %d, in the %s: %s", m.name, fault.Line, m.origin, fault.Message))
	} else if !slices.Contains(p.faults, fault) {
		p.faults = append(p.faults, fault)
	}
}

func (p *program) block(err error) { p.blocker = cmp.Or(p.blocker, err) }

// check sees that an import has a module, and that this exports the names that are taken.
func (p *program) check(importer *module, taken use, target *module) {
	if fault, ok := errors.AsType[importFault](target.err); ok {
		p.blame(importer, host.Fault{Message: string(fault), Line: importer.lineOf(taken.specifier, "")})
	}
	exports := p.exportsOf(target)
	for _, name := range taken.names {
		if exports == nil || len(target.faults) > 0 || slices.Contains(exports, name) {
			continue
		}
		what := fmt.Sprintf("%q", taken.specifier)
		if target.origin == fromPackage {
			what += " " + target.version()
		}
		message := fmt.Sprintf("%s has no export %q%s", what, name, cmp.Or(droppedIcon(target, name), didYouMean(name, exports)))
		if name == "default" {
			message = what + " has no default export; import a name in braces"
		} else if slices.Equal(exports, []string{"default"}) {
			message = fmt.Sprintf("%s has no export %q, only a default one; import it without braces", what, name)
		}
		p.blame(importer, host.Fault{Message: message, Line: importer.lineOf(taken.specifier, name)})
	}
}

// exportsOf returns nil if they are not known. It may list too many.
func (p *program) exportsOf(m *module) []string {
	exports := slices.Clone(m.exports)
	for reached, i := []*module{m}, 0; i < len(reached); i++ {
		if !reached[i].built.Reexports {
			continue
		}
		for _, link := range reached[i].built.Links {
			linked := p.byID[link.Specifier]
			if linked == nil || linked.exports == nil {
				return nil
			}
			if !slices.Contains(reached, linked) {
				reached, exports = append(reached, linked), append(exports, linked.exports...)
			}
		}
	}
	return exports
}

// didYouMean returns the end of a message, if a valid name is near to a wrong one.
func didYouMean(wrong string, valid []string) string {
	lower := strings.ToLower(wrong)
	near := slices.DeleteFunc(slices.Clone(valid), func(name string) bool {
		name = strings.ToLower(name)
		mostOfIt := 2*len(name) > len(lower) && 2*len(lower) > len(name) && (strings.HasPrefix(lower, name) || strings.HasPrefix(name, lower))
		return !mostOfIt && levenshtein.ComputeDistance(lower, name) > len(lower)/4
	})
	if len(near) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", suggest.Nearest(wrong, near))
}
