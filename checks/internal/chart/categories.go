package chart

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// categoryReach is how far under a plot, or over it, the labels of its columns may stand.
	categoryReach = 90
	// namedLanes is the most rows whose texts are compared to find those that every row repeats.
	namedLanes = 50
)

// findCategories gives each slot its label.
func (p *plot) findCategories() {
	switch {
	case p.hasRows() && p.textsByElement():
		p.nameRows()
	case len(p.lanes) == 1 && len(p.lines) == 0 && (p.direction == rightward || p.tracked()) && len(p.axes) == 0:
		p.slots[0].texts = p.nearby(p.lanes[0].box())
		p.slots[0].category = nameAmong(p.slots[0].texts, p.lanes[0].box())
		p.takeCategories()
	case p.direction == rightward:
		p.textsByPlace()
		p.nameRows()
	default:
		p.nameColumns()
	}
}

// textsByElement gives each slot the texts in its element, and reports whether they have names there.
func (p *plot) textsByElement() bool {
	byRow := map[int]*slot{}
	for _, s := range p.slots {
		byRow[s.row] = s
	}
	for _, l := range p.texts {
		if in := p.rowOf(l); in != nil {
			byRow[in.row].texts = append(byRow[in.row].texts, l)
		}
	}
	named := most(p.slots, func(s *slot) bool { return slices.ContainsFunc(s.texts, (*label).wordy) || len(s.texts) > 1 })
	if named || !p.inOneLine() {
		return true
	}
	for _, s := range p.slots {
		s.texts = filter(s.texts, func(*label) bool { return p.direction == upward })
	}
	p.slots = sortedBy(p.slots, (*slot).at)
	return false
}

// textsByPlace gives each row of bars the texts on its line, and those just over it or just under it.
func (p *plot) textsByPlace() {
	extent := func(s *slot) span { return s.lanes[0].across.join(last(s.lanes).across) }
	free := filter(p.free(), func(l *label) bool { return !l.turned() && p.Closest(l.node(), p.isHeading) < 0 })
	// An element that holds the names beside the bars holds all of their labels.
	if own := filter(free, func(l *label) bool { return p.Within(l.node(), p.site.node) }); len(own) >= len(p.slots) && (count(own, (*label).wordy) >= len(p.slots) || p.site.bars != nil) {
		free = own
	}
	pitch := median(steps(collect(p.slots, (*slot).at)))
	var between []*label
	for _, l := range free {
		s := p.slots[nearest(p.slots, middle(l.Box).y, (*slot).at)]
		beside := l.Box.Right() <= p.extent.X+snap && ys(l.Box).gap(extent(s)) <= aligned
		if ys(l.Box).shared(extent(s)) >= min(l.Box.H, extent(s).size())/2 || beside {
			s.texts = append(s.texts, l)
		} else if ys(l.Box).gap(extent(s)) < pitch-extent(s).size() {
			between = append(between, l)
		}
	}
	if most(p.slots, func(s *slot) bool { return slices.ContainsFunc(s.texts, (*label).wordy) }) {
		return
	}
	// A text between two bars belongs to the one below, if the first bar has such a text over it.
	over := slices.ContainsFunc(between, func(l *label) bool {
		return l.Box.Y < extent(p.slots[0]).low && extent(p.slots[0]).gap(ys(l.Box)) < lineHeight
	})
	for _, l := range between {
		at := nearest(p.slots, middle(l.Box).y, (*slot).at)
		if below := middle(l.Box).y > p.slots[at].place; below && over && !p.hugs(l, extent(p.slots[at]), at) {
			at++
		} else if !below && !over {
			at--
		}
		if at >= 0 && at < len(p.slots) && (p.Within(l.node(), p.site.node) || ys(l.Box).gap(extent(p.slots[at])) < lineHeight) {
			p.slots[at].texts = append(p.slots[at].texts, l)
		}
	}
}

// hugs reports whether a text under a bar is much nearer to it than to the next.
func (p *plot) hugs(l *label, bar span, at int) bool {
	return at+1 < len(p.slots) && 3*bar.gap(ys(l.Box)) < p.slots[at+1].lanes[0].across.gap(ys(l.Box))
}

// nameRows picks the name among the texts of each row: the first words that the other rows do not
// repeat, or else the number that stands apart from the bar.
func (p *plot) nameRows() {
	repeats := map[string]int{}
	sample := p.slots[:min(len(p.slots), namedLanes)]
	for _, s := range sample {
		for _, l := range s.texts {
			repeats[l.Text]++
		}
	}
	common := func(l *label) bool { return len(sample) > 1 && repeats[l.Text] >= len(sample) }
	for _, s := range p.slots {
		box := s.lanes[0].box()
		texts := filter(s.texts, func(l *label) bool { return !common(l) && (l.wordy() || l.numeric()) })
		if p.direction == upward {
			s.category = columnName(texts, p.along(box).low)
			continue
		}
		if len(texts) > 0 && texts[0].drawn {
			texts = sortedBy(texts, func(l *label) float64 { return b2f(l.Box.X >= p.extent.X+snap) })
		}
		s.category = p.rowName(texts, box.X)
		p.joinLines(s.category, s.texts)
	}
	p.takeCategories()
}

func b2f(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// initials is the most letters of an avatar's text, and shortWord of a rank or a unit.
const initials, shortWord = 2, 3

// rowName prefers a heading, then the first words. A number before the bar is the name if it is a year,
// or if no words are plainer.
func (p *plot) rowName(texts []*label, start float64) *label {
	words := filter(texts, func(l *label) bool { return l.wordy() && !p.isBadge(l) })
	isHead := func(l *label) bool {
		return p.Closest(l.node(), func(i int) bool { return p.isHeading(i) || p.Nodes[i].Tag == "th" || i == p.site.node }) > p.site.node
	}
	if at := slices.IndexFunc(words, isHead); at >= 0 {
		return words[at]
	}
	plain := slices.IndexFunc(words, func(l *label) bool { return !l.hasDigit() && len(l.Text) > shortWord })
	if len(texts) > 0 && texts[0].numeric() && texts[0].Box.X <= start+snap && (len(texts) > 1 || texts[0].amount.unit != "%") {
		if plain < 0 && (len(words) == 0 || words[0].Box.X > start+snap) || isYear(texts[0]) {
			return texts[0]
		}
	}
	if plain > 0 && !strings.ContainsFunc(words[0].Text, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) && r != 'º' }) && len(words[0].Text) <= shortWord {
		return words[plain]
	}
	if len(words) == 0 {
		words = filter(texts, (*label).wordy)
	}
	return least(words, func(*label) float64 { return 0 })
}

// isBadge finds the initials of an avatar, and a unit that stands by itself.
func (p *plot) isBadge(l *label) bool {
	return len(l.Text) <= initials && !l.drawn && !l.hasDigit()
}

var year = regexp.MustCompile(`^(?:19|20)\d\d$`)

func isYear(l *label) bool { return year.MatchString(l.Text) }

// columnName prefers words, and what stands under the bar.
func columnName(texts []*label, base float64) *label {
	under := func(l *label) bool { return upward.along(l.Box).mid() < base }
	names := filter(texts, func(l *label) bool { return l.wordy() || under(l) })
	return least(names, func(l *label) float64 { return 2*b2f(!l.wordy()) + b2f(!under(l)) })
}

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
		if next && inLine && (l.wordy() || l.numeric() && l.amount.unit == "" && p.onCanvas(l.node())) {
			first.append(l, " ")
			first.amount = nil
			take(l)
		}
	}
}

// anchor is the place on a level axis that a label points at. A turned one points with its upper end.
func anchor(l *label) float64 {
	sin := math.Sin(l.angle)
	if !l.turned() || near(math.Abs(sin), 1, slightTurn/10) {
		return middle(l.Box).x
	}
	inset := min(lineHeight*math.Abs(sin)/3, l.Box.W/2)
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
	rows = filter(rows, func(row []*label) bool { return p.rowScore(row, places) > 0 })
	p.categories = sortedBy(least(rows, func(row []*label) float64 { return -p.rowScore(row, places) }), anchor)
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

// rowScore is higher the more a line of texts looks like the names of the columns, and 0 if it cannot be.
func (p *plot) rowScore(row []*label, places []float64) float64 {
	frame, y := p.frame(), middle(row[0].Box).y
	row = sortedBy(row, anchor)
	matched := count(labelsAt(places, row), func(l *label) bool { return l != nil })
	under, over := y > frame.Bottom(), y < frame.Y
	atBase := len(p.lanes) > 0 && near(y, lineHeight/2-p.lanes[0].origin, lineHeight/2) && every(row, (*label).wordy)
	spansPlot := under && len(row) > 1 && anchor(last(row))-anchor(row[0]) > frame.W/2
	fits := matched >= min(len(places), 2) && 2*matched > len(row) && (under || 2*matched > len(places) && matched == len(row))
	if !under && !over && !atBase || !fits && !spansPlot {
		return 0
	}
	score := 2 + b2f(fits) + b2f(under) + float64(matched)/float64(len(places)) - ys(row[0].Box).gap(ys(frame))/categoryReach/2
	if most(row, (*label).wordy) {
		return score + 1.5
	}
	values := collect(filter(row, (*label).numeric), func(l *label) float64 { return l.amount.grouped })
	if len(values) > 2 && even(values) && spread(values) > 0 && (under || every(row, isYear)) || under && slices.IsSorted(values) {
		return score + 1
	}
	if !under || len(p.axes) == 0 && row[0].numeric() && row[0].amount.unit != "" {
		return 0
	}
	return score - 1
}

// labelsAt gives each of some sorted places the label that points at it, or nil.
func labelsAt(places []float64, row []*label) []*label {
	named := make([]*label, len(places))
	if len(places) == 0 {
		return nil
	}
	pitch := median(steps(places))
	if len(places) == len(row) && len(row) > 1 && near(anchor(row[0]), places[0], pitch) && near(anchor(last(row)), last(places), pitch) {
		return row
	}
	if len(row) > 1 && len(places) < len(row) || len(places) == 1 {
		pitch = max(median(steps(collect(row, anchor))), lineHeight)
	}
	for _, l := range row {
		at := nearest(places, anchor(l), itself)
		// The labels at the ends are often pushed inward, to stay within the plot.
		if len(places) > len(row) && l == row[0] && near(l.Box.X, places[0], pitch/2+aligned) && l.Box.X <= places[0]+aligned {
			at = pushed(at, 0, anchor(l), places)
		} else if n := len(places) - 1; len(places) > len(row) && l == last(row) && l.Box.Right() >= places[n]-aligned {
			at = pushed(at, n, anchor(l), places)
		}
		offset := func(o *label) float64 { return math.Abs(anchor(o) - places[at]) }
		if offset(l) <= max(pitch/2, l.Box.W/2)+snap && (named[at] == nil || offset(l) < offset(named[at])) {
			named[at] = l
		}
	}
	return named
}

// pushed returns the end of the places for a label that covers it and is not centred on another.
func pushed(at, end int, anchor float64, places []float64) int {
	if near(anchor, places[at], snap/2) {
		return at
	}
	return end
}
