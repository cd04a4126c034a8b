package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/scenarios"
)

func expectsText(step scenarios.Step) bool { return step.Equals != nil || step.Contains != "" }

// popup looks for a window that the page has tried to open since the last action.
func (s *Session) popup(step scenarios.Step) error {
	popups := s.window.Log().Popups[s.popupsAtAction:]
	for i, address := range popups {
		if strings.HasPrefix(address, "/") {
			address = s.window.Origin() + address
		}
		if s.urlMatches(step, address) == nil {
			s.askedPopups = append(s.askedPopups, s.popupsAtAction+i)
			return nil
		}
	}
	if len(popups) > 0 {
		return unmetf("the page opened only %s", some(popups))
	}
	return unmetf("the page opened none")
}

// download looks for a file that the page has downloaded since the last action.
func (s *Session) download(step scenarios.Step) error {
	var others []string
	var nearest error
	for _, download := range slices.Backward(s.window.Log().Downloads[s.downloadsAtAction:]) {
		if step.Name != "" && !fits(step.Name, download.Name) {
			others = append(others, download.Name)
			continue
		}
		err := s.compareDownload(step, download)
		if err == nil {
			return nil
		} else if nearest == nil {
			nearest = err
		}
	}
	switch {
	case nearest != nil:
		return nearest
	case len(others) > 0:
		slices.Reverse(others)
		return unmetf("the page downloaded only %s", some(quoted(others)))
	}
	return unmetf("the page downloaded nothing")
}

func (s *Session) compareDownload(step scenarios.Step, download browser.DownloadedFile) error {
	switch {
	case download.OverLimit:
		return fmt.Errorf("%.80q was stopped: %w", download.Name, browser.ErrDownloadLimit)
	case download.Failed:
		return unmetf("the download of %.80q failed", download.Name)
	case !download.Complete:
		return unmetf("the download of %.80q has not ended", download.Name)
	case !expectsText(step):
		return nil
	}
	content, err := s.window.ReadDownload(download)
	if err != nil {
		return err
	}
	return compare(step, plainLines(string(content)), plainLines)
}

// plainLines evens out what differs among text files that read the same.
func plainLines(text string) string {
	return strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"), "\n")
}
