package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// maxFrameDepth is how deep in other frames a frame may lie and still be entered.
const maxFrameDepth = 5

// windowFrame is a document of a window: the page itself, or that of a frame in it.
type windowFrame struct {
	// tab has the session and the isolated world in which the document is reached.
	tab *tab
	// parent is nil for the page. Owner is the index of the frame's element in its lastFrames.
	parent       *windowFrame
	owner, depth int
	// life ends with the session of a frame in another process than the page. It is nil for any other.
	life  context.Context
	drawn drawing
}

// frameSession reaches a frame that runs in another process than its parent, as one from another site may.
type frameSession struct {
	id   proto.TargetSessionID
	life context.Context
}

// drawnWith returns a frame and those around it in its process, innermost first. A snapshot of the last has them all.
func (f *windowFrame) drawnWith() []*windowFrame {
	if f.parent == nil || f.parent.tab.sessionID != f.tab.sessionID {
		return []*windowFrame{f}
	}
	return append([]*windowFrame{f}, f.parent.drawnWith()...)
}

// callIn is [Window.call] for a step that needs one document, and gives [ErrMoved] if that has gone.
func (w *Window) callIn(ctx context.Context, f *windowFrame, step func(context.Context) error) error {
	return w.call(ctx, func(ctx context.Context) error {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		if f.life != nil {
			defer context.AfterFunc(f.life, func() { cancel(ErrMoved) })()
		}
		err := step(ctx)
		if isRefusal(err) && ctx.Err() == nil {
			return fmt.Errorf("%w (%w)", ErrMoved, err)
		}
		return err
	})
}

// inFrame does some work in one of the frames that a document has last listed. It does nothing in a frame
// that has no document to enter.
func (w *Window) inFrame(ctx context.Context, parent *windowFrame, owner int, work func(*windowFrame) error) error {
	if parent.depth == maxFrameDepth {
		return nil
	}
	var element proto.RuntimeRemoteObject
	if err := w.evaluateIn(ctx, parent, "lastFrames.at", owner, &element); err != nil {
		return err
	}
	f := &windowFrame{parent: parent, owner: owner, depth: parent.depth + 1, life: parent.life,
		tab: &tab{connection: w.tab.connection, options: w.tab.options, sessionID: parent.tab.sessionID}}
	err := w.callIn(ctx, parent, func(ctx context.Context) error {
		described, err := proto.DOMDescribeNode{ObjectID: element.ObjectID}.Call(parent.tab.session(ctx))
		if err != nil {
			return err
		}
		f.tab.frameID = described.Node.FrameID
		if err := f.tab.enterWorld(ctx); !isRefusal(err) {
			return err
		}
		apart, err := w.sessionOf(ctx, f.tab.frameID)
		f.tab.sessionID, f.life = apart.id, apart.life
		return err
	})
	if err == nil {
		err = w.callIn(ctx, f, f.prepare)
	}
	if errors.Is(err, ErrMoved) {
		return nil
	} else if err != nil {
		return err
	}
	return work(f)
}

// prepare gives a frame our scripts, unless it began with them, and reads its size.
func (f *windowFrame) prepare(ctx context.Context) error {
	if f.tab.world == 0 {
		if err := f.tab.enterWorld(ctx); err != nil {
			return err
		}
	}
	var state struct {
		Ready         bool
		Width, Height int
	}
	err := f.tab.evaluate(ctx, `(() => ({ready: typeof findTarget === "function", width: innerWidth, height: innerHeight}))`, nil, &state)
	f.tab.viewport.Width, f.tab.viewport.Height = state.Width, state.Height
	if err != nil || state.Ready {
		return err
	}
	return f.tab.session(ctx).all(proto.RuntimeEvaluate{Expression: f.tab.options.windowScript(nil), ContextID: f.tab.world})
}

// sessionOf attaches to a frame in another process, once for as long as that lasts.
func (w *Window) sessionOf(ctx context.Context, frame proto.PageFrameID) (frameSession, error) {
	if known, ok := w.apart[frame]; ok && known.life.Err() == nil {
		return known, nil
	}
	c := w.tab.connection
	attached, err := proto.TargetAttachToTarget{TargetID: proto.TargetTargetID(frame), Flatten: true}.Call(c.session(ctx, ""))
	if err != nil {
		return frameSession{}, err
	}
	life, end := context.WithCancel(w.visit.ctx)
	context.AfterFunc(life, func() { c.listeners.Delete(attached.SessionID) })
	c.listeners.Store(attached.SessionID, func(event *cdp.Event) {
		if event.Method == "Inspector.detached" || event.Method == "Inspector.targetCrashed" {
			end()
		} else {
			w.handle(event)
		}
	})
	w.apart[frame] = frameSession{attached.SessionID, life}
	return w.apart[frame], c.session(ctx, attached.SessionID).all(proto.PageEnable{}, proto.InspectorEnable{}, proto.PerformanceEnable{})
}

// whyFrameUnseen completes "it is …" for all in a frame that a person cannot see. It looks only at frames in
// other processes, since the scene of any other is part of its parent's.
func (w *Window) whyFrameUnseen(ctx context.Context, f *windowFrame) (string, error) {
	frames := f.drawnWith()
	root := frames[len(frames)-1]
	if root.parent == nil {
		return "", nil
	}
	if err := w.evaluateIn(ctx, root.parent, "pickFrame", root.owner, nil); err != nil {
		return "", err
	}
	v, err := viewOf(ctx, w, root.parent, "pickFrame", root.owner, new(any))
	if err != nil {
		return "", err
	} else if why := v.sight(0).Why; why != "" {
		return why, nil
	}
	return w.whyFrameUnseen(ctx, root.parent)
}
