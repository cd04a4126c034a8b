package datatree

import (
	"strings"
	"unicode"
)

// KeyedByName reports whether an object is a list of like things under their names, and not one
// thing with its properties. Within a record, the keys must look like names.
func (n *Node) KeyedByName(inRecord bool) bool {
	if n.Kind != Object || len(n.Items) <= 1 {
		return false
	}
	names := true
	for i, item := range n.Items {
		if !alike(item, n.Items[0]) {
			return false
		}
		first := []rune(n.Keys[i] + " ")[0]
		names = names && (!unicode.IsLower(first) && first != '_' || strings.Contains(n.Keys[i], " "))
	}
	switch n.Items[0].Kind {
	case Object, List:
		return names || !inRecord
	case Number:
		return names && len(n.Items) >= minNamedNumbers && !inRecord
	}
	return false
}

// minNamedNumbers is the least number of numbers that are taken for a list. Two are as often a pair, such as X and Y.
const minNamedNumbers = 3

// maxCompared is the number of keys by which two objects are compared.
const maxCompared = 50

// alike reports whether two nodes are of one kind, and as objects share two thirds of their keys.
func alike(a, b *Node) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == List:
		return len(a.Items) == 0 || len(b.Items) == 0 || a.Items[0].Kind == Object && alike(a.Items[0], b.Items[0])
	}
	shared := 0
	for _, key := range a.Keys[:min(len(a.Keys), maxCompared)] {
		if b.Get(key) != nil {
			shared++
		}
	}
	return 3*shared >= 2*min(max(len(a.Keys), len(b.Keys)), maxCompared)
}
