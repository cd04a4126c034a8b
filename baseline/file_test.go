package baseline_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/results"
)

func faultyRecord() *results.Record {
	record := rt.Record(nil,
		rt.Scenario("hotels", rt.Judged(7, 9)...),
		rt.Scenario("flights", rt.Run(overflow, overflow, rt.Missing("a"), rt.Missing("b")), rt.Run(rt.Missing("a")), rt.Run()))
	gates.Decide(record)
	return record
}

func accept(t *testing.T, record *results.Record) *baseline.Baseline {
	t.Helper()
	accepted, err := baseline.Accept(record)
	if err != nil {
		t.Fatal(err)
	}
	return accepted
}

func TestShowsWhatIsAccepted(t *testing.T) {
	const want = `flights (v1): 3 runs
  fidelity/missing in 2 of 3 runs, at desktop and mobile: a and b
  layout/overflow in 1 of 3 runs, at mobile
hotels (v1): 2 runs, no findings, mean score 8
`
	if got := accept(t, faultyRecord()).String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheSameFindingsGiveTheSameFile(t *testing.T) {
	other := faultyRecord()
	other.ID, other.Started, other.DurationMS = "other", time.Now(), 99
	slices.Reverse(other.Scenarios)
	for _, scenario := range other.Scenarios {
		slices.Reverse(scenario.Runs)
	}
	if a, b := accept(t, faultyRecord()).Encode(), accept(t, other).Encode(); !bytes.Equal(a, b) {
		t.Errorf("%s\n%s", a, b)
	}
}

func TestAcceptRefuses(t *testing.T) {
	for want, edit := range map[string]func(*results.Record){
		"partial: shard 1 of 2": func(r *results.Record) { r.Shard = &results.Shard{Index: 1, Count: 2} },
		"partial: Options.OnlyScenarios or Options.OnlyTags left out forms": func(r *results.Record) { r.LeftOut.Scenarios = []string{"forms"} },
		"partial: flights, run 3 was not tested":                            func(r *results.Record) { r.Scenarios[1].Runs[2].Skipped = "interrupted" },
		"blocked: flights, run 1: axe crashed": func(r *results.Record) {
			r.Scenarios[1].Runs[0].Blockers = []results.Blocker{{Check: "axe", Cause: "axe crashed"}}
		},
		"blocked: hotels: run 1 has no score: 50": func(r *results.Record) {
			r.Policy.Levels["judge"], r.Scenarios[0].Runs[0].Judgement.Error = "error", "500"
		},
		"nothing was tested": func(r *results.Record) { r.Scenarios = nil },
	} {
		record := faultyRecord()
		edit(record)
		gates.Decide(record)
		if _, err := baseline.Accept(record); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestParse(t *testing.T) {
	clean := string(accept(t, faultyRecord()).Encode())
	saved, err := baseline.Parse([]byte("\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n")))
	if err != nil || string(saved.Encode()) != clean {
		t.Errorf("a file saved on Windows: %v", err)
	}
	for content, want := range map[string]string{
		"":                               "not a baseline",
		`{"schema": 1, "scenarios": []}`: "baseline save",
		`{"kind": "uiproof-baseline", "schema": 3, "new": true}`: "upgrade uiproof",
		"<<<<<<< HEAD\n" + clean:                                 "damaged",
		strings.Replace(clean, `"rules":`, `"rule":`, 1):         `unknown field "rule"`,
		strings.Replace(clean, `"runs": 3`, `"runs": 1`, 1):      "fidelity/missing do not fit",
		strings.Replace(clean, `"runs": 3`, `"runs": 1e9`, 1):    "damaged",
		strings.Replace(clean, `"mobile": 1`, `"mobile": -1`, 1): "layout/overflow do not fit",
		strings.Replace(clean, `"hotels"`, `"flights"`, 1):       "listed twice",
	} {
		if _, err := baseline.Parse([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
