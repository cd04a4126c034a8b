package account

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/selection"
)

// ruleName returns the name under which `fields` allows the form of a mention, or nothing if it needs no rule.
func (m mention) ruleName() string {
	switch {
	case m.form == verbatim || m.form == link || m.form == plain && !m.rounded:
		return ""
	case m.form == plain && m.figure.short:
		return "abbreviated"
	case m.form == plain:
		return "rounded"
	case m.form.zone != nil && m.value.numeric:
		return "epoch"
	}
	return m.form.name
}

// satisfies reports whether a mention shows a value in a form that its rule allows.
func (a *audit) satisfies(m mention) bool {
	rule := m.value.rule
	allows := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(rule.As, name) })
	}
	if !a.strict || len(rule.As) == 0 || m.ruleName() == "" {
		return true
	}
	switch m.form.name {
	case asDate: // it says more than any part but the time
		return allows("epoch", asDate, asMonth, asYear, asWeekday)
	case asTime:
		return allows(asTime) || allows("epoch") && len(rule.As) == 1
	case teaser.name:
		return allows(teaser.name, shortened.name)
	case markdown.name:
		return allows(markdown.name)
	case plain.name:
		return allows("rounded", "abbreviated") || rule.Round != nil
	case cents.name, percent.name:
		scaled := m.form.name == cents.name && rule.MinorUnits > 0 || m.form.name == percent.name && rule.Percent
		return scaled && (!m.rounded || allows("rounded", "abbreviated") || rule.Round != nil)
	}
	return allows(m.form.name)
}

// checkRequired reports the values that a rule demands and that the page does not show. Where all values
// are demanded, those with a form of their own are judged here.
func (a *audit) checkRequired() {
	shown, fields, records := map[*value]bool{}, map[*field]bool{}, a.shownRecords()
	for _, m := range a.credited {
		shown[m.value], fields[m.value.field] = shown[m.value] || a.satisfies(m), true
	}
	for _, v := range a.values {
		switch rule := v.rule; {
		case shown[v] || a.faulty[v] || rule.Optional || slices.Contains(rule.Map[v.text], ""):
		case a.strict && (len(rule.As) == 0 || !a.asked(v.record)), !a.strict && !rule.Required:
		case !a.strict && !records[v.record] && !standsForField(v, fields, records):
		case a.shownAnyhow(v):
		default:
			a.reportAbsence(v, fmt.Sprintf("%s%s is not on the page%s", show(v.text), a.whose(v), demand(v, a.strict)))
		}
	}
}

// standsForField reports whether a value is the one to report for a field of which the page shows no value and no record.
func standsForField(v *value, fields map[*field]bool, records map[*record]bool) bool {
	return !fields[v.field] && v == v.field.values[0] && !slices.ContainsFunc(v.field.values, func(w *value) bool { return records[w.record] })
}

func demand(v *value, strict bool) string {
	if strict {
		return " as " + strings.Join(v.rule.As, " or ")
	}
	return ", and " + fieldName(v) + " is required"
}

// asked reports whether a record is one that every right page shows.
func (a *audit) asked(r *record) bool {
	return every(a.expectations, func(e expectation) bool { return e.standings[r.within(e.collection)].Standing == selection.Wanted })
}

// shownAnyhow credits a value that no column accounts for, if its row has it, or with no row the page.
// A wording that cannot be learnt is taken on trust where the row or the label says something.
func (a *audit) shownAnyhow(v *value) bool {
	var rows []*row
	for _, s := range a.series {
		if r := s.rowOf(v); r != nil {
			rows = append(rows, r)
		}
	}
	var found []mention
	for _, r := range rows {
		found = append(found, filter(r.mentions, func(m mention) bool { return m.value == v && m.form.cost <= maxLikelyCost })...)
	}
	if len(rows) == 0 {
		found = a.placesOf(v)
	}
	if i := slices.IndexFunc(found, a.satisfies); i >= 0 {
		a.credit(found[i])
		return true
	}
	if !v.flag && !v.code || a.strict && !slices.Contains(v.rule.As, wording.name) {
		return false
	}
	a.remark(v, "it may be shown in the page's own words, but too few records share it to tell")
	return v.text == "false" || len(rows) == 0 || slices.ContainsFunc(rows, func(r *row) bool { return len(a.leftovers(r)) > 0 })
}
