package agent

import (
	"bytes"
	"encoding/json"

	"github.com/uiproof/uiproof/internal/making/llm"
)

// modelTools are the tools as a model service gets them. Gemini refuses an object with no properties,
// so assert takes its data as JSON in a string.
var modelTools = []llm.Tool{ActTool, {Name: AssertTool.Name, Description: AssertTool.Description,
	Parameters: bytes.Replace(AssertTool.Parameters, []byte(dataAsObject), []byte(dataAsText), 1)}, SnapshotTool, FinishTool}

// withDataAsObject takes the data in a call's arguments out of its string. An empty string is no data.
func withDataAsObject(arguments []byte) []byte {
	var fields map[string]json.RawMessage
	var text string
	if json.Unmarshal(arguments, &fields) != nil || json.Unmarshal(fields["data"], &text) != nil {
		return arguments
	}
	if text == "" {
		delete(fields, "data")
	} else if json.Valid([]byte(text)) {
		fields["data"] = json.RawMessage(text)
	}
	unwrapped, _ := json.Marshal(fields) // every value is valid
	return unwrapped
}
