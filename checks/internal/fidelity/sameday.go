package fidelity

import (
	"slices"
	"strconv"
	"time"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// shareDays lets the day of an instant, or the end of a single day's range, be read from another date
// of its record, as in "9 March, 9:30–10:15" or "22:40 → 06:10 +1", unless another day is printed for it.
func (j *verdicts) shareDays() {
	for _, v := range j.data.values {
		if _, found := j.chosen[v]; found || !v.dayOfInstant && !v.endsRange() {
			continue
		}
		other := j.impliedBy(v)
		if other == nil {
			continue
		}
		printed := j.figuresIn(j.cellOf[other.from])
		if v.dayOfInstant {
			printed = []*lex.Reading{j.dayBefore(j.chosen[v.otherHalf].at)}
		}
		if !slices.ContainsFunc(printed, func(day *lex.Reading) bool {
			return day != nil && kindOf(day) == dateKind && j.claims[day.Core] == nil && !slices.Contains(v.term.keys, day.Key)
		}) {
			j.chosen[v] = option{other, lastResort, true}
		}
	}
}

func (v *value) endsRange() bool {
	isEnd := func(word string) bool { return hint.Is(hint.Until, word) || hint.Sense(word) == "end" }
	return v.term.kind == dateKind && slices.ContainsFunc(v.field.words, isEnd)
}

// dayBefore returns the date that stands just before an occurrence of a time, if there is one.
func (s *search) dayBefore(o *occurrence) *lex.Reading {
	if o == nil || o.term.kind != timeKind {
		return nil
	}
	// Between the two there may be a comma and "at" or "um", but no label.
	const reach, longestLink, longestWord = 10, 2, 3
	for t := max(o.from-reach, s.blocks[s.cellOf[o.from]].from); t < o.from; t++ {
		r := s.figures[t]
		if r == nil || kindOf(r) != dateKind || r.To > o.from {
			continue
		}
		if o.from-r.To <= longestLink && !slices.ContainsFunc(s.words(stretch{r.To, o.from}), func(word string) bool { return len(word) > longestWord }) {
			return r
		}
	}
	return nil
}

// impliedBy returns where the page shows another date of a value's record that gives its day too.
func (j *verdicts) impliedBy(v *value) *occurrence {
	const maxValues, maxDaysLater, day = 100, 3, 24 * time.Hour
	for r := v.record; r != nil; r = r.parent {
		for _, w := range upTo(r.values, maxValues) {
			if o, found := j.chosen[w]; found && w != v && w.term.kind == dateKind {
				if later := int(dayOf(v).Sub(dayOf(w)) / day); later == 0 || later > 0 && later <= maxDaysLater && j.marksDays(v.record, later) {
					return o.at
				}
			}
		}
	}
	return nil
}

func dayOf(v *value) time.Time {
	day, _ := time.Parse(time.DateOnly, v.term.keys[0][1:]) // every date's first key is a whole one
	return day
}

// marksDays reports whether a record is shown with a mark such as "+1".
func (j *verdicts) marksDays(r *record, days int) bool {
	at := j.tokensOf(0)
	if l := j.layouts[r.collection]; l != nil {
		if l.home(r) == nil || l.home(r).region < 0 {
			return false
		}
		at = j.tokensOf(l.home(r).region)
	}
	for t := at.from + 1; t < at.to; t++ {
		if j.tokens[t-1].Text == "+" && j.tokens[t].Text == strconv.Itoa(days) && !slices.Contains([]string{".", ",", "%"}, j.tokens.At(t+1).Text) {
			return true
		}
	}
	return false
}
