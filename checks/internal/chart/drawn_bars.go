package chart

import (
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// thinnestBar is the least thickness of a bar in a drawing, and thickestTrack the most of a lone bar or a track.
	thinnestBar, thickestTrack = 0.5, 64
	// gridCells is the least number of equal boxes, in rows and columns, that make a heat map.
	gridCells = 9
)

// drawnBars picks the bars from the boxes of a drawing: the largest group of one thickness.
func drawnBars(d *drawing, texts []*label) *barSet {
	boxes := filter(d.all(boxForm), func(f *figure) bool { return !d.isBackdrop(f) && !f.dashed })
	swatch := map[*figure]bool{}
	for _, e := range entriesOf(filter(boxes, func(f *figure) bool { return swatchSized(f.box) }), texts) {
		for _, sample := range e.samples {
			swatch[sample] = true
		}
	}
	best, bestScore := &barSet{}, 0.0
	for _, dir := range directions {
		var sets []*barSet
		for _, same := range clusters(boxes, snap, func(f *figure) float64 { return dir.across(f.box).size() }) {
			if dir.across(same[0].box).size() >= thinnestBar && !every(same, func(f *figure) bool { return swatch[f] }) {
				sets = append(sets, barsAmong(same, dir, swatch))
			}
		}
		for _, set := range sets {
			if score := set.score(); score > bestScore {
				best, bestScore = set, score
			}
		}
		if slices.Contains(sets, best) {
			best = best.withOthers(sets)
		}
	}
	return best
}

// isBackdrop finds the ground of a drawing or of its plot. One wide bar leaves room at its sides.
func (d *drawing) isBackdrop(f *figure) bool {
	if f.box.W <= d.box.W/2 || f.box.H <= d.box.H/2 || min(f.box.W, f.box.H) <= thickestTrack {
		return false
	}
	crossed := slices.ContainsFunc(d.rules(), func(r capture.Rect) bool { return r.W > f.box.W+2*lineHeight && xs(r).holds(xs(f.box)) })
	return encloses(grown(f.box, lineHeight), d.box) || !crossed && (f.stroked || f.colour.muted())
}

func barsAmong(boxes []*figure, dir direction, swatch map[*figure]bool) *barSet {
	set := &barSet{direction: dir, lanes: lanesOf(boxes, dir)}
	plain := filter(boxes, func(f *figure) bool { return !swatch[f] })
	if len(plain) < len(boxes) {
		// A short bar before its label looks like an entry of a legend, but starts where the others do.
		others := &barSet{direction: dir, lanes: lanesOf(plain, dir)}
		others.findBase()
		base := span{others.lanes[0].origin, others.lanes[0].origin}
		for _, l := range set.lanes {
			if !dir.joined(l.segments) || dir.along(l.box()).gap(base) > snap {
				l.segments = filter(l.segments, func(f *figure) bool { return !swatch[f] })
			}
		}
		set.lanes = filter(set.lanes, func(l *lane) bool { return len(l.segments) > 0 })
	}
	set.findTracks()
	set.findBase()
	return set
}

// score is higher the more a group of boxes looks like the bars of a chart.
func (b *barSet) score() float64 {
	whole := filter(b.lanes, func(l *lane) bool { return b.joined(l.segments) })
	score := 0.0
	for _, l := range whole {
		score += float64(len(l.segments)) + 0.5
	}
	if len(whole) == 1 && b.along(whole[0].box()).size() > whole[0].across.size() {
		score += 0.25
	}
	if b.varied() {
		score *= 2
	}
	if b.based {
		score *= 2
	}
	return score
}

// withOthers adds the bars of another thickness that stand on the same line, and tracks that are thicker than their bars.
func (b *barSet) withOthers(sets []*barSet) *barSet {
	for _, other := range sets {
		if other == b || !other.based || !b.based || b.tracked() {
			continue
		}
		if len(other.lanes) < 2 || 2*len(other.lanes) < len(b.lanes) {
			continue
		}
		if other.tracked() && len(other.segments()) == 0 {
			b.layInTracks(other.lanes)
		} else if other.varied() && near(other.lanes[0].origin, b.lanes[0].origin, snap) {
			b.lanes = sortedBy(slices.Concat(b.lanes, other.lanes), (*lane).place)
		}
	}
	return b
}

func (b *barSet) layInTracks(tracks []*lane) {
	fits := func(l *lane) bool {
		return near(tracks[nearest(tracks, l.place(), (*lane).place)].place(), l.place(), snap)
	}
	if !every(b.lanes, fits) {
		return
	}
	for _, l := range b.lanes {
		track := tracks[nearest(tracks, l.place(), (*lane).place)]
		track.segments = append(track.segments, l.segments...)
	}
	b.lanes = tracks
	b.findBase()
}

// isGrid finds the cells of a heat map or of a calendar.
func (b *barSet) isGrid() bool {
	return len(b.lanes) > 1 && most(b.lanes, (*lane).divided) && len(b.segments()) >= gridCells && !b.varied()
}

// hasWhiskers finds candlesticks and box plots: floating boxes with a line through the middle of each.
func (b *barSet) hasWhiskers(d *drawing) bool {
	thin := filter(d.figures, func(f *figure) bool { return f.form == ruleForm && b.across(f.box).size() <= snap })
	place := func(f *figure) float64 { return b.across(f.box).mid() }
	reach := b.along(boxOf(b.figures()))
	thin = sortedBy(filter(thin, func(f *figure) bool {
		return b.along(f.box).shared(reach) > snap && b.along(f.box).size() < reach.size()
	}), place)
	return !b.based && len(thin) > 0 && most(b.lanes, func(l *lane) bool { return near(place(thin[nearest(thin, l.place(), place)]), l.place(), snap) })
}
