package fidelity

import (
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/datatree"
)

// calledDeduction reports whether the data has a word for taking an amount off: in its path, or as the
// type of its record.
func calledDeduction(at position) bool {
	const maxSiblings = 50 // a wider object is a table, and no entry of an account
	var words []string
	for _, step := range at.path {
		words = append(words, lex.KeyWords([]string{step.Key})...)
	}
	if at.owner != nil && len(at.owner.Items) < maxSiblings {
		for _, sibling := range at.owner.Items {
			if sibling.Kind == datatree.String && len(sibling.Text) <= longestName {
				words = append(words, strings.ToLower(sibling.Text))
			}
		}
	}
	return hint.Any(hint.Deduction, words)
}

// maxAmounts bounds the numbers of an object whose arithmetic is worked out. Among more, some sum comes out by chance.
const maxAmounts = 8

// amount is a number of an object.
type amount struct {
	node  *datatree.Node
	size  float64
	words []string
}

// subtracted returns the numbers of an object that its own arithmetic takes off, as in
// subtotal − voucher + shipping = total.
//
// That is also total + voucher − shipping = subtotal, so the order of the keys says which way it runs:
// from an earlier number, over those between, to a later one. A result that is called a total may
// take in numbers from anywhere.
func subtracted(object *datatree.Node) map[*datatree.Node]bool {
	amounts := amountsOf(object)
	if len(amounts) > maxAmounts {
		return nil
	}
	taken := map[*datatree.Node]bool{}
	for last, result := range amounts {
		total := hint.Any(hint.Sum, result.words) && !hint.Any(hint.Subtotal, result.words)
		for first, start := range amounts[:last] {
			steps := amounts[first+1 : last]
			if total {
				steps = slices.Concat(amounts[:first], steps, amounts[last+1:])
			} else if len(start.node.Text) <= shortLength { // 5 − 2 = 3 is chance
				continue
			}
			reach(result.size-start.size, steps, start.size, taken)
		}
	}
	return taken
}

func amountsOf(object *datatree.Node) (amounts []amount) {
	for i, key := range object.Keys {
		if item := object.Items[i]; item.Kind == datatree.Number || item.Kind == datatree.String && plainNumber.MatchString(item.Text) {
			if size := lex.ParseDecimal(item.Text).Float(); size != 0 {
				amounts = append(amounts, amount{item, size, lex.KeyWords([]string{key})})
			}
		}
	}
	return amounts
}

// reach reports whether some of the steps, added or taken off, make up a difference. It marks those
// that are taken off, in the first way that it finds. None is more than the sum starts with, or is a sum itself.
func reach(difference float64, steps []amount, start float64, taken map[*datatree.Node]bool) bool {
	const noise = 1e-6 // of binary arithmetic
	if reached := math.Abs(difference) < noise; reached || len(steps) == 0 {
		return reached
	}
	step, rest := steps[0], steps[1:]
	if reach(difference, rest, start, taken) || reach(difference-step.size, rest, start, taken) {
		return true
	}
	deductible := step.size > 0 && step.size <= start && !hint.Any(hint.Sum, step.words)
	if deductible && reach(difference+step.size, rest, start, taken) {
		taken[step.node] = true
		return true
	}
	return false
}
