// Package tailwind gives a host's page Tailwind's own compiler, which styles the classes that the page
// comes to use, and reads the project's stylesheets for it.
package tailwind

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/libraries"
)

var (
	//go:embed scripts/three.js
	three string
	//go:embed scripts/four.js
	four string
	//go:embed scripts/blame.js
	blame string
)

// versions are the defaults for each major version.
var versions = map[int]string{3: "3.4.17", 4: "4.3.5"}

// Options are what the page passes to `startTailwind`: see scripts/tailwind.d.ts.
type Options struct {
	// Theme is the host's CSS. Project is the user's, and Output the generator's.
	Theme   string `json:"theme"`
	Project string `json:"project"`
	Output  string `json:"output"`
	// Preset is the host's config for Tailwind 3, as JSON.
	Preset string `json:"preset,omitempty"`
}

// Literal writes the options as JavaScript.
func (o Options) Literal() string {
	o.Project, o.Output = ownDirective.ReplaceAllString(o.Project, ""), ownDirective.ReplaceAllString(o.Output, "")
	return host.Literal(o)
}

// ownDirective matches the ways to ask for Tailwind's layers, which the page has in any case.
var ownDirective = regexp.MustCompile(`@tailwind\s+\w+\s*;|@import\s+["']tailwindcss(?:/[\w.]+)?["'][^;]*;`)

// Compiler adds the script that defines `startTailwind` to a page, and returns its element. The major
// version is 3 or 4, and a range for "tailwindcss" in the settings' packages outranks its default.
func Compiler(ctx context.Context, setup host.Setup, bundles *bundle.Cache, page *host.Page, major int) (string, error) {
	wanted := cmp.Or(Wanted(setup), versions[major])
	compiler, err := bundles.Packages.Get(ctx, "tailwindcss", wanted)
	if err == nil && compiler.Version[:2] != fmt.Sprint(major, ".") {
		compiler, err = bundles.Packages.Get(ctx, "tailwindcss", versions[major])
	}
	if err != nil {
		return "", err
	}
	job := bundle.Job{Entry: "start.js", Script: true, Packages: map[string]string{"tailwindcss": compiler.Version}}
	if major == 3 {
		job, err = libraries.TailwindJob(compiler)
		if err != nil {
			return "", err
		}
		job.Entry, job.Files["start.js"] = "start.js", three
	} else {
		layers, err := os.ReadFile(filepath.Join(compiler.Dir, "index.css"))
		if err != nil {
			return "", err
		}
		job.Files = map[string]string{"start.js": four, "layers": fmt.Sprintf("export default %s;", host.Literal(string(layers)))}
	}
	job.Files["./blame.js"] = blame
	built, err := bundles.Build(ctx, job)
	if err != nil {
		return "", err
	}
	page.Libraries = append(page.Libraries, compiler.String())
	return `<script src="` + page.Add(fmt.Sprintf("tailwind-%d.js", major), built.Code) + `"></script>`, nil
}

// Wanted returns the version of Tailwind that the project has installed or names, or "".
func Wanted(setup host.Setup) string {
	if installed := setup.Project().Installed("tailwindcss"); installed != nil {
		return installed.Version
	}
	return setup.Packages["tailwindcss"]
}

// Stylesheet reads a CSS file of the project, with what it imports and the pictures and fonts that it names.
func Stylesheet(ctx context.Context, setup host.Setup, bundles *bundle.Cache, file string) (string, error) {
	job := bundle.Job{Entry: "project.css", Project: setup.Project(), Packages: map[string]string{"tw-animate-css": "1.4"}, Files: map[string]string{}}
	job.Project.Imports[job.Entry] = file
	maps.Copy(job.Packages, setup.Packages)
	for _, layer := range []string{"", "/base", "/components", "/utilities", "/preflight", "/theme", "/index"} {
		job.Files["tailwindcss"+layer], job.Files["tailwindcss"+layer+".css"] = "", ""
	}
	built, err := bundles.Build(ctx, job)
	return built.Style, err
}

// Head returns all that a page's head needs for Tailwind 4, with a theme and the settings' stylesheets.
func Head(ctx context.Context, setup host.Setup, bundles *bundle.Cache, page *host.Page, theme string) (string, error) {
	options := Options{Theme: theme}
	for _, path := range setup.CSS {
		css, err := Stylesheet(ctx, setup, bundles, setup.Path(path))
		if err != nil {
			return "", err
		}
		options.Project += css
	}
	script, err := Compiler(ctx, setup, bundles, page, 4)
	return script + "<script>startTailwind(" + options.Literal() + ")</script>", err
}
