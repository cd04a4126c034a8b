package fidelity

import (
	"slices"
	"strconv"
	"time"
)

// shareDays lets the day of an instant be read from another date of its record, as in "9 March,
// 9:30–10:15" or "22:40 → 06:10 +1". Where the other records print both days, each must.
func (j *verdicts) shareDays() {
	type tally struct {
		printed int
		implied map[*value]*occurrence
	}
	fields := map[*field]*tally{}
	for _, v := range j.data.values {
		if !v.dayOfInstant {
			continue
		}
		other := j.impliedBy(v)
		if other == nil {
			continue
		}
		if fields[v.field] == nil {
			fields[v.field] = &tally{implied: map[*value]*occurrence{}}
		}
		if own, found := j.chosen[v]; !found {
			fields[v.field].implied[v] = other
		} else if own.at != other && own.rank <= inOtherInstance && !own.shared {
			fields[v.field].printed++
		}
	}
	for _, t := range fields {
		for v, at := range t.implied {
			if len(t.implied) > t.printed {
				j.chosen[v] = option{at, lastResort, true}
			}
		}
	}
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
