package browser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// The most downloads that a window saves, and the most bytes of them all.
const (
	maxDownloads     = 50
	maxDownloadBytes = 64 << 20
)

// DownloadedFile is a file that the page gave the browser to save.
type DownloadedFile struct {
	Name string `json:"name"`
	// Complete is set once all of it is saved, and Failed if it never will be.
	Complete bool `json:"complete,omitempty"`
	Failed   bool `json:"-"`
	// OverLimit is set if it was stopped, since the window saves no more.
	OverLimit bool `json:"-"`

	id    string
	bytes float64
}

// directDownloads has the window's own context refuse downloads, or save them in a temporary folder.
func (w *Window) directDownloads(browser session) (err error) {
	if !w.site.KeepDownloads {
		return refuseDownloads(browser, w.tab.contextID)
	}
	// Under this name it is cleared away like a profile, should we be killed.
	w.downloadDir, err = os.MkdirTemp("", fmt.Sprintf("%s%d-downloads-", profilePrefix, os.Getpid()))
	if err != nil {
		return err
	}
	// Each file is named by its ID, so the page has no say in where it goes.
	return proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorAllowAndName,
		BrowserContextID: w.tab.contextID, DownloadPath: w.downloadDir}.Call(browser)
}

func (w *Window) removeDownloads() {
	if w.downloadDir != "" {
		_ = os.RemoveAll(w.downloadDir)
	}
}

// observeDownload is called with the window's lock held.
func (w *Window) observeDownload(event *cdp.Event) {
	got := decodeEvent[struct {
		GUID, SuggestedFilename, State string
		ReceivedBytes, TotalBytes      float64
	}](event)
	if event.Method == "Page.downloadWillBegin" && len(w.log.Downloads) <= maxDownloads {
		w.log.Downloads = append(w.log.Downloads, DownloadedFile{Name: got.SuggestedFilename, id: got.GUID})
	}
	at := slices.IndexFunc(w.log.Downloads, func(d DownloadedFile) bool { return d.id == got.GUID })
	download := &DownloadedFile{}
	if at >= 0 {
		download = &w.log.Downloads[at]
	}
	download.Complete, download.Failed, download.bytes = got.State == "completed", got.State == "canceled", max(got.ReceivedBytes, got.TotalBytes)
	total := 0.0
	for _, d := range w.log.Downloads {
		total += d.bytes
	}
	if w.downloadDir != "" && !download.OverLimit && (at < 0 || at == maxDownloads || total > maxDownloadBytes) {
		download.OverLimit = true
		go w.tab.sendTo("", proto.BrowserCancelDownload{GUID: got.GUID, BrowserContextID: w.tab.contextID})
	}
}

// ErrDownloadLimit is why a [DownloadedFile] is over the limit.
var ErrDownloadLimit = fmt.Errorf("a flow saves no more than %d downloads, and %d MiB in all", maxDownloads, maxDownloadBytes>>20)

// ReadDownload returns the content of a complete download.
func (w *Window) ReadDownload(download DownloadedFile) ([]byte, error) {
	if w.downloadDir == "" {
		return nil, errors.New("the downloads of an attached browser are yours, and uiproof does not read them; assert only the name")
	}
	return os.ReadFile(filepath.Join(w.downloadDir, filepath.Base(download.id)))
}
