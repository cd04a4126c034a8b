package libraries

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/npm"
)

// A browser runs a module once for each address, and a library such as React must run only once. So
// the code of a module has one address, under builtPath, and every other address only re-exports it.
// The code imports other known libraries under importPath, where the page's choices decide the
// version. That keeps a build the same for every page.
const (
	builtPath  = ownPath + "module/"
	importPath = ownPath + "import/"
)

// module serves an address at esm.sh or its like.
func (p *Page) module(ctx context.Context, address moduleAddress) (File, error) {
	p.modules.learn(address)
	found, err := p.open(ctx, address.name, address.wanted)
	if err != nil {
		return File{}, err
	}
	switch {
	case address.options.Has("css"):
		built, err := p.build(ctx, found, address.path)
		return File{Name: "module.css", Body: []byte(built.Style), Rebuilt: true}, err
	case address.options.Has("worker"):
		return File{}, errors.New("esm.sh's ?worker is not served; to fetch it from there, add its host to network.allow")
	case address.options.Has("raw") || slices.Contains([]string{".css", ".json", ".wasm", ".svg", ".png", ".woff", ".woff2", ".ttf"}, path.Ext(address.path)):
		return p.read(found, cmp.Or(address.path, text(found.Manifest.Main)), exported(found, address.path))
	}
	return p.reexport(ctx, found, address.path)
}

func (p *Page) reexport(ctx context.Context, from *npm.Package, inner string) (File, error) {
	built, err := p.build(ctx, from, inner)
	if err != nil {
		return File{}, err
	}
	address := url.URL{Path: builtPath + path.Join(from.String(), inner)}
	code := fmt.Sprintf("export * from %q;\n", address.String())
	if built.HasDefault {
		code += fmt.Sprintf("export { default } from %q;\n", address.String())
	}
	return script(code), nil
}

func script(code string) File { return File{Name: "module.js", Body: []byte(code), Rebuilt: true} }

// ownModule serves the addresses under builtPath and importPath.
func (p *Page) ownModule(ctx context.Context, address *url.URL) (File, error) {
	if rest, ok := strings.CutPrefix(address.EscapedPath(), importPath); ok {
		encoded, specifier, _ := strings.Cut(rest, "/")
		need, _ := url.ParseQuery(encoded)
		return p.dependency(ctx, specifier, need.Get("range"), need.Get("from"))
	}
	specifier, ok := strings.CutPrefix(address.Path, builtPath)
	if !ok {
		return File{}, ErrNoLibrary
	}
	name, version, inner := npm.Split(specifier)
	found, err := p.open(ctx, name, version)
	if err != nil {
		return File{}, err
	}
	built, err := p.build(ctx, found, inner)
	return script(built.Code), err
}

// dependency serves one package's import of another.
func (p *Page) dependency(ctx context.Context, specifier, declared, importer string) (File, error) {
	if p.modules.external(importer, specifier) {
		return script(fmt.Sprintf("import * as all from %q;\nexport * from %[1]q;\nexport default all.default;\n", specifier)), nil
	}
	original, _, inner := npm.Split(specifier)
	name, wanted := original, declared
	if original != importer {
		name, wanted, inner = p.modules.replacement(original, inner)
	}
	if name != original {
		declared = ""
	}
	if wanted == "" {
		wanted = p.sharedRange(ctx, name, declared)
	}
	found, err := p.open(ctx, name, wanted)
	var file File
	if err == nil {
		file, err = p.reexport(ctx, found, inner)
	}
	if notFound(err) && wanted == declared { // the page did not choose it, so it is not the page's mistake
		return file, fmt.Errorf("%s needs it, but %s", importer, err.Error())
	}
	return file, err
}

// sharedRange prefers a range by which the page itself loads a package, if that gives a version
// which the importer accepts.
func (p *Page) sharedRange(ctx context.Context, name, declared string) string {
	if !Known(name, p.extra) {
		return declared
	}
	for _, wanted := range p.modules.named[name] {
		version, err := p.packages.Version(ctx, name, wanted)
		if err == nil && (declared == "" || npm.Satisfies(version, declared)) {
			return wanted
		}
	}
	return declared
}

// build bundles a module with its dependencies, apart from those that a page could also load by name.
func (p *Page) build(ctx context.Context, from *npm.Package, inner string) (bundle.Result, error) {
	entry := path.Join(from.Name, path.Clean("/"+inner))
	built, err := p.bundles.Build(ctx, bundle.Job{
		Entry: entry, Packages: map[string]string{from.Name: from.Version}, Development: p.modules.development,
		Link: p.link, Name: strings.Join(slices.Concat([]string{importPath}, known(), p.extra), " "),
	})
	if fault, ok := errors.AsType[*bundle.Error](err); ok {
		if fault.File == "" {
			return built, NotFound{fault.Text}
		}
		return built, fmt.Errorf("%s could not be made into an ES module: %w", from, err)
	}
	if err == nil {
		p.note(from.Name, from.Version)
	}
	return built, err
}

func (s *Server) link(used bundle.Import) string {
	if !Known(used.Name, s.extra) || slices.Contains([]string{".css", ".json"}, path.Ext(used.Path)) {
		return ""
	}
	// Addresses that differ only in their query would look like one file that is asked for again and again.
	need := url.Values{"range": {used.Wanted}, "from": {used.From.Name}}
	return importPath + need.Encode() + "/" + path.Join(used.Name, used.Path)
}
