package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

func TestADatasetAddsToWhatItsLinesAlwaysAdd(t *testing.T) {
	config, err := loadFiles(t, map[string]string{
		"uiproof.toml": "always_added = '24/7'\ndatasets = [{ file = 'cases.jsonl', always_added = ['30 days', '٣٠ يوما'] }]",
		"cases.jsonl":  `{"n":1}` + "\n" + `{"data":[1],"always_added":["2 years"]}` + "\n" + `{"prompt":"No data"}`,
	})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(config.AlwaysAdded)
	for _, scenario := range config.Scenarios {
		got += fmt.Sprint(scenario.AlwaysAdded)
	}
	if want := "[24/7][30 days ٣٠ يوما][2 years 30 days ٣٠ يوما][]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAlwaysAddedRefusesWhatDoesNothing(t *testing.T) {
	const scenario = "[[scenarios]]\nid = 'a'\n"
	for _, c := range [][2]string{
		{"always_added = ['30 days', ' ']\n" + scenario, `uiproof.toml: always_added[1]: the text is empty`},
		{"always_added = [30]\n" + scenario, `uiproof.toml: always_added[0]: expected`},
		{scenario + "data = 1\nalways_added = 'Free returns'", `scenarios[0].always_added[0]: "Free returns" has no digit, so it does nothing`},
		{scenario + "always_added = '30 days'", `scenarios[0].always_added: does nothing without data`},
		{scenario + "[gates]\nalways_added = ['30 days']", `gates.always_added: belongs to no table`},
		{"datasets = [{ file = 'cases.jsonl', always_added = [''] }]", `datasets[0].always_added[0]: the text is empty`},
		{"datasets = [{ file = 'cases.jsonl', always_added = ['30 days'] }]", `cases.jsonl: item 1: always_added[0]: "soon" has no digit`},
	} {
		_, err := loadFiles(t, map[string]string{"uiproof.toml": c[0], "cases.jsonl": `{"data":1,"always_added":"soon"}`})
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestTheHashCoversWhatIsAlwaysAddedButNotItsOrder(t *testing.T) {
	hash := func(texts ...string) string {
		return scenarios.Scenario{Data: []byte("[1]"), AlwaysAdded: texts}.Hash()
	}
	// The SHA-256 of {"id":"","data":[1]}.
	const unused = "d7cf0b6d8f9285653057ba70f643f54647b0f5bdbd542c2d19b6164754744470"
	if hash() != unused || hash([]string{}...) != unused {
		t.Errorf("a scenario without it has the hash %s", hash())
	}
	if hash("1", "2") != hash("2", "1", "2") || hash("1") == hash("2") || hash("1") == unused {
		t.Error("the hash must tell sets of texts apart, and nothing more")
	}
}
