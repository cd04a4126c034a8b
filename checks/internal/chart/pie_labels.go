package chart

import (
	"math"
	"slices"
)

const (
	// labelRing is how far outside a pie its labels may stand.
	labelRing = 70
	// labelAngle is how far from the middle of its slice a label may stand, and tickAngle a tick from its value.
	labelAngle, tickAngle = fullTurn / 18, fullTurn / 12
)

// labelSlices gives each slice the texts on it, beside it, or at the end of a line that leads from it.
func (c *card) labelSlices(w *pie, marks []*mark, spare []*figure) {
	leaders := filter(spare, w.leadsFrom)
	leaders = leaders[:min(len(leaders), maxEntries)]
	own := map[*mark][]*label{}
	for _, l := range c.free() {
		if !l.drawn && !encloses(boxOf(w.slices), l.Box) {
			continue
		}
		if m := w.sliceAt(l, marks, leaders); m != nil {
			own[m] = append(own[m], l)
		}
	}
	// Words at one slice alone are more likely the title.
	named := count(marks, func(m *mark) bool { return slices.ContainsFunc(own[m], (*label).wordy) })
	for _, m := range marks {
		if named < 2 {
			own[m] = filter(own[m], func(l *label) bool { return l.numeric() || middle(l.Box).distance(w.centre) < w.outer })
		}
	}
	for _, m := range marks {
		texts := own[m]
		if at := slices.IndexFunc(texts, (*label).wordy); at >= 0 && m.category == nil {
			m.category, texts = texts[at], slices.Delete(slices.Clone(texts), at, at+1)
		}
		m.captions = append(texts, m.captions...)
		take(own[m]...)
	}
}

func (w *pie) sliceAt(l *label, marks []*mark, leaders []*figure) *mark {
	at := middle(l.Box)
	edge := point{min(max(w.centre.x, l.Box.X), l.Box.Right()), min(max(w.centre.y, l.Box.Y), l.Box.Bottom())}
	offMiddle := func(from point) func(*mark) float64 {
		return func(m *mark) float64 {
			return math.Abs(math.Remainder(from.bearing(w.centre)-m.figure.start-m.figure.sweep/2, fullTurn))
		}
	}
	if distance := at.distance(w.centre); distance < max(w.inner, apexShare*w.outer) || edge == w.centre {
		return nil
	} else if distance <= w.outer {
		return least(marks, func(m *mark) float64 { return offMiddle(at)(m) - m.figure.sweep/2 })
	}
	if foot, ok := w.leaderTo(l, leaders); ok {
		return least(marks, offMiddle(foot))
	}
	off := func(m *mark) float64 { return min(offMiddle(at)(m), offMiddle(point{edge.x, at.y})(m)) }
	m := least(marks, off)
	if edge.distance(w.centre) > w.outer+labelRing || off(m) > labelAngle {
		return nil
	}
	return m
}

// leadsFrom reports whether a stroke starts at the rim of the pie, as one does that leads to a label.
func (w *pie) leadsFrom(f *figure) bool {
	if !f.stroked || len(f.points) < 2 || len(f.points) >= frameVertices || f.form == dotForm {
		return false
	}
	return min(f.points[0].distance(w.centre), last(f.points).distance(w.centre)) <= w.outer+lineHeight/2
}

// leaderTo returns where the line that ends at a text starts from the pie.
func (w *pie) leaderTo(l *label, leaders []*figure) (foot point, ok bool) {
	best := float64(lineHeight)
	for _, f := range leaders {
		ends := sortedBy([]point{f.points[0], last(f.points)}, w.centre.distance)
		if distance := apart(around(ends[1], 0), l.Box) + math.Abs(ends[1].y-middle(l.Box).y)/lineHeight; distance < best {
			foot, ok, best = ends[0], true, distance
		}
	}
	return foot, ok
}

// labelGauge gives the one value of a ring its name and its captions, and reads the ticks along its arc.
func (c *card) labelGauge(w *pie, m *mark, chart *Chart, s *Series) {
	if scale, ticks := c.dial(w); len(ticks) > 0 {
		s.Scales, chart.Ticks = slices.Insert(s.Scales, 0, scale), scale.Ticks
		take(ticks...)
	}
	if m.category != nil {
		return
	}
	texts := sortedBy(c.nearby(chart.Box), func(l *label) float64 { return middle(l.Box).distance(w.centre) })
	m.category = nameAmong(texts, chart.Box)
	m.captions = filter(texts, func(l *label) bool { return l != m.category || l.hasDigit() })
}

// dial reads numbers that rise from one end of an open arc to the other.
func (c *card) dial(w *pie) (Scale, []*label) {
	start, sweep := w.slices[0].start, w.arc()/w.outer
	if w.track != nil {
		start = w.track.start
	}
	rest := (fullTurn - sweep) / 2
	angle := func(l *label) float64 { return turn(middle(l.Box).bearing(w.centre)-start+rest) - rest }
	ticks := sortedBy(filter(c.free(), func(l *label) bool {
		distance := middle(l.Box).distance(w.centre)
		return l.numeric() && distance > w.inner/2 && distance < w.outer+captionReach && near(angle(l), sweep/2, sweep/2+tickAngle)
	}), angle)
	ticks = longest(risingRuns(ticks))
	if len(ticks) < 2 || rest < arcStep || !near(angle(ticks[0]), 0, tickAngle) || !near(angle(last(ticks)), sweep, tickAngle) {
		return Scale{}, nil
	}
	low, high := ticks[0].amount.grouped, last(ticks).amount.grouped
	if high <= low {
		return Scale{}, nil
	}
	ticks = filter(ticks, func(l *label) bool { return near(angle(l), sweep*(l.amount.grouped-low)/(high-low), tickAngle) })
	return Scale{Zero: low, PerPixel: (high - low) / w.arc(), Ticks: publicLabels(ticks), Slack: w.slack()}, ticks
}
