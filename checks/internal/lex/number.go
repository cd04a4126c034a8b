package lex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// groupDigits is the size of a group of thousands, and lakhDigits that of India's higher groups.
	groupDigits, lakhDigits = 3, 2
	// centDigits is the size of the cents in "8€50".
	centDigits = 2
	// maxGroups bounds the spaced groups of one number, so that a long row of numbers is read in linear time.
	maxGroups = 8
	// percentPlaces moves the point of a percentage to give its share.
	percentPlaces = -2
	// longestLabel is the most bytes of a label that may touch its number, as in x3 and W12.
	longestLabel = 3
	// smallDigits is enough for a year, and for any part of a date, a time or a duration.
	smallDigits = 4
)

var (
	numberWords  = lexiconOf("number")
	stars        = lexiconOf("star")
	scales       = lexiconOf("scale")
	notScales    = lexiconOf("not-scale")
	falling      = lexiconOf("falling", "arrow-down")
	fallingBy    = lexiconOf("falling-by")
	fallingAfter = lexiconOf("falling", "arrow-down", "falling-after")
)

// continues reports whether a run of digits goes on from the number before it, as 248 does in 1,248.
func (t Tokens) continues(i int) bool { return t.between(i-1) && t.tight(i-1, ". , '") }

// continued reports whether another run of digits goes on from this one.
func (t Tokens) continued(i int) bool {
	mark := i + 1
	return t.continues(mark + 1)
}

// grouped reports whether a run of digits may be the next group of a number, as 248 is in 1 248.
func (t Tokens) grouped(i int) bool {
	if gap := t.At(i).Gap; t.length(i) != groupDigits || gap != Narrow && gap != Space {
		return false
	}
	before := i - 1
	endsTimeOrDate := t.touches(before) && t.is(before-1, ": /")
	return t.digits(before) && t.length(before) <= groupDigits && !t.continues(before) && !endsTimeOrDate
}

// narrowGroup reports whether a run of digits is a further group in any locale.
func (t Tokens) narrowGroup(i int) bool { return t.grouped(i) && t[i].Gap == Narrow }

// surelyGrouped reports whether the space before a run of digits cannot be anything but a group's.
// The parts are then no numbers by themselves.
func (r *reader) surelyGrouped(i int) bool {
	return r.narrowGroup(i) || r.style.SpacedGroups && r.grouped(i)
}

func (r *reader) number(i int) {
	if !r.digits(i) || r.continues(i) || r.surelyGrouped(i) {
		return
	}
	groups, marks := []string{r.Tokens[i].Text}, ""
	for end := i + 1; ; end++ {
		if r.continues(end + 1) {
			marks, end = marks+r.Tokens[end].Text, end+1
		} else {
			if !r.surelyGrouped(end) {
				r.chain(i, end, groups, marks)
			}
			if !r.grouped(end) || len(groups) > maxGroups {
				break
			}
			marks += " "
		}
		groups = append(groups, r.Tokens[end].Text)
	}
	r.fraction(i)
	r.signAsPoint(i)
}

// signAsPoint reads "8€50".
func (r *reader) signAsPoint(i int) {
	sign := i + 1
	if cents := sign + 1; r.length(cents) == centDigits && r.isCurrencySign(sign) && r.touches(sign) && r.touches(cents) {
		r.found = append(r.found, Reading{Key: decimal(r.Tokens[i].Text, r.Tokens[cents].Text).Key(),
			From: i, To: cents + 1, Core: i, Currency: r.Tokens[sign].Text, Decimals: centDigits})
	}
}

// chain reads groups of digits with the marks between them.
func (r *reader) chain(from, to int, groups []string, marks string) {
	last := len(groups) - 1
	if last == 0 && r.leadingPoint(from-1) {
		r.signed(decimal("", groups[0]), from-1, to, len(groups[0]))
	}
	whole := wellGrouped(groups, marks)
	if whole {
		r.signed(decimal(strings.Join(groups, ""), ""), from, to, 0)
	}
	if endsInPoint(marks) && wellGrouped(groups[:last], marks[:last-1]) {
		r.signed(decimal(strings.Join(groups[:last], ""), groups[last]), from, to, len(groups[last]))
	} else if !whole && strings.Trim(marks, ",") == "" { // "1,2,3" is a list
		for i := from; i < to; i++ {
			if r.digits(i) {
				r.add(decimal(r.Tokens[i].Text, "").Key(), i, i+1, i)
			}
		}
	}
}

// leadingPoint finds the point of ".750".
func (t Tokens) leadingPoint(i int) bool {
	return t.is(i, ".") && t.touches(i+1) && (!t.touches(i) || t.At(i-1).Kind == Symbol)
}

// endsInPoint reports whether the last of a number's marks can start its decimals.
func endsInPoint(marks string) bool {
	last := marks[max(len(marks)-1, 0):]
	return (last == "." || last == ",") && strings.Count(marks, last) == 1
}

// wellGrouped accepts thousands, and the lakhs and crores of India.
func wellGrouped(groups []string, marks string) bool {
	if len(groups) == 1 {
		return true
	}
	first, middle, last := groups[0], groups[1:len(groups)-1], groups[len(groups)-1]
	if strings.Trim(marks, marks[:1]) != "" || len(first) > groupDigits || first[0] == '0' || len(last) != groupDigits {
		return false
	}
	all := func(digits int) bool {
		return !slices.ContainsFunc(middle, func(group string) bool { return len(group) != digits })
	}
	return all(groupDigits) || marks[0] == ',' && all(lakhDigits)
}

// signed records a number with the sign, currency and scale around it.
func (r *reader) signed(value Decimal, from, to, decimals int) {
	reading := Reading{From: from, To: to, Core: from, Decimals: decimals}
	start := r.addCurrency(&reading)
	// "A12" is a name more often than it is 12, unless the letter is a short label.
	if before := r.At(start - 1); r.At(start).Gap == Glued && before.Kind == Word {
		reading.Loose = true
		if len(before.Text) > longestLabel {
			return
		}
	}
	plus, minus := r.sign(start, reading.To)
	record := func(value Decimal, reading Reading) {
		reading.Key = value.Key()
		if plus {
			r.found = append(r.found, reading)
		}
		if r.is(start-1, "-") && r.follows(start) {
			reading.From = min(reading.From, start-1)
		}
		reading.Key = value.Negated().Key()
		if minus && (value != "0" || !plus) {
			r.found = append(r.found, reading)
		}
	}
	places, end := r.word(to, scales)
	// "10k" is not 10. Other letters are units as often as they are scales.
	surelyScale := r.is(to, "k") || r.At(to).Kind == Glyph || reading.Currency != ""
	if end == to || !r.touches(to) || !surelyScale {
		record(value, reading)
	}
	if r.is(to, "%") {
		places, end = percentPlaces, to+1
	}
	if end > to && r.follows(to) {
		reading.To, reading.Decimals = end, 0
		reading.Loose = places < 0 || r.in(to, notScales) && !surelyScale
		record(value.Shift(places), reading)
	}
}

// addCurrency extends a reading by the currency beside it, and returns the token before which its sign would stand.
func (t Tokens) addCurrency(reading *Reading) (start int) {
	from, sign := reading.From, reading.From-1
	if before := t.currencyBefore(sign); before < sign && t.is(sign, "- +") && t.touches(from) { // "$-5"
		reading.Currency, reading.From = t.currencyName(before, sign), before
		return from
	}
	if before := t.currencyBefore(from); before < from {
		reading.Currency, reading.From = t.currencyName(before, from), before
	} else if after := t.currencyAfter(reading.To); after > reading.To {
		reading.Currency, reading.To = t.currencyName(reading.To, after), after
	}
	return reading.From
}

// sign says whether the number in a stretch of tokens can be positive, and whether negative.
func (t Tokens) sign(from, to int) (plus, minus bool) {
	switch mark := from - 1; {
	case t.is(mark, "+") || t.isHyphen(mark):
		return true, false
	case t.is(mark, "-") && t.touches(from):
		mayBeHyphen := t[mark].Gap == Seam || t[mark].Gap == Glued && t.At(mark-1).Kind == Glyph
		return mayBeHyphen, true
	case t.is(mark, "-"): // a dash between words, or a minus set apart
		return true, true
	}
	if t.is(to, "%") {
		to++
	}
	inBrackets := t.is(from-1, "(") && t.is(to, ")")
	return true, inBrackets || t.fallsBefore(from-1) || t.fallsAfter(to)
}

// isHyphen finds the dash of a range, or of a name such as A-12.
func (t Tokens) isHyphen(i int) bool {
	if !t.is(i, "-") || t[i].Gap != Glued {
		return false
	}
	return t.digits(i-1) || t.At(i-1).Kind == Word || t.is(i-1, "% ° € )")
}

// fallsBefore reports whether a token ends "▼", "down" or "fell by".
func (t Tokens) fallsBefore(i int) bool {
	return t.in(i, falling) || t.in(i, fallingBy) && t.in(i-1, falling)
}

// fallsAfter reports whether a token is a word such as "lower", or a minus that trails its number.
func (t Tokens) fallsAfter(i int) bool {
	trailingMinus := t.is(i, "-") && t.touches(i) && !t.touches(i+1)
	return trailingMinus || t.follows(i) && t.in(i, fallingAfter)
}

// fraction reads "½", "3/4" and "1 1/2".
func (r *reader) fraction(i int) {
	slash := i + 1
	below := slash + 1
	if r.length(i) != 1 || !r.tight(slash, "/") || !r.is(below, "2 4 8") || r.is(below+1, "/") {
		return
	}
	value, from := float64(r.small(i))/float64(r.small(below)), i
	if r.digits(i-1) && r.follows(i) {
		value, from = value+float64(r.small(i-1)), i-1
	}
	r.addLoose(ParseDecimal(fmt.Sprint(value)).Key(), from, below+1, from)
}

// small returns the value of a short run of digits, or -1.
func (t Tokens) small(i int) int {
	if !t.digits(i) || t.length(i) > smallDigits {
		return -1
	}
	value, _ := strconv.Atoi(t[i].Text)
	return value
}

func countKey(n int) string { return "n" + strconv.Itoa(n) }

// numberInWords reads "three", "Free", "Sold out", a medal and a row of stars.
func (r *reader) numberInWords(i int) {
	if n, end := r.word(i, numberWords); end > i {
		r.addLoose(countKey(n), i, end, i)
	}
	furtherStar := func(j int) bool { return r.in(j, stars) && r.in(j-1, stars) && r.follows(j) }
	if r.in(i, stars) && !furtherStar(i) {
		end := i + 1
		for furtherStar(end) {
			end++
		}
		r.addLoose(countKey(end-i), i, end, i)
	}
}
