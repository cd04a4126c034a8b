package chart

import (
	"math"
	"slices"
)

const (
	// explodedShare is how far a slice may be pulled out of its pie, as a share of the radius.
	explodedShare = 0.2
	// A track and its ring may be off centre by offCentreShare of the thinner, which is at least thinTrackShare of the other.
	offCentreShare, thinTrackShare = 0.25, 0.4
	// widestSliver is the most of a slice that has lost its arc to its round corners, and widestGap of a gap between slices.
	widestSliver, widestGap = fullTurn / 8, fullTurn / 18
	// closedShare is how much of its arc the slices of a pie must cover.
	closedShare = 0.75
)

// pie is the sectors of one ring or disc.
type pie struct {
	sector
	slices []*figure
	track  *figure
	// rose is set if the slices differ in radius.
	rose bool
}

func (w *pie) figures() []*figure {
	if w.track == nil {
		return w.slices
	}
	return append([]*figure{w.track}, w.slices...)
}

// piesOf gathers the sectors of a drawing by their centres and radii.
func piesOf(d *drawing) (pies []*pie) {
	for _, f := range d.all(sectorForm) {
		at := slices.IndexFunc(pies, func(w *pie) bool { return w.admits(f) })
		if at < 0 {
			if len(pies) == maxLines {
				return nil
			}
			at, pies = len(pies), append(pies, &pie{sector: f.sector})
		}
		pies[at].slices = append(pies[at].slices, f)
	}
	for _, w := range pies {
		w.adopt(d)
		w.findTrack()
		w.uncover()
	}
	return filter(pies, func(w *pie) bool {
		return w.track != nil || len(w.slices) > 1 || !w.slices[0].whole() && w.slices[0].stroked
	})
}

func (w *pie) admits(f *figure) bool {
	if f.centre.distance(w.centre) > 2*explodedShare*max(w.outer, f.outer) {
		return false
	}
	ring, own := span{w.inner, w.outer}, span{f.inner, f.outer}
	thin, thick := min(ring.size(), own.size()), max(ring.size(), own.size())
	if !f.isBand() && (f.whole() || w.whole()) { // a disc in the middle is a hole, and one behind is a ground
		return near(ring.mid(), own.mid(), max(thin*offCentreShare, snap)) && thin >= thick*thinTrackShare
	}
	return ring.shared(own) > thin/2
}

// adopt adds the slices that are too thin to have an arc of their own, and measures all from one centre.
func (w *pie) adopt(d *drawing) {
	centres := collect(w.slices, func(f *figure) point { return f.centre })
	w.centre = point{median(collect(centres, xOf)), median(collect(centres, func(p point) float64 { return p.y }))}
	w.outer = median(collect(w.slices, func(f *figure) float64 { return f.outer }))
	w.rose = len(groups(w.slices, func(f *figure) float64 { return math.Round(f.outer / (explodedShare * w.outer / 2)) })) > 2
	if w.slices[0].stroked || w.slices[0].isBand() {
		return
	}
	member := map[*figure]bool{}
	for _, f := range w.slices {
		member[f] = true
	}
	w.slices = filter(d.figures, func(f *figure) bool { return member[f] || w.reaches(f) })
	for _, f := range w.slices {
		if !member[f] || f.sweep < fullTurn-2*arcStep && len(f.trace) > 0 && f.centre.distance(w.centre) < 2*onVertex {
			f.start, f.sweep = extent(f.trace, w.centre, w.outer)
		}
	}
}

// reaches reports whether a filled figure runs from the inner edge of the ring to its rim.
func (w *pie) reaches(f *figure) bool {
	if f.stroked || f.form == sectorForm || max(f.box.W, f.box.H) < (w.outer-w.inner)/2/math.Sqrt2 {
		return false
	}
	distances := collect(f.trace, w.centre.distance)
	if spread(distances) <= (w.outer-w.inner)/2 || !near(slices.Max(distances), w.outer, onVertex) {
		return false
	}
	_, sweep := extent(f.trace, w.centre, w.outer)
	return sweep < widestSliver
}

// findTrack takes the first sector for a track if the others lie on it.
func (w *pie) findTrack() {
	first := w.slices[0]
	if first.isBand() {
		return
	}
	onIt := func(f *figure) bool { return first.covers(f.start+f.sweep/2) && f.sweep <= first.sweep+2*arcStep }
	if len(w.slices) > 1 && every(w.slices[1:], onIt) && (first.colour.muted() || len(w.slices) == 2) {
		w.track, w.slices = first, w.slices[1:]
	}
}

// uncover cuts from each slice what a later one hides of it, since some rings are drawn as arcs from one start.
func (w *pie) uncover() {
	if len(w.slices) == 0 || w.slices[0].isBand() {
		return
	}
	for i, f := range w.slices[:min(len(w.slices), maxLines)] {
		for _, over := range w.slices[i+1 : min(len(w.slices), maxLines)] {
			if near(math.Remainder(over.start-f.start, fullTurn), 0, slightestAngle) && over.sweep < f.sweep {
				f.start, f.sweep = turn(f.start+over.sweep), f.sweep-over.sweep
			}
		}
	}
}

// marks lays the slices end to end, without the gaps between them.
func (w *pie) marks() (marks []*mark) {
	for _, f := range w.slices {
		marks = append(marks, &mark{Mark: Mark{Box: f.box, End: f.sweep * w.outer, Place: w.outer}, figure: f})
	}
	return endToEnd(marks)
}

func endToEnd(marks []*mark) []*mark {
	at := 0.0
	for _, m := range marks {
		m.Start, m.End = at, at+m.End-m.Start
		at = m.End
	}
	return marks
}

// isGauge finds one value on a track, or beside a grey rest that has no name.
func (w *pie) isGauge(marks []*mark) bool {
	if len(marks) != 2 || w.track != nil {
		return len(marks) == 1
	}
	rest := marks[1]
	return rest.category == nil && rest.figure.colour.muted() && rest.figure.colour != marks[0].figure.colour
}

// arc is the length that stands for the whole.
func (w *pie) arc() float64 {
	switch {
	case w.track != nil:
		return w.track.sweep * w.outer
	case len(w.slices) == 1:
		return fullTurn * w.outer
	}
	return last(w.marks()).End
}

// gap is the usual angle between two slices.
func (w *pie) gap() float64 {
	ordered := sortedBy(w.slices, func(f *figure) float64 { return f.start })
	var gaps []float64
	for i, f := range ordered {
		gaps = append(gaps, math.Abs(math.Remainder(ordered[(i+1)%len(ordered)].start-f.start-f.sweep, fullTurn)))
	}
	return median(sortedBy(gaps, itself)[:len(gaps)-1])
}

// slack allows for round ends, and for gaps, which some pies take from each slice and others from the whole.
func (w *pie) slack() float64 {
	corner := w.slices[0].corner * oneIf(len(w.slices) == 1)
	return ruledSlack + w.gap()*w.outer*max(float64(len(w.slices))/2, 1) + 2*corner
}

// isClosed reports whether the slices make up a circle, or a stretch of one without large gaps.
func (w *pie) isClosed() bool {
	total := last(w.marks()).End / w.outer
	return total <= fullTurn*(2-closedShare) && (w.track != nil || total >= closedShare*fullTurn/2) && w.gap() < widestGap
}
