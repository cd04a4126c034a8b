package fidelity

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// maxSearches bounds how many missing values get a search of the whole page for their nearest.
const maxSearches = 60

// How far what is shown is from a value, from 0 for the same characters to 1 for none in common.
const (
	// turnedDate has its day and month exchanged, or only its year wrong.
	turnedDate = 0.1
	// slip is a letter or two of a name, or digits in another order.
	slip = 0.2
	// rounding is a number that is within roundingError of the right one.
	rounding, roundingError = 0.3, 0.03
	// akin is one character in three. What differs more is taken to be unrelated, unless it stands with the value's record.
	akin = 0.34
	// halfAlike is the most that is ever paired with a value.
	halfAlike = 0.5
	unlike    = 1.0
	// dateStrictness makes up for the digits of the year, which nearly all dates share.
	dateStrictness = 1.5
)

// regionFor returns the part of the page that is a value's record's own, or else the whole page.
func (j *verdicts) regionFor(v *value) (scope stretch, own bool) {
	if l := j.layouts[v.record.collection]; l != nil {
		if home := l.home(v.record); home != nil && home.firm && home.region >= 0 && !j.bare(home) {
			return j.tokensOf(home.region), true
		}
	}
	return stretch{0, len(j.tokens)}, false
}

// nearest returns the spare text on the page that is most like a missing value, if any is close.
// It keeps to the region of the value's record where there is one.
func (e *examination) nearest(v *value) (best stretch, ok bool) {
	if at, ok := e.besideOtherHalf(v); ok {
		return at, true
	}
	scope, own := e.regionFor(v)
	limit := halfAlike
	if !own {
		limit, e.searches = akin, e.searches+1
		if e.searches > maxSearches {
			return best, false
		}
	}
	candidates := e.figuresLike(v, scope)
	if v.term.kind == textKind {
		candidates = e.textsLike(v, scope)
	}
	least := unlike
	for at, distance := range candidates {
		if distance <= limit && distance < least && !e.used(at) {
			best, least, ok = at, distance, true
		}
	}
	return best, ok
}

// besideOtherHalf returns the spare time in the cell of an instant's date, or the spare date in that of its time.
func (j *verdicts) besideOtherHalf(v *value) (stretch, bool) {
	if other := j.chosen[v.otherHalf]; other.at != nil && !other.shared {
		for _, figure := range j.figuresIn(j.cellOf[other.at.from]) {
			if at := (stretch{figure.From, figure.To}); kindOf(figure) == v.term.kind && !j.hasData(at) {
				return at, true
			}
		}
	}
	return stretch{}, false
}

// figuresLike yields the figures of a value's kind that are no data, each with its distance from the value.
func (s *search) figuresLike(v *value, scope stretch) iter.Seq2[stretch, float64] {
	return func(yield func(stretch, float64) bool) {
		for t := scope.from; t < scope.to; t++ {
			figure := s.figures[t]
			if figure == nil {
				continue
			}
			at := stretch{figure.From, figure.To}
			spare := !s.hasData(at) || v.term.currency != "" // it may be the right number in another currency
			if kindOf(figure) == v.term.kind && spare && !yield(at, figureDistance(v.term.keys[0], figure.Key)) {
				return
			}
			t = figure.To - 1
		}
	}
}

// textsLike yields the stretches that may be a text gone wrong, each with its distance from the text.
func (s *search) textsLike(v *value, scope stretch) iter.Seq2[stretch, float64] {
	// A short text may start anywhere, and a longer one only with its cell.
	const shortText, longestCompared = 6, 40
	want := lex.Tokenize(v.text)
	spelling := want.Spelling()
	return func(yield func(stretch, float64) bool) {
		for t := scope.from; t < scope.to && len(want) <= longestCompared; t++ {
			cell := s.tokensOf(s.cellOf[t])
			at := stretch{t, min(t+len(want), cell.to)}
			if s.tokens[t].Kind == lex.Symbol || t != cell.from && len(want) > shortText || s.allData(at) {
				continue
			}
			shown := s.tokens[at.from:at.to]
			d := distance(spelling, shown.Spelling())
			if (d <= slip || d <= akin && sharesWord(want, shown)) && !yield(at, d) {
				return
			}
		}
	}
}

// sharesWord reports whether two texts have more in common than letters, as "recover" and "Hardcover" do not.
func sharesWord(a, b lex.Tokens) bool {
	return slices.ContainsFunc(a, func(x lex.Token) bool {
		return x.Kind != lex.Symbol && slices.ContainsFunc(b, func(y lex.Token) bool { return x.Text == y.Text })
	})
}

func (s *search) allData(at stretch) bool {
	for t := at.from; t < at.to; t++ {
		if !s.known[t] && s.tokens[t].Kind != lex.Symbol {
			return false
		}
	}
	return true
}

// distance is the share of characters that differ.
func distance(a, b string) float64 {
	if !most(min(len(a), len(b))+1, max(len(a), len(b))) {
		return unlike
	}
	return float64(levenshtein.ComputeDistance(a, b)) / float64(max(utf8.RuneCountInString(a), utf8.RuneCountInString(b), 1))
}

// figureDistance is small for the usual slips: another sign, a moved point, two digits or the day
// and the month exchanged, a rounding.
func figureDistance(want, got string) float64 {
	if kind(want[0]) == timeKind {
		want = want[:min(len(want), len(got))] // its seconds may be left out
	}
	a, b := digitsOf(want), digitsOf(got)
	if kind(want[0]) == dateKind {
		_, month, day := partsOf(want)
		_, gotMonth, gotDay := partsOf(got)
		if month == gotDay && day == gotMonth {
			return turnedDate
		}
		return min(distance(a, b)*dateStrictness, distance(month+day, gotMonth+gotDay)+turnedDate)
	}
	switch {
	case a == b:
		return 0
	case slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))):
		return slip
	case kind(want[0]) == numberKind && math.Abs(numberOf(got).Float()/numberOf(want).Float()-1) < roundingError:
		return rounding
	}
	return distance(a, b)
}

func digitsOf(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, key)
}
