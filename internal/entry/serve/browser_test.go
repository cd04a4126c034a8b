//go:build unix

package serve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/entry/serve"
	"github.com/uiproof/uiproof/internal/seeing/browser"
)

func TestABrowserThatCannotStartAgainIsNoVerdict(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	chromium, err := browser.Find("")
	must(err)
	program := filepath.Join(t.TempDir(), filepath.Base(chromium))
	must(os.WriteFile(program, fmt.Appendf(nil, "#!/bin/sh\n[ -e \"$0.broken\" ] && exit 1\necho $$ >\"$0.pid\"\nexec %q \"$@\"\n", chromium), 0o700))
	s := start(t, serve.Options{Engine: harness.Options{Browser: program}})
	must(os.WriteFile(program+".broken", nil, 0o600))
	written, err := os.ReadFile(program + ".pid")
	must(err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
	must(err)
	group, err := syscall.Getpgid(pid)
	must(err)
	if group == pid { // the browser's own, in which a launcher may have started it
		pid = -pid
	}
	must(syscall.Kill(pid, syscall.SIGKILL))

	s.expect(503, "does not start", check, body{"output": lamp("1")})
	s.expect(503, "does not start", "GET /healthz", nil)
	must(os.Remove(program + ".broken"))
	s.expect(200, "ok", "GET /healthz", nil)
	s.expect(200, `"passed"`, check, body{"output": lamp("1")})
}
