package react

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
)

// entryNames are the usual names of an app's first file, the likeliest last.
var entryNames = []string{"index", "page", "app", "main"}

// entryOf returns the index of the file to start from: a script with elements that no other file imports.
func entryOf(files []file) int {
	best, bestRank := -1, 0
	for i, f := range files {
		if !bundle.IsScript(f.name) {
			continue
		}
		imported := slices.ContainsFunc(files, func(other file) bool { return other.name != f.name && importOf(f.name, other.text) != "" })
		rank := 2 + slices.Index(entryNames, stem(f.name))
		for weight, holds := range map[int]bool{10: mountsItself.MatchString(f.text), 20: !imported, 40: stem(f.name) != "layout", 80: hasJSX.MatchString(f.text)} {
			if holds {
				rank += weight
			}
		}
		if rank >= bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

var (
	hasDefault = regexp.MustCompile(`\bexport\s+default\b|\bas\s+default\b|\bmodule\.exports\s*=|\bexport\s*\{\s*default\b`)
	// declaration matches a component at the top level: a function or class whose name is in PascalCase.
	declaration = regexp.MustCompile(`(?m)^(export\s+)?(?:(?:async\s+)?function\s+([A-Z]\w*)|class\s+([A-Z]\w*)\s+extends|` +
		`(?:const|let|var)\s+([A-Z]\w*)\s*(?::[^\n]*?)?=\s*(?:[(<]|async\b|function\b|\w+\s*=>|(?:React\.)?(?:memo|forwardRef)\b))`)
	exportList = regexp.MustCompile(`(?m)^export\s*\{[^}]*\}`)
)

// defaultExport returns the statement that an entry lacks in order to export its component by default.
func defaultExport(entry file) (string, error) {
	if hasDefault.MatchString(entry.text) || mountsItself.MatchString(entry.text) {
		return "", nil
	}
	var declared, exported []string
	listed := strings.Join(exportList.FindAllString(entry.text, -1), " ")
	for _, match := range declaration.FindAllStringSubmatch(entry.text, -1) {
		name := match[2] + match[3] + match[4]
		declared = append(declared, name)
		if match[1] != "" || regexp.MustCompile(`\b`+name+`\b`).MatchString(listed) {
			exported = append(exported, name)
		}
	}
	if len(exported) > 0 {
		declared = exported
	}
	for _, isPart := range []func(string) bool{
		func(name string) bool { return regexp.MustCompile(`[<{]` + name + `[\s/>}]`).MatchString(entry.text) },
		func(name string) bool { return stem(name) != stem(entry.name) && name != "App" },
	} {
		if wholes := slices.DeleteFunc(slices.Clone(declared), isPart); len(wholes) > 0 {
			declared = wholes
		}
	}
	switch len(declared) {
	case 0:
		return "", errors.New("the output has no component; export one by default")
	case 1:
		return "\n;export default " + declared[0], nil
	}
	return "", fmt.Errorf("the output has several components (%s) and no default export; export one by default", strings.Join(declared, ", "))
}
