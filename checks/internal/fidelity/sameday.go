package fidelity

import (
	"slices"
	"strconv"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// shareDays lets the day of an instant, or the end of a single day's range, be read from another date
// of its record, as in "9 March, 9:30–10:15" or "22:40 → 06:10 +1", unless another day is printed for it.
func (j *verdicts) shareDays() {
	for i, v := range j.data.values {
		if _, found := j.chosen[v]; found || !v.dayOfInstant && (v.term.kind != dateKind || named([]string{"end", "to"}, []*value{v}) == nil) {
			continue
		}
		other := j.impliedBy(v)
		if other == nil {
			continue
		}
		printed := j.figuresIn(j.cellOf[other.from])
		if v.dayOfInstant {
			printed = []*lex.Reading{j.dayBefore(j.chosen[j.data.values[i+1]].at)}
		}
		if !slices.ContainsFunc(printed, func(day *lex.Reading) bool {
			return day != nil && kind(day.Key[0]) == dateKind && j.claims[day.Core] == nil && !slices.Contains(v.term.keys, day.Key)
		}) {
			j.chosen[v] = option{other, lastResort, true}
		}
	}
}

// dayBefore returns the date that stands just before an occurrence of a time, if there is one.
func (s *search) dayBefore(o *occurrence) *lex.Reading {
	if o == nil || o.term.kind != timeKind {
		return nil
	}
	for t := max(o.from-10, s.blocks[s.cellOf[o.from]].from); t < o.from; t++ {
		if r := s.figures[t]; r != nil && kind(r.Key[0]) == dateKind && r.To <= o.from && r.To >= o.from-2 &&
			!slices.ContainsFunc(s.words(stretch{r.To, o.from}), func(word string) bool { return len(word) > 3 }) { // "at", "um", but no label
			return r
		}
	}
	return nil
}

// impliedBy returns where the page shows another date of a value's record that gives its day too.
func (j *verdicts) impliedBy(v *value) *occurrence {
	for r := v.record; r != nil; r = r.parent {
		for _, w := range r.values[:min(len(r.values), 100)] {
			if o, found := j.chosen[w]; found && w != v && w.term.kind == dateKind {
				if later := int(dayOf(v).Sub(dayOf(w)).Hours() / 24); later == 0 || later > 0 && later <= 3 && j.marksDays(v.record, later) {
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
	for t := at.from; t+1 < at.to; t++ {
		if j.tokens[t].Text == "+" && j.tokens[t+1].Text == strconv.Itoa(days) && !slices.Contains([]string{".", ",", "%"}, j.tokens.At(t+2).Text) {
			return true
		}
	}
	return false
}
