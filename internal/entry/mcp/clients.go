package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// habits are what a client does to a call that the protocol does not tell us of.
type habits struct {
	// timeout is when it gives up, progress or not. Zero is never.
	timeout time.Duration
	// prefersStructured is set if it shows its model nothing but the structured content, where there is one.
	prefersStructured bool
}

// knownClients has the defaults of clients, by the name that they give.
var knownClients = map[string]habits{
	"claude-code":      {prefersStructured: true},
	"codex-mcp-client": {prefersStructured: true, timeout: 300 * time.Second},
	"opencode":         {prefersStructured: true},
}

func (s *server) habitsOf(request *sdk.CallToolRequest) habits {
	var known habits
	if client := request.ClientInfo(); client != nil {
		known = knownClients[client.Name]
	}
	return habits{cmp.Or(s.given.timeout, known.timeout), s.given.prefersStructured || known.prefersStructured}
}

// overdue is the cause with which a call is stopped in time for its client.
type overdue struct{ timeout time.Duration }

func (o overdue) Error() string {
	return fmt.Sprintf(`the call was stopped so that it could answer within the client's %.0f s; ask for less at once, use the command line, `+
		`or raise the client's limit and give it to "uiproof mcp --client-timeout"`, o.timeout.Seconds())
}

func ifOverdue(ctx context.Context) []string {
	if cause, is := errors.AsType[overdue](context.Cause(ctx)); is {
		return []string{cause.Error()}
	}
	return nil
}

// limit leaves a fifth of the client's time for stopping the work and writing its result.
func (h habits) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if h.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, h.timeout*4/5, overdue{h.timeout})
}

// keepImages takes away structured content that would hide a result's images. Its text says the same.
func (h habits) keepImages(result *sdk.CallToolResult) {
	isImage := func(content sdk.Content) bool { _, is := content.(*sdk.ImageContent); return is }
	if h.prefersStructured && slices.ContainsFunc(result.Content, isImage) {
		result.StructuredContent = nil
	}
}

var asksForVariable = regexp.MustCompile(`\bset ([A-Z][A-Z0-9]*_[A-Z0-9_]+)\b`)

// variableAdvice adds to a message that asks for a variable, which the user may well have set.
func variableAdvice(messages ...string) []string {
	match := asksForVariable.FindStringSubmatch(strings.Join(messages, "\n"))
	if match == nil {
		return nil
	}
	return []string{fmt.Sprintf("an MCP client may pass on few of its own variables, so name %s in its settings for this server (in Codex, under env_vars)", match[1])}
}
