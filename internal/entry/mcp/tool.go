package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/scenarios"
)

// call is one call of a tool.
type call struct {
	*sdk.CallToolRequest
	// progress tells the client of a finished run, if it asked to be told.
	progress func(harness.Progress)
	// overdue returns a sentence if the call was stopped for the client's time limit.
	overdue func() []string
}

// addTool adds a tool whose arguments are the fields of In. They are read by our own decoder, which
// names a misspelt key and keeps the digits and the order of data.
func addTool[In any](s *server, name, description string, handle func(context.Context, call, In) (*sdk.CallToolResult, error)) {
	schema := schemaFor[In]()
	s.add(&sdk.Tool{Name: name, Description: description, InputSchema: schema}, func(ctx context.Context, c call) (*sdk.CallToolResult, error) {
		var in In
		tree, err := c.arguments()
		if err != nil {
			return nil, err
		}
		if err := (decode.Decoder{}).Into(tree, &in); err != nil {
			return nil, err
		}
		for _, key := range schema.Required {
			if tree.Get(key) == nil {
				return nil, fmt.Errorf("%s: is required", key)
			}
		}
		return handle(ctx, c, in)
	})
}

func (c call) arguments() (*datatree.Node, error) {
	if len(c.Params.Arguments) == 0 || string(c.Params.Arguments) == "null" {
		return &datatree.Node{Kind: datatree.Object}, nil
	}
	return datatree.ParseJSON(c.Params.Arguments)
}

func schemaFor[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {AnyOf: []*jsonschema.Schema{{Type: "object"}, {Type: "array", Items: &jsonschema.Schema{Description: "Any value"}}}},
		reflect.TypeFor[scenarios.Show]():  {Type: "string", Enum: []any{scenarios.ShowAll, scenarios.ShowAuto}}}})
	if err != nil {
		panic(err) // the types are ours, and every test builds them all
	}
	for _, property := range schema.Properties {
		if len(property.Types) == 2 { // some clients refuse ["null", "array"]
			property.Type, property.Types = property.Types[1], nil
		}
	}
	return schema
}

// asArguments names the options of package harness as the tools' arguments do.
var asArguments = strings.NewReplacer("Options.App.URL", "baseUrl", "Options.App.AllowOrigins", "allowOrigins", "Options.App.PreviewCommit", "previewCommit",
	"Options.OnlyScenarios", "scenarios", "Options.OnlyGenerators", "generators", "Options.Runs", "runs", "Options.Baseline", "baseline",
	"Options.Show", "show", "Options.SaveFlow", "saveFlow", "PlaywrightTests.Dir", "cwd", "Verify's dir", "cwd")

// add gives a tool progress, fits it to the client, and ends its work with the server. Its errors
// become results that a model can read.
func (s *server) add(tool *sdk.Tool, handle func(context.Context, call) (*sdk.CallToolResult, error)) {
	s.sdk.AddTool(tool, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		client := s.habitsOf(request)
		ctx, cancel := client.limit(ctx)
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		result, err := handle(ctx, call{request, reportProgress(ctx, request), func() []string { return ifOverdue(ctx) }})
		if err != nil {
			message := strings.Join(append([]string{err.Error()}, variableAdvice(err.Error())...), "; ")
			result = text(plain.Lines(app.Mask(asArguments.Replace(message))))
			result.IsError = true
		}
		client.keepImages(result)
		return result, nil
	})
}

// heartbeat keeps a client that times out on silence waiting through a long run.
const heartbeat = 5 * time.Second

func reportProgress(ctx context.Context, request *sdk.CallToolRequest) func(harness.Progress) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var mu sync.Mutex
	var last harness.Progress
	beats, started := 0.0, time.Now()
	send := func(message string) {
		// The protocol wants each value above the last, so a heartbeat adds a fraction of a run.
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Message: message, // a client that left is told nothing
			Progress: float64(last.Done) + beats/(beats+10), Total: float64(last.Total)})
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(heartbeat):
				mu.Lock()
				beats++
				send(fmt.Sprintf("still at work after %.0f s", time.Since(started).Seconds()))
				mu.Unlock()
			}
		}
	}()
	return func(p harness.Progress) {
		mu.Lock()
		defer mu.Unlock()
		last, beats = p, 0
		send(fmt.Sprintf("%s run %d: %s", p.Scenario, p.Run, p.Verdict))
	}
}

// structured returns a value both as structured content and as text, for clients that read only one.
func structured(value any, images ...[]byte) (*sdk.CallToolResult, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	tree, err := datatree.ParseJSON(encoded)
	if err != nil {
		return nil, err
	}
	result := text(string(tree.JSON()), images...) // with < and > as they are
	result.StructuredContent = json.RawMessage(encoded)
	return result, nil
}

func text(text string, images ...[]byte) *sdk.CallToolResult {
	result := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
	for _, image := range images {
		if image != nil {
			result.Content = append(result.Content, &sdk.ImageContent{MIMEType: "image/png", Data: image})
		}
	}
	return result
}
