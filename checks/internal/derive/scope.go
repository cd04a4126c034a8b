package derive

import (
	"slices"
	"strings"
)

// scope is the records that some figures may be about: those that the names around them select.
type scope struct {
	choice
	table *table
	// key gives each figure of a column its own records, of which those in common count.
	key    *keying
	common *Set
	picks  []pick
	names  []string
	// single is set if each figure has one record.
	single bool
	// versus holds the other records that they may be compared with, once they are needed.
	versus *menu[relation]
	others []relation
}

// pick is one name that is taken to select records.
type pick struct {
	Part
	choice
}

// What the ways to use a name cost.
const (
	nameCost       = 2.0
	exceptCost     = 6.0
	unitedCost     = 2.5
	unnamedCost    = 2.0 // of a table that the page has not shown to use
	loneTableCost  = 3.0
	unknownKeyCost = 10.0 // if no figure of a column had records
	runningCost    = 7.0
	openingGain    = 4.0 // for one, if the data has a number to start from
	backCost       = 1.0 // of a running total from the bottom up
)

func (s *search) findScopes() {
	var tables []*scope
	for _, t := range s.tables {
		if t.size > 0 && len(s.Keys) == 0 && (t.size > 1 || len(t.measures) > 1) {
			tables = append(tables, &scope{choice: s.tableChoice(t).and(s.choose(bitsIf(t.size == 1, loneTableCost), 0)), table: t, common: t.all})
		}
	}
	for _, parts := range distinctKeys(s.Keys) {
		tables = append(tables, s.keyed(parts)...)
	}
	sortChoices(tables, func(sc **scope) *choice { return &(*sc).choice })
	for _, whole := range first(tables, maxTables*max(min(len(s.Keys), maxKeyings), 1)) {
		s.narrow(whole, s.picksIn(whole))
	}
	sortChoices(s.scopes, func(sc **scope) *choice { return &(*sc).choice })
	type selection struct {
		key    *keying
		common *Set
	}
	seen := map[selection]bool{}
	s.scopes = slices.DeleteFunc(s.scopes, func(sc *scope) bool {
		known := seen[selection{sc.key, sc.common}]
		seen[selection{sc.key, sc.common}] = true
		return known || s.singlesOutOne(sc)
	})
	for _, sc := range s.scopes {
		sc.names = namesOf(sc.picks)
		sc.single = !slices.ContainsFunc(s.sample, func(i int) bool {
			set := s.records(&side{scope: sc, key: sc.key, common: sc.common}, i)
			return set != nil && set.size > 1
		})
	}
}

// singlesOutOne reports whether a scope leaves records to only one of several figures, as the name of that one does.
func (s *search) singlesOutOne(sc *scope) bool {
	if sc.key == nil || len(sc.picks) == 0 {
		return false
	}
	filled := 0
	for _, i := range s.sample {
		if set := s.records(&side{scope: sc, key: sc.key, common: sc.common}, i); set != nil && set.size > 0 {
			filled++
		}
	}
	return filled <= 1
}

// distinctKeys keeps the cheapest of those that give each figure the same records.
func distinctKeys(keys [][]Part) (kept [][]Part) {
	cost := func(parts []Part) (sum float64) {
		for _, p := range parts {
			sum += p.Cost
		}
		return sum
	}
	same := func(a, b Part) bool {
		if a.Set == nil || b.Set == nil {
			return a.Set == b.Set
		}
		return a.Set == b.Set || a.Dimension.table == b.Dimension.table && slices.Equal(a.rows, b.rows)
	}
	for _, parts := range keys {
		i := slices.IndexFunc(kept, func(other []Part) bool { return slices.EqualFunc(parts, other, same) })
		if i < 0 {
			kept = append(kept, parts)
		} else if cost(parts) < cost(kept[i]) {
			kept[i] = parts
		}
	}
	return kept
}

func (s *search) tableChoice(t *table) choice {
	return s.choose(t.cost+bitsIf(!s.usedTables[t] && len(s.usedTables) > 0, unnamedCost), 0)
}

// keyed returns the scopes in which each figure has its own part, or all parts up to its own.
func (s *search) keyed(parts []Part) []*scope {
	key, cost := &keying{parts: parts}, 0.0
	var t *table
	for _, p := range parts {
		key.sets, cost = append(key.sets, p.Set), cost+(p.Cost+bitsIf(p.Set == nil, unknownKeyCost))/float64(len(parts))
		if p.Set != nil {
			t = p.Dimension.table
		}
	}
	scopes := []*scope{{choice: s.tableChoice(t).and(s.choose(cost, 0)), table: t, key: key, common: t.all}}
	if slices.Contains(key.sets, nil) || s.Unordered || s.Extreme != nil {
		return scopes
	}
	for _, backwards := range []bool{false, true} {
		upTo := &keying{parts: slices.Clone(parts), sets: slices.Clone(key.sets), isRunning: true}
		if backwards {
			slices.Reverse(upTo.sets)
		}
		upTo.sets = running(upTo.sets)
		if backwards {
			slices.Reverse(upTo.sets)
		}
		for i := range upTo.parts {
			upTo.parts[i].Name = "all up to " + parts[i].Name
		}
		own := s.choose(runningCost+bitsIf(backwards, backCost)-bitsIf(s.hasOpening(), openingGain), s.working("running"))
		scopes = append(scopes, &scope{choice: scopes[0].and(own), table: t, key: upTo, common: t.all})
	}
	return scopes
}

// picksIn lists, for each name, the ways in which it can select records of a scope.
func (s *search) picksIn(sc *scope) (names [][]pick) {
	for i, cue := range s.cues {
		var picks []pick
		for _, p := range cue.Parts {
			if p.Dimension.table != sc.table || p.size == 0 || p.size == sc.table.size {
				continue
			}
			c := s.choose(nameCost+p.Cost, s.masks[i])
			if !p.Dimension.InTime() && p.Dimension != sc.table.itself { // "5 stars" names its field
				c = s.named(c.cost, nil, p.Dimension.words).with(s.label, s.masks[i])
			}
			picks = append(picks, pick{p, c})
			if except := s.working("except"); except != 0 {
				others := Part{Dimension: p.Dimension, Set: s.others(p), Name: "all but " + p.Name}
				picks = append(picks, pick{others, s.choose(exceptCost/2+p.Cost, s.masks[i]|except)})
			}
		}
		sortChoices(picks, (*pick).own)
		if len(picks) > 0 {
			names = append(names, first(picks, maxPicks))
		}
	}
	sortChoices(names, func(picks *[]pick) *choice { return &(*picks)[0].choice })
	names = first(names, maxNames)
	var shown []pick
	for _, p := range s.Shown {
		if p.Dimension.table == sc.table && p.size < sc.table.size && sc.key == nil {
			shown = append(shown, pick{p, s.choose(p.Cost, 0)})
		}
	}
	if shown != nil {
		names = append(names, shown)
	}
	return names
}

func (s *Solver) others(p Part) *Set {
	if s.opposites[p.Set] == nil {
		s.opposites[p.Set], s.visited = p.Dimension.table.without(p.Set), s.visited+p.Dimension.table.size
	}
	return s.opposites[p.Set]
}

// Limits on the combinations of names.
const (
	maxScopes  = 400
	maxKeyings = 3  // ways to key a column that each get maxTables scopes
	maxPicks   = 24 // ways to read one name
	// Each name that a scope has already leaves a quarter of the next one's picks, but at least minPicks.
	pickShift = 2
	minPicks  = 3
)

// narrow adds a scope, and those that some further names make of it.
func (s *search) narrow(sc *scope, names [][]pick) {
	s.scopes = append(s.scopes, sc)
	if len(sc.picks) >= maxNamesAtOnce {
		return
	}
	for n, picks := range names {
		for _, p := range first(picks, max(len(picks)>>(pickShift*len(sc.picks)), minPicks)) {
			next := &scope{choice: sc.and(p.choice), table: sc.table, key: sc.key, picks: append(slices.Clip(sc.picks), p)}
			next.common = s.selected(sc.table, next.picks)
			if slices.ContainsFunc(sc.picks, func(other pick) bool { return other.Dimension == p.Dimension }) {
				next.choice = next.and(s.choose(unitedCost, 0))
			}
			if next.common.size > 0 && next.common != sc.common && (len(s.scopes) < maxScopes || len(sc.picks) == 0) {
				s.narrow(next, names[n+1:])
			}
		}
	}
}

// selected returns the records that all picks have. Those of one dimension add up, unless one lies within the other.
func (s *search) selected(t *table, picks []pick) *Set {
	set := t.all
	for i, p := range picks {
		own := p.Set
		if slices.ContainsFunc(picks[:i], func(other pick) bool { return s.apart(other, p) }) {
			continue
		}
		for _, other := range picks[i+1:] {
			if s.apart(other, p) {
				own = s.united(own, other.Set)
			}
		}
		set = s.both(own, set)
	}
	if set.size == 1 {
		return t.itself.groups[set.rows[0]]
	}
	return set
}

func (s *search) apart(a, b pick) bool {
	return a.Dimension == b.Dimension && s.both(a.Set, b.Set).size == 0
}

func (s *Solver) united(a, b *Set) *Set {
	key := [2]*Set{a, b}
	if s.unions[key] == nil {
		s.unions[key], s.visited = either(a, b), s.visited+a.size+b.size
	}
	return s.unions[key]
}

func namesOf(picks []pick) (names []string) {
	for _, p := range picks {
		names = append(names, strings.TrimSpace(p.Name))
	}
	return names
}
