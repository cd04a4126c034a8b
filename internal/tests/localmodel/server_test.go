//go:build localmodel

package localmodel

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/scenarios"
)

const installed = "../../../bin/local-model/"

// server is a running llama-server.
type server struct {
	origin  string
	process *exec.Cmd
	exited  chan struct{}
}

// serve runs the model until the test ends.
func serve(t *testing.T, flags ...string) *server {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &server{origin: "http://" + free.Addr().String(), exited: make(chan struct{})}
	s.process = exec.Command(installed+"env/bin/llama-server", append([]string{"--model", installed + "model.gguf", "--alias", "smollm2",
		"--host", "127.0.0.1", "--port", strconv.Itoa(free.Addr().(*net.TCPAddr).Port), "--threads", "1", "--parallel", "1", "--ctx-size", "4096"}, flags...)...)
	_ = free.Close()
	log := &subprocess.Log{Limit: 4000}
	s.process.Stdout, s.process.Stderr = log, log
	if err := s.process.Start(); err != nil {
		t.Fatalf(`%v; run "make test-model"`, err)
	}
	go func() {
		_ = s.process.Wait()
		close(s.exited)
	}()
	t.Cleanup(s.kill)
	if !s.await(func() bool { return s.get("/health", new(any)) }) {
		t.Fatalf("llama-server did not start:\n%s", log)
	}
	return s
}

func (s *server) kill() {
	_ = s.process.Process.Kill()
	<-s.exited
}

// await reports whether a condition came true while the server ran.
func (s *server) await(condition func() bool) bool {
	for !condition() {
		select {
		case <-s.exited:
			return false
		case <-time.After(20 * time.Millisecond):
		}
	}
	return true
}

func (s *server) get(path string, into any) bool {
	response, err := http.Get(s.origin + path)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(into) == nil
}

// isWriting reports whether the model is some tokens into a reply.
func (s *server) isWriting() bool {
	var slots []struct {
		Next []struct {
			Tokens int `json:"n_decoded"`
		} `json:"next_token"`
	}
	return s.get("/slots", &slots) && len(slots) > 0 && len(slots[0].Next) > 0 && slots[0].Next[0].Tokens > 10
}

// service returns settings with which the same request gets the same reply.
func (s *server) service(seed, maxTokens int) scenarios.Service {
	return scenarios.Service{BaseURL: s.origin + "/v1", Model: "smollm2", Temperature: new(0.7), MaxTokens: maxTokens,
		Extra: &scenarios.Extra{Body: map[string]json.RawMessage{"seed": fmt.Append(nil, seed), "cache_prompt": []byte("false")}}}
}
