package subprocess

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// members is a job object that we made. Windows ends it when our handle closes, also if we are killed.
type members struct {
	job     windows.Handle
	process *os.Process
}

func (m *members) start(command *exec.Cmd) (err error) {
	if m.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	// A child that the program started before it joined the job would stay outside.
	command.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err = windows.SetInformationJobObject(m.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err == nil {
		err = command.Start()
	}
	if err != nil {
		return errors.Join(err, windows.CloseHandle(m.job))
	}
	m.process = command.Process
	// Where a job cannot be joined, the program itself is still ended.
	_ = m.process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(m.job, windows.Handle(handle)) })
	if err := resume(uint32(m.process.Pid)); err != nil {
		m.kill()
		_ = command.Wait()
		return fmt.Errorf("resuming %s: %w", command.Path, err)
	}
	return nil
}

// resume lets a suspended process run. Package os keeps no handle of its thread, so that is looked up.
func resume(pid uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(threads)
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	err = windows.Thread32First(threads, &entry)
	for err == nil && entry.OwnerProcessID != pid {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(thread)
	_, err = windows.ResumeThread(thread)
	return err
}

func (m *members) reaped() {}

// interrupt ends the job at once: Windows has no gentler signal for a program without a window.
func (m *members) interrupt() { _, _ = windows.TerminateJobObject(m.job, 1), m.process.Kill() }
func (m *members) kill()      { _, _ = windows.CloseHandle(m.job), m.process.Kill() }
