// Package fidelity compares a page with its data. It turns the page into one text under a tree of blocks
// (outline, stitch, graft, page), and has package account judge what that shows (matcher, view).
//
// Where every value is demanded, it also looks for each, in steps that docs/matching.md explains. The values
// are found in the text (term, search). For each list of records, the places of the records are found and the
// values linked to them (region, link, group, align, match, slot, sequence, wide). Each value then takes an
// occurrence of its own (assign), and what is left over is explained (explain, absence, exchange, contradict,
// invented, extra).
package fidelity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// Finding is a finding with its places on the page.
type Finding struct {
	results.Finding
	Places []capture.Rect
	// Lost is set when it means that a required value is not shown rightly.
	Lost bool
	// Unlisted is set when it is to be counted but not listed, since one finding sums it up with others.
	Unlisted bool
}

// findings says which of the demanded values the page does not show rightly.
func (e *examination) findings() []Finding {
	d, faults := e.data, map[string]Finding{}
	report := func(v *value, finding Finding) {
		if _, reported := faults[v.path]; !reported && (!v.optional || v.name) {
			finding.Path, finding.Value, finding.Lost = v.path, v.text, !v.optional
			faults[v.path] = finding
		}
	}
	exchanges := e.exchangedByLabel(d.top.values, func(v *value) []*occurrence { return e.found[v.term.id] })
	for _, c := range d.collections {
		exchanges = append(exchanges, e.exchanges(c)...)
	}
	for _, x := range slices.DeleteFunc(exchanges, func(x exchange) bool { return x.value.name }) {
		report(x.value, e.finding("fidelity/misplaced", fmt.Sprintf("%s is shown as %s, but is %s", show(x.value.text), fieldName(x.with), e.whose(x.value)), x.at.stretch))
	}
	for _, v := range d.values {
		if !e.isFound(v) && !v.name {
			report(v, e.explain(v))
		}
	}
	for _, c := range d.collections {
		e.contradictions(e.layouts[c], report)
	}
	e.reordered(d.top, report)
	e.otherCurrency(report)

	var findings []Finding
	for _, v := range d.values {
		if finding, ok := faults[v.path]; ok {
			findings = append(findings, finding)
			delete(faults, v.path)
		}
	}
	for _, c := range d.collections {
		findings = append(findings, e.invented(e.layouts[c])...)
		for _, r := range c.records {
			findings = append(findings, e.extraItems(r)...)
		}
	}
	return e.summarised(append(findings, e.extraItems(d.top)...))
}

// required returns the paths of the values that a page must show.
func (d *Data) required() (paths []string) {
	for _, v := range d.values {
		if !v.optional {
			paths = append(paths, v.path)
		}
	}
	return paths
}

// lacking counts the required values that are not to be found with their records.
func (e *examination) lacking() (lacking int) {
	for _, v := range e.data.values {
		if e.lacks(v) {
			lacking++
		}
	}
	return lacking
}

// examination is the judgement of a page, with what is needed to explain it.
type examination struct {
	*verdicts
	root   *part
	locale string
	// unseen is the judgement that the page would get if all its text could be read.
	unseen *verdicts
	// searches counts the searches of the whole page for something like a missing value.
	searches int
}

func (v *view) examine() *examination {
	s := v.readable
	if v.demanded != v.whole {
		s = newSearch(v.demanded, s.page, v.locale)
	}
	return &examination{verdicts: judge(s), root: v.root, locale: v.locale}
}

// maxBoxes is the most places that one finding marks.
const maxBoxes = 20

// finding makes a finding that points at stretches of the page. What only an opened control shows
// is not on the screenshot, and gets no box.
func (p *page) finding(rule, message string, places ...stretch) Finding {
	f := Finding{Finding: results.Finding{Rule: rule, Message: message}}
	for _, at := range upTo(places, maxBoxes) {
		first := p.piecesOf(at)[0]
		if f.Element == "" {
			f.Element = strings.TrimSuffix(first.Selector(first.index), "::marker") // a record starts at its bullet
		}
		if first.Scene == p.blocks[0].unscrolled {
			f.Places = append(f.Places, p.box(at))
		}
	}
	return f
}

// notes says, once for each field, where values were found but could not be tied to their records.
func (j *verdicts) notes() (notes []results.Note) {
	for _, c := range j.data.collections {
		for _, f := range c.fields {
			untied := slices.DeleteFunc(slices.Clone(f.values), func(v *value) bool {
				return j.chosen[v].rank != open || j.layouts[c].home(v.record) == nil && len(j.layouts[c].shown) > 0
			})
			if len(untied) > 0 && len(c.records) > 1 && len(c.fields) > 1 {
				notes = append(notes, results.Note{Path: untied[0].pattern, Message: fmt.Sprintf(
					"the layout does not say which record %d of the values at %s belong to; they are on the page, and count as shown", len(untied), untied[0].pattern)})
			}
		}
	}
	return notes
}
