package chart

import "math"

// gapShare is the most of a conic gradient that a gap between two slices takes.
const gapShare = 0.012

// conicDrawing reads the bands of a conic gradient as sectors. It is nil for one that is no disc and no half of one.
func (p *page) conicDrawing(i int, b *background) *drawing {
	d := &drawing{node: i, box: p.Nodes[i].Box}
	disc := sector{centre: middle(d.box), outer: d.box.W / 2, start: turn(b.start + p.ownTransform(i).angle())}
	if near(d.box.W, 2*d.box.H, 2*snap) {
		disc.centre.y = d.box.Bottom()
	} else if !near(d.box.W, d.box.H, 2*snap) {
		return nil
	}
	seen := span{0, 1}
	if d.box.Intersect(p.Reach(i)).Bottom() <= disc.centre.y+2*snap && near(math.Sin(disc.start), -1, hair) {
		seen.high = 0.5
	}
	for _, part := range withoutGaps(b.bands) {
		if part.low >= seen.high && seen.high < 1 {
			break
		}
		wedge := disc
		wedge.start, wedge.sweep = turn(disc.start+part.low*fullTurn), part.shared(seen)*fullTurn
		d.figures = append(d.figures, &figure{form: sectorForm, node: i, box: wedge.bounds(), colour: part.colour, sector: wedge})
	}
	return d
}

// isBand reports whether a sector is a part of a gradient. Those lie side by side, and none hides another.
func (f *figure) isBand() bool { return !f.stroked && len(f.trace) == 0 }

// withoutGaps leaves out the bands that only part the others. One of two is the rest of a ring, even if it is not seen.
func withoutGaps(bands []band) []band {
	if len(bands) == 2 {
		return bands
	}
	thin := func(b band) bool { return b.size() <= gapShare }
	return filter(bands, func(b band) bool {
		repeated := count(bands, func(o band) bool { return thin(o) && o.colour == b.colour }) > 1
		return b.colour.visible() && (!thin(b) || !repeated)
	})
}
