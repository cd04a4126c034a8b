package harness

import (
	"context"
	"sync"

	"github.com/uiproof/uiproof/gates"
)

// maxWaiting is how many pages of one source may wait for the browser before that source pauses.
const maxWaiting = 64

// limit bounds how many things are under way at once.
type limit chan struct{}

// enter waits for a place, and reports whether it got one before ctx ended.
func (l limit) enter(ctx context.Context) bool {
	select {
	case l <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (l limit) leave() { <-l }

// schedule takes the samples that have not begun, from all sources side by side. It fails only when
// something cannot be written.
func (r *runner) schedule(ctx context.Context) error {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r.appBudget = ctx
	if budget := r.options.Config.Flow.Budget; budget > 0 {
		var cancel context.CancelFunc
		r.appBudget, cancel = capped(ctx, budget)
		defer cancel()
	}
	var failure error
	var failing sync.Once
	fail := func(err error) {
		failing.Do(func() { failure = err })
		abort(nil)
	}
	var sources sync.WaitGroup
	for _, from := range r.sources {
		sources.Go(func() { r.drain(ctx, from, fail) })
	}
	sources.Wait()
	return failure
}

// drain begins the samples of one source in order, and waits for them to end.
func (r *runner) drain(ctx context.Context, from *source, fail func(error)) {
	places := places{source: make(limit, r.concurrency(from))}
	places.page = make(limit, cap(places.source)+max(maxWaiting, cap(r.engine.rendering)))
	var begun sync.WaitGroup
	defer begun.Wait()
	for _, series := range from.series {
		for _, s := range filter(series.samples, func(s *sample) bool { return !s.taken }) {
			if ctx.Err() != nil || !places.page.enter(ctx) || !places.source.enter(ctx) {
				return
			}
			s.taken = true
			begun.Go(func() {
				if err := r.take(ctx, s, places); err != nil {
					fail(err)
				}
			})
		}
	}
}

// places are the limits of one source. A sample begins with a place in each.
type places struct {
	// source is held while the source works for the sample, and page until its page is checked.
	source, page limit
}

func (r *runner) concurrency(of *source) int {
	switch of.kind {
	case fromApp:
		return r.app.concurrency(len(r.options.Config.AllViewports()))
	case fromGenerator:
		return of.config.WithDefaults().Concurrency
	}
	return 1
}

// take is the whole road of one sample, from its request to its findings and the judge's opinion. If ctx
// ends first, its run stays as it was. The error is a failure to write.
func (r *runner) take(ctx context.Context, s *sample, held places) (err error) {
	var page *generated
	switch {
	case ctx.Err() != nil:
	case s.source.kind == fromApp:
		err = r.checkRoute(ctx, s)
	case r.engine.unavailable != nil: // a page would be paid for, and never looked at
		s.block(r.engine.unavailable)
	default:
		page, err = r.obtain(ctx, s)
	}
	held.source.leave()
	if err == nil && page != nil {
		err = r.checkOnce(ctx, s, *page)
	}
	held.page.leave()
	if err == nil && r.judge.wants(&s.run) {
		err = r.judge.score(ctx, r.journal, s)
	}
	if err == nil {
		r.report(s)
	}
	return err
}

func (r *runner) report(s *sample) {
	if s.run.Skipped != "" || r.options.Progress == nil {
		return
	}
	gates.DecideRun(r.engine.policy, &s.run)
	r.reporting.Lock()
	defer r.reporting.Unlock()
	r.progress = Progress{Done: r.progress.Done + 1, Total: r.progress.Total, Scenario: s.scenario.ID, Generator: s.source.name, Run: s.run.Index, Verdict: s.run.Verdict}
	r.options.Progress(r.progress)
}
