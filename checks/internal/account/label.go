package account

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// What a label is worth that has one word of a key, and each further one.
const (
	keyWordBits     = 5.0
	furtherWordBits = 2.0
)

// labelBits weighs how well some words name a field.
func (a *audit) labelBits(label []string, f *field) float64 {
	matched := countOf(f.words, func(key string) bool {
		return !hint.Is(hint.Particle, key) && slices.ContainsFunc(label, func(word string) bool { return hint.SameWord(key, word) })
	})
	if matched == 0 {
		return 0
	}
	return keyWordBits + furtherWordBits*float64(matched-1)
}

// minLongKey is the number of words from which a key says more than what its value is: when, or which one.
const minLongKey = 3

// isPartlyNamed reports whether a label has words of a long key but lacks another, as "In care" does of in_care_at_start.
func isPartlyNamed(label []string, f *field) bool {
	own := lex.KeyWords([]string{f.pattern[strings.LastIndex(f.pattern, ".")+1:]})
	said := func(key string) bool {
		return slices.ContainsFunc(label, func(word string) bool { return hint.SameWord(key, word) })
	}
	return len(own) >= minLongKey && slices.ContainsFunc(own, said) && slices.ContainsFunc(own, func(key string) bool {
		return !said(key) && !hint.Is(hint.Particle, key) && !hint.Is(hint.MinorUnits, key) && unitsByName[key] == nil
	})
}

// maxLabelReach is how far from a figure its label is looked for within a sentence.
const maxLabelReach = 6

// labelOf returns the words that say what a span is: those beside it, those of a short cell next to it
// if it stands nearly alone, and the header of its column.
func (a *audit) labelOf(s Span) (label []string) {
	cell := a.cellAround(s.From)
	own := s
	free := func(token int) bool {
		return !a.quoted[token] && a.Tokens[token].Kind != lex.Digits && !strings.Contains("·•|;.。", a.Tokens[token].Text)
	}
	for own.From > max(cell.From, s.From-maxLabelReach) && free(own.From-1) {
		own.From--
	}
	for own.To < min(cell.To, s.To+maxLabelReach) && free(own.To) {
		own.To++
	}
	label = slices.Concat(words(a.in(Span{own.From, s.From})), words(a.in(Span{s.To, own.To})))
	if cell.size() <= s.size()+maxLabelTokens {
		label = slices.Concat(label, a.captionOf(cell), a.headerOver(s.From))
	}
	return label
}

// captionOf returns the words of the cell next to another that is nearer in the tree, or before it if
// both are as near, if it is short and holds no data.
func (a *audit) captionOf(cell Span) []string {
	// In a tile, a second figure may follow the first.
	if above := a.cellAround(max(cell.From-1, 0)); above != cell && len(words(a.in(above))) == 0 && a.isTile(Span{above.From - 1, cell.To}) {
		cell.From = above.From
	}
	depth := func(token int) int {
		if token < 0 || token >= len(a.Tokens) || !a.isCaption(a.cellAround(token)) {
			return -1
		}
		b := a.CellOf[cell.From]
		for !a.Blocks[b].holds(Span{token, token + 1}) {
			b = a.Blocks[b].Parent
		}
		return b
	}
	switch before, after := depth(cell.From-1), depth(cell.To); {
	case before < 0 && after < 0:
		return nil
	case before >= after:
		return words(a.in(a.cellAround(cell.From - 1)))
	}
	return words(a.in(a.cellAround(cell.To)))
}

// isTile reports whether a span lies in a block of a few cells.
func (a *audit) isTile(s Span) bool {
	b := a.CellOf[s.To-1]
	for b > 0 && !a.Blocks[b].holds(s) {
		b = a.Blocks[b].Parent
	}
	return s.From >= 0 && a.Blocks[b].size() <= maxTileTokens && len(a.cellsOf(a.Blocks[b].Span)) <= maxTileCells
}

func (a *audit) isCaption(cell Span) bool {
	return cell.size() <= maxLabelTokens && !a.quotesName(cell) && len(within(a.figures.plain, cell)) == 0
}

// quotesName reports whether a cell shows a text of the data that is not also one of its keys.
func (a *audit) quotesName(cell Span) bool {
	return a.quoted[cell.From] && !every(words(a.in(cell)), a.isKeyWord)
}

// headerOver returns the words of the header of a token's column in a table.
func (a *audit) headerOver(token int) []string {
	td := a.closest(a.CellOf[token], "td")
	table := a.closest(td, "table")
	if table < 0 {
		return nil
	}
	header := a.closest(a.CellOf[a.Blocks[table].From], "tr")
	if header < 0 || !a.isHeader(header) {
		return nil
	}
	for _, th := range a.Blocks[header].Children {
		if a.Blocks[th].Step == a.Blocks[td].Step {
			return words(a.in(a.Blocks[th].Span))
		}
	}
	return nil
}

// labelIn returns the label of a span of a row. Where records are the columns of a table, the first cell of its line is part of that.
func (a *audit) labelIn(r *row, s Span) []string {
	line := a.closest(a.CellOf[s.From], "tr")
	if line < 0 || len(r.roots) == 1 {
		return a.labelOf(s)
	}
	return slices.Concat(a.labelOf(s), words(a.in(a.cellAround(a.Blocks[line].From))))
}

func (a *audit) isKeyWord(word string) bool {
	return a.keyWords[word] || a.keyWords[strings.TrimSuffix(word, "s")]
}
