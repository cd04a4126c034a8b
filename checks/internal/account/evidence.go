package account

import (
	"fmt"
	"math"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Evidence is counted in bits: n bits is what chance brings about once in 2ⁿ tries.
const (
	// faint is what any match has.
	faint = 1.0
	// slight is what a match needs to be a clue to a record.
	slight = 2.8
	// modest is what a match needs to count where its surroundings support it.
	modest = 4.5
	// telling is what a match needs before it is taken for more than chance.
	telling = 6.0
	// strong is what an error needs.
	strong = 8.0
	// veryStrong is what a match needs where it is rounded, or in another form than its column's.
	veryStrong = 11.0
	// certain is what leaves no doubt. One long text reaches it.
	certain = maxBits
)

// The bits that single decisions need.
const (
	minScore         = 4.0  // to take a row for a record
	minNameBits      = 4.0  // for a text to single out its record
	minForeignBits   = 9.0  // to take a figure for a value from elsewhere in the data
	minBorrowerScore = 16.0 // to say that a vignette has the wrong name
	minSpanningScore = 48.0 // for a vignette to reach over several tiles
)

// The most that a form may cost.
const (
	maxCheapCost  = 2.0 // to count anywhere in a row, as cents do
	maxLikelyCost = 3.0 // to be believed without a column that uses it, as a converted unit is
)

// How many things it takes to show something.
const (
	minRepeats         = 2 // rows or blocks that make a pattern
	minRowsForOddOne   = 3 // rows among which one can be the odd one out
	minColumns         = 2 // columns that make a row more than a single value
	minSentenceColumns = 3 // regular columns that make sentences a template
	minClues           = 2 // values that together point to a record
	minCardValues      = 3 // values that make a vignette a card
	minDisagreements   = 2 // places that put a row's record in doubt
	minShifted         = 3 // rows that show a field to be shifted
	minReversedRows    = 4 // rows that show a list to be drawn bottom up
	minSayings         = 3 // rows from which a wording can be learnt
	minComparedRecords = 3 // records of another list that make a row part of a comparison
	minSummands        = 2 // values that have a total
	maxOddWordings     = 2 // rows that may depart from a wording that still holds
	maxFewInvented     = 2 // made-up rows that are believed however few the records are
	maxUnknownMoments  = 3 // moments without a source that are not yet a calendar or a scale
)

// What a match is worth, by what matches.
const (
	digitBits   = 3.3
	letterBits  = 1.5
	glyphBits   = 4.0
	dayBits     = 8.0
	clockBits   = 8.0
	hourBits    = 4.5
	monthBits   = 3.5
	yearBits    = 4.5
	weekdayBits = 2.8
	// maxBits keeps one long text from outweighing all else.
	maxBits = 24.0
)

// source is a named reason to believe that something is a fault, or with negative bits that it is none.
type source struct {
	name string
	bits float64
}

// weighing is the evidence on one suspicion.
type weighing []source

func (w *weighing) add(name string, bits float64) {
	if bits != 0 {
		*w = append(*w, source{name, bits})
	}
}

func (w *weighing) addIf(condition bool, s source) {
	if condition {
		*w = append(*w, s)
	}
}

func (w weighing) total() (bits float64) {
	for _, s := range w {
		bits += s.bits
	}
	return bits
}

// String has a line for each source, and one for their sum.
func (w weighing) String() string {
	var out strings.Builder
	for _, s := range w {
		fmt.Fprintf(&out, "\n%+.1f %s", s.bits, s.name)
	}
	return fmt.Sprintf("%s\n= %.1f bits, where an error needs %.0f", out.String(), w.total(), strong)
}

// choiceBits is the cost of picking one among several.
func choiceBits(among int) float64 { return math.Log2(float64(max(among, 1))) }

func textBits(tokens lex.Tokens) (bits float64) {
	for _, token := range tokens {
		switch token.Kind {
		case lex.Word:
			bits += letterBits * float64(len([]rune(token.Text)))
		case lex.Glyph:
			bits += glyphBits
		case lex.Digits:
			bits += digitBits * float64(len(token.Text))
		}
	}
	return min(max(bits, faint), maxBits)
}

// numberBits counts the digits. Zeros at the end are common, and count half.
func numberBits(digits string) float64 {
	digits = strings.TrimLeft(digits, "0")
	significant := len(strings.TrimRight(digits, "0"))
	return min(max(half(digitBits*float64(significant+len(digits))), faint), maxBits)
}
