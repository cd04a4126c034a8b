package browser

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

var (
	// errTimeout means that the browser gave no answer, which proves nothing about the page.
	errTimeout = errors.New("timed out")
	// errHung means that the page's own script used all the processor time that it may.
	errHung = errors.New("the page's script does not pause")
)

// limits bound one step.
type limits struct {
	// script is the processor time that the page's script may use without a pause. Zero is any.
	script time.Duration
	// wall is how long the step may go without progress.
	wall time.Duration
}

// patience is how long a page may make no progress. It allows for a machine that is very busy.
func (o *Options) patience() time.Duration { return 6 * o.Timeout }

func tooBusy(err error) error {
	return fmt.Errorf("waiting for the browser %w, with no proof that the page hangs. The machine may be too busy: render fewer pages at once, or raise browser.timeout", err)
}

// watch runs a step within limits.
func (v *visit) watch(t *tab, allowed limits, step func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(v.ctx)
	defer cancel(nil)
	var running atomic.Bool
	if allowed.script > 0 {
		go func() { cancel(t.awaitHang(ctx, allowed.script, &running)) }()
	}
	// A slow registry or CDN is not the browser's delay, and a script that runs has a limit of its own.
	excused := func() bool { return v.answering.Load() > 0 || running.Load() }
	go func() { cancel(t.awaitStall(ctx, allowed.wall, excused)) }()
	return step(ctx)
}

// watchInterval is long enough that watching adds little to a busy machine's load.
const watchInterval = 400 * time.Millisecond

// awaitStall returns when ctx ends, or when the tab has made no progress for a time.
func (t *tab) awaitStall(ctx context.Context, limit time.Duration, excused func() bool) error {
	answers, progressed, looked, waited := t.answers.Load(), time.Now(), time.Now(), time.Duration(0)
	for waited < limit && time.Since(progressed) < 5*limit {
		if err := Pause(ctx, watchInterval); err != nil {
			return err
		}
		if now := t.answers.Load(); now != answers {
			answers, progressed, waited = now, time.Now(), 0
		} else if !excused() {
			waited += time.Since(looked)
		}
		looked = time.Now()
		if t.options.Attach == "" { // the renderers of an attached browser are not ours to end
			t.connection.endBloatedRenderers(ctx)
		}
	}
	t.connection.stalled.Store(true)
	return fmt.Errorf("%w after %s", errTimeout, limit)
}

// awaitHang returns when ctx ends, or when one run of the page's script has used some processor time.
//
// The browser breaks into a running script to tell its time, while any other command waits for the
// script to end. So a time that grows while such a command waits is the script's own.
func (t *tab) awaitHang(ctx context.Context, limit time.Duration, running *atomic.Bool) error {
	for Pause(ctx, watchInterval) == nil {
		var paused atomic.Bool
		go func() {
			_, _ = proto.RuntimeEvaluate{Expression: "0"}.Call(t.session(ctx))
			paused.Store(true)
		}()
		first, err := t.processorTime(ctx)
		for last := first; err == nil && Pause(ctx, watchInterval) == nil && !paused.Load(); {
			before := last
			last, err = t.processorTime(ctx)
			running.Store(last > before)
			if before-first >= limit && last > before && !paused.Load() {
				return errHung
			}
		}
		running.Store(false)
	}
	return context.Cause(ctx)
}

// processorTime is how long the page's main thread has run, which no other work on the machine adds to.
func (t *tab) processorTime(ctx context.Context) (time.Duration, error) {
	reply, err := proto.PerformanceGetMetrics{}.Call(t.session(ctx))
	if err != nil {
		return 0, err
	}
	for _, metric := range reply.Metrics {
		if metric.Name == "ThreadTime" {
			return time.Duration(metric.Value * float64(time.Second)), nil
		}
	}
	return 0, errors.New("the browser does not tell a page's processor time")
}
