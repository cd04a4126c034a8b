// Package serve is the HTTP service: one warm engine that checks the outputs which callers post. It keeps
// nothing between two requests. openapi.json describes it.
package serve

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/uiproof/uiproof/harness"
)

//go:embed openapi.json
var description []byte

// Options say how to serve. All but Token are required.
type Options struct {
	// Listen is a host and a port. One that other machines can reach needs a Token.
	Listen, Token string
	Engine        harness.Options
	// Queue is the number of requests that may wait while the engine is full.
	Queue int
	// Timeout bounds a request, from its first byte and with its wait.
	Timeout time.Duration
	// MaxBody is in bytes.
	MaxBody int64
	// Log gets the address once the service is ready, and the faults of connections and of the browser.
	Log io.Writer
}

// TokenVariable is the environment variable from which the command takes the token.
const TokenVariable = "UIPROOF_TOKEN"

const (
	minToken = 16
	// headerTime bounds the reading of a request's headers, and answerTime the writing of an answer.
	headerTime, answerTime = 10 * time.Second, 30 * time.Second
)

// ErrNoEngine marks a browser that would not start.
var ErrNoEngine = errors.New("the service cannot check pages")

type service struct {
	Options
	engine *harness.Engine
	// accepted has a place for each request that is being read, is waiting or is being checked.
	accepted chan struct{}
	metrics  *measures
	log      *log.Logger
}

// Run serves until ctx ends. It then takes no new request, and returns when it has answered those that it accepted.
func Run(ctx context.Context, options Options) error {
	listener, err := listen(options)
	if err != nil {
		return err
	}
	defer listener.Close()
	engine, err := harness.NewEngine(context.WithoutCancel(ctx), options.Engine)
	if errors.Is(err, harness.ErrUsage) {
		return err
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrNoEngine, err)
	}
	defer engine.Close()
	s := &service{Options: options, engine: engine, accepted: make(chan struct{}, engine.Capacity()+options.Queue)}
	s.metrics, s.log = newMeasures(s.accepted), log.New(options.Log, "uiproof: ", 0)
	server := &http.Server{Handler: s.routes(), ErrorLog: s.log, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: headerTime, ReadTimeout: options.Timeout, WriteTimeout: options.Timeout + answerTime, IdleTimeout: 2 * time.Minute}
	fmt.Fprintf(options.Log, "uiproof: listening on http://%s\n", listener.Addr())
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx)) // each request has its own deadline
	}
}

// listen refuses an address beyond this machine without a token, before anything is bound to it.
func listen(options Options) (net.Listener, error) {
	if options.Token != "" && len(options.Token) < minToken {
		return nil, fmt.Errorf("%s must have at least %d characters", TokenVariable, minToken)
	}
	address, err := net.ResolveTCPAddr("tcp", options.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w; write it like 127.0.0.1:8787", err)
	}
	if !address.IP.IsLoopback() && options.Token == "" {
		return nil, fmt.Errorf("--listen %s lets other machines call the service, so it needs a token; put a secret of %d or more characters in %s", options.Listen, minToken, TokenVariable)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	return listener, nil
}
