package fidelity

import "slices"

// option is an occurrence that could stand for a value. A lower rank is a better one.
type option struct {
	at   *occurrence
	rank int
	// shared options are not used up.
	shared bool
}

// The ranks of options.
const (
	inSlot = iota
	inHome
	inOtherInstance
	unplaced // a value that belongs to no record may be anywhere
	open     // the layout does not say which record it stands with
	lastResort
)

// maxOptions bounds the options of one value, beyond those that other values with its term may take.
const maxOptions = 32

// maxMoves bounds the values that are moved to other places to make room for one.
const maxMoves = 64

// verdicts is a search in which every value has been given its occurrence, or none.
type verdicts struct {
	// drawn has the paths of the values that charts show.
	drawn map[string]bool
	*search
	layouts map[*collection]*layout
	chosen  map[*value]option
	// claims gives the value that has used up a token.
	claims  map[int]*value
	options map[*value][]option
	// passed counts, for a term, the first occurrences that are known to be taken.
	passed map[*term]int
	// These are built when they are first needed.
	clues  *clues
	pairs  []labelled
	absent *absence
}

func judge(s *search) *verdicts {
	j := &verdicts{search: s, layouts: map[*collection]*layout{}, chosen: map[*value]option{},
		claims: map[int]*value{}, options: map[*value][]option{}, passed: map[*term]int{}}
	for _, c := range s.data.collections {
		j.layOut(c)
	}
	// Inner records choose before outer ones, and at each rank all values before any at the next.
	var values []*value
	for _, c := range slices.Backward(s.data.collections) {
		for _, r := range c.records {
			for _, v := range r.values {
				if !v.name {
					values, j.options[v] = append(values, v), append(j.options[v], j.layouts[c].optionsFor(v)...)
				}
			}
		}
	}
	values = append(values, s.data.top.values...)
	// Optional values get only what the required ones leave.
	required := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v.optional })
	j.assign(required)
	j.forUnfound(required, j.takeBack)
	j.forUnfound(required, j.takeWordsForZero)
	j.assign(slices.DeleteFunc(values, func(v *value) bool { return !v.optional }))
	j.shareDays()
	return j
}

func (j *verdicts) isFound(v *value) bool {
	return j.chosen[v].at != nil || v != nil && j.drawn[v.path]
}

// credit counts the values that charts draw as shown. Where most of a field is written out, the rest must be too.
func (j *verdicts) credit(drawn map[string]bool) {
	written := map[*field]int{}
	for _, v := range j.data.values {
		written[v.field] += count(j.chosen[v].at != nil)
	}
	j.drawn = map[string]bool{}
	for _, v := range j.data.values {
		isMoment := v.term.kind != numberKind // an axis labels some of those, or most
		if drawn[v.path] && (isMoment || 2*written[v.field] <= len(v.field.values)) {
			j.drawn[v.path] = true
		}
	}
}

func (j *verdicts) forUnfound(values []*value, try func(*value)) {
	for _, v := range values {
		if !j.isFound(v) {
			try(v)
		}
	}
}

func (j *verdicts) assign(values []*value) {
	for rank := inSlot; rank <= lastResort; rank++ {
		for _, v := range values {
			if j.isFound(v) {
				continue
			}
			if l := j.layouts[v.record.collection]; l == nil && rank == unplaced {
				j.options[v] = append(j.options[v], j.optionsAnywhere(v)...)
			} else if l != nil && rank == open {
				j.options[v] = append(j.options[v], j.openOptions(l, v)...)
			}
			j.take(v, rank, map[int]bool{})
		}
	}
}

// layOut reads a collection by its key, or by its order if that is only a number which leaves doubts.
func (j *verdicts) layOut(c *collection) {
	l := j.bestLayout(c, j.layouts[c.parent])
	j.layouts[c] = l
	if j.pins.collections[c] {
		return // their order has been used already
	}
	if l.key == nil || l.key.values[0].term.kind != numberKind || len(l.holders) == len(c.records) && l.doubts() == 0 {
		return
	}
	if places := j.inSequence(c); places != nil {
		j.layouts[c] = j.newLayout(c, nil, nil)
		for v, at := range places {
			j.options[v] = []option{{at: at, rank: inSlot}}
		}
	}
}

// take gives a value its best option up to a rank. If another value has that, the other moves to
// one that is as good for it.
func (j *verdicts) take(v *value, rank int, visited map[int]bool) bool {
	for _, moving := range []bool{false, true} {
		for _, o := range j.options[v] {
			holder := j.claims[o.at.core]
			switch {
			case o.rank > rank || visited[o.at.core]:
			case o.shared:
				j.chosen[v] = o
				return true
			case holder == nil || moving && len(visited) < maxMoves:
				visited[o.at.core] = true
				if holder == nil || j.take(holder, j.chosen[holder].rank, visited) {
					j.chosen[v], j.claims[o.at.core] = o, v
					return true
				}
			}
		}
	}
	return false
}

// takeBack gives a value its own place where one of another list holds it and can do with a lesser
// one, as the airport of a layover can, which the flights before and after it name too. A name by
// which one list refers to another is enough once, where the page joins the two.
func (j *verdicts) takeBack(v *value) {
	for _, o := range j.options[v] {
		holder := j.claims[o.at.core]
		if holder == nil || holder.record.collection == v.record.collection || o.rank > inHome {
			continue
		}
		if j.take(holder, inOtherInstance, map[int]bool{o.at.core: true}) {
			j.chosen[v], j.claims[o.at.core] = o, v
			return
		}
		if v.term.worded() && (j.tellsApart(v) || j.tellsApart(holder)) {
			j.chosen[v] = option{o.at, o.rank, true}
			return
		}
	}
}

// tellsApart reports whether a value is a name in a list of records: each has another in that field.
func (j *verdicts) tellsApart(v *value) bool {
	l := j.layouts[v.record.collection]
	return l != nil && len(l.collection.records) > 1 && l.names[v.term]
}
