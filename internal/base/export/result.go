package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// use is a call of a tool with its result. The log may lack either.
type use struct {
	call, answer event
	// calledAt and answeredAt count events from 1.
	calledAt, answeredAt int
}

func (u use) tool() string { return cmp.Or(u.answer.tool, u.call.tool, "result") }

// lastUses pairs the calls and results of the last turn that has any.
func lastUses(events []event) (uses []use) {
	newTurn := false
	for i, e := range events {
		newTurn = newTurn || e.role == user
		if e.role != toolCall && e.role != toolResult {
			continue
		}
		if newTurn && (e.role == toolCall || waiting(uses, e) < 0) {
			uses = nil
		}
		newTurn = false
		if e.role == toolCall {
			uses = append(uses, use{call: e, calledAt: i + 1})
		} else if at := waiting(uses, e); at >= 0 {
			uses[at].answer, uses[at].answeredAt = e, i+1
		} else {
			uses = append(uses, use{answer: e, answeredAt: i + 1})
		}
	}
	return uses
}

// waiting returns the index of the call that a result answers, or -1.
func waiting(uses []use, result event) int {
	if at := slices.IndexFunc(uses, func(u use) bool { return u.answeredAt == 0 && result.id != "" && u.call.id == result.id }); at >= 0 {
		return at
	}
	return slices.IndexFunc(uses, func(u use) bool { return u.answeredAt == 0 && (result.tool == "" || u.call.tool == result.tool) })
}

// repeatedBy reports whether the model saw a result and asked again: the same, or anything of a tool that had failed.
func (u use) repeatedBy(later use) bool {
	if u.answeredAt == 0 || later.calledAt < u.answeredAt || later.answeredAt == 0 || later.tool() != u.tool() {
		return false
	}
	return later.call.arguments == u.call.arguments || u.answer.failed || isFailure(Decoded(u.answer.result)) || isFailure(Decoded(unwrap(u.answer.result)))
}

// dataOf returns the one result, or several under their tools' names, or nil.
func dataOf(uses []use) (data *datatree.Node, doubts []Doubt, err error) {
	named := &datatree.Node{Kind: datatree.Object}
	for i, u := range uses {
		if slices.ContainsFunc(uses[i+1:], u.repeatedBy) {
			continue
		}
		if u.answeredAt == 0 || isNull(unwrap(u.answer.result)) {
			doubts = append(doubts, NoResult)
			continue
		}
		value, err := LoggedData(unwrap(u.answer.result))
		if err != nil {
			return nil, nil, fmt.Errorf("the result of the tool %q: %w", u.tool(), err)
		}
		doubts = append(doubts, DoubtsOn(value)...)
		name := u.tool()
		for n := 2; named.Get(name) != nil; n++ {
			name = fmt.Sprintf("%s_%d", u.tool(), n)
		}
		named.Add(name, value)
	}
	switch len(named.Items) {
	case 0:
		return nil, doubts, nil
	case 1:
		return named.Items[0], doubts, nil
	}
	return named, doubts, nil
}

// unwrap takes a tool's result out of the parts and envelopes that protocols put around it.
// It returns null if there is nothing that a page could show.
func unwrap(wrapped *datatree.Node) *datatree.Node {
	result := Decoded(wrapped)
	kind, inner := kindOf(result), field(result, "result", "output", "content")
	switch {
	case hasField(result, "structuredcontent"):
		return field(result, "structuredcontent")
	case len(result.Keys) == 2 && kind == "content" && hasField(result, "value"):
		return unwrap(field(result, "value"))
	case len(result.Keys) == 2 && slices.Contains([]string{"json", "text", "errorjson", "errortext"}, kind) && result.Get("value") != nil:
		return result.Get("value")
	case namesResult.MatchString(kind) && hasField(result, "callid", "toolcallid"):
		return unwrap(resultOf(result).result)
	case len(result.Keys) == 1 && Decoded(inner) != inner:
		return Decoded(inner)
	}
	parts := []*datatree.Node{result}
	if result.Kind == datatree.List {
		parts = result.Items
	} else if content := result.Get("content"); content != nil && !slices.ContainsFunc(result.Keys, isNoMCPKey) {
		parts = content.Items
	}
	// In JSON that a tool wrote itself, a part must name its type.
	return cmp.Or(valueOfParts(parts, wrapped == result), result)
}

func isNoMCPKey(key string) bool {
	return !slices.Contains([]string{"content", "iserror", "meta", "structuredcontent"}, fold(key))
}

// valueOfParts returns what some parts hold, as a list if several hold something. It returns nil if they are no parts.
func valueOfParts(parts []*datatree.Node, untyped bool) *datatree.Node {
	values := &datatree.Node{Kind: datatree.List}
	for _, part := range parts {
		switch value := field(part, "text", "json", "content"); {
		case isNull(value) && isBytes(part):
		case isTextPart(part) && !isNull(value) && len(part.Keys) <= 4 && !hasField(part, "title", "name"):
			values.Items = append(values.Items, Decoded(value))
		case untyped && len(part.Keys) == 1 && hasField(part, "text", "json"):
			values.Items = append(values.Items, Decoded(value))
		default:
			return nil
		}
	}
	switch {
	case len(parts) == 0:
		return nil
	case len(values.Items) == 0:
		return &datatree.Node{}
	case len(values.Items) == 1:
		return values.Items[0]
	}
	return values
}

// isBytes reports whether a part holds an image, a file or something encrypted, and is no record about one.
func isBytes(part *datatree.Node) bool {
	if hasField(part, "encryptedcontent") {
		return true
	}
	return isMedia(part) && !hasField(part, "title", "name", "id") && (len(part.Keys) == 1 || kindOf(part) != "" && hasField(part, "data", "source", "imageurl", "filedata"))
}
