package harness_test

import (
	"context"
	"encoding/json"
	"os"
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

func TestARecheckPassesNoValueThatNobodyLookedFor(t *testing.T) {
	config, recorded := receiptConfig(1, scenarios.Service{}), t.TempDir()
	config.Generators, config.Show = nil, scenarios.ShowAuto
	config.Scenarios[0].Data = []byte(`[{"name":"Ashwing","price":120},{"name":"Elmjet","price":251},{"name":"Oakair","price":77}]`)
	config.Scenarios[0].Fields = map[string]scenarios.Field{"[].price": {Ignore: true}}
	const page = `<!doctype html><html lang="en"><title>Fares</title><main><h1>Fares</h1><details><summary>Ashwing</summary>$120</details>` +
		`<details><summary>Elmjet</summary>$999</details><details><summary>Oakair</summary>$77</details></main></html>`
	options := harness.Options{Config: config, Record: recorded, Generators: map[string]harness.Generator{
		"ours": harness.GeneratorFunc(func(context.Context, harness.Request) (harness.Page, error) { return harness.Page{HTML: page}, nil })}}
	first := sampleReceipts(t, options)
	if err := os.RemoveAll(recorded); err != nil {
		t.Fatal(err)
	}
	options.Recheck, options.Record, config.Scenarios[0].Fields = string(first.Folder), "", nil
	if was, now := verdictsOfRuns(first), verdictsOfRuns(sampleReceipts(t, options)); was != "passed" || now != "blocked" {
		t.Errorf("%s, and then %s", was, now)
	}
	if _, err := os.Stat(recorded); err == nil {
		t.Error("the recheck wrote recordings")
	}
}

func TestARecheckFailsAPageWhoseRepairIsNotStored(t *testing.T) {
	config := receiptConfig(1, scenarios.Service{})
	config.Generators = nil
	options := harness.Options{Config: config, Repair: new(1), Generators: map[string]harness.Generator{
		"ours": harness.GeneratorFunc(func(context.Context, harness.Request) (harness.Page, error) {
			return harness.Page{HTML: receiptPage("$42.50</p><p>Rated 4.8 stars")}, nil
		})}}
	first := sampleReceipts(t, options)
	options.Recheck, config.Gates = string(first.Folder), map[string]scenarios.Gate{"claims/unsupported": {Level: results.Error}}
	if was, now := verdictsOfRuns(first), verdictsOfRuns(sampleReceipts(t, options)); was != "passed" || now != "failed" {
		t.Errorf("%s, and then %s", was, now)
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
