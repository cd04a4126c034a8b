package fidelity

import "strings"

// evidence is the kind of a term, by how much it says that a page shows it. Any page has a 3 somewhere,
// and hardly one has "Tarn Works" by chance.
type evidence int

// The kinds, from the weakest to the strongest.
const (
	smallNumber evidence = iota
	shortCode
	webAddress
	largeNumber
	timeOfDay
	longText
	calendarDate
	plainName
)

// weights say how well each kind tells a record from the others, from 0 to 1. Addresses and long
// texts are rare, but pages link and repeat them away from their records.
var weights = [...]float64{
	smallNumber: 0.3, shortCode: 0.4, webAddress: 0.5, largeNumber: 0.6, timeOfDay: 0.8, longText: 0.85, calendarDate: 0.9, plainName: 1,
}

func (e evidence) weight() float64 { return weights[e] }

const (
	// shortLength is the most characters of a small number or a short code.
	shortLength = 2
	// longestName is the most bytes of a text that is still a name.
	longestName = 60
)

func evidenceOf(s spelling) evidence {
	switch s.kind {
	case numberKind:
		if len(strings.TrimLeft(s.keys[0], "n-")) <= shortLength && s.currency == "" && s.unit == "" {
			return smallNumber
		}
		return largeNumber
	case timeKind:
		return timeOfDay
	case dateKind, monthKind:
		return calendarDate
	}
	switch {
	case strings.Contains(s.target, "/"):
		return webAddress
	case len(s.phrases[0]) <= shortLength:
		return shortCode
	case len(s.phrases[0]) > longestName:
		return longText
	}
	return plainName
}

// telling reports whether a page is unlikely to show a term by chance.
func (t *term) telling() bool { return t.evidence != smallNumber }

// worded reports whether a term is a name or a longer text.
func (t *term) worded() bool { return t.evidence == plainName || t.evidence == longText }
