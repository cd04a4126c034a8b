//go:build !windows

package browser

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func need(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func shellScript(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "browser")
	need(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755))
	return path
}

// passOn is a line of a script that becomes the real browser.
func passOn(t *testing.T) string {
	t.Helper()
	path, err := Find("")
	need(t, err)
	return fmt.Sprintf(`exec '%s' "$@"`, path)
}

// withEmptyCache hides any browser that the user has downloaded.
func withEmptyCache(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
}

func TestALongTempFolderLeavesRoomForChromiumsSocket(t *testing.T) {
	told, long := filepath.Join(t.TempDir(), "tmpdir"), filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	program := shellScript(t, fmt.Sprintf("printf %%s \"$TMPDIR\" > '%s'\n%s", told, passOn(t)))
	need(t, os.Mkdir(long, 0o700))
	t.Setenv("TMPDIR", long)
	c, err := launch(t.Context(), program, offlineFlags...)
	need(t, err)
	defer c.close()
	temp, err := os.ReadFile(told)
	need(t, err)

	// The headless shell opens no socket, so this does what the full browser would.
	folder := filepath.Join(string(temp), ".com.google.chrome.for.testing.abcdef")
	need(t, os.Mkdir(folder, 0o700))
	socket, err := net.Listen("unix", filepath.Join(folder, "SingletonSocket"))
	need(t, err)
	defer socket.Close()
	if found, _ := filepath.Glob(filepath.Join(long, "*", ".com.*", "SingletonSocket")); len(found) != 1 {
		t.Error("the browser's files are not in TMPDIR")
	}
	c.close()
	left, _ := os.ReadDir(long)
	if _, err := os.Lstat(string(temp)); err == nil || len(left) > 0 {
		t.Errorf("%s or %v is left", temp, left)
	}
}

func TestASnapIsTheLastResort(t *testing.T) {
	installed := shellScript(t, passOn(t))
	withEmptyCache(t)
	stub := shellScript(t, "# Ubuntu's looks for /snap/bin/chromium\necho 'install the snap' >&2; exit 1")
	dir := t.TempDir()
	need(t, os.Rename(shellScript(t, "exit 1"), filepath.Join(dir, "snap")))
	need(t, os.Symlink("snap", filepath.Join(dir, "chromium")))
	for _, snap := range []string{stub, filepath.Join(dir, "chromium")} {
		if got, err := firstPresent([]string{snap, installed}); got != installed {
			t.Errorf("found %s: %v", got, err)
		}
		_, err := launch(t.Context(), snap)
		expectError(t, err, "It stands for a snap")
	}
}

func TestAnOldBrowserIsRefused(t *testing.T) {
	claiming := func(product string) error {
		c, err := launch(t.Context(), shellScript(t, fmt.Sprintf(
			`head -c 1 <&3 >/dev/null; printf '{"id":1,"result":{"product":"%s"}}\000' >&4; cat <&3 >/dev/null`, product)))
		if err == nil {
			c.close()
		}
		return err
	}
	expectError(t, claiming("HeadlessChrome/99.0.4844.51"), "is too old: it is HeadlessChrome/99.0.4844.51, and uiproof needs version 128")
	expectError(t, claiming("Edg/127.0.2651.74"), "is too old")
	need(t, claiming("Chrome/128.0.6568.0"))
}

func TestOnlyThePinnedArchiveIsInstalledAndThenPreferred(t *testing.T) {
	b, installed := builds[thisSystem], shellScript(t, passOn(t))
	var archive bytes.Buffer
	writer, header := zip.NewWriter(&archive), &zip.FileHeader{Name: b.name() + "/chrome-headless-shell"}
	header.SetMode(0o755)
	entry, err := writer.CreateHeader(header)
	need(t, err)
	fmt.Fprintln(entry, "#!/bin/sh\n"+passOn(t))
	need(t, writer.Close())
	var requests atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc(fmt.Sprintf("/%s/%s/chrome-headless-shell-%[2]s.zip", pinnedVersion, b.platform), func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write(archive.Bytes())
	})
	site := httptest.NewServer(mux)
	defer site.Close()
	withEmptyCache(t)

	_, err = b.install(t.Context(), site.URL+"/elsewhere", io.Discard)
	expectError(t, err, "answered 404")
	_, err = b.install(t.Context(), site.URL, io.Discard)
	expectError(t, err, "in place of "+b.sha256)
	program, err := b.program()
	need(t, err)
	if left, _ := os.ReadDir(filepath.Dir(filepath.Dir(program))); len(left) > 0 {
		t.Errorf("a refused download left %v", left)
	}

	b.size, b.sha256 = int64(archive.Len()), fmt.Sprintf("%x", sha256.Sum256(archive.Bytes()))
	requests.Store(0)
	for range 2 {
		_, err = b.install(t.Context(), site.URL, io.Discard)
		need(t, err)
	}
	if found, err := firstPresent([]string{installed}); found != program || requests.Load() != 1 {
		t.Fatalf("found %s after %d requests: %v", found, requests.Load(), err)
	}
	c, err := launch(t.Context(), program, offlineFlags...)
	need(t, err)
	c.close()
}
