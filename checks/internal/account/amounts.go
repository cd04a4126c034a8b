package account

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// checkSigns reports the row whose number has another sign than in the data, where those like it have theirs.
func (a *audit) checkSigns(c *column, s *series) {
	flipped := filter(s.shown, func(r *row) bool { return c.agreeing[r].flipped })
	if len(flipped) != 1 || len(c.agreeing) < minSayings || !a.identified(flipped[0], c) {
		return
	}
	r := flipped[0]
	m := c.agreeing[r]
	alike := filter(s.shown, func(other *row) bool {
		o, ok := c.agreeing[other]
		return ok && other != r && o.value.number*m.value.number > 0
	})
	// The one refund among payments may well get a minus.
	special := slices.ContainsFunc(s.collection.fields, func(f *field) bool {
		return f.categorical() && every(alike, func(other *row) bool { return f.kindOf(other.record) != f.kindOf(r.record) })
	})
	marked := strings.ContainsAny(a.Tokens.At(m.From-1).Text+a.Tokens[m.From].Text, "+▲↑")
	if m.value.number < 0 && (len(alike) > 0 || marked) || m.value.number > 0 && len(alike) > 0 && !special {
		a.report(m.value, Missing, fmt.Sprintf("expected %s for %s, found %s, with the other sign", show(m.value.text), a.nameOf(r.record), a.quote(m.Span)), m.Span)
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

func (a *audit) checkMoney(m mention) {
	if m.kind() != numberKind || m.figure.currency == "" || m.value.number == 0 || m.rounded {
		return
	}
	switch v := m.value; {
	case m.form == plain && a.inMinorUnits(v):
		a.report(v, Missing, fmt.Sprintf("%s counts in cents, so %s is %s, but the page shows %s", fieldName(v), v.text, expected(v, cents), a.quote(m.Span)), m.Span)
	case m.form.factor == percent.factor && hint.Any(hint.Amount, v.field.words) && m.bits >= strong:
		a.report(v, Missing, fmt.Sprintf("expected %s, found %s, which is a hundred times as much", v.text, a.quote(m.Span)), m.Span)
	}
}

// inMinorUnits reports whether the data says that an amount is in cents: by a rule, by its key, or as
// payment services do, with whole numbers under "amount" beside a currency's code in small letters.
func (a *audit) inMinorUnits(v *value) bool {
	if v.rule.MinorUnits > 0 {
		return true
	}
	if minorUnitOf(v.record) == 1 || !every(first(v.field.values, maxHolders), func(v *value) bool { return v.number == math.Trunc(v.number) }) {
		return false
	}
	code := v.record.currency
	return hint.Any(hint.MinorUnits, v.field.words) && !slices.Contains(v.field.words, "per") || code != "" && code == strings.ToLower(code) && slices.Contains(v.field.words, "amount")
}
