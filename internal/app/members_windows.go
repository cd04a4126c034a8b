package app

import (
	"os"
	"os/exec"

	"golang.org/x/sys/windows"
)

// members is a job object that we made. A job is named by a handle, which cannot pass to another.
type members struct {
	job     windows.Handle
	process *os.Process
}

func (m *members) start(command *exec.Cmd) (err error) {
	if m.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		_ = windows.CloseHandle(m.job)
		return err
	}
	m.process = command.Process
	// Where a job cannot be joined, the command itself is still ended.
	_ = m.process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(m.job, windows.Handle(handle)) })
	return nil
}

func (m *members) reaped() {}

// interrupt ends the job at once: Windows has no gentler signal for a program without a window.
func (m *members) interrupt() { _, _ = windows.TerminateJobObject(m.job, 1), m.process.Kill() }
func (m *members) kill()      { _ = windows.CloseHandle(m.job) }
