package fidelity

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// invented finds what is set like the records of a collection and is none of them: a cell like
// their marks' that names no record, with the other fields' slots filled around it.
func (j *verdicts) invented(l *layout) (found []Finding) {
	byFamily := map[family][]*instance{}
	var families []family
	for _, in := range l.instances {
		if in.firm && in.record != nil && l.home(in.record) == in {
			if byFamily[in.family] == nil {
				families = append(families, in.family)
			}
			byFamily[in.family] = append(byFamily[in.family], in)
		}
	}
	for _, f := range families {
		homes := byFamily[f]
		if len(homes) < leastPattern || !most(len(homes), len(l.collection.records)) {
			continue
		}
		p := j.patternOf(l, homes)
		if !p.telling() {
			continue
		}
		for _, cell := range j.cells[j.blocks[j.cellOf[j.blocks[p.list].from]].order : j.blocks[j.cellOf[j.blocks[p.list].to-1]].order+1] {
			if at, ok := p.fits(cell); ok {
				name := j.quote(j.tokensOf(cell))
				finding := j.finding("fidelity/invented", fmt.Sprintf("%s is shown like a record of %s, but is not in the data", scene.Quote(name), l.collection.pattern), at...)
				finding.Path = strings.TrimSuffix(strings.TrimSuffix(l.collection.pattern, "[]"), ".*")
				found = append(found, finding)
			}
		}
	}
	return found
}

// pattern is what the instances of a family have in common.
type pattern struct {
	*verdicts
	l     *layout
	homes []*instance
	// list is the smallest block around them all.
	list int
	// fields are those with a slot that nearly all of them fill.
	fields []*field
	// steps are the ways in which the marks' cells sit in their blocks.
	steps map[string]bool
}

func (j *verdicts) patternOf(l *layout, homes []*instance) pattern {
	p := pattern{verdicts: j, l: l, homes: homes, steps: map[string]bool{}}
	p.list = j.around(j.cellOf[homes[0].mark.from], homes[len(homes)-1].mark.from)
	// A made-up record can come with a made-up group, such as a section of its own.
	if j.blocks[p.list].tag == "tbody" {
		p.list = j.blocks[p.list].parent
	}
	for _, f := range l.collection.fields {
		if h := l.habitOf(homes[0], f); f != l.key && h.settled && threeQuarters(h.votes[h.slot], len(homes)) && !h.opened {
			p.fields = append(p.fields, f)
		}
	}
	for _, in := range homes {
		p.steps[p.position(j.cellOf[in.mark.from], in)] = true
	}
	return p
}

// position says how a cell sits in what would be its region, or, where the regions are no more than
// the cells, how it lines up with them.
func (p pattern) position(cell int, like *instance) string {
	var steps strings.Builder
	b := cell
	for mark := p.cellOf[like.mark.from]; like.region >= 0 && mark != like.region && b > 0; mark, b = p.blocks[mark].parent, p.blocks[b].parent {
		steps.WriteString(p.step(b))
		if p.l.collection.parent != nil && p.blocks[mark].tag == "tr" {
			break
		}
	}
	for _, f := range p.fields {
		if how := p.l.habitOf(like, f).slot.way; how == inRow || how == inColumn {
			start, end := extent(p.frame(p.tokensOf(cell)), int(inColumn-how))
			if p.blocks[cell].InSVG(p.blocks[cell].index) {
				break
			}
			fmt.Fprintf(&steps, "%.0f", (start+end)/2)
			break
		}
	}
	return steps.String()
}

// telling reports whether the pattern has enough parts that a match is no chance.
func (p pattern) telling() bool {
	own := 0
	for _, f := range p.fields {
		if s := p.l.habitOf(p.homes[0], f).slot; s.nth >= 0 {
			return true
		} else if s.way != afterMark || s.at != 0 {
			own++
		}
	}
	return own >= leastPattern || own == 1 && len(p.homes) >= surePattern && p.l.key.values[0].term.kind != textKind
}

// maxCompared is the most records that a cell is compared with.
const maxCompared = 8

// fits reports whether a cell is the mark of a made-up record, and returns that record's parts.
func (p pattern) fits(cell int) (parts []stretch, ok bool) {
	name := p.tokensOf(cell)
	if p.blocks[cell].shape != p.homes[0].family.shape || p.used(name) || !p.unknownName(cell) && !p.borrowedName(cell) ||
		!slices.ContainsFunc(upTo(p.homes, maxCompared), func(in *instance) bool { return p.steps[p.position(cell, in)] }) {
		return nil, false
	}
	parts = []stretch{name}
	figures, sums, empty, labels, borrowed := 0, 0, 0, 0, 0
	for _, f := range p.fields {
		at, figure, filled := p.l.contentAt(cell, p.l.habitOf(p.homes[0], f).slot, f.values[0].term.kind)
		switch {
		case !filled:
			empty++
			continue
		case p.used(at): // by a real record, or as the heading of its group
			borrowed++
			continue
		case figure != nil:
			figures, sums = figures+1, sums+count(sumsUp(f, figure))
		case named(p.words(at), f.values[:1]) != nil && at != name:
			labels++
		}
		parts = append(parts, at)
	}
	wanted := slices.ContainsFunc(p.fields, func(f *field) bool { return p.l.habitOf(p.homes[0], f).slot.nth >= 0 })
	header := labels > 0 && figures == 0 || p.inHeader(cell)
	ownContent := borrowed == 0 || most(len(p.fields)-borrowed, len(p.fields)) && figures > 0
	filled := threeQuarters(len(p.fields)-empty, len(p.fields)) && (figures > 0 || !wanted)
	summing := sums > 0 && most(sums, figures) || p.namesSum(name)
	return parts, ownContent && filled && !header && !summing
}

// used reports whether a value of the data has been found in a stretch.
func (j *verdicts) used(at stretch) bool {
	for t := at.from; t < at.to; t++ {
		if j.claims[t] != nil {
			return true
		}
	}
	return false
}

// unknownName reports whether a cell holds something of the key's kind that the data does not.
func (p pattern) unknownName(cell int) bool {
	if p.l.below[cell] != nil {
		return false
	}
	if want := p.l.key.values[0].term; want.kind != textKind {
		return slices.ContainsFunc(p.figuresIn(cell), func(r *lex.Reading) bool { return kind(r.Key[0]) == want.kind && len(p.data.terms.byKey[r.Key]) == 0 })
	}
	at := p.tokensOf(cell)
	for t := at.from; t < at.to; t++ {
		if kind := p.tokens[t].Kind; !p.known[t] && (kind == lex.Word || kind == lex.Glyph) {
			return true
		}
	}
	return false
}

// borrowedName reports whether a cell is the mark of one instance too many: it names a record that
// is shown elsewhere, with at least two things beside it that the record does not have.
func (p pattern) borrowedName(cell int) bool {
	in := p.l.byRegion[p.l.regionOf(cell)]
	if in == nil || p.cellOf[in.mark.from] != cell || in.record == nil || p.l.home(in.record) == in || p.l.home(in.record).family != in.family {
		return false
	}
	foreign := 0
	for _, v := range in.record.values {
		if _, ok := p.inSlotOf(p.l, in, v); ok && slices.Contains(p.fields, v.field) && len(p.l.linksOf(in, v)) == 0 {
			foreign++
		}
	}
	return foreign >= leastPattern
}

func (p pattern) inHeader(cell int) bool {
	inside := func(b int) bool {
		for ; b >= 0; b = p.blocks[b].parent {
			if tag := p.blocks[b].tag; tag == "thead" || tag == "tfoot" {
				return true
			}
		}
		return false
	}
	first := p.homes[0].mark.from
	const longestHeader = 2 // tokens
	namesKey := named(p.words(p.tokensOf(cell)), p.l.key.values[:1]) != nil && p.blocks[cell].to-p.blocks[cell].from <= longestHeader
	return inside(cell) && !inside(p.cellOf[first]) || p.blocks[cell].to <= first && namesKey
}

// namesSum reports whether a name has a word for a sum. Such a row is left to package account, which
// weighs the word against its figures.
func (s *search) namesSum(name stretch) bool { return hint.Any(hint.Sum, s.words(name)) }

// sumsUp reports whether a figure is the sum or the mean of a field, over all its records or those
// of one parent.
func sumsUp(f *field, figure *lex.Reading) bool {
	if kind(figure.Key[0]) != numberKind {
		return false
	}
	type total struct{ sum, count float64 }
	totals := map[*record]total{}
	for _, v := range f.values {
		if v.term.kind == numberKind {
			for _, group := range []*record{nil, v.record.parent} {
				totals[group] = total{totals[group].sum + lex.Decimal(v.term.keys[0][1:]).Float(), totals[group].count + 1}
			}
		}
	}
	const smallestSum = 20 // below it, a few small numbers add up to anything
	shown, tolerance := lex.Decimal(figure.Key[1:]).Float(), math.Pow10(-figure.Decimals)/2
	for _, t := range totals {
		isSum := math.Abs(shown-t.sum) < tolerance && (math.Abs(shown) >= smallestSum || t.count > surePattern)
		isMean := math.Abs(shown-t.sum/t.count) <= tolerance && figure.Decimals > 0
		if t.count > 1 && (isSum || isMean) {
			return true
		}
	}
	return false
}
