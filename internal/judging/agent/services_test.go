package agent_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	at "github.com/uiproof/uiproof/internal/judging/agent/agenttest"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// hasBareObject reports whether JSON holds the schema of an object with no properties.
func hasBareObject(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, hasBareObject)
	case map[string]any:
		for _, inner := range value {
			if hasBareObject(inner) {
				return true
			}
		}
		properties, _ := value["properties"].(map[string]any)
		return value["type"] == "object" && len(properties) == 0
	}
	return false
}

func TestACheckPassesAtAServiceWithEveryKnownDemand(t *testing.T) {
	turns := []string{`assert {"assert":"visible","target":{"text":"Settings"},"data":""}`,
		`assert {"assert":"fidelity","data":"{\"title\":\"Settings\",\"link\":\"Help\"}"}`, at.Finish("passed", "a1", "a2")}
	refuse := func(why string) llmtest.Answer { return llmtest.Answer{Status: 400, Body: why} }
	model := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		var tools any
		messages := string(call.Fields["messages"])
		turn := strings.Count(messages, `"role":"assistant"`)
		switch {
		case json.Unmarshal(call.Fields["tools"], &tools) != nil || hasBareObject(tools):
			return refuse("properties: should be non-empty for OBJECT type")
		case string(call.Fields["reasoning_effort"]) != `"none"`:
			return refuse("To use function tools, use /v1/responses or set reasoning_effort to 'none'.")
		case strings.Count(messages, `"reasoning_content":"Hm."`) != turn:
			return refuse("The reasoning_content in the thinking mode must be passed back to the API.")
		case call.Header.Get("X-Team") != "qa":
			return refuse("Name your team.")
		}
		tool, arguments, _ := strings.Cut(turns[turn], " ")
		return llmtest.Events(llmtest.Delta(`{"reasoning_content":"Hm."}`),
			llmtest.Delta(fmt.Sprintf(`{"tool_calls":[{"function":{"name":%q,"arguments":%q}}]}`, tool, arguments)), llmtest.End("tool_calls"))
	})
	check, options := at.Check, options(t, at.App(t, "", "").URL, model)
	check.ObserveOnly, options.Config.Agent.Extra = true, &scenarios.Extra{Headers: map[string]string{"X-Team": "qa"}}
	result, got := verify(t, check, options)
	if notes := fmt.Sprint(result.Record.Scenarios[0].Runs[0].Notes); got.Verdict != results.Passed || strings.Count(notes, `reasoning_effort "none"`) != 1 {
		t.Errorf("got %+v, with the notes %s", got, notes)
	}
}
