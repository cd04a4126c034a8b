package browser

import (
	"slices"
	"strings"
	"testing"
)

func TestEachSystemsUsualPlacesAreSearched(t *testing.T) {
	getenv := func(name string) string { return map[string]string{"ProgramFiles(x86)": `C:\Programs`}[name] }
	for system, want := range map[string]string{
		"linux":   "microsoft-edge",
		"darwin":  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": `C:\Programs\Microsoft\Edge\Application\msedge.exe`,
	} {
		if list := candidates(system, getenv); !slices.Contains(list, want) || list[0] != "chromium-headless-shell" {
			t.Errorf("%s: %q", system, list)
		}
	}
	if list := candidates("windows", func(string) string { return "" }); !slices.Contains(list, `C:\Program Files\Google\Chrome\Application\chrome.exe`) {
		t.Errorf("with no variables: %q", list)
	}
}

func TestAWrongBrowserIsExplained(t *testing.T) {
	t.Setenv("UIPROOF_BROWSER", "no-such-browser")
	if _, err := Find(""); err == nil || !strings.Contains(err.Error(), "named by UIPROOF_BROWSER") {
		t.Errorf("err = %v", err)
	}
	if _, err := launch(t.Context(), "false"); err == nil || !strings.Contains(err.Error(), "did not start as a browser") {
		t.Errorf("err = %v", err)
	}
}
