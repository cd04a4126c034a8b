//go:build !windows

package subprocess

import (
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// guardScript waits for its input to close, which happens only if we die, and then stops its own
// process group as [Group.Stop] would have.
var guardScript = fmt.Sprintf(`trap '' HUP INT QUIT TERM; read -r line; kill -s TERM 0; sleep %.0f; kill -s KILL 0`, Grace.Seconds())

// guard is a shell inside a process group that ends the group if we are killed. The system itself
// would tell only the program that we started, and only on Linux.
type guard struct {
	shell *exec.Cmd
	// lifeline is kept, since the collector would close it.
	lifeline io.Closer
}

// startGuard returns nil on a system with no shell, or if the group is gone already.
func startGuard(group int) *guard {
	shell := exec.Command("/bin/sh", "-c", guardScript, "uiproof-guard")
	shell.Dir, shell.Env = "/", []string{"PATH=/usr/bin:/bin"}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	lifeline, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return nil
	}
	return &guard{shell, lifeline}
}

// dismiss ends the guard. Until then, the group's id cannot pass to another group.
func (g *guard) dismiss() {
	if g != nil {
		_, _ = g.shell.Process.Kill(), g.shell.Wait()
	}
}
