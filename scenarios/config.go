// Package scenarios loads and validates uiproof's config and data.
//
// A config is checked in full before a browser starts or a token is spent. A key that means
// nothing is an error, never ignored. The json tags of the types here are the keys of uiproof.toml.
package scenarios

import (
	"path/filepath"

	"github.com/uiproof/uiproof/results"
)

// Config is the content of uiproof.toml. A Go program may also fill one in; zero values stand for
// the defaults.
type Config struct {
	// Dir is the folder that relative paths start from. Empty means the working directory.
	Dir string `json:"-"`
	// Notes say what [Load] left out of the datasets. They go into the result.
	Notes []string `json:"-"`

	// Show holds for each scenario that does not set its own, when package harness runs it. The default is "all".
	Show Show `json:"show,omitempty"`
	// Explore tries the controls of each scenario that does not say otherwise, when package harness runs it.
	Explore bool `json:"explore,omitempty"`
	// MaxRuns holds for each scenario that does not set its own, and has fewer runs.
	MaxRuns int `json:"max_runs,omitempty"`
	// AlwaysAdded lists texts that the product always adds, such as "Free returns within 30 days". Their
	// figures need no source. Package harness adds them to those of each scenario with data.
	AlwaysAdded Texts `json:"always_added,omitempty"`
	// Host turns outputs into pages, for each generator that does not set its own: "html", "react", "mcp-app",
	// "a2ui", "json-render" or a name in Hosts. The default is "react" for a .tsx or .jsx file, and else "html".
	Host  string          `json:"host,omitempty"`
	Hosts map[string]Host `json:"hosts,omitempty"`
	// Vary renders a page again with other data, where its host feeds the data in: "values" changes them
	// to find those that are hard-coded, "empty" empties the lists, and "long" lengthens the texts.
	Vary Texts `json:"vary,omitempty"`
	// Viewports defaults to a desktop of 1280×800 and a mobile of 390×844.
	Viewports []results.Viewport `json:"viewports,omitempty"`
	// Sweep lists further widths at which only the layout is checked.
	Sweep   Widths  `json:"sweep,omitempty"`
	Browser Browser `json:"browser,omitzero"`
	Network Network `json:"network,omitzero"`
	Axe     Axe     `json:"axe,omitzero"`
	App     App     `json:"app,omitzero"`
	Flow    Flow    `json:"flow,omitzero"`
	// Agent is the model that carries out plain-language checks.
	Agent *Agent `json:"agent,omitempty"`

	Generators map[string]Generator `json:"generators,omitempty"`
	// Judge is nil unless a model is to score the pages.
	Judge  *Judge `json:"judge,omitempty"`
	Budget Budget `json:"budget,omitzero"`

	// Checks are the user's own, by name.
	Checks map[string]CommandCheck `json:"checks,omitempty"`
	// Gates changes the default policy. A key is a check, a rule, "pass_rate", "rows" or "rows/TAG".
	Gates map[string]Gate `json:"gates,omitempty"`
	// Baseline is the file, written by "uiproof baseline save", that results are compared with.
	Baseline string `json:"baseline,omitempty"`

	// Include holds glob patterns. Each file has one scenario, or a list of them under "scenarios".
	Include Texts `json:"include,omitempty"`
	// Datasets are files with a scenario on each line. Only [Load] reads these, Include and Tags: it puts
	// what they say into Scenarios, and leaves all three empty.
	Datasets []Dataset `json:"datasets,omitempty"`
	// Tags has settings for the scenarios with a tag.
	Tags      map[string]Tag `json:"tags,omitempty"`
	Scenarios []Scenario     `json:"scenarios,omitempty"`
}

// Resolve returns the place on disk of a path in the config.
func (c *Config) Resolve(path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

// Validate reports every fault of the config, each on a line of its own that starts with its key.
func (c *Config) Validate() error { return c.ValidateWith(nil) }

// ValidateWith is [Config.Validate] for a config whose gates may also name the checks of a catalogue.
func (c *Config) ValidateWith(added results.Catalogue) error {
	var p problems
	p.show("show", c.Show)
	p.maxRuns("max_runs", c.MaxRuns, 0)
	p.alwaysAdded("always_added", c.AlwaysAdded)
	c.validateRendering(&p)
	c.validateHosts(&p)
	c.validateGeneration(&p)
	c.validateGating(&p, added)
	c.validateJudged(&p)
	c.validateSources(&p)
	c.validateApp(&p)
	c.validateAgent(&p)
	c.validateScenarios(&p)
	return p.err()
}
