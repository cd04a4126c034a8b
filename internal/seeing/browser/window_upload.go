package browser

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// The ways in which the page can turn an upload down, once its element has been clicked.
var (
	ErrNoChooser = errors.New("it was clicked, and no file chooser opened")
	ErrOneFile   = errors.New("it takes only one file")
)

// Upload clicks an element, waits for the file chooser that this opens, and chooses files by their absolute paths.
func (w *Window) Upload(ctx context.Context, element Element, paths []string, wait time.Duration) error {
	defer w.touch()
	f := w.frameOf(element)
	send := func(command proto.Request) error {
		return w.callIn(ctx, f, func(ctx context.Context) error { return f.tab.session(ctx).all(command) })
	}
	if err := send(proto.PageSetInterceptFileChooserDialog{Enabled: true}); err != nil {
		return err
	}
	defer func() { _ = send(proto.PageSetInterceptFileChooserDialog{}) }()
	w.takeChooser()
	if err := w.Click(ctx, element); err != nil {
		return err
	}
	chooser, err := w.awaitChooser(ctx, f, wait)
	switch {
	case err != nil:
		return err
	case chooser.BackendNodeID == 0:
		return errors.New(`the page asks for a file with showOpenFilePicker, and only an <input type="file"> can be given one`)
	case len(paths) > 1 && chooser.Mode == proto.PageFileChooserOpenedModeSelectSingle:
		return ErrOneFile
	}
	return send(proto.DOMSetFileInputFiles{Files: paths, BackendNodeID: chooser.BackendNodeID})
}

func (w *Window) awaitChooser(ctx context.Context, f *windowFrame, wait time.Duration) (*proto.PageFileChooserOpened, error) {
	for deadline := time.Now().Add(wait); ; {
		last := time.Now().After(deadline)
		// What the page has told of so far comes before its answer.
		if err := w.evaluateIn(ctx, f, "nextDrawing", nil, nil); err != nil && !errors.Is(err, ErrMoved) {
			return nil, err
		}
		if chooser := w.takeChooser(); chooser != nil {
			return chooser, nil
		} else if last {
			return nil, ErrNoChooser
		}
		if err := Pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

func (w *Window) takeChooser() (chooser *proto.PageFileChooserOpened) {
	w.mu.Lock()
	defer w.mu.Unlock()
	chooser, w.chooser = w.chooser, nil
	return chooser
}
