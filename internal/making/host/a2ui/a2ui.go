// Package a2ui shows A2UI v0.9 messages on the project's own Lit renderer.
package a2ui

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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

const (
	iconPackage, iconVersion = "@material-symbols/font-400", "0.47.5"
	iconFile                 = "material-symbols-outlined.woff2"
)

// style is what an app gives the renderer: a font, a margin and the icons.
var style = `@font-face { font-family: "Material Symbols Outlined"; font-display: block; src: url("` + host.Address(iconFile) + `"); }
body { margin: 0; font-family: system-ui, sans-serif; }
#root { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; padding: 16px; }
`

type a2ui struct {
	jsonui.Format
	setup host.Setup
}

// New makes the host.
func New(setup host.Setup) (host.Host, error) { return a2ui{format, setup}, nil }

func (a a2ui) Build(ctx context.Context, input host.Input) (*host.Page, error) {
	built, err := renderer.Build(ctx, a.setup, input.Bundles)
	if err != nil {
		return nil, err
	}
	icons, err := input.Bundles.Packages.Get(ctx, iconPackage, cmp.Or(a.setup.Packages[iconPackage], iconVersion))
	if err != nil {
		return nil, err
	}
	font, err := os.ReadFile(filepath.Join(icons.Dir, iconFile))
	if err != nil {
		return nil, fmt.Errorf("the icon font of %s: %w", icons, err)
	}
	stream := a.Read(input.Output)
	page := jsonui.Page(a.setup, input, stream, built, style)
	page.Add(iconFile, string(font))
	page.Libraries = append(page.Libraries, icons.String())
	page.Fed = usageOf(stream).Takes(input.Scenario.Data)
	page.Excused = excused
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

// excused adds the white text on the renderer's default primary colour. An output's theme can set another.
func excused(rule string, element capture.AxeElement) bool {
	return host.OfWholePage(rule, element) ||
		rule == "color-contrast" && strings.Contains(element.Summary, "foreground color: #ffffff, background color: #1177ee")
}
