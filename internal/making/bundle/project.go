package bundle

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/npm"
)

// Project is the user's own code, which a build may read from disk. Its paths are absolute.
//
// A source in memory reaches only what lies in Imports. The files there are trusted, and may import
// any other file by a relative path.
type Project struct {
	// Imports points an import, or its start up to a slash, at a file or folder.
	Imports map[string]string
	// NodeModules is a folder of that name, whose packages are used in place of the registry's.
	NodeModules string
}

func (p Project) empty() bool { return len(p.Imports) == 0 && p.NodeModules == "" }

// File returns the real path of the file that an import is pointed at, or "" if there is none. An
// import that would leave its folder, or that names a hidden file, is an error.
func (p Project) File(specifier string) (string, error) {
	target, rest := p.target(specifier)
	if target == "" {
		return "", nil
	}
	if rest == "" {
		return OnDisk(target), nil
	}
	refusal := fmt.Errorf("%q cannot be imported: it is hidden, or outside the project's folder", specifier)
	if strings.Contains("/"+rest, "/.") || strings.ContainsAny(rest, `\:`) {
		return "", refusal
	}
	file := OnDisk(filepath.Join(target, filepath.FromSlash(rest)))
	if folder, _ := filepath.EvalSymlinks(target); file != "" && !within(folder, file) {
		return "", refusal
	}
	return file, nil
}

// Maps reports whether an import is pointed at the project, be there such a file or not.
func (p Project) Maps(specifier string) bool {
	target, _ := p.target(specifier)
	return target != ""
}

// target returns where the longest start of an import is pointed, and the rest of the import.
func (p Project) target(specifier string) (target, rest string) {
	longest := -1
	for key, place := range p.Imports {
		start := strings.TrimRight(key, "/*")
		if after, ok := strings.CutPrefix(specifier+"/", start+"/"); ok && len(start) > longest {
			target, rest, longest = place, strings.TrimSuffix(after, "/"), len(start)
		}
	}
	return target, rest
}

// Installed returns a package of NodeModules, or nil.
func (p Project) Installed(name string) *npm.Package {
	if p.NodeModules == "" {
		return nil
	}
	return npm.Installed(p.NodeModules, name)
}

// installedFor finds a package as Node does for a file in a folder, and else in NodeModules.
func (p Project) installedFor(dir, name string) *npm.Package {
	for ; p.NodeModules != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if found := npm.Installed(filepath.Join(dir, "node_modules"), name); found != nil {
			return found
		}
	}
	return p.Installed(name)
}

var scriptExtensions = []string{".tsx", ".ts", ".jsx", ".js", ".mjs", ".cjs"}

// IsScript reports whether a file's name is that of JavaScript or TypeScript.
func IsScript(name string) bool { return slices.Contains(scriptExtensions, path.Ext(name)) }

// Spellings lists the files that an import may mean, the likeliest first. A script's extension may be
// absent or wrong.
func Spellings(specifier string) []string {
	names, stem := []string{specifier}, specifier
	if IsScript(specifier) {
		stem = strings.TrimSuffix(specifier, path.Ext(specifier))
	}
	for _, start := range []string{stem, stem + "/index"} {
		for _, extension := range scriptExtensions {
			names = append(names, start+extension)
		}
	}
	return append(names, stem+".json")
}

// OnDisk returns the real path of the script, stylesheet, JSON, picture or font that a path means, or "".
func OnDisk(file string) string {
	for _, name := range Spellings(file) {
		resolved, err := filepath.EvalSymlinks(name)
		if err != nil {
			continue
		}
		extension := filepath.Ext(resolved)
		usable := IsScript(resolved) || loaders[extension] != 0 || slices.Contains(embedded, extension)
		if info, err := os.Stat(resolved); usable && err == nil && info.Mode().IsRegular() {
			return resolved
		}
	}
	return ""
}

// stamp tells whether a file has been edited.
type stamp struct{ size, time int64 }

func stampOf(file string) stamp {
	info, err := os.Stat(file)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
