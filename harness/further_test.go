package harness_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// threeReceipts has the scenarios a, b and c, which may go from 3 runs to 12.
func threeReceipts() *scenarios.Config {
	config := receiptConfig(3, scenarios.Service{})
	receipt := config.Scenarios[0]
	config.Generators, config.Scenarios, config.MaxRuns = nil, nil, 12
	config.Gates = map[string]scenarios.Gate{"pass_rate": {Min: new(0.0)}}
	for _, receipt.ID = range []string{"a", "b", "c"} {
		config.Scenarios = append(config.Scenarios, receipt)
	}
	return config
}

// wrongIn is a generator that gets the total wrong in some scenarios, and counts its calls.
func wrongIn(ids string, calls *atomic.Int32) harness.Generator {
	return harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
		if calls.Add(1); strings.Contains(ids, request.ID) {
			return harness.Page{HTML: receiptPage("$45.20")}, nil
		}
		return harness.Page{HTML: receiptPage("$42.50")}, nil
	})
}

func accept(t *testing.T, result *harness.Result) string {
	accepted, err := baseline.Accept(result.Record)
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err == nil {
		err = os.WriteFile(path, accepted.Encode(), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func outcome(record *results.Record) string {
	text := fmt.Sprint(record.Verdict, record.Reasons)
	for _, scenario := range record.Scenarios {
		text += fmt.Sprintf(" %s:%d", scenario.ID, len(scenario.Runs))
	}
	if record.Leaderboard != nil {
		text += " " + record.Leaderboard.Sentence
	}
	return text
}

func mergedShards(t *testing.T, options harness.Options) *results.Record {
	var dirs []string
	for options.Shard = (harness.Shard{Index: 1, Count: 2}); options.Shard.Index <= 2; options.Shard.Index++ {
		dirs = append(dirs, string(sampleReceipts(t, options).Folder))
	}
	merged, err := harness.Merge(t.Context(), dirs, harness.Options{Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return merged.Record
}

func TestOnlyAnOpenWorseningGetsFurtherRuns(t *testing.T) {
	var calls atomic.Int32
	options := harness.Options{Config: threeReceipts(), Generators: map[string]harness.Generator{"ours": wrongIn("c", &calls)}}
	options.Baseline = accept(t, sampleReceipts(t, options))
	options.Generators["ours"], options.Record = wrongIn("bc", &calls), t.TempDir()
	whole := sampleReceipts(t, options)
	want := outcome(whole.Record)
	if !strings.HasPrefix(want, "failed[regression in b: ") || !strings.HasSuffix(want, " a:3 b:12 c:3") || calls.Load() != 9+18 {
		t.Fatalf("%s, after %d calls", want, calls.Load())
	}
	recorded := options.Record
	options.Record = ""
	if got := outcome(mergedShards(t, options)); got != want {
		t.Errorf("the shards give %s", got)
	}
	calls.Store(0)
	options.Resume = string(whole.Folder)
	if got := outcome(sampleReceipts(t, options).Record); got != want || calls.Load() > 0 {
		t.Errorf("a resumed run gives %s, after %d calls", got, calls.Load())
	}
	options.Resume, options.Generators["ours"] = "", harness.Replay(os.DirFS(recorded))
	if got := outcome(sampleReceipts(t, options).Record); got != want {
		t.Errorf("a replay gives %s", got)
	}
}

func TestOnlyAnOpenComparisonGetsFurtherRuns(t *testing.T) {
	for wrong, want := range map[string]string{
		"b":   "passed[] a:3 a:3 b:12 b:12 c:3 c:3 new is better than old: 18 of 18 runs passed, against 6 of 18 (p < 0.0001).",
		"abc": "passed[] a:3 a:3 b:3 b:3 c:3 c:3 new is better than old: 9 of 9 runs passed, against 0 of 9 (p = 0.00025).",
	} {
		var calls atomic.Int32
		options := harness.Options{Config: threeReceipts(), Generators: map[string]harness.Generator{"old": wrongIn(wrong, &calls), "new": wrongIn("", &calls)}}
		if whole, merged := outcome(sampleReceipts(t, options).Record), outcome(mergedShards(t, options)); whole != want || merged != want {
			t.Errorf("one run: %s\n shards: %s\n   want: %s", whole, merged, want)
		}
	}
}

func TestFurtherRunsEndWithTheBudgetAndBlockNothing(t *testing.T) {
	var total atomic.Value
	total.Store("$42.50")
	server := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Say(receiptPage(total.Load().(string))) })
	config := receiptConfig(3, scenarios.Service{BaseURL: server.URL, Model: "m", Calls: scenarios.Calls{Concurrency: 1}})
	config.MaxRuns, config.Gates = 12, map[string]scenarios.Gate{"pass_rate": {Min: new(0.0)}}
	before := sampleReceipts(t, harness.Options{Config: config})
	made := before.Record.Scenarios[0].Runs[0].Generation
	config.Budget.Tokens = 5 * (made.InputTokens + made.OutputTokens)
	total.Store("$45.20")
	record := sampleReceipts(t, harness.Options{Config: config, Baseline: accept(t, before)}).Record
	if notes := strings.Join(record.Notes, "\n"); len(record.Scenarios[0].Runs) != 5 || record.Verdict == results.Blocked || !strings.Contains(notes, "the budget is spent") {
		t.Errorf("%s\n%s", outcome(record), notes)
	}
}
