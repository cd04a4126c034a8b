package hint_test

import (
	"testing"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

func TestIs(t *testing.T) {
	for _, c := range []struct {
		kind hint.Kind
		word string
		want bool
	}{
		{hint.Sum, "total", true}, {hint.Sum, "gesamtbetrag", true}, {hint.Sum, "合計", true}, {hint.Sum, "sumac", false},
		{hint.Deduction, "rabatt", true}, {hint.Deduction, "total", false},
		{hint.Absent, "✗", true}, {hint.Absent, "✓", false}, {hint.Absent, "", false},
	} {
		if hint.Is(c.kind, c.word) != c.want {
			t.Errorf("Is(%s, %q) = %t", c.kind, c.word, !c.want)
		}
	}
}

func TestASenseIsSharedAmongLanguages(t *testing.T) {
	for word, want := range map[string]string{"departure": "departure", "abflug": "departure", "到着": "arrival", "closes": "end", "gate": ""} {
		if got := hint.Sense(word); got != want {
			t.Errorf("the sense of %q is %q, want %q", word, got, want)
		}
	}
}
