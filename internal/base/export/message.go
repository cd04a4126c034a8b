package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// roles gives ours for the names that logs use. Instructions belong to the generator.
var roles = map[string]role{
	"user": user, "human": user, "request": user,
	"assistant": assistant, "ai": assistant, "model": assistant, "response": assistant,
	"tool": toolResult, "function": toolResult, "toolresult": toolResult,
	"system": aside, "developer": aside,
}

// opened returns the fields of a message and its role, which is nobody if the node is no message.
func opened(node *datatree.Node) (*datatree.Node, role) {
	class := field(node, "type", "kind").Text
	// LangChain puts the fields under kwargs or data, and names the class beside them.
	if path := field(node, "id").Items; hasField(node, "lc") && len(path) > 0 {
		node, class = field(node, "kwargs"), path[len(path)-1].Text
	} else if data := field(node, "data"); len(node.Keys) == 2 && class != "" && hasField(data, "content") {
		node = data
	}
	if name := field(node, "role").Text; name != "" {
		return node, cmp.Or(roles[fold(name)], stranger)
	}
	if !hasField(node, "content", "parts", "toolcalls") {
		return node, nobody
	}
	if slices.ContainsFunc(field(node, "parts").Items, func(part *datatree.Node) bool { return kindOf(part) == "userprompt" }) {
		return node, user
	}
	return node, roles[strings.TrimSuffix(strings.TrimSuffix(fold(class), "chunk"), "message")]
}

func isMessage(node *datatree.Node) bool {
	_, speaker := opened(node)
	return speaker != nobody
}

func messageEvents(node *datatree.Node) []event {
	message, speaker := opened(node)
	content := field(message, "parts", "content")
	if len(content.Items) == 0 {
		content = field(message, "content", "text")
	}
	switch {
	case speaker == aside, definesTool(content):
		return []event{{role: aside}}
	case speaker == toolResult, speaker == stranger:
		return toolMessageEvents(message, content, speaker)
	case speaker == assistant && (isRefused(message) || field(message, "refusal").Text != ""):
		return says(assistant, "")
	}
	events := callsAsText(content)
	if events == nil {
		events = contentEvents(content, speaker)
	}
	if content.Kind == datatree.Object && len(content.Keys) > 0 && allEmpty(events) && !isMedia(content) && !isTextPart(content) {
		events = says(speaker, string(content.JSON())) // a logger has decoded a text that was JSON
	}
	// LangChain repeats a message's calls in up to three places.
	for _, holder := range []*datatree.Node{message, field(message, "additionalkwargs")} {
		if !has(events, toolCall) {
			events = withListedTools(events, holder)
		}
	}
	if speaker == user && has(events, toolResult) {
		return without(events, user) // a text beside a tool's result is a remark on it, and no new request
	}
	return events
}

// contentEvents reads the text or the parts of one message. Texts that follow each other become one.
func contentEvents(content *datatree.Node, speaker role) (events []event) {
	parts := []*datatree.Node{content}
	if content.Kind == datatree.List {
		parts = content.Items
	}
	for _, part := range parts {
		for _, next := range partEvents(part, speaker) {
			last := len(events) - 1
			switch {
			case next.isEmpty():
			case last >= 0 && next.text != "" && events[last].role == next.role:
				events[last].text += "\n" + next.text
			default:
				events = append(events, next)
			}
		}
	}
	if len(events) == 0 {
		return says(speaker, "")
	}
	events[0].attached = slices.ContainsFunc(parts, isMedia)
	return events
}

func partEvents(part *datatree.Node, speaker role) []event {
	if part.Kind != datatree.Object {
		return says(speaker, part.Text)
	}
	if events := toolEvents(part); events != nil || isThought(part) {
		return events
	}
	if !isTextPart(part) && kindOf(part) != "" {
		return nil
	}
	text := field(part, "text", "content", "parts")
	if text.Kind == datatree.Object { // OpenAI's Assistants
		text = field(text, "value")
	}
	if isNull(text) {
		return nil
	}
	return contentEvents(text, speaker)
}

func isTextPart(node *datatree.Node) bool {
	return slices.Contains([]string{"text", "inputtext", "outputtext", "userprompt"}, kindOf(node))
}

func isThought(node *datatree.Node) bool {
	return kindOf(node) == "reasoning" || kindOf(node) == "thinking" || field(node, "thought").Text == "true"
}

var mediaKinds = []string{"image", "imageurl", "inputimage", "file", "inputfile", "filedata", "document", "audio", "inputaudio", "video", "binary", "blob", "inlinedata", "uri"}

// isMedia reports whether a part is an image or a file. Gemini and Bedrock name the kind in the key.
func isMedia(part *datatree.Node) bool {
	if kind := kindOf(part); kind != "" {
		return slices.Contains(mediaKinds, kind)
	}
	return field(part, mediaKinds...).Kind == datatree.Object
}
