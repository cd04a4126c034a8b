package llm_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/llm"
	lt "github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/scenarios"
)

var withTools = llm.Request{Messages: hello.Messages, Tools: []llm.Tool{{Name: "look"}}, RequireTool: true}

func deltas(pieces ...string) lt.Answer {
	var events []string
	for _, piece := range pieces {
		events = append(events, lt.Delta(piece))
	}
	return lt.Events(append(events, lt.End("stop"), lt.Done)...)
}

func TestStreamedToolCallsArePutTogether(t *testing.T) {
	for name, pieces := range map[string][]string{
		"interleaved": {`{"index":0,"id":"a","function":{"name":"look","arguments":""}}`, `{"index":1,"id":"b","function":{"name":"look","arguments":"{\"n\""}}`,
			`{"index":0,"function":{"arguments":"{\"n\":1}"}}`, `{"index":1,"function":{"arguments":":2}"}}`},
		"no index":           {`{"id":"a","function":{"name":"look","arguments":"{\"n\":"}}`, `{"function":{"arguments":"1}"}}`, `{"id":"b","function":{"name":"look","arguments":"{\"n\":2}"}}`},
		"always 0 and no id": {`{"index":0,"id":"","function":{"name":"look","arguments":"{\"n\":1}"}}`, `{"index":0,"id":"","function":{"name":"look","arguments":"{\"n\":2}"}}`},
		"the name repeated": {`{"index":0,"id":"a","function":{"name":"look","arguments":"{\"n\":"}}`, `{"index":0,"id":"a","function":{"name":"look","arguments":"1}"}}`,
			`{"index":0,"function":{"name":"look","arguments":null}}`, `{"index":1,"id":"b","function":{"name":"look","arguments":{"n":2}}}`},
	} {
		for i, piece := range pieces {
			pieces[i] = `{"tool_calls":[` + piece + `]}`
		}
		client, _ := open(t, "", scenarios.Service{}, always(deltas(pieces...)))
		got, err := client.Chat(t.Context(), withTools)
		if calls := got.ToolCalls; err != nil || len(calls) != 2 || calls[0].ID == calls[1].ID ||
			calls[0].Name+calls[0].Arguments+calls[1].Name+calls[1].Arguments != `look{"n":1}look{"n":2}` {
			t.Errorf("%s: got %+v, %v", name, calls, err)
		}
	}
}

// secondTurn calls a tool, answers it, and returns the model's message as it was last sent back.
func secondTurn(t *testing.T, answer func(lt.Call) lt.Answer) string {
	t.Helper()
	client, server := open(t, "", scenarios.Service{}, answer)
	reply, err := client.Chat(t.Context(), withTools)
	if err != nil {
		t.Fatal(err)
	}
	next := withTools
	next.Messages = append(slices.Clone(next.Messages), reply.Message, llm.Message{Role: llm.ToolResult, ToolCallID: "a", Text: "done"})
	if _, err := client.Chat(t.Context(), next); err != nil {
		t.Fatal(err)
	}
	var sent []json.RawMessage
	if err := json.Unmarshal(server.Calls()[len(server.Calls())-1].Fields["messages"], &sent); err != nil {
		t.Fatal(err)
	}
	return string(sent[1])
}

const (
	lookCall = `"tool_calls":[{"function":{"arguments":"{}","name":"look"},"id":"a","type":"function"}]`
	sentBack = `{"role":"assistant",` + lookCall
)

func TestReasoningIsSentBack(t *testing.T) {
	look := "{" + lookCall + "}"
	block := func(fields string) string { return `{"reasoning":"x","reasoning_details":[{` + fields + `}]}` }
	const blocks = `"reasoning_details":[{"text":"a","type":"reasoning.text"},{"text":"b","type":"reasoning.text"}]`
	for want, answer := range map[string]lt.Answer{
		`"reasoning_content":"Let me"`: deltas(`{"reasoning_content":"Let"}`, `{"reasoning_content":" me","content":null}`, `{"reasoning_content":null}`, look),
		`"reasoning_content":""`:       deltas(`{"reasoning_content":""}`, look),
		`"reasoning":"Let me"`:         deltas(`{"reasoning":"Let"}`, `{"reasoning":" me"}`, look),
		`"extra_content":{"s":1}`:      deltas(look, `{"extra_content":{"s":1}}`),
		`"reasoning_details":[{"index":0,"signature":"s","text":"Let me","type":"reasoning.text"},` +
			`{"data":"d","index":0,"type":"reasoning.encrypted"},{"data":"e","index":0,"type":"reasoning.encrypted"}]`: deltas(
			block(`"type":"reasoning.text","index":0,"text":"Let","signature":""`), block(`"type":"reasoning.text","index":0,"text":" me"`),
			block(`"type":"reasoning.text","index":0,"signature":"s"`), look,
			block(`"type":"reasoning.encrypted","index":0,"data":"d"`), block(`"type":"reasoning.encrypted","index":0,"data":"e"`)),
		blocks: {Whole: true, Body: `{"choices":[{"message":{` + lookCall + "," + blocks + `}}]}`},
	} {
		if got := secondTurn(t, always(answer)); got != sentBack+","+want+"}" {
			t.Errorf("sent back %s, want %s", got, want)
		}
	}
}

func TestReasoningIsNotSentToAServerThatRefusesIt(t *testing.T) {
	got := secondTurn(t, func(call lt.Call) lt.Answer {
		if strings.Contains(string(call.Fields["messages"]), "reasoning") {
			return lt.Answer{Status: 400, Body: `{"error":{"message":"messages.1: property 'reasoning' is unsupported"}}`}
		}
		return deltas(`{"reasoning":"Hm.",` + lookCall + `}`)
	})
	if got != sentBack+"}" {
		t.Errorf("sent back %s", got)
	}
}

func TestArgumentsThatAreNotJSONAreNotSentBack(t *testing.T) {
	if got := secondTurn(t, always(deltas(`{"tool_calls":[{"id":"a","function":{"name":"look","arguments":"{\"n\":"}}]}`))); got != sentBack+"}" {
		t.Errorf("sent back %s", got)
	}
}

func TestAModelThatTakesToolsOnlyWithoutReasoning(t *testing.T) {
	answer := func(call lt.Call) lt.Answer {
		if call.Fields["tools"] != nil && string(call.Fields["reasoning_effort"]) != `"none"` {
			return lt.Answer{Status: 400, Body: `{"error":{"message":"Function tools with reasoning_effort are not supported for this model. ` +
				`To use function tools, use /v1/responses or set reasoning_effort to 'none'."}}`}
		}
		return lt.Say("Hi")
	}
	client, server := open(t, "openai", scenarios.Service{}, answer)
	for range 2 {
		if got, err := client.Chat(t.Context(), withTools); err != nil || !strings.Contains(fmt.Sprint(got.Notes), `reasoning_effort "none"`) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if _, err := client.Chat(t.Context(), hello); err != nil || len(server.Calls()) != 4 || server.Calls()[3].Fields["reasoning_effort"] != nil {
		t.Errorf("%d calls: %v", len(server.Calls()), err)
	}

	client, server = open(t, "openai", scenarios.Service{Extra: &scenarios.Extra{Body: map[string]json.RawMessage{"reasoning_effort": []byte(`"low"`)}}}, answer)
	if _, err := client.Chat(t.Context(), withTools); !strings.Contains(fmt.Sprint(err), "to 'none'") || len(server.Calls()) != 1 {
		t.Errorf("the user's own effort: %d calls, %v", len(server.Calls()), err)
	}
}

func TestOpenRouterWithNoProviderForAToolChoice(t *testing.T) {
	client, _ := open(t, "openrouter", scenarios.Service{}, func(call lt.Call) lt.Answer {
		if call.Fields["tool_choice"] != nil {
			return lt.Answer{Status: 404, Body: `{"error":{"message":"No endpoints found that support the provided 'tool_choice' value."}}`}
		}
		return lt.Say("Hi")
	})
	if got, err := client.Chat(t.Context(), withTools); err != nil || !slices.Equal(got.Dropped, []string{"tool_choice"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
