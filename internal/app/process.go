package app

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/internal/plain"
	"github.com/uiproof/uiproof/scenarios"
)

// grace is how long a command has to end by itself once it is asked to.
const grace = 3 * time.Second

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
	return fmt.Sprintf(" (it last printed: %s)", plain.Clip(strings.Join(lines, " | "), 400))
}
