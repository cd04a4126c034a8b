package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Chat is a logged conversation, seen from the user's last message.
type Chat struct {
	// Earlier has what the user and the assistant wrote before Prompt.
	Earlier []Said
	Prompt  string
	// Data is the result of the last tools that were called, or nil. Several are set under their tools' names.
	Data *datatree.Node
	// Reply is the assistant's answer to Prompt, if the log has it.
	Reply string
	// Unfinished is set if the log ends with a call of a tool.
	Unfinished bool
}

// Said is a message of the "user" or the "assistant".
type Said struct{ Role, Text string }

// event is a text, a tool's call or a tool's result.
type event struct {
	// role is "user" or "assistant" for a text, and else "call" or "result".
	role, text string
	id, tool   string
	result     *datatree.Node
}

// ReadChat reads messages in the forms of OpenAI's Chat Completions and Responses, Anthropic's Messages and the
// AI SDK. Each value is a list of them, a request or a response that holds one, or a single message.
func ReadChat(values ...*datatree.Node) (chat Chat, err error) {
	var events []event
	for _, value := range values {
		events = append(events, eventsOf(Decoded(value), "")...)
	}
	last := -1
	for i, e := range events {
		if e.role == "user" {
			last = i
		}
	}
	if last < 0 {
		return chat, errors.New(`it holds no message with the role "user"`)
	}
	chat.Prompt, chat.Earlier, chat.Reply = events[last].text, spoken(events[:last]), reply(events[last:])
	chat.Unfinished = events[len(events)-1].role == "call"
	chat.Data, err = lastResults(events)
	return chat, err
}

// Spoken returns what the user and the assistant wrote in some messages.
func Spoken(messages *datatree.Node) []Said { return spoken(eventsOf(messages, "")) }

// Reply returns the assistant's last text if a value is a message or a response, and else the value itself as text.
// called is set if the assistant only called a tool.
func Reply(value *datatree.Node) (text string, called bool) {
	if value.Kind != datatree.List && value.Kind != datatree.Object {
		return value.Text, false
	}
	if events := eventsOf(value, ""); len(events) > 0 {
		return reply(events), events[len(events)-1].role == "call"
	}
	return string(value.JSON()), false
}

// Text returns a text, or the texts of a message or its parts. ok is false for any other list or table.
func Text(value *datatree.Node) (text string, ok bool) {
	if value.Kind != datatree.List && value.Kind != datatree.Object {
		return value.Text, true
	}
	said := spoken(eventsOf(value, "user"))
	if len(said) != 1 {
		return "", false
	}
	return said[0].Text, true
}

func spoken(events []event) (said []Said) {
	for _, e := range events {
		if e.text != "" {
			said = append(said, Said{e.role, e.text})
		}
	}
	return said
}

func reply(events []event) string {
	if last := events[len(events)-1]; last.role == "assistant" {
		return last.text
	}
	return ""
}

// roles gives ours for the names that logs use. Instructions have none, since they belong to the generator.
var roles = map[string]string{"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant", "model": "assistant", "tool": "result", "function": "result"}

// eventsOf reads a node that stands within a message of some role, or within none.
func eventsOf(node *datatree.Node, role string) (events []event) {
	text := func(keys ...string) string { return at(node, keys...).Text }
	switch kind := strings.ReplaceAll(text("type"), "-", "_"); {
	case node.Kind == datatree.String && (role == "user" || role == "assistant") && strings.TrimSpace(node.Text) != "":
		return []event{{role: role, text: node.Text}}
	case node.Kind == datatree.List:
		for _, item := range node.Items {
			events = append(events, eventsOf(item, role)...)
		}
		if role == "" {
			return events
		}
		return joinTexts(events)
	case kind == "function_call_output", kind == "tool_result":
		return []event{{role: "result", id: text("call_id") + text("tool_use_id") + text("toolCallId"), tool: text("toolName"), result: first(node, "output", "result", "content")}}
	case kind == "function_call", kind == "tool_use", kind == "tool_call", kind == "function" && role != "":
		return []event{{role: "call", id: cmp.Or(text("call_id"), text("toolCallId"), text("id")), tool: text("name") + text("toolName") + text("function", "name")}}
	case role != "" && (kind == "text" || kind == "input_text" || kind == "output_text"):
		return eventsOf(at(node, "text"), role)
	case !isNull(first(node, "content", "parts", "tool_calls")) && roles[cmp.Or(text("role"), kind)] != "":
		return messageEvents(node, roles[cmp.Or(text("role"), kind)])
	case role == "" && node.Kind == datatree.Object:
		inner := first(node, "messages", "choices", "message", "input", "output")
		if inner.Kind == datatree.String && inner == at(node, "input") {
			role = "user"
		}
		return eventsOf(inner, role)
	}
	return nil
}

func messageEvents(message *datatree.Node, role string) []event {
	content := first(message, "content", "parts")
	events := append(eventsOf(content, role), eventsOf(at(message, "tool_calls"), role)...)
	if role == "result" && len(events) == 0 {
		return []event{{role: role, id: at(message, "tool_call_id").Text, tool: at(message, "name").Text, result: content}}
	}
	// A text beside a tool's result is a remark on it, and no new request.
	if role == "user" && slices.ContainsFunc(events, func(e event) bool { return e.role == "result" }) {
		return slices.DeleteFunc(events, func(e event) bool { return e.role == "user" })
	}
	return events
}

// joinTexts makes one text of the parts of a message that follow each other.
func joinTexts(parts []event) (joined []event) {
	for _, part := range parts {
		if last := len(joined) - 1; last >= 0 && part.text != "" && joined[last].role == part.role {
			joined[last].text += "\n" + part.text
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}

// first returns the value of the first key that has one, or null.
func first(node *datatree.Node, keys ...string) *datatree.Node {
	for _, key := range keys {
		if value := at(node, key); !isNull(value) {
			return value
		}
	}
	return &datatree.Node{}
}

// lastResults returns the data of the last turn in which a tool answered.
func lastResults(events []event) (*datatree.Node, error) {
	var results []event
	tools, newTurn := map[string]string{}, false
	for _, e := range events {
		switch e.role {
		case "user":
			newTurn = true
		case "call":
			tools[e.id] = e.tool
		case "result":
			if newTurn {
				results, newTurn = nil, false
			}
			results = append(results, e)
		}
	}
	if len(results) == 0 {
		return nil, nil
	}
	named := &datatree.Node{Kind: datatree.Object}
	for _, e := range results {
		tool := cmp.Or(e.tool, tools[e.id], "result")
		data, err := Data(unwrap(e.result))
		if err != nil {
			return nil, fmt.Errorf("the result of the tool %q: %w", tool, err)
		}
		name := tool
		for n := 2; named.Get(name) != nil; n++ {
			name = fmt.Sprintf("%s_%d", tool, n)
		}
		named.Add(name, data)
	}
	if len(results) == 1 {
		return named.Items[0], nil
	}
	return named, nil
}

// unwrap takes a tool's result out of the parts and envelopes that protocols put around it.
func unwrap(result *datatree.Node) *datatree.Node {
	result = Decoded(result)
	kind := at(result, "type").Text
	switch {
	case !isNull(at(result, "structuredContent")):
		return at(result, "structuredContent")
	case len(result.Keys) == 2 && (kind == "json" || kind == "text") && result.Get("value") != nil:
		return result.Get("value")
	}
	parts := result
	if content := result.Get("content"); content != nil && !slices.ContainsFunc(result.Keys, func(key string) bool { return key != "content" && key != "isError" }) {
		parts = content
	}
	isPart := func(part *datatree.Node) bool {
		return strings.HasSuffix(at(part, "type").Text, "text") && len(part.Keys) <= 3 && part.Get("text") != nil
	}
	if parts.Kind == datatree.List && len(parts.Items) == 1 && isPart(parts.Items[0]) {
		return parts.Items[0].Get("text")
	}
	return result
}
