// Package baseline compares a result with one that a person chose to accept.
//
// A baseline counts the runs in which each rule fired, for each scenario, generator and viewport,
// because generated markup differs between samples and single findings cannot be matched. A scenario
// that is new, gone or edited is listed as not comparable. Whether a regression fails a build is up
// to package gates.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	// kind tells a baseline from our other files, and schema is the format that this build writes.
	kind   = "uiproof-baseline"
	schema = 2
)

// Baseline is an accepted result, reduced to counts.
type Baseline struct{ file file }

type head struct {
	Kind   string `json:"kind"`
	Schema int    `json:"schema"`
}

// file holds nothing that differs between two runs with the same findings, such as a time.
type file struct {
	head
	Versions  results.Versions   `json:"versions"`
	RulesHash string             `json:"rules_hash"`
	Checks    []check            `json:"checks"`
	Viewports []results.Viewport `json:"viewports"`
	Scenarios []entry            `json:"scenarios"`
}

// entry is one generator on one scenario. It counts every rule whatever its level, so that turning
// a gate on later shows no regression that is not there.
type entry struct {
	ID        string `json:"id"`
	Generator string `json:"generator"`
	Hash      string `json:"hash"`
	Replayed  bool   `json:"replayed,omitempty"`
	Runs      int    `json:"runs"`
	// Unchecked counts the runs that a check could not look at, such as those whose page crashed.
	Unchecked map[string]int    `json:"unchecked,omitempty"`
	Rules     map[string]counts `json:"rules"`
	Judge     *scores           `json:"judge,omitempty"`
	// Fields is set for a scenario whose pages may choose their fields.
	Fields *shownFields `json:"fields,omitempty"`
	// Rows has, for each list step that passed, the fewest rows that it read.
	Rows map[string]int `json:"rows,omitempty"`
}

// counts says in how many runs a rule fired: at all, at each viewport and on each data path.
type counts struct {
	Runs      int            `json:"runs"`
	Viewports map[string]int `json:"viewports,omitempty"`
	Paths     map[string]int `json:"paths,omitempty"`
	// Lost is the number of values lost in each of those runs, sorted.
	Lost []float64 `json:"lost,omitempty"`
}

// scores are a judge's, sorted. They compare only with those of the same model on the same rubric.
type scores struct {
	Model  string    `json:"model"`
	Items  []string  `json:"items,omitempty"`
	Scores []float64 `json:"scores"`
}

// checked returns the number of runs in which a rule could have fired.
func (e *entry) checked(rule string) int { return e.Runs - e.Unchecked[results.CheckOf(rule)] }

// count reduces some of a scenario's runs to an entry.
func count(scenario *results.Scenario, runs []results.Run) entry {
	e := entry{ID: scenario.ID, Generator: scenario.Generator, Hash: scenario.Hash, Replayed: scenario.Replayed,
		Runs: len(runs), Unchecked: map[string]int{}, Rules: map[string]counts{}, Fields: countFields(runs), Rows: countRows(runs)}
	for _, check := range observed.ChecksOf(scenario) {
		for i := range runs {
			if run := &runs[i]; observed.Checked(run, check) {
				e.add(observed.Findings(run, check))
			} else {
				e.Unchecked[check]++
			}
		}
	}
	for _, c := range e.Rules {
		slices.Sort(c.Lost)
	}
	if i := slices.IndexFunc(runs, func(r results.Run) bool { return r.Judgement != nil && r.Judgement.Error == "" }); i >= 0 {
		e.Judge = &scores{Model: runs[i].Judgement.Model, Scores: slices.Sorted(slices.Values(observed.Scores(runs)))}
		for _, item := range runs[i].Judgement.Items {
			e.Judge.Items = append(e.Judge.Items, item.Name)
		}
		slices.Sort(e.Judge.Items)
	}
	return e
}

// add counts the findings of one run.
func (e *entry) add(findings []results.Finding) {
	viewports, paths := map[string][]string{}, map[string][]string{}
	for _, finding := range findings {
		viewports[finding.Rule] = append(viewports[finding.Rule], finding.Viewports...)
		if observed.LosesValue(finding.Rule) {
			paths[finding.Rule] = append(paths[finding.Rule], finding.Path)
		}
	}
	for rule := range viewports {
		c, seen := e.Rules[rule]
		if !seen {
			c.Viewports, c.Paths = map[string]int{}, map[string]int{}
		}
		c.Runs++
		for _, id := range distinct(viewports[rule]) {
			c.Viewports[id]++
		}
		lost := distinct(paths[rule])
		for _, path := range lost {
			c.Paths[path]++
		}
		if len(lost) > 0 {
			c.Lost = append(c.Lost, float64(len(lost)))
		}
		e.Rules[rule] = c
	}
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// Encode returns the content of the baseline's file. The same findings give the same bytes.
func (b *Baseline) Encode() []byte {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(b.file) // plain values into memory cannot fail
	return content.Bytes()
}

// Load reads a baseline's file. Its errors name the file.
func Load(path string) (*Baseline, error) {
	content, err := datafile.Read(path)
	if err != nil {
		return nil, err
	}
	b, err := Parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// Parse reads the content of a baseline's file.
func Parse(content []byte) (*Baseline, error) {
	text, err := datafile.Text(content)
	if err != nil {
		return nil, err
	}
	var head head
	switch err := json.Unmarshal([]byte(text), &head); {
	case err != nil:
		return nil, fmt.Errorf("not a baseline, or a damaged one: %w", err)
	case head.Kind != kind || head.Schema < 1:
		return nil, errors.New(`not a baseline; make one from a result with "uiproof baseline save"`)
	case head.Schema > schema:
		return nil, fmt.Errorf("the baseline has format %d, and this uiproof reads up to %d; upgrade uiproof", head.Schema, schema)
	}
	b := new(Baseline)
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&b.file); err == nil {
		err = b.file.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the baseline is damaged: %w", err)
	}
	if head.Schema == 1 {
		b.file.Schema, b.file.Checks = schema, listChecks(observed.FirstCatalogue())
	}
	return b, nil
}

// validate refuses counts that no result can have, as a bad edit or merge of the file leaves them.
func (f *file) validate() error {
	if f.Schema > 1 && len(f.Checks) == 0 {
		return errors.New("it lists no checks")
	}
	seen := map[key]bool{}
	for i := range f.Scenarios {
		e := &f.Scenarios[i]
		if seen[e.key()] {
			return fmt.Errorf("scenario %q is listed twice for generator %q", e.ID, e.Generator)
		}
		seen[e.key()] = true
		if e.Runs < 1 || e.Runs > scenarios.MaxRuns || !within(e.Unchecked, e.Runs) ||
			e.Judge != nil && (len(e.Judge.Scores) == 0 || len(e.Judge.Scores) > e.Runs) {
			return fmt.Errorf("scenario %q: its counts do not fit its %d runs", e.ID, e.Runs)
		}
		if !e.Fields.fits(e.checked("fidelity")) {
			return fmt.Errorf("scenario %q: the counts of its fields do not fit its %d runs", e.ID, e.Runs)
		}
		for _, rule := range slices.Sorted(maps.Keys(e.Rules)) {
			c := e.Rules[rule]
			if c.Runs < 0 || c.Runs > e.checked(rule) || !within(c.Viewports, c.Runs) || !within(c.Paths, c.Runs) || len(c.Lost) > c.Runs {
				return fmt.Errorf("scenario %q: the counts of %s do not fit its %d runs", e.ID, rule, e.Runs)
			}
		}
	}
	return nil
}

func within(counts map[string]int, most int) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(counts)), func(n int) bool { return n < 0 || n > most })
}

type key struct{ scenario, generator string }

func (e *entry) key() key { return key{e.ID, e.Generator} }
