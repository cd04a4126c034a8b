package fidelity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/internal/base/scene"
)

// outline returns the page with what each opened view adds to it.
func outline(data *Data, page Page) *part {
	root := stitched(newOutliner(unscrolled(page.Scene), data, page.Ticks))
	if len(page.Opened) == 0 {
		return root
	}
	g := grafter{root: root, byID: map[int]*part{}, seen: map[reading]bool{}}
	g.register(root)
	root.eachReading(func(_ *part, r reading) { g.seen[r] = true })
	for _, view := range page.Opened {
		g.graft(newOutliner(unscrolled(view.Scene), data, page.Ticks), view.Control)
	}
	return g.root
}

// reading is what can be read of one node.
type reading struct {
	id   int
	text string
}

func (p *part) eachReading(visit func(*part, reading)) {
	for _, child := range p.children {
		child.eachReading(visit)
	}
	if p.text == nil {
		return
	}
	var readable strings.Builder
	for _, span := range p.text.Spans {
		if span.Cause == scene.Readable {
			readable.WriteString(strings.Join(strings.Fields(p.text.Content[span.Start:span.End]), ""))
		}
	}
	// An arrow that turns when a panel opens is neither new nor lost.
	if p.target != "" || strings.ContainsFunc(readable.String(), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		visit(p, reading{p.node().ID, readable.String()})
	}
}

func (p *part) within(ancestor *part) bool {
	for p != nil && p != ancestor {
		p = p.parent
	}
	return p != nil
}

type grafter struct {
	root *part
	byID map[int]*part
	seen map[reading]bool
}

func (g *grafter) register(p *part) {
	if p.text == nil {
		g.byID[p.node().ID] = p
	}
	for _, child := range p.children {
		// A tab that is repeated as a heading is not the place of its node.
		if child.screen != p.screen || child.node().Parent == p.index {
			g.register(child)
		}
	}
}

// graft takes the smallest panel around all that is new in a view. It replaces the panel that was
// there if nothing is lost by that, and else stands beside it, as the next tab or page.
func (g *grafter) graft(o *outliner, controlID int) {
	now, panel := map[reading]bool{}, (*part)(nil)
	stitched(o).eachReading(func(p *part, r reading) {
		now[r] = true
		if g.seen[r] {
			return
		}
		if panel == nil {
			panel = p.parent
		}
		for panel.parent != nil && (!p.within(panel) || !panel.block) {
			panel = panel.parent
		}
	})
	if panel == nil {
		return
	}
	for panel.parent != nil && g.unread(panel.parent) {
		panel = panel.parent
	}
	switched := false
	for r := range g.seen {
		switched = switched || !now[r]
	}
	for r := range now {
		g.seen[r] = true
	}
	old, kept := g.byID[panel.node().ID], true
	if old != nil {
		old.eachReading(func(_ *part, r reading) { kept = kept && now[r] })
	}
	_, labelled := o.tabs[panel.index]
	needsHeading := switched && !labelled && panel.screen == o.screen
	for i := range o.Nodes {
		if needsHeading && o.Nodes[i].ID == controlID && !o.Within(i, panel.index) {
			heading := o.heading(i)
			heading.parent, panel.children = panel, slices.Insert(panel.children, 0, heading)
		}
	}
	g.place(panel, old, kept)
}

// unread reports whether nothing could be read in a part before: it is new, or it was hidden.
func (g *grafter) unread(p *part) bool {
	unread := true
	if old := g.byID[p.node().ID]; old != nil {
		old.eachReading(func(*part, reading) { unread = false })
	}
	return unread
}

func (g *grafter) place(panel, old *part, replace bool) {
	switch {
	case panel.parent == nil && replace:
		g.root = panel
	case panel.parent == nil:
		g.root.adopt(panel)
	case old == nil:
		g.byID[panel.parent.node().ID].adopt(panel)
	default:
		siblings := &old.parent.children
		at := slices.Index(*siblings, old)
		panel.parent = old.parent
		if replace {
			(*siblings)[at] = panel
		} else {
			*siblings = slices.Insert(*siblings, at+1, panel)
		}
	}
	if replace {
		g.register(panel)
	}
}
