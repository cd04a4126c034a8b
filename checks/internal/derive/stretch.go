package derive

import (
	"fmt"
	"slices"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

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
	lacksClock := s.From.Hour >= 0 && !l.hasClock
	lacksYear := s.From.Year >= 0 && s.From.Month < 0 && !l.hasYear
	return !lacksDate && !lacksClock && !lacksYear
}

// During returns the records that lie in a stretch of time, by each of their moments. There may be none.
func (s *Solver) During(stretch Stretch, name string) (parts []Part) {
	if known, found := s.stretches[stretch]; found {
		parts = slices.Clone(known)
		for i := range parts {
			parts[i].Name = name
		}
		return parts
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

// WeekFrom returns the records of the seven days that start with a date, where those are more than the date's own.
func (s *Solver) WeekFrom(day account.Moment, name string) (parts []Part) {
	for _, t := range s.tables {
		for n, l := range t.timelines {
			if t.size <= 1 || l.by(daily) == nil || len(l.by(daily).groups) == len(l.by(weekly).groups) {
				continue
			}
			var days []*Set
			for i := range daysPerWeek {
				next := time.Date(max(day.Year, l.firstYear), time.Month(day.Month), day.Day+i, 0, 0, 0, 0, time.UTC)
				on := account.Moment{Year: -1, Month: int(next.Month()), Day: next.Day()}
				if day.Year >= 0 && l.hasYear {
					on.Year = next.Year()
				}
				days = append(days, l.onDay(on))
			}
			parts = append(parts, Part{Dimension: s.Apart(l.spans, true), Set: either(days...), Name: "the week of " + name, Cost: l.cost + choiceBits(n+1)})
		}
	}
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
