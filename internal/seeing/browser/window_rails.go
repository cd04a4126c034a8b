package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/origin"
)

// noProxy is a proxy whose name never resolves. All that a context may not reach is sent to it.
const noProxy = "refused.uiproof.invalid"

// Live is the part of [Options] for running apps.
type Live struct {
	// App gives the browser a network. Such a pool must not be given generated pages.
	App bool
	// TrustedKeys are the base64 SHA-256 hashes of public keys whose certificates are accepted.
	TrustedKeys []string
	// Proxy, if not empty, is the way to the origins in Proxied. It must refuse all others.
	Proxy   string
	Proxied []string
	// Attach is the DevTools WebSocket address of a person's browser, to use in place of our own.
	Attach string
}

// start launches the browser that the options ask for, or connects to it.
func (o *Options) start(ctx context.Context) (*connection, error) {
	switch {
	case o.Attach != "":
		return attach(ctx, o.Attach)
	case !o.App:
		return launch(ctx, o.Path, append(slices.Clip(offlineFlags), withPlainHTTP)...)
	}
	flags := slices.DeleteFunc(slices.Clone(offlineFlags), func(flag string) bool { return strings.HasPrefix(flag, "--host-resolver-rules") })
	return launch(ctx, o.Path, append(flags, "--host-resolver-rules=MAP "+noProxy+" ~NOTFOUND",
		"--ignore-certificate-errors-spki-list="+strings.Join(o.TrustedKeys, ","))...)
}

// attach connects to a browser that is not ours. Closing the connection only hangs up.
func attach(ctx context.Context, address string) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	link := &cdp.WebSocket{}
	if err := link.Connect(ctx, address, nil); err != nil {
		return nil, fmt.Errorf("attaching to the browser: %w", err)
	}
	c := connect(link, func() { _ = link.Close() })
	version, err := proto.BrowserGetVersion{}.Call(c.session(ctx, ""))
	if err == nil {
		err = checkVersion(version.Product)
	}
	if err != nil {
		c.close()
		return nil, fmt.Errorf("attaching to the browser: %w", err)
	}
	c.product = version.Product
	return c, nil
}

// isRefusal reports whether the browser turned a command down, as it does for a document that is gone.
func isRefusal(err error) bool { return errors.As(err, new(*cdp.Error)) }

// whyRefused says why an address is outside the site, and is empty for one inside a running app's.
func (s Site) whyRefused(address string) string {
	switch {
	case s.Page != nil:
		return "generated pages reach only the files that [network] allows"
	case s.Origins.Allows(address):
		return ""
	}
	return "its origin is not allowed; to allow it, add --allow-origin " + origin.Of(address)
}

// confinement makes a context that reaches only the site's origins, even by the ways that
// interception does not see: WebSockets, workers and frames in other processes.
func (s Site) confinement(live Live) proto.TargetCreateBrowserContext {
	if s.Page != nil {
		return proto.TargetCreateBrowserContext{}
	}
	direct := []string{"<-loopback>"}
	for _, allowed := range s.Origins {
		if slices.Contains(live.Proxied, allowed) {
			continue
		}
		// A rule without a port would match every port.
		if u, err := url.Parse(allowed); err == nil && u.Port() == "" {
			allowed += map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
		}
		direct = append(direct, allowed, "ws"+strings.TrimPrefix(allowed, "http"))
	}
	return proto.TargetCreateBrowserContext{ProxyServer: cmp.Or(live.Proxy, "http://"+noProxy), ProxyBypassList: strings.Join(direct, ";")}
}
