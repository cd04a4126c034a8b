package selection

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// findSlip refuses a test that is valid jq, but gives every record the same answer by mistake. It
// reads only the parts that are sure to be about the record itself.
func findSlip(query *gojq.Query, list *datatree.Node) error {
	var typo error
	allTypos := true
	for _, clause := range clauses(query) {
		if clause.Op == gojq.OpAssign {
			return errors.New("= sets a field; to compare, write ==")
		}
		field := subject(clause)
		if field == "" || len(list.Items) == 0 {
			allTypos = false
			continue
		}
		kinds := kindsAt(list, field)
		if comparesWithNumber(clause) && kinds[datatree.String] && !kinds[datatree.Number] {
			return fmt.Errorf("%s is text in the data, which jq does not compare with a number by value; write (.%[1]s | tonumber)", field)
		}
		if len(kinds) > 0 {
			allTypos = false
		} else if typo == nil {
			typo = fmt.Errorf("%w %q (if that is as it should be, write .%[2]s?)%s", ErrNoField, field, suggest.Hint(field, fieldsOf(list)))
		}
	}
	if allTypos {
		return typo
	}
	return nil
}

// clauses splits a test at "and" and "or".
func clauses(query *gojq.Query) []*gojq.Query {
	if query.Op == gojq.OpAnd || query.Op == gojq.OpOr {
		return append(clauses(query.Left), clauses(query.Right)...)
	}
	if term := query.Term; term != nil && term.Query != nil && len(term.SuffixList) == 0 {
		return clauses(term.Query)
	}
	return []*gojq.Query{query}
}

var comparisons = []gojq.Operator{gojq.OpEq, gojq.OpNe, gojq.OpLt, gojq.OpLe, gojq.OpGt, gojq.OpGe}

// subject returns the one field that a clause is about, as in .a.b, .a.b < 3 or .a.b | test("x"), or else "".
func subject(clause *gojq.Query) string {
	switch {
	case clause.Op == gojq.OpPipe && len(clause.Patterns) == 0, slices.Contains(comparisons, clause.Op) && isLiteral(clause.Right):
		return subject(clause.Left)
	case clause.Term != nil && clause.Term.Query != nil && len(clause.Term.SuffixList) == 0:
		return subject(clause.Term.Query)
	}
	return plainField(clause)
}

// plainField returns "a.b" for .a.b, and "" for anything but such a chain of names.
func plainField(query *gojq.Query) string {
	if query.Term == nil || query.Term.Index == nil {
		return ""
	}
	names := []string{query.Term.Index.Name}
	for _, suffix := range query.Term.SuffixList {
		if suffix.Index == nil {
			return ""
		}
		names = append(names, suffix.Index.Name)
	}
	if slices.Contains(names, "") {
		return ""
	}
	return strings.Join(names, ".")
}

var literals = []gojq.TermType{gojq.TermTypeNull, gojq.TermTypeTrue, gojq.TermTypeFalse, gojq.TermTypeNumber, gojq.TermTypeString}

func isLiteral(query *gojq.Query) bool {
	return query.Term != nil && slices.Contains(literals, query.Term.Type)
}

func comparesWithNumber(clause *gojq.Query) bool {
	if !slices.Contains(comparisons, clause.Op) || plainField(clause.Left) == "" {
		return false
	}
	return isLiteral(clause.Right) && clause.Right.Term.Type == gojq.TermTypeNumber
}

// kindsAt returns the kinds of value that the records have in a field.
func kindsAt(list *datatree.Node, field string) map[datatree.Kind]bool {
	kinds := map[datatree.Kind]bool{}
	for _, record := range list.Items {
		if value, _ := follow(record, nil, field); value != nil {
			kinds[value.Kind] = true
		}
	}
	return kinds
}

// forgottenDot returns advice if the function that jq does not know is a key of the records.
func forgottenDot(err error, list *datatree.Node) string {
	for _, record := range list.Items {
		for _, key := range record.Keys {
			if strings.HasSuffix(err.Error(), ": "+key+"/0") {
				return "; for the field, write ." + key
			}
		}
	}
	return ""
}
