package lex

import (
	"slices"
	"strings"
)

// significant returns what a token adds to a phrase. Punctuation and spacing add nothing, so that
// in_transit is "In transit"; symbols that carry meaning do.
func (t Tokens) significant(i int) string {
	token := t[i]
	switch {
	case token.Kind != Symbol:
		return token.Text
	case token.Text == "&":
		return "and"
	case t.isCurrencySign(i) || t.is(i, "% < > ≤ ≥") || t.isSuffix(i):
		return token.Text
	}
	return ""
}

// isSuffix finds the ends of C++, C#, A+ and B-.
func (t Tokens) isSuffix(i int) bool {
	if t.At(i).Gap != Glued || t.At(i+1).Kind != Symbol && t.touches(i+1) {
		return false
	}
	before := t.At(i - 1)
	graded := before.Kind == Word && len(before.Text) <= longestGrade
	return graded && t.is(i, "+ # -") || before.Text == "+" && t.is(i, "+")
}

// Spelling is the tokens without their punctuation and spacing.
func (t Tokens) Spelling() string {
	var out strings.Builder
	for i := range t {
		out.WriteString(t.significant(i))
	}
	return out.String()
}

// figures spells out how the digits are divided, so that 1.25 is not 12.5 and "1-2" is not 12.
func (t Tokens) figures() (figures string, digits int) {
	var out strings.Builder
	for i, token := range t {
		if token.Kind != Digits {
			continue
		}
		if !t.continues(i) {
			out.WriteByte(' ')
		} else if len(token.Text) != groupDigits {
			out.WriteByte('.')
		}
		out.WriteString(token.Text)
		digits += len(token.Text)
	}
	return out.String(), digits
}

// Phrases finds many texts in one pass over a page.
type Phrases struct {
	// edges is a trie over the bytes of spellings, and ends gives the phrases that end at a node.
	edges   map[edge]int32
	ends    map[int32][]int
	phrases []Tokens
	// bare holds the phrases that are nothing but symbols, by their first.
	bare map[string][]int
}

type edge struct {
	from int32
	by   byte
}

// Add registers a phrase and returns its number. They count up from zero.
func (p *Phrases) Add(phrase Tokens) int {
	if p.edges == nil {
		p.edges, p.ends, p.bare = map[edge]int32{}, map[int32][]int{}, map[string][]int{}
	}
	id, node, spelling := len(p.phrases), int32(0), phrase.Spelling()
	p.phrases = append(p.phrases, phrase)
	if spelling == "" {
		p.bare[phrase.At(0).Text] = append(p.bare[phrase.At(0).Text], id)
		return id
	}
	for _, b := range []byte(spelling) {
		next, ok := p.edges[edge{node, b}]
		if !ok {
			next = int32(len(p.edges) + 1)
			p.edges[edge{node, b}] = next
		}
		node = next
	}
	p.ends[node] = append(p.ends[node], id)
	return id
}

// Find calls found for each place where a phrase stands as whole tokens.
func (p *Phrases) Find(page Tokens, found func(phrase, from, to int)) {
	for from := range page {
		for _, id := range p.bare[page[from].Text] {
			if to := from + len(p.phrases[id]); to <= len(page) && sameTexts(p.phrases[id], page[from:to]) {
				found(id, from, to)
			}
		}
		if page.significant(from) == "" {
			continue
		}
		node, ok := int32(0), true
		for i := from; i < len(page) && ok; i++ {
			text := page.significant(i)
			for n := 0; n < len(text) && ok; n++ {
				node, ok = p.edges[edge{node, text[n]}]
			}
			if !ok || text == "" {
				continue
			}
			for _, id := range p.ends[node] {
				if page.whole(p.phrases[id], from, i+1) {
					found(id, from, i+1)
				}
			}
		}
	}
}

// FollowedBy returns the end of a phrase that starts at a token, or -1.
func (t Tokens) FollowedBy(i int, phrase Tokens) int {
	for rest := phrase.Spelling(); rest != ""; i++ {
		var ok bool
		if i >= len(t) {
			return -1
		}
		rest, ok = strings.CutPrefix(rest, t.significant(i))
		if !ok {
			return -1
		}
	}
	return i
}

const (
	// groupedAtWill is the least number of digits of a telephone, card or account number.
	groupedAtWill = 7
	// longestAffix is the most bytes of a unit or a code that may touch its number, as in 250g and ZV412.
	longestAffix = 5
	// longestGrade is the most letters before the sign of C++ or AA-.
	longestGrade = 2
)

// whole reports whether a stretch with a phrase's spelling is that phrase, and not part of a longer
// word, number or address.
func (t Tokens) whole(phrase Tokens, from, to int) bool {
	if !sameFigures(phrase, t[from:to]) || len(phrase) == 1 && !t.sameCell(from, to-1) {
		return false
	}
	marks := phrase.ties()
	return t.startsAt(from, phrase) && t.endsAt(from, to, phrase) && !t.tied(from-1, marks) && !t.tied(to, marks)
}

func sameFigures(phrase, shown Tokens) bool {
	want, digits := phrase.figures()
	got, _ := shown.figures()
	oneDecimal := strings.Contains(want+got, ".") && !strings.Contains(strings.TrimSpace(want), " ")
	return got == want || digits >= groupedAtWill && !oneDecimal
}

// startsAt reports whether a phrase can start at a token. A unit may touch its number, and a version its "v".
func (t Tokens) startsAt(from int, phrase Tokens) bool {
	if t.continues(from) || t.narrowGroup(from) {
		return false
	}
	_, digits := phrase.figures()
	unit := t.AfterNumber(from) && digits <= 1 && len(t[from].Text) <= longestAffix
	version := t.is(from-1, "v") && t.digits(from) && !t.runsOn(from-1)
	return !t.runsOn(from) || unit || version
}

// endsAt reports whether a phrase can end before a token. A code may touch its number.
func (t Tokens) endsAt(from, to int, phrase Tokens) bool {
	if t.continues(to+1) || t.narrowGroup(to) || t.isSuffix(to) {
		return false
	}
	code := t.BeforeNumber(to) && len(phrase) == 1 && len(t[from].Text) <= longestAffix
	return !t.runsOn(to) || code
}

// runsOn reports whether the tokens on both sides of the gap before i are one word.
func (t Tokens) runsOn(i int) bool {
	joins := func(k Kind) bool { return k == Word || k == Digits }
	return t.At(i).Gap == Glued && joins(t.At(i-1).Kind) && joins(t.At(i).Kind)
}

// ties returns the marks that would make a phrase part of a longer name: more for an address, or a code such as AB-12.
func (t Tokens) ties() string {
	if slices.ContainsFunc(t, func(token Token) bool { return token.Text == "@" }) {
		return "@ _ . -"
	}
	if _, digits := t.figures(); digits > 0 && t[0].Kind == Word && t.is(1, "-") {
		return "@ _ -"
	}
	return "@ _"
}

// tied reports whether one of some marks joins two parts of a name at a token.
func (t Tokens) tied(i int, marks string) bool {
	if !t.is(i, marks) || t[i].Text == "@" && !t.domain(i+1) {
		return false
	}
	return t[i].Gap == Glued && t.At(i+1).Gap == Glued && t.At(i-1).Kind != Symbol && t.At(i+1).Kind != Symbol
}

// AfterNumber reports whether a word is written onto the end of a number, as in "250g".
func (t Tokens) AfterNumber(i int) bool {
	return t[i].Kind == Word && t[i].Gap == Glued && t.digits(i-1)
}

// BeforeNumber reports whether a number at a token is written onto the end of a word, as in "ZV412".
func (t Tokens) BeforeNumber(i int) bool {
	return t.digits(i) && t[i].Gap == Glued && t.At(i-1).Kind == Word
}

// domain reports whether a host's name starts at a token. Without one, "main@a41f9c2" is two things.
func (t Tokens) domain(i int) bool {
	for i++; i+1 < len(t) && t[i].Gap == Glued; i++ {
		if t[i].Text == "." && t[i+1].Gap == Glued && t[i+1].Kind == Word {
			return true
		}
	}
	return false
}
