package account

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// What speaks for and against a row being made up.
var (
	filledPlace   = source{"it fills a place of the pattern", 3}
	emptyPlace    = source{"it leaves a place empty that every record fills", -6}
	usualPlace    = source{"it leaves a place empty that most records fill", -2}
	novelContent  = source{"what it has there is not in the data", 3}
	amidRecords   = source{"it stands between records", 3}
	takesAPlace   = source{"its list lacks just one item of the data", 3}
	setAlike      = source{"it is styled like them", 1}
	setApart      = source{"it is styled differently", -4}
	sumsUp        = source{"one of its figures is the total of the others", -12}
	fromOtherData = source{"it shows a value from elsewhere in the data", -12}
	callsToAction = source{"it has a button, and no record has one", -12}
	belowSum      = source{"it is in a footer, or below a sum", -10}
	onlyZeros     = source{"its figures are zeros, as for a day without records", -10}
	namedAsSum    = source{"its name suggests a total", -6}
	endsTheList   = source{"it comes first or last, as a total does", -6}
	inDrawing     = source{"it is in a drawing, whose labels claims judges", -6}
	hasKeyWord    = source{"its name has a word of the keys", -2}
	namedAsKey    = source{"its name is a key of the data", -6}
	hasSumWord    = source{"its name has a word for a sum", -1.5}
)

// maxPatternBits is the most that the places of a row add up to, since a template fills them all alike.
const maxPatternBits = 18

// findStrangers marks the rows that show no record, and reports those that are set as if they did.
func (a *audit) findStrangers(s *series) {
	for _, r := range s.rows {
		r.stranger = r.record == nil || r.repeat || a.weaklyMatched(s, r)
	}
	s.shown = filter(s.shown, func(r *row) bool { return !r.stranger })
	s.byRecord = nil
	s.markRegular()
	regular := filter(s.columns, func(c *column) bool { return c.regular && !c.heads() })
	if len(s.shown) < minRepeats || len(regular) == 0 {
		return
	}
	afterSum := map[*group]bool{}
	var invented [][]Span
	rows := map[Span]*row{}
	for i, r := range s.rows {
		if !r.stranger || r.section {
			continue
		}
		w, places := a.weighStranger(s, r, first(regular, maxColumnsTried))
		between := func(rows []*row) bool {
			return slices.ContainsFunc(rows, func(other *row) bool { return !other.stranger && other.group == r.group })
		}
		inside := between(s.rows[max(i-smallRowSample, 0):i]) && between(first(s.rows[i+1:], smallRowSample))
		w.addIf(inside, amidRecords)
		w.addIf(!inside && slices.Contains(w, namedAsSum), endsTheList)
		if inside && !slices.Contains(w, hasSumWord) { // a sum stands at an end, or says what it is
			w = filter(w, func(s source) bool { return s != sumsUp })
		}
		if lacking := s.oneShort(r.group); s.collection.plain && lacking != nil && len(places) > 0 {
			w, a.replaced[places[0]] = append(w, takesAPlace), lacking.values[0]
		}
		w.addIf(afterSum[r.group] && !inside || a.closest(r.roots[0], "tfoot") >= 0, belowSum)
		r.judged = !slices.Contains(w, emptyPlace) && len(regular) >= minColumns
		afterSum[r.group] = afterSum[r.group] || slices.ContainsFunc(w, func(s source) bool { return s == sumsUp || s == namedAsSum })
		a.remarkOn(s.collection.pattern, "the row %s shows no record:%s", a.quote(r.span()), w)
		if w.total() >= strong && len(places) > 0 {
			invented, rows[places[0]] = append(invented, places), r
		}
	}
	// Where the strangers outnumber the records, and some of those are not found, it is we who have misread the rows.
	if len(invented) > maxFewInvented && !nearlyAll(len(s.shown), len(s.shown)+len(invented)) && len(s.shown) < len(s.collection.records) {
		return
	}
	for _, places := range invented {
		if v := a.replaced[places[0]]; v != nil {
			a.report(v, ruleMissing, fmt.Sprintf("expected %s in %s, found %s", show(v.text), strings.TrimSuffix(v.field.pattern, "[]"), a.quote(places[0])), places...)
			continue
		}
		a.reportList(s.collection, Invented, fmt.Sprintf("%s is shown like a record of %s, but is not in the data", a.quote(places[0]), s.collection.pattern), places...)
		a.findings[len(a.findings)-1].row = rows[places[0]]
	}
}

// oneShort returns the one item that a group lacks of a list, if it has all the others.
func (s *series) oneShort(g *group) *record {
	shown, parent := map[*record]bool{}, (*record)(nil)
	for _, r := range filter(g.rows, func(r *row) bool { return !r.stranger }) {
		shown[r.record], parent = true, r.record.parent
	}
	if parent == nil {
		return nil
	}
	lacking := filter(parent.children, func(r *record) bool { return r.collection == s.collection && !shown[r] && len(r.values) > 0 })
	if len(lacking) != 1 {
		return nil
	}
	return lacking[0]
}

// weaklyMatched reports whether a row has too little of its record, or too much else, to be taken for it.
func (a *audit) weaklyMatched(s *series, r *row) bool {
	bits, agreeing, unique := 0.0, 0, 0
	for _, c := range s.columns {
		if m, ok := c.agreeing[r]; ok && m.From >= r.spans[0].From {
			bits, agreeing = bits+m.bits, agreeing+1
			unique += oneIf(m.value.field.holders[m.value.text] == 1 && m.bits >= telling)
		}
	}
	doubts := map[int]bool{}
	for _, d := range r.dissents {
		if d.filled && a.partnerOf(d, nil) == nil && d.column.regular {
			doubts[d.found.From] = true
		}
	}
	needed := modest
	if len(doubts) > 0 {
		needed = telling
	}
	headed := slices.ContainsFunc(r.heads, func(head Span) bool { return r.claims[head.From] != nil })
	tooLittle := bits < needed && !headed
	tooMuchElse := len(doubts) >= minDisagreements && len(doubts) > unique && !nearlyAll(agreeing+1, agreeing+len(doubts))
	return tooLittle || tooMuchElse
}

// weighStranger looks at what a row has at the places of the columns. It returns those places, a text first.
func (a *audit) weighStranger(s *series, r *row, columns []*column) (w weighing, places []Span) {
	r.claims = map[int]*column{}
	numbers, zeros, novelties, name := 0, 0, 0, Span{}
	// Figures go first, since a text runs on until it meets one.
	for _, c := range slices.Concat(filter(columns, func(c *column) bool { return c.kind != textKind }), filter(columns, func(c *column) bool { return c.kind == textKind })) {
		found, ok := a.occupantOf(r, c, c.kind)
		if c.form == link {
			continue
		}
		if !ok {
			w.addIf(len(c.agreeing) >= len(s.shown), emptyPlace)
			w.addIf(len(c.agreeing) < len(s.shown), usualPlace)
			continue
		}
		for token := found.From; token < found.To; token++ {
			r.claims[token] = c
		}
		w = append(w, filledPlace)
		novel := a.weighContent(&w, s, c, found) && (a.claimed[found.From] == nil || a.claimed[found.From] == s)
		w.addIf(novel, novelContent)
		novelties += oneIf(novel)
		places = append(places, found.Span)
		if found.figure == nil && novel && (name.size() == 0 || found.From < name.From) {
			name = found.Span
		}
		numbers, zeros = numbers+oneIf(c.kind == numberKind), zeros+oneIf(c.kind == numberKind && found.figure.amount == 0)
	}
	w.add("neighbouring places repeat the same evidence", min(maxPatternBits-w.total(), 0))
	isButton := func(r *row) bool {
		return slices.ContainsFunc(r.spans, func(cell Span) bool { return a.closest(a.CellOf[cell.From], "button") >= r.roots[0] })
	}
	w.addIf(isButton(r) && !slices.ContainsFunc(first(s.shown, smallRowSample), isButton), callsToAction)
	w.addIf(a.showsOthers(s, r), fromOtherData)
	w.addIf(a.isDrawn(a.CellOf[r.spans[0].From]), inDrawing)
	w.addIf(numbers > 0 && zeros == numbers, onlyZeros)
	alike := slices.ContainsFunc(first(s.shown, largeRowSample), func(other *row) bool { return a.Runs[other.spans[0].From].Look == a.Runs[r.spans[0].From].Look })
	for kind := range a.profileOf(r) {
		alike = alike && slices.ContainsFunc(first(s.shown, smallRowSample), func(other *row) bool { return a.profileOf(other)[kind] })
	}
	w.addIf(alike, setAlike)
	w.addIf(!alike, setApart)
	// A row with a name that the data has, and a single figure that it does not, may be one that we failed to match.
	named := name.size() == 0 && slices.ContainsFunc(columns, func(c *column) bool { return c.kind == textKind && c.field.values[0].namesRecord() })
	if novelties <= oneIf(named) || len(columns) == 1 && !a.tellsAlone(s, r, columns[0]) {
		return w, nil
	}
	slices.SortStableFunc(places, func(p, q Span) int { return oneIf(q == name) - oneIf(p == name) })
	return w, places
}

// tellsAlone reports whether one column is enough to call a row made up. A list of names is, and so is a
// plain list that lacks just one item. Scales and calendars fill in their own.
func (a *audit) tellsAlone(s *series, r *row, c *column) bool {
	switch {
	case c.kind != textKind && (!s.collection.plain || s.oneShort(r.group) == nil):
		return false
	case c.field.categorical() && !s.collection.plain:
		return false
	}
	return !c.field.values[0].code && !a.isDrawn(r.roots[0])
}

// showsOthers reports whether a row has texts of several records of another list, as a row of a comparison does.
func (a *audit) showsOthers(s *series, r *row) bool {
	others := map[*record]bool{}
	for _, cell := range r.spans {
		for _, at := range a.anchorsIn(cell) {
			if v := at.term.values[0]; at.Span == a.trimmed(cell) && v.record.within(s.collection) == nil && s.collection.parent == v.field.collection && v.record != a.top {
				others[v.record] = true
			}
		}
	}
	return len(others) >= minComparedRecords
}

// maxKeyLikeWords is the length of the longest name in which one word of the keys means something.
const maxKeyLikeWords = 4

// weighContent adds what explains the content of a place, and reports whether it is news to the data.
func (a *audit) weighContent(w *weighing, s *series, c *column, found occupant) (novel bool) {
	var known []*value
	a.mentions(a.everything(), found.Span, func(m mention) {
		inForm := m.kind() == c.kind && (m.form.family() == c.form || m.form.cost == 0)
		if inForm && most(m.size(), found.size()) && (!m.rounded || m.bits > veryStrong) {
			known = append(known, m.value)
		}
	})
	elsewhere := func(v *value) bool { return v.record.within(s.collection) == nil && v.field != c.field }
	foreign := found.bits(a) >= telling && len(known) > 0 && every(known, elsewhere)
	distinctive := c.kind != dateKind && !c.field.categorical() && (c.kind == textKind || found.bits(a) >= minForeignBits)
	w.addIf(foreign && distinctive, fromOtherData)
	if found.figure != nil {
		totals := derivation{amounts: a.totalsOf(s, c.field), usual: columnTotalBonus}
		summed := totals.explains(filter(a.guessesOf(found.figure), func(g guess) bool { return g.form == c.form }), a.usedForms)
		for _, d := range a.derivations() {
			if d.sums && d.usual > 0 {
				summed = max(summed, d.explains(a.guessesOf(found.figure), a.usedForms))
			}
		}
		w.addIf(c.kind == numberKind && summed >= strong && !slices.ContainsFunc(known, func(v *value) bool { return v.field == c.field }), sumsUp)
		return len(known) == 0 && found.figure.bits >= telling
	}
	said := words(a.in(found.Span))
	summing := countOf(said, func(word string) bool { return hint.Is(hint.Sum, word) || hint.Is(hint.Rest, word) })
	w.addIf(summing > 0 && summing == len(said) || summing > 0 && len(within(a.figures.plain, found.Span)) > 0, namedAsSum)
	w.addIf(summing > 0, hasSumWord)
	w.addIf(len(known) == 0 && len(said) > 0 && every(said, a.isKeyWord), namedAsKey)
	w.addIf(len(known) == 0 && len(said) <= maxKeyLikeWords && slices.ContainsFunc(said, a.isKeyWord), hasKeyWord)
	return len(known) == 0
}
