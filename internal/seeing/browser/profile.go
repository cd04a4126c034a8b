package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

const (
	profilePrefix = "uiproof-browser-"
	// maxTempPath leaves room for the socket that Chromium puts below its temp folder, whose whole
	// path may have 103 bytes on macOS and 107 on Linux.
	maxTempPath = 103 - len("/.com.google.chrome.for.testing.XXXXXX/SingletonSocket")
	shortTemp   = "/tmp"
)

// profile is the folder that holds all that one browser writes.
type profile struct {
	dir string
	// link is a shorter path to dir, or empty.
	link string
}

func newProfile() (profile, error) {
	removeStaleProfiles()
	dir, err := os.MkdirTemp("", fmt.Sprintf("%s%d-", profilePrefix, os.Getpid()))
	if err != nil {
		return profile{}, fmt.Errorf("making a temp folder for the browser: %w", err)
	}
	p := profile{dir: dir}
	if len(dir) > maxTempPath && runtime.GOOS != "windows" {
		link := filepath.Join(shortTemp, filepath.Base(dir))
		if target, err := filepath.Abs(dir); err == nil && os.Symlink(target, link) == nil {
			p.link = link
		}
	}
	return p, nil
}

func (p profile) remove() {
	if p.link != "" {
		_ = os.Remove(p.link)
	}
	for try := 0; os.RemoveAll(p.dir) != nil && try < 20; try++ {
		time.Sleep(50 * time.Millisecond) // a dying child may still hold a file
	}
}

// removeStaleProfiles clears away the folders and links of runs that were killed before they could.
func removeStaleProfiles() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), profilePrefix)
		owner, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(owner); ours && err == nil && !alive(pid) {
			link := filepath.Join(shortTemp, entry.Name())
			if _, err := os.Readlink(link); err == nil {
				_ = os.Remove(link)
			}
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}
