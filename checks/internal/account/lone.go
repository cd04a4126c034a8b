package account

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// What speaks for and against a figure being a value that was changed, where no pattern of rows tells.
var (
	noSource       = source{"the figure does not plainly follow from the data or the prompt", 3}
	nowhereShown   = source{"the value is nowhere on the page", 1}
	alsoShown      = source{"the value is shown elsewhere", -2}
	aboutRecord    = source{"the text around it is about that record", 2}
	sameUnit       = source{"it has the field's unit or currency", 2}
	asInTheRows    = source{"it is written as the rows write that field", 4}
	summingLabel   = source{"its label says that it is worked out", -4}
	likelyAShare   = source{"it is a percentage, and the field does not say that it is one", -3}
	onlyOfItsKind  = source{"no other value has that unit", 3}
	withASibling   = source{"it is the value plus or minus another of its object or field", -6}
	hedged         = source{"it is given as an estimate or a bound", -6}
	nearInTime     = source{"it is near the moment", 3}
	farInTime      = source{"it is far from the moment, as the time of printing may be", -3}
	onePartDiffers = source{"only one part of the date differs", 2}
	besideItsDay   = source{"the rest of the moment stands beside it", 5}
	manyUnknown    = source{"the page has many such figures, as a calendar or a scale does", -5}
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
		if a.settled[f.From] || a.quoted[f.From] || a.Runs[f.From].Aside || a.isDrawn(a.CellOf[f.From]) || len(suspects) >= maxHolders {
			continue
		}
		if r := a.inSeries[f.From]; r != nil && len(r.series.shown) >= minSayings {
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
		w.addIf(s.kind != numberKind && unknown[s.kind] > minSayings, manyUnknown)
		a.remark(v, "%s may stand for it:%s", a.quote(s.Span), w)
		if w.total() >= strong {
			a.report(v, Missing, fmt.Sprintf("expected %s%s, found %s", expected(v, form{}), a.whose(v), a.quote(s.Span)), s.Span)
		}
	}
}

// scopesOf returns the values that a figure is likeliest to be: those of the records around it, and the lone ones.
func (a *audit) scopesOf(around []*vignette) []*scope {
	scopes := []*scope{a.lone()}
	for _, v := range around {
		if in := a.scopeOf(v.record); !slices.Contains(scopes, in) {
			scopes = append(scopes, in)
		}
	}
	return scopes
}

// sourceOf returns the best account of where a figure comes from, with the bits by which that beats chance.
func (a *audit) sourceOf(f *figure, around []*vignette) (best source) {
	consider := func(name string, bits float64) {
		if bits > best.bits {
			best = source{name, bits}
		}
	}
	if a.prompt.has(f) {
		return source{"the prompt", maxBits}
	}
	if slices.ContainsFunc(first(a.credited, maxTotalled), func(m mention) bool { return m.figure != nil && a.repeats(f, m.figure) }) {
		consider("a value that the page shows elsewhere too", f.bits)
	}
	var near []float64
	for _, in := range append(a.scopesOf(around), a.everything()) {
		a.mentions(in, f.Span, func(m mention) {
			if m.figure == nil || m.kind() != f.kind && m.size() < f.size() || m.form.zone != nil && !a.plausible(m.form.zone) && (m.kind() != clockKind || a.keepsTime()) {
				return
			}
			switch {
			case m.kind() != numberKind:
				consider(m.value.path, maxBits)
			case in == a.everything(): // among all the numbers of the data, one is soon found that fits a short figure
				consider(m.value.path, m.worth()-choiceBits(len(in.numbers))+faint)
			case m.rounded || m.form.cost > conversionCost:
				consider(m.value.path, m.worth()+strong-choiceBits(len(in.numbers)))
			default:
				consider(m.value.path, maxBits)
			}
		})
		for _, v := range first(in.numbers, maxHits+maxHits) {
			if in != a.everything() {
				near = append(near, v.number)
			}
		}
	}
	if best.bits >= maxBits || f.kind != numberKind {
		return best
	}
	beside := a.numbersNear(f)
	for _, d := range append(a.derivations(), pairings("two figures beside it", beside), pairings("two other numbers", first(append(beside, near...), maxMoments)), a.durations(f, around)) {
		bits := d.explains(a.guessesOf(f), a.usedForms)
		if bits > 0 && d.sums && hint.Any(hint.Sum, a.labelOf(f.Span)) {
			bits += keyWordBits
		}
		consider(d.name, bits)
	}
	return best
}

// repeats reports whether two figures are the same amount in the same unit or currency.
func (a *audit) repeats(f, other *figure) bool {
	dressed := f.currency != "" || f.quantities != nil
	return f != other && dressed && f.amount == other.amount && f.currency == other.currency && slices.Equal(f.quantities, other.quantities)
}

// plausible reports whether a page may well use a zone: it is named, it goes with the language, or the rows use it.
func (a *audit) plausible(z *zone) bool {
	return z.costIn(a.language) < anyZoneCost || a.usedZones[z]
}

// keepsTime reports whether the page shows some time in a zone that we know, so that another is unlikely.
func (a *audit) keepsTime() bool { return slices.Contains(valuesOf(a.usedZones), true) }

// numbersNear returns the other numbers of the page that stand nearest to a figure.
func (a *audit) numbersNear(f *figure) (numbers []float64) {
	i, _ := slices.BinarySearchFunc(a.figures.plain, f.From, func(other *figure, from int) int { return other.From - from })
	for _, other := range a.figures.plain[max(i-maxPlaces, 0):min(i+maxPlaces+1, len(a.figures.plain))] {
		if other != f && other.kind == numberKind && !math.IsNaN(other.amount) {
			numbers = append(numbers, other.amount)
		}
	}
	return numbers
}

// durations lists the time between any two moments around a figure, in seconds and in days.
func (a *audit) durations(f *figure, around []*vignette) derivation {
	d := derivation{name: "the time between two moments", usual: faint}
	if a.Tokens.At(f.To).Gap == lex.NewCell && f.quantities == nil {
		return d
	}
	var moments []*value
	for _, in := range a.scopesOf(around) {
		moments = append(moments, first(in.moments, maxHits)...)
	}
	for i, v := range moments {
		for _, w := range moments[:i] {
			seconds := math.Abs(v.moment.Sub(w.moment.Time).Seconds())
			d.amounts = append(d.amounts, seconds, seconds/secondsPerDay, math.Round(seconds/secondsPerDay)+1)
		}
	}
	return d
}

// likeliestValue returns the value that a figure without a source most likely stands for.
func (a *audit) likeliestValue(f *figure, around []*vignette) (likeliest *value, best weighing) {
	label, scopes := a.labelOf(f.Span), a.scopesOf(around)
	var candidates, neighbours []*value
	for token := max(f.From-maxLabelTokens, 0); token < min(f.To+maxLabelTokens, len(a.Tokens)); token++ {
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
		candidates = append(candidates, first(list, maxHolders)...)
	}
	for _, v := range candidates {
		if v.rule.Ignore || f.kind == clockKind && !v.moment.hasClock || f.kind != numberKind && f.kind != clockKind && !v.moment.hasMonth {
			continue
		}
		w := weighing{noSource}
		w.add("its label names the field", a.labelBits(label, v.field))
		w.addIf(len(v.field.values) > 1 && !v.field.many, aboutRecord)
		w.addIf(slices.ContainsFunc(neighbours, func(other *value) bool { return other != v && other.object() == v.object() }), besideSibling)
		w.addIf(hint.Any(hint.Roughly, label), hedged)
		if f.kind == numberKind {
			a.weighNumber(&w, f, v, candidates)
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

// placesOf returns where the page shows a value in a likely form.
func (a *audit) placesOf(v *value) []mention {
	if _, known := a.places[v]; !known {
		a.places[v] = filter(a.mentionsOf(v, Span{0, len(a.Tokens)}), func(m mention) bool {
			if m.form.zone != nil {
				return a.plausible(m.form.zone)
			}
			return m.worth() >= telling || !m.rounded && m.form.cost <= conversionCost && m.form != shortened && (m.figure == nil || !m.figure.loose || m.figure.digits == "")
		})
	}
	return a.places[v]
}

func (a *audit) weighNumber(w *weighing, f *figure, v *value, candidates []*value) {
	slip, apart := 0.0, math.Inf(1)
	guesses := filter(a.guessesOf(f), func(g guess) bool { return a.suits(g, f, v) })
	for _, g := range guesses {
		digits := func(amount float64) string {
			return strconv.FormatFloat(math.Round(math.Abs(amount)/g.step), 'f', 0, 64)
		}
		bits := slipBits(digits(v.number), digits(g.amount))
		if _, part := math.Modf(math.Abs(v.number)/g.step + tiny); part > thousand*tiny {
			bits -= roundingCost
		}
		slip = max(slip, bits)
		apart = min(apart, math.Abs(math.Log10((math.Abs(v.number)+g.step)/(g.amount+g.step))))
	}
	w.add("it differs by a slip of the pen", max(slip-choiceBits(len(candidates))/2, 0))
	if slip == 0 {
		w.add("it is of another size", -min(apart*digitBits*minRepeats, maxBits))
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
	w.addIf(slices.ContainsFunc(slices.Concat(first(candidates, maxMoments), first(v.field.values, maxHits)), func(other *value) bool {
		return other != v && (other.object() == v.object() || other.field == v.field) && slices.ContainsFunc(guesses, func(g guess) bool { return g.holds(v.number+other.number) || g.holds(v.number-other.number) })
	}), withASibling)
}

// suits reports whether a figure could be a value in some form, by its looks and by the value's key.
func (a *audit) suits(g guess, f *figure, v *value) bool {
	switch {
	case g.unit != nil:
		return slices.Contains(v.field.units(), g.unit)
	case g.form == cents:
		return v.number == math.Trunc(v.number) && (f.currency != "" || hint.Any(hint.Amount, v.field.words) || hint.Any(hint.MinorUnits, v.field.words))
	}
	return g.cost <= conversionCost || a.usedForms[g.form]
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
			return ok && c.field == of && c.kind == numberKind && dress(m.figure) == dress(f) && math.Abs(m.figure.step-f.step) < tiny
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
		return digitBits*float64(len(strings.TrimRight(want, "0"))) - minRepeats
	case len(want) != len(got):
		return 0
	case differing == minRepeats && slices.Equal(sorted(want), sorted(got)):
		return numberBits(want) - choiceBits(len(want))
	case differing == 1:
		// Most figures that are worked out from another start as it does, and round ones end alike.
		return max(numberBits(want)-digitBits-choiceBits(len(want)), faint)
	}
	return 0
}

func (a *audit) weighMoment(w *weighing, f *figure, v *value) {
	t := v.moment.Time
	switch f.kind {
	case dateKind:
		shown := time.Date(cmp.Or(f.year, t.Year()), time.Month(f.month), f.day, 0, 0, 0, 0, time.UTC)
		near := shown.Sub(t).Abs() < month || f.day == t.Day() || f.day == int(t.Month()) && f.month == t.Day()
		w.addIf(near, nearInTime)
		w.addIf(!near, farInTime)
		w.addIf(f.year > 0 && oneIf(f.year == t.Year())+oneIf(f.month == int(t.Month()))+oneIf(f.day == t.Day()) == minRepeats, onePartDiffers)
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
	reach := Span{max(f.From-maxLabelTokens, 0), min(f.To+maxLabelTokens, len(a.Tokens))}
	w.addIf(slices.ContainsFunc(a.mentionsOf(v, reach), func(m mention) bool {
		return (m.kind() == dateKind || m.kind() == clockKind) && m.kind() != f.kind && a.plausible(m.form.zone)
	}), besideItsDay)
}

const month = 31 * 24 * time.Hour

// checkLoneTexts looks for a lone text that the page has with a word or a number changed, or under whose label it has another.
func (a *audit) checkLoneTexts(vignettes []*vignette) {
	positions := map[string][]int{}
	var spoken []int
	for token := range a.Tokens {
		if a.speaks(token) {
			positions[a.Tokens[token].Text], spoken = append(positions[a.Tokens[token].Text], len(spoken)), append(spoken, token)
		}
	}
	check := func(values []*value, inside Span) {
		for _, v := range first(values, maxHolders) {
			if len(v.parts) < minRepeats || v.dated || v.rule.Ignore || v.target != "" && !strings.Contains(v.text, "@") || slices.ContainsFunc(a.anchorsIn(inside), func(at anchor) bool { return at.term == a.index.termsOf[v][0] }) {
				continue
			}
			if at, w := a.nearCopy(v, inside, positions, spoken); w != nil {
				a.remark(v, "%s may be a changed copy of it:%s", a.quote(at), w)
				if w.total() >= strong {
					a.report(v, Missing, fmt.Sprintf("expected %s%s, found %s", show(v.text), a.whose(v), a.quote(at)), at)
				}
			}
		}
	}
	check(a.lone().values, Span{0, len(a.Tokens)})
	for _, v := range vignettes {
		check(v.record.values, v.Span)
		a.checkBorrowed(v)
	}
}

var (
	pagesOwnWords = source{"a page often builds its own words on the data's", -8}
	wholeLine     = source{"it is all that its line says", 3}
	otherDigits   = source{"only digits differ", 6}
	otherSpelling = source{"a word is spelt nearly alike", 3}
)

// nearCopy returns the span that has most of a text's words at their places, and others for the rest.
func (a *audit) nearCopy(v *value, inside Span, positions map[string][]int, spoken []int) (at Span, best weighing) {
	for offset, word := range first(v.parts, minSayings) {
		for _, position := range first(positions[word], maxHits) {
			start := position - offset
			if start < 0 || start+len(v.parts) > len(spoken) {
				continue
			}
			s := Span{spoken[start], spoken[start+len(v.parts)-1] + 1}
			if !inside.holds(s) || a.CellOf[s.From] != a.CellOf[s.To-1] {
				continue
			}
			if w := a.weighCopy(v, s, spoken[start:start+len(v.parts)]); w != nil && (best == nil || w.total() > best.total()) {
				at, best = s, w
			}
		}
	}
	return at, best
}

func (a *audit) weighCopy(v *value, s Span, tokens []int) (w weighing) {
	shared, slip, differing, digits, misspelt := 0.0, 0.0, 0, 0, 0
	for n, token := range tokens {
		switch want, got := v.parts[n], a.Tokens[token].Text; {
		case want == got && (a.quoted[token] || a.prompt.words[got]):
		case want == got:
			shared += textBits(a.Tokens[token : token+1])
		case a.quoted[token] || a.settled[token] || strings.HasPrefix(want, got) && !plainDecimal.MatchString(got) || strings.HasPrefix(got, want) || slices.Contains(v.parts, got) && !plainDecimal.MatchString(got):
			return nil
		case (n == 0 || n == len(tokens)-1) && len(got) <= minStem+1 && a.Quote(Span{token, token + 1}) == got && !plainDecimal.MatchString(got):
			return nil // a small word that fits the text into a sentence
		default:
			differing++
			digits += oneIf(plainDecimal.MatchString(want) && plainDecimal.MatchString(got))
			slip += slipBits(want, got) * float64(oneIf(plainDecimal.MatchString(want)))
			misspelt += oneIf(len(want) > minStem && !plainDecimal.MatchString(want) && levenshtein.ComputeDistance(want, got) <= minRepeats)
		}
	}
	if differing == 0 || differing > 1+len(tokens)/maxLabelTokens {
		return nil
	}
	w = weighing{{"the words that they share", min(shared, maxBits)}, pagesOwnWords}
	w.addIf(a.trimmed(a.cellAround(s.From)) == s || a.segmentFrom(s.From) == s && a.startsSegment(s.From), wholeLine)
	w.addIf(digits == differing, otherDigits)
	w.add("they differ by a slip of the pen", slip)
	w.addIf(misspelt == differing, otherSpelling)
	w.add("its label names the field", a.labelBits(a.labelOf(s), v.field))
	return w
}

// checkBorrowed reports a vignette that has another record's name in place of its own.
func (a *audit) checkBorrowed(v *vignette) {
	told := v.told()
	if len(told) < minRepeats || v.score < strong+strong {
		return
	}
	near := func(m mention) bool { return m.overlaps(Span{v.From - maxHeadTokens, v.To + maxHeadTokens}) }
	for _, at := range a.anchorsIn(v.Span) {
		if at.figure != nil || at.inner || at.bits() < strong || a.inSeries[at.From] != nil || slices.ContainsFunc(v.mentions, func(m mention) bool { return m.overlaps(at.Span) }) {
			continue
		}
		f := at.term.values[0].field
		own := v.record.own(f)
		whole := a.startsSegment(at.From) && a.trimmed(a.segmentFrom(at.From)).To <= at.To
		if own == nil || f.many || own.code || own.rule.Ignore || !whole || !every(at.term.values, func(w *value) bool { return w.record != a.top }) || slices.ContainsFunc(a.placesOf(own), near) {
			continue
		}
		a.report(own, Missing, fmt.Sprintf("expected %s beside %s, found %s", show(own.text), a.quote(told[0].Span), a.quote(at.Span)), at.Span)
	}
}
