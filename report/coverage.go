package report

import (
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// coverageLines says, for each scenario, how much of its data its pages show and how their controls fared, where that is known.
func coverageLines(all []entry) (lines []string) {
	for _, scenario := range all {
		if coverage := words.Coverage(scenario.Runs...); coverage != "" {
			lines = append(lines, scenario.name+": "+coverage)
		}
		if controls := words.Controls(scenario.Runs...); controls != "" {
			lines = append(lines, scenario.name+": "+controls)
		}
	}
	return lines
}

// coverageTexts is a scenario's coverage in words, for the page.
type coverageTexts struct {
	All  string   `json:"all"`
	Runs []string `json:"runs"`
}

func newCoverageTexts(runs []results.Run) *coverageTexts {
	texts := &coverageTexts{All: words.Coverage(runs...)}
	if texts.All == "" {
		return nil
	}
	for _, run := range runs {
		texts.Runs = append(texts.Runs, words.Coverage(run))
	}
	return texts
}
