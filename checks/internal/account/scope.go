package account

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// scope is some values, indexed to be looked for in a span.
type scope struct {
	size int
	// numbers are sorted by their amount.
	numbers, moments []*value
	byField          map[*field][]*value
	byWord           map[string][]*value
	values           []*value
	terms            map[*term][]*value
}

func newScope(values []*value) *scope {
	s := &scope{size: len(values), values: values, byField: map[*field][]*value{}, byWord: map[string][]*value{}}
	for _, v := range values {
		s.byField[v.field] = append(s.byField[v.field], v)
		if v.numeric {
			s.numbers = append(s.numbers, v)
		}
		if v.moment != nil {
			s.moments = append(s.moments, v)
		}
		for _, word := range first(v.parts, maxIndexedWords) {
			if list := s.byWord[word]; len(v.parts) > 1 && (len(list) == 0 || list[len(list)-1] != v) {
				s.byWord[word] = append(list, v)
			}
		}
	}
	slices.SortStableFunc(s.numbers, func(a, b *value) int { return cmp.Compare(math.Abs(a.number), math.Abs(b.number)) })
	return s
}

// between returns the numbers whose amount lies within bounds, or none if they are too many to tell apart.
func (s *scope) between(low, high float64) []*value {
	from := sort.Search(len(s.numbers), func(i int) bool { return math.Abs(s.numbers[i].number) >= low })
	to := from
	for to < len(s.numbers) && math.Abs(s.numbers[to].number) <= high {
		to++
		if to-from > maxHits {
			return nil
		}
	}
	return s.numbers[from:to]
}

func (s *scope) byTerm(x index, t *term) []*value {
	if s.terms == nil {
		s.terms = map[*term][]*value{}
		for _, v := range s.values {
			for _, own := range x.termsOf[v] {
				s.terms[own] = append(s.terms[own], v)
			}
		}
	}
	return first(s.terms[t], maxHits)
}

// scopeOf returns what a record's row may show: its own values, those of the records around it and
// within it, and those of the records that it refers to.
func (a *audit) scopeOf(r *record) *scope {
	if a.scopes[r] != nil {
		return a.scopes[r]
	}
	values := slices.Clone(r.values)
	for queue := slices.Concat(r.joined, r.children); r != a.top && len(queue) > 0 && len(values) < len(r.values)+maxNested; queue = queue[1:] {
		values = append(values, first(queue[0].values, maxNested)...)
		if queue[0].within(r.collection) == r {
			queue = append(append(queue, first(queue[0].children, maxNested)...), queue[0].joined...)
		}
	}
	for outer := r.parent; outer != nil && outer != a.top; outer = outer.parent {
		values = append(values, first(outer.values, maxNested)...)
	}
	a.scopes[r] = newScope(values)
	return a.scopes[r]
}

// lone returns the values that belong to no record among several.
func (a *audit) lone() *scope {
	if a.loneScope == nil {
		a.loneScope = newScope(filter(a.values, func(v *value) bool { return len(v.record.collection.records) == 1 }))
	}
	return a.loneScope
}

func (a *audit) everything() *scope {
	if a.full == nil {
		a.full = newScope(a.values)
	}
	return a.full
}
