package remote_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/internal/making/remote"
)

func call(ctx context.Context, client *remote.Client, address string) (remote.Answer, error) {
	return client.Call(ctx, remote.Request{Method: http.MethodPost, URL: address, Header: http.Header{}, Body: []byte("{}")})
}

func newClient(retries int) *remote.Client {
	return &remote.Client{Name: "server", Timeout: time.Minute, Retries: retries}
}

func TestRetryAfterHoldsOtherCallsBack(t *testing.T) {
	server := llmtest.Start(t, func(llmtest.Call) llmtest.Answer {
		return llmtest.Answer{Status: 429, Header: map[string]string{"Retry-After": "200"}}
	})
	client := newClient(0)
	_, _ = call(t.Context(), client, server.URL)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := call(ctx, client, server.URL); !errors.Is(err, context.DeadlineExceeded) || len(server.Calls()) != 1 {
		t.Errorf("%d calls, %v", len(server.Calls()), err)
	}
}

func TestAFatalErrorEndsAllCalls(t *testing.T) {
	for _, answer := range []llmtest.Answer{{Status: 401}, {Status: 429, Header: map[string]string{"Retry-After": "86400"}}} {
		server, client := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return answer }), newClient(5)
		_, first := call(t.Context(), client, server.URL)
		var others sync.WaitGroup
		for range 8 {
			others.Go(func() {
				if _, err := call(t.Context(), client, server.URL); !remote.IsFatal(err) || err.Error() != first.Error() {
					t.Errorf("got %v after %v", err, first)
				}
			})
		}
		if others.Wait(); len(server.Calls()) != 1 {
			t.Errorf("%d calls after %v", len(server.Calls()), first)
		}
	}
}

func TestLimits(t *testing.T) {
	elsewhere := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Answer{} })
	for want, answer := range map[string]func(llmtest.Call) llmtest.Answer{
		"did not answer within": func(c llmtest.Call) llmtest.Answer { <-c.Context().Done(); return llmtest.Answer{} },
		"limit of 32 MiB":       func(llmtest.Call) llmtest.Answer { return llmtest.Answer{Body: strings.Repeat("a", 33<<20)} },
		"307 Temporary Redirect: " + elsewhere.URL: func(llmtest.Call) llmtest.Answer {
			return llmtest.Answer{Status: 307, Header: map[string]string{"Location": elsewhere.URL}}
		},
	} {
		server, client := llmtest.Start(t, answer), newClient(3)
		if strings.HasSuffix(want, "within") {
			client.Timeout = 200 * time.Millisecond
		}
		if _, err := call(t.Context(), client, server.URL); err == nil || !strings.Contains(err.Error(), want) || len(server.Calls()) > 1 {
			t.Errorf("want %q, got %v in %d calls", want, err, len(server.Calls()))
		}
	}
	if len(elsewhere.Calls()) > 0 {
		t.Error("a redirect to another origin was followed")
	}
}

func TestADroppedConnectionIsTriedOnceMore(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	_, err := call(t.Context(), newClient(4), server.URL+"?token=in-the-query")
	if err == nil || !strings.Contains(err.Error(), "tried 2 times") || strings.Contains(err.Error(), "in-the-query") || remote.IsFatal(err) {
		t.Errorf("got %v", err)
	}
}
