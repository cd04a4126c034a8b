// Package browser renders pages in Chromium and returns plain captures. It is the only package
// that speaks the DevTools protocol.
//
// A page that hangs, crashes or leaves costs only itself: it gets a capture with a fault, and its
// tab is thrown away. An error from this package means that we could not look, and says nothing
// about the page.
package browser

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/uiproof/uiproof/capture"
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
	// Timeout is how long a page may take to load and settle.
	Timeout time.Duration

	Live
}

// Page is something to render.
type Page struct {
	HTML string
	// Dir is the folder that relative addresses are served from. Empty means none.
	Dir string
	// Assets answers requests for other hosts. Nil refuses them all.
	Assets    Assets
	Viewports []results.Viewport
	// Lacking counts what the caller has not yet found in a capture. While that is above zero, the
	// page's tabs and disclosures are opened in search of it. Nil opens nothing.
	Lacking func(*capture.Capture) int
}

// Pool renders pages on a fixed number of workers that share one browser process.
type Pool struct {
	options Options
	// turns holds a value for each worker that is busy.
	turns chan struct{}

	mu      sync.Mutex
	current *connection
	// idle has the worker that was used last at its end, since that one is warm.
	idle []*worker
}

// Start launches the browser. The caller must close the pool.
func Start(ctx context.Context, options Options) (*Pool, error) {
	if options.Jobs == 0 {
		// One more than the cores fills the time that each page waits for a frame.
		options.Jobs = min(runtime.GOMAXPROCS(0)+1, 12)
	}
	p := &Pool{options: options, turns: make(chan struct{}, options.Jobs)}
	for range options.Jobs {
		p.idle = append(p.idle, &worker{options: &p.options})
	}
	if _, err := p.connection(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// connection returns the link to a living browser, starting a new one if the last has gone.
func (p *Pool) connection(ctx context.Context) (*connection, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		if p.current.life.Err() == nil {
			return p.current, nil
		}
		p.current.close()
	}
	c, err := p.options.start(ctx)
	if err != nil {
		return nil, err
	}
	p.current = c
	return c, nil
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
}

// Render returns a capture for each viewport, in order, or fewer if the last one holds a fault. If
// the browser dies meanwhile, it is restarted and the page is tried once more.
func (p *Pool) Render(ctx context.Context, page Page) ([]*capture.Capture, error) {
	if len(page.HTML) > MaxPageSize {
		return nil, fmt.Errorf("the page is larger than the limit of %d MiB", MaxPageSize>>20)
	}
	select {
	case p.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	w := p.take()
	defer p.giveBack(w)
	for try := 1; ; try++ {
		c, err := p.connection(ctx)
		if err != nil {
			return nil, err
		}
		captures, err := w.render(ctx, c, page)
		if !errors.Is(err, errGone) || try == 2 {
			return captures, err
		}
		c.close()
		<-c.life.Done()
	}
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
}
