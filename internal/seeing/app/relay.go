package app

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"

	"github.com/uiproof/uiproof/internal/base/origin"
)

// Relay is a proxy on this machine that passes a browser's requests on to the environment's proxy.
// A browser's context has one proxy, which must also refuse every origin that is not allowed; and a
// browser cannot be given a proxy's password.
type Relay struct {
	// Address is empty if no origin needs a proxy.
	Address string
	// Origins are the allowed origins that do. The relay refuses all others.
	Origins []string
}

// startRelay sets [App.Relay], and returns what stops it.
func (a *App) startRelay() (stop func(), err error) {
	proxied := slices.DeleteFunc(slices.Clone(a.Origins), func(address string) bool { return a.proxyFor(address) == nil })
	if len(proxied) == 0 {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("opening a port for the browser's way to the proxy: %w", err)
	}
	a.Relay = Relay{"http://" + listener.Addr().String(), proxied}
	life, end := context.WithCancel(context.Background())
	server := &http.Server{Handler: http.HandlerFunc(a.relay), ErrorLog: silent, BaseContext: func(net.Listener) context.Context { return life }}
	go func() { _ = server.Serve(listener) }()
	return func() { end(); _ = server.Close() }, nil
}

var silent = log.New(io.Discard, "", 0)

// hangUp ends a request with no answer, so that the page meets a network error, and no status that
// could be taken for the app's.
func hangUp(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }

func (a *App) relay(w http.ResponseWriter, r *http.Request) {
	target := r.Host
	if r.Method != http.MethodConnect {
		target = net.JoinHostPort(hostAndPort(origin.Of(r.URL.String())))
	}
	at := slices.IndexFunc(a.Relay.Origins, func(address string) bool { return net.JoinHostPort(hostAndPort(address)) == target })
	switch {
	case at >= 0 && r.Method == http.MethodConnect:
		a.tunnel(w, r, a.Relay.Origins[at])
	case at >= 0 && a.Origins.Allows(r.URL.String()):
		w.Header()["Content-Type"] = nil // or else one would be guessed
		forwarder := &httputil.ReverseProxy{Transport: a.transport, FlushInterval: -1, ErrorLog: silent, ErrorHandler: hangUp,
			Rewrite: func(request *httputil.ProxyRequest) { request.Out.URL.RawQuery = request.In.URL.RawQuery },
			ModifyResponse: func(response *http.Response) error {
				if response.StatusCode == http.StatusProxyAuthRequired {
					return proxyError{response.StatusCode}
				}
				return nil
			}}
		forwarder.ServeHTTP(w, r)
	default:
		hangUp(w, r, nil)
	}
}

// tunnel carries https and WebSockets, which stay between the browser and the server.
func (a *App) tunnel(w http.ResponseWriter, r *http.Request, address string) {
	ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
	defer cancel()
	server, err := a.connect(ctx, address)
	if err != nil {
		hangUp(w, r, err)
	}
	defer server.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		hangUp(w, r, err)
	}
	defer browser.Close()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	ended := make(chan struct{}, 2)
	pass := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from)
		ended <- struct{}{}
	}
	go pass(server, buffered)
	go pass(browser, server)
	select {
	case <-ended:
	case <-r.Context().Done():
	}
}
