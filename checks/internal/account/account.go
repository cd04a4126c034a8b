// Package account reads a page from the page's side: it asks what each thing on it is, and whether
// the data bears that out. So a page may leave out what it likes, and a value may take any form.
//
// It finds the structures that the page repeats (rows) and the records that they show (series). For each
// field it finds the place and form that most rows agree on (column), and hears the rows that depart
// from it (dissent, excuse, wording, stranger). Figures outside all rows are weighed one by one (lone).
// Every reason for or against a fault is a named source of evidence, and only strong evidence makes a
// finding (evidence). docs/fidelity.md explains the method.
package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/uiproof/uiproof/results"
)

// The rules.
const (
	Missing   = "fidelity/missing"
	Misplaced = "fidelity/misplaced"
	Invented  = "fidelity/invented"
	NoAnswer  = "fidelity/no-answer"
	Selection = "fidelity/selection"
	Order     = "fidelity/order"
)

// Finding is a fault. Value is set if it is that of one value, which is then not shown rightly.
type Finding struct {
	Rule, Path, Value, Message, Fix string
	Places                          []Span
	// Absent is set if nothing stands in the value's place.
	Absent bool
	// value is the one that is not shown rightly, and row the one that is made up.
	value *value
	row   *row
}

// order lists the faults of values as the data does, and then the rest.
func (f Finding) order() int {
	if f.value == nil {
		return math.MaxInt32
	}
	return f.value.order
}

// Options say how a page is judged.
type Options struct {
	// Strict is set where another matcher looks for the values that the page lacks.
	Strict bool
	// Explain, if set, selects the data paths on which to give remarks.
	Explain func(path string) bool
}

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
}

// Showing is where a value is shown. Form is the name under which `fields` allows the way it is shown, and
// is empty if it needs no rule.
type Showing struct {
	Span
	Form string
}

// audit is the work on one page.
type audit struct {
	*Data
	*Page
	strict   bool
	explain  func(string) bool
	language string
	zones    []*zone

	figures figures
	anchors []anchor
	// quoted marks the tokens that are part of a text of the data, and settled those that a column has judged.
	quoted, settled []bool
	structure       []*group
	series          []*series
	// inSeries gives the row that a token is in.
	inSeries []*row
	// usedZones are those in which the page shows times, and usedForms those of its columns.
	usedZones map[*zone]bool
	usedForms map[form]bool
	// claimed gives a series in which a token is a value of a record.
	claimed map[int]*series

	findings []Finding
	faulty   map[*value]bool
	// credited are the mentions that count as showing a value, and shows gives the first at each token.
	credited []mention
	shows    []*mention
	remarks  []results.Note
	lacking  int

	memo
}

// memo holds what is worked out once for a page.
type memo struct {
	scopes          map[*record]*scope
	fieldScopes     map[*field]*scope
	loneScope, full *scope
	holders         map[*term][]*record
	guesses         map[*figure][]guess
	kinds           map[*collection][][]*record
	signsTurned     map[*field]bool
	replaced        map[Span]*value
	anchored        map[*term]bool
	derived         []derivation
	vignettes       map[Span]*vignette
	places          map[*value][]mention
}

// Audit gives the account of a page.
func (d *Data) Audit(page *Page, options Options) *Report {
	a := d.newAudit(page, options)
	a.findAnchors()
	a.structure = a.groups()
	for _, s := range a.findSeries() {
		a.findColumns(s)
		if s.established() && a.rematch(s) {
			a.findColumns(s)
		}
		if s.established() {
			a.series = append(a.series, s)
		}
	}
	a.dropRivals()
	for _, s := range a.series {
		for _, c := range filter(s.columns, func(c *column) bool { return c.regular }) {
			a.usedForms[c.form] = true
		}
		for _, r := range filter(s.shown, func(r *row) bool { return a.named(r, nil) || r.score >= maxBits }) {
			for token := range r.claims {
				a.claimed[token] = cmp.Or(a.claimed[token], s)
			}
		}
	}
	for _, s := range a.series {
		a.judge(s)
		a.settle(s)
	}
	a.series = filter(a.series, func(s *series) bool { return len(s.shown) > 0 })
	vignettes := a.findVignettes()
	a.creditLone(vignettes)
	if a.checkAnswer() {
		a.findings = a.findings[len(a.findings)-1:]
		return a.conclude()
	}
	a.checkLone()
	a.checkLoneTexts(vignettes)
	a.checkReplaced(vignettes)
	a.checkLoneLabels()
	a.checkAmounts()
	a.inventedForEmpty()
	a.inventedBeside()
	for _, e := range a.expectations {
		a.checkExpectation(e, vignettes)
	}
	a.checkRequired()
	return a.conclude()
}

func (d *Data) newAudit(page *Page, options Options) *audit {
	tag, _ := language.Parse(page.Language)
	base, _, _ := tag.Raw()
	a := &audit{Data: d, Page: page, strict: options.Strict, explain: options.Explain, language: base.String(),
		quoted: make([]bool, len(page.Tokens)), settled: make([]bool, len(page.Tokens)), inSeries: make([]*row, len(page.Tokens)),
		shows: make([]*mention, len(page.Tokens)), usedZones: map[*zone]bool{}, usedForms: map[form]bool{}, claimed: map[int]*series{}, faulty: map[*value]bool{},
		memo: memo{replaced: map[Span]*value{}, signsTurned: map[*field]bool{}, scopes: map[*record]*scope{}, fieldScopes: map[*field]*scope{}, holders: map[*term][]*record{}, guesses: map[*figure][]guess{},
			kinds: map[*collection][][]*record{}, vignettes: map[Span]*vignette{}, places: map[*value][]mention{}}}
	a.figures = readFigures(page.Tokens, page.Readings, a.language)
	a.zones = slices.Concat([]*zone{asWritten, utc, ownZone}, d.zones, worldZones())
	return a
}

// established reports whether a series has a column that tells its records apart, and that is more than chance.
func (s *series) established() bool {
	support := 0.0
	for _, c := range s.columns {
		if (!c.field.many || s.collection.plain) && most(len(c.agreeing), len(s.shown)) && len(c.agreeing) >= minRepeats {
			support += c.support - choiceBits(len(s.collection.fields))
		}
	}
	// The columns of any grid can be read as rows, a calendar's too. Those of a comparison are headed by their records.
	if strings.HasPrefix(s.rows[0].group.signature, "turned") && !slices.ContainsFunc(s.columns, func(c *column) bool { return c.regular && c.kind == textKind && c.habit[exactPath] != "" }) {
		return false
	}
	// Where many rows repeat the record of another, they are its parts.
	return support >= strong && nearlyAll(len(s.shown), len(s.shown)+countOf(s.rows, func(r *row) bool { return r.repeat })-1)
}

// settle credits the values that a series shows, and marks what it has judged.
func (a *audit) settle(s *series) {
	for _, r := range s.rows {
		for _, cell := range r.spans {
			for token := cell.From; token < cell.To; token++ {
				a.settled[token] = a.settled[token] || r.claims[token] != nil && !r.stranger || r.judged
				if !r.stranger {
					a.inSeries[token] = r
				}
			}
		}
		for _, d := range filter(r.dissents, func(d *dissent) bool { return d.excuse != "" || a.faulty[d.value] || r.stranger }) {
			for token := d.found.From; token < d.found.To; token++ {
				a.settled[token] = true
			}
		}
	}
	for _, c := range s.columns {
		a.usedZones[c.form.zone] = a.usedZones[c.form.zone] || c.kind == clockKind
		for _, r := range s.shown {
			if m, ok := c.agreeing[r]; ok {
				a.credit(m)
			}
		}
	}
	for _, r := range s.shown {
		for _, m := range r.told() {
			if r.claims[m.From] == nil && m.worth() >= strong {
				a.credit(m)
			}
		}
	}
}

// creditLone credits the values that are shown outside all series.
func (a *audit) creditLone(vignettes []*vignette) {
	for _, v := range vignettes {
		for _, m := range v.told() {
			a.credit(m)
		}
	}
	for _, v := range first(a.lone().values, maxNested) {
		places := filter(a.placesOf(v), func(m mention) bool { return !a.settled[m.From] })
		if len(places) > 0 {
			m := slices.MaxFunc(places, func(p, q mention) int { return int(p.worth() - q.worth()) })
			for _, other := range filter(places, func(other mention) bool { return other.Span == m.Span || other.worth() >= telling }) {
				a.credit(other)
			}
			a.usedZones[m.form.zone] = a.usedZones[m.form.zone] || m.kind() == clockKind
			if every(places, func(other mention) bool { return other.form == m.form }) {
				a.checkMoney(m)
			}
		}
	}
}

func (a *audit) credit(m mention) {
	a.credited = append(a.credited, m)
	for token := m.From; token < m.To; token++ {
		if a.shows[token] == nil {
			a.shows[token] = &m
		}
	}
}

func (a *audit) add(f Finding) { a.findings = append(a.findings, f) }

// report makes the one finding that a value can have.
func (a *audit) report(v *value, rule, message string, places ...Span) {
	if !a.faulty[v] && !v.rule.Ignore {
		a.faulty[v] = true
		a.add(Finding{Rule: rule, Path: v.path, Value: v.text, Message: message, Places: places, value: v})
	}
}

func (a *audit) reportAbsence(v *value, message string, places ...Span) {
	before := len(a.findings)
	a.report(v, Missing, message, places...)
	if len(a.findings) > before {
		a.findings[before].Absent = true
	}
}

func (a *audit) reportList(c *collection, rule, message string, places ...Span) {
	a.add(Finding{Rule: rule, Path: strings.TrimSuffix(strings.TrimSuffix(c.pattern, "[]"), ".*"), Message: message, Places: places})
}

func (a *audit) remark(v *value, format string, args ...any) { a.remarkOn(v.path, format, args...) }

func (a *audit) remarkOn(path, format string, args ...any) {
	if a.explain != nil && a.explain(path) {
		a.remarks = append(a.remarks, results.Note{Path: path, Message: fmt.Sprintf(format, args...), Explains: true})
	}
}

// lone returns the values that belong to no record among several.
func (a *audit) lone() *scope {
	if a.loneScope == nil {
		a.loneScope = newScope(filter(a.values, func(v *value) bool { return len(v.record.collection.records) == 1 }))
	}
	return a.loneScope
}

func (a *audit) everything() *scope {
	if a.full == nil {
		a.full = newScope(a.values)
	}
	return a.full
}
