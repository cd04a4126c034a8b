package fidelity

import (
	"cmp"
	"slices"
)

const (
	// maxCandidates bounds the records that are tried for an instance by its key, and again by its other
	// values, to keep the work linear.
	maxCandidates = 48
	// maxHolders is the most records that may share a value which is to suggest one of them.
	maxHolders = 8
	// maxKeys bounds the fields that are tried as a collection's key.
	maxKeys = 3
	// rivalShare is how many different values another key must have, in percent of the likeliest's.
	rivalShare = 75
	// recordsPerDoubt is how many records there must be for each doubt, for no other key to be tried.
	recordsPerDoubt = 20
)

// What speaks for an instance showing a record, beside the weights of its values.
const (
	// keyWeight is more than any one value has, and less than two names have.
	keyWeight = 1.4
	// overruling is what values must weigh to give an instance to a record of another name.
	overruling = 1.5
	// parentWeight is for standing with the record's parent.
	parentWeight = 0.9
	// firmWeight only breaks ties.
	firmWeight = 0.05
)

// matchRecords decides which record each instance shows: the one that most of its values belong
// to. So when two names are exchanged it is the names that are misplaced, and not all the rest.
func (l *layout) matchRecords() {
	holders := map[fieldTerm][]*record{}
	for _, r := range l.collection.records {
		for _, v := range r.values {
			holders[fieldTerm{v.field, v.term}] = append(holders[fieldTerm{v.field, v.term}], r)
		}
	}
	type match struct {
		in     *instance
		record *record
		score  float64
	}
	var matches []match
	seenMarks := map[*term]int{}
	for _, in := range l.instances {
		// Among very many records with one key, those near the instance's own position are tried.
		named := l.holders[in.mark.term]
		first := max(min(seenMarks[in.mark.term]%len(named)-maxCandidates/2, len(named)-maxCandidates), 0)
		seenMarks[in.mark.term]++
		candidates := slices.Clone(named[first:min(first+maxCandidates, len(named))])
		for _, k := range in.links {
			if others := holders[fieldTerm{k.field, k.at.term}]; len(others) <= maxHolders && len(candidates)-maxCandidates < maxCandidates {
				candidates = append(candidates, others...)
			}
		}
		for _, p := range l.parents[in.mark] {
			for _, r := range named {
				if r.parent == p.record && len(named) > maxCandidates {
					candidates = append(candidates, r)
				}
			}
		}
		tried, own := map[*record]bool{}, 0.0
		for _, r := range candidates {
			if tried[r] {
				continue
			}
			tried[r] = true
			// A record takes an instance with another's name only on much better evidence.
			score, hasKey := l.agreement(in, r)
			if hasKey {
				own = max(own, score)
			}
			if hasKey || in.firm && score > own && score >= overruling {
				matches = append(matches, match{in, r, score})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	for _, extra := range []bool{false, true} {
		for _, p := range matches {
			if p.in.record == nil && (l.shown[p.record] == nil || extra) {
				p.in.record, l.shown[p.record] = p.record, append(l.shown[p.record], p.in)
			}
		}
	}
}

// agreement weighs the values of a record that an instance has.
func (l *layout) agreement(in *instance, r *record) (score float64, hasKey bool) {
	used := map[int]bool{}
	for _, v := range r.values {
		if v.field == l.key && v.term == in.mark.term {
			score, hasKey = score+keyWeight, true
			continue
		}
		links := in.linksTo(v)
		for _, k := range links[min(v.repeat, len(links)):] {
			if !k.at.choice && !used[k.at.core] {
				score, used[k.at.core] = score+max(v.term.evidence, shortCode).weight(), true
				break
			}
		}
	}
	if l.withItsParent(in, r) {
		score += parentWeight
	}
	if in.firm {
		score += firmWeight
	}
	return score, hasKey
}

// home returns the instance that shows most of a record, or nil.
func (l *layout) home(r *record) *instance {
	if len(l.shown[r]) == 0 {
		return nil
	}
	return l.shown[r][0]
}

// linksOf returns an instance's links to a value, its mark included. The caller must not change them.
func (l *layout) linksOf(in *instance, v *value) []link {
	if v.field == l.key && in.mark.term == v.term {
		return []link{{placed: placed{l.key, in.mark}}}
	}
	return in.linksTo(v)
}

// doubts counts the values that are on the page and that this layout does not put with their record.
func (l *layout) doubts() (count int) {
	for _, r := range l.collection.records {
		for _, v := range r.values {
			if len(l.found[v.term.id]) > 0 && !v.mayBeLeftOut() && !slices.ContainsFunc(l.shown[r], func(in *instance) bool {
				return slices.ContainsFunc(l.linksOf(in, v), func(k link) bool { return l.counts(in, k) })
			}) {
				count++
			}
		}
	}
	return count
}

// bestLayout reads a collection by its likeliest key, and by the next ones if that leaves doubts.
// A wrong key must not be able to raise an alarm by itself.
func (s *search) bestLayout(c *collection, parent *layout) *layout {
	keys := s.keyFields(c)
	if len(keys) == 0 {
		return s.newLayout(c, nil, parent)
	}
	best := s.newLayout(c, keys[0], parent)
	least := best.doubts()
	for _, key := range upTo(keys, maxKeys)[1:] {
		if least*recordsPerDoubt < len(c.records) {
			break
		}
		other := s.newLayout(c, key, parent)
		// It must do clearly better, or it might only be blind to the fault.
		doubts := other.doubts()
		clearlyBetter := doubts == 0 && other.allFirm() || !most(doubts, least)
		if clearlyBetter && wholeShare*len(other.holders) >= rivalShare*len(best.holders) {
			best, least = other, doubts
		}
	}
	return best
}

// allFirm reports whether every record has a firm instance with a key of its own.
func (l *layout) allFirm() bool {
	return len(l.holders) == len(l.collection.records) &&
		!slices.ContainsFunc(l.collection.records, func(r *record) bool { return l.home(r) == nil || !l.home(r).firm })
}
