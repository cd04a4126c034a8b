package derive

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// operation makes one number of two.
type operation uint8

const (
	alone operation = iota
	plus
	minus
	times
	over
	growth   // of the first over the second
	rest     // the share of the first that is left without the second
	partOf   // the share of the first in both
	lessBy   // the first, less a percentage
	moreBy   // the first, plus a percentage
	lessRate // the same two, for a share from 0 to 1
	moreRate
	netOf // the first, without a percentage that it includes
)

const hundred = 100

func (op operation) apply(a, b float64) float64 {
	switch op {
	case plus:
		return a + b
	case minus:
		return a - b
	case times:
		return a * b
	case over:
		return a / b
	case growth:
		return a/b - 1
	case rest:
		return 1 - b/a
	case partOf:
		return a / (a + b)
	case lessBy:
		return a * (1 - b/hundred)
	case moreBy:
		return a * (1 + b/hundred)
	case lessRate:
		return a * (1 - b)
	case moreRate:
		return a * (1 + b)
	case netOf:
		return a / (1 + b/hundred)
	}
	return a
}

func (op operation) phrase(a, b string) string {
	return fmt.Sprintf([...]string{alone: "%[1]s", plus: "%s + %s", minus: "%s − %s", times: "%s × %s", over: "%s ÷ %s",
		growth: "the growth from %[2]s to %[1]s", rest: "1 − %[2]s ÷ %[1]s", partOf: "the share of %[1]s beside %[2]s",
		lessBy: "%s less %s percent", moreBy: "%s plus %s percent", lessRate: "%s × (1 − %s)", moreRate: "%s × (1 + %s)",
		netOf: "%s without the %s percent in it"}[op], a, b)
}

// keying gives each figure of a column its own records.
type keying struct {
	parts []Part
	sets  []*Set
	// isRunning is set if each has the records of all before it too.
	isRunning bool
}

// side is an operand, or a term over some records.
type side struct {
	operand *Operand
	term
	scope *scope
	// key gives each figure's records, if they differ, of which only those in common count.
	key    *keying
	common *Set
	// names say which records those are, besides the key's and the filter's.
	names  []string
	filter *filter
	// isWhole is set for the records that those of another side are part of.
	isWhole bool
}

// formula is one way to work out figures.
type formula struct {
	left, right side
	op          operation
	// reversed is set if right is the first operand of op.
	reversed bool
	// directed is set if its sign says which way things went.
	directed bool
	// scale takes the second operand of op to the unit of the first. It is 0 if they need none.
	scale float64
}

func (s *Solver) records(x *side, i int) *Set {
	if x.key == nil {
		return x.common
	}
	if x.key.sets[i] == nil || x.common == x.scope.table.all {
		return x.key.sets[i]
	}
	return s.both(x.key.sets[i], x.common)
}

func (s *search) at(x *side, i int) float64 {
	if x.operand != nil {
		return x.operand.Values[min(i, len(x.operand.Values)-1)]
	}
	set := s.records(x, i)
	if set == nil || set.size == 0 && s.Extreme != nil {
		return nothing.first
	}
	return s.value(x.scope.table, x.term, set, s.Leaders)
}

func (f *formula) of(left, right float64) float64 {
	if !isSound(left) || !isSound(right) {
		return math.NaN()
	}
	if f.reversed {
		left, right = right, left
	}
	return f.op.apply(left, right*cmp.Or(f.scale, 1))
}

func (s *search) result(f *formula, i int) float64 {
	if f.op == alone {
		return s.at(&f.left, i)
	}
	return f.of(s.at(&f.left, i), s.at(&f.right, i))
}

// describe says how a formula works out the figure at some place, or with -1 any of them.
func (s *search) describe(f *formula, i int) string {
	if f.op == alone {
		return s.phrase(&f.left, i)
	}
	told := func(x *side) string {
		if i < 0 || x.operand != nil && x.operand.Words == nil {
			return s.phrase(x, i)
		}
		return fmt.Sprintf("%s (%s)", s.phrase(x, i), formatNumber(s.at(x, i)))
	}
	if f.reversed {
		return f.op.phrase(told(&f.right), f.scaled(told(&f.left)))
	}
	return f.op.phrase(told(&f.left), f.scaled(told(&f.right)))
}

// scaled adds to the second operand what takes it to the unit of the first.
func (f *formula) scaled(text string) string {
	if f.scale == 0 || f.scale == 1 {
		return text
	}
	return "(" + text + " × " + formatNumber(f.scale) + ")"
}

func (s *search) phrase(x *side, i int) string {
	if x.operand != nil && x.operand.Name == "" {
		return formatNumber(s.at(x, max(i, 0)))
	}
	if x.operand != nil {
		return x.operand.Name
	}
	if i < 0 {
		return x.within(x.phrase(x.scope.table.pattern, x.scope.single && x.aggregate == total && !x.isWhole), x.names)
	}
	set, t := s.records(x, i), x.scope.table
	single := set != nil && set.size == 1 && x.aggregate == total && set.before == nil
	if single && x.measure.field != nil && x.measure.field.Values[set.rows[0]].Path != "" {
		return x.measure.field.Values[set.rows[0]].Path
	}
	return s.whose(x, x.phrase(t.pattern, single), i)
}

// whose adds which records a side is about for one figure.
func (s *search) whose(x *side, text string, i int) string {
	names := x.names
	if x.key != nil && x.key.parts[i].Name != "" {
		names = append([]string{x.key.parts[i].Name}, names...)
	}
	return x.within(text, names)
}

// within adds which records a side is about.
func (x *side) within(text string, names []string) string {
	if len(names) > 0 {
		text += " for " + strings.Join(names, ", ")
	} else if x.isWhole && x.key == nil {
		text += " in all"
	}
	if x.filter != nil {
		text += " where " + x.filter.name
	}
	return text
}

// formatNumber writes a number for a message, with four decimals at most, or four significant digits if it is below 1.
func formatNumber(n float64) string {
	const (
		digits       = 10   // leaves out the noise of binary arithmetic
		maxPlain     = 1e15 // above it, a number gets an exponent
		decimalScale = 1e4
		smallDigits  = 4
	)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	switch size := math.Abs(rounded); {
	case size > maxPlain:
		return strconv.FormatFloat(n, 'g', digits, 64)
	case size >= 1:
		rounded = math.Round(rounded*decimalScale) / decimalScale
	default:
		rounded, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', smallDigits, 64), 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
