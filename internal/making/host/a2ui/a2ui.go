// Package a2ui shows A2UI v0.9 messages on the project's own Lit renderer.
package a2ui

import (
	"context"
	"embed"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/jsonui"
)

//go:embed scripts/*.js
var scripts embed.FS

var renderer = jsonui.Renderer{Scripts: scripts, Packages: map[string]string{
	"@a2ui/lit": "0.11.0", "@a2ui/web_core": "0.11.0", "@a2ui/markdown-it": "0.1.2",
	"lit": "3.3.3", "@lit/context": "1.1.6", "zod": "3.25.76",
}}

// messageKeys end with those of v0.8, which is found so that it can be named.
var messageKeys = []string{"createSurface", "updateComponents", "updateDataModel", "deleteSurface", "beginRendering", "surfaceUpdate", "dataModelUpdate"}

var format = jsonui.Format{Keys: messageKeys,
	Sign: regexp.MustCompile(`\b(?:` + strings.Join(messageKeys, "|") + `)["'”]?\s*[:,]|"version"\s*:\s*"v0\.9`)}

type a2ui struct {
	jsonui.Format
	setup      host.Setup
	decorators lowerer
}

// New makes the host.
func New(setup host.Setup) (host.Host, error) { return &a2ui{Format: format, setup: setup}, nil }

func (a *a2ui) Build(ctx context.Context, input host.Input) (*host.Page, error) {
	built, err := renderer.Build(ctx, a.setup, input.Bundles)
	if err == nil && a.setup.Catalog != "" {
		built.Code, err = a.decorators.lower(built.Code)
	}
	if err != nil {
		return nil, err
	}
	stream := a.Read(input.Output)
	page := &host.Page{Fed: usageOf(stream).Takes(input.Scenario.Data), Excused: excused}
	head, err := addStyles(ctx, a.setup, input.Bundles, page)
	if err != nil {
		return nil, err
	}
	stream.Show(page, a.setup, input, built, head)
	return page, nil
}

func usageOf(stream jsonui.Stream) *jsonui.Usage {
	var usage jsonui.Usage
	for _, message := range stream.Messages {
		var body struct {
			UpdateComponents any
			UpdateDataModel  *struct {
				Path  string
				Value any
			}
		}
		_ = json.Unmarshal(message.Value, &body) // the page reports a message of another shape
		usage.Reads(body.UpdateComponents, "path")
		if update := body.UpdateDataModel; update != nil {
			usage.Sets(update.Path, update.Value)
		}
	}
	return &usage
}

// ownColours matches axe's account of the renderer's default primary colour, and of the red of its error messages.
var ownColours = regexp.MustCompile(`ground color: #1177ee|foreground color: #ff0000`)

// excused leaves out the contrast of the renderer's own colours, though not of a theme's, and the name that
// it never gives a Modal.
func excused(rule string, element capture.AxeElement) bool {
	switch rule {
	case "color-contrast":
		return ownColours.MatchString(element.Summary)
	case "aria-dialog-name":
		return strings.Contains(element.HTML, "a2ui-modal-content")
	}
	return host.OfWholePage(rule, element)
}
