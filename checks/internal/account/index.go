package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// term is a spelling by which values can be found in one pass over a page. Equal values share one.
type term struct {
	form   form
	bits   float64
	values []*value
}

// isOneRecords reports whether a single record has the term, in however many fields.
func (t *term) isOneRecords() bool {
	return len(t.values) <= maxHits && every(t.values, func(v *value) bool { return v.record == t.values[0].record })
}

// index finds the places where a page shows values plainly. They lead to the records that are worth a closer look.
type index struct {
	phrases  lex.Phrases
	byPhrase []*term
	// byKey has the terms of phrases, targets and figures.
	byKey   map[string]*term
	termsOf map[*value][]*term
}

func newIndex(d *Data) index {
	x := index{byKey: map[string]*term{}, termsOf: map[*value][]*term{}}
	for _, v := range d.values {
		if v.phrase != nil {
			x.addPhrase(v, v.phrase)
		}
		if v.marked {
			x.addPhrase(v, lex.Tokenize(v.text))
		}
		for _, text := range v.rule.Map[v.text] {
			x.addPhrase(v, lex.Tokenize(text))
		}
		if v.target != "" {
			x.add(v, "@"+v.target, link, v.bits())
			x.addPhrase(v, lex.Tokenize(strings.TrimPrefix(v.target, "www.")))
		}
		if v.numeric {
			x.add(v, numberKey(v.number), plain, 0)
		}
		if v.moment != nil {
			x.addMoment(v, append([]*zone{asWritten, utc, ownZone}, d.zones...))
		}
	}
	return x
}

func (x *index) add(v *value, key string, f form, bits float64) *term {
	t := x.byKey[key]
	if t == nil {
		t = &term{form: f, bits: bits}
		x.byKey[key] = t
	}
	if len(t.values) == 0 || t.values[len(t.values)-1] != v {
		t.values, x.termsOf[v] = append(t.values, v), append(x.termsOf[v], t)
	}
	return t
}

func (x *index) addPhrase(v *value, phrase lex.Tokens) {
	if len(phrase) == 0 {
		return
	}
	key := "'" + cmp.Or(strings.Join(parts(phrase), " "), phrase[0].Text) + "'" + phrase.Spelling()
	isNew := x.byKey[key] == nil
	t := x.add(v, key, verbatim, textBits(phrase))
	if isNew {
		x.phrases.Add(phrase)
		x.byPhrase = append(x.byPhrase, t)
	}
}

func (x *index) addMoment(v *value, zones []*zone) {
	for _, z := range zones {
		for _, t := range z.times(v) {
			if v.moment.hasDay {
				x.add(v, momentKey(dateKind, int(t.Month()), t.Day()), form{}, 0)
			}
			if v.moment.hasDay || v.moment.isWeekday {
				x.add(v, momentKey(weekdayKind, int(t.Weekday()), 0), form{}, 0)
			}
			if v.moment.hasMonth {
				x.add(v, momentKey(monthKind, int(t.Month()), 0), form{}, 0)
			}
			if v.moment.hasClock {
				x.add(v, momentKey(clockKind, t.Hour(), t.Minute()), form{}, 0)
			}
		}
	}
}

// keyDigits leaves out the noise of binary arithmetic.
const keyDigits = 12

func numberKey(number float64) string {
	return strconv.FormatFloat(math.Abs(number), 'g', keyDigits, 64)
}

func momentKey(k kind, major, minor int) string { return fmt.Sprintf("%c%d-%d", k, major, minor) }

func (f *figure) keys() []string {
	switch f.kind {
	case numberKind:
		return []string{numberKey(f.amount), numberKey(f.amount / cents.factor)}
	case clockKind:
		return []string{momentKey(f.kind, f.hour, f.minute)}
	case weekdayKind:
		return []string{momentKey(f.kind, int(f.weekday), 0)}
	}
	return []string{momentKey(f.kind, f.month, f.day)}
}

// anchor is a place where a page shows a term.
type anchor struct {
	Span
	term   *term
	figure *figure
	// inner is set if it is only a part of a longer one, as a city is of an address.
	inner bool
}

func (at anchor) bits() float64 {
	if at.figure != nil {
		return at.figure.bits
	}
	return at.term.bits
}

// findAnchors lists the anchors in order, and marks the tokens that quote a text of the data.
func (a *audit) findAnchors() {
	a.index.phrases.Find(a.Tokens, func(phrase, from, to int) {
		a.anchors = append(a.anchors, anchor{Span: Span{from, to}, term: a.index.byPhrase[phrase]})
	})
	for token, run := range a.Runs {
		if t := a.index.byKey["@"+run.Target]; run.Target != "" && t != nil {
			a.anchors = append(a.anchors, anchor{Span: Span{token, token + 1}, term: t})
		}
	}
	for _, f := range a.figures.readings {
		for _, key := range f.keys() {
			if t := a.index.byKey[key]; t != nil && !f.loose {
				a.anchors = append(a.anchors, anchor{Span: f.Span, term: t, figure: f})
			}
		}
	}
	a.anchors = filter(a.anchors, func(at anchor) bool { return !a.Runs[at.From].Aside })
	slices.SortStableFunc(a.anchors, func(p, q anchor) int { return cmp.Or(p.From-q.From, q.To-p.To) })
	var longest Span
	for i := range a.anchors {
		at := &a.anchors[i]
		at.inner = longest.holds(at.Span) && longest != at.Span
		// A match that runs over cells may be chance, so it does not claim its parts.
		oneCell := a.CellOf[at.From] == a.CellOf[at.To-1] || at.term.bits == maxBits
		if at.figure != nil || at.To <= longest.To || !oneCell || at.term.values[0].numeric {
			continue
		}
		longest = at.Span
		for token := at.From; token < at.To; token++ {
			a.quoted[token] = true
		}
	}
}

func (a *audit) anchorsIn(s Span) []anchor {
	from := sort.Search(len(a.anchors), func(i int) bool { return a.anchors[i].From >= s.From })
	return a.anchors[from : from+sort.Search(len(a.anchors)-from, func(i int) bool { return a.anchors[from+i].From >= s.To })]
}
