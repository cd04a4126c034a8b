package react

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/base/npmname"
	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host/react/kit"
	"github.com/uiproof/uiproof/internal/making/npm"
)

// origin is where a module comes from.
type origin string

const (
	fromOutput  origin = "output"
	fromProject origin = "project"
	fromKit     origin = "kit"
	fromPackage origin = "package"
	// fromRuntime is for the modules that scripts/runtime.js supplies.
	fromRuntime origin = "runtime"
)

// place names a module: by a file of the output or the kit, a path on disk, or a package with its path.
type place struct {
	origin origin
	name   string
}

//go:embed scripts/*.js scripts/next/*.js
var scripts embed.FS

// builtIn has the kit's sources, and those that stand in for modules of Next.js.
var builtIn = sync.OnceValue(func() map[string]string {
	sources := kit.Sources()
	shims, _ := scripts.ReadDir("scripts/next") // it is embedded
	for _, shim := range shims {
		sources["next/"+shim.Name()] = embedded("next/" + shim.Name())
	}
	return sources
})

func embedded(name string) string {
	text, _ := scripts.ReadFile("scripts/" + name) // the names are fixed
	return string(text)
}

var (
	// rootward matches what stands before a path within the sources.
	rootward = regexp.MustCompile(`^(?:(?:\.{0,2}|@|~|src)/)+`)
	kitTail  = regexp.MustCompile(`(?:^|/)((?:ui|hooks|lib)/[\w.-]+)$`)
	wordEdge = regexp.MustCompile(`([a-z])([A-Z])`)
	// ofScaffold matches the stylesheets that every new project has. The host's theme stands for them.
	ofScaffold = regexp.MustCompile(`/(?:index|globals?|tailwind)\.css$`)
)

// resolve says what an import means. An error is a fault of the importer.
func (p *program) resolve(from place, specifier string) (place, error) {
	local := rootward.MatchString(specifier) || specifier == "." || specifier == ".."
	if specifier == jsxSource || specifier == jsxSource+"/jsx-dev-runtime" {
		return place{fromRuntime, jsxSource}, nil
	}
	if from.origin == fromOutput && (local || !strings.HasPrefix(specifier, "@") && strings.Contains(specifier, "/")) {
		if name := p.inOutput(from.name, specifier, local); name != "" {
			return place{fromOutput, name}, nil
		}
	}
	if from.origin != fromKit {
		if file, mapped, err := p.inProject(from, specifier, local); mapped {
			return place{fromProject, file}, err
		}
	}
	if name := inKit(specifier, local); name != "" {
		return place{fromKit, name}, nil
	}
	if local && ofScaffold.MatchString(specifier) {
		return place{fromRuntime, "nothing"}, nil
	}
	if local {
		return place{}, p.missing(specifier)
	}
	return packagePlace(specifier)
}

// inOutput returns the name of the output's file that an import means, or "". A reply often leaves out
// folders, so the end of a path will do if the whole does not.
func (p *program) inOutput(importer, specifier string, local bool) string {
	below := rootward.ReplaceAllString(specifier, "")
	exact := []string{below, "src/" + below}
	if strings.HasPrefix(specifier, ".") {
		exact = []string{cleanName(path.Join(path.Dir(importer), specifier))}
	}
	ways := []func(name, spelling string) bool{func(name, spelling string) bool { return name == spelling }}
	if local {
		exact = append(exact, below)
		ways = append(ways, func(name, spelling string) bool { return strings.HasSuffix(name, "/"+spelling) })
	}
	if local && inKit(specifier, local) == "" {
		ways = append(ways, func(name, spelling string) bool {
			return !strings.HasPrefix(path.Base(name), "index.") && stem(name) == stem(spelling)
		})
	}
	for _, matches := range ways {
		for _, start := range exact {
			for _, spelling := range bundle.Spellings(start) {
				if i := slices.IndexFunc(p.files, func(f file) bool { return f.name != importer && matches(f.name, spelling) }); i >= 0 {
					return p.files[i].name
				}
			}
		}
	}
	return ""
}

// inProject finds a file of the project. What is pointed there is not looked for in the kit, since the
// project's own build would not find it either.
func (p *program) inProject(from place, specifier string, local bool) (file string, mapped bool, err error) {
	aliased := "@/" + rootward.ReplaceAllString(specifier, "")
	switch {
	case from.origin == fromProject && strings.HasPrefix(specifier, "."):
		file = bundle.OnDisk(filepath.Join(filepath.Dir(from.name), specifier))
	case p.project.Maps(specifier):
		file, err = p.project.File(specifier)
	case local && p.project.Maps(aliased):
		file, err = p.project.File(aliased)
	default:
		return "", false, nil
	}
	if file == "" && err == nil {
		err = fmt.Errorf("there is no module %q in the project", specifier)
	}
	return file, true, err
}

// inKit returns the name of the built-in source that an import means, or "".
func inKit(specifier string, local bool) string {
	name := rootward.ReplaceAllString(specifier, "")
	if strings.HasPrefix(specifier, "next/font/") {
		name = "next/font"
	}
	if tail := kitTail.FindStringSubmatch(name); tail != nil && (local || strings.HasPrefix(name, "components/")) {
		name = strings.ToLower(wordEdge.ReplaceAllString(tail[1], "$1-$2"))
		if strings.HasPrefix(name, "ui/") {
			name = "components/" + name
		}
	}
	for _, spelling := range bundle.Spellings(name) {
		if builtIn()[spelling] != "" {
			return spelling
		}
	}
	return ""
}

func (p *program) missing(specifier string) error {
	if !strings.Contains(specifier+"/", "/ui/") {
		return fmt.Errorf("there is no file %q in the output, and it can import no other", specifier)
	}
	var components []string
	for name := range maps.Keys(builtIn()) {
		if component, ok := strings.CutPrefix(name, "components/ui/"); ok {
			components = append(components, strings.TrimSuffix(component, path.Ext(component)))
		}
	}
	return fmt.Errorf("the component kit has no module %q%s", specifier, didYouMean(path.Base(specifier), components))
}

// packagePlace drops any version from the import, as the settings choose it.
func packagePlace(specifier string) (place, error) {
	name, _, inner := npm.Split(specifier)
	switch {
	case bundle.OfNode(name):
		return place{}, fmt.Errorf("%q is a module of Node, which a browser does not have", specifier)
	case name == "next":
		return place{}, fmt.Errorf("%q works only within Next.js", specifier)
	case !npmname.Valid(name) || strings.Contains("/"+inner, "/.") || strings.Contains(inner, `\`):
		return place{}, fmt.Errorf("%.200q cannot be imported: it names neither a package nor a file of the output", specifier)
	}
	return place{fromPackage, path.Join(name, inner)}, nil
}
