package fidelity

import (
	"cmp"
	"slices"
	"sort"
)

// group is the occurrences of one field that lie between the regions of a block.
type group struct {
	*layout
	block   int
	members []*instance
	loose   []*occurrence
	wanted  wants
}

// attempt is a group as it is read in one way.
type attempt struct {
	way way
	// owners has the instances of each loose occurrence.
	owners [][]*instance
	// satisfied counts the instances that get what they should, and covered those that get anything.
	satisfied, covered int
}

func (g group) attempt(how way) attempt {
	a := attempt{way: how, owners: g.owners(how)}
	a.satisfied, a.covered = g.score(a.owners, how)
	return a
}

// bestWay returns the owners of each loose occurrence, or nil if no way of reading is convincing.
func (g group) bestWay() (way, [][]*instance) {
	var best, regular attempt
	for how := inRow; how <= eitherSide; how++ {
		a := g.attempt(how)
		if how == eitherSide && a.satisfied < len(g.members) {
			break // it is too lenient to be chosen for a partial fit
		}
		if a.satisfied == len(g.members) {
			return how, a.owners
		}
		if a.satisfied > best.satisfied {
			best = a
		}
		if g.regular(a) && (regular.owners == nil || a.satisfied > regular.satisfied) {
			regular = a
		}
	}
	flawless := best.satisfied >= max(best.covered, g.firmMembers())
	switch {
	case regular.owners != nil && (!flawless || regular.satisfied == best.satisfied):
		return regular.way, regular.owners
	case best.satisfied > 0 && most(best.satisfied, best.covered):
		return best.way, best.owners
	}
	return inRegion, nil
}

// regular reports whether a person would read the page in this way, whether or not the values are the
// right ones: nearly every record has a value in line with it, or each has its own sentence, or just
// one such value beside it.
func (g group) regular(a attempt) bool {
	switch {
	case a.covered < leastPattern:
		return false
	case a.way <= inColumn && g.oneEach(a.owners) && nearlyAll(a.covered, g.firmMembers()):
		return true
	case a.covered != len(g.members) || slices.ContainsFunc(a.owners, func(list []*instance) bool { return len(list) != 1 }):
		return false
	}
	return a.way == inSentence || a.way <= inBand && len(g.loose) == a.covered && a.covered >= surePattern
}

// asHeadings reads occurrences that fit none of their records as headings all the same, if they are
// set as headings are: each of a kind stands over some records, and together they leave none out.
func (g group) asHeadings(terms map[int]map[*term]bool) (way, [][]*instance) {
	if slices.ContainsFunc(g.loose, func(o *occurrence) bool {
		return !o.term.telling() || o.choice || len(terms[g.shapeAt(o)]) < leastPattern
	}) {
		return inRegion, nil
	}
	noneOrAll := func(list []*instance) bool { return len(list) == 0 || len(list) >= len(g.collection.records) }
	for _, how := range []way{inRow, inColumn, asHeading} {
		if a := g.attempt(how); a.covered >= leastPattern && nearlyAll(a.covered, len(g.members)) && !slices.ContainsFunc(a.owners, noneOrAll) {
			return how, a.owners
		}
	}
	return inRegion, nil
}

// firmMembers counts the members that are part of a pattern, or all if none is.
func (g group) firmMembers() (count int) {
	for _, in := range g.members {
		if in.firm {
			count++
		}
	}
	return cmp.Or(count, len(g.members))
}

func (g group) oneEach(owners [][]*instance) bool {
	single := 0
	for _, list := range owners {
		if len(list) == 1 {
			single++
		} else if len(list) > 1 {
			single--
		}
	}
	return single > 0
}

// score counts the instances that get what they should, and those that get anything. It first
// takes away what cannot be a shared value: two different ones for an instance, or one that is
// repeated about as often as there are records.
func (g group) score(owners [][]*instance, how way) (satisfied, covered int) {
	type share struct {
		term        *term
		cell, count int
	}
	shares := map[*instance]share{}
	for i, list := range owners {
		for _, in := range list {
			if len(list) == 1 || how == eitherSide {
				break
			}
			s, cell := shares[in], g.cellOf[g.loose[i].from]
			if s.cell == cell && g.inRange(g.loose[i]) {
				continue
			}
			s.count++
			if s.term != nil && s.term != g.loose[i].term {
				s.count = len(g.members)
			}
			s.term, s.cell = g.loose[i].term, cell
			shares[in] = s
		}
	}
	state := map[*instance]bool{}
	for i, list := range owners {
		if len(list) > 1 && slices.ContainsFunc(list, func(in *instance) bool { return shares[in].count > 1 && most(shares[in].count, len(g.members)) }) {
			owners[i] = nil
			continue
		}
		for _, in := range list {
			right := g.wanted(in, g.loose[i])
			if right && !state[in] {
				satisfied++
			}
			state[in] = state[in] || right
		}
	}
	return satisfied, len(state)
}

// inRange reports whether an occurrence may be one end of a heading such as "10–11 am", which is one
// heading though it holds two values.
func (g group) inRange(o *occurrence) bool {
	const longestRange = 16 // tokens
	cell := g.cellOf[o.from]
	return o.term.kind.isMoment() && cell != g.block && g.blocks[cell].to-g.blocks[cell].from <= longestRange
}

const (
	// maxOwners is how many owners an occurrence may have on average. More make no reading, and take quadratic time.
	maxOwners = 8
	// maxListed is the most values that one sentence lists for its records in turn.
	maxListed = 8
	// longestSentence is the most tokens that are read on either side of a value.
	longestSentence = 200
)

// owners reads the group in one way. It returns nil for a way that does not apply.
func (g group) owners(how way) [][]*instance {
	prose := g.blocks[g.block].tag == ""
	if prose && how.needsBoxes() || !prose && how.needsProse() {
		return nil
	}
	owners := make([][]*instance, len(g.loose))
	budget := maxOwners * (len(g.members) + len(g.loose))
	for i, o := range g.loose {
		next := g.memberAt(o.from)
		switch how {
		case inRow, inColumn:
			owners[i] = g.inLine(o, how)
		case inBand:
			owners[i] = g.under(o)
		case inSentence:
			at := g.sentence(o.stretch)
			if first, end := g.memberAt(at.from), g.memberAt(at.to); end == first+1 {
				owners[i] = g.members[first:end]
			}
		case afterMark:
			owners[i] = g.neighbour(next - 1)
		case beforeMark:
			owners[i] = g.neighbour(next)
		case inOrder:
			at := g.sentence(o.stretch)
			first, end, nth := g.memberAt(at.from), g.memberAt(at.to), 0
			for nth < min(i, maxListed) && g.loose[i-nth-1].from >= at.from {
				nth++
			}
			if next == end && first+nth < end {
				owners[i] = g.members[first+nth : first+nth+1]
			}
		case eitherSide:
			owners[i] = slices.Concat(g.neighbour(next-1), g.neighbour(next))
		case asHeading:
			rest := g.loose[i+1:]
			if len(rest) > 0 && !prose && g.cellOf[rest[0].from] == g.cellOf[o.from] {
				rest = rest[1:]
			}
			owners[i] = g.members[next:]
			if len(rest) > 0 {
				following := rest[0]
				owners[i] = g.members[next:g.memberAt(following.from)]
				if len(owners[i]) > 0 && g.repeats(o, following) {
					return nil // a heading is not repeated
				}
			}
		default:
			owners[i] = g.members
		}
		budget -= len(owners[i])
		if budget < 0 {
			return nil
		}
	}
	return owners
}

// repeats reports whether two occurrences say the same. "9–10" and "10–11" share a time and do not.
func (g group) repeats(a, b *occurrence) bool {
	if a.term != b.term {
		return false
	}
	return !a.term.kind.isMoment() || g.whole(a.stretch) || g.quote(g.tokensOf(g.cellOf[a.from])) == g.quote(g.tokensOf(g.cellOf[b.from]))
}

func (g group) memberAt(token int) int {
	return sort.Search(len(g.members), func(i int) bool { return g.members[i].mark.from >= token })
}

// neighbour returns a member if it stands in the block by itself, and not in a list with others.
func (g group) neighbour(i int) []*instance {
	if i < 0 || i >= len(g.members) {
		return nil
	}
	in := g.members[i]
	if in.region >= 0 && g.blocks[in.region].parent != g.block || in.region < 0 && g.cellOf[in.mark.from] != g.block {
		return nil
	}
	return g.members[i : i+1]
}

func (g group) sentence(at stretch) stretch {
	cell := g.tokensOf(g.block)
	ends := func(t int) bool {
		text := g.tokens[t].Text
		stop := (text == "." || text == "!" || text == "?") && g.tokens.At(t+1).Start > g.tokens[t].End
		return !g.known[t] && (stop || text == "。" || text == ";")
	}
	for n := 0; n < longestSentence && at.from > cell.from && !ends(at.from-1); n++ {
		at.from--
	}
	for n := 0; n < longestSentence && at.to < cell.to && !ends(at.to); n++ {
		at.to++
	}
	return at
}
