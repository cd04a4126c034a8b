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
	axes := filter(c.axesAmong(drawn, upward, sync.OnceValue(d.rules)), func(a *axis) bool { return a.ruled && len(a.fits) > 0 })
	axes = filter(axes, func(a *axis) bool { return d.hasGridRightOf(a) })
	if len(axes) < 2 || len(axes) > maxLines {
		return []*card{c}
	}
	axes = slices.Concat(collect(clusters(axes, lineHeight, func(a *axis) float64 { return a.box.Bottom() }), func(row []*axis) []*axis {
		return sortedBy(row, func(a *axis) float64 { return a.box.X })
	})...)
	// A thing belongs to the nearest axis at its left, among those on its level.
	owner := func(box capture.Rect) *axis {
		at := around(middle(box), 0)
		return least(axes, func(a *axis) float64 {
			level := ys(a.box).gap(ys(at)) * (1 + oneIf(at.Y < a.box.Y))
			return level*c.site.box.W + at.X - a.box.X + c.site.box.W*oneIf(at.X < a.box.X-2*lineHeight)*2
		})
	}
	return collect(axes, func(a *axis) *card {
		part := *d
		part.figures = filter(d.figures, func(f *figure) bool {
			return owner(f.box) == a || swatchSized(f.box) && nameOf(f.box, filter(drawn, (*label).wordy)) != nil
		})
		panel := c.showing(&part)
		panel.texts = nil
		for _, l := range c.texts {
			if !l.drawn || owner(l.Box) == a || l.wordy() && !slices.ContainsFunc(axes, func(o *axis) bool { return ys(o.box).gap(ys(l.Box)) < 2*lineHeight }) {
				panel.texts = append(panel.texts, l)
			}
		}
		return panel
	})
}

// hasGridRightOf tells the axis at the left of a plot from a second one at its right.
func (d *drawing) hasGridRightOf(a *axis) bool {
	return slices.ContainsFunc(d.rules(), func(r capture.Rect) bool {
		return r.W > shortestLine && ys(a.box).gap(ys(r)) <= aligned && near(r.X, a.box.Right(), lineHeight)
	})
}
