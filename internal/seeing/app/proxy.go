package app

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/proxy"

	"github.com/uiproof/uiproof/internal/base/origin"
)

// proxyFor returns the proxy that HTTP_PROXY, HTTPS_PROXY and NO_PROXY give an address, or nil.
func (a *App) proxyFor(address string) *url.URL {
	u, err := url.Parse(origin.Of(address))
	if err != nil || origin.Loopback(address) {
		return nil
	}
	through, _ := a.proxies(u) // it fails only in a CGI program
	return through
}

// proxyError is a proxy's own answer that it will not pass a request on.
type proxyError struct{ status int }

func (e proxyError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("it answered %d %s", e.status, http.StatusText(e.status)))
}

func tunnelOpened(response *http.Response) error {
	if response.StatusCode != http.StatusOK {
		return proxyError{response.StatusCode}
	}
	return nil
}

// connect opens a connection to an origin's server, through its proxy if it has one.
func (a *App) connect(ctx context.Context, address string) (net.Conn, error) {
	target, through := net.JoinHostPort(hostAndPort(address)), a.proxyFor(address)
	if through == nil {
		return dial(ctx, "tcp", target)
	}
	if strings.HasPrefix(through.Scheme, "socks5") {
		dialer, err := proxy.FromURL(through, proxy.Direct)
		if err != nil {
			return nil, err
		}
		return dialer.(proxy.ContextDialer).DialContext(ctx, "tcp", target)
	}
	port := map[bool]string{true: "443", false: "80"}[through.Scheme == "https"]
	connection, err := dial(ctx, "tcp", net.JoinHostPort(through.Hostname(), cmp.Or(through.Port(), port)))
	if err != nil {
		return nil, err
	}
	if through.Scheme == "https" {
		connection = tls.Client(connection, &tls.Config{ServerName: through.Hostname(), RootCAs: a.transport.TLSClientConfig.RootCAs})
	}
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	if err := askForTunnel(connection, target, through.User); err != nil {
		_ = connection.Close()
		return nil, err
	}
	return connection, nil
}

func askForTunnel(connection net.Conn, target string, user *url.Userinfo) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: target}, Host: target, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(connection); err != nil {
		return err
	}
	// The buffer takes nothing of the tunnel, in which the client speaks first.
	response, err := http.ReadResponse(bufio.NewReader(connection), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return err
	}
	return tunnelOpened(response)
}
