package browser

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// trialScripts are those that a trial adds to our isolated world, after act.js and target.js.
var trialScripts = []string{"trial/controls", "trial/look", "trial/move"}

func effectsScript() proto.Request {
	return proto.PageAddScriptToEvaluateOnNewDocument{Source: fmt.Sprintf(
		`(() => {if (location.protocol === "about:") return; %s watchEffects(); watchHandlers();})()`, scripts("page/hooks", "page/effects"))}
}

var controlMarkup = regexp.MustCompile(`(?i)<(?:a|button|input|select|textarea|summary)\b|\brole\s*=`)

// MayHaveControls reports whether a page is worth a trial.
func (p Page) MayHaveControls() bool {
	return active.MatchString(p.HTML) || controlMarkup.MatchString(p.HTML)
}

// Try gives a generated page to a function that uses its controls. It runs on the page's own clock, so it
// goes the same way on any machine.
func (p *Pool) Try(ctx context.Context, page Page, work func(*Trial) error) error {
	select {
	case p.turns <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	w := p.take()
	defer p.giveBack(w)
	c, release, err := p.borrow(ctx)
	if err != nil {
		return err
	}
	defer release()
	t, err := w.tabFor(ctx, c, forTrials)
	if err != nil {
		return err
	}
	stage := &generatedStage{tab: t, page: page}
	err = work(&Trial{stage: stage})
	t.spoiled = t.spoiled || err != nil || stage.leave() != nil
	w.retire(ctx, forTrials, t.spoiled)
	if errors.Is(err, errTimeout) {
		return tooBusy(err)
	}
	return err
}

// generatedStage loads a generated page at a new origin each time.
type generatedStage struct {
	tab     *tab
	page    Page
	current *rendering
	// frameLength is set for a page that is animated without end.
	frameLength float64
}

// slowFrame is the length in milliseconds of such a page's frames. Drawing them all would cost more than all else.
const slowFrame = 200

func (s *generatedStage) load(ctx context.Context, viewport results.Viewport) (*rendering, error) {
	if last := s.current; last != nil {
		s.tab.spoiled = s.tab.spoiled || last.visit.realms.hadWorkers() || last.elements > largePage
		last.visit.end(nil)
	}
	r := &rendering{tab: s.tab, visit: newVisit(ctx, s.page), result: &capture.Capture{}, clock: clock{frameLength: s.frameLength}}
	s.current, s.tab.hasView = r, s.page.View != nil
	s.tab.visit.Store(r.visit)
	s.tab.pages++
	err := r.ownStep(func(ctx context.Context) error { return s.tab.emulate(ctx, viewport) })
	if err == nil {
		err = r.pageStep("while it loaded", r.load)
	}
	if errors.Is(err, errFault) {
		return r, errors.New(r.result.Fault.Detail)
	}
	if err == nil && s.frameLength == 0 && r.clock.pending {
		var animated bool
		animated, err = r.askAll(ctx, r.visit.realms.own(), "globalThis.__uiproof?.awaitsFrame")
		if animated {
			s.frameLength, r.clock.frameLength = slowFrame, slowFrame
		}
	}
	return r, err
}

func (s *generatedStage) advance(ctx context.Context, wait time.Duration) (bool, error) {
	r := s.current
	horizon := r.clock.in(wait)
	_, err := r.pass(ctx, horizon)
	r.clock.now = max(r.clock.now, horizon)
	if r.clock.pending && wait >= lingerTime { // an action has started such an animation
		r.clock.frameLength = slowFrame
	}
	return r.clock.pending, err
}

func (s *generatedStage) leave() error {
	r := s.current
	if r == nil {
		return nil
	}
	defer s.tab.visit.Store(nil)
	defer r.visit.end(nil)
	s.tab.spoiled = s.tab.spoiled || r.visit.realms.hadWorkers() || r.elements > largePage
	return r.pageStep("when it was closed", r.wipe)
}

// Try gives a page of a running app to a function that uses its controls, in real time. The app gets
// the requests that they make.
func (w *Window) Try(ctx context.Context, address string, work func(*Trial) error) error {
	world := proto.PageAddScriptToEvaluateOnNewDocument{Source: scripts(trialScripts...), WorldName: worldName}
	if err := w.tab.session(ctx).all(effectsScript(), world); err != nil {
		return err
	}
	return work(&Trial{stage: liveStage{w, address}})
}

type liveStage struct {
	*Window
	address string
}

func (s liveStage) load(ctx context.Context, viewport results.Viewport) (*rendering, error) {
	s.visit.mu.Lock()
	s.visit.console = console{}
	s.visit.mu.Unlock()
	err := s.tab.emulate(ctx, viewport)
	if err == nil {
		err = s.Navigate(ctx, s.address)
	}
	if err == nil {
		_, err = s.Settle(ctx)
	}
	if err == nil {
		err = s.tab.enterWorld(ctx)
	}
	return s.rendering(), err
}

// advance cannot know what the page has left to do, so each action gets the time for a delay, and no more.
func (s liveStage) advance(ctx context.Context, wait time.Duration) (bool, error) {
	if err := Pause(ctx, wait); err != nil || wait < delayTime {
		return true, err
	}
	_, err := s.Settle(ctx)
	return true, err
}
