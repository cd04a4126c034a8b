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
	// htmlInstructions are those of the default host.
	htmlInstructions = "Answer with one complete HTML document. Keep all CSS and JavaScript inside it, and load nothing from the network."
)

// Messages returns what a model is sent for a request.
func Messages(generator scenarios.Generator, request Request) []llm.Message {
	template := generator.Template
	if template == "" && request.Data == nil {
		template = askPart + formPart
	} else if template == "" {
		template = askPart + dataPart + formPart
	}
	var data bytes.Buffer
	_ = json.Indent(&data, request.Data, "", "  ") // without data, {{data}} is empty
	var messages []llm.Message
	if generator.System != "" {
		messages = append(messages, llm.Message{Role: llm.System, Text: generator.System})
	}
	for _, earlier := range request.Messages {
		messages = append(messages, llm.Message{Role: llm.Role(earlier.Role), Text: earlier.Content})
	}
	return append(messages, llm.Message{Role: llm.User, Text: placeholder.Field.Fill(template, map[string]string{
		"prompt": request.Prompt, "data": data.String(), "id": request.ID, "run": strconv.Itoa(request.Run),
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
