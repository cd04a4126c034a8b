package fidelity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// oddCurrency reports the one amount of a field that is shown in another currency than the rest,
// where the data names none that could explain it.
func (e *examination) oddCurrency(c *collection, report func(*value, Finding)) {
	for _, f := range c.fields {
		if slices.ContainsFunc(f.values, func(v *value) bool { return v.term.currency != "" || lex.IsCurrency(v.text) }) {
			return
		}
	}
	for _, f := range c.fields {
		priced := slices.DeleteFunc(slices.Clone(f.values), func(v *value) bool { return e.chosen[v].at == nil || e.chosen[v].at.currency == "" })
		for _, usual := range upTo(priced, leastPattern) { // the first may be the odd one
			odd := slices.DeleteFunc(slices.Clone(priced), func(v *value) bool { return lex.SameCurrency(e.chosen[v].at.currency, e.chosen[usual].at.currency) })
			if len(odd) == 1 && len(priced) >= surePattern {
				at := e.chosen[odd[0]].at.stretch
				report(odd[0], e.finding("fidelity/missing", fmt.Sprintf("expected %s for %s in the currency of the others, found %s",
					show(odd[0].text), e.nameOf(odd[0].record), show(e.quote(at))), at))
			}
		}
	}
}

// statedCurrency returns the one currency that a record names, or else its nearest parent.
func statedCurrency(r *record) *value {
	for ; r != nil; r = r.parent {
		var stated []*value
		for _, v := range r.values {
			if lex.IsCurrency(v.text) {
				stated = append(stated, v)
			}
		}
		if len(stated) == 1 && hint.Any(hint.Currency, stated[0].field.words) {
			return stated[0]
		} else if len(stated) > 0 {
			return nil
		}
	}
	return nil
}

// hasOwnCurrency finds "€91" and fare_eur.
func (v *value) hasOwnCurrency() bool {
	return v.term.currency != "" || slices.ContainsFunc(v.field.words, func(word string) bool { return lex.IsCurrency(word) || lex.IsCurrency(strings.ToUpper(word)) })
}

// otherCurrency reports a currency that the data states, where none of the amounts that it covers is shown in it.
func (e *examination) otherCurrency(report func(*value, Finding)) {
	stated := map[*record]*value{}
	right, wrong := map[*value]bool{}, map[*value][]stretch{}
	for _, v := range e.data.values {
		at := e.chosen[v].at
		if at == nil || at.currency == "" || e.cellOf[at.from] != e.cellOf[at.to-1] || v.hasOwnCurrency() {
			continue
		}
		if _, known := stated[v.record]; !known {
			stated[v.record] = statedCurrency(v.record)
		}
		if currency := stated[v.record]; currency != nil && (!lex.IsCurrency(at.currency) || lex.SameCurrency(strings.ToLower(currency.text), at.currency)) {
			right[currency] = true
		} else if currency != nil {
			wrong[currency] = append(wrong[currency], at.stretch)
		}
	}
	for currency, places := range wrong {
		if !right[currency] {
			report(currency, e.finding("fidelity/missing", fmt.Sprintf("expected amounts in %s, found %s", currency.text, show(e.quote(places[0]))), places...))
		}
	}
}
