// Package selection works out which records of a list a request asks for, and in what order.
package selection

// List is a list of the data, with each record's standing.
type List struct {
	// Path is that of the list, such as "data.offers". It is empty for data that is itself the list.
	Path    string
	Records []Record
	// Count is the number of records that a page should show.
	Count int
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
	// Rank is its place in the order, from 0. Ties have the same.
	Rank int
	// Key is the value that it is sorted by, as the data has it.
	Key string
}
