package derive

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// measure gives each record of a table a number: a field, or what follows from two others.
type measure struct {
	name string
	// words are those of its own key, and outer those of the keys around that.
	words, outer []string
	cost         float64

	// values has NaN for a record without one. It is nil for ones, and for a measure that combines left and right.
	values      []float64
	left, right *measure
	op          operation

	// field is set if it is one, and of if it is of the same kind as another measure.
	field *account.Field
	of    *measure
	units []account.Unit
	// isScore is set for the place of a key among its siblings, as the 4 of "agree" among five answers.
	isScore bool
}

// ones is the measure whose sum is the number of records.
var ones = &measure{name: "records"}

// identifierCost is that of working with a number that only names its record.
const identifierCost = 7.0

// outerYear finds a year among the keys around a field, as in loans.2024.print.
var outerYear = regexp.MustCompile(`(?:^|\W)((?:19|20)\d\d)\W*\.`)

// measureOf returns nil for a field that is not mostly numbers.
func measureOf(f *account.Field) *measure {
	m := &measure{name: f.Pattern, words: keyWords(lastKey(f.Pattern)), field: f, units: f.Units, values: make([]float64, len(f.Values))}
	m.outer = slices.DeleteFunc(slices.Clone(f.Words), func(word string) bool { return slices.Contains(m.words, word) })
	if m.units == nil && len(m.outer) > 0 { // as in import_kwh.peak
		m.units = account.UnitsNamed(m.outer[len(m.outer)-1])
	}
	if year := outerYear.FindStringSubmatch(f.Pattern); year != nil {
		m.words = append(m.words, year[1])
	}
	numbers, others := 0, 0
	for row, v := range f.Values {
		m.values[row] = math.NaN()
		if v.Numeric {
			m.values[row], numbers = v.Number, numbers+1
		} else if v.Path != "" {
			others++
		}
	}
	if numbers <= others {
		return nil
	}
	if len(f.Words) > 0 {
		last := f.Words[len(f.Words)-1]
		m.cost = bitsIf(hint.Is(hint.Identifier, last) || hint.Is(hint.Nominal, last) && !slices.Contains(f.Words, "per"), identifierCost)
	}
	return m
}

// keyWords returns the words of a key, and its numbers, as in term2 and p95.
func keyWords(key string) []string {
	return append(lex.KeyWords([]string{key}), strings.FieldsFunc(key, func(r rune) bool { return r < '0' || r > '9' })...)
}

func (m *measure) at(row int32) float64 {
	switch {
	case m.values != nil:
		return m.values[row]
	case m.left == nil:
		return 1
	}
	return m.op.apply(m.left.at(row), m.right.at(row))
}

func (m *measure) hasNonZero() bool {
	return slices.ContainsFunc(m.values, func(n float64) bool { return math.Abs(n) > 0 })
}

// isDuration reports whether a measure is the time between two moments.
func (m *measure) isDuration() bool { return m.field == nil && len(m.units) > 0 }

func (m *measure) ownWords() []string {
	if m.left == nil {
		return m.words
	}
	return slices.Concat(m.left.ownWords(), m.right.ownWords())
}

func (m *measure) String() string {
	if m.left == nil {
		return m.name
	}
	return "(" + m.op.phrase(m.left.String(), m.right.String()) + ")"
}

// combination identifies a measure that is made of two.
type combination struct {
	left, right *measure
	op          operation
}

// combine returns the same measure whenever it is given the same parts.
func (s *Solver) combine(left *measure, op operation, right *measure) *measure {
	key := combination{left, right, op}
	if s.combined[key] == nil {
		s.combined[key] = &measure{left: left, right: right, op: op}
	}
	return s.combined[key]
}

// What it costs to take the time between two moments of a record, or from one to a moment of the whole payload.
const (
	durationCost = 1.5
	ageCost      = 2.5
)

// addDurations adds the time between any two moments of a record, and from each to the present that the data has.
func (t *table) addDurations(top *table) {
	own := first(slices.DeleteFunc(slices.Clone(t.timelines), func(l *timeline) bool { return l.cost > 0 || l.seconds == nil }), maxTimelines)
	for i, l := range own {
		for _, other := range own[:i] {
			t.addDuration(l, other, durationCost, func(row int) float64 { return l.seconds[row] - other.seconds[row] })
		}
		if t == top || t.keys != nil {
			continue
		}
		for _, now := range first(top.timelines, maxTimelines) {
			if now.seconds != nil && now.cost == 0 {
				t.addDuration(l, now, ageCost, func(row int) float64 { return now.seconds[0] - l.seconds[row] })
			}
		}
		t.addDuration(l, l, ageCost, func(row int) float64 { return l.latest - l.seconds[row] })
	}
}

func (t *table) addDuration(from, to *timeline, cost float64, seconds func(row int) float64) {
	m := &measure{name: "the time between " + from.name + " and " + to.name, words: []string{"duration"}, outer: slices.Concat(from.words, to.words),
		cost: cost, units: []account.Unit{{Measures: timeQuantity, Size: 1}}, values: make([]float64, t.size)}
	if from == to {
		m.name = "the time from " + from.name + " to the latest"
	}
	if !from.hasClock && !to.hasClock {
		m.units[0].Size = secondsPerDay
	}
	for row := range m.values {
		m.values[row] = math.Abs(seconds(row)) / m.units[0].Size
	}
	if t.keys == nil && from.hasDay == to.hasDay {
		t.measures = append(t.measures, m)
	}
}
