package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
)

// disclose opens the page's details, tabs and other controls for as long as the caller lacks
// something, and keeps the state after each one that helped. Really using a control is the only way
// to tell one that works from one that only looks as if it would.
func (r *rendering) disclose() error {
	if r.visit.page.Lacking == nil {
		return nil
	}
	lacking := r.visit.page.Lacking(r.result)
	if lacking == 0 {
		return nil
	}
	err := r.search(lacking)
	if err == nil || errors.Is(err, errGone) || errors.Is(context.Cause(r.visit.ctx), context.Canceled) {
		return err
	}
	r.result.Notes = append(r.result.Notes, "opening the page's controls to look for more ended early: "+err.Error())
	r.spoiled = true
	return nil
}

func (r *rendering) search(lacking int) error {
	// Each try costs a snapshot, so a large page gets fewer.
	tries := min(maxClicks, 1+maxClicks*2000/(r.elements+1))
	helped := false
	for try := 0; lacking > 0; try++ {
		if try > tries {
			return fmt.Errorf("the limit of %d controls was reached", tries)
		}
		var opened *capture.Opened
		err := r.visit.within(r.tab, r.options.Timeout, func(ctx context.Context) (err error) {
			opened, err = r.open(ctx, try == 0, helped)
			return err
		})
		if err != nil || opened == nil && try > 0 {
			return err
		}
		if helped = false; opened == nil {
			continue
		}
		r.result.Opened = append(r.result.Opened, *opened)
		if now := r.visit.page.Lacking(r.result); now < lacking {
			lacking, helped = now, true
		} else {
			r.result.Opened = r.result.Opened[:len(r.result.Opened)-1]
		}
	}
	return nil
}

// open opens all details at once, or else the next control. It returns nil if there is none.
func (r *rendering) open(ctx context.Context, details, helped bool) (*capture.Opened, error) {
	opened := new(capture.Opened)
	if details {
		var found bool
		if err := r.evaluate(ctx, "startDisclosing", nil, &found); err != nil || !found {
			return nil, err
		}
	} else {
		var control proto.RuntimeRemoteObject
		if err := r.evaluate(ctx, "clickNext", map[string]bool{"helped": helped}, &control); err != nil || control.ObjectID == "" {
			return nil, err
		}
		r.stale = true // a click can change the address
		described, err := proto.DOMDescribeNode{ObjectID: control.ObjectID}.Call(r.session(ctx))
		if err != nil {
			return nil, err
		}
		opened.Control = int(described.Node.BackendNodeID)
	}
	_, err := r.settle(ctx, time.Second)
	if err == nil {
		opened.DOM, err = r.snapshot(ctx)
	}
	return opened, err
}
