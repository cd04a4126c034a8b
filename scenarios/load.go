package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/results"
)

var decoder = decode.Decoder{
	reflect.TypeFor[Widths]():        widthsShorthand,
	reflect.TypeFor[Gate]():          gateShorthand,
	reflect.TypeFor[CommandRule]():   gateShorthand,
	reflect.TypeFor[Field]():         fieldShorthand,
	reflect.TypeFor[[]Expectation](): expectShorthand,
	reflect.TypeFor[Texts]():         textsShorthand,
}

// Load reads a config file with the scenarios and data that it names, and validates it. Each line
// of an error names the file and the key.
func Load(path string) (*Config, error) { return LoadWith(path, nil) }

// LoadWith is [Load] for a config whose gates may also name the checks of a catalogue.
func LoadWith(path string, added results.Catalogue) (*Config, error) {
	l := &loader{path: path, readFile: datafile.Read}
	if err := l.load(); err != nil {
		return nil, condense(err)
	}
	return l.config, condense(l.validate(added))
}

// read is [Load] without the validation, for files that are not on disk.
func read(path string, readFile func(string) ([]byte, error)) (*Config, error) {
	l := &loader{path: path, readFile: readFile}
	err := l.load()
	return l.config, condense(err)
}

// loader gathers the scenarios of a config from all their files.
type loader struct {
	config   *Config
	path     string
	readFile func(string) ([]byte, error)
	// places has, for each of the config's scenarios, the file and key at which it is written.
	places []string
	// knownTags has every tag, also of rows that a sample left out, and sampled is set if one did.
	knownTags map[string]bool
	sampled   bool
	problems
}

func (l *loader) load() error {
	config, tree, err := decodeFile(l.path, l.readFile)
	if err != nil {
		return err
	}
	own := config.Scenarios
	l.config, config.Scenarios, l.knownTags = config, nil, map[string]bool{}
	for i, scenario := range own {
		l.addScenario(fmt.Sprintf("%s: scenarios[%d].", l.path, i), config.Dir, scenario, tree.Get("scenarios").Items[i])
	}
	l.addSources(tree)
	return l.err()
}

func decodeFile(path string, readFile func(string) ([]byte, error)) (*Config, *datatree.Node, error) {
	content, err := readFile(path)
	if err != nil {
		return nil, nil, err
	}
	text, err := datafile.Text(content)
	if err != nil {
		return nil, nil, inFile(path, err)
	}
	tree, err := datafile.ParseTOML(text)
	if err != nil {
		return nil, nil, inFile(path, err)
	}
	config := &Config{Dir: filepath.Dir(path)}
	return config, tree, inFile(path, explainMisplaced(decoder.Into(tree, config)))
}

// topKeys are the config's keys that are written as plain lines. Below a header, TOML puts them in that table.
var topKeys = []string{"always_added", "baseline", "explore", "include", "max_runs", "show", "sweep", "vary", "viewports", "datasets", "scenarios"}

const moveToTop = "belongs to no table; move the line to the top of the file, above the first [table]"

var misplaced = regexp.MustCompile(fmt.Sprintf(`(?m)^(?:unknown key "(.+\.(?:%s))"|((?:gates|generators|checks)\.(?:%[1]s)): expected).*$`, strings.Join(topKeys, "|")))

func explainMisplaced(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(misplaced.ReplaceAllString(err.Error(), "$1$2: "+moveToTop))
}

// addScenario adds a scenario that was decoded from a node of a file in dir, and reads its data.
func (l *loader) addScenario(place, dir string, scenario Scenario, node *datatree.Node) {
	// In a struct, zero means the default. In a file, it is a mistake.
	if node.Get("runs") != nil && scenario.Runs == 0 {
		l.between(place+"runs", 0, 1, MaxRuns)
	}
	l.maxRuns(place+"max_runs", scenario.MaxRuns, scenario.RunCount())
	if scenario.DataFile != "" && scenario.Data != nil {
		l.add(place+"data_file", "give data or data_file, not both")
	} else if scenario.DataFile != "" {
		if tree, err := l.readTree((&Config{Dir: dir}).Resolve(scenario.DataFile)); err != nil {
			l.add(place+"data_file", "%v", err)
		} else {
			scenario.Data = tree.JSON()
		}
	}
	if data := node.Get("data"); data != nil && data.Kind == datatree.String && datafile.NamesData(data.Text) && !strings.Contains(data.Text, " ") {
		l.add(place+"data", "%q would be the text that the page must show; to read that file, write data_file", data.Text)
	}
	l.checkSteps(place, scenario.Steps, node)
	l.readChecks(place, dir, &scenario)
	l.config.Scenarios, l.places = append(l.config.Scenarios, scenario), append(l.places, place)
}

func (l *loader) readTree(path string) (*datatree.Node, error) {
	content, err := l.readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w%s", err, nearestFile(path))
	} else if err != nil {
		return nil, err
	}
	return datafile.Parse(path, content)
}

// nameOf names a scenario by its number if it is an item of a dataset, and else by its id.
func (l *loader) nameOf(index int) string {
	if match := inItem.FindStringSubmatch(l.places[index]); match != nil {
		return "item " + match[2]
	}
	return l.config.Scenarios[index].ID
}

var scenarioKey = regexp.MustCompile(`^scenarios\[(\d+)\]\.`)

// validate names each fault of the config by the file in which it is written.
func (l *loader) validate(added results.Catalogue) error {
	err := l.config.ValidateWith(added)
	if err == nil {
		return nil
	}
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		place := l.path + ": "
		if match := scenarioKey.FindStringSubmatch(line); match != nil {
			if index, _ := strconv.Atoi(match[1]); index < len(l.places) {
				place, line = l.places[index], line[len(match[0]):]
			}
		}
		lines[i] = place + line
	}
	return errors.New(strings.Join(lines, "\n"))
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
	if strings.Contains(filepath.Base(path), `\`) {
		return `; write the path with / in place of \`
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), filepath.Ext(path)) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", suggest.Nearest(filepath.Base(path), names))
}
