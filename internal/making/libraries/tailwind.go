package libraries

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/npm"
)

//go:embed scripts/tailwind.js
var tailwindScript string

// playVersion is what the Play CDN serves when no version is named.
const playVersion = "3.4.17"

// playPlugins has the plugins of the Play CDN, each with its last line for Tailwind 3.
var playPlugins = map[string]string{"forms": "0.5", "typography": "0.5", "aspect-ratio": "0.4", "line-clamp": "0.4", "container-queries": "0.1"}

// tailwind stands in for the Play CDN, whose script is not on npm, by bundling Tailwind's own compiler.
func (p *Page) tailwind(ctx context.Context, address *url.URL) (File, error) {
	wanted := cmp.Or(strings.Trim(address.Path, "/"), playVersion)
	if !strings.HasPrefix(wanted, "3") {
		return File{}, fmt.Errorf("only Tailwind 3 is served for this host, and not %.50q", wanted)
	}
	compiler, err := p.open(ctx, "tailwindcss", wanted)
	if err != nil {
		return File{}, err
	}
	job, err := TailwindJob(compiler)
	if err != nil {
		return File{}, err
	}
	var plugins []string
	for _, plugin := range list(address.Query(), "plugins") {
		name, version, _ := strings.Cut(plugin, "@")
		if playPlugins[name] == "" {
			return File{}, fmt.Errorf("the Play CDN has no plugin %.50q; it has %s", name, strings.Join(slices.Sorted(maps.Keys(playPlugins)), ", "))
		}
		found, err := p.open(ctx, "@tailwindcss/"+name, cmp.Or(version, playPlugins[name]))
		if err != nil {
			return File{}, err
		}
		job.Packages[found.Name] = found.Version
		plugins = append(plugins, fmt.Sprintf("require(%q)", found.Name))
	}
	job.Files["play-plugins"] = "export default [" + strings.Join(plugins, ", ") + "];"
	built, err := p.bundles.Build(ctx, job)
	if err != nil {
		return File{}, err
	}
	for name, version := range job.Packages {
		if name != "postcss" {
			p.note(name, version)
		}
	}
	return File{Name: "tailwind.js", Body: []byte(built.Code), Rebuilt: true}, nil
}

// TailwindJob builds scripts/tailwind.js with Tailwind 3. It replaces what the compiler needs only to
// find and read files. The one file that it does read is its reset styles.
func TailwindJob(compiler *npm.Package) (bundle.Job, error) {
	preflight, err := readFile(compiler, "lib/css/preflight.css")
	if err != nil {
		return bundle.Job{}, err
	}
	quoted, _ := json.Marshal(string(preflight.Body)) // a string cannot fail
	files := map[string]string{
		"tailwind.js":  tailwindScript,
		"play-plugins": "export default [];",
		"fs":           fmt.Sprintf("exports.readFileSync = () => %s;", quoted),
		"path":         `exports.join = (...parts) => parts.join("/");`,
	}
	for _, unused := range []string{"fast-glob", "glob-parent", "is-glob", "micromatch", "normalize-path", "source-map-js"} {
		files[unused] = "module.exports = {};"
	}
	postcss := cmp.Or(compiler.Manifest.Dependencies["postcss"], compiler.Manifest.PeerDependencies["postcss"])
	return bundle.Job{Entry: "tailwind.js", Script: true, Files: files,
		Packages: map[string]string{"tailwindcss": compiler.Version, "postcss": postcss}}, nil
}

// list returns the items of a parameter that has commas between them.
func list(query url.Values, key string) []string {
	return strings.FieldsFunc(strings.Join(query[key], ","), func(r rune) bool { return r == ',' || r == ' ' })
}
