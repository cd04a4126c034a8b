package flow

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/scenarios"
)

// sent looks for an action that has left the view for its host since the last step's action.
func (s *Session) sent(step scenarios.Step) error {
	var wanted any
	_ = json.Unmarshal(step.With, &wanted) // without it, any details will do
	var others []string
	for _, message := range s.window.Log().Console[s.loggedAtAction:] {
		var action struct {
			Name    string
			Details json.RawMessage
		}
		if message.Level != "action" || json.Unmarshal([]byte(message.Text), &action) != nil {
			continue
		}
		var details any
		_ = json.Unmarshal(action.Details, &details) // an action need have none
		if action.Name == step.Name && (wanted == nil || holds(details, wanted)) {
			return nil
		}
		others = append(others, fmt.Sprintf("%.80s %.200s", action.Name, action.Details))
	}
	if len(others) > 0 {
		return unmetf("it sent only %s", some(others))
	}
	return unmetf("it sent nothing")
}

// holds reports whether a JSON value has all that another has. Lists must be equally long.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		table, ok := whole.(map[string]any)
		for key, value := range part {
			ok = ok && holds(table[key], value)
		}
		return ok
	case []any:
		list, ok := whole.([]any)
		return ok && slices.EqualFunc(list, part, holds)
	}
	return whole == part
}
