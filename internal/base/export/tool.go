package export

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Formats name calls and results alike, in a part's type or in its key: tool_use, mcp_call, functionResponse.
var (
	namesCall   = regexp.MustCompile(`(call|tooluse|toolinvocation)$`)
	namesResult = regexp.MustCompile(`(tool|function|call)(result|output|response|return|error)$`)
	callKeys    = []string{"functioncall", "toolcall", "tooluse", "toolinvocation"}
	resultKeys  = []string{"functionresponse", "toolresult"}
)

// toolEvents reads a call, a result, or a call with its result. It returns nil for anything else.
func toolEvents(node *datatree.Node) []event {
	kind := kindOf(node)
	switch {
	case namesResult.MatchString(kind), kind == "retryprompt" && hasField(node, "toolname"):
		return []event{resultOf(node)}
	case field(node, callKeys...).Kind == datatree.Object:
		return callOf(field(node, callKeys...))
	case field(node, resultKeys...).Kind == datatree.Object:
		return []event{resultOf(field(node, resultKeys...))}
	case namesCall.MatchString(kind) && hasField(node, "id", "callid", "toolcallid", "name", "toolname"):
		return callOf(node)
	case hasField(node, "toolcallid") && hasField(node, "toolname", "state"), isFunctionCall(node):
		return callOf(node)
	}
	return nil
}

func isFunctionCall(node *datatree.Node) bool {
	return kindOf(node) == "function" && hasField(field(node, "function"), "arguments")
}

// definesTool reports whether a message's content describes a tool. Langfuse logs these among the tools' results.
func definesTool(content *datatree.Node) bool {
	content = Decoded(content)
	return kindOf(content) == "function" && hasField(field(content, "function"), "parameters", "description") || hasField(content, "inputschema") && hasField(content, "name")
}

// callsAsText reads content that is a list of calls as JSON, or returns nil.
func callsAsText(content *datatree.Node) (events []event) {
	for _, item := range Decoded(content).Items {
		if !isFunctionCall(item) {
			return nil
		}
		events = append(events, callOf(item)...)
	}
	return events
}

func idOf(node *datatree.Node) string {
	return field(node, "callid", "toolcallid", "tooluseid", "id").Text
}

func callOf(node *datatree.Node) []event {
	details := node
	if inner := field(node, "function", "custom"); inner.Kind == datatree.Object {
		details = inner
	}
	call := event{role: toolCall, id: idOf(node), tool: field(details, "toolname", "name").Text,
		arguments: string(Decoded(field(details, "arguments", "args", "input")).JSON())}
	if name, inType := strings.CutPrefix(field(node, "type").Text, "tool-"); inType && call.tool == "" {
		call.tool = name
	}
	// The result of a tool without a name is the provider's own, such as a generated image.
	if call.tool == "" || !hasField(node, "output", "result", "error", "errortext") {
		return []event{call}
	}
	result := resultOf(node)
	result.tool = call.tool
	return []event{call, result}
}

func resultOf(node *datatree.Node) event {
	return event{role: toolResult, id: idOf(node), tool: field(node, "toolname", "name").Text, failed: isFailure(node),
		result: field(node, "output", "result", "response", "toolresult", "content", "error", "errortext")}
}

// isFailure reports whether a result, or what is around it, is marked as an error.
func isFailure(node *datatree.Node) bool {
	problem, status := field(node, "error", "errortext", "iserror"), fold(field(node, "status", "state").Text)
	return problem.Text != "" && problem.Text != "false" || len(problem.Items) > 0 ||
		status == "error" || status == "failed" || strings.HasPrefix(kindOf(node), "error") || kindOf(node) == "retryprompt"
}

// withListedTools adds the calls and results that a message or a response lists beside its text.
func withListedTools(events []event, holder *datatree.Node) []event {
	var tools []event
	if call := field(holder, "functioncall"); call.Kind == datatree.Object {
		tools = callOf(call)
	}
	for _, call := range Decoded(field(holder, "toolcalls", "toolinvocations")).Items {
		tools = append(tools, callOf(call)...)
	}
	for _, result := range field(holder, "toolresults").Items {
		tools = append(tools, resultOf(result))
	}
	if has(tools, toolResult) { // the text was written after them
		return append(tools, events...)
	}
	return append(events, tools...)
}

// toolMessageEvents reads a message of a tool or a stranger.
func toolMessageEvents(message, content *datatree.Node, speaker role) (events []event) {
	if calls := callsAsText(content); calls != nil {
		return calls
	}
	whole := resultOf(message)
	whole.result = content
	if speaker == stranger {
		whole.tool = cmp.Or(whole.tool, field(message, "role").Text)
		if !hasField(message, "toolcallid") {
			whole.role = stranger
		}
	}
	for _, part := range content.Items {
		events = append(events, toolEvents(part)...)
	}
	if events = slices.DeleteFunc(events, func(e event) bool { return e.role != toolResult }); len(events) == 0 {
		return []event{whole}
	}
	for i := range events {
		events[i].id = cmp.Or(events[i].id, whole.id)
	}
	return events
}
