package chart

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// namedLanes is the most rows whose texts are compared to find those that every row repeats.
	namedLanes = 50
	// initials is the most letters of an avatar's text, and shortWord of a rank or a unit.
	initials, shortWord = 2, 3
	// hugging is how many times nearer a text must be to the bar over it than to the next, to belong to it.
	hugging = 3
)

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
	texts := filter(p.free(), func(l *label) bool { return !l.turned() })
	// Headings are the names of the rows only if each has one.
	isHead := func(l *label) bool { return p.Closest(l.node(), p.isHeading) >= 0 }
	if count(texts, isHead) < len(p.slots) {
		texts = filter(texts, func(l *label) bool { return !isHead(l) })
	}
	// An element that holds a name for each bar holds all of their labels.
	own := filter(texts, func(l *label) bool { return p.Within(l.node(), p.site.node) && (l.wordy() || !l.drawn) })
	if len(own) >= len(p.slots) {
		texts = filter(texts, func(l *label) bool { return p.Within(l.node(), p.site.node) })
	}
	pitch := median(steps(collect(p.slots, (*slot).at)))
	var between []*label
	for _, l := range texts {
		s := p.slots[nearest(p.slots, middle(l.Box).y, (*slot).at)]
		line, bars := ys(l.Box), s.across()
		before := l.Box.Right() <= p.extent.X+snap && line.gap(bars) <= aligned
		if before || line.shared(bars) >= min(line.size(), bars.size())/2 {
			s.texts = append(s.texts, l)
		} else if line.gap(bars) < pitch-bars.size() {
			between = append(between, l)
		}
	}
	if !most(p.slots, func(s *slot) bool { return slices.ContainsFunc(s.texts, (*label).wordy) }) {
		p.textsBetween(between)
	}
}

// textsBetween gives a text between two bars to the one below, if the first bar has such a text over it.
func (p *plot) textsBetween(texts []*label) {
	first := p.slots[0].across()
	over := slices.ContainsFunc(texts, func(l *label) bool { return l.Box.Y < first.low && first.gap(ys(l.Box)) < lineHeight })
	for _, l := range texts {
		at := nearest(p.slots, middle(l.Box).y, (*slot).at)
		if below := middle(l.Box).y > p.slots[at].place; below && over && !p.hugs(l, at) {
			at++
		} else if !below && !over {
			at--
		}
		if at < 0 || at == len(p.slots) {
			continue
		}
		if s := p.slots[at]; p.Within(l.node(), p.site.node) || ys(l.Box).gap(s.across()) < lineHeight {
			s.texts = append(s.texts, l)
		}
	}
}

// hugs reports whether a text under a slot's bars is much nearer to them than to the next.
func (p *plot) hugs(l *label, at int) bool {
	return at+1 < len(p.slots) && hugging*p.slots[at].across().gap(ys(l.Box)) < p.slots[at+1].across().gap(ys(l.Box))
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
			texts = sortedBy(texts, func(l *label) float64 { return oneIf(l.Box.X >= p.extent.X+snap) })
		}
		s.category = p.rowName(texts, box.X)
		p.joinLines(s.category, s.texts)
	}
	p.takeCategories()
}

// rowName prefers a heading, then the first words. A number before the bar is the name if it is a year,
// or if no words are plainer.
func (p *plot) rowName(texts []*label, start float64) *label {
	words := filter(texts, func(l *label) bool { return l.wordy() && !isInitials(l) })
	if at := slices.IndexFunc(words, p.headsRow); at >= 0 {
		return words[at]
	}
	plain := slices.IndexFunc(words, func(l *label) bool { return !l.hasDigit() && len(l.Text) > shortWord })
	leads := func(among []*label) bool { return len(among) > 0 && among[0].Box.X <= start+snap }
	if leads(texts) && texts[0].numeric() && (len(texts) > 1 || texts[0].unit() != "%") {
		if isYear(texts[0]) || plain < 0 && !leads(words) {
			return texts[0]
		}
	}
	if plain > 0 && isRank(words[0]) {
		return words[plain]
	}
	if len(words) == 0 {
		words = filter(texts, (*label).wordy)
	}
	if len(words) == 0 {
		return nil
	}
	return words[0]
}

func (p *plot) headsRow(l *label) bool {
	return p.Closest(l.node(), func(i int) bool { return p.isHeading(i) || p.Nodes[i].Tag == "th" || i == p.site.node }) > p.site.node
}

// isInitials finds the text of an avatar, and a unit that stands by itself.
func isInitials(l *label) bool { return len(l.Text) <= initials && !l.drawn && !l.hasDigit() }

// isRank finds "#1" and "2º".
func isRank(l *label) bool {
	return len(l.Text) <= shortWord && !strings.ContainsFunc(l.Text, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
}

var year = regexp.MustCompile(`^(?:19|20)\d\d$`)

func isYear(l *label) bool { return year.MatchString(l.Text) }

// columnName prefers words, and what stands under the bar.
func columnName(texts []*label, base float64) *label {
	under := func(l *label) bool { return upward.along(l.Box).mid() < base }
	names := filter(texts, func(l *label) bool { return l.wordy() || under(l) })
	return least(names, func(l *label) float64 { return 2*oneIf(!l.wordy()) + oneIf(!under(l)) })
}
