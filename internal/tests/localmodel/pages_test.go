//go:build localmodel

package localmodel

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// values are those of the receipt's data.
var values = []string{"7731", "42.50"}

// receipt returns a config that has each generator write one page.
func receipt(generators map[string]scenarios.Generator) *scenarios.Config {
	return &scenarios.Config{Viewports: []results.Viewport{{ID: "small", Width: 400, Height: 300}}, Generators: generators,
		Network: scenarios.Network{Libraries: new(false)},
		Scenarios: []scenarios.Scenario{{ID: "receipt", Prompt: "Write a short HTML page that shows this receipt.", Runs: 1,
			Data: []byte(`{"order":"Order 7731","total":"$42.50"}`)}}}
}

// sample runs a config, and returns each generator's run by its name.
func sample(t *testing.T, options harness.Options) map[string]results.Run {
	t.Helper()
	options.Out = t.TempDir()
	result, err := harness.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	runs := map[string]results.Run{}
	for _, series := range result.Record.Scenarios {
		run := series.Runs[0]
		runs[series.Generator] = run
		t.Logf("%s: %s %q %v\n%+v", series.Generator, run.Verdict, rules(run), run.Blockers, run.Generation)
	}
	return runs
}

// sampleOne has a generator of kind "model" write the receipt.
func sampleOne(t *testing.T, generator scenarios.Generator) results.Run {
	t.Helper()
	generator.Kind = "model"
	return sample(t, harness.Options{Config: receipt(map[string]scenarios.Generator{"model": generator})})["model"]
}

func rules(run results.Run) (rules []string) {
	for _, finding := range run.Findings {
		rules = append(rules, finding.Rule)
	}
	return slices.Compact(rules)
}

// isFair holds a verdict against the page's source. What the model writes differs between processors,
// so no verdict can be expected of a seed.
func isFair(run results.Run, page string) bool {
	switch run.Verdict {
	case results.Passed:
		return !slices.ContainsFunc(values, func(value string) bool { return !strings.Contains(page, value) })
	case results.Failed:
		return slices.ContainsFunc(run.Findings, func(finding results.Finding) bool { return finding.Level == results.Error })
	}
	// Only a script or a stylesheet from the network leaves the checks unable to tell.
	return run.Verdict == results.Blocked && strings.Contains(page, "//") &&
		!slices.ContainsFunc(run.Blockers, func(blocker results.Blocker) bool { return !strings.Contains(blocker.Cause, "was refused") })
}

func TestPagesGetAFairVerdictLiveAndReplayed(t *testing.T) {
	server, dir := serve(t), t.TempDir()
	models, recordings := map[string]scenarios.Generator{}, map[string]scenarios.Generator{}
	for _, seed := range []int{2, 5, 10, 12} {
		name := fmt.Sprint("seed", seed)
		models[name] = scenarios.Generator{Kind: "model", Service: server.service(seed, 300)}
		recordings[name] = scenarios.Generator{Kind: "replay", Dir: filepath.Join(dir, name)}
	}
	live := sample(t, harness.Options{Config: receipt(models), Record: dir})
	server.kill()
	replayed := sample(t, harness.Options{Config: receipt(recordings)})
	for name := range models {
		run, again := live[name], replayed[name]
		page, err := os.ReadFile(filepath.Join(dir, name, "receipt", "1.html"))
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s wrote:\n%s", name, page)
		if !isFair(run, string(page)) {
			t.Errorf("%s is %s", name, run.Verdict)
		}
		if made := run.Generation; made.Model != "smollm2" || made.InputTokens == 0 || made.OutputTokens == 0 || made.FirstTokenMS == 0 {
			t.Errorf("%s was not streamed with its token counts: %+v", name, made)
		}
		if again.Verdict != run.Verdict || again.SourceHash != run.SourceHash || !reflect.DeepEqual(again.Findings, run.Findings) {
			t.Errorf("%s live: %+v\nreplayed: %+v", name, run.Findings, again.Findings)
		}
	}
}

func TestAStreamedPageEqualsAWholeOne(t *testing.T) {
	service := serve(t).service(5, 60)
	streamed := sampleOne(t, scenarios.Generator{Service: service})
	service.Stream = new(false)
	whole := sampleOne(t, scenarios.Generator{Service: service})
	if a, b := streamed.Generation, whole.Generation; a == nil || b == nil || streamed.SourceHash == "" || streamed.SourceHash != whole.SourceHash ||
		a.InputTokens != b.InputTokens || a.OutputTokens != b.OutputTokens || a.FirstTokenMS == 0 || b.FirstTokenMS != 0 {
		t.Errorf("streamed: %+v\nwhole: %+v", streamed, whole)
	}
}

func TestAReplyAtTheTokenLimitIsTruncated(t *testing.T) {
	run := sampleOne(t, scenarios.Generator{Service: serve(t).service(10, 12)})
	if run.Verdict != results.Failed || !slices.Contains(rules(run), "page/truncated") || run.Generation.FinishReason != "length" || run.Generation.OutputTokens != 12 {
		t.Errorf("got %+v", run)
	}
}

func TestAServerThatDiesMidPageBlocksTheRun(t *testing.T) {
	server := serve(t, "--ignore-eos")
	go func() {
		server.await(server.isWriting)
		server.kill()
	}()
	run := sampleOne(t, scenarios.Generator{Service: server.service(10, 3000)})
	if run.Verdict != results.Blocked || len(run.Findings) > 0 || !strings.Contains(run.Blockers[0].Cause, "broke off its answer") {
		t.Errorf("got %+v", run)
	}
}
