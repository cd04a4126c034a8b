package derive

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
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
	otherZoneCost = 1.0
	maxEpochYears = 20
	maxZones      = 3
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
	case zone > 0 || len(l.words) == 0 || len(v.Text) > maxCodeLength:
		return false
	case !v.Numeric:
		return l.readMonth(row, v.Text)
	}
	n := int(v.Number)
	switch key := l.words[len(l.words)-1]; {
	case len(l.words) > 1 || float64(n) != v.Number:
		return false
	case period(key) == yearly && n > anyYear/2:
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

// Stretch is a time that a page names. It runs from one moment through another, each as exact as it is written.
type Stretch struct {
	From, To account.Moment
	// Week is a week's number in the year, or 0.
	Week int
}

// Months returns the stretch of the nth quarter or half of any year, or of the nth week, by the mark before its number.
func Months(mark string, n int) (Stretch, bool) {
	s := Stretch{From: account.Moment{Year: -1, Month: -1, Day: -1, Hour: -1, Minute: -1, Weekday: -1}}
	s.To = s.From
	for _, length := range hint.Meanings(hint.PeriodMark, mark) {
		if months := map[period]int{quarterly: monthsInQuarter, halves: monthsInHalf}[period(length)]; months > 0 {
			s.From.Month, s.To.Month = (n-1)*months+1, n*months
			return s, n >= 1 && s.To.Month <= monthsPerYear
		}
		s.Week = n
	}
	return s, s.Week > 0
}

// ordinal gives a number that grows with the parts of a moment that a pattern has.
func ordinal(m, pattern account.Moment) (n int) {
	const base = 100 // more than any part but the year
	weekday := (int(m.Weekday) + daysPerWeek - 1) % daysPerWeek
	for _, part := range [][2]int{{m.Year, pattern.Year}, {m.Month, pattern.Month}, {m.Day, pattern.Day}, {weekday, int(pattern.Weekday)}, {m.Hour, pattern.Hour}, {m.Minute, pattern.Minute}} {
		if part[1] >= 0 {
			n = n*base + part[0]
		}
	}
	return n
}

func (s Stretch) holds(t time.Time) bool {
	if _, week := t.ISOWeek(); s.Week > 0 {
		return week == s.Week
	}
	year, month, day := t.Date()
	at := ordinal(account.Moment{Year: year, Month: int(month), Day: day, Hour: t.Hour(), Minute: t.Minute(), Weekday: t.Weekday()}, s.From)
	from, to := ordinal(s.From, s.From), ordinal(s.To, s.From)
	if from > to { // over midnight, or over the end of a week or a year
		return at >= from || at <= to
	}
	return from <= at && at <= to
}

func (l *timeline) fits(s Stretch) bool {
	needsDay := s.From.Day >= 0 || s.From.Weekday >= 0 || s.Week > 0
	lacksDate := needsDay && !l.hasDay || s.From.Month >= 0 && !l.hasMonth
	return !lacksDate && (s.From.Hour < 0 || l.hasClock) && (s.From.Year < 0 || l.hasYear || s.From.Month >= 0)
}

// During returns the records that lie in a stretch of time, by each of their moments. There may be none.
func (s *Solver) During(stretch Stretch, name string) (parts []Part) {
	if known, found := s.stretches[stretch]; found {
		return known
	}
	for _, t := range s.tables {
		for n, l := range t.timelines {
			if t.size > 1 && l.fits(stretch) {
				parts = append(parts, Part{Dimension: l.spans, Set: s.within(l, stretch), Name: name, Cost: l.cost + choiceBits(n+1)})
			}
		}
	}
	s.stretches[stretch] = parts
	return parts
}

func (s *Solver) within(l *timeline, stretch Stretch) *Set {
	if !l.hasYear {
		stretch.From.Year = -1
	}
	if stretch.From.Minute == 0 && stretch.To.Minute == 0 && stretch.From.Hour == stretch.To.Hour { // "14:00" is that hour
		stretch.From.Minute = -1
	}
	if l.by(daily) != nil && stretch.From == stretch.To && stretch.From.Day > 0 && stretch.From.Hour < 0 {
		return l.onDay(stretch.From)
	}
	s.visited += len(l.times)
	return setWhere(len(l.times), func(row int) bool { return !l.times[row].IsZero() && stretch.holds(l.times[row]) })
}

// onDay looks a date up, so that a column of dates takes linear time.
func (l *timeline) onDay(day account.Moment) *Set {
	days, sets := l.by(daily), []*Set{}
	for year := max(l.firstYear, day.Year); year <= l.lastYear && (day.Year < 0 || year == day.Year); year++ {
		if g, found := slices.BinarySearch(days.names, fmt.Sprintf("%04d-%02d-%02d", year, day.Month, day.Day)); found {
			sets = append(sets, days.groups[g])
		}
	}
	return either(sets...)
}

// Steps fills in the parts that are not known, if those that are lie in periods that follow each other.
// A period may have no records. It returns nil if they do not.
func Steps(known []Part) []Part {
	has := func(p Part) bool { return p.Set != nil && p.size > 0 && p.Dimension.line != nil }
	from, to := slices.IndexFunc(known, has), len(known)-1
	for to > from && !has(known[to]) {
		to--
	}
	if from < 0 || to == from {
		return nil
	}
	l := known[from].Dimension.line
	start, end := l.earliest(known[from].Set), l.earliest(known[to].Set)
	for _, length := range []period{hourly, daily, weekly, monthly, quarterly, yearly} {
		for _, way := range []int{1, -1} {
			if d := l.by(length); d != nil && after(length, startOf(length, start), way*(to-from)).Equal(startOf(length, end)) {
				return d.steps(start, -from, len(known)-from, way)
			}
		}
	}
	return nil
}

func (l *timeline) earliest(set *Set) time.Time {
	return l.times[slices.MinFunc(set.rows, func(a, b int32) int { return l.times[a].Compare(l.times[b]) })]
}

func after(length period, t time.Time, n int) time.Time {
	if length == hourly {
		return t.Add(time.Duration(n) * time.Hour)
	}
	months := map[period]int{yearly: monthsPerYear, quarterly: monthsInQuarter, monthly: 1}[length]
	return t.AddDate(0, n*months, n*map[period]int{weekly: daysPerWeek, daily: 1}[length])
}

// steps returns the periods from some number after the one of a moment, up to another number.
func (d *Dimension) steps(t time.Time, from, to, way int) (parts []Part) {
	byStart := map[int64]int{}
	for g, set := range d.groups {
		byStart[startOf(d.period, d.line.times[set.rows[0]]).Unix()] = g
	}
	for n := from; n < to; n++ {
		start := after(d.period, startOf(d.period, t), way*n)
		part := Part{Dimension: d.line.spans, Set: newSet(nil), Name: start.Format(time.DateOnly)}
		if g, found := byStart[start.Unix()]; found {
			part.Set, part.Name = d.groups[g], d.names[g]
		}
		parts = append(parts, part)
	}
	return parts
}

// Apart returns a dimension like one of time, so that two ways to read the same labels do not mix.
func (s *Solver) Apart(d *Dimension, other bool) *Dimension {
	if !other {
		return d
	}
	if s.twins[d] == nil {
		s.twins[d] = new(*d)
	}
	return s.twins[d]
}

// days is the number of days from the first record of a set through its last.
func (l *timeline) days(set *Set) float64 {
	if l.by(daily) == nil || len(set.rows) == 0 {
		return math.NaN()
	}
	to := slices.MaxFunc(set.rows, func(a, b int32) int { return l.times[a].Compare(l.times[b]) })
	return math.Round(startOf(daily, l.times[to]).Sub(startOf(daily, l.earliest(set))).Hours()/hoursPerDay) + 1
}

func formatNumber(n float64) string {
	const digits = 10 // leaves out the noise of binary arithmetic
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	if size := math.Abs(rounded); size > 1e15 {
		return strconv.FormatFloat(n, 'g', digits, 64)
	} else if size >= 1 {
		rounded = math.Round(rounded*1e4) / 1e4
	} else {
		rounded, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 4, 64), 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
