//go:build !windows

package browser

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// startWithPipe starts the browser with the pipe as descriptors 3 and 4. It gets a process group of
// its own, so that Ctrl-C reaches only us and one signal ends all its children.
func startWithPipe(command *exec.Cmd, in, out *os.File) (killTree func(), err error) {
	command.ExtraFiles = []*os.File{in, out}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, command.Start()
}

func alive(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
