package account

import (
	"slices"
	"time"

	"github.com/uiproof/uiproof/internal/base/selection"
)

// Data is a scenario's data, prepared to be compared with pages. It does not change, so that can be
// done concurrently.
type Data struct {
	// top is the record of the values outside all lists. Collections has its collection first, and each
	// parent before its children.
	top         *record
	collections []*collection
	values      []*value
	index       index
	// emptyLists are the paths of the lists outside all records that have no items.
	emptyLists []string
	// hasEmptyList is set if any list has none, within a record too.
	hasEmptyList bool
	// zones are those that the rules for fields name.
	zones        []*zone
	expectations []expectation
	prompt       request
	// keys holds every key of the data, and keyWords their words.
	keys, keyWords map[string]bool
}

// collection is all the records at one place in the data, such as orders[].items[], whichever parent they have.
type collection struct {
	pattern string
	parent  *collection
	records []*record
	fields  []*field
	// plain is set for a list of texts or numbers, each of which is a record of one value.
	plain bool
}

type record struct {
	path       string
	collection *collection
	parent     *record
	children   []*record
	values     []*value
	// joined are the records of other lists that it refers to by their id, and referrers the reverse.
	joined, referrers []*record
	// zones and currencies are those that it names.
	zones      []*time.Location
	currencies []string
	// order is its place in its collection.
	order int
}

// field is the same key in every record of a collection.
type field struct {
	pattern    string
	collection *collection
	// words are those of its keys, to compare with labels.
	words  []string
	values []*value
	// many is set for a list, of which one record can have several values.
	many bool
	// holders counts the values with each text.
	holders map[string]int
}

// expectation is a list, with the records that a request asks of it.
type expectation struct {
	*selection.List
	collection *collection
	standings  map[*record]selection.Record
}

// hasRecords reports whether the data has a list of objects with any in it.
func (d *Data) hasRecords() bool {
	return slices.ContainsFunc(d.collections[1:], func(c *collection) bool { return !c.plain })
}

// maxCategories is the most values that a field of states or kinds is taken to have.
const maxCategories = 12

// categorical reports whether a field sorts its records into a few kinds, which a page may put in its own words.
func (f *field) categorical() bool {
	v := f.values[0]
	if v.flag || v.code {
		return len(f.holders) <= maxCategories || v.flag
	}
	return !v.numeric && v.moment == nil && len(f.holders) <= maxCategories && most(len(f.values)-len(f.holders), len(f.values))
}

// rarity is the bits that it takes to guess a value of a field.
func (f *field) rarity(v *value) float64 {
	return choiceBits(len(f.values)) - choiceBits(f.holders[v.text])
}

// own returns a record's value for one of its own fields, or nil.
func (r *record) own(f *field) *value {
	for _, v := range r.values {
		if v.field == f {
			return v
		}
	}
	return nil
}

// within returns the record, or the one around it, that belongs to a collection, or nil.
func (r *record) within(c *collection) *record {
	for r != nil && r.collection != c {
		r = r.parent
	}
	return r
}

// kindOf sorts a record by a field: by its value if the field has a few kinds, and else by whether it has one.
func (f *field) kindOf(r *record) string {
	v := r.own(f)
	switch {
	case v == nil:
		return ""
	case f.categorical():
		return v.text
	case v.numeric && v.number == 0:
		return "0"
	}
	return "some"
}
