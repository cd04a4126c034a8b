package llm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uiproof/uiproof/internal/making/llm"
	lt "github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/scenarios"
)

func TestStreamsOfEveryShape(t *testing.T) {
	usage := lt.Event(`{"choices":[],"usage":{"prompt_tokens":3,"completion_tokens":2}}`)
	whole := lt.Token("a\n") + lt.Token("é") + lt.End("stop") + usage + lt.Done
	for name, answer := range map[string]lt.Answer{
		"byte by byte":            lt.Events(strings.Split(strings.ReplaceAll(whole, "é", `\u00e9`), "")...),
		"CRLF and no space":       lt.Events(strings.NewReplacer("\n", "\r\n", "data: ", "data:").Replace(whole)),
		"comments and pings":      lt.Events("\xef\xbb\xbf\n: OPENROUTER PROCESSING\n\nevent: ping\ndata: still here\n\n", whole),
		"Azure's filter results":  lt.Events(lt.Event(`{"choices":[],"model":""}`), lt.Event(`{"choices":[{"content_filter_results":{}}]}`), whole),
		"data on several lines":   lt.Events(strings.ReplaceAll(whole, `"choices":`, "\"choices\":\ndata: ")),
		"no end of the last line": lt.Events(lt.Token("a\né"), lt.End("stop"), strings.TrimSpace(usage)),
		"usage in every chunk": lt.Events(lt.Event(`{"choices":[{"delta":{"content":"a\n"}}],"usage":{"prompt_tokens":3,"completion_tokens":1}}`),
			lt.Event(`{"choices":[{"delta":{"content":"é"},"finish_reason":"stop"}],"usage":{"prompt_tokens":3,"completion_tokens":2}}`), lt.Event(`{"usage":null}`)),
		"labelled as JSON": {Body: whole},
		"a hangup after the end": {Stream: func(send func(string)) {
			send(strings.TrimSuffix(whole, lt.Done))
			lt.Hangup()
		}},
	} {
		client, _ := open(t, "", scenarios.Service{}, always(answer))
		if got, err := client.Chat(t.Context(), hello); err != nil || got.Text != "a\né" || got.FinishReason != "stop" || got.InputTokens != 3 || got.OutputTokens != 2 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAKeySplitOverTokensIsHidden(t *testing.T) {
	client, _ := open(t, "openai", scenarios.Service{}, always(lt.Events(lt.Token(secret[:9]), lt.Token(secret[9:]), lt.End("stop"))))
	if got, err := client.Chat(t.Context(), hello); err != nil || got.Text != "[hidden]" {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestASlowStreamOutlivesTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := open(t, "", scenarios.Service{}, always(lt.Answer{Stream: func(send func(string)) {
			send(lt.Delta(`{"role":"assistant","content":""}`))
			for _, event := range []string{lt.Delta(`{"reasoning_content":"Hm."}`), lt.Token("a"), lt.Token("b"), lt.End("stop")} {
				time.Sleep(9 * time.Minute)
				send(event)
			}
		}}))
		if got, err := client.Chat(t.Context(), hello); err != nil || got.Text != "ab" || got.FirstToken != 9*time.Minute || got.Latency != 36*time.Minute {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestAStreamThatBreaksOffIsAnErrorAndIsPaidForOnce(t *testing.T) {
	then := func(events ...string) func(lt.Call, func(string)) {
		return func(_ lt.Call, send func(string)) { send(strings.Join(events, "")) }
	}
	for _, c := range []struct {
		want string
		end  func(lt.Call, func(string))
	}{
		{"broke off its answer: unexpected EOF", func(lt.Call, func(string)) { lt.Hangup() }},
		{"no finish reason", then()},
		{"no finish reason", then(lt.Done)},
		{"no finish reason", then(`data: {"choices":[{"delta":{"con`)},
		{"Overloaded", then(lt.Event(`{"error":{"code":529,"message":"Overloaded"}}`))},
		{"Overloaded", then("event: error\ndata: Overloaded\n\n")},
		{"Overloaded", then(`error: {"code":500,"message":"Overloaded"}` + "\n\n")},
		{"the stream is bad", then(lt.Event(`{"error":{"code":400,"message":"the stream is bad"}}`))},
		{"insufficient_system_resource", then(lt.End("insufficient_system_resource"), lt.Done)},
		{"OpenAI's format", then(lt.Event("<html>"), lt.End("stop"))},
		{"sent nothing more for 10m0s", func(call lt.Call, send func(string)) {
			for {
				select {
				case <-call.Context().Done():
					return
				case <-time.After(7 * time.Second):
					send(": still here\n\n" + lt.Delta(`{"content":""}`))
				}
			}
		}},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := budgeted(t, 4000, func(call lt.Call) lt.Answer {
				return lt.Answer{Stream: func(send func(string)) {
					send(lt.Token("<p>Half"))
					c.end(call, send)
				}}
			})
			got, err := client.Chat(t.Context(), hello)
			if said := fmt.Sprint(err); !strings.Contains(said, c.want) || !strings.Contains(said, "may have been billed") || got.Text != "" {
				t.Errorf("got %q, %v; want %q", got.Text, err, c.want)
			}
			if _, err := client.Chat(t.Context(), hello); !errors.Is(err, llm.ErrBudget) || len(server.Calls()) != 1 {
				t.Errorf("%s: %d calls, then %v", c.want, len(server.Calls()), err)
			}
		})
	}
}

// budgeted returns a client with the default retries and a budget of so many tokens.
func budgeted(t *testing.T, tokens int, answer func(lt.Call) lt.Answer) (*llm.Client, *lt.Server) {
	server := lt.StartInMemory(t, answer)
	client, err := llm.Open(t.Context(), scenarios.Service{BaseURL: server.URL, Model: "m"}, llm.NewBudget(scenarios.Budget{Tokens: tokens}))
	if err != nil {
		t.Fatal(err)
	}
	return client, server
}

func TestTheBudgetCountsWhatMayHaveBeenBilled(t *testing.T) {
	hangup := lt.Answer{Stream: func(func(string)) { lt.Hangup() }}
	for _, c := range []struct {
		name          string
		tokens        int
		first         lt.Answer
		calls, notes  int
		fails, spends bool
	}{
		{name: "a gateway's timeout", tokens: 4000, first: lt.Answer{Status: 524}, calls: 1, fails: true, spends: true},
		{name: "a hangup that spends it", tokens: 4000, first: hangup, calls: 1, fails: true, spends: true},
		{name: "a hangup that leaves a little", tokens: 4100, first: hangup, calls: 2, notes: 1, spends: true},
		{name: "an outage", tokens: 4000, first: lt.Answer{Status: 503}, calls: 2},
		{name: "an error before any token", tokens: 4000, first: lt.Events(lt.Event(`{"error":{"code":429,"message":"Slow down"}}`)), calls: 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := budgeted(t, c.tokens, func(call lt.Call) lt.Answer {
				return []lt.Answer{c.first, lt.Say("Hi")}[min(call.Number-1, 1)]
			})
			if got, err := client.Chat(t.Context(), hello); err != nil != c.fails || len(server.Calls()) != c.calls || len(got.Notes) != c.notes {
				t.Errorf("%s: got %+v in %d calls, %v", c.name, got, len(server.Calls()), err)
			}
			if _, err := client.Chat(t.Context(), hello); errors.Is(err, llm.ErrBudget) != c.spends {
				t.Errorf("%s: then %v", c.name, err)
			}
		})
	}
}

func TestACallThatItsCallerGivesUpIsCounted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	client, _ := budgeted(t, 4000, func(call lt.Call) lt.Answer {
		cancel()
		<-call.Context().Done()
		return lt.Answer{}
	})
	_, first := client.Chat(ctx, hello)
	if _, second := client.Chat(t.Context(), hello); !errors.Is(first, context.Canceled) || !errors.Is(second, llm.ErrBudget) {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestServersThatCannotStream(t *testing.T) {
	for _, c := range []struct {
		field    string
		refusal  lt.Answer
		sent     string
		streamed bool
	}{
		{"stream", lt.Answer{Status: 400, Body: `{"error":{"message":"Your organization must be verified to stream this model."}}`}, "messages model stream", false},
		{"stream", lt.Answer{Status: 501, Body: `Streaming is not implemented`}, "messages model stream", false},
		{"stream_options", lt.Answer{Status: 422, Body: `{"detail":[{"type":"extra_forbidden","loc":["body","stream_options"]}]}`}, "messages model stream", true},
	} {
		client, server := open(t, "", scenarios.Service{}, func(call lt.Call) lt.Answer {
			if value := string(call.Fields[c.field]); value != "" && value != "false" {
				return c.refusal
			}
			return lt.Say("Hi")
		})
		for range 2 {
			if got, err := client.Chat(t.Context(), hello); err != nil || got.Text != "Hi" || len(got.Dropped) > 0 || len(got.Notes) == 0 != c.streamed {
				t.Errorf("%s: got %+v, %v", c.refusal.Body, got, err)
			}
		}
		if calls := server.Calls(); len(calls) != 3 || sentKeys(calls[2]) != c.sent || string(calls[2].Fields["stream"]) != fmt.Sprint(c.streamed) {
			t.Errorf("%s: %d calls, the last with %s", c.refusal.Body, len(calls), calls[len(calls)-1].Fields)
		}
	}
}

func TestAWholeReplyHasNoTimeToTheFirstToken(t *testing.T) {
	answer := lt.Say("Hi")
	answer.Whole = true
	for _, stream := range []bool{true, false} {
		client, server := open(t, "", scenarios.Service{Calls: scenarios.Calls{Stream: &stream}}, always(answer))
		got, err := client.Chat(t.Context(), hello)
		if sent := server.Calls()[0].Fields; err != nil || got.Text != "Hi" || got.OutputTokens != 50 || got.FirstToken != 0 ||
			string(sent["stream"]) != fmt.Sprint(stream) || sent["stream_options"] != nil != stream {
			t.Errorf("sent %s, got %+v, %v", sent, got, err)
		}
	}
}

func TestAServicesOwnTokenLimitIsPointedOut(t *testing.T) {
	for maxTokens, notes := range map[int]int{0: 1, 50: 0} {
		client, _ := open(t, "anthropic", scenarios.Service{MaxTokens: maxTokens}, always(lt.Finish("<p>", "length")))
		if got, err := client.Chat(t.Context(), hello); err != nil || got.Text != "<p>" || len(got.Notes) != notes {
			t.Errorf("with max_tokens %d: got %+v, %v", maxTokens, got, err)
		}
	}
}
