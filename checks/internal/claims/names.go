package claims

import (
	"slices"
	"sort"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// item is a word of a cell, or something in it that names records.
type item struct {
	account.Span
	words []string
	parts []derive.Part
	// sure is set if it is a text of the data, a time or a range, and not just a word that one of those has.
	sure bool
	// choice says what its numbers are, if the page has chosen them. Leaders is the n of "top n".
	choice  string
	leaders int
}

// maxCellTokens is the most of one cell that is read.
const maxCellTokens = 20_000

// itemsOf cuts a cell into its words and names.
func (j *judge) itemsOf(cell int) []item {
	if items, known := j.items[cell]; known {
		return items
	}
	var items []item
	span := j.Blocks[cell].Span
	for token := span.From; token < min(span.To, span.From+maxCellTokens); {
		found := j.namesAt(token, span.To)
		if found == nil {
			found = j.wordAt(token, span.To)
		}
		token++
		for _, it := range found {
			items, token = append(items, it), max(token, it.To)
		}
	}
	j.items[cell] = items
	return items
}

// itemsNear returns the items of a span's cell that may say something about it.
func (j *judge) itemsNear(at account.Span) []item {
	items := j.itemsOf(j.CellOf[at.From])
	from := sort.Search(len(items), func(i int) bool { return items[i].From >= at.From-maxContextTokens })
	return items[from:sort.Search(len(items), func(i int) bool { return items[i].From > at.To+maxContextTokens })]
}

// figureAt returns the figure that starts at a token before an end, or nil.
func (j *judge) figureAt(token, end int) *account.Figure {
	i := sort.Search(len(j.Figures), func(i int) bool { return j.Figures[i].From >= token })
	if token >= end || i == len(j.Figures) || j.Figures[i].From != token {
		return nil
	}
	return &j.Figures[i]
}

func (j *judge) claimAt(token, end int) *claim {
	if claims := j.claimsIn(account.Span{From: token, To: min(token+1, end)}); token < end && len(claims) > 0 {
		return claims[0]
	}
	return nil
}

func (j *judge) namesAt(token, end int) []item {
	i := sort.Search(len(j.Quotes), func(i int) bool { return j.Quotes[i].From >= token })
	var quoted *item
	if i < len(j.Quotes) && j.Quotes[i].From == token && j.Quotes[i].To <= end {
		quoted = &item{Span: j.Quotes[i].Span, words: wordsOf(j.Tokens[token:j.Quotes[i].To])}
		for _, ref := range j.Quotes[i].Values {
			quoted.parts = append(quoted.parts, j.tables.Quoted(ref)...)
		}
		quoted.sure = quoted.parts != nil
	}
	others := j.timesAt(token, end)
	if others == nil {
		others = j.boundsAt(token, end)
	}
	switch {
	case quoted == nil || len(others) > 0 && others[0].To > quoted.To:
		return others
	case len(others) > 0 && others[0].Span == quoted.Span:
		quoted.parts = append(quoted.parts, others[0].parts...)
	case !quoted.sure && len(quoted.words) <= maxLabelWords:
		return nil
	}
	return []item{*quoted}
}

// maxLabelWords is the length up to which a text of the data may be a label too.
const maxLabelWords = 4

// wordAt returns a word, or the words that together are part of one name.
func (j *judge) wordAt(token, end int) []item {
	if c := j.claimAt(token, end); c != nil {
		if j.tables.NumbersKey(c.Digits, j.beside(c, c.From-1), j.beside(c, c.To)) {
			return []item{{Span: c.Span, words: []string{c.Digits}, choice: "part of the name of a field"}}
		}
		return []item{{Span: c.Span, parts: j.tables.Numbered(c.amount())}}
	}
	if j.Tokens[token].Kind == lex.Digits && j.solver.IsKey(j.Tokens[token].Text) { // as in "p95"
		return []item{{Span: account.Span{From: token, To: token + 1}, words: []string{j.Tokens[token].Text}}}
	}
	it := item{Span: account.Span{From: token, To: token + 1}}
	it.words = first(wordsOf(j.Tokens[token:min(token+2, end)]), oneIf(len(wordsOf(j.Tokens[token:token+1])) > 0))
	if len(it.words) == 0 || hint.Is(hint.Particle, it.words[0]) {
		return nil
	}
	worded := func(words []string) []derive.Part {
		return filter(j.tables.Worded(words, false), func(p derive.Part) bool { return !j.solver.IsKey(words[0]) || p.Dimension.ByKey() })
	}
	if !hint.Is(hint.Plain, it.words[0]) {
		it.parts = worded(it.words)
	}
	for len(it.parts) > 0 {
		next := it.To + oneIf(j.Tokens.At(it.To).Text == "-" || j.Tokens.At(it.To).Text == "_")
		if next >= end || j.Tokens[next].Kind != lex.Word {
			break
		}
		longer := append(slices.Clip(it.words), j.Tokens[next].Text)
		parts := worded(longer)
		if len(parts) == 0 || parts[0].Cost >= it.parts[0].Cost {
			break
		}
		it.words, it.parts, it.To = longer, parts, next+1
	}
	it.sure = len(it.words) > 1 && it.parts[0].Cost == 0
	return []item{it}
}
