package remote_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/internal/making/remote"
)

// These tests run on a fake clock, which starts at this time.
var start = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

type header = map[string]string

func TestARetryWaitsAsLongAsAsked(t *testing.T) {
	const wait = 2 * time.Minute
	then := start.Add(wait)
	for name, refusal := range map[string]llmtest.Answer{
		"seconds":               {Status: 429, Header: header{"Retry-After": "120"}},
		"milliseconds":          {Status: 429, Header: header{"Retry-After-Ms": "120000", "Retry-After": "1"}},
		"a date":                {Status: 503, Header: header{"Retry-After": then.Format(http.TimeFormat)}},
		"a reset in seconds":    {Status: 429, Header: header{"X-RateLimit-Reset": "120"}},
		"Gemini's body":         {Status: 429, Body: `[{"error":{"message":"You exceeded your current quota","details":[{"retryDelay": "120s"}]}}]`},
		"OpenRouter's credit":   {Status: 402, Header: header{"Retry-After": "120"}, Body: `{"error":{"metadata":{"reason":"in_flight_budget_exhausted"}}}`},
		"OpenRouter's metadata": {Status: 429, Body: `{"error":{"metadata":{"headers":{"X-RateLimit-Remaining":"0","X-RateLimit-Reset":"120"}}}}`},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := llmtest.StartInMemory(t, func(c llmtest.Call) llmtest.Answer { return []llmtest.Answer{refusal, {Body: "ok"}}[c.Number-1] })
			answer, err := call(t.Context(), newClient(1), server.URL)
			if err != nil || answer.Retries != 1 || !server.Calls()[1].Time.Equal(then) {
				t.Errorf("%s: %d retries in %v: %v", name, answer.Retries, time.Since(start), err)
			}
		})
	}
}

func TestAResetAsAUnixTime(t *testing.T) {
	for name, format := range map[string]func(time.Time) int64{"seconds": time.Time.Unix, "milliseconds": time.Time.UnixMilli} {
		for wait, fatal := range map[time.Duration]bool{2 * time.Minute: false, 9 * time.Hour: true} {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(25 * 365 * 24 * time.Hour) // until Unix times have today's number of digits
				then := time.Now().Add(wait)
				refusal := llmtest.Answer{Status: 429, Header: header{"X-RateLimit-Reset": fmt.Sprint(format(then))}}
				server := llmtest.StartInMemory(t, func(c llmtest.Call) llmtest.Answer { return []llmtest.Answer{refusal, {Body: "ok"}}[c.Number-1] })
				if _, err := call(t.Context(), newClient(1), server.URL); remote.IsFatal(err) != fatal || !fatal && (err != nil || !time.Now().Equal(then)) {
					t.Errorf("%v in %s: %v, %v early", wait, name, err, time.Until(then))
				}
			})
		}
	}
}

func TestTheResetOfAnotherLimitIsIgnored(t *testing.T) {
	for _, refusal := range []llmtest.Answer{
		{Status: 503, Header: header{"X-RateLimit-Reset": "86400"}},
		{Status: 429, Header: header{"X-RateLimit-Reset": "86400", "X-RateLimit-Remaining": "41"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := llmtest.StartInMemory(t, func(c llmtest.Call) llmtest.Answer { return []llmtest.Answer{refusal, {Body: "ok"}}[c.Number-1] })
			if _, err := call(t.Context(), newClient(1), server.URL); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTheDefaultRetriesOutlastALimitPerMinute(t *testing.T) {
	for _, hint := range []header{nil, {"Retry-After": "1"}} {
		synctest.Test(t, func(t *testing.T) {
			server := llmtest.StartInMemory(t, func(llmtest.Call) llmtest.Answer {
				if time.Since(start) < time.Minute {
					return llmtest.Answer{Status: 429, Header: hint}
				}
				return llmtest.Answer{Body: "ok"}
			})
			if _, err := call(t.Context(), newClient(4), server.URL); err != nil {
				t.Errorf("with %v: %v", hint, err)
			}
		})
	}
}

func TestWhatMayBeBilledIsNotRepeatedBlindly(t *testing.T) {
	for _, c := range []struct {
		name, method  string
		after         time.Duration
		answer        llmtest.Answer
		calls, billed int
	}{
		{"a quick outage", "POST", 0, llmtest.Answer{Status: 502}, 5, 0},
		{"a slow rate limit", "POST", 40 * time.Second, llmtest.Answer{Status: 429}, 5, 0},
		{"a slow outage", "POST", 40 * time.Second, llmtest.Answer{Status: 502}, 2, 2},
		{"a lost connection", "POST", 0, llmtest.Answer{Stream: func(func(string)) { llmtest.Hangup() }}, 2, 2},
		{"a gateway's timeout", "POST", 0, llmtest.Answer{Status: 504}, 1, 1},
		{"Cloudflare's timeout", "POST", 0, llmtest.Answer{Status: 524}, 1, 1},
		{"our timeout", "POST", time.Hour, llmtest.Answer{}, 1, 1},
		{"a server that says not to", "POST", 0, llmtest.Answer{Status: 500, Header: header{"X-Should-Retry": "false"}}, 1, 0},
		{"a free call", "GET", 40 * time.Second, llmtest.Answer{Status: 502}, 5, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := llmtest.StartInMemory(t, func(call llmtest.Call) llmtest.Answer {
				select {
				case <-time.After(c.after):
				case <-call.Context().Done():
				}
				return c.answer
			})
			billed := 0
			_, err := newClient(4).Call(t.Context(), remote.Request{Method: c.method, URL: server.URL, Header: http.Header{}, Billed: func() bool {
				billed++
				return true
			}})
			if err == nil || len(server.Calls()) != c.calls || billed != c.billed || strings.Contains(err.Error(), "may have been billed") != (billed > 0) {
				t.Errorf("%s: %d calls, %d of them billed: %v", c.name, len(server.Calls()), billed, err)
			}
		})
	}
}
