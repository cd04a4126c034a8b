package mcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// The most items of each list in a summary, and the most characters of an item. The report has the rest.
const (
	maxItems = 20
	maxText  = 600
)

// summary is a record in short. Its keys are katalepsis's, and some of our own.
type summary struct {
	RunID           string            `json:"runId"`
	Status          results.Verdict   `json:"status"`
	PreviewURL      string            `json:"previewUrl,omitempty"`
	Commit          string            `json:"commit,omitempty"`
	PreviewCommit   string            `json:"previewCommit,omitempty"`
	CommitAlignment results.Alignment `json:"commitAlignment,omitempty"`
	Model           string            `json:"model,omitempty"`
	Counts          counts            `json:"counts"`
	// Score and Feedback are given for a single generated page.
	Score    *float64 `json:"score,omitempty"`
	Feedback string   `json:"feedback,omitempty"`
	// Checks has an item for each scenario, test or plain-language check, the gravest first.
	Checks []item `json:"checks"`
	// Fix lists the findings that fail the run, and Warnings the rest.
	Fix       []problem `json:"fix,omitempty"`
	Warnings  []problem `json:"warnings,omitempty"`
	NotTested []string  `json:"notTested"`
	// Errors say what blocked the run, or failed it as a whole.
	Errors []string `json:"errors"`
	Notes  []string `json:"notes,omitempty"`
	// Omitted counts the items that the lists had no room for.
	Omitted int `json:"omitted,omitempty"`
	// Screenshots names the images that follow the summary.
	Screenshots []string `json:"screenshots,omitempty"`
	Report      *files   `json:"report,omitempty"`
}

type counts struct {
	Passed    int `json:"passed"`
	Failed    int `json:"failed"`
	Blocked   int `json:"blocked"`
	NotTested int `json:"notTested"`
}

type item struct {
	ID     string          `json:"id"`
	Title  string          `json:"title,omitempty"`
	Status results.Verdict `json:"status"`
	URL    string          `json:"url,omitempty"`
	Flaky  bool            `json:"flaky,omitempty"`
	// Controls says how those of the pages fared, if they were tried.
	Controls string `json:"controls,omitempty"`
	// Coverage says how much of the data the pages show, where they may choose.
	Coverage string   `json:"coverage,omitempty"`
	Failure  *failure `json:"failure,omitempty"`
}

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type problem struct {
	In        string   `json:"in"`
	Rule      string   `json:"rule"`
	Message   string   `json:"message"`
	Path      string   `json:"path,omitempty"`
	Element   string   `json:"element,omitempty"`
	Line      int      `json:"line,omitempty"`
	Viewports []string `json:"viewports,omitempty"`
	// Fix is given once for each advice.
	Fix string `json:"fix,omitempty"`
}

type files struct {
	HTML     string `json:"html"`
	Markdown string `json:"markdown"`
	Results  string `json:"results"`
	Manifest string `json:"manifest"`
}

var verdictOrder = []results.Verdict{results.Failed, results.Blocked, results.NotTested, results.Passed}

func graverFirst(a, b results.Verdict) int {
	return slices.Index(verdictOrder, a) - slices.Index(verdictOrder, b)
}

// summarize recomputes nothing: every verdict comes from the record.
func summarize(record *results.Record) *summary {
	s := &summary{RunID: record.ID, Status: record.Verdict, Checks: []item{}, NotTested: []string{}, Errors: []string{}, Notes: slices.Clone(record.Notes)}
	if app := record.App; app != nil {
		s.PreviewURL, s.Commit, s.PreviewCommit, s.CommitAlignment = app.Origin, app.Commit.Head, app.Commit.Served, app.Commit.Alignment
		s.Errors = append(s.Errors, app.Blockers...)
	}
	name := words.NamerFor(record)
	for _, scenario := range record.Scenarios {
		s.add(name(scenario.ID, scenario.Generator), scenario)
	}
	if unchecked := words.Unchecked(record); unchecked != "" {
		s.Notes = append(s.Notes, unchecked)
	}
	for _, repairs := range record.Repairs {
		s.Notes = append(s.Notes, repairs.Sentence)
	}
	if record.Baseline != nil {
		s.Notes = append(s.Notes, record.Baseline.Sentence)
		for _, change := range record.Baseline.Changes {
			if change.Level == results.Error {
				s.Fix = append(s.Fix, problem{In: "baseline", Rule: "regression", Message: change.Sentence})
			}
		}
	}
	if len(s.Errors)+len(s.Fix) == 0 {
		s.Errors = append(s.Errors, record.Reasons...)
	}
	slices.SortStableFunc(s.Checks, func(a, b item) int { return graverFirst(a.Status, b.Status) })
	s.Checks, s.Fix, s.Warnings = cut(s, s.Checks), cut(s, s.Fix), cut(s, s.Warnings)
	for _, list := range []*[]string{&s.NotTested, &s.Errors, &s.Notes} {
		*list = cut(s, *list)
		for i, sentence := range *list {
			(*list)[i] = plain.Clip(sentence, maxText)
		}
	}
	return s
}

func cut[T any](s *summary, list []T) []T {
	s.Omitted += max(0, len(list)-maxItems)
	return list[:min(len(list), maxItems)]
}

func once(list *[]string, sentence string) {
	if len(*list) <= 10*maxItems && !slices.Contains(*list, sentence) {
		*list = append(*list, sentence)
	}
}

func (s *summary) add(name string, scenario results.Scenario) {
	entry := item{ID: name, Status: scenario.Verdict, Controls: words.Controls(scenario.Runs...), Coverage: plain.Clip(words.Coverage(scenario.Runs...), maxText)}
	for _, run := range scenario.Runs {
		count := map[results.Verdict]*int{results.Passed: &s.Counts.Passed, results.Failed: &s.Counts.Failed, results.Blocked: &s.Counts.Blocked}[run.Verdict]
		*cmp.Or(count, &s.Counts.NotTested)++
		in := name
		if len(scenario.Runs) > 1 {
			in = fmt.Sprintf("%s, run %d", name, run.Index)
		}
		for _, finding := range run.Findings {
			s.addFinding(in, finding)
		}
		for _, blocker := range run.Blockers {
			once(&s.Errors, blocker.Cause)
		}
		for _, note := range run.Notes {
			once(&s.Notes, note.Check+": "+note.Message)
		}
		if run.Skipped != "" {
			once(&s.NotTested, name+": "+run.Skipped)
		}
		for _, check := range run.Checks {
			s.Model = cmp.Or(s.Model, check.Model)
		}
		entry.describe(run)
	}
	s.Checks = append(s.Checks, entry)
}

// adviceLines puts on one line the list that axe writes as indented lines.
var adviceLines = strings.NewReplacer(":\n  ", ": ", "\n  ", "; ", "\n\n", ". ")

func (s *summary) addFinding(in string, finding results.Finding) {
	list := map[results.Level]*[]problem{results.Error: &s.Fix, results.Warn: &s.Warnings}[finding.Level]
	if list == nil {
		return
	} else if len(*list) >= maxItems {
		s.Omitted++
		return
	}
	found := problem{In: in, Rule: finding.Rule, Message: plain.Clip(words.Finding(finding), maxText), Path: finding.Path, Element: plain.Clip(finding.Element, 200),
		Line: finding.Line, Viewports: finding.Viewports, Fix: plain.Clip(adviceLines.Replace(finding.Fix), maxText/2)}
	if slices.ContainsFunc(*list, func(p problem) bool { return p.Fix == found.Fix }) {
		found.Fix = ""
	}
	*list = append(*list, found)
}

// describe takes a title from a run, and the first reason why the item has the status that it has.
func (i *item) describe(run results.Run) {
	var code results.Code
	switch {
	case run.Test != nil:
		i.ID, i.Title, i.Flaky, code = cmp.Or(run.Test.ID, i.ID), cmp.Or(i.Title, i.ID), i.Flaky || run.Test.Flaky, run.Test.Code
	case run.Visit != nil:
		i.Title, i.URL = plain.Clip(run.Visit.Title, 200), plain.Clip(run.Visit.URL, maxText)
	case len(run.Checks) == 1 && run.Checks[0].ID == i.ID:
		i.Title, code = run.Checks[0].Name, run.Checks[0].Code
	}
	if i.Failure != nil || run.Verdict != i.Status {
		return
	}
	if at := slices.IndexFunc(run.Findings, func(f results.Finding) bool { return f.Level == results.Error }); at >= 0 {
		i.Failure = &failure{cmp.Or(string(code), run.Findings[at].Rule), plain.Clip(words.Finding(run.Findings[at]), maxText)}
	} else if run.Verdict == results.Blocked && len(run.Blockers) > 0 {
		i.Failure = &failure{string(cmp.Or(code, results.CodeError)), plain.Clip(run.Blockers[0].Cause, maxText)}
	}
}
