package derive

import (
	"fmt"
	"math"
	"slices"
)

// term sums a measure up over a set of records.
type term struct {
	measure   *measure
	aggregate *aggregate
	// by, if set, first sums up each of its groups, or with averaged takes each one's mean.
	by       *Dimension
	averaged bool
	// weight is that of a weighted mean.
	weight *measure
}

// aggregate is a way to make one number of several.
type aggregate struct {
	// phrase has a place for what is summed up, and working is the kind of word that would name it.
	phrase, working string
	// cost is that over records, and groupCost that over groups.
	cost, groupCost float64
	of              func(*summary) float64
	// inTime is set if the order matters, ratio if the result has no unit, and directed if its sign says which way things went.
	inTime, ratio, directed bool
}

var never = math.Inf(1)

var (
	total    = &aggregate{phrase: "the sum of %s", working: "sum", groupCost: never, of: func(s *summary) float64 { return s.sum }}
	mean     = &aggregate{phrase: "the mean of %s", working: "mean", cost: 2, groupCost: 3, of: func(s *summary) float64 { return s.sum / s.n }}
	greatest = &aggregate{phrase: "the greatest of %s", working: "greatest", cost: 3, groupCost: 4, of: func(s *summary) float64 { return s.max }}
	least    = &aggregate{phrase: "the least of %s", working: "least", cost: 3.5, groupCost: 5, of: func(s *summary) float64 { return s.min }}
	latest   = &aggregate{phrase: "the last of %s", working: "last", cost: 3.5, groupCost: 4, inTime: true, of: func(s *summary) float64 { return s.last }}
	// distinct counts groups, and anyOne is one that nothing names.
	distinct = &aggregate{phrase: "the number of %s", working: "count", cost: never, groupCost: 1.5, of: func(s *summary) float64 { return s.n }}
	anyOne   = &aggregate{phrase: "one of %s", cost: 3, groupCost: 5}
	weighted = &aggregate{phrase: "the mean of %s", working: "mean", cost: 4}
	perDay   = &aggregate{phrase: "the sum for each day of %s", working: "mean", cost: 5.5}
	median   = &aggregate{phrase: "the median of %s", working: "median", cost: 5, groupCost: 8}
	lead     = &aggregate{phrase: "the lead of the greatest of %s over the next", cost: 4, groupCost: 5}
	leading  = &aggregate{phrase: "the sum of the greatest of %s", groupCost: 1}

	aggregates = []*aggregate{total, mean, greatest, least, latest, distinct, anyOne, median, lead,
		{phrase: "the first of %s", working: "first", cost: 5, groupCost: 6, inTime: true, of: func(s *summary) float64 { return s.first }},
		{phrase: "the last but one of %s", cost: 7, groupCost: 7, inTime: true, of: func(s *summary) float64 { return s.penultimate }},
		{phrase: "the range of %s", working: "range", cost: 6, groupCost: 7, of: func(s *summary) float64 { return s.max - s.min }},
		{phrase: "the greatest share of %s", working: "greatest", cost: 6, groupCost: 6, ratio: true, of: func(s *summary) float64 { return s.max / s.sum }},
		{phrase: "the standard deviation of %s", working: "range", cost: 9, groupCost: never, of: func(s *summary) float64 { return s.deviation() }},
		{phrase: "the change from the first to the last of %s", working: "change", cost: 5, groupCost: 5, inTime: true, directed: true,
			of: func(s *summary) float64 { return s.last - s.first }},
		{phrase: "the growth from the first to the last of %s", working: "change", cost: 4, groupCost: 4, inTime: true, ratio: true, directed: true,
			of: func(s *summary) float64 { return s.last/s.first - 1 }},
		{phrase: "the last change of %s", working: "change", cost: 5.5, groupCost: 5.5, inTime: true, directed: true,
			of: func(s *summary) float64 { return s.last - s.penultimate }},
		{phrase: "the last growth of %s", working: "change", cost: 4.5, groupCost: 4.5, inTime: true, ratio: true, directed: true,
			of: func(s *summary) float64 { return s.last/s.penultimate - 1 }},
		{phrase: "the compound growth of %s", working: "change", cost: 9, groupCost: 9, inTime: true, ratio: true, directed: true,
			of: func(s *summary) float64 { return math.Pow(s.last/s.first, 1/(s.n-1)) - 1 }},
	}
)

// summary is what the aggregates need to know of some numbers.
type summary struct {
	n, sum, squares, min, max float64
	first, penultimate, last  float64
	// values are those of its own records, once they are needed.
	values []float64
}

var nothing = summary{min: math.NaN(), max: math.NaN(), first: math.NaN(), penultimate: math.NaN(), last: math.NaN()}

// add takes the next number in time.
func (s *summary) add(value float64) {
	if !isSound(value) {
		return
	}
	if s.n == 0 {
		s.min, s.max, s.first = value, value, value
	}
	s.n, s.sum, s.min, s.max = s.n+1, s.sum+value, min(s.min, value), max(s.max, value)
	s.penultimate, s.last, s.squares = s.last, value, s.squares+value*value
}

func (s *summary) deviation() float64 { return math.Sqrt((s.squares - s.sum*s.sum/s.n) / (s.n - 1)) }

type summaryKey struct {
	measure  *measure
	set      *Set
	by       *Dimension
	averaged bool
}

func (s *Solver) summarise(t *table, key summaryKey) *summary {
	if key == s.lastKey {
		return s.last
	}
	if len(key.set.rows) <= maxUncached && key.set.before == nil { // sooner done than looked up
		s.scratch = nothing
		s.each(t, key, s.scratch.add)
		s.lastKey, s.last = key, &s.scratch
		return s.last
	}
	sum := s.summaries[key]
	if sum == nil {
		if len(s.summaries) > maxSummaries {
			clear(s.summaries)
		}
		sum = new(nothing)
		if key.set.before != nil {
			before := key
			before.set = key.set.before
			*sum = *s.summarise(t, before)
			sum.values = nil
		}
		s.each(t, key, sum.add)
		s.summaries[key] = sum
	}
	s.lastKey, s.last = key, sum
	return sum
}

const (
	maxSummaries = 60_000 // bounds the memory that a page takes
	maxUncached  = 12     // records of a set whose summary is not kept
)

// each gives the numbers of a set's own records, or of their groups, in the order of time.
func (s *Solver) each(t *table, key summaryKey, take func(float64)) {
	s.visited += len(key.set.rows)
	if key.by == nil {
		for _, row := range s.inTime(t, key.set) {
			take(key.measure.at(row))
		}
		return
	}
	s.groups = append(s.groups[:0], make([][2]float64, len(key.by.groups))...)
	s.visited += len(s.groups)
	for _, row := range key.set.rows {
		if g, value := key.by.of[row], key.measure.at(row); g >= 0 && isSound(value) {
			s.groups[g] = [2]float64{s.groups[g][0] + value, s.groups[g][1] + 1}
		}
	}
	for _, group := range s.groups {
		if key.averaged && group[1] > 0 {
			take(group[0] / group[1])
		} else if group[1] > 0 {
			take(group[0])
		}
	}
}

// ordered returns the numbers that a summary is of, from the least on.
func (s *Solver) ordered(t *table, key summaryKey) []float64 {
	sum := s.summarise(t, key)
	if sum.values == nil {
		s.each(t, key, func(value float64) { sum.values = append(sum.values, value) })
		sum.values = slices.DeleteFunc(sum.values, func(value float64) bool { return !isSound(value) })
		slices.Sort(sum.values)
		s.visited += len(sum.values) * int(choiceBits(len(sum.values)))
	}
	return sum.values
}

func (s *Solver) inTime(t *table, set *Set) []int32 {
	if len(t.timelines) == 0 || len(set.rows) == 1 {
		return set.rows
	}
	if s.timed[set] == nil {
		s.timed[set] = slices.SortedFunc(slices.Values(set.rows), func(a, b int32) int { return int(t.rank[a] - t.rank[b]) })
	}
	return s.timed[set]
}

// value works a term out over a set. Leaders is how many the page says that it takes of the greatest.
func (s *Solver) value(t *table, x term, set *Set, leaders int) float64 {
	if x.aggregate == total && set.before == nil {
		if x.measure == ones || set.size == 0 {
			return float64(set.size)
		} else if set.size == 1 {
			return x.measure.at(set.rows[0])
		}
	}
	key := summaryKey{x.measure, set, x.by, x.averaged}
	sum := s.summarise(t, key)
	switch x.aggregate {
	case weighted:
		weights := s.summarise(t, summaryKey{measure: x.weight, set: set}).sum
		return s.summarise(t, summaryKey{measure: s.combine(x.measure, times, x.weight), set: set}).sum / weights
	case perDay:
		return sum.sum / t.timelines[0].days(set)
	case leading:
		values, top := s.ordered(t, key), 0.0
		for _, value := range values[max(len(values)-leaders, 0):] {
			top += value
		}
		return top
	case lead:
		if values := s.ordered(t, key); len(values) > 1 {
			return values[len(values)-1] - values[len(values)-2]
		}
		return math.NaN()
	case median:
		if values := s.ordered(t, key); len(values) > 0 {
			return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
		}
		return math.NaN()
	}
	if sum.n == 0 && x.aggregate != distinct && (x.measure != ones || x.by != nil) {
		return math.NaN()
	}
	return x.aggregate.of(sum)
}

func (x term) phrase(list string, single bool) string {
	what := x.measure.String()
	switch {
	case x.aggregate == distinct:
		return "the number of different values of " + x.by.name
	case x.measure == ones && x.by == nil && x.aggregate == total:
		return "the number of " + list
	case x.measure == ones && x.by == nil:
		what = list
	case x.measure == ones:
		what = "the numbers of " + list + " by " + x.by.name
	case x.averaged:
		what = "the means of " + what + " by " + x.by.name
	case x.by != nil:
		what = "the sums of " + what + " by " + x.by.name
	case x.weight != nil:
		what += ", weighted by " + x.weight.String()
	case single:
		return what
	}
	return fmt.Sprintf(x.aggregate.phrase, what)
}
