//go:build !windows

package subprocess

import (
	"os/exec"
	"sync/atomic"
	"syscall"
)

// members is a process group that we made. Ctrl-C does not reach it, and one signal reaches all of it.
type members struct {
	id    int
	gone  atomic.Bool
	guard *guard
}

func (m *members) start(command *exec.Cmd) error {
	command.SysProcAttr = groupAttributes()
	if err := command.Start(); err != nil {
		return err
	}
	m.id = command.Process.Pid
	m.guard = startGuard(m.id)
	return nil
}

func (m *members) signal(signal syscall.Signal) {
	if !m.gone.Load() && syscall.Kill(-m.id, signal) != nil {
		m.gone.Store(true)
	}
}

// reaped notes whether the group has ended with its leader. Its id is then free for others, and must
// never be signalled.
func (m *members) reaped()    { m.signal(0) }
func (m *members) interrupt() { m.signal(syscall.SIGTERM) }

func (m *members) kill() {
	m.signal(syscall.SIGKILL)
	m.gone.Store(true)
	m.guard.dismiss()
}
