package browser

import (
	"context"
	"errors"
	"unicode"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/keyboard"
)

// maxTyped is the longest text that is typed key by key. A longer one is inserted at once, as if pasted.
const maxTyped = 200

// Fill replaces the content of a field. It clicks and types, unless the window fills directly.
func (w *Window) Fill(ctx context.Context, element Element, text string) error {
	var field struct {
		Picker   bool
		Editor   *int
		Obstacle Obstacle
	}
	err := w.evaluateIn(ctx, w.frameOf(element), "fieldKind", map[string]any{"index": element.Index, "directly": w.site.FillDirectly}, &field)
	switch {
	case err != nil:
		return err
	case field.Obstacle != "":
		return field.Obstacle
	case field.Picker:
		return w.Pick(ctx, element, text)
	case field.Editor != nil:
		return w.fillEditor(ctx, Element{Index: *field.Editor, frame: element.frame}, text)
	case w.site.FillDirectly:
		err = w.Focus(ctx, element)
	default:
		err = w.Click(ctx, element)
	}
	if err == nil {
		err = w.ask(ctx, element, "selectContent", nil)
	}
	if err != nil {
		return err
	}
	return w.write(ctx, text, w.site.FillDirectly || len(text) > maxTyped)
}

// fillEditor pastes over all that is in a code editor, which would indent typed lines and close their brackets.
func (w *Window) fillEditor(ctx context.Context, editor Element, text string) error {
	if err := w.Click(ctx, editor); err != nil {
		return err
	}
	var selectAll string
	if err := w.evaluateIn(ctx, w.frameOf(editor), "selectAllKeys", editor.reference(), &selectAll); err != nil {
		return err
	} else if selectAll == "" {
		return Obstacle("it did not take the focus")
	}
	pasted, err := false, w.pressNamed(ctx, selectAll)
	if err == nil && text != "" {
		err = w.evaluateIn(ctx, w.frameOf(editor), "pasteText", text, &pasted)
	}
	if err != nil || pasted {
		return err
	}
	return w.write(ctx, text, true)
}

func (w *Window) pressNamed(ctx context.Context, combination string) error {
	keys, err := keyboard.Parse(combination)
	return errors.Join(err, w.Press(ctx, keys))
}

func (w *Window) write(ctx context.Context, text string, atOnce bool) error {
	if text == "" {
		return w.pressNamed(ctx, "Delete")
	} else if atOnce {
		return w.input(ctx, proto.InputInsertText{Text: text})
	}
	for _, character := range text {
		var err error
		if character < unicode.MaxASCII && unicode.IsPrint(character) {
			err = w.pressNamed(ctx, string(character))
		} else {
			err = w.input(ctx, proto.InputInsertText{Text: string(character)})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Pick chooses an option of a select, or the value of a date, colour or range field.
func (w *Window) Pick(ctx context.Context, element Element, value string) error {
	defer w.touch()
	if !w.site.FillDirectly {
		if err := w.Hover(ctx, element); err != nil {
			return err
		}
	}
	return w.ask(ctx, element, "pickValue", map[string]any{"index": element.Index, "value": value})
}
