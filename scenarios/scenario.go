package scenarios

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/setting"
)

// MaxRuns is the most runs that one scenario can have.
const MaxRuns = 100_000

// Scenario is one thing to ask a generator for, or with a Route one page of a running app.
type Scenario struct {
	ID     string `json:"id"`
	Prompt string `json:"prompt,omitempty"`
	// Data is the JSON that the page must show. Without it, neither fidelity nor claims are tested.
	Data json.RawMessage `json:"data,omitempty"`
	// DataFile names a file with the data. [Load] reads it into Data.
	DataFile string `json:"data_file,omitempty"`
	// Runs is the number of samples. The default is 3, and 1 with a Route.
	Runs int `json:"runs,omitempty"`
	// MaxRuns is the number of samples that are taken if the first ones leave a worsening or a comparison open.
	MaxRuns int `json:"max_runs,omitempty"`
	// Tags name the slices of the results that it counts in.
	Tags Texts `json:"tags,omitempty"`
	// Messages were exchanged before the prompt.
	Messages []Message `json:"messages,omitempty"`
	// Turns are the requests that follow the prompt. Each gets a page of its own.
	Turns []Turn `json:"turns,omitempty"`
	// Output is what production already made of the request. It is checked as that of a generator named "logged".
	Output *string `json:"output,omitempty"`
	// Locale says how to read dates such as 03/04/2026. The default is the page's own language.
	Locale string `json:"locale,omitempty"`
	// Fields maps path patterns, such as "flights[].id", to the way their values are to be shown.
	Fields map[string]Field `json:"fields,omitempty"`
	// Show says whether the page must show all of the data, or may choose. The default is the config's.
	Show Show `json:"show,omitempty"`
	// Explore says whether the page's controls are tried. The default is the config's.
	Explore *bool `json:"explore,omitempty"`
	// Expect says which records of a list answer the request, and in what order.
	Expect []Expectation `json:"expect,omitempty"`
	// AlwaysAdded lists texts that the product always adds, such as "Free returns within 30 days". Their
	// figures need no source. They hold beside those of the config.
	AlwaysAdded Texts `json:"always_added,omitempty"`
	// Arguments are those of the tool call that an MCP App is shown for.
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// Answers are given to the tool calls of an MCP App.
	Answers []ToolAnswer `json:"answers,omitempty"`

	// Route is the path of a page in a running app, which stands in for a generator's page.
	Route string `json:"route,omitempty"`
	// Steps are carried out on every sample, at every viewport.
	Steps []Step `json:"steps,omitempty"`
	// Checks are carried out on every sample by the model of the [agent] table, at the first viewport.
	Checks []Check `json:"checks,omitempty"`
	// ChecksFile names a checks.json. [Load] reads it into Checks.
	ChecksFile string `json:"checks_file,omitempty"`
}

// maxRuns checks a limit for further samples, beside the number of runs if that is known.
func (p *problems) maxRuns(key string, most, runs int) {
	p.between(key, float64(cmp.Or(most, 1)), 1, setting.MostRuns)
	if most > 0 && most < runs {
		p.add(key, "%d is less than the %d runs that are always taken", most, runs)
	}
}

// RunCount returns Runs, or its default.
func (s Scenario) RunCount() int {
	if s.Route != "" {
		return cmp.Or(s.Runs, 1)
	}
	return cmp.Or(s.Runs, 3)
}

// Hash identifies what the scenario asks for. The number of runs, the tags, a logged output, and the name and spacing of the
// data file are not part of it, nor is a Show that only spells out the default, nor the order of AlwaysAdded.
func (s Scenario) Hash() string {
	s.ID, s.DataFile, s.ChecksFile, s.Runs = "", "", "", 0
	s.MaxRuns, s.Tags, s.Output, s.Turns = 0, nil, nil, slices.Clone(s.Turns)
	for i := range s.Turns {
		s.Turns[i].DataFile = ""
	}
	s.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if step.Data == nil {
			s.Steps[i].Show = step.Show.unlessDefault(s.Show)
		} else {
			s.Steps[i].Show = step.Show.unlessDefault(ShowAll)
		}
	}
	s.Show = s.Show.unlessDefault(ShowAll)
	if s.Explore != nil && !*s.Explore {
		s.Explore = nil
	}
	s.AlwaysAdded = slices.Compact(slices.Sorted(slices.Values(s.AlwaysAdded)))
	encoded, _ := json.Marshal(s) // only invalid data fails, and Validate refuses that
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}

func (c *Config) validateScenarios(p *problems) {
	if len(c.Scenarios) == 0 {
		p.add("scenarios", "there are none; add a [[scenarios]] table with an id and a prompt")
	}
	seen := map[string]bool{}
	for i, scenario := range c.Scenarios {
		key := fmt.Sprintf("scenarios[%d]", i)
		p.id(key+".id", scenario.ID, seen)
		p.between(key+".runs", float64(scenario.RunCount()), 1, MaxRuns)
		p.maxRuns(key+".max_runs", scenario.MaxRuns, 0)
		p.tags(key+".tags", scenario.Tags)
		scenario.validateConversation(p, key)
		p.locale(key+".locale", scenario.Locale)
		p.show(key+".show", scenario.Show)
		scenario.validateAlwaysAdded(p, key)
		scenario.validateTools(p, key)
		scenario.validateFlow(p, key)
		scenario.validateChecks(p, key)
		data := &datatree.Node{}
		if scenario.Data != nil {
			var err error
			if data, err = datatree.ParseJSON(scenario.Data); err != nil {
				p.add(key+".data", "%v", err)
				continue
			}
		} else if scenario.DataFile != "" {
			p.add(key+".data_file", "only a config file can name one; set Data instead")
			continue
		} else if c.mayBringData() { // its rules are then checked with each sample
			continue
		}
		validateFields(p, key+".fields", scenario.Fields, data)
		validateExpect(p, key+".expect", scenario.Expect, data)
		for j, step := range scenario.Steps {
			if step.Data == nil && scenario.Data != nil {
				validateExpect(p, fmt.Sprintf("%s.steps[%d].expect", key, j), step.Expect, data)
			}
		}
	}
}
