//go:build promptfoo

package serve_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
)

func TestPromptfooRunsTheConfig(t *testing.T) {
	got := promptfoo(t, start(t))
	if got[0] != "Lamp true 1 \n" || !strings.HasPrefix(got[1], "Stool false 0") || !strings.Contains(got[1], "58.25") {
		t.Errorf("want the lamp to pass and the stool to fail, got %q", got)
	}
	if got := promptfoo(t, down(t)); !strings.HasPrefix(got[0], "Lamp false 0") || !strings.Contains(got[0], "fetch failed") {
		t.Errorf("without a service, got %q", got)
	}
}

// promptfoo returns the config's two results, for a model that always shows the lamp.
func promptfoo(t *testing.T, service string) []string {
	model := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Say(right) })
	// With telemetry off, promptfoo still reports that it is off. This proxy keeps that on the machine.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Log("refused a request for", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()
	home := t.TempDir()
	file := filepath.Join(home, "results.json")
	stdout, stderr, code := run(t, []string{"UIPROOF_URL=" + service, "OPENAI_BASE_URL=" + model.URL, "PROMPTFOO_CONFIG_DIR=" + home,
		"PROMPTFOO_DISABLE_TELEMETRY=1", "PROMPTFOO_DISABLE_UPDATE=1", "PROMPTFOO_DISABLE_SHARING=1",
		"https_proxy=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1"},
		"../../bin/_promptfoo/node_modules/.bin/promptfoo", "eval", "--no-cache", "--no-share", "--output", file)
	if code != 100 {
		t.Fatalf("exited with %d, want the 100 of a failed test\n%s\n%s", code, stdout, stderr)
	}
	var saved struct {
		Results struct {
			Results []struct {
				Vars    struct{ Data struct{ Name string } }
				Success bool
				Score   float64
				Error   string
			}
		}
	}
	readJSON(t, file, &saved)
	var got []string
	for _, result := range saved.Results.Results {
		got = append(got, fmt.Sprintln(result.Vars.Data.Name, result.Success, result.Score, result.Error))
	}
	slices.Sort(got)
	if len(got) != 2 {
		t.Fatalf("the results are %q", got)
	}
	if !slices.ContainsFunc(model.Calls(), func(call llmtest.Call) bool { return strings.Contains(call.Text, data) }) {
		t.Errorf("no prompt holds %s", data)
	}
	return got
}
