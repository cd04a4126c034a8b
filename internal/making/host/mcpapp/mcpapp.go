// Package mcpapp shows an MCP App as a chat client does: in a sandboxed frame of another origin, under the
// specification's content security policy, with the data as the result of its tool. It follows the
// specification of 2026-01-26, and also gives the view ChatGPT's window.openai.
package mcpapp

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/reply"
	"github.com/uiproof/uiproof/scenarios"
)

var (
	//go:embed scripts/around.js
	aroundScript string
	//go:embed scripts/view.js
	viewScript string
)

type app struct{ host.Setup }

// New returns the host.
func New(setup host.Setup) (host.Host, error) { return app{setup}, nil }

func (app) Extension(string) string { return ".html" }

func (app) Find(text string) reply.Output {
	view, comment := splitCall(text)
	if comment != "" { // a server's view is no reply, and is whole
		return reply.Output{Text: text}
	}
	return reply.HTML(view)
}

func (a app) Instructions(hasData bool) string {
	text := `Answer with one complete HTML document: the view of an MCP App. It runs in a sandboxed frame, and talks to its host in JSON-RPC 2.0 through window.parent.postMessage(message, "*") and the window's "message" event.
1. Send {"jsonrpc": "2.0", "id": 1, "method": "ui/initialize", "params": {"protocolVersion": "2026-01-26", "appInfo": {"name": "view", "version": "1.0.0"}, "appCapabilities": {}}}.
2. When the answer with that id arrives, send {"jsonrpc": "2.0", "method": "ui/notifications/initialized"}.
`
	if hasData {
		text += `3. The data then arrives as params.structuredContent of the notification "ui/notifications/tool-result". Draw the view from that, and copy no value into the document.
`
	}
	if len(a.Domains) > 0 {
		return text + fmt.Sprintf("Use no eval, and load files only from %v.", []string(a.Domains))
	}
	return text + "Keep all CSS and JavaScript inside the document. Use no eval, and load nothing from the network."
}

const noHandshake = "the view did not complete the handshake: it must send the request ui/initialize, and after the answer the notification ui/notifications/initialized"

const frameStyle = `<style>html, body { margin: 0 } iframe { display: block; width: 100vw; height: 100vh; border: 0 }</style>`

func (a app) Build(_ context.Context, input host.Input) (*host.Page, error) {
	view, comment := splitCall(input.Output)
	call, page := Call{}, &host.Page{Excused: host.OfWholePage, Fed: input.Scenario.Data != nil}
	if comment != "" {
		var err error
		if call, err = parseCall(comment); err != nil {
			return nil, fmt.Errorf("the tool call at the end of the view is damaged (%w); record it again", err)
		}
		// Other answers would still hold the old values.
		page.Data, page.Fed = dataOf(call.Result), (input.Scenario.Data == nil || input.Varied) && len(call.Answers) == 0
	}
	if comment == "" {
		call.Result = asResult(input.Scenario.Data)
	} else if input.Varied {
		call.Result = withData(call.Result, input.Scenario.Data)
	}
	if call.Arguments == nil {
		call.Arguments = input.Scenario.Arguments
	}
	call.Answers = answers(slices.Concat(input.Scenario.Answers, call.Answers))
	call.Domains.Connect, call.Domains.Resource = slices.Concat(call.Domains.Connect, a.Domains), slices.Concat(call.Domains.Resource, a.Domains)
	if !call.OpenAI {
		page.Awaited = noHandshake
	}
	page.View, page.ViewPolicy = host.WithScript(view, host.Script(viewScript, "equip", call)), call.Domains.policy()
	page.HTML = a.Document(host.Input{Scenario: scenarios.Scenario{Locale: input.Scenario.Locale}}, frameStyle, host.Script(aroundScript, "frame", call))
	return page, nil
}

// answers returns those that have a result, each as a whole one.
func answers(all []scenarios.ToolAnswer) (whole []scenarios.ToolAnswer) {
	for _, answer := range all {
		if answer.Result != nil {
			whole = append(whole, scenarios.ToolAnswer{Tool: answer.Tool, Arguments: answer.Arguments, Result: asResult(answer.Result)})
		}
	}
	return whole
}
