package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/zalando/go-keyring"

	"github.com/uiproof/uiproof/internal/entry/cli"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
)

// No test reaches the machine's keychain, nor does the program that the transcripts run.
func init() { withoutKeychain() }

func withoutKeychain() { keyring.MockInitWithError(errors.New("none in tests")) }

const orderPage = `<!doctype html><html lang="en"><title>Order</title><main><h1>Order 7731</h1></main></html>`

// TestGenerationScripts runs transcripts that have a model service at $SERVER. It takes only the key $GOOD.
func TestGenerationScripts(t *testing.T) {
	const goodKey = "sk-good-0123456789abcdef"
	params := scriptParams("testdata/generation")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
			switch key := strings.TrimPrefix(call.Header.Get("Authorization"), "Bearer "); {
			case key != goodKey:
				return llmtest.Answer{Status: 401, Body: fmt.Sprintf(`{"error":{"message":"Incorrect API key: %s"}}`, key)}
			case strings.HasSuffix(call.URL.Path, "/models"):
				return llmtest.Answer{Body: `{"data":[{"id":"small"},{"id":"large"}]}`}
			case len(call.Images) > 0:
				return llmtest.Say(`{"items":[{"name":"looks","reason":"Plain.","score":4}]}`)
			}
			return llmtest.Say("Here it is:\n```html\n" + orderPage + "\n```")
		})
		env.Setenv("SERVER", server.URL)
		env.Setenv("GOOD", goodKey)
		env.Values["server"] = server
		return setup(env)
	}
	// calls N requires that the service has had N calls.
	params.Cmds["calls"] = func(ts *testscript.TestScript, _ bool, args []string) {
		if got := fmt.Sprint(len(ts.Value("server").(*llmtest.Server).Calls())); got != args[0] {
			ts.Fatalf("%s calls, want %s", got, args[0])
		}
	}
	// sent N TEXT requires that call N has a text in its address or its body.
	params.Cmds["sent"] = func(ts *testscript.TestScript, _ bool, args []string) {
		number, err := strconv.Atoi(args[0])
		ts.Check(err)
		call := ts.Value("server").(*llmtest.Server).Calls()[number-1]
		if got := fmt.Sprintf("%s %s", call.URL, call.Fields); !strings.Contains(got, args[1]) {
			ts.Fatalf("sent %.2000s", got)
		}
	}
	testscript.Run(t, params)
}

func TestAKilledRunIsResumedWithoutRepeatingACall(t *testing.T) {
	// When both workers wait on a later call, the first three answers have arrived.
	halfWay := make(chan struct{})
	server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		if call.Number == 5 {
			close(halfWay)
		}
		if call.Number == 4 || call.Number == 5 {
			<-call.Context().Done()
		}
		return llmtest.Say(orderPage)
	})
	dir := t.TempDir()
	config := fmt.Sprintf(`generators.m = { kind = "model", base_url = %q, model = "m", template = "{{prompt}} {{run}}", concurrency = 2 }
scenarios = [{ id = "order", prompt = "Sample", runs = 9 }]`, server.URL)
	if err := os.WriteFile(filepath.Join(dir, "uiproof.toml"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	first := exec.Command("uiproof", "run", "--out", "out", "--runs", "6")
	first.Dir = dir
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- first.Wait() }()
	select {
	case err := <-ended:
		t.Fatalf("the run ended by itself: %v", err)
	case <-halfWay:
		_ = first.Process.Kill()
		t.Log(<-ended)
	}

	second := exec.Command("uiproof", "run", "--resume", "out")
	second.Dir = dir
	if said, err := second.CombinedOutput(); err != nil || !bytes.Contains(said, []byte("kept 3 of 6")) {
		t.Errorf("%v: %s", err, said)
	}
	calls := server.Calls()
	for _, finished := range calls[:3] {
		if len(calls) != 8 || slices.ContainsFunc(calls[3:], func(call llmtest.Call) bool { return call.Text == finished.Text }) {
			t.Errorf("%d calls, and %q may be among them twice", len(calls), finished.Text)
		}
	}
}

func TestAuthWithAKeychain(t *testing.T) {
	const key = "sk-stored-0123456789"
	keyring.MockInit()
	defer withoutKeychain()
	t.Setenv("OPENAI_API_KEY", "")
	server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		return llmtest.Answer{Body: fmt.Sprintf(`{"data":[{"id":"sent=%t"}]}`, call.Header.Get("Authorization") == "Bearer "+key)}
	})
	for _, step := range [][2]string{
		{"auth status openai", `no key: set OPENAI_API_KEY, or run "uiproof auth set openai"`},
		{"auth set openai", "Stored"},
		{"auth status openai", "key from the keychain"},
		{"models openai --base-url " + server.URL, "sent=true"},
		{"auth remove openai", "Removed"},
		{"auth remove openai", "holds no key"},
	} {
		var said bytes.Buffer
		code := cli.Run(t.Context(), strings.Fields(step[0]), strings.NewReader(key+"\r\n"), &said, &said)
		if code != 0 || !strings.Contains(said.String(), step[1]) || strings.Contains(said.String(), key) {
			t.Errorf("%s: exit %d: %s", step[0], code, &said)
		}
	}
}
