package scenarios_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFaultsOfStepsAreToldOnceAndWhereTheyAreWritten(t *testing.T) {
	for step, want := range map[string]string{
		`action = "click"`: "steps[0]: click needs target",
		`action = "click", target = {text = "a", nth = -1}`:                       "steps[0].target.nth: counts from 1",
		`action = "click", target = {text = "a", within = {text = "b", nth = 0}}`: "steps[0].target.within.nth: counts from 1",
		`action = "upload", target.text = "a", files = ["tee.jsonl"]`:             `did you mean "tea.jsonl"?`,
		`action = "upload", target.text = "a", value = "."`:                       "steps[0].value: there is no file",
		`action = "upload", target.text = "a", value = ""`:                        "upload needs the name of a file",
		`assert = "download", equals = "a", contains = "b"`:                       "download takes only one of equals, contains",
	} {
		for place, table := range map[string]string{"datasets[0].": "[[datasets]]\nfile = 'tea.jsonl'", "scenarios[0].": "[[scenarios]]\nid = 'a'"} {
			_, err := loadFiles(t, map[string]string{"uiproof.toml": table + "\nsteps = [{" + step + "}]", "tea.jsonl": "{\"a\": 1}\n{\"a\": 2}"})
			if got := fmt.Sprint(err); strings.Count(got, want) != 1 || !strings.Contains(got, place) {
				t.Errorf("%s in %s\n got: %s\nwant: %s", step, place, got, want)
			}
		}
	}
}

func TestADatasetSharesItsSteps(t *testing.T) {
	config, err := loadFiles(t, map[string]string{
		"uiproof.toml": "[[datasets]]\nfile = 'lines/teas.jsonl'\nsteps = [{action = 'upload', target.label = 'Photo', value = 'tea.png'}, {assert = 'fidelity'}]",
		"tea.png":      "",
		"lines/teas.jsonl": `{"name": "Sencha", "steps": 3}
{"data": {"name": "Assam"}, "steps": [{"action": "back"}]}
{"data": {"name": "Oolong"}, "steps": []}`})
	if err != nil {
		t.Fatal(err)
	}
	var counts []int
	for _, scenario := range config.Scenarios {
		counts = append(counts, len(scenario.Steps))
	}
	if got := fmt.Sprint(counts); got != "[2 1 0]" {
		t.Errorf("the lines have %s steps", got)
	}
}
