package subprocess

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/secret"
)

// maxLog is how much of the end of standard error is kept.
const maxLog = 256 << 10

// Program is a configured program that reads a request and prints an answer.
type Program struct {
	Dir     string
	Words   []string
	Timeout time.Duration
}

// String names the program briefly, for a message.
func (p Program) String() string {
	name := secret.Mask(strings.Join(p.Words, " "))
	if len(name) > 60 || strings.Contains(name, "\n") {
		return p.Words[0]
	}
	return name
}

// Ask feeds the program a request, and returns when it and all that it started have ended. The log is
// its standard error, masked.
func (p Program) Ask(ctx context.Context, request []byte) (answer []byte, log string, err error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("did not finish within %v; raise timeout if it needs longer", p.Timeout))
	defer cancel()
	stdout, stderr := &capped{abort: abort}, &Log{Limit: maxLog}
	err = p.run(ctx, request, stdout, stderr)
	log = secret.Mask(stderr.String())
	if err == nil && !stdout.full {
		return stdout.content, log, nil
	}
	err = fmt.Errorf("failed with %w", err)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return nil, log, fmt.Errorf("%q %w%s", p, err, LastWords(log))
}

func (p Program) run(ctx context.Context, request []byte, stdout, stderr io.Writer) error {
	process, err := Command(p.Dir, p.Words)
	if err != nil {
		return err
	}
	process.Stdin = bytes.NewReader(request)
	group, err := Start(process, stdout, stderr)
	if err != nil {
		return err
	}
	if !group.Wait(ctx) {
		group.End(0)
	}
	group.End(Grace)
	return group.Err
}

var errorLine = regexp.MustCompile(`^[\w.]*(?:Error|Exception)\b|^(?i:error|fatal|panic)\b`)

// LastWords returns the end of a log for an error message, without the frames of a stack trace. A
// line that names an error stands for it all, since a runtime may print much after that.
func LastWords(log string) string {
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
	for i := len(lines) - 1; i >= max(0, len(lines)-20); i-- {
		if errorLine.MatchString(lines[i]) {
			return ": " + lines[i]
		}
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
	c.full = c.full || len(c.content)+len(p) > datafile.MaxSize
	if c.full {
		c.abort(fmt.Errorf("wrote more than the limit of %d MiB", datafile.MaxSize>>20))
	} else {
		c.content = append(c.content, p...)
	}
	return len(p), nil
}
