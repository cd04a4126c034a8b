package llm_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/scenarios"
)

func TestExtraFieldsHeadersAndQuery(t *testing.T) {
	t.Setenv("AZURE", secret)
	extra := &scenarios.Extra{Headers: map[string]string{"api-key": "${AZURE}"}, Query: map[string]string{"api-version": "1 & 2"},
		Body: map[string]json.RawMessage{"provider": []byte(`{"order":["a"]}`), "tool_choice": []byte(`"auto"`), "seed": []byte("12345678901234567890")}}
	client, server := open(t, "", scenarios.Service{Extra: extra}, func(call llmtest.Call) llmtest.Answer {
		return []llmtest.Answer{llmtest.Say(secret), {Status: 400, Body: "no tool_choice"}, {Status: 401, Body: "not " + secret}}[call.Number-1]
	})
	if got, err := client.Chat(t.Context(), withTools); err != nil || got.Text != "[hidden]" {
		t.Fatalf("got %+v, %v", got, err)
	}
	call := server.Calls()[0]
	if call.URL.String() != "/v1/chat/completions?api-version=1+%26+2" || call.Header.Get("Api-Key") != secret || call.Header.Get("Authorization") != "" {
		t.Errorf("sent %v to %s", call.Header, call.URL)
	}
	for name, want := range extra.Body {
		if string(call.Fields[name]) != string(want) {
			t.Errorf("%s is %s, want %s", name, call.Fields[name], want)
		}
	}
	for _, want := range []string{"no tool_choice", "not [hidden] (check AZURE)"} {
		if _, err := client.Chat(t.Context(), withTools); !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAVariableOfExtraMustBeSet(t *testing.T) {
	t.Setenv("UNSET", "")
	needs := map[string]string{"a": "${UNSET}"}
	for want, extra := range map[string]scenarios.Extra{"extra.headers.a: set UNSET": {Headers: needs}, "extra.query.a: set UNSET": {Query: needs}} {
		if _, err := llm.Open(t.Context(), scenarios.Service{Provider: "ollama", Extra: &extra}, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
