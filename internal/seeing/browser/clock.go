package browser

import (
	"context"
	"fmt"
	"math"
	"time"
)

// clock is the page's own time, in milliseconds since it started. Each of its frames and workers has a
// queue of timers (scripts/page/clock.js), and they are all moved on together.
type clock struct {
	now float64
	// born is the time at which each realm's own count began.
	born map[*realm]float64
	// pending is set while any timer is, or a chain of work that has outrun the clock.
	pending bool
	// frameLength, if not zero, is the time between frames in place of a sixtieth of a second.
	frameLength float64
	// spent is the processor time that moving the clock has cost.
	spent time.Duration
}

func (c *clock) in(wait time.Duration) float64 { return c.now + float64(wait.Milliseconds()) }

// pace is the least time between two costly frames. It is 0 until they have cost too much, and then
// rises, so that what is left of an animation costs little more.
func (c *clock) pace(timeout time.Duration) float64 {
	return [...]float64{0, 250, 1000}[min(5*c.spent/timeout, 2)]
}

const (
	// The clock stops this often for the files that the page has asked for meanwhile.
	stretch = 250
	// Realms take turns of this length, so that none runs far ahead of one that it talks to.
	turn = 50
	// This many files, or animations, in a row are waited for at one moment.
	maxFileRounds, maxAnimationRounds = 50, 3
)

// round is what the realms did when each was given a turn, and what they have left to do.
type round struct {
	// animated is set if a script may be waiting for an animation to end.
	active, animated bool
	// next is the earliest time at which something is due, or still waited for.
	next   float64
	realms int
}

// pass moves the clock from timer to timer, up to a horizon. It reports whether anything happened.
func (r *rendering) pass(ctx context.Context, horizon float64) (active bool, err error) {
	budget := passBudget{rendering: r, progressed: time.Now()}
	for until, repeats := r.clock.now, 0; ; {
		files := r.visit.arrivals.count()
		if err := r.visit.arrivals.await(ctx); err != nil {
			return false, err
		}
		done, err := r.giveTurns(ctx, min(until, horizon))
		if err == nil {
			err = budget.charge(ctx, done.active)
		}
		if err != nil {
			return false, err
		}
		active = active || done.active
		// A realm may be unfinished, or have sent another a message.
		if done.next <= min(until, horizon) || done.active && done.realms > 1 {
			continue
		}
		// Animations run on the real clock, so one that is listened to is ended before the page's moves on.
		again := r.visit.arrivals.count() != files && repeats < maxFileRounds
		if done.animated && !again && repeats < maxAnimationRounds {
			if again, err = r.endAnimations(ctx); err != nil {
				return false, err
			}
		}
		switch {
		case again:
			active, repeats = true, repeats+1
		case done.next > horizon:
			return active, nil
		case done.realms > 1:
			r.clock.now = max(r.clock.now, done.next)
			until, repeats = done.next+turn, 0
		default:
			until, repeats = done.next+stretch, 0
		}
	}
}

// endAnimations reports whether any was running. If so, the page has heard of its end.
func (r *rendering) endAnimations(ctx context.Context) (ended bool, err error) {
	ended, err = r.askAll(ctx, append(r.visit.realms.framed(), r.mainWorld()), "endAnimations")
	if ended && err == nil {
		err = r.evaluate(ctx, "nextFrame", nil, nil)
	}
	return ended, err
}

// giveTurns lets each realm run what is due by a time.
func (r *rendering) giveTurns(ctx context.Context, until float64) (round, error) {
	c, realms := &r.clock, r.visit.realms.own()
	if c.born == nil {
		c.born = map[*realm]float64{}
	}
	done, now := round{next: math.Inf(1), realms: len(realms)}, c.now
	c.pending = false
	for _, in := range realms {
		born, known := c.born[in]
		if !known {
			born, c.born[in], done.active = now, now, done.active || !in.main
		}
		var state struct {
			Now               float64
			Next              *float64
			Active            bool
			Pending, Animated bool
		}
		err := r.giveTurn(ctx, in, map[string]float64{"now": now - born, "until": until - born + 1e-6, "pace": c.pace(r.options.Timeout), "frameLength": c.frameLength}, &state)
		if err != nil {
			return done, err
		}
		if state.Next != nil {
			done.next = min(done.next, born+*state.Next)
		}
		if in.main {
			c.now = max(c.now, state.Now)
		}
		done.active, done.animated, c.pending = done.active || state.Active, done.animated || state.Animated, c.pending || state.Pending
	}
	return done, nil
}

// giveTurn does not wait without end for a worker, which can be busy while its page is not.
func (r *rendering) giveTurn(ctx context.Context, in *realm, options, state any) error {
	if in.isWorker() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.waitLimit(), r.unfinished("a worker of the page was still running"))
		defer cancel()
	}
	return r.evaluateIn(ctx, in, "globalThis.__uiproof?.step", options, state)
}

// waitLimit is how long the page may wait for one piece of real work.
func (r *rendering) waitLimit() time.Duration { return r.options.patience() / 2 }

func (r *rendering) unfinished(what string) error {
	return unmeasurable(fmt.Sprintf("%s after %s, so it was not measured; if the machine is only slow, raise browser.timeout", what, r.waitLimit()))
}

// passBudget ends a pass that costs too much, or that waits for something that does not come.
type passBudget struct {
	*rendering
	progressed time.Time
	// read is the last reading of the processor time, and used what the pass has cost.
	read, used time.Duration
}

func (b *passBudget) charge(ctx context.Context, active bool) error {
	if active || b.visit.answering.Load() > 0 {
		b.progressed = time.Now()
	}
	if time.Since(b.progressed) > b.waitLimit() {
		return b.unfinished("the page was still waiting for a worker, a database or a request")
	}
	if !active {
		return nil
	}
	now, err := b.processorTime(ctx)
	if err != nil {
		return err
	}
	if b.read > 0 && now > b.read {
		b.used += now - b.read
		b.clock.spent += now - b.read
	}
	b.read = now
	if limit := 3 * b.options.Timeout; b.used > limit {
		return unmeasurable(fmt.Sprintf("the page's timers used %s of processor time and were not done, so it was not measured; raise browser.timeout to give it more", limit))
	}
	return nil
}
