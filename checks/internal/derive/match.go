package derive

import (
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// Match is a formula that was tried on a question.
type Match struct {
	Form Form
	// Support is the bits by which it beats chance, and Rarity those by which it is less likely than all formulas together.
	Support, Rarity float64
	// Covers has the share of each cue that it accounts for.
	Covers []float64
	// AddsUp is set if its result is what the figures above the target add up to.
	AddsUp bool
	// Values are its results for each target, and Agrees says which targets have theirs.
	Values []float64
	Agrees []bool

	search  *search
	formula formula
	trait   trait
	mask    cueMask
	// cost is with its form. Of the comparable targets that were sampled, agreeing ones came to some bits.
	cost, bits           float64
	agreeing, comparable int
}

// Working says how a match works out one of the targets.
func (m *Match) Working(i int) string { return m.search.describe(&m.formula, i) }

// Operand returns a match's results, to work with.
func (m *Match) Operand(values []float64) Operand {
	t := m.trait
	switch {
	case m.search.Dress == Money:
		t.kind, t.factor = moneyKind, m.Form.Factor
	case m.search.Dress == Percent && !t.isShare():
		t = trait{kind: percentKind, factor: m.Form.Factor / hundred, intensive: true}
	}
	return Operand{Values: values, trait: t}
}

// Path returns that of the value that a target is, if it is just one of the data.
func (m *Match) Path(i int) string {
	x := &m.formula.left
	if m.formula.op != alone || x.operand != nil || x.measure.field == nil || x.aggregate != total {
		return ""
	}
	if set := m.search.records(x, i); set != nil && set.size == 1 && set.before == nil {
		return x.measure.field.Values[set.rows[0]].Path
	}
	return ""
}

// Records returns those that a target is worked out from, if it is from any.
func (m *Match) Records(i int) (Part, bool) {
	x := &m.formula.left
	if x.operand != nil {
		return Part{}, false
	}
	set := m.search.records(x, i)
	name := strings.TrimPrefix(strings.TrimPrefix(m.search.whose(x, "", i), " for "), " where ")
	return Part{Dimension: x.scope.table.itself, Set: set, Name: name}, set != nil && set.before == nil && set.size > 0
}

// IsTotal reports whether a match is the plain sum over a whole list.
func (m *Match) IsTotal() bool {
	x := &m.formula.left
	isSum := m.formula.op == alone && x.operand == nil && x.aggregate == total
	return isSum && x.key == nil && x.common == x.scope.table.all
}

// TimePath returns that of the moment which gives a target its one record, if one does.
func (m *Match) TimePath(i int) string {
	x := &m.formula.left
	if x.key == nil || x.key.sets[i] == nil || x.key.sets[i].size != 1 || x.key.parts[i].Dimension.line == nil {
		return ""
	}
	return x.key.parts[i].Dimension.line.field.Values[x.key.sets[i].rows[0]].Path
}

// IsAnyValue reports whether a target is the value of some record, though nothing names which.
func (m *Match) IsAnyValue() bool {
	x := &m.formula.left
	return x.aggregate == anyOne && x.by == nil && x.measure.field != nil && m.Form.costFor(m.trait, m.search.Dress) == 0
}

// IsValue reports whether a target is just a value of the data.
func (m *Match) IsValue(i int) bool {
	o := m.formula.left.operand
	return m.Path(i) != "" || m.formula.op == alone && o != nil && o.isValue
}

// Field returns the pattern of the first field that a match works with, or that of its list if it combines several.
func (m *Match) Field() string {
	x := &m.formula.left
	if x.operand != nil {
		return ""
	}
	if x.measure.field == nil {
		return x.scope.table.pattern
	}
	return x.measure.field.Pattern
}

// Directed reports whether a match's sign says which way things went.
func (m *Match) Directed() bool { return m.formula.directed }

// FromData reports whether a match sums up records, and does not only work with known numbers.
func (m *Match) FromData() bool { return m.formula.left.operand == nil }

// Leader returns the target that is the extreme which was asked about.
func (m *Match) Leader() int { return m.leader(m.search.wayOf(m)) }

// wayOf returns which extreme of a match's results is asked about.
func (s *search) wayOf(m *Match) int {
	x := m.formula.left.measure
	if x == nil || s.Extreme.InTime == 0 || m.formula.op != alone || m.formula.left.aggregate.directed {
		return s.Extreme.Way
	}
	if x.op == over { // a pace is a time too
		x = x.left
	}
	if t := s.traitOf(x); t.measures() == timeQuantity || x.left == nil && s.isAbout(x.words, "duration") {
		return s.Extreme.InTime
	}
	return s.Extreme.Way
}

// leader returns the target with the least result if way is -1, and else the one with the greatest.
func (m *Match) leader(way int) (leader int) {
	for i, value := range m.Values {
		if way >= 0 && value > m.Values[leader] || way < 0 && value < m.Values[leader] {
			leader = i
		}
	}
	return leader
}

// leads reports whether no result is beyond the first. Among amounts that are all taken off, the greatest is the least.
func (m *Match) leads(way int) bool {
	greatest, least := m.Values[m.leader(1)], m.Values[m.leader(-1)]
	eitherWay := way == 0 || least < 0
	isGreatest := (way > 0 || eitherWay) && near(m.Values[0], greatest)
	isLeast := (way < 0 || eitherWay) && near(m.Values[0], least)
	return isGreatest || isLeast
}

// Rule says how a match works out any of its targets.
func (m *Match) Rule() string { return m.search.describe(&m.formula, -1) }

// isLike reports whether two matches differ only in their fields, in their records, or in how they sum one field up.
func (m *Match) isLike(other *Match) bool {
	a, b := &m.formula, &other.formula
	if !m.FromData() || !other.FromData() {
		return false
	}
	if a.op != b.op || a.left.scope.table != b.left.scope.table || (a.left.measure == ones) != (b.left.measure == ones) {
		return false
	}
	sameWay := a.left.aggregate == b.left.aggregate && a.left.by == b.left.by
	if a.left.measure == b.left.measure {
		return a.left.aggregate == b.left.aggregate || a.left.by == b.left.by
	}
	return sameWay && a.left.measure.op == b.left.measure.op && a.left.measure.op != times
}

// SumsAlike reports whether two matches differ only in how they sum one field up.
func (m *Match) SumsAlike(other *Match) bool {
	a, b := &m.formula, &other.formula
	sameNumbers := a.left.measure == b.left.measure && a.left.common == b.left.common && a.left.by == b.left.by
	return a.op == alone && b.op == alone && sameNumbers
}

// IsUnscaled reports whether a match shows as whole money what its key says is in cents.
func (m *Match) IsUnscaled() bool {
	x := m.formula.left.measure
	isSum := x != nil && x.left == nil && m.formula.op == alone && !m.formula.left.aggregate.ratio
	return isSum && m.search.Dress == Money && m.Form.Factor == 1 && hint.Any(hint.MinorUnits, x.words)
}

// IsOddlyDressed reports whether a match's results are not of a kind that is shown as its targets are.
func (m *Match) IsOddlyDressed() bool {
	return dressCosts[m.search.Dress][m.trait.kind] >= oddDressCost
}

// InCents returns a match that shows its results as hundredths.
func (m *Match) InCents() *Match {
	cents := *m
	cents.Form.Factor = centFactor
	return &cents
}

// CoversAll reports whether the targets of a match have all the records of its list between them.
func (m *Match) CoversAll() bool {
	x, records := &m.formula.left, 0
	if x.key == nil {
		return false
	}
	for _, set := range x.key.sets {
		if set != nil {
			records += set.size
		}
	}
	return records >= x.scope.table.size
}

// Words returns those of the fields that a match sums up.
func (m *Match) Words() (words []string) {
	for _, x := range []*side{&m.formula.left, &m.formula.right} {
		if x.measure != nil {
			words = append(words, x.measure.ownWords()...)
		}
	}
	return words
}
