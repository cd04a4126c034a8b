// Package account reads a page from the page's side: it asks what each thing on it is, and whether
// the data bears that out. So a page may leave out what it likes, and a value may take any form.
//
// It finds the structures that the page repeats (rows) and the records that they show (series). For each
// field it finds the place and form that most rows agree on (column), and judges the rows that depart
// from it (dissent, excuse, wording, stranger). Figures outside all rows are weighed one by one (lone,
// origin), and so are texts (copies, labelled).
//
// Every reason for or against a fault is a named source of evidence, and only strong evidence makes a
// finding (evidence). The work is bounded (limits). docs/matching.md explains the method.
package account

import (
	"cmp"
	"slices"

	"golang.org/x/text/language"

	"github.com/uiproof/uiproof/results"
)

// Options say how a page is judged.
type Options struct {
	// Strict is set where another matcher looks for the values that the page lacks.
	Strict bool
	// Explain, if set, selects the data paths on which to give remarks.
	Explain func(path string) bool
	// Vouch, if set, is given what was made of the page before the account is closed.
	Vouch func(*Reading) Vouched
}

// audit is the work on one page.
type audit struct {
	*Data
	*Page
	strict   bool
	explain  func(string) bool
	vouch    func(*Reading) Vouched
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
	// drawn has the paths of the values that charts show.
	drawn map[string]bool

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
		for _, r := range filter(s.shown, func(r *row) bool { return a.named(r, nil) || r.score >= certain }) {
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
	a := &audit{Data: d, Page: page, strict: options.Strict, explain: options.Explain, vouch: options.Vouch, language: base.String(),
		quoted: make([]bool, len(page.Tokens)), settled: make([]bool, len(page.Tokens)), inSeries: make([]*row, len(page.Tokens)),
		shows: make([]*mention, len(page.Tokens)), usedZones: map[*zone]bool{}, usedForms: map[form]bool{}, claimed: map[int]*series{}, faulty: map[*value]bool{},
		memo: memo{replaced: map[Span]*value{}, signsTurned: map[*field]bool{}, scopes: map[*record]*scope{}, fieldScopes: map[*field]*scope{}, holders: map[*term][]*record{}, guesses: map[*figure][]guess{},
			kinds: map[*collection][][]*record{}, vignettes: map[Span]*vignette{}, places: map[*value][]mention{}}}
	a.figures = readFigures(page.Tokens, page.Readings, a.language)
	a.zones = slices.Concat([]*zone{asWritten, utc, ownZone}, d.zones, worldZones())
	return a
}
