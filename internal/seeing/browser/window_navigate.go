package browser

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
)

// ErrNoPage means that an address left the window where it was.
var ErrNoPage = errors.New("it is a download, or has no content")

// Navigate starts to load an address. How that ends is in the window's [Log].
func (w *Window) Navigate(ctx context.Context, address string) error {
	defer w.touch()
	if w.tab.hasView && address == w.Origin()+"/" {
		address = w.visit.address()
	}
	return w.call(ctx, func(ctx context.Context) error {
		reply, err := proto.PageNavigate{URL: address}.Call(w.tab.session(ctx))
		if err == nil && reply.ErrorText == "net::ERR_ABORTED" {
			return ErrNoPage
		}
		return err
	})
}

// Reload loads the page again, and returns once the new document has come or failed to.
func (w *Window) Reload(ctx context.Context) error {
	defer w.touch()
	return w.call(ctx, func(ctx context.Context) error {
		from, documents := len(w.Log().Exchanges), w.documentCount()
		err := proto.PageReload{}.Call(w.tab.session(ctx))
		for err == nil && w.documentCount() == documents && !w.failedToLoad(from) {
			err = Pause(ctx, pollInterval/5)
		}
		return err
	})
}

// failedToLoad reports whether the window has asked for a document since a place in its log, and got none.
func (w *Window) failedToLoad(from int) bool {
	last, asked := LastDocument(w.Log().Exchanges[from:])
	return asked && !last.Open && (last.Refused != "" || last.Failure != "")
}

// Back goes one step back in the window's history, and returns the address there once it is shown or has failed to load.
func (w *Window) Back(ctx context.Context) (address string, err error) {
	defer w.touch()
	err = w.call(ctx, func(ctx context.Context) error {
		history, err := proto.PageGetNavigationHistory{}.Call(w.tab.session(ctx))
		if err != nil {
			return err
		}
		if history.CurrentIndex < 1 || history.Entries[history.CurrentIndex-1].URL == "about:blank" {
			return Obstacle("there is no page to go back to")
		}
		entry, from, moves := history.Entries[history.CurrentIndex-1], len(w.Log().Exchanges), w.moveCount()
		address = entry.URL
		err = proto.PageNavigateToHistoryEntry{EntryID: entry.ID}.Call(w.tab.session(ctx))
		// A page may cancel the step, and a frame in another process takes it unheard.
		for left := maxSettle; err == nil && left > 0 && w.moveCount() == moves && !w.failedToLoad(from); left -= pollInterval {
			err = Pause(ctx, pollInterval)
		}
		return err
	})
	return address, err
}
