package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	pollInterval = 25 * time.Millisecond
	// maxLog is how much of the end of a command's output is kept.
	maxLog = 4 << 20
)

// server is the configured start command.
type server struct {
	command *exec.Cmd
	output  subprocess.Log
	// group is nil until the command runs.
	group *subprocess.Group
}

func newServer(config *scenarios.Config, address string) (*server, error) {
	_, port := hostAndPort(address)
	var words []string
	for _, word := range config.App.Start {
		words = append(words, strings.ReplaceAll(word, "{{port}}", port))
	}
	command, err := subprocess.Command(config.Dir, words)
	if err != nil {
		return nil, fmt.Errorf("app.start: %w", err)
	}
	command.Env = append(command.Environ(), "PORT="+port)
	return &server{command: command, output: subprocess.Log{Limit: maxLog}}, nil
}

// withFreePort adds a port that is free to a scheme and a host.
func withFreePort(address string) (string, error) {
	host, _ := hostAndPort(address)
	if net.ParseIP(host) == nil {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return "", fmt.Errorf("no free port was found: %w", err)
	}
	defer listener.Close()
	return fmt.Sprintf("%s:%d", address, listener.Addr().(*net.TCPAddr).Port), nil
}

// start runs the start command and probes until the app answers.
func (a *App) start(ctx context.Context, address string) (served results.Commit, err error) {
	// Whatever holds the port may be another checkout's app, and is not ours to test or to end.
	if connection, err := dial(ctx, "tcp", net.JoinHostPort(hostAndPort(a.Origin))); err == nil {
		_ = connection.Close()
		return served, fmt.Errorf("something already listens at %s, so app.start was not run; stop it, test it with --url %[1]s, or use port 0 in app.url", a.Origin)
	}
	s := a.server
	if s.group, err = subprocess.Start(s.command, &s.output, &s.output); err != nil {
		return served, fmt.Errorf("app.start could not be run: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, a.Settings.StartTimeout)
	defer cancel()
	last := errors.New("it gave no answer")
	for exited := s.group.Exited; ; {
		if served, err = a.probe(ctx, address); err == nil {
			return served, nil
		} else if untrusted(err) {
			return served, fmt.Errorf("%w; %s", err, a.recovery(err))
		} else if ctx.Err() == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return served, fmt.Errorf("app.start was not ready within %v: %w%s; check app.url, or raise app.start_timeout", a.Settings.StartTimeout, last, a.lastLines(&s.output))
		case <-exited:
			// A command that succeeds may have left its server running.
			exited = nil
			if s.group.Err != nil {
				s.group.Stop()
				return served, fmt.Errorf("app.start ended with %w before the app answered%s", s.group.Err, a.lastLines(&s.output))
			}
		case <-time.After(pollInterval):
		}
	}
}

// stop ends the command and its children, and returns what they printed.
func (s *server) stop() string {
	if s.group != nil {
		s.group.Stop()
	}
	return s.output.String()
}

// lastLines quotes the end of a log for an error message.
func (a *App) lastLines(output *subprocess.Log) string {
	lines := strings.FieldsFunc(a.Mask(output.String()), func(r rune) bool { return r == '\n' || r == '\r' })
	lines = lines[max(0, len(lines)-3):]
	if len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf(" (it last printed: %s)", plain.Clip(strings.Join(lines, " | "), 400))
}
