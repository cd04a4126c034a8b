package generate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/internal/making/host/mcpapp"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// openServer prepares the user's MCP server as a generator. Each sample has a session of its own.
func openServer(config *scenarios.Config, generator scenarios.Generator) (Func, error) {
	reach, secrets, err := serverOf(config, generator)
	if err != nil {
		return nil, err
	}
	timeout := generator.WithDefaults().Timeout
	return func(ctx context.Context, request Request) (output Output, err error) {
		ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it did not answer within %v; raise timeout if it needs longer", timeout))
		defer cancel()
		transport, end, err := reach()
		if err != nil {
			return output, err
		}
		output, err = askServer(ctx, transport, generator.Tool, request)
		var last string
		output.Log, last = end()
		if err != nil {
			return output, errors.New(secret.Mask(fmt.Sprintf("the MCP server: %v%s", cmp.Or(context.Cause(ctx), err), last), secrets...))
		}
		output.Text = secret.MaskPage(output.Text, secrets...)
		return output, nil
	}, nil
}

func askServer(ctx context.Context, transport sdk.Transport, tool string, request Request) (Output, error) {
	capabilities := &sdk.ClientCapabilities{}
	capabilities.AddExtension("io.modelcontextprotocol/ui", map[string]any{"mimeTypes": []string{"text/html;profile=mcp-app"}})
	client := sdk.NewClient(&sdk.Implementation{Name: "uiproof", Version: version.String()}, &sdk.ClientOptions{Capabilities: capabilities})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		return Output{}, fmt.Errorf("connecting: %w", err)
	}
	defer session.Close()
	call, uri, err := findView(ctx, session, tool)
	if err != nil {
		return Output{}, err
	}
	started := time.Now()
	call.Arguments = request.Arguments
	if call.Result, err = callTool(ctx, session, call.Tool, call.Arguments); err != nil {
		return Output{}, err
	}
	output := Output{Generation: &results.Generation{LatencyMS: time.Since(started).Milliseconds()}}
	for _, answer := range slices.DeleteFunc(slices.Clone(request.Answers), func(a scenarios.ToolAnswer) bool { return a.Result != nil }) {
		if answer.Result, err = callTool(ctx, session, answer.Tool, answer.Arguments); err != nil {
			return Output{}, err
		}
		call.Answers = append(call.Answers, answer)
	}
	view, err := readView(ctx, session, uri, &call)
	if err == nil {
		output.Text, err = call.Output(view)
	}
	return output, err
}

// viewMeta is the part of a tool's or a resource's _meta that concerns views.
type viewMeta struct {
	UI struct {
		ResourceURI string
		Visibility  []string
		CSP         mcpapp.Domains
	}
	FlatURI   string `json:"ui/resourceUri"`
	OpenAIURI string `json:"openai/outputTemplate"`
	OpenAICSP struct {
		Connect  []string `json:"connect_domains"`
		Resource []string `json:"resource_domains"`
		Frame    []string `json:"frame_domains"`
	} `json:"openai/widgetCSP"`
}

func readMeta(meta sdk.Meta) (read viewMeta) {
	encoded, _ := json.Marshal(meta)   // it came from JSON
	_ = json.Unmarshal(encoded, &read) // a part of another shape counts as absent
	return read
}

// findView returns the address of a tool's view. A server with one view needs no name.
func findView(ctx context.Context, session *sdk.ClientSession, name string) (call mcpapp.Call, uri string, err error) {
	call.Tools = []string{}
	var withView []string
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return call, "", fmt.Errorf("listing its tools: %w", err)
		}
		meta := readMeta(tool.Meta)
		visibleTo := func(caller string) bool {
			return meta.UI.Visibility == nil || slices.Contains(meta.UI.Visibility, caller)
		}
		if visibleTo("app") {
			call.Tools = append(call.Tools, tool.Name)
		}
		address := cmp.Or(meta.UI.ResourceURI, meta.FlatURI, meta.OpenAIURI)
		if address == "" || !visibleTo("model") && tool.Name != name {
			continue
		}
		withView = append(withView, tool.Name)
		if name == "" || tool.Name == name {
			call.Tool, uri = tool.Name, address
		}
	}
	switch {
	case len(withView) == 0:
		err = errors.New("none of its tools names a view under _meta.ui.resourceUri")
	case name == "" && len(withView) > 1:
		err = fmt.Errorf("several tools have a view; set tool to one of %s", strings.Join(withView, ", "))
	case uri == "":
		err = fmt.Errorf("it has no tool %q with a view%s", name, suggest.Hint(name, withView))
	}
	return call, uri, err
}

func callTool(ctx context.Context, session *sdk.ClientSession, name string, arguments json.RawMessage) (json.RawMessage, error) {
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return nil, fmt.Errorf("calling %s: %w", name, err)
	}
	if !result.IsError {
		return json.Marshal(result)
	}
	var said []string
	for _, content := range result.Content {
		if text, ok := content.(*sdk.TextContent); ok {
			said = append(said, text.Text)
		}
	}
	return nil, fmt.Errorf("%s reported an error for the arguments %.200s: %.300s", name, arguments, strings.Join(said, " "))
}

// readView returns a view's HTML, and adds to its call what the resource declares.
func readView(ctx context.Context, session *sdk.ClientSession, uri string, call *mcpapp.Call) (string, error) {
	read, err := session.ReadResource(ctx, &sdk.ReadResourceParams{URI: uri})
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", uri, err)
	}
	at := slices.IndexFunc(read.Contents, func(c *sdk.ResourceContents) bool { return c != nil && strings.HasPrefix(c.MIMEType, "text/html") })
	if at < 0 {
		return "", fmt.Errorf("%s has no content of the type text/html;profile=mcp-app", uri)
	}
	content := read.Contents[at]
	meta := readMeta(content.Meta)
	if meta.UI.CSP.Resource == nil && meta.UI.CSP.Connect == nil {
		meta.UI.CSP = listedDomains(ctx, session, uri, meta.UI.CSP)
	}
	call.Domains, call.OpenAI = meta.UI.CSP, strings.Contains(content.MIMEType, "skybridge")
	call.Domains.Connect = append(call.Domains.Connect, meta.OpenAICSP.Connect...)
	call.Domains.Resource = append(call.Domains.Resource, meta.OpenAICSP.Resource...)
	call.Domains.Frame = append(call.Domains.Frame, meta.OpenAICSP.Frame...)
	return cmp.Or(content.Text, string(content.Blob)), nil
}

// listedDomains returns what a resource declares in the server's list, where it need not stand.
func listedDomains(ctx context.Context, session *sdk.ClientSession, uri string, otherwise mcpapp.Domains) mcpapp.Domains {
	for resource, err := range session.Resources(ctx, nil) {
		if err != nil {
			break
		}
		if listed := readMeta(resource.Meta).UI.CSP; resource.URI == uri && len(listed.Resource)+len(listed.Connect) > 0 {
			return listed
		}
	}
	return otherwise
}
