package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Decoded returns the table or the list that a text holds as JSON, and any other value as it is.
// Some tools encode such a text once more.
func Decoded(cell *datatree.Node) *datatree.Node {
	if inner := Unquoted(cell); inner.Kind != datatree.String {
		return inner
	}
	return cell
}

// Unquoted is [Decoded] for an export in which plain texts, too, may be written as JSON.
func Unquoted(cell *datatree.Node) *datatree.Node {
	for cell.Kind == datatree.String && strings.IndexAny(strings.TrimSpace(cell.Text), `{["`) == 0 {
		inner, err := datatree.ParseJSON([]byte(cell.Text))
		if err != nil {
			break
		}
		cell = inner
	}
	return cell
}

// WithCells returns a row with each of its cells changed.
func WithCells(row *datatree.Node, change func(*datatree.Node) *datatree.Node) *datatree.Node {
	if row.Kind != datatree.Object {
		return row
	}
	changed := &datatree.Node{Kind: datatree.Object, Keys: row.Keys}
	for _, cell := range row.Items {
		changed.Items = append(changed.Items, change(cell))
	}
	return changed
}

var (
	errCut       = errors.New("it starts as JSON, but is broken: the JSON ends too early")
	startsAsJSON = regexp.MustCompile(`^\s*(?:\{\s*["']|\[\s*[\[{"'])`)
)

// Data is [Decoded] for a value that a page is to show. JSON that is cut off, as a spreadsheet does to
// a long cell, is an error, since the page would be blamed for not printing it. Any other text stays text.
func Data(cell *datatree.Node) (*datatree.Node, error) {
	data := Decoded(cell)
	if isNearlyJSON(data) && errors.Is(json.NewDecoder(strings.NewReader(data.Text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
		return nil, errCut
	}
	return data, nil
}

// LoggedData is [Data] for a value that a program has logged, which may be in the form that Python prints.
func LoggedData(cell *datatree.Node) (*datatree.Node, error) {
	data, err := Data(cell)
	if err != nil || !isNearlyJSON(data) {
		return data, err
	}
	return cmp.Or(parsePython(data.Text), data), nil
}

func isNearlyJSON(data *datatree.Node) bool {
	return data.Kind == datatree.String && startsAsJSON.MatchString(data.Text)
}

// DoubtsOn returns the doubts on data that has been read.
func DoubtsOn(data *datatree.Node) []Doubt {
	if isNearlyJSON(data) {
		return []Doubt{NearlyJSON}
	}
	return nil
}

// deeplyDecoded is [Decoded] for a value and all that is in it.
func deeplyDecoded(value *datatree.Node) *datatree.Node {
	decoded := *Decoded(value)
	decoded.Items = slices.Clone(decoded.Items)
	for i, item := range decoded.Items {
		decoded.Items[i] = deeplyDecoded(item)
	}
	return &decoded
}

// Tags reads a list, a text with commas or semicolons between its tags, or a table, whose plain values give "key:value".
func Tags(values ...*datatree.Node) (tags []string) {
	add := func(tag string) {
		if tag = strings.TrimSpace(tag); tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	for _, value := range values {
		value = Decoded(value)
		for _, tag := range strings.FieldsFunc(value.Text, func(r rune) bool { return r == ',' || r == ';' }) {
			add(tag)
		}
		for i, item := range value.Items {
			if value.Kind == datatree.Object && item.Text != "" {
				add(value.Keys[i] + ":" + item.Text)
			} else {
				add(item.Text)
			}
		}
	}
	return tags
}
