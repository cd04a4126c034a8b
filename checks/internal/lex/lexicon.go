package lex

import (
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/checks/internal/hint/words"
)

// lexicon holds the words of all languages under some headings, by their first token.
type lexicon map[string][]entry

// entry is a word of one token or more, with the number that it stands for, if any.
type entry struct {
	tokens Tokens
	value  int
}

func lexiconOf(headings ...string) lexicon {
	l := lexicon{}
	for _, heading := range headings {
		for _, word := range words.Under(heading) {
			tokens := Tokenize(word.Word)
			value, _ := strconv.Atoi(word.Meaning)
			l[tokens[0].Text] = append(l[tokens[0].Text], entry{tokens, value})
		}
	}
	for _, entries := range l {
		slices.SortStableFunc(entries, func(a, b entry) int { return len(b.tokens) - len(a.tokens) })
	}
	return l
}

// word finds the longest word of a lexicon that starts at a token. Without one, end is i.
func (t Tokens) word(i int, l lexicon) (value, end int) {
	for _, e := range l[t.At(i).Text] {
		if end := i + len(e.tokens); end <= len(t) && sameTexts(e.tokens, t[i:end]) && t.sameCell(i, end-1) {
			return e.value, end
		}
	}
	return 0, i
}

// wordBefore finds a word of a lexicon that ends just before a token. Without one, start is i.
func (t Tokens) wordBefore(i int, l lexicon) (value, start int) {
	const longest = 2 // tokens of any word that is looked for backwards
	for start := i - longest; start < i; start++ {
		if value, end := t.word(start, l); end == i {
			return value, start
		}
	}
	return 0, i
}

// in reports whether a word of a lexicon starts at a token.
func (t Tokens) in(i int, l lexicon) bool {
	_, end := t.word(i, l)
	return end > i
}

func sameTexts(a, b Tokens) bool {
	return slices.EqualFunc(a, b, func(x, y Token) bool { return x.Text == y.Text })
}
