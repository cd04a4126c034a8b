package llm_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/zalando/go-keyring"

	"github.com/uiproof/uiproof/internal/base/provider"
	"github.com/uiproof/uiproof/internal/making/keys"
	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/internal/making/remote"
	"github.com/uiproof/uiproof/scenarios"
)

const secret = "sk-test-0123456789abcdef"

func TestMain(m *testing.M) {
	keyring.MockInit()
	os.Exit(m.Run())
}

var hello = llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "Hello"}}}

// open returns a client of a provider that is played by a function, with the key in the provider's last variable.
func open(t *testing.T, name string, settings scenarios.Service, answer func(llmtest.Call) llmtest.Answer) (*llm.Client, *llmtest.Server) {
	t.Helper()
	preset, _ := provider.Find(name)
	for i, variable := range preset.KeyVariables {
		t.Setenv(variable, map[bool]string{true: secret + "\n"}[i == len(preset.KeyVariables)-1])
	}
	server := llmtest.StartInMemory(t, answer)
	settings.Provider, settings.BaseURL = name, server.URL+"/"
	settings.Model, settings.Retries = cmp.Or(settings.Model, "test-model"), cmp.Or(settings.Retries, new(0))
	client, err := llm.Open(t.Context(), settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client, server
}

func always(answer llmtest.Answer) func(llmtest.Call) llmtest.Answer {
	return func(llmtest.Call) llmtest.Answer { return answer }
}

func retrying(retries int) scenarios.Service {
	return scenarios.Service{Calls: scenarios.Calls{Retries: &retries}}
}

func sentKeys(call llmtest.Call) string {
	return strings.Join(slices.Sorted(maps.Keys(call.Fields)), " ")
}

func TestEachProviderGetsItsKeyAndOnlyItsFields(t *testing.T) {
	for name, limit := range map[string]string{"openai": "max_completion_tokens", "gemini": "max_tokens", "anthropic": "max_tokens",
		"openrouter": "max_tokens", "ollama": "max_tokens", "": "max_tokens"} {
		client, server := open(t, name, scenarios.Service{MaxTokens: 900, Temperature: new(0.0)}, always(llmtest.Say("Hi")))
		if _, err := client.Chat(t.Context(), hello); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		call, authorization := server.Calls()[0], "Bearer "+secret
		if name == "ollama" || name == "" {
			authorization = ""
		}
		if call.URL.Path != "/v1/chat/completions" || call.Header.Get("Authorization") != authorization ||
			sentKeys(call) != limit+" messages model stream stream_options temperature" || string(call.Fields["temperature"]) != "0" || string(call.Fields[limit]) != "900" {
			t.Errorf("%s: sent %s to %s with %q", name, call.Fields, call.URL, call.Header.Get("Authorization"))
		}
	}
}

func TestNothingOptionalIsSentUnasked(t *testing.T) {
	client, server := open(t, "openai", scenarios.Service{Price: &scenarios.Price{Input: 2, Output: 10}}, always(llmtest.Say("Hi")))
	reply, err := client.Chat(t.Context(), hello)
	if err != nil || sentKeys(server.Calls()[0]) != "messages model stream stream_options" {
		t.Fatalf("sent %s: %v", server.Calls()[0].Fields, err)
	}
	if reply.Text != "Hi" || reply.Model != "test-model-2026" || reply.FinishReason != "stop" ||
		reply.InputTokens != 100 || reply.OutputTokens != 50 || *reply.Cost != 0.0007 {
		t.Errorf("got %+v", reply)
	}
}

func TestARefusedParameterIsDroppedOnceAndRecorded(t *testing.T) {
	for _, c := range []struct{ provider, field, body, dropped, sent string }{
		{"openai", "temperature", `{"error":{"message":"Unsupported value: 'temperature' does not support 0.2 with this model.","param":"temperature"}}`,
			"temperature", "max_completion_tokens messages model response_format stream stream_options"},
		{"anthropic", "temperature", "{\"error\":{\"message\":\"`temperature` is deprecated for this model.\"}}",
			"temperature", "max_tokens messages model response_format stream stream_options"},
		{"anthropic", "response_format", `{"error":{"message":"response_format.json_schema: not supported"}}`,
			"response_format", "max_tokens messages model stream stream_options temperature"},
		{"gemini", "max_tokens", `[{"error":{"code":400,"message":"Invalid JSON payload received. Unknown name \"max_tokens\": Cannot find field."}}]`,
			"max_tokens", "messages model response_format stream stream_options temperature"},
		{"", "max_tokens", `{"error":{"message":"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}}`,
			"", "max_completion_tokens messages model response_format stream stream_options temperature"},
	} {
		client, server := open(t, c.provider, scenarios.Service{Temperature: new(0.2), MaxTokens: 9}, func(call llmtest.Call) llmtest.Answer {
			if call.Fields[c.field] != nil {
				return llmtest.Answer{Status: 400, Body: c.body}
			}
			return llmtest.Say("{}")
		})
		for range 2 {
			reply, err := client.Chat(t.Context(), llm.Request{Messages: hello.Messages, Schema: json.RawMessage(`{"type":"object"}`)})
			if err != nil || strings.Join(reply.Dropped, " ") != c.dropped || len(reply.Notes) != len(reply.Dropped) {
				t.Errorf("%s: got %+v, %v", c.body, reply, err)
			}
		}
		if calls := server.Calls(); len(calls) != 3 || sentKeys(calls[2]) != c.sent {
			t.Errorf("%s: %d calls, the last with %s", c.body, len(calls), sentKeys(calls[len(calls)-1]))
		}
	}
}

func TestFailuresKeepTheirMessage(t *testing.T) {
	const once, fatal, retried = "once", "fatal", "retried"
	for _, c := range []struct {
		provider   string
		status     int
		body, want string
		kind       string
	}{
		{"openai", 401, `{"error":{"message":"Incorrect API key provided: ` + secret + `"}}`, "provided: [hidden] (check the key from OPENAI_API_KEY)", fatal},
		{"openai", 429, `{"error":{"message":"You exceeded your current quota","code":"insufficient_quota"}}`, "current quota", fatal},
		{"openai", 404, `{"error":{"message":"The model does not exist"}}`, "does not exist (check model", fatal},
		{"openai", 400, `{"error":{"message":"The prompt is too long"}}`, "400 Bad Request: The prompt is too long", once},
		{"openai", 200, `{"choices":[{"message":{"content":null,"refusal":"I cannot"},"finish_reason":"stop"}]}`, "refused: I cannot", once},
		{"openai", 200, `{"choices":[{"message":{"content":"<p>"},"finish_reason":"content_filter"}]}`, "content filter", once},
		{"gemini", 400, `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`, "valid. (check the key from GOOGLE_GENERATIVE_AI_API_KEY)", fatal},
		{"gemini", 429, `[{"error":{"code":429,"message":"You exceeded your current quota"}}]`, "Requests: You exceeded your current quota", retried},
		{"anthropic", 529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, "529: Overloaded", retried},
		{"anthropic", 400, `{"error":{"message":"Your credit balance is too low"}}`, "credit balance", fatal},
		{"openrouter", 402, `{"error":{"code":402,"message":"Insufficient credits"}}`, "Insufficient credits", fatal},
		{"openrouter", 403, `{"error":{"code":403,"message":"Your input was flagged"}}`, "flagged", once},
		{"openrouter", 200, "\n \n" + `{"error":{"code":502,"message":"Provider returned error","metadata":{"raw":"upstream down"}}}`, "error: upstream down", retried},
		{"openrouter", 200, `{"error":{"code":402,"message":"Insufficient credits"}}`, "Insufficient credits", fatal},
		{"openrouter", 200, `{"choices":[{"finish_reason":"error","error":{"code":500,"message":"Stream broke"},"message":{"content":"<p>"}}]}`, "Stream broke", once},
		{"openrouter", 200, `{"choices":[{"finish_reason":"error","message":{"content":"<p>"}}]}`, "broke off", once},
		{"openrouter", 402, `{"error":{"code":402,"message":"Retry after in-flight requests settle.","metadata":{"reason":"in_flight_budget_exhausted"}}}`, "settle", retried},
		{"openrouter", 400, `{"error":{"code":400,"message":"acme/old is not a valid model ID"}}`, `"uiproof models" lists`, fatal},
		{"openrouter", 429, `{"error":{"code":429,"message":"Rate limit exceeded: free-models-per-day."}}`, "per-day", fatal},
		{"anthropic", 400, `{"error":{"message":"You have reached your specified API usage limits."}}`, "usage limits", fatal},
		{"openai", 400, `{"error":{"message":"Billing hard limit has been reached","code":"billing_hard_limit_reached"}}`, "hard limit", fatal},
		{"openai", 429, `{"error":{"message":"Request too large for the limit on tokens per min"}}`, "too large", once},
		{"openai", 400, `{"error":{"message":"This model's maximum context length is 8192 tokens; the upstream said so"}}`, "context length", once},
		{"", 429, `"Your team has either used all available credits or reached its monthly spending limit."`, "spending limit", fatal},
		{"", 400, `{"error":{"message":"The model 'old' has been decommissioned"}}`, "check model", fatal},
		{"", 200, `{"choices":[{"message":{"content":"<p>`, "unexpected EOF", retried},
		{"", 200, `{"choices":[{"message":{"content":7}}]}`, "the content is not text", once},
		{"", 500, `{"error":{"code":500,"message":"image input is not supported"}}`, "image input", once},
		{"ollama", 500, `{"error":"llama runner has terminated"}`, "Error: llama runner has terminated", retried},
		{"", 401, `{"error":"who are you"}`, "who are you (no key was sent", fatal},
		{"", 502, `<html><head><title>x</title></head><body><h1>Gateway is down</h1></body></html>`, "502 Bad Gateway: Gateway is down", retried},
		{"", 200, ``, "the answer is empty", retried},
		{"", 200, `{"choices":[]}`, "no choices", once},
		{"", 200, `<html>Sign in</html>`, "check base_url", once},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := open(t, c.provider, retrying(1), always(llmtest.Answer{Status: c.status, Body: c.body}))
			_, err := client.Chat(t.Context(), hello)
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secret) ||
				remote.IsFatal(err) != (c.kind == fatal) || len(server.Calls()) == 2 != (c.kind == retried) {
				t.Errorf("%s: got %v in %d calls, want %q, %s", c.body, err, len(server.Calls()), c.want, c.kind)
			}
		})
	}
}

func TestRepliesOfEveryShape(t *testing.T) {
	for body, want := range map[string]llm.Reply{
		`{"choices":[{"message":{"content":[{"type":"thinking"},{"type":"text","text":"a"},{"type":"text","text":"b"}]}}]}`: {Message: llm.Message{Text: "ab"}},
		`{"error":null,"choices":[{"message":{"content":"a"},"finish_reason":"length"}]}`:                                   {Message: llm.Message{Text: "a"}, FinishReason: "length"},
		`{"choices":[{"message":{"content":"` + secret + `"}}]}`:                                                            {Message: llm.Message{Text: "[hidden]"}},
		`{"choices":[{"message":{"reasoning":{"effort":1},"content":"a"},"finish_reason":"model_length"}]}`:                 {Message: llm.Message{Text: "a"}, FinishReason: "length"},
		`{"choices":[{"message":{}}],"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":45}}`:                 {Usage: llm.Usage{OutputTokens: 35}},
	} {
		client, _ := open(t, "gemini", scenarios.Service{Price: &scenarios.Price{Output: 1}}, always(llmtest.Answer{Body: body}))
		got, err := client.Chat(t.Context(), hello)
		if err != nil || got.Text != want.Text || got.FinishReason != want.FinishReason || got.OutputTokens != want.OutputTokens ||
			got.Cost == nil != (want.OutputTokens == 0) {
			t.Errorf("%s: got %+v, %v", body, got, err)
		}
	}
}

func TestOllamasSmallContextIsPointedOut(t *testing.T) {
	client, _ := open(t, "ollama", scenarios.Service{}, always(llmtest.Say("Hi")))
	for length, notes := range map[int]int{100: 0, 20_000: 1} {
		reply, err := client.Chat(t.Context(), llm.Request{Messages: []llm.Message{{Role: llm.User, Text: strings.Repeat("a", length)}}})
		if err != nil || len(reply.Notes) != notes {
			t.Errorf("%d bytes: got %q, %v", length, reply.Notes, err)
		}
	}
}

func TestToolCallsMakeTheRoundTrip(t *testing.T) {
	for name, choice := range map[string]string{"gemini": `"required"`, "ollama": ""} {
		client, server := open(t, name, scenarios.Service{}, always(llmtest.Answer{Body: `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[
			{"id":"c1","type":"function","function":{"name":"click","arguments":"{\"on\":\"Save\"}"},"extra_content":{"google":{"thought_signature":"s"}}},
			{"function":{"name":"look"}}]}}]}`}))
		request := llm.Request{Messages: hello.Messages, RequireTool: true, Tools: []llm.Tool{
			{Name: "click", Description: "Clicks.", Parameters: json.RawMessage(`{"type":"object"}`)}, {Name: "look"}}}
		reply, err := client.Chat(t.Context(), request)
		if err != nil || len(reply.ToolCalls) != 2 || reply.ToolCalls[0].Name != "click" || reply.ToolCalls[0].Arguments != `{"on":"Save"}` {
			t.Fatalf("got %+v, %v", reply, err)
		}
		request.Messages = append(slices.Clone(request.Messages), reply.Message,
			llm.Message{Role: llm.ToolResult, ToolCallID: reply.ToolCalls[0].ID, Text: "done"},
			llm.Message{Role: llm.ToolResult, ToolCallID: reply.ToolCalls[1].ID})
		if _, err := client.Chat(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		for field, want := range map[string]string{
			"tool_choice": choice,
			"tools": `[{"function":{"name":"click","description":"Clicks.","parameters":{"type":"object"}},"type":"function"},` +
				`{"function":{"name":"look"},"type":"function"}]`,
			"messages": `[{"content":"Hello","role":"user"},{"role":"assistant","tool_calls":[` +
				`{"extra_content":{"google":{"thought_signature":"s"}},"function":{"arguments":"{\"on\":\"Save\"}","name":"click"},"id":"c1","type":"function"},` +
				`{"function":{"arguments":"{}","name":"look"},"id":"call_1_1","type":"function"}]},` +
				`{"content":"done","role":"tool","tool_call_id":"c1"},{"content":"(empty)","role":"tool","tool_call_id":"call_1_1"}]`,
		} {
			if got := string(server.Calls()[1].Fields[field]); got != want {
				t.Errorf("%s: %s is\n%s, want\n%s", name, field, got, want)
			}
		}
	}
}

func TestModels(t *testing.T) {
	for name, want := range map[string]string{"gemini": "a b", "anthropic": "a models/b"} {
		client, server := open(t, name, scenarios.Service{}, always(llmtest.Answer{Body: `{"data":[{"id":"models/b"},{"id":"a"}]}`}))
		ids, err := client.Models(t.Context())
		if err != nil || strings.Join(ids, " ") != want || server.Calls()[0].Header.Get("X-Api-Key") == secret != (name == "anthropic") {
			t.Errorf("%s: got %v, %v", name, ids, err)
		}
	}
}

func TestWhereTheKeyComesFrom(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OUR_KEY", "")
	for want, service := range map[string]scenarios.Service{"set OPENAI_API_KEY": {Provider: "openai"}, "set OUR_KEY": {Provider: "openai", KeyEnv: "OUR_KEY"}} {
		if _, err := llm.Open(t.Context(), service, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	server := llmtest.Start(t, always(llmtest.Say("Hi")))
	service := server.Service()
	service.Provider = "openai"
	expect := func(want string) {
		t.Helper()
		client, err := llm.Open(t.Context(), service, nil)
		if err == nil {
			_, err = client.Chat(t.Context(), hello)
		}
		if calls := server.Calls(); err != nil || calls[len(calls)-1].Header.Get("Authorization") != want {
			t.Errorf("%q was not sent: %v", want, err)
		}
	}
	expect("")
	preset, _ := provider.Find("openai")
	defer keyring.MockInit()
	if err := keys.Store(t.Context(), preset, "stored"); err != nil {
		t.Fatal(err)
	}
	expect("Bearer stored")
	t.Setenv("OPENAI_API_KEY", "usual")
	expect("Bearer usual")
	t.Setenv("OUR_KEY", "named")
	service.KeyEnv = "OUR_KEY"
	expect("Bearer named")
}

func TestABudgetIsPassedByAtMostOneCall(t *testing.T) {
	uncounted := llmtest.Answer{Body: `{"choices":[{"message":{"content":"` + strings.Repeat("a", 600) + `"}}]}`}
	for _, c := range []struct {
		limit  scenarios.Budget
		answer llmtest.Answer
		calls  int
	}{{scenarios.Budget{Tokens: 600}, llmtest.Say("Hi"), 4}, {scenarios.Budget{Cost: 0.4}, llmtest.Say("Hi"), 3}, {scenarios.Budget{Tokens: 200}, uncounted, 2}} {
		server := llmtest.Start(t, always(c.answer))
		service := server.Service()
		service.Price = &scenarios.Price{Input: 1000, Output: 1000}
		client, err := llm.Open(t.Context(), service, llm.NewBudget(c.limit))
		if err != nil {
			t.Fatal(err)
		}
		var all sync.WaitGroup
		for range 20 {
			all.Go(func() {
				if _, err := client.Chat(t.Context(), hello); err != nil && !errors.Is(err, llm.ErrBudget) {
					t.Error(err)
				}
			})
		}
		if all.Wait(); len(server.Calls()) != c.calls {
			t.Errorf("%+v: %d calls, want %d", c.limit, len(server.Calls()), c.calls)
		}
	}
}
