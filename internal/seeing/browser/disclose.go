package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
)

// disclose opens the page's details, tabs and other controls for as long as something is lacking, and
// keeps the state after each one that helped. Really using a control is the only way to tell one that
// works from one that only looks as if it would.
func (s *searcher) disclose() error {
	// Each try costs a snapshot and a count, so a large page gets fewer.
	size := s.elements + 1
	for _, state := range s.result.DOM.Scrolled {
		size += len(state.Nodes) / 10
	}
	tries := min(maxClicks, 1+maxClicks*2000/size)
	var worlds []*realm
	err := s.step(func(ctx context.Context) (err error) {
		worlds, err = s.worlds(ctx)
		return err
	})
	if err != nil {
		return err
	}
	for _, world := range worlds {
		helped := false
		for try := 0; s.lacking > 0; try++ {
			if try > tries {
				s.note("the search for lacking values ended at the limit of %d controls", tries)
				return nil
			}
			var opened *capture.Opened
			err := s.step(func(ctx context.Context) (err error) {
				opened, err = s.open(ctx, world, try == 0, helped)
				return err
			})
			if err != nil {
				return err
			}
			if opened == nil && try > 0 {
				break
			}
			helped = opened != nil && s.keep(*opened)
			if !helped || s.lacking == 0 {
				continue
			}
			if err := s.scroll(&s.result.Opened[len(s.result.Opened)-1].DOM.Scrolled); err != nil {
				return err
			}
		}
	}
	return nil
}

// open opens all details at once, or else the next control. It returns nil if there is none.
func (r *rendering) open(ctx context.Context, world *realm, details, helped bool) (*capture.Opened, error) {
	opened := new(capture.Opened)
	if details {
		var found bool
		if err := r.evaluateIn(ctx, world, "startDisclosing", nil, &found); err != nil || !found {
			return nil, err
		}
	} else {
		var control proto.RuntimeRemoteObject
		if err := r.evaluateIn(ctx, world, "clickNext", map[string]bool{"helped": helped}, &control); err != nil || control.ObjectID == "" {
			return nil, err
		}
		r.shared = false // a click can change the address
		described, err := proto.DOMDescribeNode{ObjectID: control.ObjectID}.Call(r.session(ctx))
		if err != nil {
			return nil, err
		}
		opened.Control = int(described.Node.BackendNodeID)
	}
	err := r.rest(ctx, r.clock.in(time.Second))
	if err == nil {
		err = r.reveal(ctx, time.Second)
	}
	if err == nil {
		opened.DOM, err = r.look(ctx)
	}
	return opened, err
}
