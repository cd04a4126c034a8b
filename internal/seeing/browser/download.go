package browser

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

const (
	// pinnedVersion is a stable release of Chrome for Testing, which Google keeps at downloadSite.
	pinnedVersion = "158.0.8127.36"
	downloadSite  = "https://storage.googleapis.com/chrome-for-testing-public"

	downloadTimeout = 30 * time.Minute
)

// build is the zip archive of the headless shell for one platform.
type build struct {
	platform string
	size     int64
	sha256   string
}

var windowsBuild = build{"win64", 127_876_264, "9655950dfeddf565561cd64cfe8ee716ccd6482fa3798503b632219efc65a71e"}

// builds are those of pinnedVersion. Google publishes no SHA-256: for a new pin, download each
// archive and hash it.
var builds = map[string]build{
	"linux/amd64":   {"linux64", 132_087_165, "2d3a23017323c54fd457a678e4351f895c4076d8050e39d5aa6247f93448b73a"},
	"linux/arm64":   {"linux-arm64", 129_938_239, "176ee5c55486c22de43128871189061365ea28e881fc96016fd18e7cb59437c8"},
	"darwin/amd64":  {"mac-x64", 112_306_247, "e0c5d07d8f5bcc5bdd5ef370e7daf3770856b585fcc9eecf441c7e3bb2e3d1cf"},
	"darwin/arm64":  {"mac-arm64", 105_057_133, "c24d40a3786322ff3a5e3ac6eed162226cbaf07ebe468715407827226b0f8897"},
	"windows/amd64": windowsBuild,
	"windows/arm64": windowsBuild, // which it emulates
}

const thisSystem = runtime.GOOS + "/" + runtime.GOARCH

// name is that of the archive, and of the one folder in it.
func (b build) name() string { return "chrome-headless-shell-" + b.platform }

// program returns where the build's program is once it has been downloaded.
func (b build) program() (string, error) {
	cache, err := os.UserCacheDir()
	name := "chrome-headless-shell"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(cache, "uiproof", "browser", pinnedVersion, b.name(), name), err
}

// Download puts the pinned headless shell into the user's cache, where [Find] looks first, unless it
// is there already.
func Download(ctx context.Context, progress io.Writer) (string, error) {
	b, exists := builds[thisSystem]
	if !exists {
		return "", fmt.Errorf("there is no browser to download for %s; install Chromium from your system's packages", thisSystem)
	}
	return b.install(ctx, downloadSite, progress)
}

func (b build) install(ctx context.Context, site string, progress io.Writer) (string, error) {
	program, err := b.program()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder for the browser: %w", err)
	}
	if _, err := exec.LookPath(program); err == nil {
		return program, nil
	}
	address := fmt.Sprintf("%s/%s/%s/%s.zip", site, pinnedVersion, b.platform, b.name())
	fmt.Fprintf(progress, "Downloading %s (%d MB)\n", address, b.size/1e6)
	if err := b.unpack(ctx, address, program); err != nil {
		return "", fmt.Errorf("downloading the browser: %w", err)
	}
	return program, nil
}

// unpack makes the program's folder appear whole or not at all.
func (b build) unpack(ctx context.Context, address, program string) error {
	folder := filepath.Dir(program)
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file, err := os.Create(filepath.Join(scratch, "archive.zip"))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := b.fetch(ctx, address, file); err != nil {
		return err
	}
	archive, err := zip.NewReader(file, b.size)
	if err != nil {
		return err
	}
	if err := os.CopyFS(scratch, archive); err != nil {
		return err
	}
	if _, err := exec.LookPath(program); err == nil { // another run was quicker
		return nil
	}
	return errors.Join(os.RemoveAll(folder), os.Rename(filepath.Join(scratch, b.name()), folder))
}

// fetch copies the archive, and fails unless it is the pinned one.
func (b build) fetch(ctx context.Context, address string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return fmt.Errorf("%w; behind a proxy, set HTTPS_PROXY", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(to, hash), io.LimitReader(response.Body, b.size+1))
	if err != nil {
		return fmt.Errorf("it broke off after %d MB: %w", size/1e6, err)
	}
	if sum := hex.EncodeToString(hash.Sum(nil)); sum != b.sha256 {
		return fmt.Errorf("%s has the SHA-256 %s in place of %s, so it was thrown away; a proxy may have changed it", address, sum, b.sha256)
	}
	return nil
}
