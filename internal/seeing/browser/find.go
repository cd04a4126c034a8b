package browser

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/go-rod/rod/lib/launcher"
)

// ErrNotFound says that no browser is installed, and how to get one.
var ErrNotFound = errors.New(`no Chromium, Chrome or Edge was found. Get one in any of these ways:
  Debian:           apt-get install chromium-headless-shell
  macOS, Windows:   install Google Chrome or Microsoft Edge
  anywhere:         uiproof doctor --download-browser
  installed already: pass --browser PATH, or set UIPROOF_BROWSER`)

// Find returns the browser to use: the given one, UIPROOF_BROWSER, the one that was downloaded, or the
// fastest on the machine.
func Find(given string) (string, error) {
	source := "--browser"
	if given == "" {
		given, source = os.Getenv("UIPROOF_BROWSER"), "UIPROOF_BROWSER"
	}
	if given != "" {
		path, err := exec.LookPath(given)
		if err != nil {
			return "", fmt.Errorf("the browser %q, named by %s, is not a program that can be run", given, source)
		}
		return path, nil
	}
	return firstPresent(candidates(runtime.GOOS, os.Getenv))
}

// firstPresent returns the first browser that there is: the downloaded one, one of the installed, the one
// that rod's launcher downloads, or a snap.
func firstPresent(installed []string) (string, error) {
	var places []string
	if downloaded, err := builds[thisSystem].program(); err == nil {
		places = append(places, downloaded)
	}
	snap := ""
	for _, place := range append(append(places, installed...), launcher.NewBrowser().BinPath()) {
		if path, err := exec.LookPath(place); err == nil && isSnap(path) {
			snap = cmp.Or(snap, path)
		} else if err == nil {
			return path, nil
		}
	}
	if snap == "" {
		return "", ErrNotFound
	}
	return snap, nil
}

// isSnap recognises a snap's command, which is a link to the snap program, and Ubuntu's
// chromium-browser, a script that starts the snap or only says how to install it.
func isSnap(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil && filepath.Base(target) == "snap" {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return bytes.HasPrefix(start, []byte("#!")) && bytes.Contains(start, []byte("/snap/bin/"))
}

// candidates lists names and paths, the headless shell first because it costs half the CPU.
func candidates(system string, getenv func(string) string) []string {
	list := []string{"chromium-headless-shell", "chrome-headless-shell", "headless-shell", "headless_shell"}
	switch system {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			for _, root := range []string{"/", getenv("HOME")} {
				list = append(list, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		// An MCP client may pass on none of the variables that name these folders.
		roots := []string{cmp.Or(getenv("ProgramFiles"), `C:\Program Files`), cmp.Or(getenv("ProgramFiles(x86)"), `C:\Program Files (x86)`)}
		if home := getenv("UserProfile"); home != "" || getenv("LocalAppData") != "" {
			roots = append(roots, cmp.Or(getenv("LocalAppData"), home+`\AppData\Local`))
		}
		for _, app := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, root := range roots {
				list = append(list, root+`\`+app)
			}
		}
	}
	return append(list, "google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome",
		"microsoft-edge-stable", "microsoft-edge", "msedge")
}
