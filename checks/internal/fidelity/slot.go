package fidelity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// slot is the place of a value relative to its instance's mark. Pages repeat one pattern for all
// their records, so the slots that most records agree on show where each field belongs, in any
// language and under any label.
type slot struct {
	way way
	// up and down lead through the tree from the mark's cell, for a value in the region.
	up   int
	down string
	// at is a distance in cells, or in a row or column the middle of the cell across it.
	at int
	// nth counts the figures before it in its cell, and is -1 for text.
	nth int
}

// habit is how the instances of one family show a field.
type habit struct {
	// expected counts the instances whose record has the field, inline those with any value of it to
	// themselves, and right those with the record's own.
	expected, inline, right int
	// enclosed counts those that have it right within their region, and not just beside it as well.
	enclosed int
	votes    map[slot]int
	// slot is where most have it. It is settled when enough of them agree.
	slot    slot
	settled bool
	// shapes are those of the cells that hold it.
	shapes map[int]bool
	// worded is set when some instance has a figure of it with words, such as its label or its unit.
	worded bool
	// opened is set when a control had to be used to see it. A made-up record's stays closed.
	opened bool
}

type habitKey struct {
	family family
	field  *field
}

func (l *layout) habitOf(in *instance, f *field) *habit {
	if h := l.habits[habitKey{in.family, f}]; h != nil {
		return h
	}
	return &habit{}
}

func (l *layout) learnHabits() {
	l.habits = map[habitKey]*habit{}
	for _, in := range l.instances {
		// A record has one voice in a family, however often it is shown there.
		if in.record == nil || !in.firm || l.shown[in.record][slices.IndexFunc(l.shown[in.record], func(other *instance) bool { return other.family == in.family })] != in {
			continue
		}
		var last *field
		for _, v := range in.record.values {
			if v.field == last {
				continue
			}
			last = v.field
			h := l.habits[habitKey{in.family, v.field}]
			if h == nil {
				h = &habit{votes: map[slot]int{}, shapes: map[int]bool{}}
				l.habits[habitKey{in.family, v.field}] = h
			}
			l.vote(h, in, v)
		}
	}
	for key, h := range l.habits {
		for s, votes := range h.votes {
			if cmp.Or(votes-h.votes[h.slot], int(h.slot.way-s.way), h.slot.up-s.up, strings.Compare(h.slot.down, s.down), h.slot.at-s.at, h.slot.nth-s.nth) > 0 {
				h.slot = s
			}
		}
		l.detailed = l.detailed || key.field != l.key && h.right > 0
		h.settled = !key.field.many && h.votes[h.slot] >= leastPattern && most(h.votes[h.slot], h.expected)
	}
}

func (l *layout) vote(h *habit, in *instance, v *value) {
	h.expected++
	if slices.ContainsFunc(in.linksIn(v.field), func(k link) bool {
		itsOwn := k.way == inRegion || k.at.term == v.term
		return itsOwn && !k.shared && !k.at.loose
	}) {
		h.inline++
	}
	const maxVotes = 8 // of one instance
	var slots []slot
	enclosed := slices.ContainsFunc(l.linksOf(in, v), func(k link) bool { return k.way == inRegion })
	for _, k := range l.linksOf(in, v) {
		if k.shared || k.at.within != nil || k.at.choice {
			continue
		}
		if s := l.slotOf(in, k); !slices.Contains(slots, s) && len(slots) < maxVotes {
			slots = append(slots, s)
			h.votes[s]++
			h.worded = h.worded || !l.whole(k.at.stretch)
			h.opened = h.opened || !l.sameView(k.at, in.mark)
			if k.way == inRegion || !enclosed {
				h.shapes[l.shapeAt(k.at)] = true
			}
		}
	}
	h.enclosed += count(enclosed && !slices.ContainsFunc(l.linksOf(in, v), func(k link) bool { return (k.way == afterMark || k.way == beforeMark) && k.at.term.telling() }))
	if len(slots) > 0 {
		h.right++
	}
}

// usual reports whether the other instances of a family show the field within themselves.
func (h *habit) usual() bool { return h.right >= 1 && most(h.inline, h.expected) }

// strict reports whether all but a few instances have the field in its slot.
func (h *habit) strict() bool { return h.settled && h.votes[h.slot] >= h.expected-fewFaults }

// inRegion reports whether the field has a slot within the instances' regions.
func (h *habit) inRegion() bool { return h.settled && h.slot.way == inRegion }

// counts reports whether a link gives an instance its value. Where the records hold a field within
// themselves, something from outside does so only if it is set just as theirs are, or is a heading
// over some of them. So a legend or a filter cannot make up for a value that a record has lost.
func (l *layout) counts(in *instance, k link) bool {
	if in.passedOver(k.at, k.field) {
		return false
	}
	h := l.habitOf(in, k.field)
	if k.way == inRegion || k.way == eitherSide || !h.usual() {
		return true
	}
	enclosed := h.enclosed >= leastPattern && most(h.enclosed, h.expected)
	if !k.shared && !enclosed {
		return true
	}
	if !k.field.many && l.fillsSlot(in, h) {
		return false // the record says something else there itself
	}
	// A row of totals is set like the others too, but comes after them.
	before := k.at.from < in.mark.from
	setAlike := h.shapes[l.shapeAt(k.at)] && (!enclosed || k.way == inRow || before)
	return setAlike || before && l.heads(k)
}

// fillsSlot reports whether an instance has a cell in its region where, and as, the others have a field.
func (l *layout) fillsSlot(in *instance, h *habit) bool {
	if !h.inRegion() || in.region < 0 {
		return false
	}
	own := l.cellAt(l.cellOf[in.mark.from], h.slot)
	return own >= 0 && h.shapes[l.blocks[own].shape] && l.tokensOf(in.region).holds(l.blocks[own].from)
}

// heads reports whether a link is shared by some of the records, and stands in the smallest block around just those.
func (l *layout) heads(k link) bool {
	owners := l.owners[k.placed]
	return k.shared && len(owners) < len(l.collection.records) && len(l.instancesIn(l.around(l.cellOf[k.at.from], owners[0].mark.from))) == len(owners)
}

func (l *layout) slotOf(in *instance, k link) slot {
	mark, cell := l.cellOf[in.mark.from], l.cellOf[k.at.from]
	s := slot{way: k.way, nth: -1}
	if k.at.term.kind != textKind {
		// A cell with several records in it is prose, and what counts is the distance from the mark.
		from := l.blocks[cell].from
		if in.region < 0 && cell == mark {
			from = max(min(in.mark.from, k.at.from), k.at.from-longestSentence)
		}
		s.nth = 0
		for t := from; t < min(k.at.from, from+longestSentence); t++ {
			if r := l.figures[t]; r != nil && r.To <= k.at.from {
				s.nth, t = s.nth+1, r.To-1
			}
		}
	}
	top := l.around(mark, k.at.from)
	switch {
	case top == mark:
		s.way = afterMark
	case k.way == inRow || k.way == inColumn:
		s.at = spanOf(l.frame(l.tokensOf(cell)), int(inColumn-k.way)).middle()
	case k.way != inRegion:
		s.way, s.at = afterMark, l.blocks[cell].order-l.blocks[mark].order
	default:
		for b := mark; b != top; b = l.blocks[b].parent {
			s.up++
		}
		for b := cell; b != top; b = l.blocks[b].parent {
			s.down = l.step(b) + s.down
		}
	}
	return s
}

// step names a block among its siblings. Table cells go by their column, which spans can shift.
func (p *page) step(b int) string {
	block := &p.blocks[b]
	if style := block.node().Style; style != nil && style.Display == "table-cell" && block.tag != "" {
		return "@" + strconv.Itoa(int(block.node().Box.X-p.blocks[block.parent].node().Box.X)) + "/"
	}
	return block.tag + strconv.Itoa(block.nth) + "/"
}

// childAt returns the first child of a block that a step leads to.
func (p *page) childAt(b int, step string) (child int, ok bool) {
	block := &p.blocks[b]
	if block.steps == nil && len(block.children) > 0 {
		block.steps = map[string]int{}
		for _, child := range slices.Backward(block.children) {
			block.steps[p.step(child)] = child
		}
	}
	child, ok = block.steps[step]
	return child, ok
}

// cellAt returns the cell in a slot relative to a mark's cell, or -1 if there is none.
func (l *layout) cellAt(mark int, s slot) int {
	switch s.way {
	case inRegion:
		b := mark
		for range s.up {
			b = max(l.blocks[b].parent, 0)
		}
		for step := range strings.SplitAfterSeq(s.down, "/") {
			if child, ok := l.childAt(b, step); ok {
				b = child
			} else if step != "" {
				return -1
			}
		}
		return b
	case inRow, inColumn:
		axis := int(s.way - inRow)
		own := spanOf(l.frame(l.tokensOf(mark)), axis)
		for _, cell := range l.cellsAcross(1-axis, s.at) {
			if own.linesUp(spanOf(l.frame(l.tokensOf(cell)), axis)) {
				return cell
			}
		}
		return -1
	}
	if i := l.blocks[mark].order + s.at; i >= 0 && i < len(l.cells) {
		return l.cells[i]
	}
	return -1
}

// line is a position on an axis.
type line struct{ axis, at int }

// cellsAcross returns the cells whose middle on an axis is at a position.
func (p *page) cellsAcross(axis, at int) []int {
	if p.middles == nil {
		p.middles = map[line][]int{}
		for _, cell := range p.cells {
			box := p.frame(p.tokensOf(cell))
			for axis := range axes {
				key := line{axis, spanOf(box, axis).middle()}
				p.middles[key] = append(p.middles[key], cell)
			}
		}
	}
	return p.middles[line{axis, at}]
}

// contentAt returns what a slot holds, if it is of the kind that a field has.
func (l *layout) contentAt(mark int, s slot, of kind) (stretch, *lex.Reading, bool) {
	cell := l.cellAt(mark, s)
	if cell < 0 || !l.speaks(l.tokensOf(cell)) {
		return stretch{}, nil, false
	}
	if s.nth < 0 {
		return l.tokensOf(cell), nil, true
	}
	figures := l.figuresIn(cell)
	if s.nth >= len(figures) || (kindOf(figures[s.nth]) == numberKind) != (of == numberKind) {
		return stretch{}, nil, false
	}
	return stretch{figures[s.nth].From, figures[s.nth].To}, figures[s.nth], true
}
