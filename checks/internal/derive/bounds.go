package derive

import (
	"cmp"
	"math"
	"slices"
)

// Bounds are a range of numbers that a page names, such as "over 3.5" or "10–20". An open end is infinite.
type Bounds struct {
	Low, High float64
	// Factors take a number as it is written to those that the data may hold.
	Factors []float64
}

// boundedCost is that of taking bounds to be about some measure.
const boundedCost = 2.0

// Between returns the records within some bounds, by each measure and with each way to count the ends.
// The parts of two calls have the same Dimension if they were found in the same way.
func (s *Solver) Between(b Bounds, name string) (parts []Part) {
	for _, t := range s.tables {
		if t.size <= 1 || t.keys != nil {
			continue
		}
		for _, m := range first(slices.Concat(s.learntMeasures[t], t.measures), maxBounded) {
			scale := s.traitOf(m).factor
			if len(m.units) > 0 && len(b.Factors) > 0 {
				scale = m.units[0].Size / b.Factors[0]
			}
			for ends := range endings {
				s.visited += t.size
				set := setWhere(t.size, func(row int) bool { return b.holds(m.at(int32(row))*scale, ends) })
				parts = append(parts, Part{Dimension: s.boundedBy(t, m, ends), Set: set, Name: name, Cost: boundedCost + choiceBits(len(t.measures)) + m.cost})
			}
		}
	}
	return parts
}

// A range may have both its ends, or lack the higher or the lower.
const (
	bothEnds = iota
	lowEnd
	highEnd
	endings // the number of those
)

// byRank takes the place of an ending for the records that lead or end a table.
const byRank = endings

func (b Bounds) holds(n float64, ends int) bool {
	if ends == bothEnds && !math.IsInf(b.Low, 0) && !math.IsInf(b.High, 0) && b.High == math.Trunc(b.High) {
		n = math.Floor(n) // "0–30" and "31–60" leave no gap
	}
	switch ends {
	case lowEnd:
		return b.Low <= n && n < b.High
	case highEnd:
		return b.Low < n && n <= b.High
	}
	return b.Low <= n && n <= b.High
}

type bounding struct {
	measure *measure
	ends    int
}

func (s *Solver) boundedBy(t *table, m *measure, ends int) *Dimension {
	key := bounding{m, ends}
	if s.boundings[key] == nil {
		s.boundings[key] = &Dimension{table: t, name: m.String(), words: m.words}
	}
	return s.boundings[key]
}

// Extremes returns the n records that lead or end a table, in time and by each measure.
func (s *Solver) Extremes(n int, name string) (parts []Part) {
	for _, t := range s.tables {
		if t.size <= n || t.keys != nil {
			continue
		}
		add := func(dim *Dimension, cost float64, size func(row int32) float64) {
			s.visited += t.size
			rows := slices.DeleteFunc(slices.Clone(t.all.rows), func(row int32) bool { return math.IsNaN(size(row)) })
			slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(size(a), size(b)) })
			for _, end := range [][]int32{rows[max(len(rows)-n, 0):], first(rows, n)} {
				parts = append(parts, Part{Dimension: dim, Set: newSet(slices.Sorted(slices.Values(end))), Name: name, Cost: cost})
				cost++
			}
		}
		add(t.itself, 1, func(row int32) float64 { return float64(t.rank[row]) })
		for _, m := range first(slices.Concat(s.learntMeasures[t], t.measures), maxRanked) {
			add(s.boundedBy(t, m, byRank), choiceBits(len(t.measures)), m.at)
		}
	}
	return parts
}
