package jq

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/itchyny/gojq"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// tables remembers the node that each map was made from, since a map has no order.
type tables map[unsafe.Pointer]*datatree.Node

// value returns a node as the values that gojq works on.
func (t tables) value(node *datatree.Node) any {
	switch node.Kind {
	case datatree.Bool:
		return node.Text == "true"
	case datatree.Number:
		return json.Number(node.Text)
	case datatree.String:
		return node.Text
	case datatree.List:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = t.value(item)
		}
		return items
	case datatree.Object:
		table := make(map[string]any, len(node.Keys))
		for i, key := range node.Keys {
			table[key] = t.value(node.Items[i])
		}
		t[reflect.ValueOf(table).UnsafePointer()] = node
		return table
	}
	return nil
}

// node turns a result back into a tree. A table that the expression made has its keys sorted.
func (t tables) node(value any) *datatree.Node {
	switch value := value.(type) {
	case nil:
		return &datatree.Node{}
	case string:
		return &datatree.Node{Kind: datatree.String, Text: value}
	case []any:
		list := &datatree.Node{Kind: datatree.List}
		for _, item := range value {
			list.Items = append(list.Items, t.node(item))
		}
		return list
	case map[string]any:
		if original := t[reflect.ValueOf(value).UnsafePointer()]; original != nil {
			return original
		}
		table := &datatree.Node{Kind: datatree.Object}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			table.Add(key, t.node(value[key]))
		}
		return table
	}
	encoded, _ := gojq.Marshal(value) // a number or a boolean, and NaN gives null
	scalar, _ := datatree.ParseJSON(encoded)
	return scalar
}
