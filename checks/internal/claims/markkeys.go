package claims

import (
	"slices"

	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
)

// keysFor returns the ways to give each mark its records by its label. Where an axis of time leaves labels out,
// the marks between them are the periods between.
func (j *judge) keysFor(s *series) [][]derive.Part {
	if s.keys != nil {
		return s.keys
	}
	var labelled []int
	var names [][]clue
	for i, m := range s.marks {
		if m.Category.Text != "" {
			labelled, names = append(labelled, i), append(names, m.names)
		}
	}
	s.keys = [][]derive.Part{}
	for _, known := range j.keysOf(names) {
		parts := make([]derive.Part, len(s.marks))
		for n, i := range labelled {
			parts[i] = known[n]
		}
		if len(labelled) < len(s.marks) {
			parts = derive.Steps(parts)
		}
		if parts != nil {
			s.keys = append(s.keys, parts)
		}
	}
	return s.keys
}

// What it costs to take marks for groups in the order of the data, and in the reverse.
const (
	inOrderCost  = 2.0
	reversedCost = 4.0
)

// maxOrderedDimensions bounds those whose groups are given to marks by their order.
const maxOrderedDimensions = 20

// keysByPlace returns the ways to give marks their records by their order alone: those that their labels allow,
// or those that they do not.
func (j *judge) keysByPlace(s *series, allowed bool) (keys [][]derive.Part) {
	for _, d := range first(j.tables.Dimensions(len(s.marks)), maxOrderedDimensions) {
		for _, cost := range []float64{inOrderCost, reversedCost} {
			parts := d.Groups()
			if cost == reversedCost {
				slices.Reverse(parts)
			}
			for i := range parts {
				parts[i].Cost = cost
			}
			if j.labelsAllow(s, parts) == allowed {
				keys = append(keys, parts)
			}
		}
	}
	return keys
}

// marksInReach is how many marks an axis has for each further one that a tick may stand by.
const marksInReach = 100

// minContraryLabels is how many labels must name other records to rule a key out.
const minContraryLabels = 2

// labelsAllow reports whether marks can have some records, going by the names that they surely have. The ticks of
// a long axis of time stand only near their marks, so those next to a mark count too.
func (j *judge) labelsAllow(s *series, parts []derive.Part) bool {
	reach := oneIf(slices.ContainsFunc(s.marks, func(m *mark) bool { return m.Category.Text == "" }))
	reach *= 1 + len(s.marks)/marksInReach
	against, with := 0, 0
	for i, m := range s.marks {
		bears, meets := false, false
		for _, k := range filter(m.names, func(k clue) bool { return k.sure || len(k.parts) > 0 && k.parts[0].Cost == 0 }) {
			for _, p := range k.parts {
				for _, near := range parts[max(i-reach, 0):min(i+reach+1, len(parts))] {
					both, ok := j.solver.Both(near, p)
					bears, meets = bears || ok && p.Size() > 0, meets || ok && both.Size() > 0
				}
			}
		}
		against, with = against+oneIf(bears && !meets), with+oneIf(meets)
	}
	if with == 0 && s.Kind == chart.Line && len(parts) > 1 && derive.IsBackwards(parts) {
		return false
	}
	return against < minContraryLabels || reach > 0 && against < with
}
