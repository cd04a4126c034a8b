// Package llmtest plays a model service on the loopback interface, for tests.
package llmtest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uiproof/uiproof/scenarios"
)

// Call is a request that the server got.
type Call struct {
	*http.Request
	// Number counts from 1.
	Number int
	// Fields are the top-level keys of the body.
	Fields map[string]json.RawMessage
	// Text is all the text of the messages, and Images all their images, in order.
	Text   string
	Images [][]byte
	// Time is when it arrived.
	Time time.Time
}

// Answer is what the server sends. A zero Status means 200.
type Answer struct {
	Status int
	Header map[string]string
	// Body is streamed if the call asks for that, and it is a chat completion with a finish reason.
	Body string
	// Whole sends Body as it is in any case.
	Whole bool
	// Stream, if not nil, writes the body. What it sends goes out at once.
	Stream func(send func(text string))
}

// Say returns a chat completion with a text, for 100 tokens in and 50 out.
func Say(text string) Answer { return Finish(text, "stop") }

// Finish is [Say] with a finish reason.
func Finish(text, reason string) Answer {
	body, _ := json.Marshal(map[string]any{"model": "test-model-2026", // plain values cannot fail
		"choices": []any{map[string]any{"finish_reason": reason, "message": map[string]string{"role": "assistant", "content": text}}},
		"usage":   map[string]int{"prompt_tokens": 100, "completion_tokens": 50, "total_tokens": 150}})
	return Answer{Body: string(body)}
}

// Server is a model service.
type Server struct {
	// URL is its base URL.
	URL string

	mu    sync.Mutex
	calls []Call
}

// Start runs a server until the test ends. The function is called from several goroutines at once.
func Start(t testing.TB, answer func(Call) Answer) *Server {
	s := &Server{}
	server := httptest.NewServer(s.handler(answer))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

func (s *Server) handler(answer func(Call) Answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		call := read(r)
		s.mu.Lock()
		call.Number = len(s.calls) + 1
		s.calls = append(s.calls, call)
		s.mu.Unlock()
		reply := answer(call).streamedFor(call)
		w.Header().Set("Content-Type", "application/json")
		if reply.Stream != nil {
			w.Header().Set("Content-Type", "text/event-stream")
		}
		for name, value := range reply.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(max(reply.Status, http.StatusOK))
		if reply.Stream == nil {
			_, _ = io.WriteString(w, reply.Body)
			return
		}
		reply.Stream(func(text string) {
			_, _ = io.WriteString(w, text)
			_ = http.NewResponseController(w).Flush()
		})
	}
}

// Service returns settings that call the server with no key and no retries.
func (s *Server) Service() scenarios.Service {
	return scenarios.Service{BaseURL: s.URL, Model: "test-model", Calls: scenarios.Calls{Retries: new(0)}}
}

// Calls returns the requests so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// read takes from a request whatever it has; tests assert on the rest.
func read(r *http.Request) Call {
	call := Call{Request: r, Time: time.Now()}
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &call.Fields)
	var messages []struct{ Content json.RawMessage }
	_ = json.Unmarshal(call.Fields["messages"], &messages)
	for _, message := range messages {
		parts := make([]struct {
			Text  string
			Image struct{ URL string } `json:"image_url"`
		}, 1)
		if bytes.HasPrefix(message.Content, []byte("[")) {
			_ = json.Unmarshal(message.Content, &parts)
		} else {
			_ = json.Unmarshal(message.Content, &parts[0].Text)
		}
		for _, part := range parts {
			if _, encoded, ok := strings.Cut(part.Image.URL, ";base64,"); ok {
				image, _ := base64.StdEncoding.DecodeString(encoded)
				call.Images = append(call.Images, image)
			} else {
				call.Text += part.Text + "\n"
			}
		}
	}
	return call
}
