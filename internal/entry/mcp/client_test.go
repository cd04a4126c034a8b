package mcp_test

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/entry/cli"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
	"github.com/uiproof/uiproof/results"
)

// TestMain lets the test binary stand in for uiproof.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "mcp" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

// client is the TypeScript SDK's, connected to "uiproof mcp".
type client struct {
	testing.TB
	root     string
	requests *json.Encoder
	answers  *json.Decoder
	// leave ends the client, and with it the server.
	leave func()
}

type args = map[string]any

type reply struct {
	Code    int
	IsError bool
	Content []struct {
		Type, Text string
		Data       []byte
	}
	Progress []string
	Tools    []struct {
		Name        string
		InputSchema struct{ Properties args }
	}
	Summary struct {
		RunID, Status, CheckID, PreviewURL string
		Fix                                []struct{ Rule, Message, Fix string }
		Report                             struct{ HTML, Results string }
	} `json:"structuredContent"`
}

func connect(tb testing.TB, root string, flags ...string) *client {
	program, err := os.Executable()
	must(tb, err)
	command := exec.Command("node", filepath.Join(npmtest.Install(tb, "testdata/client"), "client.js"), program, "mcp", "--root", root)
	command.Args = append(command.Args, flags...)
	in, err := command.StdinPipe()
	must(tb, err)
	out, err := command.StdoutPipe()
	must(tb, err)
	command.Stderr = os.Stderr
	must(tb, command.Start())
	c := &client{tb, root, json.NewEncoder(in), json.NewDecoder(out), func() {
		if in.Close() == nil && command.ProcessState == nil {
			_, _ = io.Copy(io.Discard, out)
			must(tb, command.Wait())
		}
	}}
	tb.Cleanup(c.leave)
	return c
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (c *client) write(name, content string) {
	must(c, results.Folder(c.root).WriteFile(name, []byte(content)))
}

func (c *client) receive() (r reply) {
	must(c, c.answers.Decode(&r))
	return r
}

// call calls a tool, whose answer must hold each of want. An error's begins with "error: ".
func (c *client) call(tool string, arguments any, want ...string) reply {
	c.Helper()
	must(c, c.requests.Encode(args{"name": tool, "arguments": arguments}))
	r := c.receive()
	got := r.Content[0].Text
	if r.IsError {
		got = "error: " + got
	}
	for _, part := range want {
		if !strings.Contains(got, part) {
			c.Fatalf("%s: want %s in:\n%s", tool, part, got)
		}
	}
	return r
}

// step makes one of the calls of package agenttest in an open check.
func (c *client) step(check reply, call string, want ...string) reply {
	c.Helper()
	tool, text, _ := strings.Cut(call, " ")
	arguments := args{"checkId": check.Summary.CheckID}
	must(c, json.Unmarshal([]byte(text), &arguments))
	return c.call("check_"+tool, arguments, want...)
}
