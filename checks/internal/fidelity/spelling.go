package fidelity

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/scenarios"
)

// spelling lists the ways in which a value may be shown.
type spelling struct {
	kind kind
	// keys are those of the readings that equal it.
	keys []string
	// A number written as text keeps its currency, its decimals if it has nothing else, and what follows it.
	currency, unit string
	decimals       int
	// plus is set if it is written with one, so that an arrow down beside it is no mere decoration.
	plus    bool
	phrases []string
	// exact, if set, is the only text that will do.
	exact string
	// target is the value as the address of a link or an image.
	target string
}

var plainNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?$`)

const (
	// percentPlaces moves the point of a share to give its percentage.
	percentPlaces = 2
	// maxDecimals is more than a page prints.
	maxDecimals = 20
	// longestFigure is the most bytes of a text that may be a number, a date or a time.
	longestFigure = 40
	// longestUnit is the most bytes after a number that are its unit, and not the rest of a name.
	longestUnit = 9
	// shortestTelephone is the fewest digits of a number that may be grouped at will.
	shortestTelephone = 7
)

func numberSpelling(number lex.Decimal, how scenarios.Field, deduction bool) spelling {
	number = number.Shift(-how.MinorUnits)
	if how.Percent {
		number = number.Shift(percentPlaces)
	}
	accepted := []lex.Decimal{number}
	if how.Round != nil {
		for decimals := *how.Round; decimals < min(number.Decimals(), maxDecimals); decimals++ {
			accepted = append(accepted, number.Rounded(decimals)...)
		}
	}
	if clean, ok := withoutNoise(number); ok {
		accepted = append(accepted, clean)
	}
	s := spelling{kind: numberKind}
	for _, each := range accepted {
		if !slices.Contains(s.keys, each.Key()) {
			s.keys = append(s.keys, each.Key())
		}
	}
	if deduction {
		s.allowMinus()
	}
	return s
}

// allowMinus lets an amount that is taken off be shown as a negative one.
func (s *spelling) allowMinus() {
	for _, key := range s.keys {
		if number := numberOf(key); number.Float() > 0 {
			s.keys = append(s.keys, number.Negated().Key())
		}
	}
}

// isSentence tells running text from an address or a title, which are as long, by its closing mark or by a greater length.
func (s spelling) isSentence() bool {
	const leastWords, surelyProse, glyphsInWord = 5, 16, 2
	if s.kind != textKind || s.target != "" {
		return false
	}
	tokens := lex.Tokenize(s.phrases[0])
	words, glyphs := 0, 0
	for _, token := range tokens {
		words, glyphs = words+count(token.Kind == lex.Word), glyphs+count(token.Kind == lex.Glyph)
	}
	words += glyphs / glyphsInWord
	return words >= surelyProse || words >= leastWords && strings.ContainsAny(tokens[len(tokens)-1].Text, ".!?。؟।")
}

// withoutNoise returns 0.3 for 0.30000000000000004, which is what binary arithmetic makes of it.
func withoutNoise(number lex.Decimal) (clean lex.Decimal, noisy bool) {
	// The decimals that are meant come first, then a run of zeros or nines, and last the noise.
	const meant, quiet, noise = 6, 9, 12
	if number.Decimals() < noise {
		return number, false
	}
	clean = number.Rounded(quiet)[0]
	return clean, clean.Decimals() <= meant && clean != "0"
}

// momentSpellings reads ISO 8601. An instant may be shown as written or in UTC, unless a zone is given.
func momentSpellings(text, zone string) []spelling {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return []spelling{{kind: dateKind, keys: lex.DateKeys(day)}}
	}
	if month, err := time.Parse("2006-01", text); err == nil {
		return []spelling{{kind: monthKind, keys: lex.MonthKeys(month), phrases: []string{text}}}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		written, err := time.Parse(layout, strings.Replace(text, " ", "T", 1))
		if err != nil {
			continue
		}
		moments := []time.Time{written, written.UTC()}
		if location, err := time.LoadLocation(zone); zone != "" && err == nil {
			moments = []time.Time{written.In(location)}
		}
		day, clock := spelling{kind: dateKind}, spelling{kind: timeKind}
		for _, moment := range moments {
			day.keys, clock.keys = append(day.keys, lex.DateKeys(moment)...), append(clock.keys, lex.TimeKeys(moment)...)
		}
		if moments[0].Format(time.TimeOnly) == "00:00:00" { // a date stored as an instant
			return []spelling{day}
		}
		return []spelling{day, clock}
	}
	return nil
}

var (
	address = regexp.MustCompile(`^(?:[a-z][a-z0-9+.-]*:|\.{0,2}/|#)\S+$|^\S+\.[a-z][a-z0-9]{1,4}$`)
	// markup is what disappears when Markdown or HTML in a value is rendered.
	markup   = regexp.MustCompile(`\]\([^()\s]+\)|</?(?:a|b|br|code|em|i|li|ol|p|span|strong|u|ul)(?:\s[^<>]*)?/?>`)
	category = regexp.MustCompile(`^(?:[A-Za-z]+[ _-])?[A-Za-z]{3,}[a-rt-z]$`)
)

func textSpelling(text string) spelling {
	s := spelling{phrases: []string{text}}
	if address.MatchString(text) {
		s.target = account.NormalTarget(text)
		if strings.HasPrefix(text, "http") {
			s.phrases = append(s.phrases, strings.TrimPrefix(s.target, "www."))
		}
	}
	if rendered := markup.ReplaceAllString(text, " "); rendered != text && len(lex.Tokenize(rendered).Spelling()) > 0 {
		s.phrases = append(s.phrases, rendered)
	}
	if category.MatchString(text) { // the heading over its group may be a plural
		s.phrases = append(s.phrases, text+"s")
	}
	if other, ok := lex.OtherName(text); ok {
		s.phrases = append(s.phrases, other)
	}
	if text == strings.ToUpper(text) {
		s.phrases = append(s.phrases, lex.CurrencySigns(text)...)
	}
	if len(text) <= longestFigure {
		s.addReadings(text)
	}
	return s
}

// addReadings lets text that is really a time, a date or a quantity be shown in other formats too.
func (s *spelling) addReadings(text string) {
	tokens := lex.Tokenize(text)
	readings := slices.DeleteFunc(tokens.Read(lex.Style{SpacedGroups: true}), func(r lex.Reading) bool {
		return r.Loose || r.From > 1 || r.From == 1 && tokens[0].Text != "+"
	})
	if !slices.ContainsFunc(readings, func(r lex.Reading) bool { return s.addMoment(text, tokens, r) }) {
		// The first reading of a number is the plain one: 1,248 is a thousand, not one and a bit.
		if i := slices.IndexFunc(readings, func(r lex.Reading) bool { return kindOf(&r) == numberKind }); i >= 0 {
			s.addQuantity(text, tokens, readings[i])
		}
	}
}

// addMoment takes a reading if it is a time or a date, and all of the text.
func (s *spelling) addMoment(text string, tokens lex.Tokens, reading lex.Reading) bool {
	if tokens[reading.To:].Spelling() != "" {
		return false
	}
	switch kindOf(&reading) {
	case timeKind:
		if plainNumber.MatchString(text) || len(tokens) == 1 || strings.HasSuffix(text, "h") { // 9.30, noon and 12h
			return false
		}
		s.kind, s.keys = timeKind, slices.Compact([]string{reading.Key[:len("t09:05")], reading.Key})
		s.phrases = nil // "9:05" must not be found in "9:05 PM"
		return true
	case dateKind:
		year, _, _ := partsOf(reading.Key)
		if !hasYear(reading.Key) || !slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Text == year }) {
			return false
		}
		s.kind, s.keys = dateKind, []string{reading.Key, withoutYear(reading.Key)}
		for _, other := range tokens.Read(lex.Style{MonthFirst: true}) { // the data does not say which 03/04/2026 is
			if kindOf(&other) == dateKind && other.To == reading.To && other.Key != reading.Key {
				s.keys = append(s.keys, other.Key, withoutYear(other.Key))
			}
		}
		return true
	}
	return false
}

// addQuantity takes the number that a text starts with, if the rest is no more than its unit.
func (s *spelling) addQuantity(text string, tokens lex.Tokens, reading lex.Reading) {
	digits, rest := tokens[reading.Core].Text, tokens[reading.To:]
	if len(digits) > 1 && digits[0] == '0' || slices.ContainsFunc(rest, func(t lex.Token) bool { return t.Kind == lex.Digits }) {
		return // a code, a range, a telephone number
	}
	if len(rest.Spelling()) > longestUnit && reading.Currency == "" && reading.Key[1] != '-' {
		return // a name that starts with a number
	}
	if plainNumber.MatchString(text) {
		reading.Key = lex.ParseDecimal(text).Key()
		_, fraction, _ := strings.Cut(text, ".")
		s.decimals = len(fraction)
	}
	s.kind, s.keys, s.currency, s.unit = numberKind, []string{reading.Key}, reading.Currency, text[tokens[reading.To-1].End:]
	s.plus = text[0] == '+'
	// The digits alone would pass with another sign. A long run of them may be a telephone number.
	if len(text) < shortestTelephone || strings.Trim(text, "+0123456789") != "" {
		s.phrases = nil
	}
}
