package derive

import "slices"

// What it costs to compare some records with others.
const (
	namedCost    = 2.0 // with those of another name nearby
	previousCost = 2.0
	firstCost    = 4.0
	typicalCost  = 1.5 // with the mean, the greatest or the least of their kind
	wrongWayCost = 5.0 // with later ones, as if things grew from those
)

// maxListed bounds the lists nearby whose records may be the whole of a share.
const maxListed = 3

// compared lists the records that those of a scope may be set against.
func (s *search) compared(sc *scope) *menu[relation] {
	if sc.versus != nil {
		return sc.versus
	}
	own := side{scope: sc, key: sc.key, common: sc.common, names: namesOf(sc.picks)}
	for i, p := range sc.picks {
		others := slices.Delete(slices.Clone(sc.picks), i, i+1)
		whole := side{scope: sc, key: sc.key, common: s.selected(sc.table, others), names: namesOf(others)}
		s.againstWhole(sc, whole, p.Dimension)
		s.againstRivals(sc, whole, p)
		for _, listed := range first(s.Shown, maxListed) {
			if listed.Dimension.table == sc.table && listed.size > sc.common.size && s.both(sc.common, listed.Set) == sc.common {
				s.againstWhole(sc, side{scope: sc, key: sc.key, common: listed.Set, names: []string{listed.Name}}, p.Dimension)
			}
		}
	}
	if len(sc.picks) > 1 || sc.key != nil && len(sc.picks) > 0 {
		s.againstWhole(sc, side{scope: sc, common: sc.table.all}, nil)
	}
	if sc.key != nil {
		s.againstRows(sc, own)
	}
	apportion(sc.others, comparedShare, (*relation).own)
	sc.versus = newMenu(s.label, sc.others, (*relation).own, s.credit)
	return sc.versus
}

func (s *search) againstWhole(sc *scope, whole side, by *Dimension) {
	whole.isWhole = true
	if s.Scale != AsShown && whole.key == nil {
		return
	}
	sc.others = append(sc.others, relation{choice: s.choose(shareCost, s.working("share", "sum")), op: over, right: whole, sumsOnly: true})
	for _, r := range s.changes(whole, typicalCost, false) {
		r.meansOnly = true
		sc.others = append(sc.others, r)
	}
	if by == nil {
		return
	}
	for _, a := range []*aggregate{mean, greatest, least} {
		typical := whole
		typical.aggregate = a
		if !sc.single && len(by.groups) > 0 {
			typical.by = by
		}
		for _, r := range s.changes(typical, typicalCost, false) {
			r.choice, r.sumsOnly = r.and(s.unsaid(s.choose(0, s.working(a.working, "best")), unsaidCost)), true
			sc.others = append(sc.others, r)
		}
	}
}

// againstRivals compares a name's records with those of another name of its kind, or of the period before.
func (s *search) againstRivals(sc *scope, whole side, p pick) {
	rival := func(other Part, cost float64, mask cueMask) {
		right := whole
		right.common, right.names = s.both(other.Set, whole.common), append([]string{other.Name}, whole.names...)
		timed := p.Dimension.line != nil
		cost += bitsIf(timed && sc.table.rank[other.rows[0]] > sc.table.rank[p.rows[0]], wrongWayCost)
		for _, r := range s.changes(right, cost, timed) {
			r.choice = r.with(s.label, mask)
			sc.others = append(sc.others, r)
		}
	}
	for i, cue := range s.cues {
		for _, other := range cue.Parts {
			if other.Dimension == p.Dimension && other.size > 0 && s.both(other.Set, p.Set).size == 0 {
				rival(other, namedCost, s.masks[i])
			}
		}
	}
	if before, found := s.periodBefore(p.Part); found {
		rival(before, previousCost, s.meanings["topic previous"])
	}
}

// periodBefore finds the period before one, by the longest of the calendar's that it is.
func (s *search) periodBefore(p Part) (Part, bool) {
	if p.size == 0 {
		return Part{}, false
	}
	for _, d := range p.Dimension.kinds() {
		if g := d.of[p.rows[0]]; g > 0 && d.groups[g].size == p.size && s.both(p.Set, d.groups[g]) == p.Set {
			return d.part(int(g) - 1), true
		}
	}
	return Part{}, false
}

// againstRows compares each row of a column with all of them, with the one before or after it, and with the first.
func (s *search) againstRows(sc *scope, own side) {
	parts := slices.DeleteFunc(slices.Clone(sc.key.parts), func(p Part) bool { return p.Set == nil })
	whole := own
	whole.key = nil
	s.againstWhole(sc, whole, parts[0].Dimension)
	if listed := s.both(Join(parts, "").Set, own.common); listed.size < own.common.size {
		whole.common, whole.names = listed, append([]string{"those that are listed"}, own.names...)
		s.againstWhole(sc, whole, parts[0].Dimension)
	}
	if s.Unordered || sc.key.isRunning {
		return
	}
	shifted := func(cost float64, directed bool, partFor func(i int) Part) {
		right := own
		right.key = &keying{}
		for i := range sc.key.parts {
			right.key.parts, right.key.sets = append(right.key.parts, partFor(i)), append(right.key.sets, partFor(i).Set)
		}
		sc.others = append(sc.others, s.changes(right, cost, directed)...)
	}
	row := func(i int) Part {
		if i < 0 || i >= len(sc.key.parts) {
			return Part{}
		}
		return sc.key.parts[i]
	}
	shifted(previousCost-1, true, func(i int) Part {
		if row(i).Set == nil || row(i).size == 0 {
			return Part{}
		}
		before, _ := s.periodBefore(row(i))
		return before
	})
	shifted(previousCost, false, func(i int) Part { return row(i - 1) })
	shifted(previousCost+1, false, func(i int) Part { return row(i + 1) })
	shifted(firstCost, false, func(int) Part { return row(0) })
	if before, found := s.periodBefore(parts[0]); found && len(parts) > 1 {
		shifted(firstCost, false, func(int) Part { return before })
	}
}
