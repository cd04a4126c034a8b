package account

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/results"
)

// Report is the account of one page.
type Report struct {
	Findings []Finding
	// Shown gives the place of each value that is shown, by its path.
	Shown    map[string]Showing
	Coverage []results.Coverage
	// Demanded holds the paths of the values that a strict account has looked for.
	Demanded []string
	// Lacking counts what a further look at the page might still find.
	Lacking int
	// Remarks say how values were matched, or why not.
	Remarks []results.Note
	// Drawn has the paths of the values that charts show.
	Drawn map[string]bool
}

// Showing is where a value is shown. Form is the name under which `fields` allows the way it is shown, and
// is empty if it needs no rule.
type Showing struct {
	Span
	Form string
}

// conclude puts the findings in order, and says what the page shows of the data.
func (a *audit) conclude() *Report {
	a.dropEchoes()
	if a.vouch != nil {
		a.heed(a.vouch(a.reading()))
	}
	slices.SortStableFunc(a.findings, func(p, q Finding) int { return p.order() - q.order() })
	report := &Report{Findings: a.findings, Shown: map[string]Showing{}, Lacking: a.lacking, Drawn: a.drawn}
	report.Lacking += countOf(a.findings, func(f Finding) bool { return f.Rule != Selection && f.Rule != ruleOrder && f.Rule != Invented })
	fields, records := map[*field]bool{}, a.shownRecords()
	for _, m := range a.credited {
		if _, known := report.Shown[m.value.path]; !known && !a.faulty[m.value] && !m.value.rule.Ignore {
			report.Shown[m.value.path], fields[m.value.field] = Showing{m.Span, m.ruleName()}, true
			a.remark(m.value, "it is shown as %s (%s, %.0f bits)", a.quoteOrNothing(m.Span), m.form, m.worth())
		}
	}
	for _, v := range a.values {
		if _, known := report.Shown[v.path]; a.drawn[v.path] && !known && !a.faulty[v] && !v.rule.Ignore {
			report.Shown[v.path], fields[v.field], records[v.record] = Showing{}, true, true
			a.remark(v, "it is drawn to scale in a chart")
		}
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
			omitted := filter(f.values, func(v *value) bool {
				return shown[v.path] == Showing{} && !a.drawn[v.path] && !a.faulty[v] && a.explain(v.path)
			})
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
