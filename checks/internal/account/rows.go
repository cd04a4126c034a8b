package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// row is a part of the page that may show one record: a table row, a card, a column, a sentence.
type row struct {
	// spans are its text, in order, each within one cell, and roots the blocks that it is made of.
	spans []Span
	roots []int
	// heads are the cells that stand over it and some of its neighbours, as the title of a group does.
	heads  []Span
	group  *group
	series *series

	// record is the one that it shows, or nil, and rivals are the others that it was tried as.
	record *record
	match
	rivals []candidate
	// repeat is set if another row of its group shows that record better.
	repeat bool
	// section is set if it holds several records.
	section bool

	// cells and claims are filled in once its series is read.
	cells    *cellIndex
	claims   map[int]*column
	dissents []*dissent
	// stranger is set if it turns out to show no record after all, and judged if
	// it fills the places of one all the same, and was weighed as a whole.
	stranger, judged bool
}

// group is rows that lie side by side in one block.
type group struct {
	rows  []*row
	block int
	// signature is the same for groups that are set alike, such as the lists under several headings.
	signature string
}

func (r *row) span() Span { return Span{r.spans[0].From, r.spans[len(r.spans)-1].To} }

// What rows and their headings look like.
const (
	maxSingleRunBlocks = 4  // blocks that can be one row though none recurs
	minAlignedLabels   = 2  // labels of a drawing that make a row
	maxHeadTokens      = 40 // tokens of a heading
)

// groups lists every way in which the page's structure repeats itself. Most are not lists of records,
// which only the data can tell.
func (p *Page) groups() (all []*group) {
	for b := range p.Blocks {
		children := p.filled(b)
		drawn := p.isDrawn(b)
		if p.Blocks[b].Tag == "" && p.Blocks[b].size() > 0 && !drawn {
			all = append(all, p.sentences(b)...)
		}
		if len(children) == 0 {
			continue
		}
		all = append(all, p.siblings(b, children)...)
		if len(children) >= minRepeats && !drawn {
			all = append(all, p.runs(b, children), p.lines(b, children), p.turned(p.lines(b, children)))
		}
		if len(children) >= minRepeats || p.Blocks[b].Tag == "table" {
			all = append(all, p.across(b, children))
		}
		if tag := p.Blocks[b].Tag; tag == "svg" || tag == "canvas" {
			all = append(all, p.aligned(b, true), p.aligned(b, false))
		}
	}
	return filter(all, func(g *group) bool { return g != nil && len(g.rows) > 0 })
}

func (p *Page) newGroup(way string, b int, rows [][]int) *group {
	g := &group{block: b, signature: fmt.Sprint(way, p.Blocks[b].Shape)}
	for _, roots := range rows {
		r := &row{roots: roots, group: g}
		for _, root := range roots {
			r.spans = append(r.spans, p.cellsOf(p.Blocks[root].Span)...)
		}
		if len(r.spans) > 0 {
			g.rows = append(g.rows, r)
		}
	}
	return g
}

// siblings takes each child as a row, with the others of its tag.
func (p *Page) siblings(b int, children []int) (groups []*group) {
	byTag := map[string][][]int{}
	var tags []string
	for _, child := range children {
		tag := p.Blocks[child].Tag
		if byTag[tag] == nil {
			tags = append(tags, tag)
		}
		if !p.isHeader(child) {
			byTag[tag] = append(byTag[tag], []int{child})
		}
	}
	for _, tag := range slices.Compact(tags) {
		groups = append(groups, p.newGroup("sibling "+tag, b, byTag[tag]))
		byTag[tag] = nil
	}
	return groups
}

// isHeader reports whether a block is a table's row of headers, or one that heads some of its rows.
func (p *Page) isHeader(b int) bool {
	block := &p.Blocks[b]
	if block.Tag != "tr" {
		return false
	}
	return every(block.Children, func(child int) bool { return p.Blocks[child].Tag == "th" }) || p.Blocks[block.Parent].Tag == "thead"
}

func (p *Page) look(b int) string {
	if p.Blocks[b].Tag == "tr" {
		return fmt.Sprint("tr", len(p.Blocks[b].Children))
	}
	class, _, _ := strings.Cut(p.Blocks[b].Class, " ")
	return p.Blocks[b].Tag + "." + class
}

// runs cuts a flat list, such as a title and a paragraph for each record, before each child like the first that recurs.
func (p *Page) runs(b int, children []int) *group {
	counts := map[string]int{}
	for _, child := range children {
		counts[p.look(child)]++
	}
	start := slices.IndexFunc(children, func(child int) bool { return counts[p.look(child)] >= minRepeats })
	if start < 0 && len(children) <= maxSingleRunBlocks { // a list of one, which may belong with those under other headings
		return p.newGroup("run", b, [][]int{children})
	}
	if start < 0 || !most(len(children)-start-counts[p.look(children[start])], len(children)-start) {
		return nil
	}
	var rows [][]int
	for _, child := range children[start:] {
		switch look := p.look(child); {
		case look == p.look(children[start]):
			rows = append(rows, []int{child})
		case counts[look] > 1:
			rows[len(rows)-1] = append(rows[len(rows)-1], child)
		}
	}
	return p.newGroup("run", b, rows)
}

// lines cuts a grid into the children that lie side by side.
func (p *Page) lines(b int, children []int) *group {
	if !p.Blocks[b].Grid {
		return nil
	}
	var rows [][]int
	right := math.Inf(1)
	for _, child := range p.Blocks[b].Children {
		frame := p.Blocks[child].Frame
		if frame.W == 0 {
			continue
		}
		if frame.X < right-1 {
			rows = append(rows, nil)
		}
		rows[len(rows)-1], right = append(rows[len(rows)-1], child), frame.Right()
	}
	if len(rows) < minRepeats || len(rows) >= len(children) {
		return nil
	}
	return p.newGroup("line", b, rows)
}

// turned takes the columns of a grid as rows.
func (p *Page) turned(lines *group) *group {
	if lines == nil {
		return nil
	}
	var columns [][]int
	for _, line := range filter(lines.rows, func(r *row) bool { return len(r.roots) == len(lines.rows[half(len(lines.rows))].roots) }) {
		for n, root := range line.roots {
			if n == len(columns) {
				columns = append(columns, nil)
			}
			columns[n] = append(columns[n], root)
		}
	}
	return p.newGroup("turned", lines.block, columns)
}

// across takes the nth child of every child as a row, as the columns of a table that compares records are.
func (p *Page) across(b int, children []int) *group {
	switch p.Blocks[b].Tag {
	case "table":
		children = nil
		for _, section := range p.Blocks[b].Children {
			children = append(children, filter(p.filled(section), func(child int) bool { return p.Blocks[child].Tag == "tr" })...)
		}
	case "tbody":
		return nil
	}
	widths, width := map[int]int{}, 0
	for _, child := range children {
		n := len(p.Blocks[child].Children)
		widths[n]++
		if n >= minRepeats && widths[n] > widths[width] {
			width = n
		}
	}
	if widths[width] < minRepeats || !most(widths[width], len(children)) {
		return nil
	}
	rows := make([][]int, width)
	for _, child := range children {
		for n, part := range p.Blocks[child].Children {
			if len(p.Blocks[child].Children) == width {
				rows[n] = append(rows[n], part)
			}
		}
	}
	return p.newGroup("across", b, rows)
}

// aligned takes the labels of a drawing that stand above each other, or beside each other, as a row.
func (p *Page) aligned(b int, upright bool) *group {
	type label struct {
		cell         int
		middle, size float64
	}
	var labels []label
	for _, cell := range p.cellsOf(p.Blocks[b].Span) {
		box := p.Box(cell)
		middle, other := box.Center()
		if !upright {
			middle = other
		}
		labels = append(labels, label{p.CellOf[cell.From], middle, box.H})
	}
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(a.middle, b.middle) })
	var rows [][]int
	for i, l := range labels {
		if i == 0 || l.middle-labels[i-1].middle > half(l.size) {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], l.cell)
	}
	for _, cells := range rows {
		slices.Sort(cells)
	}
	return p.newGroup(fmt.Sprint("aligned", upright), b, filter(rows, func(cells []int) bool { return len(cells) >= minAlignedLabels }))
}

// sentences cuts one cell at each kind of mark that can stand between records.
func (p *Page) sentences(cell int) (groups []*group) {
	at := p.Blocks[cell].Span
	for _, marks := range []string{".!?。", ";；", "·•|→", ",、"} {
		g := &group{block: cell, signature: fmt.Sprint(marks, p.Blocks[cell].Shape)}
		from := at.From
		for token := at.From; token <= at.To; token++ {
			text := p.Tokens.At(token).Text
			spaced := p.Tokens.At(token+1).Start > p.Tokens.At(token).End || len(text) > 1
			if token < at.To && (!strings.Contains(marks, text) || !spaced) {
				continue
			}
			if s := (Span{from, token}); p.trimmed(s).size() > 1 {
				g.rows = append(g.rows, &row{spans: []Span{s}, roots: []int{cell}, group: g})
			}
			from = token + 1
		}
		if len(g.rows) >= minRepeats {
			groups = append(groups, g)
		}
	}
	return groups
}

// headsOver returns the cells that stand over a block at each level around it: the nearest sibling
// before it that is short and is not set like it. They are cached by block in known.
func (p *Page) headsOver(b, levels int, known map[int][]Span) []Span {
	parent := p.Blocks[b].Parent
	if parent < 0 || levels == 0 {
		return nil
	}
	if _, done := known[b]; !done {
		var head []Span
		siblings := p.filled(parent)
		for i, sibling := range siblings {
			known[sibling] = head
			if i+1 < len(siblings) && p.Blocks[sibling].size() <= maxHeadTokens && p.heads(sibling, siblings[i+1]) {
				if i == 0 || !p.heads(siblings[i-1], sibling) || len(head) > maxHeadCells {
					head = nil
				}
				head = slices.Concat(head, p.cellsOf(p.Blocks[sibling].Span))
			}
		}
	}
	return slices.Concat(p.headsOver(parent, levels-1, known), known[b])
}

// heads reports whether a block may be the heading of the next: it is set otherwise, and has fewer parts.
func (p *Page) heads(b, next int) bool {
	own, other := len(p.cellsOf(p.Blocks[b].Span)), len(p.cellsOf(Span{p.Blocks[next].From, min(p.Blocks[next].To, p.Blocks[next].From+maxComparedTokens)}))
	if p.Blocks[b].Tag != p.Blocks[next].Tag {
		return own <= other+1 && (!isHeading(p.Blocks[next].Tag) || own == 1)
	}
	return p.look(b) != p.look(next) && !most(own, other+1)
}

// headingTagLength is the length of the tags h1 to h6.
const headingTagLength = 2

func isHeading(tag string) bool { return len(tag) == headingTagLength && tag[0] == 'h' && tag != "hr" }
