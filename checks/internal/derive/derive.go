// Package derive finds how a figure follows from the data: as a total, a share, a growth and so on.
//
// With enough formulas any number can be explained. So each has a cost in bits, which the words around
// the figure lower, and the search goes only as deep as the figure's digits can pay for.
//
// The files, by job:
//
//   - Compile turns the data into tables (table, link, melt) of measures (measure), whose records fall into
//     sets (set, dimension, timeline, filter).
//   - A page names records by words, by times or by ranges of numbers (name, stretch, bounds).
//   - A term sums a measure up over a set (term), and a formula relates one or two terms or known numbers
//     (formula, operand, relation). The kind of its result says how it may be shown (trait, form).
//   - The words around a figure (cue) select records (scope) and those to set them against (compare), and put a
//     cost on each choice (options, filteroption, measureoption, termoption, menu).
//   - A Solver (solver) tries formulas from the cheapest on (search, round, pair, limits), and compares their
//     results with the figures (target, fit, match).
package derive

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Data is a scenario's data as tables. It does not change, so solvers can share it.
type Data struct {
	// tables has that of the lone values first.
	tables    []*table
	byPattern map[string]*table
	// byField has the dimensions of a field, in its own table and in those that inherit it.
	byField map[string][]*Dimension
	// byMeasure has the measure of each field in its own table.
	byMeasure map[string]*measure
	// byStem has the groups that have a word, by its first letters.
	byStem map[string][]wordedGroup
	// keyWords are the words of all keys and filters, and topics those that the keys and texts speak of.
	keyWords, measureWords, topics map[string]bool
	// quantities are the kinds that the units of its measures are of.
	quantities map[string]bool
	// inTexts has each number that stands in a text or a key, with the words beside it.
	inTexts map[float64][]string
	// codes has the texts with digits, and the long numbers, of which a page may show a part.
	codes strings.Builder
}

// Compile prepares the lists of some data.
func Compile(lists []*account.List) *Data {
	d := &Data{byPattern: map[string]*table{}, byField: map[string][]*Dimension{}, byMeasure: map[string]*measure{}, byStem: map[string][]wordedGroup{},
		keyWords: map[string]bool{}, measureWords: map[string]bool{}, topics: map[string]bool{}, quantities: map[string]bool{}, inTexts: map[float64][]string{}}
	for _, list := range lists {
		t := newTable(list)
		d.tables, d.byPattern[list.Pattern] = append(d.tables, t), t
	}
	for _, t := range d.tables {
		t.link(d)
	}
	for _, t := range slices.Clone(d.tables) {
		for _, melted := range t.melted() {
			melted.link(d)
			d.tables = append(d.tables, melted)
		}
	}
	for _, t := range d.tables {
		t.inherit()
	}
	for _, t := range slices.Backward(d.tables) {
		t.sumUpFor()
	}
	for _, t := range d.tables {
		t.finish(d)
		d.index(t)
	}
	return d
}

func (d *Data) index(t *table) {
	d.addWords(t.words)
	for _, m := range t.measures {
		d.addWords(m.words)
		for _, u := range m.units {
			d.quantities[u.Measures] = true
		}
		for _, word := range slices.Concat(m.words, t.words) {
			d.measureWords[word] = true
		}
		if m.field != nil && slices.Contains(t.fields, m.field) {
			d.byMeasure[m.name] = m
		}
	}
	for _, f := range t.filters {
		d.addWords(f.words)
	}
	for _, dim := range t.dimensions {
		d.byField[dim.field] = append(d.byField[dim.field], dim)
		d.addWords(dim.words)
		d.indexGroups(dim)
	}
	for _, f := range t.fields {
		d.addWords(f.Words)
		for _, v := range first(f.Values, maxInspected) {
			if !v.Numeric && v.Times == nil {
				d.addNumbers(v.Text)
			}
			if (!v.Numeric || len(v.Text) > maxAmountLength) && v.Times == nil && strings.ContainsAny(v.Text, "0123456789") {
				d.codes.WriteString(v.Text + "\n")
			}
		}
	}
}

func (d *Data) addWords(words []string) {
	for _, word := range words {
		if !d.keyWords[word] {
			d.keyWords[word] = true
			for _, topic := range hint.Meanings(hint.Topic, word) {
				d.topics[topic] = true
			}
		}
	}
}

// addNumbers notes the numbers of a text, but not those of an id or an address.
func (d *Data) addNumbers(text string) {
	if !strings.ContainsAny(text, "0123456789") || len(text) > maxCodeLength && !strings.Contains(text, " ") && !strings.Contains(text, "[") {
		return
	}
	tokens := lex.Tokenize(text)
	for _, r := range tokens.Read(lex.Style{}) {
		if r.Key[0] == 'n' {
			amount := math.Abs(lex.Decimal(r.Key[1:]).Float())
			if len(d.inTexts[amount]) < maxNeighbours {
				d.inTexts[amount] = append(d.inTexts[amount], tokens.At(r.From-1).Text, tokens.At(r.To).Text)
			}
		}
	}
}

// InText reports whether a number stands in a text or a key of the data, and whether it does so beside one of some tokens.
func (d *Data) InText(amount float64, beside ...string) (found, alike bool) {
	neighbours := d.inTexts[amount]
	return neighbours != nil, slices.ContainsFunc(beside, func(token string) bool { return token != "" && slices.Contains(neighbours, token) })
}

// NumbersKey reports whether some digits are those of a key that has a word too, as in "term 2".
func (d *Data) NumbersKey(digits string, words ...string) bool {
	return d.measureWords[digits] && slices.ContainsFunc(d.tables, func(t *table) bool {
		return slices.ContainsFunc(t.measures, func(m *measure) bool {
			return slices.Contains(m.words, digits) && slices.ContainsFunc(m.words, func(key string) bool {
				return slices.ContainsFunc(words, func(word string) bool { return sameWord(key, word) || len(key) == 1 && strings.HasPrefix(word, key) })
			})
		})
	})
}

// Records returns the length of the longest list.
func (d *Data) Records() (n int) {
	for _, t := range d.tables {
		if t.keys == nil {
			n = max(n, t.size)
		}
	}
	return n
}

// InCode reports whether some digits are part of a text of the data, as the last four of an account are.
func (d *Data) InCode(digits string) bool { return strings.Contains(d.codes.String(), digits) }

// speaksOf reports whether a key or a name of the data is about a topic.
func (d *Data) speaksOf(topic string) bool { return d.topics[topic] }

// IsEmpty reports whether each list of several records has no number but 0, or only lists some words.
func (d *Data) IsEmpty() bool {
	return !slices.ContainsFunc(d.tables, func(t *table) bool {
		onlyTexts := len(t.measures) == 0 && !t.isTerms()
		return t.size > 1 && (onlyTexts || slices.ContainsFunc(t.measures, (*measure).hasNonZero))
	})
}

// HasZeros reports whether some field is 0 in all records.
func (d *Data) HasZeros() bool {
	return slices.ContainsFunc(d.tables, func(t *table) bool {
		return t.size > 1 && slices.ContainsFunc(t.measures, func(m *measure) bool { return !m.hasNonZero() })
	})
}

// HasYear reports whether a number is the year of a moment of the data, or stands in one of its texts.
func (d *Data) HasYear(year int) bool {
	return d.inTexts[float64(year)] != nil || slices.ContainsFunc(d.tables, func(t *table) bool {
		return slices.ContainsFunc(t.timelines, func(l *timeline) bool { return l.firstYear <= year && year <= l.lastYear })
	})
}

// LacksMonth reports whether the data has dates, and a month lies outside them.
func (d *Data) LacksMonth(month int) bool {
	var from, to time.Time
	for _, t := range d.tables {
		for _, l := range t.timelines {
			for _, at := range l.times {
				if !l.hasMonth || at.IsZero() {
					continue
				}
				if from.IsZero() || at.Before(from) {
					from = at
				}
				if at.After(to) {
					to = at
				}
			}
		}
	}
	span := (to.Year()-from.Year())*monthsPerYear + int(to.Month()-from.Month())
	return !from.IsZero() && (month-int(from.Month())+monthsPerYear)%monthsPerYear > span
}

func isSound(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

// choiceBits is the cost of picking one among several.
func choiceBits(among int) float64 { return math.Log2(float64(max(among, 1))) }

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// bitsIf returns a cost that applies only on a condition.
func bitsIf(condition bool, bits float64) float64 {
	if condition {
		return bits
	}
	return 0
}
