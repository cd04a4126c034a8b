package lex

// The units of a duration, in seconds.
const (
	minute = 60
	hour   = 60 * minute
)

var durationUnits = lexiconOf("duration")

// duration reads "2 h 15 min" as 135 minutes and as 8100 seconds, and one with days as hours too.
func (r *reader) duration(i int) {
	if r.small(i) < 0 || r.continues(i) || r.stopwatch(i) {
		return
	}
	largest, _ := r.durationPart(i)
	if largest == 0 || r.unitBefore(i) > largest {
		return
	}
	seconds, end := r.durationFrom(i)
	r.addLoose(countKey(seconds), i, end, i)
	for _, unit := range []int{minute, hour} {
		if unit <= largest && seconds%unit == 0 && seconds/unit != r.small(i) {
			r.addLoose(countKey(seconds/unit), i, end, i)
		}
	}
}

// durationFrom adds up parts in ever smaller units.
func (t Tokens) durationFrom(i int) (seconds, end int) {
	last, end := t.durationPart(i)
	seconds = t.small(i) * last
	for {
		next := end
		if t.is(next, ".") && t.touches(next) { // "2 godz. 15 min"
			next++
		}
		unit, after := t.durationPart(next)
		switch {
		case unit > 0 && unit < last && t.follows(next):
			seconds, last, end = seconds+t.small(next)*unit, unit, after
		case last == hour && t.length(end) == clockDigits && t.follows(end): // "2h15"
			return seconds + t.small(end)*minute, end + 1
		default:
			return seconds, end
		}
	}
}

// durationPart reads a number with its unit. The unit is 0 if there is none.
func (t Tokens) durationPart(i int) (unit, end int) {
	if t.small(i) < 0 || !t.follows(i+1) {
		return 0, i
	}
	return t.word(i+1, durationUnits)
}

// unitBefore returns the unit of the part of a duration that ends just before a token, or 0.
func (t Tokens) unitBefore(i int) int {
	if unit, start := t.wordBefore(i, durationUnits); t.follows(i) && t.digits(start-1) {
		return unit
	}
	return 0
}

// stopwatch reads "3:45" as 225 of its smaller unit, and "1:03:45" likewise.
func (r *reader) stopwatch(i int) bool {
	colon := i + 1
	part := colon + 1
	if !r.is(colon, ":") || !r.touches(part) || r.length(part) != clockDigits || r.is(i-1, ":") {
		return false
	}
	total := r.small(i)*minute + r.small(part)
	if colon = part + 1; r.is(colon, ":") && r.small(colon+1) >= 0 {
		part = colon + 1
		total = total*minute + r.small(part)
	}
	r.addLoose(countKey(total), i, part+1, i)
	return true
}
