package app

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// RunCommand runs a command to its end, ends all that it started, and returns the end of its output,
// not yet masked. If ctx ends first, the command is interrupted and has some time to wind up. An
// error means that it could not be started.
func RunCommand(ctx context.Context, command *exec.Cmd, windUp time.Duration) (string, error) {
	output := &log{}
	g, err := startGroup(command, output, output)
	if err != nil {
		return "", err
	}
	select {
	case <-g.exited:
	case <-ctx.Done():
		if command.Process.Signal(os.Interrupt) == nil {
			select {
			case <-g.exited:
			case <-time.After(windUp):
			}
		}
	}
	g.stop()
	return output.String(), nil
}
