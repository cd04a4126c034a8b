package export_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/export"
)

const (
	ask    = `{"role":"user","content":"Go"}`
	call   = `{"role":"assistant","content":null,"tool_calls":[{"id":"c","type":"function","function":{"name":"get","arguments":"{}"}}]}`
	result = `{"role":"tool","tool_call_id":"c","content":"{\"n\":1}"}`
	page   = `{"role":"assistant","content":"<p>"}`
)

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func parse(t *testing.T, text string) *datatree.Node {
	t.Helper()
	node, err := datatree.ParseJSON([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return node
}

// read describes a chat as prompt|data|reply, with all else that was found after it.
func read(t *testing.T, input, output string, isJSON bool) string {
	t.Helper()
	var chat export.Chat
	err := chat.AddMessages(parse(t, input))
	if err == nil && output != "" {
		err = chat.AddOutput(parse(t, output), isJSON)
	}
	if err != nil {
		return "error"
	}
	data, doubts, err := chat.Data()
	if err != nil {
		return "error"
	} else if data == nil {
		data = &datatree.Node{}
	}
	prompt, earlier, _ := chat.Prompt()
	got := fmt.Sprintf("%s|%s|%s", prompt, data.JSON(), chat.Reply())
	if chat.Unfinished() {
		return got + "|unfinished"
	}
	for _, said := range earlier {
		got += "|after " + said.Text
	}
	for _, doubt := range append(doubts, chat.Doubts()...) {
		got += "|" + string(doubt)
	}
	return got
}

func TestEveryFormatGivesTheSameChat(t *testing.T) {
	lc := func(class, fields string) string {
		return `{"lc":1,"type":"constructor","id":["langchain_core","messages","` + class + `"],"kwargs":` + fields + `}`
	}
	for name, c := range map[string][2]string{
		"tools in the output":        {list(ask), list(call, result, page)},
		"a state that has the input": {`{"messages":` + list(ask) + `}`, `{"messages":` + list(ask, call, result, page) + `}`},
		"a tool's name as the role":  {list(ask, call, `{"role":"get","content":"{\"n\":1}"}`), page},
		"a tool's definition":        {list(ask, call, result, `{"role":"tool","content":{"type":"function","function":{"name":"get","parameters":{}}}}`), page},
		"a legacy function":          {list(ask, `{"role":"assistant","function_call":{"name":"get"}}`, `{"role":"function","name":"get","content":"{'n': 1}"}`), page},
		"two choices":                {list(ask, call, result), `{"choices":[{"message":` + page + `},{"message":{"role":"assistant","content":"other"}}]}`},
		"choices alone":              {list(ask, call, result), `[{"index":0,"message":` + page + `},{"index":1,"message":{"role":"assistant","content":"other"}}]`},
		"a custom tool": {list(ask, `{"type":"custom_tool_call","call_id":"c","name":"get","input":"ls"}`, `{"type":"custom_tool_call_output","call_id":"c","output":"{\"n\":1}"}`,
			`{"type":"news","input":"no prompt"}`), page},
		"an MCP call": {`{"input":"Go"}`, `{"text":{"format":{}},"output":[{"type":"mcp_call","name":"get","output":"{\"n\":1}","error":null},` + page + `]}`},
		"the Agents SDK": {list(ask, `{"type":"function_call","callId":"c","name":"get"}`,
			`{"type":"function_call_result","callId":"c","output":{"type":"text","text":"{\"n\":1}"}}`), page},
		"the AI SDK's prompt": {`{"system":"Be brief","prompt":"Go"}`, `{"text":"<p>","finishReason":"stop","steps":[{"content":[{"type":"tool-call","toolCallId":"c","toolName":"get"},` +
			`{"type":"tool-result","toolCallId":"c","output":{"n":1}}]},{"content":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"<p>"}]}]}`},
		"the AI SDK's result": {`{"prompt":` + list(ask, call, result) + `}`, `{"text":"<p>","content":[{"type":"text","text":"<p>"}]}`},
		"UI messages": {`[{"role":"user","parts":[{"type":"text","text":"Go"}]},{"role":"assistant","parts":[{"type":"step-start"},` +
			`{"type":"tool-get","toolCallId":"c","state":"output-available","output":{"n":1}},{"type":"text","text":"<p>"}]}]`},
		"older UI messages": {list(ask, `{"role":"assistant","content":"<p>","toolInvocations":[{"state":"result","toolCallId":"c","toolName":"get","result":{"n":1}}]}`)},
		"Azure":             {list(ask, call, `{"role":"tool","tool_call_id":"c","content":[{"type":"tool_result","tool_result":{"n":1}}]}`), page},
		"OpenTelemetry": {`[{"role":"user","parts":[{"type":"text","content":"Go"}]},{"role":"assistant","parts":[{"type":"tool_call","id":"c","name":"get"}]},` +
			`{"role":"tool","parts":[{"type":"tool_call_response","id":"c","response":{"n":1}}]}]`, `[{"role":"assistant","parts":[{"type":"text","content":"<p>"}]}]`},
		"Gemini": {`{"contents":[{"role":"user","parts":[{"text":"Go"}]},{"role":"model","parts":[{"functionCall":{"name":"get"}}]},` +
			`{"role":"user","parts":[{"function_response":{"name":"get","response":{"n":1}}}]}]}`, `{"candidates":[{"content":{"role":"model","parts":[{"text":"Hm","thought":true},{"text":"<p>"}]}}]}`},
		"Bedrock": {`[{"role":"user","content":[{"text":"Go"}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"c","name":"get"}}]},` +
			`{"role":"user","content":[{"toolResult":{"toolUseId":"c","content":[{"json":{"n":1}}]}}]}]`, `{"output":{"message":{"role":"assistant","content":[{"text":"<p>"}]}}}`},
		"LangChain": {list(list(lc("HumanMessage", `{"content":"Go"}`), lc("AIMessage", `{"content":"","tool_calls":[{"id":"c","name":"get","args":{}}]}`),
			lc("ToolMessage", `{"content":"{\"n\":1}","tool_call_id":"c"}`))), `{"generations":[[{"type":"ChatGeneration","message":{"type":"AIMessageChunk","content":"<p>"}}]]}`},
		"Pydantic AI": {`[{"kind":"request","parts":[{"part_kind":"system-prompt","content":"Be brief"},{"part_kind":"user-prompt","content":"Go"}]},` +
			`{"kind":"request","parts":[{"part_kind":"tool-return","tool_name":"get","content":{"n":1}}]}]`, `{"kind":"response","parts":[{"part_kind":"text","content":"<p>"}]}`},
	} {
		for _, isJSON := range []bool{false, true} {
			if got := read(t, c[0], c[1], isJSON); got != `Go|{"n":1}|<p>` {
				t.Errorf("%s, with isJSON = %v: %s", name, isJSON, got)
			}
		}
	}
}

func TestWhichResultsAreTheData(t *testing.T) {
	get := func(id, arguments string) string {
		return fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":"get","arguments":%q}`, id, arguments)
	}
	gave := func(id, output string) string {
		return fmt.Sprintf(`{"type":"function_call_output","call_id":%q,"output":%q}`, id, output)
	}
	for _, c := range [][2]string{
		{list(ask, get("1", "a"), gave("1", "busy"), get("2", "a"), gave("2", "[2]")), `Go|[2]|`},
		{list(ask, get("1", "a"), gave("1", `{"error":"x"}`), get("2", "b"), gave("2", "[2]")), `Go|[2]|`},
		{list(ask, get("1", "a"), gave("1", "[1]"), get("2", "b"), gave("2", "[2]")), `Go|{"get":[1],"get_2":[2]}|`},
		{list(ask, get("1", "a"), get("2", "b"), gave("2", "[2]"), gave("1", `{"error":"x"}`)), `Go|{"get":{"error":"x"},"get_2":[2]}|`},
		{list(ask, call, result, ask, get("2", "a"), page), `Go|null|<p>|after Go|` + string(export.NoResult)},
		{list(ask, gave("1", `[{"type":"image","data":"AA=="}]`)), `Go|null||` + string(export.NoResult)},
		{list(ask, gave("1", `[{"text":"Buy milk"}]`)), `Go|[{"text":"Buy milk"}]|`},
		{list(ask, gave("1", `[{"type":"file","name":"a.txt"}]`)), `Go|[{"type":"file","name":"a.txt"}]|`},
		{list(ask, gave("1", `{'a': (1,), "b's": 'x\n\'é', 'c': [True, None]}`)), `Go|{"a":[1],"b's":"x\n'é","c":[true,null]}|`},
		{list(ask, gave("1", `{'at': date(1)}`)), `Go|"{'at': date(1)}"||` + string(export.NearlyJSON)},
		{list(ask, gave("1", `{"a": "cu`)), "error"},
		{list(ask, `{"role":"assistant","content":null,"function_call":{"name":"get"}}`), "Go|null||unfinished"},
		{list(ask, `{"role":"critic","content":"No"}`), "Go|null||" + string(export.UnknownRole)},
		{`"system: Be brief\nuser: Go"`, "error"},
		{`"[{\"role\":\"us"`, "error"},
	} {
		if got := read(t, c[0], "", false); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestWhatAnOutputIs(t *testing.T) {
	const none, itself = "|" + string(export.NoAnswer), "itself"
	for _, c := range []struct{ output, asText, asJSON string }{
		{`{"root":"a","elements":{}}`, "error", itself},
		{`[{"createSurface":{}}]`, "error", itself},
		{`{"text":"Here","html":"<p>"}`, "error", itself},
		{`{"text":"Hello"}`, "Hello", itself},
		{`{"text":"{\"root\":\"a\"}"}`, `{"root":"a"}`, `{"root":"a"}`},
		{`{"object":{"root":"a"},"usage":{}}`, `{"root":"a"}`, `{"root":"a"}`},
		{`{"role":"assistant","content":{"root":"a"}}`, `{"root":"a"}`, `{"root":"a"}`},
		{`{"role":"assistant","content":""}`, none, none},
		{`{"choices":[{"message":{"role":"assistant","content":null,"refusal":"No."}}]}`, none, none},
		{`{"role":"assistant","content":[{"type":"refusal","refusal":"No."}]}`, none, none},
		{`{"role":"assistant","content":"No.","stop_reason":"refusal"}`, none, none},
	} {
		for isJSON, want := range map[bool]string{false: c.asText, true: strings.Replace(c.asJSON, itself, c.output, 1)} {
			if got := strings.TrimPrefix(read(t, ask, c.output, isJSON), "Go|null|"); got != want {
				t.Errorf("%s, with isJSON = %v\n got %s\nwant %s", c.output, isJSON, got, want)
			}
		}
	}
}
