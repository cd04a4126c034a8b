package account

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Evidence is counted in bits: n bits is what chance brings about once in 2ⁿ tries.
const (
	// strong is what an error needs.
	strong = 8.0
	// telling is what a match needs before it is taken for more than chance.
	telling = 6.0
	// faint is what any match has.
	faint = 1.0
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

// The sources that have a fixed weight.
var (
	anothersValue = source{"it is the value of another record", 5}
	exchanged     = source{"two have each other's value", 10}
	rivalFigure   = source{"another figure of its kind stands just there", 3}
	eachException = source{"each exception to the pattern", -2}
	emptyCell     = source{"its cell in the table is empty", 2}
	onlyAbsent    = source{"a gap can have reasons that the data does not show", -3}
)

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
	return min(max(digitBits*float64(significant+len(digits))/2, faint), maxBits)
}

// most reports whether a part is at least half of a whole, and nearlyAll whether three quarters.
func most(part, whole int) bool      { return part >= whole-part }
func nearlyAll(part, whole int) bool { return most(part-(whole-part), whole) }

func countOf[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }
