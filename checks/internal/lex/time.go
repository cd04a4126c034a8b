package lex

import (
	"fmt"
	"time"
)

// TimeKeys returns the keys of a time of day: with its seconds, and without.
func TimeKeys(moment time.Time) []string {
	return []string{moment.Format("t15:04:05"), moment.Format("t15:04")}
}

const (
	// clockDigits is the size of each part of 09:05:30.
	clockDigits   = 2
	hoursInDay    = 24
	hoursInHalf   = 12
	minutesInHour = 60
	halfPast      = 30
)

// half is the hour at which a half of the day starts.
type half int

const (
	unmarked half = -1
	morning  half = 0
)

var (
	halves       = lexiconOf("half")
	halvesBefore = lexiconOf("half-before")
	halfLetters  = lexiconOf("half-letter")
	namedHours   = lexiconOf("hour")
	oclock       = lexiconOf("oclock")
	hourMarks    = lexiconOf("hour-mark")
	minuteMarks  = lexiconOf("minute-mark")
	halfPasts    = lexiconOf("half-past")
	timeRanges   = lexiconOf("time-range")
)

// halfAt reads "PM", "p.m." or the like at a token, and returns where it ends.
func (t Tokens) halfAt(i int) (half, int) {
	if h, end := t.word(i, halves); end > i {
		return half(h), end
	}
	if h, end := t.word(i, halfLetters); end > i && t.touches(i) && !t.touches(end) {
		return half(h), end
	}
	return unmarked, i
}

// clock is the figures of a time.
type clock struct {
	// second is -1 if there is none.
	hour, minute, second int
	end                  int
	// bare is set for a mere number, which is a time only beside AM or PM.
	bare bool
}

func (c clock) key(h half) string {
	shown := c.hour % hoursInDay
	if h != unmarked && c.hour <= hoursInHalf {
		shown = c.hour%hoursInHalf + int(h)
	}
	if c.second >= 0 {
		return fmt.Sprintf("t%02d:%02d:%02d", shown, c.minute, c.second)
	}
	return fmt.Sprintf("t%02d:%02d", shown, c.minute)
}

// sixtieths reports whether a token can be the minutes or the seconds of a time.
func (t Tokens) sixtieths(i int) bool {
	return t.length(i) == clockDigits && t.small(i) < minutesInHour && t.follows(i)
}

func (t Tokens) clock(i int) clock {
	mark := i + 1
	minutes := mark + 1
	c := clock{hour: t.small(i), second: -1, end: minutes + 1}
	switch {
	case t.tight(mark, ": .") && t.sixtieths(minutes):
		c.minute = t.small(minutes)
		if seconds := c.end + 1; t.is(c.end, ":") && t.touches(seconds) && t.sixtieths(seconds) {
			c.second, c.end = t.small(seconds), seconds+1
		}
	case t.in(mark, oclock) && t.sixtieths(minutes):
		c.minute = t.small(minutes)
	case t.in(mark, hourMarks) && t.in(mark, durationUnits): // 2時間 is how long, and not when
		c.end, c.bare = mark, true
	case t.in(mark, hourMarks) && t.in(minutes+1, minuteMarks) && t.small(minutes) >= 0:
		c.minute, c.end = t.small(minutes), c.end+1
	case t.in(mark, hourMarks) && t.in(mark+1, halfPasts):
		c.minute = halfPast
	case (t.in(mark, oclock) || t.in(mark, hourMarks)) && t.follows(mark):
		c.end = mark + 1
	default:
		c.end, c.bare = mark, true
	}
	return c
}

// afterColon reports whether a token is a later part of a time, as 30 is in 9:30.
func (t Tokens) afterColon(i int) bool { return t.is(i-1, ":") && t.between(i-1) && t.touches(i) }

func (t Tokens) isHour(i int) bool {
	fits := t.digits(i) && t.length(i) <= clockDigits && t.small(i) <= hoursInDay
	return fits && !t.continues(i) && !t.afterColon(i)
}

func (r *reader) time(i int) {
	if named, end := r.word(i, namedHours); end > i {
		r.add(clock{hour: named, second: -1}.key(unmarked), i, end, i)
	}
	if !r.isHour(i) {
		return
	}
	c := r.clock(i)
	h, from, to := r.halfAround(i, c.end)
	if !c.bare || h != unmarked {
		r.add(c.key(h), from, to, i)
	}
	// In "1:00–2:30 PM" the first time takes its half of the day from the second.
	if h == unmarked && r.in(c.end, timeRanges) && r.small(c.end+1) >= 0 {
		if later, _ := r.halfAt(r.clock(c.end + 1).end); later != unmarked {
			r.add(c.key(later), from, to, i)
			if c.bare {
				r.add(c.key(morning), from, to, i)
			}
		}
	}
}

// halfAround finds the half of the day after or before the figures of a time, and returns the bounds of both.
func (t Tokens) halfAround(start, end int) (h half, from, to int) {
	h, to = t.halfAt(end)
	startsNextCell := !t.follows(end) && t.follows(to)
	if h != unmarked && !startsNextCell {
		return h, start, to
	}
	if before, from := t.wordBefore(start, halvesBefore); from < start && t.follows(start) {
		return half(before), from, end
	}
	return unmarked, start, end
}
