package flow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/scenarios"
)

func filesOf(step scenarios.Step) []string {
	if step.Value != nil {
		return []string{*step.Value}
	}
	return step.Files
}

// upload gives the page the files that the step names. The page has no say in which they are.
func (s *Session) upload(ctx context.Context, step scenarios.Step) error {
	var paths []string
	for _, file := range filesOf(step) {
		path, err := filepath.Abs((&scenarios.Config{Dir: s.setup.Dir}).Resolve(file))
		if err != nil {
			return err
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("there is no file %s to upload; its path is relative to the config", file)
		}
		paths = append(paths, path)
	}
	return s.retry(ctx, step, func() error {
		element, err := s.usable(ctx, step)
		if err == nil {
			err = s.window.Upload(ctx, element, paths, s.timeout(step))
		}
		if errors.Is(err, browser.ErrNoChooser) || errors.Is(err, browser.ErrOneFile) {
			return unmet{text: err.Error(), final: true}
		}
		return err
	})
}
