//go:build localmodel

package localmodel

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/making/remote"
	"github.com/uiproof/uiproof/scenarios"
)

func open(t *testing.T, service scenarios.Service) *llm.Client {
	t.Helper()
	client, err := llm.Open(t.Context(), service, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func ask(text string) llm.Request {
	return llm.Request{Messages: []llm.Message{{Role: llm.User, Text: text}}}
}

const citySchema = `{"type":"object","additionalProperties":false,"required":["city"],"properties":{"city":{"type":"string","enum":["Paris","Rome"]}}}`

func TestTheModelIsListed(t *testing.T) {
	if ids, err := open(t, serve(t).service(1, 1)).Models(t.Context()); err != nil || !slices.Equal(ids, []string{"smollm2"}) {
		t.Errorf("got %q, %v", ids, err)
	}
}

func TestAnAnswerFollowsItsSchema(t *testing.T) {
	request := ask("Name the capital of France, as JSON.")
	request.Schema = json.RawMessage(citySchema)
	reply, err := open(t, serve(t).service(1, 60)).Chat(t.Context(), request)
	if t.Log(reply.Text); err != nil || !strings.Contains(reply.Text, `"city"`) || len(reply.Dropped) > 0 {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestRefusalsKeepTheServersWords(t *testing.T) {
	t.Setenv("LOCAL_KEY", "right-key")
	service := serve(t, "--api-key", "right-key").service(1, 1)
	if _, err := open(t, service).Chat(t.Context(), ask("Hello")); !remote.IsFatal(err) || !strings.Contains(err.Error(), "Invalid API Key") {
		t.Errorf("with no key: %v", err)
	}
	service.KeyEnv = "LOCAL_KEY"
	_, err := open(t, service).Chat(t.Context(), ask(strings.Repeat("Hello ", 5000)))
	if remote.IsFatal(err) || !strings.Contains(fmt.Sprint(err), "context size") {
		t.Errorf("with a long prompt: %v", err)
	}
	_, err = open(t, service).Chat(t.Context(), llm.Request{Messages: []llm.Message{{Role: llm.User, Images: []llm.Image{{Content: []byte("\x89PNG\r\n\x1a\n")}}}}})
	if said := fmt.Sprint(err); !strings.Contains(said, "image input is not supported") || strings.Contains(said, "tried") {
		t.Errorf("with an image: %v", err)
	}
}

func TestAToolCallMakesTheRoundTrip(t *testing.T) {
	client := open(t, serve(t, "--chat-template-file", "testdata/tools.jinja").service(1, 60))
	request := llm.Request{Tools: []llm.Tool{{Name: "weather", Description: "Gets the weather.", Parameters: json.RawMessage(citySchema)}}, RequireTool: true}
	// So small a model calls a tool only after examples.
	for i, city := range []string{"Rome", "Paris", "Rome"} {
		id := fmt.Sprint("example", i)
		request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: "Weather in " + city + "?"},
			llm.Message{Role: llm.Assistant, ToolCalls: []llm.ToolCall{{ID: id, Name: "weather", Arguments: `{"city":"` + city + `"}`}}},
			llm.Message{Role: llm.ToolResult, ToolCallID: id, Text: "Sunny."})
	}
	for range 2 {
		request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: "Weather in Paris?"})
		reply, err := client.Chat(t.Context(), request)
		if t.Logf("%+v", reply.ToolCalls); err != nil || len(reply.ToolCalls) == 0 || reply.ToolCalls[0].Name != "weather" || !json.Valid([]byte(reply.ToolCalls[0].Arguments)) {
			t.Fatalf("got %+v, %v", reply, err)
		}
		request.Messages = append(request.Messages, reply.Message, llm.Message{Role: llm.ToolResult, ToolCallID: reply.ToolCalls[0].ID, Text: "Sunny."})
	}
}
