// Package kinds chooses the host for a config's settings, for a file, and for an output that names none.
package kinds

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/a2ui"
	"github.com/uiproof/uiproof/internal/making/host/custom"
	"github.com/uiproof/uiproof/internal/making/host/jsonrender"
	"github.com/uiproof/uiproof/internal/making/host/mcpapp"
	"github.com/uiproof/uiproof/internal/making/host/react"
	"github.com/uiproof/uiproof/internal/making/reply"
)

var makers = map[string]func(host.Setup) (host.Host, error){
	"react":       react.New,
	"html":        func(host.Setup) (host.Host, error) { return plainHTML{}, nil },
	"a2ui":        a2ui.New,
	"json-render": jsonrender.New,
	"mcp-app":     mcpapp.New,
	"page":        custom.NewPage,
	"command":     custom.NewCommand,
}

// New makes a host from validated settings.
func New(setup host.Setup) (host.Host, error) {
	maker, known := makers[setup.Kind]
	if !known {
		return nil, fmt.Errorf("there is no host of kind %q", setup.Kind)
	}
	return maker(setup)
}

// ForFile returns the host that a file's name calls for, or "".
func ForFile(name string) string {
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".tsx" || extension == ".jsx" {
		return "react"
	}
	return ""
}

// plainHTML shows an output as it is.
type plainHTML struct{}

func (plainHTML) Find(text string) reply.Output { return reply.HTML(text) }
func (plainHTML) Extension(string) string       { return ".html" }
func (plainHTML) Instructions(bool) string      { return "" }

func (plainHTML) Build(_ context.Context, input host.Input) (*host.Page, error) {
	return &host.Page{HTML: input.Output}, nil
}
