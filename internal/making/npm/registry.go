package npm

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

const (
	maxDownload = 128 << 20
	attempts    = 3
	// restFor is how long a registry that is down is not asked again, so that each page does not wait for it anew.
	restFor = 30 * time.Second
)

// registry talks to the registries that the user's settings name. Its errors name only a host,
// because credentials can be in any other part of an address.
type registry struct {
	settings  settings
	transport http.RoundTripper
	listings  memo[*listing]
	outages   sync.Map // host → outage
}

type outage struct {
	since time.Time
	cause error
}

func openRegistry(dir string, environ []string) (*registry, error) {
	loaded, err := loadSettings(dir, environ)
	if err != nil {
		return nil, err
	}
	transport, err := loaded.transport()
	return &registry{settings: loaded, transport: transport}, err
}

// listing is what a registry has of one package.
type listing struct {
	Tags     map[string]string `json:"dist-tags"`
	Versions map[string]release
}

type release struct {
	Deprecated any
	Dist       struct{ Tarball, Integrity, Shasum string }
}

func (r release) deprecated() bool {
	return r.Deprecated != nil && r.Deprecated != false && r.Deprecated != ""
}

func (r release) integrity() string {
	sum, err := hex.DecodeString(r.Dist.Shasum)
	if r.Dist.Integrity != "" || err != nil || len(sum) == 0 {
		return r.Dist.Integrity
	}
	return "sha1-" + base64.StdEncoding.EncodeToString(sum)
}

// home returns the registry of a package.
func (r *registry) home(name string) (*url.URL, error) {
	text := r.settings.registryFor(name)
	if unset := variable.FindString(text); unset != "" {
		return nil, fmt.Errorf("npm's registry setting uses %s, which is not set", unset)
	}
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("npm's registry setting is not an http or https address; see .npmrc and npm_config_registry")
	}
	return address, nil
}

func (r *registry) listing(ctx context.Context, name string) (*listing, error) {
	return r.listings.do(ctx, name, func(ctx context.Context) (*listing, error) {
		home, err := r.home(name)
		if err != nil {
			return nil, err
		}
		content, err := r.get(ctx, home, home.JoinPath(strings.Replace(name, "/", "%2f", 1)), "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*")
		if _, is := errors.AsType[notFound](err); is {
			return nil, fmt.Errorf("%w: %w", ErrNoPackage, err)
		}
		if err != nil {
			return nil, err
		}
		var listed listing
		if json.Unmarshal(content, &listed) != nil || len(listed.Versions) == 0 {
			return nil, fmt.Errorf("the registry at %s did not answer with a list of versions", home.Host)
		}
		return &listed, nil
	})
}

func (r *registry) tarball(ctx context.Context, name, version string) ([]byte, error) {
	listed, err := r.listing(ctx, name)
	if err != nil {
		return nil, err
	}
	home, err := r.home(name)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(listed.Versions[version].Dist.Tarball)
	if err != nil || address.Host == "" {
		return nil, fmt.Errorf("the registry at %s has no download for this version", home.Host)
	}
	// A mirror may pass on the public registry's addresses, and npm then asks the mirror.
	if "https://"+address.Host+"/" == defaultRegistry {
		address = home.JoinPath(address.EscapedPath())
	}
	return r.get(ctx, home, address, "*/*")
}

// passing is a failure that a second try may not meet.
type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

// notFound is a refusal with status 404.
type notFound struct{ error }

func (r *registry) get(ctx context.Context, home, address *url.URL, accept string) ([]byte, error) {
	if r.settings.flag("offline") {
		return nil, errors.New("it is not in the cache, and npm's offline setting is on")
	}
	if last, ok := r.outages.Load(address.Host); ok && time.Since(last.(outage).since) < restFor {
		return nil, last.(outage).cause
	}
	for attempt := 1; ; attempt++ {
		content, err := r.getOnce(ctx, home, *address, accept)
		if _, mayPass := errors.AsType[passing](err); !mayPass {
			return content, err
		}
		network, ok := errors.AsType[net.Error](err)
		if attempt == attempts || ok && network.Timeout() {
			r.outages.Store(address.Host, outage{time.Now(), err})
			return nil, err
		}
		time.Sleep(time.Duration(attempt) * 200 * time.Millisecond)
	}
}

func (r *registry) getOnce(ctx context.Context, home *url.URL, address url.URL, accept string) ([]byte, error) {
	address.User = nil
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, fmt.Errorf("the registry at %s gave an address that is not valid", home.Host)
	}
	request.Header.Set("Accept", accept)
	request.Header.Set("User-Agent", "uiproof")
	client := http.Client{Transport: signer{r.settings, home, r.transport}, Timeout: 5 * time.Minute}
	response, err := client.Do(request)
	if err != nil {
		return nil, passing{fmt.Errorf("the registry at %s cannot be reached (%w); check the network, and the registry and proxy in .npmrc", address.Host, errors.Unwrap(err))}
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, r.refusal(home, &address, response.StatusCode)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	if err != nil {
		return nil, passing{fmt.Errorf("the download from %s broke off: %w", address.Host, err)}
	}
	if len(content) > maxDownload {
		return nil, fmt.Errorf("the download is larger than the limit of %d MiB", maxDownload>>20)
	}
	return content, nil
}

func (r *registry) refusal(home, address *url.URL, status int) error {
	err := fmt.Errorf("the registry at %s answered %d %s", address.Host, status, http.StatusText(status))
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return passing{err}
	}
	header := r.settings.authorization(address, home)
	switch unset := variable.FindString(header); {
	case unset != "":
		return fmt.Errorf("%w; its token in .npmrc is %s, which is not set", err, unset)
	case status == http.StatusNotFound:
		return notFound{err}
	case status != http.StatusUnauthorized && status != http.StatusForbidden:
		return err
	case header == "":
		return fmt.Errorf("%w; .npmrc has no //%s/:_authToken", err, address.Host)
	}
	return fmt.Errorf("%w; check its credentials in .npmrc", err)
}
