package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/keyboard"
	"github.com/uiproof/uiproof/results"
)

// Trial is a page whose controls are used with real input, one after another. Its methods are not for
// concurrent use. An error of the type [Fault] is the page's doing, and ends the trial as any other does.
type Trial struct {
	*rendering
	stage trialStage
	// heard counts the console's messages that are no longer new.
	heard int
	// busy is set while the page has work to do without end, so that waiting longer shows nothing.
	busy bool
	// ambient has the effects that the page has with no action.
	ambient []string
	hasAxe  bool
}

// trialStage is where a trial's page comes from, and how its time passes.
type trialStage interface {
	// load shows the page afresh.
	load(ctx context.Context, viewport results.Viewport) (*rendering, error)
	// advance lets the page have some time, and reports whether it has more to do.
	advance(ctx context.Context, wait time.Duration) (pending bool, err error)
}

// How much of the page's time an action is given, in turn: to draw, for a delay such as a search's, and
// for a message to go away again.
const (
	drawTime, delayTime, lingerTime = 40 * time.Millisecond, 700 * time.Millisecond, 4 * time.Second
	// idleTime is long enough for a clock on the page to move, and longTime for a loading layer to lift.
	idleTime, longTime = 1100 * time.Millisecond, 15 * time.Second
)

// Load shows the page afresh, as it was before any action.
func (t *Trial) Load(ctx context.Context, viewport results.Viewport) (sight Sight, err error) {
	if t.rendering, err = t.stage.load(ctx, viewport); err != nil {
		return sight, err
	}
	t.hasAxe, t.ambient, t.heard = false, nil, 0
	err = t.step(ctx, func(ctx context.Context) (err error) {
		if sight, err = t.see(ctx); err != nil {
			return err
		}
		if t.busy, err = t.stage.advance(ctx, 0); err != nil || !t.busy {
			return err
		}
		if err := t.evaluate(ctx, "beginMove", nil, nil); err != nil {
			return err
		}
		if _, err := t.stage.advance(ctx, idleTime); err != nil {
			return err
		}
		if err := t.evaluate(ctx, "noteRestless", nil, nil); err != nil {
			return err
		}
		sight, err = t.see(ctx)
		t.ambient = sight.Effects
		return err
	})
	return sight, err
}

// Ambient lists the effects that the page has with no action, such as "drawing". No sight has those.
func (t *Trial) Ambient() []string { return t.ambient }

// Use carries out an action, and lets the page come to rest.
func (t *Trial) Use(ctx context.Context, move Move) (sight Sight, err error) {
	err = t.step(ctx, func(ctx context.Context) error {
		at, obstacle, err := t.aim(ctx, move)
		if err == nil && obstacle == "" {
			if err = t.give(ctx, move, at); err == nil {
				err = t.follow(ctx, move)
			}
		}
		if err == nil {
			sight, err = t.see(ctx)
		}
		sight.Obstacle = obstacle
		return err
	})
	return sight, err
}

// step runs a step in which the page can hang.
func (t *Trial) step(ctx context.Context, work func(context.Context) error) error {
	err := t.visit.watch(t.tab, limits{script: t.options.Timeout, wall: t.options.patience()}, func(inner context.Context) error {
		inner, cancel := context.WithCancelCause(inner)
		defer cancel(nil)
		defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
		return work(inner)
	})
	if err == nil {
		return nil
	}
	t.spoiled = true
	if errors.Is(err, errHung) {
		return Fault{capture.Hung, fmt.Sprintf("the page stopped responding: its script ran for %s of processor time without a pause", t.options.Timeout)}
	}
	return err
}

func (t *Trial) aim(ctx context.Context, move Move) (at proto.Point, obstacle string, err error) {
	var aim struct {
		proto.Point
		Obstacle string
		Scrolled bool
	}
	err = t.evaluate(ctx, "aimMove", map[string]int{"index": move.Control}, &aim)
	if err == nil && aim.Scrolled && aim.Obstacle == "" { // what scrolling sets off is no effect of the control
		if err = t.evaluate(ctx, "nextFrame", nil, nil); err == nil {
			_, err = t.stage.advance(ctx, delayTime)
		}
		if err == nil {
			err = t.evaluate(ctx, "lookAgain", nil, &aim)
		}
	}
	if move.How == "outside" {
		aim.Point = proto.Point{X: 2, Y: float64(t.viewport.Height - 2)}
	}
	return aim.Point, aim.Obstacle, err
}

// give sends an action's input.
func (t *Trial) give(ctx context.Context, move Move, at proto.Point) error {
	switch move.How {
	case "click", "outside":
		return t.input(ctx, clickAt(at)...)
	case "pick":
		return t.evaluate(ctx, "pickForUsed", map[string]string{"value": move.Value}, nil)
	case "wait":
		_, err := t.stage.advance(ctx, longTime)
		return err
	}
	if err := t.evaluate(ctx, "focusUsed", nil, nil); err != nil {
		return err
	}
	text, key := "", move.Value
	if move.How == "fill" { // a page may listen for a key, so the last letter is one
		letters := []rune(move.Value)
		text, key = "", "Delete"
		if n := len(letters); n > 0 {
			text, key = string(letters[:n-1]), string(letters[n-1])
		}
	}
	keys, err := keyboard.Parse(key)
	if err == nil && text != "" {
		err = t.input(ctx, proto.InputInsertText{Text: text})
	}
	if err == nil {
		err = t.input(ctx, keystrokes(keys)...)
	}
	return err
}

func (t *Trial) input(ctx context.Context, events ...proto.Request) error {
	for _, event := range events {
		if err := t.session(ctx).call(event.ProtoReq(), event, nil); err != nil {
			return err
		}
	}
	return nil
}

// follow gives the page its time after an action, and then takes the pointer and the cursor away, as a person who moves on.
func (t *Trial) follow(ctx context.Context, move Move) error {
	for _, wait := range []time.Duration{drawTime, delayTime} {
		pending, err := t.stage.advance(ctx, wait)
		var stop bool
		if err == nil {
			err = t.evaluate(ctx, "glance", map[string]bool{"atOnce": wait == drawTime}, &stop)
		}
		if err != nil || stop {
			return err
		}
		if !pending {
			break
		}
		if wait == delayTime && !t.busy {
			if t.busy, err = t.stage.advance(ctx, lingerTime); err != nil {
				return err
			}
		}
	}
	var err error
	switch move.How {
	case "click", "outside": // the browser takes this in at its next frame, with the events that wait for one
		err = t.input(ctx, proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: -1, Y: -1})
	case "fill":
		err = t.evaluate(ctx, "leaveField", nil, nil)
	case "press":
		err = t.evaluate(ctx, "nextFrame", nil, nil)
	}
	pending := false
	if err == nil {
		pending, err = t.stage.advance(ctx, drawTime)
	}
	if err == nil && pending && !t.busy {
		_, err = t.stage.advance(ctx, delayTime)
	}
	return err
}

// see reports the page, with what it has logged since the last time.
func (t *Trial) see(ctx context.Context) (sight Sight, err error) {
	if err := t.evaluate(ctx, "takeSight", nil, &sight); err != nil {
		return sight, err
	}
	sight.Effects = slices.DeleteFunc(sight.Effects, func(effect string) bool { return slices.Contains(t.ambient, effect) })
	t.visit.mu.Lock()
	defer t.visit.mu.Unlock()
	messages := t.visit.console.messages
	for _, message := range messages[min(t.heard, len(messages)):] {
		switch message.Level {
		case "exception":
			sight.Errors = append(sight.Errors, message)
		case "host":
			sight.Told = append(sight.Told, message)
		case "action":
			sight.Effects = append(sight.Effects, "action")
		}
	}
	t.heard = len(messages)
	return sight, nil
}
