package lex

import (
	"math/big"
	"strconv"
	"strings"
)

// Decimal is an exact number in its shortest spelling, such as "-1248.5".
type Decimal string

func decimal(whole, fraction string) Decimal {
	text := strings.TrimLeft(whole, "0")
	if text == "" {
		text = "0"
	}
	fraction = strings.TrimRight(fraction, "0")
	if fraction != "" {
		text += "." + fraction
	}
	return Decimal(text)
}

// maxExponent is beyond what a float can hold, and keeps 1e999999999 from being spelt out.
const maxExponent = 400

// ParseDecimal reads a JSON number.
func ParseDecimal(literal string) Decimal {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(literal), "e")
	digits, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	places, _ := strconv.Atoi(exponent)
	value := decimal(whole, fraction).Shift(max(min(places, maxExponent), -maxExponent))
	if negative {
		return value.Negated()
	}
	return value
}

// Key returns the key of the readings that equal d.
func (d Decimal) Key() string { return "n" + string(d) }

// Negated returns -d.
func (d Decimal) Negated() Decimal {
	if rest, negative := strings.CutPrefix(string(d), "-"); negative || d == "0" {
		return Decimal(rest)
	}
	return "-" + d
}

// Shift moves the decimal point to the right.
func (d Decimal) Shift(places int) Decimal {
	if d[0] == '-' {
		return d.Negated().Shift(places).Negated()
	}
	whole, fraction, _ := strings.Cut(string(d), ".")
	zeros := strings.Repeat("0", max(places, -places))
	digits, point := zeros+whole+fraction+zeros, len(zeros)+len(whole)+places
	return decimal(digits[:point], digits[point:])
}

// Decimals is the number of digits after the point.
func (d Decimal) Decimals() int {
	_, fraction, _ := strings.Cut(string(d), ".")
	return len(fraction)
}

// Rounded returns d at a number of decimals. At a half it returns both neighbours, since
// formatters differ there.
func (d Decimal) Rounded(decimals int) []Decimal {
	shifted := d.Shift(decimals)
	whole, fraction, _ := strings.Cut(string(shifted), ".")
	exact, _ := new(big.Rat).SetString(string(shifted))
	nearest := []Decimal{ParseDecimal(exact.FloatString(0)).Shift(-decimals)}
	if fraction == "5" {
		return append(nearest, ParseDecimal(whole).Shift(-decimals))
	}
	return nearest
}

// Float is near enough for sums and for telling how far apart two numbers are.
func (d Decimal) Float() float64 {
	value, _ := strconv.ParseFloat(string(d), 64)
	return value
}
