package harness

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/internal/reply"
	"github.com/uiproof/uiproof/results"
)

// sample fills in every run of the entries. It fails only when evidence cannot be written.
func sample(ctx context.Context, options Options, entries []entry, inspector *inspector, policy results.Policy) error {
	progress := Progress{}
	for _, entry := range entries {
		progress.Total += len(entry.result.Runs)
	}
	var reporting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * inspector.jobs())
	for _, entry := range entries {
		for i := range entry.result.Runs {
			group.Go(func() error {
				run := &entry.result.Runs[i]
				if err := sampleOne(ctx, entry, inspector, run); err != nil || run.Skipped != "" || options.Progress == nil {
					return err
				}
				gates.DecideRun(policy, run)
				reporting.Lock()
				defer reporting.Unlock()
				progress.Done++
				progress.Scenario, progress.Generator = entry.result.ID, entry.result.Generator
				progress.Run, progress.Verdict = run.Index, run.Verdict
				options.Progress(progress)
				return nil
			})
		}
	}
	return group.Wait()
}

func sampleOne(ctx context.Context, entry entry, inspector *inspector, run *results.Run) error {
	if ctx.Err() != nil {
		return nil
	}
	// Without a browser, a generation would be paid for and never looked at.
	cause := inspector.unavailable
	var page Page
	if cause == nil {
		page, cause = entry.source.Generate(ctx, Request{ID: entry.scenario.ID, Prompt: entry.scenario.Prompt, Data: entry.scenario.Data, Run: run.Index})
	}
	if cause != nil {
		if ctx.Err() == nil {
			run.Skipped, run.Blockers = "", []results.Blocker{{Cause: cause.Error()}}
		}
		return nil
	}
	return inspector.inspect(ctx, entry, reply.Extract(page.HTML), page.File, run)
}
