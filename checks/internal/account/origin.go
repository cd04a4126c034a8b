package account

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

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
		return source{"the prompt", certain}
	}
	if slices.ContainsFunc(first(a.credited, maxCreditedTried), func(m mention) bool { return m.figure != nil && a.repeats(f, m.figure) }) {
		consider("a value that the page shows elsewhere too", f.bits)
	}
	var near []float64
	for _, in := range append(a.scopesOf(around), a.everything()) {
		a.mentions(in, f.Span, func(m mention) {
			if m.figure == nil || m.kind() != f.kind && m.size() < f.size() || a.inUnlikelyZone(m) {
				return
			}
			switch {
			case m.kind() != numberKind:
				consider(m.value.path, certain)
			case in == a.everything(): // among all the numbers of the data, one is soon found that fits a short figure
				consider(m.value.path, m.worth()-choiceBits(len(in.numbers))+faint)
			case m.rounded || m.form.cost > maxLikelyCost:
				consider(m.value.path, m.worth()+strong-choiceBits(len(in.numbers)))
			default:
				consider(m.value.path, certain)
			}
		})
		for _, v := range first(in.numbers, maxScopeNumbers) {
			if in != a.everything() {
				near = append(near, v.number)
			}
		}
	}
	if best.bits >= certain || f.kind != numberKind {
		return best
	}
	beside := a.numbersNear(f)
	for _, d := range append(a.derivations(), pairings("two figures beside it", beside), pairings("two other numbers", first(append(beside, near...), maxOperands)), a.durations(f, around)) {
		bits := d.explains(a.guessesOf(f), a.usedForms)
		if bits > 0 && d.sums && hint.Any(hint.Sum, a.labelOf(f.Span)) {
			bits += keyWordBits
		}
		consider(d.name, bits)
	}
	return best
}

// inUnlikelyZone reports whether a mention needs a zone that the page is not likely to use. A time of day
// may be in any, until the page shows one in a known zone.
func (a *audit) inUnlikelyZone(m mention) bool {
	return m.form.zone != nil && !a.plausible(m.form.zone) && (m.kind() != clockKind || a.keepsTime())
}

// repeats reports whether two figures are the same amount in the same unit or currency.
func (a *audit) repeats(f, other *figure) bool {
	dressed := f.currency != "" || f.quantities != nil
	sameDress := f.currency == other.currency && slices.Equal(f.quantities, other.quantities)
	return f != other && dressed && sameDress && f.amount == other.amount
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
	for _, other := range a.figures.plain[max(i-maxNearFigures, 0):min(i+maxNearFigures+1, len(a.figures.plain))] {
		if other != f && other.kind == numberKind && !math.IsNaN(other.amount) {
			numbers = append(numbers, other.amount)
		}
	}
	return numbers
}

// durations lists the time between any two moments around a figure, in seconds and in days.
func (a *audit) durations(f *figure, around []*vignette) derivation {
	d := derivation{name: "the time between two moments", usual: durationBonus}
	if a.Tokens.At(f.To).Gap == lex.NewCell && f.quantities == nil {
		return d
	}
	var moments []*value
	for _, in := range a.scopesOf(around) {
		moments = append(moments, first(in.moments, maxPairedValues)...)
	}
	for i, v := range moments {
		for _, w := range moments[:i] {
			seconds := math.Abs(v.moment.Sub(w.moment.Time).Seconds())
			d.amounts = append(d.amounts, seconds, seconds/secondsPerDay, math.Round(seconds/secondsPerDay)+1)
		}
	}
	return d
}
