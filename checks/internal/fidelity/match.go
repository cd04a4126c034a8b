package fidelity

import (
	"cmp"
	"slices"
)

// maxCandidates bounds the records that are tried for an instance, to keep the work linear.
const maxCandidates = 48

// matchRecords decides which record each instance shows: the one that most of its values belong
// to. So when two names are exchanged it is the names that are misplaced, and not all the rest.
func (l *layout) matchRecords() {
	type fieldTerm struct {
		field *field
		term  *term
	}
	holders := map[fieldTerm][]*record{}
	for _, r := range l.collection.records {
		for _, v := range r.values {
			holders[fieldTerm{v.field, v.term}] = append(holders[fieldTerm{v.field, v.term}], r)
		}
	}
	type pair struct {
		in     *instance
		record *record
		score  float64
	}
	var pairs []pair
	seenMarks := map[*term]int{}
	for _, in := range l.instances {
		// Among very many records with one key, those near the instance's own position are tried.
		named := l.holders[in.mark.term]
		first := max(min(seenMarks[in.mark.term]%len(named)-maxCandidates/2, len(named)-maxCandidates), 0)
		seenMarks[in.mark.term]++
		candidates := slices.Clone(named[first:min(first+maxCandidates, len(named))])
		for _, k := range in.links {
			if others := holders[fieldTerm{k.field, k.at.term}]; len(others) <= 8 && len(candidates) < 2*maxCandidates {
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
			if hasKey || in.firm && score > own && score >= 1.5 {
				pairs = append(pairs, pair{in, r, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	for _, extra := range []bool{false, true} {
		for _, p := range pairs {
			if p.in.record == nil && (l.shown[p.record] == nil || extra) {
				p.in.record, l.shown[p.record] = p.record, append(l.shown[p.record], p.in)
			}
		}
	}
}

// agreement weighs the values of a record that an instance has.
func (l *layout) agreement(in *instance, r *record) (score float64, hasKey bool) {
	var used []int
	for _, v := range r.values {
		if v.field == l.key && v.term == in.mark.term {
			score, hasKey = score+1.4, true
		} else if i := slices.IndexFunc(in.links, func(k link) bool {
			return k.field == v.field && k.at.term == v.term && !k.at.choice && !slices.Contains(used, k.at.core)
		}); i >= 0 {
			score, used = score+max(v.term.rarity, 0.4), append(used, in.links[i].at.core)
		}
	}
	if slices.ContainsFunc(l.parents[in.mark], func(p *instance) bool { return p.record == r.parent }) {
		score += 0.9
	}
	if in.firm {
		score += 0.05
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

// linksOf returns an instance's links to a value, its mark included.
func (l *layout) linksOf(in *instance, v *value) (links []link) {
	if v.field == l.key && in.mark.term == v.term {
		return []link{{placed: placed{l.key, in.mark}}}
	}
	for _, k := range in.links {
		if k.field == v.field && k.at.term == v.term {
			links = append(links, k)
		}
	}
	return links
}

// doubts counts the values that are on the page and that this layout does not put with their record.
func (l *layout) doubts() (count int) {
	for _, r := range l.collection.records {
		for _, v := range r.values {
			if len(l.found[v.term.id]) > 0 && !slices.ContainsFunc(l.shown[r], func(in *instance) bool {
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
	for _, key := range keys[1:min(len(keys), 3)] {
		if least == 0 || least*20 < len(c.records) {
			break
		}
		other := s.newLayout(c, key, parent)
		// It must do clearly better, or it might only be blind to the fault.
		if doubts := other.doubts(); doubts < least && 4*len(other.holders) >= 3*len(best.holders) && (doubts == 0 && other.allFirm() || 2*doubts < least) {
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
