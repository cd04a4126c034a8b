package account

import (
	"slices"
	"strings"
)

// vignette is a sentence or a block, outside all series, that is about one record: a featured card, or a
// tile such as "Wettest hour".
type vignette struct {
	Span
	record *record
	match
}

// maxContext is the most tokens that are taken to be about one record.
const maxContext = 250

// sentenceAround returns the sentence of a token.
func (a *audit) sentenceAround(token int) Span {
	cell, s := a.cellAround(token), Span{token, token + 1}
	ends := func(t int) bool {
		return strings.Contains(".!?。;", a.Tokens[t].Text) && !a.quoted[t] && (a.Tokens.At(t+1).Start > a.Tokens[t].End || len(a.Tokens[t].Text) > 1)
	}
	for s.From > max(cell.From, token-maxContext) && !ends(s.From-1) {
		s.From--
	}
	for s.To < min(cell.To, token+maxContext) && !ends(s.To) {
		s.To++
	}
	return s
}

// contextOf returns the vignettes around a token, from its sentence outwards.
func (a *audit) contextOf(token int) (found []*vignette) {
	s := a.sentenceAround(token)
	for b := a.CellOf[token]; s.size() <= maxContext; b = a.Blocks[b].Parent {
		v, known := a.vignettes[s]
		if !known {
			v = a.vignetteOf(s)
			a.vignettes[s] = v
		}
		if v != nil && v.record == nil {
			break
		}
		if v != nil && !slices.Contains(found, v) {
			found = append(found, v)
		}
		if b < 0 {
			break
		}
		s = a.Blocks[b].Span
	}
	return found
}

// vignetteOf returns nil if a span points to no one record, and a vignette with no record if it shows several.
func (a *audit) vignetteOf(s Span) *vignette {
	r := &row{spans: a.cellsOf(s)}
	var best, second candidate
	leads := a.leadsOf(r)
	for _, c := range filter(a.collections[1:], func(c *collection) bool { return !c.plain }) {
		for _, l := range first(leads[c], maxCandidates) {
			next := candidate{l.record, a.matchOf(r, l.record)}
			if next.score > best.score {
				best, next = next, best
			}
			if next.record != nil && next.score > second.score && next.record.collection == best.record.collection {
				second = next
			}
		}
	}
	switch {
	case best.record != nil && a.holdsSeveral(r, best.record):
		return &vignette{}
	case best.score < minScore || second.record != nil && second.record.collection == best.record.collection && second.score >= best.score-tiny:
		return nil
	}
	return &vignette{s, best.record, best.match}
}

// findVignettes lists the widest vignette around each telling value that stands outside all series.
func (a *audit) findVignettes() (found []*vignette) {
	for _, at := range a.anchors {
		covered := len(found) > 0 && found[len(found)-1].holds(at.Span)
		if covered || len(found) >= maxVignettes || !a.standsOutside(at) {
			continue
		}
		around := a.contextOf(at.From)
		for len(around) > 1 && around[len(around)-1].record != around[0].record && around[0].score >= certain {
			around = around[:len(around)-1]
		}
		if len(around) > 0 {
			found = append(found, around[len(around)-1])
		}
	}
	return found
}

// standsOutside reports whether an anchor is a whole, strong match outside all series.
func (a *audit) standsOutside(at anchor) bool {
	return !at.inner && at.bits() >= strong && a.inSeries[at.From] == nil
}

// told returns the mentions of a match that are more than chance, none overlapping another.
func (m match) told() (kept []mention) {
	for _, found := range m.mentions {
		if found.worth() >= modest && !slices.ContainsFunc(kept, func(other mention) bool { return other.overlaps(found.Span) }) && len(kept) < maxTold {
			kept = append(kept, found)
		}
	}
	return kept
}

// speaksOf reports whether a vignette says whose a span is: it singles out its record by something else,
// which is not in the next of a row of tiles.
func (a *audit) speaksOf(v *vignette, s Span) bool {
	clues := filter(v.mentions, func(m mention) bool {
		isClue := m.worth() >= slight && (m.kind() != numberKind || m.bits >= strong)
		beside := !m.overlaps(s) && a.inSeries[m.From] == a.inSeries[s.From]
		return isClue && beside && (v.score >= minSpanningScore || !a.inNextTile(m.From, s.From))
	})
	return slices.ContainsFunc(clues, a.singlesOut) || slices.ContainsFunc(clues, func(m mention) bool { return !m.overlaps(clues[0].Span) })
}

// What a row of tiles looks like.
const (
	minTiles      = 3
	minTileCells  = 2
	maxTileCells  = 3
	maxTileTokens = 40
)

// inNextTile reports whether two tokens lie in different ones of several blocks that are set alike.
func (p *Page) inNextTile(token, other int) bool {
	b := p.CellOf[token]
	for p.Blocks[b].Parent >= 0 && !p.Blocks[p.Blocks[b].Parent].holds(Span{other, other + 1}) {
		b = p.Blocks[b].Parent
	}
	if p.Blocks[b].Parent < 0 || p.Blocks[b].holds(Span{other, other + 1}) || len(p.cellsOf(p.Blocks[b].Span)) < minTileCells {
		return false
	}
	tiles := filter(p.filled(p.Blocks[b].Parent), func(sibling int) bool { return p.look(sibling) == p.look(b) })
	return len(tiles) >= minTiles && slices.ContainsFunc(tiles, func(tile int) bool { return p.Blocks[tile].holds(Span{other, other + 1}) })
}
