package chart

import (
	"strconv"
	"strings"
)

// scanner reads the numbers of path data, of a list of points or of a CSS value.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) skip() { s.rest = strings.TrimLeft(s.rest, " ,\t\r\n") }

// number needs nothing between two numbers where there is no doubt, as in "1.5.5-2".
func (s *scanner) number() float64 {
	s.skip()
	end := 0
	accept := func(set string) bool {
		found := end < len(s.rest) && strings.IndexByte(set, s.rest[end]) >= 0
		if found {
			end++
		}
		return found
	}
	digits := func() bool {
		start := end
		end = len(s.rest) - len(strings.TrimLeft(s.rest[end:], "0123456789"))
		return end > start
	}
	accept("+-")
	digits()
	accept(".")
	digits()
	if mantissa := end; accept("eE") {
		accept("+-")
		if !digits() { // as in "2em"
			end = mantissa
		}
	}
	value, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil {
		s.failed = true
		return 0
	}
	s.rest = s.rest[end:]
	return min(max(value, -farthest), farthest)
}

func (s *scanner) point() point { return point{s.number(), s.number()} }

// flag reads one digit, since nothing needs to stand between the flags of an arc.
func (s *scanner) flag() bool {
	s.skip()
	if s.rest == "" {
		s.failed = true
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

// numbers returns those at the start of a text.
func numbers(text string) (values []float64) {
	s := scanner{rest: text}
	for value := s.number(); !s.failed; value = s.number() {
		values = append(values, value)
	}
	return values
}

// leadingNumber reads the number in "12px" or "calc(12px)", and is 0 if there is none.
func leadingNumber(text string) float64 {
	s := scanner{rest: strings.TrimPrefix(text, "calc(")}
	if s.rest == "" {
		return 0
	}
	return s.number()
}

// length reads a number, or a percentage of a whole.
func length(text string, whole float64) float64 {
	if strings.Contains(text, "%") {
		return leadingNumber(text) / 100 * whole
	}
	return leadingNumber(text)
}
