package chart

// findCategories gives each slot its label.
func (p *plot) findCategories() {
	switch {
	case p.hasRows() && p.textsByElement():
		p.nameRows()
	case p.isLone() && (p.direction == rightward || p.tracked()):
		p.slots[0].texts = p.nearby(p.lanes[0].box())
		p.slots[0].category = nameAmong(p.slots[0].texts, p.lanes[0].box())
		p.takeCategories()
		if name := p.slots[0].category; name != nil && name.hasDigit() { // it is a caption too
			name.taken = false
		}
	case p.direction == rightward:
		p.textsByPlace()
		p.nameRows()
	default:
		p.nameColumns()
	}
}

// isLone reports whether the plot is one bar, with no line and no axis.
func (p *plot) isLone() bool { return len(p.lanes) == 1 && len(p.lines)+len(p.axes) == 0 }

func (p *plot) takeCategories() {
	for _, s := range p.slots {
		if s.category != nil {
			p.categories = append(p.categories, s.category)
			take(s.category)
		}
	}
}

// joinLines adds to a drawn label the lines that go on under it, since a drawing cannot wrap its text.
func (p *plot) joinLines(first *label, texts []*label) {
	if first == nil || !first.drawn || first.turned() {
		return
	}
	for _, l := range texts {
		inLine := near(middle(l.Box).x, middle(first.Box).x, aligned) || near(l.Box.Right(), first.Box.Right(), 2*aligned)
		next := l != first && l.free() && l.drawn && near(l.Box.Y, first.Box.Bottom(), aligned+snap)
		day := l.numeric() && l.unit() == "" && p.onCanvas(l.node())
		if next && inLine && (l.wordy() || day) {
			first.append(l, " ")
			first.amount = nil
			take(l)
		}
	}
}
