package chart

import (
	"math"
	"slices"
)

// findSeries turns lanes and lines into marks.
func (p *plot) findSeries() {
	p.rebase()
	p.series = p.barSeries()
	for _, l := range p.lines {
		p.series = append(p.series, p.lineSeries(l))
	}
	p.markStackedLines()
}

// rebase measures floating bars from the zero of the axis, if there is one.
func (p *plot) rebase() {
	if p.based || len(p.axes) == 0 || len(p.axes[0].fits) == 0 {
		return
	}
	for _, l := range p.lanes {
		l.origin = p.axes[0].fits[0].placeOf(0)
	}
}

// barKey tells the series of a chart apart: by the place in a group, and in a stack by the colour.
type barKey struct {
	position int
	colour   colour
	// repeat counts the segments of the same colour before it in its slot.
	repeat int
}

func (p *plot) barSeries() (all []*series) {
	divided := slices.ContainsFunc(p.lanes, (*lane).divided)
	byPosition := every(p.slots, func(s *slot) bool { return len(s.lanes) == len(p.slots[0].lanes) })
	byColour := (divided || !byPosition) && !p.stacksByOrder()
	byKey := map[barKey]*series{}
	for i, s := range p.slots {
		seen := map[barKey]int{}
		for position, l := range s.lanes {
			for _, f := range sortedBy(l.segments, func(f *figure) float64 { return p.along(f.box).mid() }) {
				var key barKey
				if byPosition {
					key.position = position
				}
				if byColour {
					key.colour = f.colour
				}
				key.repeat, seen[key] = seen[key], seen[key]+1
				if byKey[key] == nil {
					if len(all) == maxLines {
						return nil
					}
					byKey[key] = &series{lead: f, origin: l.origin, marks: collect(p.slots, p.missingBar)}
					all = append(all, byKey[key])
				}
				byKey[key].marks[i] = p.barMark(s, l, f)
				byKey[key].Stacked = byKey[key].Stacked || p.stacks(l, f)
			}
		}
	}
	if len(all) == 0 && len(p.slots) > 0 {
		all = []*series{{lead: p.lanes[0].track, origin: p.lanes[0].origin, marks: collect(p.slots, p.missingBar)}}
	}
	if !p.based && !divided && !p.tracked() {
		for _, s := range all {
			s.turnFalls()
		}
	}
	return all
}

// stacksByOrder finds stacks of equally many segments whose colours change from one stack to the next.
func (p *plot) stacksByOrder() bool {
	size := len(p.lanes[0].segments)
	shades := groups(p.segments(), func(f *figure) colour { return f.colour })
	return len(p.lanes) > 1 && every(p.lanes, func(l *lane) bool { return len(l.segments) == size }) && len(shades) > len(p.segments())/2+size
}

func (p *plot) missingBar(s *slot) *mark {
	base := s.lanes[0].origin
	return &mark{Mark: Mark{Box: p.rect(span{base, base}, s.lanes[0].across), Place: s.place}, category: s.category}
}

func (p *plot) barMark(s *slot, l *lane, f *figure) *mark {
	along := p.along(f.box)
	start, end := along.low-l.origin, along.high-l.origin
	if end <= onBase && start < -hair && along.mid() < l.origin {
		start, end = end, start
	}
	if (p.based || len(p.axes) > 0) && math.Abs(start) <= onBase && !p.isBorne(l, f) {
		start = 0
	}
	// Tracks of different lengths are measured as if they had that of the first.
	stretch := 1.0
	if p.tracked() && p.along(l.track.box).size() > 0 {
		stretch = p.along(p.lanes[0].track.box).size() / p.along(l.track.box).size()
	}
	if p.mirrored && p.direction == rightward {
		stretch = -stretch
	}
	return &mark{Mark: Mark{Box: f.box, Start: start * stretch, End: end * stretch, Place: l.place()}, category: s.category, figure: f}
}

// isBorne reports whether a segment stands on a very short one, and so only seems to start at the base.
func (p *plot) isBorne(l *lane, f *figure) bool {
	own := p.along(f.box)
	return slices.ContainsFunc(l.segments, func(o *figure) bool {
		other := p.along(o.box)
		return o != f && other.size() > hair && other.size() <= onBase && (span{l.origin, own.mid()}).has(other.mid())
	})
}

// stacks reports whether a segment stands on another of its lane, or bears one. Two that meet at the base do not.
func (p *plot) stacks(l *lane, f *figure) bool {
	own := p.along(f.box)
	return slices.ContainsFunc(l.segments, func(o *figure) bool {
		other := p.along(o.box)
		seam := (max(own.low, other.low) + min(own.high, other.high)) / 2
		return o != f && own.gap(other) <= seamWidth && own.shared(other) <= 2*snap && !near(seam, l.origin, snap)
	})
}

// turnFalls turns those bars of a waterfall around that hang from where the one before them ended.
func (s *series) turnFalls() {
	for i := 1; i < len(s.marks); i++ {
		before, m := s.marks[i-1], s.marks[i]
		if near(m.End, before.End, snap) && !near(m.Start, before.End, snap) && (math.Abs(m.Start) > snap || i < len(s.marks)-1 && near(s.marks[i+1].End, m.Start, snap)) {
			m.Start, m.End = m.End, m.Start
		}
	}
}

func (p *plot) lineSeries(l *line) *series {
	s := &series{Series: Series{Kind: Line}, lead: l.lead(), origin: p.along(p.frame()).low}
	if len(p.lanes) > 0 {
		s.origin = p.lanes[0].origin
	}
	names := labelsAt(collect(l.points, xOf), p.categories)
	floor := sortedBy(l.floor, xOf)
	for i, at := range l.points {
		m := &mark{Mark: Mark{Box: around(at, onVertex), End: -at.y - s.origin, Place: at.x}, category: names[i], figure: l.lead()}
		if len(floor) > 0 {
			m.Start, s.Stacked = -floor[nearest(floor, at.x, xOf)].y-s.origin, true
		}
		s.marks = append(s.marks, m)
	}
	return s
}

// markStackedLines finds the lines that bear an area.
func (p *plot) markStackedLines() {
	first := len(p.series) - len(p.lines)
	for i, l := range p.lines {
		bears := func(upper *line) bool { return len(upper.floor) > 0 && most(upper.floor, l.has) }
		p.series[first+i].Stacked = p.series[first+i].Stacked || slices.ContainsFunc(p.lines, bears)
	}
}

// nameSeries goes by the legend, then by a label at the end of a line, then by a word in the series' colour.
func (p *plot) nameSeries() {
	plain := filter(p.series, (*series).hasOneColour)
	for i, e := range p.entriesFor(collect(plain, func(s *series) *figure { return s.lead })) {
		s := plain[i]
		if e != nil {
			s.Name = e.name.Label
			if len(s.marks) == 1 {
				s.marks[0].captions = e.captions
			}
			continue
		}
		words := filter(p.free(), func(l *label) bool { return l.wordy() && !p.inRow(l) })
		name := least(filter(words, func(l *label) bool { return s.endsAt(l) || len(p.series) > 1 && s.shares(p.ink(l)) }),
			func(l *label) float64 { return math.Abs(middle(l.Box).y - middle(last(s.marks).Box).y) })
		s.Name = name.public()
		take(name)
	}
	if len(p.series) == 1 && len(plain) == 0 && !slices.ContainsFunc(p.slots, func(s *slot) bool { return s.category != nil }) {
		p.nameByLegend(filter(p.series[0].marks, func(m *mark) bool { return m.figure != nil }))
	}
}

func (s *series) hasOneColour() bool {
	return every(s.marks, func(m *mark) bool { return m.figure == nil || m.figure.colour.differs(s.lead.colour) <= sameShade })
}

func (s *series) shares(ink colour) bool {
	return !ink.grey() && ink.differs(s.lead.colour) <= sameShade
}

func (s *series) endsAt(l *label) bool {
	end := last(s.marks).Box
	return s.Kind == Line && l.Box.X >= end.X && xs(l.Box).gap(xs(end)) <= swatchGap && ys(l.Box).gap(ys(end)) <= lineHeight/2
}

// nameByLegend gives marks the names and the captions that their colours have in the legend.
func (c *card) nameByLegend(marks []*mark) {
	for i, e := range c.entriesFor(collect(marks, func(m *mark) *figure { return m.figure })) {
		if e != nil {
			marks[i].category, marks[i].captions = e.name, append(marks[i].captions, e.captions...)
		}
	}
}
