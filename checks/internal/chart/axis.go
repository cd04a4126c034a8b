package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// aligned is how far the edges of labels in one row or column may differ.
	aligned = 3
	// axisReach is how far from its marks an axis may stand, beyond one step of the categories.
	axisReach = 130
	// shortestAxis is the least distance between the first tick and the last.
	shortestAxis = 24
	// ruledSlack is the error of a scale that was read from gridlines, and labelSlack of one from labels alone.
	ruledSlack, labelSlack = 1.5, 3
)

// axis is a row or column of numbers that rise in the direction of the values.
type axis struct {
	ticks []*label
	// at are their places along the direction.
	at []float64
	// fits are the linear scales that they allow, the likeliest first. There is none for a logarithmic axis.
	fits  []fit
	ruled bool
	title *label
	box   capture.Rect
}

// fit gives the value at a place along the direction as zero + perPixel × place.
type fit struct{ zero, perPixel, slack float64 }

func (f fit) placeOf(value float64) float64 { return (value - f.zero) / f.perPixel }

func (a *axis) extent() span { return span{a.at[0], last(a.at)} }

// linearFit is the line of least squares. Its slack is the furthest that a place lies from it.
func linearFit(at, values []float64) fit {
	var meanAt, meanValue, covariance, variance float64
	for i := range at {
		meanAt, meanValue = meanAt+at[i]/float64(len(at)), meanValue+values[i]/float64(len(at))
	}
	for i := range at {
		covariance += (at[i] - meanAt) * (values[i] - meanValue)
		variance += (values[i] - meanValue) * (values[i] - meanValue)
	}
	f := fit{perPixel: variance / covariance}
	f.zero = meanValue - f.perPixel*meanAt
	for i := range at {
		f.slack = max(f.slack, math.Abs(f.placeOf(values[i])-at[i]))
	}
	return f
}

// axesAmong returns the axes that some texts form for a direction, of which rules are the gridlines and tick marks.
func (p *page) axesAmong(texts []*label, d direction, rules func() []capture.Rect) (axes []*axis) {
	numeric := filter(texts, (*label).numeric)
	edges := []func(span) float64{func(s span) float64 { return s.high }, func(s span) float64 { return s.low }, span.mid}
	var lines [][]*label
	for _, edge := range edges {
		lines = append(lines, clusters(numeric, aligned, func(l *label) float64 { return edge(d.across(l.Box)) })...)
	}
	used := map[*label]bool{}
	for _, line := range sortedBy(lines, func(line []*label) float64 { return -float64(len(line)) }) {
		line = sortedBy(filter(line, func(l *label) bool { return !used[l] }), func(l *label) float64 { return d.along(l.Box).mid() })
		for _, ticks := range risingRuns(line) {
			if a := p.axisOf(ticks, d, rules); a != nil {
				axes = append(axes, a)
				for _, tick := range ticks {
					used[tick] = true
				}
			}
		}
	}
	return axes
}

// risingRuns cuts a line of numbers wherever they stop rising, or change their unit.
func risingRuns(line []*label) (runs [][]*label) {
	start := 0
	for i := range line {
		if i+1 < len(line) && follows(line[i], line[i+1]) {
			continue
		}
		if i > start {
			runs = append(runs, line[start:i+1])
		}
		start = i + 1
	}
	return runs
}

func follows(before, next *label) bool {
	a, b := before.amount, next.amount
	sameUnit := a.unit == b.unit || a.grouped == 0 || b.grouped == 0
	return sameUnit && before.drawn == next.drawn && (b.grouped >= a.grouped || b.pointed >= a.pointed)
}

func newAxis(ticks []*label, d direction, rules func() []capture.Rect) *axis {
	a := &axis{ticks: ticks, at: collect(ticks, func(l *label) float64 { return d.along(l.Box).mid() })}
	for _, tick := range ticks {
		a.box = hull(a.box, tick.Box)
	}
	a.snapTo(rules(), d)
	return a
}

func (p *page) axisOf(ticks []*label, d direction, rules func() []capture.Rect) *axis {
	length := d.along(last(ticks).Box).mid() - d.along(ticks[0].Box).mid()
	if length < shortestAxis || last(ticks).amount.grouped == ticks[0].amount.grouped {
		return nil
	}
	a := newAxis(ticks, d, rules)
	for _, values := range p.tickValues(ticks) {
		if f, ok := a.fitTo(values, d); ok {
			a.fits = append(a.fits, f)
		}
	}
	if len(a.fits) == 0 && !a.mayBeUneven() {
		return nil
	}
	// Labels at the ends of lines fit a scale too, but stand wherever their values put them.
	if !a.ruled && len(ticks) > 2 && !even(a.at) && !a.round() {
		return nil
	}
	return a
}

// round reports whether the ticks have few digits that matter, as those do that someone chose.
func (a *axis) round() bool {
	unit := math.Pow(10, math.Floor(math.Log10(last(a.ticks).amount.grouped-a.ticks[0].amount.grouped))) / 4
	return every(a.ticks, func(l *label) bool { return near(math.Remainder(l.amount.grouped, unit), 0, unit/1000) })
}

// mayBeUneven finds an axis that is not linear, such as a logarithmic one.
func (a *axis) mayBeUneven() bool {
	return len(a.ticks) > 2 && (a.ruled || a.ticks[0].drawn && even(a.at))
}

// tickValues returns the ways in which the ticks can be read, the likeliest first.
func (p *page) tickValues(ticks []*label) [][]float64 {
	grouped := collect(ticks, func(l *label) float64 { return l.amount.grouped })
	pointed := collect(ticks, func(l *label) float64 { return l.amount.pointed })
	at := slices.IndexFunc(ticks, func(l *label) bool { return l.amount.mark != "" })
	if at < 0 {
		return [][]float64{grouped}
	}
	// Nobody writes 1 and 2 as "1.000" and "2.000".
	needless := every(grouped, func(v float64) bool { return math.Mod(v, 10) == 0 })
	if mark := ticks[at].amount.mark; mark == p.decimalMark() && !needless {
		return [][]float64{pointed, grouped}
	} else if mark == "," && p.decimalMark() == "." {
		return [][]float64{grouped}
	}
	return [][]float64{grouped, pointed}
}

// snapTo moves the ticks onto their gridlines or tick marks, if they have any.
func (a *axis) snapTo(rules []capture.Rect, d direction) {
	var places []float64
	for _, r := range rules {
		if d.along(r).size() <= 2*snap && d.across(r).size() > 2*snap && d.across(r).gap(d.across(a.box)) <= axisReach/2 {
			places = append(places, d.along(r).mid())
		}
	}
	if len(places) < 2 {
		return
	}
	slices.Sort(places)
	step := median(steps(a.at))
	snapped := collect(a.at, func(at float64) float64 { return places[nearest(places, at, itself)] })
	var offsets []float64
	for i, at := range a.at {
		if near(snapped[i], at, min(step/2-hair, d.along(a.ticks[i].Box).size()/2+lineHeight/2)) {
			offsets = append(offsets, snapped[i]-at)
		} else {
			snapped[i] = math.NaN()
		}
	}
	if len(offsets) < max(len(a.at)-2, 2) {
		return
	}
	// The lowest tick often has only the edge of the plot for a line.
	for i := range snapped {
		if !math.IsNaN(snapped[i]) {
			continue
		}
		snapped[i] = a.at[i] + median(offsets)
	}
	a.at, a.ruled = snapped, true
}

// fitTo accepts a scale from which each tick is off by no more than its rounding, or a little of its size.
func (a *axis) fitTo(values []float64, d direction) (fit, bool) {
	f := linearFit(a.at, values)
	if !finite(f.zero+f.perPixel) || f.perPixel <= 0 {
		return f, false
	}
	step := a.extent().size() / float64(len(a.at)-1)
	for i, tick := range a.ticks {
		allowed := float64(labelSlack)
		if i == 0 || i == len(values)-1 { // these are often pushed inward
			allowed = max(allowed, d.along(tick.Box).size()/3)
		}
		rounding := math.Abs(values[i]) * tick.amount.step / 2 / f.perPixel
		if !near(f.placeOf(values[i]), a.at[i], allowed+min(rounding, step/8)) {
			return f, false
		}
	}
	if n := len(values) - 1; n > 2 && f.slack > snap {
		if inner := linearFit(a.at[1:n], values[1:n]); inner.slack < snap/2 && inner.perPixel > 0 && even(values[1:n]) && even(values) {
			f = inner
		}
	}
	f.slack += labelSlack
	if a.ruled {
		f.slack += ruledSlack - labelSlack
	}
	return f, true
}
