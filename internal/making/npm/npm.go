// Package npm gets packages from the user's npm registry, with no need for Node.
//
// A package is checked against its integrity hash and unpacked into the user's cache. None of its
// scripts is run. Which packages may be asked for is up to the caller.
package npm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"
)

// ErrNoVersion means that the registry has the package, but no version of it that fits.
var ErrNoVersion = errors.New("no such version")

// ErrNoPackage means that the registry has no package of a name.
var ErrNoPackage = errors.New("no such package")

// Options says where a client finds its settings and keeps its files.
type Options struct {
	// Dir is the project's folder, where the search for its .npmrc starts.
	Dir string
	// Cache holds the packages. The default is a folder in the user's cache.
	Cache string
	// Lock is a file of recorded versions, which outrank the registry's. It need not exist.
	Lock string
	// Record adds the versions that are used to Lock, if it can be written.
	Record bool
}

// Client resolves versions and fetches packages. It is safe for concurrent use, and any number of
// processes can share its cache. It gives the same answer to a question for as long as it lives.
type Client struct {
	lock     lock
	cache    func() (cache, error)
	registry func() (*registry, error)

	pins     memo[pin]
	packages memo[*Package]
}

// New returns a client. It reads nothing until a package is asked for.
func New(options Options) *Client {
	return &Client{
		lock:     lock{path: options.Lock, record: options.Record},
		cache:    sync.OnceValues(func() (cache, error) { return openCache(options.Cache) }),
		registry: sync.OnceValues(func() (*registry, error) { return openRegistry(options.Dir, os.Environ()) }),
	}
}

// Package is one version of a package, unpacked on disk.
type Package struct {
	Name, Version, Integrity string
	// Dir holds its files. It ends in node_modules/<Name>, and Root is the folder above that, from
	// which a bundler finds the package by name.
	Dir, Root string
	Manifest  Manifest
}

// Manifest is the part of package.json that tells what to load. A field of type any has several forms.
type Manifest struct {
	Version                                              string
	Main, Browser, Exports, Unpkg, JSDelivr, Style       any
	Dependencies, PeerDependencies, OptionalDependencies map[string]string
}

func (p *Package) String() string { return p.Name + "@" + p.Version }

// Split takes "@scope/name@range/some/file" apart. The range and the path may be absent.
func Split(specifier string) (name, wanted, path string) {
	scope := ""
	if strings.HasPrefix(specifier, "@") {
		scope, specifier, _ = strings.Cut(specifier, "/")
		scope += "/"
	}
	name, path, _ = strings.Cut(specifier, "/")
	name, wanted, _ = strings.Cut(name, "@")
	return scope + name, wanted, path
}

// Get returns the version of a package that a version, a range or a tag stands for. Empty means "latest".
func (c *Client) Get(ctx context.Context, name, wanted string) (*Package, error) {
	pinned, err := c.pin(ctx, name, wanted)
	if err != nil {
		return nil, err
	}
	return c.packages.do(ctx, name+"@"+pinned.Version+" "+pinned.Integrity, func(ctx context.Context) (*Package, error) {
		found, err := c.install(ctx, name, pinned)
		if err != nil {
			return nil, fmt.Errorf("npm package %s@%s: %w", name, pinned.Version, err)
		}
		return found, nil
	})
}

// Version is like Get, but downloads no package.
func (c *Client) Version(ctx context.Context, name, wanted string) (string, error) {
	pinned, err := c.pin(ctx, name, wanted)
	return pinned.Version, err
}

// CacheDir returns the cache's folder, for files that are made from packages.
func (c *Client) CacheDir() (string, error) {
	dir, err := c.cache()
	return string(dir), err
}

func (c *Client) install(ctx context.Context, name string, pinned pin) (*Package, error) {
	cached, err := c.cache()
	if err != nil {
		return nil, err
	}
	found := &Package{Name: name, Version: pinned.Version, Integrity: pinned.Integrity, Root: cached.root(name, pinned)}
	inner := filepath.Join("node_modules", filepath.FromSlash(name))
	found.Dir = filepath.Join(found.Root, inner)
	manifest := filepath.Join(inner, "package.json")
	err = cached.ensure(found.Root, manifest, func(dir string) error {
		from, err := c.registry()
		if err != nil {
			return err
		}
		tarball, err := from.tarball(ctx, name, pinned.Version)
		if err != nil {
			return err
		}
		if err := verify(tarball, pinned.Integrity); err != nil {
			return err
		}
		return unpack(tarball, filepath.Join(dir, inner))
	})
	if err != nil {
		return nil, err
	}
	return found, found.readManifest()
}

// memo does a piece of work once for all who ask, and keeps the result unless it failed.
type memo[T any] struct {
	running singleflight.Group
	done    sync.Map
}

// do stops waiting when ctx ends, but the work goes on, since others may be waiting for it too.
func (m *memo[T]) do(ctx context.Context, key string, work func(context.Context) (T, error)) (T, error) {
	outcome := m.running.DoChan(key, func() (any, error) {
		if value, ok := m.done.Load(key); ok {
			return value, nil
		}
		value, err := work(context.WithoutCancel(ctx))
		if err == nil {
			m.done.Store(key, value)
		}
		return value, err
	})
	select {
	case result := <-outcome:
		return result.Val.(T), result.Err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
