package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/plain"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	pollInterval = 25 * time.Millisecond
	// grace is how long a command has to end by itself once it is asked to.
	grace = 3 * time.Second
)

// server is the configured start command.
type server struct {
	command *exec.Cmd
	output  log
	// group is nil until the command runs.
	group *group
}

// program prepares a configured command, to run in the config's folder and with no shell.
func program(config *scenarios.Config, key string, words []string) (*exec.Cmd, error) {
	name, err := words[0], error(nil)
	if filepath.Base(name) != name {
		name, err = filepath.Abs(config.Resolve(name))
	}
	command := exec.Command(name, words[1:]...)
	if _, missing := exec.LookPath(name); err != nil || missing != nil {
		return nil, fmt.Errorf(`%s: %w; no shell is used, so list the program and each argument, such as ["npm", "run", "dev"]`, key, errors.Join(err, missing))
	}
	command.Dir = config.Dir
	return command, nil
}

func newServer(config *scenarios.Config, address string) (*server, error) {
	_, port := hostAndPort(address)
	var words []string
	for _, word := range config.App.Start {
		words = append(words, strings.ReplaceAll(word, "{{port}}", port))
	}
	command, err := program(config, "app.start", words)
	if err != nil {
		return nil, err
	}
	command.Env = append(command.Environ(), "PORT="+port)
	return &server{command: command}, nil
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
	if s.group, err = startGroup(s.command, &s.output, &s.output); err != nil {
		return served, fmt.Errorf("app.start could not be run: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, a.Settings.StartTimeout)
	defer cancel()
	last := errors.New("it gave no answer")
	for exited := s.group.exited; ; {
		if served, err = a.probe(ctx, address); err == nil {
			return served, nil
		} else if untrusted(err) {
			return served, fmt.Errorf("%w; %s", err, recovery(err))
		} else if ctx.Err() == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return served, fmt.Errorf("app.start was not ready within %v: %w%s; check app.url, or raise app.start_timeout", a.Settings.StartTimeout, last, a.lastLines(&s.output))
		case <-exited:
			// A command that succeeds may have left its server running.
			if exited = nil; s.group.err != nil {
				s.group.stop()
				return served, fmt.Errorf("app.start ended with %w before the app answered%s", s.group.err, a.lastLines(&s.output))
			}
		case <-time.After(pollInterval):
		}
	}
}

// stop ends the command and its children, and returns what they printed.
func (s *server) stop() string {
	if s.group != nil {
		s.group.stop()
	}
	return s.output.String()
}

// group is a running command with the processes that it starts.
type group struct {
	members
	// exited is closed when the command itself has ended, and err then says how.
	exited  chan struct{}
	err     error
	readers sync.WaitGroup
	pipes   []*os.File
	once    sync.Once
}

// startGroup reads the output through pipes of its own, which children may outlive the command on.
func startGroup(command *exec.Cmd, stdout, stderr *log) (g *group, err error) {
	g = &group{exited: make(chan struct{})}
	ends := map[*log]*os.File{stdout: nil, stderr: nil}
	for output := range ends {
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer writer.Close()
		ends[output], g.pipes = writer, append(g.pipes, reader)
		g.readers.Go(func() {
			_, _ = reader.WriteTo(output) // an error only ends the log
			_ = reader.Close()
		})
	}
	command.Stdout, command.Stderr = ends[stdout], ends[stderr]
	if err := g.start(command); err != nil {
		return nil, err
	}
	go func() {
		g.err = command.Wait()
		g.reaped()
		close(g.exited)
	}()
	return g, nil
}

// stop asks the group to end, kills what is left of it after the grace period, and reads its last words.
func (g *group) stop() {
	g.once.Do(func() {
		g.interrupt()
		read := make(chan struct{})
		go func() { g.readers.Wait(); <-g.exited; close(read) }()
		select {
		case <-read:
		case <-time.After(grace):
		}
		g.kill()
		for _, pipe := range g.pipes {
			_ = pipe.SetReadDeadline(time.Now().Add(100 * time.Millisecond)) // for a child that left the group
		}
		<-read
	})
}

// log keeps the end of a command's output.
type log struct {
	mutex   sync.Mutex
	content []byte
	cut     bool
}

const maxLog = 4 << 20

func (l *log) Write(p []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.content = append(l.content, p...); len(l.content) > maxLog {
		// Half a secret would not be recognised, so what is kept starts at a whole line.
		_, kept, _ := strings.Cut(string(l.content[len(l.content)-maxLog/2:]), "\n")
		l.content, l.cut = []byte("[earlier output left out]\n"+kept), true
	}
	return len(p), nil
}

func (l *log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return string(l.content)
}

// lastLines quotes the end of a log for an error message.
func (a *App) lastLines(output *log) string {
	lines := strings.FieldsFunc(a.Mask(output.String()), func(r rune) bool { return r == '\n' || r == '\r' })
	if lines = lines[max(0, len(lines)-3):]; len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf(" (it last printed: %s)", plain.Clip(plain.Line(strings.Join(lines, " | ")), 400))
}
