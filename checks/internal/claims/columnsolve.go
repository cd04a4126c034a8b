package claims

import (
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/results"
)

// columnDepth is how much deeper the search goes for several figures than for one.
const columnDepth = 4.0

// maxColumns bounds those of a page that a formula is sought for.
const maxColumns = 120

// solveColumns finds the formulas that columns share.
func (j *judge) solveColumns(columns []*column, depth float64) {
	asked := 0
	for _, col := range columns {
		taken := countOf(col.claims, func(c *claim) bool { return c.column != nil || c.Sure || c.source == results.Furniture })
		mostlyTaken := taken*2 > len(col.claims)
		shortAndSettled := !col.open() && len(col.claims) < minPatternFigures
		if col.match != nil || asked >= maxColumns || mostlyTaken || shortAndSettled {
			continue
		}
		if col.common == nil {
			j.findKeys(col)
		}
		operands := j.columnOperands(col)
		if len(col.keys) == 0 && len(operands) == 0 {
			continue
		}
		asked++
		q := derive.Question{Dress: col.claims[0].dress, Measures: col.claims[0].measures, Cues: col.common.cues(), Keys: col.keys, Operands: operands, Slack: -plainly, Depth: depth + columnDepth}
		list := operandList{wanted: q.Dress}
		j.addCommon(&list)
		q.Operands = append(q.Operands, list.operands...)
		for _, c := range col.claims {
			if c.target.Ranges == nil {
				c.target = j.targetOf(c)
			}
			q.Targets, q.Dress = append(q.Targets, c.target), max(q.Dress, c.dress)
		}
		discount(q.Targets)
		answer := j.solver.Solve(q)
		if hasWrongSign(answer) {
			answer.Best = answer.Flipped
		}
		j.establish(col, answer.Best)
	}
}

// maxMemberBits keeps one figure from paying for a formula that is made to fit it, as a wrong one would need.
const maxMemberBits = 6.5

// sharedSizeBits is the part of sizeBits that the first figure of a column gives away for the others.
const sharedSizeBits = sizeBits / 2

// discount takes from targets the bits that the others give away: their size, and any value that is there twice.
func discount(targets []derive.Target) {
	low, high, seen := math.Inf(1), 0.0, map[float64]bool{}
	for _, t := range targets {
		low, high = min(low, t.Ranges[0].Low), max(high, t.Ranges[0].High)
	}
	for i := range targets {
		r := targets[i].Ranges[0]
		if i > 0 {
			targets[i].Bits = min(targets[i].Bits-sharedSizeBits, 1+math.Log2((high-low)/(r.High-r.Low)))
		}
		if len(targets) > 1 {
			targets[i].Bits = min(targets[i].Bits, maxMemberBits)
		}
		if seen[r.Low] {
			targets[i].Bits = min(targets[i].Bits, 1)
		}
		seen[r.Low] = true
	}
}

// What a column's formula needs.
const (
	// minAgreeing is the least number of figures that follow it.
	minAgreeing = 2
	// minPatternFigures is the least number that make a pattern.
	minPatternFigures = 3
	// dissentBits is the further support that it needs if some do not follow it.
	dissentBits = 3.0
)

// establish accepts a formula for a column, if most of it agrees.
func (j *judge) establish(col *column, m *derive.Match) {
	if m == nil {
		return
	}
	agreeing := countOf(m.Agrees, func(agrees bool) bool { return agrees })
	withResult := countOf(m.Values, func(value float64) bool { return !math.IsNaN(value) })
	if agreeing < minAgreeing || !most(agreeing, withResult) || m.Support < plainly+bitsIf(agreeing < withResult, dissentBits) {
		return
	}
	col.match = m
	if m.IsUnscaled() && col.open() {
		j.add(Wrong, j.contradiction(col.claims[0], m.InCents(), 0)+", since it counts in cents", m.Field(), col.claims...)
		return
	}
	j.solver.Learn(m, col.common.ownWords())
	flipped := col.wrongSigns()
	for i, c := range col.claims {
		c.deferred = false
		if m.Agrees[i] && !c.Sure && c.column == nil && !slices.Contains(flipped, c) {
			c.column = col
			j.accept(c, m, i)
		} else if !math.IsNaN(m.Values[i]) && c.column == nil && !c.Sure && j.dissents(col, i, agreeing) {
			c.closed, c.operand, c.match, c.source = true, nil, nil, ""
			j.solved = slices.DeleteFunc(j.solved, func(other *claim) bool { return other == c })
			j.dissenters = append(j.dissenters, dissenter{col, i})
		}
	}
}

// wrongSigns returns the figures that point the other way than their results, where the rest point with theirs.
func (col *column) wrongSigns() []*claim {
	var with, against []*claim
	for i, c := range col.claims {
		switch way := float64(c.target.Sign) * col.match.Values[i]; {
		case !col.match.Agrees[i] || c.Numbers[0].Amount == 0:
		case way > 0:
			with = append(with, c)
		case way < 0:
			against = append(against, c)
		}
	}
	if !col.match.Directed() && len(against) > len(with) {
		with, against = against, with
	}
	if !col.match.Directed() && (len(with) < minAgreeing || len(with) == len(against)) {
		return nil
	}
	return against
}

// dissenter is a figure that departs from its column's formula.
type dissenter struct {
	*column
	index int
}

// surely is the support at which two figures are a pattern that a third can depart from. A longer pattern needs
// longPatternBits less.
const surely, longPatternBits = 12.0, 3.0

// maxComparedLabels bounds the figures of a column whose labels are compared with that of a dissenter.
const maxComparedLabels = 400

// dissents reports whether a figure is held to its column's formula. It is not if its row is of another kind.
func (j *judge) dissents(col *column, i, agreeing int) bool {
	// A plain value is for fidelity to judge.
	if col.match.Support < surely-bitsIf(agreeing > minPatternFigures, longPatternBits) || col.match.IsValue(i) {
		return false
	}
	said := map[string]bool{}
	for n, c := range first(col.claims, maxComparedLabels) {
		for _, word := range j.contextOf(c).ownWords() {
			said[word] = said[word] || col.match.Agrees[n] && n != i
		}
	}
	return col.match.Agrees[i] || !slices.ContainsFunc(j.contextOf(col.claims[i]).ownWords(), func(word string) bool {
		if said[word] {
			return false
		}
		otherWorking := hint.Is(hint.Working, word) && !means(word, hint.Working, "rise", "fall")
		return otherWorking || j.knows(word) && !slices.ContainsFunc(col.common.ownWords(), func(other string) bool { return hint.SameStem(word, other) })
	})
}

// judgeColumns reports the figures that depart from their columns, and marks those of columns with no formula.
func (j *judge) judgeColumns(columns []*column) {
	for _, d := range j.dissenters {
		if c := d.claims[d.index]; c.column == nil {
			j.reportDissent(c, d.match, d.index)
		}
	}
	for _, col := range columns {
		open := filter(col.claims, (*claim).open)
		mostlyOpen := len(open) >= minPatternFigures && most(len(open), len(col.claims))
		if col.match != nil || len(col.keys) == 0 || !mostlyOpen || !j.labelledAlike(open) {
			continue
		}
		for _, c := range open {
			c.strayed, c.peers = true, open
		}
	}
}

// labelledAlike reports whether the first figures of some have the same words around them.
func (j *judge) labelledAlike(claims []*claim) bool {
	label := func(c *claim) string { return strings.Join(j.contextOf(c).ownWords(), " ") }
	sample := first(claims, columnSample)
	return most(countOf(sample, func(c *claim) bool { return label(c) == label(claims[0]) }), len(sample))
}

// columnOperands returns the other columns of the same rows that are accounted for, and their sums.
func (j *judge) columnOperands(col *column) (operands []*derive.Operand) {
	for _, other := range col.others {
		byRow := map[int]*claim{}
		for i, c := range other.claims {
			if c.operand != nil {
				byRow[other.rows[i]] = c
			}
		}
		if other == col || len(byRow)*2 < len(col.rows) {
			continue
		}
		var each derive.Operand
		values, sum := make([]float64, len(col.rows)), 0.0
		for i, row := range col.rows {
			values[i] = math.NaN()
			if byRow[row] != nil {
				each, values[i], sum = *byRow[row].operand, byRow[row].operand.Values[0], sum+byRow[row].operand.Values[0]
			}
		}
		if each.Values == nil {
			continue
		}
		each.Values, each.Cost, each.Again = values, besideCost, nearbyCost
		whole := each
		whole.Values, whole.Cost = []float64{sum}, besideCost+1
		operands = append(operands, &each, &whole)
		// The first row is often the baseline of the others, and so has no figure of its own.
		if base := other.claims[0]; base.operand != nil && !slices.Contains(col.rows, other.rows[0]) {
			baseline := *base.operand
			baseline.Cost, baseline.Again = besideCost+1, math.Inf(1)
			operands = append(operands, &baseline)
		}
	}
	return operands
}
