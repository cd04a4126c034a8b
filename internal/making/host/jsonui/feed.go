package jsonui

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// ListPath is where an output finds a scenario's data that is a list, since a data model is an object.
const ListPath = "/items"

// asModel returns a scenario's data as a data model.
func asModel(data json.RawMessage) any {
	if text := strings.TrimSpace(string(data)); text == "" || text == "null" || text[0] == '{' {
		return data
	}
	return map[string]json.RawMessage{ListPath[1:]: data}
}

// Usage is what an output does with its data model.
type Usage struct {
	// own are the paths of the values that it sets, and bound those that it reads.
	own, bound [][]string
}

// Sets notes that the output puts a value at a JSON Pointer.
func (u *Usage) Sets(pointer string, value any) {
	object, isObject := value.(map[string]any)
	if !isObject {
		u.own = append(u.own, keysOf(pointer))
	}
	for key, inner := range object {
		u.Sets(pointer+"/"+escapeKey.Replace(key), inner)
	}
}

var interpolated = regexp.MustCompile(`\$\{([^{}()]+)\}`)

// Reads notes the bindings in some components: the texts under the given keys, and each "${path}".
func (u *Usage) Reads(value any, keys ...string) {
	switch value := value.(type) {
	case string:
		for _, match := range interpolated.FindAllStringSubmatch(value, -1) {
			u.bound = append(u.bound, keysOf(strings.TrimSpace(match[1])))
		}
	case []any:
		for _, inner := range value {
			u.Reads(inner, keys...)
		}
	case map[string]any:
		for key, inner := range value {
			if pointer, isText := inner.(string); isText && pointer != "" && slices.Contains(keys, key) {
				u.bound = append(u.bound, keysOf(pointer))
			}
			u.Reads(inner, keys...)
		}
	}
}

// Takes reports whether the output reads something of the data that it does not set itself.
func (u *Usage) Takes(data json.RawMessage) bool {
	var model map[string]any
	encoded, _ := json.Marshal(asModel(data)) // the data has been validated
	if json.Unmarshal(encoded, &model) != nil || model == nil {
		return false
	}
	var given Usage
	given.Sets("", model)
	return slices.ContainsFunc(given.own, func(path []string) bool {
		overlaps := func(other []string) bool {
			shared := min(len(path), len(other))
			return slices.Equal(path[:shared], other[:shared])
		}
		return slices.ContainsFunc(u.bound, overlaps) && !slices.ContainsFunc(u.own, overlaps)
	})
}

func keysOf(pointer string) []string {
	return strings.FieldsFunc(pointer, func(r rune) bool { return r == '/' })
}
