package fidelity

import (
	"sort"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// stretch is a range of tokens.
type stretch struct{ from, to int }

func (p *page) tokensOf(b int) stretch { return stretch{p.blocks[b].from, p.blocks[b].to} }

func (s stretch) holds(token int) bool { return s.from <= token && token < s.to }

var unmark = strings.NewReplacer(string(lex.SeamMark), "", string(lex.CellMark), " ", "\uFFFC", "", "\uFFFD", "…")

// quote returns a stretch as the page writes it.
func (p *page) quote(s stretch) string {
	return strings.Join(strings.Fields(unmark.Replace(p.text[p.tokens[s.from].Start:p.tokens[s.to-1].End])), " ")
}

// piecesOf returns the pieces that a stretch lies in.
func (p *page) piecesOf(s stretch) []piece {
	start, end := p.tokens[s.from].Start, p.tokens[s.to-1].End
	first := sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].end > start })
	last := first
	for last < len(p.pieces) && p.pieces[last].start < end {
		last++
	}
	if first == last { // a mark of ours between two pieces
		return p.pieces[max(first-1, 0):max(first, 1)]
	}
	return p.pieces[first:last]
}

// eachSpan visits the spans that a stretch lies in, with the box of the part of each that it takes.
func (p *page) eachSpan(s stretch, visit func(piece, scene.Span, capture.Rect)) {
	for _, piece := range p.piecesOf(s) {
		start := piece.offset + max(p.tokens[s.from].Start-piece.start, 0)
		end := piece.offset + min(p.tokens[s.to-1].End, piece.end) - piece.start
		spans := piece.text.Spans
		for _, span := range spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > start }):] {
			if span.Start >= end {
				break
			}
			box := span.Box
			if (start > span.Start || end < span.End) && piece.node().Tag == "" {
				box = capture.Rect{}
				for at, letter := range scene.Letters(piece.text.Content[span.Start:span.End], span.Box) {
					at += span.Start
					if at >= start && at < end {
						box = box.Union(letter)
					}
				}
			}
			visit(piece, span, box)
		}
	}
}

func (p *page) box(s stretch) (box capture.Rect) {
	p.eachSpan(s, func(_ piece, _ scene.Span, part capture.Rect) { box = box.Union(part) })
	return box
}

// sight returns why a stretch cannot all be read, if it cannot.
func (p *page) sight(s stretch) (sight scene.Sight) {
	p.eachSpan(s, func(_ piece, span scene.Span, _ capture.Rect) {
		if sight.Cause == scene.Readable {
			sight = span.Sight
		}
	})
	return sight
}

// whole reports whether a stretch is all that its cell says, symbols aside.
func (p *page) whole(s stretch) bool {
	const maxSymbols = 6
	cell := p.tokensOf(p.cellOf[s.from])
	return cell.to-cell.from <= s.to-s.from+maxSymbols && !p.speaks(stretch{cell.from, s.from}) && !p.speaks(stretch{s.to, cell.to})
}

func (p *page) speaks(s stretch) bool {
	for t := s.from; t < s.to; t++ {
		if p.tokens[t].Kind != lex.Symbol {
			return true
		}
	}
	return false
}

// around returns the smallest block that holds both a block and a token.
func (p *page) around(b, token int) int {
	for p.blocks[b].parent >= 0 && !p.tokensOf(b).holds(token) {
		b = p.blocks[b].parent
	}
	return b
}

// blockBox returns the box of a block, or of its text if it has none of its own.
func (p *page) blockBox(b int) capture.Rect {
	block := &p.blocks[b]
	if box := block.node().Box; block.tag != "" && !box.Empty() || block.from == block.to {
		return box
	}
	return p.box(p.tokensOf(b))
}

// spanning returns the table cell around a cell if it spans several rows, or -1.
func (p *page) spanning(cell int) int {
	for b := cell; b >= 0; b = p.blocks[b].parent {
		if tag := p.blocks[b].tag; tag == "td" || tag == "th" {
			if rows := p.blocks[b].node().Attrs["rowspan"]; rows != "" && rows != "1" {
				return b
			}
			break
		}
	}
	return -1
}

// frame returns the box by which a stretch lines up with other things: that of the largest block
// that holds nothing but its cell, or its own if it shares its block.
func (p *page) frame(s stretch) capture.Rect {
	cell := p.cellOf[s.from]
	if td := p.spanning(cell); td >= 0 {
		return p.blockBox(td)
	}
	b := cell
	for parent := p.blocks[b].parent; parent >= 0 && p.tokensOf(parent) == p.tokensOf(cell) && p.blocks[b].tag != "td" && p.blocks[b].tag != "text"; parent = p.blocks[b].parent {
		b = parent
	}
	if b == cell {
		return p.box(s)
	}
	return p.blockBox(b)
}

// shapeAt returns the shape of the cell that an occurrence starts in.
func (p *page) shapeAt(o *occurrence) int { return p.blocks[p.cellOf[o.from]].shape }

// sameView reports whether two occurrences were seen with the same controls opened.
func (p *page) sameView(a, b *occurrence) bool {
	return p.blocks[p.cellOf[a.from]].unscrolled == p.blocks[p.cellOf[b.from]].unscrolled
}
