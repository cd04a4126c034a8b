package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/charset"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/origin"
)

const (
	// requestTimeout is long, since a development server compiles a page when it is first asked for.
	requestTimeout = 30 * time.Second
	maxRedirects   = 10
)

// OutsideError is a request or a redirect that was not sent, since its origin is not allowed.
type OutsideError struct{ URL *url.URL }

func (e *OutsideError) Error() string {
	other := origin.Of(e.URL.String())
	if other == "" {
		return "the app leads to an address that is not http or https"
	}
	return fmt.Sprintf("the app leads to %s, which is not allowed; to follow it, add --allow-origin %[1]s", other)
}

var errRedirectLoop = fmt.Errorf("the app redirected more than %d times", maxRedirects)

// Page is an answer of the app, after its redirects.
type Page struct {
	URL    *url.URL
	Status int
	Header http.Header
	Body   []byte
}

// Document parses the body as HTML.
func (p *Page) Document() *goquery.Document {
	encoding, _, _ := charset.DetermineEncoding(p.Body, p.Header.Get("Content-Type"))
	text, _ := encoding.NewDecoder().String(string(p.Body)) // what cannot be decoded is replaced
	document, err := goquery.NewDocumentFromReader(strings.NewReader(text))
	if err != nil { // it is nested too deeply
		document, _ = goquery.NewDocumentFromReader(strings.NewReader(""))
	}
	return document
}

// Resolve returns the URL that a link or a form in the page's document leads to.
func (p *Page) Resolve(document *goquery.Document, reference string) (*url.URL, error) {
	base, err := p.URL.Parse(strings.TrimSpace(document.Find("base[href]").AttrOr("href", "")))
	if err != nil {
		base = p.URL
	}
	return base.Parse(strings.TrimSpace(reference))
}

// Get fetches a URL as [App.Do] does.
func (a *App) Get(ctx context.Context, jar http.CookieJar, address string) (*Page, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return a.Do(request, jar)
}

// Do sends a request with the cookies of jar, which may be nil, and follows redirects within the
// allowed origins. A way out of them is an [OutsideError].
func (a *App) Do(request *http.Request, jar http.CookieJar) (*Page, error) {
	client := &http.Client{Transport: a.transport, Timeout: requestTimeout, CheckRedirect: a.admit}
	if jar != nil {
		client.Transport = withCookies{a.transport, jar}
	}
	if err := a.admit(request, nil); err != nil {
		return nil, err
	}
	request.Header.Set("Accept", acceptHTML)
	response, err := client.Do(request)
	if err != nil {
		return nil, withoutURL(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, datafile.MaxSize))
	return &Page{response.Request.URL, response.StatusCode, response.Header, body}, err
}

// acceptHTML asks for what a browser would get: some apps answer other clients with JSON or a 404.
const acceptHTML = "text/html,application/xhtml+xml,*/*;q=0.8"

func (a *App) admit(request *http.Request, via []*http.Request) error {
	if !a.Origins.Allows(request.URL.String()) {
		return &OutsideError{request.URL}
	} else if len(via) > maxRedirects {
		return errRedirectLoop
	}
	return nil
}

// withoutURL drops the URL that net/http puts before an error, since its query may be a secret.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func (a *App) newTransport() (*http.Transport, error) {
	config := a.config
	transport := &http.Transport{DialContext: dial, TLSClientConfig: &tls.Config{}, MaxIdleConnsPerHost: crawlers,
		Proxy: func(request *http.Request) (*url.URL, error) { return a.proxyFor(request.URL.String()), nil },
		OnProxyConnectResponse: func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
			return tunnelOpened(response)
		}}
	if config.App.CAFile == "" {
		return transport, nil
	}
	path := config.Resolve(config.App.CAFile)
	content, err := datafile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("app.ca_file: %w", err)
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if text, err := datafile.Text(content); err != nil || !roots.AppendCertsFromPEM([]byte(text)) {
		return nil, fmt.Errorf(`app.ca_file: %s holds no certificate; it must be PEM, starting "-----BEGIN CERTIFICATE-----"`, path)
	}
	transport.TLSClientConfig.RootCAs = roots
	return transport, nil
}

// dial takes localhost and its subdomains for this machine without asking DNS, as a browser does.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	var dialer net.Dialer
	host, port, _ := net.SplitHostPort(address)
	if !strings.HasSuffix("."+strings.ToLower(host), ".localhost") {
		return dialer.DialContext(ctx, network, address)
	}
	connection, err := dialer.DialContext(ctx, network, "127.0.0.1:"+port)
	if err != nil {
		if connection, err := dialer.DialContext(ctx, network, "[::1]:"+port); err == nil {
			return connection, nil
		}
	}
	return connection, err
}

// hostAndPort returns what to dial for an origin.
func hostAndPort(address string) (host, port string) {
	u, _ := url.Parse(address) // it has been parsed before
	return u.Hostname(), cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
}

// verifiedKeys shakes hands with each https origin. Chromium cannot be given a CA for one run, but
// it can be given the keys of the certificates that the CA vouches for.
func (a *App) verifiedKeys(ctx context.Context) (keys []string) {
	for _, address := range a.Origins {
		if a.Settings.CAFile == "" || !strings.HasPrefix(address, "https:") {
			continue
		}
		if leaf := a.certificate(ctx, address); leaf != nil {
			sum := sha256.Sum256(leaf.RawSubjectPublicKeyInfo)
			keys = append(keys, base64.StdEncoding.EncodeToString(sum[:]))
		}
	}
	return keys
}

// certificate returns a server's certificate, or nil unless it is a trusted one.
func (a *App) certificate(ctx context.Context, address string) *x509.Certificate {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	host, _ := hostAndPort(address)
	plain, err := a.connect(ctx, address)
	if err != nil {
		return nil
	}
	connection := tls.Client(plain, &tls.Config{ServerName: host, RootCAs: a.transport.TLSClientConfig.RootCAs})
	defer connection.Close()
	if connection.HandshakeContext(ctx) != nil {
		return nil
	}
	return connection.ConnectionState().PeerCertificates[0]
}
