package derive

import "slices"

// Set is some records of a table.
type Set struct {
	// rows are in order. A running set has those of before as well, and so need not list them again.
	rows   []int32
	before *Set
	size   int
}

func newSet(rows []int32) *Set { return &Set{rows: rows, size: len(rows)} }

// Size is the number of records.
func (s *Set) Size() int { return s.size }

func setWhere(size int, test func(row int) bool) *Set {
	var rows []int32
	for row := range size {
		if test(row) {
			rows = append(rows, int32(row))
		}
	}
	return newSet(rows)
}

func (s *Set) has(row int32) bool {
	_, found := slices.BinarySearch(s.rows, row)
	return found
}

// both returns the records that two sets share. That is the first itself if it has no others.
func (s *Solver) both(a, b *Set) *Set {
	if a == b {
		return a
	}
	if len(a.rows) == 1 && a.before == nil && b.has(a.rows[0]) {
		return a
	}
	key := [2]*Set{a, b}
	if shared := s.shared[key]; shared != nil {
		return shared
	}
	small, large := a, b
	if len(b.rows) < len(a.rows) {
		small, large = b, a
	}
	s.visited += len(small.rows)
	shared := newSet(slices.DeleteFunc(slices.Clone(small.rows), func(row int32) bool { return !large.has(row) }))
	if a.before != nil {
		shared.before = s.both(a.before, b)
		shared.size += shared.before.size
	}
	if shared.size == a.size {
		shared = a
	} else if shared.size == b.size && shared.before == nil {
		shared = b
	}
	s.shared[key] = shared
	return shared
}

func either(sets ...*Set) *Set {
	if len(sets) == 1 {
		return sets[0]
	}
	var rows []int32
	for _, set := range sets {
		rows = append(rows, set.rows...)
	}
	slices.Sort(rows)
	return newSet(slices.Compact(rows))
}

func (t *table) without(set *Set) *Set {
	return setWhere(t.size, func(row int) bool { return !set.has(int32(row)) })
}

// running returns, for each of some sets, its records with those of all before it.
func running(sets []*Set) []*Set {
	all := make([]*Set, len(sets))
	for i, set := range sets {
		all[i] = &Set{rows: set.rows, size: set.size}
		if i > 0 {
			all[i].before, all[i].size = all[i-1], set.size+all[i-1].size
		}
	}
	return all
}
