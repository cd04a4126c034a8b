// Package remote calls a paid service over HTTP: with a time limit, a cap on the answer, retries
// that keep to Retry-After and do not pay again and again, and errors that carry the service's own
// words and no secret.
package remote

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/base/secret"
)

const (
	// maxRetryAfter is the longest wait that is kept to. A server that asks for more is not tried again.
	maxRetryAfter = 5 * time.Minute
	// headStart is how long the first call goes alone, so that a bad key is tried once.
	headStart = 500 * time.Millisecond
)

// Client calls one service. It is safe for concurrent use, and its callers share what it learns: a
// Retry-After holds them all back, and after a fatal error none of them sends anything.
type Client struct {
	// Name is what messages call the service.
	Name string
	// Timeout bounds each try, and starts anew with each part of a stream.
	Timeout time.Duration
	// Retries is the number of further tries after a failure that may pass.
	Retries int
	// Secrets are hidden from messages.
	Secrets []string
	// KeyAdvice is added to the message when the service refuses the key.
	KeyAdvice string

	first   sync.Once
	opening chan struct{}

	mu        sync.Mutex
	notBefore time.Time
	answered  bool
	fatal     *Error
}

// Request is one call. All but a GET may cost money.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
	// Read, if not nil, takes in the body of each successful answer, and calls progress whenever a part
	// of the result has arrived. It returns a [*Fault], an [*Error] or the error of the body.
	Read func(body io.Reader, progress func()) error
	// Billed, if not nil, is called after each failed try that may have been billed. It reports whether
	// another can be afforded.
	Billed func() bool
}

// Answer is a successful answer.
type Answer struct {
	Header http.Header
	// Body is nil if the request has its own Read.
	Body []byte
	// Latency is that of the last try, and FirstPart the time until it first made progress.
	Latency, FirstPart time.Duration
	Retries            int
}

// Call sends a request until it succeeds or cannot. The error is an [*Error], or that of ctx.
//
// A try that may have been billed is repeated once at most, and not at all if it ran out of time or
// had begun to deliver.
func (c *Client) Call(ctx context.Context, request Request) (Answer, error) {
	defer c.awaitFirst(ctx)()
	var pause time.Duration
	for try, billed := 0, 0; ; try++ {
		if err := c.wait(ctx, pause); err != nil {
			return Answer{}, err
		}
		answer, failure := c.try(ctx, request)
		if failure == nil {
			c.learn(nil, try)
			answer.Retries = try
			return answer, nil
		}
		if failure.Billed && request.Method != http.MethodGet {
			billed++
			affordable := request.Billed == nil || request.Billed()
			failure.passing = failure.passing && billed == 1 && affordable
			failure.Message += "; the call may have been billed"
		}
		if ctx.Err() != nil {
			return Answer{}, ctx.Err()
		}
		if !c.learn(failure, try) {
			if try > 0 {
				failure.Message += fmt.Sprintf(" (tried %d times)", try+1)
			}
			return Answer{}, failure
		}
		pause = failure.backoff(try)
	}
}

// awaitFirst holds back all calls but the first until that has ended or had its head start.
func (c *Client) awaitFirst(ctx context.Context) (done func()) {
	c.first.Do(func() {
		c.opening = make(chan struct{})
		done = sync.OnceFunc(func() { close(c.opening) })
		time.AfterFunc(headStart, done)
	})
	if done != nil {
		return done
	}
	select {
	case <-c.opening:
	case <-ctx.Done():
	}
	return func() {}
}

// wait returns when the backoff and every Retry-After are over.
func (c *Client) wait(ctx context.Context, backoff time.Duration) error {
	for {
		c.mu.Lock()
		fatal, pause := c.fatal, max(backoff, time.Until(c.notBefore))
		c.mu.Unlock()
		if fatal != nil {
			return fatal
		}
		if pause <= 0 {
			return ctx.Err()
		}
		select {
		case <-time.After(pause):
			backoff = 0
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// learn takes in the outcome of a try, and reports whether to try again.
func (c *Client) learn(failure *Error, try int) bool {
	last := try >= c.Retries
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answered = c.answered || failure == nil || failure.Status != 0
	switch {
	case failure == nil:
		return false
	case failure.passing && failure.retryAfter > maxRetryAfter:
		failure.Message += fmt.Sprintf(" (it asks for a wait of %v)", failure.retryAfter.Round(time.Second))
		failure.Fatal = true
	case failure.unreachable && last && !c.answered:
		failure.Fatal = true
	case failure.passing:
		if until := time.Now().Add(failure.retryAfter); until.After(c.notBefore) {
			c.notBefore = until
		}
		return !last
	}
	if failure.Fatal {
		c.fatal = new(*failure)
	}
	return false
}

// excerpt makes one short line of what a service said.
func (c *Client) excerpt(said string) string {
	return fmt.Sprintf("%.500s", strings.Join(strings.Fields(secret.Mask(said, c.Secrets...)), " "))
}
