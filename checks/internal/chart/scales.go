package chart

import (
	"slices"
)

// findScales gives each series the ways in which it can be read.
func (p *plot) findScales() {
	for i, s := range p.series {
		// A stroke around a bar may be meant to count as a part of it, or not to.
		edge := s.lead.edgeWidth * b2f(s.Kind == Bars)
		axes := slices.Clone(p.axes)
		// Of two axes, the first is more often that of the bars, or of the first line.
		if s.Kind == Line && i > 0 {
			slices.Reverse(axes)
		}
		for _, a := range axes {
			for _, f := range p.fitsOf(a) {
				s.Scales = append(s.Scales, Scale{Zero: f.zero + f.perPixel*s.origin, PerPixel: f.perPixel,
					Ticks: publicLabels(a.ticks), Title: a.title.public(), Slack: f.slack + edge})
			}
		}
		if whole := p.whole(); s.Kind == Bars && whole > 0 {
			s.Scales = append(s.Scales, Scale{PerPixel: 1 / whole, Slack: ruledSlack + edge})
		}
	}
}

// whole is the length that stands for all: that of the track from the base on, or of stacks that are all as long. Else it is 0.
func (p *plot) whole() float64 {
	if p.tracked() {
		track, origin := p.along(p.lanes[0].track.box), p.lanes[0].origin
		if p.mirrored {
			return origin - track.low
		}
		return track.high - origin - max(min(origin-track.low, seamWidth), 0)
	}
	lengths := collect(p.lanes, func(l *lane) float64 { return p.reach(l).size() })
	if len(p.lanes) > 1 && most(p.lanes, (*lane).divided) && spread(lengths) <= median(lengths)/50 {
		return median(lengths)
	}
	return 0
}

// fitsOf returns the scales of an axis. Labels without gridlines are often set a little off, and the
// bars then show where the axis starts.
func (p *plot) fitsOf(a *axis) []fit {
	var fits []fit
	for _, f := range a.fits {
		if ends, ok := p.endsOf(a); ok && !a.ruled {
			value := func(at float64) float64 { return f.zero + f.perPixel*at }
			stretched := linearFit([]float64{ends.low, ends.high}, []float64{p.endValue(a, 0, value), p.endValue(a, len(a.at)-1, value)})
			stretched.slack = labelSlack
			fits = append(fits, stretched)
		}
		fits = append(fits, p.anchored(a, f))
	}
	return fits
}

// endValue is the value of the tick at an end of an axis, in the reading that a fit was made from.
func (*plot) endValue(a *axis, i int, value func(float64) float64) float64 {
	written := a.ticks[i].amount
	return least([]float64{written.grouped, written.pointed}, func(v float64) float64 { return max(v-value(a.at[i]), value(a.at[i])-v) })
}

// endsOf finds ticks that are spread over the length of the plot, so that the outer edges of the first
// and the last mark its ends, and not their middles.
func (p *plot) endsOf(a *axis) (span, bool) {
	if a.ticks[0].drawn {
		return span{}, false
	}
	first := p.along(a.ticks[0].Box)
	outer := span{p.along(p.Nodes[p.Nodes[a.ticks[0].node()].Parent].Box).low, p.along(p.Nodes[p.Nodes[last(a.ticks).node()].Parent].Box).high}
	start := p.along(p.site.box).low
	if len(p.lanes) > 0 {
		start = p.lanes[0].origin
	}
	fromEdge := max(outer.low-start, start-outer.low)
	return outer, fromEdge <= aligned && fromEdge < first.mid()-start && outer.size() < a.extent().size()+a.box.W+lineHeight*2
}

// anchored shifts a scale so that the tick at the base of the bars is right at it.
func (p *plot) anchored(a *axis, f fit) fit {
	if len(p.lanes) == 0 || !p.based {
		return f
	}
	base := p.lanes[0].origin
	at := nearest(a.at, base, itself)
	reach := p.along(a.ticks[at].Box).size()/2 + aligned
	if a.ruled {
		reach = 2 * snap
	}
	if near(a.at[at], base, reach) {
		value := func(at float64) float64 { return f.zero + f.perPixel*at }
		f.zero = p.endValue(a, at, value) - f.perPixel*base
	}
	return f
}
