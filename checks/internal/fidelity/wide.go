package fidelity

import (
	"iter"
	"slices"
)

const (
	// wideRecord is the fewest numbers of a record whose order is used to find them. In so long a row each
	// small number is everywhere, and trying every place for every field takes quadratic time.
	wideRecord = 32
	// maxRuns bounds the runs that are tried for one record.
	maxRuns = 256
	// fewSpare is the most unpinned places of a number that are considered for the fields that have it pinned.
	fewSpare = 16
)

// pins narrow down where the numbers of wide records can be. They decide nothing: whose a number is, is
// still up to the layout, and a number without a pin can be anywhere that no other is pinned to.
type pins struct {
	of map[*value]*occurrence
	// taken marks the tokens that have a pin, and spare lists a term's other occurrences.
	taken map[int]bool
	spare map[*term][]*occurrence
	// collections are those that have pins.
	collections map[*collection]bool
}

// run is the figures of a row or a column, each with the occurrences that it is.
type run [][]*occurrence

// pinWide matches each wide record with the run that has its numbers in their order.
func (s *search) pinWide() {
	s.pins = pins{of: map[*value]*occurrence{}, taken: map[int]bool{}, spare: map[*term][]*occurrence{}, collections: map[*collection]bool{}}
	for _, c := range s.data.collections {
		rows := wideRows(c)
		if len(rows) == 0 {
			continue
		}
		narrowest := len(slices.MinFunc(rows, func(a, b []*value) int { return len(a) - len(b) }))
		var best map[*value]*occurrence
		for _, runOf := range []func(stretch) int{s.byBlock(narrowest), s.byLine(acrossRows), s.byLine(acrossColumns)} {
			if places := matchRuns(rows, s.runs(runOf, narrowest)); len(places) > len(best) {
				best = places
			}
			if most(len(best), len(rows)*narrowest) {
				break
			}
		}
		for v, o := range best {
			s.pins.of[v], s.pins.taken[o.core], s.pins.collections[c] = o, true, true
		}
	}
}

// wideRows returns the numbers of each record that has many.
func wideRows(c *collection) (rows [][]*value) {
	for _, r := range c.records {
		if len(r.values) < wideRecord {
			continue
		}
		if numbers := slices.DeleteFunc(slices.Clone(r.values), func(v *value) bool { return v.term.kind != numberKind }); len(numbers) >= wideRecord {
			rows = append(rows, numbers)
		}
	}
	return rows
}

// byBlock puts a figure in the smallest block that has about as many as a record.
func (s *search) byBlock(width int) func(stretch) int {
	before := make([]int, len(s.tokens)+1)
	for _, cell := range s.cells {
		for _, figure := range s.figuresIn(cell) {
			before[figure.From+1]++
		}
	}
	for t := range s.tokens {
		before[t+1] += before[t]
	}
	return func(at stretch) int {
		b := s.cellOf[at.from]
		for b > 0 && !nearlyAll(before[s.blocks[b].to]-before[s.blocks[b].from], width) {
			b = s.blocks[b].parent
		}
		return b
	}
}

// byLine puts a figure with those that are in line with it.
func (s *search) byLine(axis int) func(stretch) int {
	return func(at stretch) int { return spanOf(s.frame(at), axis).middle() }
}

// runs sorts the page's figures into runs, and returns those that are about as long as a record, or longer.
func (s *search) runs(runOf func(stretch) int, width int) (runs []run) {
	byCore := map[int][]*occurrence{}
	for _, t := range s.data.terms.all {
		for _, o := range s.found[t.id] {
			if t.kind == numberKind && o.within == nil {
				byCore[o.core] = append(byCore[o.core], o)
			}
		}
	}
	index := map[int]int{}
	for _, cell := range s.cells {
		for _, figure := range s.figuresIn(cell) {
			key := runOf(stretch{figure.From, figure.To})
			if _, known := index[key]; !known {
				index[key], runs = len(runs), append(runs, nil)
			}
			runs[index[key]] = append(runs[index[key]], byCore[figure.Core])
		}
	}
	return slices.DeleteFunc(runs, func(r run) bool { return !nearlyAll(len(r), width) })
}

// matchRuns gives each row the free run that fits it best, if one does.
func matchRuns(rows [][]*value, runs []run) map[*value]*occurrence {
	holding := map[*term][]int{}
	for n, r := range runs {
		for _, o := range slices.Concat(r...) {
			if list := holding[o.term]; len(list) == 0 || list[len(list)-1] != n {
				holding[o.term] = append(list, n)
			}
		}
	}
	places, taken, next := map[*value]*occurrence{}, make([]bool, len(runs)), 0
	for _, row := range rows {
		var best []*occurrence
		chosen, least, tried := 0, len(row)/wideRecord+fewFaults+1, 0
		for n := range likelyRuns(row, next, holding) {
			if n >= len(runs) || taken[n] {
				continue
			}
			if found, slips := runs[n].align(row, least); slips < least {
				best, chosen, least = found, n, slips
			}
			if tried++; least == 0 || tried == maxRuns {
				break
			}
		}
		for i, o := range best {
			if o != nil {
				places[row[i]], taken[chosen], next = o, true, chosen+1
			}
		}
	}
	return places
}

// likelyRuns yields the run after the last row's, and then those that have one of a row's rarest numbers.
func likelyRuns(row []*value, next int, holding map[*term][]int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(next) {
			return
		}
		shown := slices.DeleteFunc(slices.Clone(row), func(v *value) bool { return holding[v.term] == nil })
		slices.SortStableFunc(shown, func(a, b *value) int { return len(holding[a.term]) - len(holding[b.term]) })
		for _, v := range upTo(shown, fewFaults+1) {
			for _, n := range holding[v.term] {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// align walks along a row and a run, and returns the place of each value. It counts the slips, where a
// number is wrong, lost or added, and gives up at a limit.
func (r run) align(row []*value, limit int) (places []*occurrence, slips int) {
	for at := 0; len(places) < len(row) && slips < limit; {
		if o := r.at(at, row[len(places)]); o != nil {
			places, at = append(places, o), at+1
			continue
		}
		lost, added := r.resume(at, row[len(places):])
		places, at, slips = append(places, make([]*occurrence, lost)...), at+added, slips+1
	}
	return places, slips
}

// resume returns how many values and how many figures to pass over after a slip, for the longest agreement.
func (r run) resume(at int, rest []*value) (lost, added int) {
	const maxGap, lookAhead = 3, 16
	agreeing := func(lost, added int) (n int) {
		for n < lookAhead && lost+n < len(rest) && r.at(at+added+n, rest[lost+n]) != nil {
			n++
		}
		return n
	}
	lost, added = 1, 1 // a wrong number, unless something else fits better
	longest := agreeing(lost, added)
	if len(r)-at == len(rest) && longest == min(lookAhead, len(rest)-1) {
		return lost, added
	}
	for gap := 1; gap <= min(maxGap, len(rest)); gap++ {
		for _, skip := range []struct{ lost, added int }{{gap, 0}, {0, gap}, {gap, gap}} {
			if n := agreeing(skip.lost, skip.added); n > longest {
				lost, added, longest = skip.lost, skip.added, n
			}
		}
	}
	return lost, added
}

// at returns the occurrence of a value at a position, if it is there.
func (r run) at(position int, v *value) *occurrence {
	if position < 0 || position >= len(r) {
		return nil
	}
	if i := slices.IndexFunc(r[position], func(o *occurrence) bool { return o.term == v.term }); i >= 0 {
		return r[position][i]
	}
	return nil
}

// unpinned returns the occurrences that are to be considered for a value beside its pin.
func (s *search) unpinned(v *value) []*occurrence {
	if !s.pins.collections[v.record.collection] || v.term.kind != numberKind {
		return s.found[v.term.id]
	}
	spare, known := s.pins.spare[v.term]
	if !known {
		spare = slices.DeleteFunc(slices.Clone(s.found[v.term.id]), func(o *occurrence) bool { return s.pins.taken[o.core] })
		s.pins.spare[v.term] = spare
	}
	if s.pins.of[v] != nil && len(spare) > fewSpare {
		return nil
	}
	return spare
}
