package fidelity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// When absences are summed up. A handful are easier to fix by their paths, unless they run to hundreds of values.
const (
	handful      = 5
	manyValues   = 12
	floodOfLines = 100
)

// probes is how many values of a field are investigated, to tell whether it is absent or only wrong.
const probes = 3

// absence is the records and fields that a page leaves out whole, as one does that chooses what to show.
type absence struct {
	records map[*record]bool
	fields  map[*field]bool
	// order has the fields as the data does.
	order []*field
	// probed keeps the findings of the values that have been investigated.
	probed map[*value]Finding
	// summed is set if they are too many to list, and values counts their paths.
	summed bool
	values int
}

func (a *absence) holds(v *value) bool { return a.records[v.record] || a.fields[v.field] }

// folds reports whether a value that was not found is only counted.
func (a *absence) folds(v *value) bool { return a.summed && a.holds(v) }

func (e *examination) absences() *absence {
	if e.absent != nil {
		return e.absent
	}
	e.judgeUnseen()
	a := &absence{records: map[*record]bool{}, fields: map[*field]bool{}, probed: map[*value]Finding{}}
	e.absent = a
	wholes, lacking := 0, 0
	for _, v := range e.data.values {
		lacking += count(e.lacks(v))
	}
	if lacking <= manyValues {
		return a
	}
	for _, c := range e.data.collections {
		for _, r := range c.records {
			a.records[r] = e.leavesOut(r) && e.unseen.leavesOut(r)
			wholes += count(a.records[r] && !a.records[r.parent] && slices.ContainsFunc(r.values, e.lacks))
		}
	}
	for _, v := range e.data.values {
		if _, known := a.fields[v.field]; !known && e.lacks(v) && !a.records[v.record] {
			if a.fields[v.field] = e.leavesOutField(v.field); a.fields[v.field] {
				a.order = append(a.order, v.field)
			}
		}
		counted := v.otherHalf != nil && !v.dayOfInstant && e.lacks(v.otherHalf)
		a.values += count(a.holds(v) && e.lacks(v) && !counted)
	}
	wholes += len(a.order)
	a.summed = wholes > handful && a.values > manyValues || wholes > 1 && a.values >= floodOfLines
	return a
}

func (j *verdicts) lacks(v *value) bool { return !v.optional && !j.isFound(v) }

// leavesOut reports whether a record is not shown: it has no place among the others, and at most a
// stray one of the values that only it has is on the page.
func (j *verdicts) leavesOut(r *record) bool {
	l := j.layouts[r.collection]
	home := l.home(r)
	if home != nil && !l.detailed {
		return false // a name is all that any record has
	}
	shown, telling := 0, 0
	for _, v := range r.values {
		if home != nil && v.field != l.key && l.habitOf(home, v.field).right > 0 {
			return false
		}
		if o := j.chosen[v]; o.at != nil && !o.shared && o.rank != lastResort {
			if o.rank <= inHome && v.field != l.key {
				return false
			}
			shown += count(v.term.telling() && len(j.found[v.term.id]) == 1)
		}
		telling += count(v.term.telling())
	}
	return shown < leastPattern && (shown == 0 || !most(shown, telling))
}

// leavesOutField reports whether the records that are shown have no trace of a field. A value or two may
// be found by chance, but not in a slot.
func (e *examination) leavesOutField(f *field) bool {
	var lacking []*value
	found := 0
	for _, v := range f.values {
		switch {
		case e.absent.records[v.record]:
		case !e.isFound(v):
			lacking = append(lacking, v)
		case e.chosen[v].rank == inSlot:
			return false
		default:
			found++
		}
	}
	if most(found, found+len(lacking)) {
		return false
	}
	traces := 0
	for _, v := range upTo(lacking, probes) {
		finding, traced := e.investigate(v)
		e.absent.probed[v], traces = finding, traces+count(traced)
	}
	return !most(traces, min(len(lacking), probes))
}

// summarised adds one finding for all the values that are unlisted, if there are any.
func (e *examination) summarised(findings []Finding) []Finding {
	if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Unlisted }) {
		return findings
	}
	summary := Finding{Finding: results.Finding{
		Rule:    "fidelity/missing",
		Message: fmt.Sprintf("the page leaves out %d values, in whole records or fields: %s", e.absent.values, strings.Join(e.absentParts(), "; ")),
		Fix:     "Show all of the data.",
	}}
	if slices.ContainsFunc(e.data.values, func(v *value) bool { return e.isFound(v) && v.term.telling() }) {
		summary.Fix += ` If the page may choose what to show, add this line to the scenario: show = "auto"`
	}
	return append([]Finding{summary}, findings...)
}

// absentParts names what is left out, as "47 of the 50 records of offers[]".
func (e *examination) absentParts() (parts []string) {
	a := e.absent
	for _, c := range e.data.collections {
		absent, expected := 0, 0
		for _, r := range c.records {
			if !a.records[r.parent] {
				absent, expected = absent+count(a.records[r] && slices.ContainsFunc(r.values, e.lacks)), expected+1
			}
		}
		if absent > 0 {
			parts = append(parts, fmt.Sprintf("%d of the %d records of %s", absent, expected, c.pattern))
		}
	}
	var names []string
	for _, f := range a.order {
		names = append(names, f.values[0].pattern)
	}
	names = slices.Compact(names) // a date with a time is two fields
	if more := len(names) - handful; more > 0 {
		names = append(names[:handful], fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 {
		parts = append(parts, strings.Join(names, ", "))
	}
	return parts
}
