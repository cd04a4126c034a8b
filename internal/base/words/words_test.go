package words_test

import (
	"testing"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

func TestAMeanIsRoundedToTheNearest(t *testing.T) {
	for value, want := range map[float64]string{1.0 / 9: "0.11", 2.0 / 3: "0.67", 2: "2", 0: "0"} {
		if got := words.About(value); got != want {
			t.Errorf("%v reads %s, want %s", value, got, want)
		}
	}
}

func TestAFindingNamesItsPathOnce(t *testing.T) {
	for path, want := range map[string]string{"d": "d: expected a day in rows[1].due", "rows[1].due": "expected a day in rows[1].due", "": "expected a day in rows[1].due"} {
		if got := words.Finding(results.Finding{Path: path, Message: "expected a day in rows[1].due"}); got != want {
			t.Errorf("at %q: %s", path, got)
		}
	}
}
