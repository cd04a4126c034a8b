package account

import (
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Page is what a person can read, as one text under a tree of blocks. The first block is the root.
type Page struct {
	// Language is a BCP 47 tag, or empty.
	Language string
	Tokens   lex.Tokens
	Readings []lex.Reading
	Blocks   []Block
	// CellOf gives each token's cell, and Runs the node that it comes from.
	CellOf []int
	Runs   []*Run
	// Quote returns a span as the page writes it, and Box where it lies.
	Quote func(Span) string
	Box   func(Span) capture.Rect
}

// Block is an element that starts a line, or a cell: a run of text with no block in it.
type Block struct {
	Span
	Parent   int
	Children []int
	// Tag is empty for a cell. Step names it among its siblings.
	Tag, Class, Step string
	// Shape is the same for blocks that are reached through the same tags.
	Shape int
	// Frame is the box of an element, and Grid is set if CSS lays its children out as one.
	Frame capture.Rect
	Grid  bool
}

// Run is the text of one node.
type Run struct {
	// Node is the ID of the node.
	Node int
	// Look is the tag and class of the element around it.
	Look string
	// Target is the address that it stands for, if it marks a link or an image.
	Target string
	// Aside is set for what claims nothing: a list's bullet, or an option that is not selected.
	Aside bool
	// Control is set for the text of a button, a link or a field.
	Control bool
	// Cut is set if the node's text has a part before it that cannot be read.
	Cut bool
}

// Span is a range of tokens.
type Span struct{ From, To int }

func (s Span) size() int                { return s.To - s.From }
func (s Span) holds(inner Span) bool    { return s.From <= inner.From && inner.To <= s.To }
func (s Span) overlaps(other Span) bool { return s.From < other.To && other.From < s.To }

func (p *Page) cellAround(token int) Span { return p.Blocks[p.CellOf[token]].Span }

// speaks reports whether a token is a word or a number.
func (p *Page) speaks(token int) bool { return p.Tokens.At(token).Kind != lex.Symbol }

// trimmed returns a span without the symbols at its ends.
func (p *Page) trimmed(s Span) Span {
	for s.From < s.To && !p.speaks(s.From) {
		s.From++
	}
	for s.From < s.To && !p.speaks(s.To-1) {
		s.To--
	}
	return s
}

// parts returns the words and numbers of some tokens.
func parts(tokens lex.Tokens) (texts []string) {
	for _, token := range tokens {
		if token.Kind != lex.Symbol {
			texts = append(texts, token.Text)
		}
	}
	return texts
}

// words returns the words of some tokens. Glyphs are taken in pairs, which is how long most words are.
func words(tokens lex.Tokens) (texts []string) {
	for i, token := range tokens {
		switch {
		case token.Kind == lex.Word:
			texts = append(texts, token.Text)
		case token.Kind == lex.Glyph && tokens.At(i+1).Kind == lex.Glyph:
			texts = append(texts, token.Text+tokens[i+1].Text)
		case token.Kind == lex.Glyph && tokens.At(i-1).Kind != lex.Glyph:
			texts = append(texts, token.Text)
		}
	}
	return texts
}

func (p *Page) in(s Span) lex.Tokens { return p.Tokens[s.From:s.To] }

// separates reports whether a token stands between two statements of one cell, as "·" does.
func (p *Page) separates(token int) bool {
	t := p.Tokens.At(token)
	if t.Kind != lex.Symbol || t.Text == "" {
		return false
	}
	spaced := p.Tokens.At(token+1).Gap > lex.Seam
	return strings.Contains("·•|→;()（）、。・›", t.Text) || spaced && strings.Contains(",-/:", t.Text)
}

// startsSegment reports whether a token is the first of a cell, of a node, or after a separator.
func (p *Page) startsSegment(token int) bool {
	return token == p.cellAround(token).From || p.Runs[token] != p.Runs[token-1] || p.separates(token-1)
}

// segmentFrom returns the statement that starts at a token.
func (p *Page) segmentFrom(token int) Span {
	s, end := Span{token, token + 1}, p.cellAround(token).To
	for s.To < end && !p.startsSegment(s.To) && !p.separates(s.To) {
		s.To++
	}
	return s
}

// segments cuts a span of one cell into its statements.
func (p *Page) segments(s Span) (all []Span) {
	for token := s.From; token < s.To; {
		segment := p.segmentFrom(token)
		segment.To = min(segment.To, s.To)
		if trimmed := p.trimmed(segment); trimmed.size() > 0 {
			all = append(all, trimmed)
		}
		token = segment.To
	}
	return all
}

// cellsOf returns a span cut at the ends of its cells.
func (p *Page) cellsOf(s Span) (cells []Span) {
	for token := s.From; token < s.To; {
		cell := Span{token, min(p.cellAround(token).To, s.To)}
		cells, token = append(cells, cell), cell.To
	}
	return cells
}

// closest returns the block, or its nearest ancestor, that has one of some tags, or -1.
func (p *Page) closest(b int, tags ...string) int {
	for ; b >= 0; b = p.Blocks[b].Parent {
		for _, tag := range tags {
			if p.Blocks[b].Tag == tag {
				return b
			}
		}
	}
	return -1
}

// filled returns the children of a block that have text.
func (p *Page) filled(b int) (children []int) {
	for _, child := range p.Blocks[b].Children {
		if block := &p.Blocks[child]; block.size() > 0 && block.Tag != "::marker" {
			children = append(children, child)
		}
	}
	return children
}

func (p *Page) isDrawn(b int) bool { return p.closest(b, "svg", "canvas") >= 0 }
