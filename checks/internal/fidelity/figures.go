package fidelity

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// kind is the first letter of a reading's key, or text for a value that is no reading.
type kind byte

const (
	textKind   kind = 0
	numberKind kind = 'n'
	dateKind   kind = 'd'
	monthKind  kind = 'm'
	timeKind   kind = 't'
)

func (k kind) isMoment() bool { return k != textKind && k != numberKind }

func kindOf(r *lex.Reading) kind { return kind(r.Key[0]) }

// numberOf returns the number that a key stands for.
func numberOf(key string) lex.Decimal { return lex.Decimal(key[1:]) }

// partsOf returns the figures of a date's key. The year is noYear if it is not written.
func partsOf(key string) (year, month, day string) { return key[1:5], key[6:8], key[9:] }

const noYear, lastMonth = "0000", "12"

func withoutYear(key string) string { return key[:1] + noYear + key[5:] }

func hasYear(key string) bool { return key[1:5] != noYear }

// read finds the page's numbers, dates and times. Plain "en" is written with either the day or the
// month first, so there the page's own dates decide.
func (s *search) read(locale string) {
	style, settled := lex.StyleOf(locale)
	s.readings = s.tokens.Read(style)
	if settled || !slices.ContainsFunc(s.readings, s.ambiguous) {
		return
	}
	style.MonthFirst = false
	dayFirst := s.tokens.Read(style)
	votes := func(readings []lex.Reading) int {
		days := map[string]bool{}
		for _, r := range readings {
			if s.ambiguous(r) && len(s.data.terms.byKey[r.Key]) > 0 {
				days[withoutYear(r.Key)] = true
			}
		}
		return len(days)
	}
	const dayFirstMoney = "£€₹"
	hinted := strings.ContainsAny(s.text, dayFirstMoney) || slices.ContainsFunc(dayFirst, s.startsWithItsDay)
	if n := votes(dayFirst); n > votes(s.readings) && (n >= leastPattern || hinted) {
		s.readings = dayFirst
	}
}

// ambiguous reports whether a reading is a date in figures whose day could be its month.
func (s *search) ambiguous(r lex.Reading) bool {
	if kindOf(&r) != dateKind {
		return false
	}
	_, month, day := partsOf(r.Key)
	first, mark := s.tokens[r.From], r.From+1
	inFigures := first.Kind == lex.Digits && len(first.Text) <= len(day) && s.tokens.At(mark+1).Kind == lex.Digits
	return inFigures && day <= lastMonth && day != month
}

// startsWithItsDay finds dates such as 14/03, whose first figure cannot be a month.
func (s *search) startsWithItsDay(r lex.Reading) bool {
	if kindOf(&r) != dateKind {
		return false
	}
	_, _, day := partsOf(r.Key)
	return day > lastMonth && s.tokens[r.From].Text == day && s.tokens.At(r.From+1).Text == "/"
}

// datedTokens marks the tokens of what is surely a date or a time. The 9 of "09:05" is hardly a quantity.
func (s *search) datedTokens() []bool {
	dated := make([]bool, len(s.tokens))
	for _, r := range s.readings {
		sure := kindOf(&r) == dateKind && hasYear(r.Key) || kindOf(&r) == timeKind && s.tokens.At(r.Core+1).Text == ":"
		for t := r.From; t < r.To && sure && !r.Loose; t++ {
			dated[t] = true
		}
	}
	return dated
}

// findFigures picks the reading that a person would take at each token.
func (s *search) findFigures() {
	// Where some 2/5 is two numbers of the data, the page's like figures are no dates.
	ratios := slices.ContainsFunc(s.readings, func(r lex.Reading) bool { return s.slashed(&r) && s.known[r.From] && s.known[r.To-1] })
	s.figures = map[int]*lex.Reading{}
	for i := range s.readings {
		r := &s.readings[i]
		if r.Loose || ratios && s.slashed(r) {
			continue
		}
		if other := s.figures[r.From]; other == nil || r.To > other.To {
			s.figures[r.From] = r
		}
	}
}

// slashed reports whether a reading is a day and a month, such as 2/5, that the data does not have.
func (s *search) slashed(r *lex.Reading) bool {
	return kindOf(r) == dateKind && r.To-r.From == len("2/5") && s.tokens[r.From+1].Text == "/" && len(s.data.terms.byKey[r.Key]) == 0
}

// figuresIn returns the numbers, dates and times of a cell, one after the other.
func (s *search) figuresIn(cell int) (figures []*lex.Reading) {
	for t := s.blocks[cell].from; t < s.blocks[cell].to; t++ {
		if r := s.figures[t]; r != nil {
			figures, t = append(figures, r), r.To-1
		}
	}
	return figures
}
