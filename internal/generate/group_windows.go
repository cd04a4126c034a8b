package generate

import (
	"os/exec"
	"strconv"
)

// killAsGroup makes the command's Cancel end its children too.
func killAsGroup(command *exec.Cmd) {
	command.Cancel = func() error {
		// While the handle is held, the id cannot pass to another process.
		_ = command.Process.WithHandle(func(uintptr) {
			_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
		})
		return command.Process.Kill()
	}
}
