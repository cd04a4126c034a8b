package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/uiproof/uiproof/internal/datafile"
	"github.com/uiproof/uiproof/internal/datatree"
	"github.com/uiproof/uiproof/internal/decode"
	"github.com/uiproof/uiproof/internal/suggest"
)

// Sources is the part of a [Config] that names further files with scenarios.
type Sources struct{}

var decoder = decode.Decoder{
	reflect.TypeFor[Widths](): widthsShorthand,
	reflect.TypeFor[Gate]():   gateShorthand,
	reflect.TypeFor[Field]():  fieldShorthand,
	reflect.TypeFor[Texts]():  textsShorthand,
}

// Load reads a config file with its data files, and validates it. Each line of an error names the
// file and the key.
func Load(path string) (*Config, error) {
	config, err := read(path, datafile.Read)
	if err != nil {
		return nil, err
	}
	return config, inFile(path, config.Validate())
}

func read(path string, readFile func(string) ([]byte, error)) (*Config, error) {
	content, err := readFile(path)
	if err != nil {
		return nil, err
	}
	text, err := datafile.Text(content)
	if err != nil {
		return nil, inFile(path, err)
	}
	tree, err := datafile.ParseTOML(text)
	if err != nil {
		return nil, inFile(path, err)
	}
	config := &Config{Dir: filepath.Dir(path)}
	if err := decoder.Into(tree, config); err != nil {
		return nil, inFile(path, err)
	}
	var p problems
	for i := range config.Scenarios {
		key, scenario := fmt.Sprintf("scenarios[%d]", i), &config.Scenarios[i]
		// In a struct, zero means the default. In a file, it is a mistake.
		if runs := tree.Get("scenarios").Items[i].Get("runs"); runs != nil && scenario.Runs == 0 {
			p.between(key+".runs", 0, 1, MaxRuns)
		}
		if err := config.readData(scenario, readFile); err != nil {
			p.add(key+".data_file", "%v", err)
		}
	}
	return config, inFile(path, p.err())
}

func (c *Config) readData(scenario *Scenario, readFile func(string) ([]byte, error)) error {
	if scenario.DataFile == "" {
		return nil
	}
	if scenario.Data != nil {
		return errors.New("give data or data_file, not both")
	}
	path := c.Resolve(scenario.DataFile)
	content, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w%s", err, nearestFile(path))
	} else if err != nil {
		return err
	}
	var tree *datatree.Node
	if tree, err = datafile.Parse(path, content); err == nil {
		scenario.Data = tree.JSON()
	}
	return err
}

// inFile puts the file's name before each line of an error.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(path + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+path+": "))
}

// nearestFile suggests the neighbour of a missing file that has the most similar name.
func nearestFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == filepath.Ext(path) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", suggest.Nearest(filepath.Base(path), names))
}
