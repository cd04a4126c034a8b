// Package trend sets saved results in a row by time, and shows how their figures moved. It decides nothing.
package trend

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/internal/records/causes"
	"github.com/uiproof/uiproof/results"
)

// Trend is some results, the oldest first.
type Trend struct {
	Points []Point `json:"results"`
	// Notes say what was left out, and where two results are not like for like.
	Notes []string `json:"notes,omitempty"`
}

// Point is one result.
type Point struct {
	Dir     string          `json:"dir"`
	Started time.Time       `json:"started"`
	Label   string          `json:"label,omitempty"`
	Commit  string          `json:"commit,omitempty"`
	Verdict results.Verdict `json:"verdict"`
	// Standings has each generator with a run that could be checked.
	Standings []results.Standing `json:"standings"`
	Causes    []Cause            `json:"causes"`

	causesOf map[string][]Cause
	// asked has the hash of each scenario, and judged says how the pages were checked and gated.
	asked  []string
	judged string
}

// Cause is one of a result's causes.
type Cause struct {
	Name  string        `json:"name"`
	Level results.Level `json:"level,omitempty"`
	results.Count
}

// name is how a result is called in the table and the plots.
func (p Point) name() string {
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%s %.7s", p.Label, p.Commit)), filepath.Base(p.Dir))
}

// Load reads the results in some folders, or else in the folders within them.
func Load(dirs []string) (*Trend, error) {
	t, seen := &Trend{}, map[string]bool{}
	for _, given := range dirs {
		for _, dir := range resultsIn(given) {
			record, err := results.Folder(dir).Load()
			switch {
			case err != nil:
				return nil, err
			case record.Shard != nil && dir == given:
				return nil, fmt.Errorf(`%s is only shard %d of %d; join the shards with "uiproof merge" first`, dir, record.Shard.Index, record.Shard.Count)
			case record.Shard != nil:
				t.Notes = append(t.Notes, dir+" is left out, since it is only a shard.")
			case !seen[record.ID]:
				seen[record.ID], t.Points = true, append(t.Points, newPoint(dir, record))
			}
		}
	}
	if len(t.Points) == 0 {
		return nil, fmt.Errorf(`there are only shards in %s; join them with "uiproof merge" first`, words.List(dirs))
	}
	slices.SortStableFunc(t.Points, func(a, b Point) int { return a.Started.Compare(b.Started) })
	t.noteChange("Other scenarios than in the result before", func(a, b Point) bool { return !slices.Equal(a.asked, b.asked) })
	t.noteChange("Other checks, settings or gates than in the result before", func(a, b Point) bool { return a.judged != b.judged })
	return t, nil
}

// resultsIn returns the results within a folder that is none itself, if there are any, and else the folder.
func resultsIn(dir string) (found []string) {
	isResult := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "results.json"))
		return err == nil
	}
	entries, _ := os.ReadDir(dir) // loading the folder names the fault
	for _, entry := range entries {
		if inner := filepath.Join(dir, entry.Name()); isResult(inner) {
			found = append(found, inner)
		}
	}
	if isResult(dir) || len(found) == 0 {
		return []string{dir}
	}
	return found
}

func (t *Trend) noteChange(what string, differ func(a, b Point) bool) {
	var names []string
	for i := 1; i < len(t.Points); i++ {
		if differ(t.Points[i-1], t.Points[i]) {
			names = append(names, t.Points[i].name())
		}
	}
	if len(names) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("%s, which can move the figures by itself: %s.", what, words.List(names)))
	}
}

func newPoint(dir string, record *results.Record) Point {
	p := Point{Dir: dir, Started: record.Started, Label: record.Label, Commit: record.Commit, Verdict: record.Verdict,
		Standings: []results.Standing{}, causesOf: map[string][]Cause{}, judged: fmt.Sprint(record.RulesHash, record.Viewports, record.Policy)}
	for _, check := range observed.Catalogue(record) {
		p.judged += fmt.Sprint(check.ID, check.Revision)
	}
	for _, scenario := range record.Scenarios {
		p.asked = append(p.asked, scenario.Hash)
	}
	p.asked = slices.Compact(slices.Sorted(slices.Values(p.asked)))
	for _, generator := range record.Generators() {
		if standing, measured := aggregate.Standing(record, generator); measured {
			p.Standings, p.causesOf[generator] = append(p.Standings, standing), firstCauses(*record, generator)
		}
	}
	p.Causes = firstCauses(*record, "")
	return p
}

// firstCauses ranks the causes of one generator, or of all, in the runs that a standing counts.
func firstCauses(record results.Record, generator string) []Cause {
	all, ranked := record.Scenarios, []Cause{}
	if record.Scenarios = nil; generator != "" {
		record.Reference = nil // so that a reference has its causes too
	}
	for _, scenario := range all {
		if generator == "" || scenario.Generator == generator {
			scenario.Runs = observed.FirstRuns(&scenario)
			record.Scenarios = append(record.Scenarios, scenario)
		}
	}
	for _, cause := range causes.Each(&record) {
		ranked = append(ranked, Cause{words.Cause(cause), cause.Level, cause.Count})
	}
	return ranked
}
