package harness_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func TestARecheckFindsWhatANewRunFinds(t *testing.T) {
	config, err := scenarios.Demo()
	if err != nil {
		t.Fatal(err)
	}
	options := harness.Options{Config: config, Generators: map[string]harness.Generator{"ours": harness.Replay(fixtures.Demo(true))}}
	first := sampleReceipts(t, options)
	config.Scenarios[0].Fields = map[string]scenarios.Field{"offers[].price": {Ignore: true}}
	config.Scenarios[1].Show, config.Gates = scenarios.ShowAuto, map[string]scenarios.Gate{"axe": {Level: results.Warn}}
	fresh := sampleReceipts(t, options)
	options.Recheck, options.Browser = string(first.Folder), filepath.Join(t.TempDir(), "no-browser")
	again := sampleReceipts(t, options)
	encoded := func(result *harness.Result) string {
		for _, scenario := range result.Record.Scenarios {
			for i := range scenario.Runs {
				scenario.Runs[i].Generation = nil
			}
		}
		text, _ := json.Marshal([]any{result.Record.Versions, result.Record.Scenarios})
		return string(text)
	}
	if encoded(again) != encoded(fresh) || encoded(again) == encoded(first) {
		t.Errorf("the recheck:\n%s\na new run:\n%s", encoded(again), encoded(fresh))
	}
	options.Recheck, config.Scenarios[0].Fields = string(again.Folder), nil
	if got := verdictsOfRuns(sampleReceipts(t, options)); got != verdictsOfRuns(first) {
		t.Errorf("the recheck of a recheck gives %s", got)
	}
}

func TestARecheckSaysWhenAChangeNeedsMore(t *testing.T) {
	const tabbed = `<!doctype html><html lang="en"><title>Receipt</title><main><h1>Order 7731</h1><details><summary>Total</summary>$42.50</details></main></html>`
	newOptions := func() harness.Options {
		config := receiptConfig(1, scenarios.Service{})
		config.Generators, config.Scenarios[0].Fields = nil, map[string]scenarios.Field{"total": {Ignore: true}}
		return harness.Options{Config: config, Generators: map[string]harness.Generator{
			"ours": harness.GeneratorFunc(func(context.Context, harness.Request) (harness.Page, error) { return harness.Page{HTML: tabbed}, nil })}}
	}
	first := sampleReceipts(t, newOptions())
	for want, change := range map[string]func(*scenarios.Config){
		"since the viewports changed":         func(c *scenarios.Config) { c.Viewports[0].Width++ },
		"since [axe] and [browser] changed":   func(c *scenarios.Config) { c.Browser.Seed, c.Axe.Disable = 7, []string{"region"} },
		"since explore tries its controls":    func(c *scenarios.Config) { c.Explore = true },
		"has no output for this prompt":       func(c *scenarios.Config) { c.Scenarios[0].Prompt = "Another" },
		"the browser did not search the page": func(c *scenarios.Config) { c.Scenarios[0].Fields = nil },
	} {
		options := newOptions()
		options.Recheck = string(first.Folder)
		change(options.Config)
		if record := sampleReceipts(t, options).Record; record.Verdict != results.Blocked || !strings.Contains(record.Reasons[0], want) {
			t.Errorf("%s, for %q; want %q", record.Verdict, record.Reasons, want)
		}
	}
}
