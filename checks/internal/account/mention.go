package account

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// mention is a span that a value explains, in some form.
type mention struct {
	Span
	value *value
	form  form
	// bits is how unlikely the match is by chance, before the cost of its form.
	bits float64
	// figure is nil for text.
	figure *figure
	// rounded is set if the figure is not the very number, and flipped if it lacks its sign.
	rounded, flipped bool
}

func (m mention) worth() float64 { return max(m.bits-m.form.cost, 0) }

func (m mention) kind() kind {
	if m.figure == nil {
		return textKind
	}
	return m.figure.kind
}

// guess is a number that the data would hold if a figure were shown in some form.
type guess struct {
	form
	amount, step float64
	// floored is set where pages cut off in place of rounding.
	floored bool
}

func (g guess) bounds() (low, high float64) {
	slack := half(g.step) + tiny*g.amount
	if g.floored {
		return g.amount - slack, g.amount + g.step*(1-tiny)
	}
	return g.amount - slack, g.amount + slack
}

func (g guess) holds(number float64) bool {
	low, high := g.bounds()
	return low <= math.Abs(number) && math.Abs(number) <= high
}

func (f *figure) guesses() (all []guess) {
	forms := append([]form{plain}, scaled...)
	switch {
	case math.IsNaN(f.amount):
		forms = nil
	case f.percent:
		forms = []form{plain, percent, basisPoints}
	case f.loose:
		forms = forms[:1]
	}
	for _, form := range forms {
		all = append(all, guess{form, f.amount / form.factor, f.step / form.factor, f.short})
	}
	for _, q := range f.quantities {
		for _, u := range unitsByMeasure[q.measures] {
			all = append(all, guess{form{name: "converted", cost: conversionCost, unit: u}, math.Abs(q.amount-u.zero) / u.size, q.step / u.size, q.measures == "time"})
		}
	}
	return all
}

// asNumber returns the mention that a figure is of a value which lies within the bounds of a guess.
func asNumber(f *figure, g guess, v *value) (mention, bool) {
	m := mention{Span: f.Span, value: v, form: g.form, bits: f.bits, figure: f}
	m.rounded = math.Abs(math.Abs(v.number)-g.amount) > tiny*g.amount
	if g.unit == nil || g.unit.measures != "temperature" {
		m.flipped = v.number < 0 && !f.negative || v.number > 0 && !f.positive
	}
	if m.rounded {
		m.bits -= roundingCost
	}
	if m.flipped {
		m.bits -= signCost
	}
	coarse := v.rule.Round != nil && m.rounded && f.step > math.Pow10(-*v.rule.Round)*(1+tiny)
	if g.form == cents && v.number != math.Trunc(v.number) {
		return m, false
	}
	vanished := g.amount == 0 && m.rounded && g.factor != 1 // any small number is 0 thousands
	exact := !m.rounded && g.form == plain
	return m, !coarse && !vanished && (exact || !v.rule.Exact)
}

// asMoment calls found for each zone in which a figure is part of a value's moment.
func (a *audit) asMoment(f *figure, v *value, found func(mention)) {
	name := momentForm(f, v.moment)
	if name == "" {
		return
	}
	zones := a.zones
	if !v.moment.zoned {
		zones = zones[:1]
	}
	for _, z := range zones {
		if v.rule.TimeZone != "" && v.moment.zoned && (z.location == nil || z.location.String() != v.rule.TimeZone) {
			continue
		}
		if slices.ContainsFunc(z.times(v), f.shows) {
			m := mention{Span: f.Span, value: v, form: form{name: name, cost: z.costIn(a.language), zone: z}, bits: f.bits, figure: f}
			if name == asYear {
				m.bits = yearBits
			}
			found(m)
		}
	}
}

// momentForm names the part of a moment that a figure could be, or returns nothing.
func momentForm(f *figure, m *moment) string {
	switch {
	case f.kind == clockKind && m.hasClock && (m.Minute()-f.minute)%(quarterHour/secondsPerMinute) == 0:
		return asTime
	case f.kind == dateKind && m.hasDay:
		return asDate
	case f.kind == weekdayKind && (m.hasDay || m.isWeekday):
		return asWeekday
	case f.kind == monthKind && m.hasMonth:
		return asMonth
	case f.kind == numberKind && m.hasYear && !f.loose && math.Abs(f.amount-float64(m.Year())) <= 1:
		return asYear
	}
	return ""
}

func (f *figure) shows(t time.Time) bool {
	switch f.kind {
	case clockKind:
		hour, minute, second := t.Clock()
		return hour == f.hour && minute == f.minute && (f.second < 0 || f.second == second)
	case weekdayKind:
		return t.Weekday() == f.weekday
	case numberKind:
		return float64(t.Year()) == f.amount
	}
	year, month, day := t.Date()
	sameYear, sameDay := f.year == 0 || f.year == year, f.kind == monthKind || f.day == day
	return sameYear && f.month == int(month) && sameDay
}

// asPart returns the mention that a statement is of a text, if all its words are the text's, in their
// order. One of a single letter, or the last, may be only the start of a word.
func (a *audit) asPart(s Span, v *value) (mention, bool) {
	shown, rest := parts(a.in(s)), v.parts
	m := mention{Span: s, value: v, form: teaser, bits: textBits(a.in(s))}
	strays := 0
	for n, part := range shown {
		cut := n == len(shown)-1 || len([]rune(part)) == 1
		i := slices.IndexFunc(rest, func(word string) bool { return word == part || cut && strings.HasPrefix(word, part) })
		if i != 0 {
			m.form = shortened
		}
		if i < 0 && plainDecimal.MatchString(part) {
			return m, false
		}
		if i < 0 {
			strays++
		}
		rest = rest[i+1:]
	}
	if v.marked {
		m.form = markdown
	}
	// A mention or a link is rendered in words that the value does not have.
	fits := strays == 0 || v.marked && nearlyAll(len(shown)-strays, len(shown))
	return m, !v.rule.Exact && len(shown) > 0 && fits
}

// mentionsOf returns all the ways in which a value explains something in a span.
func (a *audit) mentionsOf(v *value, s Span) (found []mention) {
	a.mentions(newScope([]*value{v}), s, func(m mention) { found = append(found, m) })
	return found
}

// mentions calls found for each way in which a value of a scope explains something in a span.
func (a *audit) mentions(in *scope, s Span, found func(mention)) {
	for _, at := range a.anchorsIn(s) {
		if at.figure == nil && !at.inner {
			for _, v := range in.byTerm(a.index, at.term) {
				if !v.rule.Exact || strings.Contains(a.Quote(a.cellAround(at.From)), strings.Join(strings.Fields(v.text), " ")) {
					m := mention{Span: at.Span, value: v, form: at.term.form, bits: at.term.bits}
					if m.bits < modest && a.trimmed(a.cellAround(at.From)).size() <= m.size() { // a lone "A" is more than a letter of some sentence
						m.bits = modest
					}
					found(m)
				}
			}
		}
	}
	for _, f := range within(a.figures.readings, s) {
		if !a.quoted[f.From] || in.size == 1 {
			a.figureMentions(in, f, found)
		}
	}
	if len(in.byWord) > 0 {
		for _, cell := range a.cellsOf(s) {
			a.partMentions(in, cell, found)
		}
	}
}

func (a *audit) figureMentions(in *scope, f *figure, found func(mention)) {
	for _, v := range first(in.moments, maxMoments) {
		a.asMoment(f, v, found)
	}
	if f.kind != numberKind {
		return
	}
	for _, g := range a.guessesOf(f) {
		for _, v := range in.between(g.bounds()) {
			if m, ok := asNumber(f, g, v); ok {
				found(m)
			}
		}
	}
}

func (a *audit) guessesOf(f *figure) []guess {
	if a.guesses[f] == nil {
		a.guesses[f] = f.guesses()
	}
	return a.guesses[f]
}

// partMentions tries a whole cell as part of a text, and failing that each of its statements.
func (a *audit) partMentions(in *scope, cell Span, found func(mention)) {
	try := func(s Span) (matched bool) {
		if s.size() == 0 || a.quoted[s.From] && a.quoted[s.To-1] {
			return false
		}
		if a.Tokens[s.From].Kind == lex.Digits && len(words(a.in(s))) == 0 {
			return false
		}
		for _, v := range first(in.byWord[a.Tokens[s.From].Text], maxHits) {
			if m, ok := a.asPart(s, v); ok {
				found(m)
				matched = true
			}
		}
		return matched
	}
	whole := a.trimmed(cell)
	if segments := a.segments(cell); !try(whole) && len(segments) > 1 && !a.standsForWhole(in, whole) {
		for _, s := range segments {
			try(s)
		}
	}
}

// standsForWhole reports whether a cell starts and ends as a text does, and is as long. What differs between is then no cut, but a change.
func (a *audit) standsForWhole(in *scope, cell Span) bool {
	shown := parts(a.in(cell))
	return slices.ContainsFunc(first(in.byWord[shown[0]], maxHits), func(v *value) bool {
		return len(shown) == len(v.parts) && shown[0] == v.parts[0] && shown[len(shown)-1] == v.parts[len(shown)-1]
	})
}

// placesOf returns where the page shows a value in a likely form.
func (a *audit) placesOf(v *value) []mention {
	if _, known := a.places[v]; !known {
		a.places[v] = filter(a.mentionsOf(v, Span{0, len(a.Tokens)}), func(m mention) bool {
			if m.form.zone != nil {
				return a.plausible(m.form.zone)
			}
			return m.worth() >= telling || m.isStraight()
		})
	}
	return a.places[v]
}

// isStraight reports whether a mention has all of its value, in a likely form and with no digits read loosely.
func (m mention) isStraight() bool {
	looseDigits := m.figure != nil && m.figure.loose && m.figure.digits != ""
	return !m.rounded && m.form.cost <= maxLikelyCost && m.form != shortened && !looseDigits
}
