package fidelity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// occurrence is a place where the page shows a term.
type occurrence struct {
	stretch
	term *term
	// core is the token that it uses up, so that one number cannot stand for two values.
	core int
	// loose marks a reading that is possible but not plain, and choice an option that is not selected.
	loose, choice bool
	// currency is the one that stands beside a number.
	currency string
	// within is a longer term that it is only a part of, as 14 is of "Room 14".
	within *term
}

// plain reports whether an occurrence is the term by itself, in a plain reading.
func (o *occurrence) plain() bool { return o.within == nil && !o.loose }

// search is a page with the places of all the data's terms in it.
type search struct {
	*page
	data     *Data
	readings []lex.Reading
	// found lists each term's occurrences, in order, by its id.
	found [][]*occurrence
	// known marks the tokens that are part of an occurrence.
	known []bool
	// figures gives, at its first token, the longest plain reading that starts there.
	figures map[int]*lex.Reading
	pins    pins
}

func newSearch(data *Data, p *page, pageLocale string) *search {
	s := &search{page: p, data: data, found: make([][]*occurrence, len(data.terms.all)), known: make([]bool, len(p.tokens))}
	s.read(cmp.Or(data.locale, pageLocale))
	var all []*occurrence
	add := func(t *term, at stretch, core int, loose bool) {
		first := p.piecesOf(at)[0]
		all = append(all, &occurrence{stretch: at, term: t, core: core,
			loose:  loose || first.parent.node().Tag == "::marker",
			choice: first.choice && (first.node().Tag == "select" || p.whole(at))})
	}
	dated := s.datedTokens()
	for _, reading := range s.readings {
		reading.Loose = reading.Loose || dated[reading.Core] && kindOf(&reading) == numberKind
		for _, t := range data.terms.byKey[reading.Key] {
			if end := s.fits(t, reading); end >= 0 {
				add(t, stretch{reading.From, end}, reading.Core, reading.Loose)
				all[len(all)-1].currency = reading.Currency
			}
		}
	}
	starts, ends := map[int]bool{}, map[int]bool{}
	for _, o := range all {
		starts[o.from], ends[o.to] = true, true
	}
	data.terms.phrases.Find(p.tokens, func(phrase, from, to int) {
		// The g of 250g counts if 250 is data too. Otherwise the two are one word.
		if p.tokens.AfterNumber(from) && !ends[from] || p.tokens.BeforeNumber(to) && !starts[to] {
			return
		}
		if t := data.terms.byPhrase[phrase]; t.exact == "" || s.spelledExactly(t, stretch{from, to}) {
			add(t, stretch{from, to}, from, false)
		}
	})
	for _, piece := range p.pieces {
		for _, t := range data.terms.byTarget[piece.target] {
			token := p.tokenAt(piece.start)
			add(t, stretch{token, token + 1}, token, false)
		}
	}
	s.index(all)
	s.findFigures()
	s.pinWide()
	return s
}

// fits returns the end of a term whose number, date or time a reading has, or -1 if the rest differs.
func (s *search) fits(t *term, reading lex.Reading) int {
	if t.currency != "" && !lex.SameCurrency(t.currency, reading.Currency) || reading.Decimals < t.decimals && reading.Currency == "" {
		return -1
	}
	if t.plus && hint.Any(hint.ArrowDown, []string{s.tokens.At(reading.From - 1).Text, s.tokens[reading.From].Text}) {
		return -1
	}
	return s.tokens.FollowedBy(reading.To, t.unitTokens)
}

func (s *search) spelledExactly(t *term, at stretch) bool {
	const punctuation = 3 // tokens that the match leaves out at its ends, and that an exact text has too
	cell, last := s.tokensOf(s.cellOf[at.from]), s.tokensOf(s.cellOf[at.to-1])
	return strings.Contains(s.quote(stretch{max(cell.from, at.from-punctuation), min(last.to, at.to+punctuation)}), t.exact)
}

func (s *search) index(all []*occurrence) {
	slices.SortStableFunc(all, func(a, b *occurrence) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var longest *occurrence
	for _, o := range all {
		list := s.found[o.term.id]
		if n := len(list) - 1; n >= 0 && list[n].to > o.from {
			list[n].loose = list[n].loose && o.loose
			continue
		}
		s.found[o.term.id] = append(list, o)
		if longest != nil && longest.to >= o.to && longest.stretch != o.stretch && longest.term != o.term {
			o.within = longest.term
		}
		if o.loose {
			continue
		}
		// A match that runs over cells may be chance, so it does not claim its parts.
		if (longest == nil || o.to > longest.to) && (s.cellOf[o.from] == s.cellOf[o.to-1] || o.term.kind == dateKind) {
			longest = o
		}
		for t := o.from; t < o.to; t++ {
			s.known[t] = true
		}
	}
}

// usable reports whether an occurrence can stand for a value of a field at all. A number inside
// another value cannot, and neither can "Snow" inside "Light snow"; a city inside an address can.
func (o *occurrence) usable(f *field) bool {
	return o.within == nil || o.term.kind != numberKind && !o.mentioned() && !slices.Contains(o.within.fields, f)
}

// mentioned reports whether an occurrence is a text within the sentence of another value.
func (o *occurrence) mentioned() bool {
	return o.within != nil && o.within.sentence && o.term.kind == textKind
}

// occurrencesOf returns the places of a field's values, in order.
func (s *search) occurrencesOf(f *field) []*occurrence {
	var all []*occurrence
	seen := map[*term]bool{}
	for _, v := range f.values {
		if pin := s.pins.of[v]; pin != nil {
			all = append(all, pin)
		}
		others := s.unpinned(v)
		if seen[v.term] || len(others) == 0 {
			continue
		}
		seen[v.term] = true
		for _, o := range others {
			if o.usable(f) {
				all = append(all, o)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *occurrence) int { return a.from - b.from })
	return all
}

// hasData reports whether any token of a stretch is part of an occurrence.
func (s *search) hasData(at stretch) bool { return slices.Contains(s.known[at.from:at.to], true) }
