package generate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/base/placeholder"
	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// The default template, in parts. docs/generators.md quotes it.
const (
	askPart  = "{{prompt}}\n\n"
	dataPart = "Use this data, and invent none:\n\n{{data}}\n\n"
	formPart = "{{instructions}}"
	// These end a turn, and stand around the feedback of a repair.
	turnPart   = "Answer again in full, in the same form."
	repairPart = "We rendered your answer and checked it. It has these faults:\n\n{{feedback}}\n\nFix them, and keep the rest as it is. " + turnPart
	// htmlInstructions are those of the default host.
	htmlInstructions = "Answer with one complete HTML document. Keep all CSS and JavaScript inside it, and load nothing from the network."
)

// Messages returns what a model is sent for a request.
func Messages(generator scenarios.Generator, request Request) []llm.Message {
	if request.Chat == nil {
		return opening(generator, request)
	}
	messages := opening(generator, request.Chat.Opening)
	for _, next := range request.Chat.Later {
		template := askPart + turnPart
		if next.Feedback != "" {
			template = repairPart
		} else if next.Data != nil {
			template = askPart + dataPart + turnPart
		}
		asked := placeholder.Field.Fill(template, map[string]string{"prompt": next.Prompt, "data": indented(next.Data), "feedback": next.Feedback})
		// Services refuse a message with no text.
		messages = append(messages, llm.Message{Role: llm.Assistant, Text: cmp.Or(next.Output, "(no output)")}, llm.Message{Role: llm.User, Text: asked})
	}
	return messages
}

func indented(data json.RawMessage) string {
	var text bytes.Buffer
	_ = json.Indent(&text, data, "", "  ") // without data, it stays empty
	return text.String()
}

func opening(generator scenarios.Generator, request Request) []llm.Message {
	template := generator.Template
	if template == "" && request.Data == nil {
		template = askPart + formPart
	} else if template == "" {
		template = askPart + dataPart + formPart
	}
	var messages []llm.Message
	if generator.System != "" {
		messages = append(messages, llm.Message{Role: llm.System, Text: generator.System})
	}
	for _, earlier := range request.Messages {
		messages = append(messages, llm.Message{Role: llm.Role(earlier.Role), Text: earlier.Content})
	}
	return append(messages, llm.Message{Role: llm.User, Text: placeholder.Field.Fill(template, map[string]string{
		"prompt": request.Prompt, "data": indented(request.Data), "id": request.ID, "run": strconv.Itoa(request.Run),
		"instructions": cmp.Or(request.Instructions, htmlInstructions)})})
}

func openModel(ctx context.Context, generator scenarios.Generator, budget *llm.Budget) (Func, error) {
	client, err := llm.Open(ctx, generator.Service, budget)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, request Request) (Output, error) {
		reply, err := client.Chat(ctx, llm.Request{Messages: Messages(generator, request)})
		if reply.Model == "" {
			return Output{}, err
		}
		// At the token limit, an empty reply is a page that was cut off.
		if err == nil && strings.TrimSpace(reply.Text) == "" && reply.FinishReason != "length" {
			err = fmt.Errorf("%s answered with no content (finish reason %q)", reply.Model, reply.FinishReason)
		}
		// A refusal is an error, and is billed all the same.
		return Output{Text: reply.Text, Notes: reply.Notes, Generation: &results.Generation{
			Model: reply.Model, LatencyMS: reply.Latency.Milliseconds(), InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens,
			FirstTokenMS: int64(math.Ceil(reply.FirstToken.Seconds() * 1000)),
			FinishReason: reply.FinishReason, Cost: reply.Cost, Retries: reply.Retries, Dropped: reply.Dropped}}, err
	}, nil
}
