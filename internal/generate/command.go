package generate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/datafile"
	"github.com/uiproof/uiproof/internal/keys"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	// maxLog is how much of the end of standard error is kept.
	maxLog = 256 << 10
	// linger is how long the children of a finished command may hold its output open.
	linger = 3 * time.Second
)

// command runs the user's program once for each sample.
type command struct {
	name, path, dir string
	args            []string
	timeout         time.Duration
}

// CheckCommand returns an error if a generator is a command whose program is not there. It runs nothing.
func CheckCommand(config *scenarios.Config, generator scenarios.Generator) (err error) {
	if generator.Kind == "command" {
		_, err = openCommand(config, generator)
	}
	return err
}

func openCommand(config *scenarios.Config, generator scenarios.Generator) (Func, error) {
	c := &command{name: keys.Mask(strings.Join(generator.Command, " ")), path: generator.Command[0], dir: config.Dir,
		args: generator.Command[1:], timeout: generator.WithDefaults().Timeout}
	if len(c.name) > 60 || strings.Contains(c.name, "\n") {
		c.name = c.path
	}
	var err error
	if filepath.Base(c.path) != c.path {
		if c.path, err = filepath.Abs(config.Resolve(c.path)); err != nil {
			return nil, err
		}
	}
	if c.path, err = exec.LookPath(c.path); err != nil {
		return nil, fmt.Errorf(`command: %w; no shell is used, so list the program and each argument, such as ["node", "generate.js"] or ["./generate"]`, err)
	}
	return c.generate, nil
}

func (c *command) generate(ctx context.Context, request Request) (Output, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, fmt.Errorf("did not finish within %v; raise timeout if it needs longer", c.timeout))
	defer cancel()
	stdout, stderr := &capped{abort: abort}, &tail{}
	process := exec.CommandContext(ctx, c.path, c.args...)
	process.Dir, process.Stdin, process.Stdout, process.Stderr = c.dir, bytes.NewReader(request.JSON()), stdout, stderr
	process.WaitDelay = linger
	killAsGroup(process)

	started := time.Now()
	err := process.Run()
	if process.Process != nil && err != nil {
		_ = process.Cancel() // there may be no child left to end
	}
	output := Output{Log: keys.Mask(stderr.String())}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) || stdout.full {
		if err = fmt.Errorf("failed with %w", err); ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return output, fmt.Errorf("%q %w%s", c.name, err, lastWords(output.Log))
	}
	text, err := datafile.HTML(stdout.content)
	if err != nil {
		return output, fmt.Errorf("the output of %q: %w", c.name, err)
	}
	output.Text, output.Generation = keys.MaskPage(text), &results.Generation{LatencyMS: time.Since(started).Milliseconds()}
	return output, nil
}

// lastWords returns the end of a log for an error message, without the frames of a stack trace.
func lastWords(log string) string {
	var lines []string
	for line := range strings.Lines(log) {
		text := strings.TrimSpace(line)
		if frame := line[0] <= ' ' && strings.HasPrefix(text, "at "); text != "" && !frame {
			lines = append(lines, fmt.Sprintf("%.200s", text))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return ": " + strings.Join(lines[max(0, len(lines)-3):], " | ")
}

// capped collects output, and ends the command when there is too much.
type capped struct {
	content []byte
	full    bool
	abort   context.CancelCauseFunc
}

func (c *capped) Write(p []byte) (int, error) {
	if c.full = c.full || len(c.content)+len(p) > datafile.MaxSize; c.full {
		c.abort(fmt.Errorf("wrote more than the limit of %d MiB", datafile.MaxSize>>20))
	} else {
		c.content = append(c.content, p...)
	}
	return len(p), nil
}

// tail keeps the end of what is written.
type tail struct{ content []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.content = append(t.content, p...); len(t.content) > 4*maxLog {
		t.content = bytes.Clone(t.content[len(t.content)-2*maxLog:])
	}
	return len(p), nil
}

func (t *tail) String() string {
	if len(t.content) <= maxLog {
		return string(t.content)
	}
	// Half a secret would not be recognised, so the log starts at a whole word.
	kept := t.content[len(t.content)-maxLog:]
	return "[earlier output left out]\n" + string(kept[bytes.IndexAny(kept, " \n")+1:])
}
