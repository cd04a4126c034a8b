// Package causes groups findings by what they have in common: within a run, to tell a fault from what only
// follows from it, and across a record, to say what to fix first.
package causes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

// Root is one fault of a run.
type Root struct {
	Rule string
	// Subject is the field, the error or the control that its findings share, if any.
	Subject string
	// Level is the gravest of its findings and of those that follow.
	Level    results.Level
	Findings []results.Finding
	// Follow are the findings that it explains.
	Follow []results.Finding
}

// unbuilt are the rules and checks that fire when a part of a page was never built.
var unbuilt = []string{"page/blank", "console/error", "fidelity/missing", "fidelity/no-answer", "fidelity/selection", "fidelity/placeholder", "claims/chart", "controls/dead", "flow"}

// explains lists, with the deepest cause first, the rules that can leave a page without its content, and those that then fire too.
var explains = []struct {
	rules, follow []string
}{
	{[]string{"page/truncated", "page/invalid", "page/hung", "page/crashed"}, append([]string{"page", "console"}, unbuilt...)},
	{[]string{"console/exception"}, unbuilt},
	{[]string{"page/blank", "page/navigated", "page/status", "fidelity/no-answer"}, []string{"fidelity", "claims", "controls", "flow", "axe", "layout"}},
}

// explanation returns the index of the finding that another follows from, or -1. Only a fault of the page as it
// loads explains those of other states.
func explanation(findings []results.Finding, deepest []int, finding results.Finding) int {
	for level, at := range deepest {
		if at < 0 {
			continue
		}
		cause, follow := findings[at], explains[level].follow
		if cause.Rule == finding.Rule {
			return -1
		}
		sameState := len(cause.After) == 0 || slices.Equal(cause.After, finding.After)
		if sameState && (slices.Contains(follow, finding.Rule) || slices.Contains(follow, results.CheckOf(finding.Rule))) {
			return at
		}
	}
	return -1
}

// Roots returns the faults of a decided run, errors first.
func Roots(run *results.Run) (roots []Root) {
	findings := slices.DeleteFunc(slices.Clone(run.Findings), func(f results.Finding) bool { return f.Level == results.Off })
	slices.SortStableFunc(findings, func(a, b results.Finding) int { return min(len(a.After), 1) - min(len(b.After), 1) })
	deepest := make([]int, len(explains))
	for level, explain := range explains {
		deepest[level] = slices.IndexFunc(findings, func(f results.Finding) bool { return slices.Contains(explain.rules, f.Rule) })
	}
	rootOf, subjects, known := make([]int, len(findings)), subjectsOf(findings), map[[2]string]int{}
	for i, finding := range findings {
		if rootOf[i] = -1; explanation(findings, deepest, finding) >= 0 {
			continue
		}
		key := [2]string{finding.Rule, subjects[i]}
		if _, ok := known[key]; !ok {
			known[key], roots = len(roots), append(roots, Root{Rule: finding.Rule, Subject: subjects[i], Level: results.Warn})
		}
		rootOf[i] = known[key]
		roots[rootOf[i]].Findings = append(roots[rootOf[i]].Findings, finding)
	}
	for i, finding := range findings {
		at := i
		for rootOf[at] < 0 {
			at = explanation(findings, deepest, findings[at])
		}
		root := &roots[rootOf[at]]
		if at != i {
			root.Follow = append(root.Follow, finding)
		}
		if finding.Level == results.Error {
			root.Level = results.Error
		}
	}
	slices.SortStableFunc(roots, func(a, b Root) int { return cmp.Or(gravity(a.Level)-gravity(b.Level), len(b.Follow)-len(a.Follow)) })
	return roots
}

// gravity orders errors, then what blocks, then warnings.
func gravity(level results.Level) int {
	return slices.Index([]results.Level{results.Error, "", results.Warn}, level)
}

var (
	index  = regexp.MustCompile(`\[\d+\]`)
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	// varying matches what differs between two reports of one error: an address, a place in a file, and any number.
	varying = regexp.MustCompile(`\b\w+://\S+|(?i:[,(]? ?(?:on |at )?line \d+(?:, column \d+)?\)?:?)|\b\d+(?:\.\d+)?\b`)
)

// manyFields is the number of a record's fields with one rule at which the record is the subject, and not each field.
const manyFields = 3

// subjectsOf returns the subject of each finding.
func subjectsOf(findings []results.Finding) []string {
	subjects, fields := make([]string, len(findings)), map[[2]string]map[string]bool{}
	for i, finding := range findings {
		subjects[i] = subjectOf(finding)
		if at := [2]string{finding.Rule, listOf(subjects[i])}; finding.Path != "" {
			if fields[at] == nil {
				fields[at] = map[string]bool{}
			}
			fields[at][subjects[i]] = true
		}
	}
	for i, finding := range findings {
		if list := listOf(subjects[i]); finding.Path != "" && len(fields[[2]string{finding.Rule, list}]) >= manyFields {
			subjects[i] = strings.TrimSuffix("many fields of "+list, " of ")
		}
	}
	return subjects
}

// listOf returns the pattern of the records that a field belongs to, or "" outside all lists.
func listOf(field string) string {
	if end := strings.LastIndex(field, "[]"); end >= 0 {
		return field[:end+2]
	}
	return ""
}

func subjectOf(finding results.Finding) string {
	switch check := results.CheckOf(finding.Rule); {
	case finding.Path != "":
		return index.ReplaceAllString(finding.Path, "[]")
	case check == "controls":
		return gist(quoted.FindString(finding.Message))
	case check == "console" || check == "flow" || finding.Rule == "page/invalid" || finding.Rule == "page/status":
		return gist(finding.Message)
	}
	return ""
}

// gist returns the first line of a message without what differs between two reports of the same thing.
func gist(message string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return plain.Clip(strings.TrimSpace(varying.ReplaceAllStringFunc(line, func(part string) string {
		if strings.Contains(strings.ToLower(part), "line ") {
			return ""
		}
		return "…"
	})), 160)
}
