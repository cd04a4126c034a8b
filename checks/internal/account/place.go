package account

import (
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// The traits by which a place in one row is known again in the next. None is enough by itself: a badge
// shifts the path, a state changes the look, and a missing value moves the next one up.
const (
	exactPath = iota // the way from the row to the cell, with the number of each step
	tagPath          // the same by tags alone
	look             // the tag and class of the element
	label            // the cell before, if that is a label
	before           // the token before
	after            // the token after
	ordinal          // how many of its kind come first in the cell
	traitCount
)

var traitWeights = [traitCount]float64{exactPath: 2, tagPath: 1, look: 1.5, label: 2, before: 1, after: 1, ordinal: 1}

// place is where a span stands in its row. In a habit, an empty trait is one that the rows disagree on.
type place [traitCount]string

// minFit is the share of a habit's traits that a span needs to count as standing there.
const minFit = 0.6

func (habit place) fit(p place) float64 {
	if usual, own := tableColumn(habit), tableColumn(p); usual != "" && own != "" && usual != own {
		return 0
	}
	matched, total := 0.0, 0.0
	for trait, usual := range habit {
		if usual != "" {
			total += traitWeights[trait]
		}
		if usual != "" && usual == p[trait] {
			matched += traitWeights[trait]
		}
	}
	return matched / max(total, traitWeights[exactPath]+traitWeights[tagPath])
}

// tableColumn returns the step of a place's path that is a column of a table, which no badge or gap shifts.
func tableColumn(p place) string {
	_, rest, _ := strings.Cut(p[exactPath], "/@")
	column, _, _ := strings.Cut(rest, "/")
	return column
}

// traitKey is one trait of a place.
type traitKey struct {
	trait int
	text  string
}

// cellIndex has the traits that depend only on a row's cells.
type cellIndex struct {
	places map[int]place
	// spans gives the row's part of a cell, and byTrait its cells by their paths and labels.
	spans   map[int]Span
	byTrait map[traitKey][]Span
}

// maxLabelTokens is the length of the longest text that is taken for a label.
const maxLabelTokens = 8

func (a *audit) cellsIn(r *row) *cellIndex {
	if r.cells != nil {
		return r.cells
	}
	r.cells = &cellIndex{map[int]place{}, map[int]Span{}, map[traitKey][]Span{}}
	roots := map[int]int{}
	for n, root := range r.roots {
		roots[root] = n
	}
	for n, s := range slices.Concat(r.spans, r.heads) {
		cell := a.CellOf[s.From]
		var p place
		if n < len(r.spans) {
			p[exactPath], p[tagPath] = a.pathTo(cell, roots, r)
		} else {
			p[exactPath] = "^" + strconv.Itoa(a.Blocks[cell].Shape) + a.Blocks[a.Blocks[cell].Parent].Step
			p[tagPath] = "^" + strconv.Itoa(a.Blocks[cell].Shape)
		}
		if n > 0 && n < len(r.spans) && a.mayBeLabel(r.spans[n-1]) {
			p[label] = a.in(r.spans[n-1]).Spelling()
		}
		r.cells.places[cell], r.cells.spans[cell] = p, s
		for _, trait := range []int{exactPath, tagPath, label} {
			key := traitKey{trait, p[trait]}
			r.cells.byTrait[key] = append(r.cells.byTrait[key], s)
		}
	}
	return r.cells
}

// mayBeLabel reports whether a cell is short, and has no value or figure in it.
func (a *audit) mayBeLabel(cell Span) bool {
	return cell.size() <= maxLabelTokens && len(a.anchorsIn(cell)) == 0 && len(within(a.figures.plain, cell)) == 0
}

func (a *audit) pathTo(cell int, roots map[int]int, r *row) (exact, tags string) {
	b := cell
	for ; b > 0; b = a.Blocks[b].Parent {
		if _, isRoot := roots[b]; isRoot {
			break
		}
		exact, tags = a.Blocks[b].Step+exact, a.Blocks[b].Tag+"/"+tags
	}
	nth := strconv.Itoa(roots[b])
	if strings.HasPrefix(r.group.signature, "across") {
		nth = strconv.Itoa(a.Blocks[b].Parent)
	}
	return nth + "/" + exact, a.Blocks[b].Tag + "/" + tags
}

// placeOf describes where a span of some kind stands in a row.
func (a *audit) placeOf(r *row, s Span, k kind) place {
	cells := a.cellsIn(r)
	p, cell := cells.places[a.CellOf[s.From]], cells.spans[a.CellOf[s.From]]
	p[look], p[before], p[after] = a.Runs[s.From].Look, a.neighbour(s.From-1, -1, cell), a.neighbour(s.To, 1, cell)
	nth := 0
	if k == textKind {
		for token := max(cell.From, s.From-maxCellScan); token < s.From; token++ {
			nth += oneIf(a.separates(token))
		}
	} else {
		earlier := within(a.figures.plain, Span{cell.From, s.From})
		nth = countOf(earlier[max(len(earlier)-maxCellScan, 0):], func(f *figure) bool { return f.kind == k && f.To <= s.From && !a.quoted[f.From] })
	}
	p[ordinal] = strconv.Itoa(nth)
	if own := within(a.figures.plain, Span{s.From, s.From + 1}); k == numberKind && len(own) > 0 && own[0].currency != "" {
		p[ordinal] += "¤"
	}
	return p
}

// neighbour returns what stands next to a span in its cell. Marks that carry no text are passed over.
func (a *audit) neighbour(token, step int, cell Span) string {
	for token >= cell.From && token < cell.To && a.Runs[token].Target != "" {
		token += step
	}
	switch {
	case token < cell.From || token >= cell.To:
		return "|"
	case a.Tokens[token].Kind == lex.Digits:
		return "0"
	}
	return a.Tokens[token].Text
}

// habitOf returns the place where most rows have one of their spans. It starts from the span that has
// most in common with all the others, so that two places which are equally usual do not blend.
func habitOf(rows [][]place) (habit place) {
	var counts [traitCount]map[string]int
	for trait := range counts {
		counts[trait] = map[string]int{}
		for _, places := range rows {
			for i, p := range places {
				if !slices.ContainsFunc(places[:i], func(earlier place) bool { return earlier[trait] == p[trait] }) {
					counts[trait][p[trait]]++
				}
			}
		}
	}
	best := -1.0
	for _, places := range rows {
		for _, p := range places {
			common := 0.0
			for trait := range p {
				if p[trait] == "" || counts[trait][p[trait]] < min(minRepeats, len(rows)) || !most(counts[trait][p[trait]], len(rows)) {
					p[trait] = ""
					continue
				}
				common += traitWeights[trait] * float64(counts[trait][p[trait]])
			}
			if common > best {
				best, habit = common, p
			}
		}
	}
	return habit
}

// occupant is what stands at a place.
type occupant struct {
	Span
	// figure is nil for text.
	figure *figure
	fit    float64
}

// cellsLike returns the cells of a row where a habit's place could be.
func (a *audit) cellsLike(r *row, habit place) (cells []Span) {
	for _, trait := range []int{exactPath, label, tagPath} {
		if habit[trait] != "" {
			cells = append(cells, first(a.cellsIn(r).byTrait[traitKey{trait, habit[trait]}], maxHits)...)
		}
	}
	slices.SortFunc(cells, func(p, q Span) int { return p.From - q.From })
	return slices.Compact(cells)
}

// occupantOf returns what of some kind stands at a column's place in a row, and is no other column's.
func (a *audit) occupantOf(r *row, c *column, k kind) (best occupant, ok bool) {
	consider := func(s Span, f *figure) {
		at := a.placeOf(r, s, k)
		fit := c.habit.fit(at)
		for token := s.From; token < s.To; token++ {
			// Two values that have changed places are each claimed by a column that fits them less well.
			other := r.claims[token]
			if other == nil || other == c {
				continue
			}
			if fit < 1 || other.kind != k || other.habit.fit(at) == 1 || other.field == c.field {
				return
			}
		}
		if fit >= minFit && fit > best.fit && !a.Runs[s.From].Aside {
			best, ok = occupant{s, f, fit}, true
		}
	}
	for _, cell := range a.cellsLike(r, c.habit) {
		if k != textKind {
			for _, f := range first(within(a.figures.readings, cell), maxCellScan) {
				if f.kind == k && !a.quoted[f.From] && a.mayFill(c, f) {
					consider(f.Span, f)
				}
			}
			continue
		}
		for token := cell.From; token < min(cell.To, cell.From+maxTextStarts); token++ {
			if a.speaks(token) && a.mayStartText(r, c, token) {
				consider(a.textFrom(r, token, cell, c), nil)
			}
		}
	}
	return best, ok
}

// mayFill reports whether a reading can stand in a column: a whole one can, and a loose one only among loose ones.
func (a *audit) mayFill(c *column, f *figure) bool {
	if f.loose {
		return c.isLoose()
	}
	return a.isWhole(f)
}

// mayStartText reports whether a token follows a break, another value, or what usually stands before a column.
func (a *audit) mayStartText(r *row, c *column, token int) bool {
	return a.startsSegment(token) || !a.speaks(token-1) || a.Tokens[token-1].Text == c.habit[before] || r.claims[token-1] != nil
}

// isWhole reports whether a reading is the plain one at its place, or as long as that.
func (a *audit) isWhole(f *figure) bool {
	return slices.ContainsFunc(within(a.figures.plain, Span{f.From - 1, f.From + 1}), func(p *figure) bool { return f.To >= p.To && p.To > f.From })
}

// textFrom returns the text that starts at a token, up to where a column's values end in other rows.
func (a *audit) textFrom(r *row, token int, cell Span, c *column) Span {
	s := Span{token, token + 1}
	for s.To < cell.To && (r.claims[s.To] == nil || r.claims[s.To] == c) && a.Tokens[s.To].Text != c.habit[after] {
		if c.habit[after] != "|" && (a.separates(s.To) || a.Runs[s.To].Look != a.Runs[token].Look) {
			break
		}
		s.To++
	}
	return a.trimmed(s)
}
