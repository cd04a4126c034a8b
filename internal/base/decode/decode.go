// Package decode fills Go structs from a data tree, strictly, with errors fit to show to a user.
//
// A struct field's key is its json tag. An unknown key or a value of the wrong type is an error
// that gives the key's path and the nearest valid name, and all errors are reported together.
package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// Shorthand rewrites a short way to write a value, such as "warn" for { level = "warn" }, into the
// full one. It returns any other node as it is.
type Shorthand func(*datatree.Node) (*datatree.Node, error)

// OneOrMore is the shorthand that lets a single table stand for a list of them.
func OneOrMore(node *datatree.Node) (*datatree.Node, error) {
	if node.Kind == datatree.Object {
		return &datatree.Node{Kind: datatree.List, Items: []*datatree.Node{node}}, nil
	}
	return node, nil
}

// Decoder knows the shorthands of the types that have one.
type Decoder map[reflect.Type]Shorthand

// Into fills the value that target points to. A json.RawMessage takes any data, a time.Duration a
// text such as "30s", and a time.Time an RFC 3339 date with or without a time.
func (d Decoder) Into(node *datatree.Node, target any) error {
	return d.value(node, reflect.ValueOf(target).Elem(), nil)
}

func (d Decoder) value(node *datatree.Node, target reflect.Value, path datatree.Path) error {
	if expand := d[target.Type()]; expand != nil {
		var err error
		if node, err = expand(node); err != nil {
			return at(path, err)
		}
	}
	if raw, ok := target.Addr().Interface().(*json.RawMessage); ok {
		*raw = node.JSON()
		return nil
	}
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.value(node, target.Elem(), path)
	case kind == reflect.Slice:
		return d.list(node, target, path)
	case kind == reflect.Map, kind == reflect.Struct && target.Type() != reflect.TypeFor[time.Time]():
		return d.table(node, target, path)
	}
	return at(path, scalar(node, target))
}

func (d Decoder) list(node *datatree.Node, target reflect.Value, path datatree.Path) error {
	if node.Kind != datatree.List {
		return at(path, mismatch(node, datatree.List.String()))
	}
	target.Set(reflect.MakeSlice(target.Type(), len(node.Items), len(node.Items)))
	var errs []error
	for i, item := range node.Items {
		errs = append(errs, d.value(item, target.Index(i), path.Child(node, i)))
	}
	return errors.Join(errs...)
}

func (d Decoder) table(node *datatree.Node, target reflect.Value, path datatree.Path) error {
	if node.Kind != datatree.Object {
		return at(path, mismatch(node, datatree.Object.String()))
	}
	var errs []error
	if target.Kind() == reflect.Map {
		target.Set(reflect.MakeMap(target.Type()))
		for i, key := range node.Keys {
			item := reflect.New(target.Type().Elem()).Elem()
			errs = append(errs, d.value(node.Items[i], item, path.Child(node, i)))
			target.SetMapIndex(reflect.ValueOf(key), item)
		}
		return errors.Join(errs...)
	}
	_, fields := keysOf(target.Type())
	for i, key := range node.Keys {
		if index, ok := fields[key]; ok {
			errs = append(errs, d.value(node.Items[i], target.FieldByIndex(index), path.Child(node, i)))
		} else {
			errs = append(errs, fmt.Errorf("unknown key %q%s", path.Child(node, i), hint(key, target.Type())))
		}
	}
	return errors.Join(errs...)
}

// Keys returns the keys of a struct.
func Keys(t reflect.Type) []string {
	names, _ := keysOf(t)
	return names
}

func keysOf(t reflect.Type) (names []string, fields map[string][]int) {
	fields = map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names, fields[name] = append(names, name), field.Index
		}
	}
	return names, fields
}

func scalar(node *datatree.Node, target reflect.Value) error {
	switch target.Interface().(type) {
	case time.Duration:
		duration, err := time.ParseDuration(node.Text)
		if err != nil || duration < 0 {
			return mismatch(node, `a duration such as "30s"`)
		}
		target.SetInt(int64(duration))
		return nil
	case time.Time:
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
			if moment, err := time.Parse(layout, strings.Replace(node.Text, " ", "T", 1)); err == nil {
				target.Set(reflect.ValueOf(moment))
				return nil
			}
		}
		return mismatch(node, "a time such as 2026-03-09T12:00:00Z")
	}
	switch {
	case target.Kind() == reflect.String:
		if node.Kind != datatree.String {
			return mismatch(node, "text in quotes")
		}
		target.SetString(node.Text)
	case target.Kind() == reflect.Bool:
		if node.Kind != datatree.Bool {
			return mismatch(node, datatree.Bool.String())
		}
		target.SetBool(node.Text == "true")
	case target.CanInt():
		number, err := strconv.ParseInt(node.Text, 10, target.Type().Bits())
		if node.Kind != datatree.Number || err != nil {
			return mismatch(node, "a whole number")
		}
		target.SetInt(number)
	default:
		number, err := strconv.ParseFloat(node.Text, 64)
		if node.Kind != datatree.Number || err != nil {
			return mismatch(node, datatree.Number.String())
		}
		target.SetFloat(number)
	}
	return nil
}

func mismatch(node *datatree.Node, want string) error {
	if node.Kind == datatree.List || node.Kind == datatree.Object {
		return fmt.Errorf("expected %s, found %s", want, node.Kind)
	}
	return fmt.Errorf("expected %s, found %.60s", want, node.JSON())
}

func at(path datatree.Path, err error) error {
	if err == nil || len(path) == 0 {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// hint says what an unknown key of a table may stand for: one of its own, or one of a table within it.
func hint(key string, table reflect.Type) string {
	names, fields := keysOf(table)
	var owners []string
	for _, name := range names {
		inner := table.FieldByIndex(fields[name]).Type
		for inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice || inner.Kind() == reflect.Map {
			inner = inner.Elem()
		}
		if inner.Kind() != reflect.Struct {
			continue
		}
		if _, keys := keysOf(inner); keys[key] != nil {
			owners = append(owners, strconv.Quote(name))
		}
	}
	if _, misspelt := suggest.Misspelt(key, names); misspelt || len(owners) == 0 {
		return suggest.Hint(key, names)
	}
	return "; it belongs under " + strings.Join(owners, " or ")
}
