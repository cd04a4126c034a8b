package fidelity

import (
	"cmp"
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

// instance is one place where a record is shown, such as its row. It is found by its mark: an
// occurrence of the value that best tells the collection's records apart.
type instance struct {
	mark *occurrence
	// region is the largest block around the mark with no other record's mark in it, or -1 if even
	// its cell has one.
	region int
	// family is the same for instances whose marks are set alike. One of several such is firm: it
	// is part of a pattern, and so can be trusted to hold what is in its region.
	family family
	firm   bool
	box    capture.Rect
	links  []link
	// record is the one that it turns out to show.
	record *record
	// astray lists the values that it shows away from their fields' slots.
	astray []*value
}

type family struct {
	shape int
	whole bool
}

// layout is how a page shows one collection.
type layout struct {
	*search
	collection *collection
	key        *field
	// holders gives the records that have a term as their key.
	holders map[*term][]*record
	// instances are in the order of their marks.
	instances []*instance
	// below gives, for a block with marks in it, the one that stands for them all, or crowded.
	below    map[int]*occurrence
	byRegion map[int]*instance
	aligned  map[int]*alignment

	// owners gives the instances that an occurrence of a field stands with. Without any, it is open.
	owners map[placed][]*instance
	// shown lists each record's instances, its fullest first.
	shown map[*record][]*instance
	// parents gives, for a mark, the instances of the parent collection that it stands with.
	parents map[*occurrence][]*instance
	habits  map[habitKey]*habit
	// detailed is set when some family shows more of its records than their keys.
	detailed bool
	// names and dittos serve what a page can leave implied.
	names  map[*term]bool
	dittos map[*field]map[*value]*occurrence
}

type placed struct {
	field *field
	at    *occurrence
}

var crowded = new(occurrence)

// How the score of a field as the key is lowered.
const (
	// repeatPower is for a value that the page shows more often than the data has it, and sharePower for one that other fields have too.
	repeatPower, sharePower = 0.15, 0.3
	// orderCost is for each earlier field, up to maxOrder. It breaks ties, since names tend to come first.
	orderCost, maxOrder = 0.01, 10
)

// plainCount counts the plain occurrences of a term, as far as is needed to tell that it is common.
func (s *search) plainCount(t *term, holders int) (n int) {
	const perHolder, spare, limit = 4, 8, 64
	for _, o := range upTo(s.found[t.id], min(perHolder*holders+spare, limit)) {
		n += count(o.plain())
	}
	return n
}

// keyFields ranks a collection's fields by how well their values tell its records apart on this page.
func (s *search) keyFields(c *collection) []*field {
	scores := map[*field]float64{}
	var fields []*field
	for n, f := range c.fields {
		holders := map[*term]int{}
		for _, v := range f.values {
			holders[v.term]++
		}
		for _, v := range f.values {
			held := float64(holders[v.term])
			if shown := s.plainCount(v.term, holders[v.term]); shown > 0 {
				noise := math.Pow(max(float64(shown)/held, 1), repeatPower) * math.Pow(float64(len(v.term.fields)), sharePower)
				scores[f] += v.term.evidence.weight() / held / noise
			}
		}
		scores[f] *= 1 - orderCost*float64(min(n, maxOrder))
		if scores[f] > 0 && !f.many && !f.echoes {
			fields = append(fields, f)
		}
	}
	slices.SortStableFunc(fields, func(a, b *field) int { return cmp.Compare(scores[b], scores[a]) })
	return fields
}

func (s *search) newLayout(c *collection, key *field, parent *layout) *layout {
	l := &layout{search: s, collection: c, key: key, holders: map[*term][]*record{}, below: map[int]*occurrence{},
		byRegion: map[int]*instance{}, aligned: map[int]*alignment{}, owners: map[placed][]*instance{}, shown: map[*record][]*instance{},
		names: namesOf(c), dittos: map[*field]map[*value]*occurrence{}}
	if key == nil {
		return l
	}
	for _, v := range key.values {
		l.holders[v.term] = append(l.holders[v.term], v.record)
	}
	l.findInstances()
	for _, f := range c.fields {
		if f != key {
			l.linkField(f)
		}
	}
	for _, in := range l.instances {
		in.sortLinks()
	}
	if parent != nil && parent.key != nil {
		l.linkParents(parent)
	}
	l.matchRecords()
	l.learnHabits()
	l.findAstray()
	return l
}

// families returns the marks, grouped by how they are set. The family that names most records
// comes first.
func (l *layout) families() (groups [][]*occurrence, distinct map[family]int) {
	marks := l.occurrencesOf(l.key)
	plain := map[*term]bool{}
	for _, o := range marks {
		plain[o.term] = plain[o.term] || o.plain()
	}
	type named struct {
		family
		*term
	}
	index, counted := map[family]int{}, map[named]bool{}
	distinct = map[family]int{}
	for _, o := range marks {
		if plain[o.term] && !o.plain() {
			continue
		}
		f := l.familyOf(o)
		if _, ok := index[f]; !ok {
			index[f], groups = len(groups), append(groups, nil)
		}
		groups[index[f]] = append(groups[index[f]], o)
		if !counted[named{f, o.term}] {
			counted[named{f, o.term}] = true
			distinct[f]++
		}
	}
	slices.SortStableFunc(groups, func(a, b []*occurrence) int {
		f, g := l.familyOf(a[0]), l.familyOf(b[0])
		return cmp.Or(distinct[g]-distinct[f], count(g.whole)-count(f.whole))
	})
	return groups, distinct
}

func (l *layout) familyOf(o *occurrence) family {
	return family{l.shapeAt(o), l.whole(o.stretch)}
}

func (l *layout) findInstances() {
	groups, distinct := l.families()
	var marks []*occurrence
	marked, byShape := map[*term]int{}, map[int]int{}
	for _, group := range groups {
		// A record's name inside the region of another, as in "Everything in Basic", is only a mention.
		kept := slices.DeleteFunc(slices.Clone(group), func(o *occurrence) bool {
			owner := l.below[l.nearestMarked(l.cellOf[o.from])]
			return owner != nil && owner != crowded && l.below[0] == crowded && marked[o.term] >= len(l.holders[o.term])
		})
		for _, o := range kept {
			l.addMark(o)
			marked[o.term]++
		}
		f := l.familyOf(group[0])
		marks, byShape[f.shape] = append(marks, kept...), byShape[f.shape]+distinct[f]
	}
	for _, o := range marks { // the best family first, so that it names its region's instance
		region := l.regionOf(l.cellOf[o.from])
		if l.byRegion[region] != nil {
			continue
		}
		in := &instance{mark: o, region: region, family: l.familyOf(o)}
		// A badge beside one name does not set it apart from the others.
		in.firm, in.family.whole = byShape[in.family.shape] >= leastPattern && l.below[0] == crowded, false
		l.instances = append(l.instances, in)
		if region >= 0 {
			l.byRegion[region] = in
		}
	}
	slices.SortFunc(l.instances, func(a, b *instance) int { return a.mark.from - b.mark.from })
}

func (l *layout) addMark(o *occurrence) {
	for b := l.cellOf[o.from]; b >= 0 && l.below[b] != crowded; b = l.blocks[b].parent {
		switch other := l.below[b]; {
		case other == nil:
			l.below[b] = o
		case other.term == o.term && len(l.holders[o.term]) == 1:
			return // the same record, named twice
		default:
			l.below[b] = crowded
		}
	}
}

// nearestMarked returns the block, or its nearest ancestor, that has a mark in it.
func (l *layout) nearestMarked(b int) int {
	for b > 0 && l.below[b] == nil {
		b = l.blocks[b].parent
	}
	return b
}

// regionOf returns the region that a block with marks lies in, or -1 if it holds several.
func (l *layout) regionOf(b int) int {
	if l.below[b] == crowded || l.below[b] == nil {
		return -1
	}
	for b > 0 && l.below[l.blocks[b].parent] != crowded {
		b = l.blocks[b].parent
	}
	return b
}

// bare reports whether an instance's region holds no more than the cell of its mark.
func (p *page) bare(in *instance) bool {
	return p.tokensOf(in.region) == p.tokensOf(p.cellOf[in.mark.from])
}

func (l *layout) boxOf(in *instance) capture.Rect {
	if !in.box.Empty() {
		return in.box
	}
	in.box = l.box(in.mark.stretch)
	if in.region >= 0 && l.blocks[in.region].tag != "" {
		in.box = l.blockBox(in.region)
	}
	if td := l.spanning(l.cellOf[in.mark.from]); td >= 0 {
		in.box = in.box.Union(l.blockBox(td))
	}
	return in.box
}
