package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/internal/formats/logic2b"
	"github.com/uiproof/uiproof/internal/records/slug"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Verify is [Run] for the scenarios with a route in a suite: a config file of ours, or the JSON
// suite of logic2b's verify command. For a checks.json, it is [VerifyChecks].
//
// For a JSON suite, dir is where its project files lie, and the options' Config, if there is one,
// gives the [app], [browser] and [gates] tables. A config file needs neither.
func Verify(ctx context.Context, suite, dir string, options Options) (*Result, error) {
	var err error
	if strings.EqualFold(filepath.Ext(suite), ".json") {
		if holdsChecks(suite) {
			return verifyChecksFile(ctx, suite, options)
		}
		err = options.loadLogic2b(suite, dir)
	} else {
		options.Config, err = scenarios.LoadWith(suite, checks.Set(options.Checks).Catalogue())
	}
	if err != nil {
		return nil, usage(err)
	}
	if !hasRoutes(options.Config) {
		return nil, usage(fmt.Errorf(`%s: no scenario has a route; add one such as route = "/", or use "uiproof run" for generated pages`, suite))
	}
	options.OnlyGenerators = []string{appGenerator}
	return Run(ctx, options)
}

func (o *Options) loadLogic2b(path, dir string) error {
	suite, err := logic2b.Load(path, cmp.Or(dir, "."))
	if err != nil {
		return err
	}
	if o.Flow.Timeout > 30*time.Second || o.Flow.Budget > 5*time.Minute {
		return errors.New("a logic2b suite takes a Options.Flow.Timeout of at most 30000 ms, and a Options.Flow.Budget of at most 300000 ms")
	}
	config := suite.Config
	// Such a suite fails only on its own checks. Ours still report, unless a config says more.
	config.Gates = map[string]scenarios.Gate{}
	for _, name := range []string{"axe", "console", "fidelity", "claims", "page/blank", "flow/server-error"} {
		config.Gates[name] = scenarios.Gate{Level: results.Warn}
	}
	if settings := o.Config; settings != nil {
		// The [app] table's paths and commands start from its own folder.
		from, errFrom := filepath.Abs(settings.Dir)
		to, errTo := filepath.Abs(config.Dir)
		if err := errors.Join(errFrom, errTo); err != nil {
			return err
		}
		files := config.App.ProjectFiles
		config.App, config.Browser = settings.App.WithDefaults(), settings.Browser
		config.App.ProjectFiles = files
		if !samePlace(from, to) {
			if config.App.Start != nil && o.App.URL == "" {
				return errors.New("app.start runs in the config's folder, which Verify's dir is not; start the app yourself and give Options.App.URL")
			}
			for _, path := range []*string{&config.App.CAFile, &config.App.StorageState} {
				if *path != "" {
					*path = (&scenarios.Config{Dir: from}).Resolve(*path)
				}
			}
		}
		maps.Copy(config.Gates, settings.Gates)
	}
	o.Config, o.suite = config, &results.Suite{SHA256: suite.SHA256, PlanID: suite.PlanID}
	return nil
}

// Smoke is [Run] for pages of one running app, with no steps. Each address is a URL, or a route of
// the app that the options name. The options' Config, if there is one, gives only the settings.
func Smoke(ctx context.Context, addresses []string, options Options) (*Result, error) {
	config := options.settings()
	if len(addresses) == 0 {
		return nil, usage(errors.New("name one or more URLs, such as http://localhost:3000/settings"))
	}
	for _, address := range addresses {
		route := address
		if !strings.HasPrefix(address, "/") {
			at, rest, err := origin.Split(address)
			if err != nil {
				return nil, usage(err)
			}
			if other, _ := origin.Parse(options.App.URL); options.App.URL != "" && other != at {
				return nil, usage(fmt.Errorf("%s is not the app at %s; one run tests one app", at, other))
			}
			options.App.URL, route = at, rest
		}
		route = strings.ReplaceAll(route, " ", "%20")
		path := route[:strings.IndexAny(route+"?", "?#")] // the rest may hold a secret
		config.Scenarios = append(config.Scenarios, scenarios.Scenario{ID: slug.ID(path, "home", config.Scenarios), Route: route})
	}
	options.Config, options.Generators = config, nil
	return Run(ctx, options)
}
