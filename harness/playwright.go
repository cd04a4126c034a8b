package harness

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/internal/formats/playwright"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// PlaywrightTests says which of a project's own Playwright tests to run.
type PlaywrightTests struct {
	// Dir is the folder of the Playwright config. The default is the working directory.
	Dir string
	// Projects and Grep are Playwright's --project and --grep.
	Projects []string
	Grep     string
	// Timeout bounds the whole run. The default is 30 minutes.
	Timeout time.Duration
	// Import is a JSON report to read, in place of running anything.
	Import string
}

// Playwright runs a project's own Playwright tests against a running app, and writes their results
// as a record with a scenario for each test.
//
// Of the options it reads App, Out, Browser, Baseline and Config (its app and gates). An error wraps
// [ErrUsage] or [results.ErrWrite].
func Playwright(ctx context.Context, tests PlaywrightTests, options Options) (*Result, error) {
	started := time.Now()
	config := *cmp.Or(options.Config, &scenarios.Config{Dir: tests.Dir})
	options.Config, config.Baseline = &config, ""
	var g gating
	if err := g.apply(options, 1); err != nil {
		return nil, usage(err)
	}
	record := newRecord(started)
	record.Catalogue, record.Policy = checks.Builtin().Catalogue(), testPolicy(config.Gates)
	out, fill := outDir(options.Out, record.ID), runTests
	if tests.Import != "" {
		fill = importTests
	}
	var lock results.Lock
	defer lock.Release()
	if err := fill(ctx, tests, options, record, &lock, out); err != nil {
		return nil, usage(err)
	}
	for i := range record.Scenarios {
		scenario := &record.Scenarios[i]
		scenario.CheckIDs = []string{"flow"}
		for j := range scenario.Runs {
			noteChecked(&scenario.Runs[j])
		}
	}
	record.Interrupted, record.DurationMS = ctx.Err() != nil, time.Since(started).Milliseconds()
	return g.conclude(ctx, record, results.Folder(out))
}

// testPolicy leaves out what a config tolerates of sampled pages and flows, which would let a failed
// test pass. Only a level for flow/test itself does that.
func testPolicy(changes map[string]scenarios.Gate) results.Policy {
	policy := gates.Policy(changes)
	policy.PassRate, policy.Levels["flow/test"] = 1, cmp.Or(changes["flow/test"].Level, results.Error)
	return policy
}

func importTests(_ context.Context, tests PlaywrightTests, options Options, record *results.Record, lock *results.Lock, out string) error {
	if len(tests.Projects) > 0 || tests.Grep != "" || options.App.PreviewCommit != "" {
		return errors.New("PlaywrightTests.Import takes a report as it is, so PlaywrightTests.Projects, PlaywrightTests.Grep and Options.App.PreviewCommit mean nothing with it")
	}
	address, err := origin.Parse(options.App.URL)
	if err != nil && options.App.URL != "" {
		return err
	}
	report, err := playwright.Import(tests.Import, tests.Dir)
	if err != nil {
		return err
	}
	folder, err := lock.Create(out)
	if err != nil {
		return err
	}
	return report.Fill(record, folder, address, app.Mask)
}

func runTests(ctx context.Context, tests PlaywrightTests, options Options, record *results.Record, lock *results.Lock, out string) error {
	project, err := playwright.Find(tests.Dir)
	if err != nil {
		return err
	}
	// The tests may bring a browser of their own, so only one that was named must be there.
	program, err := browser.Find(options.Browser)
	if err != nil && options.Browser != "" {
		return err
	}
	opened, err := app.Open(ctx, app.Options{Config: options.Config, URL: options.App.URL, AllowOrigins: options.App.AllowOrigins, PreviewCommit: options.App.PreviewCommit})
	if err != nil {
		return err
	}
	folder, err := lock.Create(out)
	use := func(report *playwright.Report) error { return report.Fill(record, folder, opened.Origin, opened.Mask) }
	if err == nil && opened.Down != "" {
		err = use(playwright.Unavailable(results.CodeUnavailable, opened.Down))
	} else if err == nil {
		err = project.Run(ctx, playwright.Options{Origin: opened.Origin, Browser: program, Projects: tests.Projects, Grep: tests.Grep, Timeout: tests.Timeout}, use)
	}
	var log string
	record.App, log = opened.Close()
	return cmp.Or(err, saveAppLog(record, folder, log))
}
