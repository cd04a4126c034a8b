// Package lex reads text as a person would: as words, numbers, dates and times, whatever their
// case, script or local format. It decides when two spellings are the same value.
package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Marks that a caller can put into text.
const (
	// CellMark stands between separate blocks or lines of text.
	CellMark = '\x1e'
	// SeamMark stands between two nodes that touch, which may or may not be one word.
	SeamMark = '\x1f'
)

// Kind is the class of a token.
type Kind uint8

// The kinds. A Glyph is one character of a script that is written without spaces.
const (
	Word Kind = iota
	Glyph
	Digits
	Symbol
)

// Gap is what stands before a token, from nothing to the start of a cell.
type Gap uint8

// The gaps. A Narrow space is one that keeps the groups of a number together.
const (
	Glued Gap = iota
	Seam
	Narrow
	Space
	Wide
	NewCell
)

// Token is a run of letters, a run of digits, or one other character.
type Token struct {
	// Text is normalised: folded case, ASCII digits, plain quotes and dashes.
	Text string
	Kind Kind
	Gap  Gap
	// Start and End are byte offsets into the text that was read.
	Start, End int
}

// Tokens is a text cut into tokens. Its methods accept any index.
type Tokens []Token

// Tokenize cuts a text into tokens.
func Tokenize(text string) Tokens {
	const usualBytes = 4 // of a token with its gap
	t := tokenizer{gap: NewCell, tokens: make(Tokens, 0, len(text)/usualBytes)}
	for at, r := range text {
		end := at + utf8.RuneLen(r)
		if r == utf8.RuneError {
			end = at + 1
		}
		switch {
		case r < utf8.RuneSelf || unicode.IsMark(r) || unicode.IsSpace(r):
			t.add(r, at, end)
		case unicode.Is(unicode.Cf, r) || r == 'ـ': // invisible, or only there to stretch a word
		default:
			if unicode.Is(unicode.No, r) { // "1½" and "m²" do not run on
				t.gap = max(t.gap, Seam)
			}
			for _, part := range norm.NFKC.String(string(r)) {
				t.add(part, at, end)
			}
		}
	}
	t.flush()
	return t.tokens
}

type tokenizer struct {
	tokens Tokens
	gap    Gap
	// letters holds the last token while it can still grow.
	letters []byte
	plain   bool
}

func (t *tokenizer) add(r rune, start, end int) {
	kind := Symbol
	switch {
	case r == CellMark:
		t.gap = NewCell
		return
	case r == SeamMark:
		t.gap = max(t.gap, Seam)
		return
	case t.gap <= Seam && isNarrowSpace(r):
		t.gap = Narrow
		return
	case unicode.IsSpace(r) || unicode.IsControl(r):
		t.gap = max(t.gap, min(max(t.gap+1, Space), Wide))
		return
	case unicode.Is(unicode.Variation_Selector, r) || r == '\u20e3': // what makes an emoji of a digit or a sign
		return
	case unicode.IsMark(r) && t.gap == Glued:
		kind = t.tokens[len(t.tokens)-1].Kind
	case unicode.IsDigit(r):
		kind, r = Digits, asciiDigit(r)
	case isGlyph(r):
		kind = Glyph
	case unicode.IsLetter(r) && r != 'ʼ':
		kind = Word
	default:
		r = plainSymbol(r)
	}
	n := len(t.tokens) - 1
	standsAlone := (kind == Glyph || kind == Symbol) && !joinsPrevious(r)
	if t.gap != Glued || t.tokens[n].Kind != kind || standsAlone {
		t.flush()
		t.tokens = append(t.tokens, Token{Kind: kind, Gap: t.gap, Start: start})
		t.plain, n = true, n+1
	}
	t.letters, t.plain = utf8.AppendRune(t.letters, r), t.plain && r < utf8.RuneSelf
	t.tokens[n].End, t.gap = end, Glued
}

func isNarrowSpace(r rune) bool {
	return r == '\u00a0' || r == '\u202f' || r == '\u2009' || r == '\u2007'
}

func isGlyph(r rune) bool {
	const firstThai = 0x0E00 // no such script comes earlier
	return r >= firstThai && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// joinsPrevious finds accents, and the later parts of a decomposed Korean syllable.
func joinsPrevious(r rune) bool {
	const firstVowel, lastFinal = 0x1160, 0x11FF
	return unicode.IsMark(r) || r >= firstVowel && r <= lastFinal
}

func (t *tokenizer) flush() {
	if len(t.letters) == 0 {
		return
	}
	text := strings.ToLower(string(t.letters))
	if !t.plain {
		text = dotless.Replace(norm.NFC.String(cases.Fold().String(text)))
	}
	t.tokens[len(t.tokens)-1].Text, t.letters = text, t.letters[:0]
}

// dotless makes the Turkish pairs of i fold alike.
var dotless = strings.NewReplacer("ı", "i", "i̇", "i")

// asciiDigit relies on every script's digits being ten code points in a row, from zero.
func asciiDigit(r rune) rune {
	first := r
	for r >= utf8.RuneSelf && unicode.IsDigit(first-1) {
		first--
	}
	if r < utf8.RuneSelf {
		return r
	}
	return '0' + (r-first)%10
}

func plainSymbol(r rune) rune {
	switch r {
	case '‐', '‑', '‒', '–', '—', '―', '−':
		return '-'
	case '‘', '’', '‚', 'ʼ', '′', '`':
		return '\''
	case '“', '”', '„', '«', '»':
		return '"'
	case '٪':
		return '%'
	case '٫':
		return '.'
	case '٬':
		return '\''
	case '⁄':
		return '/'
	}
	return r
}

// At returns a token, or an empty one that starts a cell if there is none.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{Kind: Symbol, Gap: NewCell}
	}
	return t[i]
}

// touches reports whether no space stands before a token.
func (t Tokens) touches(i int) bool { return t.At(i).Gap <= Seam }

// follows reports whether a token is in the same cell as the one before it.
func (t Tokens) follows(i int) bool { return t.At(i).Gap < NewCell }

func (t Tokens) digits(i int) bool { return t.At(i).Kind == Digits }

// length returns the number of digits of a token, which is 0 for any other kind.
func (t Tokens) length(i int) int {
	if !t.digits(i) {
		return 0
	}
	return len(t[i].Text)
}

// tight reports whether a token is one of some marks, with no space on either side.
func (t Tokens) tight(i int, marks string) bool {
	return t.is(i, marks) && t.touches(i) && t.touches(i+1)
}

// between reports whether a token has digits on both sides.
func (t Tokens) between(i int) bool { return t.digits(i-1) && t.digits(i+1) }

// is reports whether a token is one of a list of marks that are separated by spaces.
func (t Tokens) is(i int, list string) bool {
	text := t.At(i).Text
	for at := 0; text != ""; at++ {
		found := strings.Index(list[at:], text)
		if found < 0 {
			break
		}
		at += found
		if end := at + len(text); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}
