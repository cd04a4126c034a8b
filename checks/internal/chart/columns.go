package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

const (
	// categoryReach is how far under a plot, or over it, the labels of its columns may stand.
	categoryReach = 90
	// turnedInset is about how far within its box the end of a turned text lies.
	turnedInset = 5
	// A line of texts scores one for each sign that it names the columns, and these for what the texts are.
	wordsScore, countingScore, numbersScore = 3.5, 3, 1
)

// anchor is the place on a level axis that a label points at. A slanted one points with its upper end.
func anchor(l *label) float64 {
	sin, cos := math.Sincos(l.angle)
	if !l.turned() || math.Abs(cos) < slightTurn {
		return middle(l.Box).x
	}
	inset := min(turnedInset*math.Abs(sin), l.Box.W/2)
	if sin < 0 {
		return l.Box.Right() - inset
	}
	return l.Box.X + inset
}

// nameColumns finds the line of labels under the plot, or failing that over it.
func (p *plot) nameColumns() {
	frame := p.frame()
	places := collect(p.slots, (*slot).at)
	if len(places) == 0 {
		places = p.places()
	}
	reach := float64(categoryReach)
	if p.site.drawing != nil && len(p.lanes) == 0 {
		reach = max(reach, p.site.box.Bottom()-frame.Bottom()+2*lineHeight)
	}
	free := filter(p.free(), func(l *label) bool {
		across := xs(l.Box).gap(xs(frame)) <= lineHeight || l.drawn && len(p.axes) > 0
		return across && ys(l.Box).gap(ys(frame)) <= reach && (l.wordy() || l.numeric())
	})
	rows := clusters(free, aligned+snap, func(l *label) float64 { return l.Box.Y })
	rows = filter(rows, func(row []*label) bool { return p.lineScore(row, frame, places) > 0 })
	p.categories = sortedBy(least(rows, func(row []*label) float64 { return -p.lineScore(row, frame, places) }), anchor)
	take(p.categories...)
	for _, l := range p.categories[:min(len(p.categories), maxEntries)] {
		p.joinLines(l, free)
	}
	for i, l := range labelsAt(places, p.categories) {
		if len(p.slots) > 0 {
			p.slots[i].category = l
		}
	}
}

// lineScore is higher the more a line of texts looks like the names of the columns, and 0 if it cannot be.
func (p *plot) lineScore(row []*label, frame capture.Rect, places []float64) float64 {
	row = sortedBy(row, anchor)
	y := middle(row[0].Box).y
	under := y > frame.Bottom()
	atBase := len(p.lanes) > 0 && near(y, lineHeight/2-p.lanes[0].origin, lineHeight/2) && every(row, (*label).wordy)
	if y >= frame.Y && !under && !atBase {
		return 0
	}
	matched := count(labelsAt(places, row), func(l *label) bool { return l != nil })
	fits := matched >= min(len(places), 2) && 2*matched > len(row)
	if !under { // much else stands over a plot
		fits = fits && 2*matched > len(places) && matched == len(row)
	}
	spansPlot := under && anchor(last(row))-anchor(row[0]) > frame.W/2
	content := p.contentScore(row, under)
	if content == 0 || !fits && !spansPlot {
		return 0
	}
	remoteness := ys(row[0].Box).gap(ys(frame)) / categoryReach / 2
	return content + oneIf(fits) + oneIf(under) + float64(matched)/float64(len(places)) - remoteness
}

// contentScore prefers words, then numbers that count up. Other numbers are more likely the columns' values.
func (p *plot) contentScore(row []*label, under bool) float64 {
	if most(row, (*label).wordy) {
		return wordsScore
	}
	values := collect(filter(row, (*label).numeric), func(l *label) float64 { return l.amount.grouped })
	counting := slices.IsSorted(values) || len(values) >= surestTicks && even(values)
	switch {
	case counting && (under || every(row, isYear)):
		return countingScore
	case !under || len(p.axes) == 0 && row[0].unit() != "":
		return 0
	}
	return numbersScore
}

// labelsAt gives each of some sorted places the label that points at it, or nil.
func labelsAt(places []float64, row []*label) []*label {
	named := make([]*label, len(places))
	if len(places) == 0 || len(row) == 0 {
		return named
	}
	pitch, regular := median(steps(places)), even(places) || !row[0].drawn
	atEnds := near(anchor(row[0]), places[0], pitch) && near(anchor(last(row)), last(places), pitch)
	inStep := !row[0].drawn || near(median(steps(collect(row, anchor))), pitch, pitch*evenShare)
	if regular && len(places) == len(row) && atEnds && inStep {
		return row
	}
	if len(places) < len(row) || len(places) == 1 {
		pitch = max(median(steps(collect(row, anchor))), lineHeight)
	}
	for _, l := range row {
		at, pushed := placeOf(l, places, row)
		// On an axis of time, a label between two marks names neither.
		reach := pitch / 2
		if !regular {
			reach = aligned
		} else if l.drawn && !l.turned() && len(row) < len(places) {
			reach = max(pitch*evenShare, aligned)
		}
		offset := func(o *label) float64 { return math.Abs(anchor(o) - places[at]) }
		if (pushed || offset(l) <= reach+snap) && (named[at] == nil || offset(l) < offset(named[at])) {
			named[at] = l
		}
	}
	return named
}

// placeOf returns the index of the place that a label is nearest to. Those at the ends of an axis are
// often pushed inward, and then reach only to about the place that they mean.
func placeOf(l *label, places []float64, row []*label) (at int, pushed bool) {
	at = nearest(places, anchor(l), itself)
	covers := xs(grown(l.Box, aligned)).has
	switch {
	case near(anchor(l), places[at], snap/2):
	case l == row[0] && covers(places[0]) && anchor(l) > places[0]:
		return 0, true
	case l == last(row) && covers(last(places)) && anchor(l) < last(places):
		return len(places) - 1, true
	}
	return at, false
}
