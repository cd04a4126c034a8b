package browser

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// worker renders one page at a time. It keeps its tabs, because a warm renderer is several times
// quicker than a new one.
type worker struct {
	options *Options
	tabs    map[tabUse]*tab
	// alone is set for a worker whose browser renders no other page.
	alone bool
}

// tabUse says what a tab is for.
type tabUse int

const (
	forPages tabUse = iota
	forTrials
)

// active matches whatever could run a script, load a file or leave a mark on its document. It errs
// towards matching, and what it misses is caught by the shared document's policy and the request log.
var active = regexp.MustCompile(`(?i)<(?:script|noscript|i?frame|object|embed|link|base|audio|video|template)\b|` +
	`http-equiv|autofocus|javascript:|@import|@font-face|[\s/"']on[a-z]+\s*=`)

// errNotInert means that a page that seemed to be bare markup did something after all.
var errNotInert = errors.New("the page is not inert")

func (w *worker) render(ctx context.Context, c *connection, page Page) ([]*capture.Capture, error) {
	// The pattern is slow, and most pages with a script have it at their end.
	scripted := strings.Contains(page.HTML, "<script") || active.MatchString(page.HTML)
	var captures []*capture.Capture
	for _, viewport := range page.Viewports {
		got, err := w.renderAt(ctx, c, page, viewport, scripted)
		if errors.Is(err, errNotInert) {
			scripted = true
			got, err = w.renderAt(ctx, c, page, viewport, scripted)
		}
		if err != nil {
			return nil, err
		}
		captures = append(captures, got)
		if got.Fault != nil && got.DOM == nil {
			break
		}
	}
	return captures, nil
}

func (w *worker) renderAt(ctx context.Context, c *connection, page Page, viewport results.Viewport, scripted bool) (*capture.Capture, error) {
	t, err := w.tabFor(ctx, c, forPages)
	if err != nil {
		return nil, err
	}
	got, err := t.render(ctx, page, viewport, scripted)
	w.retire(ctx, forPages, err != nil || t.spoiled)
	return got, err
}

// tabFor returns the worker's tab for a use, or a new one if that will not do.
func (w *worker) tabFor(ctx context.Context, c *connection, use tabUse) (*tab, error) {
	t := w.tabs[use]
	if t == nil || t.connection != c || t.crashed.Load() {
		if t != nil {
			t.close()
		}
		var err error
		if t, err = openTab(ctx, c, w.options, use); err != nil {
			return nil, err
		}
	}
	if w.tabs == nil {
		w.tabs = map[tabUse]*tab{}
	}
	w.tabs[use], t.alone = t, w.alone
	return t, nil
}

// retire throws a tab away if it is spoiled or has had its share of pages, and else tidies it now and then.
func (w *worker) retire(ctx context.Context, use tabUse, spoiled bool) {
	t := w.tabs[use]
	switch {
	case !spoiled && t.pages < pagesPerTab:
		if t.pages-t.swept >= pagesPerSweep {
			t.swept = t.pages
			t.send(proto.HeapProfilerCollectGarbage{})
		}
		return
	case ctx.Err() == nil:
		t.close()
	default: // a caller that has given up does not wait, but its browser may live on
		go t.close()
	}
	delete(w.tabs, use)
}
