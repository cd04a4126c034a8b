package derive

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Quoted returns the groups, in any table, that have the text of a value.
func (d *Data) Quoted(ref account.Ref) (parts []Part) {
	dims := d.byField[ref.Field]
	for _, own := range dims {
		i := slices.IndexFunc(own.table.fields, func(f *account.Field) bool { return f.Pattern == ref.Field })
		if i < 0 {
			continue
		}
		for _, dim := range dims {
			if g, found := dim.byName[own.table.fields[i].Values[ref.Record].Text]; found && dim.groups[g].size < dim.table.size && !dim.table.isTerms() {
				parts = append(parts, dim.part(g))
			}
		}
	}
	return parts
}

// Record returns a record of a list, and those of other lists that lie in it or refer to it.
func (d *Data) Record(pattern string, record int) (parts []Part) {
	own := d.byPattern[pattern]
	for _, t := range d.tables {
		if t == own {
			parts = append(parts, t.itself.part(record))
		}
		for _, l := range t.links {
			if l.to == own {
				parts = append(parts, l.by.part(record))
			}
		}
	}
	return parts
}

// numberedCost is that of taking a number on the page for the name of a group.
const numberedCost = 3.0

// Numbered returns the groups whose name is a number.
func (d *Data) Numbered(number float64) (parts []Part) {
	name := strconv.FormatFloat(number, 'f', -1, 64)
	for _, t := range d.tables {
		for _, dim := range t.dimensions {
			if g, found := dim.byName[name]; found && dim.numeric {
				parts = append(parts, dim.part(g))
				parts[len(parts)-1].Cost = numberedCost
			}
		}
	}
	return parts
}

// wordedGroup is a group with one of the words of its name.
type wordedGroup struct {
	dimension *Dimension
	group     int
	word      string
	// words is how many its name has.
	words int
}

// stemLength is the bytes by which words are looked up, and the least of an abbreviation.
const stemLength = 3

func stemOf(word string) string { return word[:min(len(word), stemLength)] }

const (
	maxIndexedWords = 12 // of a name that can be looked up by one of them
	maxTopicWords   = 3  // of a name among many, if it is to say what the data is about
)

func (d *Data) indexGroups(dim *Dimension) {
	hasNames := !dim.numeric && !dim.isMoment && !dim.table.isTerms()
	if !hasNames || len(dim.groups) > maxNamedGroups || len(dim.groups) == 1 {
		return
	}
	for g, name := range dim.names {
		words := nameWords(name)
		if len(words) > maxIndexedWords || strings.Contains(name, "://") {
			continue
		}
		for _, word := range words {
			d.byStem[stemOf(word)] = append(d.byStem[stemOf(word)], wordedGroup{dim, g, word, len(words)})
			for _, topic := range hint.Meanings(hint.Topic, word) {
				d.topics[topic] = d.topics[topic] || len(dim.groups) <= maxKinds || len(words) <= maxTopicWords
			}
		}
	}
}

// nameWords returns the words and numbers of a name, as a page's are spelt.
func nameWords(name string) (words []string) {
	if !strings.ContainsAny(name, " 0123456789") {
		name = strings.Join(lex.KeyWords([]string{name}), " ")
	}
	for _, token := range lex.Tokenize(name) {
		if token.Kind != lex.Symbol {
			words = append(words, token.Text)
		}
	}
	return words
}

// What it costs to name a group by other words than its own.
const (
	partialCost  = 4.0 // if none of its words were there
	leftOverCost = 1.5 // if none of the page's were its own
)

// Worded returns, for each dimension, the groups whose names have the most of some words. With whole, those
// are all of a label, which may be cut short.
func (d *Data) Worded(words []string, whole bool) (parts []Part) {
	type place struct {
		dimension *Dimension
		group     int
	}
	shared, sizes, order := map[place]int{}, map[place]int{}, []place{}
	for _, word := range words {
		seen := map[place]bool{}
		for _, g := range d.byStem[stemOf(word)] {
			at := place{g.dimension, g.group}
			cut := whole && len(word) >= stemLength && strings.HasPrefix(g.word, word)
			// A short word in running text names a group only if it is spelt as in a key.
			telling := whole || len(word) > stemLength || g.word == word && g.dimension == g.dimension.table.keys
			if !seen[at] && telling && (cut || sameWord(g.word, word)) {
				if shared[at] == 0 {
					order = append(order, at)
				}
				seen[at], shared[at], sizes[at] = true, shared[at]+1, g.words
			}
		}
	}
	cost := func(at place) float64 {
		lacking := partialCost * (1 - math.Min(float64(shared[at])/float64(sizes[at]), 1))
		return bitsIf(whole, leftOverCost*(1-float64(shared[at])/float64(len(words)))) + lacking
	}
	slices.SortStableFunc(order, func(a, b place) int { return cmp.Or(shared[b]-shared[a], cmp.Compare(cost(a), cost(b))) })
	best, tied := map[*Dimension]place{}, map[*Dimension][]Part{}
	var dims []*Dimension
	for _, at := range order {
		if tied[at.dimension] == nil {
			best[at.dimension], dims = at, append(dims, at.dimension)
		}
		if top := best[at.dimension]; shared[at] == shared[top] && (!whole || cost(at) == cost(top)) {
			tied[at.dimension] = append(tied[at.dimension], at.dimension.part(at.group))
		}
	}
	for _, dim := range dims {
		part := tied[dim][0]
		if len(tied[dim]) > 1 {
			part = Join(tied[dim], strings.Join(words, " "))
		}
		part.Cost = cost(best[dim])
		if part.size < dim.table.size {
			parts = append(parts, part)
		}
	}
	return parts
}
