package claims

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

// findKeys sorts the clues of a column's figures into those that all share, and those that tell their rows apart.
func (j *judge) findKeys(col *column) {
	id := func(k clue) string {
		if k.From < 0 {
			return "\x00" + strconv.Itoa(k.From) // a record, which no text is like
		}
		return j.Quote(k.Span)
	}
	counts := map[string]int{}
	sample := first(col.claims, columnSample)
	for _, c := range sample {
		for _, k := range j.contextOf(c).clues {
			counts[id(k)]++
		}
	}
	isCommon := func(k clue) bool {
		return counts[id(k)] >= len(sample) || len(k.parts) == 0 && most(counts[id(k)], len(sample)) && len(sample) >= minPatternFigures
	}
	col.common = newContext(filter(j.contextOf(sample[len(sample)/2]).clues, isCommon))
	names := make([][]clue, len(col.claims))
	for i, c := range col.claims {
		names[i] = filter(j.contextOf(c).clues, func(k clue) bool { return !isCommon(k) && k.weight >= inSentence })
	}
	col.keys = j.keysOf(names)
}

// maxKeys bounds the ways to give rows their records, and maxCrossedKeys those that are also tried in pairs.
const maxKeys, maxCrossedKeys = 40, 6

// What a key costs for a row whose name stands far from its figure, and for a row that has none.
const farNameCost, unnamedRowCost = 1.0, 3.0

// keysOf returns the ways to give rows their records by their names: by one dimension that most of them name, or by two.
func (j *judge) keysOf(names [][]clue) (keys [][]derive.Part) {
	byDimension, order := map[*derive.Dimension][]derive.Part{}, []*derive.Dimension{}
	for i, clues := range names {
		for _, k := range clues {
			seen := map[*derive.Dimension]bool{}
			for _, p := range k.parts {
				if byDimension[p.Dimension] == nil {
					byDimension[p.Dimension], order = make([]derive.Part, len(names)), append(order, p.Dimension)
				}
				part := &byDimension[p.Dimension][i]
				p.Cost += bitsIf(k.weight < inCaption*fading, farNameCost)
				if part.Set == nil {
					*part = p
				} else if both, _ := j.solver.Both(*part, p); both.Size() > 0 && !seen[p.Dimension] && k.sure && k.weight >= inLabel {
					*part = both
				}
				seen[p.Dimension] = true
			}
		}
	}
	var repeating [][]derive.Part
	for _, d := range order {
		parts, distinct := byDimension[d], map[string]bool{}
		named := filter(parts, func(p derive.Part) bool { return p.Set != nil })
		for _, p := range filter(named, func(p derive.Part) bool { return p.Size() > 0 }) {
			distinct[p.Name] = true
		}
		if len(distinct) <= 1 || len(named)*2 < len(parts) {
			continue
		}
		if len(distinct) < len(named) {
			repeating = append(repeating, parts)
		}
		keys = append(keys, j.withRest(parts, named, names))
	}
	slices.SortStableFunc(keys, func(a, b []derive.Part) int { return cmp.Compare(keyCost(a), keyCost(b)) })
	return append(first(keys, maxKeys), j.crossed(first(repeating, maxCrossedKeys))...)
}

func keyCost(parts []derive.Part) (cost float64) {
	for _, p := range parts {
		cost += p.Cost + bitsIf(p.Set == nil, unnamedRowCost)
	}
	return cost
}

// withRest gives a row such as "Other" the records that no other row has.
func (j *judge) withRest(parts, named []derive.Part, names [][]clue) []derive.Part {
	for i, p := range parts {
		if p.Set == nil && len(named) == len(parts)-1 && slices.ContainsFunc(names[i], func(k clue) bool { return hint.Any(hint.Rest, k.words) && !hint.Any(hint.Sum, k.words) }) {
			if rest := j.solver.Others(derive.Join(named, ""), "the rest"); rest.Size() > 0 {
				parts[i] = rest
			}
		}
	}
	return parts
}

// crossed returns the keys that two others make together.
func (j *judge) crossed(keys [][]derive.Part) (pairs [][]derive.Part) {
	for n, a := range keys {
		for _, b := range keys[:n] {
			parts, found := make([]derive.Part, len(a)), false
			for i := range a {
				if a[i].Set != nil && b[i].Set != nil {
					if both, ok := j.solver.Both(a[i], b[i]); ok {
						parts[i], found = both, true
					}
				}
			}
			if found {
				pairs = append(pairs, parts)
			}
		}
	}
	return pairs
}
