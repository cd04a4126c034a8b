package bundle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/making/npm"
)

// The namespaces of modules that are no files, and the name by which the build's entry is asked for.
const (
	inMemory     = "source"
	generated    = "generated"
	linkCommonJS = "link-commonjs"
	linkModule   = "link-module"
	entryPoint   = "uiproof:entry"
)

// resolver finds the modules of one build. It chooses and fetches each package, and leaves it to
// esbuild to find the file inside.
type resolver struct {
	ctx     context.Context
	client  *npm.Client
	job     Job
	wrapper string
	build   api.PluginBuild

	mu   sync.Mutex
	used map[Use]bool
	// places has each package by its folder.
	places map[string]*npm.Package
	// own has the project's files that were imported, and read those and the installed files that were loaded.
	own   sync.Map
	read  map[string]stamp
	links map[Linked]bool
	// unavailable is the first failure to get a package.
	unavailable error
	// mains has the main module's file for each package that was asked about.
	mains sync.Map
}

// handedBack marks an import that esbuild is to resolve by itself.
type handedBack struct{}

func (r *resolver) setup(build api.PluginBuild) {
	r.build = build
	build.OnResolve(api.OnResolveOptions{Filter: ".*"}, r.resolve)
	build.OnLoad(api.OnLoadOptions{Filter: ".*"}, r.load)
}

func (r *resolver) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if args.Path == entryPoint && args.Kind == api.ResolveEntryPoint {
		if r.wrapper != "" {
			return generate("exports", r.wrapper), nil
		}
		args.Path, args.Kind = r.job.Entry, api.ResolveJSImportStatement
	}
	_, inFiles := r.job.Files[args.Path]
	switch {
	case args.PluginData == handedBack{}:
		return api.OnResolveResult{}, nil
	case args.Namespace == linkCommonJS:
		return api.OnResolveResult{Path: args.Path, Namespace: linkModule}, nil
	case args.Namespace == linkModule || strings.Contains(args.Path, "://") || strings.HasPrefix(args.Path, "data:"):
		return api.OnResolveResult{Path: args.Path, External: true}, nil
	}
	from, fromOwn := r.owner(args.Importer), r.isOwn(args.Importer)
	if inFiles && (from == nil && !fromOwn || !relative(args.Path)) {
		return api.OnResolveResult{Path: args.Path, Namespace: inMemory}, nil
	}
	if from != nil && !fromOwn {
		return r.fromPackage(from, args)
	}
	if found, err := r.inProject(args, fromOwn); found.Path != "" || err != nil {
		return found, err
	}
	name, _, _ := npm.Split(args.Path)
	wanted, listed := r.job.Packages[name]
	listed = listed || fromOwn && r.job.Project.Installed(name) != nil
	if !listed || slices.Contains(strings.Split(args.Path, "/"), "..") {
		return api.OnResolveResult{}, fmt.Errorf("%q cannot be imported", args.Path)
	}
	return r.inPackage(name, wanted, args)
}

// inProject returns nothing for an import that means no file of the project.
func (r *resolver) inProject(args api.OnResolveArgs, fromOwn bool) (api.OnResolveResult, error) {
	file, err := r.job.Project.File(args.Path)
	isURL := args.Kind == api.ResolveCSSURLToken
	if fromOwn && file == "" && (relative(args.Path) || isURL || args.Kind == api.ResolveCSSImportRule) {
		name, _, _ := strings.Cut(args.Path, "?")
		file = OnDisk(filepath.Join(args.ResolveDir, name))
	}
	if file == "" {
		if fromOwn && isURL { // the project's server would have it
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		}
		return api.OnResolveResult{}, err
	}
	r.own.Store(file, true)
	return api.OnResolveResult{Path: file}, nil
}

func (r *resolver) isOwn(file string) bool {
	_, is := r.own.Load(file)
	return is
}

func relative(specifier string) bool { return strings.HasPrefix(specifier, ".") }

func (r *resolver) fromPackage(from *npm.Package, args api.OnResolveArgs) (api.OnResolveResult, error) {
	script := args.Kind != api.ResolveCSSImportRule && args.Kind != api.ResolveCSSURLToken
	if relative(args.Path) || strings.HasPrefix(args.Path, "#") || !script {
		// A further entry of a package must share the state of its main module.
		if script && r.job.Link != nil && r.job.Entry != from.Name && r.isMain(from, args) {
			return r.link(Import{From: from, Name: from.Name, Wanted: from.Version}, args), nil
		}
		return api.OnResolveResult{}, nil
	}
	if browser, ok := from.Manifest.Browser.(map[string]any); ok && browser[args.Path] != nil {
		other, renamed := browser[args.Path].(string)
		if !renamed || relative(other) {
			return api.OnResolveResult{}, nil
		}
		args.Path = other
	}
	name, _, inner := npm.Split(args.Path)
	manifest := from.Manifest
	wanted := cmp.Or(manifest.PeerDependencies[name], manifest.Dependencies[name], manifest.OptionalDependencies[name])
	if name == from.Name {
		wanted = from.Version
	}
	shared := r.job.Packages[name]
	if target, aliased := strings.CutPrefix(wanted, "npm:"); aliased {
		name, wanted, _ = npm.Split(target)
		args.Path = path.Join(name, inner)
	}
	if linked := r.link(Import{From: from, Name: name, Path: inner, Wanted: wanted}, args); linked.Path != "" {
		return linked, nil
	}
	if name == from.Name && wanted == from.Version {
		return r.find(from, args)
	}
	if found := r.installedFor(from, name); found != nil && shared == "" {
		return r.use(found, found.Version, args)
	}
	wanted = cmp.Or(shared, wanted)
	if wanted != "" {
		return r.inPackage(name, wanted, args)
	}
	// Code for browsers has a way around Node's modules, and around a package that it only tries to require.
	if args.Kind == api.ResolveJSImportStatement && !OfNode(name) {
		return api.OnResolveResult{}, fmt.Errorf("%s imports %q, but does not depend on it", from, args.Path)
	}
	return absent(), nil
}

// installedFor returns the installed package that another one means by a name, or nil. A package from
// the registry gets only its peers there.
func (r *resolver) installedFor(from *npm.Package, name string) *npm.Package {
	if from.Integrity == "" {
		return r.job.Project.installedFor(from.Dir, name)
	}
	if from.Manifest.PeerDependencies[name] != "" {
		return r.job.Project.Installed(name)
	}
	return nil
}

// OfNode reports whether a name is that of a module of Node itself.
func OfNode(name string) bool {
	const modules = "assert async_hooks buffer child_process crypto events fs http https module net os path perf_hooks " +
		"process querystring stream string_decoder tls tty url util vm worker_threads zlib"
	return strings.HasPrefix(name, "node:") || slices.Contains(strings.Fields(modules), name)
}

func absent() api.OnResolveResult { return generate("absent", "module.exports = {};") }

// link returns nothing for an import that belongs in the bundle.
func (r *resolver) link(used Import, args api.OnResolveArgs) api.OnResolveResult {
	if r.job.Link == nil {
		return api.OnResolveResult{}
	}
	address := r.job.Link(used)
	if address != "" && r.job.CommonJS {
		link := Linked{Specifier: address, Wanted: used.Wanted}
		if found := r.installedFor(used.From, used.Name); found != nil {
			link.NodeModules = filepath.Join(found.Root, "node_modules")
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.links[link] = true
	} else if address != "" && args.Kind == api.ResolveJSRequireCall {
		return api.OnResolveResult{Path: address, Namespace: linkCommonJS}
	}
	return api.OnResolveResult{Path: address, External: address != ""}
}

// isMain reports whether a relative import in the entry's package names its main module, and the entry does not.
func (r *resolver) isMain(from *npm.Package, args api.OnResolveArgs) bool {
	if name, _, _ := npm.Split(r.job.Entry); name != from.Name {
		return false
	}
	main, known := r.mains.Load(from)
	if !known {
		found, _ := r.find(from, api.OnResolveArgs{Path: from.Name, Kind: api.ResolveJSImportStatement})
		entry, _ := r.find(from, api.OnResolveArgs{Path: r.job.Entry, Kind: api.ResolveJSImportStatement})
		main = found.Path
		if entry.Path == found.Path {
			main = ""
		}
		r.mains.Store(from, main)
	}
	target := filepath.Join(args.ResolveDir, args.Path)
	return main == target || main == target+".js" || main == filepath.Join(target, "index.js")
}

func (r *resolver) inPackage(name, wanted string, args api.OnResolveArgs) (api.OnResolveResult, error) {
	// A dependency of a package from the registry may need another version than the installed one.
	if found := r.job.Project.Installed(name); found != nil {
		if _, listed := r.job.Packages[name]; listed || r.isOwn(args.Importer) {
			return r.use(found, found.Version, args)
		}
	}
	found, err := r.client.Get(r.ctx, name, wanted)
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.unavailable = cmp.Or(r.unavailable, err)
		return api.OnResolveResult{}, err
	}
	return r.use(found, wanted, args)
}

func (r *resolver) use(found *npm.Package, wanted string, args api.OnResolveArgs) (api.OnResolveResult, error) {
	r.mu.Lock()
	r.used[useOf(found, wanted)] = true
	r.places[found.Dir] = found
	r.mu.Unlock()
	return r.find(found, args)
}

// find has esbuild look for a module by the package's exports, and failing that by its path.
func (r *resolver) find(in *npm.Package, args api.OnResolveArgs) (api.OnResolveResult, error) {
	_, _, inner := npm.Split(args.Path)
	// The wrapper of a CommonJS entry requires the file that was found by importing it.
	kinds := []api.ResolveKind{args.Kind}
	if args.Namespace == generated {
		kinds = []api.ResolveKind{api.ResolveJSImportStatement}
	}
	kinds = append(kinds, api.ResolveJSRequireCall)
	for _, specifier := range []string{args.Path, "./" + path.Join("node_modules", in.Name, inner)} {
		for _, kind := range kinds {
			found := r.build.Resolve(specifier, api.ResolveOptions{ResolveDir: in.Root, Kind: kind, PluginData: handedBack{}})
			if len(found.Errors) > 0 || !within(in.Dir, found.Path) {
				continue
			}
			if found.Namespace != "file" { // the package turns it off for browsers
				return absent(), nil
			}
			result := api.OnResolveResult{Path: found.Path}
			if !found.SideEffects {
				result.SideEffects = api.SideEffectsFalse
			}
			return result, nil
		}
	}
	return api.OnResolveResult{}, fmt.Errorf("%s has no module %q", in, args.Path)
}

func generate(name, source string) api.OnResolveResult {
	return api.OnResolveResult{Path: name, Namespace: generated, PluginData: source}
}

var loaders = map[string]api.Loader{".jsx": api.LoaderJSX, ".ts": api.LoaderTS, ".tsx": api.LoaderTSX, ".css": api.LoaderCSS, ".json": api.LoaderJSON}

func (r *resolver) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	source, loader := "", api.LoaderJS
	switch args.Namespace {
	case inMemory:
		source, loader = r.job.Files[args.Path], cmp.Or(loaders[path.Ext(args.Path)], api.LoaderJS)
		if source == "" { // it can stand for a stylesheet too
			loader = api.LoaderEmpty
		}
	case generated:
		source = args.PluginData.(string)
	case linkCommonJS:
		source, _ = requireLinked(args.Path)
	case linkModule:
		_, source = requireLinked(args.Path)
	default:
		if args.Namespace != "file" {
			return api.OnLoadResult{}, nil
		}
		return api.OnLoadResult{}, r.admit(args.Path)
	}
	return api.OnLoadResult{Contents: &source, Loader: loader}, nil
}

// admit lets a file be read if it is the project's or a package's.
func (r *resolver) admit(file string) error {
	owner := r.owner(file)
	if owner == nil && !r.isOwn(file) {
		return errors.New("a file outside the packages cannot be imported")
	}
	if owner == nil || owner.Integrity == "" {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.read[file] = stampOf(file)
	}
	return nil
}

func within(dir, file string) bool { return strings.HasPrefix(file, dir+string(filepath.Separator)) }

// owner returns the package that holds a file, or nil.
func (r *resolver) owner(file string) *npm.Package {
	r.mu.Lock()
	defer r.mu.Unlock()
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if found := r.places[dir]; found != nil {
			return found
		}
	}
	return nil
}

func (r *resolver) linked() []Linked {
	return slices.SortedFunc(maps.Keys(r.links), func(a, b Linked) int {
		return cmp.Or(cmp.Compare(a.Specifier, b.Specifier), cmp.Compare(a.Wanted, b.Wanted), cmp.Compare(a.NodeModules, b.NodeModules))
	})
}

func (r *resolver) uses() []Use {
	return slices.SortedFunc(maps.Keys(r.used), func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Wanted, b.Wanted))
	})
}
