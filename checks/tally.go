package checks

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// maxListed is the most findings of one rule in one state, unless its check is unlimited.
const maxListed = 20

// tally gathers an outcome. What several states show is listed once, with all their viewports.
type tally struct {
	Outcome
	catalogue                  results.Catalogue
	findings, notes, additions map[[3]string]int
	// counted holds the data paths that count, and lost those that some state does not show rightly.
	counted, lost map[string]bool
	// answered holds the checks that gave an answer, and gaveUp those that timed out.
	answered, gaveUp map[string]bool
}

func newTally(catalogue results.Catalogue) *tally {
	return &tally{catalogue: catalogue, findings: map[[3]string]int{}, notes: map[[3]string]int{}, additions: map[[3]string]int{},
		counted: map[string]bool{}, lost: map[string]bool{}, answered: map[string]bool{}, gaveUp: map[string]bool{}}
}

func (t *tally) outcome() Outcome {
	for _, check := range t.catalogue {
		if t.answered[check.ID] {
			t.Checked = append(t.Checked, check.ID)
		}
	}
	return t.Outcome
}

// sheet is where the findings of one state are written.
type sheet struct {
	*tally
	viewport string
	after    []string
	way      *Way
}

func (t *tally) in(view View) sheet {
	return sheet{t, view.Viewport.ID, view.way().After, view.way()}
}

// add takes in a check's answer. One that makes no sense counts for nothing.
func (s sheet) add(check Check, report Report, err error) {
	if err == nil {
		err = s.vet(check, report.Findings)
	}
	if err != nil {
		s.gaveUp[check.ID] = errors.Is(err, errHung)
		s.block(check.ID, err.Error())
		return
	}
	s.answered[check.ID] = true
	listed := map[string][]int{}
	for _, finding := range report.Findings {
		finding.Rule, finding.After = check.ruleOf(finding), s.after
		if check.unlimited {
			s.find(finding, check.identify)
		} else if len(listed[finding.Rule]) == maxListed {
			s.note(check.ID, fmt.Sprintf("only the first %d findings of %s are listed", maxListed, finding.Rule))
		} else if at := s.find(finding, check.identify); !slices.Contains(listed[finding.Rule], at) {
			listed[finding.Rule] = append(listed[finding.Rule], at)
		}
	}
	for _, note := range report.Notes {
		note.Check = check.ID
		s.addNote(note)
	}
	s.countValues(report)
	s.addAdditions(report.additions)
}

// ruleOf returns the whole id of a finding's rule, of which it may give only the name, or nothing.
func (c Check) ruleOf(finding results.Finding) string {
	switch {
	case finding.Rule == "" && len(c.Rules) == 1:
		return c.Rules[0].ID
	case finding.Rule != c.ID && !strings.Contains(finding.Rule, "/"):
		return c.ID + "/" + finding.Rule
	}
	return finding.Rule
}

func (s sheet) vet(check Check, findings []results.Finding) error {
	for _, finding := range findings {
		rule := check.ruleOf(finding)
		if _, listed := s.catalogue.Rule(rule); !listed || results.CheckOf(rule) != check.ID {
			return fmt.Errorf("the check %s reported a finding under %.60q, which is not among its rules", check.ID, finding.Rule)
		}
		if finding.Message == "" {
			return fmt.Errorf("the check %s reported a finding with no message", check.ID)
		}
	}
	return nil
}

// countValues adds a state to the count of values. One counts if any state needs it, and is lost if any loses it.
func (s sheet) countValues(report Report) {
	if s.Fidelity == nil && len(report.values)+len(report.lost)+len(report.coverage) > 0 {
		s.Fidelity = &results.Fidelity{Missing: []string{}}
	}
	if s.Fidelity == nil {
		return
	}
	for _, path := range report.values {
		s.counted[path] = true
	}
	for _, finding := range report.lost {
		if !s.lost[finding.Path] {
			s.counted[finding.Path], s.lost[finding.Path] = true, true
			s.Fidelity.Missing = append(s.Fidelity.Missing, finding.Value)
		}
	}
	s.Fidelity.Total, s.Fidelity.Found = len(s.counted), len(s.counted)-len(s.lost)
	for i, list := range report.coverage {
		if i == len(s.Fidelity.Coverage) {
			s.Fidelity.Coverage = append(s.Fidelity.Coverage, list)
		}
		kept := &s.Fidelity.Coverage[i]
		kept.ShownRecords = max(kept.ShownRecords, list.ShownRecords)
		kept.ShownFields = append(kept.ShownFields, list.ShownFields...)
		slices.Sort(kept.ShownFields)
		kept.ShownFields = slices.Compact(kept.ShownFields)
	}
}

// addAdditions lists each figure once, with its box at each viewport.
func (s sheet) addAdditions(additions []results.Addition) {
	seen := map[[3]string]int{}
	for _, a := range additions {
		said := [3]string{a.Text, a.Explanation}
		seen[said]++
		key := [3]string{a.Text, a.Explanation, strconv.Itoa(seen[said])}
		i, known := s.additions[key]
		if !known {
			i, s.additions[key] = len(s.Additions), len(s.Additions)
			s.Additions = append(s.Additions, results.Addition{Text: a.Text, Origin: a.Origin, Explanation: a.Explanation})
		}
		for _, box := range a.Boxes {
			if box.Viewport = s.viewport; len(s.after) == 0 { // a later state is on no screenshot
				s.Additions[i].Boxes = append(s.Additions[i].Boxes, box)
			}
		}
	}
}

func (s sheet) addFoundOn(way *Way) {
	for _, finding := range way.Findings {
		s.find(finding, nil)
	}
	for _, note := range way.Notes {
		s.addNote(note)
	}
	for _, blocker := range way.Blockers {
		s.addBlocker(blocker)
	}
}

// find lists a finding, or adds this state's viewport and boxes to the same one. It returns its place.
func (s sheet) find(finding results.Finding, identify func(results.Finding) string) int {
	key := [3]string{finding.Rule, finding.Path, finding.Message}
	if identify != nil {
		key[2] = identify(finding)
	} else if finding.Element != "" {
		key[2] += "\x00" + finding.Element
	}
	boxes := finding.Boxes
	i, known := s.findings[key]
	if !known {
		if rule, _ := s.catalogue.Rule(finding.Rule); finding.Fix == "" {
			finding.Fix = rule.Fix
		}
		finding.Viewports, finding.Boxes, finding.Picture, finding.Steps = []string{}, nil, s.way.Picture, s.way.Steps
		if len(boxes) == 0 {
			boxes = s.way.Marks
		}
		i, s.findings[key] = len(s.Findings), len(s.Findings)
		s.Findings = append(s.Findings, finding)
		s.answered[results.CheckOf(finding.Rule)] = true
	}
	kept := &s.Findings[i]
	kept.Viewports = s.addViewport(kept.Viewports)
	for _, box := range boxes {
		box.Viewport = s.viewport
		switch s.way.Picture {
		case "":
			kept.Boxes = append(kept.Boxes, box)
		case kept.Picture:
			kept.Marks = append(kept.Marks, box)
		}
	}
	return i
}

func (s sheet) note(check, message string) { s.addNote(results.Note{Check: check, Message: message}) }

func (s sheet) addNote(note results.Note) {
	key := [3]string{note.Check, note.Path, note.Message}
	i, known := s.notes[key]
	if !known {
		note.Viewports = nil
		i, s.notes[key] = len(s.Notes), len(s.Notes)
		s.Notes = append(s.Notes, note)
	}
	s.Notes[i].Viewports = s.addViewport(s.Notes[i].Viewports)
}

func (s sheet) block(check, cause string) { s.addBlocker(results.Blocker{Check: check, Cause: cause}) }

func (s sheet) addBlocker(blocker results.Blocker) {
	if !slices.Contains(s.Blockers, blocker) {
		s.Blockers = append(s.Blockers, blocker)
	}
}

func (s sheet) addViewport(list []string) []string {
	if s.viewport == "" || slices.Contains(list, s.viewport) {
		return list
	}
	return append(list, s.viewport)
}
