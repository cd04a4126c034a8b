// Package jsonrender shows json-render specs on the project's own React renderer.
package jsonrender

import (
	"context"
	"embed"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/jsonui"
	"github.com/uiproof/uiproof/internal/making/host/react/kit"
	"github.com/uiproof/uiproof/internal/making/host/tailwind"
)

//go:embed scripts/*.js
var scripts embed.FS

var renderer = jsonui.Renderer{Scripts: scripts, Catalog: `export * from "./shadcn.js";`, Packages: map[string]string{
	"@json-render/core": "0.22.0", "@json-render/react": "0.22.0", "@json-render/shadcn": "0.22.0",
	"react": "19.3.1", "react-dom": "19.3.1", "zod": "4.6.7",
}}

var format = jsonui.Format{Keys: []string{"op", "root", "elements"},
	Sign: regexp.MustCompile(`[{,]\s*["'“]?(?:op|root|props)["'”]?\s*:|"/elements/`)}

// frame is the room that an app gives the renderer. A carousel's arrows lie outside it.
const frame = `#root { padding: 1rem; }
[data-slot="carousel"].w-full { width: calc(100% - 6rem); margin-inline: 3rem; }
`

type jsonRender struct {
	jsonui.Format
	setup host.Setup
}

// New makes the host.
func New(setup host.Setup) (host.Host, error) { return jsonRender{format, setup}, nil }

func (j jsonRender) Build(ctx context.Context, input host.Input) (*host.Page, error) {
	built, err := renderer.Build(ctx, j.setup, input.Bundles)
	if err != nil {
		return nil, err
	}
	stream := j.Read(input.Output)
	page := &host.Page{Fed: usageOf(stream).Takes(input.Scenario.Data), Excused: excused}
	head, err := tailwind.Head(ctx, j.setup, input.Bundles, page, kit.Theme4()+frame)
	if err != nil {
		return nil, err
	}
	stream.Show(page, j.setup, input, built, head)
	return page, nil
}

var bindingKeys = []string{"$state", "$bindState", "statePath"}

func usageOf(stream jsonui.Stream) *jsonui.Usage {
	var usage jsonui.Usage
	for _, message := range stream.Messages {
		// This has the members of a patch and of a whole spec.
		var body struct {
			Op, Path        string
			Value, Elements any
			State           map[string]any
		}
		_ = json.Unmarshal(message.Value, &body) // the page reports a message of another shape
		usage.Sets("", body.State)
		usage.Reads(body.Elements, bindingKeys...)
		if path, ofState := strings.CutPrefix(body.Path+"/", "/state/"); !ofState {
			usage.Reads(body.Value, bindingKeys...)
		} else if body.Op == "add" || body.Op == "replace" {
			usage.Sets(path, body.Value)
		}
	}
	return &usage
}

// ownFaults matches, for a rule of axe, the elements of the shadcn catalogue that break it whatever a spec says.
var ownFaults = map[string]*regexp.Regexp{
	// Tabs point at panels that they never draw.
	"aria-valid-attr-value": regexp.MustCompile(`data-slot="tabs-trigger"`),
	// An Accordion and a Carousel choose the level of their headings.
	"heading-order": regexp.MustCompile(`^<h3 data-orientation=|^<h4 class="font-semibold text-sm mb-1"`),
}

func excused(rule string, element capture.AxeElement) bool {
	own := ownFaults[rule]
	return host.OfWholePage(rule, element) || own != nil && own.MatchString(element.HTML)
}
