package libraries

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed known.txt
var knownText string

// rows returns the words of each line of a table, without its comments.
func rows(table string) [][]string {
	var found [][]string
	for line := range strings.Lines(table) {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(line, "#") {
			found = append(found, words)
		}
	}
	return found
}

var known = sync.OnceValue(func() []string {
	names := slices.Concat(rows(knownText)...)
	for _, library := range cdnjsLibraries() {
		names = append(names, library.name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
})

// Known reports whether a page may ask for a package, given some more, each a name or "@scope/*".
func Known(name string, extra []string) bool {
	scope, _, scoped := strings.Cut(name, "/")
	listed := func(entry string) bool { return entry == name || scoped && entry == scope+"/*" }
	return slices.ContainsFunc(known(), listed) || slices.ContainsFunc(extra, listed)
}
