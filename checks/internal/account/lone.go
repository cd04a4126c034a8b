package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// What speaks for and against a figure being a value that was changed, where no pattern of rows tells.
var (
	noSource        = source{"the figure does not plainly follow from the data or the prompt", 3}
	nowhereShown    = source{"the value is nowhere on the page", 1}
	alsoShown       = source{"the value is shown elsewhere", -2}
	aboutRecord     = source{"the text around it is about that record", 2}
	sameUnit        = source{"it has the field's unit or currency", 2}
	asInTheRows     = source{"it is written as the rows write that field", 4}
	summingLabel    = source{"its label says that it is worked out", -4}
	likelyAShare    = source{"it is a percentage, and the field does not say that it is one", -3}
	onlyOfItsKind   = source{"no other value has that unit", 3}
	withASibling    = source{"it is the value plus or minus another of its object or field", -6}
	partlyNamed     = source{"its label lacks a word of a long key, and it is not a typo", -3}
	mayBeScore      = source{"it is two bare numbers with a dash, as a score or a range is", -5}
	namesAList      = source{"its label names a field of a list as well, which it may sum up", -5}
	likelyOwnFigure = source{"a single digit is often the page's own, and 0 or 1 often left out", -3}
	hedged          = source{"it is given as an estimate or a bound", -6}
	nearInTime      = source{"it is close to that time", 3}
	farInTime       = source{"it is far from that time, and may be the time of printing", -3}
	onePartDiffers  = source{"only one part of the date differs", 2}
	besideItsDay    = source{"the rest of that date and time is beside it", 5}
	manyUnknown     = source{"the page has many such figures, as a calendar or a scale does", -5}
)

// checkLone looks at the figures outside all columns. One that has no source is a fault if it stands for a value.
func (a *audit) checkLone() {
	type suspect struct {
		*figure
		around []*vignette
		origin source
	}
	var suspects []suspect
	unknown := map[kind]int{}
	for _, f := range a.figures.plain {
		if len(suspects) >= maxSuspects || !a.isOpen(f) {
			continue
		}
		if r := a.inSeries[f.From]; r != nil && len(r.series.shown) >= minRowsForOddOne {
			continue
		}
		around := filter(a.contextOf(f.From), func(v *vignette) bool { return a.speaksOf(v, f.Span) })
		// Short names of days and months are words too.
		if f.kind == weekdayKind || f.kind == monthKind && f.year == 0 {
			continue
		}
		if origin := a.sourceOf(f, around); origin.bits < strong {
			suspects, unknown[f.kind] = append(suspects, suspect{f, around, origin}), unknown[f.kind]+1
		}
	}
	for _, s := range suspects {
		v, w := a.likeliestValue(s.figure, s.around)
		if v == nil {
			continue
		}
		w.add("it could be "+s.origin.name, -s.origin.bits)
		w.addIf(s.kind != numberKind && unknown[s.kind] > maxUnknownMoments, manyUnknown)
		a.remark(v, "%s may stand for it:%s", a.quote(s.Span), w)
		if w.total() >= strong {
			a.report(v, ruleMissing, fmt.Sprintf("expected %s%s, found %s", expected(v, form{}), a.whose(v), a.quote(s.Span)), s.Span)
			if last := len(a.findings) - 1; last >= 0 && a.findings[last].value == v {
				a.findings[last].lone = true
			}
		}
	}
}

// isOpen reports whether a figure is still to be judged: no column or text has it, and it is in no aside or drawing.
func (a *audit) isOpen(f *figure) bool {
	return !a.settled[f.From] && !a.quoted[f.From] && !a.Runs[f.From].Aside && !a.isDrawn(a.CellOf[f.From])
}

// neighbourReach is how many tokens from a figure a value still stands beside it.
const neighbourReach = 8

// likeliestValue returns the value that a figure without a source most likely stands for.
func (a *audit) likeliestValue(f *figure, around []*vignette) (likeliest *value, best weighing) {
	label, scopes := a.labelOf(f.Span), a.scopesOf(around)
	var candidates, neighbours []*value
	for token := max(f.From-neighbourReach, 0); token < min(f.To+neighbourReach, len(a.Tokens)); token++ {
		if m := a.shows[token]; m != nil && !f.overlaps(m.Span) {
			neighbours = append(neighbours, m.value)
		}
	}
	for _, v := range first(around, 1) {
		for _, m := range filter(v.told(), func(m mention) bool { return a.CellOf[m.From] == a.CellOf[f.From] && !f.overlaps(m.Span) }) {
			neighbours = append(neighbours, m.value)
		}
	}
	for _, in := range scopes {
		list := in.moments
		if f.kind == numberKind {
			list = in.numbers
		}
		candidates = append(candidates, first(list, maxValuesTried)...)
	}
	listLabel := a.listLabelBits(f, label)
	for _, v := range candidates {
		if v.rule.Ignore || !v.hasPart(f.kind) {
			continue
		}
		w := weighing{noSource}
		w.add("its label names the field", a.labelBits(label, v.field))
		w.addIf(len(v.field.values) > 1 && !v.field.many, aboutRecord)
		w.addIf(slices.ContainsFunc(neighbours, func(other *value) bool { return other != v && other.object() == v.object() }), besideSibling)
		w.addIf(hint.Any(hint.Roughly, label), hedged)
		if f.kind == numberKind {
			slipped := a.weighNumber(&w, f, v, candidates)
			w.addIf(!slipped && len(v.field.values) == 1 && isPartlyNamed(label, v.field), partlyNamed)
			w.addIf(len(v.field.values) == 1 && listLabel > 0 && listLabel >= a.labelBits(label, v.field)-furtherWordBits, namesAList)
			w.addIf(f.bits < modest && v.blank(), likelyOwnFigure)
			w.addIf(hint.Any(hint.Sum, label) && !hint.Any(hint.Sum, v.field.words), summingLabel)
		} else {
			a.weighMoment(&w, f, v)
		}
		if w.total()+nowhereShown.bits <= best.total() || !a.weighPresence(&w, f, v, around) {
			continue
		}
		if likeliest == nil || w.total() > best.total() {
			likeliest, best = v, w
		}
	}
	return likeliest, best
}

// listLabelBits weighs how well the label of a percentage names a field of several records. Their rate
// together is seldom a plain mean, so we cannot work it out.
func (a *audit) listLabelBits(f *figure, label []string) (bits float64) {
	for _, c := range a.collections {
		for _, other := range first(c.fields, maxFields) {
			if f.percent && len(other.values) > 1 && other.values[0].numeric {
				bits = max(bits, a.labelBits(label, other))
			}
		}
	}
	return bits
}

// hasPart reports whether a value has what a figure of some kind shows. For a moment's kind, it must have a moment.
func (v *value) hasPart(k kind) bool {
	switch k {
	case numberKind:
		return true
	case clockKind:
		return v.moment.hasClock
	}
	return v.moment.hasMonth
}

// weighPresence adds whether the page shows a value too. It reports false if it does so right beside the figure.
func (a *audit) weighPresence(w *weighing, f *figure, v *value, around []*vignette) bool {
	beside := a.sentenceAround(f.From)
	if len(around) > 0 && len(v.field.values) > 1 {
		beside = around[len(around)-1].Span
	}
	shown := filter(a.placesOf(v), func(m mention) bool { return m.kind() == f.kind })
	w.addIf(len(shown) == 0, nowhereShown)
	w.addIf(len(shown) > 0 && f.kind == numberKind, alsoShown)
	return !slices.ContainsFunc(shown, func(m mention) bool { return beside.holds(m.Span) })
}

// How two numbers are compared.
const (
	otherSizeWeight = 2    // digits of evidence that each power of ten between them takes away
	pointSlipCost   = 2.0  // bits that it costs to suppose a misplaced point
	swappedDigits   = 2    // digits that differ where two have changed places
	wholeSlack      = 1e-6 // how far above a whole number of steps a value still needs no rounding
)

// weighNumber adds the evidence that a figure stands for a number, and reports whether it may be a slip of the pen.
func (a *audit) weighNumber(w *weighing, f *figure, v *value, candidates []*value) bool {
	slip, apart := 0.0, math.Inf(1)
	guesses := filter(a.guessesOf(f), func(g guess) bool { return a.suits(g, f, v) })
	for _, g := range guesses {
		digits := func(amount float64) string {
			return strconv.FormatFloat(math.Round(math.Abs(amount)/g.step), 'f', 0, 64)
		}
		bits := slipBits(digits(v.number), digits(g.amount))
		if _, part := math.Modf(math.Abs(v.number)/g.step + tiny); part > wholeSlack {
			bits -= roundingCost
		}
		slip = max(slip, bits)
		apart = min(apart, math.Abs(math.Log10((math.Abs(v.number)+g.step)/(g.amount+g.step))))
	}
	w.add("it differs by a typo", max(slip-half(choiceBits(len(candidates))), 0))
	if slip == 0 {
		w.add("it is of another size", -min(apart*digitBits*otherSizeWeight, maxBits))
	}
	measures := func(v *value) bool {
		return slices.ContainsFunc(f.quantities, func(q quantity) bool {
			return slices.ContainsFunc(v.field.units(), func(u *unit) bool { return u.measures == q.measures })
		})
	}
	w.addIf(measures(v) || f.currency != "" && (hint.Any(hint.Amount, v.field.words) || hint.Any(hint.MinorUnits, v.field.words)), sameUnit)
	w.addIf(measures(v) && len(v.field.values) == 1 && countOf(candidates, measures) == 1, onlyOfItsKind)
	w.addIf(f.percent && !hint.Any(hint.Share, v.field.words) && math.Abs(v.number) > 1, likelyAShare)
	w.addIf(len(a.placesOf(v)) == 0 && a.writtenLikeColumn(f, v.field), asInTheRows)
	w.addIf(slices.ContainsFunc(slices.Concat(first(candidates, maxOperands), first(v.field.values, maxPairedValues)), func(other *value) bool {
		return other != v && (other.object() == v.object() || other.field == v.field) && slices.ContainsFunc(guesses, func(g guess) bool { return g.holds(v.number+other.number) || g.holds(v.number-other.number) })
	}), withASibling)
	return slip > 0
}

// suits reports whether a figure could be a value in some form, by its looks and by the value's key.
func (a *audit) suits(g guess, f *figure, v *value) bool {
	switch {
	case g.unit != nil:
		return slices.Contains(v.field.units(), g.unit)
	case g.form == cents:
		return v.number == math.Trunc(v.number) && (f.currency != "" || hint.Any(hint.Amount, v.field.words) || hint.Any(hint.MinorUnits, v.field.words))
	}
	return g.cost <= maxLikelyCost || a.usedForms[g.form]
}

// writtenLikeColumn reports whether a figure has the currency, or the word after it, that rows give a field and no other.
func (a *audit) writtenLikeColumn(f *figure, of *field) bool {
	dress := func(f *figure) string {
		if next := a.Tokens.At(f.To); f.currency == "" && a.CellOf[min(f.To, len(a.Tokens)-1)] == a.CellOf[f.From] && (next.Text == "%" || a.speaks(f.To)) {
			return next.Text
		}
		return f.currency
	}
	return dress(f) != "" && slices.ContainsFunc(a.series, func(s *series) bool {
		return slices.ContainsFunc(s.columns, func(c *column) bool {
			m, ok := c.agreeing[s.shown[0]]
			if !ok || c.field != of || c.kind != numberKind {
				return false
			}
			return dress(m.figure) == dress(f) && math.Abs(m.figure.step-f.step) < tiny
		})
	})
}

// slipBits says how unlikely it is that two runs of digits differ so little by chance: by two that
// have changed places, by one that is another, or by the place of the point.
func slipBits(want, got string) float64 {
	differing := 0
	for i := range min(len(want), len(got)) {
		differing += oneIf(want[i] != got[i])
	}
	sorted := func(digits string) []byte { return slices.Sorted(slices.Values([]byte(digits))) }
	switch {
	case want == got:
		return 0
	case strings.TrimRight(want, "0") == strings.TrimRight(got, "0"):
		return digitBits*float64(len(strings.TrimRight(want, "0"))) - pointSlipCost
	case len(want) != len(got):
		return 0
	case differing == swappedDigits && slices.Equal(sorted(want), sorted(got)):
		return numberBits(want) - choiceBits(len(want))
	case differing == 1:
		// Most figures that are worked out from another start as it does, and round ones end alike.
		return max(numberBits(want)-digitBits-choiceBits(len(want)), faint)
	}
	return 0
}

// weighMoment adds the evidence that a figure stands for a moment.
func (a *audit) weighMoment(w *weighing, f *figure, v *value) {
	t := v.moment.Time
	switch f.kind {
	case dateKind:
		shown := time.Date(cmp.Or(f.year, t.Year()), time.Month(f.month), f.day, 0, 0, 0, 0, time.UTC)
		near := shown.Sub(t).Abs() < month || f.day == t.Day() || f.day == int(t.Month()) && f.month == t.Day()
		w.addIf(near, nearInTime)
		w.addIf(!near, farInTime)
		w.addIf(f.year == 0 && len(words(a.in(f.Span))) == 0 && a.Tokens.At(f.From+1).Text == "-", mayBeScore)
		w.addIf(f.year > 0 && oneIf(f.year == t.Year())+oneIf(f.month == int(t.Month()))+oneIf(f.day == t.Day()) == dateParts-1, onePartDiffers)
	case monthKind:
		near := f.year == t.Year() || f.month == int(t.Month())
		w.addIf(near, nearInTime)
		w.addIf(!near, farInTime)
		return
	default:
		near := f.minute > 0 && f.minute == t.Minute() || f.hour == t.Hour()
		w.addIf(near, nearInTime)
		w.addIf(!near, farInTime)
	}
	reach := Span{max(f.From-neighbourReach, 0), min(f.To+neighbourReach, len(a.Tokens))}
	w.addIf(slices.ContainsFunc(a.mentionsOf(v, reach), func(m mention) bool {
		return (m.kind() == dateKind || m.kind() == clockKind) && m.kind() != f.kind && a.plausible(m.form.zone)
	}), besideItsDay)
}

// How dates are compared.
const (
	month     = 31 * 24 * time.Hour // the distance within which two are near
	dateParts = 3                   // year, month and day
)
