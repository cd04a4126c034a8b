package app

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// probe asks for one page, and returns the commit that it names or why the app is down. Any answer
// but a gateway's 502, 503 or 504 means that it is up: what is wrong with a page is for the browser
// to find.
func (a *App) probe(ctx context.Context, address string) (results.Commit, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return results.Commit{}, err
	}
	request.Header.Set("Accept", acceptHTML)
	var served results.Commit
	client := &http.Client{Transport: a.transport, Timeout: requestTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		// A redirect is followed only to find the commit, which is the app's own on its origin alone.
		served = commitInHeader(next.Response.Header)
		if served.Served != "" || len(via) > maxRedirects || !a.Origins[:1].Allows(next.URL.String()) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return served, a.unreachable(withoutURL(err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusProxyAuthRequired:
		return served, a.unreachable(proxyError{response.StatusCode})
	case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		if a.proxyFor(a.Origin) != nil {
			return served, a.unreachable(proxyError{response.StatusCode})
		}
		return served, fmt.Errorf("%s answered %d %s", a.Origin, response.StatusCode, http.StatusText(response.StatusCode))
	}
	return commitOf(response), nil
}

func (a *App) unreachable(err error) error {
	if through := a.proxyFor(a.Origin); through != nil {
		return fmt.Errorf("%s cannot be reached through the proxy %s: %w", a.Origin, through.Host, err)
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return fmt.Errorf("%s gave no answer within %v", a.Origin, requestTimeout)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fmt.Errorf("nothing answers at %s (%w)", a.Origin, failure.Err)
	}
	return fmt.Errorf("%s cannot be reached: %w", a.Origin, err)
}

func untrusted(err error) bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok
}

// recovery says what to do about a failed probe.
func (a *App) recovery(err error) string {
	host, _ := hostAndPort(a.Origin)
	variable := strings.ToUpper(a.Origin[:strings.Index(a.Origin, ":")]) + "_PROXY"
	switch {
	case untrusted(err):
		return "to trust a development CA, name its PEM file as ca_file in the [app] table"
	case errors.Is(err, http.ErrSchemeMismatch):
		return "write the URL with http://"
	case errors.Is(err, proxyError{http.StatusProxyAuthRequired}):
		return fmt.Sprintf("put the proxy's user name and password into the URL in %s", variable)
	case a.proxyFor(a.Origin) != nil:
		return fmt.Sprintf("check the app and %s, or add %s to NO_PROXY", variable, host)
	}
	return "start the app or check its URL, then run again"
}
