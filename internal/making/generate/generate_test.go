package generate

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/scenarios"
)

const apiKey = "0123456789abcdef0123"

var request = Request{ID: "order", Prompt: "Show <it>; $(no shell) {{data}}", Data: []byte(`{"z":1.50,"a":"<b>"}`), Run: 2}

const requestJSON = `{"id":"order","prompt":"Show <it>; $(no shell) {{data}}","data":{"z":1.50,"a":"<b>"},"run":2}` + "\n"

// TestMain lets the test binary play the user's command.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Print(os.Args[2])
		fmt.Fprint(os.Stderr, "using ", os.Getenv("OUR_API_KEY"))
	case "fail":
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 300_000), "Error: no such model\n    at main (generate.js:1) {\n  code: 1,\n  stack: []\n}\n\nNode.js v20\n")
		os.Exit(7)
	case "flood":
		for {
			fmt.Print(strings.Repeat("a", 1<<20))
		}
	case "spawn":
		_ = exec.Command(os.Args[0], "hold", os.Args[2]).Run()
	case "hold":
		if connection, err := net.Dial("tcp", os.Args[2]); err == nil {
			_, _ = io.Copy(io.Discard, connection)
		}
	default:
		os.Exit(m.Run())
	}
}

func run(t *testing.T, generator scenarios.Generator) (Output, error) {
	generate, err := Open(t.Context(), &scenarios.Config{}, generator, nil)
	if err != nil {
		return Output{}, err
	}
	return generate(t.Context(), request)
}

func self(args ...string) scenarios.Generator {
	return scenarios.Generator{Kind: "command", Command: append([]string{os.Args[0]}, args...)}
}

func TestTheUsersMessagesAreSentAsWritten(t *testing.T) {
	server := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Finish("<p>", "length") })
	output, err := run(t, scenarios.Generator{Kind: "model", Service: server.Service(), System: " Be {{brief}}. ",
		Template: "{{id}}/{{ run }}: {{prompt}} <div style={{color}}> {{data}}"})
	want := " Be {{brief}}. \norder/2: Show <it>; $(no shell) {{data}} <div style={{color}}> {\n  \"z\": 1.50,\n  \"a\": \"<b>\"\n}\n"
	if err != nil || server.Calls()[0].Text != want {
		t.Fatalf("sent %q: %v", server.Calls()[0].Text, err)
	}
	if made := output.Generation; output.Text != "<p>" || made.Model != "test-model-2026" || made.OutputTokens != 50 || made.FinishReason != "length" || made.Cost != nil {
		t.Errorf("got %q, %+v", output.Text, made)
	}
}

func TestTheManualQuotesTheDefaultTemplate(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/generators.md")
	if err != nil || !strings.Contains(strings.ReplaceAll(string(manual), "\r", ""), askPart+dataPart+htmlInstructions) {
		t.Errorf("it does not: %v", err)
	}
}

func TestACommandGetsJSONAndNoShell(t *testing.T) {
	t.Setenv("OUR_API_KEY", apiKey)
	output, err := run(t, self("echo", "$HOME; *"))
	if err != nil || output.Text != requestJSON+"$HOME; *" || output.Log != "using [hidden]" || output.Generation == nil {
		t.Errorf("got %+v, %v", output, err)
	}
}

func TestACommandsFailureHasItsOwnWords(t *testing.T) {
	for want, generator := range map[string]scenarios.Generator{
		"exit status 7: Error: no such model": self("fail"),
		"limit of 32 MiB":                     self("flood"),
		"no shell is used":                    {Kind: "command", Command: []string{"node generate.js"}},
	} {
		if output, err := run(t, generator); err == nil || !strings.Contains(err.Error(), want) || len(output.Log) > 256<<10+100 {
			t.Errorf("got %v and %d bytes of log, want %q", err, len(output.Log), want)
		}
	}
}

func TestATimeoutEndsTheCommandsChildren(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	// The grandchild holds a connection for as long as it lives. A slow machine needs longer to start it.
	generator := self("spawn", listener.Addr().String())
	for generator.Timeout = 500 * time.Millisecond; generator.Timeout < time.Minute; generator.Timeout *= 2 {
		if _, err := run(t, generator); err == nil || !strings.Contains(err.Error(), "did not finish within") {
			t.Fatalf("got %v", err)
		}
		_ = listener.(*net.TCPListener).SetDeadline(time.Now().Add(time.Second))
		if connection, err := listener.Accept(); err == nil {
			defer connection.Close()
			_ = connection.SetDeadline(time.Now().Add(30 * time.Second))
			if _, err := connection.Read(make([]byte, 1)); os.IsTimeout(err) {
				t.Error("the grandchild is still running")
			}
			return
		}
	}
	t.Error("the grandchild never started")
}

func TestAnEndpoint(t *testing.T) {
	t.Setenv("OURS", apiKey)
	for want, answer := range map[string]llmtest.Answer{
		"<p>Hi</p>":                         {Body: "<p>Hi</p>"},
		"<p>wrapped</p>":                    {Body: `{"html":"<p>wrapped</p>","took":3}`},
		"<p>string</p>":                     {Body: `"<p>string</p>"`},
		"<p>[hidden]":                       {Body: "<p>" + apiKey},
		"<p>Привет":                         {Body: "<p>\xcf\xf0\xe8\xe2\xe5\xf2", Header: map[string]string{"Content-Type": "text/html; charset=windows-1251"}},
		`no "html" or "output" in it: busy`: {Body: `{"error":"busy"}`},
		"403 Forbidden: bad [hidden] (check OURS)": {Status: 403, Body: `{"detail":"bad ` + apiKey + `"}`},
	} {
		server := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return answer })
		output, err := run(t, scenarios.Generator{Kind: "http", URL: server.URL, Headers: map[string]string{"Authorization": "Bearer ${OURS}"}})
		if page := strings.HasPrefix(want, "<"); page && output.Text != want || !page && !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("got %q, %v; want %q", output.Text, err, want)
		}
		if call := server.Calls()[0]; call.Header.Get("Authorization") != "Bearer "+apiKey || string(call.Fields["data"]) != string(request.Data) {
			t.Errorf("sent %s with %v", call.Fields, call.Header)
		}
	}
	t.Setenv("OURS", "")
	_, err := Open(t.Context(), nil, scenarios.Generator{Kind: "http", Headers: map[string]string{"X-Team": "${OURS}"}}, nil)
	if err == nil || !strings.Contains(err.Error(), "headers.X-Team: set OURS") {
		t.Errorf("got %v", err)
	}
}
