package remote

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/uiproof/uiproof/internal/base/version"
)

const (
	maxBody = 32 << 20
	// maxStream is larger, because a stream wraps each token in some hundred bytes.
	maxStream = 128 << 20
	// slowFailure is the time after which a failure is taken to have come from work, not from a refusal of it.
	slowFailure = 30 * time.Second
)

// web follows a redirect only when it keeps the method and the origin, so that no header strays.
var web = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	if first := via[0]; len(via) > 5 || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}}

// attempt is one try of a request, and how far it got.
type attempt struct {
	*Client
	request Request
	started time.Time
	// silence ends the try, and sets timedOut.
	silence        *time.Timer
	sent, timedOut atomic.Bool
	// delivering is set once a part of the result has arrived.
	delivering bool
	answer     Answer
}

func (c *Client) try(ctx context.Context, request Request) (Answer, *Error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &attempt{Client: c, request: request, started: time.Now()}
	a.silence = time.AfterFunc(c.Timeout, func() {
		a.timedOut.Store(true)
		cancel()
	})
	defer a.silence.Stop()
	failure := a.run(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { a.sent.Store(true) }}))
	a.answer.Latency = time.Since(a.started)
	switch {
	case failure == nil:
	case a.delivering:
		failure.Billed, failure.passing = true, false
	case failure.passing && !failure.limited && a.sent.Load() && a.answer.Latency >= slowFailure:
		failure.Billed = true
	}
	return a.answer, failure
}

func (a *attempt) run(ctx context.Context) *Error {
	request, err := http.NewRequestWithContext(ctx, a.request.Method, a.request.URL, bytes.NewReader(a.request.Body))
	if err != nil {
		return a.brokeOff(err)
	}
	request.Header = a.request.Header.Clone()
	request.Header.Set("User-Agent", cmp.Or(request.Header.Get("User-Agent"), "uiproof/"+version.String()))
	response, err := web.Do(request)
	if err != nil {
		return a.brokeOff(err)
	}
	defer response.Body.Close()
	a.answer.Header = response.Header
	switch {
	case response.StatusCode >= 300:
		said, _ := io.ReadAll(io.LimitReader(response.Body, maxBody)) // the status is enough
		return a.refusal(response.StatusCode, response.Header, said)
	case a.request.Read != nil:
		err = a.request.Read(http.MaxBytesReader(nil, response.Body, maxStream), a.progress)
	default:
		a.answer.Body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxBody))
	}
	return a.describe(response, err)
}

func (a *attempt) progress() {
	if !a.delivering {
		a.delivering, a.answer.FirstPart = true, time.Since(a.started)
	}
	a.silence.Reset(a.Timeout)
}

// describe turns what went wrong in reading a successful answer into a failure, or nil.
func (a *attempt) describe(response *http.Response, err error) *Error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		failure := a.refusal(fault.Status, response.Header, fault.Body)
		failure.Message = fmt.Sprintf("%s answered %s with a failure: %s", a.Name, response.Status, a.excerpt(fault.Error()))
		return failure
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Error{Status: response.StatusCode, Message: fmt.Sprintf("%s sent more than the limit of %d MiB", a.Name, large.Limit>>20), Billed: true}
	}
	return a.brokeOff(err)
}

// brokeOff describes a try that got no answer, or not all of it.
func (a *attempt) brokeOff(err error) *Error {
	// A url.Error quotes the address, whose query may hold a secret.
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	failure := &Error{Billed: a.sent.Load(), passing: !a.timedOut.Load()}
	switch {
	case !failure.passing && a.delivering:
		failure.Message = fmt.Sprintf("%s broke off its answer, and sent nothing more for %v", a.Name, a.Timeout)
	case !failure.passing:
		failure.Message = fmt.Sprintf("%s did not answer within %v; raise timeout if it needs longer", a.Name, a.Timeout)
	case a.delivering:
		failure.Message = fmt.Sprintf("%s broke off its answer: %s", a.Name, a.excerpt(err.Error()))
	default:
		failure.Message = fmt.Sprintf("%s gave no answer: %s", a.Name, a.excerpt(err.Error()))
		network, ok := errors.AsType[*net.OpError](err)
		failure.unreachable = ok && network.Op == "dial"
	}
	return failure
}
