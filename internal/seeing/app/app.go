// Package app reaches a running app without a browser: it starts it if asked to, finds out whether
// it answers and what it serves, and lists its routes. No request leaves the allowed origins.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Options are a config and the flags that add to it.
type Options struct {
	// Config supplies the [app] table and the folder of the checkout.
	Config *scenarios.Config
	// URL is --url: the origin of an app that already runs, so the start command is not used.
	URL string
	// Route is the page to probe. The default is "/".
	Route string
	// AllowOrigins is --allow-origin, and adds to the config's.
	AllowOrigins []string
	// PreviewCommit is --preview-commit, for an app that does not name its own.
	PreviewCommit string
}

// App is an app that was opened. After [Open], its methods but Close may be called concurrently.
type App struct {
	// Origin is where it is served, with no slash at the end, so that Origin + route is a URL.
	Origin string
	// Origins is all that its pages may reach.
	Origins origin.Set
	// Down says why nothing can be tested, and what to do. Unless it is empty, start no browser.
	Down string
	// TrustedKeys are for Chromium's --ignore-certificate-errors-spki-list: the keys of the servers
	// whose certificates were verified against the development CA.
	TrustedKeys []string
	// Relay is the browser's way to the origins that are behind a proxy.
	Relay Relay
	// Settings is the [app] table with its defaults, and with StorageState as a place on disk.
	Settings scenarios.App

	config    *scenarios.Config
	transport *http.Transport
	proxies   func(*url.URL) (*url.URL, error)
	stopRelay func()
	server    *server
	secrets   secrets
	record    results.App
}

// Open checks the origins, hashes the project files, runs the start command if there is one, and
// probes the app. An error is bad usage or an interruption; an app that does not answer is
// [App.Down]. Unless there is an error, the caller must call [App.Close].
func Open(ctx context.Context, options Options) (*App, error) {
	a := &App{config: options.Config, Settings: options.Config.App.WithDefaults(), proxies: httpproxy.FromEnvironment().ProxyFunc()}
	if a.Settings.StorageState != "" {
		a.Settings.StorageState = a.config.Resolve(a.Settings.StorageState)
	}
	a.hideCredentials()
	starts := options.URL == "" && len(a.Settings.Start) > 0
	if err := a.prepare(options, starts); err != nil {
		return nil, err
	}
	head := make(chan string, 1)
	go func() { head <- HeadCommit(ctx, a.config.Dir) }()

	address := a.Origin + cmp.Or(options.Route, "/")
	var served results.Commit
	var down error
	if starts {
		served, down = a.start(ctx, address)
	} else {
		served, down = a.probe(ctx, address)
	}
	if down != nil && !starts {
		down = fmt.Errorf("%w; %s", down, a.recovery(down))
	}
	if down != nil {
		a.Down = a.Mask(down.Error())
	} else {
		a.TrustedKeys = a.verifiedKeys(ctx)
	}
	a.record.Commit = align(served, options.PreviewCommit, <-head)
	if ctx.Err() != nil {
		a.Close()
		return nil, context.Cause(ctx)
	}
	return a, nil
}

// prepare does all that can be refused before a request is sent.
func (a *App) prepare(options Options, starts bool) (err error) {
	address := cmp.Or(options.URL, a.Settings.URL)
	if address == "" {
		return errors.New("name the app with Options.App.URL, such as Options.App.URL http://localhost:3000, or with url in the [app] table")
	}
	if options.PreviewCommit != "" && commitIn(options.PreviewCommit) == "" {
		return fmt.Errorf("Options.App.PreviewCommit %q is not a commit: give 7 to 64 hex digits", options.PreviewCommit)
	}
	if a.Origins, err = origin.NewSet(address, slices.Concat(a.Settings.AllowOrigins, options.AllowOrigins)); err != nil {
		return err
	}
	if host, free := strings.CutSuffix(a.Origins[0], ":0"); free && starts {
		if a.Origins[0], err = withFreePort(host); err != nil {
			return err
		}
	}
	a.Origin = a.Origins[0]
	a.record = results.App{Origin: a.Origin, AllowOrigins: a.Origins[1:]}
	if a.transport, err = a.newTransport(); err != nil {
		return err
	}
	if a.record.Project, err = hashProject(a.config); err != nil {
		return err
	}
	if starts {
		if a.server, err = newServer(a.config, a.Origin); err != nil {
			return err
		}
	}
	a.stopRelay, err = a.startRelay()
	return err
}

// Close hashes the project files again and ends what the start command started. It returns the
// provenance, and the masked output of that command: the caller saves it and sets the record's Log.
func (a *App) Close() (provenance *results.App, log string) {
	record := a.record
	if commit := record.Commit; commit.Alignment == results.CommitMismatched {
		record.Blockers = append(record.Blockers, fmt.Sprintf(
			"the app serves commit %.12s, but HEAD is %.12s; rebuild or restart it from this checkout", commit.Served, commit.Head))
	}
	if record.Project != nil {
		if cause := noteChanges(a.config, record.Project); cause != "" {
			record.Blockers = append(record.Blockers, cause)
		}
	}
	a.stopRelay()
	a.transport.CloseIdleConnections()
	if a.server != nil {
		log = a.Mask(a.server.stop())
	}
	return &record, log
}
