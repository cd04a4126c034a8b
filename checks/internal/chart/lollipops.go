package chart

// withStemsAsBars returns a copy of a drawing in which each dot on a stem is a bar from the foot of the
// stem to the middle of the dot. It is nil unless most dots have stems, and no line joins them.
func (d *drawing) withStemsAsBars() *drawing {
	dots := d.all(dotForm)
	if len(dots) < surestTicks || len(d.all(lineForm)) > 0 {
		return nil
	}
	for _, dir := range directions {
		place := func(f *figure) float64 { return dir.across(f.box).mid() }
		stems := sortedBy(filter(d.all(ruleForm), func(f *figure) bool { return dir.across(f.box).size() <= askew }), place)
		var bars, used []*figure
		for _, dot := range dots {
			if stem := stemOf(dot, stems, dir); stem != nil {
				bar, tip := *dot, dir.along(dot.box).mid()
				ends := []float64{dir.along(stem.box).low, dir.along(stem.box).high}
				foot := ends[1-nearest(ends, tip, itself)]
				bar.form, bar.edgeWidth, bar.box = boxForm, 0, dir.rect(span{min(foot, tip), max(foot, tip)}, dir.across(dot.box))
				bars, used = append(bars, &bar), append(used, dot, stem)
			}
		}
		if 2*len(bars) > len(dots) && len(bars) >= surestTicks {
			changed := *d
			changed.remove(used)
			changed.figures = append(changed.figures, bars...)
			return &changed
		}
	}
	return nil
}

// stemOf returns the longest of some sorted rules that ends at a dot, or nil. A tick mark and a gridline may lie in line with it.
func stemOf(dot *figure, rules []*figure, d direction) *figure {
	if len(rules) == 0 {
		return nil
	}
	const neighbours = 3
	place := func(f *figure) float64 { return d.across(f.box).mid() }
	at := nearest(rules, place(dot), place)
	ending := filter(rules[max(at-neighbours, 0):min(at+neighbours+1, len(rules))], func(f *figure) bool {
		reach, along := d.along(grown(dot.box, snap)), d.along(f.box)
		return near(place(f), place(dot), snap) && (reach.has(along.low) || reach.has(along.high))
	})
	return least(ending, func(f *figure) float64 { return -d.along(f.box).size() })
}
