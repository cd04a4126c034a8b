package harness

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/version"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

// Run samples every generator on every scenario and writes the results.
//
// A page that fails, or a browser that will not start, is no error: it is in the record's verdict.
// When ctx ends early, what is finished is written and the rest is marked not-tested. An error
// wraps [ErrUsage] or [results.ErrWrite].
func Run(ctx context.Context, options Options) (*Result, error) {
	started := time.Now()
	entries, err := plan(options)
	if err != nil {
		return nil, usage(err)
	}
	record := &results.Record{
		Schema: results.Schema, ID: results.NewID(started), Started: started.UTC().Truncate(time.Second),
		Versions: results.Versions{Uiproof: version.String()}, Policy: gates.Policy(options.Config.Gates),
	}
	folder, err := results.Create(cmp.Or(options.Out, filepath.Join("uiproof-results", record.ID)))
	if err != nil {
		return nil, usage(err)
	}

	inspector := startInspector(ctx, options, folder)
	inspector.describe(record)
	err = sample(ctx, options, entries, inspector, record.Policy)
	inspector.close()
	if err != nil {
		return nil, err
	}

	for _, entry := range entries {
		record.Scenarios = append(record.Scenarios, *entry.result)
	}
	record.Interrupted, record.DurationMS = ctx.Err() != nil, time.Since(started).Milliseconds()
	return conclude(record, folder)
}

// conclude decides a record and writes it with its views.
func conclude(record *results.Record, folder results.Folder) (*Result, error) {
	for i := range record.Scenarios {
		markIdentical(record.Scenarios[i].Runs)
	}
	gates.Decide(record)
	if err := folder.Save(record); err != nil {
		return nil, err
	}
	if err := report.Write(folder, record); err != nil {
		return nil, err
	}
	return &Result{Record: record, Dir: string(folder)}, nil
}

// markIdentical points out samples that repeat an earlier one, which can mean a cache in the generator.
func markIdentical(runs []results.Run) {
	first := map[string]int{}
	for i, run := range runs {
		if runs[i].SameAs = first[run.SourceHash]; runs[i].SameAs == 0 && run.SourceHash != "" {
			first[run.SourceHash] = run.Index
		}
	}
}
