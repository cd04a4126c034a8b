package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/remote"
)

// The optional parameters.
const (
	temperature         = "temperature"
	maxTokens           = "max_tokens"
	maxCompletionTokens = "max_completion_tokens"
	responseFormat      = "response_format"
	toolChoice          = "tool_choice"
	stream              = "stream"
	streamOptions       = "stream_options"
	reasoningEffort     = "reasoning_effort"
)

// What a service can refuse besides a parameter.
const (
	reasoningWithTools = "reasoning with tools"
	earlierReasoning   = "earlier reasoning"
)

// refusable lists what a call can go without, and how a refusal names it. The first that matches is blamed.
var refusable = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{reasoningWithTools, regexp.MustCompile(`reasoning_effort to \W?none`)},
	{temperature, regexp.MustCompile(temperature)},
	{maxCompletionTokens, regexp.MustCompile(maxCompletionTokens)},
	{maxTokens, regexp.MustCompile(maxTokens)},
	{responseFormat, regexp.MustCompile(`response_format|json_schema`)},
	{toolChoice, regexp.MustCompile(toolChoice)},
	{earlierReasoning, regexp.MustCompile(`\breasoning(?:_content|_details)?\b`)},
	{streamOptions, regexp.MustCompile(`stream_options|include_usage`)},
	{stream, regexp.MustCompile(`\bstream(?:ing)?\b`)},
}

var otherName = map[string]string{maxTokens: maxCompletionTokens, maxCompletionTokens: maxTokens}

// offer is a request in the form that the service has not refused yet.
type offer struct {
	fields object
	// tried lists the entries of [refusable] that are in it.
	tried []string
	// dropped names the settings that were wanted and are left out.
	dropped []string
	notes   []string
}

// negotiate sends the request, and again without each optional part that a refusal names. What it
// learns is kept once a call has succeeded.
func (c *Client) negotiate(ctx context.Context, request Request) (Reply, error) {
	c.mu.Lock()
	refused := slices.Clone(c.refused)
	c.mu.Unlock()
	for {
		offer := c.offer(request, refused)
		reply, err := c.send(ctx, request, offer)
		if err == nil {
			c.mu.Lock()
			if len(refused) > len(c.refused) {
				c.refused = refused
			}
			c.mu.Unlock()
			reply.Dropped, reply.Notes = offer.dropped, append(reply.Notes, offer.notes...)
			return reply, nil
		}
		name := blamed(err, offer.tried)
		if name == "" {
			return reply, err
		}
		refused = append(refused, name)
		// A refused limit is tried under its other name only if the service points to that.
		if other := otherName[name]; other != "" && !strings.Contains(err.Error(), other) {
			refused = append(refused, other)
		}
	}
}

func (c *Client) offer(request Request, refused []string) offer {
	o := offer{fields: object{}}
	note := func(format string, args ...any) {
		o.notes = append(o.notes, c.service.Model+" "+fmt.Sprintf(format, args...))
	}
	// put reports whether a field is sent. One that the user gave is not ours to drop.
	put := func(name string, value any) bool {
		if c.extraBody[name] == nil && !slices.Contains(refused, name) {
			o.fields[name], o.tried = value, append(o.tried, name)
		}
		return c.extraBody[name] != nil || o.fields[name] != nil
	}
	want := func(name string, value any) {
		if !put(name, value) {
			o.dropped = append(o.dropped, name)
		}
	}
	if c.service.Temperature != nil {
		want(temperature, *c.service.Temperature)
	}
	limit := maxTokens
	if c.preset.CompletionTokens {
		limit = maxCompletionTokens
	}
	if most := c.service.MaxTokens; most > 0 && !put(limit, most) && !put(otherName[limit], most) {
		o.dropped = append(o.dropped, maxTokens)
	}
	if request.Schema != nil {
		want(responseFormat, object{"type": "json_schema", "json_schema": object{"name": "answer", "schema": request.Schema, "strict": true}})
	}
	if request.RequireTool && !c.preset.NoToolChoice {
		want(toolChoice, "required")
	}
	if len(o.dropped) > 0 {
		note("refused %s, and was called without", strings.Join(o.dropped, " and "))
	}
	switch {
	case c.service.Stream != nil && !*c.service.Stream:
	case put(stream, true):
		put(streamOptions, object{"include_usage": true})
	default:
		note("refused to stream, so timeout bounds each whole call")
	}
	switch {
	case len(request.Tools) == 0 || c.extraBody[reasoningEffort] != nil:
	case slices.Contains(refused, reasoningWithTools):
		o.fields[reasoningEffort] = "none"
		note(`takes tools only without reasoning, and was called with reasoning_effort "none"`)
	default:
		o.tried = append(o.tried, reasoningWithTools)
	}
	if !slices.Contains(refused, earlierReasoning) && slices.ContainsFunc(request.Messages, func(m Message) bool { return m.reasoning.present() }) {
		o.tried = append(o.tried, earlierReasoning)
	}
	return o
}

// refusals are the statuses that refuse a part of a request. OpenRouter answers 404 if no provider of a model takes it.
var refusals = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity, http.StatusNotImplemented}

// blamed returns the one among the things tried that a refusal names, if any.
func blamed(err error, tried []string) string {
	failure, ok := errors.AsType[*remote.Error](err)
	if !ok || failure.Fatal || failure.Billed || !slices.Contains(refusals, failure.Status) {
		return ""
	}
	for _, part := range refusable {
		if slices.Contains(tried, part.name) && part.pattern.MatchString(strings.ToLower(failure.Message)) {
			return part.name
		}
	}
	return ""
}
