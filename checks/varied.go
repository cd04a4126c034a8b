package checks

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// Variation is a page that was rendered again with other data.
type Variation struct {
	// Kind is "values", "empty" or "long".
	Kind string
	Data json.RawMessage
	View
}

// variations say how each kind is told, and which findings count there. The data is no longer the
// request's, so its values are not looked for.
var variations = map[string]struct {
	after string
	rules []string
}{
	"values": {"changing the values", nil},
	"empty":  {"emptying the lists", []string{"page/", "console/exception", "fidelity/placeholder"}},
	"long":   {"lengthening the texts", []string{"layout/"}},
}

// checkVariation adds what is wrong only with other data. The page's own states have been checked.
func (c *Checker) checkVariation(ctx context.Context, varied Variation, all *tally) {
	kind := variations[varied.Kind]
	out := all.in(varied.View)
	out.after = []string{kind.after}
	if varied.Way != nil { // its findings keep their places until they are added here
		way := *varied.Way
		way.Picture, varied.Way = "", &way
	}
	other, err := c.withData(varied.Data)
	if err != nil {
		out.block("", err.Error())
		return
	}
	found := other.CheckContext(ctx, Page{Views: []View{varied.View}})
	for _, blocker := range found.Blockers {
		out.block(blocker.Check, fmt.Sprintf("after %s: %s", kind.after, blocker.Cause))
	}
	// A text that we changed may have been a key of the page's, such as a status that picks a colour.
	broke := slices.IndexFunc(found.Findings, func(f results.Finding) bool {
		return f.Rule == "console/exception" || results.CheckOf(f.Rule) == "page"
	})
	switch {
	case varied.Kind != "empty" && broke >= 0:
		out.note("page", fmt.Sprintf("it was not checked after %s, since it then fails: %s", kind.after, found.Findings[broke].Message))
	case varied.Kind == "values" && len(found.Blockers) == 0:
		for _, finding := range slices.Concat(c.hardCodedValues(varied, other, all), hardCodedFigures(all.Additions, found.Findings)) {
			finding.Rule = "fidelity/hard-coded"
			out.find(finding, nil)
		}
	default:
		out.addNew(found.Findings, kind.rules)
	}
}

// addNew lists the findings of some rules that the page does not have with its own data.
func (s sheet) addNew(findings []results.Finding, rules []string) {
	for _, finding := range findings {
		counts := slices.ContainsFunc(rules, func(rule string) bool { return strings.HasPrefix(finding.Rule, rule) })
		old := slices.ContainsFunc(s.Findings, func(f results.Finding) bool {
			return f.After == nil && f.Rule == finding.Rule && byElement(f) == byElement(finding)
		})
		if counts && !old {
			finding.After = s.after
			s.find(finding, func(f results.Finding) string { return s.after[0] + byElement(f) })
		}
	}
}

// withData returns our own checks, but for axe, for a page that must show all of some data.
func (c *Checker) withData(data json.RawMessage) (*Checker, error) {
	scenario := *c.scenario
	scenario.Data, scenario.Show, scenario.Expect = data, scenarios.ShowAll, nil
	return Set{pageCheck, fidelityCheck, claimsCheck, consoleCheck, layoutCheck}.For(scenario)
}

// shown returns the paths of the values that stand anywhere on a page, with their record or not.
func (c *Checker) shown(view View) map[string]bool {
	result, shown := c.state(view).compared().fidelity, map[string]bool{}
	for _, path := range result.Values {
		shown[path] = true
	}
	for _, finding := range result.Findings {
		if finding.Lost && finding.Rule != "fidelity/misplaced" {
			delete(shown, finding.Path)
		}
	}
	return shown
}

// hardCodedValues reports, for each field, the values that the page showed, and shows still in place of their new ones.
func (c *Checker) hardCodedValues(varied Variation, other *Checker, all *tally) (findings []results.Finding) {
	own, err := c.withData(c.scenario.Data)
	if err != nil || varied.Capture == nil || varied.Capture.DOM == nil {
		return nil
	}
	stillShown, newShown, changed := own.shown(varied.View), other.shown(varied.View), map[string]string{}
	walk(varied.Data, func(path datatree.Path, node *datatree.Node) { changed[path.String()] = node.Text })
	var fields []*fixedField
	walk(c.scenario.Data, func(at datatree.Path, node *datatree.Node) {
		path := at.String()
		if !all.counted[path] || all.lost[path] || changed[path] == node.Text {
			return
		}
		i := slices.IndexFunc(fields, func(f *fixedField) bool { return f.pattern == at.Pattern() })
		if i < 0 {
			i, fields = len(fields), append(fields, &fixedField{pattern: at.Pattern()})
		}
		if stillShown[path] && !newShown[path] {
			fields[i].fixed = append(fields[i].fixed, results.Finding{Path: path, Value: node.Text})
		} else {
			fields[i].followed++
		}
	})
	for _, field := range fields {
		if finding, sure := field.example(); sure {
			finding.Message = fmt.Sprintf("%.80q stays on the page when the data has %.80q", finding.Value, changed[finding.Path])
			if more := len(field.fixed) - 1; more > 0 {
				finding.Message += fmt.Sprintf("; the same goes for %s of %s", words.Count(more, "more value"), field.pattern)
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// fixedField has the values of a field that stayed on the page, and counts those that did not.
type fixedField struct {
	pattern  string
	fixed    []results.Finding
	followed int
}

// example returns a value that cannot have stayed by chance. A short number can, unless its whole field did.
func (f *fixedField) example() (results.Finding, bool) {
	const enoughShortOnes = 3
	for _, finding := range f.fixed {
		short := strings.Map(dropDigit, finding.Value) == "" && len(strings.Trim(finding.Value, "0")) < minFigureDigits
		if !short || f.followed == 0 && len(f.fixed) >= enoughShortOnes {
			return finding, true
		}
	}
	return results.Finding{}, false
}

func walk(data json.RawMessage, visit func(datatree.Path, *datatree.Node)) {
	if tree, err := datatree.ParseJSON(data); err == nil {
		tree.Walk(visit)
	}
}

// minFigureDigits is how many digits a figure needs to be known again.
const minFigureDigits = 3

// hardCodedFigures reports the figures that followed from the data, and that stand unchanged where they no longer do.
func hardCodedFigures(additions []results.Addition, afterwards []results.Finding) (findings []results.Finding) {
	for _, added := range additions {
		digits := len(added.Text) - len(strings.Map(dropDigit, added.Text))
		stale := slices.ContainsFunc(afterwards, func(f results.Finding) bool {
			return results.CheckOf(f.Rule) == "claims" && strings.Contains(f.Message, added.Text)
		})
		if added.Origin == results.Derived && digits >= minFigureDigits && stale {
			findings = append(findings, results.Finding{Value: added.Text, Message: fmt.Sprintf("%q (%s) stays on the page when the data changes", added.Text, added.Explanation)})
		}
	}
	return findings
}

func dropDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return -1
	}
	return r
}
