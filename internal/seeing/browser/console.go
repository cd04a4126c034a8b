package browser

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/capture"
)

// console gathers a page's messages, up to a limit for each level.
type console struct {
	messages []capture.Message
	counts   map[string]int
	cut      bool
	// rejections holds the place in messages of each exception, since a rejection can be taken back.
	rejections map[int]int
}

func (c *console) observe(event *cdp.Event, origin string) {
	switch event.Method {
	case "Runtime.exceptionThrown":
		details := decodeEvent[proto.RuntimeExceptionThrown](event).ExceptionDetails
		if details == nil {
			return
		}
		message := capture.Message{Level: "exception", URL: details.URL, Line: details.LineNumber + 1}
		message.Text, message.Stack = splitStack(describeException(details), details.StackTrace)
		if details.URL == "" {
			message.URL, message.Line = topFrame(details.StackTrace)
		}
		if c.add(message, origin) {
			c.rejections[details.ExceptionID] = len(c.messages) - 1
		}
	case "Runtime.exceptionRevoked":
		if i, ok := c.rejections[decodeEvent[proto.RuntimeExceptionRevoked](event).ExceptionID]; ok {
			c.messages[i].Level = "log"
		}
	case "Runtime.consoleAPICalled":
		call := decodeEvent[proto.RuntimeConsoleAPICalled](event)
		if told, ok := fromHost(call); ok {
			c.add(told, origin)
			return
		}
		message := capture.Message{Level: levelOf(string(call.Type))}
		for _, argument := range call.Args {
			message.Text = strings.TrimSpace(message.Text + " " + describe(argument))
		}
		message.Text, message.Stack = splitStack(message.Text, call.StackTrace)
		message.URL, message.Line = topFrame(call.StackTrace)
		c.add(message, origin)
	case "Log.entryAdded":
		entry := decodeEvent[proto.LogEntryAdded](event).Entry
		if entry == nil || entry.Level == proto.LogLogEntryLevelVerbose {
			return
		}
		// Failed requests are in the list of requests, and a worker is heard directly, with more detail.
		if strings.HasPrefix(entry.Text, "Failed to load resource") || entry.Source == proto.LogLogEntrySourceWorker {
			return
		}
		message := capture.Message{Level: levelOf(string(entry.Level)), Text: entry.Text, URL: entry.URL}
		if entry.LineNumber != nil {
			message.Line = *entry.LineNumber + 1
		}
		c.add(message, origin)
	}
}

// fromHost reads what the bridge of a page's host has sent.
func fromHost(call *proto.RuntimeConsoleAPICalled) (message capture.Message, ok bool) {
	if call.Type != proto.RuntimeConsoleAPICalledTypeDirxml || len(call.Args) != 2 {
		return message, false
	}
	message.Level, ok = strings.CutPrefix(describe(call.Args[0]), "uiproof:")
	message.Text = describe(call.Args[1])
	return message, ok && isOfHost(message)
}

func isOfHost(message capture.Message) bool {
	return message.Level == "host" || message.Level == "action"
}

var place = regexp.MustCompile(`https?://[^\s()]+:\d+:\d+`)

// splitStack takes the stack off an error's text. It lists where the error was made, and then where it was reported.
func splitStack(text string, reported *proto.RuntimeStackTrace) (message, stack string) {
	message, made, _ := strings.Cut(text, "\n    at ")
	places := place.FindAllString(made, maxStack)
	if reported != nil {
		for _, frame := range reported.CallFrames[:min(len(reported.CallFrames), maxStack)] {
			places = append(places, fmt.Sprintf("%s:%d:%d", frame.URL, frame.LineNumber+1, frame.ColumnNumber+1))
		}
	}
	return message, strings.Join(places, "\n")
}

var blobAddress = regexp.MustCompile(`blob:\S*/[0-9a-f-]{36}`)

func (c *console) add(message capture.Message, origin string) bool {
	if c.counts == nil {
		c.counts, c.rejections = map[string]int{}, map[int]int{}
	}
	c.counts[message.Level]++
	if c.counts[message.Level] > maxMessages {
		c.cut = true
		return false
	}
	// The origin and the address of a blob differ from one render to the next, and findings must not.
	message.Text = strings.ReplaceAll(blobAddress.ReplaceAllString(message.Text, "blob:"), origin, "")
	message.URL = blobAddress.ReplaceAllString(message.URL, "blob:")
	message.URL = strings.TrimPrefix(message.URL, origin)
	if message.URL == "/" {
		message.URL = ""
	}
	message.Stack = strings.ReplaceAll(blobAddress.ReplaceAllString(message.Stack, "blob:"), origin, "")
	if len(message.Text) > maxMessageLength && !isOfHost(message) || len(message.Text) > maxHostMessage {
		message.Text = strings.ToValidUTF8(message.Text[:maxMessageLength], "") + "…"
	}
	c.messages = append(c.messages, message)
	return true
}

func levelOf(kind string) string {
	switch kind {
	case "error", "assert":
		return "error"
	case "warning":
		return kind
	}
	return "log"
}

// topFrame returns the innermost place that is the page's own. Our wrappers have no URL.
func topFrame(stack *proto.RuntimeStackTrace) (url string, line int) {
	if stack != nil {
		for _, frame := range stack.CallFrames {
			if frame.URL != "" {
				return frame.URL, frame.LineNumber + 1
			}
		}
	}
	return "", 0
}

func describeException(details *proto.RuntimeExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	prefix := "Uncaught "
	if strings.Contains(details.Text, "(in promise)") {
		prefix = "Uncaught (in promise) "
	}
	return prefix + describe(details.Exception)
}

func describe(object *proto.RuntimeRemoteObject) string {
	switch {
	case object.Preview != nil && object.Description == "Object":
		var fields []string
		for _, property := range object.Preview.Properties {
			fields = append(fields, property.Name+": "+property.Value)
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case object.Description != "":
		return object.Description
	case object.Type == proto.RuntimeRemoteObjectTypeUndefined:
		return "undefined"
	case object.Value.Nil():
		return "null"
	}
	return object.Value.String()
}
