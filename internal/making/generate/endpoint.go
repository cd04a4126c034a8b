package generate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/making/keys"
	"github.com/uiproof/uiproof/internal/making/remote"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// endpoint posts requests to the user's own service.
type endpoint struct {
	url    string
	header http.Header
	client *remote.Client
	// secrets are the values in headers that authorise. Others, such as a tenant's name, may show in a page.
	secrets []string
	// takesJSON is set for a host whose output may itself be JSON.
	takesJSON bool
}

// reportsError reports whether an answer is a service's word that it failed.
func reportsError(body []byte) bool {
	var answer struct{ Error any }
	return json.Unmarshal(body, &answer) == nil && answer.Error != nil && answer.Error != false
}

func openEndpoint(config *scenarios.Config, generator scenarios.Generator) (Func, error) {
	e, err := newEndpoint(generator)
	if err != nil {
		return nil, err
	}
	host, _ := config.HostNamed(cmp.Or(generator.Host, config.Host, "html")) // the config is valid
	e.takesJSON = !slices.Contains([]string{"html", "react", "mcp-app"}, host.Kind)
	return e.generate, nil
}

func newEndpoint(generator scenarios.Generator) (*endpoint, error) {
	address, err := url.Parse(generator.URL)
	if err != nil {
		return nil, err
	}
	e := &endpoint{url: generator.URL, header: http.Header{"Content-Type": {"application/json"}, "Accept": {"text/html, application/json, */*"}}}
	var variables keys.Variables
	headers, err := variables.Fill("headers", generator.Headers)
	if err != nil {
		return nil, err
	}
	for name, value := range headers {
		e.header.Set(name, value)
	}
	e.secrets = variables.Authorising
	calls := generator.WithDefaults()
	e.client = &remote.Client{Name: address.Host, Timeout: calls.Timeout, Retries: *calls.Retries, Secrets: variables.Values()}
	if names := variables.Names(); len(names) > 0 {
		e.client.KeyAdvice = "check " + strings.Join(names, " and ")
	}
	return e, nil
}

func (e *endpoint) generate(ctx context.Context, request Request) (Output, error) {
	answer, err := e.client.Call(ctx, remote.Request{Method: http.MethodPost, URL: e.url, Header: e.header, Body: request.JSON()})
	if err != nil {
		return Output{}, err
	}
	var wrapper struct {
		HTML   *string
		Output json.RawMessage
	}
	var text string
	switch body := bytes.TrimSpace(answer.Body); {
	case !json.Valid(body):
		if text, err = decode(answer.Body, answer.Header.Get("Content-Type")); err != nil {
			return Output{}, fmt.Errorf("the answer of %s: %w", e.client.Name, err)
		}
	case json.Unmarshal(body, &wrapper) == nil && wrapper.HTML != nil:
		text = *wrapper.HTML
	case wrapper.Output != nil:
		if json.Unmarshal(wrapper.Output, &text) != nil {
			text = string(wrapper.Output)
		}
	case e.takesJSON && body[0] != '"' && !reportsError(body):
		text = string(body)
	case body[0] != '"' || json.Unmarshal(body, &text) != nil:
		said, _ := remote.Explain(body)
		return Output{}, fmt.Errorf(`%s answered JSON with no "html" or "output" in it: %.300s`, e.client.Name, secret.Mask(said, e.client.Secrets...))
	}
	return Output{Text: secret.MaskPage(text, e.secrets...),
		Generation: &results.Generation{LatencyMS: answer.Latency.Milliseconds(), Retries: answer.Retries}}, nil
}

// decode reads a page in the character set that its Content-Type names, else as if it were a file.
func decode(body []byte, contentType string) (string, error) {
	_, parameters, _ := mime.ParseMediaType(contentType)
	if encoding, _ := charset.Lookup(parameters["charset"]); encoding != nil && !utf8.Valid(body) {
		return encoding.NewDecoder().String(string(body))
	}
	return datafile.HTML(body)
}
