//go:build !windows

package playwright_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
)

// notOurs says why we leave out a switch, or a feature, that Playwright passes.
var notOurs = map[string]string{
	"--disable-popup-blocking":                         "we refuse popups",
	"--disable-back-forward-cache":                     "we disable the feature BackForwardCache",
	"--unsafely-disable-devtools-self-xss-warnings":    "we open no DevTools window",
	"--disable-features ThirdPartyStoragePartitioning": "a frame must get the storage that it gets in a person's browser",
	"--no-sandbox": "we keep the sandbox wherever we can",
}

// switches returns the names of the switches that launch gives a browser, and each feature by itself.
func switches(t *testing.T, launch func(program string)) (names []string) {
	program := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.txt\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	launch(program)
	arguments, err := os.ReadFile(program + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(arguments)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if !strings.HasSuffix(name, "able-features") {
			names = append(names, name)
			continue
		}
		for feature := range strings.SplitSeq(value, ",") {
			names = append(names, name+" "+feature)
		}
	}
	return names
}

// Playwright's switches are the record of what goes wrong when Chrome and Edge are driven, on systems
// that we cannot test too. After an update of Playwright, this test lists the new ones.
func TestWeLaunchTheBrowserAsPlaywrightDoes(t *testing.T) {
	ours := switches(t, func(program string) { _, _ = browser.Start(t.Context(), browser.Options{Path: program}) })
	theirs := switches(t, func(program string) {
		node := exec.Command("node", "-e", `require("@playwright/test").chromium.launch({ executablePath: process.argv[1] })`, program)
		node.Dir = npmtest.Install(t, "testdata/project")
		_ = node.Run() // the script is no browser
	})
	for _, name := range theirs {
		if !slices.Contains(ours, name) && notOurs[name] == "" {
			t.Errorf("Playwright passes %s, and we do not", name)
		}
	}
	for name := range notOurs {
		if !slices.Contains(theirs, name) {
			t.Errorf("Playwright no longer passes %s", name)
		}
	}
}
