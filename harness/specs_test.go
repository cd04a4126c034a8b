package harness_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/kinds"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	teaShop    = `{"shop": "Wend Teas", "teas": [{"name": "River Mint", "price": 4.25}, {"name": "Hill Smoke", "price": 5.75, "remark": "seasonal"}]}`
	newSurface = `{"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}` + "\n"
)

func a2uiOf(components string) string {
	return newSurface + `{"version":"v0.9","updateComponents":{"surfaceId":"s","components":[` + components + "]}}\n"
}

func specOf(element string) string { return `{"root":"a","elements":{"a":` + element + "}}\n" }

func specFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "specs", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r", "")
}

// specConfig has the libraries of CDNs turned off, which these hosts do not need.
func specConfig(hosts map[string]scenarios.Host) *scenarios.Config {
	config := oneViewport()
	config.Dir, config.Hosts, config.Network.Libraries = filepath.Join("testdata", "specs"), hosts, new(false)
	return config
}

func specInput(host, output, data string) harness.Input {
	input := harness.Input{Page: harness.Page{Host: host, HTML: output}}
	if data != "" {
		input.Scenario.Data = []byte(data)
	}
	return input
}

func TestSpecsShowEveryComponentAndRecordActions(t *testing.T) {
	click := func(name string) scenarios.Step {
		return scenarios.Step{Action: "click", Target: &scenarios.Target{Role: "button", Name: name}}
	}
	engine := engineFor(t, specConfig(nil))
	for name, c := range map[string]struct{ file, library string }{
		"a2ui":        {"a2ui-gallery.jsonl", "@a2ui/lit@0.11.0"},
		"json-render": {"json-render-gallery.json", "@json-render/shadcn@0.22.0"},
	} {
		input := specInput(name, "Here it is:\n```json\n"+specFile(t, c.file)+"```\nEnjoy.", teaShop)
		input.Scenario.Steps = []scenarios.Step{
			{Assert: "visible", Target: &scenarios.Target{Label: "Cups"}},
			{Action: "fill", Target: &scenarios.Target{Label: "Your name"}, Value: new("Ines")},
			click("Order"), click("Terms"), {Assert: "axe"},
		}
		outcome, err := engine.Check(t.Context(), input)
		if err != nil {
			t.Fatal(err)
		}
		expectRun(t, outcome.Run, results.Passed, c.library)
		if len(outcome.Run.Findings) > 0 || len(outcome.Run.Flows) != 1 {
			t.Fatalf("%s has the findings %+v and the flows %+v", name, outcome.Run.Findings, outcome.Run.Flows)
		}
		var log struct {
			Console []struct{ Level, Text string }
		}
		if err := json.Unmarshal(outcome.Evidence[outcome.Run.Flows[0].Log], &log); err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprint(log.Console), `[{action {"name":"order","details":{"who":"Ines"}}}]`; got != want {
			t.Errorf("%s logged %s, want %s", name, got, want)
		}
	}
}

// Each file also has parts that only look wrong, and ends with a control that was given no label.
func TestSpecsNameEachFaultWithItsLine(t *testing.T) {
	engine := engineFor(t, specConfig(nil))
	for name, unlabelled := range map[string]string{"a2ui": "axe/label", "json-render": "axe/button-name"} {
		output := specFile(t, name+"-faults.jsonl")
		input := specInput(name, output, teaShop)
		input.Scenario.Steps = []scenarios.Step{{Assert: "visible", Target: &scenarios.Target{Text: "Still shown"}}}
		run := checkOne(t, engine, input)
		slices.SortStableFunc(run.Findings, func(a, b results.Finding) int { return cmp.Compare(a.Line, b.Line) })
		var got strings.Builder
		for _, finding := range run.Findings {
			if finding.Rule == "page/invalid" || strings.HasPrefix(finding.Rule, "console/") {
				fmt.Fprintln(&got, finding.Message)
			}
		}
		if diff := gocmp.Diff(specFile(t, name+"-faults.txt"), got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		line := strings.Count(output[:strings.LastIndex(output, `"label":""`)], "\n") + 1
		if !slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Rule == unlabelled && f.Line == line }) {
			t.Errorf("%s has no %s on line %d: %s", name, unlabelled, line, rulesIn(run))
		}
		if len(run.Flows) != 1 || run.Flows[0].Steps[0].Verdict != results.Passed {
			t.Errorf("%s does not show the rest: %+v", name, run.Flows)
		}
	}
}

func TestSpecsThatAreBrokenAsAWhole(t *testing.T) {
	const text = `{"id":"root","component":"Text","text":"Tea"}`
	engine := engineFor(t, specConfig(nil))
	for _, c := range []struct{ host, output, says string }{
		{"a2ui", a2uiOf(`{"id":"main","component":"Text","text":"Tea"}`), `has no component with the id "root"; its first is "main" (line 2)`},
		{"a2ui", strings.TrimPrefix(a2uiOf(text), newSurface), `the surface "s" was not created before this message (line 1)`},
		{"a2ui", `[{"beginRendering":{"surfaceId":"s","root":"root"}}]`, "this is A2UI v0.8"},
		{"a2ui", a2uiOf(text) + `{"version":"v0.9","deleteSurface":{"surfaceId":"s"}}`, "no surface to show"},
		{"a2ui", a2uiOf(text + ","), "not valid JSON: invalid character ']'"},
		{"a2ui", a2uiOf(text)[:200], "stops in the middle"},
		{"json-render", `{"root":"pgae","elements":{"page":{"type":"Text","props":{"text":"Tea"}}}}`, `the root "pgae" is not among the elements; did you mean "page"?`},
		{"json-render", `{"op":"add","path":"/elements/a","value":{"type":"Text","props":{"text":"Tea"}}}`, `the spec has no "root"`},
		{"json-render", specOf(`{"type":"Text","props":{"text":"Tea"}}`) + `{"op":"add","path":"/state","value":{}}}`, "after top-level value, at `"},
		{"json-render", `{"type":"Text","props":{"text":"Tea"}}`, "neither a patch"},
		{"json-render", specOf(`{"type":"Avatar","props":{"name":{"$index":true}},"children":7}`), `"children" must be a list`},
	} {
		expectRun(t, checkOne(t, engine, specInput(c.host, c.output, "")), results.Failed, c.says)
	}
}

func TestSpecsAreFedWhatTheyDoNotSet(t *testing.T) {
	config := specConfig(nil)
	config.Vary = scenarios.Texts{"values"}
	engine := engineFor(t, config)
	const owner = `{"owner": {"name": "Ines Roux", "town": "Lower Wend"}}`
	a2ui := a2uiOf(`{"id":"root","component":"Text","text":{"call":"formatString","args":{"value":"${/owner/name} of ${/owner/town}"}}}`)
	spec := specOf(`{"type":"Text","props":{"text":{"$template":"${/owner/name} of ${/owner/town}"}}}`)
	for name, c := range map[string]struct{ output, sets string }{
		"a2ui":        {a2ui, `{"version":"v0.9","updateDataModel":{"surfaceId":"s","value":%s}}`},
		"json-render": {spec, `{"op":"add","path":"/state","value":%s}`},
	} {
		with := func(model string) results.Run {
			return checkOne(t, engine, specInput(name, c.output+fmt.Sprintf(c.sets, model), owner))
		}
		if run := with(`{"open": true}`); run.Verdict != results.Passed || strings.Contains(told(run), "not varied") {
			t.Errorf("%s, bound: %s", name, told(run))
		}
		if run := with(`{"owner": {"town": "Lower Wend"}}`); rulesIn(run) != "fidelity/hard-coded" {
			t.Errorf("%s, partly copied: %s", name, told(run))
		}
		expectRun(t, with(owner), results.Passed, "not varied")
		expectRun(t, with(`{"owner": {"town": "Elsewhere"}}`), results.Failed, "Lower Wend")
	}
	list := a2uiOf(`{"id":"root","component":"List","children":{"componentId":"a","path":"/items"}},{"id":"a","component":"Text","text":{"path":"name"}}`)
	expectRun(t, checkOne(t, engine, specInput("a2ui", list, `[{"name": "River Mint"}, {"name": "Hill Smoke"}]`)), results.Passed)
}

func TestSpecsUseTheProjectsCatalog(t *testing.T) {
	own := func(kind, catalog string) scenarios.Host {
		return scenarios.Host{Kind: kind, Catalog: catalog, Imports: map[string]string{"@/ui": "ui"}, CSS: scenarios.Texts{"ui/shop.css"}}
	}
	broken := writeFiles(t, map[string]string{"throws.js": `throw new Error("no licence")`, "syntax.js": "export {",
		"installed.js": `import "shop-words"`, "node_modules/shop-words/package.json": `{"name": "shop-words", "version": "1.0.0"}`,
		"node_modules/shop-words/index.js": `throw new Error("from the project's package")`})
	engine := engineFor(t, specConfig(map[string]scenarios.Host{
		"lit": own("a2ui", "a2ui-catalog.ts"), "jsx": own("json-render", "json-render-catalog.tsx"),
		"no-catalog": own("a2ui", "ui/shout.ts"), "throws": own("a2ui", filepath.Join(broken, "throws.js")),
		"syntax": own("a2ui", filepath.Join(broken, "syntax.js")), "unknown": {Kind: "a2ui", Packages: map[string]string{"@a2ui/lit": "0.0.999"}},
		"installed": {Kind: "json-render", Catalog: filepath.Join(broken, "installed.js"), NodeModules: filepath.Join(broken, "node_modules")},
	}))
	sign := func(text string) string {
		return regexp.MustCompile(`https:[^"]*`).ReplaceAllString(a2uiOf(`{"id":"root","component":"Sign","text":`+text+`}`), "shop")
	}
	const welcome = `{"type":"Sign","props":{"text":{"$computed":"welcome","args":{"to":{"$state":"/shop"}}}},"on":{"press":{"action":%q,"params":{"times":%s}}}}`
	for _, c := range []struct {
		host, output string
		verdict      results.Verdict
		says         string
	}{
		{"lit", sign(`{"path":"/shop"}`), results.Passed, ""},
		{"lit", sign(`7`), results.Failed, `Sign "root": "text" cannot be 7`},
		{"lit", sign(`"Boom"`), results.Blocked, "too loud"},
		{"jsx", specOf(fmt.Sprintf(welcome, "ring", "2")), results.Passed, ""},
		{"jsx", specOf(fmt.Sprintf(welcome, "rign", "2")), results.Failed, `unknown action "rign"; did you mean "ring"?`},
		{"jsx", specOf(fmt.Sprintf(welcome, "ring", `"two"`)), results.Failed, `"times" must be of type number`},
		{"jsx", specOf(`{"type":"Text","props":{"text":"Tea"}}`), results.Failed, `unknown component "Text" (known: Sign)`},
		{"jsx", specOf(`{"type":"Sign","props":{"text":"Boom"}}`), results.Blocked, "too loud"},
		{"no-catalog", sign(`"Tea"`), results.Blocked, "exports no Catalog"},
		{"throws", sign(`"Tea"`), results.Blocked, "no licence"},
		{"syntax", sign(`"Tea"`), results.Blocked, "syntax.js, line 1"},
		{"installed", specOf(`{}`), results.Blocked, "from the project's package"},
		{"unknown", sign(`"Tea"`), results.Blocked, "0.0.999"},
	} {
		expectRun(t, checkOne(t, engine, specInput(c.host, c.output, `{"shop": "Wend Teas"}`)), c.verdict, c.says)
	}
}

// listed reads lines such as "- Text: text, variant?(h1|body)" into the parts of each name, with their choices sorted.
func listed(text string) map[string][]string {
	entries := map[string][]string{}
	for _, line := range regexp.MustCompile(`- (\w+): (.*)`).FindAllStringSubmatch(text, -1) {
		sorted := regexp.MustCompile(`\w+(\|\w+)+`).ReplaceAllStringFunc(line[2], func(choices string) string {
			return strings.Join(slices.Sorted(strings.SplitSeq(choices, "|")), "|")
		})
		entries[line[1]] = strings.Split(sorted, ", ")
	}
	return entries
}

func TestSpecsInstructionsAreTrueOfTheRealCatalog(t *testing.T) {
	for _, kind := range []string{"a2ui", "json-render"} {
		made, err := kinds.New(host.Setup{Host: scenarios.Host{Kind: kind}})
		if err != nil {
			t.Fatal(err)
		}
		instructions := made.Instructions(false)
		example := strings.Join(regexp.MustCompile(`(?m)^\{"(version|op)".*`).FindAllString(instructions, -1), "\n")
		engine := engineFor(t, specConfig(map[string]scenarios.Host{"listing": {Kind: kind, Catalog: kind + "-listing.js"}}))
		expectRun(t, checkOne(t, engine, specInput(kind, example, `{"pets": [{"name": "Miso", "age": 3}]}`)), results.Passed)

		said, actual := listed(instructions), listed(told(checkOne(t, engine, specInput("listing", example, ""))))
		for name, parts := range said {
			for _, part := range parts {
				if !slices.Contains(actual[name], part) {
					t.Errorf("%s: %s has no %s, only %q", kind, name, part, actual[name])
				}
			}
		}
		for name, parts := range actual {
			isComponent := name[0] <= 'Z'
			for _, part := range parts {
				needed := !strings.ContainsAny(part, "?@")
				if isComponent && said[name] == nil || needed && said[name] != nil && !slices.Contains(said[name], part) {
					t.Errorf("%s: the instructions leave out %s of %s", kind, part, name)
				}
			}
		}
	}
}
