package derive

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// timeline places the records of a table in time, by one field and in one zone.
type timeline struct {
	table *table
	field *account.Field
	name  string
	words []string
	// times has the zero time for a record without one. Seconds is nil if it has no more than a month.
	times   []time.Time
	seconds []float64
	latest  float64

	hasYear, hasMonth, hasDay, hasClock bool
	firstYear, lastYear                 int
	cost                                float64
	dimensions                          map[period]*Dimension
	// spans is the dimension of any other stretch of time.
	spans *Dimension
}

// period is a length of the calendar, by its name in the lists of words.
type period string

const (
	yearly    period = "year"
	halves    period = "half"
	quarterly period = "quarter"
	monthly   period = "month"
	weekly    period = "week"
	daily     period = "day"
	hourly    period = "hour"
)

const (
	timeQuantity    = "time"
	secondsPerDay   = 86400
	hoursPerDay     = 24
	daysPerWeek     = 7
	monthsPerYear   = 12
	monthsInQuarter = 3
	monthsInHalf    = 6
	// anyYear stands in for one that the data does not give.
	anyYear = 2000
	// otherZoneCost is that of a zone in which the data is not written.
	otherZoneCost   = 1.0
	maxEpochYears   = 20 // between the first and the last of some numbers that are moments
	maxZones        = 3
	minYear         = 1000 // a year is above it
	maxMomentLength = 16   // bytes of a value that is read as a month, a year or an hour
)

// timelinesOf returns one for each zone that shows a field's moments differently, or nil if it has none.
func timelinesOf(t *table, f *account.Field) (lines []*timeline) {
	for zone := range maxZones {
		l := &timeline{table: t, field: f, name: f.Pattern, words: f.Words, times: make([]time.Time, t.size), cost: bitsIf(zone > 0, otherZoneCost)}
		for row, v := range f.Values {
			if v.Path != "" && !l.read(row, v, zone) {
				return lines
			}
		}
		sameClock := func(a, b time.Time) bool { return a.Hour() == b.Hour() && a.Minute() == b.Minute() }
		if !slices.ContainsFunc(lines, func(other *timeline) bool { return slices.EqualFunc(other.times, l.times, sameClock) }) && l.finish() {
			lines = append(lines, l)
		}
	}
	return lines
}

// read takes a value as a moment. A number is one if its key says so, and a text if it names a month.
func (l *timeline) read(row int, v account.Value, zone int) bool {
	switch {
	case zone < len(v.Times):
		l.times[row] = v.Times[zone]
		l.hasYear, l.hasMonth, l.hasDay, l.hasClock = v.HasMonth, v.HasMonth, l.hasDay || v.HasDay, l.hasClock || v.HasClock
		return true
	case zone > 0 || len(l.words) == 0 || len(v.Text) > maxMomentLength:
		return false
	case !v.Numeric:
		return l.readMonth(row, v.Text)
	}
	n := int(v.Number)
	switch key := l.words[len(l.words)-1]; {
	case len(l.words) > 1 || float64(n) != v.Number:
		return false
	case period(key) == yearly && n > minYear:
		l.times[row], l.hasYear = time.Date(n, time.January, 1, 0, 0, 0, 0, time.UTC), true
	case period(key) == monthly && n >= 1 && n <= monthsPerYear:
		l.times[row], l.hasMonth = time.Date(anyYear, time.Month(n), 1, 0, 0, 0, 0, time.UTC), true
	case period(key) == hourly && n >= 0 && n < hoursPerDay:
		l.times[row], l.hasClock = time.Date(anyYear, time.January, 1, n, 0, 0, 0, time.UTC), true
	default:
		return false
	}
	return true
}

func (l *timeline) readMonth(row int, text string) bool {
	tokens := lex.Tokenize(text)
	for _, r := range tokens.Read(lex.Style{}) {
		var year, month int
		if n, _ := fmt.Sscanf(r.Key, "m%4d-%2d", &year, &month); n > 1 && r.From == 0 && r.To == len(tokens) {
			l.times[row], l.hasYear, l.hasMonth = time.Date(cmp.Or(year, anyYear), time.Month(month), 1, 0, 0, 0, 0, time.UTC), year > 0, true
			return true
		}
	}
	return false
}

// finish reports whether any record has a moment.
func (l *timeline) finish() bool {
	seconds := make([]float64, len(l.times))
	l.firstYear, l.latest = math.MaxInt32, math.Inf(-1)
	for row, t := range l.times {
		seconds[row] = math.NaN()
		if !t.IsZero() {
			seconds[row], l.latest = float64(t.Unix()), max(l.latest, float64(t.Unix()))
			l.firstYear, l.lastYear = min(l.firstYear, t.Year()), max(l.lastYear, t.Year())
		}
	}
	if l.hasDay || l.hasClock {
		l.seconds = seconds
	}
	l.spans, l.dimensions = &Dimension{table: l.table, name: l.name, line: l}, map[period]*Dimension{}
	for length, known := range map[period]bool{yearly: l.hasYear, quarterly: l.hasMonth, monthly: l.hasMonth, weekly: l.hasDay, daily: l.hasDay, hourly: l.hasClock} {
		if known && l.table.size > 1 {
			l.dimensions[length] = l.divide(length)
		}
	}
	// Long numbers that lie decades apart are codes.
	return !math.IsInf(l.latest, 0) && (l.lastYear-l.firstYear < maxEpochYears || !l.field.Values[0].Numeric || !l.hasClock)
}

func (l *timeline) by(length period) *Dimension { return l.dimensions[length] }

// startOf returns the start of the period that a moment lies in, on a clock without zones.
func startOf(length period, t time.Time) time.Time {
	year, month, day := t.Date()
	hour := 0
	switch length {
	case yearly:
		month, day = time.January, 1
	case quarterly:
		month, day = month-(month-1)%monthsInQuarter, 1
	case monthly:
		day = 1
	case weekly:
		day -= (int(t.Weekday()) + daysPerWeek - 1) % daysPerWeek
	case hourly:
		hour = t.Hour()
	}
	return time.Date(year, month, day, hour, 0, 0, 0, time.UTC)
}

func (l *timeline) divide(length period) *Dimension {
	starts, index := make([]int64, len(l.times)), map[int64]int{}
	for row, t := range l.times {
		if !t.IsZero() {
			starts[row] = startOf(length, t).Unix()
			index[starts[row]] = 0
		}
	}
	layout := cmp.Or(map[period]string{yearly: "2006", monthly: "2006-01", hourly: "15:04"}[length], time.DateOnly)
	var names []string
	for g, start := range slices.Sorted(maps.Keys(index)) {
		index[start], names = g, append(names, time.Unix(start, 0).UTC().Format(layout))
	}
	d := newDimension(l.table, string(length), nil, len(index), func(row int) int {
		if l.times[row].IsZero() {
			return -1
		}
		return index[starts[row]]
	})
	d.line, d.period, d.names = l, length, names
	return d
}

func (l *timeline) ranks() []int32 {
	rows := slices.Clone(l.table.all.rows)
	slices.SortStableFunc(rows, func(a, b int32) int { return l.times[a].Compare(l.times[b]) })
	ranks := make([]int32, len(rows))
	for rank, row := range rows {
		ranks[row] = int32(rank)
	}
	return ranks
}

// days is the number of days from the first record of a set through its last.
func (l *timeline) days(set *Set) float64 {
	if l.by(daily) == nil || len(set.rows) == 0 {
		return math.NaN()
	}
	to := slices.MaxFunc(set.rows, func(a, b int32) int { return l.times[a].Compare(l.times[b]) })
	return math.Round(startOf(daily, l.times[to]).Sub(startOf(daily, l.earliest(set))).Hours()/hoursPerDay) + 1
}
