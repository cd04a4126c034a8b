package chart

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

const (
	// longestAmount is the most bytes of a number with its currency and unit, and longestUnit the most letters of a unit.
	longestAmount, longestUnit = 24, 6
	// groupDigits is the size of a group of thousands.
	groupDigits = 3
)

// notUnits follow a number that is a time of day or a place in an order.
var notUnits = []string{"am", "pm", "a", "p", "uhr", "st", "nd", "rd", "th"}

// amount is a text that is one number.
type amount struct {
	// grouped and pointed differ for "1.250": its mark sets off thousands in one, and decimals in the other.
	grouped, pointed float64
	// mark is that one mark, where the two differ.
	mark string
	// unit is all that is not the number, its sign or its scale: "$", "%" or "km/h".
	unit string
	// step is the value of its last digit, as a share of the number.
	step float64
}

func (p *page) amountOf(text string) *amount {
	if len(text) > longestAmount || !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	known, seen := p.amounts[text]
	if !seen {
		known = readAmount(text, p.style)
		p.amounts[text] = known
	}
	return known
}

func readAmount(text string, style lex.Style) *amount {
	tokens := lex.Tokenize(text)
	isDigits := func(t lex.Token) bool { return t.Kind == lex.Digits }
	first, end := slices.IndexFunc(tokens, isDigits), len(tokens)
	if first < 0 {
		return nil
	}
	for !isDigits(tokens[end-1]) {
		end--
	}
	// Case is folded, and so "5M" is read as loosely as "5m".
	millions := strings.TrimSpace(text[tokens[end-1].End:]) == "M"
	readings := filter(tokens.Read(style), func(r lex.Reading) bool {
		whole := r.Key[0] == 'n' && r.From <= first && r.To >= end
		return whole && (!r.Loose || millions)
	})
	if len(readings) == 0 {
		return nil
	}
	readings = sortedBy(readings, func(r lex.Reading) float64 { return float64(r.From - r.To) })
	widest := readings[0]
	unit, ok := unitOf(tokens[:widest.From], tokens[widest.To:])
	if !ok {
		return nil
	}
	readings = filter(readings, func(r lex.Reading) bool { return r.From == widest.From && r.To == widest.To })
	values := sortedBy(collect(readings, func(r lex.Reading) float64 { return lex.Decimal(r.Key[1:]).Float() }), math.Abs)
	a := &amount{grouped: last(values), pointed: values[0], unit: widest.Currency + unit}
	if math.Abs(a.grouped) != math.Abs(a.pointed) && len(tokens[end-1].Text) == groupDigits {
		a.mark = tokens.At(end - 2).Text
	} else {
		a.pointed = a.grouped
	}
	var digits string
	for _, t := range filter(tokens, isDigits) {
		digits += t.Text
	}
	a.step = 1 / max(leadingNumber(digits), 1)
	return a
}

// unitOf accepts what may stand before and after a number in a tick or a value's label.
func unitOf(before, after lex.Tokens) (unit string, ok bool) {
	isWord := func(t lex.Token) bool { return t.Kind != lex.Symbol }
	if slices.ContainsFunc(before, isWord) || slices.ContainsFunc(before, func(t lex.Token) bool { return t.Text == "'" || t.Text == "#" }) {
		return "", false
	}
	for _, t := range after {
		unit += t.Text
	}
	if _, isMonth := lex.OtherName(unit); isMonth || slices.Contains(notUnits, unit) {
		return "", false
	}
	cutShort := strings.HasSuffix(unit, "..") || strings.HasSuffix(unit, "…")
	return unit, !cutShort && len([]rune(unit)) <= longestUnit
}
