package lex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// currencies maps an ISO code to the other ways of writing it, normalised as tokens are.
var currencies = func() map[string][]string {
	table := map[string][]string{}
	for _, line := range []string{
		"usd $ us$ dollar dollars", "cad $ c$ ca$", "aud $ a$ au$", "nzd $ nz$", "sgd $ s$", "hkd $ hk$", "mxn $ mx$", "twd $ nt$", "ars $", "clp $", "cop $",
		"brl r$", "eur € euro euros", "gbp £", "jpy ¥ 円 yen jp¥", "cny ¥ 元 rmb cn¥", "krw ₩ 원", "inr ₹ rs", "rub ₽ руб", "uah ₴ грн", "try ₺ tl", "ils ₪",
		"chf fr", "sek kr", "nok kr", "dkk kr", "pln zł", "czk kč", "huf ft", "thb ฿", "vnd ₫", "php ₱", "ngn ₦", "idr rp", "myr rm", "aed", "sar", "zar",
	} {
		names := strings.Fields(line)
		for _, name := range names {
			table[name] = append(table[name], names[0])
		}
	}
	return table
}()

// SameCurrency reports whether two symbols or codes can mean the same money.
func SameCurrency(a, b string) bool {
	return a == b || slices.ContainsFunc(currencies[a], func(code string) bool { return slices.Contains(currencies[b], code) })
}

// IsCurrency reports whether a text is a currency's code or symbol.
func IsCurrency(text string) bool { return len(text) <= 6 && currencies[strings.ToLower(text)] != nil }

// CurrencySigns returns the symbols that stand for an ISO code.
func CurrencySigns(code string) (signs []string) {
	for name, codes := range currencies {
		if r, _ := utf8.DecodeLastRuneInString(name); slices.Contains(codes, strings.ToLower(code)) && (r > unicode.MaxASCII || r == '$') {
			signs = append(signs, name)
		}
	}
	slices.Sort(signs)
	return signs
}

func (t Tokens) isCurrencySign(i int) bool {
	r, _ := utf8.DecodeRuneInString(t.At(i).Text)
	return unicode.Is(unicode.Sc, r)
}

func (t Tokens) isCurrency(i int) bool {
	return t.isCurrencySign(i) || currencies[t.At(i).Text] != nil && !t.is(i, "try php ft")
}

// currencyBefore returns the first token of a currency that ends just before token i, or i. A sign
// set in a box of its own counts; one that follows another number belongs to that.
func (t Tokens) currencyBefore(i int) int {
	if !t.isCurrency(i-1) || !t.follows(i) && (t.follows(i-1) || !t.isCurrencySign(i-1)) || !t.touches(i) && t.digits(i-2) && t.follows(i-1) {
		return i
	}
	if t.touches(i-1) && currencies[t.At(i-2).Text+t.At(i-1).Text] != nil {
		return i - 2
	}
	return i - 1
}

// currencyAfter returns the end of a currency that starts at token i, or i.
func (t Tokens) currencyAfter(i int) int {
	if !t.isCurrency(i) || !t.follows(i) && t.follows(i+1) || t.digits(i+1) && t.touches(i+1) && !t.touches(i) {
		return i
	}
	return i + 1
}

func (t Tokens) currencyName(from, to int) string {
	if to-from == 2 {
		return t[from].Text + t[from+1].Text
	}
	return t[from].Text
}
