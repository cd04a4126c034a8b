package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/maruel/natural"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Dataset is a data file of which each line, row or item becomes a scenario. A line's keys id and
// prompt belong to the scenario. Its other keys are the data, unless it has data or data_file:
// then all its keys are the scenario's.
type Dataset struct {
	File string `json:"file"`
	// Prefix goes before each id. A line with no id is named by the file and its number in it.
	Prefix string `json:"prefix,omitempty"`
	// Prompt, Runs, Locale, Fields, Show and Explore hold for each line that does not set its own.
	Prompt  string           `json:"prompt,omitempty"`
	Runs    int              `json:"runs,omitempty"`
	Locale  string           `json:"locale,omitempty"`
	Fields  map[string]Field `json:"fields,omitempty"`
	Show    Show             `json:"show,omitempty"`
	Explore *bool            `json:"explore,omitempty"`
	// Expect holds for each line that has the list, and no expectations of its own.
	Expect []Expectation `json:"expect,omitempty"`
	// AlwaysAdded holds for each line that has data, beside its own and the config's.
	AlwaysAdded Texts `json:"always_added,omitempty"`
	// Steps are carried out for each line that has none of its own.
	Steps []Step `json:"steps,omitempty"`
}

func (c *Config) validateSources(p *problems) {
	const advice = "only scenarios.Load reads it, from a config file; fill in Scenarios instead"
	if len(c.Include) > 0 {
		p.add("include", advice)
	}
	if len(c.Datasets) > 0 {
		p.add("datasets", advice)
	}
}

func (l *loader) addSources(tree *datatree.Node) {
	include, datasets := l.config.Include, l.config.Datasets
	l.config.Include, l.config.Datasets = nil, nil
	included := map[string]bool{filepath.Clean(l.path): true}
	for _, pattern := range include {
		paths, err := l.glob(pattern)
		if err != nil {
			l.add(l.path+": include", "%q: %v", pattern, err)
		} else if len(paths) == 0 {
			l.add(l.path+": include", "%q matches no file", pattern)
		}
		for _, path := range paths {
			if !included[path] {
				included[path] = true
				l.include(path)
			}
		}
	}
	for i, dataset := range datasets {
		l.addDataset(fmt.Sprintf("%s: datasets[%d]", l.path, i), dataset, tree.Get("datasets").Items[i])
	}
}

// glob lists files in natural order. The config's own folder is no part of the pattern, whatever
// brackets its name has.
func (l *loader) glob(pattern string) ([]string, error) {
	base, rest := doublestar.SplitPattern(filepath.ToSlash(pattern))
	dir := l.config.Resolve(base)
	names, err := doublestar.Glob(os.DirFS(dir), rest, doublestar.WithFilesOnly(), doublestar.WithCaseInsensitive(), doublestar.WithNoFollow())
	sort.Sort(natural.StringSlice(names))
	var paths []string
	for _, name := range names {
		if !strings.HasPrefix(filepath.Base(name), ".") { // such as the ._ twins that macOS leaves in archives
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
	}
	return paths, err
}

func (l *loader) include(path string) {
	tree, err := l.readTree(path)
	if err != nil {
		l.problems = append(l.problems, err)
		return
	}
	if tree.Get("scenarios") == nil {
		scenario := Scenario{ID: stem(path)}
		if l.decode(path, tree, &scenario) {
			l.addScenario(path+": ", filepath.Dir(path), scenario, tree)
		}
		return
	}
	var file struct {
		Scenarios []Scenario `json:"scenarios"`
	}
	if l.decode(path, tree, &file) {
		for i, scenario := range file.Scenarios {
			l.addScenario(fmt.Sprintf("%s: scenarios[%d].", path, i), filepath.Dir(path), scenario, tree.Get("scenarios").Items[i])
		}
	}
}

func (l *loader) decode(place string, node *datatree.Node, target any) bool {
	err := inFile(place, decoder.Into(node, target))
	if err != nil {
		l.problems = append(l.problems, err)
	}
	return err == nil
}

// stem returns a file's name without its extension and spaces, to serve as an id.
func stem(path string) string {
	return strings.Join(strings.Fields(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), "-")
}

func (l *loader) addDataset(key string, dataset Dataset, written *datatree.Node) {
	before := len(l.problems)
	l.between(key+".runs", float64(cmp.Or(dataset.Runs, 1)), 1, MaxRuns)
	l.locale(key+".locale", dataset.Locale)
	l.show(key+".show", dataset.Show)
	l.alwaysAdded(key+".always_added", dataset.AlwaysAdded)
	validateSteps(&l.problems, key, dataset.Steps)
	l.checkSteps(key+".", dataset.Steps, written)
	path := l.config.Resolve(dataset.File)
	tree, err := l.readTree(path)
	switch {
	case dataset.File == "":
		l.add(key+".file", "is required")
	case err != nil:
		l.add(key+".file", "%v", err)
	case tree.Kind != datatree.List || len(tree.Items) == 0:
		l.add(key+".file", "%s must hold a list, with one item for each scenario", path)
	}
	if len(l.problems) > before {
		return
	}
	first := len(l.config.Scenarios)
	for i, item := range tree.Items {
		place, node := fmt.Sprintf("%s: item %d", path, i+1), asScenario(item)
		scenario := Scenario{ID: fmt.Sprintf("%s-%d", stem(path), i+1), Prompt: dataset.Prompt, Runs: dataset.Runs, Locale: dataset.Locale}
		if l.decode(place, node, &scenario) {
			scenario.ID, scenario.Show = dataset.Prefix+scenario.ID, cmp.Or(scenario.Show, dataset.Show)
			scenario.Explore = cmp.Or(scenario.Explore, dataset.Explore)
			l.addScenario(place+": ", filepath.Dir(path), scenario, node)
		}
	}
	if len(l.problems) == before {
		l.shareFields(key+".fields", dataset.Fields, l.config.Scenarios[first:])
		l.shareExpect(key+".expect", dataset.Expect, first)
		shareAlwaysAdded(dataset.AlwaysAdded, l.config.Scenarios[first:])
		shareSteps(dataset.Steps, l.config.Scenarios[first:])
	}
}

func shareSteps(steps []Step, scenarios []Scenario) {
	for i := range scenarios {
		if scenarios[i].Steps == nil {
			scenarios[i].Steps = slices.Clone(steps)
		}
	}
}

// asScenario arranges an item of a dataset like a scenario of the config.
func asScenario(item *datatree.Node) *datatree.Node {
	scenario, data := &datatree.Node{Kind: datatree.Object}, &datatree.Node{Kind: datatree.Object}
	if item.Kind != datatree.Object {
		scenario.Add("data", item)
		return scenario
	}
	whole := item.Get("data") != nil || item.Get("data_file") != nil
	for i, key := range item.Keys {
		value, name := item.Items[i], strings.ToLower(key)
		switch own := name == "id" || name == "prompt"; {
		case !own && !whole:
			data.Add(key, value)
		case value.Kind == datatree.Null:
		case own && value.Kind == datatree.Number:
			scenario.Add(name, &datatree.Node{Kind: datatree.String, Text: value.Text})
		default:
			scenario.Add(name, value)
		}
	}
	if len(data.Keys) > 0 {
		scenario.Add("data", data)
	}
	return scenario
}

// shareFields gives each scenario the patterns that match its data. One that matches none is a fault.
func (l *loader) shareFields(key string, fields map[string]Field, scenarios []Scenario) {
	for _, text := range slices.Sorted(maps.Keys(fields)) {
		pattern, used := datatree.NewPattern(text), false
		for i := range scenarios {
			scenario, matched := &scenarios[i], false
			if data, err := datatree.ParseJSON(scenario.Data); err == nil {
				data.Walk(func(path datatree.Path, _ *datatree.Node) {
					matched = matched || len(path) > 0 && pattern.Match(path.String())
				})
			}
			if _, own := scenario.Fields[text]; matched && !own {
				if scenario.Fields == nil {
					scenario.Fields = map[string]Field{}
				}
				scenario.Fields[text] = fields[text]
			}
			used = used || matched
		}
		if !used {
			l.add(fmt.Sprintf("%s.%q", key, text), "the pattern matches nothing in any item")
		}
	}
}
