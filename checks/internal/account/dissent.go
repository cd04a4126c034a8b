package account

import (
	"fmt"
	"slices"
)

// What speaks for and against a row that departs from its column.
var (
	anothersValue = source{"it is the value of another record", 5}
	exchanged     = source{"two records have swapped values", 10}
	rivalFigure   = source{"a different figure of the same kind is in that place", 3}
	eachException = source{"for the rows that break the pattern", -2}
	emptyCell     = source{"its cell in the table is empty", 2}
	onlyAbsent    = source{"a gap can have reasons that the data does not show", -3}
)

// dissent is a row that does not show its record's value where a column has it.
type dissent struct {
	row    *row
	column *column
	value  *value
	// found is what stands there.
	found occupant
	// filled is set if anything does, and displaced if that is the value of another column.
	filled, displaced bool
	// owner is another record's value for the field that explains what was found.
	owner *value
	// excuse says why it is no fault.
	excuse string
}

// dissents checks each row against a column.
func (a *audit) dissents(s *series, c *column) (found []*dissent) {
	for _, r := range s.shown {
		values := a.valuesFor(r, c)
		own, agrees := c.agreeing[r]
		if len(values) == 0 || agrees && c.habit.fit(a.placeOf(r, own.Span, c.kind)) == 1 {
			continue
		}
		unshown := slices.IndexFunc(first(values, maxRecordValues), func(v *value) bool { return !r.shows(v) })
		d := &dissent{row: r, column: c, value: values[max(unshown, 0)]}
		d.found, d.filled = a.occupantOf(r, c, c.kind)
		if d.filled && c.kind == textKind && a.slid(s, c, d.found.Span) {
			d.found, d.filled = occupant{}, false
		}
		if d.filled {
			if m, ok := a.showsOne(c, values, d.found.Span); ok {
				c.agreeing[r] = m
				continue
			}
		}
		// A text or a long figure is itself wherever it stands. A small number is only so by its place.
		if agrees && !a.fitsBetter(d, own) {
			continue
		}
		delete(c.agreeing, r)
		d.displaced = d.filled && r.claims[d.found.From] != nil && r.claims[d.found.From] != c
		if d.filled {
			d.owner = a.ownerOf(s, d)
		}
		found = append(found, d)
	}
	return found
}

// fitsBetter reports whether what a dissent found has more claim to the place than the row's own mention.
func (a *audit) fitsBetter(d *dissent, own mention) bool {
	r, c := d.row, d.column
	if !d.filled || c.kind == textKind && r.claims[d.found.From] == nil {
		return false
	}
	return d.found.fit > c.habit.fit(a.placeOf(r, own.Span, c.kind))
}

// slid reports whether a text is one that agreeing rows have too, beside the column: a label, or what
// has moved up into an empty place.
func (a *audit) slid(s *series, c *column, text Span) bool {
	usual := a.templateOf(s)
	if every(parts(a.in(text)), func(part string) bool { return usual[part] }) {
		return true
	}
	if c.beside == nil {
		c.beside = map[string]bool{}
		for _, r := range first(filter(s.shown, func(r *row) bool { return c.agreeing[r].value != nil }), largeRowSample) {
			for _, left := range a.leftovers(r) {
				c.beside[a.in(left).Spelling()] = true
			}
		}
	}
	return c.beside[a.in(text).Spelling()]
}

// showsOne returns the mention that a span is of one of some values, in a column's form.
func (a *audit) showsOne(c *column, values []*value, s Span) (mention, bool) {
	reach := s
	if c.kind == textKind { // whether a text is cut or changed shows only in its whole cell
		reach = a.cellAround(s.From)
	}
	for _, v := range first(values, maxNested) {
		for _, m := range a.mentionsOf(v, reach) {
			if m.overlaps(s) && m.form.family() == c.form && m.kind() == c.kind && a.readsWhole(m, s) {
				return m, true
			}
		}
	}
	return mention{}, false
}

// readsWhole reports whether a mention at a span is more than a piece of a longer figure.
func (a *audit) readsWhole(m mention, s Span) bool {
	if m.figure == nil {
		return true
	}
	return a.isWhole(m.figure) || m.figure.loose && m.Span == s || m.figure.quantities != nil
}

// ownerOf returns the value of another record that a dissenting row shows, one of the series first.
func (a *audit) ownerOf(s *series, d *dissent) (owner *value) {
	if a.fieldScopes[d.column.field] == nil {
		a.fieldScopes[d.column.field] = newScope(d.column.field.values)
	}
	best := -1
	a.mentions(a.fieldScopes[d.column.field], d.found.Span, func(m mention) {
		if m.form != d.column.form || m.kind() != d.column.kind || m.kind() == textKind && !most(m.size(), d.found.size()) {
			return
		}
		r := s.rowOf(m.value)
		_, agrees := d.column.agreeing[r]
		if rank := oneIf(r != nil) + oneIf(r != nil && !agrees); rank > best {
			best, owner = rank, m.value
		}
	})
	return owner
}

// judge reports the rows of a series that break its pattern.
func (a *audit) judge(s *series) {
	byColumn := map[*column][]*dissent{}
	for _, c := range s.columns {
		byColumn[c] = a.dissents(s, c)
		for _, d := range byColumn[c] {
			d.row.dissents = append(d.row.dissents, d)
		}
	}
	s.markRegular()
	a.findStrangers(s)
	for _, c := range s.columns {
		dissents := filter(byColumn[c], func(d *dissent) bool { return !d.row.stranger })
		for _, d := range dissents {
			d.excuse = a.excuse(s, d, dissents)
		}
		if i := slices.IndexFunc(s.shown, func(r *row) bool { return c.agreeing[r].value != nil }); i >= 0 {
			m := c.agreeing[s.shown[i]]
			a.remark(m.value, "%d of %d rows show this field at one place as %s, such as %s (%.0f bits)", len(c.agreeing), len(s.shown), c.form, a.quote(m.Span), c.support)
		}
		a.accuse(s, c, dissents)
		a.checkSigns(c, s)
		a.checkMinorUnits(c, s)
		a.checkOddCurrency(c, s)
	}
	a.checkExchanges(s)
	a.checkColumnLabels(s)
	a.checkWordings(s)
}

// accuse weighs the dissents of one column that have no excuse.
func (a *audit) accuse(s *series, c *column, dissents []*dissent) {
	open := filter(dissents, func(d *dissent) bool { return d.excuse == "" })
	paired := countOf(first(open, maxSuspects), func(d *dissent) bool { return a.partnerOf(d, open) != nil })
	gaps := countOf(dissents, func(d *dissent) bool {
		return !d.filled && !slices.Contains([]string{blankValue, inItsWords, elsewhereInRow}, d.excuse)
	})
	for _, d := range dissents {
		if d.excuse != "" {
			a.remark(d.value, "it is not where the other rows have it, which is allowed: %s", d.excuse)
			continue
		}
		partner := a.partnerOf(d, open)
		w := weighing{{fmt.Sprintf("%d of %d rows show the field there as %s", len(c.agreeing), len(c.agreeing)+len(dissents), c.form), c.support}}
		w.add("some field could line up by chance", -half(choiceBits(len(s.collection.fields))))
		w.add(eachException.name, eachException.bits*float64(len(open)))
		w.addIf(!d.filled && tableColumn(c.habit) == "", onlyAbsent)
		w.addIf(!d.filled && tableColumn(c.habit) != "" && len(a.cellsLike(d.row, place{exactPath: c.habit[exactPath]})) == 0, emptyCell)
		w.addIf(d.found.figure != nil && d.found.fit == 1, rivalFigure)
		w.addIf(d.owner != nil && (c.kind == textKind || d.found.bits(a) >= telling), anothersValue)
		w.addIf(partner != nil, exchanged)
		// A pattern with many exceptions is more likely one that we have misread.
		held := nearlyAll(len(c.agreeing)+paired+1, len(c.agreeing)+len(open)+1)
		if !d.filled {
			held = held && len(c.agreeing) >= min(minRepeats, len(s.shown)-1) && gaps <= 1+len(c.agreeing)/maxGapsPer && !c.heads()
		}
		// A sentence is free to put things otherwise than the one before.
		if a.Blocks[d.row.group.block].Tag == "" && (!d.filled || c.kind == textKind && d.owner == nil) {
			held = held && !d.filled && countOf(s.columns, func(c *column) bool { return c.regular }) >= minSentenceColumns
		}
		// The labels of a chart line up by chance with its scale, unless there are as many as at the other marks.
		if a.isDrawn(d.row.roots[0]) {
			held = held && d.filled && a.isTypical(s, d.row)
		}
		a.remark(d.value, "it is not where the other rows have it:%s", w)
		if held && w.total() >= strong {
			a.reportDissent(d, partner)
		}
	}
}

// maxGapsPer is the number of agreeing rows for which one more gap still counts as a loss, and not as a choice.
const maxGapsPer = 8

func (o occupant) bits(a *audit) float64 {
	if o.figure != nil {
		return o.figure.bits
	}
	return textBits(a.in(o.Span))
}

// partnerOf returns the dissent of the same column, or of the same row, that shows this one's value and whose value it shows.
func (a *audit) partnerOf(d *dissent, others []*dissent) *dissent {
	// A value that has moved together with its label is in its place.
	if !d.filled || d.displaced && d.column.habit[label] != "" && d.found.fit < 1 {
		return nil
	}
	for _, other := range slices.Concat(first(others, maxPartners), first(d.row.dissents, maxPartners)) {
		elsewhere := other != d && other.filled && other.found.Span != d.found.Span
		if elsewhere && a.explainsFound(other, d) && a.explainsFound(d, other) {
			return other
		}
	}
	return nil
}

// explainsFound reports whether the value of one dissent is what another has found.
func (a *audit) explainsFound(d, other *dissent) bool {
	return slices.ContainsFunc(a.valuesFor(d.row, d.column), func(v *value) bool {
		return slices.ContainsFunc(a.mentionsOf(v, other.found.Span), func(m mention) bool { return m.form == d.column.form || m.form == other.column.form })
	})
}

func (a *audit) reportDissent(d, partner *dissent) {
	v, r, name := d.value, d.row, a.nameOf(d.row.record)
	switch {
	case !d.filled:
		a.reportAbsence(v, fmt.Sprintf("%s is not shown%s, though the other records show their %s", show(v.text), forRecord(name, v), fieldName(v)), r.span())
	case partner != nil && partner.row == r:
		a.report(v, Misplaced, fmt.Sprintf("%s is shown as %s, but is %s of %s", show(v.text), fieldName(partner.value), fieldName(v), name), partner.found.Span)
	case d.inHeading():
		a.report(v, Misplaced, fmt.Sprintf("%s is shown under %s, but its %s is %s", name, a.quote(d.found.Span), fieldName(v), show(v.text)), r.span())
	case partner != nil:
		a.report(v, Misplaced, a.shownWith(v, partner.row.record, r.record), partner.found.Span, d.found.Span)
	default:
		a.report(v, ruleMissing, fmt.Sprintf("expected %s%s, found %s", expected(v, d.column.form), forRecord(name, v), a.quote(d.found.Span)), d.found.Span)
	}
}

// isTypical reports whether a row has as many cells as most, and a name or a moment where they have theirs.
func (a *audit) isTypical(s *series, r *row) bool {
	return most(countOf(s.shown, func(other *row) bool { return len(other.spans) == len(r.spans) }), len(s.shown)) &&
		slices.ContainsFunc(s.columns, func(c *column) bool { return c.kind != numberKind && c.agreeing[r].value != nil })
}
