// Package custom holds the hosts that a user brings: a page that reads the output, or a command that makes a page of it.
package custom

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/making/host"
)

// anyOutput is what the two hosts share. Neither knows its output's format.
type anyOutput struct{ host.Setup }

func (anyOutput) Extension(output string) string {
	if json.Valid([]byte(output)) {
		return ".json"
	}
	return ".txt"
}

func (anyOutput) Instructions(bool) string { return "Answer with the output alone, in one code block." }

// pageOf returns a user's HTML with the bridge.
func pageOf(input host.Input, html string) *host.Page {
	return &host.Page{HTML: host.WithScript(html, host.Bridge(input)), Fed: input.Scenario.Data != nil, Excused: host.OfWholePage}
}

type page struct{ anyOutput }

// NewPage returns the host of a user's page.
func NewPage(setup host.Setup) (host.Host, error) {
	p := page{anyOutput{setup}}
	_, err := p.read()
	return p, err
}

func (p page) read() (string, error) {
	content, err := datafile.Read(p.Config.Resolve(p.Page))
	if err != nil {
		return "", fmt.Errorf("page: %w", err)
	}
	return datafile.HTML(content)
}

func (p page) Build(_ context.Context, input host.Input) (*host.Page, error) {
	html, err := p.read()
	if err != nil {
		return nil, err
	}
	built := pageOf(input, html)
	built.Dir = filepath.Dir(p.Config.Resolve(p.Page))
	return built, nil
}
