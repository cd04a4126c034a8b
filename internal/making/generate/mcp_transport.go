package generate

import (
	"fmt"
	"io"
	"maps"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/scenarios"
)

// server opens a way to an MCP server. end closes it, and returns what the server logged and the gist of that.
type server func() (transport sdk.Transport, end func() (log, last string), err error)

// serverOf returns a generator's server, and the secrets that are sent to it.
func serverOf(config *scenarios.Config, generator scenarios.Generator) (server, []string, error) {
	if generator.URL == "" {
		if _, err := subprocess.Command(config.Dir, generator.Command); err != nil {
			return nil, nil, fmt.Errorf("command: %w", err)
		}
		return func() (sdk.Transport, func() (string, string), error) {
			return startServer(config.Dir, generator.Command)
		}, nil, nil
	}
	e, err := newEndpoint(generator)
	if err != nil {
		return nil, nil, err
	}
	own := http.Header{}
	for name := range generator.Headers {
		own.Set(name, e.header.Get(name))
	}
	// A redirect would take the headers to another origin.
	client := &http.Client{Transport: withHeaders(own), CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme || len(via) > 3 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	return func() (sdk.Transport, func() (string, string), error) {
		transport := &sdk.StreamableClientTransport{Endpoint: generator.URL, HTTPClient: client, DisableStandaloneSSE: true, MaxEventSize: datafile.MaxSize}
		return transport, func() (string, string) { return "", "" }, nil
	}, e.secrets, nil
}

type withHeaders http.Header

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	maps.Copy(request.Header, h)
	return http.DefaultTransport.RoundTrip(request)
}

// maxServerLog is how much of the end of a server's standard error is kept.
const maxServerLog = 256 << 10

func startServer(dir string, words []string) (sdk.Transport, func() (log, last string), error) {
	process, err := subprocess.Command(dir, words)
	if err != nil {
		return nil, nil, err
	}
	in, err := process.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	out, printed := io.Pipe()
	stderr := &subprocess.Log{Limit: maxServerLog}
	group, err := subprocess.Start(process, printed, stderr)
	if err != nil {
		return nil, nil, err
	}
	go func() {
		<-group.Exited
		group.End(subprocess.Grace)
		_ = printed.Close()
	}()
	return &sdk.IOTransport{Reader: out, Writer: in, MaxLineLength: datafile.MaxSize}, func() (string, string) {
		_, _ = in.Close(), out.Close()
		group.Stop()
		log := secret.Mask(stderr.String())
		return log, subprocess.LastWords(log)
	}, nil
}
