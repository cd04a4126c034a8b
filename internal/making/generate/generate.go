// Package generate calls live generators: a model, a command, an HTTP endpoint or an MCP server.
//
// It returns what they said, and leaves finding the output in it to its host.
package generate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Request asks for one sample. A command and an endpoint get it as JSON.
type Request struct {
	ID     string          `json:"id"`
	Prompt string          `json:"prompt"`
	Data   json.RawMessage `json:"data"`
	Run    int             `json:"run"`
	// Messages were exchanged before the prompt.
	Messages []scenarios.Message `json:"messages,omitempty"`
	// Arguments and Answers are the scenario's, for an MCP App.
	Arguments json.RawMessage        `json:"arguments,omitempty"`
	Answers   []scenarios.ToolAnswer `json:"answers,omitempty"`
	// Instructions end a model's default template. Empty asks for plain HTML.
	Instructions string `json:"-"`
}

// JSON returns the request on one line.
func (r Request) JSON() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // only invalid data fails, and a validated config has none
	return out.Bytes()
}

// Output is what a generator said, with secrets hidden.
type Output struct {
	Text       string              `json:"text"`
	Generation *results.Generation `json:"generation,omitempty"`
	// Host is the one that a Go generator named.
	Host string `json:"host,omitempty"`
	// Notes say what the user should know about the call.
	Notes []string `json:"notes,omitempty"`
	// Log is a command's standard error. It is set even when the command fails.
	Log string `json:"log,omitempty"`
}

// Func makes one sample. It is called from several goroutines at once.
type Func func(context.Context, Request) (Output, error)

// Open prepares a live generator of a validated config, and finds what is missing before it is
// called: a key, a program or a variable. The budget may be nil.
func Open(ctx context.Context, config *scenarios.Config, generator scenarios.Generator, budget *llm.Budget) (Func, error) {
	switch generator.Kind {
	case "model":
		return openModel(ctx, generator, budget)
	case "command":
		return openCommand(config, generator)
	case "http":
		return openEndpoint(config, generator)
	case "mcp":
		return openServer(config, generator)
	}
	return nil, fmt.Errorf("kind %q is not a live generator", generator.Kind)
}
