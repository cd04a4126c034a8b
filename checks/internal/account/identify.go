package account

import (
	"cmp"
	"maps"
	"slices"
)

// match is how well a record explains a row.
type match struct {
	score    float64
	mentions []mention
}

type candidate struct {
	record *record
	match
}

// identify gives a group's rows their records, and returns their collection, or nil if it is no list of records.
func (a *audit) identify(g *group, acceptable func(c *collection, distinct int) bool) *collection {
	leads, totals := make([]map[*collection][]lead, len(g.rows)), map[*collection]float64{}
	for i, r := range g.rows {
		leads[i] = a.leadsOf(r)
		for c, list := range leads[i] {
			totals[c] += list[0].bits
		}
	}
	collections := filter(a.collections, func(c *collection) bool { return totals[c] > 0 })
	slices.SortStableFunc(collections, func(p, q *collection) int { return cmp.Compare(totals[q], totals[p]) })
	var best struct {
		collection *collection
		rows       []row
		score      float64
	}
	for _, c := range first(collections, maxCollections) {
		rows, ok := a.tryAs(g, c, leads)
		score, distinct, repeats := 0.0, 0, 0
		for _, r := range rows {
			if r.record != nil && !r.repeat {
				score, distinct = score+r.score, distinct+1
			}
			repeats += oneIf(r.repeat)
		}
		isList := ok && distinct > 0 && !most(repeats, distinct+repeats)
		if isList && acceptable(c, distinct) && score > best.score {
			best.collection, best.rows, best.score = c, rows, score
		}
	}
	for i, r := range best.rows {
		*g.rows[i] = r
	}
	return best.collection
}

// lead is a record that the anchors of a row point to.
type lead struct {
	record *record
	bits   float64
}

// leadsOf returns, for each collection, the likeliest records for a row.
func (a *audit) leadsOf(r *row) map[*collection][]lead {
	limit, rare := maxHolders, 0.0
	for _, s := range r.spans {
		for _, at := range a.anchorsIn(s) {
			rare += at.bits() * float64(oneIf(!at.inner && len(at.term.values) == 1))
		}
	}
	if rare >= certain { // the common values can then add nothing
		limit = maxRareHolders
	}
	bits := map[*record]float64{}
	for n, s := range slices.Concat(r.spans, r.heads) {
		for _, at := range a.anchorsIn(s) {
			if at.inner || len(at.term.values) > limit {
				continue
			}
			weight := at.bits()
			if n >= len(r.spans) {
				weight = faint
			}
			for _, holder := range a.holdersOf(at.term) {
				if n < len(r.spans) || bits[holder] > 0 {
					bits[holder] += weight
				}
			}
		}
	}
	leads := map[*collection][]lead{}
	for holder, total := range bits {
		leads[holder.collection] = append(leads[holder.collection], lead{holder, total})
	}
	for c, list := range leads {
		slices.SortFunc(list, func(p, q lead) int { return cmp.Or(cmp.Compare(q.bits, p.bits), p.record.order-q.record.order) })
		// Those that tie with the last are kept up to a limit, since nothing else chooses among them.
		n := maxCandidates
		for n < min(len(list), maxTiedLeads) && list[n].bits == list[0].bits {
			n++
		}
		leads[c] = filter(first(list, n), func(l lead) bool { return l.bits+certain+strong > list[0].bits })
	}
	return leads
}

// holdersOf returns the records whose rows could show a term.
func (a *audit) holdersOf(t *term) []*record {
	if holders, known := a.holders[t]; known {
		return holders
	}
	set := map[*record]bool{}
	for _, v := range t.values {
		for _, r := range append([]*record{v.record}, first(v.record.referrers, maxHolders)...) {
			for ; r != a.top && !set[r]; r = r.parent {
				set[r] = true
			}
		}
	}
	a.holders[t] = slices.Collect(maps.Keys(set))
	return a.holders[t]
}

// tryAs matches the rows of a group with records of a collection. It fails if they are not single
// records but sections that each hold several.
func (a *audit) tryAs(g *group, c *collection, leads []map[*collection][]lead) (rows []row, ok bool) {
	type pair struct {
		row *row
		candidate
	}
	var pairs []pair
	rows, sections := make([]row, len(g.rows)), 0
	for i := range rows {
		r := &rows[i]
		*r = *g.rows[i]
		if len(leads[i][c]) > 0 && a.holdsSeveral(r, leads[i][c][0].record) {
			sections++
			r.section = true
			continue
		}
		r.rivals = nil
		for _, l := range leads[i][c] {
			if m := a.matchOf(r, l.record); m.score >= minScore {
				r.rivals = append(r.rivals, candidate{l.record, m})
			}
		}
		slices.SortStableFunc(r.rivals, func(p, q candidate) int { return cmp.Compare(q.score, p.score) })
		for _, rival := range r.rivals {
			pairs = append(pairs, pair{r, rival})
		}
	}
	// Of records that fit equally well, a row shows the one that is in a list with those of its neighbours.
	parents := map[*record]int{}
	for _, p := range pairs {
		parents[p.record.parent] += oneIf(p.score == p.row.rivals[0].score)
	}
	slices.SortStableFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.score, p.score), parents[q.record.parent]-parents[p.record.parent])
	})
	taken := map[*record]bool{}
	for _, repeat := range []bool{false, true} {
		for _, p := range pairs {
			// A row takes its second choice only if that explains it nearly as well.
			if p.row.record == nil && (repeat || !taken[p.record] && p.score+telling > p.row.rivals[0].score) {
				p.row.record, p.row.match, p.row.repeat, taken[p.record] = p.record, p.match, repeat, true
			}
		}
	}
	return rows, nearlyAll(len(taken), len(taken)+sections)
}

// holdsSeveral reports whether a row shows, beside the values of its likeliest record, as many for the
// same fields of others.
func (a *audit) holdsSeveral(r *row, likeliest *record) bool {
	in := a.scopeOf(likeliest)
	own, fields, others := map[*term]bool{}, map[*field]bool{}, map[int]anchor{}
	titles := map[*field]int{}
	owned, ownBits := map[int]bool{}, 0.0
	for _, s := range r.spans {
		for _, at := range a.anchorsIn(s) {
			if at.inner || at.bits() < telling {
				continue
			}
			v := a.valueIn(in, at.term)
			if v == nil {
				others[at.From] = at
				continue
			}
			if !own[at.term] {
				ownBits += at.bits()
			}
			own[at.term], fields[v.field], owned[at.From] = true, true, true
			if a.isTitle(at) && v.record == likeliest {
				titles[v.field] = a.Blocks[a.CellOf[at.From]].Shape
			}
		}
	}
	otherBits := 0.0
	for from, at := range others {
		if a.isTitle(at) && slices.ContainsFunc(at.term.values, func(v *value) bool { return titles[v.field] == a.Blocks[a.CellOf[from]].Shape }) {
			return true
		}
		if !owned[from] && slices.ContainsFunc(first(at.term.values, maxHits), func(v *value) bool { return fields[v.field] }) {
			otherBits += at.bits()
		}
	}
	return otherBits > max(ownBits*sectionShare, strong)
}

// isTitle reports whether an anchor is a cell by itself, with a text that one record alone has. Two of
// them that are set alike are two records.
func (a *audit) isTitle(at anchor) bool {
	return at.figure == nil && at.term.isOneRecords() && at.bits() >= strong && a.trimmed(a.cellAround(at.From)) == at.Span
}

// sectionShare is how much of a second record makes a row a section. Less is a mention, or a slip.
const sectionShare = 0.6

// valueIn returns a value of a scope that has a term, or nil.
func (a *audit) valueIn(in *scope, t *term) *value {
	if values := in.byTerm(a.index, t); len(values) > 0 {
		return values[0]
	}
	return nil
}

// What headings and names add to a match.
const (
	// headBits is the most that headings add. They choose among equals, and name no record by themselves.
	headBits = 3.0
	// nameBits is what a name adds. Where it and a figure disagree on the record, a reader goes by the name.
	nameBits = 6.0
)

// matchOf weighs what a record explains of a row. Each span and each value counts once.
func (a *audit) matchOf(r *row, record *record) (m match) {
	in := a.scopeOf(record)
	for _, s := range slices.Concat(r.spans, r.heads) {
		a.mentions(in, s, func(found mention) { m.mentions = append(m.mentions, found) })
	}
	slices.SortStableFunc(m.mentions, func(p, q mention) int { return cmp.Compare(q.worth(), p.worth()) })
	type valuePart struct {
		value *value
		kind  kind
	}
	usedTokens, usedValues, heads := map[int]bool{}, map[valuePart]bool{}, 0.0
	for _, found := range m.mentions {
		part := valuePart{found.value, found.kind()}
		if usedTokens[found.From] || usedTokens[found.To-1] || usedValues[part] {
			continue
		}
		usedValues[part] = true
		for token := found.From; token < found.To; token++ {
			usedTokens[token] = true
		}
		if found.To <= r.spans[0].From {
			heads += found.worth()
		} else {
			m.score += found.worth() + nameBits*float64(oneIf(found.value.namesRecord() && found.form == verbatim && found.bits >= telling))
		}
	}
	m.score += headBits * heads / (heads + maxBits)
	return m
}
