package lex_test

import (
	"slices"
	"testing"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

func TestTheCurrencyBesideANumber(t *testing.T) {
	for text, want := range map[string]string{
		"$5": "$", "US$ 5": "us$", "E£5": "e£", "5 €": "€", "KES 5": "kes", "5 zł": "zł", "5 lei": "lei", "5円": "円", "$|5": "$", "5 dollars": "dollars",
		"Top 5": "", "ALL 5": "", "try 5": "", "5 cup": "", "5 km": "", "5 ft": "", "5 L": "", "4 € 5": "", "5|€ each": "",
	} {
		readings := tokenize(text).Read(lex.Style{})
		if got := readings[slices.IndexFunc(readings, func(r lex.Reading) bool { return r.Key == "n5" })].Currency; got != want {
			t.Errorf("the currency of 5 in %q is %q, want %q", text, got, want)
		}
	}
}

func TestACodeThatIsAlsoAWordNeedsItsCapitals(t *testing.T) {
	for text, want := range map[string]bool{"USD": true, "usd": true, "KWD": true, "₹": true, "TRY": true, "Ft": true, "try": false, "All": false, "ft": false, "XYZ": false, "R": false} {
		if lex.IsCurrency(text) != want {
			t.Errorf("IsCurrency(%q) = %t", text, !want)
		}
	}
}

func TestSameCurrency(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"$", "usd"}: true, {"$", "cad"}: true, {"c$", "cad"}: true, {"£", "egp"}: true, {"kr", "isk"}: true, {"円", "¥"}: true, {"rs", "inr"}: true,
		{"usd", "cad"}: false, {"us$", "ca$"}: false, {"€", "$"}: false, {"$", ""}: false,
	} {
		if lex.SameCurrency(pair[0], pair[1]) != want {
			t.Errorf("SameCurrency(%q) = %t", pair, !want)
		}
	}
}

func TestCurrencySigns(t *testing.T) {
	for code, want := range map[string][]string{"USD": {"$", "us$"}, "TRY": {"₺"}, "PLN": {"zł"}, "CUP": nil, "LHR": nil} {
		if got := lex.CurrencySigns(code); !slices.Equal(got, want) {
			t.Errorf("the signs of %s are %q, want %q", code, got, want)
		}
	}
}

func TestCurrencyDigits(t *testing.T) {
	for code, want := range map[string]int{"USD": 2, "jpy": 0, "KWD": 3} {
		if got, known := lex.CurrencyDigits(code); got != want || !known {
			t.Errorf("%s has %d digits, want %d", code, got, want)
		}
	}
	if _, known := lex.CurrencyDigits("$"); known {
		t.Error("a sign does not say how many digits there are")
	}
}
