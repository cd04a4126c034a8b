package chart

import "slices"

// isLoneBar finds a progress bar, or one bar that is divided into parts.
func (p *plot) isLoneBar() bool {
	l := p.lanes[0]
	if l.across.size() > thickestTrack || p.along(l.box()).size() < trackAspect*l.across.size() {
		return false
	}
	if l.tracked() && count(p.texts, func(t *label) bool { return t.wordy() && !t.hasDigit() && encloses(l.track.box, t.Box) }) > 1 {
		return false // tabs, with a mark on the one that is open
	}
	if l.divided() {
		shades := groups(l.segments, func(f *figure) colour { return f.colour })
		return len(shades) > 1 && (len(p.legend) > 1 || p.varied() && p.hasFigureNear(l.box(), loneReach))
	}
	return l.tracked() && p.based && len(l.segments) == 1 && p.hasFigureNear(l.box(), loneReach)
}

// isDividedBar reports whether the plot is one bar whose segments are the parts of a whole.
func (p *plot) isDividedBar() bool {
	return p.isLone() && p.lanes[0].divided() && len(p.series) > 0 && every(p.series, func(s *series) bool { return s.Stacked })
}

// joinParts makes one series of slices of the segments of a lone bar.
func (p *plot) joinParts() {
	parts, total := &series{Series: Series{Kind: Slices}}, 0.0
	for _, s := range p.series {
		m := s.marks[0]
		m.category = nil
		// What stands around the bar is not about the part that happens to be nearest.
		m.captions = filter(m.captions, func(l *label) bool { return encloses(grown(m.Box, aligned), l.Box) })
		if at := slices.IndexFunc(m.captions, (*label).wordy); at >= 0 {
			m.category, m.captions = m.captions[at], slices.Delete(m.captions, at, at+1)
		}
		parts.marks, total = append(parts.marks, m), total+m.End-m.Start
	}
	p.nameByLegend(parts.marks)
	if name := p.slots[0].category; name != nil {
		name.taken = false
	}
	p.categories = categoriesOf(parts.marks)
	if whole := p.whole(); whole > total+seamWidth*float64(len(parts.marks)) {
		parts.Scales = []Scale{{PerPixel: 1 / whole, Slack: ruledSlack}}
	}
	if total != 0 {
		parts.Scales = append(parts.Scales, Scale{PerPixel: 1 / total, Slack: ruledSlack})
	}
	p.series = []*series{parts}
}
