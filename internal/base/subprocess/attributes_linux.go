package subprocess

import "syscall"

// groupAttributes also have the program told to end if we are killed before its guard runs.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
