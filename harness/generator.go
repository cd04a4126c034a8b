package harness

import (
	"context"
	"encoding/json"

	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Generator makes pages. Generate is called from several goroutines at once. An error blocks the
// run: it says nothing about the quality of the pages.
type Generator interface {
	Generate(ctx context.Context, request Request) (Page, error)
}

// GeneratorFunc lets a function be a [Generator].
type GeneratorFunc func(ctx context.Context, request Request) (Page, error)

// Generate calls f.
func (f GeneratorFunc) Generate(ctx context.Context, request Request) (Page, error) {
	return f(ctx, request)
}

// Request asks for one sample of a scenario.
type Request struct {
	ID     string          `json:"id"`
	Prompt string          `json:"prompt"`
	Data   json.RawMessage `json:"data"`
	// Run counts from 1.
	Run int `json:"run"`
	// Messages were exchanged before the prompt.
	Messages []scenarios.Message `json:"messages,omitempty"`
}

// Page is a generator's answer.
type Page struct {
	// HTML is the output, or a model's whole reply with the output in it. Despite its name, it is whatever the host shows.
	HTML string
	// File is where the page was read from, if anywhere. Its folder serves the page's relative
	// stylesheets, scripts and images. A page with a file is read afresh when a run is resumed.
	File string
	// Generation, if not nil, is recorded with the run. The finish reason "length" marks the page as cut off.
	Generation *results.Generation
	// Host turns the output into a page, such as "react". The default is the config's.
	Host string
}
