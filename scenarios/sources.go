package scenarios

import (
	"fmt"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/maruel/natural"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

func (c *Config) validateSources(p *problems) {
	const advice = "only scenarios.Load reads it, from a config file; fill in Scenarios instead"
	if len(c.Include) > 0 {
		p.add("include", advice)
	}
	if len(c.Datasets) > 0 {
		p.add("datasets", advice)
	}
	if len(c.Tags) > 0 {
		p.add("tags", advice)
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
	var groups []group
	for i, dataset := range datasets {
		groups = append(groups, l.addDataset(fmt.Sprintf("%s: datasets[%d]", l.path, i), dataset, tree.Get("datasets").Items[i]))
	}
	// What a scenario has is never replaced, so those that come first outrank the others.
	if groups = append(l.tagGroups(tree.Get("tags")), groups...); len(l.problems) == 0 {
		for _, g := range groups {
			l.share(g)
		}
		l.checkGatedTags()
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
