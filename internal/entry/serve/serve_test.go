package serve_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/entry/serve"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const token = "a-token-for-the-tests"

func lamp(price string) string {
	return `<!doctype html><html lang="en"><title>Lamp</title><main><h1>Lamp</h1><p>` + price + `</p></main></html>`
}

type body = map[string]any

// service is one that runs, with a gate at which the pages wait whose prompt is "wait".
type service struct {
	*testing.T
	url     string
	stop    context.CancelFunc
	ended   chan error
	waiting chan context.Context
	release chan struct{}
	schemas *jsonschema.Compiler
	// paths is that part of its own description.
	paths map[string]map[string]struct{ Responses map[string]map[string]any }
}

func start(t *testing.T, options serve.Options) *service {
	ctx, stop := context.WithCancel(t.Context())
	s := &service{T: t, stop: stop, ended: make(chan error, 1), waiting: make(chan context.Context, 100), release: make(chan struct{})}
	gate := checks.Check{ID: "gate", Revision: 1, Timeout: time.Hour, Run: func(ctx context.Context, state *checks.State) (checks.Report, error) {
		if state.Prompt == "wait" {
			s.waiting <- ctx
			select {
			case <-s.release:
			case <-ctx.Done():
			}
		}
		return checks.Report{}, nil
	}}
	log, into := io.Pipe()
	options.Listen, options.Log, options.MaxBody = "127.0.0.1:0", into, 1<<16
	options.Engine = harness.Options{Jobs: 1, Browser: options.Engine.Browser, Checks: []checks.Check{gate}, Config: &scenarios.Config{Viewports: []results.Viewport{{ID: "small", Width: 400, Height: 300}}}}
	if options.Timeout == 0 {
		options.Timeout = 10 * time.Minute
	}
	go func() {
		err := serve.Run(ctx, options)
		into.CloseWithError(err)
		s.ended <- err
		close(s.ended)
	}()
	t.Cleanup(func() {
		if err := <-s.ended; err != nil {
			t.Error(err)
		}
	})
	line, err := bufio.NewReader(log).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	s.url = strings.TrimSpace(strings.TrimPrefix(line, "uiproof: listening on "))
	_, description, _ := s.send(t.Context(), "GET /openapi.json", nil)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(description))
	if err == nil {
		err = json.Unmarshal(description, &struct{ Paths any }{&s.paths})
	}
	if s.schemas = jsonschema.NewCompiler(); err != nil || s.schemas.AddResource("file:///openapi.json", closed(document)) != nil {
		t.Fatal(err)
	}
	return s
}

// closed forbids further keys wherever a schema lists some, so that an answer can have none that is not described.
func closed(schema any) any {
	if table, ok := schema.(body); ok {
		for _, inner := range table {
			closed(inner)
		}
		if table["properties"] != nil {
			table["additionalProperties"] = false
		}
	}
	return schema
}

func (s *service) send(ctx context.Context, route string, sent any, header ...string) (status int, answer []byte, _ http.Header) {
	method, path, _ := strings.Cut(route, " ")
	content, isStream := sent.(io.Reader)
	if !isStream && sent != nil {
		encoded, _ := json.Marshal(sent)
		content = bytes.NewReader(encoded)
	}
	request, _ := http.NewRequestWithContext(ctx, method, s.url+path, content)
	for i := 0; i < len(header); i += 2 {
		if request.Header.Set(header[i], header[i+1]); header[i] == "Host" {
			request.Host = header[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, []byte(err.Error()), nil
	}
	defer response.Body.Close()
	answer, _ = io.ReadAll(response.Body)
	return response.StatusCode, answer, response.Header
}

// fits holds a value to a schema of the description.
func (s *service) fits(pointer string, encoded []byte) {
	s.Helper()
	schema, err := s.schemas.Compile("file:///openapi.json" + pointer)
	if err == nil {
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
		err = schema.Validate(value)
	}
	if err != nil {
		s.Errorf("%.300s: %v", encoded, err)
	}
}

// expect makes a call, and holds its request and its answer to the description.
func (s *service) expect(want int, text, route string, sent any, header ...string) []byte {
	s.Helper()
	status, answer, got := s.send(s.Context(), route, sent, header...)
	if status != want || !bytes.Contains(answer, []byte(text)) {
		s.Fatalf("%s %.200v: got %d %.600s, want %d with %s", route, sent, status, answer, want, text)
	}
	method, path, _ := strings.Cut(route, " ")
	operation, described := s.paths[path][strings.ToLower(method)]
	response := operation.Responses[strconv.Itoa(status)]
	pointer, shared := response["$ref"].(string)
	if !shared {
		pointer = fmt.Sprintf("#/paths/%s/%s/responses/%d", strings.ReplaceAll(path, "/", "~1"), strings.ToLower(method), status)
	}
	if described != (status != 404 && status != 405) || described && response == nil || status == 429 && got.Get("Retry-After") == "" {
		s.Errorf("%s answers %d with %v, which is not as described", route, status, got)
	} else if described && got.Get("Content-Type") == "application/json" {
		s.fits(pointer+"/content/application~1json/schema", answer)
	}
	if encoded, _ := json.Marshal(sent); status == 200 && sent != nil {
		s.fits("#/components/schemas/Request", encoded)
	}
	return answer
}

// becomes waits for a line among the metrics.
func (s *service) becomes(line string) {
	s.Helper()
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, metrics, _ := s.send(s.Context(), "GET /metrics", nil); bytes.Contains(metrics, []byte("\n"+line+"\n")) {
			return
		} else if time.Now().After(deadline) {
			s.Fatalf("never %s:\n%s", line, metrics)
		}
	}
}

const check = "POST /v1/check"

func TestItDoesAsItsDescriptionSays(t *testing.T) {
	s, data := start(t, serve.Options{}), body{"name": "Lamp", "price": 39.49}
	if got := slices.Sorted(maps.Keys(s.paths)); !slices.Equal(got, []string{"/healthz", "/metrics", "/openapi.json", "/v1/check"}) {
		t.Errorf("it describes %v", got)
	}
	s.expect(200, `"ok"`, "GET /healthz", nil)
	s.expect(200, `"3.1.0"`, "GET /openapi.json", nil)
	s.expect(200, `{"verdict":"passed","score":1,"findings":[],"feedback":""`, check, body{"output": lamp("$39.49"), "data": data, "host": nil})
	s.expect(200, `"score":1,"findings":[],"feedback":"","output":`+strconv.Quote(lamp("$39.49")+"\n"), check, body{"output": "Here:\n```html\n" + lamp("$39.49") + "\n```\nEnjoy!", "data": `{"name":"Lamp","price":3949}`, "fields": body{"price": "cents"}})
	failed := s.expect(200, `"feedback":"1. price: expected 39.49, found $34.99. Line 1: `, check, body{"output": lamp("$34.99"), "data": data})
	if bytes.Contains(failed, []byte("screenshots")) {
		t.Errorf("nobody asked for pictures: %.200s", failed)
	}
	s.expect(200, `"verdict":"failed","score":0,`, check, body{"output": "", "data": data})
	s.expect(200, `"verdict":"blocked","score":null`, check, body{"output": lamp(`<script src="https://cdn.invalid/a.js"></script>`)})
	s.expect(200, "matches nothing in this data", check, body{"output": lamp("$39.49"), "data": data, "prompt": "Show it", "show": "auto", "locale": "en-GB",
		"fields": body{"offers[].id": "ignore"}, "expect": body{"records": "offers", "limit": 3}, "always_added": []string{"30 days"}})
	s.expect(200, `"verdict":"passed"`, check, body{"output": lamp("Ash"), "data": []body{{"name": "Ash"}}, "expect": []body{{"sort": "price"}}})
	s.expect(200, `"fidelity/selection"`, check, body{"output": lamp("Ashwing</p><p>Elmjet"), "data": []body{{"name": "Ashwing", "n": 1}, {"name": "Elmjet", "n": 2}},
		"show": "auto", "expect": body{"where": ".n == 1"}})

	var pictured struct {
		Findings    []results.Finding
		Screenshots map[string][]byte
	}
	_ = json.Unmarshal(s.expect(200, "controls/dead", check, body{"output": lamp("<button>Buy</button>"), "explore": true, "screenshots": true}), &pictured)
	for _, name := range []string{"small", pictured.Findings[0].Picture} {
		if size, err := png.DecodeConfig(bytes.NewReader(pictured.Screenshots[name])); err != nil || size.Width != 400 {
			t.Errorf("the picture %q: %v, %v", name, size, err)
		}
	}

	s.expect(400, "output: is required", check, body{})
	s.expect(400, "the body is not JSON: line 1: the JSON ends too early", check, strings.NewReader(`{"output":`))
	s.expect(400, `did you mean \"react\"`, check, body{"output": "", "host": "rect"})
	s.expect(400, `"error":"expect[0].where: `, check, body{"output": "", "data": []int{1}, "expect": body{"where": ". >"}})
	s.expect(400, `unknown rule`, check, body{"output": "", "fields": body{"a": "ignor"}})
	s.expect(413, "limit of 65536 bytes", check, body{"output": strings.Repeat("x", 1<<16)})
	s.expect(413, "limit of 65536 bytes", check, io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<17))))
	s.expect(405, "takes only POST", "GET /v1/check", nil)
	s.expect(404, "no such path", "GET /", nil)
	s.expect(200, `uiproof_faults_total{rule="fidelity/selection",level="error"} 1`, "GET /metrics", nil)
}

func TestARequestCanNameNoFile(t *testing.T) {
	s, dir := start(t, serve.Options{}), t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("secret.js", []byte(`document.write("the secret")`), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"data_file", "file", "steps", "route"} {
		s.expect(400, "unknown key", check, body{"output": "", key: "secret.js"})
	}
	page := lamp(`<script src="secret.js"></script><script src="file://` + filepath.ToSlash(dir) + `/secret.js"></script>`)
	s.expect(200, `"fidelity":{"total":2,"found":1`, check, body{"output": page, "data": []string{"Lamp", "the secret"}})
}

func TestItRefusesOtherSitesAndNeedsATokenBeyondTheLoopback(t *testing.T) {
	open := start(t, serve.Options{})
	open.expect(403, "web pages", check, body{"output": ""}, "Origin", "https://site.example")
	open.expect(403, "web pages", "GET /metrics", nil, "Sec-Fetch-Site", "cross-site")
	open.expect(403, "only as localhost", "GET /healthz", nil, "Host", "localhost.example:80")
	open.expect(200, "ok", "GET /healthz", nil, "Host", "[::1]:80")
	locked := start(t, serve.Options{Token: token})
	locked.expect(401, "Bearer", check, body{"output": ""})
	locked.expect(401, "Bearer", "GET /metrics", nil, "Authorization", "Bearer "+token+"x")
	locked.expect(200, "ok", "GET /healthz", nil, "Host", "uiproof.svc")
	locked.expect(200, "failed", check, body{"output": ""}, "Authorization", "Bearer "+token, "Host", "uiproof.svc")
	for _, c := range [][3]string{{":0", "", "needs a token"}, {"0.0.0.0:0", "", "needs a token"}, {"127.0.0.1:0", "short", "at least 16"}, {"8787", "", "write it like"}} {
		if err := serve.Run(t.Context(), serve.Options{Listen: c[0], Token: c[1]}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestAFullQueueRefusesAndAStopAnswersAllThatWereAccepted(t *testing.T) {
	s := start(t, serve.Options{Queue: 2})
	var callers sync.WaitGroup
	for i := range 4 { // two are checked at once
		callers.Go(func() {
			wrong := fmt.Sprintf("$7%d.00", i)
			status, answer, _ := s.send(t.Context(), check, body{"output": lamp(wrong), "data": body{"name": "Lamp", "price": "$39.49"}, "prompt": "wait"})
			if status != 200 || !bytes.Contains(answer, []byte(wrong)) {
				t.Errorf("the caller of %s got %d %s", wrong, status, answer)
			}
		})
	}
	s.becomes("uiproof_requests_accepted 4")
	s.expect(429, "queue is full", check, body{"output": ""})
	s.expect(200, "ok", "GET /healthz", nil)
	s.stop()
	for {
		connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		if err != nil {
			break
		}
		connection.Close()
		time.Sleep(10 * time.Millisecond)
	}
	close(s.release)
	callers.Wait()
	if err := <-s.ended; err != nil {
		t.Error(err)
	}
}

func TestTheWorkOfACallerThatLeftIsDropped(t *testing.T) {
	s := start(t, serve.Options{})
	ctx, leave := context.WithCancel(t.Context())
	go s.send(ctx, check, body{"output": lamp("1"), "prompt": "wait"})
	work := <-s.waiting
	leave()
	<-work.Done()
	s.becomes(`uiproof_refusals_total{status="499"} 1`)
	s.becomes("uiproof_requests_accepted 0")
	s.expect(200, `"passed"`, check, body{"output": lamp("2")})
}

func TestARequestHasALimitOfTime(t *testing.T) {
	s := start(t, serve.Options{Timeout: time.Second})
	s.expect(504, "limit of 1s", check, body{"output": lamp("1"), "prompt": "wait"})
	stalled, held := io.Pipe()
	defer held.Close()
	s.expect(504, "limit of 1s", check, io.MultiReader(strings.NewReader("{"), stalled))
}
