package fidelity

import (
	"cmp"
	"slices"
	"sort"
)

// way is how an occurrence comes to stand with an instance.
type way int

const (
	inRegion way = iota
	inRow
	inColumn
	inSentence
	afterMark
	beforeMark
	inBand    // under a mark and before the next, as on a card that is only drawn
	inOrder   // "A and B cost 1 and 2"
	asHeading // it heads the instances that follow, up to the next of its kind
	forAll    // it is said once for all the instances around it
	eitherSide
)

func (w way) needsBoxes() bool { return w == inRow || w == inColumn || w == inBand }
func (w way) needsProse() bool { return w == inSentence || w == inOrder }

// link is an occurrence of a field's term that stands with an instance.
type link struct {
	placed
	way way
	// shared is set when it stands with other instances too.
	shared bool
}

// sortLinks orders an instance's links by field and term, so that they can be looked up.
func (in *instance) sortLinks() {
	slices.SortStableFunc(in.links, func(a, b link) int { return cmp.Or(a.field.order-b.field.order, a.at.term.id-b.at.term.id) })
}

// linksIn returns an instance's links to any value of a field.
func (in *instance) linksIn(f *field) []link {
	return equalRange(in.links, func(k link) int { return k.field.order - f.order })
}

// linksTo returns an instance's links to a value, or to its equals in the same field.
func (in *instance) linksTo(v *value) []link {
	return equalRange(in.linksIn(v.field), func(k link) int { return k.at.term.id - v.term.id })
}

// equalRange returns the part of a sorted list that compares as 0.
func equalRange(links []link, compare func(link) int) []link {
	from := sort.Search(len(links), func(i int) bool { return compare(links[i]) >= 0 })
	to := sort.Search(len(links), func(i int) bool { return compare(links[i]) > 0 })
	return links[from:to:to]
}

// wants reports whether an occurrence is what an instance should have.
type wants func(*instance, *occurrence) bool

func (l *layout) linkField(f *field) {
	type pair struct{ key, value *term }
	keyOf, expected := map[*record]*term{}, map[pair]bool{}
	for _, v := range l.key.values {
		keyOf[v.record] = v.term
	}
	for _, v := range f.values {
		expected[pair{keyOf[v.record], v.term}] = true
	}
	l.attribute(l.occurrencesOf(f), func(in *instance, o *occurrence) bool { return expected[pair{in.mark.term, o.term}] },
		func(o *occurrence, owners []*instance, how way) {
			l.owners[placed{f, o}] = owners
			for _, in := range owners {
				in.links = append(in.links, link{placed{f, o}, how, len(owners) > 1})
			}
		})
}

// linkParents finds the parent that each mark stands with, as if it were one of the parent's values.
func (l *layout) linkParents(parent *layout) {
	type pair struct {
		parent *record
		key    *term
	}
	expected := map[pair]bool{}
	for _, v := range l.key.values {
		expected[pair{v.record.parent, v.term}] = true
	}
	marks := make([]*occurrence, len(l.instances))
	for i, in := range l.instances {
		marks[i] = in.mark
	}
	l.parents = map[*occurrence][]*instance{}
	parent.attribute(marks, func(in *instance, o *occurrence) bool { return expected[pair{in.record, o.term}] },
		func(o *occurrence, owners []*instance, _ way) { l.parents[o] = owners })
}

// attribute finds the instances that each occurrence stands with. One inside a region belongs to
// it. The others are grouped by the block that they share with several marks, and each group is
// read in the one way that explains it best.
func (l *layout) attribute(all []*occurrence, wanted wants, found func(*occurrence, []*instance, way)) {
	groups := map[int][]*occurrence{}
	var order []int
	terms := map[int]map[*term]bool{} // the different values that cells of each shape hold
	for _, o := range all {
		b := l.cellOf[o.from]
		if terms[l.blocks[b].shape] == nil {
			terms[l.blocks[b].shape] = map[*term]bool{}
		}
		terms[l.blocks[b].shape][o.term] = true
		if td := l.spanning(b); td >= 0 && l.below[td] == nil {
			b = l.blocks[l.blocks[td].parent].parent // past its row, which is only the first that it spans
		}
		b = l.nearestMarked(b)
		if in := l.byRegion[l.regionOf(b)]; in != nil {
			found(o, []*instance{in}, inRegion)
			continue
		}
		if groups[b] == nil {
			order = append(order, b)
		}
		groups[b] = append(groups[b], o)
	}
	for _, b := range order {
		g := group{l, b, l.instancesIn(b), groups[b], wanted}
		how, owners := g.bestWay()
		if owners == nil {
			how, owners = g.asHeadings(terms)
		}
		for i, list := range owners {
			if len(list) > 0 {
				found(g.loose[i], list, how)
			}
		}
	}
}

func (l *layout) instancesIn(b int) []*instance {
	first := func(token int) int {
		return sort.Search(len(l.instances), func(i int) bool { return l.instances[i].mark.from >= token })
	}
	return l.instances[first(l.blocks[b].from):first(l.blocks[b].to)]
}
