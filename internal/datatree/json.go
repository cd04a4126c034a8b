package datatree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// ParseJSON reads one JSON value. A key that stands twice in an object is an error, since one of
// its values would be lost. Errors name the line.
func ParseJSON(content []byte) (*Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	node, err := parseValue(decoder, 0)
	if err == nil {
		if _, rest := decoder.Token(); !errors.Is(rest, io.EOF) {
			err = errors.New("there is more after the end of the JSON value")
		}
	}
	if err == nil {
		return node, nil
	}
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, errors.New("it is empty")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the JSON ends too early")
	}
	line := 1 + bytes.Count(content[:decoder.InputOffset()], []byte("\n"))
	return nil, fmt.Errorf("line %d: %w", line, err)
}

func parseValue(decoder *json.Decoder, depth int) (*Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch value := token.(type) {
	case bool:
		return &Node{Kind: Bool, Text: strconv.FormatBool(value)}, nil
	case json.Number:
		return &Node{Kind: Number, Text: value.String()}, nil
	case string:
		return &Node{Kind: String, Text: value}, nil
	case json.Delim:
		if depth >= MaxDepth {
			return nil, fmt.Errorf("the data is nested deeper than the limit of %d levels", MaxDepth)
		}
		return parseItems(decoder, value == '{', depth)
	}
	return &Node{}, nil
}

func parseItems(decoder *json.Decoder, object bool, depth int) (*Node, error) {
	node := &Node{Kind: List}
	var seen map[string]bool
	if object {
		node.Kind, seen = Object, map[string]bool{}
	}
	for decoder.More() {
		if object {
			token, err := decoder.Token()
			if err != nil {
				return nil, err
			}
			key, _ := token.(string)
			if seen[key] {
				return nil, fmt.Errorf("the key %q stands twice in one object", key)
			}
			seen[key] = true
			node.Keys = append(node.Keys, key)
		}
		item, err := parseValue(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		node.Items = append(node.Items, item)
	}
	_, err := decoder.Token()
	return node, err
}
