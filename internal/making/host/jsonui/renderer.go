package jsonui

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
)

//go:embed scripts/*.js
var shared embed.FS

// Renderer is the script that checks and shows a format's messages.
type Renderer struct {
	// Scripts has a folder "scripts" with main.js. Their names differ from those of the shared scripts.
	Scripts fs.FS
	// Packages are the versions that the scripts were written for.
	Packages map[string]string
	// Catalog is the source of the module that stands in for a user's catalogue.
	Catalog string
}

// Build bundles the renderer with its catalogue.
func (r Renderer) Build(ctx context.Context, setup host.Setup, bundles *bundle.Cache) (bundle.Result, error) {
	job := bundle.Job{Entry: "./main.js", Script: true, Project: setup.Project(), Files: map[string]string{},
		Packages: map[string]string{"fastest-levenshtein": "1.0.16"}}
	maps.Copy(job.Packages, r.Packages)
	maps.Copy(job.Packages, setup.Packages)
	addScripts(job.Files, r.Scripts)
	for _, name := range addScripts(job.Files, shared) {
		job.Files["../../jsonui/scripts/"+name] = fmt.Sprintf("export * from %q;", "./"+name)
	}
	if setup.Catalog == "" {
		job.Files[host.CatalogImport] = cmp.Or(r.Catalog, "export {};")
	}
	built, err := bundles.Build(ctx, job)
	if err != nil {
		return built, fmt.Errorf("building the renderer: %w", err)
	}
	return built, nil
}

func addScripts(files map[string]string, from fs.FS) (names []string) {
	paths, _ := fs.Glob(from, "scripts/*.js") // embedded files can be read
	for _, file := range paths {
		source, _ := fs.ReadFile(from, file)
		files["./"+path.Base(file)] = string(source)
		names = append(names, path.Base(file))
	}
	return names
}
