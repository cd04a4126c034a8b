// Package datafile reads the files that users give us: data, config and HTML.
package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/uiproof/uiproof/internal/datatree"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 32 << 20

// Read returns the content of a file. Its errors name the file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFrom(path, file)
}

// ReadFrom is [Read] for a stream with the given name.
func ReadFrom(name string, r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxSize>>20)
	}
	return content, nil
}

// Text decodes the content of a text file.
func Text(content []byte) (string, error) {
	return string(bytes.TrimPrefix(content, []byte("\uFEFF"))), nil
}

// HTML decodes the content of a page.
func HTML(content []byte) (string, error) { return Text(content) }

// Parse reads data in the format that the name's extension gives. Its errors name the file.
func Parse(name string, content []byte) (*datatree.Node, error) {
	text, err := Text(content)
	var node *datatree.Node
	if err == nil && strings.EqualFold(filepath.Ext(name), ".toml") {
		node, err = ParseTOML(text)
	} else if err == nil {
		node, err = datatree.ParseJSON([]byte(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return node, nil
}

// Load reads and parses a data file.
func Load(path string) (*datatree.Node, error) {
	content, err := Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, content)
}
