package fidelity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// extraItems finds a made-up item in a record's list of plain texts, such as one more ingredient. It
// has no other fields to know it by, so it must be set just like the real ones, in a list that has
// them all and nothing that the record might say in other words.
func (j *verdicts) extraItems(r *record) (found []Finding) {
	lists := map[*field][]*value{}
	var fields []*field
	for _, v := range r.values {
		if v.field.many && !r.unchecked {
			lists[v.field] = append(lists[v.field], v)
			if len(lists[v.field]) == leastPattern {
				fields = append(fields, v.field)
			}
		}
	}
	for _, f := range fields {
		items := j.itemsOf(lists[f])
		if items == nil {
			continue
		}
		// What comes before the first item is a title, or the "All" of a filter.
		for _, b := range j.blocks[j.blocks[items[0]].parent].children {
			if at := j.unmarked(b); b > items[0] && j.setAlike(b, items[0]) && j.madeUp(at) && j.hasControl(b) == j.hasControl(items[0]) {
				path := strings.TrimSuffix(lists[f][0].path, "[0]")
				finding := j.finding("fidelity/invented", fmt.Sprintf("%s is shown like an item of %s, but is not in the data", scene.Quote(j.quote(at)), path), at)
				finding.Path = path
				found = append(found, finding)
			}
		}
	}
	return found
}

// itemsOf returns the block of each of a list's values, in the page's order, or nil unless they are
// set alike, one to an item.
func (j *verdicts) itemsOf(values []*value) (items []int) {
	for _, v := range values {
		if o, ok := j.chosen[v]; !ok || !j.whole(o.at.stretch) || o.at.choice {
			return nil
		}
	}
	list := j.around(j.cellOf[j.chosen[values[0]].at.from], j.chosen[values[1]].at.from)
	for _, v := range values {
		b := j.cellOf[j.chosen[v].at.from]
		for b >= 0 && j.blocks[b].parent != list {
			b = j.blocks[b].parent
		}
		if b < 0 || len(items) > 0 && !j.setAlike(b, items[0]) {
			return nil
		}
		items = append(items, b)
	}
	slices.Sort(items)
	if len(slices.Compact(slices.Clone(items))) < len(values) || !j.isList(list, items) {
		return nil
	}
	return items
}

// isList reports whether items are marked up as a list, or are styled and stacked as one. Plain paragraphs
// come with an introduction, and a row of chips with badges that the page works out.
func (p *page) isList(list int, items []int) bool {
	node, first := p.blocks[items[0]].node(), p.blockBox(items[0])
	stacked := p.blockBox(items[1]).Y >= first.Bottom()-1 && wholeShare*first.W > nearlyAllShare*p.blockBox(list).W
	return node.Tag == "li" || stacked && node.Attrs["class"] != "" && node.Tag != "tr"
}

func (p *page) setAlike(a, b int) bool {
	x, y := p.blocks[a].node(), p.blocks[b].node()
	styledAlike := x.Attrs["class"] == y.Attrs["class"] && x.Attrs["style"] == y.Attrs["style"]
	return styledAlike && p.blocks[a].tag != "" && p.blocks[a].tag == p.blocks[b].tag && len(p.blocks[a].children) == len(p.blocks[b].children)
}

// unmarked returns the text of a block without its bullet or number.
func (p *page) unmarked(b int) stretch {
	at := p.tokensOf(b)
	if children := p.blocks[b].children; len(children) > 0 && p.blocks[children[0]].tag == "::marker" {
		at.from = p.blocks[children[0]].to
	}
	return at
}

// madeUp reports whether an item says something of its own: no data, no sum, no pointer, and not what
// the page says in other lists too, which is its template speaking.
func (j *verdicts) madeUp(at stretch) bool {
	if len(j.words(at)) == 0 || j.used(at) || j.namesSum(at) || hint.Any(hint.Pointer, j.words(at)) {
		return false
	}
	for t := at.from; t < at.to; t++ {
		if j.known[t] && j.tokens[t].Kind != lex.Digits {
			return false
		}
	}
	said := j.text[j.tokens[at.from].Start:j.tokens[at.to-1].End]
	return !strings.HasPrefix(said, "+") && !strings.HasSuffix(said, ":") && !containsAny(said, "…", "...") && strings.Count(j.text, said) == 1
}

func (p *page) hasControl(b int) bool {
	block := p.blocks[b]
	for i := block.index; i < block.End(block.index); i++ {
		if block.Nodes[i].Tag != "" && block.IsControl(i) {
			return true
		}
	}
	return false
}
