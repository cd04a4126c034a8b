package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/making/remote"
)

// Request is a conversation for the model to continue.
type Request struct {
	Messages []Message
	// Schema asks for JSON of that shape. Keep it plain and strict, with no ranges, and check the
	// reply all the same: some services ignore it.
	Schema json.RawMessage
	Tools  []Tool
	// RequireTool asks for a tool call rather than text, where the service can be asked.
	RequireTool bool
}

// Reply is the model's answer.
type Reply struct {
	// Message can be appended to the conversation as it is.
	Message
	// Model is the name that the service answered with.
	Model string
	// FinishReason is "length" when the token limit cut the reply off.
	FinishReason string
	Usage
	// FirstToken is the part of Latency before the first token, or 0 if the reply was not streamed.
	Latency, FirstToken time.Duration
	Retries             int
	// Dropped names the parameters that the service refused, and that were left out.
	Dropped []string
	// Notes say what the user should know about the call.
	Notes []string
}

// Usage is what a call cost. It is zero when the service does not say.
type Usage struct {
	// OutputTokens includes reasoning.
	InputTokens, OutputTokens int
	// Cost is nil without prices.
	Cost *float64
}

// Chat returns the model's next message. An error wraps [ErrBudget], is that of ctx, or says what
// the service said; [remote.IsFatal] tells whether further calls are pointless. A reply that broke off
// is an error, and none of it is returned.
func (c *Client) Chat(ctx context.Context, request Request) (Reply, error) {
	if err := c.budget.admit(ctx); err != nil {
		return Reply{}, err
	}
	reply, err := c.negotiate(ctx, request)
	counted, input := reply.Usage, EstimateTokens(request.Messages...)
	if reply.Model != "" && counted.InputTokens+counted.OutputTokens == 0 && c.budget != nil {
		counted = c.priced(input, EstimateTokens(reply.Message))
		reply.Notes = append(reply.Notes, c.remote.Name+" reports no token counts, so the budget counts an estimate")
	}
	c.budget.settle(counted)
	if err != nil {
		return reply, explain(err, `check model and base_url; "uiproof models" lists the current ids`)
	}
	if limit := c.preset.SmallContext; limit > 0 && input+reply.OutputTokens > limit {
		reply.Notes = append(reply.Notes, fmt.Sprintf(
			"the call may not fit %s's default context of %d tokens, beyond which text is dropped; raise the server's context size", c.preset.Name, limit))
	}
	if reply.FinishReason == "length" && c.service.MaxTokens == 0 && c.extraBody[maxCompletionTokens] == nil {
		reply.Notes = append(reply.Notes, c.remote.Name+" cut the reply off at a limit of its own; set max_tokens to ask for more")
	}
	return reply, nil
}

// send makes one call, with its retries. A failed try that may have been billed goes to the budget at once.
func (c *Client) send(ctx context.Context, request Request, offer offer) (Reply, error) {
	body, err := c.body(request, offer.fields, slices.Contains(offer.tried, earlierReasoning))
	if err != nil {
		return Reply{}, err
	}
	var notes []string
	got := &completion{}
	answer, err := c.remote.Call(ctx, remote.Request{Method: http.MethodPost, URL: c.address("chat/completions", c.query), Header: c.header, Body: body,
		Read: func(body io.Reader, progress func()) error {
			got = &completion{}
			return c.read(got, body, progress)
		},
		Billed: func() bool {
			notes = []string{"a failed call to " + c.remote.Name + " may have been billed too, and is not in the run's tokens or cost"}
			return c.budget.charge(c.estimateLost(request, got.message(0)))
		}})
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{Message: got.message(len(request.Messages)), Model: cmp.Or(got.model, c.service.Model),
		FinishReason: got.finishReason(), Latency: answer.Latency, Retries: answer.Retries, Notes: notes}
	if got.streamed {
		reply.FirstToken = answer.FirstPart
	}
	reply.Text = secret.MaskPage(reply.Text, c.secrets...)
	// Gemini counts reasoning in the total alone.
	if output := max(got.usage.Completion, got.usage.Total-got.usage.Prompt); got.usage.Prompt+output > 0 {
		reply.Usage = c.priced(got.usage.Prompt, output)
	}
	switch {
	case got.refusal.Len() > 0:
		return reply, fmt.Errorf("%s refused: %.500s", reply.Model, secret.Mask(got.refusal.String(), c.remote.Secrets...))
	case strings.HasPrefix(reply.FinishReason, "content_filter"):
		return reply, fmt.Errorf("the content filter of %s stopped the reply", c.remote.Name)
	}
	return reply, nil
}

// unknownModel matches the words of services that answer 400, and not 404, to a model that they lack.
var unknownModel = regexp.MustCompile(`(?i)not a valid model|(?:invalid|unknown) model\b|model not exist|` +
	`\bmodel(?: \S+)? (?:does not exist|(?:was |is )?not found|has been (?:decommissioned|deprecated|retired))`)

// explain makes a failure fatal, and adds advice, if the model or the address is wrong.
func explain(err error, advice string) error {
	failure, ok := errors.AsType[*remote.Error](err)
	if ok && (failure.Status == http.StatusNotFound || failure.Status == http.StatusGone ||
		failure.Status == http.StatusBadRequest && unknownModel.MatchString(failure.Message)) {
		return &remote.Error{Status: failure.Status, Message: failure.Message + " (" + advice + ")", Fatal: true}
	}
	return err
}

func (c *Client) priced(input, output int) Usage {
	usage := Usage{InputTokens: input, OutputTokens: output}
	if price := c.service.Price; price != nil {
		usage.Cost = new((float64(input)*price.Input + float64(output)*price.Output) / 1e6)
	}
	return usage
}
