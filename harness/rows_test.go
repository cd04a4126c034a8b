package harness

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/gates"
	rt "github.com/uiproof/uiproof/internal/tests/recordtest"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// BenchmarkRows loads a chat log, plans two generators on it, gates made-up findings against a baseline, and writes every view.
// It leaves out only the browser.
func BenchmarkRows(b *testing.B) {
	for _, rows := range []int{1000, 3000, 10_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			dir := b.TempDir()
			var log strings.Builder
			for i := range rows {
				fmt.Fprintf(&log, `{"id":"r%d","tags":["t%d","u%d"],"messages":[{"role":"user","content":"Flights"},`+
					`{"role":"tool","content":"{\"offers\":[{\"airline\":\"Ash %[1]d\",\"price\":%[1]d.5},{\"airline\":\"Elm\",\"price\":98}]}"}]}`+"\n", i, i%7, i/10)
			}
			const config = "generators.a = { kind = 'command', command = ['go'] }\ngenerators.b = { kind = 'command', command = ['go'] }\ngates.rows = 0.9\n" +
				"[[datasets]]\nfile = 'log.jsonl'\nruns = 1\ncolumns.messages = 'messages'\nfields = { 'offers[].price' = 'required' }"
			for name, content := range map[string]string{"log.jsonl": log.String(), "uiproof.toml": config} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
					b.Fatal(err)
				}
			}
			random := rand.New(rand.NewPCG(1, 1))
			_, before := plannedRows(b, dir, random, 0.05)
			gates.Decide(before)
			accepted, err := baseline.Accept(before)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				r, record := plannedRows(b, dir, random, 0.2)
				r.gating.baseline = accepted
				result, err := r.gating.conclude(b.Context(), record, results.Folder(b.TempDir()))
				if err != nil || len(record.Causes) == 0 || record.Baseline.Changes[0].Kind != results.Regression {
					b.Fatal(err, record.Reasons)
				}
				report.Terminal(io.Discard, result.Folder, record)
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				runtime.KeepAlive([]any{r, result})
				b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-held")
			}
		})
	}
}

func plannedRows(b *testing.B, dir string, random *rand.Rand, faulty float64) (*runner, *results.Record) {
	config, err := scenarios.Load(filepath.Join(dir, "uiproof.toml"))
	if err != nil {
		b.Fatal(err)
	}
	r, err := plan(Options{Config: config})
	if err != nil {
		b.Fatal(err)
	}
	for _, s := range r.samples() {
		s.run = rt.Run()
		if random.Float64() < faulty {
			crash := rt.Finding("console/exception")
			crash.Message = s.scenario.ID + " is not defined"
			s.run = rt.Run([]results.Finding{rt.Missing("offers[0].price"), rt.Finding("layout/overflow"), crash}[random.IntN(3)])
		}
		s.run.Index = 1
	}
	record := &results.Record{Schema: results.Schema, Scenarios: r.summaries()}
	r.engine.describe(record)
	return r, record
}
