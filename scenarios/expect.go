package scenarios

import (
	"fmt"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/selection"
)

// Expectation says which records of a list answer the request, and in what order.
type Expectation struct {
	// Records is the path of the list. It is empty, or ".", for data that is itself the list.
	Records string `json:"records,omitempty"`
	// Where is a jq test on one record.
	Where string `json:"where,omitempty"`
	// Sort is a field of the record, maybe dotted. With "-" first, the greatest comes first.
	Sort string `json:"sort,omitempty"`
	// Limit is the number of records to show. Zero means all that pass the test.
	Limit int `json:"limit,omitempty"`
}

// expectShorthand lets a single expectation go without brackets.
func expectShorthand(node *datatree.Node) (*datatree.Node, error) {
	if node.Kind == datatree.Object {
		return &datatree.Node{Kind: datatree.List, Items: []*datatree.Node{node}}, nil
	}
	return node, nil
}

func (e Expectation) evaluate(data *datatree.Node) (*selection.List, error) {
	return selection.Evaluate(data, e.Records, e.Where, e.Sort, e.Limit)
}

func validateExpect(p *problems, key string, expect []Expectation, data *datatree.Node) {
	seen := map[string]bool{}
	for i, expectation := range expect {
		switch list, err := expectation.evaluate(data); {
		case err != nil:
			*p = append(*p, fmt.Errorf("%s[%d].%w", key, i, err))
		case seen[list.Path]:
			p.add(fmt.Sprintf("%s[%d].records", key, i), `an earlier expectation is for the same list; join their tests with "and" or "or"`)
		default:
			seen[list.Path] = true
		}
	}
}

// shareExpect gives a group's expectations to the members that have their list and set none of their
// own. One whose list no member has is a fault. Of those on which one fails, the first is named.
func (l *loader) shareExpect(g group) {
	key, expect := g.key+".expect", g.Expect
	if len(expect) == 0 {
		return
	}
	used, failed := make([]bool, len(expect)), make([]bool, len(expect))
	for _, at := range g.members {
		scenario := &l.config.Scenarios[at]
		data, _ := datatree.ParseJSON(scenario.Data) // a line with no data has no list
		own := scenario.Expect != nil
		for i, expectation := range expect {
			if _, found := selection.ListPath(data, expectation.Records); !found {
				continue
			}
			used[i] = true
			if own || failed[i] {
				continue
			}
			scenario.Expect = append(scenario.Expect, expectation)
			if _, err := expectation.evaluate(data); err != nil {
				l.problems, failed[i] = append(l.problems, fmt.Errorf("%s[%d].%w (in %s)", key, i, err, l.nameOf(at))), true
			}
		}
	}
	for i, expectation := range expect {
		if !used[i] {
			l.unused(fmt.Sprintf("%s[%d].records", key, i), "no item has a list at %q", expectation.Records)
		}
	}
}
