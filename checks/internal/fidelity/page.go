package fidelity

import (
	"math"
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// page is the outline as one text, under a tree of blocks. The leaves of the tree are cells: runs
// of text with no block or line break in them.
type page struct {
	text   string
	tokens lex.Tokens
	pieces []piece
	blocks []block
	// cells lists the leaves in order, and cellOf gives each token's.
	cells  []int
	cellOf []int
	// middles is built by cellsAcross when it is first needed.
	middles map[line][]int
}

type block struct {
	source
	parent int
	// tag is empty for a cell, and nth counts the earlier siblings with the same tag.
	tag      string
	nth      int
	children []int
	// steps is built by childAt when it is first needed.
	steps map[string]int
	// shape is the same for blocks that are reached through the same tags.
	shape int
	// start and end are byte offsets, and from and to the tokens between them.
	start, end, from, to int
	// order is a cell's place in cells.
	order int
}

// piece is a stretch of the text that comes from one part.
type piece struct {
	*part
	// start and end are offsets into the page's text, and offset that of start in the part's.
	start, end, offset int
}

// flatten writes out an outline. Without withUnseen, it leaves out what a person cannot read.
func flatten(root *part, withUnseen bool) *page {
	w := writer{page: &page{}, withUnseen: withUnseen, cell: -1, shapes: map[shapeKey]int{}}
	w.block(root, -1)
	p := w.page
	p.text = w.out.String()
	p.tokens = lex.Tokenize(p.text)
	p.cellOf = make([]int, len(p.tokens))
	for i := range p.blocks {
		b := &p.blocks[i]
		b.from, b.to = p.tokenAt(b.start), p.tokenAt(b.end)
		if b.tag == "" && b.from < b.to {
			b.order, p.cells = len(p.cells), append(p.cells, i)
			for t := b.from; t < b.to; t++ {
				p.cellOf[t] = i
			}
		}
	}
	return p
}

func (p *page) tokenAt(offset int) int {
	return sort.Search(len(p.tokens), func(i int) bool { return p.tokens[i].Start >= offset })
}

type shapeKey struct {
	parent int
	tag    string
}

type writer struct {
	*page
	withUnseen bool
	out        strings.Builder
	shapes     map[shapeKey]int
	// cell is the open cell, or -1.
	cell int
}

func (w *writer) open(from source, parent int, tag string) int {
	b := block{source: from, parent: parent, tag: tag, start: w.out.Len()}
	key := shapeKey{tag: tag}
	if parent >= 0 {
		const reach = 64 // siblings that are looked back over
		siblings := w.blocks[parent].children
		for i := len(siblings) - 1; i >= max(len(siblings)-reach, 0); i-- {
			if w.blocks[siblings[i]].tag == tag {
				b.nth = w.blocks[siblings[i]].nth + 1
				break
			}
		}
		key.parent, w.blocks[parent].children = w.blocks[parent].shape, append(siblings, len(w.blocks))
	}
	if w.shapes[key] == 0 {
		w.shapes[key] = len(w.shapes) + 1
	}
	b.shape = w.shapes[key]
	w.blocks = append(w.blocks, b)
	return len(w.blocks) - 1
}

func (w *writer) closeCell() {
	if w.cell >= 0 {
		w.blocks[w.cell].end, w.cell = w.out.Len(), -1
	}
}

func (w *writer) block(p *part, parent int) {
	w.closeCell()
	b := w.open(p.source, parent, p.node().Tag)
	w.content(p, b)
	w.closeCell()
	w.blocks[b].end = w.out.Len()
}

func (w *writer) content(p *part, b int) {
	for _, child := range p.children {
		switch {
		case child.text != nil:
			w.text(child, b)
		case child.node().Tag == "br":
			w.closeCell()
		case child.block:
			w.block(child, b)
		default:
			w.content(child, b)
		}
	}
}

func (w *writer) text(p *part, b int) {
	content, node := p.text.Content, p.node()
	switch {
	case len(p.text.Spans) == 0: // white space
		if node.Style != nil && node.Style.WhiteSpace != "collapse" && strings.Contains(content, "\n") {
			w.closeCell()
		}
		w.out.WriteString(content)
	case w.withUnseen || p.text.Whole():
		// The source is the better text unless ::first-letter has taken some of it away.
		if node.Tag == "" && node.Source != "" && utf8.RuneCountInString(node.Source) <= utf8.RuneCountInString(content) {
			content = node.Source
		}
		w.lines(p, b, content, 0)
	default:
		for _, span := range p.text.Spans {
			if span.Cause == scene.Readable {
				w.lines(p, b, content[span.Start:span.End], span.Start)
			} else if w.cell >= 0 && span.Cause >= scene.Clipped {
				w.out.WriteString("\uFFFD") // so that the start of a word or number does not pass for a whole one
			}
		}
	}
}

func (w *writer) lines(p *part, b int, content string, offset int) {
	if style := p.node().Style; style == nil || style.WhiteSpace == "collapse" {
		w.piece(p, b, content, offset)
		return
	}
	for line := range strings.Lines(content) {
		w.piece(p, b, line, offset)
		offset += len(line)
		if strings.HasSuffix(line, "\n") {
			w.closeCell()
		}
	}
}

func (w *writer) piece(p *part, b int, content string, offset int) {
	if strings.TrimSpace(content) == "" {
		w.out.WriteString(content)
		return
	}
	next := piece{part: p, offset: offset}
	w.out.WriteString(w.joint(next, content))
	if w.cell < 0 {
		w.cell = w.open(w.blocks[b].source, b, "")
	}
	next.start = w.out.Len()
	w.out.WriteString(content)
	next.end = w.out.Len()
	w.pieces = append(w.pieces, next)
}

var (
	cents     = regexp.MustCompile(`^\d\d(?:\D|$)`)
	decimals  = regexp.MustCompile(`^\s*[.,]\d`)
	dotGroups = regexp.MustCompile(`\.\d{3}$`)
)

// The gaps between two boxes of text, in font sizes.
const (
	// wordGap is the least that reads as a space.
	wordGap = 0.15
	// Raised cents may stand centsGap from their number, and decimals that bring their own point pointGap.
	centsGap, pointGap = 0.4, 0.6
)

// smallPrint is the size of cents and of the marks of footnotes, as a share of their number's.
const smallPrint = 0.85

// joint returns what stands between the last piece and the next. Markup says little about that:
// touching boxes are one word, and a margin is a space.
func (w *writer) joint(next piece, content string) string {
	apart := string(lex.CellMark)
	if w.cell >= 0 {
		apart = "  "
	}
	if len(w.pieces) == 0 {
		return apart
	}
	last, written := w.pieces[len(w.pieces)-1], w.out.String()
	a, _ := utf8.DecodeLastRuneInString(written)
	b, _ := utf8.DecodeRuneInString(content)
	if w.cell >= 0 && (unicode.IsSpace(a) || unicode.IsSpace(b)) {
		return ""
	}
	left, right := last.lineBox(last.offset+last.end-last.start-1), next.lineBox(next.offset)
	size := min(last.FontSize(last.index), next.FontSize(next.index))
	gap := min(math.Abs(right.X-left.Right()), math.Abs(left.X-right.Right())) / size
	if left.Empty() || right.Empty() {
		gap = 0
	} else if last.unscrolled != next.unscrolled || left.Y >= right.Bottom() || right.Y >= left.Bottom() {
		return apart
	}
	smaller := next.FontSize(next.index) < smallPrint*last.FontSize(last.index)
	switch digit := unicode.IsDigit(a); {
	case digit && gap < pointGap && decimals.MatchString(content):
		return string(lex.SeamMark)
	case digit && gap < centsGap && smaller && cents.MatchString(content):
		if dotGroups.MatchString(written[max(len(written)-len(".000"), 0):]) {
			return ","
		}
		return "."
	case gap >= wordGap || w.cell < 0:
		return apart
	case digit && unicode.IsDigit(b) && smaller: // a footnote
		return apart
	case digit && unicode.IsDigit(b) && !left.Empty():
		return ""
	}
	return string(lex.SeamMark)
}

func (p piece) lineBox(offset int) capture.Rect {
	spans := p.text.Spans
	return spans[min(sort.Search(len(spans), func(i int) bool { return spans[i].End > offset }), len(spans)-1)].Box
}
