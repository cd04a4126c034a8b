package fidelity

import "slices"

// shownByStructure reports whether a page may give a value by where it puts its record, so that the
// layout cannot be held against it. That is so for a reference to another record, such as a manager
// in a tree, unless the other records print theirs. It is also so where two fields are never with
// their records: a page is hardly that wrong, and more likely read the wrong way, as a route is
// that prints each stop once for two legs.
func (l *layout) shownByStructure(home *instance, v *value) bool {
	if v.field == l.key {
		return false
	}
	h := l.habitOf(home, v.field)
	references := func(w *value) bool { return w.term.kind == textKind && l.names[w.term] }
	printed := h.settled && clearMajority(h.votes[h.slot], h.expected)
	const sample = 20 // values of the field
	if references(v) && !printed && !slices.ContainsFunc(upTo(v.field.values, sample), func(w *value) bool { return !references(w) }) {
		return true
	}
	never := func(f *field) bool {
		h := l.habitOf(home, f)
		return h.expected >= surePattern && h.right == 0 && most(h.inline, h.expected)
	}
	return never(v.field) && slices.ContainsFunc(l.collection.fields, func(f *field) bool {
		return f != v.field && never(f) && (f.values[0].term.kind != v.term.kind || l.names[f.values[0].term])
	})
}

// namesOf returns the texts that tell the records of a collection apart, in any of its fields.
func namesOf(c *collection) map[*term]bool {
	names := map[*term]bool{}
	for _, f := range c.fields {
		distinct := map[*term]bool{}
		for _, v := range f.values {
			distinct[v.term] = true
		}
		for t := range distinct {
			names[t] = names[t] || len(distinct) == len(c.records) && len(t.fields) > 1
		}
	}
	return names
}

// ditto returns where the record before shows a value, if the page leaves out every value of the
// field that would repeat the one above, as a chat does with its authors. One such gap alone is a loss.
func (l *layout) ditto(v *value) *occurrence {
	if l.key == nil || v.field == l.key || v.field.many {
		return nil
	}
	if _, done := l.dittos[v.field]; !done {
		l.dittos[v.field] = l.findDittos(v.field)
	}
	return l.dittos[v.field][v]
}

func (l *layout) findDittos(f *field) map[*value]*occurrence {
	dittos, values := map[*value]*occurrence{}, map[*record]*value{}
	for _, v := range f.values {
		values[v.record] = v
	}
	var above *occurrence
	for _, in := range l.instances {
		if in.record == nil || l.home(in.record) != in {
			continue
		}
		v := values[in.record]
		if v == nil {
			above = nil
			continue
		}
		own := slices.DeleteFunc(slices.Clone(l.linksOf(in, v)), func(k link) bool { return k.way != inRegion && k.way != inRow || k.shared })
		switch repeats := above != nil && above.term == v.term; {
		case repeats && len(own) > 0:
			return nil
		case repeats && !slices.ContainsFunc(in.linksIn(f), func(k link) bool { return k.way == inRegion && k.at.term.telling() }):
			dittos[v] = above
		case len(own) > 0:
			above = own[0].at
		default:
			above = nil
		}
	}
	if len(dittos) < leastPattern {
		return nil
	}
	return dittos
}
