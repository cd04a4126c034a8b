// Package browser renders pages in Chromium and returns plain captures. It is the only package
// that speaks the DevTools protocol.
//
// A page that hangs, crashes or leaves costs only itself: it gets a capture with a fault, and its
// tab is thrown away. A hang or a crash counts only if it happens again alone in a fresh browser. An error from this package means that we could not look, and says nothing
// about the page.
package browser

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/webfile"
	"github.com/uiproof/uiproof/results"
)

// Options are the same for every page of a pool.
type Options struct {
	// Path is the browser's program, from [Find].
	Path string
	// Jobs is the number of pages rendered at once. Zero suits the machine.
	Jobs int

	AxeSource           string
	AxeTags, AxeDisable []string
	// NoScreenshots saves their time where nobody will look at them.
	NoScreenshots bool

	Clock            time.Time
	TimeZone, Locale string
	Seed             int
	// Timeout is how much processor time a page's script may use without a pause.
	Timeout time.Duration

	Live
}

// Page is something to render.
type Page struct {
	HTML string
	// View, if not nil, is what the page frames.
	View *View
	// Excused, if not nil, selects the findings of axe that are left out.
	Excused func(rule string, element capture.AxeElement) bool
	// Dir is the folder that relative addresses are served from. Empty means none.
	Dir string
	// Assets answers requests for other hosts. Nil refuses them all.
	Assets Assets
	// Served, if not nil, hears of the answer to each GET. It is called from several goroutines.
	Served    func(address string, file webfile.File)
	Viewports []results.Viewport
	// Lacking counts what the caller has not yet found in a capture. While that is above zero, the page
	// is waited for, scrolled and its controls opened in search of it. Nil searches for nothing.
	Lacking func(*capture.Capture) int
	// Spots, if there are any, are pictured, and the page is not measured.
	Spots []*Spot
}

// Pool renders pages on a fixed number of workers that share one browser process.
type Pool struct {
	options Options
	// turns holds a value for each worker that is busy.
	turns chan struct{}

	mu      sync.Mutex
	current *connection
	// users counts the pages and windows of each browser. One that has been replaced ends with its last.
	users map[*connection]int
	// idle has the worker that was used last at its end, since that one is warm.
	idle []*worker
	// untilSpare counts down the pages before the turn that [Start] kept back is given out.
	untilSpare int
}

// Start launches the browser. The caller must close the pool.
func Start(ctx context.Context, options Options) (*Pool, error) {
	cores, byDefault := runtime.GOMAXPROCS(0), options.Jobs == 0
	if byDefault {
		// One more than the cores fills the time that each page waits for a frame.
		options.Jobs = min(cores+1, 12)
	}
	p := &Pool{options: options, turns: make(chan struct{}, options.Jobs), users: map[*connection]int{}}
	if byDefault && options.Jobs > cores {
		p.turns <- struct{}{}
		p.untilSpare = cores * pagesBeforeSpare
	}
	for range options.Jobs {
		p.idle = append(p.idle, &worker{options: &p.options})
	}
	var err error
	if p.current, err = p.options.start(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// borrow returns the link to a sound browser, and what to call when done with it. A browser that has
// gone or stalled is replaced.
func (p *Pool) borrow(ctx context.Context) (c *connection, release func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if old := p.current; old.life.Err() != nil || old.stalled.Load() && p.options.Attach == "" {
		if c, err = p.options.start(ctx); err != nil {
			return nil, nil, err
		}
		p.current = c
		p.closeIfUnused(old)
	}
	c = p.current
	p.users[c]++
	return c, sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.users[c]--
		p.closeIfUnused(c)
	}), nil
}

// Revive replaces a browser that has gone, and says why if it cannot.
func (p *Pool) Revive(ctx context.Context) error {
	_, release, err := p.borrow(ctx)
	if err == nil {
		release()
	}
	return err
}

func (p *Pool) closeIfUnused(c *connection) {
	if c != p.current && p.users[c] == 0 {
		delete(p.users, c)
		c.close()
	}
}

// Jobs is the number of pages that are rendered at once.
func (p *Pool) Jobs() int { return p.options.Jobs }

// Version names the browser.
func (p *Pool) Version() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current.product
}

// Close ends the browser. No Render may be under way.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current.close()
	for c := range p.users {
		c.close()
	}
}

// Render returns a capture for each viewport, in order, or fewer if the last one holds a fault.
func (p *Pool) Render(ctx context.Context, page Page) ([]*capture.Capture, error) {
	if len(page.HTML) > MaxPageSize || page.View != nil && len(page.View.HTML) > MaxPageSize {
		return nil, fmt.Errorf("the page is larger than the limit of %d MiB", MaxPageSize>>20)
	}
	select {
	case p.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	w := p.take()
	defer p.giveBack(w)
	captures, err := p.renderShared(ctx, w, page)
	if ctx.Err() == nil && inDoubt(captures, err) {
		captures, err = p.renderAlone(ctx, page)
	}
	if errors.Is(err, errTimeout) {
		err = tooBusy(err)
	}
	return captures, err
}

func (p *Pool) renderShared(ctx context.Context, w *worker, page Page) ([]*capture.Capture, error) {
	c, release, err := p.borrow(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	captures, err := w.render(ctx, c, page)
	if errors.Is(err, errGone) {
		c.close()
		<-c.life.Done()
	}
	return captures, err
}

// errDoubt asks for a page to be rendered again alone.
var errDoubt = errors.New("another page may be the cause")

// inDoubt reports whether a rendering went wrong in a way that another page may have caused.
func inDoubt(captures []*capture.Capture, err error) bool {
	if err != nil {
		return errors.Is(err, errGone) || errors.Is(err, errTimeout) || errors.Is(err, errDoubt)
	}
	return slices.ContainsFunc(captures, func(c *capture.Capture) bool { return c.Fault != nil && c.Fault.Kind != capture.Navigated })
}

// renderAlone gives a page a browser that no other page has touched.
func (p *Pool) renderAlone(ctx context.Context, page Page) ([]*capture.Capture, error) {
	c, err := p.options.start(ctx)
	if err != nil {
		return nil, err
	}
	defer c.close()
	return (&worker{options: &p.options, alone: true}).render(ctx, c, page)
}

func (p *Pool) take() *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return w
}

func (p *Pool) giveBack(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	<-p.turns
	if p.untilSpare--; p.untilSpare == 0 {
		<-p.turns
	}
}
