package fidelity

import "slices"

// maxSequences bounds the ways of laying out a record that are tried on a page.
const maxSequences = 200

// sequence reads records that are nothing but numbers, such as the rows of a matrix or the sets of
// an exercise. No value of theirs is a name, so it is their order that tells them apart.
type sequence struct {
	records []*record
	// figures has, for each number on the page in turn, its occurrences.
	figures run
	tried   int
}

// inSequence returns the place of every value of a collection, if the page shows its records in
// their order or its reverse, and each with its numbers in the same order. Otherwise it returns nil.
func (s *search) inSequence(c *collection) map[*value]*occurrence {
	if len(c.fields) <= 1 || slices.ContainsFunc(c.records, func(r *record) bool {
		return !slices.EqualFunc(r.values, c.fields, func(v *value, f *field) bool { return v.field == f && v.term.kind == numberKind })
	}) {
		return nil
	}
	byToken := map[int][]*occurrence{}
	for _, t := range s.data.terms.all {
		for _, o := range s.found[t.id] {
			if o.within == nil {
				byToken[o.from] = append(byToken[o.from], o)
			}
		}
	}
	q := &sequence{records: c.records}
	for _, cell := range s.cells {
		for _, figure := range s.figuresIn(cell) {
			q.figures = append(q.figures, byToken[figure.From])
		}
	}
	if places := q.search(); places != nil {
		return places
	}
	q.records, q.tried = slices.Clone(c.records), 0
	slices.Reverse(q.records)
	return q.search()
}

func (q *sequence) search() map[*value]*occurrence {
	for start := range q.figures {
		if q.figures.at(start, q.records[0].values[0]) != nil {
			if places := q.extend(start, []int{0}); places != nil {
				return places
			}
		}
	}
	return nil
}

// extend finds the first record's further values near its first, and tries each such layout on the rest.
func (q *sequence) extend(start int, offsets []int) map[*value]*occurrence {
	values := q.records[0].values
	if len(offsets) == len(values) {
		q.tried++
		return q.follow(start, offsets)
	}
	const slack = 2 // other numbers within a record, such as a sum
	for distance := 1; distance < len(values)+slack; distance++ {
		for _, offset := range []int{distance, -distance} {
			if q.tried >= maxSequences || q.figures.at(start+offset, values[len(offsets)]) == nil || slices.Contains(offsets, offset) {
				continue
			}
			if places := q.extend(start, append(slices.Clip(offsets), offset)); places != nil {
				return places
			}
		}
	}
	q.tried++
	return nil
}

func (q *sequence) follow(position int, offsets []int) map[*value]*occurrence {
	places, width := map[*value]*occurrence{}, slices.Max(offsets)-slices.Min(offsets)+1
	for _, r := range q.records {
		for !slices.EqualFunc(r.values, offsets, func(v *value, offset int) bool { return q.figures.at(position+offset, v) != nil }) {
			position++
			if position >= len(q.figures) {
				return nil
			}
		}
		for i, v := range r.values {
			places[v] = q.figures.at(position+offsets[i], v)
		}
		position += width
	}
	return places
}
