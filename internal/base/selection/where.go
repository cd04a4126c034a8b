package selection

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/jq"
)

// reject marks the records that fail a jq test.
func (l *List) reject(list *datatree.Node, where string) error {
	if strings.TrimSpace(where) == "" {
		return nil
	}
	program, err := jq.Compile(where)
	if err != nil {
		return fmt.Errorf("%w%s", err, forgottenDot(err, list))
	}
	if err := findSlip(program.Query, list); err != nil {
		return fmt.Errorf("%q: %w", where, err)
	}
	budget := jq.NewBudget(list)
	for i, record := range list.Items {
		values, err := program.Run(budget, record)
		if err != nil {
			return fmt.Errorf("%q fails at %s: %w", where, l.Records[i].Path, err)
		}
		if !slices.ContainsFunc(values, jq.Holds) {
			l.Records[i].Standing = Rejected
		}
	}
	return nil
}
