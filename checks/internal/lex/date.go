package lex

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	monthsInYear, longestMonth, shortestMonth = 12, 31, 28
	dayDigits, yearDigits, shortYearDigits    = 2, 4, 2
	// A number is taken for a year from firstYear on, and below endOfYears.
	firstYear, endOfYears = 1000, 2400
	// A year of two digits is of thisCentury, or of the century before.
	thisCentury, century = 2000, 100
	// maxFillers is the most tokens between two parts of a date, as in "9th of March".
	maxFillers = 3
)

var (
	dateFillers  = lexiconOf("date-filler")
	dayRanges    = lexiconOf("day-range")
	monthNumbers = lexiconOf("month-number")
	eras         = lexiconOf("era")
	yearMarks    = lexiconOf("year-mark")
	monthMarks   = lexiconOf("month-mark")
	dayMarks     = lexiconOf("day-mark")
)

// DateKeys returns the keys of a day's readings: with its year, and without.
func DateKeys(day time.Time) []string {
	return []string{dateKey(day.Year(), int(day.Month()), day.Day()), dateKey(0, int(day.Month()), day.Day())}
}

// MonthKeys returns the keys of a month's readings: with its year, and without.
func MonthKeys(month time.Time) []string {
	return []string{monthKey(month.Year(), int(month.Month())), monthKey(0, int(month.Month()))}
}

func dateKey(year, month, day int) string { return fmt.Sprintf("d%04d-%02d-%02d", year, month, day) }
func monthKey(year, month int) string     { return fmt.Sprintf("m%04d-%02d", year, month) }

func (r *reader) addDate(year, month, day, from, to, core int) {
	if month >= 1 && month <= monthsInYear && day >= 1 && day <= longestMonth {
		r.add(dateKey(year, month, day), from, to, core)
	}
}

// addMonth records a month that is named without a day.
func (r *reader) addMonth(year, month, from, to, core int) {
	r.add(monthKey(year, month), from, to, core)
	r.months = append(r.months, r.found[len(r.found)-1])
}

func (r *reader) date(i int) {
	if token, next := r.Tokens[i], i+1; token.Kind == Word {
		for _, month := range monthsByName[token.Text] {
			r.namedMonth(month, i, next)
		}
		if token.Text[0] >= utf8.RuneSelf && r.At(next).Kind == Word {
			for _, month := range monthsByName[token.Text+r.Tokens[next].Text] {
				r.namedMonth(month, i, next+1)
			}
		}
		if r.in(i, monthNumbers) && r.small(next) > 0 {
			r.namedMonth(r.small(next), i, next+1)
		}
	}
	if r.small(i) >= 0 {
		r.markedDate(i)
		r.numericDate(i)
	}
}

// year returns the year that a token can be, or 0.
func (t Tokens) year(i int) int {
	if year := t.small(i); year >= firstYear && year < endOfYears && !t.continued(i) && !t.continues(i) {
		return year
	}
	return 0
}

// day returns the day of the month that a token can be, or 0.
func (t Tokens) day(i int) int {
	day, mark := t.small(i), i+1
	if day < 1 || day > longestMonth || t.length(i) > dayDigits {
		return 0
	}
	inNumber := t.continues(i) || t.continued(i) && t.length(mark+1) != yearDigits // but "March 9,2026"
	inTime := t.afterColon(i) || t.afterColon(mark+1)
	if inNumber || inTime {
		return 0
	}
	return day
}

// skip returns the first token from i on, in a direction, that is more than filler within a date.
func (t Tokens) skip(i, step int) int {
	for n := 0; n < maxFillers && t.in(i, dateFillers); n++ {
		i += step
	}
	return i
}

// sameCell reports whether no cell starts after token from, up to token to.
func (t Tokens) sameCell(from, to int) bool {
	for i := from + 1; i <= to; i++ {
		if !t.follows(i) {
			return false
		}
	}
	return true
}

// namedMonth reads the dates around the name of a month. The day may stand in a box of its own, as
// on a calendar leaf, but one in the same cell comes first.
func (r *reader) namedMonth(month, from, to int) {
	before, after := r.skip(from-1, -1), r.skip(to, 1)
	dayBefore, dayAfter := r.day(before) > 0, r.day(after) > 0
	nearBefore, nearAfter := dayBefore && r.sameCell(before, from), dayAfter && r.sameCell(to-1, after)
	if nearBefore || dayBefore && !nearAfter {
		r.withYear(month, before, before, to)
		if first := r.rangeStart(before); first >= 0 { // "9–12 March"
			r.addDate(0, month, r.day(first), first, first+1, first)
		}
	}
	if nearAfter || dayAfter && !nearBefore {
		if year := r.year(before); year > 0 && r.sameCell(before, from) && r.year(r.skip(after+1, 1)) == 0 { // "2026. március 9."
			r.addDate(year, month, r.day(after), before, after+1, after)
		}
		r.withYear(month, after, from, after+1)
		if last := r.skip(after+1, 1); r.day(last) > 0 && r.is(last-1, "-") && r.sameCell(after, last) { // "March 9–12"
			r.withYear(month, last, last, last+1)
		}
	}
	if !nearBefore && !nearAfter {
		year := r.year(after)
		if short := r.small(after); r.is(after-1, "'") && short >= 0 && short < century {
			year = thisCentury + short
		}
		if year > 0 {
			to = after + 1
		}
		r.addMonth(year, month, from, to, from)
	}
}

func (t Tokens) rangeStart(last int) int {
	first := t.skip(last-1, -1)
	if t.in(first, dayRanges) {
		first = t.skip(first-1, -1)
	} else if !t.is(last-1, "-") {
		return -1
	}
	if t.day(first) == 0 || !t.sameCell(first, last) {
		return -1
	}
	return first
}

// withYear records a day and month that end before token to. A year in the same cell is part of
// the date, so that a wrong one is not overlooked.
func (r *reader) withYear(month, day, from, to int) {
	next := r.skip(to, 1)
	year := r.year(next)
	if year > 0 {
		r.addDate(year, month, r.day(day), from, next+1, day)
	}
	if year == 0 || !r.sameCell(to-1, next) {
		r.addDate(0, month, r.day(day), from, to, day)
	}
}

// markedDate reads 2026年3月9日 and 2026년 3월 9일, from the number of the month.
func (r *reader) markedDate(month int) {
	yearMark, monthMark := month-1, month+1
	if !r.in(monthMark, monthMarks) {
		return
	}
	year, from := 0, month
	if r.in(yearMark, yearMarks) && r.small(yearMark-1) > 0 {
		from = yearMark - 1
		era, _ := r.wordBefore(from, eras)
		year = era + r.small(from)
	}
	day := monthMark + 1
	if dayMark := day + 1; r.in(dayMark, dayMarks) {
		r.addDate(year, r.small(month), r.small(day), from, dayMark+1, day)
	} else {
		r.addMonth(year, r.small(month), from, monthMark+1, month)
	}
}

// links reports whether a token is a mark between two parts of a date. Only a slash may have a space
// before it, and a dash has none after it either.
func (t Tokens) links(i int, mark string) bool {
	if !t.is(i, mark) || t.small(i-1) < 0 || t.small(i+1) < 0 || !t.sameCell(i-1, i+1) {
		return false
	}
	return mark == "/" || t.touches(i) && (mark == "." || t.touches(i+1))
}

// numericDate reads 2026-03-09, 09.03.2026, 3/9/26 and 3/9.
func (r *reader) numericDate(first int) {
	const step = 2 // from one part to the next, over a mark
	mark, second, third := r.At(first+1).Text, first+step, first+step+step
	if !r.is(first+1, "- / .") || !r.links(first+1, mark) {
		return
	}
	if r.links(first-1, mark) && r.touches(first) && r.year(first) == 0 {
		return // it is the middle of another
	}
	a, b, c, whole := r.small(first), r.small(second), r.small(third), r.links(second+1, mark)
	if r.length(first) == yearDigits {
		if whole {
			r.addDate(a, b, c, first, third+1, third)
		} else if b <= monthsInYear {
			r.add(monthKey(a, b), first, second+1, second)
		}
		return
	}
	year, to := 0, second+1
	dotted := mark == "." && r.is(second+1, ".") // "9.3." is a date, and has its day first
	padded := r.length(first) == dayDigits && r.length(second) == dayDigits
	switch {
	case whole && r.length(third) == yearDigits:
		year, to = c, third+1
	case whole && r.length(third) == shortYearDigits && r.touches(third):
		year, to = thisCentury+c, third+1
		r.addDate(year-century, b, a, first, to, first)
	case b >= firstYear:
		r.add(monthKey(b, a), first, to, first)
		return
	case mark == "." && !dotted && !padded:
		return
	}
	if b > monthsInYear || a <= monthsInYear && r.style.MonthFirst && !dotted {
		r.addDate(year, a, b, first, to, first)
	} else {
		r.addDate(year, b, a, first, to, first)
	}
}

// calendarDays reads the days of a calendar: numbers that stand alone, after a month and its year,
// and count up through the whole month.
func (r *reader) calendarDays() {
	const maxCalendars, maxTokens = 24, 4000 // two years of months, each full of events
	for _, month := range r.months[:min(len(r.months), maxCalendars)] {
		if strings.HasPrefix(month.Key, "m0000") {
			continue
		}
		var days []int
		for i := month.To; i < min(len(r.Tokens), month.To+maxTokens); i++ {
			if r.day(i) == len(days)+1 && !r.follows(i) && !r.follows(i+1) {
				days = append(days, i)
			}
		}
		if len(days) < shortestMonth {
			continue
		}
		for n, i := range days {
			r.addLoose(fmt.Sprintf("d%s-%02d", month.Key[1:], n+1), i, i+1, i)
		}
	}
}
