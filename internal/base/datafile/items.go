package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// ErrNoList marks a file that holds something else than a list.
var ErrNoList = errors.New("it holds no list")

// Visit takes an item of a file. For a line of JSON Lines that cannot be read it gets the reason instead, and may go on.
type Visit func(item *datatree.Node, broken error) error

// EachItem visits the items of the list in a file, until a visit fails. The list may stand in a table with
// no other list, as in the answer of an API. A file whose name ends in .gz is unpacked. One beyond [MaxSize]
// is read as a stream, if it is JSON, JSON Lines, CSV or TSV. Errors of the file name it.
func EachItem(path string, visit Visit) error {
	file, size, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	source := large(func() (io.Reader, error) { return io.NewSectionReader(file, 0, size), nil })
	if size == 0 { // a pipe has no size, and can be read only once
		source = func() (io.Reader, error) { return file, nil }
	}
	if Unpacked(path) != path {
		source = gunzipped(source)
	}
	content, err := source.start(MaxSize + 1)
	stream := streams[format(path)]
	switch {
	case err != nil:
	case len(content) > MaxSize && (stream == nil || size == 0):
		return fmt.Errorf("%s is larger than the limit of %d MiB", path, MaxSize>>20)
	case len(content) > MaxSize:
		err = stream(source, visit)
	case format(path) == ".jsonl", format(path) == ".ndjson":
		err = eachLineOf(content, visit)
	default:
		return eachInList(path, content, visit)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (l large) start(size int64) ([]byte, error) {
	content, err := l()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(content, size))
}

func eachLineOf(content []byte, visit Visit) error {
	// A log that is cut off may end within a character.
	if end := firstInvalid(content); !utf8.FullRune(content[end:]) && bytes.HasPrefix(content, []byte("{\"")) {
		content = content[:end]
	}
	text, err := Text(content)
	if err != nil {
		return err
	}
	if text = unfence(text); strings.TrimSpace(text) == "" {
		return errEmpty
	}
	return eachLine(text, visit)
}

func eachInList(path string, content []byte, visit Visit) error {
	tree, err := Parse(path, content)
	if err != nil {
		return err
	}
	if lists := slices.DeleteFunc(slices.Clone(tree.Items), notAList); tree.Kind == datatree.Object && len(lists) == 1 {
		tree = lists[0]
	}
	if notAList(tree) {
		return fmt.Errorf("%s: %w", path, ErrNoList)
	}
	for _, item := range tree.Items {
		if err := visit(item, nil); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func notAList(node *datatree.Node) bool { return node.Kind != datatree.List }

// IsTable reports whether a name is that of a file whose cells can hold only text.
func IsTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, format(name))
}

// format returns the extension that tells a file's format.
func format(name string) string { return strings.ToLower(filepath.Ext(Unpacked(name))) }
