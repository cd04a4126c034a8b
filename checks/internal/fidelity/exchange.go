package fidelity

import "slices"

// exchanges finds the values of a collection that have changed places within their record. Slots are
// measured from the key, so a key that has itself moved is looked for from another.
func (j *verdicts) exchanges(c *collection) []exchange {
	l := j.layouts[c]
	found := l.exchanges()
	if len(found) > 0 || !slices.ContainsFunc(l.instances, func(in *instance) bool { return in.record != nil && l.displaced(in, nil) }) {
		return found
	}
	others := slices.DeleteFunc(j.keyFields(c), func(f *field) bool { return f == l.key })
	for _, key := range upTo(others, maxKeys-1) {
		found = append(found, j.newLayout(c, key, j.layouts[c.parent]).exchanges()...)
	}
	return slices.DeleteFunc(found, func(x exchange) bool { return x.value.field != l.key && x.with.field != l.key })
}

type fieldPair struct{ shown, as *field }

func (l *layout) exchanges() (found []exchange) {
	var homes []*instance
	for _, in := range l.instances {
		if in.record != nil && l.home(in.record) == in {
			homes = append(homes, in)
			found = append(found, l.exchangedBySlot(in)...)
		}
	}
	// Slots cannot tell when all records have two fields exchanged, or when there are too few to
	// agree. Labels can, and those of the first records speak for the rest.
	const sample, maxAsked = 3, 100
	everywhere := map[fieldPair]int{}
	asked := 0
	for n, in := range homes {
		asked += count(n >= sample && l.irregular(in))
		if n >= sample && (asked > maxAsked || !l.irregular(in)) {
			continue
		}
		for _, e := range l.exchangedByLabel(in.record.values, func(v *value) (places []*occurrence) {
			for _, k := range l.linksOf(in, v) {
				places = append(places, k.at)
			}
			return places
		}) {
			found = append(found, e)
			everywhere[fieldPair{e.value.field, e.with.field}] += count(n < sample)
		}
	}
	if len(everywhere) == 0 {
		return found
	}
	for _, in := range homes[min(len(homes), sample):] {
		for _, v := range in.record.values {
			for _, w := range in.record.values {
				if everywhere[fieldPair{v.field, w.field}] >= leastPattern && v.term != w.term && l.inOwnSlot(in, v) {
					found = append(found, exchange{v, w, l.linkAt(in, v, l.habitOf(in, v.field).slot)})
				}
			}
		}
	}
	return found
}

// irregular reports whether an instance has a value that its slots do not vouch for.
func (l *layout) irregular(in *instance) bool {
	return slices.ContainsFunc(in.record.values, func(v *value) bool {
		return !v.field.many && len(l.linksOf(in, v)) > 0 && (!l.habitOf(in, v.field).settled || !l.inOwnSlot(in, v))
	})
}

// exchangedBySlot finds pairs of values that each stand where the other records have the other.
func (l *layout) exchangedBySlot(in *instance) (found []exchange) {
	for _, v := range in.astray {
		for _, w := range in.astray {
			if v == w || v.optional {
				continue
			}
			at := l.linkAt(in, v, l.habitOf(in, w.field).slot)
			if at == nil { // text and a figure are counted differently within a cell
				at = l.inCellOf(in, v, w)
			}
			back := l.linkAt(in, w, l.habitOf(in, v.field).slot) != nil || l.inCellOf(in, w, v) != nil
			if at != nil && back && !l.labelledAsUsual(in, v, w, at) {
				found = append(found, exchange{v, w, at})
			}
		}
	}
	return found
}

// inCellOf returns where a value is all that the cell of another field holds.
func (l *layout) inCellOf(in *instance, v, other *value) *occurrence {
	cell := l.cellAt(l.cellOf[in.mark.from], l.habitOf(in, other.field).slot)
	for _, k := range l.linksOf(in, v) {
		if l.cellOf[k.at.from] == cell && l.whole(k.at.stretch) {
			return k.at
		}
	}
	return nil
}

// labelledAsUsual reports whether a value has moved together with its label, as when a record
// lists its fields in another order.
func (l *layout) labelledAsUsual(in *instance, v, w *value, at *occurrence) bool {
	label := l.before(at)
	usual := func(f *field) []string {
		for _, other := range l.instances {
			if other == in || other.family != in.family || other.record == nil {
				continue
			}
			if i := slices.IndexFunc(other.record.values, func(u *value) bool { return u.field == f }); i >= 0 {
				if o := l.linkAt(other, other.record.values[i], l.habitOf(in, f).slot); o != nil {
					return l.before(o)
				}
			}
		}
		return nil
	}
	return len(label) > 0 && slices.Equal(label, usual(v.field)) && !slices.Equal(label, usual(w.field))
}
