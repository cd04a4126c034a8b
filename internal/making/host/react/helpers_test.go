package react_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// These tests get real packages from the machine's npm registry, as a user's run does.

func configWith(dir string, settings scenarios.Host) *scenarios.Config {
	return &scenarios.Config{Dir: dir, Hosts: map[string]scenarios.Host{"react": settings}, Browser: scenarios.Browser{Timeout: time.Minute},
		Viewports: []results.Viewport{{ID: "desktop", Width: 1280, Height: 800}}}
}

func start(t testing.TB, settings scenarios.Host) *harness.Engine {
	return startWith(t, configWith(t.TempDir(), settings))
}

func startWith(t testing.TB, config *scenarios.Config) *harness.Engine {
	t.Helper()
	engine, err := harness.NewEngine(t.Context(), harness.Options{Config: config})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func check(t *testing.T, engine *harness.Engine, reply, data string) results.Run {
	t.Helper()
	input := harness.Input{Page: harness.Page{HTML: fenced(reply), Host: "react"}}
	if data != "" {
		input.Scenario.Data = []byte(data)
	}
	outcome, err := engine.Check(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Run
}

// fenced puts in the backticks that a raw string cannot hold.
func fenced(text string) string { return strings.ReplaceAll(text, "´", "`") }

// told returns all that a run says, one thing on a line.
func told(run results.Run) string {
	lines := []string{string(run.Verdict), strings.Join(run.Libraries, " ")}
	for _, blocker := range run.Blockers {
		lines = append(lines, "blocker: "+blocker.Cause)
	}
	for _, finding := range run.Findings {
		lines = append(lines, fmt.Sprintf("%s@%d: %s", finding.Rule, finding.Line, finding.Message))
	}
	return strings.Join(lines, "\n")
}

func expectClean(t *testing.T, run results.Run, libraries ...string) {
	t.Helper()
	if run.Verdict != results.Passed || len(run.Findings) > 0 {
		t.Errorf("want a pass with no findings:\n%s", told(run))
	}
	expectSays(t, told(run), libraries...)
}

func expectSays(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}
