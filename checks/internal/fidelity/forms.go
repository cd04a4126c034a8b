package fidelity

import (
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// clues is what a page has that a missing value may have become.
type clues struct {
	// spare holds the plain readings that no value has taken, by their keys.
	spare map[string][]*lex.Reading
	// abbreviations are the spare numbers with a scale, such as 1.2M, and cuts the tokens that an ellipsis follows.
	abbreviations []*lex.Reading
	cuts          []int
	hasCanvas     bool
}

// maxClues bounds the abbreviations and the cuts that each missing value is compared with.
const maxClues = 200

func (j *verdicts) pageClues() *clues {
	if j.clues != nil {
		return j.clues
	}
	c := &clues{spare: map[string][]*lex.Reading{}, hasCanvas: slices.ContainsFunc(j.blocks, func(b block) bool { return b.tag == "canvas" })}
	for i := range j.readings {
		r := &j.readings[i]
		if r.Loose || j.claims[r.Core] != nil {
			continue
		}
		c.spare[r.Key] = append(c.spare[r.Key], r)
		if last := j.tokens[r.To-1]; kindOf(r) == numberKind && last.Kind != lex.Digits && last.Kind != lex.Symbol && last.Text != r.Currency {
			c.abbreviations = append(c.abbreviations, r)
		}
	}
	for t := 1; t < len(j.tokens); t++ {
		if rest := j.text[j.tokens[t].Start:]; j.tokens[t-1].Kind != lex.Symbol && (strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "...")) {
			c.cuts = append(c.cuts, t-1)
		}
	}
	c.abbreviations, c.cuts = upTo(c.abbreviations, maxClues), upTo(c.cuts, maxClues)
	j.clues = c
	return c
}

// has reports whether the page has a spare reading with one of some keys.
func (c *clues) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return len(c.spare[key]) > 0 })
}

// formOf returns the form in which the page seems to show a missing value. Near is what stands in its
// place, if anything does.
func (j *verdicts) formOf(v *value, near stretch) (f form, found bool) {
	switch {
	case v.term.kind == numberKind:
		f = j.formOfNumber(v, near)
	case v.term.kind.isMoment():
		f = j.formOfMoment(v, near)
	case j.isTeased(v):
		f = teaserForm
	}
	return f, f.rule != ""
}

func (j *verdicts) formOfNumber(v *value, near stretch) form {
	number, c, digits := v.term.number(), j.pageClues(), minorDigits(v)
	asMoney := func(r *lex.Reading) bool { return r.Decimals == digits || r.Currency != "" }
	switch {
	case number == "0":
		return form{}
	case number.Decimals() == 0 && digits > 0 && slices.ContainsFunc(c.spare[number.Shift(-digits).Key()], asMoney):
		return minorForm(digits)
	case number.Decimals() > 0 && c.has(number.Shift(percentPlaces).Key()):
		return percentForm
	case c.hasEpoch(number):
		return epochForm
	case slices.ContainsFunc(c.abbreviations, func(r *lex.Reading) bool { return numberOf(r.Key) != number && roundsTo(number, numberOf(r.Key)) }):
		return abbreviatedForm
	}
	inItsPlace := func(r *lex.Reading) bool { return near.holds(r.Core) }
	for decimals := range min(number.Decimals(), maxDecimals) {
		if slices.ContainsFunc(c.spare[number.Rounded(decimals)[0].Key()], inItsPlace) {
			return roundForm(decimals)
		}
	}
	return form{}
}

// minorDigits returns the decimals of the currency that the data states for a value, or else those of cents.
func minorDigits(v *value) int {
	if stated := statedCurrency(v.record); stated != nil {
		if digits, known := lex.CurrencyDigits(stated.text); known {
			return digits
		}
	}
	return centDigits
}

// hasEpoch reports whether the page has the moment that a number is in Unix seconds or milliseconds.
func (c *clues) hasEpoch(number lex.Decimal) bool {
	const earliest, latest = 1e9, 4e9 // the years 2001 and 2096
	const perSecond, widestZone = 1000, 14 * time.Hour
	seconds := number.Float()
	if seconds > latest {
		seconds /= perSecond
	}
	if seconds < earliest || seconds > latest {
		return false
	}
	moment := time.Unix(int64(seconds), 0).UTC()
	return c.has(slices.Concat(lex.TimeKeys(moment), lex.DateKeys(moment), lex.DateKeys(moment.Add(widestZone)), lex.DateKeys(moment.Add(-widestZone)))...)
}

func (j *verdicts) formOfMoment(v *value, near stretch) form {
	replaced, halfShown := near != stretch{}, j.isFound(v.otherHalf)
	switch {
	case replaced && v.term.kind == timeKind && len(v.text) > len(time.DateTime): // it has an offset
		return zoneForm
	case replaced || j.othersShow(v):
		return form{}
	case halfShown && v.dayOfInstant:
		return timeForm
	case halfShown:
		return dateForm
	case v.term.kind == dateKind && j.pageClues().has(lex.MonthKeys(dayOf(v))...):
		return monthForm
	}
	return form{}
}

// othersShow reports whether most records show a value's field as it is, so that another form is a fault.
func (j *verdicts) othersShow(v *value) bool {
	l := j.layouts[v.record.collection]
	return l != nil && l.home(v.record) != nil && l.habitOf(l.home(v.record), v.field).settled
}

// isTeased reports whether the page has the start of a text, and then an ellipsis.
func (j *verdicts) isTeased(v *value) bool {
	const shortestTeaser = 12 // bytes
	whole := lex.Tokenize(v.text).Spelling()
	return slices.ContainsFunc(j.pageClues().cuts, func(last int) bool {
		start := j.tokens[j.blocks[j.cellOf[last]].from : last+1].Spelling()
		return len(start) >= shortestTeaser && strings.HasPrefix(whole, start)
	})
}
