package account

import "slices"

// templateOf returns the words that most rows of a series have, beside their values.
func (a *audit) templateOf(s *series) map[string]bool {
	if s.template != nil {
		return s.template
	}
	s.template = map[string]bool{}
	counts, rows := map[string]int{}, first(s.shown, largeRowSample)
	for _, r := range rows {
		seen := map[string]bool{}
		for _, cell := range r.spans {
			for token := cell.From; token < cell.To; token++ {
				if text := a.Tokens[token].Text; r.claims[token] == nil && !seen[text] {
					seen[text], counts[text] = true, counts[text]+1
					s.template[text] = counts[text] >= minRepeats && nearlyAll(counts[text]+1, len(rows)+1) || counts[text] >= minRepeats && counts[text] == len(rows)-1
				}
			}
		}
	}
	return s.template
}

// leftovers returns the statements of a row that are neither a column's nor its template's.
func (a *audit) leftovers(r *row) (left []Span) {
	usual := a.templateOf(r.series)
	for _, cell := range r.spans {
		for _, segment := range a.segments(cell) {
			own := Span{segment.To, segment.From}
			for token := segment.From; token < segment.To; token++ {
				if a.speaks(token) && r.claims[token] == nil && !usual[a.Tokens[token].Text] && !a.Runs[token].Aside {
					own = Span{min(own.From, token), token + 1}
				}
			}
			if own.size() > 0 {
				left = append(left, own)
			}
		}
	}
	return left
}

// usualLeftovers is the median number of statements that some rows add to their values.
func (a *audit) usualLeftovers(rows []*row) int {
	counts := []int{}
	for _, r := range first(rows, largeRowSample) {
		counts = append(counts, len(a.leftovers(r)))
	}
	if len(counts) == 0 {
		return 0
	}
	slices.Sort(counts)
	return counts[half(len(counts)-1)]
}
