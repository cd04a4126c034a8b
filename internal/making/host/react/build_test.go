package react_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/react"
	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/scenarios"
)

var bundles = &bundle.Cache{Packages: npm.New(npm.Options{})}

// builder returns a function that builds a page without a browser, and says what is wrong with it.
func builder(t *testing.T, dir string, settings scenarios.Host) func(output string) (*host.Page, string) {
	made, err := react.New(host.Setup{Name: "react", Host: settings, Config: configWith(dir, settings)})
	if err != nil {
		t.Fatal(err)
	}
	return func(output string) (*host.Page, string) {
		page, err := made.Build(t.Context(), host.Input{Output: fenced(output), Bundles: bundles})
		if err != nil {
			return &host.Page{}, "blocked: " + err.Error()
		}
		var faults []string
		for _, fault := range page.Faults {
			faults = append(faults, fmt.Sprintf("%d: %s", fault.Line, fault.Message))
		}
		return page, strings.Join(faults, "\n")
	}
}

const usesX = "\nexport default () => <X />;"

func TestFaultsNameTheOutputsLine(t *testing.T) {
	build := builder(t, t.TempDir(), scenarios.Host{})
	for output, want := range map[string]string{
		"\n\nexport default () => <p></b>;":                                             `3: the code does not compile: Unexpected closing "b" tag`,
		"import {\n Cofee as X\n} from 'lucide-react'" + usesX:                          `2: "lucide-react" 0.577.0 has no export "Cofee"; did you mean "Coffee"?`,
		"import {useStat as X} from 'react'" + usesX:                                    `has no export "useStat"; did you mean "useState"?`,
		"import {Lnk as X} from 'react-router-dom'" + usesX:                             `has no export "Lnk"`,
		"import {CardBody as X} from '@/components/ui/card'" + usesX:                    `1: "@/components/ui/card" has no export "CardBody"`,
		"import X from '@/components/ui/card'" + usesX:                                  `has no default export`,
		"import {X} from '@/components/ui/buton'" + usesX:                               `1: the component kit has no module "@/components/ui/buton"; did you mean "button"?`,
		"\nimport X from './Tea'" + usesX:                                               `2: there is no file "./Tea" in the output`,
		"import X from '@radix-ui/react-sheet'" + usesX:                                 `1: there is no package "@radix-ui/react-sheet"`,
		"import X from 'clsx/nothing'" + usesX:                                          `has no module "clsx/nothing"`,
		"import X from 'fs'" + usesX:                                                    `1: "fs" is a module of Node`,
		"import X from 'is-number'" + usesX:                                             "blocked: is-number is not among the packages that an output may import. To get it from npm, add to the config:\n  [hosts.react]\n  packages = { \"is-number\" = \"7.0.0\" }",
		"export const tea = 1":                                                          "0: the output has no component",
		"export const A = () => <a />;\nexport const B = () => <b />;":                  "several components (A, B)",
		"// file: App.tsx\nimport X from './X'" + usesX + "\n// file: X.tsx\nlet = = 1": "5: the code does not compile",
	} {
		_, got := build(output)
		expectSays(t, got, want)
	}
	_, got := builder(t, t.TempDir(), scenarios.Host{Packages: map[string]string{"lucide-react": "1.95"}})("import {Github as X} from 'lucide-react'" + usesX)
	expectSays(t, got, "the last version with icons of brands is 0.577")
	_, got = builder(t, t.TempDir(), scenarios.Host{Packages: map[string]string{"clsx": "999"}})("import X from 'clsx'" + usesX)
	expectSays(t, got, "blocked: npm package clsx@999")
}

func TestTheKitIsFoundByAnySpelling(t *testing.T) {
	build := builder(t, t.TempDir(), scenarios.Host{})
	for _, specifier := range []string{"@/components/ui/card", "~/components/ui/card.jsx", "src/components/ui/card", "/components/ui/card", "../ui/Card", "components/ui/card"} {
		if _, got := build(fmt.Sprintf("import {Card as X} from %q%s", specifier, usesX)); got != "" {
			t.Errorf("%s: %s", specifier, got)
		}
	}
}

func TestAPageHasOnlyWhatItUses(t *testing.T) {
	page, got := builder(t, t.TempDir(), scenarios.Host{})("import {Coffee as X, Unused} from 'lucide-react';\nconst shown = ´\nimport a from \"b\";\nrequire(\"is-number\")´;\nexport default () => <X>{shown}</X>")
	if want := "tailwindcss@4.3.5 react@19.3"; got != "" || !strings.HasPrefix(strings.Join(page.Libraries, " "), want) {
		t.Fatalf("%s, %s", got, page.Libraries)
	}
	if all := contentOf(page); !strings.Contains(all, "icons/coffee") || strings.Contains(all, "airplay") || strings.Contains(all, "card-header\"") {
		t.Error("want one icon, and nothing of the kit")
	}
}

func contentOf(page *host.Page) string {
	all := page.HTML
	for _, file := range page.Files {
		all += string(file.Body)
	}
	return all
}

func TestAnOutputReadsNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	sourceMap, _ := json.Marshal(map[string]any{"version": 3, "sources": []string{"s3cret"}, "names": []string{}, "mappings": "AAAA"})
	write(t, dir, map[string]string{"secret.json": `"s3cret"`, "secret.js": `export default "s3cret"`, "secret.css": `.s3cret { color: red }`, "secret.map": string(sourceMap),
		"src/.env.json": `"s3cret"`, "src/notes.txt": "s3cret", "node_modules/tin/package.json": `{"version": "1.0.0"}`, "node_modules/tin/index.js": "export default 1"})
	for link, target := range map[string]string{"src/link.js": "../secret.js", "src/up": "..", "node_modules/tin/link.js": "../../secret.js"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	build := builder(t, dir, scenarios.Host{Imports: map[string]string{"@/": "src"}, NodeModules: "node_modules"})
	absolute := filepath.ToSlash(dir)
	var outputs []string
	for _, specifier := range []string{absolute + "/secret.js", "file://" + absolute + "/secret.js", "../secret.js", "./secret.json", "@/../secret.js", "@/link.js",
		"@/up/secret.js", "@/.env.json", "@/notes.txt", "tin/../../secret.js", "tin/link.js", "react/../../../../secret.js"} {
		output := fmt.Sprintf("import X from %q%s", specifier, usesX)
		if _, got := build(output); !strings.HasPrefix(got, "1: ") {
			t.Errorf("%s: %q", specifier, got)
		}
		outputs = append(outputs, fmt.Sprintf("const X = import(%q) ?? require(%[1]q)%s", specifier, usesX))
	}
	for _, start := range []string{"const X = import(´DIR/${name}.js´)", "const X = require('../' + name + '.js')", "const X = import.meta.glob('DIR/*')",
		"import X from '@/notes.txt' with {type: 'text'}", "import X from 'DIR/secret.json' with {type: 'json'}", "//# sourceMappingURL=file://DIR/secret.map"} {
		outputs = append(outputs, start+usesX)
	}
	for _, css := range []string{`@import "DIR/secret.css";`, `@import "../secret.css";`, `a { background: url(DIR/secret.css) }`, `@plugin "DIR/secret.js";`, `@config "../secret.js";`,
		`.a { composes: s from "DIR/secret.css" }`} {
		outputs = append(outputs, "// file: App.tsx"+usesX+"\n// file: a.css\n"+css, "// file: App.tsx"+usesX+"\n// file: a.module.css\n"+css)
	}
	for _, output := range outputs {
		if page, got := build(strings.ReplaceAll(output, "DIR", absolute)); strings.Contains(contentOf(page)+got, "s3cret") {
			t.Errorf("it was read by %s", output)
		}
	}
}

func TestAFaultInTheProjectBlocks(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"src/broken.tsx": "\nlet = = 1", "src/edited.tsx": "export default () => 'first'"})
	build := builder(t, dir, scenarios.Host{Imports: map[string]string{"@/": "src"}})
	_, got := build("import X from '@/broken'" + usesX)
	expectSays(t, got, "blocked: ", "broken.tsx, line 2, in the project")
	_, got = build("import {Card as X} from '@/components/ui/card'" + usesX)
	expectSays(t, got, `1: there is no module "@/components/ui/card" in the project`)
	for _, word := range []string{"first", "second"} {
		write(t, dir, map[string]string{"src/edited.tsx": fmt.Sprintf("export default () => 'the %s'", word)})
		if page, _ := build("import X from '@/edited'" + usesX); !strings.Contains(contentOf(page), "the "+word) || strings.Contains(contentOf(page), dir) {
			t.Errorf("want the %s, and no path of the machine", word)
		}
	}
}
