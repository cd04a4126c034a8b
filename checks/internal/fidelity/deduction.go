package fidelity

import (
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
