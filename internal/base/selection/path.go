package selection

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// ErrNoField starts the error for a field that a list lacks in all its records.
var ErrNoField = errors.New("no record has")

// ListPath returns the [List.Path] of the list that records names, if the data has one there.
func ListPath(root *datatree.Node, records string) (path string, found bool) {
	_, steps, err := findList(root, records)
	return steps.String(), err == nil
}

func findList(root *datatree.Node, records string) (*datatree.Node, datatree.Path, error) {
	if root == nil || root.Kind == datatree.Null {
		return nil, nil, errors.New("there is no data to choose records from")
	}
	node, path := follow(root, nil, strings.TrimSuffix(records, "[]"))
	if node != nil && node.Kind == datatree.List {
		return node, path, nil
	}
	var cause string
	switch {
	case node == root:
		cause = fmt.Sprintf("the data is %s, not a list", root.Kind)
	case node != nil:
		cause = fmt.Sprintf("%q is %s, not a list", records, node.Kind)
	case strings.Contains(strings.TrimSuffix(records, "[]"), "[]"):
		cause = fmt.Sprintf("%q is not one list, since [] stands for any index", records)
	default:
		cause = fmt.Sprintf("the data has no %q", records)
	}
	lists := listsOf(root)
	if len(lists) == 0 {
		return nil, nil, fmt.Errorf("%s; it holds no list at all", cause)
	}
	return nil, nil, errors.New(cause + suggest.Hint(records, lists))
}

// listsOf returns the paths of the data's lists, with one for all that differ only in their indexes.
func listsOf(root *datatree.Node) (paths []string) {
	seen := map[string]bool{}
	root.Walk(func(path datatree.Path, node *datatree.Node) {
		if node.Kind != datatree.List || seen[path.Pattern()] {
			return
		}
		seen[path.Pattern()] = true
		if len(path) == 0 {
			paths = append(paths, ".")
		} else {
			paths = append(paths, path.String())
		}
	})
	return paths
}

var leadingIndex = regexp.MustCompile(`^\[(\d+)\]`)

// follow returns the node that a dotted path leads to, or nil. It goes by the keys that the data has,
// so a key with a dot or a space in it needs no quotes.
func follow(node *datatree.Node, path datatree.Path, rest string) (*datatree.Node, datatree.Path) {
	if rest = strings.TrimPrefix(rest, "."); rest == "" {
		return node, path
	}
	if index := leadingIndex.FindStringSubmatch(rest); index != nil && node.Kind == datatree.List {
		if i, err := strconv.Atoi(index[1]); err == nil && i < len(node.Items) {
			return follow(node.Items[i], path.Child(node, i), rest[len(index[0]):])
		}
	}
	for i, key := range node.Keys {
		if after, ok := strings.CutPrefix(rest, key); ok && (after == "" || after[0] == '.' || after[0] == '[') {
			if found, path := follow(node.Items[i], path.Child(node, i), after); found != nil {
				return found, path
			}
		}
	}
	return nil, nil
}

// fieldsOf returns the paths, from a record, of the single values that a list's records have.
func fieldsOf(list *datatree.Node) []string {
	fields := map[string]bool{}
	for _, record := range list.Items {
		record.Walk(func(path datatree.Path, node *datatree.Node) {
			if len(path) > 0 && node.Kind < datatree.List {
				fields[strings.ReplaceAll(path.Pattern(), "[]", "[0]")] = true
			}
		})
	}
	return slices.Sorted(maps.Keys(fields))
}
