// Package libraries answers for the public CDNs: it serves the well-known libraries that a page
// names there from their npm packages. It never contacts a CDN.
package libraries

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/base/npmname"
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/npm"
)

// patience is how long a page waits for one file. The download goes on afterwards.
const patience = 75 * time.Second

// ErrNoLibrary means that an address is not that of a library at a CDN that we know.
var ErrNoLibrary = errors.New("not a library's address")

// NotFound means that the CDN itself would not have the file: the address is the page's mistake.
type NotFound struct{ Reason string }

func (n NotFound) Error() string { return n.Reason }

// File is a library's file, or a redirect to one.
type File struct {
	// Name has the extension that gives its type.
	Name     string
	Body     []byte
	Redirect string
	// Rebuilt is set if it does what the CDN's file does, but may have other bytes.
	Rebuilt bool
	// Note says what it lacks of the CDN's file.
	Note string
}

// Server holds what pages share: packages, builds and the list of known libraries.
type Server struct {
	packages *npm.Client
	bundles  bundle.Cache
	extra    []string
}

// New returns a server for the known packages and some more, each a name or "@scope/*".
func New(packages *npm.Client, extra []string) *Server {
	return &Server{packages: packages, bundles: bundle.Cache{Packages: packages}, extra: slices.Sorted(slices.Values(extra))}
}

// Page serves the libraries of one page. It is safe for concurrent use.
type Page struct {
	*Server
	modules *moduleChoices

	mu     sync.Mutex
	served map[string]bool
	// opened has the versions of each package that the page has asked for.
	opened map[string][]string
}

// Page reads from a page's HTML which versions its modules are to share.
func (s *Server) Page(html string) *Page {
	return &Page{Server: s, modules: readModuleChoices(html), served: map[string]bool{}, opened: map[string][]string{}}
}

// Served lists each package that the page has been given, as "name@version".
func (p *Page) Served() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(maps.Keys(p.served))
}

func (p *Page) note(name, version string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.served[name+"@"+version] = true
}

// ownPath starts the addresses that only our own files refer to. No CDN has them.
const ownPath = "/_uiproof/"

// Own reports whether an address is one that our own files refer to, so that its host cannot be asked for it.
func Own(address *url.URL) bool { return strings.HasPrefix(address.Path, ownPath) }

// Get returns the file at an address. An error other than ErrNoLibrary and NotFound says why a
// library could not be served.
func (p *Page) Get(ctx context.Context, address *url.URL) (File, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("the npm registry did not deliver it within %s; run again to go on", patience))
	defer cancel()
	if module, ok := parseModule(address); ok {
		return p.module(ctx, module)
	}
	switch host := strings.ToLower(address.Host); {
	case Own(address) && host == fontHost:
		return p.iconFont(ctx, strings.TrimPrefix(address.Path, ownPath))
	case Own(address):
		return p.ownModule(ctx, address)
	case host == "cdn.tailwindcss.com":
		return p.tailwind(ctx, address)
	case host == "fonts.googleapis.com":
		return p.iconSheet(ctx, address)
	case host == "unpkg.com" || host == "www.unpkg.com":
		return p.unpkg(ctx, address)
	case isJSDelivr(host):
		return p.jsDelivr(ctx, address.Path)
	}
	return p.mirror(ctx, address)
}

// open gets a package that a page names. Every such name passes through here.
func (p *Page) open(ctx context.Context, name, wanted string) (*npm.Package, error) {
	if !npmname.Valid(name) {
		return nil, NotFound{fmt.Sprintf("%.100q is not the name of a package", name)}
	}
	if !Known(name, p.extra) {
		return nil, fmt.Errorf("%s is not among the libraries that uiproof knows. To serve it from npm, add to the config:\n  [network]\n  packages = [%q]", name, name)
	}
	version, err := p.packages.Version(ctx, name, wanted)
	if errors.Is(err, npm.ErrNoVersion) {
		return nil, NotFound{fmt.Sprintf("%s has no version %s", name, wanted)}
	}
	if err != nil {
		return nil, err
	}
	if !p.mayOpen(name, version) {
		return nil, fmt.Errorf("a page may load at most %d versions of %s", maxVersions, name)
	}
	return p.packages.Get(ctx, name, wanted)
}

// maxVersions keeps a page from filling the cache with every release of a package.
const maxVersions = 10

func (p *Page) mayOpen(name, version string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.Contains(p.opened[name], version) {
		return true
	}
	if len(p.opened[name]) == maxVersions {
		return false
	}
	p.opened[name] = append(p.opened[name], version)
	return true
}

func notFound(err error) bool {
	_, is := errors.AsType[NotFound](err)
	return is
}
