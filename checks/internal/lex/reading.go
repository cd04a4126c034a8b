package lex

import (
	"strings"

	"golang.org/x/text/language"
)

// Reading is one way to understand a stretch of tokens as a number, a date or a time.
type Reading struct {
	// Key is the same for equal values. Its first letter is n for a number, d for a date, m for a
	// month and t for a time of day.
	Key string
	// From and To bound the tokens, To being the first after them. Core is the token that stands for
	// the whole, so that two readings of one number can be told to be the same.
	From, To, Core int
	// Currency is the symbol or code beside a number.
	Currency string
	// Decimals is the number of decimals that are written.
	Decimals int
	// Loose marks a reading that is possible but not the plain one, such as "none" for 0.
	Loose bool
}

// Style is how a locale writes what could be read in two ways.
type Style struct {
	// MonthFirst reads 03/04 as March 4.
	MonthFirst bool
	// SpacedGroups reads "1 980" as one number only.
	SpacedGroups bool
}

// StyleOf returns the style of a BCP 47 tag, and whether the tag settles the order of dates.
// Plain "en" does not, and neither does a missing tag.
func StyleOf(locale string) (style Style, settled bool) {
	tag, _ := language.Parse(locale)
	base, _, region := tag.Raw()
	switch name := base.String(); name {
	case "en", "und":
		return Style{MonthFirst: strings.Contains("ZZ US PH CA", region.String())}, !strings.Contains("ZZ CA", region.String())
	case "ja", "zh", "ko", "hu", "fil":
		return Style{MonthFirst: true, SpacedGroups: name == "hu"}, true
	}
	return Style{SpacedGroups: true}, true
}

// Read returns every reading of the tokens, in no particular order.
func (t Tokens) Read(style Style) []Reading {
	r := reader{Tokens: t, style: style}
	for i := range t {
		r.number(i)
		r.numberInWords(i)
		r.duration(i)
		r.date(i)
		r.time(i)
	}
	r.calendarDays()
	return r.found
}

type reader struct {
	Tokens
	style Style
	found []Reading
	// months holds the months that are named without a day, as above a calendar.
	months []Reading
}

func (r *reader) add(key string, from, to, core int) {
	r.found = append(r.found, Reading{Key: key, From: from, To: to, Core: core})
}

func (r *reader) addLoose(key string, from, to, core int) {
	r.found = append(r.found, Reading{Key: key, From: from, To: to, Core: core, Loose: true})
}
