package lex

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"

	"github.com/uiproof/uiproof/checks/internal/hint/words"
)

// money is a way of writing one currency or several.
type money struct {
	// codes are the ISO codes that it can mean, in lower case.
	codes []string
	// spelling is its usual case, as in "TRY" and "Ft".
	spelling string
}

// currencies holds the codes and symbols of Unicode's CLDR, and the names that our own words add. Its
// keys are normalised as tokens are.
var currencies = func() map[string]money {
	table := map[string]money{}
	add := func(spelling, code string) {
		name := Tokenize(spelling).Spelling()
		if first, size := utf8.DecodeRuneInString(name); size == len(name) && unicode.In(first, unicode.Latin, unicode.Cyrillic) {
			return // one letter is anything, and hardly ever the rand or the kyat
		}
		if codes := table[name].codes; !slices.Contains(codes, code) {
			table[name] = money{append(codes, code), spelling}
		}
	}
	for query := currency.Query(); query.Next(); {
		unit := query.Unit()
		code := strings.ToLower(unit.String())
		add(unit.String(), code)
		for _, form := range []currency.Formatter{currency.Symbol, currency.NarrowSymbol} {
			symbol := fmt.Sprint(form(unit))
			add(symbol, code)
			if sign, _ := utf8.DecodeLastRuneInString(symbol); unicode.Is(unicode.Sc, sign) { // at home, E£ is £
				add(string(sign), code)
			}
		}
	}
	for _, name := range words.Under("currency") {
		add(name.Word, name.Meaning)
	}
	return table
}()

// notCurrencies are the codes and symbols that are more often words or units, as in "Top 10" and "2 cup".
var notCurrencies = lexiconOf("not-currency")

// SameCurrency reports whether two symbols or codes can mean the same money.
func SameCurrency(a, b string) bool {
	return a == b || slices.ContainsFunc(currencies[a].codes, func(code string) bool { return slices.Contains(currencies[b].codes, code) })
}

// IsCurrency reports whether a text is a currency's code or symbol. One that is also a word must have
// its usual case: "TRY" is one, and "try" is not.
func IsCurrency(text string) bool {
	name := strings.ToLower(text)
	m, known := currencies[name]
	return known && (notCurrencies[name] == nil || text == m.spelling)
}

// CurrencySigns returns the symbols that stand for an ISO code. A code that is also a word gets only
// those that are its own, so that no $ shows "CUP".
func CurrencySigns(code string) (signs []string) {
	code = strings.ToLower(code)
	if currencies[code].codes == nil {
		return nil
	}
	for name, m := range currencies {
		last, _ := utf8.DecodeLastRuneInString(name)
		isSign := last > unicode.MaxASCII || last == '$'
		if isSign && slices.Contains(m.codes, code) && (notCurrencies[code] == nil || len(m.codes) == 1) {
			signs = append(signs, name)
		}
	}
	slices.Sort(signs)
	return signs
}

// CurrencyDigits returns the decimals of a currency's minor unit: 2 for USD, 0 for JPY and 3 for KWD.
func CurrencyDigits(code string) (digits int, known bool) {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return 0, false
	}
	digits, _ = currency.Standard.Rounding(unit)
	return digits, true
}

func (t Tokens) isCurrencySign(i int) bool {
	r, _ := utf8.DecodeRuneInString(t.At(i).Text)
	return unicode.Is(unicode.Sc, r)
}

func (t Tokens) isCurrency(i int) bool {
	return t.isCurrencySign(i) || currencies[t.At(i).Text].codes != nil && !t.in(i, notCurrencies)
}

// currencyBefore returns the first token of a currency that ends just before token i, or i. A sign
// set in a box of its own counts; one that follows another number belongs to that.
func (t Tokens) currencyBefore(i int) int {
	last := i - 1
	if !t.isCurrency(last) {
		return i
	}
	near := t.follows(i) || !t.follows(last) && t.isCurrencySign(last)
	taken := !t.touches(i) && t.digits(last-1) && t.follows(last)
	switch {
	case !near || taken:
		return i
	case t.touches(last) && currencies[t.At(last-1).Text+t[last].Text].codes != nil: // "US$"
		return last - 1
	}
	return last
}

// currencyAfter returns the end of a currency that starts at token i, or i.
func (t Tokens) currencyAfter(i int) int {
	startsNextCell := !t.follows(i) && t.follows(i+1)
	startsNextNumber := t.digits(i+1) && t.touches(i+1) && !t.touches(i)
	if !t.isCurrency(i) || startsNextCell || startsNextNumber {
		return i
	}
	return i + 1
}

func (t Tokens) currencyName(from, to int) (name string) {
	for _, token := range t[from:to] {
		name += token.Text
	}
	return name
}
