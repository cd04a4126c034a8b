package account

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// checkSigns reports the row whose number has another sign than in the data, where those like it have theirs.
func (a *audit) checkSigns(c *column, s *series) {
	flipped := filter(s.shown, func(r *row) bool { return c.agreeing[r].flipped })
	if len(flipped) != 1 || len(c.agreeing) < minRowsForOddOne || !a.identified(flipped[0], c) {
		return
	}
	r := flipped[0]
	m := c.agreeing[r]
	alike := filter(s.shown, func(other *row) bool {
		o, ok := c.agreeing[other]
		return ok && other != r && o.value.number*m.value.number > 0
	})
	// The one refund among payments may well get a minus.
	if len(alike) > 0 && (m.value.number < 0 || !s.isSpecial(r, alike)) {
		a.report(m.value, ruleMissing, fmt.Sprintf("expected %s for %s, found %s, with the other sign", show(m.value.text), a.nameOf(r.record), a.quote(m.Span)), m.Span)
	}
}

// checkMinorUnits reports a column of money whose point is in the wrong place in every row.
func (a *audit) checkMinorUnits(c *column, s *series) {
	for _, r := range s.shown {
		if m, ok := c.agreeing[r]; ok && c.support >= strong {
			a.checkMoney(m)
		}
	}
}

// checkMoney reports an amount of money that is shown a hundred times too large.
func (a *audit) checkMoney(m mention) {
	if m.kind() != numberKind || m.figure.currency == "" || m.value.number == 0 || m.rounded {
		return
	}
	switch v := m.value; {
	case m.form == plain && a.inMinorUnits(v):
		a.report(v, ruleMissing, fmt.Sprintf("%s counts in cents, so %s is %s, but the page shows %s", fieldName(v), v.text, expected(v, cents), a.quote(m.Span)), m.Span)
	case m.form.factor == percent.factor && hint.Any(hint.Amount, v.field.words) && m.bits >= strong:
		a.report(v, ruleMissing, fmt.Sprintf("expected %s, found %s, which is a hundred times as much", v.text, a.quote(m.Span)), m.Span)
	}
}

// inMinorUnits reports whether the data says that an amount is in cents: by a rule, by its key, or as
// payment services do, with whole numbers under "amount" beside a currency's code in small letters.
func (a *audit) inMinorUnits(v *value) bool {
	if v.rule.MinorUnits > 0 {
		return true
	}
	if minorUnitOf(v.record) == 1 || !every(first(v.field.values, maxValuesTried), func(v *value) bool { return v.number == math.Trunc(v.number) }) {
		return false
	}
	code := strings.Join(v.record.currencies, "")
	return hint.Any(hint.MinorUnits, v.field.words) && !slices.Contains(v.field.words, "per") || code != strings.ToUpper(code) && slices.Contains(v.field.words, "amount")
}

// checkAmounts reports a fall that is shown as a rise, and an amount in a currency that its record does not name.
func (a *audit) checkAmounts() {
	for _, m := range a.credited {
		if m.kind() != numberKind || m.form.zone != nil || m.worth() < telling && !a.settled[m.From] {
			continue
		}
		v := m.value
		if a.contradictsSign(m) && !a.turnsSigns(v.field) {
			a.report(v, ruleMissing, fmt.Sprintf("expected %s%s, found %s, with the other sign", v.text, a.whose(v), a.quote(m.Span)), m.Span)
		}
		stated := a.currenciesOf(v)
		same := func(code string) bool { return lex.SameCurrency(strings.ToLower(code), m.figure.currency) }
		if lex.IsCurrency(m.figure.currency) && len(stated) > 0 && a.CellOf[m.From] == a.CellOf[m.To-1] && !slices.ContainsFunc(stated, same) {
			a.report(v, ruleMissing, fmt.Sprintf("expected %s in %s%s, found %s", expected(v, m.form), stated[0], a.whose(v), a.quote(m.Span)), m.Span)
		}
	}
}

// contradictsSign reports whether a fall is marked as a rise, or a rise as a fall.
func (a *audit) contradictsSign(m mention) bool {
	v := m.value
	if v.number < 0 {
		return m.flipped && a.isMarked(m, rising)
	}
	return v.number > 0 && v.isSigned() && a.isMarked(m, falling)
}

// The marks of a rise and of a fall, other than a minus.
const (
	rising  = "+▲↑▴⬆↗"
	falling = "▼↓▾⬇↘"
)

func (a *audit) isMarked(m mention, marks string) bool {
	return strings.ContainsAny(a.Tokens[m.From].Text, marks) || a.Tokens[m.From].Gap < lex.NewCell && strings.ContainsAny(a.Tokens.At(m.From-1).Text, marks)
}

// isSigned reports whether the data tells rises from falls by the sign, and not by some other field.
func (v *value) isSigned() bool {
	return strings.HasPrefix(v.text, "+") || slices.ContainsFunc(first(v.field.values, maxValuesTried), func(other *value) bool { return other.number < 0 })
}

// turnsSigns reports whether a page turns the sign of a whole field round, as it may where money spent is positive in the data.
func (a *audit) turnsSigns(f *field) bool {
	if turned, known := a.signsTurned[f]; known {
		return turned
	}
	own := filter(a.credited, func(m mention) bool { return m.value.field == f && m.value.number > 0 && m.kind() == numberKind })
	a.signsTurned[f] = len(own) > 0 && !slices.ContainsFunc(own, func(m mention) bool { return a.isMarked(m, rising) || m.figure.currency == "" })
	return a.signsTurned[f]
}

// currenciesOf returns those that a value may be in: its own, or else any that its key, its record or one around it names.
func (a *audit) currenciesOf(v *value) (codes []string) {
	if v.currency != "" {
		return []string{v.currency}
	}
	for r := v.record; r != nil; r = r.parent {
		for _, related := range append([]*record{r}, r.joined...) {
			codes = append(codes, related.currencies...)
		}
	}
	if len(codes) > 0 {
		codes = append(codes, filter(v.field.words, lex.IsCurrency)...)
	}
	return codes
}

// oddOneProbes is how many rows must be tried as the usual one, since the first may be the odd one.
const oddOneProbes = 2

// checkOddCurrency reports the one amount of a column that is in another currency, where the data names none.
func (a *audit) checkOddCurrency(c *column, s *series) {
	priced := filter(s.shown, func(r *row) bool { return c.agreeing[r].figure != nil && c.agreeing[r].figure.currency != "" })
	if len(priced) < minRowsForOddOne || slices.ContainsFunc(priced, func(r *row) bool { return len(a.currenciesOf(c.agreeing[r].value)) > 0 }) {
		return
	}
	for _, usual := range first(priced, oddOneProbes) {
		odd := filter(priced, func(r *row) bool {
			return !lex.SameCurrency(c.agreeing[r].figure.currency, c.agreeing[usual].figure.currency)
		})
		if len(odd) == 1 && !s.isSpecial(odd[0], priced) {
			m := c.agreeing[odd[0]]
			a.report(m.value, ruleMissing, fmt.Sprintf("expected %s for %s in the currency of the others, found %s", expected(m.value, m.form), a.nameOf(odd[0].record), a.quote(m.Span)), m.Span)
		}
	}
}

// isSpecial reports whether a row's record is of a kind that none of some others are.
func (s *series) isSpecial(r *row, others []*row) bool {
	return slices.ContainsFunc(s.collection.fields, func(f *field) bool {
		return f.categorical() && every(others, func(other *row) bool { return other == r || f.kindOf(other.record) != f.kindOf(r.record) })
	})
}

// minorUnitOf returns the minor unit of a record's currency, where it is not the usual hundredth, or else 0.
func minorUnitOf(r *record) float64 {
	for ; r != nil; r = r.parent {
		if len(r.currencies) > 0 {
			if digits, known := lex.CurrencyDigits(r.currencies[0]); known && math.Pow10(-digits) != cents.factor {
				return math.Pow10(-digits)
			}
			return 0
		}
	}
	return 0
}
