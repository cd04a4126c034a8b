package datafile

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// ErrNoList marks a file that holds something else than a list.
var ErrNoList = errors.New("it holds no list")

// EachItem visits the items of the list in a file, until a visit fails. The list may stand in a table with
// no other list, as in the answer of an API. A file beyond [MaxSize] is read as a stream, if it is
// JSON, JSON Lines, CSV or TSV. Errors of the file name it.
func EachItem(path string, visit func(*datatree.Node) error) error {
	file, size, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if stream := streams[strings.ToLower(filepath.Ext(path))]; size > MaxSize && stream != nil {
		if err := stream(large{file, size}, visit); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	tree, err := Load(path)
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
		if err := visit(item); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func notAList(node *datatree.Node) bool { return node.Kind != datatree.List }

// IsTable reports whether a name is that of a file whose cells can hold only text.
func IsTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}
