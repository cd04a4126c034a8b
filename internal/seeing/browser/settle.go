package browser

import (
	"context"
	"time"

	"github.com/uiproof/uiproof/capture"
)

// settle brings a page that has loaded to the state in which a patient person would find it. Each
// step ends on a condition or a count, never on the wall clock, so a slow machine reaches the same state.
func (r *rendering) settle(ctx context.Context) error {
	if r.scripted() {
		if err := r.runAhead(ctx); err != nil {
			return err
		}
	}
	return r.prepare(ctx, r.viewport.TextScale)
}

func (r *rendering) runAhead(ctx context.Context) error {
	if _, err := r.pass(ctx, 0); err != nil {
		return err
	}
	if _, err := r.scrollIfWatched(ctx); err != nil {
		return err
	}
	if err := r.rest(ctx, r.clock.in(timeAhead)); err != nil {
		return err
	}
	if err := r.reveal(ctx, timeAhead); err != nil {
		return err
	}
	if err := r.awaitCharts(ctx); err != nil {
		return err
	}
	if r.clock.pace(r.options.Timeout) > 0 {
		r.result.Notes = append(r.result.Notes, "the page's animation is costly, so frames were dropped, as on a slow device")
	}
	return nil
}

// awaitCharts gives more time, once, to a page that has a labelled drawing and still asks for frames.
// A chart that is measured while its marks grow shows wrong values.
func (r *rendering) awaitCharts(ctx context.Context) error {
	moving, err := r.askAll(ctx, r.visit.realms.own(), "globalThis.__uiproof?.animatesChart")
	if err != nil || !moving {
		return err
	}
	return r.rest(ctx, r.clock.in(timeAhead))
}

// prepare readies the page for measuring, and counts its elements.
func (r *rendering) prepare(ctx context.Context, textScale int) error {
	if err := r.paint(ctx); err != nil {
		return err
	}
	for _, frame := range r.visit.realms.framed() {
		if err := r.evaluateIn(ctx, frame, "layOutAll", nil, nil); err != nil {
			return err
		}
	}
	return r.evaluate(ctx, "prepare", map[string]int{"textScale": textScale}, &r.elements)
}

// paint has the page's canvases show what they were last told to, and waits for its fonts.
func (r *rendering) paint(ctx context.Context) error {
	if r.scripted() {
		if _, err := r.askAll(ctx, r.visit.realms.own(), "globalThis.__uiproof?.paint"); err != nil {
			return err
		}
	}
	return r.evaluate(ctx, "awaitFonts", nil, nil)
}

// look takes a snapshot of the page as it stands.
func (r *rendering) look(ctx context.Context) (*capture.DOM, error) {
	if err := r.paint(ctx); err != nil {
		return nil, err
	}
	return r.snapshot(ctx)
}

// askAll calls a function in some realms, and reports whether it returned true in any.
func (r *rendering) askAll(ctx context.Context, realms []*realm, function string) (yes bool, err error) {
	for _, in := range realms {
		var answer bool
		if err := r.evaluateIn(ctx, in, function, nil, &answer); err != nil {
			return false, err
		}
		yes = yes || answer
	}
	return yes, nil
}

// rest runs the clock to a horizon, and goes on while a drawn frame gives the page more to do.
func (r *rendering) rest(ctx context.Context, horizon float64) error {
	if !r.scripted() {
		return nil
	}
	if _, err := r.pass(ctx, horizon); err != nil {
		return err
	}
	for range 8 {
		files := r.visit.arrivals.count()
		ended, err := r.askAll(ctx, append(r.visit.realms.framed(), r.mainWorld()), "showFrame")
		if err != nil {
			return err
		}
		active, err := r.pass(ctx, horizon)
		if err != nil || !ended && !active && r.visit.arrivals.count() == files {
			return err
		}
	}
	return nil
}

// reveal scrolls through a page that has begun to watch scrolling, and gives what that starts some time.
func (r *rendering) reveal(ctx context.Context, wait time.Duration) error {
	scrolled, err := r.scrollIfWatched(ctx)
	if err != nil || !scrolled {
		return err
	}
	return r.rest(ctx, r.clock.in(wait))
}

// scrollIfWatched goes through the page and back, for content that appears only once it is in view.
func (r *rendering) scrollIfWatched(ctx context.Context) (scrolled bool, err error) {
	if !r.scripted() {
		return false, nil
	}
	watched, err := r.askAll(ctx, r.visit.realms.own(), "globalThis.__uiproof?.watchesScrolling")
	if err != nil || !watched {
		return false, err
	}
	stops := 0
	linger := func(atEnd bool) (more bool, err error) {
		if atEnd {
			return true, nil
		}
		stops++
		if err = r.evaluate(ctx, "nextFrame", nil, nil); err == nil {
			_, err = r.pass(ctx, r.clock.in(120*time.Millisecond))
		}
		return stops < maxRevealStops, err
	}
	if _, err := linger(false); err != nil {
		return false, err
	}
	return true, r.tour(ctx, linger)
}

// tour scrolls to every place of the page and its boxes, until visit wants no more, and back again.
func (r *rendering) tour(ctx context.Context, visit func(atEnd bool) (more bool, err error)) error {
	worlds, err := r.worlds(ctx)
	if err != nil {
		return err
	}
	more := true
	for _, world := range worlds {
		if err := r.evaluateIn(ctx, world, "startTour", nil, nil); err != nil {
			return err
		}
		for more {
			var stop string
			if err := r.evaluateIn(ctx, world, "nextStop", nil, &stop); err != nil {
				return err
			}
			if stop == "" {
				break
			}
			if more, err = visit(stop == "end"); err != nil {
				return err
			}
		}
		if err := r.evaluateIn(ctx, world, "endTour", nil, nil); err != nil {
			return err
		}
	}
	return nil
}

// worlds returns our worlds from which all of the page can be reached: that of the main frame, and
// one in each frame of another origin.
func (r *rendering) worlds(ctx context.Context) ([]*realm, error) {
	worlds := []*realm{r.mainWorld()}
	for _, frame := range r.visit.realms.framed() {
		foreign, err := r.askAll(ctx, []*realm{frame}, "isForeign")
		if err != nil {
			return nil, err
		}
		if foreign {
			worlds = append(worlds, frame)
		}
	}
	return worlds, nil
}
