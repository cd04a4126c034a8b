package fidelity

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

const (
	// shortestStem is the fewest letters by which a header abbreviates a key, and longestEnding the most that it adds to one.
	shortestStem, longestEnding = 3, 3
	// sureStem is enough letters to make two words the same, whatever their endings.
	sureStem = 5
	// A label has at most so many tokens in a cell of its own, before its value, and after it.
	longestCaption, longestPrefix, longestSuffix = 12, 8, 4
	// headerReach is how many cells back the header of a row or a column is looked for.
	headerReach = 80
	// headerShare is how much of their width or height a header and its cell have in common.
	headerShare = 0.7
)

// sameWord allows for endings and for the abbreviations of headers.
func sameWord(key, label string) bool {
	if sense := hint.Sense(key); sense != "" && sense == hint.Sense(label) {
		return true
	}
	key, label = unaccented(key), unaccented(label)
	shared := 0
	for shared < min(len(key), len(label)) && key[shared] == label[shared] {
		shared++
	}
	extends := shared >= shortestStem && shared == min(len(key), len(label)) && len(label) <= len(key)+longestEnding
	return key == label || extends || shared >= max(sureStem, len(key)-longestEnding)
}

// unaccented drops the accents that keys are usually written without.
func unaccented(word string) string {
	const firstAccent, lastAccent = 0x300, 0x36F
	return strings.Map(func(r rune) rune {
		if r >= firstAccent && r <= lastAccent {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// named returns the values, among some, whose keys have most of a label's words.
func named(label []string, values []*value) (best []*value) {
	highest := 1
	for _, v := range values {
		matched := 0
		for _, key := range v.field.words {
			matched += count(!hint.Is(hint.Particle, key) && slices.ContainsFunc(label, func(word string) bool { return sameWord(key, word) }))
		}
		if matched > highest {
			best, highest = nil, matched
		}
		if matched == highest {
			best = append(best, v)
		}
	}
	return best
}

// words returns the words of a stretch. Glyphs are taken in pairs, which is how long most words are.
func (s *search) words(at stretch) (words []string) {
	for t := at.from; t < at.to; t++ {
		if token := s.tokens[t]; token.Kind == lex.Word {
			words = append(words, token.Text)
		} else if token.Kind == lex.Glyph && t+1 < at.to {
			words = append(words, token.Text+s.tokens[t+1].Text)
		}
	}
	return words
}

// caption reports whether a cell can be a label: it is short and holds no data.
func (s *search) caption(cell int) bool {
	at := s.tokensOf(cell)
	return at.to-at.from <= longestCaption && !s.hasData(at) && s.speaks(at)
}

// before returns the words just before an occurrence: in its own cell, or else in the cell before.
func (s *search) before(o *occurrence) []string {
	cell := s.cellOf[o.from]
	from := o.from
	for from > max(s.blocks[cell].from, o.from-longestPrefix) && !s.known[from-1] {
		from--
	}
	if words, order := s.words(stretch{from, o.from}), s.blocks[cell].order; len(words) > 0 || order == 0 || !s.caption(s.cells[order-1]) {
		return words
	}
	return s.words(s.tokensOf(s.cells[s.blocks[cell].order-1]))
}

// labels yields what may be the label of an occurrence, the likeliest first.
func (s *search) labels(o *occurrence) func(func([]string) bool) {
	return func(yield func([]string) bool) {
		cell, first := s.cellOf[o.from], s.piecesOf(o.stretch)[0]
		if first.node().Tag != "" && !yield(lex.KeyWords([]string{first.Name(first.index)})) {
			return
		}
		at, start, to := s.tokensOf(cell), o.from, o.to
		if day := s.dayBefore(o); day != nil { // one label stands before a date and its time
			start = day.From
		}
		from := start
		for from > max(at.from, start-longestPrefix) && !s.known[from-1] {
			from--
		}
		for to < min(at.to, o.to+longestSuffix) && !s.known[to] {
			to++
		}
		if !yield(s.words(stretch{from, start})) || !yield(s.words(stretch{o.to, to})) {
			return
		}
		// Of the cells on either side, the one that is nearer in the tree.
		order := s.blocks[cell].order
		beside := s.cells[max(order-1, 0)]
		if next := s.cells[min(order+1, len(s.cells)-1)]; beside == cell || next != cell && s.around(cell, s.blocks[next].from) > s.around(cell, s.blocks[beside].from) {
			beside = next
		}
		if s.caption(beside) && !yield(s.words(s.tokensOf(beside))) {
			return
		}
		box := s.frame(o.stretch)
		for axis := range axes { // the header of its row, then of its column
			own := spanOf(box, axis)
			for _, header := range slices.Backward(s.cells[max(order-headerReach, 0):order]) {
				if !s.caption(header) {
					continue
				}
				if other := spanOf(s.frame(s.tokensOf(header)), axis); own.overlap(other) > headerShare*max(own.length(), other.length()) {
					if !yield(s.words(s.tokensOf(header))) {
						return
					}
					break
				}
			}
		}
	}
}

// labelledAs returns the values, among some, that the label of a value's occurrence names. A label
// that fits it and others alike, as a unit does, leaves it to the next to choose among those.
func (s *search) labelledAs(o *occurrence, v *value, values []*value) (labelled []*value) {
	for label := range s.labels(o) {
		switch others := named(label, values); {
		case others == nil:
		case len(others) == 1 || !slices.Contains(others, v):
			return others
		case len(others) < len(values) || labelled == nil:
			values, labelled = others, []*value{v}
		}
	}
	// A currency's sign is the only label of many a price.
	isPrice := func(v *value) bool { return hint.Any(hint.Price, v.field.words) }
	if labelled == nil && o.currency != "" && !isPrice(v) {
		return slices.DeleteFunc(slices.Clone(values), func(w *value) bool { return !isPrice(w) })
	}
	return labelled
}

// exchange is a value that stands where another of its record belongs.
type exchange struct {
	value, with *value
	at          *occurrence
}

// exchangedByLabel finds pairs of values that each stand under the other's label. A label can be
// misread, but hardly two in just this way.
func (s *search) exchangedByLabel(values []*value, places func(*value) []*occurrence) (found []exchange) {
	values = slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v.field.many || len(v.field.words) == 0 })
	const maxValues, maxPlaces = 200, 6 // each place's label is compared with each value's key
	if len(values) <= 1 || len(values) > maxValues {
		return nil
	}
	type mixUp struct{ shown, as *value }
	under := map[mixUp]*occurrence{}
	for _, v := range values {
		for _, o := range upTo(places(v), maxPlaces) {
			if !o.plain() || o.choice {
				continue
			}
			for _, other := range s.labelledAs(o, v, values) {
				under[mixUp{v, other}] = o
			}
		}
	}
	for _, v := range values {
		for _, w := range values {
			at := under[mixUp{v, w}]
			if at == nil || v.optional || under[mixUp{w, v}] == nil {
				continue
			}
			bothRightToo := under[mixUp{v, v}] != nil && under[mixUp{w, w}] != nil
			if v.term != w.term && v.path != w.path && !bothRightToo {
				found = append(found, exchange{v, w, at})
			}
		}
	}
	return found
}
