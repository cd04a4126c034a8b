package lex_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// tokenize reads | as the start of a cell, and ¦ as a seam.
func tokenize(text string) lex.Tokens {
	return lex.Tokenize(strings.NewReplacer("|", string(lex.CellMark), "¦", string(lex.SeamMark)).Replace(text))
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Gate B12, 09:05":      "gate b 12 , 09 : 05",
		"STRASSE Straße":       "strasse strasse",
		"Cafe\u0301 CAFÉ":      "café café",
		"İzmir ızgara":         "izmir izgara",
		"“it’s” – −5":          `" it ' s " - - 5`,
		"١٢٫٥٪ ４２":             "12 . 5 % 42",
		"東京3番":                 "東 京 3 番",
		"1½ m²":                "1 1 / 2 m 2",
		"soft\u00adhyphen 1️⃣": "softhyphen 1",
		" \t":                  "",
	} {
		var got []string
		for _, token := range tokenize(text) {
			got = append(got, token.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTokensKeepTheirKindGapAndPlace(t *testing.T) {
	want := lex.Tokens{
		{Text: "é", Kind: lex.Word, Gap: lex.NewCell, Start: 0, End: 2},
		{Text: "1", Kind: lex.Digits, Gap: lex.Glued, Start: 2, End: 3},
		{Text: "%", Kind: lex.Symbol, Gap: lex.Seam, Start: 4, End: 5},
		{Text: "円", Kind: lex.Glyph, Gap: lex.Narrow, Start: 7, End: 10},
		{Text: "a", Kind: lex.Word, Gap: lex.Space, Start: 11, End: 12},
		{Text: "b", Kind: lex.Word, Gap: lex.Wide, Start: 14, End: 15},
		{Text: "c", Kind: lex.Word, Gap: lex.NewCell, Start: 16, End: 17},
	}
	if got := tokenize("É1¦%\u00a0円 a  b|c"); !slices.Equal(got, want) {
		t.Errorf("tokens = %v, want %v", got, want)
	}
}

func TestPhrasesAreFoundOnlyWhole(t *testing.T) {
	for _, c := range []struct {
		phrase, page string
		want         int
	}{
		{"in_transit", "In transit, IN-TRANSIT", 2},
		{"in_transit", "In transition", 0},
		{"R&D", "R and D", 1},
		{"Ann", "Joanna and ann@example.com", 0},
		{"ann@example.com", "jo.ann@example.com", 0},
		{"main", "main@a41f9c2", 1},
		{"C", "C++ and C#", 0},
		{"C++", "C++ and C#", 1},
		{"AB-12", "AB-12-X", 0},
		{"4.11.3", "v4.11.3", 1},
		{"4.11.3", "4.11.3.1 and 41.1.3", 0},
		{"g", "250g", 1},
		{"ZV", "ZV412", 1},
		{"248", "1,248 and 1\u202f248", 0},
		{"555 010 0199", "(555) 0100-199", 1},
		{"notebook", "note|book", 0},
		{"徳島県", "産地は徳島県です", 1},
		{"★★", "Rated ★★", 1},
	} {
		var phrases lex.Phrases
		phrases.Add(tokenize(c.phrase))
		got := 0
		phrases.Find(tokenize(c.page), func(_, _, _ int) { got++ })
		if got != c.want {
			t.Errorf("%q is found %d times in %q, want %d", c.phrase, got, c.page, c.want)
		}
	}
}

func TestKeyWords(t *testing.T) {
	want := []string{"unit", "price", "due", "date", "größe"}
	if got := lex.KeyWords([]string{"unitPrice", "DUE_DATE2", "Größe"}); !slices.Equal(got, want) {
		t.Errorf("words = %q, want %q", got, want)
	}
}
