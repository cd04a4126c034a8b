// Package datafile reads the files that users give us: data, config and HTML.
//
// A file as an editor, a shell or a spreadsheet saves it reads the same as a clean one. Where that
// would take a guess, the error names the line and the cause. No value loses a digit.
package datafile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 32 << 20

// Read returns the content of a file. Its errors name the file.
func Read(path string) ([]byte, error) {
	file, _, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFrom(path, file)
}

func open(path string) (file *os.File, size int64, err error) {
	file, err = os.Open(path)
	// macOS stores an accent in a name apart from its letter, and Linux tells the two forms apart.
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if errors.Is(err, fs.ErrNotExist) && !form.IsNormalString(path) {
			file, err = os.Open(form.String(path))
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder; name a file", path)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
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

var parsers = map[string]func(string) (*datatree.Node, error){
	".json":   parseJSON,
	".jsonl":  parseJSONLines,
	".ndjson": parseJSONLines,
	".yaml":   parseYAML,
	".yml":    parseYAML,
	".toml":   ParseTOML,
	".csv":    func(text string) (*datatree.Node, error) { return parseTable(text, ',') },
	".tsv":    func(text string) (*datatree.Node, error) { return parseTable(text, '\t') },
}

// Parse reads data in the format that the name's extension gives, or else as JSON. Its errors name
// the file.
func Parse(name string, content []byte) (*datatree.Node, error) {
	parse, known := parsers[format(name)]
	if !known {
		parse = parseJSON
	}
	text, err := Text(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = unfence(text)
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s: %w", name, errEmpty)
	}
	node, err := parse(text)
	switch {
	case err == nil:
		return node, nil
	case known:
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return nil, fmt.Errorf("%s: %w (it was read as JSON, since its name ends in none of .json, .jsonl, .yaml, .toml, .csv and .tsv)", name, err)
}

// Load reads and parses a data file.
func Load(path string) (*datatree.Node, error) {
	content, err := Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, content)
}

var (
	errEmpty   = errors.New("the file is empty")
	errTooDeep = fmt.Errorf("the data is nested deeper than the limit of %d levels", datatree.MaxDepth)
	fenced     = regexp.MustCompile("(?s)^(\\s*)```[\\w-]*[ \t]*(\n.*\n)```\\s*$")
)

// checkDepth refuses a tree that could not be read back from JSON.
func checkDepth(root *datatree.Node) (err error) {
	root.Walk(func(path datatree.Path, node *datatree.Node) {
		if len(path) >= datatree.MaxDepth && (node.Kind == datatree.List || node.Kind == datatree.Object) {
			err = errTooDeep
		}
	})
	return err
}

// unfence removes the Markdown fence around text that was copied from a chat. Lines keep their numbers.
func unfence(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "```") {
		return text
	}
	return fenced.ReplaceAllString(text, "$1$2")
}

// atLine makes the error for a line that a parser refused. It adds the cause if that is a character
// which a person cannot tell from the right one.
func atLine(text string, number int, message string) error {
	line := ""
	if lines := strings.SplitN(text, "\n", number+1); number >= 1 && number <= len(lines) {
		line = lines[number-1]
	}
	return explained(line, number, message)
}

// explained is [atLine] for a line that is at hand.
func explained(line string, number int, message string) error {
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		message += `; the line has curly quotes, which cannot stand for straight ones`
	case strings.ContainsAny(line, "\u00a0\u202f\u200b"):
		message += "; the line has a no-break or zero-width space, which cannot stand for a plain one"
	}
	return fmt.Errorf("line %d: %s", number, message)
}

// NamesData reports whether a name ends as that of a data file does.
func NamesData(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".toml", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}
