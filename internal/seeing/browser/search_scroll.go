package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/uiproof/uiproof/capture"
)

// scroll goes through the page and its boxes, for virtual grids, lists that load as one reads, and
// reveals that fade again. It keeps the page as it is at each place where it has changed.
func (s *searcher) scroll(kept *[]*capture.DOM) error {
	if !s.scripted() {
		return nil
	}
	tour := scrolling{searcher: s, kept: kept, nextCount: 1}
	err := s.step(func(ctx context.Context) error {
		if _, err := s.changed(ctx); err != nil {
			return err
		}
		return s.tour(ctx, func(atEnd bool) (bool, error) { return tour.stop(ctx, atEnd) })
	})
	tour.count()
	*kept = (*kept)[:tour.useful]
	if tour.cut && tour.fruitless < 2 {
		s.result.SearchError = fmt.Sprintf("the page still showed more of its data after %d scrolled screens, which is the limit for a page of its size", tour.stops)
	} else if tour.cut {
		s.note("scrolling in search of lacking values ended after %d screens", tour.stops)
	}
	return err
}

// scrolling is one search by scrolling.
type scrolling struct {
	*searcher
	kept         *[]*capture.DOM
	stops, nodes int
	// Counting what is lacking costs more with each state, so it is done ever more seldom: when there
	// are nextCount of them. Of the counted ones, the first useful have helped.
	counted, nextCount, useful int
	// fruitless is how many counts in a row have found nothing new.
	fruitless int
	cut       bool
}

// stop looks at the page where it has been scrolled to, and reports whether to go on.
func (t *scrolling) stop(ctx context.Context, atEnd bool) (more bool, err error) {
	t.stops++
	changed, err := t.linger(ctx, atEnd)
	if err != nil {
		return false, err
	}
	if changed {
		state, err := t.snapshot(ctx)
		if err != nil {
			return false, err
		}
		*t.kept, t.nodes = append(*t.kept, state), t.nodes+len(state.Nodes)
	}
	if len(*t.kept) >= t.nextCount {
		t.count()
	}
	t.cut = t.stops >= maxStops || t.nodes > maxSearchNodes || len(*t.kept) > t.useful+maxFruitless
	return t.lacking > 0 && !t.cut, nil
}

// maxFruitless is how many changed screens in a row may show nothing new, as those of an endless feed do.
const maxFruitless = 100

// linger gives the page time to answer a scroll: as long as it keeps changing, within timeAhead.
func (t *scrolling) linger(ctx context.Context, atEnd bool) (changed bool, err error) {
	wait := time.Second
	if atEnd {
		wait = timeAhead
	}
	if err := t.evaluate(ctx, "nextFrame", nil, nil); err != nil {
		return false, err
	}
	for horizon, waited := t.clock.now, time.Duration(0); waited < timeAhead; waited += wait {
		horizon += float64(wait.Milliseconds())
		if _, err := t.pass(ctx, horizon); err != nil {
			return false, err
		}
		again, err := t.changed(ctx)
		if err == nil && again {
			err = t.rest(ctx, horizon)
		}
		if err != nil || !again {
			return changed, err
		}
		changed = true
	}
	return changed, nil
}

func (t *scrolling) count() {
	if len(*t.kept) == t.counted {
		return
	}
	t.counted, t.nextCount = len(*t.kept), len(*t.kept)+min(1+len(*t.kept)/2, maxFruitless/3)
	t.fruitless++
	if t.gained() {
		t.useful, t.fruitless = t.counted, 0
	}
}
