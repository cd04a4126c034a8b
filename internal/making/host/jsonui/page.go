package jsonui

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
)

//go:embed scripts/*.js
var scripts embed.FS

// Renderer is the script that checks and shows a format's messages.
type Renderer struct {
	// Scripts has a folder "scripts" with main.js. They import the shared ones as "../../jsonui/scripts/NAME.js",
	// and the user's catalogue as "uiproof:catalog".
	Scripts fs.FS
	// Packages are the versions that the scripts were written for.
	Packages map[string]string
}

// Build bundles the renderer with the user's catalogue, if there is one.
func (r Renderer) Build(ctx context.Context, setup host.Setup, bundles *bundle.Cache) (bundle.Result, error) {
	job := bundle.Job{Entry: "./main.js", Script: true, Files: map[string]string{"uiproof:catalog": "export {};"},
		Packages: map[string]string{"fastest-levenshtein": "1.0.16"}}
	maps.Copy(job.Packages, r.Packages)
	maps.Copy(job.Packages, setup.Packages)
	addScripts(job.Files, r.Scripts, "./")
	addScripts(job.Files, scripts, "./", "../../jsonui/scripts/")
	built, err := bundles.Build(ctx, job)
	if err != nil {
		return built, fmt.Errorf("building the renderer: %w", err)
	}
	return built, nil
}

func addScripts(files map[string]string, from fs.FS, prefixes ...string) {
	names, _ := fs.Glob(from, "scripts/*.js") // embedded files can be read
	for _, name := range names {
		source, _ := fs.ReadFile(from, name)
		for _, prefix := range prefixes {
			files[prefix+path.Base(name)] = string(source)
		}
	}
}

// Page returns the page on which a built renderer shows a stream. The sheets are addresses of its styles.
func Page(setup host.Setup, input host.Input, stream Stream, built bundle.Result, style string) *host.Page {
	page := &host.Page{Faults: stream.Faults}
	for _, use := range built.Uses {
		page.Libraries = append(page.Libraries, use.Name+"@"+use.Version)
	}
	given := map[string]any{"messages": append([]Message{}, stream.Messages...), "whole": len(stream.Faults) == 0,
		"data": asModel(input.Scenario.Data), "catalog": setup.Catalog}
	name := strings.ToLower(setup.Kind)
	head := `<link rel="stylesheet" href="` + page.Add(name+".css", style+built.Style) + `">`
	body := `<div id="root"></div><script>const uiproofStream = ` + host.Literal(given) + `</script>` +
		`<script src="` + page.Add(name+".js", built.Code) + `"></script>`
	page.HTML = setup.Document(input, head, body)
	return page
}
