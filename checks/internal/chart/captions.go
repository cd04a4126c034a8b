package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// captionReach is how far from its mark a label may stand, and loneReach from a chart of one mark.
	captionReach, loneReach = 30, 110
	// maxCaptions is the most texts that a mark gets.
	maxCaptions = 12
)

// findCaptions gives each text that is left to the mark that it stands at.
func (p *plot) findCaptions() {
	bars := filter(p.series, func(s *series) bool { return s.Kind == Bars })
	for i, s := range p.slots {
		marks := collect(bars, func(in *series) *mark { return in.marks[i] })
		for _, l := range filter(s.texts, (*label).free) {
			for _, m := range p.meantBy(l, marks) {
				m.captions = append(m.captions, l)
			}
			l.taken = len(p.lanes) > 1 || l.hasDigit()
		}
	}
	if len(p.lanes) > 1 || len(p.lines) > 0 || len(p.axes) > 0 {
		p.captionByPlace()
	}
	for _, s := range p.series {
		for _, m := range s.marks {
			m.captions = sortedBy(m.captions, func(l *label) float64 { return p.remoteness(l, m) })
			m.captions = m.captions[:min(len(m.captions), maxCaptions)]
		}
	}
}

// meantBy returns the mark in line with a text. If none is, the text is about all the marks of its row.
func (p *plot) meantBy(l *label, marks []*mark) []*mark {
	inLine := filter(marks, func(m *mark) bool {
		return m.figure != nil && p.across(grown(m.Box, aligned)).has(p.across(l.Box).mid())
	})
	if len(inLine) == 0 {
		return marks
	}
	return []*mark{least(inLine, func(m *mark) float64 { return p.remoteness(l, m) })}
}

// remoteness is 0 for a text on a mark, and grows with the distance, faster across the direction than along it.
func (p *plot) remoteness(l *label, m *mark) float64 {
	const acrossWeight = 3
	along, across := p.along(l.Box), p.across(l.Box)
	centre := span{along.mid(), along.mid()}
	return p.along(m.Box).gap(centre) + acrossWeight*p.across(m.Box).gap(span{across.mid(), across.mid()})
}

func (p *plot) captionByPlace() {
	place := func(m *mark) float64 { return m.Place }
	ordered := collect(p.series, func(s *series) []*mark { return sortedBy(s.marks, place) })
	pitch := max(median(steps(p.places())), lineHeight)
	for _, l := range p.free() {
		prose := l.wordy() && l.Box.W > 2*pitch && !l.drawn
		if !l.hasDigit() || prose || p.direction == rightward {
			continue
		}
		at := middle(l.Box).x
		marks := filter(collect(ordered, func(marks []*mark) *mark { return marks[nearest(marks, at, place)] }), func(m *mark) bool {
			inLine := math.Abs(m.Place-at) <= max(min(pitch, l.Box.W), m.Box.W)/2+aligned
			return inLine && (ys(l.Box).gap(ys(m.Box)) <= captionReach || l.numeric() && p.linesUp(l))
		})
		if m := least(marks, func(m *mark) float64 { return p.remoteness(l, m) + p.offTip(l, m) }); m != nil {
			m.captions = append(m.captions, l)
			take(l)
		}
	}
}

// linesUp reports whether a text within the chart stands in a line of values over or under the columns.
func (p *plot) linesUp(l *label) bool {
	return len(p.series) == 1 && p.Within(l.node(), p.site.node) && len(p.axes) == 0
}

// offTip makes a line's point win the text at it from the bar that lies behind both.
func (p *plot) offTip(l *label, m *mark) float64 {
	if len(p.lines) == 0 || m.figure == nil || m.figure.form != boxForm {
		return 0
	}
	return min(math.Abs(middle(l.Box).y-m.Box.Y)-p.along(m.Box).gap(p.along(around(middle(l.Box), 0))), captionReach)
}

// nearby returns the free texts around a chart of one mark, the nearest first.
func (c *card) nearby(box capture.Rect) []*label {
	texts := filter(c.free(), func(l *label) bool {
		return (apart(l.Box, box) <= loneReach || ys(l.Box).gap(ys(box)) == 0) && c.Closest(l.node(), c.IsControl) <= c.element
	})
	texts = sortedBy(texts, func(l *label) float64 { return apart(l.Box, box) })
	return texts[:min(len(texts), maxCaptions)]
}

// nameAmong picks the name of a chart of one mark from the texts around it: words without figures, and rather before it.
func nameAmong(texts []*label, box capture.Rect) *label {
	words := filter(texts, func(l *label) bool { return l.wordy() && !slices.Contains([]string{"of", "/"}, l.Text) })
	return least(words, func(l *label) float64 {
		after := l.Box.Y > box.Bottom() || l.Box.X > box.Right()
		return apart(l.Box, box) + loneReach*b2f(l.hasDigit()) + lineHeight*b2f(after)
	})
}
