package report

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/uiproof/uiproof/results"
)

// additionRoom is how many bytes of additions the page carries within it.
const additionRoom = 1 << 20

// additionLists holds the additions of all runs for the page. Runs with the same ones share a list.
type additionLists struct {
	Lists []json.RawMessage `json:"lists"`
	// Runs has an item for each run of each scenario.
	Runs [][]additionRef `json:"runs"`
}

// additionRef says how many additions a run has. List counts from 1, and is zero if there was no room for them.
type additionRef struct {
	Count int `json:"count,omitempty"`
	List  int `json:"list,omitempty"`
}

// takeAdditions moves the additions out of the runs. The room goes to the runs that did not pass first, and
// then to one run of each scenario in turn.
func takeAdditions(scenarios []results.Scenario) additionLists {
	type place struct {
		run   *results.Run
		ref   *additionRef
		round int
	}
	taken := additionLists{Lists: []json.RawMessage{}, Runs: make([][]additionRef, len(scenarios))}
	var places []place
	for i, scenario := range scenarios {
		taken.Runs[i] = make([]additionRef, len(scenario.Runs))
		for j := range scenario.Runs {
			if run := &scenario.Runs[j]; len(run.Additions) > 0 {
				places = append(places, place{run, &taken.Runs[i][j], j})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int {
		return cmp.Or(slices.Index(verdictOrder, a.run.Verdict)-slices.Index(verdictOrder, b.run.Verdict), a.round-b.round)
	})
	room, numbers := additionRoom, map[string]int{}
	for _, p := range places {
		list, _ := json.Marshal(p.run.Additions) // plain values cannot fail
		if numbers[string(list)] == 0 && len(list) <= room {
			room -= len(list)
			taken.Lists = append(taken.Lists, list)
			numbers[string(list)] = len(taken.Lists)
		}
		*p.ref = additionRef{Count: len(p.run.Additions), List: numbers[string(list)]}
		p.run.Additions = nil
	}
	return taken
}
