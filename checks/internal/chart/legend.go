package chart

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uiproof/uiproof/capture"
)

const (
	// swatchWidth and swatchHeight bound a sample of colour, and swatchGap the room between it and its name.
	swatchWidth, swatchHeight, swatchGap = 44, 24, 28
	// swatchGlyphs stand for a sample of colour in text.
	swatchGlyphs = "●■◼⬤•▪━▬◆▲—▮█"
	// usedPenalty makes the second mark of a colour take the second entry of that colour.
	usedPenalty = sameShade / 8
	// maxEntries bounds the work on a card in which each of many rows has a dot.
	maxEntries = 200
)

// entry is a sample of colour with its name.
type entry struct {
	samples  []*figure
	name     *label
	captions []*label
}

func (e *entry) unlike(f *figure) float64 {
	return slices.Min(collect(e.samples, f.unlike))
}

func swatchSized(box capture.Rect) bool {
	return box.W >= 2*snap && box.W <= swatchWidth && box.H <= swatchHeight
}

// maySample leaves out tick marks, and bars of no height.
func (f *figure) maySample() bool {
	switch f.form {
	case ruleForm:
		return swatchSized(f.box) && f.box.W > largestDot/2
	case boxForm:
		return swatchSized(f.box) && f.box.H >= snap
	}
	return swatchSized(f.box)
}

// nameOf returns the text that follows a sample on its line, or nil.
func nameOf(sample capture.Rect, texts []*label) *label {
	beside := filter(texts, func(l *label) bool {
		gap := l.Box.X - sample.Right()
		return gap >= -snap && gap <= swatchGap && ys(grown(l.Box, aligned+snap)).has(middle(sample).y)
	})
	return least(beside, func(l *label) float64 { return l.Box.X + l.Box.Y/lineHeight })
}

// entriesOf pairs samples of colour with the texts beside them.
func entriesOf(samples []*figure, texts []*label) (entries []*entry) {
	named := map[*label]*entry{}
	for _, sample := range samples[:min(len(samples), maxEntries)] {
		name := nameOf(sample.box, texts)
		if name == nil {
			continue
		}
		if named[name] == nil {
			named[name] = &entry{name: name}
			entries = append(entries, named[name])
		}
		named[name].samples = append(named[name].samples, sample)
	}
	return entries
}

// findLegend looks for the entries whose colours the marks have: among the figures that are no marks,
// in the card, and failing that beside the card. With no marks, any colour will do.
func (c *card) findLegend(spare, marks []*figure, texts []*label) {
	isMark := map[int]bool{}
	for _, mark := range marks {
		isMark[mark.node] = true
	}
	shades := collect(groups(marks, func(f *figure) colour { return f.colour }), func(same []*figure) *figure { return same[0] })
	shades = shades[:min(len(shades), maxEntries)]
	matches := func(e *entry) bool {
		return len(marks) == 0 || slices.ContainsFunc(shades, func(f *figure) bool { return e.unlike(f) <= sameShade })
	}
	samples := filter(spare, (*figure).maySample)
	for _, part := range c.parts {
		samples = append(samples, c.swatches(part, isMark)...)
	}
	entries := append(entriesOf(samples, texts), c.glyphEntries(texts)...)
	if !slices.ContainsFunc(entries, matches) && len(shades) > 1 {
		entries, texts = c.sharedEntries(c.Nodes[c.element].Parent, isMark)
		named := func(f *figure) bool {
			return slices.ContainsFunc(entries, func(e *entry) bool { return e.unlike(f) <= sameShade })
		}
		if count(entries, matches) < 2 || !most(shades, named) {
			return
		}
	}
	// A number beside a dot is a value, unless a whole legend is of numbers.
	isValue := func(e *entry) bool { return e.name.numeric() && !isYear(e.name) }
	if len(entries) == 1 || !every(entries, isValue) {
		entries = slices.DeleteFunc(entries, isValue)
	}
	if !slices.ContainsFunc(entries, matches) {
		return
	}
	// An entry without marks belongs to the legend if it stands in line with one that has them.
	matched := filter(entries, matches)
	c.legend = filter(entries, func(e *entry) bool {
		return matches(e) || slices.ContainsFunc(matched, func(o *entry) bool { return inLine(e.name.Box, o.name.Box) })
	})
	for _, e := range c.legend {
		take(e.name)
	}
	c.captionEntries(texts)
}

// sharedEntries looks for a legend that several charts share.
func (c *card) sharedEntries(outer int, isMark map[int]bool) ([]*entry, []*label) {
	for range 2 {
		if outer <= 0 || c.size(outer)-c.size(c.element) > cardNodes {
			break
		}
		if samples := c.swatches(outer, isMark); len(samples) > 1 {
			texts := filter(c.labels(outer), func(l *label) bool { return !c.Within(l.node(), c.element) })
			return entriesOf(samples, texts), texts
		}
		outer = c.Nodes[outer].Parent
	}
	return nil, nil
}

func inLine(a, b capture.Rect) bool { return near(a.Y, b.Y, 2*snap) || near(a.X, b.X, 2*snap) }

// swatches returns the small coloured boxes and drawings in an element.
func (p *page) swatches(element int, isMark map[int]bool) (samples []*figure) {
	for i := element; i < p.End(element) && len(samples) < maxEntries; i++ {
		node := &p.Nodes[i]
		if node.Tag == "" || !swatchSized(node.Box) || p.Hidden(i) != "" || isMark[i] {
			continue
		}
		if node.Tag == "svg" {
			samples, i = append(samples, p.svgDrawing(i).figures...), p.End(i)-1
		} else if shade := p.fillOf(i); shade.visible() && !p.InSVG(i) && p.isBare(i) {
			samples = append(samples, &figure{node: i, box: node.Box, colour: shade})
		}
	}
	return samples
}

// glyphEntries reads entries whose sample is a character, in a text of its own or at the start of the name.
func (p *page) glyphEntries(texts []*label) (entries []*entry) {
	for i, l := range texts {
		glyph, size := utf8.DecodeRuneInString(l.Text)
		if !strings.ContainsRune(swatchGlyphs, glyph) || len(entries) == maxEntries {
			continue
		}
		name := l
		if size == len(l.Text) {
			name = nameOf(l.Box, texts[i+1:min(i+2, len(texts))])
		}
		if name != nil && (name.wordy() || name.numeric()) {
			entries = append(entries, &entry{samples: []*figure{{node: l.node(), box: l.Box, colour: p.ink(l)}}, name: name})
		}
	}
	return entries
}

// ink is the colour of a text. That of text on a canvas is not known.
func (p *page) ink(l *label) colour {
	style := p.Nodes[l.node()].Style
	if p.InSVG(l.node()) {
		return p.svgPaint(style.Fill)
	} else if l.drawn {
		return colour{}
	}
	return p.colour(style.Color)
}

// captionEntries gives each entry the texts that follow its name: in its own element, or on its line up to the next entry.
func (c *card) captionEntries(texts []*label) {
	for _, e := range c.legend {
		at := slices.Index(texts, e.name)
		own := c.entryElement(e)
		for _, l := range texts[at+1:] {
			belongs := c.Within(l.node(), own)
			if own < 0 {
				belongs = l.hasDigit() && ys(l.Box).has(middle(e.name.Box).y) && l.Box.X > e.name.Box.X
			}
			if l.taken || !belongs {
				break
			}
			e.captions = append(e.captions, l)
		}
	}
	if !most(c.legend, func(e *entry) bool { return len(e.captions) > 0 }) {
		for _, e := range c.legend {
			e.captions = nil
		}
	}
	for _, e := range c.legend {
		take(e.captions...)
	}
}

// entryElement returns the largest element that holds one entry and no other, or -1.
func (c *card) entryElement(e *entry) int {
	own := -1
	for i := c.commonAncestor(e.samples[0].node, e.name.node()); i > 0 && !c.Within(c.site.node, i); i = c.Nodes[i].Parent {
		if count(c.legend, func(o *entry) bool { return c.Within(o.name.node(), i) }) > 1 {
			break
		}
		own = i
	}
	return own
}

// entriesFor returns the entry of each figure's colour, or nil. Where colours repeat, it goes by their order.
func (c *card) entriesFor(figures []*figure) []*entry {
	uses := map[*entry]float64{}
	return collect(figures, func(f *figure) *entry {
		alike := filter(c.legend, func(e *entry) bool { return e.unlike(f) <= sameShade })
		best := least(alike, func(e *entry) float64 { return e.unlike(f) + uses[e]*usedPenalty })
		uses[best]++
		return best
	})
}

func (c *card) legendLabels() []Label {
	return collect(c.legend, func(e *entry) Label { return e.name.Label })
}

// samplesAmong tells which figures have a text beside them, as the samples of a legend do.
func samplesAmong(figures []*figure, texts []*label) map[*figure]bool {
	return samplesOf(entriesOf(filter(figures, (*figure).maySample), texts))
}

func samplesOf(entries []*entry) map[*figure]bool {
	samples := map[*figure]bool{}
	for _, e := range entries {
		for _, f := range e.samples {
			samples[f] = true
		}
	}
	return samples
}

func withoutSamples(figures []*figure, texts []*label) []*figure {
	samples := samplesAmong(figures, texts)
	return filter(figures, func(f *figure) bool { return !samples[f] })
}
