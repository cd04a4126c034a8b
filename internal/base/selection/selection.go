// Package selection works out which records of a list a request asks for, and in what order.
package selection

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// List is a list of the data, with each record's standing.
type List struct {
	// Path is that of the list, such as "data.offers". It is empty for data that is itself the list.
	Path    string
	Records []Record
	// Count is the number of records that a page should show.
	Count int
	// Where is the test that a record must pass, if there is one.
	Where string
	// Sorted is set if their order matters.
	Sorted bool
}

// Standing says whether a record belongs on the page.
type Standing int

// The standings.
const (
	Wanted    Standing = iota
	Tied               // it ties for the last places within the limit, so that it or another may be shown
	PastLimit          // it passes the test, but enough others come before it
	Rejected           // it fails the test
)

// Record is one item of a list, in the order of the data.
type Record struct {
	// Path is such as "data.offers[3]".
	Path     string
	Standing Standing
	// Rank is its place in the order, from 0. Ties have the same, as all have without a sort.
	// Rejected records share the place after the last.
	Rank int
	// Key is the value that it is sorted by, as the data has it.
	Key string
}

// Evaluate gives each record of the list at a path its standing. An empty where passes every record,
// an empty sort leaves the order open, and a limit of zero is none. An error is one line that starts
// with the name of the argument at fault, as in "where: ".
func Evaluate(root *datatree.Node, records, where, sort string, limit int) (*List, error) {
	if limit < 0 {
		return nil, fmt.Errorf("limit: %d is negative; leave it out to ask for all records that pass", limit)
	}
	node, path, err := findList(root, records)
	if err != nil {
		return nil, fmt.Errorf("records: %w", err)
	}
	list := &List{Path: path.String(), Records: make([]Record, len(node.Items)), Where: where, Sorted: sort != ""}
	for i := range list.Records {
		list.Records[i].Path = path.Child(node, i).String()
	}
	if err := list.reject(node, where); err != nil {
		return nil, fmt.Errorf("where: %w", err)
	}
	compare, err := list.order(node, sort)
	if err != nil {
		return nil, fmt.Errorf("sort: %w", err)
	}
	list.rank(compare, limit)
	return list, nil
}

// rank places the records that passed. compare takes the indexes of two records.
func (l *List) rank(compare func(a, b int) int, limit int) {
	var passed []int
	for i, record := range l.Records {
		if record.Standing != Rejected {
			passed = append(passed, i)
		}
	}
	slices.SortStableFunc(passed, compare)
	l.Count = len(passed)
	if limit > 0 {
		l.Count = min(l.Count, limit)
	}
	for i := range l.Records {
		l.Records[i].Rank = len(passed)
	}
	for start, end := 0, 0; start < len(passed); start = end {
		for end < len(passed) && compare(passed[start], passed[end]) == 0 {
			end++
		}
		standing := Tied
		if end <= l.Count {
			standing = Wanted
		} else if start >= l.Count {
			standing = PastLimit
		}
		for _, i := range passed[start:end] {
			l.Records[i].Rank, l.Records[i].Standing = start, standing
		}
	}
}
