package hint_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/hint/words"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

func TestMeaningsAreSharedAmongLanguages(t *testing.T) {
	for _, c := range []struct {
		kind hint.Kind
		word string
		want []string
	}{
		{hint.Working, "durchschnittlich", []string{"mean"}}, {hint.Working, "снижение", []string{"fall"}}, {hint.Working, "累計", []string{"running"}},
		{hint.Period, "trimestre", []string{"quarter"}}, {hint.Topic, "매출", []string{"money"}}, {hint.Superlative, "goedkoopste", []string{"least"}},
		// These start or spell a word of one language, and mean something else in another.
		{hint.Working, "summer", nil}, {hint.Topic, "precious", nil}, {hint.Topic, "tasse", nil}, {hint.Period, "tag", nil}, {hint.Period, "mes", nil},
	} {
		if got := slices.Compact(hint.Meanings(c.kind, c.word)); !slices.Equal(got, c.want) {
			t.Errorf("Meanings(%s, %q) = %q, want %q", c.kind, c.word, got, c.want)
		}
	}
}

func TestEachWordWithAMeaningCanBeFound(t *testing.T) {
	english, err := os.ReadFile("words/en.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []hint.Kind{hint.Working, hint.Topic, hint.Period, hint.PeriodMark, hint.Superlative} {
		for _, entry := range words.Under(string(kind)) {
			if heading := string(kind) + " " + entry.Meaning + ":"; !strings.Contains(string(english), heading) {
				t.Errorf("%q is under %q, which en.txt does not have", entry.Word, heading)
			}
			// Glyphs are looked up in pairs, and other scripts word by word.
			tokens := lex.Tokenize(strings.TrimSuffix(entry.Word, "*"))
			if len(tokens) > 2 && tokens[0].Kind == lex.Glyph || len(tokens) > 1 && tokens[0].Kind == lex.Word && tokens[1].Kind == lex.Word {
				t.Errorf("%q under %s is too long to be found", entry.Word, kind)
			}
		}
	}
}
