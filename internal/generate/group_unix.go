//go:build !windows

package generate

import (
	"os/exec"
	"syscall"
)

// killAsGroup makes the command's Cancel end its children too.
func killAsGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
