package lex

import (
	_ "embed"
	"strings"
	"time"
)

// monthNames has a line for each month with its long and short names in 35 languages other than
// English, as Unicode's CLDR spells them. An underscore stands for a space.
//
//go:embed months.txt
var monthNames string

// shortName returns the usual short form of an English month or weekday.
func shortName(name string) string { return name[:len("Jan")] }

// monthsByName gives the months, from 1, that a name can mean. A few mean two, in two languages.
var monthsByName = func() map[string][]int {
	months := map[string][]int{}
	for n, line := range strings.Split(strings.TrimSpace(monthNames), "\n") {
		english := time.Month(n + 1).String()
		for _, name := range append(strings.Fields(line), english, shortName(english)) {
			name = Tokenize(name).Spelling()
			if known := months[name]; len(known) == 0 || known[len(known)-1] != n+1 {
				months[name] = append(known, n+1)
			}
		}
	}
	return months
}()

var otherNames = func() map[string]string {
	names := map[string]string{}
	add := func(name string) {
		names[strings.ToLower(name)], names[strings.ToLower(shortName(name))] = shortName(name), name
	}
	for month := time.January; month <= time.December; month++ {
		add(month.String())
	}
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		add(weekday.String())
	}
	return names
}()

// OtherName returns the short name of an English month or weekday for the long one, and the long for the short.
func OtherName(name string) (other string, known bool) {
	other, known = otherNames[strings.ToLower(name)]
	return other, known
}
