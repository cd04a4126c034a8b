package fidelity

import (
	"slices"
	"sort"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// longestWording is the most tokens in which a page puts a zero, as "Included in your plan" does.
const longestWording = 5

// takeWordsForZero lets any words show a zero, where they stand under its own label or in its field's slot.
func (j *verdicts) takeWordsForZero(v *value) {
	if v.term.kind != numberKind || v.term.number() != "0" || v.field.many {
		return
	}
	if _, other := j.inItsSlot(v); other {
		return // it has another number
	}
	at, ok := j.wordsInSlot(v)
	if !ok {
		at, ok = j.wordsUnderLabel(v)
	}
	if ok {
		j.chosen[v], j.claims[at.from] = option{at: &occurrence{stretch: at, term: v.term, core: at.from, loose: true}, rank: lastResort}, v
	}
}

// isWording reports whether a stretch is a few words, with no figure and no data, that no value has taken.
func (j *verdicts) isWording(at stretch) bool {
	if at.to-at.from > longestWording || !j.speaks(at) || j.hasData(at) || j.used(at) {
		return false
	}
	return !slices.ContainsFunc(j.tokens[at.from:at.to], func(t lex.Token) bool { return t.Kind == lex.Digits })
}

// wordsInSlot returns the words that a record has in a table's cell where the others have the field's number.
// Elsewhere, a slot that has lost its number is filled by its label or by whatever comes next.
func (j *verdicts) wordsInSlot(v *value) (stretch, bool) {
	l := j.layouts[v.record.collection]
	if l == nil || l.home(v.record) == nil {
		return stretch{}, false
	}
	home := l.home(v.record)
	h := l.habitOf(home, v.field)
	if !h.settled || h.worded {
		return stretch{}, false
	}
	cell := l.cellAt(j.cellOf[home.mark.from], h.slot)
	if cell < 0 || j.blocks[j.blocks[cell].parent].tag != "td" {
		return stretch{}, false
	}
	return j.tokensOf(cell), j.isWording(j.tokensOf(cell))
}

// wordsUnderLabel returns the words that follow a label which names a value, and no other of its record.
func (j *verdicts) wordsUnderLabel(v *value) (stretch, bool) {
	scope, own := j.regionFor(v)
	if !own && v.record.collection != nil && len(v.record.collection.records) > 1 {
		return stretch{}, false
	}
	for _, pair := range j.wordedPairs(scope) {
		label := j.words(pair.label)
		if named(label, []*value{v}) != nil && j.isWording(pair.value) && slices.Equal(named(label, v.record.values), []*value{v}) {
			return pair.value, true
		}
	}
	return stretch{}, false
}

// labelled is a label with what it is the label of.
type labelled struct{ label, value stretch }

// wordedPairs returns the labels within a stretch that are followed by words.
func (j *verdicts) wordedPairs(scope stretch) []labelled {
	if j.pairs == nil {
		j.pairs = []labelled{}
		for _, cell := range j.cells {
			if p, ok := j.pairAt(cell); ok && j.isWording(p.value) {
				j.pairs = append(j.pairs, p)
			}
		}
	}
	first := func(token int) int {
		return sort.Search(len(j.pairs), func(i int) bool { return j.pairs[i].label.from >= token })
	}
	return j.pairs[first(scope.from):first(scope.to)]
}

// pairAt reads a cell as a label: of the rest of it after a colon, of its definition, or of the one
// other cell in their block.
func (s *search) pairAt(cell int) (labelled, bool) {
	at := s.tokensOf(cell)
	if i := slices.IndexFunc(s.tokens[at.from:at.to-1], func(t lex.Token) bool { return t.Text == ":" }); i > 0 && i <= longestCaption {
		return labelled{stretch{at.from, at.from + i}, stretch{at.from + i + 1, at.to}}, true
	}
	if at.to == len(s.tokens) || !s.caption(cell) {
		return labelled{}, false
	}
	next := s.cellOf[at.to]
	p := labelled{at, s.tokensOf(next)}
	defines := s.blocks[s.blocks[cell].parent].tag == "dt" && s.blocks[s.blocks[next].parent].tag == "dd"
	return p, defines || s.tokensOf(s.around(cell, at.to)) == stretch{at.from, p.value.to}
}
