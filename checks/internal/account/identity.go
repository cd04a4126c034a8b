package account

import "slices"

// identified reports whether a row shows enough, beside one column, to be one record's and no other's.
func (a *audit) identified(r *row, except *column) bool {
	clues, bits := 0, 0.0
	for _, c := range r.series.columns {
		if m, ok := c.agreeing[r]; ok && c != except && most(len(c.agreeing)-1, len(r.series.shown)-1) {
			clues, bits = clues+1, bits+min(m.bits, m.value.field.rarity(m.value))
		}
	}
	return a.named(r, except) || clues >= minClues && bits+faint >= choiceBits(len(r.series.collection.records))
}

// named reports whether a row shows, beside one column, a value that only its record has.
func (a *audit) named(r *row, except *column) bool {
	return slices.ContainsFunc(r.series.columns, func(c *column) bool {
		m, ok := c.agreeing[r]
		if !ok || c == except {
			return false
		}
		return a.singlesOut(m) && (m.kind() != numberKind || m.bits >= telling)
	})
}

// singlesOut reports whether no other record has what a mention shows.
func (a *audit) singlesOut(m mention) bool {
	v := m.value
	if m.kind() == textKind {
		return m.bits >= minNameBits && v.field.holders[v.text] == 1 && every(first(a.index.termsOf[v][0].values, maxHits), func(other *value) bool {
			return other.record == v.record || other.record == a.top || v.record.parent == a.top
		})
	}
	return v.field.holders[v.text] == 1
}

func (a *audit) isName(m mention) bool { return m.kind() != numberKind && a.singlesOut(m) }
