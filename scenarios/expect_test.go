package scenarios_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uiproof/uiproof/scenarios"
)

func TestADatasetSharesShowAndExpect(t *testing.T) {
	config, err := loadFiles(t, map[string]string{
		"uiproof.toml": `datasets = [{ file = "cases.jsonl", show = "auto", expect = { records = "offers", sort = "price", limit = 3 } }]`,
		"cases.jsonl": `{"offers":[{"price":1}]}
{"error":"none today"}
{"data":{"offers":[{"price":1}]},"show":"all","expect":[{"records":"offers","where":".price > 0"}]}
{"data":{"offers":[{"price":1}]},"expect":[]}
{"show":"Hamlet","expect":"rain"}
{"data":1,"show":null}`,
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range config.Scenarios {
		expect, _ := json.Marshal(s.Expect)
		got = append(got, fmt.Sprintf("%s %s %s", s.Show, expect, s.Data))
	}
	if diff := cmp.Diff([]string{
		`auto [{"records":"offers","sort":"price","limit":3}] {"offers":[{"price":1}]}`,
		`auto null {"error":"none today"}`,
		`all [{"records":"offers","where":".price \u003e 0"}] {"offers":[{"price":1}]}`,
		`auto [] {"offers":[{"price":1}]}`,
		`auto null {"show":"Hamlet","expect":"rain"}`,
		`auto null 1`,
	}, got); diff != "" {
		t.Error(diff)
	}
}

// wantOnlyError compares the whole error, less the folder of its files and the lists of valid names.
func wantOnlyError(t *testing.T, config, want string) {
	t.Helper()
	_, err := loadFiles(t, map[string]string{"uiproof.toml": config,
		"cases.jsonl": "{\"offers\":[]}\n{\"offers\":[{\"price\":1}]}\n{\"offers\":[{\"price\":2}]}", "own.jsonl": `{"data":[1],"show":"none"}`})
	if got := regexp.MustCompile(`(?m)^.*\[2\][/\\]| \(valid: .*?\)`).ReplaceAllString(fmt.Sprint(err), ""); got != want {
		t.Errorf("%s\n got %s\nwant %s", config, got, want)
	}
}

const offersScenario = "[[scenarios]]\nid = 'a'\ndata = { offers = [{ price = 1 }] }\n"

func TestFaultsOfShowAndExpectHaveTheirPlace(t *testing.T) {
	const dataset, step = "[[datasets]]\nfile = 'cases.jsonl'\n", offersScenario + "[[scenarios.steps]]\nassert = 'fidelity'\n"
	for _, c := range [][2]string{
		{"show = 'atuo'\n" + offersScenario, `show: unknown value "atuo"; did you mean "auto"?`},
		{offersScenario + "show = 'al'", `scenarios[0].show: unknown value "al"; did you mean "all"?`},
		{offersScenario + "[gates]\nshow = 'auto'", `gates.show: belongs to no table; move the line to the top of the file, above the first [table]`},
		{offersScenario + "[[scenarios.expect]]\nrecords = 'offers'\nwhere = '.price >'", `scenarios[0].expect[0].where: ".price >": unexpected EOF at character 9`},
		{offersScenario + "expect.records = 'offer'", `scenarios[0].expect[0].records: the data has no "offer"; did you mean "offers"?`},
		{offersScenario + "expect.order = 'price'", `unknown key "scenarios[0].expect[0].order"; did you mean "sort"?`},
		{"runs = 3\n" + offersScenario, `unknown key "runs"; it belongs under "datasets" or "scenarios"`},
		{offersScenario + "limit = 3", `unknown key "scenarios[0].limit"; it belongs under "expect"`},
		{offersScenario + "expect = [{ records = 'offers' }, { records = '.offers[]' }]",
			`scenarios[0].expect[1].records: an earlier expectation is for the same list; join their tests with "and" or "or"`},
		{"[[scenarios]]\nid = 'a'\nexpect.limit = 1", `scenarios[0].expect[0].records: there is no data to choose records from`},
		{dataset + "show = 'al'", `datasets[0].show: unknown value "al"; did you mean "all"?`},
		{dataset + "expect.records = 'offer'", `datasets[0].expect[0].records: no item has a list at "offer"`},
		{dataset + "expect = { records = 'offers', sort = 'prize' }", `datasets[0].expect[0].sort: no record has "prize"; did you mean "price"? (in item 2)`},
		{step + "show = 'al'", `scenarios[0].steps[0].show: unknown value "al"; did you mean "all"?`},
		{step + "expect = { records = 'offers', sort = 'prize' }", `scenarios[0].steps[0].expect[0].sort: no record has "prize"; did you mean "price"?`},
		{step + "data = [1]\nexpect.records = 'offers'", `scenarios[0].steps[0].expect[0].records: the data has no "offers"; did you mean "."?`},
	} {
		wantOnlyError(t, c[0], "uiproof.toml: "+c[1])
	}
	wantOnlyError(t, "[[datasets]]\nfile = 'own.jsonl'", `own.jsonl: item 1: show: unknown value "none"; did you mean "all"?`)
}

func TestACheckMayBeNamedShow(t *testing.T) {
	if _, err := loadFiles(t, map[string]string{"uiproof.toml": "checks.show.command = ['go']\ngates.show = 'warn'\n" + offersScenario}); err != nil {
		t.Error(err)
	}
}

func TestOnlyAShowThatMattersChangesTheHash(t *testing.T) {
	hash := func(show, stepShow scenarios.Show, stepData json.RawMessage) string {
		return scenarios.Scenario{Data: []byte("[1]"), Show: show, Steps: []scenarios.Step{{Assert: "fidelity", Show: stepShow, Data: stepData}}}.Hash()
	}
	own := json.RawMessage("2")
	for name, c := range map[string]struct {
		a, b string
		same bool
	}{
		"all":                         {hash("", "", nil), hash("all", "all", nil), true},
		"auto":                        {hash("", "", nil), hash("auto", "", nil), false},
		"a step that inherits":        {hash("auto", "", nil), hash("auto", "auto", nil), true},
		"a step that differs":         {hash("auto", "", nil), hash("auto", "all", nil), false},
		"a step with data of its own": {hash("auto", "", own), hash("auto", "all", own), true},
	} {
		if (c.a == c.b) != c.same {
			t.Errorf("%s: the same is %v", name, !c.same)
		}
	}
}
