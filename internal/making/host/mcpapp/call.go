package mcpapp

import (
	"encoding/json"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/scenarios"
)

// Call is what an MCP server gave beside a view. It is kept at the end of the view, so that a recording
// replays with no server.
type Call struct {
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Result    json.RawMessage `json:"result"`
	// Tools names all that the view may call, and Answers has those that were asked for.
	Tools   []string               `json:"tools"`
	Answers []scenarios.ToolAnswer `json:"answers,omitempty"`
	Domains Domains                `json:"csp,omitzero"`
	// OpenAI is set for a view that is written for window.openai, and so owes no handshake.
	OpenAI bool `json:"openai,omitempty"`
}

const callStart, callEnd = "\n<!--uiproof:call ", "-->\n"

// Output returns a view with its call.
func (c Call) Output(view string) (string, error) {
	encoded, err := json.Marshal(c) // it escapes >, so the comment cannot end early
	return view + callStart + string(encoded) + callEnd, err
}

// splitCall takes an output apart. The second part is empty if it has no call.
func splitCall(output string) (view, comment string) {
	at := strings.LastIndex(output, callStart)
	if at < 0 || !strings.HasSuffix(strings.TrimSpace(output), strings.TrimSpace(callEnd)) {
		return output, ""
	}
	return output[:at], output[at:]
}

func parseCall(comment string) (call Call, err error) {
	encoded := strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(comment, callStart)), strings.TrimSpace(callEnd))
	err = json.Unmarshal([]byte(encoded), &call)
	return call, err
}

// isResult reports whether a value is a whole tool result, and not the structured content alone.
func isResult(value *datatree.Node) bool {
	content := value.Get("content")
	hasBlocks := content != nil && content.Kind == datatree.List && len(content.Items) > 0 && content.Items[0].Get("type") != nil
	onlyContent := len(value.Keys) == 1 || value.Get("isError") != nil || value.Get("_meta") != nil
	return value.Get("structuredContent") != nil || hasBlocks && onlyContent
}

// asResult returns the tool result that carries a value, which may be absent.
func asResult(value json.RawMessage) json.RawMessage {
	tree, err := datatree.ParseJSON(value)
	if err != nil {
		return json.RawMessage(`{"content":[]}`)
	}
	if !isResult(tree) {
		value, _ = json.Marshal(map[string]any{"structuredContent": value, "content": []map[string]string{{"type": "text", "text": string(value)}}})
	} else if tree.Get("content") == nil {
		tree.Add("content", &datatree.Node{Kind: datatree.List})
		value = tree.JSON()
	}
	return value
}

// dataOf returns a result's structured content, or else the JSON of its first text, or nil.
func dataOf(result json.RawMessage) json.RawMessage {
	var parts struct {
		StructuredContent json.RawMessage
		Content           []struct{ Text string }
	}
	_ = json.Unmarshal(result, &parts) // anything else has no data
	candidates := [][]byte{parts.StructuredContent}
	for _, block := range parts.Content {
		candidates = append(candidates, []byte(block.Text))
	}
	for _, candidate := range candidates {
		if tree, err := datatree.ParseJSON(candidate); err == nil && len(tree.Items) > 0 {
			return tree.JSON()
		}
	}
	return nil
}

// withData returns a result with other data, and all else as it was.
func withData(result, data json.RawMessage) json.RawMessage {
	parts := map[string]json.RawMessage{}
	_ = json.Unmarshal(result, &parts) // it has given the data that is replaced
	_ = json.Unmarshal(asResult(data), &parts)
	changed, _ := json.Marshal(parts)
	return changed
}

// WithoutCall keeps a generator's reply from passing for a server's view, which brings its own data and policy.
func WithoutCall(reply string) string {
	return strings.ReplaceAll(reply, callStart, strings.Replace(callStart, "--", "-- ", 1))
}
