package chart

import (
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
)

// panels cuts a drawing that holds several plots, each with an axis at its left, into a card for each.
func (c *card) panels() []*card {
	d := c.site.drawing
	drawn := filter(c.free(), func(l *label) bool { return l.drawn })
	axes := filter(c.axesAmong(drawn, upward, sync.OnceValue(d.rules)), func(a *axis) bool {
		return a.ruled && len(a.fits) > 0 && d.hasGridRightOf(a)
	})
	if len(axes) < 2 || len(axes) > maxLines {
		return []*card{c}
	}
	rows := clusters(axes, lineHeight, func(a *axis) float64 { return a.box.Bottom() })
	axes = slices.Concat(collect(rows, func(row []*axis) []*axis { return sortedBy(row, func(a *axis) float64 { return a.box.X }) })...)
	// The legend and the titles, which stand clear of all the plots, belong to each.
	isShared := func(l *label) bool {
		return !l.drawn || l.wordy() && every(axes, func(a *axis) bool { return ys(a.box).gap(ys(l.Box)) >= 2*lineHeight })
	}
	samples := samplesAmong(d.figures, filter(drawn, (*label).wordy))
	return collect(axes, func(a *axis) *card {
		part := *d
		part.figures = filter(d.figures, func(f *figure) bool { return samples[f] || ownerOf(f.box, axes) == a })
		panel := c.showing(&part)
		panel.texts = filter(c.texts, func(l *label) bool { return isShared(l) || ownerOf(l.Box, axes) == a })
		return panel
	})
}

// ownerOf returns the nearest axis at the left of a box, among those that are most on its level. What
// lies between two plots is rather the foot of the upper one.
func ownerOf(box capture.Rect, axes []*axis) *axis {
	at := around(middle(box), 0)
	offLevel := func(a *axis) float64 { return ys(a.box).gap(ys(at)) * (1 + oneIf(at.Y < a.box.Y)) }
	level := clusters(axes, lineHeight, offLevel)[0]
	if left := filter(level, func(a *axis) bool { return a.box.X-2*lineHeight <= at.X }); len(left) > 0 {
		return least(left, func(a *axis) float64 { return -a.box.X })
	}
	return level[0]
}

// hasGridRightOf tells the axis at the left of a plot from a second one at its right.
func (d *drawing) hasGridRightOf(a *axis) bool {
	return slices.ContainsFunc(d.rules(), func(r capture.Rect) bool {
		return r.W > shortestLine && ys(a.box).gap(ys(r)) <= aligned && near(r.X, a.box.Right(), lineHeight)
	})
}
