package kit

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/lucasb-eyer/go-colorful"
)

var importLine = regexp.MustCompile(`(?m)(?:^import|\bfrom) "([^"]+)";$`)

func read(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSourcesCompileAndImportOnlyWhatIsDeclared(t *testing.T) {
	texts, declared := Sources(), Packages()
	texts["gallery.tsx"] = string(read(t, "testdata/gallery.tsx"))
	hosts := map[string]bool{"react": true, "react-dom": true, "lucide-react": true, "recharts": true}
	imported := map[string]bool{}
	for name, text := range texts {
		built := api.Transform(text, api.TransformOptions{Loader: api.LoaderTSX, JSX: api.JSXPreserve, Sourcefile: name})
		for _, message := range append(built.Errors, built.Warnings...) {
			t.Errorf("%s: %s", name, message.Text)
		}
		for _, match := range importLine.FindAllStringSubmatch(string(built.Code), -1) {
			module, own := strings.CutPrefix(match[1], "@/")
			imported[module] = true
			if own && texts[module+".tsx"]+texts[module+".ts"] == "" || !own && declared[module] == "" && !hosts[module] {
				t.Errorf("%s imports %s, which the kit does not supply", name, match[1])
			}
		}
	}
	for name := range declared {
		if !imported[name] {
			t.Errorf("nothing imports the package %s", name)
		}
	}
	for name := range Sources() {
		if !imported[strings.TrimSuffix(name, path.Ext(name))] {
			t.Errorf("the gallery does not use %s", name)
		}
	}
}

func TestPackagesStartAtTheVersionsThatAreTypeChecked(t *testing.T) {
	var manifest struct{ DevDependencies map[string]string }
	if err := json.Unmarshal(read(t, "../../../../../package.json"), &manifest); err != nil {
		t.Fatal(err)
	}
	for name, versions := range Packages() {
		if want := "^" + manifest.DevDependencies[name]; versions != want {
			t.Errorf("packages.json has %s %s, want %s", name, versions, want)
		}
	}
}

func TestTextColoursMeetAA(t *testing.T) {
	css3, config := Theme3()
	if !json.Valid([]byte(config)) {
		t.Errorf("the config is not JSON: %s", config)
	}
	declaration := regexp.MustCompile(`--([\w-]+): (?:hsl\()?(\d+ \d+% \d+%)`)
	for _, css := range []string{css3, Theme4()} {
		for _, scheme := range strings.SplitN(css, "\n.dark {", 2) {
			luminance := map[string]float64{}
			for _, match := range declaration.FindAllStringSubmatch(scheme, -1) {
				var h, s, l float64
				if _, err := fmt.Sscanf(match[2], "%f %f%% %f%%", &h, &s, &l); err != nil {
					t.Fatal(err)
				}
				_, luminance[match[1]], _ = colorful.Hsl(h, s/100, l/100).Xyz()
			}
			if len(luminance) != len(tokens) {
				t.Fatalf("a scheme declares %d of %d tokens", len(luminance), len(tokens))
			}
			for text := range luminance {
				for _, ground := range grounds(text) {
					a, b := luminance[text]+0.05, luminance[ground]+0.05
					if ratio := max(a/b, b/a); ratio < 4.5 {
						t.Errorf("%s on %s has contrast %.2f", text, ground, ratio)
					}
				}
			}
		}
	}
}

// grounds lists the tokens on which text in this token is put.
func grounds(text string) []string {
	if text == "foreground" || text == "muted-foreground" || text == "primary" || text == "destructive" || strings.HasPrefix(text, "chart-") {
		return []string{"background", "card", "popover", "muted", "accent", "secondary", "sidebar"}
	}
	if ground, ok := strings.CutSuffix(text, "-foreground"); ok {
		return []string{ground}
	}
	return nil
}
