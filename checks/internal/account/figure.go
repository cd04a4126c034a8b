package account

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// kind is what a figure or a value is. Those of readings are the first letters of their keys.
type kind byte

const (
	textKind    kind = 0
	numberKind  kind = 'n'
	dateKind    kind = 'd'
	monthKind   kind = 'm'
	clockKind   kind = 't'
	weekdayKind kind = 'w'
)

// figure is one way to read some tokens as a number or as part of a moment.
type figure struct {
	Span
	kind kind
	bits float64
	// loose marks a reading that is possible but not the plain one, such as "Free" for 0.
	loose bool

	// amount has no sign, and is known to within a step. It may be read as positive, negative or both.
	amount, step       float64
	positive, negative bool
	digits, currency   string
	// percent is set before a percent sign, and short for a figure such as 1.2K.
	percent, short bool
	// quantities are what it measures, if a unit follows it.
	quantities []quantity

	// What is not written is 0, or -1 for the seconds.
	year, month, day, hour, minute, second int
	weekday                                time.Weekday
}

// figures are the readings of a page, in order.
type figures struct {
	// readings has every way to read them, and plain has the likeliest, none overlapping another.
	readings, plain []*figure
}

func within(list []*figure, s Span) []*figure {
	from := sort.Search(len(list), func(i int) bool { return list[i].From >= s.From })
	return list[from : from+sort.Search(len(list)-from, func(i int) bool { return list[from+i].From >= s.To })]
}

func readFigures(tokens lex.Tokens, readings []lex.Reading, language string) figures {
	var found []*figure
	type unsigned struct {
		core, to int
		amount   float64
	}
	signed := map[unsigned]*figure{}
	for _, r := range readings {
		f := newFigure(tokens, r)
		if f == nil {
			continue
		}
		key := unsigned{r.Core, r.To, f.amount}
		if other := signed[key]; other != nil && f.kind == numberKind {
			other.positive, other.negative, other.From = other.positive || f.positive, other.negative || f.negative, min(other.From, f.From)
			continue
		}
		if f.kind == numberKind {
			signed[key] = f
		}
		found = append(found, f)
	}
	found = append(found, weekdays(tokens, language)...)
	sortFigures(found)
	sorted := len(found)
	for _, whole := range compounds(tokens, found) {
		for _, part := range within(found[:sorted], whole.Span) {
			part.quantities = nil // the 2 h of "2 h 50 min" is no length of time
		}
		found = append(found, whole)
	}
	sortFigures(found)
	return settle(tokens, found)
}

// sortFigures puts the likelier of two readings at one token first: the plain, the longer, the number.
func sortFigures(list []*figure) {
	slices.SortStableFunc(list, func(a, b *figure) int {
		return cmp.Or(a.From-b.From, oneIf(a.loose)-oneIf(b.loose), b.To-a.To, oneIf(a.kind != numberKind)-oneIf(b.kind != numberKind), oneIf(a.short)-oneIf(b.short))
	})
}

// settle picks the plain readings. The 9 of "March 9" or "09:05" is no quantity.
func settle(tokens lex.Tokens, found []*figure) (all figures) {
	var last *figure
	unitEnd := 0
	for _, f := range found {
		inside := last != nil && f.From < last.To
		if f.From < unitEnd && !inside { // the 2 of m²
			continue
		}
		if inside && f.kind == numberKind && !f.loose && last.surelyMoment(tokens) {
			f.loose, f.bits = true, faint
		}
		if !inside && !f.loose {
			last, all.plain = f, append(all.plain, f)
		}
		if units, end := unitAt(tokens, f.To); units != nil && f.kind == numberKind {
			unitEnd = max(unitEnd, end)
		}
		all.readings = append(all.readings, f)
	}
	return all
}

func (f *figure) surelyMoment(tokens lex.Tokens) bool {
	switch f.kind {
	case dateKind:
		return f.year > 0 || len(words(tokens[f.From:f.To])) > 0
	case clockKind:
		return tokens.At(f.From+1).Text == ":" || f.minute > 0
	}
	return f.kind == monthKind
}

func newFigure(tokens lex.Tokens, r lex.Reading) *figure {
	f := &figure{Span: Span{r.From, r.To}, kind: kind(r.Key[0]), loose: r.Loose, second: -1}
	if f.kind == numberKind {
		return f.asNumber(tokens, r)
	}
	fields := []*int{&f.year, &f.month, &f.day}
	if f.kind == clockKind {
		fields = []*int{&f.hour, &f.minute, &f.second}
	}
	for i, part := range strings.FieldsFunc(r.Key[1:], func(r rune) bool { return r == '-' || r == ':' }) {
		*fields[i], _ = strconv.Atoi(part)
	}
	f.bits = map[kind]float64{dateKind: dayBits, monthKind: monthBits, clockKind: clockBits}[f.kind]
	if f.kind == clockKind && f.minute == 0 {
		f.bits = hourBits
	}
	if f.year > 0 {
		f.bits += yearBits
	}
	return f
}

func (f *figure) asNumber(tokens lex.Tokens, r lex.Reading) *figure {
	number := lex.Decimal(r.Key[1:]).Float()
	f.amount, f.positive, f.negative, f.currency, f.step = math.Abs(number), number >= 0, number < 0, r.Currency, 1
	written := tokens[r.Core:r.To]
	for _, token := range written {
		if token.Kind == lex.Digits {
			f.digits += token.Text
		}
	}
	f.bits = numberBits(f.digits)
	switch last := written[len(written)-1]; {
	case r.Loose && written.At(1).Text == ":": // 3:45 as a length of time, in minutes or in hours
		f.quantities = []quantity{{"time", f.amount, 1}, {"time", f.amount * secondsPerMinute, secondsPerMinute}}
		return f
	case r.Loose && (f.digits == "" || written.At(1).Text == "/"): // a word, stars or a fraction
		f.bits, f.step = digitBits, tiny
		return f
	case r.Loose && (last.Text == "%" || len(words(written)) > 0): // we read these ourselves
		return nil
	}
	if whole, _ := strconv.ParseFloat(f.digits, 64); whole > 0 {
		f.step = f.amount / whole
	} else {
		f.step = math.Pow10(-r.Decimals)
	}
	f.short = f.step > 1+tiny
	f.percent = tokens.At(r.To).Text == "%" || tokens.At(r.From-1).Text == "%" && tokens[r.From].Gap == lex.Glued
	if units, _ := unitAt(tokens, r.To); f.currency == "" && !f.short {
		for _, u := range units {
			f.quantities = append(f.quantities, u.of(number, f.step))
		}
	}
	return f
}

const (
	secondsPerMinute = 60
	secondsPerHour   = 3600
	// minuteDigits is the length of the minutes in "2h15".
	minuteDigits = 2
	// tiny is the noise of binary arithmetic.
	tiny = 1e-9
)

// compounds reads figures such as "2 h 15 min" and "2h15", each of whose units is smaller than the one before.
func compounds(tokens lex.Tokens, sorted []*figure) (found []*figure) {
	for _, head := range sorted {
		for _, q := range head.quantities {
			whole := &figure{Span: head.Span, kind: numberKind, positive: true, digits: head.digits, amount: math.NaN()}
			_, whole.To = unitAt(tokens, head.To)
			for !head.loose && whole.extend(tokens, sorted, &q) {
				whole.quantities, whole.bits = []quantity{q}, numberBits(whole.digits)
			}
			if whole.quantities != nil {
				found = append(found, whole)
			}
		}
	}
	return found
}

// extend adds to a quantity the smaller one that follows it.
func (f *figure) extend(tokens lex.Tokens, sorted []*figure, q *quantity) bool {
	if tokens.At(f.To).Gap == lex.NewCell {
		return false
	}
	for _, next := range within(sorted, Span{f.To, f.To + 1}) {
		smaller := next.quantities
		if smaller == nil && q.step == secondsPerHour && len(next.digits) == minuteDigits {
			smaller = []quantity{{q.measures, next.amount * secondsPerMinute, secondsPerMinute}}
		}
		for _, part := range smaller {
			if part.measures == q.measures && part.step < q.step && part.amount <= q.step {
				q.amount, q.step, f.digits = q.amount+part.amount, part.step, f.digits+next.digits
				_, f.To = unitAt(tokens, next.To)
				return true
			}
		}
	}
	return false
}

// maxWeekdayTokens is the length of the longest name of a day.
const maxWeekdayTokens = 3

// weekdays reads the names of days in English and in the page's language.
func weekdays(tokens lex.Tokens, language string) (found []*figure) {
	for i, token := range tokens {
		if token.Kind != lex.Word && token.Kind != lex.Glyph {
			continue
		}
		var longest *figure
		for end := i + 1; end <= min(i+maxWeekdayTokens, len(tokens)); end++ {
			name := tokens[i:end].Spelling()
			day, ok := weekdayNames[language][name]
			if !ok {
				day, ok = weekdayNames["en"][name]
			}
			// One glyph is a day only by itself, as in "(月)".
			alone := token.Kind != lex.Glyph || end > i+1 || !runsOn(tokens, i) && !runsOn(tokens, end)
			if ok && alone && tokens[end-1].Kind != lex.Symbol {
				longest = &figure{Span: Span{i, end}, kind: weekdayKind, weekday: day, bits: weekdayBits}
			}
		}
		if longest != nil {
			found = append(found, longest)
		}
	}
	return found
}

// runsOn reports whether a token is written onto a word or a number.
func runsOn(tokens lex.Tokens, i int) bool {
	return tokens.At(i).Gap == lex.Glued && tokens.At(i).Kind != lex.Symbol && tokens.At(i-1).Kind != lex.Symbol
}
