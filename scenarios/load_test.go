package scenarios_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/scenarios"
)

// loadFiles loads uiproof.toml from a folder with these files, whose name a glob must not trip over.
func loadFiles(t *testing.T, files map[string]string) (*scenarios.Config, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "été [2]")
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return scenarios.Load(filepath.Join(dir, "uiproof.toml"))
}

func wantScenarios(t *testing.T, files map[string]string, want ...string) {
	t.Helper()
	config, err := loadFiles(t, files)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range config.Scenarios {
		got = append(got, fmt.Sprintf("%s|%s|%s|%d runs|%d fields", s.ID, s.Prompt, s.Data, s.RunCount(), len(s.Fields)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestInlineDataKeepsItsDigits(t *testing.T) {
	wantScenarios(t, map[string]string{"uiproof.toml": "\uFEFF[[scenarios]]\r\nid = 'a'\r\n" +
		"data = { n = 123456789012345678901234567890, price = 1.10, rate = 0.1000000000000000055, code = '007' }\r\n"},
		`a||{"n":123456789012345678901234567890,"price":1.10,"rate":0.1000000000000000055,"code":"007"}|3 runs|0 fields`)
}

func TestScenariosFromSeveralFiles(t *testing.T) {
	wantScenarios(t, map[string]string{
		"uiproof.toml":     "include = ['**/*.toml', 'more/*.yaml']\n[[scenarios]]\nid = 'own'",
		"more/10.TOML":     "prompt = 'Ten'\ndata_file = 'rows.csv'",
		"more/2.toml":      "[[scenarios]]\nid = 'b'\n[[scenarios]]\nid = 'c'\nruns = 5",
		"more/._2.toml":    "\x00\x05",
		"more/rows.csv":    "n\n1\n",
		"more/a list.yaml": "data: [007]",
	}, "own|||3 runs|0 fields", "b|||3 runs|0 fields", "c|||5 runs|0 fields", `10|Ten|[{"n":1}]|3 runs|0 fields`, `a-list||["007"]|3 runs|0 fields`)
}

func TestADatasetMakesAScenarioOfEachLine(t *testing.T) {
	wantScenarios(t, map[string]string{
		"uiproof.toml": `datasets = [
			{ file = "cases.jsonl", prompt = "Show it", runs = 2, fields = { sku = "ignore" } },
			{ file = "hotels.csv", prefix = "hotel-" }]`,
		"cases.jsonl": `{"name":"Tea","sku":"007"}` + "\n\n" + `{"id":"own","prompt":"List","runs":4,"data":[1.10]}`,
		"hotels.csv":  "ID;Prompt;price\n7;Card;9,50\n",
	}, `cases-1|Show it|{"name":"Tea","sku":"007"}|2 runs|1 fields`, "own|List|[1.10]|4 runs|0 fields", `hotel-7|Card|{"price":9.50}|3 runs|0 fields`)
}

func TestConfigErrorsNameFileKeyAndNearestName(t *testing.T) {
	const scenario = "[[scenarios]]\nid = 'a'\n"
	for _, c := range [][2]string{
		{"viewprots = []\n" + scenario, `uiproof.toml: unknown key "viewprots"; did you mean "viewports"?`},
		{scenario + "promt = 'x'", `uiproof.toml: unknown key "scenarios[0].promt"; did you mean "prompt"?`},
		{scenario + "runs = '3'", `uiproof.toml: scenarios[0].runs: expected a whole number, found "3"`},
		{scenario + "runs = 0", `uiproof.toml: scenarios[0].runs: 0 is not between 1 and`},
		{"[scenarios]\nid = 'a'", `uiproof.toml: scenarios: expected a list, found a table`},
		{scenario + "[[scenarios]]\nid = 'A'", `uiproof.toml: scenarios[1].id: duplicate id "A"`},
		{"[[scenarios]]\nid = '../up'", `uiproof.toml: scenarios[0].id: "../up" cannot be an id`},
		{scenario + "data_file = 'flihgts.json'", `flihgts.json: file does not exist; did you mean "flights.json"?`},
		{scenario + `data_file = 'data\flights.json'`, `uiproof.toml: scenarios[0].data_file: `},
		{scenario + "data_file = 'flights.json'\ndata = 1", `scenarios[0].data_file: give data or data_file, not both`},
		{scenario + "[gates]\n'layout/overflw' = 'error'", `uiproof.toml: gates.layout/overflw: there is no check or rule "layout/overflw"; did you mean "layout/overflow"?`},
		{scenario + "[gates]\nlayout = 'eror'", `did you mean "error"?`},
		{scenario + "baseline = 'b.json'", `scenarios[0].baseline: belongs to no table; move the line to the top of the file, above the first [table]`},
		{scenario + "[gates]\nsweep = true", `gates.sweep: belongs to no table`},
		{scenario + "[gates]\nbaseline = 'b.json'", `gates.baseline: belongs to no table`},
		{scenario + "[generators.m]\ninclude = 'x'", `generators.m.include: belongs to no table`},
		{scenario + "[gates]\nconsistency = 'error'", `gates.consistency: is enforced, but no judge`},
		{scenario + "[generators.m]\nkind = 'model'", `generators.m: would be sent neither a prompt nor data for a`},
		{scenario + "data = 1\n[generators.m]\nkind = 'model'\ntemplate = '{{prompt}}'", `generators.m.template: has no {{data}}`},
		{scenario + "prompt = 'open", `uiproof.toml: line 3: `},
		{"include = 'nothing/*.toml'", `uiproof.toml: include: "nothing/*.toml" matches no file`},
		{"include = 'twin.toml'\n" + scenario, `twin.toml: id: duplicate id "a"`},
		{"include = 'flights.json'", `flights.json: unknown key "price"`},
		{"[[datasets]]\nfile = 'flights.json'", `flights.json must hold a list`},
		{"[[datasets]]\nfile = 'cases.jsonl'", `cases.jsonl: item 2: id: "a/b" cannot be an id`},
		{"[[datasets]]\nfile = 'cases.jsonl'\nfields = { m = 'ignore' }", `datasets[0].fields."m": the pattern matches nothing in any item`},
	} {
		_, err := loadFiles(t, map[string]string{"uiproof.toml": c[0],
			"flights.json": `{"price":1}`, "twin.toml": "id = 'a'", "cases.jsonl": "{\"n\":1}\n{\"id\":\"a/b\"}"})
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestSettingsNeedNoScenarioFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "uiproof.toml")
	if err := os.WriteFile(path, []byte("include = 'gone/*'\n[gates]\nlayout = 'error'"), 0o644); err != nil {
		t.Fatal(err)
	}
	if config, err := scenarios.LoadSettings(path); err != nil || config.Gates["layout"].Level != "error" {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestValidateRefusesSourcesThatOnlyLoadReads(t *testing.T) {
	config := scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "a"}}}
	config.Include, config.Datasets = []string{"*.toml"}, []scenarios.Dataset{{File: "cases.csv"}}
	if said := fmt.Sprint(config.Validate()); !strings.Contains(said, "include: only scenarios.Load") || !strings.Contains(said, "datasets: only scenarios.Load") {
		t.Error(said)
	}
}
