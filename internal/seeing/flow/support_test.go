package flow_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/internal/seeing/stage"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

var (
	warm  stage.Browsers
	phone = results.Viewport{ID: "phone", Width: 390, Height: 600}
)

func TestMain(m *testing.M) {
	defer warm.Close()
	m.Run()
}

// patient gives every step that should pass time for a slow machine. One that should fail is made
// brief by its own timeout.
func patient() *scenarios.Config {
	return &scenarios.Config{Flow: scenarios.Flow{Timeout: time.Minute}, Browser: scenarios.Browser{Timeout: time.Minute}}
}

func page(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test page</title>`+body)
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

type routes map[string]http.Handler

func serve(t *testing.T, handlers routes) *httptest.Server {
	mux := http.NewServeMux()
	for pattern, handler := range handlers {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

func setupFor(t *testing.T, config *scenarios.Config, address string, allow ...string) flow.Setup {
	t.Helper()
	opened, err := stage.OpenApp(t.Context(), stage.Request{Config: config, Warm: &warm}, app.Options{Config: config, URL: address, AllowOrigins: allow}, "")
	if err != nil || opened.Unavailable != nil {
		t.Fatal(err, opened)
	}
	t.Cleanup(func() { opened.Close() })
	opened.Setup.Viewport, opened.Setup.Dir = phone, withUploads(t)
	return opened.Setup
}

func live(t *testing.T, handlers routes) flow.Setup {
	t.Helper()
	return setupFor(t, patient(), serve(t, handlers).URL)
}

// withUploads makes a folder with the files that steps can upload.
func withUploads(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"a.txt": "one", "b.txt": "two"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// steps reads inline tables, one on each line, as a config has them.
func steps(t *testing.T, lines string) []scenarios.Step {
	t.Helper()
	path := filepath.Join(withUploads(t), "uiproof.toml")
	list := "{" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", "},\n{") + "}"
	if err := os.WriteFile(path, []byte("[[scenarios]]\nid = 'a'\nroute = '/'\nsteps = ["+list+"]"), 0o644); err != nil {
		t.Fatal(err)
	}
	config, err := scenarios.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return config.Scenarios[0].Steps
}

func open(t *testing.T, setup flow.Setup) *flow.Session {
	t.Helper()
	session, outcome := flow.Open(t.Context(), setup)
	if session != nil {
		t.Cleanup(session.Close)
	}
	if outcome.Verdict != results.Passed {
		t.Fatalf("opening: %+v", outcome)
	}
	return session
}

func step(ctx context.Context, session *flow.Session, step scenarios.Step) flow.Outcome {
	if step.Action != "" {
		return session.Do(ctx, step)
	}
	return session.Assert(ctx, step).Outcome
}

// play takes a session through a step on each line. A step must pass, unless "=>" follows it with
// the start of its verdict, rule and detail.
func play(t *testing.T, session *flow.Session, script string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		text, want, fails := strings.Cut(strings.TrimSpace(line), " => ")
		next := steps(t, text)[0]
		if fails && next.Timeout == 0 {
			next.Timeout = time.Nanosecond
		} else if !fails {
			want = "passed"
		}
		outcome := step(t.Context(), session, next)
		if got := strings.Join(strings.Fields(fmt.Sprint(outcome.Verdict, " ", outcome.Rule, " ", outcome.Detail)), " "); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got: %s\nwant: %s", text, got, want)
		}
	}
}

// run runs a flow, and sums it up as its steps' verdicts, its findings, blockers and notes.
func run(t *testing.T, setup flow.Setup, lines string) (*flow.Result, string) {
	t.Helper()
	if lines != "" {
		setup.Scenario.Steps = steps(t, lines)
	}
	result := flow.Run(t.Context(), setup)
	var verdicts []string
	for _, step := range result.Flow.Steps {
		verdicts = append(verdicts, string(step.Verdict)+map[bool]string{true: "*"}[step.AlreadyTrue])
	}
	summary := []string{strings.Join(verdicts, " ")}
	for _, finding := range result.Findings {
		summary = append(summary, finding.Rule+": "+finding.Message)
	}
	for _, blocker := range result.Blockers {
		summary = append(summary, "blocked: "+blocker.Cause)
	}
	for _, note := range result.Notes {
		summary = append(summary, "note: "+note.Message)
	}
	return result, strings.TrimSpace(strings.Join(summary, "\n"))
}

func same(t *testing.T, got string, want ...string) {
	t.Helper()
	if got != strings.Join(want, "\n") {
		t.Errorf("got:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}
