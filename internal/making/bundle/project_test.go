package bundle_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/npm"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAProjectIsBuiltAgainWhenItIsEdited(t *testing.T) {
	registry, options := start(t)
	registry.Publish("pot", "1.0.0", map[string]string{"package.json": `{"peerDependencies": {"leaf": "*"}}`, "index.js": "export {default} from 'leaf'"})
	write(t, options.Dir, map[string]string{
		"src/ui/cup.tsx":                 `import "./cup.css"; import tin from "tin"; import {word} from "../../words.js"; export default [word, tin]`,
		"src/ui/cup.css":                 `.cup { background: url(cup.svg), url(/served.png) }`,
		"src/ui/cup.svg":                 `<svg/>`,
		"words.ts":                       `export const word = "first"`,
		"node_modules/leaf/package.json": `{"version": "7.0.0"}`, "node_modules/leaf/index.js": `export default "installed leaf"`,
		"node_modules/tin/package.json": `{"version": "1.0.0"}`, "node_modules/tin/index.js": `export {default} from "leaf"`,
		"node_modules/tin/node_modules/leaf/package.json": `{"version": "2.0.0"}`, "node_modules/tin/node_modules/leaf/index.js": `export default "nested leaf"`,
	})
	own := job(`export {default as cup} from "@/ui/cup"; export {default} from "pot"`, map[string]string{"pot": "1"})
	own.Project = bundle.Project{Imports: map[string]string{"@/": filepath.Join(options.Dir, "src")}, NodeModules: filepath.Join(options.Dir, "node_modules")}
	cache := &bundle.Cache{Packages: npm.New(options)}
	for _, word := range []string{"first", "the second"} {
		write(t, options.Dir, map[string]string{"words.ts": fmt.Sprintf("export const word = %q", word)})
		built, err := cache.Build(t.Context(), own)
		for _, want := range []string{word, "installed leaf", "nested leaf", "data:image/svg", "/served.png"} {
			if !strings.Contains(built.Code+built.Style, want) {
				t.Errorf("no %q in %+v: %v", want, built, err)
			}
		}
	}
	if saved, _ := filepath.Glob(filepath.Join(options.Cache, "bundles", "*")); len(saved) > 0 {
		t.Errorf("saved %s", saved)
	}
}

func TestASourceReachesOnlyTheProjectsMappedFiles(t *testing.T) {
	_, options := start(t)
	write(t, options.Dir, map[string]string{"secret.json": `"s3cret"`, "src/.hidden.json": `"s3cret"`, "src/notes.txt": `"s3cret"`,
		"node_modules/tin/package.json": `{}`, "node_modules/tin/index.js": `export default "s3cret"`})
	folder := filepath.Join(options.Dir, "src")
	if err := errors.Join(os.Symlink("../secret.json", filepath.Join(folder, "link.json")), os.Symlink("..", filepath.Join(folder, "up"))); err != nil {
		t.Fatal(err)
	}
	for _, specifier := range []string{"@/../secret.json", "@/link.json", "@/up/secret.json", "@/.hidden.json", "@/notes.txt", "../secret.json",
		filepath.Join(options.Dir, "secret.json"), "tin"} {
		own := job(fmt.Sprintf("export {default} from %q", specifier), nil)
		own.Project = bundle.Project{Imports: map[string]string{"@": folder}, NodeModules: filepath.Join(options.Dir, "node_modules")}
		built, err := bundle.Build(t.Context(), npm.New(options), own)
		if _, inSource := errors.AsType[*bundle.Error](err); !inSource || strings.Contains(built.Code, "s3cret") {
			t.Errorf("%s: %v", specifier, err)
		}
	}
}

func TestACommonJSBuildListsItsExportsAndLinks(t *testing.T) {
	registry, options := start(t)
	registry.Publish("pot", "1.0.0", map[string]string{"package.json": `{"type": "module", "peerDependencies": {"leaf": "^2"}}`,
		"index.js": `import leaf from "leaf/green"; export const brew = () => leaf; export default 1`})
	built, err := bundle.Build(t.Context(), npm.New(options), bundle.Job{Entry: "pot", Packages: map[string]string{"pot": "1"}, CommonJS: true,
		Link: func(used bundle.Import) string { return used.Name + "/" + used.Path }})
	if err != nil || !slices.Equal(built.Exports, []string{"brew", "default"}) || built.Guessed ||
		!slices.Equal(built.Links, []bundle.Linked{{Specifier: "leaf/green", Wanted: "^2"}}) || !strings.Contains(built.Code, `require("leaf/green"))`) {
		t.Errorf("%+v, %v", built, err)
	}
}
