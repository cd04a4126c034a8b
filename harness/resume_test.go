package harness_test

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func TestResumeKeepsFindingsUntilWhatTheyDependOnChanges(t *testing.T) {
	dir := results.Folder(t.TempDir())
	write := func(name, content string) {
		if err := dir.WriteFile(name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	write("pages/fare/1.html", pageWith(`<link rel=stylesheet href=site.css><p>$98`).HTML)
	write("pages/fare/2.html", pageWith(`<p>$89`).HTML)
	write("pages/fare/site.css", "")
	var looks atomic.Int32
	counter := checks.Check{ID: "counter", Run: func(context.Context, *checks.State) (checks.Report, error) {
		looks.Add(1)
		return checks.Report{}, nil
	}}
	config := oneViewport()
	config.Dir, config.Generators = string(dir), map[string]scenarios.Generator{"recorded": {Kind: "replay", Dir: "pages"}}
	config.Scenarios = []scenarios.Scenario{{ID: "fare", Runs: 2, Data: []byte(`{"price": 98}`)}}
	options := harness.Options{Config: config, Out: dir.Path("out"), Checks: []checks.Check{counter}, Warm: &harness.Browsers{}}
	defer options.Warm.Close()
	var last *harness.Result
	for _, step := range []struct {
		name   string
		change func()
		looks  int32
		first  results.Verdict
	}{
		{"at first", func() {}, 2, results.Passed},
		{"with no change", func() { options.Resume, options.Out = options.Out, "" }, 0, results.Passed},
		{"with other gates", func() { config.Gates = map[string]scenarios.Gate{"layout": {Level: results.Error}} }, 0, results.Passed},
		{"into another folder", func() { options.Out = dir.Path("copy") }, 0, results.Passed},
		{"with a screenshot gone", func() {
			options.Out = ""
			_ = os.Remove(results.Folder(options.Resume).Path(last.Record.Scenarios[0].Runs[0].Screenshots[0].File))
		}, 1, results.Passed},
		{"with a stylesheet edited", func() { write("pages/fare/site.css", "p { opacity: 0 }") }, 1, results.Failed},
		{"with a check revised", func() { options.Checks[0].Revision = 2 }, 2, results.Failed},
		{"with another locale", func() { config.Browser.Locale = "de-DE" }, 2, results.Failed},
	} {
		step.change()
		var err error
		if last, err = harness.Run(t.Context(), options); err != nil {
			t.Fatal(step.name, err)
		}
		runs := last.Record.Scenarios[0].Runs
		if got := looks.Swap(0); got != step.looks || runs[0].Verdict != step.first || runs[1].Verdict != results.Failed || !slices.Contains(runs[1].Checked, "counter") {
			t.Errorf("%s: %d pages were checked, want %d; runs %+v", step.name, got, step.looks, runs)
		}
		if faults, err := last.Folder.Verify(); err != nil || len(faults) > 0 {
			t.Errorf("%s: %v %v", step.name, faults, err)
		}
	}
}

func TestErrorsNameOptionsAndNoFlags(t *testing.T) {
	generated := &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "a"}}, Generators: map[string]scenarios.Generator{"g": {Kind: "command", Command: []string{"go"}}}}
	routed := &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "a", Route: "/"}}}
	for i, options := range []harness.Options{
		{Runs: -1}, {Jobs: -1}, {Show: "some"}, {Shard: harness.Shard{Index: 3, Count: 2}}, {OnlyScenarios: []string{"b"}}, {OnlyGenerators: []string{"h"}},
		{Reference: "g"}, {Pairwise: true}, {Baseline: "gone.json"}, {Baseline: "b.json", NoBaseline: true}, {Resume: "gone"}, {SaveFlow: "flow.toml"},
		{Record: "resume_test.go"}, {Flow: scenarios.Flow{Budget: -1}}, {App: harness.App{URL: "http://127.0.0.1:1"}},
		{Config: routed}, {Config: routed, App: harness.App{URL: "http://app.invalid"}}, {Config: routed, App: harness.App{URL: closedPort(), PreviewCommit: "x"}},
	} {
		if options.Config == nil {
			options.Config = generated
		}
		_, err := harness.Run(t.Context(), options)
		if !errors.Is(err, harness.ErrUsage) || !regexp.MustCompile(`Options\.\w`).MatchString(err.Error()) || regexp.MustCompile(`--\w`).MatchString(err.Error()) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
