package export

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// The keys under which requests and responses hold their messages. Of several, the first one has the most.
var (
	requestKeys  = []string{"messages", "contents", "input", "prompt", "userprompt"}
	responseKeys = []string{"responsemessages", "choices", "candidates", "generations", "message", "response", "output", "steps", "content", "parts", "text", "object"}
	envelopeKeys = slices.Concat(requestKeys, responseKeys)
)

// eventsOf reads a message, a list of them, or a request or a response that holds some.
// The speaker is who wrote a text that stands in no message.
func eventsOf(node *datatree.Node, speaker role) []event {
	switch node.Kind {
	case datatree.String:
		if inner := Decoded(node); inner != node {
			if events := eventsOf(inner, nobody); isChat(events) {
				return events
			}
		}
		return says(speaker, node.Text)
	case datatree.List:
		return listEvents(node, speaker)
	case datatree.Object:
		return objectEvents(node, speaker)
	default:
		return nil
	}
}

func isChat(events []event) bool { return has(events, user, assistant, toolCall, toolResult) }

func listEvents(list *datatree.Node, speaker role) (events []event) {
	switch {
	case slices.ContainsFunc(list.Items, isMessage):
		speaker = nobody
	case speaker != nobody && slices.ContainsFunc(list.Items, isTextPart):
		return contentEvents(list, speaker)
	case len(list.Items) > 1 && hasField(list.Items[0], "message") && hasField(list.Items[0], "index", "finishreason"):
		return eventsOf(list.Items[0], speaker) // choices without their response
	}
	for _, item := range list.Items {
		if speaker == assistant && item.Kind != datatree.String {
			events = append(events, eventsOf(item, assistant)...)
		} else {
			events = append(events, eventsOf(item, nobody)...)
		}
	}
	return events
}

func objectEvents(node *datatree.Node, speaker role) (events []event) {
	if isMessage(node) {
		return messageEvents(node)
	}
	if events = toolEvents(node); events != nil {
		return events
	}
	switch {
	case isThought(node):
		return []event{{role: aside}}
	case isTextPart(node) && speaker != nobody:
		return contentEvents(node, speaker)
	case kindOf(node) != "":
		speaker = nobody // the texts of an unknown item are no one's words
	}
	events = innerEvents(node, speaker)
	if !has(events, toolCall, toolResult) {
		events = withListedTools(events, node)
	}
	if isRefused(node) {
		return append(events, event{role: assistant})
	}
	return append(eventsOf(field(node, "messagehistory", "chathistory"), nobody), events...)
}

// innerEvents reads the first key of a request or a response under which something is said.
func innerEvents(envelope *datatree.Node, speaker role) (empty []event) {
	for _, key := range envelopeKeys {
		events := eventsUnder(key, field(envelope, key), speaker)
		if !allEmpty(events) {
			return events
		}
		if empty == nil {
			empty = events
		}
	}
	return empty
}

func eventsUnder(key string, value *datatree.Node, speaker role) []event {
	asks := slices.Contains(requestKeys, key)
	if key == "messages" || asks != (speaker == user) {
		speaker = nobody
	}
	switch key {
	case "choices", "candidates", "generations":
		for value.Kind == datatree.List && len(value.Items) > 0 {
			value = value.Items[0]
		}
	case "content", "parts", "userprompt":
		if value.Kind == datatree.List && speaker != nobody {
			return contentEvents(value, speaker)
		}
	case "object": // what the AI SDK's generateObject made
		if value.Kind != datatree.Object {
			return nil
		}
		return says(speaker, string(value.JSON()))
	}
	return eventsOf(value, speaker)
}

// isRefused reports whether a provider has marked an answer as refused or filtered.
func isRefused(node *datatree.Node) bool {
	reason := fold(field(node, "finishreason", "stopreason").Text)
	return slices.Contains([]string{"refusal", "contentfilter", "contentfiltered", "guardrailintervened", "safety", "prohibitedcontent"}, reason) ||
		hasField(field(node, "promptfeedback"), "blockreason")
}

// answerEvents reads what production made. isJSON says that a page may be made of JSON, which then is
// the answer itself, unless it is plainly a model's response. The result is nil for a value of unknown form.
func answerEvents(output *datatree.Node, isJSON bool) []event {
	value := Decoded(output)
	if value.Kind != datatree.List && value.Kind != datatree.Object {
		return says(assistant, value.Text)
	}
	events := eventsOf(value, assistant)
	switch {
	case isChat(eventsOf(value, nobody)):
		return events
	case isChat(events) && isResponse(value):
		return events
	case isJSON && onlyWraps(value) && holdsCode(reply(events)):
		return events
	case isJSON && output.Kind == datatree.String:
		return says(assistant, output.Text)
	case isJSON:
		return says(assistant, string(value.JSON()))
	case len(value.Items) == 0:
		return says(assistant, "")
	case onlyWraps(value) && (isChat(events) || has(events, aside)):
		return append(says(assistant, ""), events...)
	}
	return nil
}

// isResponse reports whether a value has what only the response of a model has.
func isResponse(value *datatree.Node) bool {
	return hasField(value, "finishreason", "stopreason", "usage", "llmoutput") || slices.ContainsFunc(field(value, "steps").Items, isResponse)
}

// onlyWraps reports whether a value has nothing beside the keys of an envelope, which might be the real answer.
func onlyWraps(value *datatree.Node) bool {
	for i, key := range value.Keys {
		filled := value.Items[i].Text != "" || len(value.Items[i].Items) > 0
		if filled && key != "type" && !slices.Contains(envelopeKeys, fold(key)) {
			return false
		}
	}
	return true
}

func holdsCode(text string) bool { return strings.ContainsAny(text, "{<") }
