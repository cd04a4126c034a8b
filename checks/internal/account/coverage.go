package account

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/selection"
	"github.com/uiproof/uiproof/results"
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

// shownRecords returns the records that have a value on the page, with those around them.
func (a *audit) shownRecords() map[*record]bool {
	shown := map[*record]bool{a.top: true}
	mark := func(r *record) {
		for ; r != nil && !shown[r]; r = r.parent {
			shown[r] = true
		}
	}
	for _, m := range a.credited {
		mark(m.value.record)
	}
	for _, s := range a.series {
		for _, r := range s.shown {
			mark(r.record)
		}
	}
	return shown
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
		case !a.strict && !records[v.record] && (fields[v.field] || v != v.field.values[0] || slices.ContainsFunc(v.field.values, func(w *value) bool { return records[w.record] })):
		case a.shownAnyhow(v):
		default:
			a.reportAbsence(v, fmt.Sprintf("%s%s is not on the page%s", show(v.text), a.whose(v), demand(v, a.strict)))
		}
	}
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
		found = append(found, filter(r.mentions, func(m mention) bool { return m.value == v && m.form.cost <= conversionCost })...)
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
	a.remark(v, "it may be shown in the page's own words, which too few records share to be learnt")
	return v.text == "false" || len(rows) == 0 || slices.ContainsFunc(rows, func(r *row) bool { return len(a.leftovers(r)) > 0 })
}

// dropEchoes keeps one finding for each thing on the page. What a made-up row says is no value's fault, and
// a figure that two fields could explain is wrong only once.
func (a *audit) dropEchoes() {
	accused, echoes := map[int]bool{}, map[int]bool{}
	for _, invented := range []bool{true, false} {
		for i, f := range a.findings {
			if len(f.Places) == 0 || (f.Rule == Invented) != invented || f.Value == "" && !invented {
				continue
			}
			at := f.Places[0]
			echoes[i] = accused[at.From]
			if f.row != nil {
				at = f.row.span()
			}
			for token := at.From; token < at.To && !f.Absent && at.size() <= maxContext; token++ {
				accused[token] = true
			}
		}
	}
	kept := a.findings[:0]
	for i, f := range a.findings {
		if !echoes[i] {
			kept = append(kept, f)
		}
	}
	a.findings = kept
}

func (a *audit) conclude() *Report {
	a.dropEchoes()
	slices.SortStableFunc(a.findings, func(p, q Finding) int { return p.order() - q.order() })
	report := &Report{Findings: a.findings, Shown: map[string]Showing{}, Lacking: a.lacking}
	report.Lacking += countOf(a.findings, func(f Finding) bool { return f.Rule != Selection && f.Rule != Order && f.Rule != Invented })
	fields, records := map[*field]bool{}, a.shownRecords()
	for _, m := range a.credited {
		if _, known := report.Shown[m.value.path]; !known && !a.faulty[m.value] && !m.value.rule.Ignore {
			report.Shown[m.value.path], fields[m.value.field] = Showing{m.Span, m.ruleName()}, true
			a.remark(m.value, "it is shown as %s (%s, %.0f bits)", a.quoteOrNothing(m.Span), m.form, m.worth())
		}
	}
	for _, v := range a.values {
		if a.strict && len(v.rule.As) > 0 && !v.rule.Optional && a.asked(v.record) {
			report.Demanded = append(report.Demanded, v.path)
		}
	}
	if a.explain != nil && !a.strict {
		a.remarkOnOmissions(report.Shown, records, fields)
	}
	for _, c := range a.collections {
		counted := slices.Clone(c.fields)
		for _, inner := range filter(a.collections, func(inner *collection) bool { return inner.plain && inner.parent == c }) {
			counted = append(counted, inner.fields...)
		}
		counted = filter(counted, func(f *field) bool { return !f.values[0].rule.Ignore && !c.plain })
		coverage := results.Coverage{Path: c.pattern, Records: len(c.records), Fields: len(counted), ShownFields: []string{},
			ShownRecords: countOf(c.records, func(r *record) bool { return records[r] })}
		for _, f := range filter(counted, func(f *field) bool { return fields[f] }) {
			coverage.ShownFields = append(coverage.ShownFields, f.pattern)
		}
		if len(counted) > 0 {
			report.Coverage = append(report.Coverage, coverage)
		}
	}
	report.Remarks = a.remarks
	return report
}

func (a *audit) quoteOrNothing(s Span) string {
	if s.size() == 0 {
		return "nothing"
	}
	return a.quote(s)
}

// remarkOnOmissions says why values count as left out. Those of records that are not shown get one line for a field.
func (a *audit) remarkOnOmissions(shown map[string]Showing, records map[*record]bool, fields map[*field]bool) {
	for _, c := range a.collections {
		for _, f := range c.fields {
			omitted := filter(f.values, func(v *value) bool { return shown[v.path] == Showing{} && !a.faulty[v] && a.explain(v.path) })
			if elsewhere := filter(omitted, func(v *value) bool { return !records[v.record] }); len(elsewhere) > 0 {
				a.remarks = append(a.remarks, results.Note{Path: f.pattern, Explains: true,
					Message: fmt.Sprintf("%d of them are left out with their records, such as %s", len(elsewhere), elsewhere[0].path)})
			}
			for _, v := range filter(omitted, func(v *value) bool { return records[v.record] }) {
				if fields[f] {
					a.remark(v, "it is left out: its record is shown without it")
				} else {
					a.remark(v, "it is left out: no place on the page shows its field in a known form")
				}
			}
		}
	}
}
