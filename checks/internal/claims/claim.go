package claims

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

// claim is a number on the page, with what is known of it so far.
type claim struct {
	*account.Figure
	// order is its place among the claims.
	order    int
	dress    derive.Dress
	measures string
	target   derive.Target

	// source is empty while it is open. Working says how it follows.
	source  results.Origin
	working string
	// operand is set once other figures may be worked out from it, and match if it has a formula of its own.
	operand *derive.Operand
	match   *derive.Match
	index   int
	// closed is set once nothing more is to be said of it.
	closed bool

	// column is the one that it agrees with, and strayed is set if it is set like others that share no formula.
	column  *column
	strayed bool
	peers   []*claim
	// deferred is set far down a long column, whose first figures speak for it.
	deferred bool
	// mark is the one of a chart that it is written by.
	mark    *mark
	context *context
}

func (c *claim) open() bool { return !c.closed }

// isDue reports whether a claim is still to be weighed by itself.
func (c *claim) isDue() bool { return !c.closed && !c.deferred }

// amount is the number as it is written, with its sign.
func (c *claim) amount() float64 {
	n := c.Numbers[0]
	if !n.Positive {
		return -n.Amount
	}
	return n.Amount
}

// measured is the number in the first unit of its kind of quantity, if it has one.
func (c *claim) measured() account.Number {
	return c.Numbers[max(slices.IndexFunc(c.Numbers, func(n account.Number) bool { return n.Measures == c.measures }), 0)]
}

func (c *claim) settle(source results.Origin, working string) {
	c.source, c.working, c.closed = source, working, true
}

// isCut reports whether a figure touches text that cannot be read, so that it may be only a part.
func (j *judge) isCut(f *account.Figure) bool {
	const unread = "\uFFFD"
	startsLate := j.Runs[f.From].Cut && (f.From == 0 || j.Runs[f.From-1] != j.Runs[f.From] || j.Tokens[f.From].Gap == lex.Glued)
	return startsLate || j.Tokens.At(f.From-1).Text == unread || j.Tokens.At(f.To).Text == unread
}

// maxDigits is the length beyond which a number is a code.
const maxDigits = 17

func (j *judge) findClaims() {
	for i := range j.Figures {
		f := &j.Figures[i]
		if f.Moment != nil || len(f.Numbers) == 0 {
			continue
		}
		c := &claim{Figure: f, order: len(j.claims), closed: f.Told || j.isCut(f) || len(f.Digits) > maxDigits || j.Runs[f.From].Aside}
		if hint.Is(hint.Plain, j.Tokens.At(f.To).Text) && f.Numbers[0].Measures == "" { // "12 in the league" are no inches
			f.Numbers = filter(f.Numbers, func(n account.Number) bool { return n.Measures == "" })
		}
		c.dress, c.measures = dressOf(f)
		j.claims = append(j.claims, c)
		f.Sure = f.Sure && !f.Faulty
		if f.Sure {
			j.solver.Shows(f.Shows.Field, c.dress, f.Factor)
			c.settle(results.FromData, f.Shows.Path)
		}
	}
	for _, c := range j.claims {
		if c.Sure && j.isInTile(c) {
			c.Sure, c.closed, c.source = false, false, ""
		}
		if c.open() {
			c.target = j.targetOf(c)
		}
		if c.open() && j.isPlainValue(c) {
			c.Sure = true
			c.settle(results.FromData, c.Shows.Path)
		}
		if c.Sure {
			if operand, ok := j.solver.Value(c.Shows); ok {
				c.operand = &operand
			}
		}
	}
}

// sureValueBits is what a figure outside all rows needs, to be the value that fidelity takes it for.
const sureValueBits = 8.0

// isInTile reports whether a value is in one of a few tiles that call it the greatest or the like, and only look like rows.
func (j *judge) isInTile(c *claim) bool {
	defer func() { c.context = nil }() // its chart is not yet known
	row := j.rowAt[c.From]
	inList := row != nil && len(row.Rows) > maxTiles || j.closest(j.CellOf[c.From], "table") >= 0
	return !inList && !c.Told && len(j.claims) <= maxLone && j.saysWorking(c)
}

// maxTiles is the most rows of a listing that may really be tiles.
const maxTiles = 4

// isPlainValue reports whether a figure is surely the value that fidelity takes it for. A record's value that is
// called the greatest or the mean claims more than that.
func (j *judge) isPlainValue(c *claim) bool {
	if c.Shows.Path == "" || c.Faulty || c.target.Bits < sureValueBits {
		return false
	}
	defer func() { c.context = nil }() // its chart is not yet known
	return !strings.Contains(c.Shows.Field, "[]") || !j.saysWorking(c)
}

// maxCellFigures bounds the figures of a cell or a block that are looked at.
const maxCellFigures = 32

// claimsIn returns the claims that start in a span.
func (j *judge) claimsIn(s account.Span) []*claim {
	from := sort.Search(len(j.claims), func(i int) bool { return j.claims[i].From >= s.From })
	return j.claims[from : from+sort.Search(len(j.claims)-from, func(i int) bool { return j.claims[from+i].From >= s.To })]
}

func dressOf(f *account.Figure) (dress derive.Dress, measures string) {
	switch i := slices.IndexFunc(f.Numbers, func(n account.Number) bool { return n.Measures != "" }); {
	case f.Percent:
		return derive.Percent, ""
	case f.Money:
		return derive.Money, ""
	case i >= 0:
		// A lone "m" is more often minutes than metres, where it could be both.
		if time := slices.IndexFunc(f.Numbers, func(n account.Number) bool { return n.Measures == "time" }); time >= 0 {
			i = time
		}
		return derive.Quantity, f.Numbers[i].Measures
	case f.Numbers[0].Step < 1:
		return derive.Decimal, ""
	}
	return derive.Whole, ""
}

// How figures are read.
const (
	// sizeBits is what it takes to guess the size of a number, before its digits.
	sizeBits = 2.0
	// roundZeros at the end of a number may be rounding, and minLeewayDigits allow for a result from rounded figures.
	roundZeros, minLeewayDigits = 2, 3
	// exactBits is what it says if a result is just such a round number.
	exactBits = 2.0
	// hedge is the share by which "about", "over" or "nearly" may be off.
	hedge = 0.05
	// noise is that of binary arithmetic.
	noise = 1e-9
)

func (j *judge) targetOf(c *claim) derive.Target {
	t := derive.Target{Sign: j.signOf(c), Bits: math.Inf(1)}
	before := j.Tokens.At(c.From - 1)
	hedged := j.Tokens[c.From].Gap < lex.NewCell && (hint.Is(hint.Roughly, before.Text) || strings.Contains("~≈", before.Text)) || j.Tokens.At(c.To).Text == "+"
	zeros := len(c.Digits) - len(strings.TrimRight(c.Digits, "0"))
	// The zeros at the end of a number may be rounding.
	mayBeRounded := hedged || zeros >= roundZeros && !c.Percent
	for _, n := range c.Numbers {
		step := n.Step
		if n.Step >= 1 && n.Amount > 0 && mayBeRounded {
			step *= math.Pow10(max(min(zeros, len(c.Digits)-roundZeros+oneIf(hedged)), 0))
		}
		reach := max(step/2, bitsIf(hedged, hedge*n.Amount)) + noise*n.Amount
		r := derive.Range{Low: n.Amount - reach, High: n.Amount + reach, Measured: n.Measures != ""}
		if len(strings.TrimLeft(c.Digits, "0")) >= minLeewayDigits {
			r.Leeway = n.Step
		}
		if c.measures == "time" { // lengths of time are cut off as often as they are rounded
			r.High = max(r.High, n.Amount+step*(1-noise))
		}
		if len(t.Ranges) == 0 || r.Measured && c.measures == "time" {
			t.Bits = min(t.Bits, sizeBits+math.Log2(max(n.Amount/(r.High-r.Low), 1))+bitsIf(step > n.Step && !hedged, exactBits))
		}
		if step > n.Step && !hedged { // but more often it is just that number
			r.Low, r.High, r.Leeway = n.Amount-n.Step/2, n.Amount+n.Step/2, step/2
		}
		t.Ranges = append(t.Ranges, r)
	}
	return t
}

// signReach is how many tokens from a figure a word such as "up" still gives it a direction.
const signReach = 2

// signOf returns 1 or -1 if a figure says which way things went.
func (j *judge) signOf(c *claim) int {
	cell := j.Blocks[j.CellOf[c.From]].Span
	if !c.Numbers[0].Positive {
		return -1
	}
	before := j.Tokens[max(cell.From, c.From-signReach):c.From]
	// "Up from 812" gives the number before, and no change.
	if len(before) == signReach && !hint.Is(hint.By, before[1].Text) {
		before = before[1:]
	}
	for _, token := range slices.Concat(before, j.Tokens[c.From:c.From+1], j.Tokens[c.To:max(min(cell.To, c.To+signReach+1), c.To)]) {
		switch meanings := hint.Meanings(hint.Working, token.Text); {
		case token.Text == "+" && token.Start <= j.Tokens[c.From].Start, slices.Contains(meanings, "rise"):
			return 1
		case slices.Contains(meanings, "fall"):
			return -1
		case token.Start > j.Tokens[c.From].Start && token.Kind != lex.Word && token.Text != "%":
			return 0
		}
	}
	return 0
}

// wordsOf returns the words of some tokens, and the signs that mean something. Glyphs are taken in pairs, which is
// how long most words are.
func wordsOf(tokens lex.Tokens) (words []string) {
	for i, token := range tokens {
		switch {
		case token.Kind == lex.Glyph && tokens.At(i+1).Kind == lex.Glyph:
			words = append(words, token.Text+tokens[i+1].Text)
		case token.Kind == lex.Glyph && tokens.At(i-1).Kind == lex.Glyph:
		case token.Kind == lex.Word, token.Kind == lex.Glyph:
			words = append(words, token.Text)
		case token.Kind == lex.Symbol && (hint.Is(hint.Working, token.Text) || hint.Is(hint.Topic, token.Text)):
			words = append(words, token.Text)
		}
	}
	return words
}

func means(word string, kind hint.Kind, meanings ...string) bool {
	return slices.ContainsFunc(hint.Meanings(kind, word), func(meaning string) bool { return slices.Contains(meanings, meaning) })
}
