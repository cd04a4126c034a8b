package stage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/origin"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/internal/seeing/login"
	"github.com/uiproof/uiproof/results"
)

// App is a running app with a browser to look at it.
type App struct {
	// Setup opens a page of the app, once it is given a scenario and a viewport.
	Setup flow.Setup
	// Unavailable says why nothing can be tested, and what to do. Setup then has no browser.
	Unavailable error

	release func()
}

// OpenApp probes an app, logs in and starts a browser, in that order, so that a dead app costs no
// browser. With attach, the DevTools address of a person's browser, it uses that one as it is. An
// error is bad usage or an interruption. Unless there is one, the caller must close the app.
func OpenApp(ctx context.Context, request Request, options app.Options, attach string) (*App, error) {
	if attach != "" && !origin.Loopback(attach) {
		return nil, errors.New("Options.App.Attach takes the DevTools address of a browser on this machine, such as http://127.0.0.1:9222")
	}
	opened, err := app.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	a := &App{Setup: flow.Setup{App: opened, Settings: request.Config.Flow}}
	live := browser.Live{App: true, TrustedKeys: opened.TrustedKeys, Proxy: opened.Relay.Address, Proxied: opened.Relay.Origins}
	switch {
	case opened.Down != "":
		err = errors.New(opened.Down)
	case attach != "":
		live.Attach, err = socketOf(ctx, attach)
	default:
		a.Setup.Login, err = login.Ensure(ctx, opened)
	}
	if err == nil {
		a.Setup.Pool, a.release, err = request.start(ctx, live)
	}
	a.Unavailable = err
	return a, nil
}

// Close lets go of the browser, and then does what [app.App.Close] does.
func (a *App) Close() (provenance *results.App, log string) {
	if a.release != nil {
		a.release()
	}
	return a.Setup.App.Close()
}

// socketOf asks a browser's DevTools port for its WebSocket address, unless it is given that.
func socketOf(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "ws") {
		return address, nil
	}
	base := origin.Of(address)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/json/version", nil)
	if err != nil {
		return "", err
	}
	client := &http.Client{Timeout: 10 * time.Second, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	defer client.CloseIdleConnections()
	var version struct{ WebSocketDebuggerURL string }
	if response, err := client.Do(request); err == nil {
		defer response.Body.Close()
		_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&version)
	}
	socket, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || socket.Path == "" {
		return "", fmt.Errorf("no browser answers at %s; start one with --remote-debugging-port and a --user-data-dir of its own, and log in there", base)
	}
	return "ws" + strings.TrimPrefix(base, "http") + socket.Path, nil
}
