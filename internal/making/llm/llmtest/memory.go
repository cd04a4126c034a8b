package llmtest

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
)

// StartInMemory is [Start] over pipes, which the fake clock of testing/synctest needs. It takes every
// request of the default transport until the test ends, so the test must not be parallel.
func StartInMemory(t testing.TB, answer func(Call) Answer) *Server {
	s := &Server{URL: "http://model.test/v1"}
	listener := &pipes{waiting: make(chan net.Conn), closed: make(chan struct{})}
	server, before := &http.Server{Handler: s.handler(answer)}, http.DefaultTransport
	transport := &http.Transport{DialContext: listener.dial}
	http.DefaultTransport = transport
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() {
		http.DefaultTransport = before
		transport.CloseIdleConnections()
		_ = server.Close()
	})
	return s
}

// pipes is a [net.Listener].
type pipes struct {
	waiting chan net.Conn
	closed  chan struct{}
	closing sync.Once
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.waiting <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case connection := <-p.waiting:
		return connection, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }
