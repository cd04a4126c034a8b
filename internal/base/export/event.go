package export

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// event is one thing that happened in a chat, whichever format logged it.
type event struct {
	role role
	text string
	// attached is set for a message that also had an image or a file.
	attached bool
	// id, tool and arguments tell a call, as far as the log has them.
	id, tool, arguments string
	result              *datatree.Node
	failed              bool
}

type role string

const (
	nobody     role = ""
	user       role = "user"
	assistant  role = "assistant"
	toolCall   role = "call"
	toolResult role = "result"
	// aside is what we know and have no use for: instructions, reasoning, or the definition of a tool.
	aside role = "aside"
	// stranger is a message with an unknown role, which may be the name of a tool.
	stranger role = "stranger"
)

func has(events []event, roles ...role) bool {
	return slices.ContainsFunc(events, func(e event) bool { return slices.Contains(roles, e.role) })
}

func without(events []event, unwanted role) []event {
	return slices.DeleteFunc(events, func(e event) bool { return e.role == unwanted })
}

func (e event) isEmpty() bool { return e.text == "" && e.role != toolCall && e.role != toolResult }

func allEmpty(events []event) bool {
	return !slices.ContainsFunc(events, func(e event) bool { return !e.isEmpty() })
}

func says(speaker role, text string) []event {
	if speaker == nobody {
		return nil
	}
	if strings.TrimSpace(text) == "" {
		text = ""
	}
	return []event{{role: speaker, text: text}}
}

// fold makes one name of toolCallId, tool_call_id and tool-call-id.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// field returns the value of the first of some folded keys that has one, or null.
func field(node *datatree.Node, names ...string) *datatree.Node {
	found, rank := &datatree.Node{}, len(names)
	for i, key := range node.Keys {
		if at := slices.Index(names[:rank], fold(key)); at >= 0 && !isNull(node.Items[i]) {
			found, rank = node.Items[i], at
		}
	}
	return found
}

func hasField(node *datatree.Node, names ...string) bool { return !isNull(field(node, names...)) }

// kindOf returns the folded type of a part or an item.
func kindOf(node *datatree.Node) string { return fold(field(node, "type", "partkind").Text) }
