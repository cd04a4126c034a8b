package fidelity

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/base/selection"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Matcher compares pages with one scenario's data. It is safe for concurrent use.
type Matcher struct {
	// Unchecked lists the paths that are not looked for.
	Unchecked []string

	// whole is all the data, and demanded the part that a page must show, which is nil if it may choose.
	whole, demanded *Data
	// shown is nil without data.
	shown  *account.Data
	prompt string
}

// Result is what a page makes of the data.
type Result struct {
	Findings []Finding
	Notes    []results.Note
	// Values holds the paths of those that count: all that are demanded, or all that are shown or should have been.
	Values []string

	Coverage []results.Coverage
}

// Page is a page, with what else is known of it.
type Page struct {
	Scene *scene.Scene
	// Opened holds it after each control that showed more of it.
	Opened []View
	// Ticks has the IDs of the texts along the axes of its charts, which show no value.
	Ticks map[int]bool
	// Vouch, if set, says what its charts draw and which of its figures are worked out.
	Vouch func(*account.Reading) account.Vouched
}

// Account returns the data as package account has it, or nil if there is none.
func (m *Matcher) Account() *account.Data { return m.shown }

// New prepares a scenario, which need have no data.
func New(scenario scenarios.Scenario) (*Matcher, error) {
	m := &Matcher{prompt: scenario.Prompt}
	hasData := scenario.Data != nil
	if !hasData {
		scenario.Data = []byte("{}")
	}
	var err error
	m.whole, err = Compile(scenario)
	if err != nil || !hasData {
		return m, err
	}
	root, _ := datatree.ParseJSON(scenario.Data) // Compile has read it
	var lists []*selection.List
	for _, e := range scenario.Expect {
		list, err := selection.Evaluate(root, e.Records, e.Where, e.Sort, e.Limit)
		if err != nil {
			return nil, err
		}
		lists = append(lists, list)
	}
	m.shown = account.Compile(scenario, root, lists)
	if scenario.Show == scenarios.ShowAuto {
		return m, nil
	}
	m.demanded, m.Unchecked = m.whole, m.whole.Unchecked
	if narrowed, changed := narrow(scenario, root, lists); changed {
		m.demanded, err = Compile(narrowed)
	}
	return m, err
}

// narrow takes out of a scenario what is not looked for as it is: the records that the request does not ask
// for, and the values that have a form of their own.
func narrow(scenario scenarios.Scenario, root *datatree.Node, lists []*selection.List) (narrowed scenarios.Scenario, changed bool) {
	unasked := map[string]bool{}
	for _, list := range lists {
		for _, r := range list.Records {
			unasked[r.Path] = unasked[r.Path] || r.Standing != selection.Wanted
		}
	}
	root.Walk(func(path datatree.Path, node *datatree.Node) {
		if len(unasked) > 0 && unasked[path.String()] {
			*node, changed = datatree.Node{}, true
		}
	})
	scenario.Data, scenario.Fields = root.JSON(), maps.Clone(scenario.Fields)
	for pattern, rule := range scenario.Fields {
		if len(rule.As) > 0 {
			scenario.Fields[pattern], changed = scenarios.Field{Ignore: true}, true
		}
	}
	return scenario, changed
}

// Check compares a page with the data.
// Explain, if not nil, selects the paths on which to leave notes that say how they were matched.
func (m *Matcher) Check(page Page, explain func(path string) bool) (result Result) {
	v := m.view(page)
	if m.shown == nil {
		return Result{Findings: v.placeholders()}
	}
	report := v.audit(v.readable, account.Options{Explain: explain, Vouch: page.Vouch})
	result.Findings, result.Notes = v.findings(report), report.Remarks
	if len(page.Opened) > 0 {
		result.Findings = append(result.Findings, m.view(Page{Scene: page.Scene, Ticks: page.Ticks}).stillWrong(report)...)
	}
	if m.demanded == nil {
		result.Values, result.Coverage = slices.Sorted(maps.Keys(report.Shown)), report.Coverage
	} else {
		e := v.examine()
		e.credit(report.Drawn)
		lacking := advised(e.findings(), report.Shown)
		if m.demanded != m.whole { // a record that was not asked for is no made-up one
			lacking = slices.DeleteFunc(lacking, func(f Finding) bool { return f.Rule == account.Invented })
		}
		result.Findings, result.Notes = merge(lacking, result.Findings), slices.Concat(e.notes(), e.remarks(explain), result.Notes)
		result.Values = slices.Concat(m.demanded.required(), report.Demanded)
	}
	result.Findings = append(result.Findings, v.placeholders()...)
	return result
}

// advised names the rule for each lacking value that has no advice yet, and that the page shows in another form.
func advised(findings []Finding, shown map[string]account.Showing) []Finding {
	for i, f := range findings {
		if form := shown[f.Path].Form; f.Lost && f.Fix == "" && form != "" && form != "cents" && form != "percent" {
			findings[i].Fix = fmt.Sprintf("If the page may show it so, give it this rule: fields = { %q = %q }", indexes.ReplaceAllString(f.Path, "[]"), form)
		}
	}
	return findings
}

var indexes = regexp.MustCompile(`\[\d+\]`)

// merge adds what the account of a page found to what the search for all its values did. A page that is no
// answer gets that one finding for all that it lacks.
func merge(demanded, shown []Finding) []Finding {
	faulty, marked, unseen := map[string]bool{}, map[capture.Rect]bool{}, false
	for _, f := range demanded {
		faulty[f.Rule+f.Path], unseen = true, unseen || f.Rule == unseenRule
		faulty[f.Path] = faulty[f.Path] || f.Value != ""
		faulty[f.Rule+objectOf(f.Path)] = true
		for _, place := range f.Places {
			marked[place] = true
		}
	}
	told := func(f Finding) bool {
		switch f.Rule {
		case account.NoAnswer:
			return unseen
		case account.Invented:
			return faulty[f.Rule+f.Path] || slices.ContainsFunc(f.Places, func(place capture.Rect) bool { return marked[place] })
		}
		// In a record of two values, either can be taken for the one that has moved.
		moved := f.Rule == account.Misplaced && faulty[f.Rule+objectOf(f.Path)]
		return f.Value != "" && (moved || faulty[f.Path] || len(f.Places) > 0 && marked[f.Places[0]])
	}
	for _, f := range slices.DeleteFunc(shown, told) {
		if f.Rule == account.NoAnswer {
			demanded = slices.DeleteFunc(demanded, func(f Finding) bool { return !f.Lost })
			for i := range demanded {
				demanded[i].Unlisted = true
			}
		}
		// A record that was asked for and is not shown is told once, and not for each of its values.
		for i, lost := range demanded {
			if f.Rule == account.Selection && lost.Lost && strings.HasPrefix(lost.Path, f.Path+".") {
				demanded[i].Unlisted = true
			}
		}
		demanded = append(demanded, f)
	}
	return demanded
}

// Lacking counts what waiting, scrolling or opening controls might still bring to light. A value that the
// page has chosen to leave out is not among that.
func (m *Matcher) Lacking(page Page) (lacking int) {
	if m.shown == nil {
		return 0
	}
	v := m.view(page)
	if m.demanded != nil {
		e := v.examine()
		if lacking = e.lacking(); lacking > 0 && len(page.Ticks) > 0 {
			e.credit(v.audit(v.readable, account.Options{Vouch: page.Vouch}).Drawn)
			lacking = e.lacking()
		}
	}
	if m.demanded != m.whole {
		report := v.audit(v.readable, account.Options{})
		lacking += report.Lacking + v.folded(report)
	}
	return lacking
}

func (m *Matcher) view(page Page) *view {
	root := outline(m.whole, page)
	v := &view{Matcher: m, root: root, locale: cmp.Or(m.whole.locale, page.Scene.Nodes[0].Attrs["lang"])}
	v.readable = newSearch(m.whole, flatten(root, false), v.locale)
	return v
}

func objectOf(path string) string { return path[:strings.LastIndex(path, ".")+1] }
