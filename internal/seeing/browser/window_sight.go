package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/scene"
)

// view is the page at one moment, and the place in it of each node that a search has picked.
type view struct {
	*scene.Scene
	// picked holds -1 for a node that is not rendered.
	picked []int
}

// sight says whether a person can see a picked node.
func (v view) sight(n int) scene.Sight {
	if v.picked[n] < 0 {
		return scene.Sight{Cause: scene.Undrawn, Why: "not rendered"}
	}
	return v.Sight(v.picked[n])
}

// read returns what a person can read in a picked node.
func (v view) read(n int) scene.Reading {
	if v.picked[n] < 0 {
		return scene.Reading{}
	}
	return v.Read(v.picked[n])
}

// viewOf takes a view of the nodes in found, which a function of our scripts has just returned in a frame.
// If the page has changed them since, the function is called again and found is replaced.
func viewOf[T any](ctx context.Context, w *Window, f *windowFrame, function string, argument any, found *T) (v view, err error) {
	look := func(ctx context.Context) (err error) {
		v, err = w.takeView(ctx, f)
		return err
	}
	err = w.callIn(ctx, f, look)
	for try := 1; errors.Is(err, ErrMoved) && try < 20; try++ {
		if err := w.AwaitDocument(ctx); err != nil {
			return view{}, err
		}
		*found = *new(T)
		err = w.whilePaused(ctx, f, function, argument, found, look)
	}
	return v, err
}

// takeView neither scrolls the page nor ends its animations, since the flow goes on in it.
func (w *Window) takeView(ctx context.Context, f *windowFrame) (view, error) {
	drawn, err := w.refreshScene(ctx, f)
	if err != nil {
		return view{}, err
	}
	var nodes []struct{ Value struct{ BackendNodeID int } }
	if err := f.evaluateNow(ctx, "stillPicked()", &nodes); err != nil {
		return view{}, err
	}
	v := view{drawn.scene, make([]int, len(nodes))}
	for n, node := range nodes {
		v.picked[n] = drawn.places[node.Value.BackendNodeID] - 1
	}
	return v, nil
}

// drawing is the last scene of a window, or of a frame that runs apart from it.
type drawing struct {
	scene *scene.Scene
	// places has each node's index plus one, by its ID.
	places map[int]int
	// stamp changes whenever the browser restyles, lays out or scrolls anything.
	stamp string
}

// refreshScene returns the drawing that a frame is part of. It takes a snapshot, which is slow on a large
// page, unless the last one still holds.
func (w *Window) refreshScene(ctx context.Context, f *windowFrame) (*drawing, error) {
	frames := f.drawnWith()
	root := frames[len(frames)-1]
	stamp, err := stampOf(ctx, frames)
	stamp += fmt.Sprint(" ", w.documentCount())
	if err != nil || stamp == root.drawn.stamp {
		return &root.drawn, err
	}
	for _, f := range frames {
		var elements int
		if err := f.evaluateNow(ctx, "layOutAll()", &elements); err != nil {
			return nil, err
		} else if elements > maxElements {
			return nil, fmt.Errorf("the page has %d elements, more than the limit of %d", elements, maxElements)
		}
	}
	dom, err := root.tab.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	root.drawn = drawing{scene.New(dom), make(map[int]int, len(dom.Nodes)), stamp}
	for i := range dom.Nodes {
		root.drawn.places[dom.Nodes[i].ID] = i + 1
	}
	return &root.drawn, nil
}

// stampOf returns the stamp for a drawing of frames that share a process.
func stampOf(ctx context.Context, frames []*windowFrame) (stamp string, err error) {
	for _, f := range frames {
		var scrolled string
		if err := f.evaluateNow(ctx, "scrollStamp()", &scrolled); err != nil {
			return "", err
		}
		stamp += scrolled + ";"
	}
	counts, err := proto.PerformanceGetMetrics{}.Call(frames[0].tab.session(ctx))
	if err != nil {
		return "", err
	}
	for _, count := range counts.Metrics {
		if count.Name == "RecalcStyleCount" || count.Name == "LayoutCount" {
			stamp += fmt.Sprint(" ", count.Value)
		}
	}
	return stamp, nil
}

// evaluateNow evaluates an expression in the document that was last read, even while that is paused.
// Nodes come with their IDs. Null, like a document that is gone, gives [ErrMoved].
func (f *windowFrame) evaluateNow(ctx context.Context, expression string, result any) error {
	var reply struct {
		Result struct {
			DeepSerializedValue struct{ Value json.RawMessage }
		}
		ExceptionDetails *proto.RuntimeExceptionDetails
	}
	err := f.tab.session(ctx).call("Runtime.evaluate", map[string]any{"expression": expression, "contextId": f.tab.world,
		"serializationOptions": map[string]any{"serialization": "deep", "maxDepth": 1}}, &reply)
	switch value := reply.Result.DeepSerializedValue.Value; {
	case err != nil && !isRefusal(err):
		return err
	case reply.ExceptionDetails != nil:
		return scriptError(describeException(reply.ExceptionDetails))
	case value == nil:
		return ErrMoved
	default:
		return json.Unmarshal(value, result)
	}
}

// whilePaused calls a function of our scripts, and keeps the page's scripts from running until work
// is done too. A page that redraws itself in every frame cannot be read in two steps otherwise.
func (w *Window) whilePaused(ctx context.Context, f *windowFrame, function string, argument, result any, work func(context.Context) error) error {
	// A debugger statement of the page's own may pause it first, and work must not take old picks for new.
	if err := w.evaluateIn(ctx, f, "forgetPicked", nil, nil); err != nil {
		return err
	}
	paused := make(chan struct{}, 1)
	w.mu.Lock()
	w.paused = paused
	w.mu.Unlock()
	resume := sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		_ = proto.DebuggerDisable{}.Call(f.tab.session(ctx))
	})
	defer resume()
	return w.callIn(ctx, f, func(ctx context.Context) error {
		if err := f.tab.session(ctx).all(proto.DebuggerEnable{}); err != nil {
			return err
		}
		called := make(chan error, 1)
		go func() { called <- f.tab.evaluate(ctx, "pausingAfter("+function+")", argument, result) }()
		select {
		case err := <-called:
			return cmp.Or(err, ErrMoved)
		case <-paused:
		}
		err := work(ctx)
		resume()
		return cmp.Or(<-called, err)
	})
}
