package serve_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/entry/serve"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/internal/tests/slow"
)

const (
	token = "a-token-for-the-tests"
	data  = `{"name":"Lamp","price":39.49}`
	fault = "expected 39.49, found $34.99"
	// python is the folder of the programs that "make python" installs.
	python = "../../bin/python/bin/"
)

var (
	right = lamp("$39.49")
	wrong = lamp("$34.99")
	// blocked needs a script that the service refuses to load.
	blocked = lamp(`$39.49<script src="https://cdn.example.invalid/app.js"></script>`)
)

func lamp(price string) string {
	return `<!doctype html><html lang="en"><title>Lamp</title><main><h1>Lamp</h1><p>` + price + `</p></main></html>`
}

// start runs a service that needs the token, and returns its address.
func start(t *testing.T, own ...checks.Check) string {
	log, into := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		into.CloseWithError(serve.Run(t.Context(), serve.Options{Listen: "127.0.0.1:0", Token: token, Log: into,
			Timeout: time.Minute, MaxBody: 1 << 20, Queue: 4, Engine: harness.Options{Jobs: 1, Checks: own}}))
	}()
	t.Cleanup(func() { <-ended })
	line, err := bufio.NewReader(log).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return strings.TrimSpace(strings.TrimPrefix(line, "uiproof: listening on "))
}

// down returns the address of a service that hangs up on every request.
func down(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { llmtest.Hangup() }))
	t.Cleanup(server.Close)
	return server.URL
}

// busy stands before a service. It refuses the first request with 429, and fails the test if the next comes too soon.
func busy(t *testing.T, service string) string {
	const wait = 2 * time.Second // more than the examples wait without the header
	target, err := url.Parse(service)
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var refused time.Time
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if refused.IsZero() {
			refused = time.Now()
			w.Header().Set("Retry-After", fmt.Sprint(wait.Seconds()))
			http.Error(w, `{"error":"the queue is full; try again"}`, http.StatusTooManyRequests)
			return
		}
		if waited := time.Since(refused); waited < wait {
			t.Errorf("tried again after %s, though Retry-After said %s", waited, wait)
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// run runs a program with the token and further variables.
func run(t *testing.T, variables []string, program string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	// Reading the examples makes go test's cache notice a change to them.
	if err := os.CopyFS(t.TempDir(), os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	var out, log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), "UIPROOF_TOKEN="+token, "OPENAI_API_KEY=a-key", "PYTHONDONTWRITEBYTECODE=1", "no_proxy=127.0.0.1")
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, variables...), &out, &log
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%v; CONTRIBUTING.md has the make targets that install it", err)
	}
	return strings.TrimSpace(out.String()), log.String(), cmd.ProcessState.ExitCode()
}

func TestTheGuardShowsOnlyAPageThatPassed(t *testing.T) {
	service := start(t)
	for name, c := range map[string]struct {
		service, token string
		// replies are all that the model is asked for. With a reason, the fallback is shown.
		replies []string
		reason  string
	}{
		"right at once":     {replies: []string{"It costs $5.\n```html\n" + right + "\n```\n<p>Half price!</p>"}},
		"repaired":          {replies: []string{wrong, right}},
		"an apology first":  {replies: []string{"Sorry, I cannot.", right}},
		"a full queue":      {replies: []string{right}, service: busy(t, service)},
		"wrong twice":       {replies: []string{wrong, wrong}, reason: fault},
		"blocked at first":  {replies: []string{blocked, right}},
		"blocked in repair": {replies: []string{wrong, blocked}, reason: "blocked: the script"},
		"a wrong token":     {replies: []string{right}, token: "another", reason: "uiproof answered 401"},
		"no service":        {replies: []string{right}, service: down(t), reason: "fetch failed"},
	} {
		t.Run(name, func(t *testing.T) {
			model := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
				return llmtest.Say(c.replies[min(call.Number, len(c.replies))-1])
			})
			shown, log, code := run(t, []string{"UIPROOF_URL=" + cmp.Or(c.service, service), "UIPROOF_TOKEN=" + cmp.Or(c.token, token),
				"OPENAI_BASE_URL=" + model.URL, "MODEL=test-model"}, "node", "guard.mjs", "Show the product.", data)
			asWanted := shown == right
			if c.reason != "" {
				asWanted = strings.Contains(shown, "This view is not available") && strings.Contains(log, c.reason)
			}
			calls := model.Calls()
			if !asWanted || code != 0 || len(calls) != len(c.replies) {
				t.Fatalf("exited with %d after %d calls, and showed %s\n%s", code, len(calls), shown, log)
			}
			last := calls[len(calls)-1]
			if last.Header.Get("Authorization") != "Bearer a-key" || string(last.Fields["model"]) != `"test-model"` || !strings.Contains(last.Text, data) {
				t.Errorf("the model got %v and %s", last.Header, last.Fields)
			}
			if c.replies[0] != wrong {
				return
			}
			var messages []struct{ Role, Content string }
			if err := json.Unmarshal(last.Fields["messages"], &messages); err != nil || len(messages) != 4 ||
				messages[2].Role != "assistant" || messages[2].Content != wrong || messages[3].Role != "user" || !strings.Contains(messages[3].Content, fault) {
				t.Errorf("the repair is no conversation with the feedback: %q, %v", messages, err)
			}
		})
	}
}

func TestTheRewardIsZeroOnlyThroughTheModelsFault(t *testing.T) {
	service := start(t)
	broken := start(t, checks.Check{ID: "broken", Revision: 1, Run: func(context.Context, *checks.State) (checks.Report, error) {
		return checks.Report{}, errors.New("out of order")
	}})
	for name, c := range map[string]struct {
		service, token, output string
		least, most            float64
		raises                 string
	}{
		"right":            {output: right, least: 1, most: 1},
		"wrong":            {output: wrong, least: 0.01, most: 0.49},
		"empty":            {},
		"blocked":          {output: blocked},
		"a full queue":     {output: right, service: busy(t, service), least: 1, most: 1},
		"a wrong token":    {output: right, token: "another", raises: "uiproof answered 401"},
		"no service":       {output: right, service: down(t), raises: "no answer from"},
		"a broken service": {output: right, service: broken, raises: "uiproof can check no page"},
	} {
		t.Run(name, func(t *testing.T) {
			// -S leaves only the standard library.
			printed, log, code := run(t, []string{"UIPROOF_URL=" + cmp.Or(c.service, service), "UIPROOF_TOKEN=" + cmp.Or(c.token, token)}, "python3",
				"-S", "-c", "import json, sys, reward; print(reward.reward(sys.argv[1], json.loads(sys.argv[2])))", c.output, data)
			if c.raises != "" {
				if code == 0 || !strings.Contains(log, "reward.ServiceError: "+c.raises) {
					t.Errorf("gave %q, want the error %q\n%s", printed, c.raises, log)
				}
			} else if got, err := strconv.ParseFloat(printed, 64); err != nil || got < c.least || got > c.most {
				t.Errorf("gave %q, want %v to %v\n%s", printed, c.least, c.most, log)
			}
		})
	}
}

func TestTheAssertionPassesOnlyAPageThatPassed(t *testing.T) {
	service := start(t)
	assert := func(service, output string) (string, string, int) {
		return run(t, []string{"UIPROOF_URL=" + service}, "node", "--input-type=module", "-e", `import assertion from "./assertion.mjs";
			const { pass, score, reason } = await assertion(process.argv[1], { vars: { data: JSON.parse(process.argv[2]) } });
			console.log([pass, score > 0 && score < 0.5 ? "low" : score, reason].join(" "));`, output, data)
	}
	for output, want := range map[string]string{right: "true 1 passed", wrong: "false low failed: 1. price: " + fault, blocked: "false 0 blocked: the script"} {
		if got, log, _ := assert(service, output); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q\n%s", got, want, log)
		}
	}
	if got, log, code := assert(down(t), right); code == 0 || !strings.Contains(log, "fetch failed") {
		t.Errorf("without a service, got %q\n%s", got, log)
	}
}

func TestSlowInspectRunsTheScorer(t *testing.T) {
	slow.OnlyWhole(t)
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	evaluate := func(service string) string {
		logs, home := t.TempDir(), t.TempDir()
		stdout, stderr, _ := run(t, []string{"UIPROOF_URL=" + service, "PYTHONPATH=" + here, "HOME=" + home, "XDG_DATA_HOME=" + home,
			"PYTHONDONTWRITEBYTECODE=", "PYTHONPYCACHEPREFIX=" + filepath.Join(here, python, "../cache")}, python+"inspect",
			"eval", "testdata/mocked.py", "--model", "mockllm/model", "--display", "none", "--log-format", "json", "--log-dir", logs)
		files, _ := filepath.Glob(filepath.Join(logs, "*_mocked_*.json")) // fails only for a bad pattern
		if len(files) != 1 {
			t.Fatalf("the logs are %q\n%s\n%s", files, stdout, stderr)
		}
		var log struct {
			Status  string
			Error   struct{ Message string }
			Samples []struct {
				Scores map[string]struct {
					Value       float64
					Explanation string
					Metadata    struct{ Verdict string }
				}
			}
		}
		readJSON(t, files[0], &log)
		got := fmt.Sprintln(log.Status, log.Error.Message)
		for _, sample := range log.Samples {
			for name, score := range sample.Scores {
				got += fmt.Sprintln(name, score.Metadata.Verdict, score.Value, score.Explanation)
			}
		}
		return got
	}
	if got := evaluate(start(t)); !strings.HasPrefix(got, "success \nuiproof passed 1 \nuiproof failed 0") || !strings.Contains(got, "58.25") {
		t.Errorf("want the lamp to pass and the stool to fail, got %s", got)
	}
	if got := evaluate(down(t)); !strings.HasPrefix(got, "error ServiceError") || strings.Contains(got, "\nuiproof") {
		t.Errorf("without a service, want an error and no score, got %s", got)
	}
}

func readJSON(t *testing.T, file string, into any) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}
